"""Finds the events in any JSON or XML, whatever its shape."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import date, datetime, tzinfo
from functools import cache, partial
from typing import Any, NamedTuple

from artsdata_assets.dates import DateContext
from artsdata_assets.extract.data import details
from artsdata_assets.extract.data import words as w
from artsdata_assets.extract.data.candidates import Candidate, events_among, judged
from artsdata_assets.extract.data.day_order import puts_day_first
from artsdata_assets.extract.data.events import event_node
from artsdata_assets.extract.data.evidence import DOUBTFUL, SURE, Topic, own_topic, topic_under, weigh
from artsdata_assets.extract.data.found import Found
from artsdata_assets.extract.data.keys import Role
from artsdata_assets.extract.data.labels import own_names
from artsdata_assets.extract.data.moments import day_of, read_spans, read_zone
from artsdata_assets.extract.data.nesting import (
    ADDITIONAL,
    PERFORMANCES,
    SHOWS,
    STAGES,
    holds_other_dates,
    is_another_time,
    is_series,
)
from artsdata_assets.extract.data.prose import dates_in_prose
from artsdata_assets.extract.data.records import Child, Field, Record
from artsdata_assets.extract.data.references import References
from artsdata_assets.extract.data.times import Timing, read_timing
from artsdata_assets.extract.data.words import Words, split_key

MAX_DEPTH = 64
MAX_DESCRIPTION_TEXT = 20_000_000
"""Characters in all, as each performance has a copy of its show's description."""


class Origin(NamedTuple):
    """The document that the data is in."""

    base: str
    as_of: date
    language: str | None = None
    page_of_slug: Callable[[str], str | None] | None = None
    is_feed: bool = False


@dataclass(frozen=True, slots=True)
class _Scope:
    """What the objects around a value say of it."""

    topic: Topic
    key: Words = ()
    path: Words = ()
    show: Record | None = None
    venue: Record | None = None
    day: date | None = None
    zone: tzinfo | None = None
    is_listed: bool = False
    depth: int = 0


def find_events(data: Any, origin: Origin, topic: Topic = Topic.UNKNOWN) -> list[Found]:
    """Returns each performance in a document once. `topic` is what its name or its URL says that it holds."""
    return judged(_Finder(data, origin).find(data, _Scope(topic)))


def _is_called_event(timing: Timing, scope: _Scope) -> bool:
    return scope.topic is Topic.EVENTS or bool(timing.field and w.EVENT.intersection(timing.field.words))


class _Finder:
    def __init__(self, data: Any, origin: Origin) -> None:
        self._origin = origin
        self._references = References(data)
        self._dates = DateContext(origin.as_of, puts_day_first(data), language=origin.language)
        self._names_of = cache(details.names_of)
        self._details_of = cache(self._read_details)
        self._venue = cache(partial(details.place_of, is_place=True))
        self._room = MAX_DESCRIPTION_TEXT
        self._seen: dict[int, Any] = {}
        """A script's state may share its objects. Holding them keeps their ids from being reused."""

    def find(self, value: Any, scope: _Scope) -> list[Candidate]:
        if not isinstance(value, dict | list):
            # As in `dates: ["2031-03-08", "2031-03-09"]`.
            is_date = value and scope.show and PERFORMANCES.intersection(scope.key)
            return self._in_record(Record({"value": value}, scope.key), scope) if is_date else []
        if scope.depth > MAX_DEPTH or id(value) in self._seen:
            return []
        self._seen[id(value)] = value
        if isinstance(value, dict):
            return self._in_record(Record(value, scope.key), scope)
        inner = replace(scope, is_listed=len(value) > 1, depth=scope.depth + 1)
        return [candidate for item in value for candidate in self.find(item, inner)]

    def _in_record(self, record: Record, scope: _Scope) -> list[Candidate]:
        zones = (read_zone(field.text) for field in record[Role.ZONE])
        scope = replace(scope, topic=own_topic(record, scope.topic), zone=next(filter(None, zones), scope.zone))
        timing = read_timing(record, scope.day, scope.zone, self._dates)
        names = own_names(record, self._names_of(scope.show) if scope.show else [])
        if (names or timing.field) and (details.is_withheld(record) or record.says_yes(Role.NO_DATE)):
            return []
        if scope.show and is_another_time(record):
            return []
        inside = [(child, self._in_child(child, record, names, timing, scope)) for child in record.children]
        nested = events_among(inside, record, timing) if names else [one for _, found in inside for one in found]
        likely = [found for found in nested if found.points >= DOUBTFUL]
        # A show's performances stand for it, and a season's shows do. A festival has its own place or time.
        is_container = any(found.show for found in likely) or (likely and not (record[Role.PLACE] or timing.is_timed))
        has_more = any(found and not ADDITIONAL.isdisjoint(child.words) for child, found in inside)
        own = None if is_container and not has_more else self._candidate(record, names, timing, scope)
        own = own and own._replace(is_first_date=has_more, is_series=is_series(record, () if scope.show else scope.key))
        if names and self._origin.is_feed and not (timing.spans or nested):
            own = self._from_prose(record, names, scope)
        return [own, *nested] if own else nested

    def _in_child(
        self, child: Child, record: Record, names: list[Field], timing: Timing, scope: _Scope
    ) -> list[Candidate]:
        if not w.TEASERS.isdisjoint(child.words):
            return []
        keyed = read_spans(child.key, self._dates) if any(map(str.isdigit, child.key)) else ()
        day = keyed[0].start if keyed and type(keyed[0].start) is date and keyed[0].has_year else None
        words = child.words[: len(child.words) - len(split_key(child.key))] if keyed else child.words
        topic = topic_under(words, scope.topic)
        telling = words[-1:] if isinstance(child.value, dict) else words
        is_its_calendar = isinstance(child.value, dict) and w.LISTING.issuperset(words) and "name" in child.value
        is_aside = holds_other_dates(words) or topic is Topic.OTHER_THINGS or is_its_calendar
        lists_performances = not (PERFORMANCES.isdisjoint(telling) or is_aside)
        if names and timing.field and not lists_performances:
            return []  # The dates inside an event are those of its tickets, its artists or its media.
        is_venue = scope.topic is Topic.PLACES and bool(names)
        show = record if names and not is_venue else scope.show
        if topic in (Topic.OTHER_THINGS, Topic.PLACES) or holds_other_dates(words):
            show = None
        if timing.field and len(timing.spans) == 1 and not timing.spans[0].end:
            day = day or day_of(timing.spans[0].start)
        inner = replace(
            scope,
            topic=topic,
            key=words if any(map(w.is_known, words)) else scope.key,
            path=scope.path + tuple(filter(w.is_known, words)),
            show=show,
            venue=record if is_venue else scope.venue,
            day=day or scope.day,
            depth=scope.depth + 1,
        )
        return self.find(child.value, inner)

    def _candidate(self, record: Record, names: list[Field], timing: Timing, scope: _Scope) -> Candidate | None:
        if not timing.spans or not (timing.field or timing.says_start or (names and not scope.show)):
            return None
        show = None
        if not names or w.NAME.isdisjoint(names[0].words):
            show = self._references.show_of(record)
            show = show if show and self._names_of(show) else None
            # A venue's `gigs` are named by their artists, but a show's `performances` by the show.
            is_set = STAGES.intersection(scope.path) and record[Role.PERFORMER]
            is_of_show = scope.show and SHOWS.isdisjoint(scope.key) and not is_set
            names = [] if show or is_of_show else names or details.performer_of(record)
        if not names and (show or not record[Role.NAME] or PERFORMANCES.intersection(scope.key)):
            show = show or scope.show
            names = self._names_of(show) if show and not details.is_withheld(show) else []
        is_guessed = not (names or record[Role.NAME] or scope.show) and _is_called_event(timing, scope)
        if not (names := details.likely_name_of(record) if is_guessed else names):
            return None
        records = [record, show] if show else [record]
        properties = self._properties(records, scope, len(timing.spans))
        as_of = self._origin.as_of
        points = weigh(records, names[0], timing, scope.topic, url=properties["url"], as_of=as_of)
        points += scope.is_listed and timing.says_start and timing.is_timed and not show and points > 0
        events = [event_node(details.texts(names), span, **properties) for span in timing.spans]
        may_be_sure = not is_guessed and all(span.has_year for span in timing.spans)
        kind = (scope.path, names[0].words, timing.field.words if timing.field else ())
        return Candidate(events, points, kind, record, show, may_be_sure, [day_of(span.start) for span in timing.spans])

    def _from_prose(self, record: Record, names: list[Field], scope: _Scope) -> Candidate | None:
        """Reads an item of a feed of events, or a shop's ticket for a stated hour, whose date is only in its text."""
        is_for_sale = "product" in scope.key and scope.topic is not Topic.EVENTS
        if scope.topic is not Topic.EVENTS and not is_for_sale:
            return None
        spans, is_labelled, title = dates_in_prose(record, self._dates)
        if not spans or (is_for_sale and not isinstance(spans[0].start, datetime)):
            return None
        if (title or not is_labelled) and day_of(spans[-1].end or spans[-1].start) < self._origin.as_of:
            return None
        properties = self._properties([record], scope, len(spans))
        events = [event_node(title or details.texts(names), span, **properties) for span in spans]
        may_be_sure = is_labelled and not is_for_sale and spans[0].has_year
        return Candidate(events, SURE, (scope.path,), record, None, may_be_sure, [day_of(s.start) for s in spans])

    def _properties(self, records: list[Record], scope: _Scope, performances: int) -> dict[str, Any]:
        """Returns each property from the performance, or else from its show, or else from the venue around them."""
        properties: dict[str, Any] = {"url": ""}
        for record in reversed(records):
            properties |= self._details_of(record)
        if scope.venue and "location" not in properties:
            properties["location"] = self._venue(scope.venue)
        self._room -= performances * len(str(properties.get("description", "")))
        return properties if self._room > 0 else properties | {"description": ""}

    def _read_details(self, record: Record) -> dict[str, Any]:
        base, venue = self._origin.base, self._references.place_of(record)
        stated = {
            "url": details.link_of(record, base) or self._page_of(record),
            "location": self._venue(venue) if venue else details.place_of(record),
            "description": details.description_of(record),
            "image": details.image_of(record, base),
            "offers": details.offer_of(record, base),
            "isAccessibleForFree": record.says_yes(Role.FREE),
            "eventStatus": details.status_of(record),
        }
        return {name: value for name, value in stated.items() if value}

    def _page_of(self, record: Record) -> str | None:
        slug, page_of_slug = record.text(Role.SLUG), self._origin.page_of_slug
        return page_of_slug(slug) if slug and page_of_slug else None
