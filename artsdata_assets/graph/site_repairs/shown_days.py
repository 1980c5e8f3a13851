"""Compares the dates that markup gives a show with those that its page displays."""

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.model.entities import (
    first_text,
    literals,
)
from artsdata_assets.model.graph import Entity, ReadEvent
from artsdata_assets.model.moment import Moment, lasts_for_days, moment_of
from artsdata_assets.model.utc_times import local_days
from artsdata_assets.repairs.time_values import is_round, timed, when

_MORE_DATES = frozenset({"eventSchedule", "subEvent"})
MAX_NAMESAKES = 50

Show = list[ReadEvent]
"""The performances that a page displays under one title."""


def has_more_dates(event: Entity) -> bool:
    return not _MORE_DATES.isdisjoint(event.properties)


def is_near(event: Entity, show: Show) -> bool:
    first, last = _days(event)
    shown = (_days(read.entity) for read in show)
    return any(last.days_until(since) <= 1 and until.days_until(first) <= 1 for since, until in shown)


def shows_its_day(event: Entity, show: Show) -> bool:
    return any(span_of(read.entity)[0].day in local_days(span_of(event)[0]) for read in show)


def copied_starts(stated: list[tuple[Show, list[Entity]]]) -> set[str]:
    """Returns the starts that a faulty template gives to several shows, most of which the page has on other days."""
    by_start = grouped(stated, lambda pair: first_text(pair[1][0], "startDate"))
    others = {start: [p for p in pairs if not shows_its_day(p[1][0], p[0])] for start, pairs in by_start.items()}
    return {start for start, pairs in others.items() if start and len(pairs) > max(1, len(by_start[start]) / 2)}


def is_swapped(event: Entity, show: Show) -> bool:
    """Returns whether the markup has the page's one date with its day and its month swapped."""
    starts = literals(event, "startDate")
    if len(starts) != 1 or len(show) != 1 or not show[0].sure or is_near(event, show):
        return False
    year, month, day = starts[0].text[:10].split("-")
    return first_text(show[0].entity, "startDate").startswith(f"{year}-{day}-{month}")


def is_posting(event: Entity, show: Show) -> bool:
    return any(not is_round(when(start)) for start in timed(event, "startDate")) and not is_near(event, show)


def sums_up(event: Entity, show: Show) -> bool:
    """Returns whether an event runs until the last of several timed nights. Two dates may be a start and an end."""
    start, end = span_of(event)
    nights = [span_of(read.entity) for read in show]
    are_timed = all(at.clock and not lasts_for_days(at, until) for at, until in nights)
    if not (start.day and end.day > start.day and are_timed):
        return False
    days = sorted({at.day for at, _ in nights})
    is_one_span = len(nights) == 2 and (nights[-1][0].clock == end.clock or days[0] != start.day)
    is_within_run = local_days(start)[0] <= days[0] and days[-1] in local_days(end)
    return len(days) > 1 and is_within_run and not is_one_span and len(literals(event, "startDate")) == 1


def further_nights(show: Show, events: list[Entity]) -> Show:
    """Returns a show's sure dates after those in its markup, if the page also displays one of those."""
    if any(map(has_more_dates, events)) or not any(is_near(event, show) for event in events[:MAX_NAMESAKES]):
        return []
    last = max(_days(event)[1].day for event in events)
    is_timed = any(span_of(event)[0].clock for event in events)
    spans = ((read, span_of(read.entity)[0]) for read in show if read.sure)
    # A page that was drawn in UTC shows its last evening in the next day's small hours.
    return [read for read, at in spans if at.day > last and (at.clock or not is_timed) and not at.is_in_small_hours]


def span_of(event: Entity) -> tuple[Moment, Moment]:
    return moment_of(first_text(event, "startDate")), moment_of(first_text(event, "endDate"))


def _days(event: Entity) -> tuple[Moment, Moment]:
    days = [value.text[:10] for name in ("startDate", "endDate") for value in literals(event, name)]
    return moment_of(min(days)), moment_of(max(days))
