"""Finds sources by their name, their site and their state."""

from typing import Literal

from artsdata_assets.compare.text import fold
from artsdata_assets.scheduling.health import SourceStatus
from artsdata_assets.sources.catalog import Catalog

Selection = Literal["", "attention", "paused"]


def search_sources(statuses: list[SourceStatus], catalog: Catalog, text: str, only: Selection) -> list[SourceStatus]:
    """Returns the selected sources whose name or site has every word of the text, whatever the case and accents."""
    words = fold(text).split()

    def is_selected(status: SourceStatus) -> bool:
        return {"": True, "attention": status.needs_attention, "paused": status.state == "disabled"}[only]

    def has_words(status: SourceStatus) -> bool:
        source = catalog.summaries.get(status.source)
        searched = fold(f"{status.source} {source.site if source else ''}")
        return all(word in searched for word in words)

    return [status for status in statuses if is_selected(status) and (not words or has_words(status))]
