"""The checks of each source's report. Some pages read a description as Markdown, so it holds no site's text."""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg

from artsdata_assets.assets import holds
from artsdata_assets.assets.metadata import causes
from artsdata_assets.assets.partitions import SOURCES
from artsdata_assets.pipeline.run import Run, Stage
from artsdata_assets.pipeline.stages import STAGES, VALIDATION_REPORT
from artsdata_assets.report.model import Report

SHAPES, GATES = "fits_the_shapes", "passes_the_gates"
_DESCRIPTIONS = {
    SHAPES: "Fails for each source whose data breaks the SHACL shapes.",
    GATES: "Fails for each source whose new version is held, until a steward has looked at it.",
}
_WHERE = "**Partitions** has every source; the execution below is only that of the last one to run."

# Dagster calls checks by partition a preview, and would say so at every command.
with warnings.catch_warnings(action="ignore", category=dg.PreviewWarning):
    SPECS = [
        dg.AssetCheckSpec(name, asset=VALIDATION_REPORT.name, description=f"{said} {_WHERE}", partitions_def=SOURCES)
        for name, said in _DESCRIPTIONS.items()
    ]


def results(run: Run, report: Report) -> list[dg.AssetCheckResult]:
    return [_shapes(run, report), _gates(run, report)]


@contextmanager
def restated_on_failure(context: dg.AssetExecutionContext, stage: Stage) -> Iterator[None]:
    """Reports the last results again if a run fails before its report, as Dagster would show both checks as failed."""
    try:
        yield
    except dg.Failure:
        if STAGES.index(stage) <= STAGES.index(VALIDATION_REPORT):
            for evaluation in _last_evaluations(context.instance, context.partition_key):
                context.instance.report_runless_asset_event(evaluation)
        raise


def _last_evaluations(instance: dg.DagsterInstance, artifact: str) -> Iterator[dg.AssetCheckEvaluation]:
    reports = dg.AssetRecordsFilter(dg.AssetKey(VALIDATION_REPORT.name), asset_partitions=[artifact])
    for report in instance.fetch_materializations(reports, limit=1).records:
        for entry in instance.all_logs(report.run_id, of_type=dg.DagsterEventType.ASSET_CHECK_EVALUATION):
            if isinstance(evaluation := entry.get_dagster_event().event_specific_data, dg.AssetCheckEvaluation):
                yield evaluation


def _shapes(run: Run, report: Report) -> dg.AssetCheckResult:
    return dg.AssetCheckResult(
        check_name=SHAPES,
        passed=not report.violations,
        severity=dg.AssetCheckSeverity.ERROR if run.source.on_violation == "hold" else dg.AssetCheckSeverity.WARN,
        description=f"Violations in {run.source.artifact}: {report.violations}.",
        metadata={"violations": report.violations, "top violations": causes(report)},
    )


def _gates(run: Run, report: Report) -> dg.AssetCheckResult:
    name, hold = run.source.artifact, report.hold
    return dg.AssetCheckResult(
        check_name=GATES,
        passed=not hold,
        severity=dg.AssetCheckSeverity.WARN,
        description=holds.notice(name) if hold else f"{name} is not held.",
        metadata=holds.evidence(run, hold) if hold else {},
    )
