"""Heeding a person who terminates a run. To the store, it looks like a process that died and should be retried."""

import math
from datetime import UTC, datetime, timedelta

import dagster as dg

from artsdata_assets.resources.tags import PARTITION_TAG
from artsdata_assets.scheduling.sources import SourceState
from artsdata_assets.scheduling.terminations import note_termination, unfinished_stage
from artsdata_assets.store import Store

PAUSE = timedelta(days=1)
"""How long terminated work waits, where no schedule says when it is next due."""
TERMINATED = [dg.DagsterRunStatus.CANCELING, dg.DagsterRunStatus.CANCELED]


def heed_terminations(instance: dg.DagsterInstance, store: Store, states: list[SourceState]) -> list[SourceState]:
    """Journals the termination of each source's latest run. Returns the other sources."""
    unfinished = {state.name: state for state in states if unfinished_stage(state.journal)}
    noted = set()
    for record in instance.get_run_records(dg.RunsFilter(statuses=TERMINATED)) if unfinished else []:
        state = unfinished.get(record.dagster_run.tags.get(PARTITION_TAG, ""))
        if state and (latest := state.journal.latest) and _was_running(record, latest.started):
            note_termination(store, state.source, latest)
            noted.add(state.name)
    return [state for state in states if state.name not in noted]


def terminated_lately(instance: dg.DagsterInstance, job_name: str) -> list[dg.RunRecord]:
    return list(
        instance.get_run_records(
            dg.RunsFilter(job_name=job_name, statuses=TERMINATED, updated_after=datetime.now(UTC) - PAUSE)
        )
    )


def _was_running(record: dg.RunRecord, moment: datetime) -> bool:
    return (record.start_time or math.inf) <= moment.timestamp() <= (record.end_time or math.inf)
