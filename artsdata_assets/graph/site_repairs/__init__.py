"""Repairs that need a page's own tags, or what the other pages of its site prove. They come before merging."""

from collections.abc import Sequence

from artsdata_assets.graph.site_repairs.billing import name_from_billing
from artsdata_assets.graph.site_repairs.full_names import lengthen_names
from artsdata_assets.graph.site_repairs.headings import name_from_pages
from artsdata_assets.graph.site_repairs.price_lists import read_price_lists
from artsdata_assets.graph.site_repairs.short_names import shorten_names
from artsdata_assets.graph.site_repairs.shown_events import complete_from_pages
from artsdata_assets.graph.site_repairs.site_names import strip_site_names
from artsdata_assets.model.graph import RepairedPage
from artsdata_assets.sources.model import Source

__all__ = ["repair_site"]


def repair_site(pages: Sequence[RepairedPage], settings: Source) -> Sequence[RepairedPage]:
    """Returns the pages with their dates, titles and prices put right. Those given are cached, and are not changed."""
    if settings.read_visible_text:
        pages = shorten_names(pages)
    pages = name_from_billing(name_from_pages(complete_from_pages(pages), settings))
    if settings.read_visible_text:
        pages = lengthen_names(pages)
    if settings.strip_site_name is None:
        pages = strip_site_names(pages)
    return read_price_lists(pages)
