"""What Dagster's history keeps, in a new home and in one that has a file for each run, as 0.1.0 made it."""

import threading
from datetime import UTC, datetime, timedelta
from pathlib import Path

import dagster as dg
import pytest

from artsdata_assets.assets.housekeeping import clear_repeated_logs, oldest_kept, prune_runs
from artsdata_assets.errors import SettingsError
from tests.support.automation import execute
from tests.support.command import write_source
from tests.support.samples import serve_season

HOME = Path(".artsdata/dagster")


@pytest.fixture(params=["one file", "a file for each run"])
def any_instance(request):
    if request.param == "a file for each run":
        home_of_first_release().dispose()
    return request.getfixturevalue("instance")


def home_of_first_release():
    HOME.mkdir(parents=True)
    (HOME / "dagster.yaml").write_text("telemetry: {enabled: false}")
    return dg.DagsterInstance.from_config(str(HOME.absolute()))


def runs_with_a_file(instance):
    return {file.stem for file in Path(instance.root_directory, "history/runs").glob("*.db")} - {"index"}


def test_a_history_of_the_first_release_keeps_its_logs_and_takes_more(request, site):
    write_source(**serve_season(site, 2))
    with home_of_first_release() as earlier:
        run_ids = [execute(earlier, "crawl_and_publish").run_id for _ in range(2)]
    instance = request.getfixturevalue("instance")
    run_ids.append(execute(instance, "crawl_and_publish").run_id)
    assert [len(instance.all_logs(run_id, dg.DagsterEventType.STEP_SUCCESS)) for run_id in run_ids] == [6, 6, 6]


def test_only_the_log_of_an_unchanged_run_that_was_repeated_is_cleared(instance, site):
    write_source(**serve_season(site, 2))
    write_source("other", **serve_season(site, 2))
    crawl, rebuild = "crawl_and_publish", "rebuild"
    work = [(crawl, "other"), (crawl, "other"), (crawl, "venue"), (crawl, "venue"), (rebuild, "venue")]
    run_ids = [execute(instance, job, source).run_id for job, source in work]
    serve_season(site, 3)
    run_ids.append(execute(instance, crawl, **{"artsdata/outcome": "unchanged"}).run_id)

    outcomes = [instance.get_run_by_id(run_id).tags.get("artsdata/outcome") for run_id in run_ids]
    cleared = "unchanged, log cleared"
    assert outcomes == [None, "unchanged", None, cleared, "unchanged", "was unchanged"]
    assert [len(instance.all_logs(run_id)) == 1 for run_id in run_ids] == [outcome == cleared for outcome in outcomes]
    assert run_ids[-1] in instance.all_logs(run_ids[3])[0].dagster_event.message
    assert instance.get_materialized_partitions(dg.AssetKey("databus_version")) == {"venue", "other"}


def test_a_re_execution_of_the_last_step_clears_no_log(instance, site):
    write_source(**serve_season(site, 2))
    *_, unchanged = (execute(instance, "crawl_and_publish").dagster_run for _ in range(2))
    parents = {"parent_run_id": unchanged.run_id, "root_run_id": unchanged.run_id}
    clear_repeated_logs(instance, unchanged._replace(step_keys_to_execute=["databus_version"], **parents))
    assert len(instance.all_logs(unchanged.run_id, dg.DagsterEventType.ASSET_MATERIALIZATION)) == 6


def test_closing_one_runs_page_does_not_stop_the_log_of_another(instance):
    open_run, closed_run = (instance.add_run(dg.DagsterRun("crawl")) for _ in range(2))
    shown = threading.Semaphore(0)

    def on_closed_page(entry, cursor): ...

    def on_open_page(entry, cursor):
        instance.end_watch_event_logs(closed_run.run_id, on_closed_page)
        shown.release()

    instance.watch_event_logs(open_run.run_id, None, on_open_page)
    instance.watch_event_logs(closed_run.run_id, None, on_closed_page)
    for _ in range(2):
        instance.report_engine_event("Something happened", open_run)
        assert shown.acquire(timeout=30)


def test_old_runs_are_pruned_but_for_each_sources_latest_success(any_instance):
    instance = any_instance

    def add(partition, status, tags=None):
        run = instance.add_run(
            dg.DagsterRun("crawl", tags={"dagster/partition": partition} | (tags or {}), status=status)
        )
        instance.report_engine_event("Something happened", run)
        return run.run_id

    status = dg.DagsterRunStatus
    old = [add("a", status.SUCCESS), add("a", status.FAILURE)]
    kept = {add("a", status.SUCCESS), add("b", status.SUCCESS), add("b", status.STARTED)}
    kept.add(add("a", status.SUCCESS, {"artsdata/outcome": "held"}))
    assert prune_runs(instance, datetime.now(UTC) - timedelta(days=1)) == 0
    assert prune_runs(instance, datetime.now(UTC) + timedelta(days=1)) == len(old)
    assert set(instance.get_run_ids()) == kept
    assert runs_with_a_file(instance) <= kept


@pytest.mark.parametrize(("text", "days"), [("", 30), (" 7 ", 7), ("0", 0), ("9999999", 36_500)])
def test_runs_are_kept_as_long_as_the_variable_says(monkeypatch, text, days):
    monkeypatch.setenv("ARTSDATA_KEEP_RUNS_DAYS", text)
    assert (oldest_kept() - datetime.now(UTC) + timedelta(hours=1)).days == -days


@pytest.mark.parametrize("text", ["-1", "30 days", "nan"])
def test_a_mistake_in_that_variable_is_explained(monkeypatch, text):
    monkeypatch.setenv("ARTSDATA_KEEP_RUNS_DAYS", text)
    with pytest.raises(SettingsError, match="No run was deleted"):
        oldest_kept()
