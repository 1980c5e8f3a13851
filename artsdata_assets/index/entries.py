"""What the index keeps of a version: an entry for each event, place, organization, person and other named thing."""

from datetime import UTC, date, datetime, time, timedelta, tzinfo

from msgspec import Struct

from artsdata_assets.graph.integrity import references, stands_by_itself
from artsdata_assets.knowledge.records import Record, records_of
from artsdata_assets.model.event_days import day_of
from artsdata_assets.model.graph import Graph, Node, linked
from artsdata_assets.model.moment import lasts_for_days, moment_of
from artsdata_assets.report.listing import names, status, text_in
from artsdata_assets.sources.settings.repairs import RepairSettings
from artsdata_assets.vocabulary import DERIVED_FROM

LANGUAGES = ("", "en", "fr")
"""The first stands for whichever the site gives first."""
ROLES = ("location", "performer", "organizer")


class Entry(Struct, array_like=True, gc=False):
    source: str
    id: str
    record: Record | None
    """None for what is never matched, such as a creative work."""
    names: list[str]
    pages: list[str]
    parts: list[str]
    """The ids of its offers, its address and the like."""
    labels: tuple[tuple[str, str], ...]
    """Its name and its place's, in each of `LANGUAGES`."""
    towns: list[str]
    start: str = ""
    last_day: str = ""
    over_at: int = 0
    """When its last day ends on the venue's clock, in seconds since 1970."""
    status: str = ""
    involves: tuple[str, ...] = ()
    """The ids of its places, performers and organizers."""
    keywords: tuple[str, ...] = ()
    """Their names."""

    @property
    def kind(self) -> str:
        return self.record.kind if self.record else ""


def entries_of(source: str, graph: Graph) -> list[Entry]:
    graph = _on_venue_clocks(graph)
    records = {record.id: record for record in records_of(source, graph)}
    site_zone = next(filter(None, (_offset(record.start) for record in records.values())), UTC)
    things = [node for node in graph.values() if node.id in records or _is_thing(node)]
    things += [Node(key, [], {}) for key in records if key not in graph]
    return [_entry(source, graph, node, records.get(node.id), site_zone) for node in things]


def _is_thing(node: Node) -> bool:
    """Returns False for a part of something else, such as an offer or an address."""
    return bool(node.family or stands_by_itself(node) or not node.types)


def _parts(graph: Graph, node: Node) -> list[str]:
    found: set[str] = set()
    owners = [node]
    while owners:
        for key in references(owners.pop()):
            if key in graph and key not in found and not _is_thing(graph[key]):
                found.add(key)
                owners.append(graph[key])
    return sorted(found)


def _on_venue_clocks(graph: Graph) -> Graph:
    """Converts the times in UTC that a pushed file, or a version from an earlier release, may have."""
    dated = (node for node in graph.values() if "startDate" in node.properties)
    if not any(moment_of(start).is_utc for node in dated for start in node.texts("startDate")):
        return graph
    from artsdata_assets.graph.times.settling import on_venue_clocks

    return on_venue_clocks(graph, RepairSettings())


def _entry(source: str, graph: Graph, node: Node, record: Record | None, site_zone: tzinfo) -> Entry:
    venues = list(linked(graph, node, "location"))
    pages = sorted({*node.texts("url"), *node.texts(DERIVED_FROM)})
    places = [node] if node.family == "Place" else venues
    towns = [town for place in places for at in linked(graph, place, "address") for town in at.texts("addressLocality")]
    entry = Entry(
        source, node.id, record, node.texts("name"), pages, _parts(graph, node), _labels(graph, node, venues), towns
    )
    if record and record.is_dated:
        entry.start, entry.status = record.start, status(node)
        entry.involves = tuple(value for role in ROLES for value in node.texts(role))
        entry.keywords = tuple(
            name for value in entry.involves for name in (graph[value].texts("name") if value in graph else [value])
        )
        start, end = record.moment, moment_of(node.text("endDate") or "")
        # A show that ends after midnight is not on the next day.
        entry.last_day = end.day if lasts_for_days(start, end) else start.day
        if last_day := day_of(entry.last_day):
            entry.over_at = _end_of(last_day, _offset(record.start) or site_zone)
    return entry


def _labels(graph: Graph, node: Node, venues: list[Node]) -> tuple[tuple[str, str], ...]:
    def label(language: str) -> tuple[str, str]:
        return text_in(node, "name", language), ", ".join(names(graph, node, "location", language))

    has_choice = any(len(named.properties.get("name", ())) > 1 for named in (node, *venues))
    return tuple(map(label, LANGUAGES)) if has_choice else (label(""),) * len(LANGUAGES)


def _offset(start: str) -> tzinfo | None:
    return datetime.fromisoformat(start).tzinfo if moment_of(start).instant else None


def _end_of(day: date, zone: tzinfo) -> int:
    return int(datetime.combine(day, time(), zone).timestamp() + timedelta(days=1).total_seconds())
