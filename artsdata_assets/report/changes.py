"""What changed between two versions, in terms of events."""

from collections.abc import Callable, Iterator
from datetime import date
from typing import Literal

from msgspec import Struct, field
from msgspec.structs import asdict

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.urls import stated_id
from artsdata_assets.model.departures import Departure, DepartureReason
from artsdata_assets.model.event_days import is_upcoming, start_day
from artsdata_assets.model.graph import Graph, Node, events
from artsdata_assets.model.moment import may_coincide, moment_of
from artsdata_assets.report.differences import ComparedGraph, Difference, differences
from artsdata_assets.report.listing import Listing, in_order, listing, names, status
from artsdata_assets.vocabulary import DERIVED_FROM

Upset = Literal["cancelled", "postponed", "rescheduled", "relocated", "moved-online"]
"""A change that someone with a ticket must hear of."""
UPSET_BY_STATUS: dict[str, Upset] = {
    "EventCancelled": "cancelled",
    "EventPostponed": "postponed",
    "EventRescheduled": "rescheduled",
    "EventMovedOnline": "moved-online",
}


class ChangedEvent(Listing):
    differences: list[Difference]
    upset: Upset | None = None
    is_upcoming: bool = False
    """Whether it is still to come, by its old date or its new one."""


class GoneEvent(Listing):
    reason: DepartureReason = "unknown"
    successor: str = ""
    """The id of the event that stands for it now, if one does."""


class Changes(Struct):
    """Each list is in order of date, and an event is in one of them at most."""

    added: list[Listing] = field(default_factory=list)
    changed: list[ChangedEvent] = field(default_factory=list)
    cancelled: list[ChangedEvent] = field(default_factory=list)
    gone: list[GoneEvent] = field(default_factory=list)
    unchanged: int = 0
    other_entities: int = 0
    """Places, organizations and people that are new, changed or gone."""


def compare(
    old: Graph,
    new: Graph,
    language: str = "",
    *,
    today: date = date.min,
    why_gone: Callable[[str], Departure] = lambda _: Departure("unknown"),
) -> Changes:
    """Returns the changes from `old` to `new`. `why_gone` is given the id of each event that is only in `old`."""
    if old == new:
        return Changes(unchanged=len(events(new)))
    before, after = ComparedGraph(old), ComparedGraph(new)
    changes = Changes(other_entities=_other_entities(before, after))
    for was, now in _pairs(events(old), events(new)):
        if was and not now:
            why = why_gone(was.id)
            row = asdict(listing(old, was, language))
            changes.gone.append(GoneEvent(**row, reason=why.reason, successor=why.successor))
        elif now and not was:
            changes.added.append(listing(new, now, language))
        elif was and now:
            _note_change(changes, before, was, after, now, language, today)
    for found in (changes.added, changes.changed, changes.cancelled, changes.gone):
        found.sort(key=in_order)
    return changes


def _pairs(old: list[Node], new: list[Node]) -> Iterator[tuple[Node | None, Node | None]]:
    """Yields old and new events in pairs: by id, by name and start, and by name and page where one has no date."""
    for key, may_pair in MATCHES:
        waiting, strangers = grouped(reversed(old), key), []
        paired: set[str] = set()
        for event in new:
            candidates = waiting.get(key(event))
            if candidates and may_pair(candidates[-1], event):
                paired.add(candidates[-1].id)
                yield candidates.pop(), event
            else:
                strangers.append(event)
        old, new = [event for event in old if event.id not in paired], strangers
    yield from ((event, None) for event in old)
    yield from ((None, event) for event in new)


def _name_and_start(event: Node) -> object:
    return frozenset(event.texts("name")), event.text("startDate")


def _name_and_page(event: Node) -> object:
    return frozenset(event.texts("name")), event.text("url") or event.text(DERIVED_FROM)


MATCHES: list[tuple[Callable[[Node], object], Callable[[Node, Node], bool]]] = [
    (lambda event: event.id, lambda was, now: not now.id.startswith("_:")),
    (lambda event: stated_id(event.id), lambda was, now: not now.id.startswith("_:")),
    (_name_and_start, lambda was, now: True),
    (_name_and_page, lambda was, now: not (start_day(was) and start_day(now))),
]


def _note_change(
    changes: Changes, before: ComparedGraph, was: Node, after: ComparedGraph, now: Node, language: str, today: date
) -> None:
    edits = list(differences(before, was, after, now))
    if was.id != now.id and not (was.id.startswith("_:") and now.id.startswith("_:")):
        edits.append(Difference("@id", was.id, now.id))
    if not edits:
        changes.unchanged += 1
        return
    upset, is_to_come = _upset(before.graph, was, after.graph, now), is_upcoming(was, today) or is_upcoming(now, today)
    found, told = (changes.cancelled, []) if upset == "cancelled" else (changes.changed, edits)
    row = asdict(listing(after.graph, now, language))
    found.append(ChangedEvent(**row, differences=told, upset=upset, is_upcoming=is_to_come))


def _upset(old: Graph, was: Node, new: Graph, now: Node) -> Upset | None:
    if status(now) != status(was) and status(now) in UPSET_BY_STATUS:
        return UPSET_BY_STATUS[status(now)]
    if not may_coincide(*(moment_of(event.text("startDate") or "") for event in (was, now))):
        return "rescheduled"
    before, after = _places(old, was), _places(new, now)
    return "relocated" if before and after and before.isdisjoint(after) else None


def _places(graph: Graph, event: Node) -> set[str]:
    """Returns the ids and names of its places, so that a place which keeps either is still the same."""
    ids = {key for key in event.texts("location") if not key.startswith("_:")}
    return ids | {name_key(name, "Place") for name in names(graph, event, "location")}


def _other_entities(before: ComparedGraph, after: ComparedGraph) -> int:
    def entities(version: ComparedGraph) -> set[tuple[object, int]]:
        nodes = (node for node in version.graph.values() if node.family not in (None, "Event"))
        return {
            (node.text("name") if node.id.startswith("_:") else node.id, version.content(node, 1)) for node in nodes
        }

    return len({key for key, _ in entities(before) ^ entities(after)})
