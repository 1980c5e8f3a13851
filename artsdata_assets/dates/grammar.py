"""Finds the phrases of a text that state days and times, and keeps just what they state.

The patterns match kinds of tokens (tokens.py): W weekday, M month, N number, Y year, D a whole day in figures,
P a pair such as 12/05, C a time, o doors, s show, and the connectors `-`, `,` and `&`.
"""

import re
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from artsdata_assets.dates import words
from artsdata_assets.dates.hours import read_hours
from artsdata_assets.dates.model import Hours, Phrase, Term, WrittenDay
from artsdata_assets.dates.tokens import (
    AND,
    COMMA,
    MONTH,
    NUMBER,
    OTHER,
    RANGE,
    WEEKDAY,
    YEAR,
    Token,
    fold,
    kinds_of,
    tokenize,
)

_LAST_WEEKDAY = r"(?:,?W(?![,-]?[NMDP]|x))?"
_ITEM = re.compile(
    rf"""
      (?P<figures>
          (?:W[,-]?)?D{_LAST_WEEKDAY}
        | W,?P | ^P(?=[-,&]?P|$) | P(?=[-,]?C|[-&]W?D))    # A pair is a day only beside a weekday, a time or a day.
    | (?P<next_pair>(?<=P[-&,])P | (?<=N[-&])P(?!x))
    | (?P<day_first>
        (?:W[,&-]?)? NW? (?:-(?=M-[YN]|M$) | &(?=M&Y) | (?<=WN),(?!MN))? M
        (?:[,&-]?Y | -?N(?=$|C|-W?NMN|[,-]C))?             # A year, of four digits or of two.
        {_LAST_WEEKDAY})
    | (?P<month_first>(?:W[,&-]?)? M (?:-N-Y | W?N(?:,?Y)?) {_LAST_WEEKDAY})
    | (?P<bare>^NW(?=$|C) | (?:W,?)?N(?:,?Y)?)
    | (?P<hours>(?:[os][os,-]{{0,3}})?C(?:[-,&os]{{0,4}}C)*(?:-?[os])?)
    """,
    re.VERBOSE,
)
_CONNECTORS = re.compile(r"[-,&]{0,3}")
_CUE_WORDS = frozenset({*words.MONTHS, *words.WEEKDAYS, *words.NAMED_HOURS, *words.DAYS_FROM_TODAY, "aujourd"})
_WORDS_OF_THEIR_OWN = (*words.NAMED_HOURS, *words.DAYS_FROM_TODAY, "premier")
_FIGURE = re.compile("[0-9]")
_CUE_FIGURES = re.compile(r"\d ?(?:h|:?[ap]\.? ?m|[-/.:|·] ?\d)")
_WORD = re.compile("[a-z]{3,}")
_MONTH_ALONE = re.compile(r"[\W\d]{0,8}[^\W\d]{3,9}[\W\d]{0,10}")
_MONTH_HEADING = re.compile(r"MY?|YM")


@dataclass(slots=True)
class _Item:
    """A day or a run of times, and how it is joined to the item before it."""

    form: str
    tokens: list[Token]
    joint: str | None
    """The connectors before it; None when other words come between."""
    precedes_word: bool
    day: WrittenDay | None = None


def find_phrases(text: str) -> list[Phrase]:
    """Returns each stretch of a text that states days, times or both."""
    folded = fold(text)
    if not (_CUE_FIGURES.search(folded) or _has_cue_word(folded)):
        return []
    items = _items(list(tokenize(text)), folded)
    _share_months(items)
    runs: list[list[_Item]] = [[]]
    for item in items:
        is_stray_number = item.day and item.form == "bare" and item.day.month is None and item.day.weekday is None
        if is_stray_number or item.joint is None:
            runs.append([])
        if not is_stray_number:
            runs[-1].append(item)
    return [_phrase(run) for run in runs if run]


@lru_cache(maxsize=4096)
def month_heading(text: str) -> tuple[int, int | None] | None:
    """Returns the month and any year of a text that says nothing else, such as "Mars 2031"."""
    if not _MONTH_ALONE.fullmatch(text):
        return None
    tokens = [token for token in tokenize(text) if text[token.start].isalnum()]
    if not _MONTH_HEADING.fullmatch(kinds_of(tokens)):
        return None
    numbers = {token.kind: token.number for token in tokens}
    return numbers[MONTH], numbers.get(YEAR)


def _has_cue_word(folded: str) -> bool:
    """Without a figure, only a word such as "demain" or "midi" can state anything."""
    if _FIGURE.search(folded):
        return not _CUE_WORDS.isdisjoint(_WORD.findall(folded))
    return any(word in folded for word in _WORDS_OF_THEIR_OWN)


def _items(tokens: list[Token], folded: str) -> list[_Item]:
    kinds = kinds_of(tokens)
    items: list[_Item] = []
    position = 0
    for match in _ITEM.finditer(kinds):
        between, position = kinds[position : match.start()], match.end()
        joint = between if items and _CONNECTORS.fullmatch(between) else None
        item = _Item(match.lastgroup or "", tokens[match.start() : position], joint, kinds.startswith(OTHER, position))
        if joint and _is_only_an_end(item, tokens[match.start() - 1], folded):
            continue
        item.day = None if item.form == "hours" else _day(item.tokens)
        follows_a_day = joint is not None and (items[-1].form != "bare" or _follows_in_figures(items[-1], item))
        if item.form != "next_pair" or follows_a_day:
            items.append(item)
        else:
            position = match.start()
    return items


def _is_only_an_end(item: _Item, before: Token, folded: str) -> bool:
    """Returns True for the time of "March 4, until 9 pm", which starts nothing."""
    return item.form == "hours" and len(item.tokens) == 1 and folded[before.start : before.end] in words.UNTIL_WORDS


def _day(tokens: list[Token]) -> WrittenDay:
    day = next((token.day for token in tokens if token.kind in "DP"), WrittenDay())
    for token in tokens:
        if token.kind == WEEKDAY:
            day = day._replace(weekday=token.number)
        elif token.kind == MONTH:
            day = day._replace(month=token.number)
        elif token.kind == YEAR or (token.kind == NUMBER and day.day):
            day = day._replace(year=token.number)
        elif token.kind == NUMBER:
            day = day._replace(day=token.number)
    return day


def _share_months(items: list[_Item]) -> None:
    """Gives its month to the 16 of "Jan 15 & 16", and to the 15 of "15 et 16 janvier"."""
    lender: WrittenDay | None = None
    for item in items:
        lender = lender if item.joint is not None else None
        if item.day and item.form == "bare" and lender and _continues(item, lender):
            item.day = item.day._replace(month=lender.month)
        elif item.day:
            lender = item.day if item.form == "month_first" else None
    lender = None
    for item, following in reversed(list(pairwise(items))):
        if following.joint is None:
            lender = None
        elif following.day:
            is_joined = following.joint or following.day.weekday is not None
            is_day_first = following.form in ("day_first", "bare") or _follows_in_figures(item, following)
            lender = following.day if is_joined and is_day_first else None
        if item.day and item.form == "bare" and item.day.month is None and lender and lender.month:
            # "du 28 au 3 mai" starts in April.
            is_month_before = item.day.day > lender.day and following.joint == RANGE
            item.day = item.day._replace(month=(lender.month - 1 - is_month_before) % 12 + 1)


def _follows_in_figures(item: _Item, following: _Item) -> bool:
    """Returns True in "15 et 16/05/2031", where the day must come first."""
    if not (item.form == "bare" and item.day and following.day and following.day.may_be_swapped):
        return False
    is_next = 0 < following.day.day - item.day.day < 8 and (following.day.month or 0) <= 12
    return is_next and following.joint in (AND, RANGE)


def _continues(item: _Item, lender: WrittenDay) -> bool:
    """Returns False for the 12 of "May 5, 12 Main Street", and for a number that is no later day."""
    assert item.day
    is_set_off = item.day.weekday is not None or bool(item.joint and (item.joint != COMMA or not item.precedes_word))
    return is_set_off and lender.day < item.day.day <= 31


def _phrase(run: list[_Item]) -> Phrase:
    terms: list[Term] = []
    every: tuple[Hours, ...] = ()
    leading: tuple[Hours, ...] = ()
    untimed = 0
    # "3 - 10 - 17 mai" is a list.
    has_ranges = not any(a.day and b.day and a.joint == b.joint == RANGE for a, b in pairwise(run[1:]) if run[0].day)
    for item in run:
        if item.day and item.joint == RANGE and has_ranges and terms and not terms[-1].last:
            terms[-1] = terms[-1]._replace(last=item.day)
        elif item.day and terms and terms[-1].first.days_from_today is not None and not terms[-1].hours:
            terms[-1] = Term(item.day, hours=leading)  # "Today, May 12" is one day.
        elif item.day:
            terms.append(Term(item.day, hours=leading))
        else:
            hours = read_hours(item.tokens)
            every += hours
            if not terms or (leading and item is not run[-1]):
                leading = hours
            elif untimed == len(terms):
                terms[-1] = _ending_at(terms[-1], hours)
            else:
                terms[untimed:] = [term._replace(hours=term.hours + hours) for term in terms[untimed:]]
            untimed = len(terms)
    return Phrase(run[0].tokens[0].start, run[-1].tokens[-1].end, tuple(terms), every)


def _ending_at(term: Term, hours: tuple[Hours, ...]) -> Term:
    """The time after the last day of "7 Jan, 9 am - 11 Mar, 5 pm" is when the range ends."""
    if not term.last or not term.hours:
        return term._replace(hours=term.hours + hours)
    return term._replace(hours=(term.hours[0]._replace(end=hours[-1].end or hours[-1].start),))
