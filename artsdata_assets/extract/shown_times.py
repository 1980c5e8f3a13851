"""Notes the show times that a page displays for the events in its markup or its data. graph/times/ weighs them."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from functools import lru_cache

from selectolax.lexbor import LexborHTMLParser, LexborNode

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.text import is_within, overlap, unaccented
from artsdata_assets.compare.titles import extras_in
from artsdata_assets.dates import Occurrence, find_phrases
from artsdata_assets.dates.resolution import show_times
from artsdata_assets.extract.contexts import objects_in
from artsdata_assets.extract.data.readers import CALENDAR_LINKS
from artsdata_assets.extract.marked_events import MarkedStart, texts_of
from artsdata_assets.extract.plain.model import Doubt, PlainEvent
from artsdata_assets.extract.reader import Reading
from artsdata_assets.model.markup import Block
from artsdata_assets.model.shown_time import ShownTime, shown_name
from artsdata_assets.repairs.geography import province_code
from artsdata_assets.repairs.time_values import is_round, is_utc_midnight
from artsdata_assets.repairs.zone_lookup import Locality, zones_at
from artsdata_assets.repairs.zones import fits

_RELATED_BOXES = "body :is([class*=related], [id*=related], [class*=similar], [class*=recommend])"
_ALSO = re.compile(r"\s*(?:also|see also|next up|coming (?:up|soon)|a venir|prochainement)\b")
_OTHER_HOURS = re.compile(r"box office|billetterie|hours|heures d|sale\b|vente|duration|duree|running|lasts|deadline")
_UNFIT = {Doubt.IN_PROSE, Doubt.WRONG_WEEKDAY, Doubt.DAY_ORDER}
_DOORS = (b"Door", b"door", b"DOOR", b"ortes", b"ORTES")
_LONGEST_WAIT = 120
"""Minutes from the doors to the show."""
_REACH = 200
_SHOW_HOURS = range(8, 24)


def find_shown_times(reading: Reading, markup: list[Block]) -> list[ShownTime]:
    found: list[ShownTime] = []
    if marked := _starts(reading, markup):
        links = _starts(reading, [block for block in reading.markup.blocks if block.syntax == CALENDAR_LINKS.name])
        found += [*_in_links(marked, links), *_in_text(marked, reading)]
    if reading.displayed:
        found += _among(reading.displayed, _starts(reading, reading.site_data))
    return list(dict.fromkeys(found))


def _starts(reading: Reading, blocks: list[Block]) -> list[MarkedStart]:
    return [start for event in reading.events_in(blocks) if event.name for start in event.starts]


def _in_links(marked: list[MarkedStart], links: list[MarkedStart]) -> Iterator[ShownTime]:
    by_name = grouped((link for link in links if link.has_time), lambda link: link.name)
    for name in dict.fromkeys(start.name for start in marked) if by_name else ():
        # Markup often adds the site's name to the title of a page's one event.
        alike = [own for own in by_name if overlap(own, name)] if len(by_name) == 1 else []
        for link in by_name.get(alike[0] if alike else name, ()):
            yield ShownTime(name, link.moment.isoformat(), is_link=True)


def _in_text(marked: list[MarkedStart], reading: Reading) -> Iterator[ShownTime]:
    """Reads the page's events only if a quick look leaves a time in doubt, since that costs several times more."""
    if not ((clocks := reading.quick_look.clocks()) or any(is_utc_midnight(start.moment) for start in marked)):
        return
    has_doors = any(word in reading.document.body for word in _DOORS)
    if all(_is_borne_out(start, clocks) and not (has_doors and _may_be_doors(start, clocks)) for start in marked):
        yield from (ShownTime(start.name, start.moment.replace(tzinfo=None).isoformat()) for start in marked)
        return
    tree = reading.document.tree
    if len({start.name for start in marked}) == 1:
        tree = _without_related(tree, marked[0].name)
    displayed = _displayed(reading, tree)
    if not displayed and len({start[:3] for start in marked}) == 1:
        yield from _under_the_heading(marked[0], reading, tree)
    yield from _among(displayed, marked)


def _among(displayed: list[PlainEvent], marked: list[MarkedStart]) -> Iterator[ShownTime]:
    by_day = grouped(displayed, lambda event: event.when.first_day)
    by_name = grouped((event for event in displayed if event.is_sure), lambda event: shown_name(event.name.text))
    names = {start.name for start in marked}
    for start in marked:
        days = [start.moment.date()]
        if not is_round(start.moment):  # It may be the moment of posting, which is on any day.
            days += [event.when.first_day for event in by_name.get(start.name, ())]
        for day in days:
            near = [event for offset in (-1, 0, 1) for event in by_day.get(day + timedelta(offset), ())]
            for when in (event.when for event in _witnesses(start.name, near, names)):
                if when.is_timed and when.start != when.doors:
                    yield _shown_time(start.name, when)
                elif is_utc_midnight(start.moment):
                    yield ShownTime(start.name, when.start[:10])


def _witnesses(name: str, near: list[PlainEvent], marked_names: set[str]) -> list[PlainEvent]:
    """Returns the readings that are of a show, among those that are near it in time."""
    by_title = grouped((e for e in near if _UNFIT.isdisjoint(e.doubts)), lambda event: _title_key(event.name.text))
    if not (named := by_title.get(name)):
        # Markup often adds the site's name to a title, and a card its guests. "Fog: a workshop" is another show.
        alike = [title for title in by_title if title not in marked_names and overlap(title, name)]
        own = [event for title in alike for event in by_title[title] if event.is_own]
        is_clear = len(alike) == 1 and extras_in(alike[0]) == extras_in(name)
        named = own or (by_title[alike[0]] if is_clear else [])
    return named


@lru_cache(maxsize=1024)
def _title_key(title: str) -> str:
    return name_key(title, "Event")


def _shown_time(name: str, when: Occurrence) -> ShownTime:
    start, doors = (text and datetime.fromisoformat(text).isoformat() for text in (when.start, when.doors))
    return ShownTime(name, start, doors=doors)


def _displayed(reading: Reading, tree: LexborHTMLParser) -> list[PlainEvent]:
    if tree is reading.document.tree and reading.displayed is not None:
        return reading.displayed
    if not reading.quick_look.may_show_a_date:
        return []
    from artsdata_assets.extract.plain.page import read_events

    return read_events(tree, reading.document.url, reading.markup.context, reading.as_of)


def _under_the_heading(start: MarkedStart, reading: Reading, tree: LexborHTMLParser) -> Iterator[ShownTime]:
    """Yields the one show time that closely follows the event's heading, on a page that shows no day."""
    context = reading.markup.context
    if not overlap(start.name, shown_name(context.tags.get("heading", ""))):
        return
    content = tree.clone()
    content.strip_tags(["script", "style", "svg", "footer", "aside", "nav"])
    whole = " ".join(content.body.text(separator=" ").split()) if content.body else ""
    lines = whole.partition(context.tags["heading"])[2][:_REACH]
    phrases = find_phrases(lines)
    if any(phrase.terms for phrase in phrases) or _OTHER_HOURS.search(unaccented(lines)):
        return
    hours = show_times([hours for phrase in phrases for hours in phrase.hours], context.language)
    if len(hours) == 1 and hours[0].role != "doors" and hours[0].start.hour in _SHOW_HOURS:
        yield ShownTime(start.name, f"{start.moment.date()}T{hours[0].start.iso}")


def _without_related(tree: LexborHTMLParser, name: str) -> LexborHTMLParser:
    """Returns a copy of the page of one event without its sections about others, or the page itself if it has none."""
    copy = tree.clone()
    copy.strip_tags(["script", "style", "svg"])
    related = _related(copy, name)
    for node in related:
        node.decompose()
    return copy if related else tree


def _related(tree: LexborHTMLParser, name: str) -> list[LexborNode]:
    from artsdata_assets.extract.plain.words import RELATED

    unwanted = [box for box in tree.css(_RELATED_BOXES) if not box.css_first("h1")]
    for heading in tree.css("h2, h3, h4, h5"):
        words = unaccented(heading.text()[:100])
        if (RELATED.search(words) or _ALSO.match(words)) and not is_within(shown_name(words), name):
            following: LexborNode | None = heading
            while (following := following and following.next) and following.tag not in (heading.tag, "h1"):
                unwanted.append(following)
    return unwanted


def _may_be_doors(start: MarkedStart, clocks: set[tuple[int, int]]) -> bool:
    """Returns whether a page shows a time shortly after a start, which may then be when its doors open."""
    minutes = start.moment.hour * 60 + start.moment.minute
    return any(0 < hour * 60 + minute - minutes <= _LONGEST_WAIT for hour, minute in clocks)


def _is_borne_out(start: MarkedStart, clocks: set[tuple[int, int]]) -> bool:
    """Returns whether the page shows a start's clock, and nothing hints at a fault in its offset."""
    moment = start.moment
    if not (start.has_time and is_round(moment) and (moment.hour, moment.minute) in clocks):
        return False
    if not moment.tzinfo:
        return True
    in_utc = moment.astimezone(UTC)
    if (in_utc.hour, in_utc.minute) in clocks:
        return False
    address = {key: text for node in objects_in(start.location) for key in node for text in texts_of(node, key)}
    region = province_code(address.get("addressRegion", "")) or address.get("addressRegion", "")
    zone = zones_at(Locality(address.get("postalCode", ""), address.get("addressLocality", ""), region)).sure
    return zone is not None and fits(moment, zone)
