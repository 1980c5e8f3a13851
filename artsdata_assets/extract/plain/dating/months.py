"""Finds the month of days such as "Wed 3", from the date above them or from the day of reading."""

from datetime import date, timedelta

from artsdata_assets.dates import Phrase, resolve
from artsdata_assets.dates.model import WrittenDay
from artsdata_assets.extract.plain.dating.model import Mention, Mentions
from artsdata_assets.extract.plain.layout.model import HEADINGS

WEEKS_AHEAD = range(-7, 21)
"""The days from the day of reading that a timetable may mean."""
AFTER_A_DAY = 7
MAX_RUN = 27
"""In days. No number comes twice in so short a run."""
MIN_DAYS = 2
BESIDE = 3
"""In lines. A day that is this near to a whole date only repeats it."""


def lacks_month(phrase: Phrase) -> bool:
    return any(term.first.weekday is not None and not term.first.month for term in phrase.terms)


def add_months(found: Mentions) -> None:
    """Resolves the days that have a weekday and a number, where both fit."""
    timed = {time.line.index - 1 for time in found.times}
    above: Mention | None = None
    unread = []
    for day in found.days:
        if not (day.occurrences or day.is_prose or day.context.month) and lacks_month(day.phrases[0]):
            is_listed = day.hours or day.lines[-1].index in timed or day.line.block.tag in HEADINGS
            if not (is_listed and above and _resolve_among(day, _days_from(above))):
                unread.append(day)
        above = day if day.occurrences else above
    if unread and (as_of := unread[0].context.as_of):
        coming = [as_of + timedelta(ahead) for ahead in WEEKS_AHEAD]
        for day in unread if _are_a_timetable(unread, found.days, coming) else ():
            _resolve_among(day, coming)


def _days_from(mention: Mention) -> list[date]:
    when = mention.occurrences[-1]
    length = max((when.last_day - when.first_day).days, AFTER_A_DAY)
    return [when.first_day + timedelta(ahead) for ahead in range(length + 1)] if length <= MAX_RUN else []


def _are_a_timetable(unread: list[Mention], days: list[Mention], coming: list[date]) -> bool:
    """Returns True if all fit the coming weeks, and the page gives none of their numbers another month."""
    fitting = {_fitting(day.phrases[0].terms[0].first, coming) for day in unread}
    whole = {day.line.index: day.occurrences[0].first_day for day in days if day.occurrences}
    beside = sum(day.line.index + step in whole for day in unread for step in range(-BESIDE, BESIDE + 1))
    namesakes = {day for day in whole.values() for other in fitting if other and other.day == day.day}
    is_of_another_month = bool(namesakes) and namesakes.isdisjoint(fitting)
    return len(fitting) >= MIN_DAYS and None not in fitting and beside < len(unread) and not is_of_another_month


def _fitting(written: WrittenDay, days: list[date]) -> date | None:
    return next((day for day in days if (day.day, day.weekday()) == (written.day, written.weekday)), None)


def _resolve_among(mention: Mention, days: list[date]) -> bool:
    for phrase in mention.phrases:
        for term in phrase.terms:
            if not term.last and (day := _fitting(term.first, days)):
                context = mention.context._replace(month=day.month, year=day.year)
                mention.occurrences += resolve(phrase._replace(terms=(term,)), context)
    return bool(mention.occurrences)
