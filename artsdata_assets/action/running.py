"""One run of the action. There is no UI to show it, so the stages run without Dagster."""

import os
from collections.abc import Callable, Iterator
from contextlib import chdir, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from tempfile import mkdtemp

from artsdata_assets.action import state, workflow
from artsdata_assets.action.inputs import Inputs, read_inputs
from artsdata_assets.action.state_transfer import capture, restore
from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.pipeline.dry_run import dry_run
from artsdata_assets.pipeline.outcome import Outcome
from artsdata_assets.pipeline.run import Run, as_failure, open_run
from artsdata_assets.pipeline.stages import run_stages
from artsdata_assets.publish.hosts import host_file, read_hosted_file
from artsdata_assets.report.model import Report
from artsdata_assets.store import open_store

HOW_TO_FORCE = "In a workflow, run once with the input `force: true` instead."

Show = Callable[[Outcome, Report | None], None]


def run_action(show: Show) -> int:
    """Runs the source, and returns the exit code, which is 1 for any failure."""
    started, outcome, tolerated = datetime.now(UTC), Outcome("action"), False
    try:
        inputs = read_inputs()
        outcome = _outcome(inputs, show)
        # A survey of sites records that one has no data, which is a finding rather than a failure.
        tolerated = outcome.failure_category is Category.EMPTY_GRAPH and bool(inputs.source.metadata_config)
    except Exception as error:
        outcome.fail(as_failure(error))
        if not isinstance(error, ArtsdataError | OSError):
            raise
    finally:
        _tell_the_workflow(outcome, started, tolerated=tolerated)
    return int(bool(outcome.failure_category) and not tolerated)


def _outcome(inputs: Inputs, show: Show) -> Outcome:
    # Away from the checkout, which the workflow's later steps expect to find clean.
    with chdir(mkdtemp(prefix="artsdata-", dir=os.environ.get("RUNNER_TEMP"))):
        if inputs.source.mode == "fetch-test":
            outcome, report = dry_run(inputs.source)
        else:
            outcome, report = _run(inputs), None
        outcome.report = outcome.report and str(Path(outcome.report).absolute())
    with workflow.commands_ignored():
        show(outcome, report)
    return outcome


def _run(inputs: Inputs) -> Outcome:
    with (
        open_store("store.sqlite") as store,
        open_run(store, inputs.source, force=inputs.force) as run,
        _state_carried(run),
        suppress(ArtsdataError),  # A stage that fails has already made its error the outcome.
    ):
        run_stages(run)
    return run.outcome


@contextmanager
def _state_carried(run: Run) -> Iterator[None]:
    """Restores the state file before the block, and commits the new state after it if that differs."""
    # Mode push needs no token, and without one it keeps nothing.
    if run.source.token is None or run.source.only_recorded:
        yield
        return
    path = state.state_path(run.source)
    data = read_hosted_file(run.source, path)
    before = state.State() if data is None else state.decode(data, path)
    restore(run, before)
    try:
        yield
    finally:
        if (after := capture(run)) and not before.is_equivalent_to(after):
            _commit(run, path, state.encode(after))


def _commit(run: Run, path: str, data: bytes) -> None:
    try:
        host_file(run.source, path, data, run.lease)
    except ArtsdataError as error:
        if run.source.crawls and not run.outcome.failure_category:
            run.outcome.fail(error)
        else:
            workflow.annotate("warning", f"The next run will not know of this version. {error}")


def _tell_the_workflow(outcome: Outcome, started: datetime, *, tolerated: bool) -> None:
    workflow.set_outputs({name: getattr(outcome, name) for name in ("status", "version", "dataset", "report")})
    if outcome.message:
        advice = f" {HOW_TO_FORCE}" if outcome.status == "held" else ""
        workflow.annotate("warning" if tolerated else "error", outcome.message + advice)
    if outcome.failure_category and not tolerated:
        workflow.write_result(outcome, started)
