"""`artsdata run`, `inspect` and `demo`, as users type them."""

import json
import os
import signal
import threading
from datetime import datetime
from importlib import metadata
from pathlib import Path
from subprocess import PIPE, STDOUT

import dagster as dg

from artsdata_assets.cli.side_by_side import side_by_side
from artsdata_assets.demo.server import Response
from artsdata_assets.deployment.instance import open_instance
from tests.support.command import artsdata, run, start, write_source
from tests.support.crawls import concerts
from tests.support.samples import event, html, serve_season
from tests.support.stages import names_in

OUTPUT = Path("output/venue.jsonld")


def files():
    return {path: path.read_bytes() for path in Path("output").glob("*")}


def test_a_site_becomes_a_version_on_the_databus(either_store, site, databus):
    write_source(**serve_season(site, 3), **databus.keys())
    line = run()
    [version] = databus.versions
    assert names_in(version["bytes"]) == concerts([0, 1, 2])
    assert version["bytes"] == OUTPUT.read_bytes()
    assert (line["status"], line["version"], line["events"], line["violations"]) == (
        "published",
        version["version"],
        3,
        0,
    )
    assert line["pages"] == {"fetched": 3, "unchanged": 0, "kept": 0, "failed": 0}

    [record] = artsdata("find", '{"schema.name": "Concert 1"}').lines
    assert datetime.fromisoformat(record["last_crawled"]).tzinfo
    assert (record["url"], record["ip_address"]) == (site.url("/shows/1"), "127.0.0.1")
    assert (record["schema_source_type"], record["content_type"]) == ("JSON-LD", "text/html")

    assert (run()["status"], len(databus.versions)) == ("unchanged", 1)


def test_the_run_shows_in_dagster_with_its_figures_and_checks(site):
    site.routes["/"] = html(event("Homeless", location=None))
    write_source(page_url=site.url(), urls_are_entities=True)
    said = artsdata("run", "venue").out
    assert all(part in said for part in ("saved", "1 fetched", "output/venue.jsonld", "output/venue.report.html"))
    with open_instance() as instance:
        [launched] = instance.get_runs()
        latest = instance.get_latest_materialization_event(dg.AssetKey("validation_report"))
        checks = instance.all_logs(launched.run_id, of_type=dg.DagsterEventType.ASSET_CHECK_EVALUATION)
    assert (launched.job_name, launched.tags["dagster/partition"]) == ("crawl_and_publish", "venue")
    assert latest.asset_materialization.metadata["violations"].value == 1
    results = [check.dagster_event.event_specific_data for check in checks]
    assert {result.check_name: result.passed for result in results} == {
        "fits_the_shapes": False,
        "passes_the_gates": True,
    }


def test_an_address_becomes_a_source_with_its_flags(site):
    keys = serve_season(site, 2)
    line = run("--entity-identifier", "a.event", "--delay", "0", "--artifact", "hall", name=keys["page_url"])
    assert names_in(Path(line["file"]).read_bytes()) == concerts([0, 1])
    assert "a.event" in Path("sources/hall.yml").read_text()


def test_a_trial_reads_five_pages_and_leaves_nothing(site):
    keys = serve_season(site, 9)
    said = artsdata("run", keys["page_url"], "--mode=fetch-test", "--entity-identifier=a.event", "--delay=0").out
    assert ("Concert 4" in said, "Concert 5" in said, "tested" in said) == (True, False, True)
    assert list(Path().iterdir()) == []


def test_a_dry_run_shows_the_change_and_saves_and_sends_nothing(store, site, elsewhere, databus):
    write_source(**serve_season(site, 2), **databus.keys(), report_callback_url=elsewhere.url())
    run()
    before = files(), store.entries("journal"), store.blob_names(), len(elsewhere.requests)
    serve_season(site, 3)
    assert "1 added" in artsdata("run", "venue", "--dry-run").out
    assert (files(), store.entries("journal"), store.blob_names(), len(elsewhere.requests)) == before
    assert len(databus.versions) == 1


def test_all_runs_the_sound_sources_beside_broken_and_failing_ones(site, elsewhere):
    write_source("good", **serve_season(site, 1))
    write_source("paused", **serve_season(site, 1), disabled=True)
    write_source("broken", page_url="nowhere")
    elsewhere.routes["/"] = Response("", 403)
    write_source("refused", page_url=elsewhere.url(), urls_are_entities=True)
    lines = artsdata("run", "--all", "--json", code=2).lines
    assert {line["artifact"]: line["failure_category"] for line in lines} == {
        "good": None,
        "broken": "missing_config",
        "refused": "blocked",
    }


def test_a_missing_variable_is_named_before_any_request(site, databus):
    write_source(**serve_season(site, 1), **databus.keys() | {"publisher": "${WHO}", "api-key": "${KEY}"})
    assert "WHO, KEY" in artsdata("run", "venue", code=2).err
    assert not site.requests


def test_no_secret_is_left_anywhere_when_publishing_fails(site, databus, monkeypatch):
    monkeypatch.setenv("BUS", databus.url("/databus/?key=hunter2"))
    databus.routes["/databus/*"] = lambda request: Response.json({"message": f"{request.body} {request.headers}"}, 500)
    secrets = {"publisher": "https://hunter2.example/#this", "api-key": "hunter2", "custom-databus-url": "${BUS}"}
    source = write_source(**serve_season(site, 1), **databus.keys() | secrets)
    result = artsdata("run", "venue", code=1)
    assert "databus_error" in result.err
    assert "hunter2" not in result.out + result.err
    written = [path for path in Path().rglob("*") if path.is_file() and path != source]
    assert [path for path in written if b"hunter2" in path.read_bytes()] == []


def test_inspect_reads_an_address_or_a_file_and_stores_nothing(site):
    site.routes["/"] = page = html(event("L&#8217;Hiver", "2044-01-02 20:00"))
    Path("saved.html").write_text(page)
    for target in (site.url(), "saved.html"):
        [found] = json.loads(artsdata("inspect", target, "--json").out)["event_scores"]
        assert (found["name"], found["start"]) == ("L’Hiver", "2044-01-02T20:00:00-05:00")
    assert list(Path().iterdir()) == [Path("saved.html")]
    assert "neither a file nor an address" in artsdata("inspect", "typo.html", code=2).err


def test_the_version_is_the_installed_one():
    assert artsdata("--version").out == f"artsdata-assets {metadata.version('artsdata-assets')}\n"


def test_the_demo_publishes_three_sites_and_joins_them():
    said = artsdata("demo").out
    assert said.count(": published") == 3
    hall = ["Bal des marées", "Chansons de varech", "Chansons de varech", "Trio des Battures"]
    assert names_in(Path("output/demo-hall.jsonld").read_bytes()) == hall
    assert names_in(Path("output/demo-theatre.jsonld").read_bytes()).count("La Traversée") == 3
    joined = said[said.index("across the sites") :]
    assert (joined.count("-03-14"), joined.count("-03-21")) == (1, 1)
    assert "demo-" in artsdata("inbox").out
    write_source(page_url="https://venue.example/")
    assert artsdata("inbox").out == "Nothing needs you.\n"


def test_two_files_with_one_artifact_are_not_both_run(site):
    for name in "ab":
        Path(f"{name}.yml").write_text(f"artifact: hall\npage-url: {site.url()}{name}\nurls-are-entities: true")
    assert "a.yml and b.yml have the same artifact" in artsdata("run", "a.yml", "b.yml", "--dry-run", code=2).err


def test_a_dry_run_of_an_address_is_of_the_source_that_has_it(site):
    keys = serve_season(site, 1)
    write_source(**keys)
    assert run("--dry-run", name=keys["page_url"])["artifact"] == "venue"


def test_ctrl_c_stops_every_run_and_starts_no_other(site):
    for name in "abc":
        write_source(name, **serve_season(site, 50), delay=1)
    crawling = threading.Event()
    site.routes["/shows/0"] = lambda request: crawling.set() or html()
    command = start("run", "--all", "--parallel=2", stdout=PIPE, stderr=STDOUT, start_new_session=True)
    try:
        assert crawling.wait(120)
        os.killpg(command.pid, signal.SIGINT)
        assert (command.communicate(timeout=60)[0], command.returncode) == ("", 130)
    finally:
        command.kill()
    assert len(site.requests_to("/shows/0")) <= 2


def test_a_worker_that_dies_costs_no_other_source():
    signals = [signal.SIGWINCH, signal.SIGKILL, signal.SIGWINCH, signal.SIGWINCH]
    ended = side_by_side(signal.raise_signal, signals, 2)
    assert sorted((number, bool(future.exception())) for number, future in ended) == [
        (signal.SIGKILL, True),
        *[(signal.SIGWINCH, False)] * 3,
    ]
