"""The work that a terminated run left undone. It is journalled as a failure that is not tried again."""

from datetime import UTC, datetime
from itertools import pairwise

from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.pipeline.attempts import JOURNALS, Attempt, Journal
from artsdata_assets.pipeline.run import Stage, open_run
from artsdata_assets.pipeline.stages import STAGES
from artsdata_assets.scheduling.due import STAGE_NAMED
from artsdata_assets.sources.model import Source
from artsdata_assets.store import Store

_NEXT = {stage.name: following for stage, following in pairwise(STAGES)}


def unfinished_stage(journal: Journal) -> Stage | None:
    """Returns the stage in or before which the latest run was cut short. Call it only when no run is alive."""
    if journal.latest is None:
        return None
    journal.note_interruption()
    since = [failure for failure in journal.failures.values() if failure.attempt.started >= journal.latest.started]
    if not since:
        return _NEXT.get(journal.latest.stage)
    return STAGE_NAMED.get(journal.latest.stage) if since[0].category is Category.INTERRUPTED else None


def note_termination(store: Store, source: Source, latest: Attempt) -> None:
    """Records that a person stopped the run of this attempt, unless another has run since."""
    with open_run(store, source) as run:
        if run.journal.latest != latest or not (stage := unfinished_stage(run.journal)):
            return
        if stage.name == latest.stage:
            attempt = latest
            del run.journal.failures[stage.name]
        else:
            attempt = Attempt(stage.name, run.inputs(stage), datetime.now(UTC), latest.settings)
        message = (
            f"Someone terminated its run at {stage.name}. Nothing was lost. "
            "It waits for its next scheduled crawl, unless you run it or change its settings."
        )
        run.journal.fail(attempt, ArtsdataError(Category.TERMINATED, message))
        JOURNALS.put(store, source.artifact, run.journal)
