"""Makes one node of the things that a steward merged. The oldest id stays, and the others fill that thing's gaps."""

import math
from collections.abc import Iterable, Iterator, Sequence

from msgspec.structs import replace

from artsdata_assets.compare.clustering import Cluster, join
from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.names import name_key
from artsdata_assets.decisions.model import Decision
from artsdata_assets.graph.corrections.issues import MERGED, UNUSABLE, Reporter
from artsdata_assets.graph.filling.supplied import Values, address_keys_of
from artsdata_assets.graph.identity.memory import Memory
from artsdata_assets.graph.integrity import PAGE_LINKS, references, relinked
from artsdata_assets.graph.merging.value_precedence import ONE_IN_ALL, ONE_NODE, choose
from artsdata_assets.model.departures import ABSORBED_BY
from artsdata_assets.model.graph import Graph, Link, Node, Text, events, linked, text_of
from artsdata_assets.model.moment import moment_of

_ONE_VALUE = ONE_IN_ALL | {"url"}


def sort_of(node: Node) -> str:
    """Returns what a node can be merged with. Sites disagree on whether a performer is a person or a group."""
    if node.family == "Event":
        return "series" if node.groups_others else "event"
    return "place" if node.family == "Place" else "artist" if node.family or not node.types else "detail"


class Joiner:
    """Applies a source's `merge` decisions, and remembers which ids gave way."""

    def __init__(self, decisions: Sequence[Decision], memory: Memory, reporter: Reporter) -> None:
        self._reporter = reporter
        self._merges = [decision for decision in decisions if decision.kind == "merge"]
        self._apart = [set(decision.references) for decision in decisions if decision.kind == "apart"]
        self._generations = {thing.id: thing.generation for thing in memory.things} if self._merges else {}
        self.aliases: dict[str, str] = {}
        """For each id that gave way, the one that stays."""
        self.absorbed: list[Node] = []

    def joined(self, graph: Graph) -> Graph:
        """Returns the graph with the merges made. The nodes of the graph given are not changed."""
        graph = self._merged(graph, self._groups(graph))
        return self._merged(graph, self._twin_events(graph)) if self.aliases else graph

    def _groups(self, graph: Graph) -> Iterator[tuple[Decision, list[str]]]:
        """Yields the ids of each thing, in the order in which they were named. Merges may form a chain."""
        ids = {subject.id: decision for decision in self._merges for subject in decision.subjects}
        clusters = {key: Cluster([key]) for key in ids}
        for decision in self._merges:
            join((clusters[subject.id] for subject in decision.subjects), decision.id)
        for group in grouped(ids, lambda key: clusters[key].current).values():
            known = [key for key in group if (key in graph or key in self._generations) and key not in self.aliases]
            nodes = [graph[key] for key in known if key in graph]
            if len(set(map(sort_of, nodes))) > 1:
                self._reporter.report(ids[known[-1]], UNUSABLE, nodes[0], "", ", ".join(known))
            elif nodes and len(known) > 1:
                yield ids[known[-1]], known

    def _twin_events(self, graph: Graph) -> Iterator[tuple[Decision, list[str]]]:
        """Yields the performances that differed only by venues which are now one."""
        venues = {self.aliases.get(s.id, s.id): decision for decision in self._merges for s in decision.subjects}

        def showing(event: Node) -> tuple[str, str, str]:
            title, start = name_key(event.text("name") or "", "Event"), moment_of(event.text("startDate") or "")
            return event.text("location") or "", title, start.key

        for (venue, *facts), twins in grouped(
            (e for e in events(graph) if e.text("location") in venues), showing
        ).items():
            ids = sorted(twin.id for twin in twins)
            if len(ids) > 1 and all(facts) and all(len(apart.intersection(ids)) < 2 for apart in self._apart):
                yield venues[venue], ids

    def _merged(self, graph: Graph, groups: Iterable[tuple[Decision, list[str]]]) -> Graph:
        graph, renamed = dict(graph), dict[str, str]()
        for decision, ids in list(groups):
            kept, *others = ids = sorted(ids, key=lambda key: self._generations.get(key, math.inf))
            nodes = [graph[key] for key in ids if key in graph]
            merged = Node(kept, nodes[0].types, nodes[0].properties)
            for other in nodes[1:]:
                merged = _completed(graph, merged, other)
            graph[kept] = merged = _with_other_names(merged, nodes, decision)
            renamed |= dict.fromkeys(others, kept)
            for gone in (graph.pop(key) for key in others if key in graph):
                self.absorbed.append(Node(gone.id, gone.types, gone.properties | {ABSORBED_BY: [Link(kept)]}))
                self._reporter.report(decision, MERGED, merged, "", gone.text("name") or gone.id, merged.text("name"))
        self.aliases = {old: renamed.get(new, new) for old, new in self.aliases.items()} | renamed
        return {key: _with_merged_links(node, renamed) for key, node in graph.items()} if renamed else graph


def _completed(graph: Graph, node: Node, other: Node) -> Node:
    """Returns a node with what only the other says. Its own address is completed too, unless the two disagree."""
    properties = dict(node.properties)
    for name, values in other.properties.items():
        properties[name] = _combined(graph, name, node.properties[name], values) if name in properties else values
    own, theirs = (next(linked(graph, place, "address"), None) for place in (node, other))
    if own and theirs and not address_keys_of(node, graph).contradicts(address_keys_of(other, graph)):
        graph[own.id] = Node(own.id, own.types, theirs.properties | own.properties)
    return Node(node.id, node.types or other.types, properties)


def _combined(graph: Graph, name: str, own: Values, others: Values) -> Values:
    nodes = [graph[v.iri] for v in (*own, *others) if isinstance(v, Link) and v.iri in graph and name not in PAGE_LINKS]
    if not nodes:
        return choose(name, [*own, *others], only_one=name in _ONE_VALUE).kept
    if name in ONE_NODE or not all(node.family for node in nodes):
        return own if any(text_of(value) in graph for value in own) else others
    return list(dict.fromkeys((*own, *others)))


def _with_other_names(node: Node, merged: list[Node], decision: Decision) -> Node:
    names = (name for other in merged for name in other.properties.get("name", ()) if isinstance(name, Text))
    lost = [replace(name, origin=decision.origin) for name in names if name.text not in node.texts("name")]
    if not lost or node.family == "Event":
        return node
    aliases = list(dict.fromkeys((*node.properties.get("alternateName", ()), *lost)))
    return Node(node.id, node.types, node.properties | {"alternateName": aliases})


def _with_merged_links(node: Node, renamed: dict[str, str]) -> Node:
    if renamed.keys().isdisjoint(references(node)):
        return node

    def moved(values: Values) -> Values:
        return [value for value in dict.fromkeys(relinked(values, renamed)) if text_of(value) != node.id]

    properties = {name: values if name in PAGE_LINKS else moved(values) for name, values in node.properties.items()}
    return Node(node.id, node.types, {name: values for name, values in properties.items() if values})
