"""Gives an event the heading of its own page, where markup has only a small part of it."""

import re
from collections.abc import Sequence
from functools import partial

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.text import fold, is_cut_short, is_within
from artsdata_assets.compare.titles import title_parts
from artsdata_assets.compare.urls import url_key
from artsdata_assets.dates import find_phrases
from artsdata_assets.extract.data.details import names_events
from artsdata_assets.graph.merging.detail_pages import TITLE_TAGS
from artsdata_assets.graph.site_repairs.own_names import OwnNames
from artsdata_assets.graph.site_repairs.revision import revised
from artsdata_assets.model.entities import (
    first_text,
    literals,
    marked_up_events,
    url_key_of,
    venue_keys,
)
from artsdata_assets.model.graph import Entity, RepairedPage, Text
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs.rule import RuleResult
from artsdata_assets.repairs.text import plain
from artsdata_assets.vocabulary import is_a

LENGTHENED = IssueKind(
    "title-lengthened",
    "repair",
    "The name in the markup was cut short, or was less than half of the page’s heading. The heading was used.",
    "Le nom dans le balisage était tronqué, ou faisait moins de la moitié du titre de la page. Ce titre a été utilisé.",
)

SELLING = re.compile(r"\b(?:tickets?|billets?|billetterie|book|buy|achetez|reservez|review|critique)\b")

_Key = tuple[str, str, str]
"""A name, its language, and the event's URL or else its start."""


def lengthen_names(pages: Sequence[RepairedPage]) -> Sequence[RepairedPage]:
    """Returns the pages with full names. A listing gets the same as the event's page, so that the two still merge."""
    found = [(page, *shortened) for page in pages if (shortened := _shortened_on(page))]
    if not found:
        return pages
    site = OwnNames(pages)
    proposals = [
        (key, heading)
        for page, events, heading in found
        if not any(part in site for part in title_parts(heading))
        for event in events
        for key in _keys(event, url_key(page.url))
    ]
    by_key = grouped(dict.fromkeys(proposals), lambda proposal: proposal[0])
    headings = {key: alike[0][1] for key, alike in by_key.items() if len(alike) == 1}
    return [revised(page, LENGTHENED, partial(_lengthened, headings)) for page in pages] if headings else pages


def _shortened_on(page: RepairedPage) -> tuple[list[Entity], str] | None:
    """Returns the events of the page's one show, with its heading, if their name is only a part of that."""
    if "heading" not in page.tags:
        return None
    here = ("", url_key(page.url))
    events = [event for event in marked_up_events(page) if url_key_of(event) in here and "name" in event.properties]
    names = {name for event in events for name in literals(event, "name")}
    if (
        len(names) != 1
        or not all(name.origin.is_markup for name in names)
        or any("superEvent" in e.properties for e in events)
    ):
        return None
    name, heading = names.pop().text, plain(page.tags["heading"], prose=True)[0]
    key, full = name_key(name, "Event"), name_key(heading, "Event")
    if is_cut_short(name):
        return (events, heading) if full.startswith(key) and len(full) > len(key) else None
    if not (is_within(key, full) and len(full) > 2 * len(key)) or _adds_no_name(heading, name, events):
        return None
    # A post's headline may mention a show. An event's heading has its name as one of its parts.
    is_post = is_a(page.furniture, "Article") or not names_events(page.url)
    titles = [plain(page.tags[tag])[0] for tag in TITLE_TAGS if tag in page.tags]
    is_outvoted = any(is_within(key, name_key(t)) for t in titles) and not any(full in name_key(t) for t in titles)
    return None if is_outvoted or (is_post and key not in title_parts(heading)) else (events, heading)


def _adds_no_name(heading: str, name: str, events: list[Entity]) -> bool:
    """Returns whether a heading is longer for its date, its venue or a seller's words."""
    rest = fold(heading).replace(fold(name), " ")
    has_venue = any(is_within(venue, name_key(rest)) for event in events for venue in venue_keys(event))
    return has_venue or bool(SELLING.search(rest)) or len(find_phrases(heading)) > len(find_phrases(name))


def _keys(event: Entity, url: str) -> list[_Key]:
    names = literals(event, "name")
    marks = (url, first_text(event, "startDate")[:10])
    return [(names[0].text, names[0].language, mark) for mark in marks if mark] if len(names) == 1 else []


def _lengthened(headings: dict[_Key, str], event: Entity) -> RuleResult | None:
    # An event that links to another page is another event, even on the same day.
    key = next(iter(_keys(event, url_key_of(event))), None) if event.family == "Event" else None
    if not key or key not in headings:
        return None
    return RuleResult(key[0], headings[key], {"name": [Text(headings[key], key[1])]})
