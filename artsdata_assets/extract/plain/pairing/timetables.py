"""Finds the several events that share one date: under a day's heading, in a cell of a grid, or in a timetable."""

from bisect import bisect_left, bisect_right
from itertools import pairwise

from msgspec.structs import replace

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.extract.plain.dating.model import Mention, Mentions
from artsdata_assets.extract.plain.layout.model import HEADINGS, Layout, Line
from artsdata_assets.extract.plain.pairing.extents import MAX_CARD_LINES
from artsdata_assets.extract.plain.pairing.model import Pair
from artsdata_assets.extract.plain.pairing.pairs import pair_within_rows
from artsdata_assets.extract.plain.pairing.reach import outranks
from artsdata_assets.extract.plain.titles.model import Title
from artsdata_assets.extract.plain.titles.scoring import Titles
from artsdata_assets.extract.plain.titles.weights import CLEAR, MARKED

MIN_TIMETABLE = 4


def with_same_day(pair: Pair, titles: Titles, mentions: Mentions, layout: Layout) -> list[Pair]:
    """Returns a pair for each title that looks like this one's, if the date heads them all."""
    row = pair.row
    if pair.title.is_page_title and (listed := _listed_below(pair, titles, mentions)):
        return [pair, *listed]
    # In a table, the rows of a day may leave their date to the first.
    stop = min(row.free.stop, row.container.end) if row.box.tag == "tr" and row.alike > 1 else row.lines.stop
    lines = _before_unread_day(
        range(pair.mention.lines[-1].index + 1, stop), pair.mention.line, pair.title.line, layout
    )
    if pair.title.line.index not in lines or pair.mention.is_prose:
        return [pair]
    path, lowest = pair.title.line.block.path, min(0, pair.title.score)
    placed = filter(None, (titles.at(index) for index in lines if layout.lines[index].block.path == path))
    alike = [t for t in placed if _look(t) == _look(pair.title) and t.score > pair.title.score - 2 * CLEAR]
    alike = [title for title in alike if title.score >= lowest]
    if len(alike) < 2:
        return [pair]
    each = [replace(pair, title=title, is_contested=pair.is_contested and not pair.title.is_name) for title in alike]
    times = [i for i in lines if (mention := mentions.by_line.get(i)) and mention.hours and not mention.occurrences]
    heads = [title.line.index for title in alike]
    times_follow = len({bisect_right(heads, time) for time in times} - {0}) == len(heads)
    times_lead = len({bisect_left(heads, time) for time in times} - {len(heads)}) == len(heads)
    if times_lead and not times_follow:
        spans = pairwise([lines.start, *(head + 1 for head in heads)])
        return [replace(one, own_time=range(*span)) for one, span in zip(each, spans, strict=True)]
    return each if times_follow or _are_separate_events(alike, pair) else [pair]


def _listed_below(pair: Pair, titles: Titles, mentions: Mentions) -> list[Pair]:
    """Returns the events of a page that lists one day: alike titles that lead to their pages, each above its times."""
    day = pair.mention
    if day.is_prose or day.hours or day.occurrences[0].end:
        return []
    lines = range(day.lines[-1].index + 1, pair.row.lines.stop)
    times = [i for i in lines if (time := mentions.by_line.get(i)) and time.is_bare and time.hours]
    marked = titles.contenders(lines) if len(times) >= MIN_TIMETABLE else []
    linked = (title for title in marked if title.link and title.is_echoed and title.score > 2 * CLEAR)
    alike = max(grouped(linked, _look).values(), key=len, default=[])
    heads = [title.line.index for title in alike]
    if len(alike) < 2 or len({bisect_right(heads, time) for time in times} - {0}) < len(heads):
        return []
    return [Pair(pair.row, title, title.score) for title in alike]


def _before_unread_day(lines: range, day: Line, title: Line, layout: Layout) -> range:
    """A heading like that of a day ends the day, though it is misspelt or says "Every week"."""
    is_above_cards = not day.role.endswith(".") and day.block.parent is not title.block.parent
    if not (day.block.tag in HEADINGS or is_above_cards) or day.style == title.style:
        return lines
    later = layout.lines[max(lines.start, day.index + 2) : lines.stop]
    alike = (line for line in later if line.style == day.style and line.block is not day.block)
    headings = (line.index for line in alike if line.block.tag in HEADINGS or line.block.parent is day.block.parent)
    return range(lines.start, next(headings, lines.stop))


def _are_separate_events(titles: list[Title], pair: Pair) -> bool:
    """Returns False for the acts of one evening: no heading is above them all, and they share a box and a link."""
    is_headed = pair.mention.is_in_grid or outranks(pair.mention.line, pair.title.line)
    if is_headed and (pair.title.score >= CLEAR or pair.title.line.block.tag == "li"):
        return True
    have_own_links = len({title.link.get("href") for title in titles if title.link}) == len(titles)
    return pair.row.alike > 1 and (have_own_links or _have_own_boxes(titles, pair))


def _have_own_boxes(titles: list[Title], pair: Pair) -> bool:
    """Returns True if each title is marked, and in one of a row of alike boxes that hold more than it."""
    others = [*titles[1:], titles[-2]]
    sides = [list(title.line.box.apart_from(other.line.box)) for title, other in zip(titles, others, strict=True)]
    boxes = [side[-1] for side in sides if side]
    are_cards = all(box.end - box.first > 1 and not box.holds(pair.mention.line.box) for box in boxes)
    are_alike = len(boxes) == len(titles) and len({(box.tag, box.parent) for box in boxes}) == 1
    return are_cards and are_alike and pair.title.score >= MARKED and boxes[0].tag != "p"


def _look(title: Title) -> object:
    """A cell that spans rows shifts the columns of the rows below it."""
    cell = title.line.cell
    if cell and cell.parent and cell.end - cell.first == 1:
        return title.line.block.path, cell.parent.end - cell.end
    return title.look if title.line.role.endswith(".") else title.line.style


def timetable(pairs: list[Pair], titles: Titles, mentions: Mentions, layout: Layout) -> list[Pair]:
    """Pairs repeated cards that have a title and a time, but no date, with the last date above them."""
    days = [mention for mention in mentions.days if not mention.is_prose and len(mention.occurrences) == 1]
    starts = [day.line.index for day in days]
    lists = _lists_of_times(mentions.times, starts, pairs)
    heads = {times[0].style: _count_heads(times, starts) for times in lists}
    taken = {pair.title.line for pair in pairs}
    own = {pair.mention for pair in pairs if pair.title.is_page_title and pair.title.is_echoed and pair.title.is_name}
    listed = {(p.row.container, p.title.look): p for p in pairs if p.row.container is not p.row.box}
    stops = dict(zip(days, [*starts[1:], len(layout.lines)], strict=False))
    spans: dict[Mention, range] = {}
    cards, followers = [], []
    for pair in pair_within_rows(lists, titles, layout, mentions):
        row, title, day = pair.row, pair.title, days[bisect_left(starts, pair.mention.line.index) - 1]
        has_date = bisect_left(starts, row.inside.start) != bisect_left(starts, row.inside.stop)
        is_step = day in own and not title.is_link
        if has_date or is_step or not row.is_card or title.line in taken or day.occurrences[0].end:
            continue
        is_marked = title.link or title.line.block.tag in HEADINGS or title.line.index not in mentions.by_line
        dated = replace(pair, row=replace(row, mention=day))
        if day not in spans:
            spans[day] = _before_unread_day(range(day.lines[-1].index + 1, stops[day]), day.line, title.line, layout)
        if pair.mention.line.index not in spans[day]:
            continue
        if model := listed.get((row.container, title.look)):  # Only the first card of a day has its date.
            followers += [] if _says_when(pair, model, mentions, layout) else [dated]
        elif title.score >= MARKED and is_marked and row.alike >= 1.5 * heads[pair.mention.style]:
            cards.append(dated)
    # The steps of one day's event have no pages of their own.
    are_events = len({pair.mention for pair in cards}) > 1 or all(pair.title.link for pair in cards)
    return followers + (cards if len(cards) >= MIN_TIMETABLE and are_events else [])


def _says_when(card: Pair, model: Pair, mentions: Mentions, layout: Layout) -> bool:
    """Returns True if a card has words such as "Every Tuesday" or "Until 5 May" where the others have their date."""
    day = model.mention.lines[-1]
    index = card.title.line.index + day.index - model.title.line.index
    is_filled = index in card.row.inside and layout.lines[index].style == day.style
    return is_filled and index != card.title.line.index and mentions.by_line.get(index) is not card.mention


def _lists_of_times(times: list[Mention], starts: list[int], pairs: list[Pair]) -> list[list[Mention]]:
    """Returns the alike times that outnumber the days above them, which are on the lines `starts`."""
    # The times under a card's title and date are that card's.
    titled = (pair for pair in pairs if pair.row.alike > 1 and pair.title.line.index < pair.mention.line.index)
    claimed = {index for pair in titled if pair.title.is_echoed for index in pair.row.lines[:MAX_CARD_LINES]}
    headed = (time for time in times if starts and time.line.index > starts[0] and not time.is_prose)
    return [
        alike
        for alike in grouped(headed, lambda time: time.style).values()
        if len(alike) >= max(MIN_TIMETABLE, _count_heads(alike, starts) + 1)
        and not claimed.issuperset(time.line.index for time in alike)
    ]


def _count_heads(times: list[Mention], starts: list[int]) -> int:
    return len({bisect_left(starts, time.line.index) for time in times})
