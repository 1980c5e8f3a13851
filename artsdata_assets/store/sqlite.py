"""The embedded store: one SQLite file, shared by the processes of one machine."""

import sqlite3
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import msgspec
from filelock import FileLock

from artsdata_assets.errors import StoreError
from artsdata_assets.store.base import Document, Entry, Snapshot, Store
from artsdata_assets.store.filters import compile_filter

BUSY_SECONDS = 120
SCHEMA = """
PRAGMA auto_vacuum = INCREMENTAL;
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
CREATE TABLE IF NOT EXISTS entries (kind TEXT, scope TEXT, key TEXT, value TEXT, PRIMARY KEY (kind, scope, key));
CREATE INDEX IF NOT EXISTS entries_by_scope ON entries (scope);
CREATE TABLE IF NOT EXISTS blobs (scope TEXT, name TEXT, data BLOB, PRIMARY KEY (scope, name));
CREATE TABLE IF NOT EXISTS documents (
    snapshot TEXT, scope TEXT, position INTEGER, document BLOB, PRIMARY KEY (snapshot, scope, position)
);
"""


class SqliteStore(Store):
    def __init__(self, path: Path) -> None:
        self._path = path
        self._lock = threading.RLock()
        with self._explained():
            path.parent.mkdir(parents=True, exist_ok=True)
            self._connection = sqlite3.connect(path, timeout=BUSY_SECONDS, check_same_thread=False)
            # Switching a new file to WAL does not wait for other processes that are doing the same.
            with FileLock(path.with_name(f"{path.name}.lock")):
                self._connection.executescript(SCHEMA)

    def get(self, kind: str, scope: str, key: str) -> str | None:
        rows = self._select("SELECT value FROM entries WHERE (kind, scope, key) = (?, ?, ?)", kind, scope, key)
        return rows[0][0] if rows else None

    def put(self, entry: Entry) -> None:
        self._write("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", *entry)

    def get_many(self, kind: str, scope: str, keys: Iterable[str]) -> list[Entry]:
        select = "SELECT * FROM entries WHERE kind = ? AND scope = ? AND key IN (SELECT value FROM json_each(?))"
        return [Entry(*row) for row in self._select(select, kind, scope, msgspec.json.encode(list(keys)).decode())]

    def put_many(self, entries: Iterable[Entry]) -> None:
        rows = list(entries)
        with self._transaction() as connection:
            connection.executemany("INSERT OR REPLACE INTO entries VALUES (?, ?, ?, ?)", rows)

    def swap(self, entry: Entry, expected: str | None) -> bool:
        if expected is None:
            return self._write("INSERT OR IGNORE INTO entries VALUES (?, ?, ?, ?)", *entry) == 1
        update = "UPDATE entries SET value = ? WHERE (kind, scope, key, value) = (?, ?, ?, ?)"
        return self._write(update, entry.value, entry.kind, entry.scope, entry.key, expected) == 1

    def delete(self, kind: str, scope: str, key: str) -> None:
        self._write("DELETE FROM entries WHERE (kind, scope, key) = (?, ?, ?)", kind, scope, key)

    def entries(self, kind: str | None = None, scope: str | None = None) -> list[Entry]:
        rows = self._select_where("SELECT * FROM entries", "kind, scope, key", kind=kind, scope=scope)
        return list(map(Entry._make, rows))

    def blob_names(self, scope: str | None = None) -> list[tuple[str, str]]:
        return self._select_where("SELECT scope, name FROM blobs", "scope, name", scope=scope)

    def delete_blobs(self, scope: str, digests: Iterable[str]) -> None:
        with self._transaction() as connection:
            connection.executemany("DELETE FROM blobs WHERE (scope, name) = (?, ?)", [(scope, d) for d in digests])
        with self._transaction() as connection:
            connection.executescript("PRAGMA incremental_vacuum")

    def replace(self, snapshot: Snapshot, scope: str, documents: Iterable[Document]) -> None:
        # Encoded first, so that other processes wait only for the write.
        rows = [(snapshot, scope, n, msgspec.json.encode(document)) for n, document in enumerate(documents)]
        with self._transaction() as connection:
            connection.execute("DELETE FROM documents WHERE (snapshot, scope) = (?, ?)", (snapshot, scope))
            connection.executemany("INSERT INTO documents VALUES (?, ?, ?, ?)", rows)

    def read(self, snapshot: Snapshot, scope: str) -> Iterator[Document]:
        rows = self._select_where("SELECT document FROM documents", "position", snapshot=snapshot, scope=scope)
        return (msgspec.json.decode(document) for (document,) in rows)

    def scopes(self, snapshot: Snapshot) -> list[str]:
        rows = self._select_where("SELECT DISTINCT scope FROM documents", "scope", snapshot=snapshot)
        return [scope for (scope,) in rows]

    def find(self, query: Document) -> Iterator[Document]:
        matches = compile_filter(query)
        return (record for scope in self.scopes("records") for record in self.read("records", scope) if matches(record))

    def close(self) -> None:
        self._connection.close()

    def _read_blob(self, scope: str, name: str) -> bytes | None:
        rows = self._select("SELECT data FROM blobs WHERE (scope, name) = (?, ?)", scope, name)
        return rows[0][0] if rows else None

    def _write_blob(self, scope: str, name: str, compressed: bytes) -> None:
        self._write("INSERT OR IGNORE INTO blobs VALUES (?, ?, ?)", scope, name, compressed)

    def _select_where(self, select: str, order: str, **columns: str | None) -> list[Any]:
        given = {column: value for column, value in columns.items() if value is not None}
        where = " AND ".join(f"{column} = ?" for column in given) or "TRUE"
        return self._select(f"{select} WHERE {where} ORDER BY {order}", *given.values())

    def _select(self, statement: str, *values: object) -> list[Any]:
        with self._transaction() as connection:
            return connection.execute(statement, values).fetchall()

    def _write(self, statement: str, *values: object) -> int:
        with self._transaction() as connection:
            return connection.execute(statement, values).rowcount

    @contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained(), self._connection:
            yield self._connection

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise StoreError(
                f"The store {self._path} cannot be used: {error}. Check the disk's free space and the "
                "file's permissions, then run again."
            ) from error
