"""Gathers the dates of each title into a card."""

from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.extract.plain.dating.model import Mentions
from artsdata_assets.extract.plain.layout.model import Box, Layout, Line
from artsdata_assets.extract.plain.pairing.extents import MAX_CARD_LINES, extent_of, without_other_events
from artsdata_assets.extract.plain.pairing.model import Pair
from artsdata_assets.extract.plain.pairing.pairs import pair_with_titles
from artsdata_assets.extract.plain.pairing.timetables import timetable, with_same_day
from artsdata_assets.extract.plain.titles.model import Title
from artsdata_assets.extract.plain.titles.scoring import Titles
from artsdata_assets.extract.plain.titles.weights import MARKED


@dataclass(slots=True)
class Card:
    """What a page shows of one event."""

    title: Title
    pairs: list[Pair]
    lines: list[Line]
    links: list[Box]
    images: list[Box]


def find_cards(layout: Layout, mentions: Mentions, titles: Titles) -> list[Card]:
    pairs = _without_asides(pair_with_titles(mentions.days, titles, layout, mentions))
    pairs = [found for pair in pairs for found in with_same_day(pair, titles, mentions, layout)]
    if timed := timetable(pairs, titles, mentions, layout):
        days, headed = {pair.mention for pair in timed}, {pair.title.look for pair in timed}
        pairs = timed + [pair for pair in pairs if pair.mention not in days or pair.title.look in headed]
    by_title = grouped(pairs, lambda pair: pair.title.line.index)
    heads = sorted(by_title)
    # The details of a page's own event go on past a date in a sentence, and past the cards of related events.
    kept = set(without_other_events(layout.lines, titles.of_page.line.index)) if titles.of_page else set()
    listed = [h for h in heads if layout.lines[h] in kept and not all(pair.mention.is_prose for pair in by_title[h])]
    return [
        _card(pairs, _free_lines(head, listed if pairs[0].title.is_page_title else heads, layout), layout, mentions)
        for head, pairs in sorted(by_title.items())
    ]


def _free_lines(head: int, heads: list[int], layout: Layout) -> range:
    """Returns the lines between the titles before and after this one."""
    before, after = bisect_left(heads, head), bisect_right(heads, head)
    return range(heads[before - 1] + 1 if before else 0, heads[after] if after < len(heads) else len(layout.lines))


def _without_asides(pairs: list[Pair]) -> list[Pair]:
    """Drops a date that is inside a better card, under another title, and only retells or describes that card."""
    owners: dict[int, Pair] = {}
    for pair in sorted(pairs, key=lambda pair: (not pair.mention.is_prose, pair.title.score)):
        lines = pair.row.lines
        if pair.row.alike > 1 and len(lines) <= MAX_CARD_LINES and pair.title.line.index in lines:
            owners.update(dict.fromkeys(lines, pair))

    listed = {pair.title.line: pair.row for pair in owners.values() if pair.row.alike > 2}

    def is_aside(pair: Pair) -> bool:
        card = listed.get(pair.title.line)
        if card and pair.row.alike <= 2 and pair.mention.line.index < card.lines.start and not card.is_between_gaps:
            return True  # It is above the list, as the dates of a season or of a filter are.
        owner = owners.get(pair.mention.line.index, pair)
        if owner.title.line is pair.title.line or owner.mention.style == pair.mention.style:
            return False
        is_same_day = owner.mention.occurrences[0].first_day == pair.mention.occurrences[0].first_day
        is_better = owner.title.score > pair.title.score and owner.row.alike >= pair.row.alike
        names_itself = pair.title.line is pair.mention.line and owner.title.line is owner.mention.line
        is_remark = pair.row.alike == 1 and pair.title.line is pair.mention.line and pair.title.score <= MARKED
        return ((pair.mention.is_prose or is_remark) and not names_itself) or (is_same_day and is_better)

    return [pair for pair in pairs if not is_aside(pair)]


def _card(pairs: list[Pair], free: range, layout: Layout, mentions: Mentions) -> Card:
    title = pairs[0].title
    core = [title.line.index, *(line.index for pair in pairs for line in pair.mention.lines if line.index in free)]
    extent = extent_of(title, range(min(core), max(core) + 1), free, layout, mentions)
    lines = layout.lines[extent.lines.start : extent.lines.stop]
    if lines[0].block.first >= extent.lines.start and lines[-1].block.end <= extent.lines.stop:
        links, images = _among(layout.links, extent.boxes), _among(layout.images, extent.boxes)
    else:  # Its lines are part of a longer paragraph, whose pictures may be another event's.
        links, images = [box.link for line in lines for _, box in line.pieces if box.link], []
    return Card(title, pairs, without_other_events(lines, max(core)) if title.is_page_title else lines, links, images)


def _among(boxes: list[Box], orders: range) -> list[Box]:
    start, stop = (bisect_left(boxes, order, key=lambda box: box.order) for order in (orders.start, orders.stop))
    return boxes[start:stop]
