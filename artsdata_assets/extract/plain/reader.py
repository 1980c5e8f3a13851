"""The reader of plain HTML, which writes the events that a page displays as JSON-LD."""

from collections.abc import Iterator
from typing import Any

from artsdata_assets.dates.year_memory import GUESSES
from artsdata_assets.extract.plain.model import Details, Doubt, PlainEvent, text_of
from artsdata_assets.extract.reader import Finding, Reader, Reading, Trust
from artsdata_assets.model.markup import Block, Sighting
from artsdata_assets.vocabulary import SCHEMA


def as_json_ld(event: PlainEvent) -> dict[str, Any]:
    details, when = event.details, event.when
    is_sold_out = text_of(details.mark) == "SoldOut"
    return _node(
        "Event",
        name=event.name.text,
        startDate=when.start,
        endDate=when.end,
        doorTime=when.doors,
        url=text_of(details.url),
        image=text_of(details.image),
        description=text_of(details.description),
        eventStatus=details.mark and not is_sold_out and f"{SCHEMA}{details.mark.text}",
        location=_node("Place", name=text_of(details.venue), address=text_of(details.address)),
        offers=_offer(details, is_sold_out),
    ) | {"@context": SCHEMA}


def _offer(details: Details, is_sold_out: bool) -> dict[str, Any]:
    availability = is_sold_out and f"{SCHEMA}SoldOut"
    return _node("Offer", url=text_of(details.tickets), price=text_of(details.price), availability=availability)


def _node(type_name: str, **properties: Any) -> dict[str, Any]:
    """Returns a node with the properties that have a value, or nothing if none has."""
    stated = {name: value for name, value in properties.items() if value}
    return {"@type": type_name} | stated if stated else {}


def _is_wanted(reading: Reading) -> bool:
    """Rules that make events take the place of the visible text."""
    settings = reading.settings
    has_rules = any(rule_set.makes_events for rule_set in settings.html_extract_config)
    return settings.read_visible_text and reading.document.is_page and not has_rules


def _read(reading: Reading) -> Iterator[Finding]:
    from artsdata_assets.extract.markup_gaps import MarkupGaps

    if not reading.quick_look.may_show_a_date or not (gaps := MarkupGaps(reading)).may_exist():
        return
    from artsdata_assets.extract.plain.page import read_events

    document, context = reading.document, reading.markup.context
    displayed = read_events(document.tree, document.url, context, reading.as_of, memory=reading.years)
    reading.displayed = displayed
    hidden_names = gaps.hidden_names() if any(event.is_own for event in displayed) else []
    context.outdated_names = gaps.outdated_names(displayed)
    for event in gaps.filled_by(displayed, context.outdated_names):
        doubts = [doubt.value for doubt in Doubt if doubt in event.doubts]
        sighting = Sighting(event.layout, event.words, doubts, event.is_own, event.when.year_source in GUESSES)
        sighting.day_first = event.day_first
        sighting.hidden_names = hidden_names if event.is_own else []
        yield Block(PLAIN_HTML.name, as_json_ld(event), sure=event.is_sure, sighting=sighting)


PLAIN_HTML = Reader("Visible text", Trust.VISIBLE_TEXT, _is_wanted, _read)
