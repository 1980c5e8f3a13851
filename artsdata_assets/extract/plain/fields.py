"""Recognises a card's other values: link, venue, address, tickets, price, image, description and mark."""

import re
from functools import lru_cache

from msgspec.structs import replace

from artsdata_assets.dates import find_phrases
from artsdata_assets.dates.tokens import fold
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.model import Mentions
from artsdata_assets.extract.plain.layout.model import Box, Layout, Line
from artsdata_assets.extract.plain.marks import mark_in
from artsdata_assets.extract.plain.model import Details, Value, text_of
from artsdata_assets.extract.plain.pairing.cards import Card
from artsdata_assets.extract.plain.places import place_in
from artsdata_assets.fetch.urls import resolve
from artsdata_assets.model.markup import PageContext

MAX_FIELD_LENGTH = 120
MARK_REACH = 10
MIN_DESCRIPTION_LENGTH = 60
MAX_DESCRIPTION_LENGTH = 2000
_BACKGROUND = re.compile(r"""url\(["']?([^"')]+)""")


class FieldReader:
    def __init__(self, layout: Layout, mentions: Mentions, context: PageContext, url: str) -> None:
        self._layout, self._mentions, self._context, self._url = layout, mentions, context, url

    def of_card(self, card: Card, dates_lines: set[int]) -> Details:
        """`dates_lines` are the rows of its several performances, whose marks are not the whole card's."""
        lines = [line for line in card.lines if line is not card.title.line or line.text != card.title.text]
        short = [line for line in lines if len(line.text) <= MAX_FIELD_LENGTH]
        venue, address = place_in(short, card.title.text, self._layout, self._mentions)
        url = Value(self._url, self._url) if card.title.is_page_title else self._link(card)
        tickets = self._tickets([link for link in card.links if link.first not in dates_lines])
        return Details(
            url=url,
            venue=venue,
            address=address,
            tickets=None if text_of(tickets) == text_of(url) else tickets,
            price=_price(short),
            image=self._image(card),
            description=self._description(lines, card),
            mark=_mark([line for line in short if line.index not in dates_lines and _is_near(line, card)]),
        )

    def of_row(self, details: Details, indices: range, card: Card) -> Details:
        """Returns a card's details with what the row of one performance says of that performance."""
        lines = [
            line for line in self._layout.lines[indices.start : indices.stop] if len(line.text) <= MAX_FIELD_LENGTH
        ]
        links = [box.link for line in lines for _, box in line.pieces if box.link]
        venue, address = place_in(lines, card.title.text, self._layout, self._mentions)
        is_of_another_day = details.venue and any(phrase.terms for phrase in find_phrases(details.venue.raw))
        return replace(
            details,
            venue=venue or (None if is_of_another_day else details.venue),
            address=address if venue and venue != details.venue else address or details.address,
            tickets=self._tickets(links) or details.tickets,
            price=_price(lines) or details.price,
            mark=_mark(lines) or details.mark,
        )

    def _absolute(self, written: str) -> Value | None:
        url = resolve(self._context.base, written) if written and not written.startswith("#") else None
        return Value(url, written) if url else None

    def _text_of(self, link: Box) -> str:
        lines = self._layout.lines[link.first : link.end] if link.first >= 0 else []
        pieces = (text for line in lines[:3] for text, box in line.pieces if box.link is link)
        return fold(" ".join("".join(pieces).split()) or link.get("title") or link.get("aria-label"))

    def _link(self, card: Card) -> Value | None:
        """Returns the link of the title, else that of "Read more" or of the picture."""
        others = [link for link in card.links if words.MORE.search(self._text_of(link))]
        pictures = [image.link for image in card.images[:1] if image.link]
        links = [link for link in (card.title.link, *others, *pictures) if link]
        found = (self._absolute(link.get("href")) for link in links if not words.IMAGE_FILE.search(link.get("href")))
        return next(filter(None, found), None)

    def _tickets(self, links: list[Box]) -> Value | None:
        offers = (link for link in links if len(text := self._text_of(link)) < 60 and words.TICKETS.search(text))
        return next(filter(None, (self._absolute(link.get("href")) for link in offers)), None)

    def _image(self, card: Card) -> Value | None:
        shared = [self._context.tags.get("og:image", "")] if card.title.is_page_title else []
        sources = [*shared, *(source for image in card.images[:5] for source in _sources(image))]
        return next(filter(None, (self._absolute(s) for s in sources if not words.DECORATION.search(s))), None)

    def _description(self, lines: list[Line], card: Card) -> Value | None:
        paragraphs: list[str] = []
        for line in lines:
            mention = self._mentions.by_line.get(line.index)
            if len(line.text) >= MIN_DESCRIPTION_LENGTH and (not mention or mention.is_prose):
                if paragraphs and sum(map(len, paragraphs)) + len(line.text) > MAX_DESCRIPTION_LENGTH:
                    break
                paragraphs += [] if words.ADDRESS.search(line.folded[:MAX_FIELD_LENGTH]) else [line.text]
        text = "\n\n".join(paragraphs)
        return Value(text, text) if text else None


def _price(lines: list[Line]) -> Value | None:
    """Returns the amount, or the lowest and the highest, on the first line that has any."""
    for line in lines:
        if words.CURRENCY.search(line.text) and (amounts := words.PRICE.findall(line.text)):
            amounts.sort(key=lambda amount: float(amount.strip("$£€ ").replace(",", ".")))
            return Value(" - ".join(dict.fromkeys((amounts[0], amounts[-1]))), line.text)
    free = next((line for line in lines if _is_free(line.folded)), None)
    return Value("0", free.text) if free else None


@lru_cache(maxsize=1024)
def _is_free(folded: str) -> bool:
    return any(map(words.FREE.match, words.BETWEEN_FIELDS.split(folded)))


def _is_near(line: Line, card: Card) -> bool:
    """Far down a page, "Sold out" is about something else."""
    return any(abs(line.index - near.index) <= MARK_REACH for near in (card.title.line, card.pairs[0].mention.line))


def _mark(lines: list[Line]) -> Value | None:
    return next((Value(mark, line.text) for line in lines if (mark := mark_in(line.text))), None)


def _sources(image: Box) -> list[str]:
    """A picture that is loaded late has a placeholder as its source. A narrow one is an icon."""
    if image.get("width").isdecimal() and len(image.get("width")) < 3 and int(image.get("width")) < 60:
        return []
    written = [image.get(name) for name in ("data-src", "data-lazy-src", "src")]
    return written + _BACKGROUND.findall(image.get("style"))
