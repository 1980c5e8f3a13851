"""Sorts changes for people: those that affect an audience come first, and one that many events share is told once."""

from collections import Counter
from collections.abc import Callable, Hashable

from msgspec import Struct
from msgspec.structs import asdict, replace

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.report.changes import ChangedEvent, Changes, GoneEvent, Upset
from artsdata_assets.report.differences import Difference
from artsdata_assets.report.listing import Listing, in_order

MANY_ALIKE = 3
"""From this many events, one difference is told once."""
MANY_UNALIKE = 10
"""From this many, so is a property that changed differently in each, as when all the pictures move."""
PROPERTIES_OF_AN_UPSET = ("eventStatus", "startDate", "endDate", "doorTime", "location")


class SharedChange(Struct):
    difference: Difference
    """That of the first event, unless `is_alike`."""
    events: list[str]
    """Their ids, by date."""
    place: str
    """Set when the difference is within the one place of all these events."""
    is_alike: bool = True


class UrgentChange(Struct):
    """What happened to one upcoming event, or to several in the same way."""

    kind: Upset
    events: list[ChangedEvent]
    """By date, each with only the differences that are told here."""


class ChangeSummary(Struct):
    urgent: list[UrgentChange]
    shared: list[SharedChange]
    """Those of the most events first."""
    others: list[ChangedEvent]
    """The events that still have something to tell, with only those differences."""
    added: list[Listing]
    gone: list[GoneEvent]
    """Like `added`, without the events that moved and got a new id."""


def summarize(changes: Changes) -> ChangeSummary:
    upset = [event for event in (*changes.cancelled, *changes.changed) if event.upset and event.is_upcoming]
    moves = _moves_with_new_ids(changes)
    upset += moves.values()
    urgent = _urgent([_with_only(event, _tells_an_upset) for event in sorted(upset, key=in_order)])
    told = {(e.id, difference) for change in urgent for e in change.events for difference in e.differences}

    def untold(event: ChangedEvent) -> ChangedEvent:
        return _with_only(event, lambda difference: (event.id, difference) not in told)

    shared = []
    for key, least in ((_alike, MANY_ALIKE), (_same_property, MANY_UNALIKE)):
        pairs = [(event, difference) for event in changes.changed for difference in untold(event).differences]
        for group in grouped(pairs, key).values():
            if len(ids := list(dict.fromkeys(event.id for event, _ in group))) >= least:
                first, difference = group[0]
                place = first.place if key is _alike and _is_of_a_place(difference) else ""
                shared.append(SharedChange(difference, ids, place, is_alike=key is _alike))
                told.update((event.id, difference) for event, difference in group)
    shared.sort(key=lambda change: -len(change.events))
    others = [event for event in map(untold, changes.changed) if event.differences]
    arrivals = {event.id for event in moves.values()}
    added = [event for event in changes.added if event.id not in arrivals]
    return ChangeSummary(urgent, shared, others, added, [event for event in changes.gone if event.id not in moves])


def _moves_with_new_ids(changes: Changes) -> dict[str, ChangedEvent]:
    """Returns, by their old ids, the upcoming events that are gone because they were added at another time."""
    added = {event.id: event for event in changes.added}
    return {
        was.id: ChangedEvent(
            **asdict(now),
            differences=[Difference("startDate", was.start, now.start)],
            upset="rescheduled",
            is_upcoming=True,
        )
        for was in changes.gone
        if was.reason == "moved" and (now := added.get(was.successor))
    }


def _urgent(events: list[ChangedEvent]) -> list[UrgentChange]:
    """Gives each event its own entry, unless many have moved from one place to another."""
    moves = Counter(tuple(event.differences) for event in events if event.upset == "relocated")

    def key(event: ChangedEvent) -> Hashable:
        return tuple(event.differences) if moves[tuple(event.differences)] >= MANY_ALIKE else event.id

    return [UrgentChange(group[0].upset, group) for group in grouped(events, key).values() if group[0].upset]


def _alike(pair: tuple[ChangedEvent, Difference]) -> Hashable:
    event, difference = pair
    return difference, event.place if _is_of_a_place(difference) else ""


def _same_property(pair: tuple[ChangedEvent, Difference]) -> Hashable:
    return pair[1].property


def _is_of_a_place(difference: Difference) -> bool:
    return difference.property.startswith("location.")


def _tells_an_upset(difference: Difference) -> bool:
    return difference.property in PROPERTIES_OF_AN_UPSET


def _with_only(event: ChangedEvent, is_kept: Callable[[Difference], bool]) -> ChangedEvent:
    return replace(event, differences=list(filter(is_kept, event.differences)))
