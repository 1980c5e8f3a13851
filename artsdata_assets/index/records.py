"""The index's records, and the keys under which each is found."""

import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass, field

import msgspec

from artsdata_assets.compare.text import fold
from artsdata_assets.index.database import AMONG, as_list, hashed, page_key, part_key
from artsdata_assets.index.entries import Entry

_decode_entry = msgspec.json.Decoder(Entry).decode
_decode_keys = msgspec.msgpack.Decoder(set[int]).decode


@dataclass(slots=True)
class Row:
    number: int
    entry: Entry
    data: bytes
    """The entry as it is stored. Matching changes the record in `entry`."""
    match_keys: set[int] = field(default_factory=set)
    entity: int | None = None
    venue: int | None = None


def last_number(database: sqlite3.Connection) -> int:
    """Returns the highest number that a row has ever had."""
    return int(database.execute("SELECT coalesce(max(seq), 0) FROM sqlite_sequence").fetchone()[0])


def select(database: sqlite3.Connection, condition: str, *values: object) -> list[Row]:
    found = database.execute(f"SELECT row, entry, match_keys, entity, venue FROM records WHERE {condition}", values)
    return [
        Row(number, _decode_entry(data), data, _decode_keys(keys), *groups) for number, data, keys, *groups in found
    ]


def insert(database: sqlite3.Connection, rows: list[Row]) -> None:
    database.executemany("INSERT INTO records VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", map(_columns, rows))
    database.executemany("INSERT INTO keys VALUES (?, ?)", _keys(rows))


def delete(database: sqlite3.Connection, rows: list[Row]) -> None:
    database.execute(f"DELETE FROM records WHERE row {AMONG}", [as_list(row.number for row in rows)])
    database.executemany("DELETE FROM keys WHERE key = ? AND row = ?", _keys(rows))


def note_entities(database: sqlite3.Connection, rows: Iterable[Row]) -> None:
    update = "UPDATE records SET entity = ?, venue = ? WHERE row = ?"
    database.executemany(update, [(row.entity, row.venue, row.number) for row in rows])


def _columns(row: Row) -> tuple[object, ...]:
    entry, keys = row.entry, msgspec.msgpack.encode(row.match_keys)
    names = "\n".join(map(fold, entry.names))
    return row.number, entry.source, entry.id, entry.kind, row.entity, row.venue, entry.start, names, keys, row.data


def _keys(rows: list[Row]) -> list[tuple[int, int]]:
    """Returns them in the table's order, in which they are much quicker to write."""
    return sorted(
        (key, row.number)
        for row in rows
        for key in row.match_keys.union(
            [hashed(row.entry.id)], map(page_key, row.entry.pages), map(part_key, row.entry.parts)
        )
    )
