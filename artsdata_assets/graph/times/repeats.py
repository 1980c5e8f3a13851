"""Reads how a schema.org Schedule repeats, and follows that as an iCalendar recurrence rule."""

import re
from calendar import monthrange
from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from artsdata_assets.compare.text import unaccented
from artsdata_assets.dates.words import WEEKDAYS
from artsdata_assets.extract.repeat_rules import days_of
from artsdata_assets.model.graph import Entity, text_of

_DURATION = re.compile(r"p(?P<interval>[1-9]\d{0,2})(?P<unit>[dwmy])")
_FREQUENCIES = {
    "p1d": ("daily", "every day", "quotidien", "quotidienne", "tous les jours", "pt24h"),
    "p1w": ("weekly", "every week", "hebdomadaire", "chaque semaine"),
    "p2w": ("fortnightly", "every two weeks", "aux deux semaines"),
    "p1m": ("monthly", "every month", "mensuel", "mensuelle", "chaque mois"),
    "p1y": ("yearly", "annually", "every year", "annuel", "annuelle"),
}
_DURATIONS = {word: duration for duration, words in _FREQUENCIES.items() for word in words}
_UNITS = {"d": "DAILY", "w": "WEEKLY", "m": "MONTHLY", "y": "YEARLY"}
_DAY_CODES = ("MO", "TU", "WE", "TH", "FR", "SA", "SU")
_WEEKDAYS = {**WEEKDAYS, **{code.lower(): day for day, code in enumerate(_DAY_CODES)}}
_RANKED_DAY = re.compile(r"(?P<rank>[+-]?[1-5])?(?P<day>[a-z]+)")


class Repeat(NamedTuple):
    frequency: str
    interval: int
    weekdays: list[tuple[int, int]]
    """Each with its rank in the month, such as 2 for the second or -1 for the last, or else 0."""
    months: list[int]
    month_days: list[int]
    month_weeks: list[int]

    @property
    def needs_first_day(self) -> bool:
        """Whether its days cannot be known without the day on which it began."""
        has_days = self.frequency == "DAILY" or self.weekdays or self.month_days
        return self.interval > 1 or not has_days or (self.frequency == "YEARLY" and not self.months)

    def days(self, first: date, last: date) -> Iterator[date]:
        """Yields its days. `first` is the one on which it began, which also stands for what it leaves unsaid."""
        return filter(self._is_in_its_week, days_of(self._as_rule(first), first, last))

    def _as_rule(self, first: date) -> str:
        weekdays = {day for day, _ in self.weekdays}
        month_days = self.month_days
        if not (weekdays or month_days or self.frequency == "DAILY"):
            is_by_weekday = self.frequency == "WEEKLY" or self.month_weeks
            weekdays, month_days = ({first.weekday()}, []) if is_by_weekday else (set(), [first.day])
        months = self.months or ([first.month] if self.frequency == "YEARLY" else [])
        parts: dict[str, Sequence[object]] = {
            "FREQ": [self.frequency],
            "INTERVAL": [self.interval],
            "BYDAY": [_DAY_CODES[day] for day in sorted(weekdays)],
            "BYMONTH": months,
            "BYMONTHDAY": month_days,
        }
        return ";".join(f"{name}={','.join(map(str, values))}" for name, values in parts.items() if values)

    def _is_in_its_week(self, day: date) -> bool:
        """iCalendar has no `byMonthWeek`, and ranks a weekday in its month only under some frequencies."""
        ranks = {(day.day + 6) // 7, (day.day - monthrange(day.year, day.month)[1] - 1) // 7}
        fits_weekday = not self.weekdays or any((day.weekday(), rank) in self.weekdays for rank in (0, *ranks))
        return fits_weekday and not (self.month_weeks and ranks.isdisjoint(self.month_weeks))


def repeat_of(schedule: Entity) -> Repeat | None:
    """Returns how a schedule repeats, or None if it does not. Raises `ValueError` if that is not understood."""
    weekdays = sorted(set(map(_weekday, _items(schedule, "byDay"))))
    months = _numbers(schedule, "byMonth", range(1, 13))
    month_days = _numbers(schedule, "byMonthDay", range(-31, 32))
    month_weeks = _numbers(schedule, "byMonthWeek", range(-5, 6))
    implied = "p1m" if month_days or month_weeks else "p1w" if weekdays else ""
    if not (stated := set(_items(schedule, "repeatFrequency") or filter(None, [implied]))):
        return None
    frequency, interval = _period(stated)
    if frequency in ("MONTHLY", "YEARLY") and not (month_days or month_weeks or all(rank for _, rank in weekdays)):
        raise ValueError("monthly on a weekday, but not which one of the month")
    return Repeat(frequency, interval, weekdays, months, month_days, month_weeks)


def _period(stated: set[str]) -> tuple[str, int]:
    """Returns the frequency and the interval that a `repeatFrequency` gives."""
    [text] = stated
    if not (parts := _DURATION.fullmatch(_DURATIONS.get(text, text))):
        raise ValueError(text)
    frequency, interval = _UNITS[parts["unit"]], int(parts["interval"])
    return ("WEEKLY", interval // 7) if frequency == "DAILY" and not interval % 7 else (frequency, interval)


def _numbers(schedule: Entity, name: str, allowed: range) -> list[int]:
    numbers = sorted(set(map(int, _items(schedule, name))))
    if not all(number and number in allowed for number in numbers):
        raise ValueError(name)
    return numbers


def _weekday(text: str) -> tuple[int, int]:
    parts = _RANKED_DAY.fullmatch(text)
    if not parts or parts["day"] not in _WEEKDAYS:
        raise ValueError(text)
    return _WEEKDAYS[parts["day"]], int(parts["rank"] or 0)


def _items(schedule: Entity, name: str) -> list[str]:
    """Returns a property's values in lower case, without a namespace, and with lists split at their commas."""
    texts = (text_of(value) for value in schedule.properties.get(name, ()) if not isinstance(value, Entity))
    return [unaccented(item.rpartition("/")[2]).strip() for text in texts for item in text.split(",")]
