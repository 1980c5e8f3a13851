from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest import mock

import dagster as dg
import pytest

from artsdata_assets import jobs
from artsdata_assets.definitions import defs
from artsdata_assets.deployment import launch
from artsdata_assets.pipeline.attempts import JOURNALS, Journal
from artsdata_assets.sensors import requests
from artsdata_assets.sensors.sources import site_changes, source_changes, source_schedules
from artsdata_assets.sources.catalog import load_source
from artsdata_assets.store.leases import hold
from tests.support.automation import evaluate, tick
from tests.support.command import artsdata, write_source
from tests.support.samples import serve_season
from tests.support.stages import run_stages


def test_every_asset_is_described_and_all_automation_starts_on():
    assert [spec.key for spec in defs.resolve_all_asset_specs() if not spec.description] == []
    assert [each.name for each in [*defs.sensors, *defs.schedules, *defs.jobs] if not each.description] == []
    assert {automation.default_status.value for automation in [*defs.sensors, *defs.schedules]} == {"RUNNING"}


def test_a_tick_is_capped_and_a_broken_file_spares_it(instance):
    for number in range(requests.RUNS_PER_TICK + 5):
        write_source(f"site-{number}", page_url="https://venue.example/")
    Path("sources/broken.yml").write_text("page-url: [")
    assert len(tick(instance)) == requests.RUNS_PER_TICK
    assert len(instance.get_dynamic_partitions("sources")) == requests.RUNS_PER_TICK + 5


def test_a_decision_asks_for_a_rebuild_from_the_graph_on(instance, store, site):
    run_stages(store, load_source(write_source(**serve_season(site, 2))))
    artsdata("decide", "hide", artsdata("show", "Concert 0", "--json").lines[0]["id"])
    [request] = tick(instance)
    assert (request.job_name, request.asset_selection[0].to_user_string()) == ("rebuild", "trimmed_graph")


def test_work_is_asked_for_once_and_only_from_the_changed_asset_on(instance, store, site):
    keys = serve_season(site, 1)
    run_stages(store, load_source(write_source(**keys)))
    assert tick(instance) == []
    write_source(**keys, on_violation="hold")
    [request] = tick(instance)
    assert [key.to_user_string() for key in request.asset_selection] == [
        "validation_report",
        "artifact_file",
        "databus_version",
    ]
    instance.add_run(dg.DagsterRun("rebuild", tags=request.tags, status=dg.DagsterRunStatus.FAILURE))
    assert tick(instance) == []


def test_work_whose_run_never_started_is_asked_for_again_ever_more_slowly(instance, monkeypatch):
    monkeypatch.setattr(requests, "datetime", mock.Mock(now=lambda zone: datetime.now(zone) + timedelta(minutes=3)))
    write_source(page_url="https://venue.example/")
    for status in (dg.DagsterRunStatus.NOT_STARTED, dg.DagsterRunStatus.FAILURE):
        [request] = tick(instance)
        instance.add_run(dg.DagsterRun("crawl", tags=request.tags | {"dagster/partition": "venue"}, status=status))
    assert tick(instance) == []


def test_an_idle_tick_says_what_it_looked_at(instance, store, site):
    run_stages(store, load_source(write_source(**serve_season(site, 1))))
    write_source("paused", page_url=site.url(), disabled=True)
    for automation in (source_changes, site_changes, source_schedules):
        assert "2 sources (1 paused, 0 running). Nothing is due." in evaluate(automation, instance).skip_message
    write_source("new", page_url=site.url())
    [request] = tick(instance)
    instance.add_run(dg.DagsterRun("crawl", tags=request.tags, status=dg.DagsterRunStatus.FAILURE))
    assert "tried lately or terminated: 1 (new)" in evaluate(source_changes, instance).skip_message


def test_the_schedule_starts_several_crawls_in_one_tick(instance, store):
    for name in ("a", "b"):
        write_source(name, page_url="https://venue.example/")
        JOURNALS.put(store, name, Journal(crawl_started=datetime.now(UTC) - timedelta(days=8)))
    assert sorted(request.partition_key for request in evaluate(source_schedules, instance).run_requests) == ["a", "b"]


def test_only_a_source_whose_file_is_gone_leaves_the_partitions(instance, store):
    files = {name: write_source(name, page_url="https://venue.example/") for name in ("gone", "busy", "queued", "Été")}
    tick(instance)
    files.pop("Été").write_text("page-url: [")
    for file in files.values():
        file.unlink()
    instance.add_run(dg.DagsterRun("crawl", tags={"dagster/partition": "queued"}, status=dg.DagsterRunStatus.STARTING))
    with hold(store, "busy"):
        tick(instance)
    assert set(instance.get_dynamic_partitions("sources")) == {"busy", "queued", "ete"}
    Path("sources/_defaults.yml").write_text("delay: [")
    tick(instance)
    Path("sources").rename("unmounted")
    tick(instance)
    assert set(instance.get_dynamic_partitions("sources")) == {"busy", "queued", "ete"}


@pytest.mark.parametrize(
    "keys", [{"mode": "fetch-test"}, {"metadata_config": {"file_name": "a.jsonld", "skip_crawl": "true"}}]
)
def test_a_trial_or_a_skipped_crawl_materializes_nothing(instance, store, site, keys):
    write_source(**serve_season(site, 1), **keys)
    assert launch.execute(jobs.crawl_and_publish, partition="venue").get_asset_materialization_events() == []
    assert store.blob_names() == []
