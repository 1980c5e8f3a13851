"""The two forms that data takes here: a page's nested entities, and a source's flat graph.

Types and properties are bare schema.org terms (`startDate`), or full IRIs from other vocabularies. Every value
carries its origin, which takes no part in comparing or hashing it.
"""

from collections.abc import Iterator
from typing import TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.markup import Sighting
from artsdata_assets.model.origins import UNKNOWN, Origin
from artsdata_assets.model.shown_time import ShownTime
from artsdata_assets.vocabulary import Family, family


class _Plain(Struct, frozen=True, tag=True, array_like=True, gc=False):
    """msgspec's own `!=` would compare every field."""

    def __ne__(self, other: object) -> bool:
        return not self == other


class Text(_Plain, frozen=True):
    """An RDF literal. It has a language, a datatype (a full IRI) or neither."""

    text: str
    language: str = ""
    datatype: str = ""
    origin: Origin = UNKNOWN

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Text):
            return False
        return self.text == other.text and self.language == other.language and self.datatype == other.datatype

    def __hash__(self) -> int:
        return hash(self.text)


class Link(_Plain, frozen=True):
    """An absolute IRI."""

    iri: str
    origin: Origin = UNKNOWN

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Link) and self.iri == other.iri

    def __hash__(self) -> int:
        return hash(self.iri)


class Entity(Struct, tag=True, array_like=True):
    """A thing as one page describes it."""

    types: list[str]
    properties: "dict[str, list[Text | Link | Entity]]"
    id: str | None = None
    """The site's own `@id`, if it is an absolute IRI. `_:x` is a label that holds only within the page."""
    origin: Origin = UNKNOWN
    key: str = ""
    """Such as `#3`: what the page's issues call it until it has an id in the graph. Exact copies share one."""

    @property
    def family(self) -> Family | None:
        return family(self.types)


V = TypeVar("V", bound=Text | Link)


def text_of(value: Text | Link) -> str:
    return value.text if isinstance(value, Text) else value.iri


def repaired(old: Text | Link, new: V, kind: IssueKind) -> V:
    """Returns `new` as what a repair made of `old`: with its origin, its raw text and one more repair."""
    return replace(new, origin=old.origin.after(kind, raw="" if text_of(old) == text_of(new) else text_of(old)))


def id_text(value: Text | Link) -> str:
    """Returns the text from which ids are minted: the value's own, or what it was before a repair that keeps ids."""
    return value.origin.id_text or text_of(value)


def with_id_text(value: V, text: str) -> V:
    """Returns the value with another text for ids to be minted from."""
    return replace(value, origin=replace(value.origin, id_text=text))


class ReadEvent(Struct, array_like=True):
    """An event that was read without markup. It joins its page's entities only once it is found to be sure."""

    entity: Entity
    reader: str
    sure: bool
    sighting: Sighting
    issues: list[Issue]


class RepairedPage(Struct):
    url: str
    entities: list[Entity]
    issues: list[Issue] = field(default_factory=list)
    language: str | None = None
    alternates: dict[str, str] = field(default_factory=dict)
    tags: dict[str, str] = field(default_factory=dict)
    furniture: list[str] = field(default_factory=list)
    """The types of the markup that was about the page itself, and was left out."""
    is_feed: bool = False
    linked_from: str | None = None
    read_events: list[ReadEvent] = field(default_factory=list)
    left_out: list[Entity] = field(default_factory=list)
    """What a rule left out on purpose."""
    site_names: list[str] = field(default_factory=list)
    """What the markup about the page calls the site and its publisher."""
    shown_times: list[ShownTime] = field(default_factory=list)
    outdated_names: list[str] = field(default_factory=list)


class Node(Struct, array_like=True):
    """A subject of a graph. Only a graph read from someone else's file has blank nodes (`_:x`)."""

    id: str
    types: list[str]
    properties: dict[str, list[Text | Link]]

    @property
    def family(self) -> Family | None:
        return family(self.types)

    @property
    def groups_others(self) -> bool:
        """Whether it is a series with performances."""
        return "EventSeries" in self.types and "subEvent" in self.properties

    def texts(self, name: str) -> list[str]:
        """Returns a property's values as strings, be they literals or IRIs."""
        return [text_of(value) for value in self.properties.get(name, ())]

    def text(self, name: str) -> str | None:
        values = self.properties.get(name)
        return text_of(values[0]) if values else None


Graph = dict[str, Node]
"""Nodes by id."""


def linked(graph: Graph, node: Node, name: str) -> Iterator[Node]:
    """Yields the nodes that a property points to."""
    values = node.properties.get(name, ())
    return (graph[value.iri] for value in values if isinstance(value, Link) and value.iri in graph)


def events(graph: Graph) -> list[Node]:
    """Returns what users count as events, which leaves out a series that only groups others."""
    return [node for node in graph.values() if node.family == "Event" and not node.groups_others]
