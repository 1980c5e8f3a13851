"""A held version, as Dagster shows it: a run that did its work and waits for a steward, not one that failed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import dagster as dg

from artsdata_assets import environment
from artsdata_assets.assets.metadata import table
from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.pipeline.run import Run
from artsdata_assets.pipeline.stages import VALIDATION_REPORT
from artsdata_assets.publish.holds import Hold
from artsdata_assets.report.model import Report
from artsdata_assets.resources.tags import HELD, OUTCOME_TAG, SEEN_TAG

RELEASE_JOB = "release_held_version"
MAX_EVENTS_SHOWN = 100
UNSEEN = "Nothing was released, as a held version must be seen first."
CHANGED = "Nothing was released: the data is no longer the one that was seen."


def desk_page(artifact: str) -> str:
    return f"{environment.desk_url()}/sources/{artifact}"


def notice(artifact: str) -> str:
    return f"{artifact} is held, and any file published before is safe. Review it in the desk: {desk_page(artifact)}"


def evidence(run: Run, hold: Hold) -> dict[str, Any]:
    """Returns why a version is held, what a release would change, and the tag that releases this very data."""
    events = [
        {"Event": event.name, "Day": event.start[:10], "Would be": f"{event.fate} {event.now}".strip()}
        for event in hold.events[:MAX_EVENTS_SHOWN]
    ]
    seal = hold.seal(run.results[VALIDATION_REPORT.name].blobs["file"])
    # Dagster sorts these by name.
    return {
        "desk": dg.MetadataValue.url(desk_page(run.source.artifact)),
        "reason": hold.en,
        "to release": f"Launch {RELEASE_JOB} with the tag {SEEN_TAG} set to {seal}",
        "would change": table(events),
    }


@contextmanager
def waiting_if_held(context: dg.AssetExecutionContext, run: Run) -> Iterator[None]:
    """Ends an asset quietly at a hold, and tags the run. Only a run that was meant to release it fails."""
    try:
        yield
    except ArtsdataError as error:
        if error.category is not Category.HELD:
            raise
        context.instance.add_run_tags(context.run.run_id, {OUTCOME_TAG: HELD})
        hold = run.load(VALIDATION_REPORT, "report", Report).hold
        assert hold, "only a report holds a version"
        name = run.source.artifact
        if context.job_name == RELEASE_JOB:
            refusal = f"{CHANGED if run.seen else UNSEEN} Review it in the desk: {desk_page(name)}"
            raise dg.Failure(refusal, evidence(run, hold), allow_retries=False) from None
        context.log.warning(notice(name))
