"""The canonical form: the same nested, compact JSON-LD for the same data, however a page spelled it."""

from collections import Counter, deque
from typing import Any

from artsdata_assets.extract.expansion import Expansion
from artsdata_assets.extract.nodes import Literal, Node, Reference, descendants
from artsdata_assets.extract.references import link_nodes
from artsdata_assets.extract.rules.additions import Join
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.markup import READERS_KEY, Block, Markup, PageContext
from artsdata_assets.vocabulary import COERCIONS, family

MAX_DEPTH = 24
"""Nodes within nodes. A deeper one starts an entity of its own."""
# A node is repeated wherever it is referred to, until the copies outweigh the page by this much.
_COPIES_FACTOR, _COPIES_ALLOWANCE = 10, 1_000_000


def canonical_entities(markup: Markup, url: str) -> tuple[list[Block], list[Issue]]:
    """Returns a block for each entity that nothing else on the page refers to, with what it refers to nested in it."""
    blocks, base = markup.blocks, markup.context.base
    expansion = Expansion(blocks, url)
    stated = [node for node in expansion.nodes if not blocks[node.block].addition]
    roots = _roots(link_nodes([node for node in stated if blocks[node.block].sure], base))
    top_nodes = {node.block: node for node in reversed(expansion.nodes)}
    for number, block in enumerate(blocks):
        if block.addition:
            Join(block.addition, url, expansion.issues).apply(top_nodes[number], roots)
    # A suggestion must not lend its values to what is published.
    roots += _roots(link_nodes([node for node in stated if not blocks[node.block].sure], base))
    nested = ((node, data, blocks[node.block]) for node, data in _Nesting(roots).entities())
    entities = [Block(node.syntax, data, block.sure, sighting=block.sighting) for node, data, block in nested]
    return entities, list(dict.fromkeys(expansion.issues))


def canonical_node(node: dict[str, Any], base: str) -> dict[str, Any]:
    """Returns the canonical form of one JSON-LD node that comes from no page, such as a template's."""
    blocks, _ = canonical_entities(Markup([Block("JSON-LD", node)], PageContext(base)), base)
    return blocks[0].data if blocks else {}


class _Nesting:
    def __init__(self, roots: list[Node]) -> None:
        self._nodes = descendants(roots)
        self._mentions = _count_mentions(self._nodes)
        self._waiting = deque(roots)
        self._written: dict[Node, list[dict[str, Any]]] = {}
        self._ancestors: set[Node] = set()
        self._labels: dict[Node, str] = {}
        self._allowance: int | None = None

    def entities(self) -> list[tuple[Node, dict[str, Any]]]:
        entities = []
        while self._waiting:
            if (node := self._waiting.popleft()) not in self._written:
                entities.append((node, self._write(node)))
        for node, label in self._labels.items():
            for copy in self._written[node]:
                copy["@id"] = label
        return entities

    def _write(self, node: Node) -> dict[str, Any]:
        data: dict[str, Any] = {}
        self._written.setdefault(node, []).append(data)
        if _has_iri(node) or self._mentions[node] > 1:
            data["@id"] = self._id(node)
        if node.types:
            data["@type"] = _one_or_many(node.types)
        self._ancestors.add(node)
        for name in sorted(node.properties):
            values = node.properties[name]
            if len(values) == 1:
                data[name] = self._value(values[0], name)
            else:
                data[name] = _one_or_many([self._value(value, name) for value in _distinct(values)])
        for reader, name, value in node.added:
            data.setdefault(READERS_KEY, {}).setdefault(reader, {}).setdefault(name, []).append(
                self._value(value, name)
            )
        self._ancestors.remove(node)
        return data

    def _value(self, value: Any, name: str) -> Any:
        if type(value) is str:
            return value
        if isinstance(value, Node):
            return self._write(value) if self._may_nest(value) else _link(self._id(value), name)
        if isinstance(value, Reference):
            # A label that no single node answers to must not be taken for one of ours.
            return _link(f"_:absent-{value.id[2:]}" if value.id.startswith("_:") else value.id, name)
        return {"@value": value.value, value.keyword: value.tag} if isinstance(value, Literal) else value

    def _may_nest(self, node: Node) -> bool:
        if len(self._ancestors) == MAX_DEPTH:
            self._waiting.append(node)
            return False
        if node not in self._written:
            return True
        if self._allowance is None:
            self._allowance = _COPIES_ALLOWANCE + _COPIES_FACTOR * sum(map(_weight, self._nodes))
        if node in self._ancestors or self._allowance < 0:
            return False
        self._allowance -= _weight(node)
        return True

    def _id(self, node: Node) -> str:
        """Returns a node's IRI, or a label of ours for a blank one, so that the page's own labels leave no trace."""
        return str(node.id) if _has_iri(node) else self._labels.setdefault(node, f"_:b{len(self._labels)}")


def _roots(nodes: list[Node]) -> list[Node]:
    """Returns the nodes that nothing refers to, and one from each circle of references that nothing else leads to."""
    mentions = _count_mentions(nodes)
    roots = {node for node in nodes if node not in mentions and (node.types or node.properties)}
    reached = set(descendants(list(roots)))

    def precedence(node: Node) -> tuple[bool, int, bool, bool, str]:
        iri = str(node.id) if _has_iri(node) else ""
        return "mainEntity" not in node.properties, -mentions[node], family(node.types) != "Event", not iri, iri

    circled = sorted((node for node in mentions if node not in reached), key=precedence)
    entrances = [node for node in circled if descendants([node], reached)]
    # An entrance that a later one leads to is not needed.
    reached = set()
    roots.update(node for node in reversed(entrances) if descendants([node], reached))
    return [node for node in nodes if node in roots]


def _count_mentions(nodes: list[Node]) -> Counter[Node]:
    return Counter(child for node in nodes for child in node.children())


def _has_iri(node: Node) -> bool:
    return node.id is not None and not node.id.startswith("_:")


def _link(iri: str, name: str) -> Any:
    """Returns a link as JSON-LD: as plain text where schema.org's context reads text as a link."""
    return iri if COERCIONS.get(name) == "@id" and not iri.startswith("_:") else {"@id": iri}


def _distinct(values: list[Any]) -> list[Any]:
    # Python holds that True == 1.
    return list({(type(v), v.id if isinstance(v, Reference) else v): v for v in values}.values())


def _one_or_many(values: list[Any]) -> Any:
    if all(type(value) is str for value in values):
        values = list(dict.fromkeys(values))
    return values[0] if len(values) == 1 else values


def _weight(node: Node) -> int:
    """Returns roughly a node's size in JSON, without the nodes in it."""
    values = [node.id, *node.types, *node.properties, *(v for values in node.properties.values() for v in values)]
    return sum(len(str(value.id if isinstance(value, Node) else value)) + 8 for value in values)
