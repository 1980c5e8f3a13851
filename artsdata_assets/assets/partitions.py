"""One partition per source."""

import dagster as dg

from artsdata_assets.resources.tags import PARTITION_TAG
from artsdata_assets.scheduling.settings_copy import has_source_files
from artsdata_assets.sources.catalog import Catalog, load_catalog
from artsdata_assets.sources.names import name_of_file
from artsdata_assets.store import Store
from artsdata_assets.store.leases import held_names

PARTITIONS_NAME = "sources"
SOURCES = dg.DynamicPartitionsDefinition(name=PARTITIONS_NAME)
# Not NOT_STARTED, in which a command that is killed as it launches leaves its run for ever.
WAITING = [dg.DagsterRunStatus.QUEUED, dg.DagsterRunStatus.STARTING]
UNFINISHED = [*WAITING, dg.DagsterRunStatus.STARTED]
"""A run whose process has died is ended by `abandoned_runs`."""


def sync_partitions(instance: dg.DagsterInstance, catalog: Catalog) -> None:
    """Adds a partition for each new source."""
    if new := catalog.summaries.keys() - set(instance.get_dynamic_partitions(PARTITIONS_NAME)):
        instance.add_dynamic_partitions(PARTITIONS_NAME, sorted(new))


def drop_removed_sources(instance: dg.DagsterInstance, store: Store, catalog: Catalog) -> None:
    """Deletes the partitions of sources whose file is gone. Their runs stay, and show again if the file comes back."""
    gone = _without_file(set(instance.get_dynamic_partitions(PARTITIONS_NAME)), catalog)
    if not gone:
        return
    busy = held_names(store) | {
        run.tags.get(PARTITION_TAG) for run in instance.get_runs(dg.RunsFilter(statuses=UNFINISHED))
    }
    # Read again, as the desk may have added a source since `catalog` was.
    for name in _without_file(gone - busy, load_catalog()):
        instance.delete_dynamic_partition(PARTITIONS_NAME, name)


def _without_file(names: set[str], catalog: Catalog) -> set[str]:
    """Returns the names that have no file, sound or broken; or none if the folder or its defaults cannot be read."""
    if catalog.has_broken_defaults or not has_source_files():
        return set()
    return names - catalog.summaries.keys() - set(map(name_of_file, catalog.broken))
