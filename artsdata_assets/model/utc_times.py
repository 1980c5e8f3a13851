"""What a time in UTC may be on a local clock, where the venue's zone is not known."""

from datetime import datetime, timedelta
from typing import NamedTuple

from artsdata_assets.model.moment import Moment


class Offsets(NamedTuple):
    """The offsets from UTC that clocks have in a part of the world, in hours."""

    least: float
    greatest: float
    step: float

    def allow(self, offset: timedelta) -> bool:
        hours = offset / timedelta(hours=1)
        return self.least <= hours <= self.greatest and not hours % self.step


CANADA = Offsets(-8, -2.5, 0.5)
AMERICAS = Offsets(-10, -2, 0.5)
WORLD = Offsets(-14, 14, 0.25)


def offset_between(local: Moment, universal: Moment, offsets: Offsets = CANADA) -> timedelta | None:
    """Returns the offset at which a time that has none is this time in UTC, if there is one."""
    if local.instant or not local.clock or not universal.is_utc:
        return None
    offset = datetime.fromisoformat(local.clock) - datetime.fromisoformat(universal.clock)
    return offset if offsets.allow(offset) else None


def local_days(moment: Moment) -> list[str]:
    """Returns the days on which a moment may fall in Canada: early in UTC is the evening before."""
    if not moment.is_utc:
        return [moment.day]
    return list(dict.fromkeys([_shifted(moment, CANADA.least)[:10], moment.day]))


def local_clocks(moment: Moment) -> list[str]:
    """Returns a moment's time as written and, for one in UTC, on each of Canada's clocks."""
    if not moment.is_utc:
        return [moment.clock] if moment.clock else []
    return [_shifted(moment, hours) for hours in (0, -2.5, -3, -3.5, -4, -5, -6, -7, -8)]


def _shifted(moment: Moment, hours: float) -> str:
    return (datetime.fromisoformat(moment.clock) + timedelta(hours=hours)).isoformat()[:16]
