"""Puts the work that stewards ask for at the desk in the run queue, and tells the desk what became of it."""

from contextlib import suppress
from datetime import UTC, datetime

import dagster as dg

from artsdata_assets import jobs
from artsdata_assets.assets.desk import preview_site, roll_back
from artsdata_assets.assets.partitions import PARTITIONS_NAME, WAITING
from artsdata_assets.errors import SettingsError
from artsdata_assets.resources.tags import REASON_TAG, REQUEST_TAG
from artsdata_assets.resources.workspace import Workspace
from artsdata_assets.scheduling import requests
from artsdata_assets.scheduling.requests import Request
from artsdata_assets.scheduling.settings_copy import copy_settings
from artsdata_assets.sensors.pace import ON, tick_seconds
from artsdata_assets.sensors.requests import RUNS_PER_TICK
from artsdata_assets.store import Store

PRIORITY = "10"
"""A person is waiting, so these runs pass the scheduled ones in the queue."""
JOBS = {
    "crawl": jobs.crawl_and_publish.name,
    "rebuild": jobs.rebuild.name,
    "rollback": roll_back.name,
    "preview": preview_site.name,
}


@dg.sensor(
    jobs=[jobs.crawl_and_publish, jobs.rebuild, roll_back, preview_site],
    minimum_interval_seconds=min(tick_seconds(5), 30),
    default_status=ON,
    description="Starts the crawls, rebuilds, rollbacks and previews that are asked for at the desk.",
)
def desk_requests(context: dg.SensorEvaluationContext, workspace: Workspace) -> list[dg.RunRequest] | dg.SkipReason:
    store = workspace.store
    requests.note_daemon(store)
    busy: set[str] = set()
    due: list[Request] = []
    for request in requests.all_requests(store):
        if request.state == "failed":
            if datetime.now(UTC) - request.time > requests.FAILURES_KEPT:
                requests.forget(store, request)
        elif runs := context.instance.get_runs(dg.RunsFilter(tags={REQUEST_TAG: request.id}), limit=1):
            _follow(context.instance, store, request, runs[0])
            busy |= set() if runs[0].is_finished else {request.subject}
        elif request.subject not in busy and len(due) < RUNS_PER_TICK:
            # A source's requests run one at a time, in the order in which they were made.
            busy.add(request.subject)
            due.append(request)
    if sources := [request.subject for request in due if request.kind != "preview"]:
        with suppress(SettingsError):  # The knowledge sensor reports it.
            copy_settings(store, workspace.catalog())  # A worker must know a source that was added a moment ago.
        context.instance.add_dynamic_partitions(PARTITIONS_NAME, sources)
    return [_run_request(request) for request in due] or dg.SkipReason(f"No new request; {len(busy)} under way.")


def _follow(instance: dg.DagsterInstance, store: Store, request: Request, run: dg.DagsterRun) -> None:
    if run.is_success:
        requests.forget(store, request)
    elif run.is_finished:
        requests.note_failure(store, request, _explained_failure(instance, run))
    elif request.state == "waiting" and run.status not in (*WAITING, dg.DagsterRunStatus.NOT_STARTED):
        requests.note_start(store, request.subject, request.id)


def _explained_failure(instance: dg.DagsterInstance, run: dg.DagsterRun) -> str:
    """Returns the sentence of an expected failure. Any other exception's text may hold a secret."""
    for entry in instance.all_logs(run.run_id, dg.DagsterEventType.STEP_FAILURE):
        if explained := entry.get_dagster_event().step_failure_data.user_failure_data:
            return explained.description or ""
    return ""


def _run_request(request: Request) -> dg.RunRequest:
    tags = {REQUEST_TAG: request.id, REASON_TAG: "asked at the desk", "dagster/priority": PRIORITY}
    tags |= {"user": request.author} if request.author else {}
    config = {
        "rollback": {"publish_earlier_version": {"config": {"version": request.argument}}},
        "preview": {"read_first_pages": {"config": {"preview": request.subject}}},
    }
    return dg.RunRequest(
        run_key=request.id,
        job_name=JOBS[request.kind],
        partition_key=None if request.kind == "preview" else request.subject,
        run_config={"ops": config[request.kind]} if request.kind in config else None,
        tags=tags,
    )
