"""Keeps a graph whole: no link to a node that is absent, and no node that nothing needs."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache

from artsdata_assets.compare.authorities import authority_of
from artsdata_assets.compare.urls import host_of
from artsdata_assets.model.graph import Graph, Link, Node, Text, text_of
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.vocabulary import DERIVED_FROM, RANGES, family, is_a

LINK_DANGLING = IssueKind(
    "link-dangling",
    "drop",
    "A link points to an @id that no crawled page describes, or that is on several different things.",
    "Un lien pointe vers un @id qu'aucune page visitée ne décrit, ou qui désigne plusieurs éléments différents.",
)
NODE_ORPHANED = IssueKind(
    "node-orphaned",
    "drop",
    "An offer, an address or another detail is not attached to anything.",
    "Une offre, une adresse ou un autre détail n'est rattaché à rien.",
)

# Sites use a page's URL as an `@id`. These properties still mean the page, and not the node that has its URL.
PAGE_LINKS = frozenset({"url", "sameAs", DERIVED_FROM})


def is_dangling(iri: str, name: str, page: str) -> bool:
    """Returns whether a link that names no node needs one. An authority's id, a term or a web page does not."""
    if iri.startswith("_:"):
        return True
    if name in PAGE_LINKS or authority_of(iri):
        return False
    return _needs_a_node(name) or ("#" in iri and host_of(iri) == host_of(page))


@cache
def _needs_a_node(name: str) -> bool:
    ranges = RANGES.get(name, [])
    return "URL" not in ranges and any(family([kind]) or is_a([kind], "ContactPoint") for kind in ranges)


def add_links(node: Node, name: str, links: Sequence[Link]) -> None:
    if links:
        node.properties[name] = list(dict.fromkeys((*node.properties.get(name, ()), *links)))


def link_back(graph: Graph, events: Iterable[Node], name: str) -> None:
    """Gives the events that these name as their `subEvent` or `superEvent` the link in the other direction."""
    inverse = {"superEvent": "subEvent", "subEvent": "superEvent"}.get(name)
    back: dict[str, list[Link]] = {}
    for event in events:
        for value in event.properties.get(name, ()):
            back.setdefault(text_of(value), []).append(Link(event.id, value.origin.derived()))
    for target, links in back.items():
        if inverse and target in graph and graph[target].family == "Event":
            add_links(graph[target], inverse, links)


def stands_by_itself(node: Node) -> bool:
    """Returns whether a node is an event, or something that a page states at its top level."""
    return DERIVED_FROM in node.properties


def without_orphans(graph: Graph) -> Graph:
    needed = reachable(graph, (node.id for node in graph.values() if stands_by_itself(node)))
    return {node_id: node for node_id, node in graph.items() if node_id in needed}


def without(graph: Graph, ids: Iterable[str]) -> Graph:
    """Returns the graph less these nodes, the links to them, and all that was only there for them.

    An event stands on its own, but a series goes with its last performance. The graph given is not changed.
    """
    gone = {node_id for node_id in ids if node_id in graph}
    if not gone:
        return dict(graph)
    # A season may be a series of series.
    while emptied := _emptied_series(graph, gone) - gone:
        gone |= emptied
    wrappers = {node.id for node in graph.values() if not node.family and not gone.isdisjoint(references(node))}
    in_doubt = {node_id for node_id in reachable(graph, gone | wrappers) if graph[node_id].family != "Event"}
    kept = reachable(graph, graph.keys() - gone - in_doubt, avoiding=gone)
    gone = graph.keys() - kept
    return {node.id: _unlinked(node, gone) for node in graph.values() if node.id in kept}


def references(node: Node) -> Iterator[str]:
    """Yields the IRIs by which a node may point to others."""
    for name, values in node.properties.items():
        if name not in PAGE_LINKS:
            for value in values:
                if isinstance(value, Link):
                    yield value.iri


def relinked(values: Iterable[Text | Link], new_ids: Mapping[str, str]) -> list[Text | Link]:
    """Returns the values, with each link to one of these ids pointing to its new one."""
    return [Link(new_ids[v.iri], v.origin) if isinstance(v, Link) and v.iri in new_ids else v for v in values]


def nested_node(graph: Graph, name: str, value: Text | Link) -> Node | None:
    """Returns the place, person or part that a value links to. Another event is not nested in this one."""
    node = graph.get(value.iri) if isinstance(value, Link) and name not in PAGE_LINKS else None
    return node if node and node.family != "Event" else None


def reachable(graph: Graph, starts: Iterable[str], avoiding: Collection[str] = ()) -> set[str]:
    """Returns these nodes, and all that they refer to at any remove."""
    found = set(starts)
    pending = list(found)
    while pending:
        for target in references(graph[pending.pop()]):
            if target in graph and target not in found and target not in avoiding:
                found.add(target)
                pending.append(target)
    return found


def _emptied_series(graph: Graph, gone: set[str]) -> set[str]:
    return {node.id for node in graph.values() if node.groups_others and gone.issuperset(node.texts("subEvent"))}


def _unlinked(node: Node, gone: set[str]) -> Node:
    if gone.isdisjoint(references(node)):
        return node
    remaining = {
        name: [value for value in values if name in PAGE_LINKS or not (isinstance(value, Link) and value.iri in gone)]
        for name, values in node.properties.items()
    }
    return Node(node.id, node.types, {name: values for name, values in remaining.items() if values})
