"""The days that a page states in attributes. Their times are not read, as they are too often mislabelled."""

import re

from artsdata_assets.dates import find_phrases
from artsdata_assets.dates.model import WrittenDay
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.layout.model import Box, Line

_ISO_DAY = re.compile(r"(?<!\d)(20\d\d)-(0[1-9]|1[0-2])-(\d\d)(?!\d)")
_IN_UTC = re.compile(r"(?:Z|\+00:?00)$")
_OF_AN_ELEMENT = ("datetime", "data-date", "content")
_OF_A_SHOWING = re.compile(r"id|data-(?:\w+-)?(?:date|day|jour|start)(?:-?(?:date|time))?")
MAX_LENGTH = 100


def day_of_text(lines: list[Line]) -> WrittenDay | None:
    """Returns the day in the attribute of an element such as <time> that holds these lines or one of them."""
    boxes = (box for line in lines for box in line.box.lineage[:3] if box.attributes)
    found = (_ISO_DAY.match(box.get(name)) for box in boxes for name in _OF_AN_ELEMENT if name in box.attributes)
    return next((_written(day) for day in found if day), None)


def day_of_showing(time: Line) -> WrittenDay | None:
    """Returns the day that a script is given for a time: on its button, its row or its day's panel."""
    return next(filter(None, map(_day_for_scripts, time.box.lineage[:8])), None)


def _day_for_scripts(box: Box) -> WrittenDay | None:
    for name, value in box.attributes.items():
        if not value or len(value) > MAX_LENGTH or not _OF_A_SHOWING.fullmatch(name) or _IN_UTC.search(value):
            continue
        if words.POSTING_CLASSES.isdisjoint(name.split("-")) and "release" not in name:
            if iso := _ISO_DAY.search(value):
                return _written(iso)
            days = [term.first for phrase in find_phrases(value) for term in phrase.terms] if name != "id" else []
            if len(days) == 1 and days[0].year and not days[0].may_be_swapped:
                return days[0]
    return None


def _written(iso: re.Match[str]) -> WrittenDay:
    return WrittenDay(int(iso[3]), int(iso[2]), int(iso[1]))
