"""Reads the starts and ends that one schema.org Schedule states."""

import re
from datetime import date, datetime, time, timedelta
from itertools import islice
from typing import NamedTuple
from zoneinfo import ZoneInfo

from artsdata_assets.extract.data.moments import day_of
from artsdata_assets.extract.repeat_rules import HORIZON
from artsdata_assets.graph.times.repeats import Repeat, repeat_of
from artsdata_assets.graph.times.stated import StatedEvent
from artsdata_assets.model.entities import first_text, literals
from artsdata_assets.model.graph import Entity, Text
from artsdata_assets.repairs.dates import DATE, DATE_TIME, TIME
from artsdata_assets.repairs.time_values import TRUE_UTC, when
from artsdata_assets.repairs.zones import with_offset

MAX_TIMES_A_DAY = 96
_LENGTH = re.compile(r"PT(?:(\d{1,2})H)?(?:(\d{1,4})M)?(?:\d+S)?")


class Night(NamedTuple):
    start: date
    end: date | None = None


def nights_of(schedule: Entity, event: StatedEvent, today: date) -> list[Night]:
    """Returns a schedule's nights. The event fills its gaps. Raises `ValueError` rather than guess."""
    firsts = _dates(schedule, "startDate") or _dates(event.entity, "startDate")
    lasts = _dates(schedule, "endDate")
    if not (repeat := repeat_of(schedule)):
        if "startDate" not in schedule.properties:
            lasts = lasts or _dates(event.entity, "endDate")
        # The event may give the time of a day that its schedule only lists.
        own = {} if "startTime" in schedule.properties else {day_of(s): s for s in _dates(event.entity, "startDate")}
        return _finished(_listed(schedule, [own.get(first, first) for first in firsts], lasts), schedule)
    first = min(map(day_of, firsts), default=None)
    # The event's own end is that of its first night, unless it is days later.
    run_ends = [end for end in _dates(event.entity, "endDate") if not first or _days_between(first, end) > 1]
    days = _repeated(repeat, schedule, first, max(map(day_of, lasts or run_ends), default=date.max), today)
    clocks = _clocks(schedule, "startTime") or _clocks(schedule, "startDate") or _clocks(event.entity, "startDate")
    nights = [Night(start) for day in days for start in _at(day, clocks)]
    return _finished(_without_offsets(nights, first or today, _zone_of(schedule) or event.venue.zone), schedule)


def _repeated(repeat: Repeat, schedule: Entity, first: date | None, last: date, today: date) -> list[date]:
    """Returns the coming days of a rule or, once it is over, its last day."""
    count = int(first_text(schedule, "repeatCount") or 0)
    if not first and (count or repeat.needs_first_day):
        raise ValueError("no first day")
    first = first or min(today, last)
    last = min(last, max(today, first) + HORIZON)
    if not (count or repeat.needs_first_day):
        first = max(first, min(today, last - HORIZON))
    skipped = {day for day in _dates(schedule, "exceptDate") if not isinstance(day, datetime)}
    days = [day for day in islice(repeat.days(first, last), count or None) if day not in skipped]
    return [day for day in days if day >= today] or days[-1:]


def _listed(schedule: Entity, firsts: list[date], lasts: list[date]) -> list[Night]:
    """Returns the dates of a schedule that does not repeat."""
    clocks, last = _clocks(schedule, "startTime"), lasts[0] if len(firsts) == len(lasts) == 1 else None
    if not firsts or (last and _days_between(firsts[0], last) > 1):
        raise ValueError("a span of days, with nothing on which of them the event takes place")
    starts = [start for first in firsts for start in ([first] if isinstance(first, datetime) else _at(first, clocks))]
    is_end = last and len(starts) == 1 and isinstance(last, datetime) == isinstance(starts[0], datetime)
    return [Night(start, last if is_end and last != start else None) for start in starts]


def _without_offsets(nights: list[Night], first: date, zone: ZoneInfo | None) -> list[Night]:
    """Takes the first night's offset off the others, since 20:00 stays 20:00 when daylight saving begins."""

    def floating(start: date) -> date:
        if not isinstance(start, datetime) or not start.tzinfo:
            return start
        if start.utcoffset():
            return start.replace(tzinfo=None)
        shift = zone and datetime.combine(first, start.timetz()).astimezone(zone).utcoffset()
        # Whether +00:00 is true UTC is for the page to say. Z is taken to be.
        return start.replace(tzinfo=None) + shift if shift and start.tzinfo is TRUE_UTC else start

    return [Night(floating(night.start)) for night in nights]


def _finished(nights: list[Night], schedule: Entity) -> list[Night]:
    """Returns the nights that are not excepted, with their ends and in the schedule's zone."""
    zone, excepted = _zone_of(schedule), _dates(schedule, "exceptDate")
    skipped = {moment.isoformat()[:16] for moment in excepted}
    if zone:
        skipped |= {f"{m.astimezone(zone):%Y-%m-%dT%H:%M}" for m in excepted if isinstance(m, datetime) and m.tzinfo}

    def zoned(moment: date) -> date:
        if zone and isinstance(moment, datetime) and not moment.tzinfo:
            return with_offset(moment, zone) or moment
        return moment

    kept = (night for night in nights if skipped.isdisjoint((str(day_of(night.start)), night.start.isoformat()[:16])))
    ends = ((night.start, night.end or _end(night.start, schedule)) for night in kept)
    return [Night(zoned(start), end and zoned(end)) for start, end in ends]


def _end(start: date, schedule: Entity) -> datetime | None:
    if not isinstance(start, datetime):
        return None
    starts, ends = _clocks(schedule, "startTime"), _clocks(schedule, "endTime")
    if len(ends) == 1 and len(starts) <= 1:
        # As a length, since the start may have been moved to another clock.
        opening = starts[0] if starts else start.time()
        minutes = ((ends[0].hour - opening.hour) * 60 + ends[0].minute - opening.minute) % (24 * 60)
    else:
        length = _LENGTH.fullmatch(first_text(schedule, "duration"))
        minutes = 60 * int(length[1] or 0) + int(length[2] or 0) if length else 0
    return start + timedelta(minutes=minutes) if minutes else None


def _dates(entity: Entity, name: str) -> list[date]:
    values = (value for value in literals(entity, name) if value.datatype in (DATE, DATE_TIME))
    return [when(value) if value.datatype == DATE_TIME else when(value).date() for value in values]


def _clocks(entity: Entity, name: str) -> list[time]:
    values = (value for value in literals(entity, name) if value.datatype in (TIME, DATE_TIME))
    return list(dict.fromkeys(map(_clock, values)))


def _clock(value: Text) -> time:
    clock = time.fromisoformat(value.text.rpartition("T")[2])
    return clock.replace(tzinfo=TRUE_UTC) if value.text.endswith("Z") else clock


def _at(day: date, clocks: list[time]) -> list[date]:
    if len(clocks) > MAX_TIMES_A_DAY:
        raise ValueError("too many times a day")
    return [datetime.combine(day, clock) for clock in clocks] or [day]


def _days_between(first: date, last: date) -> int:
    return (day_of(last) - day_of(first)).days


def _zone_of(schedule: Entity) -> ZoneInfo | None:
    try:
        return ZoneInfo(first_text(schedule, "scheduleTimezone"))
    except (ValueError, KeyError, OSError):
        return None
