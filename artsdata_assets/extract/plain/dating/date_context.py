"""What the headings above a date say of it: its month, its year or its season."""

import re
from datetime import date, timedelta
from urllib.parse import urlsplit

from artsdata_assets.dates import DateContext, Phrase
from artsdata_assets.dates.grammar import month_heading
from artsdata_assets.dates.model import Term, WrittenDay
from artsdata_assets.dates.words import WEEKDAYS
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.layout.model import HEADINGS, Layout, Line

MAX_HEADING_LENGTH = 60
HALF_A_YEAR = timedelta(183)
AFTER_A_POST = timedelta(120)
_PERIOD_IN_PATH = re.compile(
    r"(?P<edition>festival|edition|programm(?:e|ation)|archives?)?[/_-](?P<year>20\d\d)"
    r"(?:(?P<next>[_-](?:20)?\d\d)(?<!-0\d)(?<!-1[0-2])|/(?P<month>0[1-9]|1[0-2])|(?(edition)|(?!)))(?=/|$)"
)
"""A year by itself counts only as that of an edition: it may be a film's, an id, or either year of a season."""
_TUESDAY = re.compile(r"mar\.? (\d\d?)(?:$| ?[-:,|a] ?\d\d?[h:]| \d\d?[h:])")
_DAY_NUMBER = re.compile(r"(\d\d?)(?:er|st|nd|rd|th)?(?:$|(?= ?[-–—:|] ))")


def period_of_url(url: str, as_of: date) -> date | None:
    """Returns the middle of the season, the year or the months after a post that a URL names, if that is over."""
    if not (found := _PERIOD_IN_PATH.search(urlsplit(url).path)):
        return None
    year, month = int(found["year"]), found["month"]
    middle = date(year + 1, 2, 2) if found["next"] else date(year, 7, 2)
    middle = date(year, int(month), 15) + AFTER_A_POST if month else middle
    return middle if middle + HALF_A_YEAR < as_of else None


def under_heading(context: DateContext, line: Line, layout: Layout) -> DateContext:
    """Returns the context below a line, which changes if that names a month or a season."""
    is_heading = line.block.tag in HEADINGS
    if len(line.text) > MAX_HEADING_LENGTH:
        return context
    month = month_heading(line.text) or (_month_of_section(line) if is_heading else None)
    if month and line.folded.rstrip(".") not in WEEKDAYS:  # "Mar" is Tuesday in French.
        # Months side by side are tabs, an archive, or the way to the months before and after.
        neighbours = layout.lines[max(line.index - 1, 0) : line.index + 2]
        is_alone = sum(bool(month_heading(other.text)) for other in neighbours) == 1
        is_caption = is_alone and month[1] and line.block.tag in ("th", "caption")
        is_control = line.box.link or (not is_alone and line.block.tag in ("li", "button"))
        is_picked = not is_alone and any(box.class_words & words.PICKED_CLASSES for box in line.wrappers)
        if is_heading or is_caption or is_picked or (not is_control and (is_alone or month[1])):
            return context._replace(month=month[0], year=month[1])
    elif is_heading and words.LEAD_IN.fullmatch(line.folded):
        return _under_section(context, line.folded)
    return context


def _month_of_section(heading: Line) -> tuple[int, int | None] | None:
    """Returns the month of "Programmation de juin 2031"."""
    lead = words.LEAD_IN.match(heading.folded)
    return month_heading(heading.text[lead.end() :]) if lead and lead.end() else None


def _under_section(context: DateContext, heading: str) -> DateContext:
    if period := words.PERIOD.search(heading):
        year = int(period["year"]) + bool(period["next"])
        middle = date(year, 2 if period["next"] else words.MIDDLE_MONTHS.get(period["season"], 7), 2)
        return context._replace(month=None, year=None, period=middle)
    if context.as_of and words.PAST.search(heading):
        return context._replace(month=None, year=None, period=context.as_of - HALF_A_YEAR)
    return context._replace(period=None) if words.TO_COME.search(heading) else context


def with_bare_day(phrases: list[Phrase], lines: list[Line], context: DateContext, has_weekdays: bool) -> list[Phrase]:
    """Returns the phrases of a line, with a day that only the month above it lets one read."""
    if phrases and context.language == "fr" and (context.month or has_weekdays):
        phrases = [_as_french_tuesday(phrases[0], " ".join(line.folded for line in lines)), *phrases[1:]]
    if not any(phrase.terms for phrase in phrases) and (number := _day_number(lines[0], context)):
        return [number, *(phrase for phrase in phrases if phrase.start >= number.end)]
    return phrases


def _day_number(line: Line, context: DateContext) -> Phrase | None:
    """Under the heading of a month, a number is a day if its element says so, or it opens a row or a line."""
    if not context.month or not (number := _DAY_NUMBER.match(line.text)):
        return None
    is_named = line.box.tag == "time" or not line.hints.isdisjoint(words.DAY_CLASSES)
    opens_row = line.block.column == 1 or number.end() < len(line.text)
    return phrase_of(WrittenDay(int(number[1])), number.end()) if is_named or opens_row else None


def _as_french_tuesday(phrase: Phrase, folded: str) -> Phrase:
    """Under the heading of a month in French, or beside "mer 22", "mar 21" is not in March."""
    if not phrase.terms or not (found := _TUESDAY.match(folded)):
        return phrase
    return phrase._replace(terms=(Term(WrittenDay(int(found[1]), weekday=WEEKDAYS["mardi"]), hours=phrase.hours),))


def phrase_of(day: WrittenDay, length: int) -> Phrase:
    return Phrase(0, length, (Term(day),), ())
