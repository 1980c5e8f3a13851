"""The summaries of the sources whose settings were copied to the store."""

from artsdata_assets import environment
from artsdata_assets.sources.summaries import SourceList, Summary, list_sources
from artsdata_assets.store import Cache, Store

SUMMARY_COPIES = Cache("source_summary", Summary)
"""Each is written once all else of its source is copied."""


def source_list(store: Store) -> SourceList:
    """Lists the sources from their files or, on a machine that has none, from their copies."""
    if environment.sources_folder().is_dir():
        return list_sources()
    from artsdata_assets.scheduling.settings_copy import SOURCE_COPIES
    from artsdata_assets.sources.model import Source

    known = SUMMARY_COPIES.by_scope(store)
    copies = SOURCE_COPIES.by_scope(store).items()
    return SourceList({name: known.get(name) or Summary.of(Source.model_validate(c.settings)) for name, c in copies})
