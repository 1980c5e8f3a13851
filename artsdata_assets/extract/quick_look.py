"""A quick look at the dates and times in a page's text, which spares many pages the cost of being laid out."""

import re
from datetime import date
from functools import cached_property
from itertools import pairwise

from ahocorasick_rs import BytesAhoCorasick, MatchKind

from artsdata_assets.compare.text import unaccented
from artsdata_assets.dates.tokens import fold
from artsdata_assets.dates.words import DAYS_FROM_TODAY, MONTHS, WEEKDAYS
from artsdata_assets.fetch.document import Document

_NEAR = 20
"""How far from a number its month or its weekday is looked for, in characters."""
_LONG_PASSAGE = 400
_NOON = ("noon", "Noon", "midi")
_FIGURES = BytesAhoCorasick([text.encode() for text in (*"0123456789", *_NOON)], matchkind=MatchKind.LeftmostFirst)
_DAY_WORDS = frozenset({*MONTHS, *WEEKDAYS, *DAYS_FROM_TODAY})
_WORD = re.compile(r"[a-z']{3,}")
# It starts with the digit, and only then looks behind it, which makes the search nine times quicker.
_NUMBER = re.compile(
    r"[0-9](?:(?<![\d-]\d)\d?(?!\d)(?P<figures> ?[/.|] ?\d|-\d\d?-\d)?|\d{3}(?P<iso>[-/.]\d\d?[-/.]\d))",
)
_CLOCK = re.compile(r"(\d\d?)(?:(?::|\s?h\s?|\.)([0-5]\d))?(?:\s?([ap])\.?\s?m\b|(?<=[:h]\d\d)|\s?h)", re.IGNORECASE)
_CLOCK_ENDING = re.compile(r"[0-9](?:[:.][0-5][0-9]|\s?[hHaApP])")
_MIN_SHOWTIMES = 3
_ISO_DAY = re.compile(r"20\d\d-\d\d-\d\d")
_DAY_CONTROLS = "[data-date], [data-day], input[type=date][value], option[selected], a[href*='date=20']"


class QuickLook:
    """Looks at the text of a page without its menus."""

    def __init__(self, document: Document) -> None:
        self._document = document

    @cached_property
    def may_show_a_date(self) -> bool:
        """False if the page has no <time>, no day in figures, no number near a month or a weekday, and no picker."""
        if self._document.landmarks("time"):
            return True
        numbers = list(_NUMBER.finditer(self._text))
        if any(number.lastgroup for number in numbers):
            return True
        nearby = _around([number.span() for number in numbers], fold(self._text))
        return not _DAY_WORDS.isdisjoint(_WORD.findall(nearby)) or self._has_times_of_an_unseen_day()

    def _has_times_of_an_unseen_day(self) -> bool:
        """A cinema may display only times, and have their day in its URL, in a field or in an attribute."""
        if len(_CLOCK_ENDING.findall(self._text)) < _MIN_SHOWTIMES:
            return False
        has_control = self._document.tree.css_first(_DAY_CONTROLS) is not None
        return has_control or bool(_ISO_DAY.search(self._document.url))

    def shows(self, day: date) -> bool:
        """Returns True if the day's number stands beside its month. That misses many ways to write a day."""
        month = "|".join(word for word, number in MONTHS.items() if number == day.month)
        number = rf"0?{day.day}(?:st|nd|rd|th|er)?"
        nearby = _around([found.span() for found in re.finditer(str(day.day), self._text)], self._text)
        return bool(re.search(rf"\b(?:{number}\s+(?:{month})|(?:{month})\.?\s+{number})\b", unaccented(nearby)))

    def clocks(self) -> set[tuple[int, int]]:
        """Returns every hour and minute that the page may state, whatever it is the time of."""
        clocks = {(12, 0)} if any(word in self._text for word in _NOON) else set()
        if not _CLOCK_ENDING.search(self._text):  # Far quicker than the full pattern.
            return clocks
        for hour, minute, half in _CLOCK.findall(self._text):
            hours = [int(hour) % 12 + 12 * (half in "pP")] if half else [int(hour), int(hour) + 12]
            clocks.update((hour, int(minute or 0)) for hour in hours)
        return clocks

    @cached_property
    def _text(self) -> str:
        """On one line. Most of a page is far from any figure, and is left out."""
        text = self._document.text_without("nav", "select").encode()
        figures = [start for _, start, _ in _FIGURES.find_matches_as_indexes(text)]
        passages = (text[start:end].decode() for start, end in pairwise([0, *figures, len(text)]))
        return " ".join("".join(_ends(part) if len(part) > _LONG_PASSAGE else part for part in passages).split())


def _ends(passage: str) -> str:
    """Returns a passage without its middle. It counts words, since there may be any amount of space between them."""
    rest = "".join(passage.split(maxsplit=_NEAR)[_NEAR:])
    middle = "".join(rest.rsplit(maxsplit=_NEAR)[:-_NEAR])
    return passage.removesuffix(rest) + rest.removeprefix(middle)


def _around(spans: list[tuple[int, int]], text: str) -> str:
    return "|".join(text[max(start - _NEAR, 0) : end + _NEAR] for start, end in spans)
