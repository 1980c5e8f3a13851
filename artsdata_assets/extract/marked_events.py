"""The events that a page's markup states, as far as readers need them to tell what the visible text could add."""

from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple

from artsdata_assets.extract.contexts import as_list
from artsdata_assets.model.graph import Text
from artsdata_assets.model.shown_time import shown_name
from artsdata_assets.repairs.dates import read_scheduled_date, split_start
from artsdata_assets.vocabulary import is_a

_OTHERWISE_DATED = frozenset({"subEvent", "subEvents", "eventSchedule"})
_BEHIND_UTC = timedelta(hours=8)


class MarkedStart(NamedTuple):
    name: str
    """The `shown_name` of its event."""
    moment: datetime
    has_time: bool
    location: Any
    last_day: date
    """That of its end, or else its own."""

    @property
    def days(self) -> set[date]:
        """Those on which its page may show it: early in the day may be the evening before, written in UTC."""
        return {self.moment.date(), (self.moment - _BEHIND_UTC * self.has_time).date()}

    @property
    def is_run(self) -> bool:
        """Whether it lasts for days, and not just past midnight."""
        return (self.last_day - self.moment.date()).days > self.has_time


class MarkedEvent(NamedTuple):
    name: str
    """Its `shown_name`, which is empty if it has none."""
    starts: list[MarkedStart]
    """Those that can be read."""


def marked_events(data: Any, name: str = "", location: Any = None) -> Iterator[MarkedEvent]:
    """Yields the events at any depth. A performance or a schedule takes the name and the venue of its event."""
    for node in as_list(data):
        if not isinstance(node, dict):
            yield from marked_events(node, name, location) if isinstance(node, list) else ()
            continue
        own_name, venue = next(texts_of(node, "name"), name), node.get("location", location)
        stated = [text for key in node if key.endswith("startDate") for text in texts_of(node, key)]
        starts = [start for text in stated for start in _starts_in(text.strip())]
        if starts or ((stated or _is_event(node)) and _OTHERWISE_DATED.isdisjoint(node)):
            key = shown_name(own_name)
            end = max((end for text in texts_of(node, "endDate") for end in _starts_in(text.strip())), default="")
            yield MarkedEvent(key, [_start(key, start, end, venue) for start in starts])
        for key, nested in node.items():
            if isinstance(nested, dict | list) and key != "@context":
                yield from marked_events(nested, own_name, venue)


def texts_of(node: dict[str, Any], key: str) -> Iterator[str]:
    values = (value.get("@value") if isinstance(value, dict) else value for value in as_list(node.get(key, [])))
    return (str(value) for value in values if isinstance(value, str | int) and value)


def _start(name: str, start: str, end: str, location: Any) -> MarkedStart:
    last_day = date.fromisoformat(max(start, end)[:10])
    return MarkedStart(name, datetime.fromisoformat(start), "T" in start, location, last_day)


def _starts_in(text: str) -> list[str]:
    if several := split_start(text):
        return [found.start for found in several]
    value = read_scheduled_date(text).value
    return [value.text] if isinstance(value, Text) else []


def _is_event(node: dict[str, Any]) -> bool:
    return is_a([name.rpartition("/")[2] for name in texts_of(node, "@type")], "Event")
