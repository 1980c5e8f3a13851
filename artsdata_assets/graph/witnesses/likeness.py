"""Tells whether two witnesses speak of the same show, and of the same time."""

from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.text import overlap
from artsdata_assets.compare.titles import billed_shows, main_parts
from artsdata_assets.graph.witnesses.model import Witness
from artsdata_assets.model.moment import Moment
from artsdata_assets.model.utc_times import offset_between


def are_one_show(one: Witness, other: Witness, *, at_one_time: bool) -> bool:
    """Returns whether two witnesses name the same show. Less is asked of titles when the time of day is the same."""
    if one.page_and_reader == other.page_and_reader:
        return False
    if share_a_page(one, other):
        return at_one_time or _titles_overlap(one, other)
    has_other_page = have_different_pages(one, other)
    if has_other_page and _have_different_venues(one, other):
        return False
    if one.title == other.title:
        return True
    if at_one_time and not has_other_page:
        return _titles_overlap(one, other)
    if at_one_time and (one.title in billed_shows(other.name) or other.title in billed_shows(one.name)):
        return True
    return (at_one_time or not has_other_page) and (one.title in _parts(other) or other.title in _parts(one))


def share_a_page(one: Witness, other: Witness) -> bool:
    return not one.own_urls.isdisjoint(other.own_urls)


def have_different_pages(one: Witness, other: Witness) -> bool:
    """Returns whether each has a page of its own, and these differ.

    A page whose data has a single record may only be a short listing, so it counts only against the same reader.
    """
    are_comparable = one.reader == other.reader or (one.names_its_page and other.names_its_page)
    return are_comparable and bool(one.own_urls and other.own_urls) and not share_a_page(one, other)


def closeness(one: Witness, other: Witness) -> tuple[bool, ...]:
    """Returns a key that is greatest for the likeliest twin."""
    return share_a_page(one, other), one.title == other.title, not _have_different_venues(one, other)


def are_one_time(one: Moment, other: Moment) -> bool:
    return not one.times.isdisjoint(other.times) or bool(offset_between(one, other) or offset_between(other, one))


def _parts(witness: Witness) -> list[str]:
    return [key for part in main_parts(witness.name) if (key := name_key(part, "Event"))] or [witness.title]


def _titles_overlap(one: Witness, other: Witness) -> bool:
    return overlap(one.title, other.title) or _parts(one)[0] == _parts(other)[0]


def _have_different_venues(one: Witness, other: Witness) -> bool:
    words, other_words = set(one.venue.split()), set(other.venue.split())
    return not (words <= other_words or other_words <= words)
