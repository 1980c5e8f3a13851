"""The days of a week side by side: at the top of a timetable's columns, or in a strip to pick from."""

from datetime import timedelta

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.dates import DateContext, Phrase
from artsdata_assets.dates.model import Term
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.model import Mention, Mentions
from artsdata_assets.extract.plain.layout.model import Layout

MIN_DAYS_TO_PICK = 4
WEEK_AHEAD = range(-7, 21)
"""The days from the day of reading that a timetable may mean by "Wed 3"."""


def date_columns(found: Mentions, layout: Layout) -> None:
    """In a table with a column for each day, each time is a performance and the heads are none."""
    days = {mention.line.index: mention for mention in found.days if mention.phrases[0].terms}
    tops = ((time, layout.column_head(time.line)) for time in found.times)
    heads = {time: days[top.index] for time, top in tops if top and top.index in days}
    cells = {head.line.cell for head in heads.values() if head.line.cell}
    if len({cell.column for cell in cells}) < 2:
        return
    for time, head in heads.items():
        time.is_in_column = True
        time.phrases = [_at_day_of_column(times, head.phrases[0], head.context) for times in time.phrases]
    rows = {cell.parent for cell in cells}
    others = [day for day in found.days if not day.line.cell or day.line.cell.parent not in rows]
    found.days = sorted([*others, *heads], key=lambda mention: mention.line.index)
    found.times = [time for time in found.times if time not in heads]


def without_unpicked(days: list[Mention]) -> list[Mention]:
    strips = grouped((day for day in days if not day.is_in_grid), lambda day: day.line.block.path)
    unpicked = {day for alike in strips.values() for day in _not_picked(alike)}
    return [day for day in days if day not in unpicked]


def _not_picked(alike: list[Mention]) -> list[Mention]:
    """Returns the other days of a strip, from today on, in which the visitor picks the day to display."""
    as_of, lines = alike[0].context.as_of, [line for mention in alike for line in mention.lines]
    days = [when.start for mention in alike for when in mention.occurrences]
    if not as_of or len(alike) < MIN_DAYS_TO_PICK or lines[-1].index - lines[0].index >= len(lines):
        return []
    if days != [str(as_of + timedelta(ahead)) for ahead in range(len(alike))]:
        return []
    classes = {mention: (box.class_words for box in mention.line.box.lineage[:3]) for mention in alike}
    picked = next((day for day in alike if any(names & words.PICKED_CLASSES for names in classes[day])), alike[0])
    return [mention for mention in alike if mention is not picked]


def _at_day_of_column(times: Phrase, head: Phrase, context: DateContext) -> Phrase:
    """Returns the times in a cell of a week's timetable, on the day that heads their column."""
    day = head.terms[0].first
    if not day.month and not context.month and context.as_of:
        near = (context.as_of + timedelta(ahead) for ahead in WEEK_AHEAD)
        fitting = (found for found in near if (found.day, found.weekday()) == (day.day, day.weekday))
        day = next((day._replace(month=found.month) for found in fitting), day)
    return times._replace(terms=(Term(day, hours=times.hours),))
