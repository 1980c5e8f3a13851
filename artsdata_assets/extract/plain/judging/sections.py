"""Tells what the part of a page around a card is about: events, news, or events related to the page's own."""

import re
from bisect import bisect_left
from enum import Enum, auto
from urllib.parse import unquote

from artsdata_assets.dates.tokens import fold
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.model import Mentions
from artsdata_assets.extract.plain.layout.model import HEADINGS, Box, Layout, Line
from artsdata_assets.extract.plain.pairing.cards import Card

MAX_HEADING_LENGTH = 50
_SUBJECTS = words.NEWS, words.EVENTS, words.PAST_EVENTS, words.RELATED, words.OPENING_HOURS
_POST_URL = re.compile(r"/(?:19|20)\d\d/\d\d/")


class Topic(Enum):
    EVENTS = auto()
    PAST_EVENTS = auto()
    NEWS = auto()
    OPENING_HOURS = auto()
    UNKNOWN = auto()


class Sections:
    def __init__(self, layout: Layout, mentions: Mentions, cards: list[Card], url: str) -> None:
        titles = {card.title.line for card in cards}
        self._headings = [line for line in layout.lines if line not in titles and _is_heading(line)]
        self._postings = [line.index for line in mentions.postings]
        self._titles = sorted(line.index for line in titles)
        self._of_page = _topic_of_url(url)

    def topic_of(self, card: Card) -> Topic:
        """The first sign decides: a heading, the card's link, a posting date, a class, then the page's URL."""
        first, end = card.lines[0].index, card.lines[-1].index + 1
        is_post = bisect_left(self._postings, first) != bisect_left(self._postings, end)
        if self._dates_opening_hours(card):
            return Topic.OPENING_HOURS
        if card.title.is_page_title and self._of_page is not Topic.UNKNOWN:
            return self._of_page
        heading = self._heading_of(card)
        if heading and words.PAST_EVENTS.match(heading.folded):
            is_of_events = self._of_page is Topic.EVENTS or words.EVENTS.search(heading.folded)
            return Topic.PAST_EVENTS if is_of_events else Topic.UNKNOWN
        signs = (
            _topic_of_text(heading.folded) if heading else Topic.UNKNOWN,
            _topic_of_url(card.title.link.get("href")) if card.title.link else Topic.UNKNOWN,
            Topic.NEWS if is_post else Topic.UNKNOWN,
            _topic_of_classes(card),
            self._of_page,
        )
        return next((topic for topic in signs if topic is not Topic.UNKNOWN), Topic.UNKNOWN)

    def is_related(self, card: Card) -> bool:
        heading = self._heading_of(card)
        return bool(heading and words.RELATED.search(heading.folded))

    def _dates_opening_hours(self, card: Card) -> bool:
        """Returns True if the heading just above its first date is that of opening hours."""
        first = card.pairs[0].mention.line.index
        position = bisect_left(self._headings, first, key=lambda line: line.index)
        heading = self._headings[position - 1] if position else None
        is_between = heading and max(card.title.line.index, first - 3) < heading.index
        return bool(heading and is_between and words.OPENING_HOURS.search(heading.folded))

    def _holds_a_card(self, box: Box) -> bool:
        return bisect_left(self._titles, box.first) != bisect_left(self._titles, box.end)

    def _heading_of(self, card: Card) -> Line | None:
        """Returns the last heading above whose section holds the card."""
        position = bisect_left(self._headings, card.title.line.index, key=lambda line: line.index)
        for heading in reversed(self._headings[max(position - 3, 0) : position]):
            section = next((box for box in heading.box.lineage if self._holds_a_card(box)), None)
            if section and section.holds(card.title.line.box):
                return heading
        return None


def _is_heading(line: Line) -> bool:
    if len(line.text) > MAX_HEADING_LENGTH:
        return False
    is_marked = line.block.tag in HEADINGS or line.box.tag in ("b", "strong", "caption") or line.text.endswith(":")
    if is_marked or "title" in line.box.class_words:
        return any(subject.search(line.folded) for subject in _SUBJECTS)
    return bool(words.PAST_EVENTS.match(line.folded))


def _topic_of_text(folded: str) -> Topic:
    if words.OPENING_HOURS.search(folded):
        return Topic.OPENING_HOURS
    is_events, is_news = bool(words.EVENTS.search(folded)), bool(words.NEWS.search(folded))
    return Topic.UNKNOWN if is_events == is_news else Topic.EVENTS if is_events else Topic.NEWS


def _topic_of_url(url: str) -> Topic:
    """Only folders and short names count: the words of a long slug are those of a title."""
    path = fold(unquote(url.partition("?")[0].partition("//")[2].partition("/")[2] if "//" in url else url))
    names = [name for name in re.split("/", path.replace("_", "-")) if name.count("-") <= 2]
    topic = _topic_of_text(" ".join(names).replace("-", " "))
    return Topic.NEWS if topic is Topic.UNKNOWN and _POST_URL.search(url) else topic


def _topic_of_classes(card: Card) -> Topic:
    for box in card.title.line.box.lineage[:8]:
        is_events = not box.class_words.isdisjoint(words.EVENT_CLASSES)
        if is_events or not box.class_words.isdisjoint(words.NEWS_CLASSES):
            return Topic.EVENTS if is_events else Topic.NEWS
    return Topic.UNKNOWN
