"""The assets of a source: one for each of its stages."""

import signal
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import Any

import dagster as dg

from artsdata_assets.assets import checks, holds, metadata
from artsdata_assets.assets.housekeeping import clear_repeated_logs
from artsdata_assets.assets.partitions import SOURCES
from artsdata_assets.pipeline.dry_run import dry_run
from artsdata_assets.pipeline.results import StageResult
from artsdata_assets.pipeline.run import Run, Stage
from artsdata_assets.pipeline.stages import (
    ARTIFACT_FILE,
    DATABUS_VERSION,
    RAW_PAGES,
    STAGES,
    VALIDATION_REPORT,
    run_stage,
)
from artsdata_assets.report.model import Report
from artsdata_assets.resources.failures import explained
from artsdata_assets.resources.tags import OUTCOME_TAG, UNCHANGED


def _asset(stage: Stage) -> dg.AssetsDefinition:
    @dg.asset(
        name=stage.name,
        description=stage.description,
        group_name="sources",
        partitions_def=SOURCES,
        deps=stage.after,
        check_specs=checks.SPECS if stage is VALIDATION_REPORT else None,
        # A trial, a skipped crawl or a hold makes nothing, and the assets after it are then skipped.
        output_required=stage not in (RAW_PAGES, ARTIFACT_FILE),
    )
    def asset(context: dg.AssetExecutionContext, run: dg.ResourceParam[Run]) -> Iterator[dg.MaterializeResult[None]]:
        result = None
        with (
            checks.restated_on_failure(context, stage),
            explained(),
            holds.waiting_if_held(context, run),
            _interruptible(stage),
        ):
            if stage is RAW_PAGES and run.source.mode == "fetch-test":
                context.log.info(metadata.trial_summary(dry_run(run.source)[1]))
                return
            result = run_stage(run, stage)
        if result:
            yield _materialization(context, run, stage, result)
        if stage is DATABUS_VERSION:
            clear_repeated_logs(context.instance, context.run)
        if stage is DATABUS_VERSION and run.outcome.status == "unchanged":
            context.instance.add_run_tags(context.run.run_id, {OUTCOME_TAG: UNCHANGED})

    return asset


def _materialization(
    context: dg.AssetExecutionContext, run: Run, stage: Stage, result: StageResult
) -> dg.MaterializeResult[None]:
    report = run.load(stage, "report", Report) if stage is VALIDATION_REPORT else None
    shown: dict[str, Any] = {"desk": dg.MetadataValue.url(holds.desk_page(run.source.artifact))}
    if report and report.hold:
        shown |= holds.evidence(run, report.hold)
    shown |= metadata.of_report(report, run.source) if report else metadata.of_result(run, result)
    # Given with the result, it would be stored twice.
    context.add_asset_metadata(shown, stage.name)
    return dg.MaterializeResult(check_results=checks.results(run, report) if report else None)


@contextmanager
def _interruptible(stage: Stage) -> Iterator[None]:
    """Restores Python's own Ctrl-C, on which asyncio cancels a crawl.

    Dagster's handler raises an exception instead, which asyncio would log and then carry on.
    """
    with ExitStack() as stack:
        if stage is RAW_PAGES and threading.current_thread() is threading.main_thread():
            stack.callback(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
        yield


ASSETS = [_asset(stage) for stage in STAGES]
