"""Starts archiving after a crawl, and keeps it going while jobs are due."""

import json
import time

import dagster as dg

from artsdata_assets.assets.archive import JOB
from artsdata_assets.assets.partitions import PARTITIONS_NAME, UNFINISHED
from artsdata_assets.resources.tags import PARTITION_TAG
from artsdata_assets.resources.workspace import Workspace
from artsdata_assets.sensors.pace import ON, tick_seconds
from artsdata_assets.sensors.terminations import terminated_lately

MAX_RUNS = 2
"""At once, so that archiving leaves room in the run queue."""
RETRY_SECONDS = 3600
"""A run that moved nothing on is not repeated sooner."""


@dg.sensor(
    job=JOB,
    minimum_interval_seconds=tick_seconds(30),
    default_status=ON,
    description="Archives each source whose pages changed, or whose archive jobs are due.",
)
def archiving_due(context: dg.SensorEvaluationContext, workspace: Workspace) -> dg.SensorResult | dg.SkipReason:
    from artsdata_assets.archiving.registry import with_keys
    from artsdata_assets.pipeline.stages.archived_pages import pending_work

    if not with_keys():
        return dg.SkipReason("No archiver has its keys, so no source was looked at.")
    now = time.time()
    sources = workspace.catalog().summaries
    work = pending_work(workspace.store, sources.values(), now)
    if not work:
        return dg.SkipReason(f"Sources looked at: {len(sources)}. No page is waiting to be archived.")
    running = context.instance.get_runs(dg.RunsFilter(job_name=JOB.name, statuses=UNFINISHED))
    free = set(context.instance.get_dynamic_partitions(PARTITIONS_NAME))
    terminated = [record.dagster_run for record in terminated_lately(context.instance, JOB.name)]
    free -= {run.tags.get(PARTITION_TAG, "") for run in [*running, *terminated]}
    asked = {name: last for name, last in json.loads(context.cursor or "{}").items() if name in work}
    chosen = [name for name in _in_turn(work, asked, now) if name in free][: max(MAX_RUNS - len(running), 0)]
    return dg.SensorResult(
        [dg.RunRequest(partition_key=name) for name in chosen],
        None if chosen else f"Sources with pages to archive: {len(work)}. Each is running, or waits for its turn.",
        cursor=json.dumps(asked | {name: (now, work[name]) for name in chosen}),
    )


def _in_turn(work: dict[str, str], asked: dict[str, tuple[float, str]], now: float) -> list[str]:
    """Returns the sources worth a run, longest wait first. `asked` has the time and mark of each one's last run."""
    last = {name: asked.get(name, (0.0, "")) for name in work}
    worthwhile = [name for name, (then, mark) in last.items() if mark != work[name] or now - then > RETRY_SECONDS]
    return sorted(worthwhile, key=lambda name: last[name][0])
