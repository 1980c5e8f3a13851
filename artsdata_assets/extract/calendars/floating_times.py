"""A calendar entry whose start has no zone is on the venue's clock, and so are its repeats and its exceptions."""

from datetime import date, datetime, timedelta
from typing import Any

from icalendar import Component

from artsdata_assets.extract.calendars.recurrence import moment
from artsdata_assets.extract.contexts import as_list

_DAY = timedelta(days=1)


def keep_floating(entries: list[Component]) -> None:
    """Takes the zone off the dates of a floating series. One in UTC would put all its occurrences in UTC."""
    mains = [entry for entry in entries if "RECURRENCE-ID" not in entry]
    start = moment((mains or entries)[0], "DTSTART")
    if not isinstance(start, datetime) or start.tzinfo:
        return
    rules = as_list(mains[0].get("RRULE", [])) if mains else []
    has_one_time = all(
        rule.keys().isdisjoint({"BYHOUR", "BYMINUTE"}) and rule.get("FREQ") != ["HOURLY"] for rule in rules
    )
    moved = [entry.get("RECURRENCE-ID") for entry in entries if "RECURRENCE-ID" in entry]
    for value in _listed(mains[:1], "EXDATE") + moved if mains and has_one_time else ():
        value.dt = _nearest_start(value.dt, start)
    for value in _listed(entries, "EXDATE") + _listed(entries, "RDATE") + moved:
        value.dt = _floating(value.dt)
    for rule in rules:
        if "UNTIL" in rule:
            rule["UNTIL"] = list(map(_floating, as_list(rule["UNTIL"])))


def _listed(entries: list[Component], key: str) -> list[Any]:
    return [value for entry in entries for line in as_list(entry.get(key, [])) for value in line.dts]


def _floating(when: date) -> date:
    return when.replace(tzinfo=None) if isinstance(when, datetime) else when


def _nearest_start(when: date, start: datetime) -> date:
    """Returns the occurrence that an exception means, be it the local time mislabelled or true UTC."""
    if not isinstance(when, datetime) or not when.tzinfo:
        return when
    clock = when.replace(tzinfo=None)
    same_day = datetime.combine(clock.date(), start.time())
    return min((same_day - _DAY, same_day, same_day + _DAY), key=lambda candidate: abs(candidate - clock))
