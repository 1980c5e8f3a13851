"""Lists with no box around each entry, in which a date may go with the title before it or with the one after."""

from collections import Counter
from datetime import date
from statistics import fmean

from msgspec.structs import replace

from artsdata_assets.extract.plain.layout.model import HEADINGS
from artsdata_assets.extract.plain.pairing.model import Pair, usual, weight
from artsdata_assets.extract.plain.pairing.rows import Row
from artsdata_assets.extract.plain.pairing.voting import Entry
from artsdata_assets.extract.plain.titles.model import Title
from artsdata_assets.extract.plain.titles.weights import CLEAR

MAX_KICKER_DISTANCE = 2
"""A date that comes before its heading is this near to it."""


def without_surroundings(rows: list[Row], candidates: list[list[Entry]]) -> list[list[Entry]]:
    """Drops the introduction from the first row's candidates, and the next section from the last row's."""
    if len(rows) < 2:
        return candidates
    return [_without_introduction(rows, candidates), *candidates[1:-1], _without_sequel(rows[-1], candidates)]


def _without_introduction(rows: list[Row], candidates: list[list[Entry]]) -> list[Entry]:
    """It is farther above its date than any line of the other rows, and a line like theirs comes after it."""
    others = [(row, entry) for row, entries in zip(rows[1:], candidates[1:], strict=True) for entry in entries]
    lead = min((_offset(entry, row) for row, entry in others), default=0)
    looks = {entry.title.look for _, entry in others if entry.title.score >= 0}
    near = [entry for entry in candidates[0] if _offset(entry, rows[0]) >= lead]
    near_looks = {entry.title.look for entry in near if entry.title.score >= 0} & looks

    def is_introduction(title: Title) -> bool:
        return title.look in near_looks or (bool(near_looks) and title.look not in looks and not _is_linked(title))

    return [entry for entry in candidates[0] if entry in near or not is_introduction(entry.title)]


def _without_sequel(row: Row, candidates: list[list[Entry]]) -> list[Entry]:
    """It is a heading below the date, like none in the other rows."""
    ranks = HEADINGS - {entry.title.line.block.tag for entries in candidates[:-1] for entry in entries}
    below = (entry for entry in candidates[-1] if _offset(entry, row) > 0)
    sequel = [entry for entry in below if entry.title.line.block.tag in ranks and not _is_linked(entry.title)]
    boxed = range(0) if row.is_between_gaps else row.inside
    return [entry for entry in candidates[-1] if entry not in sequel or entry.title.line.index in boxed]


def _is_linked(title: Title) -> bool:
    return title.is_echoed or title.is_link


def facing(above: list[Pair | None], below: list[Pair | None]) -> list[Pair | None]:
    """Returns the pairs of the side that all the dates face.

    Facing the wrong way gives the same titles, but leaves the first or the last date without one.
    """
    up, down = usual(above), usual(below)
    if not (up and len(up) == len(down) and up[0].title.look == down[0].title.look):
        weights = [(weight(side), sum(pair.score for pair in side)) for side in (up, down)]
        return above if weights[0] >= weights[1] else below
    rise, fall = _distance(up), _distance(down)
    if min(rise, fall) < 1:  # Titles are on the lines of their dates.
        return above if rise <= fall else below
    if up[0].title is down[0].title and _day(up[0]) == _day(down[0]):  # Each is between two dates that say the same.
        return above
    if len(up) == 1 and above.count(None) != below.count(None):
        return min(above, below, key=lambda side: side.count(None))
    if up[0].title.line.block.tag in HEADINGS:
        may_lead = fall <= MAX_KICKER_DISTANCE and all(pair.mention.is_bare for pair in down)
        side, is_sure = below if may_lead and fall < rise else above, not may_lead or rise < fall
    else:
        side, is_sure = below if fall < rise else above, abs(rise - fall) >= 1
    return side if is_sure else [pair and replace(pair, is_contested=True) for pair in side]


def with_odd_ends_contested(pairs: list[Pair]) -> list[Pair]:
    """The first and the last row reach into the rest of the page, so their titles must look like the others."""
    looks = Counter(pair.title.look for pair in pairs)
    if len(pairs) < 3 or max(looks.values()) < 2:
        return pairs

    def is_odd(pair: Pair) -> bool:
        is_boxed = pair.title.line.index in pair.row.inside and not pair.row.is_between_gaps
        return looks[pair.title.look] == 1 and not (is_boxed or _is_linked(pair.title))

    first, last = (replace(pair, is_contested=True) if is_odd(pair) else pair for pair in (pairs[0], pairs[-1]))
    return [first, *pairs[1:-1], last]


def filled(pairs: list[Pair | None], rows: list[Row]) -> list[Pair | None]:
    """Gives a date with no clear title the title of its neighbour: it is another performance of that event."""
    if all(row.mention.text.isdecimal() for row in rows):
        return [pair if pair and pair.title.line.index in pair.row.lines else None for pair in pairs]  # Empty days.
    faces_up = any(pair and pair.title.line.index < pair.mention.line.index for pair in pairs)
    step = 1 if faces_up else -1
    found: list[Pair | None] = []
    source: Pair | None = None
    for pair, row in zip(pairs[::step], rows[::step], strict=True):
        if source and (not pair or _is_a_note(pair.title, source.title)):
            # A title that is in the box of one date may be that date's alone.
            is_boxed = source.title.line.index in source.row.inside and source.row.box.tag != "tr"
            found.append(replace(source, row=row, is_contested=source.is_contested or is_boxed))
        else:
            found.append(source := pair)
    return found[::step]


def _is_a_note(text: Title, title: Title) -> bool:
    has_its_place = text.line.style == title.line.style and not text.line.role.endswith(".")
    return text.score < min(CLEAR, title.score - CLEAR) and not has_its_place


def _offset(entry: Entry, row: Row) -> int:
    return entry.title.line.index - row.mention.line.index


def _day(pair: Pair) -> date | None:
    return next((when.first_day for when in pair.mention.occurrences), None)


def _distance(pairs: list[Pair]) -> float:
    return fmean(abs(pair.title.line.index - pair.mention.line.index) for pair in pairs)
