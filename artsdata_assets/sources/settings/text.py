"""Reading the files that stewards write by hand."""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import yaml

from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.settings.number_signs import is_cut

MAX_FILE_BYTES = 5_000_000
MAX_DEPTH = 50
MAX_VALUES = 500_000
NULLS = {"", "~", "null", "Null", "NULL"}
_LINE_START = re.compile(r"^[ \xa0]*+(?:-[ \xa0]++)*+(?:[\w@.-]++:[ \xa0]++)?", re.MULTILINE)


def read_text(path: Path) -> str:
    """Raises `ValueError` with the path and the reason."""
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise ValueError(f"{path}: it is over the limit of {MAX_FILE_BYTES // 1_000_000} MB")
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{path}: it is not UTF-8 text: save it again as UTF-8") from None
    except OSError as error:
        raise ValueError(f"{path}: it cannot be read: {error.strerror}") from None


def read_yaml(path: Path, *, is_ours: bool = True) -> Any:
    """Raises `ValueError` with the path and the reason."""
    text = read_text(path)
    try:
        return parse_yaml(text, is_ours=is_ours)
    except ValueError as error:
        raise ValueError(f"{path}: {error}") from None


def read_keys(path: Path, *, example: str, may_be_empty: bool = False) -> dict[str, Any]:
    """Returns a file's keys as they are written. `example` is a line that such a file could have."""
    try:
        keys = read_yaml(path)
    except ValueError as error:
        raise SettingsError(str(error)) from None
    if not (isinstance(keys, dict) or (may_be_empty and keys is None)):
        raise SettingsError(f"{path}: expected one `key: value` a line, such as `{example}`")
    return keys or {}


def with_plain_spaces(text: str) -> str:
    """Replaces the no-break spaces that indent a line, or follow its dash or its key, as in YAML copied from a page.

    YAML would take them for text, and so read a mapping or a list as one value.
    """
    return _LINE_START.sub(lambda start: start[0].replace("\xa0", " "), text) if "\xa0" in text else text


def parse_yaml(text: str, *, is_ours: bool = True) -> Any:
    """Returns what YAML or JSON holds. A scalar stays the text that was typed, so `version: 1.10` and `NO` survive.

    Raises `ValueError` with the line, but never its text, which may be a secret. Text that a number sign would cut is
    refused, unless the file is not ours and so is read as its own program reads it.
    """
    text, structure = with_plain_spaces(text), (yaml.NodeEvent, yaml.CollectionEndEvent)
    try:
        events = (event for event in yaml.parse(text, yaml.CBaseLoader) if isinstance(event, structure))
        documents = [
            value
            for value in _Builder(events, text.splitlines() if is_ours else []).values(depth=0)
            if value is not None
        ]
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        hint = "Indent with spaces, not tabs; write `key: value`; put quotes around a value that holds : # [ { or *."
        raise ValueError(f"line {line} is not valid YAML ({error.problem}). {hint}") from None
    except yaml.YAMLError:
        raise ValueError("it holds control characters: save it again as plain UTF-8 text") from None
    if len(documents) > 1:
        raise ValueError("it holds several YAML documents: remove the --- between them, or use a file for each")
    return documents[0] if documents else None


class _Builder:
    """Builds values from YAML events. Unlike PyYAML, refuses repeated keys, deep nesting and aliases that multiply."""

    def __init__(self, events: Iterator[Any], lines: list[str]) -> None:
        self._lines = lines
        self._events = events
        self._anchors: dict[str, tuple[Any, int]] = {}
        self._size = 0

    def values(self, depth: int, key: str = "", *, in_mapping: bool = False) -> Iterator[Any]:
        """Yields a collection's items, or a mapping's keys and values in turn. `key` is what they stand under."""
        key = "" if in_mapping else key
        for position, event in enumerate(self._events):
            if isinstance(event, yaml.CollectionEndEvent):
                return
            size_before = self._size
            value = self._value(event, depth, key)
            if in_mapping:
                key = "" if position % 2 else str(value)
            if self._size > MAX_VALUES:
                raise ValueError(f"it holds more than {MAX_VALUES:,} values")
            if event.anchor:
                self._anchors[event.anchor] = value, self._size - size_before
            yield value

    def _value(self, event: Any, depth: int, key: str) -> Any:
        line = event.start_mark.line + 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise ValueError(f"line {line} has a value that starts with *: put quotes around it")
            value, size = self._anchors[event.anchor]
            self._size += size
            return value
        self._size += 1
        if isinstance(event, yaml.ScalarEvent):
            self._refuse_if_cut(event, key)
            return None if not event.style and event.value in NULLS else event.value
        if depth >= MAX_DEPTH:
            raise ValueError(f"line {line} is nested more than {MAX_DEPTH} levels deep")
        is_mapping = isinstance(event, yaml.MappingStartEvent)
        items = list(self.values(depth + 1, key, in_mapping=is_mapping))
        return _mapping(items, line) if is_mapping else items

    def _refuse_if_cut(self, scalar: Any, key: str) -> None:
        end = scalar.end_mark
        rest = self._lines[end.line][end.column :] if end.line < len(self._lines) else ""
        if "#" in rest and not scalar.style and is_cut(key, scalar.value, rest):
            raise ValueError(
                f"line {end.line + 1} has a # that would cut its value short: put quotes around it or, "
                "if what follows is a comment, put it on a line of its own"
            )


def _mapping(items: list[Any], line: int) -> dict[str, Any]:
    mapping: dict[str, Any] = {}
    for key, value in zip(items[::2], items[1::2], strict=True):
        if not isinstance(key, str):
            raise ValueError(f"a key near line {line} is not text: put quotes around a value that starts with {{")
        if key in mapping:
            raise ValueError(f'the key "{key}" is written twice: keep one')
        mapping[key] = value
    return mapping.pop("<<") | mapping if isinstance(mapping.get("<<"), dict) else mapping
