"""What was published for an event, as a line of text for each property."""

from artsdata_assets.graph.integrity import nested_node
from artsdata_assets.model.display_text import short
from artsdata_assets.model.graph import Graph, Link, Node, Text, text_of
from artsdata_assets.report.listing import text_in
from artsdata_assets.vocabulary import DERIVED_FROM, SCHEMA

MAX_LENGTH = 300
MAX_VALUES = 50
NOT_SHOWN = ("name", DERIVED_FROM)
FIRST = ("startDate", "endDate", "location", "performer", "organizer", "offers")
# What says most about a place, a person, an address or an offer, in reading order.
TELLING = (
    *("name", "address", "streetAddress", "addressLocality", "addressRegion", "postalCode", "addressCountry"),
    *("price", "lowPrice", "highPrice", "priceCurrency"),
)


class PublishedValues:
    """Describes the events of one graph. A place or a person that several share is described once."""

    def __init__(self, graph: Graph, language: str) -> None:
        self._graph, self._language = graph, language
        self._described: dict[str, str] = {}

    def of(self, event: Node) -> dict[str, str]:
        rest = sorted(event.properties.keys() - {*FIRST, *NOT_SHOWN})
        return {name: self._line(event, name) for name in (*FIRST, *rest) if event.properties.get(name)}

    def _line(self, event: Node, name: str) -> str:
        values = event.properties[name][:MAX_VALUES]
        if name == "description":
            line = text_in(event, name, self._language)
        else:
            line = "; ".join(dict.fromkeys(self._text(name, value) for value in values))
        return short(line, MAX_LENGTH)

    def _text(self, name: str, value: Text | Link) -> str:
        node = self._graph.get(value.iri) if isinstance(value, Link) and name == "superEvent" else None
        if node := node or nested_node(self._graph, name, value):
            return self._describe(node)
        return text_of(value).removeprefix(SCHEMA)

    def _describe(self, node: Node) -> str:
        if node.id not in self._described:
            self._described[node.id] = ""  # It ends a cycle.
            texts = (text_in(node, name, self._language) for name in TELLING if name in node.properties)
            parts = [self._describe(self._graph[text]) if text in self._graph else text for text in texts]
            link = node.text("url") or node.text("contentUrl") or ""
            if not parts or "Offer" in node.types:
                parts.append(link)
            self._described[node.id] = ", ".join(filter(None, parts)) or ", ".join(node.types)
        return self._described[node.id]
