import time

import dagster as dg
import pytest
from pydantic import ValidationError

from artsdata_assets.archiving.copies import archive_issues, archived_copies
from artsdata_assets.archiving.model import JOBS, Job, Order
from artsdata_assets.assets.archive import JOB
from artsdata_assets.assets.partitions import PARTITIONS_NAME
from artsdata_assets.definitions import defs
from artsdata_assets.demo.server import Response
from artsdata_assets.pipeline.results import ARCHIVE_NEWS, LAST_CRAWLS
from artsdata_assets.pipeline.stages.archived_pages import archive_pages, pending_work
from artsdata_assets.sensors import archive as sensor
from artsdata_assets.sources.catalog import load_catalog
from artsdata_assets.sources.summaries import Summary
from tests.support.archives import refusal
from tests.support.automation import evaluate
from tests.support.command import artsdata, write_source
from tests.support.samples import anchors, event, html, place, serve_season, source
from tests.support.stages import run_stages


@pytest.fixture
def venue(store, site):
    """A crawled source with two event pages, and one page that only describes the hall."""
    write_source(archivers="Archive.org", **serve_season(site, 2))
    site.routes["/hall"] = html({"@context": "https://schema.org"} | place())
    site.routes["/shows/"] = html(body=anchors("/shows/0", "/shows/1", "/hall"))
    venue = load_catalog().get("venue")
    run_stages(store, venue)
    return venue


@pytest.fixture
def archive(store, venue, clock):
    def submit_then_poll():
        archive_pages(store, venue, clock)
        clock.skip(60)
        return archive_pages(store, venue, clock)

    return submit_then_poll


@pytest.fixture
def instance():
    with dg.instance_for_test() as instance:
        instance.add_dynamic_partitions(PARTITIONS_NAME, ["venue", "a", "b", "c"])
        yield instance


@pytest.fixture
def tick(instance):
    """The sources that the sensor asks for now."""
    cursor = None

    def next_tick():
        nonlocal cursor
        result = evaluate(sensor.archiving_due, instance, cursor)
        cursor = result.cursor
        return [request.partition_key for request in result.run_requests]

    return next_tick


def test_archivers_as_people_type_them():
    assert source(archivers="Perma.cc, ARCHIVE-ORG,archive_org").archivers == ["archive_org", "perma_cc"]
    assert source(archivers="none").archivers == []
    with pytest.raises(ValidationError, match='Did you mean "perma_cc"'):
        source(archivers="perma")


def test_only_new_and_changed_event_pages_are_sent(store, site, venue, wayback, archive):
    assert wayback.requests == []
    assert (archive().archived, sorted(wayback.captures)) == (2, [site.url("/shows/0"), site.url("/shows/1")])
    site.routes["/shows/0"] = html(event("Concert 0"), body="Other bytes, same markup")
    site.routes["/shows/1"] = html(event("Concert 1, moved"))
    run_stages(store, venue)
    archive()
    assert wayback.captures[2:] == [site.url("/shows/1")]


def test_a_page_that_changes_during_its_capture_is_sent_again(store, site, venue, wayback, archive):
    archive_pages(store, venue)
    site.routes["/shows/1"] = html(event("Concert 1, moved"))
    run_stages(store, venue)
    archive()
    assert (archive().waiting, wayback.captures[2:]) == (0, [site.url("/shows/1")])


def test_copies_and_errors_reach_the_records_and_the_report(store, venue, wayback, archive):
    wayback.on_save = [refusal("blocked-url", "This URL is excluded.")]
    archive()
    [page] = wayback.captures
    assert ARCHIVE_NEWS.get(store, "venue")
    assert run_stages(store, venue).status == "unchanged"
    [record] = artsdata("find", '{"archives.archive_org": {"$exists": true}}').lines
    assert (record["url"], record["archives"]) == (page, {"archive_org": wayback.copy_of(page)})
    report = venue.beside_output("report.html").read_text("utf-8")
    assert wayback.copy_of(page) in report
    assert "This URL is excluded." in report


def test_a_copy_outlasts_its_page_and_a_later_failure(store, site, venue, wayback, archive):
    archive()
    site.routes["/shows/0"] = Response(status=404)
    site.routes["/shows/1"] = html(event("Concert 1, moved"))
    run_stages(store, venue)
    wayback.on_save = [refusal("no-access")]
    archive()
    assert len(archived_copies(store, "venue")) == 2
    assert [issue.kind.level for issue in archive_issues(store, "venue")] == ["note", "note", "doubt"]


def test_pages_that_met_a_refused_key_are_sent_the_next_day(store, venue, wayback, archive, clock, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setenv("ARTSDATA_ARCHIVE_ORG_SECRET_KEY", "mistyped")
        assert (archive().failed, pending_work(store, [Summary.of(venue)], clock())) == (2, {})
    clock.skip(86_400)
    assert list(pending_work(store, [Summary.of(venue)], clock())) == ["venue"]
    assert (archive().archived, pending_work(store, [Summary.of(venue)], clock() + 86_400)) == (2, {})


def test_nothing_is_sent_without_keys(wayback, archive, tick, monkeypatch):
    monkeypatch.delenv("ARTSDATA_ARCHIVE_ORG_SECRET_KEY")
    assert (tick(), archive().without_keys, wayback.requests) == ([], ["archive_org"], [])


def test_the_sensor_starts_the_job_polls_and_then_rests(store, venue, wayback, instance, tick):
    def run_job():
        result = defs.resolve_job_def(JOB.name).execute_in_process(instance=instance, partition_key="venue")
        [materialization] = result.asset_materializations_for_node("archived_pages")
        return materialization.metadata["waiting"].value, materialization.metadata["archived"].value

    assert (tick(), tick()) == (["venue"], [])
    assert (run_job(), tick()) == ((2, 0), [])
    for key, job in JOBS.in_scope(store, "venue").items():
        JOBS.put(store, "venue", Job(job.order, time.time(), job.sent, job.ticket), key)
    assert tick() == ["venue"]
    assert (run_job(), tick()) == ((0, 2), [])


def test_the_sensor_gives_every_source_its_turn_and_repeats_a_fruitless_run_only_later(store, venue, tick, monkeypatch):
    for name in "abc":
        write_source(name, page_url=venue.page_url, archivers="perma_cc", disabled=name == "c")
        LAST_CRAWLS.put(store, name, LAST_CRAWLS.get(store, "venue"))
        JOBS.put(store, name, Job(Order("perma_cc", venue.page_url[0], ""), 0))
    assert [tick(), tick(), tick()] == [["a", "b"], ["venue"], []]
    monkeypatch.setattr(sensor, "RETRY_SECONDS", 0)
    assert tick() == ["a", "b"]


def test_the_sensor_does_not_restart_a_terminated_run(venue, instance, tick):
    instance.report_run_canceled(instance.add_run(dg.DagsterRun(JOB.name, tags={"dagster/partition": "venue"})))
    assert tick() == []
