"""Gives an event the title that its page displays, where a date, a venue or a seller's words were added to it."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property, partial

from artsdata_assets.compare.text import fold, is_within, letters
from artsdata_assets.compare.titles import marks_a_variant
from artsdata_assets.compare.urls import url_key
from artsdata_assets.dates import find_phrases
from artsdata_assets.dates.model import WrittenDay
from artsdata_assets.graph.site_repairs.billing import WORKS, PageEntities
from artsdata_assets.graph.site_repairs.full_names import SELLING
from artsdata_assets.graph.site_repairs.own_names import OwnNames
from artsdata_assets.graph.site_repairs.revision import revised
from artsdata_assets.graph.site_repairs.shown_days import span_of
from artsdata_assets.model.entities import first_text, innermost_first, literals, marked_up_events, url_key_of
from artsdata_assets.model.graph import Entity, RepairedPage, Text
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.model.moment import lasts_for_days
from artsdata_assets.model.utc_times import local_days
from artsdata_assets.repairs.rule import RuleResult
from artsdata_assets.repairs.text import plain

SHORTENED = IssueKind(
    "title-shortened",
    "repair",
    "The name in the markup added a date, a venue or a seller’s words to the title on the page. They were removed.",
    "Le nom dans le balisage ajoutait une date, un lieu ou des mots de billetterie au titre affiché. "
    "Ils ont été retirés.",
)
MAX_LENGTH = 300
MAX_RESTATED = 4
"""A page with more events in its markup states more than one."""

_AT = r" (?:at|@|à|au|aux|in) "
_CUT = re.compile(rf" [-–—|•·/] |, | \(|(?={_AT})| (?:on|le) | (?=tickets\b|billets\b)", re.IGNORECASE)
_BEGINS_WITH_AT = re.compile(_AT, re.IGNORECASE).match
_JOINING = re.compile(r"\b(?:at|in|on|the|a|au|aux|le|la|l|du|live)\b")
_OF_A_PLACE = ("name", "addressLocality", "addressRegion")


def shorten_names(pages: Sequence[RepairedPage]) -> Sequence[RepairedPage]:
    """Returns the pages with short names. A name changes on all of them, so that its mentions still merge."""
    site = _Site(pages)
    titles = {name: title for page in pages for name, title in (*site.shortened_on(page), *_restated_on(page))}
    if titles:
        displayed = {fold(title) for page in pages for title in _displayed(page)}
        titles = {name: title for name, title in titles.items() if fold(name) not in displayed}
    return [revised(page, SHORTENED, partial(_shortened, titles)) for page in pages] if titles else pages


class _Site:
    def __init__(self, pages: Sequence[RepairedPage]) -> None:
        self._pages = pages

    @cached_property
    def _own_names(self) -> OwnNames:
        return OwnNames(self._pages)

    def shortened_on(self, page: RepairedPage) -> Iterator[tuple[str, str]]:
        """Yields each name in a page's markup that the page, or the work that is shown, has in a shorter form."""
        named = [(name.text, event) for event in _stated_events(page) for name in _names_to_cut(event)]
        if not named:
            return
        displayed, entities = set(map(fold, _displayed(page))), PageEntities(page)
        for name, event in named:
            known = {fold(first_text(work, "name")) for work in entities.held(event, *WORKS)}
            for title, padding in _cuts(name):
                is_known = (key := fold(title)) in displayed or key in known
                if key and is_known and self._is_padding(padding, event, entities.held(event, "location")):
                    yield name, title

    def _is_padding(self, ending: str, event: Entity, places: list[Entity]) -> bool:
        """Returns whether words only say when, where or how to buy. A venue after a dash is left to site_names.py."""
        phrases = find_phrases(ending)
        if any(phrase.hours for phrase in phrases) and "T" not in first_text(event, "startDate"):
            return False  # Nothing else tells it from the day's other performances.
        if not all(_may_date(phrase.terms[0].first, event) for phrase in phrases if phrase.terms):
            return False  # It is part of the title, as in "Born on July 4".
        if not (phrases or _BEGINS_WITH_AT(ending) or SELLING.search(fold(ending))):
            return False
        for phrase in reversed(phrases):
            ending = f"{ending[: phrase.start]} {ending[phrase.end :]}"
        rest = fold(" ".join(part for part in _CUT.split(ending) if part not in self._own_names))
        where = [first_text(part, key) for part in innermost_first(places) for key in _OF_A_PLACE]
        for words in sorted(filter(None, map(fold, where)), key=len, reverse=True):
            rest = f" {rest} ".replace(f" {words} ", " ")
        return not letters(_JOINING.sub("", SELLING.sub("", rest)))


def _may_date(written: WrittenDay, event: Entity) -> bool:
    """Returns whether a day in an event's name may be one on which it takes place."""
    start, end = span_of(event)
    if not (start.day and written.month):
        return True
    first, last = local_days(start)[0], max(*local_days(start), end.day)
    years = [year for year in (first[:4], last[:4]) if not written.year or int(year) % 100 == written.year % 100]
    orders = [(written.month, written.day), (written.day, written.month)][: 1 + written.may_be_swapped]
    return any(first <= f"{year}-{month:02}-{day:02}" <= last for year in years for month, day in orders)


def _stated_events(page: RepairedPage) -> list[Entity]:
    """Returns the events of a page's markup and of its data. Those that a steward's rules name stay as they are."""
    marked_up = [e for e in marked_up_events(page) if all(name.origin.is_markup for name in literals(e, "name"))]
    return marked_up + [read.entity for read in page.read_events if read.sighting.is_data]


def _names_to_cut(event: Entity) -> Iterator[Text]:
    names = (name for name in literals(event, "name") if len(name.text) <= MAX_LENGTH)
    return (name for name in names if _CUT.search(name.text) or any(map(str.isdigit, name.text)))


def _displayed(page: RepairedPage) -> Iterator[str]:
    if heading := page.tags.get("heading"):
        yield plain(heading, prose=True)[0]
    yield from (first_text(read.entity, "name") for read in page.read_events if not read.sighting.is_data)


def _cuts(name: str) -> Iterator[tuple[str, str]]:
    """Yields each title that a name may hold, from the shortest, with the words around it."""
    phrases = find_phrases(name)
    start = len(name) - len(name[phrases[0].end :].lstrip(" -–—|:,")) if phrases and not phrases[0].start else 0
    ends = {len(name), *(cut.start() for cut in _CUT.finditer(name)), *(phrase.start - 1 for phrase in phrases)}
    for end in sorted(end for end in ends if start < end < len(name) + bool(start)):
        yield name[start:end].rstrip(" -–—|:,(@"), name[:start] + name[end:]


def _restated_on(page: RepairedPage) -> Iterator[tuple[str, str]]:
    """Yields the longer name under which a second plug-in marks up the page's own event, with the heading."""
    events = marked_up_events(page)
    if not 1 < len(events) <= MAX_RESTATED or not (heading := fold(plain(page.tags.get("heading", ""))[0])):
        return
    for own in (event for event in events if fold(first_text(event, "name")) == heading):
        for other in (event for event in events if url_key_of(event) in ("", url_key(page.url), url_key_of(own))):
            name = first_text(other, "name")
            is_longer = fold(name) != heading and is_within(heading, fold(name)) and "superEvent" not in own.properties
            if is_longer and _says_no_more(other, own) and not marks_a_variant(fold(name).replace(heading, " ")):
                yield name, first_text(own, "name")


def _says_no_more(other: Entity, own: Entity) -> bool:
    """Returns False for a part of an evening or of a festival, which has a time or an end of its own."""
    (start, end), (other_start, other_end) = span_of(own), span_of(other)
    is_as_long = not (other_start.day and lasts_for_days(start, end)) or other_end.day == end.day
    return start.covers(other_start) and is_as_long


def _shortened(titles: dict[str, str], event: Entity) -> RuleResult | None:
    names = literals(event, "name") if event.family == "Event" else []
    if not (stated := next((name.text for name in names if name.text in titles), None)):
        return None
    short = [Text(titles.get(name.text, name.text), name.language) for name in names]
    return RuleResult(stated, titles[stated], {"name": short})
