"""A start or an end, in the forms by which two of them are compared."""

from datetime import UTC, date, datetime
from functools import lru_cache
from typing import NamedTuple

from artsdata_assets.model.event_days import day_of
from artsdata_assets.model.graph import Node


class Moment(NamedTuple):
    """Each part is empty when the site does not give it."""

    day: str = ""
    clock: str = ""
    """The day and the time as written."""
    instant: str = ""
    """The day and the time in UTC."""

    @property
    def key(self) -> str:
        return self.instant or self.clock or self.day

    @property
    def times(self) -> frozenset[str]:
        """Two moments are the same if they share one of these. A date alone has none."""
        return frozenset(filter(None, (self.clock, self.instant)))

    @property
    def days(self) -> frozenset[str]:
        """The day as written, and in UTC: a seller may write an evening in Montreal as the next morning's `Z`."""
        return frozenset(filter(None, (self.day, self.instant[:10])))

    @property
    def is_midnight(self) -> bool:
        return self.clock.endswith("T00:00")

    @property
    def is_in_small_hours(self) -> bool:
        return bool(self.clock) and self.clock[11:] < "06"

    @property
    def is_utc(self) -> bool:
        return self.instant == f"{self.clock}Z"

    @property
    def doubtfulness(self) -> tuple[bool, ...]:
        """Lowest for the best spelling of one moment: a local time with its offset. A day wins against midnight."""
        return not self.day, self.is_midnight, not self.clock, not self.instant, self.is_utc

    def covers(self, other: "Moment") -> bool:
        """Returns whether the other is this moment, a vaguer form of it, or unknown."""
        if not other.day or self.key == other.key or (self.clock and self.clock == other.clock):
            return True
        return self.day == other.day and (other.is_midnight or not other.clock)

    def days_until(self, other: "Moment") -> int:
        return (date.fromisoformat(other.day) - date.fromisoformat(self.day)).days

    def precedes(self, other: "Moment") -> bool:
        if self.instant and other.instant:
            return self.instant < other.instant
        return self.clock < other.clock if self.clock and other.clock else self.day < other.day


def lasts_for_days(start: Moment, end: Moment) -> bool:
    """Returns whether something lasts for a day or more, and not just past midnight."""
    if not start.day or end.day <= start.day:
        return False
    return not start.clock or start.days_until(end) > 1 or end.clock[11:] > start.clock[11:]


def ends_before_it_starts(node: Node) -> bool:
    start, end = node.text("startDate"), node.text("endDate")
    return bool(start and end and moment_of(end).precedes(moment_of(start)))


def may_coincide(*moments: Moment) -> bool:
    """Returns whether none of these contradicts another. Any may be a date alone, or unknown."""
    timed = [moment for moment in moments if moment.clock]
    if timed and not frozenset.intersection(*(moment.times for moment in timed)):
        return False
    dates = {moment.day for moment in moments if moment.day and not moment.clock}
    return len(dates) <= 1 and (not timed or dates <= {moment.day for moment in timed})


@lru_cache(maxsize=16384)
def moment_of(text: str) -> Moment:
    """Reads an ISO 8601 date, with or without a time. Any other text gives an empty moment."""
    if day_of(text) is None:
        return Moment()
    if text[10:11] not in ("T", " "):
        return Moment(text[:10])
    try:
        when = datetime.fromisoformat(text)
        instant = f"{when.astimezone(UTC).isoformat()[:16]}Z" if when.tzinfo else ""
    except (ValueError, OverflowError):
        return Moment(text[:10])
    return Moment(text[:10], when.isoformat()[:16], instant)
