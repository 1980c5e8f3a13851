"""Keeping Dagster's own history from growing for ever. Each source prunes its old pages as it runs."""

import os
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

import dagster as dg

from artsdata_assets.errors import SettingsError
from artsdata_assets.resources.failures import explained
from artsdata_assets.resources.tags import CLEARED, HELD, OUTCOME_TAG, PARTITION_TAG, UNCHANGED

FINISHED = [dg.DagsterRunStatus.SUCCESS, dg.DagsterRunStatus.FAILURE, dg.DagsterRunStatus.CANCELED]
KEEP_DAYS = 30
FOR_EVER_DAYS = 36_500
RUNS_LOOKED_BACK = 10


@dg.op
def delete_old_runs(context: dg.OpExecutionContext) -> None:
    with explained():
        deleted = prune_runs(context.instance, oldest_kept())
    context.log.info(f"Deleted {deleted} runs.")


@dg.job(description="Deletes old runs from Dagster's history. Data and versions are not touched.")
def prune_history() -> None:
    delete_old_runs()


def oldest_kept() -> datetime:
    with suppress(ValueError):
        if (days := float(os.environ.get("ARTSDATA_KEEP_RUNS_DAYS") or KEEP_DAYS)) >= 0:
            return datetime.now(UTC) - timedelta(days=min(days, FOR_EVER_DAYS))
    raise SettingsError("ARTSDATA_KEEP_RUNS_DAYS must be a number of days, 0 or more. No run was deleted.")


def prune_runs(instance: dg.DagsterInstance, before: datetime) -> int:
    """Spares each source's latest old success of each job, which may be all that shows it as materialized."""
    spared = set()
    deleted = 0
    for run in instance.get_runs(dg.RunsFilter(statuses=FINISHED, created_before=before)):
        kind = run.job_name, run.tags.get(PARTITION_TAG), run.tags.get(OUTCOME_TAG) == HELD
        if run.is_success and kind not in spared:
            spared.add(kind)
            continue
        instance.delete_run(run.run_id)
        # In a history with a file for each run, Dagster empties the file but leaves it there.
        for suffix in ("db", "db-wal", "db-shm"):
            Path(instance.root_directory, "history/runs", f"{run.run_id}.{suffix}").unlink(missing_ok=True)
        deleted += 1
    return deleted


def clear_repeated_logs(instance: dg.DagsterInstance, latest: dg.DagsterRun) -> None:
    """Empties the logs of the earlier runs that made the same assets and changed nothing. The runs stay listed."""
    if instance.event_log_storage.is_run_sharded:
        return  # A listed run needs its file, which is no smaller when empty.
    if latest.parent_run_id:
        return  # A re-execution may have made only the last of its assets.
    # With a second tag or a status, SQLite would read the runs of every source.
    of_source = dg.RunsFilter(job_name=latest.job_name, tags={PARTITION_TAG: latest.tags[PARTITION_TAG]})
    for run in instance.get_runs(of_source, limit=RUNS_LOOKED_BACK):
        if run.is_success and (run.tags.get(OUTCOME_TAG), run.asset_selection) == (UNCHANGED, latest.asset_selection):
            instance.event_log_storage.delete_events(run.run_id)
            note = f"This run changed nothing. Its log was cleared when run {latest.run_id} did the same work."
            instance.report_engine_event(note, run)
            instance.add_run_tags(run.run_id, {OUTCOME_TAG: CLEARED})
