"""Tells whether two witnesses speak of the same show, and of the same time."""

import re

from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.text import is_within
from artsdata_assets.graph.witnesses.model import Witness
from artsdata_assets.model.moment import Moment
from artsdata_assets.model.utc_times import offset_between

_BETWEEN_PARTS = re.compile(r"\s[-/]\s|:\s|[|–—•·(]")


def are_one_show(one: Witness, other: Witness, *, at_one_time: bool) -> bool:
    """Returns whether two voices name the same show. Less is asked of titles when the time of day is the same."""
    if one.voice == other.voice:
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
    return (at_one_time or not has_other_page) and (one.title in _parts(other) or other.title in _parts(one))


def share_a_page(one: Witness, other: Witness) -> bool:
    return not one.own_urls.isdisjoint(other.own_urls)


def have_different_pages(one: Witness, other: Witness) -> bool:
    """A page whose data has a single record may be a short listing, which another reader's page does not contradict."""
    are_comparable = one.reader == other.reader or (one.names_its_page and other.names_its_page)
    return are_comparable and bool(one.own_urls and other.own_urls) and not share_a_page(one, other)


def closeness(one: Witness, other: Witness) -> tuple[bool, ...]:
    """Returns a key that is greatest for the likeliest twin."""
    return share_a_page(one, other), one.title == other.title, not _have_different_venues(one, other)


def are_one_time(one: Moment, other: Moment) -> bool:
    return not one.times.isdisjoint(other.times) or bool(offset_between(one, other) or offset_between(other, one))


def title_parts(name: str) -> list[str]:
    """Returns a title's pieces, such as the show, its subtitle and the site's name."""
    return _BETWEEN_PARTS.split(name)


def _parts(witness: Witness) -> list[str]:
    return [key for part in title_parts(witness.name) if (key := name_key(part, "Event"))] or [witness.title]


def _titles_overlap(one: Witness, other: Witness) -> bool:
    is_inside = is_within(one.title, other.title) or is_within(other.title, one.title)
    return is_inside or _parts(one)[0] == _parts(other)[0]


def _have_different_venues(one: Witness, other: Witness) -> bool:
    words, other_words = set(one.venue.split()), set(other.venue.split())
    return not (words <= other_words or other_words <= words)
