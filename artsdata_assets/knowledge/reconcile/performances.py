"""The evidence that two sites list one performance: the same place, the same moment and the same show."""

from collections.abc import Hashable, Iterator
from functools import lru_cache
from typing import NamedTuple

from artsdata_assets.compare.clustering import Labels
from artsdata_assets.compare.grouping import filed
from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.titles import extras_in, title_parts
from artsdata_assets.knowledge.identifiers import ARTSDATA, issued_by
from artsdata_assets.knowledge.reconcile.evidence import Evidence, sharing
from artsdata_assets.knowledge.records import Record
from artsdata_assets.model.moment import may_coincide


class _Listing(NamedTuple):
    position: int
    source: str
    times: frozenset[str]
    """The time on the clock and, if an offset is stated, the instant. Empty for a date alone."""
    titles: frozenset[str]
    parts: frozenset[str]
    extras: frozenset[str]
    performers: frozenset[Hashable]


def evidence(events: list[Record], entity_of: dict[str, int]) -> Iterator[Evidence]:
    """Yields the evidence, strongest first. `entity_of` gives merged places and performers one number, by IRI."""

    def places(event: Record) -> set[Hashable]:
        return {entity_of.get(iri, iri) for iri in event.locations}

    for items in sharing(events, lambda event: [event.id, *issued_by(ARTSDATA, event.identifiers)]):
        # The dates of a run may all carry the identifier of the run.
        yield from (Evidence(found, "an identifier", certain=True) for found in _by_start(events, items))
    for items in sharing(events, lambda event: [*event.identifiers, *event.profiles]):
        # Any other identifier may be the play's, whoever stages it.
        for found in _by_start(events, items):
            stages = filed(found, lambda n: places(events[n]) or {None})
            yield from (Evidence(together, "a link, a start and a place") for together in sorted(stages.values()))
    for items in sharing(events, lambda event: [(place, day) for place in places(event) for day in event.moment.days]):
        if any(events[n].source != events[items[0]].source for n in items):
            yield from _same_show([_listing(n, events[n], entity_of) for n in items])


def doubts(event: Record) -> Labels:
    """Returns a label that keeps apart the events of one source: a site that lists two means two."""
    return {event.source: event.id}


def _same_show(listings: list[_Listing]) -> Iterator[Evidence]:
    """Yields the evidence among the listings of one day at one place, strongest first."""
    by_moment = filed(listings, lambda listing: listing.times).values()
    at_once = [list(found) for found in sorted({tuple(found) for found in by_moment if len(found) > 1})]
    has_date_alone = any(not listing.times for listing in listings)
    candidates = [
        *(found for together in at_once for found in _with_title(together)),
        *(found for together in at_once for found in _with_title_within(together)),
        *(found for together in at_once for found in filed(together, _cast).values()),
        *(found for found in (_with_title(listings) if has_date_alone else ()) if _is_one_time_and_a_date(found)),
    ]
    # When a site has two that fit, nothing tells which one the other site means.
    clear = (found for found in candidates if 1 < len(found) == len({listing.source for listing in found}))
    for items in dict.fromkeys(tuple(listing.position for listing in found) for found in clear):
        yield Evidence(list(items), "a show, a start and a place")


def _with_title(listings: list[_Listing]) -> list[list[_Listing]]:
    return sorted(filed(listings, lambda listing: listing.titles).values())


def _with_title_within(listings: list[_Listing]) -> list[list[_Listing]]:
    """Groups listings where one's title is a part of the others': "Hamlet" and "Hamlet – Théâtre des Marées"."""
    by_part = filed(listings, lambda listing: [(part, listing.extras) for part in listing.titles | listing.parts])
    return sorted(found for (part, _), found in by_part.items() if any(part in listing.titles for listing in found))


def _cast(listing: _Listing) -> list[Hashable]:
    """Returns a key for the cast: the same one, at one place and time, gives one show in any language."""
    return [(listing.performers, listing.extras)] if listing.performers else []


def _is_one_time_and_a_date(listings: list[_Listing]) -> bool:
    timed = [listing.times for listing in listings if listing.times]
    return len(timed) < len(listings) and (not timed or bool(frozenset.intersection(*timed)))


def _listing(position: int, event: Record, entity_of: dict[str, int]) -> _Listing:
    return _Listing(
        position,
        event.source,
        event.moment.times,
        *_titles(*event.names),
        frozenset(entity_of.get(iri, iri) for iri in event.performers),
    )


@lru_cache(maxsize=4096)
def _titles(*names: str) -> tuple[frozenset[str], frozenset[str], frozenset[str]]:
    """Returns the whole titles, their parts, and their words that mark an extra."""
    return (
        frozenset(name_key(name, "Event") for name in names),
        frozenset(part for name in names for part in title_parts(name)),
        frozenset(word for name in names for word in extras_in(name)),
    )


def _by_start(events: list[Record], items: list[int]) -> list[list[int]]:
    """Groups items by start. Those with a date alone, or nothing, go with the others if these have only one start."""
    if may_coincide(*(events[n].moment for n in items)):
        return [items]
    return sorted(filed(items, lambda n: events[n].moment.times or {events[n].start}).values())
