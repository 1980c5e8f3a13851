"""Joining what extraction rules found on a page to the entity that the page itself describes."""

import html
from collections.abc import Container
from dataclasses import replace
from typing import Any

from artsdata_assets.extract.nodes import Literal, Node, Reference, descendants
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.markup import Addition
from artsdata_assets.vocabulary import RANGES, is_a

SEVERAL_ENTITIES = IssueKind(
    "rules-several-entities",
    "doubt",
    "The page has several entities of the type that the extraction rules describe, so the rules were not applied.",
    "La page a plusieurs entités du type que décrivent les règles d’extraction ; elles n’ont pas été appliquées.",
)
INCOMPLETE = IssueKind(
    "rules-incomplete",
    "note",
    "The extraction rules found no name, or no start date for an event, so no entity was made.",
    "Les règles d’extraction n’ont pas trouvé de nom, ou de date de début pour un événement ; rien n’a été créé.",
)
REPLACED = IssueKind(
    "rules-replaced",
    "repair",
    "An extraction rule replaced a value of the markup with what the page shows.",
    "Une règle d’extraction a remplacé une valeur du balisage par ce que la page affiche.",
)

_USUAL_TYPES = {"location": "Place", "offers": "Offer", "geo": "GeoCoordinates", "image": "ImageObject"}


def missing_properties(entity_type: str, found: Container[str]) -> str:
    """Names what an entity still needs. Without a name and a date, an "About us" page would become an event."""
    required = ["name", "startDate"] if is_a([entity_type], "Event") else ["name"]
    return ", ".join(name for name in required if name not in found)


def implied_types(name: str) -> list[str]:
    """Returns the type of a property's value, if there is no choice: a performer may be a person or a group."""
    types = [kind for kind in RANGES.get(name, ()) if kind not in ("Text", "URL")]
    return types if len(types) == 1 else [_USUAL_TYPES[name]] if name in _USUAL_TYPES else []


class Join:
    def __init__(self, addition: Addition, url: str, issues: list[Issue]) -> None:
        self._addition, self._url, self._issues = addition, url, issues

    def apply(self, found: Node, roots: list[Node]) -> None:
        """Adds the values of `found` to the page's one entity of its type, or makes it a root if there is none."""
        kind, nodes = self._addition.entity_type, descendants(roots)
        missing = missing_properties(kind, found.properties)
        # Readers that come after the rules guess more, so their entities count only when the rules cannot make one.
        matches = _of_type([node for node in nodes if node.block < found.block], kind)
        matches = matches or _of_type(nodes if missing else [], kind)
        if not _are_one_entity(matches):
            self._issues.append(SEVERAL_ENTITIES.at(self._url, kind))
        elif matches:
            for match in matches:
                self._fill(match, found, "")
        elif not missing:
            roots.append(found)
        elif self._addition.may_create:
            self._issues.append(INCOMPLETE.at(self._url, _text(found, "name"), where=missing))

    def _fill(self, node: Node, found: Node, path: str) -> None:
        if f"{path}@type" in self._addition.replaces:
            node.types = found.types or node.types
        for name, values in found.properties.items():
            stated = node.properties.setdefault(name, [])
            plain = [value for value in values if not isinstance(value, Node)]
            if plain and stated and self._replaces(node, found, path + name):
                if (old := _text(node, name)) != (new := _text(found, name)):
                    self._issues.append(REPLACED.at(self._url, old, new, property=name))
                stated.clear()
                node.added = [entry for entry in node.added if entry[1] != name]
            known = set(_texts(node, name))
            node.added += [(found.syntax, name, value) for value in plain if _as_text(value) not in known]
            stated += plain
            if nested := [value for value in values if isinstance(value, Node)]:
                self._fill_nested(node, name, nested, f"{path}{name}.")

    def _fill_nested(self, node: Node, name: str, nested: list[Node], path: str) -> None:
        """Completes the entities that a property already has, and adds those that are others."""
        values = node.properties[name] = [_as_node(value, name, node) for value in node.properties[name]]
        stated = [value for value in values if isinstance(value, Node)]
        for found in nested:
            same = [other for other in stated if self._may_describe(found, other, path)]
            if not same:
                same = [replace(found, properties={}, added=[])]
                values += same
            for other in same:
                self._fill(other, found, path)

    def _may_describe(self, found: Node, node: Node, path: str) -> bool:
        return all(
            _text(found, name).casefold() in map(str.casefold, _texts(node, name))
            for name in ("name", "price")
            if _text(found, name) and _text(node, name) and not self._replaces(node, found, path + name)
        )

    def _replaces(self, node: Node, found: Node, path: str) -> bool:
        """Returns whether the rules' value takes the place of this one. It always does that of a later reader."""
        return path in self._addition.replaces or node.block > found.block


def _as_node(value: Any, name: str, owner: Node) -> Any:
    """Returns a node for a link or a name, so that it can take properties. An address written as text stays so."""
    if isinstance(value, Reference):
        return Node(owner.syntax, owner.block, value.id)
    if isinstance(value, str) and value.strip() and name != "address":
        return Node(owner.syntax, owner.block, None, implied_types(name), {"name": [value]})
    return value


def _of_type(nodes: list[Node], kind: str) -> list[Node]:
    """Returns the nodes of exactly that type, or else those of its subtypes."""
    types = {node: [t if ":" in t else t[:1].upper() + t[1:] for t in node.types] for node in nodes}
    return [node for node in nodes if kind in types[node]] or [node for node in nodes if is_a(types[node], kind)]


def _are_one_entity(nodes: list[Node]) -> bool:
    """Returns True if the nodes have one name, and no reader gives two: a page may repeat itself in another syntax."""
    names = {html.unescape(_text(node, "name")).strip().casefold() for node in nodes} - {""}
    statements = {(node.syntax, node.id or node, _text(node, "startDate")) for node in nodes}
    return len(names) <= 1 and len(statements) == len({node.syntax for node in nodes})


def _as_text(value: Any) -> str:
    return "{…}" if isinstance(value, Node) else str(value[0] if isinstance(value, Literal | Reference) else value)


def _texts(node: Node, name: str) -> list[str]:
    return [_as_text(value) for value in node.properties.get(name, ())]


def _text(node: Node, name: str) -> str:
    return ", ".join(dict.fromkeys(_texts(node, name)))
