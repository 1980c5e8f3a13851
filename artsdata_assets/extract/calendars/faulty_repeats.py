"""Repeats that exporters write wrongly, and that would invent dates if they were followed as written."""

import re
from datetime import datetime, timedelta
from itertools import pairwise

from icalendar import Component, vRecur

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.extract.calendars.recurrence import moment
from artsdata_assets.extract.contexts import as_list
from artsdata_assets.extract.data.moments import day_of

_PERIODS = {"DAILY": (1, 1), "WEEKLY": (7, 7), "MONTHLY": (28, 35), "YEARLY": (364, 371)}
"""The least and the most days between two dates. The first Monday of a month may come five weeks after the last."""


def attach_exceptions(entries: list[Component]) -> None:
    """Gives an exception that has a UID of its own that of its series, if only one series can be meant."""
    dated = [entry for entry in entries if "DTSTART" in entry]
    mains = grouped((entry for entry in dated if "RECURRENCE-ID" not in entry), _uid)
    series = [main for uid, (main, *others) in mains.items() if uid and not others and "RRULE" in main]
    by_stem = grouped(series, lambda main: _uid(main).partition("@")[0])
    by_title = grouped(series, lambda main: (str(main.get("SUMMARY")), _clock(main.get("DTSTART"))))
    for entry in dated:
        if "RECURRENCE-ID" not in entry or (_uid(entry) and _uid(entry) in mains):
            continue
        # Exporters add the date or a number to the series' UID.
        stem = re.sub(r"[-_/:#]R?\d[\dTZ]*$", "", _uid(entry).partition("@")[0])
        namesakes = by_title.get((str(entry.get("SUMMARY")), _clock(entry["RECURRENCE-ID"])), [])
        if len(namesakes) == 1 and entry.get("LOCATION") not in (None, namesakes[0].get("LOCATION")):
            namesakes = []
        if len(meant := by_stem.get(stem) or namesakes) == 1:
            entry["UID"] = meant[0]["UID"]


def _uid(entry: Component) -> str:
    return str(entry.get("UID", "")).strip()


def _clock(stated: object) -> str:
    return str(getattr(stated, "dt", ""))[11:16]


def correct_rules(entries: list[Component]) -> None:
    ruled = [entry for entry in entries if isinstance(entry.get("RRULE"), vRecur) and "DTSTART" in entry]
    for entry in ruled:
        _shorten_to_one_day(entry)
    for copies in grouped((entry for entry in ruled if "COUNT" in entry.get("RRULE")), _series_key).values():
        _drop_copied_rules(sorted(copies, key=lambda entry: day_of(moment(entry, "DTSTART"))))


def _shorten_to_one_day(entry: Component) -> None:
    """An entry that lasts until its rule ends has the end of its series, and not of its first date."""
    if "DTEND" not in entry or "UNTIL" not in entry.get("RRULE"):
        return
    start, end = moment(entry, "DTSTART"), moment(entry, "DTEND")
    days = (day_of(end) - day_of(start)).days
    if days > 1 and day_of(end) + timedelta(1) >= day_of(as_list(entry.get("RRULE")["UNTIL"])[0]) > day_of(start):
        del entry["DTEND"]
        if isinstance(end, datetime) and (first_end := end - timedelta(days)) > start:
            entry.add("DTEND", first_end)


def _series_key(entry: Component) -> tuple[str, ...]:
    clock = moment(entry, "DTSTART").isoformat()[11:16]
    return str(entry.get("SUMMARY")), str(entry.get("LOCATION")), repr(entry["RRULE"]), clock


def _drop_copied_rules(copies: list[Component]) -> None:
    """Some feeds list each date of a series, and give every one the rule of the first."""
    rule = copies[0].get("RRULE")
    frequency = str(as_list(rule.get("FREQ"))[0])
    shortest, longest = (days * as_list(rule.get("INTERVAL", 1))[0] for days in _PERIODS.get(frequency, (0, 0)))
    days = [day_of(moment(entry, "DTSTART")) for entry in copies]
    for entry, (before, day) in zip(copies[1:], pairwise(days), strict=True):
        gap = (day - before).days
        # A Monday class and a Wednesday class may share a title and a rule that names no weekday.
        if 0 < gap <= longest and (gap >= shortest or "BYDAY" in rule):
            del entry["RRULE"]
