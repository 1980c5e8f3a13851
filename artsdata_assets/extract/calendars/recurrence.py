"""The occurrences of calendar entries, within bounds that no recurrence rule can exceed."""

from datetime import date
from math import prod
from typing import cast

import recurring_ical_events
from icalendar import Calendar, Component, vRecur

from artsdata_assets.extract.contexts import as_list
from artsdata_assets.extract.data.moments import day_of
from artsdata_assets.extract.repeat_rules import HORIZON, MAX_PER_FEED, MAX_PER_SERIES, MAX_STEPS_PER_SERIES, ever_comes
from artsdata_assets.model.issues import Issue, IssueKind

MAX_STEPS_PER_FEED = 2_000_000

UNBOUNDED = IssueKind(
    "calendar-rule-refused",
    "drop",
    "A calendar entry repeats too often, or on dates that never come. Only its stated dates were kept.",
    "Une entrée du calendrier se répète trop souvent, ou à des dates impossibles. Seules ses dates écrites restent.",
)
TOO_MANY = IssueKind(
    "calendar-too-many",
    "drop",
    "A calendar entry has more occurrences than the limit. The soonest were kept.",
    "Une entrée du calendrier a plus d’occurrences que la limite. Les plus proches ont été gardées.",
)

_STEPS_PER_DAY = {"HOURLY": 24.0, "DAILY": 1.0, "WEEKLY": 1.0, "MONTHLY": 1.0, "YEARLY": 1.0}
_DAYS_PER_PERIOD = {"HOURLY": 1 / 24, "DAILY": 1, "WEEKLY": 7, "MONTHLY": 30, "YEARLY": 365}
_DESCRIPTIVE = ("SUMMARY", "DESCRIPTION", "LOCATION", "URL", "CLASS")
_ALL_TIME = date(1900, 1, 1), date(2200, 1, 1)
_PROBE_STEPS = 10_000


def moment(entry: Component, key: str) -> date:
    """Returns the day or the time that a property states."""
    return cast(date, entry.get(key).dt)


def density(entries: list[Component]) -> float:
    """Returns about how many times a day a series repeats."""
    return sum(
        prod(len(as_list(rule.get(part))) for part in ("BYDAY", "BYMONTHDAY", "BYHOUR", "BYMINUTE"))
        / _DAYS_PER_PERIOD.get(str(as_list(rule.get("FREQ"))[0]), 1)
        for entry in entries
        for rule in as_list(entry.get("RRULE", []))
    )


class Recurrences:
    """Each series gets an equal share of the room that is left, so expand them in order of `density`."""

    def __init__(self, calendar: Component, entries: list[Component], today: date, url: str, issues: list[Issue]):
        self._zone = calendar.get("X-WR-TIMEZONE")
        self._today = today
        self._url, self._issues = url, issues
        self._room, self._steps = MAX_PER_FEED, float(MAX_STEPS_PER_FEED)
        self._series_left = sum("RRULE" in entry and not self._is_over(entry) for entry in entries)
        self._probed: set[str] = set()

    def expand(self, entries: list[Component]) -> list[Component]:
        """Returns one entry for each occurrence of those that share a UID, each with a DTSTART and a DTEND."""
        if any("RRULE" in entry for entry in entries) and all(map(self._is_over, entries)):
            return []  # An old calendar has thousands, which would use up the steps.
        main = next((entry for entry in entries if "RECURRENCE-ID" not in entry), entries[0])
        for entry in entries:
            if "SUMMARY" not in entry:  # An exception that states only what changes.
                entry.update({key: main[key] for key in _DESCRIPTIVE if key in main and key not in entry})
            if not all(self._can_follow(rule, moment(entry, "DTSTART")) for rule in as_list(entry.get("RRULE", []))):
                self._issues.append(UNBOUNDED.at(self._url, entry.get("SUMMARY", ""), where="RRULE"))
                del entry["RRULE"]
        return [occurrence for show in _shows(entries) for occurrence in self._occurrences(show)]

    def _occurrences(self, entries: list[Component]) -> list[Component]:
        if not any("RRULE" in entry for entry in entries):
            return self._between(entries, *_ALL_TIME)
        first = min(day_of(moment(entry, "DTSTART")) for entry in entries if "RRULE" in entry)
        occurrences = self._between(entries, self._today, self._horizon(first))
        limit = min(MAX_PER_SERIES, max(1, self._room // max(1, self._series_left)))
        self._series_left -= 1
        if len(occurrences) > limit:
            self._issues.append(TOO_MANY.at(self._url, entries[0].get("SUMMARY", ""), limit))
        self._room -= min(limit, len(occurrences))
        return occurrences[:limit]

    def _horizon(self, start: date) -> date:
        return min(max(self._today, day_of(start)), _ALL_TIME[1]) + HORIZON

    def _is_over(self, entry: Component) -> bool:
        """Returns True if an entry's last occurrence plainly ended more than a year ago."""
        rules = as_list(entry.get("RRULE", []))
        if "RDATE" in entry or "DTSTART" not in entry or not all("UNTIL" in rule for rule in rules):
            return False
        days = [moment(entry, key) for key in ("DTSTART", "DTEND") if key in entry]
        days += [until for rule in rules for until in as_list(rule["UNTIL"])]
        return all(isinstance(day, date) and day_of(day) < self._today - HORIZON for day in days)

    def _between(self, entries: list[Component], first: date, last: date) -> list[Component]:
        calendar = Calendar({"X-WR-TIMEZONE": self._zone} if self._zone else {})
        calendar.subcomponents = entries
        occurrences = recurring_ical_events.of(calendar).between(first, last)
        return sorted(occurrences, key=lambda occurrence: moment(occurrence, "DTSTART").isoformat())

    def _can_follow(self, rule: vRecur, start: date) -> bool:
        frequency = str(as_list(rule.get("FREQ"))[0])
        if frequency not in _STEPS_PER_DAY:
            return False
        last = min([self._horizon(start), *(day_of(until) for until in as_list(rule.get("UNTIL", [])))])
        times = prod(len(as_list(rule.get(part))) for part in ("BYHOUR", "BYMINUTE", "BYSECOND"))
        steps = max((last - day_of(start)).days, 1) * times * _STEPS_PER_DAY[frequency]
        steps = min([steps, *as_list(rule.get("COUNT", []))]) if frequency == "HOURLY" else steps
        may_never_come = not rule.keys().isdisjoint({"BYMONTHDAY", "BYYEARDAY", "BYWEEKNO", "BYSETPOS"})
        pattern = _pattern(rule)
        cost = steps + (_PROBE_STEPS if may_never_come and pattern not in self._probed else 0)
        if steps > MAX_STEPS_PER_SERIES or cost > self._steps or min(as_list(rule.get("INTERVAL", 1))) < 1:
            return False
        self._steps -= cost
        self._probed.add(pattern)
        return not may_never_come or (frequency != "HOURLY" and ever_comes(pattern))


def _shows(entries: list[Component]) -> list[list[Component]]:
    """Feeds reuse one UID for many dates and shows, so only a higher SEQUENCE of a title or a date replaces another."""
    if any("RECURRENCE-ID" in entry for entry in entries):
        return [entries]
    latest = max(entry.get("SEQUENCE", 0) for entry in entries)
    revised = {mark for entry in entries if entry.get("SEQUENCE", 0) == latest for mark in _marks(entry)}
    return [[entry] for entry in entries if entry.get("SEQUENCE", 0) == latest or revised.isdisjoint(_marks(entry))]


def _marks(entry: Component) -> tuple[str, date]:
    return str(entry.get("SUMMARY")), moment(entry, "DTSTART")


def _pattern(rule: vRecur) -> str:
    """Returns a rule without its end or its interval."""
    parts = {part: values for part, values in rule.items() if part not in ("COUNT", "UNTIL", "INTERVAL")}
    return ";".join(f"{part}={','.join(map(str, as_list(values)))}" for part, values in parts.items())
