"""Flat graphs from the nested markup of `samples`, with no repair on the way."""

from artsdata_assets.extract.contexts import as_list
from artsdata_assets.knowledge.intake.preparing import valid_lines
from artsdata_assets.model.graph import Link, Node, Text
from artsdata_assets.vocabulary import DERIVED_FROM, SCHEMA, XSD

SITE = "https://venue.example"


def graph_of(*entities):
    """Equal nested objects are one node. An entity comes from `page`, or else from a page named by its position."""
    graph, ids = {}, {}

    def value_of(name, value):
        if isinstance(value, Text | Link):
            return value
        if isinstance(value, dict):
            return Link(add(value, f"{SITE}/genid/{ids.setdefault(repr(value), len(ids))}"))
        if value.startswith(("http://", "https://")):
            return Link(value)
        if name in ("eventStatus", "eventAttendanceMode"):
            return Link(SCHEMA + value)
        if name in ("startDate", "endDate"):
            return Text(value, datatype=XSD + ("dateTime" if "T" in value else "date"))
        return Text(value)

    def add(entity, default_id):
        properties = {
            DERIVED_FROM if name == "page" else name: [value_of(name, value) for value in as_list(values)]
            for name, values in entity.items()
            if not name.startswith("@") and values is not None
        }
        node = Node(entity.get("@id", default_id), as_list(entity.get("@type") or []), properties)
        graph[node.id] = node
        return node.id

    for number, entity in enumerate(entities):
        add({"page": f"{SITE}/shows/{number}"} | entity, f"{SITE}/id/{number}")
    return graph


def to_ntriples(graph):
    return "\n".join(valid_lines(graph)[0])
