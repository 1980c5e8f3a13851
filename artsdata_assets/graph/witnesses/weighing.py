"""Turns what was read without markup into entities to publish, and suggestions to ask about."""

from collections import defaultdict
from collections.abc import Collection, Sequence
from datetime import date
from typing import NamedTuple

from msgspec.structs import replace

from artsdata_assets.graph.witnesses.alignment import aligned
from artsdata_assets.graph.witnesses.day_order import with_day_order
from artsdata_assets.graph.witnesses.doubts import doubts_of, worth_asking
from artsdata_assets.graph.witnesses.grouping import performances_of
from artsdata_assets.graph.witnesses.model import Performance, Witness, witnesses_of
from artsdata_assets.model.entities import first_text, marked_up_events, nested
from artsdata_assets.model.graph import Entity, RepairedPage
from artsdata_assets.model.suggestion import Suggestion


class Weighed(NamedTuple):
    pages: Sequence[RepairedPage]
    """Their sure read events have joined their entities."""
    suggestions: list[Suggestion]


def weigh(pages: Sequence[RepairedPage], today: date, accepted_layouts: Collection[str] = ()) -> Weighed:
    """Sorts read events into sure ones and suggestions. All are sure in a layout that a steward accepted."""
    if not any(page.read_events for page in pages):
        return Weighed(pages, [])
    pages = with_day_order(pages)
    performances = performances_of(witnesses_of(pages))
    doubts = doubts_of(performances, today, accepted_layouts)
    published: dict[str, list[tuple[Witness, Entity]]] = defaultdict(list)
    for performance in performances:
        for witness, entity in () if performance in doubts else aligned(performance):
            published[witness.page.url].append((witness, entity))
    suggestions = [_suggestion(*entry) for entry in worth_asking(doubts, performances, today).items()]
    return Weighed(
        [_with_events(page, published[page.url]) if page.read_events else page for page in pages],
        sorted(suggestions, key=lambda suggestion: (suggestion.start, suggestion.name, suggestion.page)),
    )


def _with_events(page: RepairedPage, events: list[tuple[Witness, Entity]]) -> RepairedPage:
    issues = [
        issue
        for witness, entity in events
        for issue in (witness.read.issues if witness.read else ())
        if issue.entity != entity.key or _is_still_stated(issue.property, witness, entity)
    ]
    # An event that lost its name or its date is no witness. The issue that says why is still worth reading.
    issues += [issue for read in page.read_events if read.sure and _is_unusable(read.entity) for issue in read.issues]
    # The description and the picture of a page that only lists events are none of theirs.
    only_lists = events and all(witness.is_card for witness, _ in events) and not marked_up_events(page)
    return replace(
        page,
        entities=page.entities + [entity for _, entity in events],
        issues=list(dict.fromkeys(page.issues + issues)),
        tags={} if only_lists else page.tags,
        read_events=[],
    )


def _is_still_stated(name: str, witness: Witness, entity: Entity) -> bool:
    return entity.properties.get(name) == witness.entity.properties.get(name)


def _is_unusable(entity: Entity) -> bool:
    return not (first_text(entity, "name") and first_text(entity, "startDate"))


def _suggestion(performance: Performance, doubts: list[str]) -> Suggestion:
    best, first = performance.best, performance.first
    return Suggestion(
        name=best.name,
        start=first.start_text.text,
        end=first_text(first.entity, "endDate"),
        place=next((first_text(place, "name") for place in nested(best.entity, "location")), ""),
        page=best.page.url,
        reader=best.reader,
        words=best.sighting.words or f"{best.name} | {best.start_text.origin.raw or best.start_text.text}",
        doubts=doubts,
        layout=best.layout,
    )
