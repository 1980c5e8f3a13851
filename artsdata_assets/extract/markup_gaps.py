"""What the visible text may add on a page with event markup. graph/site_repairs/ puts it to use."""

from datetime import date, time, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from artsdata_assets.compare.grouping import filed, grouped
from artsdata_assets.compare.names import name_key, name_words
from artsdata_assets.compare.text import is_within, overlap, unaccented
from artsdata_assets.extract.marked_events import MarkedStart
from artsdata_assets.extract.reader import Reading
from artsdata_assets.repairs.time_values import is_round
from artsdata_assets.vocabulary import is_a

if TYPE_CHECKING:
    from artsdata_assets.extract.plain.model import PlainEvent

MIN_CARDS = 3
MAX_LOOKS = 5
MAX_OF_A_DAY = 50
"""How many of a day's marked-up events a card is compared with."""
HALF_A_YEAR = timedelta(183)
NEXT_NIGHTS = (1, 2, 7)
"""The days after a performance on which a show most often has its next."""

Shows = dict[str, list["PlainEvent"]]
"""What a page displays, by the key of its title."""


class MarkupGaps:
    """Markup may lack a date, garble it, be out of date, or state only some of what the page displays."""

    def __init__(self, reading: Reading) -> None:
        self._reading = reading
        events = reading.events_in([block for block in reading.markup.blocks if not (block.sighting or block.addition)])
        self._starts = [start for event in events for start in event.starts]
        # A time to the second may be that at which the page was served, which the repairs drop.
        self._undated = {e.name for e in events if not any(is_round(start.moment) for start in e.starts)}
        self._names = {event.name for event in events}
        tags = reading.markup.context.tags
        title = name_key(tags.get("heading") or tags.get("title", ""), "Event")
        self._own_starts = [start for start in self._starts if overlap(start.name, title)]

    def may_exist(self) -> bool:
        """Returns False if the markup plainly has the page's own event, on the days that the page shows."""
        rule_sets = self._reading.settings.html_extract_config
        if self._starts and any(is_a([rule_set.entity_type], "Event") for rule_set in rule_sets):
            return False  # A steward has said that the markup's event is the page's.
        shows, own = self._reading.quick_look.shows, self._own_starts
        if self._undated or not any(shows(start.moment) for start in own[:MAX_LOOKS]):
            return True
        last = max(own, key=lambda start: start.moment.date())
        return last.is_run or any(shows(last.moment + timedelta(days)) for days in NEXT_NIGHTS)

    def filled_by(self, displayed: list["PlainEvent"], outdated: list[str]) -> list["PlainEvent"]:
        """Returns the page's own event, the shows that markup states only in part, and the cards that it lacks."""
        from artsdata_assets.extract.plain.words import GENERIC

        gone = set(outdated)
        if not (starts := [start for start in self._starts if start.name not in gone]):
            return displayed
        shows, by_name = _by_title(displayed), grouped(starts, lambda start: start.name)
        by_day = filed(starts, lambda start: start.days)

        def namesakes(title: str) -> list[MarkedStart]:
            alike = (start for event in shows[title] for start in by_day.get(event.when.first_day, [])[:MAX_OF_A_DAY])
            return by_name.get(title) or [start for start in alike if overlap(start.name, title) or not start.name]

        marked = {title: found for title in shows if (found := namesakes(title))}
        wanted = {title for title, found in marked.items() if _says_more(title, shows[title], found)} | self._undated
        paired = {start.name for found in marked.values() for start in found}
        # An event that no card bears the name of may be any card of its day.
        unclear_days = {day for start in starts if start.name not in paired for day in start.days}
        layouts = {event.layout for title in marked for event in shows[title]}
        unmarked = {title for title in shows.keys() - marked.keys() if any(event.is_sure for event in shows[title])}
        is_a_widget = len(unmarked) >= max(MIN_CARDS, len(by_name) + 1)
        own = [start for start in self._own_starts if not GENERIC.fullmatch(start.name)]
        beside = {title for title, found in marked.items() if _are_beside(shows[title], found, self._reading.as_of)}

        def is_wanted(title: str, event: "PlainEvent") -> bool:
            if event.is_own or title in wanted:
                return True
            day = event.when.first_day
            if own:  # Other cards only point elsewhere, unless they are the programme of a festival or a season.
                is_during = own[0].is_run and own[0].moment.date() <= day <= own[0].last_day
                return is_during and is_a_widget and title in unmarked
            is_new = title not in marked and day not in unclear_days
            return is_new and (event.layout in layouts or (is_a_widget and title in unmarked))

        return [e for title, show in shows.items() if title not in beside for e in show if is_wanted(title, e)]

    def outdated_names(self, displayed: list["PlainEvent"]) -> list[str]:
        """Returns the shows that markup or data has only in the past, on a page that has moved on to other days."""
        as_of = self._reading.as_of
        if not any(event.is_sure and event.when.last_day >= as_of for event in displayed):
            return []
        shows, days = _by_title(displayed), {_in_any_year(event.when.first_day) for event in displayed}
        own, own_show = {start.name for start in self._own_starts}, [event for event in displayed if event.is_own]
        is_kept_up = any(start.last_day > as_of and start.name in shows for start in self._starts)

        def is_outdated(name: str, starts: list[MarkedStart]) -> bool:
            if name in self._undated or any(_is_still_on(start, as_of) for start in starts):
                return False
            if show := shows.get(name) or (own_show if name in own else []):
                latest = max(starts, key=lambda start: start.last_day)
                return all(_replaces(event, latest, as_of) for event in show)
            if is_kept_up and name in self._names:
                return False  # Markup that is up to date may cover the whole season.
            last_day = max(start.last_day for start in starts)
            is_shown = any(_in_any_year(day) in days for start in starts for day in start.days)
            return bool(name) and last_day < as_of and not (is_shown or name in own or self._mentions(name))

        in_data = [start for event in self._reading.events_in(self._reading.site_data) for start in event.starts]
        by_name = grouped([*self._starts, *in_data], lambda start: start.name)
        return [name for name, starts in by_name.items() if is_outdated(name, starts)]

    def hidden_names(self) -> list[str]:
        """Returns the name of the markup's one show if the page displays it nowhere."""
        if self._own_starts or len(self._names) != 1:
            return []
        return [name for name in self._names if name and not is_within(name, " ".join(self._words))]

    def _mentions(self, name: str) -> bool:
        """Returns whether the page has the opening of a name. Markup often adds a venue or a date after it."""
        opening = tuple(name.split()[:2])
        return opening in self._openings

    @cached_property
    def _openings(self) -> set[tuple[str, ...]]:
        return {tuple(self._words[n : n + length]) for n in range(len(self._words)) for length in (1, 2)}

    @cached_property
    def _words(self) -> list[str]:
        lines = unaccented(self._reading.document.text_without()).splitlines()
        return [word for line in lines if line.strip() for word in name_words(line)]


def _by_title(displayed: list["PlainEvent"]) -> Shows:
    return grouped(displayed, lambda event: name_key(event.name.text, "Event"))


def _says_more(title: str, show: list["PlainEvent"], starts: list[MarkedStart]) -> bool:
    """Returns whether a page gives a show a shorter title than its markup does, or other days."""
    days = {day for start in starts for day in start.days}
    is_shorter = any(start.name != title and (not start.name or is_within(title, start.name)) for start in starts)
    if len(show) == 1:
        return is_shorter or not any(min(start.days) <= show[0].when.first_day <= start.last_day for start in starts)
    return is_shorter or any(event.when.first_day not in days for event in show)


def _are_beside(show: list["PlainEvent"], starts: list[MarkedStart], as_of: date) -> bool:
    """Returns whether dates are in a run to come but lack its first day, as those of its guided tours do."""
    run, days = starts[0], [event.when.first_day for event in show]
    is_to_come = len(starts) == 1 and run.is_run and run.moment.date() > as_of
    return is_to_come and len(days) > 1 and run.moment.date() < min(days) and max(days) <= run.last_day


def _is_still_on(start: MarkedStart, as_of: date) -> bool:
    """Returns False for today with no show time, which a faulty template gives to any event."""
    is_scheduled = start.is_run or start.moment.time() != time.min
    return start.last_day > as_of or (start.last_day == as_of and is_scheduled)


def _replaces(event: "PlainEvent", latest: MarkedStart, as_of: date) -> bool:
    """Returns whether a date is surely to come. A stale page's dates only seem so, when they have no year."""
    is_same_day = _in_any_year(event.when.first_day) in map(_in_any_year, latest.days)
    is_soon_after = event.when.first_day - latest.last_day < HALF_A_YEAR
    has_year = is_soon_after or event.when.year_source == "stated" or (event.when.weekday_agrees and not is_same_day)
    return event.is_sure and bool(has_year) and event.when.first_day > as_of + timedelta(1)


def _in_any_year(day: date) -> tuple[int, int]:
    return day.month, day.day
