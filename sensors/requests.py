"""From work that is due to run requests."""

from collections.abc import Iterable
from itertools import islice

import dagster as dg

from artsdata_assets import jobs
from artsdata_assets.assets.partitions import PARTITIONS_NAME
from artsdata_assets.operations.work import Work
from artsdata_assets.pipeline.state import CRAWLS

# Dagster takes about half a second to submit a run. What is left waits for the next tick.
RUNS_PER_TICK = 25
MAX_WAITING_RUNS = 100
WORK_TAG = "artsdata/work"
WAITING = [dg.DagsterRunStatus.QUEUED, dg.DagsterRunStatus.NOT_STARTED, dg.DagsterRunStatus.STARTING]


def run_requests(instance: dg.DagsterInstance, due: Iterable[Work]) -> list[dg.RunRequest]:
    """Leaves out work that was asked for before, and sources whose next run is already on its way."""
    due = list(due)
    if not due:
        return []
    waiting = instance.get_runs(dg.RunsFilter(statuses=WAITING), limit=MAX_WAITING_RUNS)
    busy = {run.tags.get("dagster/partition") for run in waiting}
    fresh = (
        work
        for work in due
        if work.artifact not in busy and not instance.get_run_ids(dg.RunsFilter(tags={WORK_TAG: work.key}), limit=1)
    )
    chosen = list(islice(fresh, min(RUNS_PER_TICK, MAX_WAITING_RUNS - len(waiting))))
    instance.add_dynamic_partitions(PARTITIONS_NAME, [work.artifact for work in chosen])
    return [_request(work) for work in chosen]


def _request(work: Work) -> dg.RunRequest:
    return dg.RunRequest(
        job_name=(jobs.crawl_and_publish if work.stage is CRAWLS else jobs.rebuild).name,
        partition_key=work.artifact,
        asset_selection=None if work.stage is CRAWLS else jobs.from_stage(work.stage),
        tags={WORK_TAG: work.key, "artsdata/reason": work.reason},
    )
