"""Finds the nights of a run that an offer names, in its link, its name or its period of sale."""

import re
from collections.abc import Hashable, Iterator
from datetime import date
from urllib.parse import unquote

from artsdata_assets.compare.grouping import filed
from artsdata_assets.compare.text import fold
from artsdata_assets.dates import find_phrases
from artsdata_assets.dates.model import Hours
from artsdata_assets.dates.words import WEEKDAYS
from artsdata_assets.graph.merging.model import Mention
from artsdata_assets.model.moment import Moment, moment_of
from artsdata_assets.model.utc_times import local_days

_DATE_IN_URL = re.compile(
    r"(?<![0-9a-z])(20\d\d)([-/_.]?)(0[1-9]|1[0-2])\2(0[1-9]|[12]\d|3[01])"
    r"(?:[-/_t +]?([01]\d|2[0-3])[-:h]?([0-5]\d)(?::?00)?)?(?!\d)",
    re.IGNORECASE,
)
_DEADLINE = re.compile(r"\b(?:until|till|before|after|through|from|ends?|jusqu|avant|apres|des le|partir)\b")
_SALE_DATES = ("validThrough", "availabilityEnds", "validFrom", "availabilityStarts")
_FULL_WEEKDAYS = {word: number for word, number in WEEKDAYS.items() if len(word) >= 5}


class Calendar:
    """The starts of one run, by each way in which an offer may name one."""

    def __init__(self, starts: list[Moment]) -> None:
        self._starts = filed(dict.fromkeys(starts), _labels)

    def named_by(self, offer: Mention, link: str) -> list[Moment] | None:
        """Returns the starts that an offer's link or name gives, or None if these speak of no date or time."""
        labels = [*_labels_in_url(link)] or [*_labels_in_name(offer.text("name"))]
        found = (start for label in labels for start in self._starts.get(label, ()))
        return list(dict.fromkeys(found)) if labels else None

    def by_sale_dates(self, offers: list[Mention]) -> dict[Mention, Moment]:
        """Pairs offers by the start or end of their sale, if for all of them that is one of the nights.

        One that fits no night shows that sales close on the eve, and then the others would fit the wrong night.
        """
        for name in _SALE_DATES:
            found = {offer: self._at(moment_of(offer.text(name))) for offer in offers if offer.text(name)}
            paired = {offer: starts[0] for offer, starts in found.items() if len(starts) == 1}
            if all(found.values()) and len(set(paired.values())) > 1:
                return paired
        return {}

    def _at(self, moment: Moment) -> list[Moment]:
        day = "" if _is_day_unsure(moment) else moment.day
        return next((self._starts[label] for label in (moment.instant, moment.clock, day) if label in self._starts), [])


def _is_day_unsure(moment: Moment) -> bool:
    return len(local_days(moment)) > 1


def _labels(start: Moment) -> set[Hashable]:
    if not start.day or _is_day_unsure(start):
        return {start.instant} if start.instant else set()
    day, time = date.fromisoformat(start.day), start.clock[11:]
    days = (day.year, day.month, day.day), (None, day.month, day.day), day.weekday(), None
    return {*filter(None, start), *((written, clock) for written in days for clock in (time, ""))}


def _labels_in_url(url: str) -> Iterator[Hashable]:
    for year, _, month, day, hour, minute in _DATE_IN_URL.findall(unquote(url)):
        yield (int(year), int(month), int(day)), f"{hour}:{minute}" if hour else ""


def _labels_in_name(name: str) -> Iterator[Hashable]:
    words = fold(name)
    if _DEADLINE.search(words):
        return
    phrases = find_phrases(name)
    times = _times(tuple(hours for phrase in phrases for hours in phrase.hours))
    terms = [term for phrase in phrases for term in phrase.terms if term.first.day]
    for term in terms:
        day = term.first
        if term.last or day.may_be_swapped:
            yield "unclear"
        else:
            yield from (((day.year, day.month, day.day), time) for time in _times(term.hours) or times or [""])
    if not terms:
        weekdays: list[int | None] = [_FULL_WEEKDAYS[word] for word in words.split() if word in _FULL_WEEKDAYS]
        if weekdays or times:
            yield from ((weekday, time) for weekday in weekdays or [None] for time in times or [""])


def _times(hours: tuple[Hours, ...]) -> list[str]:
    return [found.start.iso[:5] for found in hours if found.role != "doors"]
