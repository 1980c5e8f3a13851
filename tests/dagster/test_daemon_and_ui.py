"""`artsdata dev`, with Dagster's real daemon and its UI in Chromium."""

import os
import re
from contextlib import contextmanager
from pathlib import Path

import dagster as dg
import httpx
from playwright.sync_api import expect, sync_playwright

from artsdata_assets.deployment.instance import open_instance
from tests.support.command import PROGRAM, run, write_source
from tests.support.crawls import concerts
from tests.support.programs import free_port, is_listening, serving, wait_until
from tests.support.samples import serve_season
from tests.support.stages import names_in

PATIENCE_SECONDS = 240
WHAT_THE_UI_READS = """
fragment Checks on AssetNode { assetChecksOrError { ... on AssetChecks { checks {
  name
  executionForLatestMaterialization { status }
  partitionStatuses { ... on AssetCheckDefaultPartitionStatuses { succeededPartitions failedPartitions } }
} } } }
{
  report: assetNodeOrError(assetKey: {path: ["validation_report"]}) { ...Checks }
  health: assetNodeOrError(assetKey: {path: ["source_health"]}) { ...Checks }
  job: pipelineOrError(params: {
    repositoryLocationName: "artsdata", repositoryName: "__repository__", pipelineName: "crawl_and_publish"
  }) { ... on Pipeline { runs { repositoryOrigin { repositoryLocationName repositoryName } } } }
}
"""


@contextmanager
def dev(**variables):
    """Started as a script's background job is, with SIGINT ignored. It must still stop when told to."""
    port = free_port()
    command = ["sh", "-c", 'trap "" INT; exec "$@"', "sh", *PROGRAM, "dev", "--port", port]
    with (
        Path("dev.log").open("w") as log,
        serving(command, port, env=os.environ | variables, stdout=log),
    ):
        yield f"http://127.0.0.1:{port}"
    assert not is_listening(port)


def ticks(instance, name):
    [state] = [state for state in instance.all_instigator_state() if state.instigator_name == name]
    return instance.get_ticks(state.instigator_origin_id, state.selector_id)


def test_the_daemon_publishes_a_new_source_then_a_change_and_then_rests(site, databus, monkeypatch):
    monkeypatch.setenv("DAGSTER_HOME", "")
    Path("sources").mkdir()
    with dev(ARTSDATA_SENSOR_SECONDS="1", ARTSDATA_POLL_SECONDS="2") as address, open_instance() as instance:
        write_source(**serve_season(site, 2), **databus.keys(), schedule="0 0 29 2 *")
        wait_until(lambda: databus.versions, PATIENCE_SECONDS)
        serve_season(site, 3)
        wait_until(lambda: len(databus.versions) == 2, PATIENCE_SECONDS)

        def source_runs():
            return [run for run in instance.get_runs() if "dagster/partition" in run.tags]

        wait_until(lambda: all(run.is_finished for run in source_runs()), PATIENCE_SECONDS, pause=1)
        for sensor in ("source_changes", "site_changes"):
            seen = len(ticks(instance, sensor))
            wait_until(lambda: len(ticks(instance, sensor)) > seen + 1, PATIENCE_SECONDS, pause=1)  # noqa: B023
        assert [(run.tags["artsdata/reason"], run.is_success) for run in source_runs()] == [
            ("site changed", True),
            ("new source", True),
        ]
        assert instance.get_latest_materialization_event(dg.AssetKey("source_health"))
        desk = re.search(r"The desk is at (\S+)", Path("dev.log").read_text())[1]
        page = httpx.get(f"{desk}sources/venue", trust_env=False, timeout=60).text
        assert (f"{address}/runs" in page, "Nothing is being crawled" in page) == (True, False)
    assert [names_in(version["bytes"]) for version in databus.versions] == [concerts([0, 1]), concerts([0, 1, 2])]


def test_a_source_is_launched_from_the_ui_which_also_shows_commands_and_holds(site, databus, chromium):
    write_source("held", **serve_season(site, 12), disabled=True)
    run(name="held")
    write_source(**serve_season(site, 2), **databus.keys(), disabled=True)
    run(name="held", code=1)
    Path("sources/broken.yml").write_text("page-url: [")
    with dev() as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium).new_page()
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.route(lambda url: not url.startswith(address), lambda route: route.abort())
        page.goto(f"{address}/locations/artsdata/jobs/crawl_and_publish")
        page.get_by_role("button", name="Materialize all").click()
        page.get_by_text("Select a partition or create one").click()
        page.get_by_text("venue", exact=True).filter(visible=True).first.click()
        page.get_by_text("Launch runs to materialize").click()
        page.get_by_role("button", name="Launch 1 run").click()
        wait_until(lambda: page.wait_for_timeout(500) or databus.versions, PATIENCE_SECONDS)
        page.goto(f"{address}/assets/databus_version?view=partitions&partition=venue")
        version = page.get_by_text(databus.versions[0]["version"]).filter(visible=True).first
        expect(version).to_be_visible(timeout=PATIENCE_SECONDS * 1000)

        shown = httpx.post(f"{address}/graphql", json={"query": WHAT_THE_UI_READS}, timeout=60).json()["data"]
    origins = [tuple(listed["repositoryOrigin"].values()) for listed in shown["job"]["runs"]]
    assert origins == [("artsdata", "__repository__")] * 3
    checks = {
        check["name"]: check for asset in ("report", "health") for check in shown[asset]["assetChecksOrError"]["checks"]
    }
    gates = checks["passes_the_gates"]["partitionStatuses"]
    assert gates == {"succeededPartitions": ["venue"], "failedPartitions": ["held"]}
    assert checks["no_source_needs_attention"]["executionForLatestMaterialization"] == {"status": "FAILED"}
