"""The days that a page states in attributes. Their times are not read, as they are too often mislabelled."""

import re
from collections.abc import Iterator
from datetime import date
from urllib.parse import unquote

from artsdata_assets.dates import find_phrases, years
from artsdata_assets.dates.model import WrittenDay
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.layout.model import Box, Line

_ISO_DAY = re.compile(r"(?<!\d)(20\d\d)-(0[1-9]|1[0-2])-(\d\d)(?!\d)")
_IN_UTC = re.compile(r"(?:Z|\+00:?00)$")
_OF_AN_ELEMENT = ("datetime", "data-date", "content")
_OF_A_SHOWING = re.compile(r"data-(?!release)(?:\w+-)?(?:date|day|jour|start)(?:-?(?:date|time))?")
_COMPACT_DAY = re.compile(r"(20\d\d)(0[1-9]|1[0-2])([0-3]\d)(?:T?\d{4,6})?")
_IN_QUERY = re.compile(r"[?&](?:(?:show|perf|start)_?)?(?:date|day|jour)=([^&#]+)", re.IGNORECASE)
MAX_LENGTH = 100
MAX_LINES = 6
"""An element with more lines is a card or a panel, whose day is not that of each line."""
REACH = 6
"""A day that only an attribute states is not used this near to one that is displayed."""


def day_of_text(lines: list[Line]) -> WrittenDay | None:
    """Returns the day in the attribute of an element such as <time> that holds these lines or one of them."""
    boxes = (
        box for line in lines for box in line.box.lineage[:3] if box.attributes and box.end - box.first <= MAX_LINES
    )
    found = (_ISO_DAY.match(box.get(name)) for box in boxes for name in _OF_AN_ELEMENT if name in box.attributes)
    return next((_written(day) for day in found if day), None)


def day_of_showing(time: Line) -> date | None:
    """Returns the day that a script is given for a time: on its button or its link, its row or its day's panel."""
    day = next(filter(None, (_day_in(value) for box in time.box.lineage[:8] for value in _for_scripts(box))), None)
    return years.real_day(day.year, day) if day and day.year else None


def _for_scripts(box: Box) -> Iterator[str]:
    for name, value in box.attributes.items():
        if name == "href":
            yield from map(unquote, _IN_QUERY.findall(value or ""))
        elif name == "id":
            yield from (found[0] for found in _ISO_DAY.finditer(value or ""))
        elif value and _OF_A_SHOWING.fullmatch(name) and words.POSTING_CLASSES.isdisjoint(name.split("-")):
            yield value


def _day_in(value: str) -> WrittenDay | None:
    if len(value) > MAX_LENGTH or _IN_UTC.search(value):
        return None
    if iso := _ISO_DAY.search(value) or _COMPACT_DAY.fullmatch(value):
        return _written(iso)
    days = [term.first for phrase in find_phrases(value) for term in phrase.terms]
    return days[0] if len(days) == 1 and days[0].year and not days[0].may_be_swapped else None


def _written(iso: re.Match[str]) -> WrittenDay:
    return WrittenDay(int(iso[3]), int(iso[2]), int(iso[1]))
