"""Lists the titles that a date may belong to, each with its score less its distance from that date."""

import re
from bisect import bisect_left, bisect_right
from math import inf

from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.model import Mention, Mentions
from artsdata_assets.extract.plain.layout.model import HEADINGS, Box, Layout, Line
from artsdata_assets.extract.plain.pairing.rows import Row
from artsdata_assets.extract.plain.pairing.voting import Entry
from artsdata_assets.extract.plain.titles.model import Title
from artsdata_assets.extract.plain.titles.scoring import Titles
from artsdata_assets.extract.plain.titles.weights import BESIDE_DATE, CLEAR, MARKED

REACH = 14
"""How many lines a title may be from its date. The title of the page may be anywhere above."""
REACH_ABOVE_LIST = 40
REACH_OF_HEADING = 10
RIGHT_ABOVE = 5

# What a title loses by its distance from a date.
PER_LINE = 0.12
PER_LINE_BELOW = 0.6
"""Outside a repeated card, what comes far below a date is more often the next thing on the page."""
PER_BOX = 0.35
"""For each box that the date must leave to reach it; twice that if it is far below."""
IN_OTHER_SECTION = 1.0
IN_OTHER_CARD = 2.0
PAST_A_GAP = 1.5
LIKE_A_LABEL = 2.5
MAX_LOSS = 2.5
"""By lines and, for the title of the page, in all."""


class Reach:
    def __init__(self, titles: Titles, layout: Layout, mentions: Mentions) -> None:
        self._titles, self._lines, self._mentions = titles, layout.lines, mentions
        self._layout = layout
        self.dated = [mention.line.index for mention in mentions.days if not mention.is_prose]

    def within(self, row: Row, lines: range) -> list[Entry]:
        """Returns the candidates for one row's own title."""
        index, page = row.mention.line.index, self._titles.of_page
        first = max(lines.start, row.free.start)
        start = max(first, index - (REACH if row.alike == 1 else REACH_ABOVE_LIST))
        span = range(start, min(lines.stop, row.free.stop, index + REACH))
        near = self._titles.contenders(span) if row.alike > 2 and row.is_card else self._titles.within(span)
        titles = [title for title in near if not title.is_page_title and self._may_name(title, row)]
        is_in_reach = page and first <= page.line.index < min(lines.stop, index + REACH)
        if page and is_in_reach and page.line.index in row.inside and not any(_is_teaser(t, row, page) for t in titles):
            titles.insert(0, page)
        label = self._label_style(row)
        entries = [Entry(t, self.score(row, t) - LIKE_A_LABEL * (t.line.style == label)) for t in titles]
        return self._less_gaps(entries, row) if self._layout.gaps else entries

    def above(self, row: Row, *, is_first_list: bool, is_only_list: bool) -> list[Entry]:
        """Returns the candidates for the title of the list that starts with this row."""
        index, page = row.mention.line.index, self._titles.of_page
        near = self._titles.contenders(range(max(row.free.start, index - REACH_ABOVE_LIST), min(index, row.box.first)))
        titles = [title for title in near if title.score >= CLEAR and not title.is_page_title]
        if page and is_first_list and page.line.index < index:
            # The only list of a page is that page's, unless a title stands right above it.
            titles = [page, *(t for t in titles if index - t.line.index <= RIGHT_ABOVE or not is_only_list)]
        entries = (Entry(t, self.score(row, t, PER_LINE / 3)) for t in titles if t is page or self._may_name(t, row))
        clear = [entry for entry in entries if entry.score >= MARKED]
        return clear if clear or is_only_list else self._opening(near, row)

    def _opening(self, above: list[Title], row: Row) -> list[Entry]:
        """Returns the marked title that opens the card of one list among several, however long the text between."""
        marked = [title for title in above if title.score >= MARKED and title.is_name and not title.is_beside_date]
        openers = (title for title in marked if title.line.box.around(row.box).first == title.line.index)
        return [Entry(title, MARKED) for title in openers if not title.is_page_title][-1:]

    def is_under(self, subject: re.Pattern[str], title: Title, row: Row) -> bool:
        """Returns True if a heading on this subject comes after a title, and shortly before a date."""
        index = row.mention.line.index
        between = self._lines[max(title.line.index + 1, index - REACH_OF_HEADING) : index]
        headings = (line for line in between if line.block.tag in HEADINGS or line.box.tag in ("b", "strong"))
        return any(subject.search(line.folded) for line in headings)

    def score(self, row: Row, title: Title, per_line: float = PER_LINE) -> float:
        line = row.mention.line
        below = title.line.index - row.mention.lines[-1].index
        is_card = row.alike > 2 or (row.alike == 2 and len(row.inside) <= REACH)
        if is_card and title.line.index in row.inside and len(row.inside) <= REACH and not title.is_page_title:
            early = title.score - PER_LINE * (title.line.index - row.inside.start)  # A title comes early in its card.
            return early - BESIDE_DATE * self._is_a_detail(title, row)
        is_far_below = below > 1 and not (is_card and title.line.index in row.inside)
        left = list(line.box.apart_from(title.line.box))
        loss = PER_LINE_BELOW * (below - 0.8) if is_far_below else per_line * max(line.index - title.line.index, below)
        loss = min(loss, MAX_LOSS) + PER_BOX * len({box.end - box.first for box in left} - {1}) * (1 + is_far_below)
        if title.is_page_title:
            is_another = self.is_under(words.OTHER_EVENTS, title, row) or self.is_under(words.RELATED, title, row)
            return -inf if is_another else title.score - min(loss, MAX_LOSS)
        if entered := list(title.line.box.apart_from(line.box)):
            card = entered[-1]
            dates = bisect_left(self.dated, card.end) - bisect_left(self.dated, card.first)
            if dates > 1 and row.alike == 1:
                return -inf  # It is in another list.
            is_next_card = below > 0 and bool(left) and _are_twins(left[-1], card)
            loss += IN_OTHER_CARD * ((dates > 0 or is_next_card) and card.end - card.first > 1)
            loss += IN_OTHER_SECTION * any(box.tag in ("section", "article", "aside") for box in entered)
        if below > 0 or (row.alike == 1 and self._titles.at(line.index)):
            loss += IN_OTHER_CARD * self._is_past_another_day(row.mention, title.line)
        return title.score - loss

    def _less_gaps(self, entries: list[Entry], row: Row) -> list[Entry]:
        """A title past a rule or a blank line loses to one that is on the date's side."""
        stretch = self._layout.stretch_of(row.mention.line.index)
        near = [entry.title for entry in entries if entry.title.line.index in stretch or entry.title.is_page_title]
        if not any(title.is_name and title.score >= 0 for title in near):
            return entries
        return [Entry(title, score - PAST_A_GAP * (title not in near)) for title, score, _ in entries]

    def _is_a_detail(self, title: Title, row: Row) -> bool:
        """Returns True for the plain text beside a day or a time, under a line that may name the card."""
        if title.line.index not in self._mentions.by_line or title.score > MARKED:
            return False
        above = self._titles.within(range(row.inside.start, title.line.index))
        return any(other.is_name and other.line.index not in self._mentions.by_line for other in above)

    def _may_name(self, title: Title, row: Row) -> bool:
        """Returns False for a title that the layout gives to something else."""
        if title.is_site_name and row.alike > 2 and not title.link and title.line.block.tag == "h1":
            return False
        other = self._mentions.by_line.get(title.line.index)
        if other and other is not row.mention and other.occurrences and title.score < 2 * CLEAR:
            return other.is_prose and not row.mention.is_prose  # Else it is the next line of a hand-written list.
        if title.line.index > row.mention.lines[-1].index:
            return not self._starts_next_section(title, row)
        return not self._has_ended(title, row)

    def _has_ended(self, above: Title, row: Row) -> bool:
        """Returns True if a greater heading, an equal title or the date itself ends the section of a title."""
        is_heading, start = above.line.block.tag in HEADINGS, above.line.index + 2  # The next line may be its subtitle.
        is_outside = row.alike > 1 and above.line.index < row.inside.start
        if is_heading and is_outside and outranks(row.mention.line, above.line):
            return True
        between = self._lines[start : row.inside.start]
        passed = between if row.alike > 1 else self._lines[start : row.mention.line.index]
        if above.score >= CLEAR and any(self._is_like(above, line) for line in passed):
            return True
        rank = above.line.block.tag if is_heading else "h2"
        headings = (line for line in between if line.block.tag in HEADINGS and line.block.tag <= rank)
        return any(line.block.tag < rank or self._titles.at(line.index) for line in headings)

    def _starts_next_section(self, below: Title, row: Row) -> bool:
        """Only a date that stands by itself may come before its heading, unless all the cards of a list agree."""
        if row.alike > 1 and below.line.index in row.inside:
            return False
        if row.mention.is_prose or below.line.block.tag not in HEADINGS:
            return row.mention.is_prose
        if (cell := row.mention.line.cell) and cell.parent and not cell.parent.holds(below.line.box):
            return True
        own = self._titles.at(row.mention.line.index)
        names_itself = bool(own and own.is_name and own.score >= MARKED)
        says_more = names_itself or self._is_past_another_day(row.mention, below.line)
        return row.alike == 1 and says_more

    def _is_like(self, title: Title, line: Line) -> bool:
        other = self._titles.at(line.index) if line.style == title.line.style else None
        return bool(other and other.look == title.look and other.score >= CLEAR)

    def _label_style(self, row: Row) -> str | None:
        """Headings that are laid out like "Date and time", above a lone date, label other fields."""
        index = row.mention.line.index
        nearest = self._lines[max(index - 1, 0) : index + 1] if row.alike == 1 else []
        labels = (line for line in nearest if line.block.tag in HEADINGS and words.GENERIC.fullmatch(line.folded))
        return next((label.style for label in labels if not self._titles.at(label.index)), None)

    def _is_past_another_day(self, mention: Mention, title: Line) -> bool:
        first, last = sorted((mention.line.index, title.index))
        between = self.dated[bisect_right(self.dated, first) : bisect_left(self.dated, last)]
        days = (when.first_day for index in between for when in self._mentions.by_line[index].occurrences[:1])
        return any(day != when.first_day for day in days for when in mention.occurrences[:1])


def outranks(date: Line, title: Line) -> bool:
    """Returns True if a date is the greater heading, and so heads what follows it."""
    if title.block.tag in HEADINGS:
        return date.block.tag in HEADINGS and date.block.tag < title.block.tag
    return date.block.tag in HEADINGS | {"dt", "th"}


def _is_teaser(title: Title, row: Row, page: Title) -> bool:
    """Returns True for the linked title of another page that is beside a date, far from this page's title."""
    index = row.mention.line.index
    is_nearer = abs(title.line.index - index) <= 2 and abs(page.line.index - index) > RIGHT_ABOVE
    return is_nearer and title.is_link and title.is_echoed and title.score > 3 * CLEAR and not title.repeats(page)


def _are_twins(one: Box, other: Box) -> bool:
    is_card = min(box.end - box.first for box in (one, other)) > 2
    return is_card and (one.tag, one.get("class")) == (other.tag, other.get("class"))
