"""Gives each of a page's alike dates its row: the largest box that holds no other, or else a run of lines."""

from bisect import bisect_right
from collections.abc import Iterator

from msgspec import Struct

from artsdata_assets.extract.plain.dating.model import Mention
from artsdata_assets.extract.plain.layout.model import Box


class Row(Struct, frozen=True):
    mention: Mention
    box: Box
    container: Box
    """The box of its list."""
    lines: range
    """Those of its box or, if it has none to itself, those from the date to the next."""
    free: range
    """The lines between the alike dates before and after it."""
    alike: int
    """How many dates on the page are laid out as this one is."""

    @property
    def inside(self) -> range:
        """The lines of its box or, if it shares that box with other rows, those of its date."""
        if self.box is self.container and self.alike > 1:
            return range(self.mention.line.index, self.mention.lines[-1].index + 1)
        return range(self.box.first, self.box.end)

    @property
    def before(self) -> range:
        """The lines of its list since the last date, with its own."""
        return _clip(range(self.free.start, self.mention.line.index + 1), self.container)

    @property
    def after(self) -> range:
        return _clip(range(self.mention.line.index, self.free.stop), self.container)


def rows_of(alike: list[Mention], dated: list[int], count: int) -> Iterator[Row]:
    """`dated` is the index of each line that has a date, among the `count` lines of the page."""
    starts = [0] + [mention.lines[-1].index + 1 for mention in alike[:-1]]
    stops = [mention.line.index for mention in alike[1:]] + [count]
    for mention, start, stop in zip(alike, starts, stops, strict=True):
        index = mention.line.index
        fitting = list(mention.line.box.lineage_within(range(start, stop)))
        box = fitting[-1] if fitting else mention.line.box
        container = box.parent or box if fitting else box
        if len(alike) == 1:
            following = bisect_right(dated, index)
            lines = _clip(range(index, next(iter(dated[following : following + 1]), count)), box)
        elif fitting and box.end - box.first > len(mention.lines):
            lines = range(box.first, box.end)
        else:
            lines = _clip(range(index, stop), container)
        yield Row(mention, box, container, lines, range(start, stop), len(alike))


def _clip(lines: range, box: Box) -> range:
    return range(max(lines.start, box.first), min(lines.stop, box.end))
