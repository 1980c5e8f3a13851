"""Adds what the register knows of a source's places and artists, wherever the graph has a gap."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec import Struct

from artsdata_assets.compare.authorities import authority_of
from artsdata_assets.decisions.model import Decision
from artsdata_assets.graph.assembly import Assembly
from artsdata_assets.graph.identity.minting import minted_id
from artsdata_assets.model.graph import Graph, Link, Node, Text, linked, text_of
from artsdata_assets.model.issues import Issue, IssueKind

FILLED = IssueKind(
    "register-filled",
    "note",
    "The site gives no value here, so it was taken from another source that describes the same thing.",
    "Le site ne donne aucune valeur ici : elle vient d’une autre source qui décrit le même élément.",
)
_PART_TYPES = {"address": "PostalAddress", "geo": "GeoCoordinates"}


class Fill(Struct, frozen=True):
    path: str
    """A property, or one of an `address` or a `geo`."""
    values: list[Text | Link]


class Supplement(Struct):
    """What the register has for one thing."""

    decisions: list[Decision]
    """Those made about it in other sources, as if made about this source's id."""
    fills: list[Fill]


class OwnWord(NamedTuple):
    """A source's graphs with nothing in them from the register."""

    stated: Graph
    decided: Graph
    """After its own decisions and its template."""
    decisions: list[Decision]


Consult = Callable[[OwnWord], dict[str, Supplement]]
"""Returns supplements by id."""


def with_carried(own: list[Decision], supplements: dict[str, Supplement]) -> list[Decision]:
    """Returns a source's decisions with those made elsewhere, oldest first. Its own files win over other sources'."""
    if not (carried := [decision for supplement in supplements.values() for decision in supplement.decisions]):
        return own
    return sorted(carried + own, key=lambda decision: int(decision.id) if decision.written_in == "store" else 0)


def fill_from_register(assembly: Assembly, supplements: dict[str, Supplement], site: str) -> list[Issue]:
    graph, issues = assembly.graph, []
    for node in [graph[key] for key in supplements if key in graph]:
        for fill in supplements[node.id].fills:
            part, _, name = fill.path.rpartition(".")
            holder = _part_of(graph, node, part, fill, site) if part else node
            if holder and _add(holder, name, fill.values):
                page, result = assembly.page_of.get(node.id, ""), "; ".join(map(text_of, fill.values))
                about = {"entity": node.id, "property": fill.path, "where": node.text("name") or ""}
                issues.append(FILLED.at(page, fill.values[0].origin.source, result, **about))
    return issues


def _part_of(graph: Graph, node: Node, name: str, fill: Fill, site: str) -> Node | None:
    """Returns a node's one address or position, which it is given if it has none."""
    if name not in node.properties:
        part = Node(minted_id(site, node.id, "register", name), [_PART_TYPES[name]], {})
        graph[part.id], node.properties[name] = part, [Link(part.id, fill.values[0].origin)]
    return next(linked(graph, node, name), None) if len(node.properties[name]) == 1 else None


def _add(node: Node, name: str, values: list[Text | Link]) -> bool:
    own = node.properties.get(name, [])
    match name:
        case "sameAs":
            known = {authority_of(iri) or iri for iri in (node.id, *node.texts(name))}
            values = [value for value in values if (authority_of(text_of(value)) or text_of(value)) not in known]
        case "alternateName":
            values = [value for value in values if text_of(value) not in (*node.texts("name"), *node.texts(name))]
        case _:
            # An id that equals its `url` would be replaced.
            values = [] if own else [value for value in values if text_of(value) != node.id]
    if values:
        node.properties[name] = own + values
    return bool(values)
