"""The days, times and zones that single values state: ISO 8601, Unix time, or words."""

import re
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo
from functools import lru_cache
from typing import NamedTuple
from zoneinfo import ZoneInfo

from artsdata_assets.dates import DateContext, find_phrases, read_dates
from artsdata_assets.dates.hour_spans import with_plain_span
from artsdata_assets.dates.resolution import show_times

MAX_LENGTH = 200
WRITTEN_ZERO = timezone(timedelta(0), "+00:00")
"""Sites also put `+00:00` on local times, so it is kept apart from true UTC."""

_ISO = re.compile(
    r"(?:\$D)?((?:19|20)\d\d)-?(\d\d)-?(\d\d)"
    r"(?:[T ]?(\d\d):?(\d\d)(?::?(\d\d)(?:\.\d+)?)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?(?:\[[\w/+-]+\])?)?",
    re.ASCII,
)
_SPAN_OF_HOURS = re.compile(r"\S+ \d\d:\d\d ?-\d\d:\d\d")
_UNIX_TIME = re.compile(r"(?:/Date\()?([12]\d{9})(?:\d{3}|\.\d+)?(?:\.0|(?:[+-]\d{4})?\)/)?", re.ASCII)
_CLOCK = re.compile(
    r"(?:(?:1970-01-01|2000-01-01|1899-12-30)?T)?([01]\d|2[0-3]):([0-5]\d)(?::00(?:\.0+)?)?Z?", re.ASCII
)
_OFFSET = re.compile(r"([+-])(0\d|1[0-4]):?([0-5]\d)?", re.ASCII)
_ZONE_NAME = re.compile(r"(?!Etc/)[A-Z][A-Za-z]+(?:/[A-Za-z_-]{2,30}){1,2}")


class Span(NamedTuple):
    """Each moment is a day, a local time, or a time with its offset from UTC."""

    start: date
    end: date | None = None
    doors: date | None = None
    has_year: bool = True


@lru_cache(maxsize=4096)
def read_spans(value: str | float, context: DateContext) -> tuple[Span, ...]:
    """Returns what a value says of days, or nothing."""
    text = with_plain_span(str(value).strip())
    if len(text) > MAX_LENGTH or _CLOCK.fullmatch(text):
        return ()
    if moment := read_moment(text):
        return (Span(moment),)
    if not isinstance(value, str) or text.isdecimal() or (_ISO.fullmatch(text) and not _SPAN_OF_HOURS.fullmatch(text)):
        return ()
    ends = [read_moment(part) for part in text.split("/")]
    if len(ends) == 2 and ends[0] and ends[1]:
        return (Span(ends[0], ends[1]),)
    return tuple(
        Span(start, read_moment(found.end), read_moment(found.doors), found.year_source == "stated")
        for found in read_dates(text, context)
        if found.weekday_agrees is not False and (start := read_moment(found.start))
    )


@lru_cache(maxsize=4096)
def read_clocks(text: str, language: str | None) -> tuple[tuple[time, time | None], ...]:
    """Returns the start and end of each time in a text that names no day."""
    if clock := _CLOCK.fullmatch(text):
        return ((time(int(clock[1]), int(clock[2])), None),)
    phrases = find_phrases(text) if len(text) <= MAX_LENGTH else []
    if any(phrase.terms for phrase in phrases):
        return ()
    return tuple(
        (time(hours.start.hour, hours.start.minute), hours.end and time(hours.end.hour % 24, hours.end.minute))
        for hours in show_times([hours for phrase in phrases for hours in phrase.hours], language)
        if hours.start.hour < 24
    )


def read_moment(text: str) -> date | None:
    """Returns the day or time that a text gives in a format for machines."""
    parts = None if _SPAN_OF_HOURS.fullmatch(text) else _ISO.fullmatch(text)
    if not parts:
        seconds = _UNIX_TIME.fullmatch(text)
        return datetime.fromtimestamp(int(seconds[1]), UTC) if seconds else None
    year, month, day, hour, minute, second = (int(number or 0) for number in parts.groups()[:6])
    zone = UTC if (parts[7] or "").isalpha() else read_offset(parts[7] or "")
    try:
        moment = datetime(year, month, day, hour, minute, second, tzinfo=zone)
    except ValueError:
        return None
    return None if year < 1971 else moment if parts[4] else moment.date()


def read_offset(text: str) -> tzinfo | None:
    if not (parts := _OFFSET.fullmatch(text)):
        return None
    offset = timedelta(hours=int(parts[2]), minutes=int(parts[3] or 0))
    return timezone(-offset if parts[1] == "-" else offset) if offset else WRITTEN_ZERO


@lru_cache(maxsize=256)
def read_zone(name: str) -> tzinfo | None:
    """Returns a named zone. `UTC` is what unconfigured sites say, and `UTC-8` is wrong in summer: neither counts."""
    try:
        return ZoneInfo(name) if _ZONE_NAME.fullmatch(name) else None
    except (KeyError, ValueError, OSError):
        return None


def is_utc(moment: date) -> bool:
    return isinstance(moment, datetime) and moment.tzinfo is UTC


def in_zone(moment: date, zone: tzinfo | None) -> date:
    """Returns a time on a zone's clock. One that states another offset than zero keeps it."""
    if not isinstance(moment, datetime) or zone is None or moment.utcoffset():
        return moment
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def day_of(moment: date) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


def iso(moment: date) -> str:
    return moment.isoformat().replace("+00:00", "Z") if is_utc(moment) else moment.isoformat()
