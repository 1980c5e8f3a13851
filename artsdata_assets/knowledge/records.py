"""A record is what one source says of one event, place, organization or person, cut down to what identifies it."""

import re
from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from artsdata_assets.compare.authorities import IDENTIFIER_URL, identifier_at
from artsdata_assets.compare.coordinates import Point, point_at
from artsdata_assets.compare.names import town_key
from artsdata_assets.compare.urls import stated_id, url_key
from artsdata_assets.knowledge.identifiers import authority_named
from artsdata_assets.knowledge.names import OWL, WDT
from artsdata_assets.model.graph import Graph, Link, Node, events, linked
from artsdata_assets.model.iris import is_iri
from artsdata_assets.model.moment import Moment, moment_of
from artsdata_assets.sources.settings.fields import is_web_url
from artsdata_assets.vocabulary import Family

RecordType = Family | Literal["Agent", "EventSeries"]
"""An agent is a person or an organization: a performer that a source gives only as an identifier.

A series is no event here, though it often has the title, the place and the start of its first performance.
"""

_ROLES: dict[str, RecordType] = {"location": "Place", "performer": "Agent", "organizer": "Agent"}


class Record(Struct, array_like=True, gc=False):
    source: str
    stated_id: str
    id: str
    """Its IRI in the knowledge graph: the stated one, unless another source uses that for something else."""
    type: RecordType
    names: list[str]
    identifiers: list[str]
    profiles: list[str]
    """Its other `sameAs` links, as URL keys."""
    postal_code: str = ""
    start: str = ""
    locations: tuple[str, ...] = ()
    performers: tuple[str, ...] = ()
    town: str = ""
    point: Point | None = None

    @property
    def key(self) -> str:
        return f"{self.source} {self.stated_id}"

    @property
    def ids(self) -> list[str]:
        """Its id and, where a fragment was added to tell that from its `url`, the id as the site states it."""
        return list(dict.fromkeys((self.id, stated_id(self.id))))

    @property
    def former_key(self) -> str:
        """Its key without that fragment, as older versions and decisions have it."""
        return f"{self.source} {stated_id(self.stated_id)}"

    @property
    def kind(self) -> str:
        """Records merge only within a kind. Sites disagree on whether a performer is a person or a group."""
        return "Agent" if self.type in ("Person", "Organization") else self.type

    @property
    def is_dated(self) -> bool:
        return self.type in ("Event", "EventSeries")

    @property
    def moment(self) -> Moment:
        return moment_of(self.start)

    def __str__(self) -> str:
        return f"{self.id} ({', '.join([*self.names[:1], f'in {self.source}'])})"


def records_of(source: str, graph: Graph) -> list[Record]:
    performances = {node.id for node in events(graph)}
    records = {}
    for node in graph.values():
        if node.family:
            is_series = node.family == "Event" and node.id not in performances
            records[node.id] = _record(source, node, "EventSeries" if is_series else node.family, graph)
    for node in graph.values():
        for role, role_type in _ROLES.items():
            for iri in _links(node, role) if role in node.properties else ():
                if iri not in records and identifier_at(iri):
                    records[iri] = _record(source, graph.get(iri) or Node(iri, [], {}), role_type, graph)
    return [records[iri] for iri in sorted(records) if is_iri(iri)]


def _record(source: str, node: Node, record_type: RecordType, graph: Graph) -> Record:
    same = [*node.texts("sameAs"), *node.texts(f"{OWL}sameAs")]
    identifiers = {*map(identifier_at, [node.id, *same, *node.texts("identifier")]), *_coded_identifiers(node, graph)}
    profiles = {url_key(url) for url in same if is_web_url(url) and not IDENTIFIER_URL.match(url)}
    names = sorted({name for name in node.texts("name") if name.strip()})
    record = Record(source, node.id, node.id, record_type, names, sorted(filter(None, identifiers)), sorted(profiles))
    if record_type == "Place":
        record.postal_code = _postal_code(node, graph)
        towns = (town for address in linked(graph, node, "address") for town in address.texts("addressLocality"))
        record.town = town_key(next(towns, ""))
        points = (point_at(geo.text("latitude"), geo.text("longitude")) for geo in (*linked(graph, node, "geo"), node))
        record.point = next(filter(None, points), None)
    elif record.is_dated:
        record.start = min(node.texts("startDate"), default="")
        record.locations, record.performers = _links(node, "location"), _links(node, "performer")
    return record


def _coded_identifiers(node: Node, graph: Graph) -> Iterator[str | None]:
    """Yields the identifiers in `identifier: {propertyID: ISNI, value: ...}`, and in Wikidata's own properties."""
    pairs = [(name, node.texts(name)) for name in node.properties if name.startswith(WDT)]
    pairs += [
        (v.text("propertyID") or v.text("name") or "", v.texts("value")) for v in linked(graph, node, "identifier")
    ]
    for label, codes in pairs:
        authority = authority_named(label)
        yield from (identifier_at(code) or (authority.identifier(code) if authority else None) for code in codes)


def _postal_code(place: Node, graph: Graph) -> str:
    """Returns a place's postal code, or nothing if it states several or a placeholder."""
    written = (code for node in (place, *linked(graph, place, "address")) for code in node.texts("postalCode"))
    codes = {re.sub(r"[\W_]", "", code).upper() for code in written}
    code = codes.pop() if len(codes) == 1 else ""
    return code if len(code) > 3 and re.search(r"\d", code) and code.strip("0") else ""


def _links(node: Node, name: str) -> tuple[str, ...]:
    return tuple(sorted(value.iri for value in node.properties.get(name, ()) if isinstance(value, Link)))
