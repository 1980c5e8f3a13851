"""The pipeline without Dagster, for tests of what the stages do rather than of how they are launched."""

from contextlib import suppress

from artsdata_assets.errors import ArtsdataError
from artsdata_assets.graph.serialize import read_graph
from artsdata_assets.model.graph import events
from artsdata_assets.pipeline import stages
from artsdata_assets.pipeline.run import open_run


def run_stages(store, source, first=stages.STAGES[0], **options):
    """The outcome of the stages from `first` on."""
    with open_run(store, source, **options) as run, suppress(ArtsdataError):
        stages.run_stages(run, first)
    return run.outcome


def names_in(data):
    return sorted(event.text("name") for event in events(read_graph(data)))
