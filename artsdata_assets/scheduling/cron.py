"""When each source's schedule fires."""

import re
from datetime import datetime, timedelta
from functools import lru_cache
from typing import TYPE_CHECKING
from zoneinfo import ZoneInfo

from cronsim import CronSim

if TYPE_CHECKING:
    from artsdata_assets.sources.model import Source
    from artsdata_assets.sources.summaries import Summary

GRACE = timedelta(days=1)
"""How late a crawl may be before it is overdue."""
_PERIOD = re.compile(r"(\d+) (\d+) (?:\* \* \*|\* \* (\d)|(1?\d|2[0-8]) \* \*)")
"""The crons that `daily`, `weekly` and `monthly` stand for."""


def last_firing(source: "Source | Summary", now: datetime) -> datetime | None:
    """Returns the schedule's latest time that is not after `now`. However many were missed, only it is owed."""
    if not (cron := source.cron):
        return None
    zone = source.schedule_timezone
    return _last_of_period(cron, now.astimezone(ZoneInfo(zone))) or _last_of_any(cron, zone, now)


def next_firing(source: "Source", now: datetime) -> datetime | None:
    cron = source.cron
    return next(CronSim(cron, now.astimezone(ZoneInfo(source.schedule_timezone))), None) if cron else None


def overdue_since(source: "Summary", crawled: datetime | None, now: datetime) -> datetime | None:
    """Returns the time of a scheduled crawl that should have run well before now, and has not."""
    if crawled is None or crawled >= now - GRACE:
        return None
    fired = last_firing(source, now - GRACE)
    return fired if fired and crawled < fired else None


def _last_of_period(cron: str, local: datetime) -> datetime | None:
    """Returns None for any other cron, and near a change of the clocks.

    Each source has a cron of its own for its period, and `CronSim` would take seconds over thousands of them.
    """
    if not (period := _PERIOD.fullmatch(cron)):
        return None
    minute, hour, weekday, day = period.groups()
    fired = local.replace(hour=int(hour), minute=int(minute), second=0, microsecond=0)
    if fired > local:
        fired -= timedelta(days=1)
    if weekday:
        fired -= timedelta(days=(fired.isoweekday() - int(weekday)) % 7)
    elif day:
        fired = (fired if fired.day >= int(day) else fired - timedelta(days=fired.day)).replace(day=int(day))
    is_plain = not local.fold and fired.utcoffset() == fired.replace(fold=1).utcoffset()
    return fired if is_plain else None


@lru_cache(maxsize=1024)
def _last_of_any(cron: str, timezone: str, now: datetime) -> datetime | None:
    moment = (now + timedelta(seconds=1)).astimezone(ZoneInfo(timezone))
    return next(CronSim(cron, moment, reverse=True), None)
