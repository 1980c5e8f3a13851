"""Compares the dates that markup gives a show with those that its page displays."""

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.dates import find_phrases
from artsdata_assets.model.entities import first_text, is_dated, literals, title_key
from artsdata_assets.model.graph import Entity, ReadEvent
from artsdata_assets.model.moment import Moment, lasts_for_days, moment_of
from artsdata_assets.model.utc_times import local_days
from artsdata_assets.repairs.time_values import is_round, timed, when

_MORE_DATES = frozenset({"eventSchedule", "subEvent"})
MAX_NAMESAKES = 50
LONGEST_BREAK = 183
"""In days. A date that comes later than this after a show is that of its next edition."""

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


def copied_starts(stated: list[tuple[Show, list[Entity]]], marked_up: list[Entity]) -> set[str]:
    """Returns the starts that a faulty template gives to most shows, while the page has them on other days."""
    by_start = grouped(stated, lambda pair: first_text(pair[1][0], "startDate"))
    others = {start: [p for p in pairs if not _is_borne_out(p[1][0], p[0])] for start, pairs in by_start.items()}
    titles = {title_key(event) for event in marked_up if is_dated(event)}
    sharing = grouped(marked_up, lambda event: first_text(event, "startDate"))
    common = {start for start, alike in sharing.items() if start and 2 * len(set(map(title_key, alike))) > len(titles)}
    return {start for start in common & others.keys() if len(others[start]) > max(1, len(by_start[start]) / 2)}


def _is_borne_out(event: Entity, show: Show) -> bool:
    return shows_its_day(event, show) or (lasts_for_days(*span_of(event)) and is_near(event, show))


def is_swapped(event: Entity, show: Show) -> bool:
    """Returns whether the markup has the page's one date with its day and its month swapped."""
    starts = literals(event, "startDate")
    if len(starts) != 1 or len(show) != 1 or not show[0].sure or is_near(event, show):
        return False
    terms = (term for phrase in find_phrases(show[0].sighting.words) for term in phrase.terms)
    if show[0].sighting.day_first is None and any(term.first.may_be_swapped for term in terms):
        return False  # Only the page's language says which way 03/04 reads, and the markup knows better.
    year, month, day = starts[0].text[:10].split("-")
    return first_text(show[0].entity, "startDate").startswith(f"{year}-{day}-{month}")


def is_posting(event: Entity, show: Show) -> bool:
    """Returns whether a start is a moment that a computer noted. A page that says 7:07 pm shows that it is not."""
    shown = {first_text(read.entity, "startDate")[11:16] for read in show}
    odd = (start for start in timed(event, "startDate") if not is_round(when(start)))
    return any(when(start).second or start.text[11:16] not in shown for start in odd) and not is_near(event, show)


def sums_up(event: Entity, show: Show) -> bool:
    """Returns whether an event runs until the last of several timed nights. Two dates may be a start and an end."""
    start, end = span_of(event)
    nights = [span_of(read.entity) for read in show]
    are_timed = all(at.clock and not lasts_for_days(at, until) for at, until in nights)
    if not (start.day and end.day > start.day and are_timed and "ExhibitionEvent" not in event.types):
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
    later = [read for read, at in spans if at.day > last and (at.clock or not is_timed) and not at.is_in_small_hours]
    breaks = (moment_of(last).days_until(span_of(read.entity)[0]) for read in later)
    return later if any(days <= LONGEST_BREAK for days in breaks) else []


def span_of(event: Entity) -> tuple[Moment, Moment]:
    return moment_of(first_text(event, "startDate")), moment_of(first_text(event, "endDate"))


def _days(event: Entity) -> tuple[Moment, Moment]:
    days = [value.text[:10] for name in ("startDate", "endDate") for value in literals(event, name)]
    return moment_of(min(days)), moment_of(max(days))
