"""Writes each thing as one node, with all the facts of its mentions."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from artsdata_assets.compare.grouping import filed
from artsdata_assets.graph.integrity import LINK_DANGLING, is_dangling
from artsdata_assets.graph.merging.mentions import Mentions, Value
from artsdata_assets.graph.merging.model import Mention
from artsdata_assets.graph.merging.parts import same_parts
from artsdata_assets.graph.merging.things import Thing
from artsdata_assets.graph.merging.value_precedence import ONE_IN_ALL, ONE_NODE, agreed, choose
from artsdata_assets.model.graph import Entity, Graph, Link, Node, Text, text_of
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.moment import ends_before_it_starts
from artsdata_assets.model.origins import Origin, combined

VALUE_LOST = IssueKind(
    "merge-value-lost",
    "drop",
    "The site gives several values where only one is allowed. The one from the page most about it was kept.",
    "Le site donne plusieurs valeurs là où une seule est permise. Celle de la page la plus pertinente a été gardée.",
)
LOCATION_LOST = IssueKind(
    "merge-location-lost",
    "drop",
    "An event has several locations, and Artsdata takes only one. The physical one with the most detail was kept.",
    "Un événement a plusieurs lieux, et Artsdata n'en accepte qu'un. Le lieu physique le mieux décrit a été gardé.",
)
CONTACTS_COLLAPSED = IssueKind(
    "contact-points-collapsed",
    "repair",
    "The same contact point was given more than once, and now appears once.",
    "Le même point de contact était donné plusieurs fois, et n'apparaît plus qu'une fois.",
)


class Statement(NamedTuple):
    """One value that a mention gives for a property."""

    holder: Mention
    value: Value
    origin: Origin
    entities: Sequence[Entity] = ()
    """For a nested mention, the entities that describe it inside this holder."""


class NodeWriter:
    """Writes things into `graph`. Each must have its id, and its mentions in order of trust."""

    def __init__(self, mentions: Mentions, mint: Callable[..., str], issues: list[Issue]) -> None:
        self.graph: Graph = {}
        self.ids: dict[tuple[str, str], str] = {}
        """The node that each entity went into, by its page and its key."""
        self._mentions = mentions
        self._mint = mint
        self._issues = issues

    def write(self, thing: Thing) -> Node:
        node = self._write(thing.id, {mention: mention.entities for mention in thing.mentions})
        # The end may come from a mention whose start, in a wrong offset, has lost to another's.
        if len(thing.mentions) > 1 and ends_before_it_starts(node):
            self._report(VALUE_LOST, thing.mentions[0], node, "endDate", node.text("endDate"))
            del node.properties["endDate"]
        if thing.reasons and (names := node.properties.get("name")):
            names[0] = replace(names[0], origin=replace(names[0].origin, merged_by=thing.reasons))
        return node

    def _write(self, node_id: str, mentions: Mapping[Mention, Sequence[Entity]]) -> Node:
        """Writes a node from mentions, each with only those of its entities that describe this very node.

        Two events that give the same offer share its mention, but each has its own page and raw text for it.
        """
        types = sorted({name for mention in mentions for name in mention.types})
        node = self.graph[node_id] = Node(node_id, types, {})
        gathered: dict[str, list[Statement]] = {}
        for mention, entities in mentions.items():
            for entity in entities:
                self.ids.setdefault((entity.origin.pages[0], entity.key), node_id)
            for name in mention.properties:
                gathered.setdefault(name, []).extend(self._statements(node, mention, entities, name))
        for name, statements in gathered.items():
            if statements and (chosen := self._values(node, name, statements)):
                node.properties[name] = chosen
        return node

    def _statements(self, node: Node, holder: Mention, entities: Sequence[Entity], name: str) -> Iterator[Statement]:
        copies = _copies(entities, name) if len(holder.entities) > 1 else {}
        for value in holder.properties[name]:
            if isinstance(value, Mention):
                own = self._mentions.nested_in(entities, value)
                # One that the holder does not state was passed down to it, as from a series.
                origin = combined([entity.origin for entity in own]) if own else holder.entities[0].origin.derived()
                yield Statement(holder, value, origin, own or value.entities[:1])
                continue
            stated = copies.get(value, value) if copies else value
            found = self._mentions.resolve(stated, name, holder)
            if isinstance(found, Link) and is_dangling(found.iri, name, holder.page.url):
                self._report(LINK_DANGLING, holder, node, name, found.iri.partition(" ")[0])
            else:
                yield Statement(holder, found, stated.origin)

    def _values(self, node: Node, name: str, statements: list[Statement]) -> list[Text | Link]:
        holder, value, *_ = statements[0]
        if len(statements) == 1:
            if not isinstance(value, Mention):
                return [value]
            return _links(node, statements) if value.thing else self._write_parts(node, name, [statements])
        if name in ONE_NODE and (name != "location" or holder.family == "Event"):
            return self._only_node(node, name, statements)
        return _links(node, statements) + self._parts(node, name, statements) + self._plain(node, name, statements)

    def _plain(self, node: Node, name: str, statements: list[Statement]) -> list[Text | Link]:
        plain = [(value, holder) for holder, value, *_ in statements if not isinstance(value, Mention)]
        if not plain:
            return []
        first, holders = plain[0][1], dict(reversed(plain))
        is_single = name in ONE_IN_ALL or (name == "url" and first.family == "Event")
        kept, lost = choose(name, (value for value, _ in plain), only_one=is_single)
        for value in lost:
            holder = holders[value]
            # Each translation has a `url` of its own, and its page is among the event's sources anyway.
            if not (name == "url" and holder.language != first.language and text_of(value) == holder.page.url):
                self._report(VALUE_LOST, holder, node, name, text_of(value), text_of(kept[0]))
        return kept

    def _parts(self, node: Node, name: str, statements: list[Statement]) -> list[Text | Link]:
        parts = filed(statements, lambda s: [s.value] if isinstance(s.value, Mention) and not s.value.thing else [])
        groups = same_parts({part: stated[-1].holder for part, stated in parts.items()})
        if name == "contactPoint" and parts:
            holder, listed = Counter(s.holder for s in statements if s.value in parts).most_common(1)[0]
            if listed > len(groups):
                self._report(CONTACTS_COLLAPSED, holder, node, name, listed, len(groups))
        return self._write_parts(node, name, [[s for part in group for s in parts[part]] for group in groups])

    def _write_parts(self, node: Node, name: str, groups: list[list[Statement]]) -> list[Text | Link]:
        """Writes each group as a part. Its id comes from its owner and position, so a new price does not change it."""
        links: list[Text | Link] = []
        for position, statements in enumerate(groups):
            mentions: dict[Mention, list[Entity]] = {}
            for _, part, _, entities in statements:
                if isinstance(part, Mention):
                    mentions.setdefault(part, []).extend(entities)
            links.append(_link(self._write(self._mint(node.id, name, str(position)), mentions).id, statements))
        return links

    def _only_node(self, node: Node, name: str, statements: list[Statement]) -> list[Text | Link]:
        """Keeps the fullest of several locations or addresses, with what other pages say of the same one."""
        best = min(statements, key=lambda statement: _vagueness(statement.value))
        same = [best]
        for statement in statements:
            if not _is_same(statement.value, best.value, statement.holder, name):
                kind = LOCATION_LOST if name == "location" else VALUE_LOST
                self._report(kind, statement.holder, node, name, _label(statement.value), _label(best.value))
            elif statement is not best:
                same.append(statement)
        if not isinstance(best.value, Mention):
            return self._plain(node, name, same)
        return _links(node, same) if best.value.thing else self._write_parts(node, name, [same])

    def _report(self, kind: IssueKind, holder: Mention, node: Node, name: str, *values: object) -> None:
        self._issues.append(kind.at(holder.page.url, *values, entity=node.id, property=name))


def _copies(entities: Sequence[Entity], name: str) -> dict[Text | Link, Text | Link]:
    """Returns a property's plain values, each with the origin that these entities together give it."""
    stated = (value for entity in entities for value in entity.properties.get(name, ()))
    return {value: value for value in agreed(value for value in stated if not isinstance(value, Entity))}


def _link(iri: str, statements: list[Statement]) -> Link:
    return Link(iri, combined([statement.origin for statement in statements]))


def _links(node: Node, statements: list[Statement]) -> list[Text | Link]:
    """Returns a link to each other thing that these statements name."""
    by_id = filed(statements, lambda s: [s.value.thing.id] if isinstance(s.value, Mention) and s.value.thing else [])
    return [_link(target, same) for target, same in by_id.items() if target != node.id]


def _vagueness(value: Value) -> tuple[int, ...]:
    if not isinstance(value, Mention):
        return (1, isinstance(value, Text))
    if "VirtualLocation" in value.types:
        return (2,)
    if value.family != "Place":
        return (0, 0, -len(value.properties))
    stated = value.thing.mentions if value.thing else [value]
    return (0, -sum(any(name in mention.properties for mention in stated[:5]) for name in ("name", "address")))


def _is_same(value: Value, best: Value, holder: Mention, name: str) -> bool:
    """Returns whether two values are one. Parts of different holders are, but two of the same holder are not."""
    if value == best or not (isinstance(value, Mention) and isinstance(best, Mention)):
        return value == best
    if value.thing or best.thing:
        return value.thing is best.thing
    return value.types == best.types and len(holder.properties[name]) == 1


def _label(value: Value) -> str:
    if not isinstance(value, Mention):
        return text_of(value)
    names = ("name", "url", "streetAddress", "addressLocality", "latitude", "longitude")
    return ", ".join(filter(None, map(value.text, names))) or " ".join(value.types)
