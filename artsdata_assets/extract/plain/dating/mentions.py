"""The lines of a page that state a day or a time, without those that plainly date something else."""

from dataclasses import dataclass, field
from datetime import timedelta

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.dates import DateContext, Occurrence, Phrase, day_comes_first, resolve, resolve_in_order
from artsdata_assets.dates.model import Hours
from artsdata_assets.dates.tokens import fold
from artsdata_assets.dates.years import remoteness
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating import date_context, decoys
from artsdata_assets.extract.plain.dating.date_boxes import read_lines
from artsdata_assets.extract.plain.dating.grids import grid_days
from artsdata_assets.extract.plain.layout.model import Layout, Line

MIN_DAYS_TO_PICK = 4
MACHINE_DAY_REACH = 6
"""A day that only an attribute states is not used this near to one that is displayed."""


@dataclass(slots=True, eq=False)
class Mention:
    """A line, or the lines of one date box, with the days and times that it states."""

    lines: list[Line]
    text: str
    phrases: list[Phrase]
    context: DateContext
    is_prose: bool = False
    """Its date is part of a sentence."""
    is_beside: bool = False
    """It dates something that goes with the event, such as its opening."""
    guessed_day_first: bool | None = None
    """None unless the order of its day and month had to be guessed."""
    is_in_grid: bool = False
    is_in_column: bool = False
    """Its day is at the top of its column."""
    occurrences: list[Occurrence] = field(default_factory=list)
    """What it states by itself."""

    @property
    def line(self) -> Line:
        return self.lines[0]

    @property
    def has_guessed_order(self) -> bool:
        return self.guessed_day_first is not None

    @property
    def hours(self) -> tuple[Hours, ...]:
        return tuple(hours for phrase in self.phrases for hours in phrase.hours)

    @property
    def style(self) -> str:
        if self.is_in_grid or self.is_in_column:
            return "grid" if self.is_in_grid else "columns"
        return f"{self.line.style}{'.prose' * self.is_prose}{'.beside' * self.is_beside}"


@dataclass(slots=True)
class Mentions:
    days: list[Mention] = field(default_factory=list)
    times: list[Mention] = field(default_factory=list)
    """Those with no day."""
    postings: list[Line] = field(default_factory=list)
    """The lines that say when something was posted."""
    by_line: dict[int, Mention] = field(default_factory=dict)
    """All of them, the decoys too, by the index of each of their lines."""
    day_first: bool | None = None
    """The order of the day and the month, if the page's dates in figures show it."""


def find_mentions(layout: Layout, context: DateContext) -> Mentions:
    found = Mentions()
    read = list(read_lines(layout.lines))
    found.day_first = day_comes_first(phrase for *_, phrases in read for phrase in phrases)
    # French never puts the month first.
    context = context._replace(
        day_first=(context.language == "fr" or None) if found.day_first is None else found.day_first
    )
    grid = grid_days(layout.lines)
    dated = {lines[0].index for lines, _, phrases in read if any(phrase.terms for phrase in phrases)}
    for lines, text, phrases in read:
        line = lines[0]
        context = context if phrases else date_context.under_heading(context, line, layout)
        if not (phrases or line.text[0].isdigit() or any(box.tag == "time" for box in line.box.lineage[:3])):
            continue
        own = date_context.with_machine_day(context, line)
        if line.index in grid and context.month:
            day = grid[line.index].in_grid_of(context.month)
            _add(
                found, Mention(lines, text, [date_context.phrase_of(day, len(text))], context, is_in_grid=True), layout
            )
            continue
        if len(lines) == 1 and (tuesday := date_context.french_tuesday(line, own)):
            phrases = [tuesday]
        elif not any(phrase.terms for phrase in phrases) and (number := date_context.day_number(line, own)):
            phrases = [number, *(phrase for phrase in phrases if phrase.start >= number.end)]
        elif dated.isdisjoint(range(line.index - MACHINE_DAY_REACH, line.index + MACHINE_DAY_REACH)):
            phrases = date_context.on_machine_day(phrases, line)
            if _carries_on(found.by_line.get(line.index - 1), line, phrases):
                found.by_line[line.index] = found.by_line[line.index - 1]
                found.by_line[line.index].lines.append(line)
                continue
        if phrases:
            _add(found, Mention(lines, text, phrases, own), layout)
    _date_columns(found, layout)
    _resolve(found.days)
    found.days = [mention for mention in found.days if mention.occurrences]
    _borrow_years(found.days)
    strips = grouped((day for day in found.days if not day.is_in_grid), lambda day: day.line.block.path)
    unchosen = {day for alike in strips.values() for day in _not_picked(alike)}
    found.days = [mention for mention in found.days if mention not in unchosen]
    return found


def _carries_on(previous: Mention | None, line: Line, phrases: list[Phrase]) -> bool:
    """Returns True for the second number of a date box in which each part has the whole day in an attribute."""
    return bool(previous and phrases and line.text.isdecimal() and previous.phrases[0].terms == phrases[0].terms)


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


def _add(found: Mentions, mention: Mention, layout: Layout) -> None:
    line, folded = mention.line, fold(mention.text)
    phrases = [phrase for phrase in mention.phrases if not decoys.is_wording(phrase, folded)]
    if not phrases:
        return
    found.by_line.update(dict.fromkeys((line.index for line in mention.lines), mention))
    mention.is_prose = decoys.is_prose(phrases, folded)
    label, lead = decoys.label_of(line, layout), folded[: phrases[0].start]
    day = next((phrase for phrase in phrases if phrase.terms), None)
    if day and decoys.is_posting(line, label, day, mention.context):
        found.postings.append(line)
    elif not decoys.is_notice(line, lead, layout) and (day or not decoys.is_weekly(folded)):
        mention.is_beside = bool(words.SIDE_DATE.match(lead or label))
        starts = _starts(mention, phrases, label)
        if any(phrase.terms for phrase in starts) if day else starts:
            mention.phrases = starts
            (found.days if day else found.times).append(mention)


def _starts(mention: Mention, phrases: list[Phrase], label: str) -> list[Phrase]:
    """Returns the phrases that may say when an event starts, with the times of doors marked as such."""
    folded, position = fold(mention.text), 0
    kept: list[Phrase] = []
    for phrase in phrases:
        if kept and not mention.is_prose and phrase.terms and phrase.start - position > decoys.MAX_LEAD_LENGTH:
            break
        lead = f"{'' if position else label} {folded[max(position, phrase.start - 60) : phrase.start]}"
        position = phrase.end
        if decoys.is_disowned(phrase, lead, folded[position : position + 20]):
            continue
        if not phrase.terms and (words.DOORS.search(lead) or mention.line.hints & words.DOOR_CLASSES):
            phrase = phrase._replace(hours=tuple(hours._replace(role=hours.role or "doors") for hours in phrase.hours))
        kept.append(phrase)
    return kept


def _date_columns(found: Mentions, layout: Layout) -> None:
    """In a table with a column for each day, each time is a performance and the heads are none."""
    days = {mention.line.index: mention for mention in found.days if mention.phrases[0].terms}
    tops = ((time, layout.column_head(time.line)) for time in found.times)
    heads = {time: days[top.index] for time, top in tops if top and top.index in days}
    cells = {head.line.cell for head in heads.values() if head.line.cell}
    if len({cell.column for cell in cells}) < 2:
        return
    for time, head in heads.items():
        time.is_in_column = True
        time.phrases = [date_context.at_day_of_column(times, head.phrases[0], head.context) for times in time.phrases]
    rows = {cell.parent for cell in cells}
    others = [day for day in found.days if not day.line.cell or day.line.cell.parent not in rows]
    found.days = sorted([*others, *heads], key=lambda mention: mention.line.index)
    found.times = [time for time in found.times if time not in heads]


def _resolve(mentions: list[Mention]) -> None:
    """Resolves alike lines together, as they are often a season in order."""
    for alike in grouped(mentions, lambda mention: mention.style).values():
        dated = [(mention, phrase) for mention in alike for phrase in mention.phrases if phrase.terms]
        resolved = resolve_in_order([(phrase, mention.context) for mention, phrase in dated])
        for (mention, _), occurrences in zip(dated, resolved, strict=True):
            mention.occurrences += occurrences
        if alike[0].context.day_first is None:
            _guess_day_order([(mention, phrase) for mention, phrase in dated if not mention.occurrences])


def _borrow_years(mentions: list[Mention]) -> None:
    """Gives "12 mai" the year of "12 mai 2031" on the same page."""
    days = (when for mention in mentions for when in mention.occurrences)
    stated = {when.start[5:10]: when.first_day for when in days if when.year_source == "stated"}
    for mention in mentions:
        first = mention.occurrences[0]
        day = stated.get(first.start[5:10])
        if first.year_source == "nearest" and day and abs(day.year - first.first_day.year) == 1:
            context = mention.context._replace(period=day)
            mention.occurrences = [when for phrase in mention.phrases for when in resolve(phrase, context)]


def _guess_day_order(unread: list[tuple[Mention, Phrase]]) -> None:
    """Reads 03/08/2031, where nothing settles it, in the order that brings the dates nearest to the day of reading."""
    if not unread or not (as_of := unread[0][0].context.as_of):
        return
    readings = {
        order: resolve_in_order([(phrase, m.context._replace(day_first=order, memory=None)) for m, phrase in unread])
        for order in (False, True)
    }

    def distance(order: bool) -> float:
        return sum(remoteness((day.first_day - as_of).days) for days in readings[order] for day in days)

    nearest = min(readings, key=distance)
    for (mention, _), occurrences in zip(unread, readings[nearest], strict=True):
        mention.occurrences += occurrences
        mention.guessed_day_first = nearest
