"""The schema.org form of an event that was read from data."""

import re
from collections.abc import Iterable
from typing import Any

from artsdata_assets.extract.data.moments import Span, iso
from artsdata_assets.vocabulary import SCHEMA

_SURROGATE = re.compile("[\ud800-\udfff]")


def event_node(name: Any, span: Span, **properties: Any) -> dict[str, Any]:
    """Returns an event as JSON-LD, without the properties that are empty."""
    times = {"startDate": span.start, "endDate": span.end, "doorTime": span.doors}
    dated = {key: iso(moment) for key, moment in times.items() if moment}
    return {"@context": SCHEMA, **typed_node("Event", name=name, **dated, **properties)}


def typed_node(kind: str, **properties: Any) -> dict[str, Any]:
    """Returns a node of a type, or an empty one if it has no property."""
    stated = {key: whole_text(value) if isinstance(value, str) else value for key, value in properties.items() if value}
    return {"@type": kind, **stated} if stated else {}


def whole_text(text: str) -> str:
    """Joins the two halves of each character that a script escaped, and drops a half that stands alone."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "ignore") if _SURROGATE.search(text) else text


def without_tags(markup: str) -> str:
    from artsdata_assets.repairs.text import plain  # The repairs are slow to import.

    return plain(markup, paragraphs=True)[0]


def place_from_text(text: str) -> dict[str, Any]:
    """Returns the place that a text gives, be it plain or HTML."""
    return place_from_plain_text(without_tags(text) if "<" in text else text)


def place_from_plain_text(text: str) -> dict[str, Any]:
    """Returns the place that a URL, a name, an address, or a name and then an address gives. Empty for no text."""
    if re.fullmatch(r"https?://\S+", text):
        return typed_node("VirtualLocation", url=text)
    name, *address = (part.strip() for part in re.split("[,\n]", text, maxsplit=1))
    if address and re.search(r"\d", address[0]) and not name[:1].isdigit():
        return typed_node("Place", name=name, address=address[0])
    return typed_node("Place", name=text)


def distinct(nodes: Iterable[dict[str, Any]]) -> list[dict[str, Any]]:
    """Returns one event for each name, start and place: the first, as pages repeat theirs in tabs and sliders."""
    firsts: dict[str, dict[str, Any]] = {}
    for node in nodes:
        firsts.setdefault(identity(node), node)
    return list(firsts.values())


def identity(node: dict[str, Any]) -> str:
    return repr((node.get("name"), node.get("startDate"), node.get("location", {}).get("name")))
