"""What differs in one event, place or artist between two graphs, property by property."""

from collections.abc import Iterator
from itertools import takewhile

from msgspec import Struct

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.graph.integrity import PAGE_LINKS, nested_node
from artsdata_assets.model.graph import Graph, Link, Node, Text
from artsdata_assets.report.listing import names
from artsdata_assets.vocabulary import DERIVED_FROM, SCHEMA

# An offer's seller's address's country is as deep as sites go. The limit also ends cycles.
MAX_DEPTH = 5
MAX_VALUES_SHOWN = 10
MAX_LENGTH_SHOWN = 200


class Difference(Struct, frozen=True, omit_defaults=True):
    property: str
    """A path from the event, such as `offers.price`."""
    before: str
    after: str
    of: str = ""
    """The name of the performer or offer concerned, where there are several."""


class ComparedGraph:
    """A graph whose nested nodes are compared by what they say, since their blank or minted ids may differ."""

    def __init__(self, graph: Graph) -> None:
        self.graph = graph
        self._contents: dict[tuple[str, int], int] = {}

    def content(self, node: Node, depth: int = 0) -> int:
        """Returns a hash of all that a node says, with what is nested in it."""
        key = node.id, depth
        if key not in self._contents:
            self._contents[key] = hash(frozenset(self.facts(node, depth).items()))
        return self._contents[key]

    def facts(self, node: Node, depth: int = 0) -> dict[str, frozenset[object]]:
        facts: dict[str, frozenset[object]] = {"@type": frozenset(node.types)}
        for name, values in node.properties.items():
            if name != DERIVED_FROM:
                facts[name] = frozenset([self._meaning(name, value, depth) for value in values])
        return facts

    def values_not_in(self, other: frozenset[object], node: Node, name: str, depth: int) -> list[Text | Link]:
        return [value for value in node.properties.get(name, ()) if self._meaning(name, value, depth) not in other]

    def _meaning(self, name: str, value: Text | Link, depth: int) -> object:
        if nested := nested_node(self.graph, name, value):
            return self.content(nested, depth + 1) if depth < MAX_DEPTH else None
        return None if isinstance(value, Link) and value.iri.startswith("_:") else value


def differences(
    before: ComparedGraph, was: Node, after: ComparedGraph, now: Node, depth: int = 0
) -> Iterator[Difference]:
    """Yields what changed in one thing, and in what is nested in it."""
    old, new = before.facts(was, depth), after.facts(now, depth)
    if old == new:
        return
    for name in sorted(name for name in old.keys() | new.keys() if old.get(name) != new.get(name)):
        if name == "@type":
            yield Difference(name, ", ".join(was.types), ", ".join(now.types))
            continue
        gone = before.values_not_in(new.get(name, frozenset()), was, name, depth)
        added = after.values_not_in(old.get(name, frozenset()), now, name, depth)
        old_parts, new_parts = _by_name(before, name, gone), _by_name(after, name, added)
        edited = [key for key in old_parts if key in new_parts]
        has_several = len(now.properties.get(name, ())) > 1
        for key in edited:
            for inner in differences(before, old_parts[key], after, new_parts[key], depth + 1):
                of = inner.of or (", ".join(key) if has_several else "")
                yield Difference(f"{name}.{inner.property}", inner.before, inner.after, of)
        explained = {Link(parts[key].id) for parts in (old_parts, new_parts) for key in edited}
        gone, added = ([value for value in values if value not in explained] for values in (gone, added))
        if gone or added:
            yield Difference(name, *_excerpts(_shown(before, name, gone), _shown(after, name, added)))


def _by_name(version: ComparedGraph, name: str, values: list[Text | Link]) -> dict[tuple[str, ...], Node]:
    """Returns the nested nodes among these values that their names tell apart."""
    nodes = filter(None, (nested_node(version.graph, name, value) for value in values))
    namesakes = grouped(nodes, lambda node: tuple(node.texts("name")))
    return {key: found[0] for key, found in namesakes.items() if len(found) == 1}


def _shown(version: ComparedGraph, name: str, values: list[Text | Link]) -> str:
    shown = [_summary(version, name, value) for value in values[:MAX_VALUES_SHOWN]]
    return "; ".join(shown + ["…"] * (len(values) > MAX_VALUES_SHOWN))


def _summary(version: ComparedGraph, name: str, value: Text | Link) -> str:
    if isinstance(value, Text):
        return value.text
    nested = nested_node(version.graph, name, value)
    if nested is None:
        return value.iri.removeprefix(SCHEMA)
    keys = sorted(nested.properties.keys() - {DERIVED_FROM}, key=lambda key: (key != "name", key in PAGE_LINKS, key))
    return ", ".join(text for key in keys[:MAX_VALUES_SHOWN] for text in names(version.graph, nested, key)[:1])


def _excerpts(before: str, after: str) -> tuple[str, str]:
    """Returns two long texts from just before their first difference."""
    if max(len(before), len(after)) <= MAX_LENGTH_SHOWN:
        return before, after
    shared = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(before, after, strict=False))))
    start = max(0, shared - MAX_LENGTH_SHOWN // 4)
    end = start + MAX_LENGTH_SHOWN

    def excerpt(text: str) -> str:
        return ("…" if start else "") + text[start:end] + ("…" if len(text) > end else "")

    return excerpt(before), excerpt(after)
