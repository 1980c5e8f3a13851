"""The run of one source that a Dagster run's assets share."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

import dagster as dg

from artsdata_assets.pipeline.run import Run, open_run, refused_run
from artsdata_assets.resources.failures import explained
from artsdata_assets.resources.tags import OUTCOME_TAG, PARTITION_TAG, REQUEST_TAG, SEEN_TAG
from artsdata_assets.resources.workspace import Workspace
from artsdata_assets.scheduling.requests import note_start


class SourceRun(dg.ConfigurableResource[Run]):
    """Holds the lease of the partition's source from the run's first asset to its last."""

    workspace: dg.ResourceDependency[Workspace]

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Run]:
        assert context.run, "only a run has a partition"
        assert context.log
        assert context.instance
        # A re-execution starts with its parent's tags.
        if inherited := context.run.tags.get(OUTCOME_TAG):
            context.instance.add_run_tags(context.run.run_id, {OUTCOME_TAG: f"was {inherited.removeprefix('was ')}"})
        with ExitStack() as stack:
            with explained():
                store, name = self.workspace.store, context.run.tags[PARTITION_TAG]
                context.log.info(f"Running {name}.")  # A worker's own log has no other trace of its runs.
                if request_id := context.run.tags.get(REQUEST_TAG):
                    note_start(store, name, request_id)
                with refused_run(store, name):
                    source = self.workspace.source(name)
                run = stack.enter_context(open_run(store, source))
                run.seen = context.run.tags.get(SEEN_TAG)
            yield run
