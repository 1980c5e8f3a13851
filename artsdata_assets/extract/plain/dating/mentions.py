"""Finds the lines of a page that state a day or a time, without those that plainly date something else."""

from collections.abc import Iterable, Iterator

from artsdata_assets.dates import DateContext, Phrase, day_comes_first
from artsdata_assets.dates.tokens import fold
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating import attributes, date_context, decoys
from artsdata_assets.extract.plain.dating.clocks import settle_halves
from artsdata_assets.extract.plain.dating.date_boxes import Reading, read_lines
from artsdata_assets.extract.plain.dating.grids import grid_days
from artsdata_assets.extract.plain.dating.model import Mention, Mentions
from artsdata_assets.extract.plain.dating.months import add_months, lacks_month
from artsdata_assets.extract.plain.dating.resolving import resolve_all
from artsdata_assets.extract.plain.dating.showtimes import date_showtimes
from artsdata_assets.extract.plain.layout.model import HEADINGS, Layout


def find_mentions(layout: Layout, context: DateContext, choices: Iterable[str]) -> Mentions:
    """`choices` is what the URL and the controls of the page have chosen."""
    read = list(read_lines(layout.lines))
    found = Mentions(day_first=day_comes_first(phrase for *_, phrases in read for phrase in phrases))
    if found.day_first is not None:
        context = context._replace(day_first=found.day_first)
    stated = list(_in_context(read, context, layout))
    _add_days_of_attributes(stated)
    for mention in stated:
        if mention.phrases:
            _add(found, mention, layout)
    settle_halves(found.days + found.times, layout)
    resolve_all(found.days)
    add_months(found)
    found.days = [mention for mention in found.days if mention.occurrences]
    _drop_hours_of_today(found, layout)
    date_showtimes(found, layout, choices)
    return found


def _in_context(read: list[Reading], context: DateContext, layout: Layout) -> Iterator[Mention]:
    """Yields each line that may state a day or a time, with what the headings above it and its attributes say."""
    grid = grid_days(layout.lines)
    has_weekdays = context.language == "fr" and any(lacks_month(phrase) for _, _, found in read for phrase in found)
    for lines, text, phrases in read:
        line = lines[0]
        context = context if phrases else date_context.under_heading(context, line, layout)
        if line.index in grid and context.month:
            day = grid[line.index].in_grid_of(context.month)
            yield Mention(lines, text, [date_context.phrase_of(day, len(text))], context, is_in_grid=True)
        elif phrases or line.text[0].isdigit() or any(box.tag == "time" for box in line.box.lineage[:3]):
            whole = attributes.day_of_text(lines)
            own = context._replace(year=whole.year, month=whole.month) if whole else context
            if not (whole and text.isdecimal() and text.lstrip("0") != str(whole.day)):  # Else a date box's month.
                yield Mention(lines, text, date_context.with_bare_day(phrases, lines, own, has_weekdays), own)


def _add_days_of_attributes(mentions: list[Mention]) -> None:
    """Reads a line such as `<time datetime="2031-03-08">Saturday, 8 pm</time>` as one phrase."""
    dated = {mention.line.index for mention in mentions if any(phrase.terms for phrase in mention.phrases)}
    for mention in mentions:
        line = mention.line
        is_alone = dated.isdisjoint(range(line.index - attributes.REACH, line.index + attributes.REACH))
        if is_alone and (day := attributes.day_of_text([line])) and not words.AGO.search(line.folded):
            mention.phrases = [date_context.phrase_of(day, len(mention.text)).at(mention.hours)]


def _drop_hours_of_today(found: Mentions, layout: Layout) -> None:
    """Drops "Tuesday 1 October, 10 am to 6 pm" where it is the day of reading, above the page's first heading."""
    top = next((line.index for line in layout.lines if line.block.tag in HEADINGS and not line.is_in_masthead), 0)
    for day in [day for day in found.days[:1] if day.line.index < top]:
        beside = [time for time in found.times if abs(time.line.index - day.lines[-1].index) == 1]
        is_today = day.occurrences[0].first_day == day.occurrences[-1].last_day == day.context.as_of
        is_alone = not any(other.style == day.style for other in found.days[1:])
        if is_today and is_alone and any(decoys.fill_a_day(mention.hours) for mention in (day, *beside)):
            found.days.remove(day)
            found.times = [time for time in found.times if time not in beside]


def _add(found: Mentions, mention: Mention, layout: Layout) -> None:
    line, folded = mention.line, fold(mention.text)
    phrases = [phrase for phrase in mention.phrases if not decoys.is_wording(phrase, folded, mention.context.as_of)]
    if not phrases:
        return
    found.by_line.update(dict.fromkeys((line.index for line in mention.lines), mention))
    mention.is_prose = decoys.is_prose(phrases, mention.text)
    label, lead = decoys.label_of(line, layout), folded[: phrases[0].start]
    day = next((phrase for phrase in phrases if phrase.terms), None)
    if day and decoys.is_posting(line, label, day, mention.context):
        found.postings.append(line)
    elif not day and (decoys.is_weekly(folded) or decoys.is_of_box_office(line, phrases[0], layout)):
        return
    elif not decoys.is_notice(line, lead, layout) and not (day and decoys.is_last_day(day, mention.text)):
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
