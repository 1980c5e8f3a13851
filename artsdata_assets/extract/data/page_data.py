"""The data that a page carries in its scripts and attributes."""

import html
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ahocorasick_rs import AhoCorasick, MatchKind

from artsdata_assets.extract.data.cues import Cue, cues_of
from artsdata_assets.extract.data.javascript import literals
from artsdata_assets.fetch.document import Document

MIN_SCRIPT_LENGTH = 40

_DATE_WORDS = AhoCorasick(
    [
        "start",
        "Start",
        "START",
        "date",
        "Date",
        "DATE",
        "debut",
        "Debut",
        "début",
        "egin",
        "when",
        "time",
        "Time",
        "jour",
    ],
    matchkind=MatchKind.LeftmostFirst,
)
_THEN_A_DATE = re.compile(
    r"""[\w-]{0,30}+(?:\\*+["']|&quot;|&#0?34;)?\s{0,9}+:"""
    r"""(?:[^,;()]|&\w++;|Date\(|(?<=\w),\s){0,80}?(?:(?<!\d)20\d\d|(?<!\d)[12]\d{9}|\d[:h]\d\d)"""
)
_JSON_ATTRIBUTE = re.compile(r"""=(?:"(\[?\{[^"]{30,}+)"|'(\[?\{[^']{30,}+)')""")
_ATTRIBUTE_NAME = re.compile(r"[\w-]*\Z")
_NEXT_CHUNK = re.compile(r'\s*self\.__next_f\.push\((\[1,\s*".*"\])\)\s*;?\s*', re.DOTALL)
_NEXT_ROW = re.compile(r'[0-9a-f]:(?=\["\$"|\[?\{")')


class Embedded(NamedTuple):
    label: str
    """The name of its variable, element or attribute."""
    data: Any
    fetched_from: str = ""
    """Its URL, if the page fetched it while it was rendered."""


def embedded_data(document: Document) -> Iterator[Embedded]:
    """Yields the values of the scripts and attributes in which some key is followed by a date."""
    stream = []
    for script in document.landmarks("script"):
        kind = script.attrs.get("type") or ""
        if "ld+json" in kind or "json+ld" in kind or len(text := script.text()) < MIN_SCRIPT_LENGTH:
            continue
        label, fetched_from = script.attrs.get("id") or "", script.attrs.get("data-fetched-from") or ""
        if chunk := _NEXT_CHUNK.fullmatch(text):
            stream.append(chunk[1])
        elif label == "__NUXT_DATA__":
            yield Embedded("", _revived(_json(text)))
        elif _has_dated_key(text):
            whole = _json(text) if "json" in kind else None
            found = [(label, whole)] if whole else literals(text)
            yield from (Embedded(name, data, fetched_from) for name, data in found)
    yield from _streamed(stream)
    if Cue.JSON_ATTRIBUTE in cues_of(document):
        yield from _in_attributes(document.text)


def _has_dated_key(text: str) -> bool:
    return any(_THEN_A_DATE.match(text, end) for _, _, end in _DATE_WORDS.find_matches_as_indexes(text))


def _json(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text, strict=False)
    return None


def _in_attributes(text: str) -> Iterator[Embedded]:
    for match in _JSON_ATTRIBUTE.finditer(text):
        if _has_dated_key(value := match[1] or match[2]):
            name = _ATTRIBUTE_NAME.search(text, max(match.start() - 40, 0), match.start())
            label = name[0] if name else ""
            for _, data in literals(html.unescape(value)):
                yield Embedded(label, _without_astro_tags(data) if label == "props" else data)


def _streamed(chunks: list[str]) -> Iterator[Embedded]:
    """Next.js streams rows of JSON, cut anywhere into the texts of many scripts."""
    text = "".join(chunk[1] for chunk in map(_json, chunks) if chunk and isinstance(chunk[1], str))
    for line in text.split("\n"):
        if (row := _NEXT_ROW.search(line)) and _has_dated_key(line):
            yield from (Embedded("", data) for _, data in literals(line[row.end() :]))


def _revived(table: Any) -> Any:
    """Nuxt 3 writes its state as a table of values, in which a list or an object holds positions in the table."""
    if not isinstance(table, list) or not table:
        return None
    values: list[Any] = [type(entry)() if isinstance(entry, dict | list) else entry for entry in table]

    def at(position: Any) -> Any:
        entry = table[position] if type(position) is int and 0 <= position < len(table) else None
        if isinstance(entry, list) and len(entry) == 2 and entry[0] == "Date":
            return entry[1]
        return None if entry is None else values[position]

    for entry, value in zip(table, values, strict=True):
        if isinstance(entry, dict):
            value.update({key: at(position) for key, position in entry.items()})
        elif isinstance(entry, list):
            value.extend(at(position) for position in entry if type(position) is int)
    return values[0]


def _without_astro_tags(value: Any, depth: int = 0) -> Any:
    """Astro wraps each value of a component's properties as `[kind, value]`."""
    if isinstance(value, list) and len(value) == 2 and type(value[0]) is int:
        value = value[1]
    if depth < 64 and isinstance(value, dict):
        return {key: _without_astro_tags(item, depth + 1) for key, item in value.items()}
    return [_without_astro_tags(item, depth + 1) for item in value] if depth < 64 and isinstance(value, list) else value
