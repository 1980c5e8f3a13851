"""The events of a version, flattened into what both formats need."""

from collections.abc import Container
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, datetime
from decimal import Decimal, InvalidOperation
from zoneinfo import ZoneInfo

from artsdata_assets.graph.times.settling import on_venue_clocks
from artsdata_assets.model.event_days import day_of
from artsdata_assets.model.graph import Graph, Node, events, linked
from artsdata_assets.repairs.geography import PARTS as ADDRESS_PARTS
from artsdata_assets.report.listing import listing, names, status, text_in
from artsdata_assets.report.score import images
from artsdata_assets.sources.model import Source


@dataclass(frozen=True, slots=True, kw_only=True)
class FlatEvent:
    source: str
    saved: datetime
    id: str
    name: str
    start: date
    """A datetime if the site gives a time."""
    end: date | None
    status: str
    place: str
    address: list[str]
    """One text for each of `ADDRESS_PARTS`."""
    performers: list[str]
    organizers: list[str]
    price: Decimal | None
    """The lowest."""
    currency: str
    tickets: str
    url: str
    image: str
    description: str

    @property
    def order(self) -> tuple[str, str, str]:
        return self.start.isoformat(), self.name, self.id


def flattened_events(
    source: Source, graph: Graph, saved: datetime, language: str, ids: Container[str]
) -> list[FlatEvent]:
    """Returns the dated events that have these ids, with their times on their venues' clocks."""
    graph = on_venue_clocks(graph, source)
    zone = ZoneInfo(name) if (name := source.timezone or source.default_timezone) else None

    def flatten(event: Node, start: date) -> FlatEvent:
        row, offers = listing(graph, event, language), list(linked(graph, event, "offers"))
        price, currency = _lowest_price(offers)
        return FlatEvent(
            source=source.artifact,
            saved=saved,
            id="" if event.id.startswith("_:") else event.id,
            name=row.name,
            start=start,
            end=_moment(event.text("endDate"), zone),
            status=status(event),
            place=row.place,
            address=_address(graph, event, language),
            performers=names(graph, event, "performer", language),
            organizers=names(graph, event, "organizer", language),
            price=price,
            currency=currency,
            tickets=next((url for offer in offers for url in offer.texts("url")), ""),
            url=event.text("url") or row.page,
            image=next(images(graph, event), ""),
            description=text_in(event, "description", language),
        )

    starts = ((event, _moment(event.text("startDate"), zone)) for event in events(graph) if event.id in ids)
    return [flatten(event, start) for event, start in starts if start]


def _moment(text: str | None, zone: ZoneInfo | None) -> date | None:
    if text and "T" in text and day_of(text):
        with suppress(ValueError):
            moment = datetime.fromisoformat(text)
            return moment.replace(tzinfo=moment.tzinfo or zone)
    return day_of(text)


def _address(graph: Graph, event: Node, language: str) -> list[str]:
    for place in linked(graph, event, "location"):
        if address := next(linked(graph, place, "address"), None):
            return [_address_part(graph, address, part, language) for part in ADDRESS_PARTS]
        if one_line := place.text("address"):
            return [one_line, "", "", "", ""]
    return [""] * len(ADDRESS_PARTS)


def _address_part(graph: Graph, address: Node, part: str, language: str) -> str:
    """Returns one part of an address. In a pushed file, a country may be a node with a name."""
    text = text_in(address, part, language)
    return text_in(graph[text], "name", language) if text in graph else text


def _lowest_price(offers: list[Node]) -> tuple[Decimal | None, str]:
    prices = []
    for offer in offers:
        for text in offer.texts("price") + offer.texts("lowPrice"):
            with suppress(InvalidOperation):
                if (price := Decimal(text)) >= 0 and price.is_finite():
                    prices.append((price, offer.text("priceCurrency") or ""))
    return min(prices) if prices else (None, "")
