"""Gives each of a page's alike dates its row: the largest box that holds no other, or else a run of lines."""

from bisect import bisect_right
from collections.abc import Iterator

from msgspec import Struct
from msgspec.structs import replace

from artsdata_assets.extract.plain.dating.model import Mention
from artsdata_assets.extract.plain.layout.model import Box, Layout


class Row(Struct, frozen=True):
    mention: Mention
    box: Box
    container: Box
    """The box of its list."""
    inside: range
    """The lines that are surely its own: those of its box, those between two gaps, or only those of its date."""
    lines: range
    """Those that are inside or, if that is only its date, those from the date to the next."""
    free: range
    """The lines between the alike dates before and after it."""
    alike: int
    """How many dates on the page are laid out as this one is."""
    is_between_gaps: bool = False

    @property
    def is_card(self) -> bool:
        return len(self.inside) > len(self.mention.lines)

    @property
    def before(self) -> range:
        """The lines of its list since the last date, with its own."""
        return _clip(range(self.free.start, self.mention.line.index + 1), self.container)

    @property
    def after(self) -> range:
        return _clip(range(self.mention.line.index, self.free.stop), self.container)


def rows_of(alike: list[Mention], dated: list[int], layout: Layout) -> list[Row]:
    """`dated` is the index of each line that has a date."""
    rows = list(_by_boxes(alike, dated, len(layout.lines)))
    parted = [_between_gaps(row, layout) for row in rows] if layout.gaps and len(rows) > 1 else []
    are_parted = sum(row is not None for row in parted) * 3 >= 2 * len(rows)
    return [new or row for new, row in zip(parted, rows, strict=True)] if are_parted else rows


def _by_boxes(alike: list[Mention], dated: list[int], count: int) -> Iterator[Row]:
    starts = [0] + [mention.lines[-1].index + 1 for mention in alike[:-1]]
    stops = [mention.line.index for mention in alike[1:]] + [count]
    for mention, start, stop in zip(alike, starts, stops, strict=True):
        index = mention.line.index
        fitting = list(mention.line.box.lineage_within(range(start, stop)))
        box = fitting[-1] if fitting else mention.line.box
        container = box.parent or box if fitting else box
        is_shared = box is container and len(alike) > 1
        inside = range(index, mention.lines[-1].index + 1) if is_shared else range(box.first, box.end)
        if len(alike) == 1:
            following = bisect_right(dated, index)
            lines = _clip(range(index, next(iter(dated[following : following + 1]), count)), box)
        else:
            lines = inside if len(inside) > len(mention.lines) else _clip(range(index, stop), container)
        yield Row(mention, box, container, inside, lines, range(start, stop), len(alike))


def _between_gaps(row: Row, layout: Layout) -> Row | None:
    """In a hand-written list, a rule or a blank line does the work of a box."""
    stretch = _clip(layout.stretch_of(row.mention.line.index), row.container)
    is_its_own = row.free.start <= stretch.start and stretch.stop <= row.free.stop
    is_larger = stretch.start <= row.inside.start and row.inside.stop <= stretch.stop and stretch != row.inside
    return replace(row, inside=stretch, lines=stretch, is_between_gaps=True) if is_its_own and is_larger else None


def _clip(lines: range, box: Box) -> range:
    return range(max(lines.start, box.first), min(lines.stop, box.end))
