"""action.yml over consecutive runs, each on an empty machine."""

import json
import re
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import msgspec
import pytest

from artsdata_assets.action import state
from artsdata_assets.demo.server import Response
from artsdata_assets.graph.serialize import read_graph
from artsdata_assets.model.graph import events
from artsdata_assets.sources.catalog import load_catalog
from artsdata_assets.sources.parsing import proper_key
from tests.support.command import artsdata, write_source
from tests.support.crawls import concerts
from tests.support.ruby_action import file_of, node
from tests.support.samples import anchors, event, html, serve_season
from tests.support.stages import names_in, run_stages
from tests.support.workflow import DEFAULTS, STEPS

FILE, STATE = "output/venue.jsonld", "output/venue.state.json"
START = "2044-05-12T19:30:00-04:00"


@pytest.fixture
def crawling(workflow, site):
    workflow.inputs |= {key.replace("_", "-"): value for key, value in serve_season(site, 3).items()}
    workflow.inputs["mode"] = "fetch-push"
    return workflow


def committed_state(github):
    return state.decode(github.files()[STATE], STATE)


def let_days_pass(github, days):
    """Moves the state's dates back."""
    old, gap = committed_state(github), timedelta(days)
    versions = [replace(version, saved=version.saved - gap) for version in old.versions]
    pages = [replace(page, failing_since=page.failing_since and page.failing_since - gap) for page in old.site.pages]
    github.commit(STATE, state.encode(state.State(versions, replace(old.site, pages=pages))))


def season_file(count):
    return json.dumps([event(f"Concert {number}") for number in range(count)])


def test_every_input_is_a_key_and_none_is_pasted_into_a_script():
    assert {name for name in DEFAULTS if not proper_key(name)} == {"force", "settings"}
    assert DEFAULTS["mode"] == "push"
    assert not [step for step in STEPS.values() if "${{" in step.get("run", "")]


def test_the_ruby_actions_ids_are_adopted_and_last_from_run_to_run(crawling, github, site):
    hall = node("https://venue.example/genid/hall", "Place", name="Théâtre des Marées")
    show = node("https://venue.example/genid/0", "Event", name="Concert 0", startDate=START, location=hall)
    github.commit(FILE, file_of(hall, show))
    for title in ("Concert 0", "Grand concert"):
        site.routes["/shows/0"] = html(event(title, START))
        assert crawling.run().status == "published"
        graph = read_graph(github.files()[FILE])
        assert (graph[show["@id"]].text("name"), graph[show["@id"]].text("location")) == (title, hall["@id"])


def test_exported_decisions_work_as_settings(crawling, github, store, site):
    write_source(**serve_season(site, 3))
    run_stages(store, load_catalog().get("venue"))
    first, second, _ = (thing["id"] for thing in artsdata("show", "Concert", "--json").lines)
    artsdata("decide", "hide", first)
    artsdata("decide", "fix", second, "name=Cabaret #3")
    run_stages(store, load_catalog().get("venue"))
    decided = names_in(Path(FILE).read_bytes())
    crawling.inputs["settings"] = f"delay: 0\n{artsdata('decide', 'export', 'venue').out}"
    assert crawling.run().status == "published"
    assert (names_in(github.files()[FILE]), len(decided), decided[0]) == (decided, 2, "Cabaret #3")


def test_its_script_publishes_with_the_workflows_defaults_and_then_rests(crawling, github, databus):
    first = crawling.run(shell=True)
    [version] = databus.versions
    assert (first.status, first.outputs["version"]) == ("published", version["version"])
    assert (version["group"], version["bytes"]) == ("data", github.files()[FILE])
    assert version["comment"] == "https://github.example/team/data/blob/main/.github/workflows/fetch.yml"
    assert Path(first.outputs["report"]).is_file()
    assert not list(first.workspace.iterdir())

    assert crawling.run(shell=True).status == "unchanged"
    assert (len(github.writes), len(databus.versions)) == (2, 1)
    kept = first.log + msgspec.json.encode(committed_state(github)).decode()
    assert github.token not in kept
    assert "hidden" not in kept


def test_inputs_stay_text(crawling, site, databus):
    comment = '$(touch made) `touch made` "${GITHUB_ACTOR}"\n# end'
    site.routes["/shows/"] = html(body=f'<div id="main">{anchors("/shows/1")}</div>{anchors("/shows/2")}')
    job = crawling.run(shell=True, comment=comment, entity_identifier="#main a", version="2020-10-23")
    [version] = databus.versions
    assert (version["comment"], version["version"], names_in(version["bytes"])) == (
        comment,
        "2020-10-23",
        concerts([1]),
    )
    assert not list(job.workspace.iterdir())


@pytest.mark.parametrize("comment", ["Use ${{ github.sha }}", "Tickets from ${5}"])
def test_a_comment_may_quote_any_commit(crawling, databus, comment):
    crawling.run(comment=comment)
    assert databus.versions[0]["comment"] == comment


def test_a_branchs_name_reads_no_variable(crawling, databus):
    crawling.branch = "fix/#1-${HOME}"
    crawling.run()
    assert "/blob/fix/%231-%24%7BHOME%7D/.github/" in databus.versions[0]["comment"]


def test_the_runner_obeys_nothing_in_a_servers_words(crawling, databus):
    databus.routes["/databus/"] = Response.json({"message": "##[add-mask]venue"}, 401)
    ignored = re.search(r"::stop-commands::(\w+)\n(.*)::\1::\n", crawling.run(code=1).log, re.DOTALL)[2]
    assert "##[add-mask]venue" in ignored


def test_a_failed_registration_is_reported_and_finished_by_the_next_run(crawling, github, databus):
    databus.routes["/databus/"] = Response.json({"message": "Not now"}, 401)
    result = crawling.run(code=1).result
    assert result.pop("started_at") <= result.pop("ended_at")
    assert result == {
        "repo": "team/data",
        "workflow": "Fetch events",
        "run_id": 4815,
        "result": "failure",
        "failure_category": "databus_error",
        "http_status": 401,
        "ruby_exception_class": None,
    }
    [waiting] = committed_state(github).versions
    databus.routes["/databus/"] = databus.register
    assert [crawling.run().status for _ in range(2)] == ["published", "unchanged"]
    assert [version["version"] for version in databus.versions] == [waiting.name]


def test_a_file_that_could_not_be_committed_leaves_the_state_as_it_was(crawling, site, github, databus):
    crawling.run()
    before = github.files()
    serve_season(site, 4)
    github.before_writes.append(Response.json({"message": "Protected branch"}, 403))
    assert crawling.run(code=1).result["failure_category"] == "hosting_error"
    assert github.files() == before
    crawling.run()
    assert [len(names_in(version["bytes"])) for version in databus.versions] == [3, 4]


def test_a_renamed_event_keeps_its_id(crawling, site, github):
    def ids():
        return {node.text("name"): node.id for node in events(read_graph(github.files()[FILE]))}

    crawling.run()
    before = ids()
    site.routes["/shows/1"] = html(event("Concert 1, sold out"))
    crawling.run()
    assert ids()["Concert 1, sold out"] == before["Concert 1"]


@pytest.mark.parametrize("selector", ["a.event", pytest.param("", id="spider")])
def test_a_failing_page_keeps_its_events_for_keep_days(crawling, site, github, databus, selector):
    crawling.inputs["entity-identifier"] = selector
    crawling.run()
    let_days_pass(github, 100)
    site.routes["/shows/1"] = Response("Forbidden", 403)
    assert crawling.run().status == "unchanged"
    let_days_pass(github, 13)
    head = github.head()
    assert (crawling.run().status, github.head()) == ("unchanged", head)
    let_days_pass(github, 2)
    crawling.run()
    assert [names_in(version["bytes"]) for version in databus.versions] == [concerts([0, 1, 2]), concerts([0, 2])]


def test_time_and_restless_markup_commit_nothing(crawling, site, github):
    crawling.run()
    serve_season(site, 4)
    crawling.run()
    let_days_pass(github, 20)
    site.routes["/shows/1"] = html(event("Concert 1"), {"@context": "https://schema.org", "@type": "BreadcrumbList"})
    head = github.head()
    assert (crawling.run().status, github.head()) == ("unchanged", head)


def test_a_slow_collapse_is_held_until_it_is_forced(crawling, site, github):
    for count in (12, 8):
        serve_season(site, count)
        crawling.run()
    serve_season(site, 5)
    head, held = github.head(), crawling.run(code=1)
    assert (held.status, github.head()) == ("held", head)
    assert "force: true" in held.log
    assert [crawling.run(Force="True").status, crawling.run().status] == ["published", "unchanged"]


def test_the_ruby_actions_file_is_the_first_baseline(crawling, github):
    github.commit(FILE, season_file(12).encode())
    assert crawling.run(code=1).status == "held"


def test_a_damaged_state_is_named_and_not_replaced(crawling, site, github):
    github.commit(STATE, b"<<<<<<< HEAD")
    assert f"::error::{STATE} is damaged" in crawling.run(code=1).log
    assert not site.requests + github.writes


def test_one_job_fetches_and_the_next_pushes(crawling, site, github, databus):
    def both(code=0):
        crawling.run(mode="fetch", artifact="", downloadFile=FILE, force="true")
        return crawling.run(code, mode="", downloadUrl=github.url(f"/raw/team/data/main/{FILE}")).status

    serve_season(site, 12)
    assert [both(), both()] == ["published", "unchanged"]
    serve_season(site, 2)
    assert both(code=1) == "held"
    assert len(databus.versions) == 1


def test_a_pushed_file_is_gated_though_its_address_has_lost_the_last_one(workflow, site):
    def push(count, code=0):
        site.routes["/events.jsonld"] = season_file(count)
        return workflow.run(code, downloadUrl=site.url("/events.jsonld")).status

    assert [push(12), push(2, code=1), push(12), push(11)] == ["published", "held", "unchanged", "published"]


@pytest.mark.parametrize("may_read", [False, True])
def test_push_needs_no_right_to_write(workflow, site, github, may_read):
    site.routes["/events.jsonld"] = season_file(1)
    github.before_writes.append(Response.json({"message": "Resource not accessible by integration"}, 403))
    job = workflow.run(downloadUrl=site.url("/events.jsonld"), token=github.token if may_read else "")
    assert (job.status, github.files(), "::warning::" in job.log) == ("published", {}, may_read)


def test_push_without_a_token_looks_its_commit_up_with_the_runners(workflow, github, databus, site):
    commit = github.commit(FILE, season_file(1).encode())
    github.anonymous_calls = 0
    site.routes["/hook"] = ""
    url = github.url(f"/raw/team/data/main/{FILE}")
    job = workflow.run(downloadUrl=url, token="", report_callback_url=site.url("/hook"))
    assert databus.versions[0]["downloadUrl"] == url.replace("main", commit)
    requests = [*github.requests, *databus.requests, *site.requests]
    with_token = [request.path for request in requests if github.runner_token in f"{request.headers}{request.body}"]
    assert (with_token, github.writes, github.runner_token in job.log) == (["/repos/team/data/commits/main"], [], False)
    assert {json.loads(request.body)["workflow_id"] for request in site.requests} == {"Fetch events"}


def test_a_trial_saves_nothing_and_forgives_what_the_ruby_action_ignored(crawling, github):
    job = crawling.run(mode="fetch-test", artifact="", token="", shacl="absent.ttl", colour="blue")
    assert (job.status, job.log.count("::warning::"), github.requests) == ("tested", 2, [])


def test_a_survey_records_a_site_without_data_and_succeeds(crawling, site, github):
    site.routes |= {f"/shows/{number}": html(body="Soon") for number in range(3)}
    job = crawling.run(metadata_config='{"file_name": "venue.jsonld"}')
    assert (list(github.files()), list(job.workspace.iterdir())) == (["metadata/venue.jsonld"], [])


@pytest.mark.parametrize(
    ("inputs", "named"),
    [
        ({"token": ""}, "also needs: token"),
        ({"mode": "fetsh"}, 'Did you mean "fetch"'),
        ({"force": "maybe"}, "force: must be"),
        ({"settings": "just words"}, "settings: expected"),
        ({"settings": "keep-dais: 3"}, 'Did you mean "keep-days"'),
    ],
)
def test_a_mistake_is_named_before_any_request(crawling, site, inputs, named):
    job = crawling.run(code=1, **inputs)
    assert named in job.log
    assert (job.result["failure_category"], site.requests) == ("missing_config", [])


def test_the_state_keeps_the_year_of_a_date_that_has_none(workflow, github, site):
    cards = "".join(f'<li><h3>Concert {n}</h3><p>1{n} mars, 20 h</p><a href="/b">Billets</a></li>' for n in range(3))
    site.routes["/"] = html(body=f"<main><h1>Spectacles</h1><ul>{cards}</ul></main>", lang="fr")
    workflow.inputs |= {"mode": "fetch-push", "page-url": site.url(), "urls-are-entities": "true"}
    workflow.run()
    old = committed_state(github)
    [page] = old.site.pages
    guesses = [replace(guess, day=guess.day.replace(year=2044)) for guess in page.context.guessed_days]
    pages = [replace(page, context=replace(page.context, guessed_days=guesses))]
    github.commit(STATE, state.encode(replace(old, site=replace(old.site, pages=pages))))
    workflow.run(force="true")
    starts = sorted(node.text("startDate") for node in events(read_graph(github.files()[FILE])))
    assert starts == [f"2044-03-1{n}T20:00:00" for n in range(3)]
