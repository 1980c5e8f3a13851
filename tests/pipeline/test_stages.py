import json
from datetime import date
from pathlib import Path

import pytest

from artsdata_assets.demo.server import Response
from artsdata_assets.knowledge.stored_config import settings_in_force
from artsdata_assets.pipeline import stages
from artsdata_assets.pipeline.results import results_of
from artsdata_assets.pipeline.run import open_run
from artsdata_assets.pipeline.stages import (
    ARTIFACT_FILE,
    CANONICAL_JSONLD,
    TRIMMED_GRAPH,
    VALIDATION_REPORT,
    trimmed_graph,
)
from artsdata_assets.pipeline.stages.databus_version import DATABUS_VERSION, roll_back
from artsdata_assets.publish.history import History
from artsdata_assets.sources.model import Source
from tests.support.crawls import concerts
from tests.support.samples import event, html, serve_season, source
from tests.support.stages import names_in, run_stages

OUTPUT = Path("output/venue.jsonld")


def test_only_changed_pages_are_repaired_again(store, site, monkeypatch):
    venue = source(**serve_season(site, 4))
    run_stages(store, venue)
    repaired, repair = [], trimmed_graph.repair_page
    monkeypatch.setattr(trimmed_graph, "repair_page", lambda url, *a, **k: repaired.append(url) or repair(url, *a, **k))
    site.routes["/shows/1"] += "<!-- served at noon -->"
    site.routes["/shows/2"] = html(event("Concert 2", description="New"))
    assert run_stages(store, venue).status == "saved"
    assert repaired == [site.url("/shows/2")]


def test_the_report_holds_the_issues_of_every_stage_on_every_run(store, site):
    site.routes["/"] = html("{{ broken }}", event("L&#8217;Hiver", ["2044-01-02", "2044-01-03"]))
    for limit in (None, 1):
        run_stages(store, source(page_url=site.url(), urls_are_entities=True, max_events=limit), force=True)
        groups = json.loads(Path("output/venue.report.json").read_text())["issues"]
        values = [found.get("value", "") for group in groups for found in group["occurrences"]]
        assert [values.count(stated) for stated in ("{{ broken }}", "L&#8217;Hiver")] == [1, 1]


def test_new_settings_apply_to_stored_pages_with_no_request(store, site):
    site.routes["/"] = html(event("Gala", "2044-07-01T20:00"), body="<p>All about it</p>")
    keys = {"page_url": site.url(), "urls_are_entities": True}
    run_stages(store, source(**keys))
    site.requests.clear()
    rules = {"entity_type": "Event", "extract": {"description": {"css": "p"}}}
    run_stages(store, source(**keys, timezone="America/Halifax", html_extract_config=rules), CANONICAL_JSONLD)
    assert all(text in OUTPUT.read_text() for text in ("2044-07-01T20:00:00-03:00", "All about it"))
    assert not site.requests


@pytest.mark.parametrize("first", [TRIMMED_GRAPH, ARTIFACT_FILE], ids=lambda stage: stage.name)
def test_a_stage_launched_alone_refuses_outdated_input(store, site, first):
    keys = serve_season(site, 1)
    run_stages(store, source(**keys))
    changed = source(**keys, html_extract_config={"entity_type": "Event", "extract": {"description": {"css": "p"}}})
    assert run_stages(store, changed, first).failure_category == "not_built"


@pytest.mark.parametrize("gate", ["collapse", "violation"])
def test_the_gates_hold_however_publishing_is_launched(store, site, databus, gate):
    venue = source(**serve_season(site, 12), **databus.keys(), on_violation="hold")
    run_stages(store, venue)
    good = OUTPUT.read_bytes()
    if gate == "collapse":
        serve_season(site, 2)
    else:
        site.routes["/shows/0"] = html(event("Concert 0", location=None))
    assert run_stages(store, venue).status == "held"
    assert json.loads(Path("output/venue.report.json").read_text())["verdict"] == "held"
    assert run_stages(store, venue, ARTIFACT_FILE).status == "held"
    assert run_stages(store, venue, DATABUS_VERSION).status == "unchanged"
    assert (OUTPUT.read_bytes(), len(databus.versions)) == (good, 1)
    assert run_stages(store, venue, force=True).status == "published"


def test_an_invalid_event_is_dropped_on_request(store, site):
    keys = serve_season(site, 2)
    site.routes["/shows/0"] = html(event("Concert 0", location=None))
    assert run_stages(store, source(**keys, on_violation="drop")).violations == 0
    assert names_in(OUTPUT.read_bytes()) == concerts([1])


def test_an_empty_result_never_replaces_the_file_even_by_force(store, site):
    venue = source(**serve_season(site, 1))
    run_stages(store, venue)
    site.routes["/shows/0"] = html()
    assert run_stages(store, venue, force=True).failure_category == "empty_graph"
    assert names_in(OUTPUT.read_bytes()) == concerts([0])


def test_old_bodies_are_pruned_and_versions_never_are(store, site):
    venue = source(**serve_season(site, 2))
    counts = []
    for edition in range(4):
        site.routes["/shows/0"] = html(event("Concert 0", description=f"Edition {edition}"))
        run_stages(store, venue)
        counts.append(len(store.blob_names("venue")))
    history = History(store, "venue")
    assert counts[3] - counts[2] == 1
    assert [f"Edition {n}".encode() in history.file(v) for n, v in enumerate(history.versions())] == [True] * 4


def test_a_pushed_file_is_validated_and_registered_under_its_own_name(store, site, databus):
    site.routes["/data/people.ttl"] = Response(
        "<https://a.example/1> a <https://schema.org/Person> .", content_type="text/turtle"
    )
    keys = {key: value for key, value in databus.keys().items() if not key.startswith("publish-")}
    pushed = source(**keys | {"mode": "push", "downloadUrl": site.url("/data/people.ttl")})
    outcome = run_stages(store, pushed)
    assert (outcome.status, outcome.violations, databus.versions[0]["downloadFile"]) == ("published", 1, "people.ttl")
    site.routes["/data/people.ttl"] = "<html>Moved</html>"
    assert run_stages(store, pushed).failure_category == "invalid_data"
    assert len(databus.versions) == 1


def test_shapes_that_cannot_be_had_stop_the_run_before_it_crawls(store, site, elsewhere):
    assert run_stages(store, source(**serve_season(site, 1), shacl=elsewhere.url("/shapes.ttl"))).status == "failed"
    assert not site.requests


def test_a_file_that_cannot_be_written_is_explained(store, site):
    Path("output").write_text("in the way")
    outcome = run_stages(store, source(**serve_season(site, 1)))
    assert (outcome.status, outcome.failure_category, "output" in outcome.message) == ("failed", "store_error", True)


def test_the_callback_hears_each_stage_and_gets_the_report(store, site, elsewhere, databus):
    run_stages(store, source(**serve_season(site, 2), **databus.keys(), report_callback_url=elsewhere.url()))
    heard = {(payload := json.loads(request.body))["stage"]: payload for request in elsewhere.requests}
    assert list(heard) == [
        "fetching_entity_urls",
        "entity_urls_fetched",
        "graph_fetched",
        "entity_types_fetched",
        "validation_report",
        "file_saved",
        "databus_push",
    ]
    assert heard["validation_report"]["report"]["events"] == 2


def test_the_callback_hears_of_trouble(store, site, elsewhere):
    venue = source(**serve_season(site, 2), report_callback_url=elsewhere.url())
    for gone, heard in (("/shows/1", "fetching_page_data"), ("/shows/", "fetching_entity_urls")):
        site.routes[gone] = Response("", 403)
        elsewhere.requests.clear()
        run_stages(store, venue)
        payloads = [json.loads(request.body) for request in elsewhere.requests[1:]]
        assert [payload["stage"] for payload in payloads if site.url(gone) in payload["message"]] == [heard]


def test_a_source_from_outside_the_folder_brings_its_shex_gate_to_the_knowledge_graph(store, site):
    Path("gate.shex").write_text("<Event> { <http://schema.org/image> . }")
    venue = source(**serve_season(site, 1), shex="gate.shex")
    run_stages(store, venue)
    assert settings_in_force(store).gates["venue"].shex == venue.shex


def test_provenance_names_the_dataset_or_says_that_nothing_was_found(store, site, databus):
    venue = source(**serve_season(site, 1), **databus.keys(), metadata_config={"file_name": "venue.jsonld"})
    assert run_stages(store, venue).dataset in Path("metadata/venue.jsonld").read_text()
    site.routes["/shows/0"] = html()
    run_stages(store, venue)
    assert "No Structured Data Found" in Path("metadata/venue.jsonld").read_text()


def test_violations_that_were_released_do_not_hold_the_same_data_again(store, site):
    venue = source(**serve_season(site, 2), on_violation="hold")
    site.routes["/shows/0"] = html(event("Concert 0", location=None))
    assert [run_stages(store, venue, force=force).status for force in (False, True, False)] == [
        "held",
        "saved",
        "unchanged",
    ]
    site.routes["/shows/1"] = html(event("Concert 1", location=None))
    assert run_stages(store, venue).status == "held"


@pytest.mark.parametrize("fixed", [{}, {"version": "1.0"}])
@pytest.mark.parametrize(("once", "groups"), [({"mode": "fetch"}, ["venues"]), ({"group": "try"}, ["venues", "try"])])
def test_a_run_with_other_flags_does_not_make_the_next_one_register_again(store, site, databus, fixed, once, groups):
    keys = serve_season(site, 1) | databus.keys() | fixed
    first = run_stages(store, source(**keys))
    run_stages(store, source(**keys | once))
    last = run_stages(store, source(**keys))
    assert (last.status, last.version) == ("unchanged", first.version)
    assert [version["group"] for version in databus.versions] == groups


def test_a_host_that_is_taken_up_again_is_registered_again(store, site, databus):
    keys = serve_season(site, 1) | databus.keys()
    for name in "aba":
        run_stages(store, source(**keys, artifact_file=f"{name}.jsonld"))
    assert [version["downloadFile"] for version in databus.versions] == ["a.jsonld", "b.jsonld", "a.jsonld"]


def test_a_rollback_outlasts_the_day_on_which_the_graph_was_trimmed(store, site, monkeypatch):
    venue = source(**serve_season(site, 2), max_events=1)
    run_stages(store, venue)
    site.routes |= {f"/shows/{n}": html(event(f"Wrong {n}", f"2044-0{n + 1}-01")) for n in (0, 1)}
    run_stages(store, venue)
    with open_run(store, venue) as run:
        roll_back(run, None)
    restored = OUTPUT.read_bytes()
    monkeypatch.setattr(Source, "today", lambda _: date(2044, 1, 15))
    assert (run_stages(store, venue).status, OUTPUT.read_bytes()) == ("unchanged", restored)
    assert results_of(store, "venue")["trimmed_graph"].day == venue.today()
    site.routes["/shows/0"] = html(event("Concert 0, mended"))
    site.routes["/shows/1"] = html(event("Concert 1", "2044-06-01"))
    run_stages(store, venue)
    assert names_in(OUTPUT.read_bytes()) == ["Concert 0, mended"]


def test_a_held_pushed_file_is_released_only_if_its_address_still_serves_it(store, site, databus):
    def host(count):
        site.routes["/a.ttl"] = Response("".join(f"<#p{n}> a <http://schema.org/Person>." for n in range(count)))

    pushed = source(**databus.keys() | {"mode": "push", "downloadUrl": site.url("/a.ttl")})
    for count in (20, 2):
        host(count)
        run_stages(store, pushed)
    assert len(site.requests_to("/a.ttl")) == 3  # Once by each run, and once by the Databus.
    host(0)
    assert run_stages(store, pushed, ARTIFACT_FILE, force=True).failure_category == "version_conflict"
    assert len(databus.versions) == 1


def test_a_site_that_never_yields_data_is_pruned_too(store, site):
    counts = []
    for edition in range(4):
        site.routes["/"] = html(body=f"Served at {edition} o'clock")
        run_stages(store, source(page_url=site.url(), urls_are_entities=True))
        counts.append(len(store.blob_names("venue")))
    assert counts[3] == counts[2]


def test_one_run_with_a_page_limit_loses_no_event(store, site):
    keys = serve_season(site, 6)
    run_stages(store, source(**keys))
    assert run_stages(store, source(**keys, max_pages=4)).status == "unchanged"
    assert names_in(OUTPUT.read_bytes()) == concerts(range(6))


def test_a_forced_report_does_not_release_a_later_runs_file(store, site):
    venue = source(**serve_season(site, 12))
    run_stages(store, venue)
    serve_season(site, 2)
    with open_run(store, venue, force=True) as run:
        stages.run_stages(run, last=VALIDATION_REPORT)
    assert run_stages(store, venue, ARTIFACT_FILE).status == "held"
    assert json.loads(Path("output/venue.report.json").read_text())["verdict"] == "held"


def test_a_rebuild_leaves_the_stored_pages_as_they_were_crawled(store, site):
    site.routes["/"] = html(event("Gala"), body="<p>All about it</p>")
    keys = {"page_url": site.url(), "urls_are_entities": True}
    run_stages(store, source(**keys))
    crawled = list(store.read("pages", "venue"))
    rules = {"entity_type": "Event", "extract": {"description": {"css": "p"}}}
    assert run_stages(store, source(**keys, html_extract_config=rules), CANONICAL_JSONLD).status == "saved"
    assert list(store.read("pages", "venue")) == crawled


def test_each_stage_comes_after_the_one_before_it():
    assert [stage.after for stage in stages.STAGES] == [(), *((stage.name,) for stage in stages.STAGES[:-1])]
