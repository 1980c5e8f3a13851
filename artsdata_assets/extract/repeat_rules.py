"""Follows iCalendar's recurrence rules, within limits that hold for calendars, data and schema.org schedules alike."""

from datetime import date, datetime, time, timedelta
from functools import lru_cache

from dateutil.rrule import rrulestr

HORIZON = timedelta(days=366)
"""From today, or from the first date of a series that has not begun."""
MAX_PER_SERIES = 5_000
MAX_PER_FEED = 50_000
"""Also for all the schedules of one site."""
MAX_STEPS_PER_SERIES = 50_000
"""A rule is followed step by step from its first date, however long ago that was."""

_PROBE_YEAR = 9972
"""dateutil looks for a rule's next date until the year 9999, and the calendar repeats itself every 28 years."""


@lru_cache(maxsize=1000)
def ever_comes(rule: str, first_month: int = 1) -> bool:
    """Returns False for a rule whose date never comes, such as 30 February."""
    start = datetime.combine(date(_PROBE_YEAR, first_month, 1), time())
    return next(iter(rrulestr(rule, dtstart=start)), None) is not None


@lru_cache(maxsize=256)
def days_of(rule: str, first: date, last: date) -> tuple[date, ...]:
    """Returns the days of a rule that has no time of day. Raises `ValueError` if it began too long ago."""
    if (last - first).days > MAX_STEPS_PER_SERIES:
        raise ValueError("too many steps")
    if not ever_comes(rule, first.month):
        return ()
    start, end = (datetime.combine(day, time()) for day in (first, last))
    return tuple(found.date() for found in rrulestr(rule, dtstart=start).between(start, end, inc=True))
