"""How a text is shown: as a heading, in bold, as a link, or with a class that says what it is."""

import re

from msgspec import Struct

from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.layout.model import HEADINGS, Box, Layout, Line
from artsdata_assets.extract.plain.titles.naming import MAX_LENGTH
from artsdata_assets.extract.plain.titles.text import is_quoted
from artsdata_assets.extract.plain.titles.weights import (
    BOLD,
    CAPITALS,
    HEADING,
    ITALICS,
    LINK,
    NAMED,
    PER_RANK,
)

MAX_FIELD_LINES = 5
"""The class of a box with more lines tells nothing of each."""
_BOLD_TAGS = frozenset({"b", "strong", "big", "summary"})
_LARGE = frozenset({"4", "5", "6", "7", "+1", "+2", "+3"})
_BOLD_STYLE = re.compile(r"font-weight: ?(?:bold|[6-9]00)")
_TELLING_CLASSES = words.TITLE_CLASSES | words.SIDE_CLASSES | words.DESCRIPTION_CLASSES | words.VENUE_CLASSES


class Style(Struct, frozen=True):
    classes: frozenset[str]
    """The words of its classes that say what it is."""
    rank: int
    """That of its heading, or 0."""
    is_named: bool
    is_bold: bool
    is_quoted: bool
    is_in_capitals: bool
    is_in_italics: bool
    is_link: bool

    @property
    def strength(self) -> float:
        signs = [
            HEADING + (5 - self.rank) * PER_RANK if self.rank else 0,
            NAMED * self.is_named,
            BOLD * (self.is_bold or self.is_quoted),
            CAPITALS * self.is_in_capitals,
            ITALICS * self.is_in_italics,
        ]
        signs.sort()
        return signs[-1] + signs[-2] / 2 + LINK * self.is_link


def style_of(line: Line, text: str, box: Box, layout: Layout) -> Style:
    # Outer boxes have classes such as "has-venue", so the innermost one that tells anything decides.
    wrappers = (outer for outer in (box, *line.wrappers) if outer.end - outer.first <= MAX_FIELD_LINES)
    classes = next(filter(None, (outer.class_words & _TELLING_CLASSES for outer in wrappers)), frozenset())
    column = layout.column_name(line)
    is_labelled = (column and words.TITLE_LABEL.match(column)) or words.TITLE_LABEL_BEFORE.match(line.folded)
    ranks = [int(outer.tag[1]) for outer in box.lineage[:6] if outer.tag in HEADINGS]
    return Style(
        classes,
        rank=min(ranks) if ranks and _is_short(line.block, layout) else 0,
        is_named=bool(is_labelled or (classes & words.TITLE_CLASSES and not classes & words.VENUE_CLASSES)),
        is_bold=any(map(_is_bold, box.lineage[:3])),
        is_quoted=is_quoted(text, line),
        is_in_capitals=text.isupper(),
        is_in_italics=box.tag in ("em", "i", "cite"),
        is_link=bool(box.link and box.link.end - box.link.first <= 2),
    )


def _is_short(block: Box, layout: Layout) -> bool:
    """Hand-made pages use headings for whole paragraphs."""
    lines = layout.lines[block.first : min(block.end, block.first + 4)]
    return sum(len(line.text) for line in lines) <= MAX_LENGTH


def _is_bold(box: Box) -> bool:
    if box.tag == "font":
        return box.get("size") in _LARGE
    return box.tag in _BOLD_TAGS or ("style" in box.attributes and bool(_BOLD_STYLE.search(box.get("style"))))
