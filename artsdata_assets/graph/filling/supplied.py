"""Repairs the values that a template or a decision supplies, and adds their nodes to a source's graph."""

from dataclasses import dataclass
from typing import Any

from artsdata_assets.compare.grouping import filed
from artsdata_assets.compare.names import name_key
from artsdata_assets.extract.canonical import canonical_node
from artsdata_assets.graph.filling.supplied_nodes import SuppliedNodes
from artsdata_assets.graph.identity.minting import minted_prefix
from artsdata_assets.graph.integrity import relinked
from artsdata_assets.graph.merging.distinguishing_keys import DistinguishingKeys, address_keys
from artsdata_assets.model.graph import Graph, Link, Node, Text, linked
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.markup import PageContext
from artsdata_assets.model.origins import UNKNOWN, Origin
from artsdata_assets.repairs import repair_values

Values = list[Text | Link]


@dataclass(slots=True)
class Supply:
    values: Values
    completed: list[tuple[Node, str]]
    """The site's own nodes that gained a property, because the value describes them more fully."""
    issues: list[Issue]
    """What repairs dropped or doubted in it, such as a misspelled key."""


class Supplier:
    """Adds supplied values' nodes to a graph. A venue or a company that the site has too stays one node."""

    def __init__(self, graph: Graph, site: str, timezone: str | None, origin: Origin = UNKNOWN) -> None:
        self._graph = graph
        self._site = site
        self._timezone = timezone
        self._origin = origin
        self._by_name = filed((node for node in graph.values() if node.family not in ("Event", None)), _names)

    def supply(
        self, owner: str, types: list[str], name: str, value: Any, language: str | None, origin: Origin | None = None
    ) -> Supply:
        """Returns the values of one property of `owner`. There are none if repairs could make nothing of `value`."""
        context = PageContext(f"{self._site}/", language)
        holder = canonical_node({"@type": types, name: value}, context.base)
        repaired, issues = repair_values(holder, name, origin or self._origin, context, self._timezone)
        supplied = SuppliedNodes(self._site)
        values, nodes = supplied.write(owner, name, repaired), supplied.graph
        twins = {node.id: twin for node in nodes.values() if (twin := self._twin(node, nodes))}
        twin_ids = {key: twin.id for key, twin in twins.items()}
        completed = []
        for node in nodes.values():
            properties = {key: relinked(values, twin_ids) for key, values in node.properties.items()}
            if twin := twins.get(node.id):
                completed += [(twin, key) for key in properties if key not in twin.properties]
                twin.properties = properties | twin.properties
            else:
                self._add(Node(node.id, node.types, properties))
        values = [value for value in relinked(values, twin_ids) if not self._is_absent(value)]
        return Supply(values, completed, [issue for issue in issues if issue.kind.level in ("drop", "doubt")])

    def _is_absent(self, value: Text | Link) -> bool:
        return (
            isinstance(value, Link) and value.iri.startswith(minted_prefix(self._site)) and value.iri not in self._graph
        )

    def _add(self, node: Node) -> None:
        # A part's id comes from its owner's, so the one in the graph is the same part as the site states it.
        if self._graph.setdefault(node.id, node) is node and node.family:
            for key in _names(node):
                self._by_name.setdefault(key, []).append(node)

    def _twin(self, node: Node, nodes: Graph) -> Node | None:
        if not node.family:
            return None
        if node.id in self._graph:
            return self._graph[node.id]
        keys = address_keys_of(node, nodes)
        namesakes = {other.id: other for key in _names(node) for other in self._by_name.get(key, ())}
        fitting = [other for other in namesakes.values() if not keys.contradicts(address_keys_of(other, self._graph))]
        return fitting[0] if len(fitting) == 1 else None


def _names(node: Node) -> set[tuple[str | None, str]]:
    return {(node.family, name_key(name, node.family)) for name in node.texts("name")}


def address_keys_of(node: Node, graph: Graph) -> DistinguishingKeys:
    address = next(linked(graph, node, "address"), None)
    parts = ("streetAddress", "addressLocality", "postalCode")
    return address_keys(*(address.text(part) or "" for part in parts)) if address else DistinguishingKeys()
