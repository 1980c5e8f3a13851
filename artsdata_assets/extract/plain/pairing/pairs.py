"""Finds the title that each date belongs to.

Alike dates are paired together. The rows of one list either have titles of their own, inside their boxes or beside
their dates, or are performances of the title above the list.
"""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby
from statistics import median

from msgspec.structs import replace

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.model import Mention, Mentions
from artsdata_assets.extract.plain.layout.model import HEADINGS, Layout
from artsdata_assets.extract.plain.pairing.extents import MAX_CARD_LINES
from artsdata_assets.extract.plain.pairing.flat_lists import (
    facing,
    filled,
    with_odd_ends_contested,
    without_surroundings,
)
from artsdata_assets.extract.plain.pairing.model import Pair, usual
from artsdata_assets.extract.plain.pairing.reach import Reach
from artsdata_assets.extract.plain.pairing.rows import Row, rows_of
from artsdata_assets.extract.plain.pairing.voting import vote
from artsdata_assets.extract.plain.places import may_be_town
from artsdata_assets.extract.plain.titles.naming import MAX_LENGTH
from artsdata_assets.extract.plain.titles.scoring import Titles
from artsdata_assets.extract.plain.titles.weights import CLEAR

MANY_NAMES = 12
"""So many different texts are titles, however often each is repeated."""
MAX_SIDE_DATES = 3
MAX_STOP_LINES = 5
"""A row of a tour has a date, a time, a town, a hall and a link."""


def pair_with_titles(dated: list[Mention], titles: Titles, layout: Layout, mentions: Mentions) -> list[Pair]:
    pairing = _Pairing(titles, layout, mentions)
    pairs = [pair for group in _lists_of(dated) for pair in pairing.pairs(group)]
    return sorted(pairs, key=lambda pair: pair.mention.line.index)


def pair_within_rows(lists: list[list[Mention]], titles: Titles, layout: Layout, mentions: Mentions) -> list[Pair]:
    """Returns only the pairs whose title is inside the row of their mention."""
    pairing = _Pairing(titles, layout, mentions)
    return [pair for alike in lists for pair in pairing.inside(alike)[1] if pair]


def _lists_of(dated: list[Mention]) -> list[list[Mention]]:
    """Groups alike dates. One that differs from a list only by its class, as a range may, is one of that list."""
    by_style = grouped(dated, lambda mention: mention.style)
    listed = (mention for mention in dated if mention.is_bare and len(by_style[mention.style]) > 1)
    lists = {(mention.line.block.parent, mention.line.block.tag): mention.style for mention in listed}
    lines = {mention.line.index for mention in dated}

    def list_of(mention: Mention) -> str:
        index, block = mention.line.index, mention.line.block
        is_odd = len(by_style[mention.style]) == 1 and mention.is_bare and lines.isdisjoint((index - 1, index + 1))
        return lists.get((block.parent, block.tag), mention.style) if is_odd else mention.style

    return list(grouped(dated, list_of).values())


class _Pairing:
    def __init__(self, titles: Titles, layout: Layout, mentions: Mentions) -> None:
        self._titles, self._lines, self._mentions = titles, layout.lines, mentions
        self._layout = layout
        self._reach = Reach(titles, layout, mentions)
        self._uses: Counter[str] = Counter()
        """How many of the alike rows have each text."""

    def inside(self, group: list[Mention]) -> tuple[list[Row], list[Pair | None]]:
        rows = rows_of(group, self._reach.dated, self._layout)
        return rows, self._vote(rows, [row.inside for row in rows])

    def pairs(self, group: list[Mention]) -> Iterator[Pair]:
        alike, inside = self.inside(group)
        previous: Pair | None = None
        self._uses = Counter(pair.title.wording for pair in inside if pair)
        for _, entries in groupby(zip(alike, inside, strict=True), lambda entry: entry[0].container):
            rows, own = map(list, zip(*entries, strict=True))
            paired = self._tour(rows, own) or list(filter(None, self._pair_list(rows, own, previous)))
            paired = with_odd_ends_contested(paired)
            previous = paired[-1] if paired else None
            yield from paired

    def _vote(self, rows: list[Row], spans: list[range]) -> list[Pair | None]:
        candidates = [self._reach.within(row, lines) for row, lines in zip(rows, spans, strict=True)]
        chosen = vote(without_surroundings(rows, candidates))
        pairs = [entry and Pair(row, *entry) for row, entry in zip(rows, chosen, strict=True)]
        common = usual(pairs)
        if len(common) < max(2, 0.6 * len(rows)) or not _are_clear(list(common)):
            return pairs
        return [self._in_place_of(common[0], *entry) for entry in zip(rows, spans, pairs, strict=True)]

    def _in_place_of(self, model: Pair, row: Row, lines: range, pair: Pair | None) -> Pair | None:
        """A line that stands where the other cards have their titles is a title, though it reads like a label."""
        style = model.title.line.style
        if pair and (pair.title.line.style == style or pair.title.score >= CLEAR):
            return pair
        alike = (line for line in self._lines[lines.start : lines.stop][:MAX_CARD_LINES] if line.style == style)
        line = next((line for line in alike if line.index not in self._mentions.by_line), None)
        if not line or len(line.text) > MAX_LENGTH:
            return pair
        if not (line.block.tag in HEADINGS or model.title.is_link or model.title.score > 2 * CLEAR):
            return pair
        title = replace(model.title, line=line, text=line.text, link=line.box.link)
        return replace(model, row=row, title=title, is_contested=not (title.link and model.title.link))

    def _pair_list(self, rows: list[Row], own: list[Pair | None], previous: Pair | None) -> list[Pair | None]:
        if rows[0].mention.is_in_grid:
            return [pair or self._unwritten(row) for row, pair in zip(rows, own, strict=True)]
        are_cards = any(row.is_card for row in rows) and not self._follow_their_titles(rows, own)
        if rows[0].alike == 1 or (are_cards and all(own) and _are_clear(own)):
            return own
        posters = [self._unwritten(row) for row in rows]
        if not any(pair and pair.title.is_name for pair in own) and not _are_clear(own) and self._are_varied(posters):
            return posters
        beside = self._beside(rows)
        if beside[0] and beside[0].title.is_page_title:
            return filled(beside, rows)
        if any(row.is_between_gaps for row in rows) and all(beside) and not all(own):
            are_cards = False  # The gaps are inside the entries.
        if has_most := _count(own) * 2 > len(own):
            looks = {pair.title.look for pair in usual(own)}
            own = [a or (b if b and b.title.look in looks else None) for a, b in zip(own, beside, strict=True)]
        if has_most and are_cards and _are_clear(own):
            return own
        if _are_clear(beside) and not (self._are_varied(own) and _count(beside) < _count(own)):
            kept = [
                a if a and are_cards and a.title.score >= 2 * CLEAR else b for a, b in zip(own, beside, strict=True)
            ]
            return filled(kept, rows)
        return self._or_title_above(rows, own if has_most else beside, previous)

    def _follow_their_titles(self, rows: list[Row], own: list[Pair | None]) -> bool:
        """Returns True if the box of each date holds only its place, and comes after a strong title."""
        if len(rows) < 2 or not all(pair and pair.title.against < 0 and not pair.title.is_echoed for pair in own):
            return False
        above = self._vote(rows, [range(row.before.start, row.inside.start) for row in rows])
        return all(pair and pair.title.is_name and pair.title.score > 2 * CLEAR for pair in above)

    def _or_title_above(self, rows: list[Row], plain: list[Pair | None], previous: Pair | None) -> list[Pair | None]:
        """The plain texts of rows are their titles, or else notes on the performances of the title above them."""
        if not (above := self._above(rows, previous)):
            return plain
        is_schedule = above.title.is_echoed and self._reach.is_under(words.PERFORMANCES, above.title, rows[0])
        heads_one_of_several = (
            len(rows) < rows[0].alike and not above.title.is_page_title and above.title.score > 2 * CLEAR
        )
        do_repeat = sum(self._uses[pair.title.wording] > 1 for pair in plain if pair) * 2 >= len(rows)
        if is_schedule or not self._are_varied(plain):
            have_names = sum(pair.title.is_name and pair.title.is_beside_date for pair in plain if pair) * 2 > len(rows)
            is_contested = above.is_contested or (have_names and not above.title.is_echoed)
            return [replace(above, row=row, is_contested=is_contested) for row in rows]
        if heads_one_of_several and do_repeat:
            return [replace(above, row=row, is_contested=not above.title.is_echoed) for row in rows]
        if heads_one_of_several:
            return [pair and replace(pair, is_contested=not pair.title.is_echoed) for pair in plain]
        return plain

    def _tour(self, rows: list[Row], own: list[Pair | None]) -> list[Pair]:
        """Pairs the stops of a tour, whose rows name only places, with the page's show or the site's artist."""
        if any(pair and pair.title.is_echoed for pair in own) or sum(map(self._has_town, rows)) * 2 <= len(rows):
            return []
        page = self._titles.of_page
        if page and page.is_echoed and self._reach.is_under(words.PERFORMANCES, page, rows[0]):
            return [Pair(row, page, self._reach.score(row, page)) for row in rows]
        if len(rows) < 3 or _are_clear(own) or any(len(row.lines) > MAX_STOP_LINES for row in rows):
            return []
        if any(sum(title.is_name for title in self._titles.within(row.lines)) > 1 for row in rows):
            return []
        if sum(pair.title.is_beside_date and pair.title.is_name for pair in own if pair) * 2 > len(rows):
            return []
        titles = [self._titles.of_site(row.mention.line) for row in rows]
        return [Pair(row, title, 0, is_contested=True) for row, title in zip(rows, titles, strict=True) if title]

    def _has_town(self, row: Row) -> bool:
        lines = self._lines[row.lines.start : row.lines.stop][:MAX_STOP_LINES]
        return any(may_be_town(part) for line in lines for part in words.BETWEEN_FIELDS.split(line.text) if part)

    def _unwritten(self, row: Row) -> Pair | None:
        title = self._titles.unwritten(row.box, row.mention.line)
        return Pair(row, title, title.score, is_contested=title.score < CLEAR) if title else None

    def _beside(self, rows: list[Row]) -> list[Pair | None]:
        """Pairs dates and titles that follow each other with no box around each pair. All face the same way."""
        above = self._vote(rows, [row.before for row in rows])
        below = self._vote(rows, [row.after for row in rows])
        if len(rows) <= MAX_SIDE_DATES + 1 and any(above) and not (above[0] or below[-1]):
            # The first date is the page's own, and the others are those of what goes with it.
            page = self._titles.of_page
            if page and page.is_echoed and page.is_name and 0 < rows[0].mention.line.index - page.line.index <= 3:
                return [Pair(rows[0], page, self._reach.score(rows[0], page)), *above[1:]]
        return facing(above, below)

    def _above(self, rows: list[Row], previous: Pair | None) -> Pair | None:
        """Returns the title of a list of performances. A list with none carries on the list before it."""
        row = rows[0]
        if best := vote([self._reach.above(row, is_first_list=not previous, is_only_list=len(rows) == row.alike)])[0]:
            return Pair(row, *best)
        if previous and previous.title.line.index < previous.mention.line.index:
            return previous if previous.title.line.box.around(previous.mention.line.box).holds(row.box) else None
        return None

    def _are_varied(self, pairs: list[Pair | None]) -> bool:
        """Returns True if plain texts are likely titles, not the towns of a tour or notes on its performances."""
        titles = [pair.title for pair in pairs if pair and pair.title.score >= 0]
        timed = (self._mentions.by_line.get(title.line.index) for title in titles)
        are_timed = all(mention and not mention.occurrences for mention in timed)
        are_names = sum(" " in title.text for title in titles) * 2 >= len(titles)
        enough = max(2, min(0.6 * len(pairs), MANY_NAMES))
        return len({title.wording for title in titles}) >= enough and (are_timed or are_names)


def _count(pairs: list[Pair | None]) -> int:
    return sum(pair is not None for pair in pairs)


def _are_clear(pairs: list[Pair | None]) -> bool:
    scores = [pair.title.score for pair in pairs if pair]
    return bool(scores) and median(scores) >= CLEAR
