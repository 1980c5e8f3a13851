"""Finds the part of a page that one event fills: a box of its own, or else a run of lines."""

from itertools import pairwise
from typing import NamedTuple

from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.model import Mentions
from artsdata_assets.extract.plain.layout.model import HEADINGS, Box, Layout, Line
from artsdata_assets.extract.plain.titles.model import Title

MAX_CARD_LINES = 30
"""Besides those from its title to its dates."""
MAX_PAGE_LINES = 120
"""The same, for a page's own event."""


class Extent(NamedTuple):
    lines: range
    boxes: range
    """By their `order`."""


def extent_of(title: Title, core: range, free: range, layout: Layout, mentions: Mentions) -> Extent:
    """`core` is the lines from the title to its dates, and `free` those between the titles of its neighbours."""
    limit = MAX_PAGE_LINES if title.is_page_title else MAX_CARD_LINES
    fitting = [box for box in title.line.box.lineage_within(free) if box.end - box.first <= len(core) + limit]
    around = title.line.box
    if fitting:
        box = _largest(fitting, core, title, layout)
        if _is_own(box, core, title, layout, mentions):
            return Extent(range(box.first, box.end), range(box.order, box.order_end))
        around = box.parent or box
    following = layout.lines[core.stop : min(free.stop, around.end, core.stop + limit)]
    ends = (line.index for line in following if not title.is_page_title and _starts_another(line, title, mentions))
    lines = range(core.start, next(ends, core.stop + len(following)))
    return Extent(lines, range(layout.lines[lines[0]].block.order, layout.lines[lines[-1]].block.order_end))


def without_other_events(lines: list[Line], after: int) -> list[Line]:
    """Drops the sections that point to other events, whose times and prices are not those of the page's own."""
    kept: list[Line] = []
    heading: Line | None = None
    for line in lines:
        if heading and line.block.tag in HEADINGS and line.block.tag <= heading.block.tag:
            heading = None
        if not heading and line.index > after and _heads_other_events(line):
            heading = line
        kept += [] if heading else [line]
    return kept


def _heads_other_events(line: Line) -> bool:
    if line.block.tag not in HEADINGS:
        return False
    folder = line.box.link.get("href").rstrip("/").rpartition("/")[0] if line.box.link else ""
    leads_away = words.EVENTS.search(folder)
    return bool(leads_away or words.RELATED.search(line.folded) or words.OTHER_EVENTS.search(line.folded))


def _largest(fitting: list[Box], core: range, title: Title, layout: Layout) -> Box:
    """Returns the largest box that does not reach a neighbour with no date, known by a title like this one."""
    for box, parent in pairwise(fitting):
        if box.first <= core.start and core.stop <= box.end:
            gained = layout.lines[parent.first : box.first] + layout.lines[box.end : parent.end]
            has_neighbour = box.end - box.first > 2 and any(line.style == title.line.style for line in gained)
            if box.tag == "main" or (has_neighbour and not title.is_page_title):
                return box
    return fitting[-1]


def _is_own(box: Box, core: range, title: Title, layout: Layout, mentions: Mentions) -> bool:
    """A card's date may be above its box, as the heading of a day is."""
    if box.end < core.stop or (box.end - box.first == 1 and box.tag not in ("li", "tr", "article")):
        return False
    if title.is_page_title:
        return box.first <= core.start
    is_flat = title.line.block.tag in HEADINGS and title.line.block.parent is box
    others = (line for line in layout.lines[core.stop : box.end] if line.index not in mentions.by_line)
    return not (is_flat and any(line.style == title.line.style for line in others))


def _starts_another(line: Line, title: Title, mentions: Mentions) -> bool:
    """Returns True for the next date, and for a heading of the title's rank or above."""
    if mention := mentions.by_line.get(line.index):
        return bool(mention.occurrences) and not (mention.is_prose or mention.is_beside)
    rank = title.line.block.tag if title.line.block.tag in HEADINGS else "h6"
    return line.block.tag in HEADINGS and line.block.tag <= rank
