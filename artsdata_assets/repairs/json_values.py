"""Looks into canonical nodes, whose values are scalars, `@value` objects, nodes, or flat lists of these."""

from collections.abc import Iterator
from decimal import Decimal
from typing import Any

from artsdata_assets.repairs import terms
from artsdata_assets.vocabulary import family

JsonNode = dict[str, Any]


def values_in(node: JsonNode, key: str) -> list[Any]:
    stated = node.get(key, [])
    return stated if isinstance(stated, list) else [stated]


def texts_in(node: JsonNode, key: str) -> list[str]:
    values = (value.get("@value") if isinstance(value, dict) else value for value in values_in(node, key))
    return [value for value in values if isinstance(value, str)]


def stated_types(node: JsonNode) -> list[str]:
    """Returns a node's types. Several are sometimes written in one text, as "Event, MusicEvent"."""
    return [name for text in values_in(node, "@type") for name in text.split(", ")]


def types_of(node: JsonNode) -> tuple[str, ...]:
    return tuple(filter(None, (terms.type_term(name).name for name in stated_types(node))))


def collected(stated: Any) -> Iterator[JsonNode]:
    """Yields the events, places, organizations and people in a value, at any depth, in the page's order."""
    if isinstance(stated, list):
        for item in stated:
            yield from collected(item)
    elif isinstance(stated, dict) and family(types_of(stated)):
        yield stated
    elif isinstance(stated, dict):
        yield from collected([values for key, values in stated.items() if key[:1] != "@"])


def scalar_text(scalar: Any) -> str:
    """Returns a JSON number or boolean as a string, and anything else as an empty one."""
    if isinstance(scalar, bool):
        return str(scalar).lower()
    if isinstance(scalar, int | float) and abs(scalar) < 1e100:
        return f"{Decimal(repr(scalar)):f}"
    return ""


def simple_value(node: JsonNode, keys: tuple[str, ...]) -> Any:
    """Returns the first value under these keys that is no node, no blank label and not empty."""
    values = (value for key in keys for value in values_in(node, key))
    simple = (value for value in values if not isinstance(value, dict) or "@value" in value)
    return next((v for v in simple if v != "" and not (isinstance(v, str) and v.startswith("_:"))), None)
