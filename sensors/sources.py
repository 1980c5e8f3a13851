"""What keeps every source current: its schedule, changes to its settings and data, and changes on its site."""

from contextlib import suppress
from datetime import UTC, datetime

import dagster as dg

from artsdata_assets import jobs
from artsdata_assets.assets.partitions import drop_removed_sources, sync_partitions
from artsdata_assets.errors import SettingsError
from artsdata_assets.index import catch_up
from artsdata_assets.resources.workspace import Workspace
from artsdata_assets.scheduling.due import outstanding, scheduled_crawls
from artsdata_assets.scheduling.polling import poll_sites
from artsdata_assets.scheduling.settings_copy import copy_settings
from artsdata_assets.scheduling.sources import SourceState, idle, source_states
from artsdata_assets.sensors.pace import ON, tick_seconds
from artsdata_assets.sensors.requests import Tick, run_requests
from artsdata_assets.sensors.terminations import heed_terminations

SOURCES_INDEXED_A_TICK = 100


@dg.schedule(
    job=jobs.crawl_and_publish,
    cron_schedule="* * * * *",
    default_status=dg.DefaultScheduleStatus.RUNNING,
    description="Looks every minute, and crawls each source whose own `schedule` has fired since its last crawl.",
)
def source_schedules(context: dg.ScheduleEvaluationContext, workspace: Workspace) -> Tick:
    states = source_states(workspace.store, workspace.catalog())
    due = scheduled_crawls(idle(states), datetime.now(UTC))
    tick = run_requests(context.instance, due, f"Looked at the schedule of {_counted(states)}.")
    if isinstance(tick, dg.SkipReason):
        return tick
    # Dagster fails a schedule's tick that has several requests without keys. They count only within the tick.
    return [request.with_replaced_attrs(run_key=request.partition_key) for request in tick]


@dg.sensor(
    jobs=[jobs.crawl_and_publish, jobs.rebuild],
    minimum_interval_seconds=tick_seconds(30),
    default_status=ON,
    description="Runs new sources, rebuilds after a change of settings or a decision, and tries failed work again.",
)
def source_changes(context: dg.SensorEvaluationContext, workspace: Workspace) -> Tick:
    store, catalog = workspace.store, workspace.catalog()
    with suppress(SettingsError):  # The knowledge sensor reports it.
        copy_settings(store, catalog)
    catch_up(store, SOURCES_INDEXED_A_TICK)
    sync_partitions(context.instance, catalog)
    drop_removed_sources(context.instance, store, catalog)
    states = source_states(store, catalog)
    due = outstanding(store, heed_terminations(context.instance, store, idle(states)), datetime.now(UTC))
    broken = f" Files with a mistake: {len(catalog.broken)}." if catalog.broken else ""
    looked_at = f"Looked at the settings, decisions and failures of {_counted(states)}.{broken}"
    return run_requests(context.instance, due, looked_at)


@dg.sensor(
    job=jobs.crawl_and_publish,
    minimum_interval_seconds=tick_seconds(60),
    default_status=ON,
    description="Takes a cheap look at each site hourly, and crawls one that has changed, at most once a day.",
)
def site_changes(context: dg.SensorEvaluationContext, workspace: Workspace) -> Tick:
    store, now = workspace.store, datetime.now(UTC)
    states = source_states(store, workspace.catalog())
    polled, waiting, due = poll_sites(store, idle(states), now)
    left = f" Left for the next tick: {waiting}." if waiting else ""
    looked_at = f"Sites whose turn it was to be polled: {polled}, of {_counted(states)}.{left}"
    return run_requests(context.instance, due, looked_at)


def _counted(states: list[SourceState]) -> str:
    """Returns a phrase such as "12 sources (2 paused, 1 running)"."""
    paused, running = sum(not state.summary.is_automated for state in states), sum(state.running for state in states)
    return f"{len(states)} source{'' if len(states) == 1 else 's'} ({paused} paused, {running} running)"
