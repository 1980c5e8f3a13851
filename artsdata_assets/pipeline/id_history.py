"""The ids that a build must keep: the source's own history, and those of the file or the release that it follows."""

from collections.abc import Iterator

from artsdata_assets.graph.adoption import adopt_ids, named_after_feeds
from artsdata_assets.graph.identity.ages import with_ages
from artsdata_assets.graph.identity.memory import Memory
from artsdata_assets.model.graph import Graph, RepairedPage
from artsdata_assets.pipeline.durable_state import ID_HISTORY
from artsdata_assets.pipeline.run import Run

MAX_VERSIONS_READ = 30
"""Once, to learn the age of each id that release 0.1 gave out."""


def id_history(run: Run, pages: list[RepairedPage]) -> Memory:
    """Returns the source's id history. Until its first version, the ids in the file that it replaces come first."""
    memory = ID_HISTORY.get(run.store, run.source.artifact)
    if memory.things and not memory.has_ages:
        memory = with_ages(memory, _stored_graphs(run))
        if (last := run.history.last_good()) and (named := named_after_feeds(run.history.graph(last), pages)):
            memory = adopt_ids(named, pages, run.source, memory, run.today)
    published = next((file.published for file in run.earlier_files if file.published), None)
    return adopt_ids(published, pages, run.source, memory, run.today) if published else memory


def _stored_graphs(run: Run) -> Iterator[Graph]:
    """Returns the graphs of versions spread over the source's life, oldest first. The action keeps only its last."""
    stored = {name for _, name in run.store.blob_names(run.history.artifact)}
    versions = [version for version in run.history.versions() if version.digest in stored]
    return map(run.history.graph, versions[:: len(versions) // MAX_VERSIONS_READ + 1])
