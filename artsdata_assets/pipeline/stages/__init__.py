"""One module for each asset of a source, named after it, and the one list of the stages."""

from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.pipeline.crawl_metadata import write_crawl_metadata
from artsdata_assets.pipeline.results import StageResult
from artsdata_assets.pipeline.run import Run, Stage
from artsdata_assets.pipeline.stages.artifact_file import ARTIFACT_FILE as ARTIFACT_FILE
from artsdata_assets.pipeline.stages.canonical_jsonld import CANONICAL_JSONLD as CANONICAL_JSONLD
from artsdata_assets.pipeline.stages.databus_version import DATABUS_VERSION as DATABUS_VERSION
from artsdata_assets.pipeline.stages.raw_pages import RAW_PAGES as RAW_PAGES
from artsdata_assets.pipeline.stages.raw_pages import is_crawl
from artsdata_assets.pipeline.stages.trimmed_graph import TRIMMED_GRAPH as TRIMMED_GRAPH
from artsdata_assets.pipeline.stages.validation_report import VALIDATION_REPORT as VALIDATION_REPORT

STAGES = (RAW_PAGES, CANONICAL_JSONLD, TRIMMED_GRAPH, VALIDATION_REPORT, ARTIFACT_FILE, DATABUS_VERSION)


def run_stages(run: Run, first: Stage = STAGES[0], last: Stage = STAGES[-1]) -> None:
    """Runs the stages in order, without Dagster. The first failure is raised, and is the run's outcome."""
    for stage in STAGES[STAGES.index(first) : STAGES.index(last) + 1]:
        if run_stage(run, stage) is None:
            return


def run_stage(run: Run, stage: Stage) -> StageResult | None:
    """Returns a stage's result, or None if `skip_crawl` in `metadata-config` says only to record the site."""
    with run.attempting(stage):
        if stage is RAW_PAGES and run.source.only_recorded and not run.dry:
            write_crawl_metadata(run)
            return None
        # The last good version may be sent whatever became of the data after it.
        if stage is not DATABUS_VERSION:
            for earlier in STAGES[: STAGES.index(stage)]:
                _require_current(run, earlier)
        return run.run(stage)


def _require_current(run: Run, stage: Stage) -> None:
    """Raises unless a stage's result is current: a stage launched alone must not use what other settings made."""
    if not _is_current(run, stage):
        raise ArtsdataError(
            Category.NOT_BUILT,
            f"{stage.name} is missing or out of date for {run.source.artifact}. "
            "Materialize it together with the assets after it.",
        )


def _is_current(run: Run, stage: Stage) -> bool:
    result = run.results.get(stage.name)
    if result is None:
        return False
    if stage is RAW_PAGES:
        # Pages crawled under other settings are still the site's pages, but cannot stand for a pushed file.
        return is_crawl(result) == run.source.crawls
    return result.inputs == run.inputs(stage)
