"""The JSON-LD that a webmaster could paste, for events that were read without schema.org markup."""

from typing import Any

import msgspec

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.extract.reader import Trust
from artsdata_assets.extract.registry import trust_of
from artsdata_assets.extract.standard_readers import RULES
from artsdata_assets.graph.integrity import nested_node
from artsdata_assets.model.graph import Graph, Link, Node, Text
from artsdata_assets.report.model import Snippet
from artsdata_assets.vocabulary import DERIVED_FROM, SCHEMA

MAX_DEPTH = 4
# These hold only our own ids and provenance, which mean nothing on the site.
LEFT_OUT = (DERIVED_FROM, "superEvent", "subEvent")


def snippets(graph: Graph, upcoming: list[Node]) -> list[Snippet]:
    """Returns a script for each page whose upcoming events have no markup, the soonest first."""
    unmarked = sorted(filter(_lacks_markup, upcoming), key=lambda event: (event.text("startDate"), event.id))
    by_page = grouped(unmarked, lambda event: event.text("url") or event.text(DERIVED_FROM) or "")
    return [Snippet(page, len(events), _script(graph, events)) for page, events in by_page.items()]


def _lacks_markup(event: Node) -> bool:
    starts = event.properties.get("startDate", ())
    readers = [start.origin.reader for start in starts if start.origin.kind == "page"]
    return bool(readers) and all(name == RULES.name or trust_of(name) < Trust.DECLARED for name in readers)


def _script(graph: Graph, events: list[Node]) -> str:
    objects = [{"@context": "https://schema.org"} | _object(graph, event) for event in events]
    text = msgspec.json.format(msgspec.json.encode(_one_or_all(objects)), indent=2).decode()
    escaped = text.replace("<", "\\u003c")  # A title must not end the script on the site that pastes it.
    return f'<script type="application/ld+json">\n{escaped}\n</script>'


def _object(graph: Graph, node: Node, depth: int = 0) -> dict[str, Any]:
    members = {"@type": _one_or_all(node.types)} if node.types else {}
    for name in sorted(node.properties.keys() - LEFT_OUT, key=lambda name: (name != "name", name != "startDate", name)):
        values = node.properties[name]
        is_translated = len({value.language for value in values if isinstance(value, Text)}) > 1
        members[name] = _one_or_all([_value(graph, name, value, is_translated, depth) for value in values])
    return members


def _value(graph: Graph, name: str, value: Text | Link, is_translated: bool, depth: int) -> Any:
    if isinstance(value, Text):
        return {"@value": value.text, "@language": value.language} if is_translated and value.language else value.text
    if depth < MAX_DEPTH and (nested := nested_node(graph, name, value)):
        return _object(graph, nested, depth + 1)
    return value.iri.replace(SCHEMA, "https://schema.org/", 1)


def _one_or_all(items: list[Any]) -> Any:
    return items[0] if len(items) == 1 else items
