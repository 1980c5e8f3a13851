"""A page as a visitor sees it: lines of visible text, in nested boxes."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise, takewhile

from msgspec import Struct

from artsdata_assets.dates.tokens import fold
from artsdata_assets.extract.plain import words

MAX_CLIMB = 30
"""No step looks through more ancestors than this, which keeps the work linear on a deep page."""
HEADINGS = frozenset({"h1", "h2", "h3", "h4", "h5", "h6"})

FORMATTING = words.set_of("b strong i em u font sup sub mark abbr cite big ins wbr q nobr")
INLINE = FORMATTING | {"a", "span", "time", "small", "label", "img", "picture", "data", "code"}
_CLASS_WORD = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])")
_TITLE_WORD = re.compile("^tit(?:le|re)|tit(?:le|re)$")
_GLUED = re.compile(r"\d[\dA-Z]|[a-gi-zé][\dA-ZÉ]|[A-GI-Z]\d")
_INVISIBLE = re.compile("[\u200b-\u200d\ufeff\xad\ue000-\uf8ff]")


class Box(Struct, eq=False):
    """An element. It holds the lines `first` to `end`, and the boxes `order` to `order_end`, ends excluded."""

    tag: str
    attributes: dict[str, str | None]
    parent: "Box | None"
    order: int
    path: int
    """Equal for boxes that are reached by the same tags."""
    lineage: tuple["Box", ...] = ()
    """This box, then its nearest ancestors."""
    link: "Box | None" = None
    """The link that it is, or is in."""
    cell: "Box | None" = None
    """The cell of a table that it is, or is in."""
    column: int = 0
    nth: int = 0
    """Its place among the `children` of its parent."""
    children: int = 0
    first: int = -1
    end: int = -1
    order_end: int = 0
    _class_words: frozenset[str] | None = None

    def get(self, name: str) -> str:
        return self.attributes.get(name) or ""

    @property
    def class_words(self) -> frozenset[str]:
        if self._class_words is None:
            get = self.attributes.get
            self._class_words = words_in_classes(get("class"), get("id"), get("itemprop"))
        return self._class_words

    def holds(self, other: "Box") -> bool:
        return self.order <= other.order < self.order_end

    def lineage_within(self, lines: range) -> Iterator["Box"]:
        """Yields this box and its ancestors while they hold no other lines than these."""
        return takewhile(lambda box: lines.start <= box.first and box.end <= lines.stop, self.lineage)

    def apart_from(self, other: "Box") -> Iterator["Box"]:
        """Yields this box and its ancestors until one holds the other."""
        return takewhile(lambda box: not box.order <= other.order < box.order_end, self.lineage)

    def around(self, other: "Box") -> "Box":
        """Returns the smallest box that holds both."""
        for box in self.lineage:
            if box.order <= other.order < box.order_end:
                break
        return box


Piece = tuple[str, Box]


class Line:
    """A line of text, or a field that stands apart on one."""

    __slots__ = ("_hints", "_style", "block", "box", "cell", "folded", "index", "pieces", "text")

    def __init__(self, index: int, text: str, box: Box, pieces: list[Piece]) -> None:
        """`box` is the smallest around all of it."""
        self.index, self.text, self.box, self.pieces = index, text, box, pieces
        self.folded = fold(text)
        self.block = box if box.tag not in INLINE else next((b for b in box.lineage if b.tag not in INLINE), box)
        self.cell = box.cell if box.cell in box.lineage[:5] else None
        self._hints: frozenset[str] | None = None
        self._style = ""

    @property
    def wrappers(self) -> list[Box]:
        """The boxes that hold little else, and so say what it is."""
        return [box for box in self.box.lineage[:6] if box.end - box.first <= 1] or [self.box]

    @property
    def hints(self) -> frozenset[str]:
        """The words in the classes of its wrappers."""
        if self._hints is None:
            self._hints = frozenset().union(*[box.class_words for box in self.wrappers if box.attributes])
        return self._hints

    @property
    def is_in_masthead(self) -> bool:
        """It is in the site's header, not in that of an article."""
        tags = {"header" if box.get("id").lower() in words.MASTHEAD_IDS else box.tag for box in self.box.lineage}
        return "header" in tags and tags.isdisjoint(("main", "article", "section", "li"))

    @property
    def role(self) -> str:
        """Its tag and nearest class."""
        for box in self.box.lineage[:4]:
            if (name := _first_class(box.attributes.get("class"))) or box is self.block:
                break
        return f"{self.block.tag}.{name}"

    @property
    def style(self) -> str:
        """Equal for lines that play the same part in repeated cards."""
        self._style = self._style or f"{self.block.path:x}.{self.block.column}.{self.role}"
        return self._style


@dataclass(slots=True)
class Layout:
    lines: list[Line] = field(default_factory=list)
    links: list[Box] = field(default_factory=list)
    images: list[Box] = field(default_factory=list)
    gaps: list[int] = field(default_factory=list)
    """The index of each line that follows a rule or a blank line, which is all that parts hand-written entries."""
    menu: int = 0
    """The `order` of the first box after the site's menu, if it has one."""
    column_heads: dict[tuple[int, int], Box] = field(default_factory=dict)
    """The first cell of each column, by the `order` of its table and its number."""

    def stretch_of(self, index: int) -> range:
        """Returns the lines between the gaps before and after this one."""
        position = bisect_right(self.gaps, index)
        stop = self.gaps[position] if position < len(self.gaps) else len(self.lines)
        return range(self.gaps[position - 1] if position else 0, stop)

    def column_head(self, line: Line) -> Line | None:
        """Returns the line at the top of this line's column, if it is in a table."""
        head = self.column_heads.get(column_key(line.cell)) if self.column_heads and line.cell else None
        return self.lines[head.first] if head and head is not line.cell and head.first >= 0 else None

    def column_name(self, line: Line) -> str:
        head = self.column_head(line)
        return head.folded if head else ""


def joined(pieces: list[Piece]) -> str:
    """Returns the text of pieces, with the space that a style sheet puts in `<b>12</b><b>May</b>`."""
    text = pieces[0][0]
    for (first, _), (second, _) in pairwise(pieces):
        text += f" {second}" if _GLUED.fullmatch(first[-1:] + second[:1]) else second
    return " ".join((text if text.isascii() else _INVISIBLE.sub("", text)).split())


def column_key(cell: Box) -> tuple[int, int]:
    return next((box.order for box in cell.lineage if box.tag == "table"), 0), cell.column


@lru_cache(maxsize=4096)
def words_in_classes(*names: str | None) -> frozenset[str]:
    telling = words.TAXONOMY.sub("", words.ALIGNMENT.sub("", " ".join(filter(None, names))))
    found = {word.lower() for word in _CLASS_WORD.findall(telling)}
    return frozenset(found | {"title" for word in found if _TITLE_WORD.search(word)})


@lru_cache(maxsize=4096)
def _first_class(classes: str | None) -> str:
    """Classes with digits are often made for one card."""
    return next((name for name in (classes or "").split() if not any(map(str.isdigit, name))), "")
