"""Follows a steward's path into JSON, such as `data.events.title` or `$.shows[0].dates[*].start`."""

import json
from collections.abc import Sequence
from typing import Any

from artsdata_assets.extract.data.javascript import literals


def json_in(text: str) -> list[Any]:
    """Returns the value that a text is or, for a script, the objects and lists that are written in it."""
    try:
        return [json.loads(text.lstrip("\ufeff"), strict=False)]
    except (ValueError, RecursionError):
        return [value for _, value in literals(text)]


def values_at(roots: list[Any], steps: Sequence[str]) -> list[Any]:
    """Returns all the values at the end of a path. A list stands for each of its items, unless a number picks one."""
    values = roots
    for step in steps:
        values = [child for value in values for child in _children(value, step)]
    return [item for value in values for item in (value if isinstance(value, list) else [value]) if item is not None]


def _children(value: Any, step: str) -> list[Any]:
    if isinstance(value, dict):
        return list(value.values()) if step == "*" else [value[step]] if step in value else []
    if not isinstance(value, list):
        return []
    if step == "*":
        return value
    if step.isdecimal():
        return value[int(step) : int(step) + 1]
    return [item[step] for item in value if isinstance(item, dict) and step in item]
