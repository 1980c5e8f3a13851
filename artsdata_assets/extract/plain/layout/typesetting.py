"""Lays a parsed page out as lines, leaving out what a visitor does not see."""

import re
from collections.abc import Iterator
from zlib import crc32

from selectolax.lexbor import LexborNode

from artsdata_assets.dates.tokens import kinds_of, tokenize
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.layout.model import (
    FORMATTING,
    INLINE,
    MAX_CLIMB,
    Box,
    Layout,
    Line,
    Piece,
    column_key,
    joined,
)
from artsdata_assets.extract.plain.layout.visibility import UNSEEN_TAGS, is_hidden, is_site_menu, site_footers

MAX_TAB_LENGTH = 30
MAX_ICON_LENGTH = 400
_ICON_TAGS = frozenset({"i", "span", "img"})
_TARGETS = ("aria-controls", "data-bs-target", "data-target", "href")
_ICON = re.compile("(?!📍)[\u2600-\u26ff\ufe0f\U0001f300-\U0001faff]+")
_A_DAY = re.compile("W?,?(?:NM|MN|D|P),?Y?")
_A_START = re.compile(f"{_A_DAY.pattern}|C")


def lay_out(body: LexborNode) -> Layout:
    """Returns the lines, links and images of a page, without its menus, its footer and its hidden parts."""
    builder, tabs = _Builder(), _day_tabs(body)
    skipped = site_footers(body) | {tab.mem_id for tab in tabs.values()}
    box = Box("body", {}, None, 0, 0)
    box.lineage = (box,)
    pending: list[LexborNode | None] = []
    node = body.child
    while node is not None or pending:
        if node is None:
            builder.close(box)
            box, node = box.parent or box, pending.pop()
        elif (tag := node.tag or "-") == "-text":
            if (text := node.text_content) and (builder.pieces or not text.isspace()):
                builder.pieces.append((text, box))
            node = node.next
        elif (
            tag in UNSEEN_TAGS
            or tag[0] in "-_!"
            or node.mem_id in skipped
            or ((attributes := node.attributes) and is_hidden(node, attributes))
        ):
            if not builder.layout.menu and is_site_menu(node):
                builder.note_menu()
            elif tag == "svg" and builder.pieces:
                builder.add_icon(node.html or "", box)
            node = node.next
        elif tag in ("br", "hr"):
            builder.add_break(tag)
            node = node.next
        else:
            pending.append(node.next)
            box, node = builder.open(tag, attributes, box), node.child
            if tabs and (tab := tabs.get(box.get("id"))):
                builder.add_heading(tab.text(separator=" "), box)
    builder.close(box)
    return builder.finish()


def _day_tabs(body: LexborNode) -> dict[str, LexborNode]:
    """Returns the tabs that name a day, by the id of their panel, at the top of which they are laid out."""
    tabs = {}
    for tab in body.css('a[href^="#"], [aria-controls], [data-bs-target], [data-target]'):
        target = next(filter(None, map(tab.attributes.get, _TARGETS)), "").lstrip("#")
        text = " ".join(tab.text(separator=" ").split()) if target else ""
        if 0 < len(text) <= MAX_TAB_LENGTH and _A_DAY.fullmatch(kinds_of(tokenize(text))):
            tabs[target] = tab
    panels = {node.id for node in body.css("div[id], section[id]")} if len(tabs) > 1 else set()
    return {target: tab for target, tab in tabs.items() if target in panels}


class _Builder:
    def __init__(self) -> None:
        self.pieces: list[Piece] = []
        self.layout = Layout()
        self._rows: list[list[Piece]] = []
        self._boxes: list[Box] = []
        self._gaps: set[int] = set()
        """The rows that follow a rule or a blank line."""
        self._last_break = (-1, -1)
        self._cells: dict[int, int] = {}

    def open(self, tag: str, attributes: dict[str, str | None], parent: Box) -> Box:
        box = Box(tag, attributes, parent, len(self._boxes) + 1, crc32(tag.encode(), parent.path))
        box.link, box.cell = parent.link, parent.cell
        box.nth = parent.children = parent.children + 1
        box.lineage = (box, *parent.lineage[: MAX_CLIMB - 1])
        self._boxes.append(box)
        if self.pieces and tag not in INLINE:
            self.end_line()
        if tag == "a" and attributes.get("href"):
            box.link = box
            self.layout.links.append(box)
        elif tag == "img" or "url(" in (attributes.get("style") or ""):
            self.layout.images.append(box)
        elif tag in ("td", "th"):
            box.cell = box
            box.column = self._cells[parent.order] = self._cells.get(parent.order, 0) + 1
            self.layout.column_heads.setdefault(column_key(box), box)
        return box

    def add_break(self, tag: str) -> None:
        is_second = not self.pieces and self._last_break == (len(self._rows), len(self._boxes))
        self.end_line()
        if is_second or tag == "hr":
            self._gaps.add(len(self._rows))
        self._last_break = len(self._rows), len(self._boxes)

    def add_icon(self, names: str, box: Box) -> None:
        """An arrow that is only drawn, after a day or a time, is the dash of a range."""
        if words.ARROW.search(names, 0, MAX_ICON_LENGTH):
            last = next((text for text, _ in reversed(self.pieces[-3:]) if not text.isspace()), "").strip()
            if 0 < len(last) <= MAX_TAB_LENGTH and _A_START.fullmatch(kinds_of(tokenize(last))):
                self.pieces.append((" - ", box))

    def note_menu(self) -> None:
        self.layout.menu = len(self._boxes) + 1

    def add_heading(self, text: str, parent: Box) -> None:
        heading = self.open("h2", {}, parent)
        self.pieces.append((text, heading))
        self.close(heading)

    def close(self, box: Box) -> None:
        if box.tag in _ICON_TAGS and self.pieces and not box.holds(self.pieces[-1][1]):
            self.add_icon(box.get("class"), box)
        box.order_end = len(self._boxes) + 1
        if box.tag == "p" and not self.pieces and self._is_blank(box):
            self._gaps.add(len(self._rows))
        if self.pieces and box.tag not in INLINE:
            self.end_line()

    def _is_blank(self, box: Box) -> bool:
        has_image = self.layout.images and box.holds(self.layout.images[-1])
        return not (has_image or (self._rows and box.holds(self._rows[-1][0][1])))

    def end_line(self) -> None:
        if self.pieces:
            self._rows.append(self.pieces)
            self.pieces = []

    def finish(self) -> Layout:
        for number, row in enumerate(self._rows):
            if number in self._gaps:
                self.layout.gaps.append(len(self.layout.lines))
            for pieces in _fields(row) if len(row) > 1 else [row]:
                self._add_line(pieces)
        for box in reversed(self._boxes):
            if box.first >= 0 and (parent := box.parent):
                if not 0 <= parent.first < box.first:
                    parent.first = box.first
                if parent.end < box.end:
                    parent.end = box.end
        return self.layout

    def _add_line(self, pieces: list[Piece]) -> None:
        if not (text := joined(pieces)) or (len(text) < 4 and _ICON.fullmatch(text)):
            return
        index = len(self.layout.lines)
        boxes = [box for piece, box in pieces if not piece.isspace()]
        for box in boxes:
            box.first, box.end = index if box.first < 0 else box.first, index + 1
        self.layout.lines.append(Line(index, text, boxes[0].around(boxes[-1]), pieces))


def _fields(row: list[Piece]) -> Iterator[list[Piece]]:
    """Cuts a row between elements that stand side by side with no words between, as a title and its date do."""
    start, previous = 0, None
    for index, (text, box) in enumerate(row):
        if text.isspace():
            continue
        if (
            previous
            and previous is not box
            and (_stand_apart(previous, box) or _would_run_on(row[index - 1], text, box))
        ):
            yield row[start:index]
            start = index
        previous = box
    yield row[start:]


def _stand_apart(left: Box, right: Box) -> bool:
    if left.holds(right) or right.holds(left):
        inner = max(left, right, key=lambda box: box.order)
        return inner.tag in ("span", "small") and not inner.class_words.isdisjoint(words.BADGE_CLASSES)
    sides = left.apart_from(right), right.apart_from(left)
    roles = [{(box.tag, box.get("class")) for box in side if _is_field(box)} for side in sides]
    return roles[0] != roles[1] or any(tag != "span" for tag, _ in roles[0])


def _would_run_on(left: Piece, text: str, box: Box) -> bool:
    """Only a style sheet can part the words of `<span>Dance</span><b>Giselle</b>`."""
    are_words = left[0][-3:].isalpha() and len(left[0]) > 2 and len(text) > 2 and text[0].isupper()
    return are_words and left[1].tag != box.tag and left[1].parent is box.parent


def _is_field(box: Box) -> bool:
    return box.tag not in FORMATTING and (box.tag != "span" or bool(box.get("class")))
