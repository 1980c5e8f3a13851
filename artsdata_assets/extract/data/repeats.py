"""The dates of a record that repeats by an iCalendar rule, as calendar widgets and Google's API write them."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime
from typing import Any

from artsdata_assets.extract.data import words as w
from artsdata_assets.extract.data.found import Found
from artsdata_assets.extract.data.moments import day_of, iso, read_moment
from artsdata_assets.extract.data.records import Record
from artsdata_assets.extract.data.words import split_key
from artsdata_assets.model.issues import Issue

MAX_RULE_LENGTH = 5000
_RULE = re.compile(r"(?:^|RRULE:)((?:[A-Z]+=[\w,+-]+;)*FREQ=[A-Z]+(?:;[A-Z]+=[\w,+-]+)*)", re.MULTILINE)
_EXCEPTION_LINE = re.compile(r"^EXDATE[^:\n]*:(.*)", re.MULTILINE)
_DAY = re.compile(r"(?<!\d)\d{4}-?\d\d-?\d\d")
_OF_A_RULE = w.known("rrule repeat recurrence rule")


def rule_of(record: Record) -> tuple[str, frozenset[date]]:
    """Returns a record's rule, if it has one, and the days that it excepts."""
    text = "\n".join(_texts(record, _OF_A_RULE))
    if not (rule := _RULE.search(text)):
        return "", frozenset()
    excepted = "\n".join([*_EXCEPTION_LINE.findall(text), *_texts(record, w.NOT_HELD)])
    return rule[1], frozenset(filter(None, map(read_moment, _DAY.findall(excepted))))


def _texts(record: Record, telling: frozenset[str]) -> Iterator[str]:
    for key, value in record.data.items():
        if value and not telling.isdisjoint(split_key(key)):
            items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
            yield from (item[:MAX_RULE_LENGTH] for item in items if isinstance(item, str))


def expanded(found: list[Found], today: date, url: str, issues: list[Issue]) -> dict[int, list[dict[str, Any]]]:
    """Returns, by `id`, the performances of those whose rule can be followed, within the limits of a calendar."""
    # A time in UTC does not tell on which day it falls, nor when the clocks change.
    if not (ruled := [copy for copy in found if copy.rule and not copy.event["startDate"].endswith("Z")]):
        return {}
    from icalendar import Calendar, Component, Event, vRecur

    from artsdata_assets.extract.calendars.recurrence import Recurrences, moment

    entries: list[Component] = [Event(SUMMARY=str(copy.event["name"]), RRULE=vRecur()) for copy in ruled]
    recurrences, performances = Recurrences(Calendar(), entries, today, url, issues), {}
    for entry, copy in zip(entries, ruled, strict=True):
        with suppress(Exception):  # The libraries raise errors of many kinds for a malformed rule.
            entry.add("DTSTART", _local(copy.event["startDate"]))
            entry["RRULE"] = vRecur.from_ical(copy.rule)
            starts = [moment(occurrence, "DTSTART") for occurrence in recurrences.expand([entry])]
            performances[id(copy)] = [_moved(copy.event, at) for at in starts if day_of(at) not in copy.excepted]
    return performances


def _local(text: str) -> date:
    """Drops the offset, which holds only until the clocks change. The venue's zone gives each date its own."""
    return datetime.fromisoformat(text[:19]) if "T" in text else date.fromisoformat(text)


def _moved(event: dict[str, Any], start: date) -> dict[str, Any]:
    """Returns an event at another start. An end that is days later is that of the whole series."""
    first = _local(event["startDate"])
    shift = day_of(start) - day_of(first)
    others = {name: _local(event[name]) for name in ("endDate", "doorTime") if name in event}
    moved = {name: iso(at + shift) for name, at in others.items() if (day_of(at) - day_of(first)).days <= 1}
    return {name: value for name, value in event.items() if name not in others} | moved | {"startDate": iso(start)}
