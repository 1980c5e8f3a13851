"""Running sources from the command line: one in this process, or many side by side."""

import sys
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass

from artsdata_assets.cli.display import ProgressBar, show
from artsdata_assets.cli.dry_run_summary import print_summary
from artsdata_assets.cli.side_by_side import side_by_side
from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.garbage import importing
from artsdata_assets.pipeline.dry_run import dry_run
from artsdata_assets.pipeline.outcome import Outcome
from artsdata_assets.pipeline.results import CACHED_RESULTS
from artsdata_assets.pipeline.run import Watcher, as_failure, open_run
from artsdata_assets.pipeline.stages import TRIMMED_GRAPH
from artsdata_assets.register.updating import source_digests
from artsdata_assets.report.model import Report
from artsdata_assets.sources.model import Source
from artsdata_assets.store import open_store

Result = tuple[Outcome, Report | None]
"""The report comes with a run that saved nothing, as there is no file to point to."""
WORKER_DIED = ArtsdataError(
    Category.INTERRUPTED,
    "The process of this run was killed, perhaps for lack of memory. Nothing was lost: run it again, "
    "with a lower --parallel if this repeats.",
)


@dataclass(frozen=True)
class Runner:
    dry_run: bool = False
    force: bool = False
    rebuild: bool = False
    """Works from the stored pages, with no request to the site."""

    def run(self, source: Source, watcher: Watcher | None = None) -> Result:
        try:
            if source.mode == "fetch-test":
                return dry_run(source, watcher=watcher)
            if self.dry_run:
                with open_store() as store:
                    return dry_run(source, like=store, force=self.force, watcher=watcher)
            source.require_variables(publishing=True)
            return self._launch(source, watcher), None
        except (ArtsdataError, OSError) as error:
            return Outcome.failure(source.artifact, as_failure(error)), None

    def run_side_by_side(self, sources: list[Source], processes: int) -> Iterator[Result]:
        """Yields the outcomes of the runs as they end. Each site is crawled at its own pace."""
        for source, future in side_by_side(self.run, sources, processes):
            if error := future.exception():
                failure = WORKER_DIED if isinstance(error, BrokenExecutor) else as_failure(error)
                yield Outcome.failure(source.artifact, failure), None
            else:
                yield future.result()

    def _launch(self, source: Source, watcher: Watcher | None) -> Outcome:
        with importing():
            from artsdata_assets import jobs
            from artsdata_assets.deployment import launch

        with open_store() as store, open_run(store, source, force=self.force, watcher=watcher) as run:
            try:
                job = jobs.rebuild if self.rebuild else jobs.crawl_and_publish
                launch.execute(job, partition=source.artifact, resources={"run": run})
            except Exception as error:
                if not run.outcome.failure_category:
                    run.outcome.fail(as_failure(error))
            return run.outcome


def run_and_show(
    runner: Runner, sources: list[Source], mistakes: list[Outcome], *, parallel: int, as_json: bool
) -> int:
    """Returns the exit code: the worst of the sources'."""
    outcomes = list(mistakes)
    for outcome in mistakes:
        show(outcome, None, as_json=as_json)
    for outcome, report in _results(runner, sources, parallel):
        show(outcome, report, as_json=as_json)
        outcomes.append(outcome)
    if runner.dry_run and len(outcomes) > 1 and not as_json:
        print_summary(outcomes)
    if len(sources) > 1 and not (runner.dry_run or runner.rebuild):
        succeeded = {outcome.artifact for outcome in outcomes if not outcome.exit_code}
        outcomes += _catch_up([s for s in sources if s.artifact in succeeded and s.mode != "fetch-test"], parallel)
    return max((outcome.exit_code for outcome in outcomes), default=0)


def _catch_up(sources: list[Source], parallel: int) -> list[Outcome]:
    """Rebuilds the sources that a later one had news for. Each already has its line on standard output."""
    with open_store() as store:
        digests = source_digests(store)
        built = ((source, CACHED_RESULTS.get(store, source.artifact, TRIMMED_GRAPH.name)) for source in sources)
        behind = [source for source, graph in built if graph and graph.lags_behind(digests.get(source.artifact, ""))]
    outcomes = [outcome for outcome, _ in _results(Runner(rebuild=True), behind, parallel)]
    for outcome in (outcome for outcome in outcomes if outcome.status != "unchanged"):
        result = outcome.message or f"version {outcome.version}"
        print(f"{outcome.artifact} was rebuilt with what other sources say: {result}", file=sys.stderr)
    return outcomes


def _results(runner: Runner, sources: list[Source], parallel: int) -> Iterator[Result]:
    if len(sources) > 1 and parallel > 1:
        with ProgressBar("Sources", len(sources)) as bar:
            for result in runner.run_side_by_side(sources, parallel):
                bar.advance()
                yield result
        return
    for source in sources:
        with ProgressBar(source.artifact) as bar:
            result = runner.run(source, bar)
        yield result
