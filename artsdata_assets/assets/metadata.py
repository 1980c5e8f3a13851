"""What the UI shows of a source. Sites' text goes into tables, never into Markdown, so that it stays text."""

from collections.abc import Sequence
from typing import Any

import dagster as dg

from artsdata_assets.pipeline.results import StageResult
from artsdata_assets.pipeline.run import Run
from artsdata_assets.publish.history import Version
from artsdata_assets.report.model import Report
from artsdata_assets.sources.model import Source

PREVIEW_ROWS = 10


def table(rows: Sequence[dict[str, Any]]) -> dg.MetadataValue[Any]:
    return dg.MetadataValue.table([dg.TableRecord(row) for row in rows]) if rows else dg.MetadataValue.text("None")


def of_result(run: Run, result: StageResult) -> dict[str, Any]:
    """Returns what a stage noted of its result and, once the run has a version, the links to it."""
    version = run.history.last_good() if run.outcome.version else None
    return result.metadata | (_of_version(version) if version else {})


def of_report(report: Report, source: Source) -> dict[str, Any]:
    preview = [
        {"Start": event.when, "Name": event.name, "Place": event.place, "Score": f"{event.percent:.0f}%"}
        for event in report.preview(PREVIEW_ROWS)
    ]
    return {
        "events": report.events,
        "usable upcoming events": report.upcoming,
        "attention": table([{"Reason": reason.en, "Events": reason.events} for reason in report.attention]),
        "violations": report.violations,
        "warnings": report.warnings,
        "repairs": report.repairs,
        "score": report.score,
        "next events": table(preview),
        "top violations": causes(report),
        "report": dg.MetadataValue.path(source.beside_output("report.html").absolute()),
    }


def _of_version(version: Version) -> dict[str, Any]:
    links = {"download": version.download_url, "dataset": version.dataset}
    return {"version": version.name} | {name: dg.MetadataValue.url(url) for name, url in links.items() if url}


def trial_summary(report: Report) -> str:
    found = f"fetch-test found {report.events} events and {report.violations} violations, and stored nothing."
    return "\n".join([found, *(f"{event.when}  {event.name}" for event in report.preview(PREVIEW_ROWS))])


def causes(report: Report) -> dg.MetadataValue[Any]:
    top = report.causes[:PREVIEW_ROWS]
    return table([{"Count": cause.count, "Severity": cause.severity, "Cause": cause.rule.en} for cause in top])
