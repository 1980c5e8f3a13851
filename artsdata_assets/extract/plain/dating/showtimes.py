"""Gives a day to the times that are displayed apart from it, as a cinema's are.

The day may be in an attribute, in a tab, at the top of a column, in a weekday under the week's dates, or in a picker.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator
from datetime import date, timedelta
from itertools import zip_longest

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.dates import Phrase, find_phrases, resolve
from artsdata_assets.dates.model import Term, WrittenDay
from artsdata_assets.dates.resolution import show_times
from artsdata_assets.dates.tokens import fold
from artsdata_assets.dates.words import SHORT_WEEKDAYS, WEEKDAYS
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating import attributes, pickers
from artsdata_assets.extract.plain.dating.model import Mention, Mentions
from artsdata_assets.extract.plain.dating.resolving import resolve_all
from artsdata_assets.extract.plain.layout.model import Box, Layout, Line

MIN_SHOWTIMES = 3
MAX_NOTE = 6
"""The length of what a cell may hold besides times, such as "VOSTFR"."""
FILM_REACH = 4
"""How many lines a film's running time may be from the day of its release."""

Dated = dict[Mention, date]


def date_showtimes(found: Mentions, layout: Layout, choices: Iterable[str]) -> None:
    """Moves the times whose day is found from `found.times` to `found.days`, and drops what only led to them."""
    times = [time for time in found.times if not time.is_prose and not _is_a_duration(time)]
    days = _without_releases(found.days, times, layout)
    in_columns, heads = _by_columns(times, days, layout)
    runs = pickers.side_by_side([day for day in days if day not in heads])
    for run, after in zip_longest(runs, runs[1:]):
        below = _among(times, _index(run[-1]), _index(after[0]) if after else len(layout.lines))
        if in_boxes := _by_columns_of_boxes(below, run, layout):
            in_columns |= in_boxes
            heads.update(run)
    strips = pickers.strips_of([run for run in runs if run[0] not in heads])
    controls = {day for strip in strips for day in strip.days}
    shown = [day for day in days if day not in controls]
    by_weekday, weeks = _by_weekdays(times, shown, layout)
    dated = dict(_by_attributes(times, shown, layout)) | by_weekday | in_columns
    spent = heads | weeks
    for strip, following in zip_longest(strips, strips[1:]):
        below = _among(times, _index(strip.picked), _index(following.picked) if following else len(layout.lines))
        dated = _by_panels(below, strip, shown) | dated
        if len(below) > 1 or len(strip.days) >= pickers.MIN_DAYS_FROM_TODAY:
            spent |= {day for day in strip.days if day is not strip.picked or (below and below[0] in dated)}
    if not (dated or strips):
        dated = _by_choice(times, shown, layout, choices)
    for time, day in dated.items():
        time.is_in_column = time in in_columns
        time.phrases = [_on(day, phrase) for phrase in time.phrases[: None if time.is_in_column or time.is_bare else 1]]
    resolve_all(list(dated))
    found.days = sorted([*(day for day in days if day not in spent), *dated], key=_index)
    found.times = [time for time in found.times if time not in dated]


def _on(day: date, times: Phrase) -> Phrase:
    return times._replace(terms=(Term(WrittenDay(day.day, day.month, day.year), hours=times.hours),))


def _index(mention: Mention) -> int:
    return mention.line.index


def _among(mentions: list[Mention], start: int, stop: int) -> list[Mention]:
    return mentions[bisect_left(mentions, start, key=_index) : bisect_left(mentions, stop, key=_index)]


def _is_a_duration(time: Mention) -> bool:
    return time.hours[0].start.hour < 10 and not (show_times(time.hours, time.context.language) or time.lacks_half)


def _without_releases(days: list[Mention], times: list[Mention], layout: Layout) -> list[Mention]:
    """Drops the days on which films came out: bare past days, each beside a running time and above several times."""
    starts = [time for time in times if time.is_bare and not time.hours[0].end]

    def has_showtimes(day: Mention, following: Mention) -> bool:
        return sum(len(time.hours) for time in _among(starts, _index(day), _index(following))) > 1

    releases: set[Mention] = set()
    for alike in grouped(days, lambda day: day.style).values() if len(starts) > 1 else ():
        as_of = alike[0].context.as_of
        past = [day for day in alike if as_of and day.occurrences[0].first_day < as_of]
        if len(past) * 2 >= len(alike) and sum(map(has_showtimes, alike, alike[1:])) * 4 >= len(alike):
            releases.update(alike if sum(_may_be_release(day, layout) for day in alike) * 2 > len(alike) else ())
    return [day for day in days if day not in releases]


def _may_be_release(day: Mention, layout: Layout) -> bool:
    when, near = day.occurrences[0], layout.lines[max(_index(day) - FILM_REACH, 0) : _index(day) + FILM_REACH]
    is_bare = not (day.hours or when.end or when.weekday_agrees) and when.year_source == "stated"
    return is_bare and any(words.RUNNING_TIME.search(line.folded) for line in near)


def _by_attributes(times: list[Mention], shown: list[Mention], layout: Layout) -> Iterator[tuple[Mention, date]]:
    """A day that is displayed near a time, or that heads it, counts for more than one that only a script is given."""
    for time in times:
        position = bisect_left(shown, _index(time) + attributes.REACH, key=_index)
        last = shown[position - 1] if position else None
        is_near = last and _index(last) >= _index(time) - attributes.REACH
        if last and is_near and not (last.is_prose or _may_be_release(last, layout)):
            continue
        if day := attributes.day_of_showing(time.line):
            spans = ((when.first_day, when.last_day) for when in (last.occurrences if last else ()))
            if not any(first <= day <= end + timedelta(1) for first, end in spans):  # The attribute may be in UTC.
                yield time, day


def _by_columns(times: list[Mention], shown: list[Mention], layout: Layout) -> tuple[Dated, set[Mention]]:
    """Returns the times in a table with a column for each day, and the heads of that table."""
    days = {_index(day): day for day in shown}
    tops = ((time, layout.column_head(time.line)) for time in times)
    heads = {time: days[top.index] for time, top in tops if top and top.index in days}
    cells = {head.line.cell for head in heads.values() if head.line.cell}
    if len({cell.column for cell in cells}) < 2:
        return {}, set()
    rows = {cell.parent for cell in cells}
    dated = {time: head.occurrences[0].first_day for time, head in heads.items()}
    return dated, {day for day in shown if day.line.cell and day.line.cell.parent in rows}


def _by_columns_of_boxes(times: list[Mention], run: list[Mention], layout: Layout) -> Dated:
    """Returns the times in rows that have a box for each of the days above them, some of which are empty."""
    header = run[0].line.box.around(run[-1].line.box)
    days = {box.nth: day for day in run for box in day.line.box.lineage if box.parent is header}

    def cell_of(line: Line) -> Box | None:
        boxes = (box for box in line.box.lineage[:4] if box.parent and box.parent.children == header.children)
        return next((box for box in boxes if box.nth in days), None)

    cells = {time: cell for time in times if (cell := cell_of(time.line))}
    rows = grouped(set(cells.values()), lambda cell: cell.parent or cell)
    if len(days) < len(run) or len(cells) * 2 <= len(times) or all(len(row) == len(run) for row in rows.values()):
        return {}
    timed = {line for time in cells for line in time.lines}
    others = ((row, line) for row in rows for line in layout.lines[row.first : row.end] if line not in timed)
    if any(len(line.text) > MAX_NOTE and (cell := cell_of(line)) and cell.parent is row for row, line in others):
        return {}
    is_spread = len({cell.nth for cell in cells.values()}) > 1
    return {time: days[cell.nth].occurrences[0].first_day for time, cell in cells.items()} if is_spread else {}


def _by_weekdays(times: list[Mention], shown: list[Mention], layout: Layout) -> tuple[Dated, set[Mention]]:
    """Returns the times that have only a weekday, under the dates of one week, and those weeks."""
    dated: Dated = {}
    weeks = set()
    for time in times:
        position = bisect_right(shown, _index(time), key=_index)
        week = shown[position - 1] if position else None
        when = week and week.occurrences[0]
        if week and when and (when.last_day - when.first_day).days == 6 and not time.hours[0].end:
            weekday = _weekday_of(time, layout)
            if weekday is not None:
                dated[time] = when.first_day + timedelta((weekday - when.first_day.weekday()) % 7)
                weeks.add(week)
    return (dated, weeks) if len(dated) >= MIN_SHOWTIMES else ({}, set())


def _weekday_of(time: Mention, layout: Layout) -> int | None:
    """Returns the weekday that opens a time's line, heads its column, or is on the line above."""
    above: Line | None = layout.column_head(time.line) or layout.lines[_index(time) - 1]
    labels = fold(time.text[: time.phrases[0].start]), above.folded if above else ""
    name = next(filter(None, (label.strip(" .,:-") for label in labels)), "").removesuffix(" a")
    return WEEKDAYS.get(name, SHORT_WEEKDAYS.get(name))


def _by_panels(times: list[Mention], strip: pickers.Strip, shown: list[Mention]) -> Dated:
    """Dates the times in panels that display no day, if there is one panel for each day of the strip."""
    panels = grouped(times, lambda time: pickers.panel_of(time, strip))
    panels.pop(None, None)
    if len(panels) != len(strip.days) or any(_among(shown, box.first, box.end) for box in panels if box):
        return {}
    paired = zip(panels.values(), strip.days, strict=True)
    return {time: day.occurrences[0].first_day for in_panel, day in paired for time in in_panel}


def _by_choice(times: list[Mention], shown: list[Mention], layout: Layout, choices: Iterable[str]) -> Dated:
    """Gives the day that is chosen out of sight to a list of times in which, and above which, no day is named."""
    starts = (time for time in times if time.is_bare and not time.hours[0].end)
    alike = max(grouped(starts, lambda time: time.style).values(), key=len, default=[])
    if len(alike) < MIN_SHOWTIMES:
        return {}
    among = range(max(_index(alike[0]) - attributes.REACH, 0), _index(alike[-1]) + 2)
    if any(_index(day) in among or (day.is_bare and _index(day) < among.start) for day in shown if not day.is_prose):
        return {}
    if any(
        len(line.text) < 40 and words.WEEKDAY.search(line.folded) for line in layout.lines[among.start : among.stop]
    ):
        return {}
    phrases = (phrase for choice in choices for phrase in find_phrases(choice[: attributes.MAX_LENGTH]))
    days = {when.start for phrase in phrases for when in resolve(phrase, alike[0].context)}
    return dict.fromkeys(alike, date.fromisoformat(days.pop()[:10])) if len(days) == 1 else {}
