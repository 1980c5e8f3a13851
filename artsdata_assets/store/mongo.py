"""The store on MongoDB, for many machines and for querying records with any MongoDB tool.

A standalone server has no transactions. So a snapshot is written under a new generation, and one
write then makes that generation the current one. A document that BSON cannot hold is kept whole in
`overflow`, with as much of it as fits in its place.
"""

import re
import secrets
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import msgspec
import zstandard
from pymongo import IndexModel, MongoClient, ReplaceOne
from pymongo.errors import DuplicateKeyError, OperationFailure, PyMongoError

from artsdata_assets.errors import SettingsError, StoreError
from artsdata_assets.store import bson_fit
from artsdata_assets.store.base import Document, Entry, Snapshot, Store

DEFAULT_DATABASE = "artsdata"
CHUNK_BYTES = 8_000_000
IDS_AT_ONCE = 5_000
BAD_VALUE = 2
GENERATION = [("_generation", 1), ("_position", 1)]
INDEXES = {
    "entries": [IndexModel([("kind", 1), ("scope", 1), ("key", 1)]), IndexModel("scope")],
    "blobs": [IndexModel([("scope", 1), ("name", 1), ("chunk", 1)], unique=True)],
    "overflow": [IndexModel(GENERATION)],
    "pages": [IndexModel(keys) for keys in (GENERATION, "_scope", "url")],
    "records": [
        IndexModel(keys)
        for keys in (GENERATION, "_scope", "url", "schema.@type", "schema.mainEntity.@type", "schema.startDate")
    ],
}


class MongoStore(Store):
    def __init__(self, uri: str) -> None:
        try:
            patience = {} if "serverselectiontimeoutms" in uri.lower() else {"serverSelectionTimeoutMS": 15_000}
            self._client: MongoClient[Document] = MongoClient(uri, **patience)  # type: ignore[arg-type]
            self._database = self._client.get_default_database(DEFAULT_DATABASE)
        except (PyMongoError, ValueError):
            # The driver's own message may quote the password.
            raise SettingsError(
                "The MongoDB address is not valid. It looks like mongodb://user:password@host:27017/artsdata, "
                "with any @ : / or % in the password percent-encoded."
            ) from None
        self._entries, self._blobs = self._database.entries, self._database.blobs
        with _explained():
            for name, indexes in INDEXES.items():
                self._database[name].create_indexes(indexes)

    def get(self, kind: str, scope: str, key: str) -> str | None:
        with _explained():
            found = self._entries.find_one({"_id": _entry_id(kind, scope, key)})
        return found["value"] if found else None

    def put(self, entry: Entry) -> None:
        with _explained():
            self._entries.replace_one({"_id": _entry_id(*entry[:3])}, entry._asdict(), upsert=True)

    def get_many(self, kind: str, scope: str, keys: Iterable[str]) -> list[Entry]:
        ids = [_entry_id(kind, scope, key) for key in set(keys)]
        batches = ({"_id": {"$in": ids[at : at + IDS_AT_ONCE]}} for at in range(0, len(ids), IDS_AT_ONCE))
        with _explained():
            return [Entry(**found) for batch in batches for found in self._entries.find(batch, {"_id": 0})]

    def put_many(self, entries: Iterable[Entry]) -> None:
        if writes := [ReplaceOne({"_id": _entry_id(*e[:3])}, e._asdict(), upsert=True) for e in entries]:
            with _explained():
                self._entries.bulk_write(writes)

    def swap(self, entry: Entry, expected: str | None) -> bool:
        identity = {"_id": _entry_id(*entry[:3])}
        with _explained():
            if expected is not None:
                return self._entries.replace_one(identity | {"value": expected}, entry._asdict()).matched_count == 1
            try:
                self._entries.insert_one(identity | entry._asdict())
            except DuplicateKeyError:
                return False
            return True

    def delete(self, kind: str, scope: str, key: str) -> None:
        with _explained():
            self._entries.delete_one({"_id": _entry_id(kind, scope, key)})

    def entries(self, kind: str | None = None, scope: str | None = None) -> list[Entry]:
        with _explained():
            return sorted(Entry(**found) for found in self._entries.find(_given(kind=kind, scope=scope), {"_id": 0}))

    def blob_names(self, scope: str | None = None) -> list[tuple[str, str]]:
        with _explained():
            chunks = self._blobs.find(_given(scope=scope) | {"chunk": 0}, {"_id": 0, "scope": 1, "name": 1})
            return sorted((chunk["scope"], chunk["name"]) for chunk in chunks)

    def delete_blobs(self, scope: str, digests: Iterable[str]) -> None:
        unwanted = {"scope": scope, "name": {"$in": list(digests)}}
        with _explained():
            self._blobs.delete_many(unwanted | {"chunk": 0})
            self._blobs.delete_many(unwanted)

    def replace(self, snapshot: Snapshot, scope: str, documents: Iterable[Document]) -> None:
        whole = list(documents)
        with _explained():
            while not self._swap_generation(snapshot, scope, whole):
                pass

    def read(self, snapshot: Snapshot, scope: str) -> Iterator[Document]:
        return iter(self._current(snapshot, scope, {}))

    def scopes(self, snapshot: Snapshot) -> list[str]:
        with _explained():
            return sorted(self._database.generations.distinct("scope", {"snapshot": snapshot, "count": {"$gt": 0}}))

    def find(self, query: Document) -> Iterator[Document]:
        with _explained():
            try:
                scopes = sorted(self._database.records.distinct("_scope", query))
            except OperationFailure as error:
                if error.code != BAD_VALUE:
                    raise
                raise SettingsError(f"MongoDB refuses this filter: {(error.details or {}).get('errmsg')}") from None
        return (record for scope in scopes for record in self._current("records", scope, query))

    def close(self) -> None:
        self._client.close()

    def _swap_generation(self, snapshot: Snapshot, scope: str, documents: list[Document]) -> bool:
        """Writes a new generation. Returns False if another writer swapped first, and so may have deleted its rows."""
        generation, rows = secrets.token_hex(12), self._database[snapshot]
        pointer: Document = {"_id": f"{snapshot}/{scope}"}
        before = self._database.generations.find_one(pointer) or pointer | {"generation": None}
        # Listed now, so that a writer that stalls never deletes what a later one wrote.
        outdated = {"_generation": {"$in": rows.distinct("_generation", {"_scope": scope})}}
        self._insert(snapshot, {"_scope": scope, "_generation": generation}, documents)
        try:
            after = {"snapshot": snapshot, "scope": scope, "generation": generation, "count": len(documents)}
            self._database.generations.replace_one(before, after, upsert=True)
        except DuplicateKeyError:
            return False
        self._database.overflow.delete_many(outdated)
        rows.delete_many(outdated)
        return True

    def _insert(self, snapshot: Snapshot, generation: Document, documents: list[Document]) -> None:
        rows, overflow = [], []
        for position, document in enumerate(documents):
            place = generation | {"_position": position}
            if bson_fit.fits(document):
                rows.append(document | place)
            else:
                rows.append(bson_fit.searchable_part(document) | place | {"_overflows": True})
                whole = zstandard.compress(msgspec.json.encode(document))
                overflow += [place | {"chunk": number, "data": data} for number, data in _chunks(whole)]
        if rows:
            self._database[snapshot].insert_many(rows)
        if overflow:
            self._database.overflow.insert_many(overflow)

    def _current(self, snapshot: Snapshot, scope: str, query: Document) -> list[Document]:
        """Returns the current generation's matching documents. Reads again if a writer replaced it meanwhile."""
        pointer = {"_id": f"{snapshot}/{scope}"}
        with _explained():
            while current := self._database.generations.find_one(pointer):
                rows = list(self._database[snapshot].find({"$and": [{"_generation": current["generation"]}, query]}))
                rows.sort(key=lambda row: row["_position"])
                wholes = [self._overflow(row) if "_overflows" in row else None for row in rows]
                if self._database.generations.find_one(pointer) == current:
                    return list(map(_document, rows, wholes))
        return []

    def _overflow(self, row: Document) -> bytes:
        chunks = self._database.overflow.find({"_generation": row["_generation"], "_position": row["_position"]})
        return b"".join(chunk["data"] for chunk in sorted(chunks, key=lambda chunk: chunk["chunk"]))

    def _read_blob(self, scope: str, name: str) -> bytes | None:
        with _explained():
            chunks = list(self._blobs.find({"scope": scope, "name": name}).sort("chunk"))
        return b"".join(chunk["data"] for chunk in chunks) if chunks and chunks[0]["chunk"] == 0 else None

    def _write_blob(self, scope: str, name: str, compressed: bytes) -> None:
        # Chunk 0 goes last: a blob exists only once it is whole.
        for number, data in reversed(_chunks(compressed)):
            chunk = {"scope": scope, "name": name, "chunk": number}
            with _explained():
                self._blobs.replace_one(chunk, chunk | {"data": data}, upsert=True)


def _document(row: Document, whole: bytes | None) -> Document:
    if whole is not None:
        return msgspec.json.decode(zstandard.decompress(whole), type=Document)
    return {key: value for key, value in row.items() if not key.startswith("_")}


def _chunks(data: bytes) -> list[tuple[int, bytes]]:
    return list(enumerate(data[start : start + CHUNK_BYTES] for start in range(0, len(data), CHUNK_BYTES)))


def _entry_id(kind: str, scope: str, key: str) -> str:
    return msgspec.json.encode([kind, scope, key]).decode()


def _given(**fields: str | None) -> dict[str, Any]:
    return {name: value for name, value in fields.items() if value is not None}


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except PyMongoError as error:
        reason = re.split(r" \(configured|, Timeout:|, full error", str(error))[0]
        raise StoreError(
            f"MongoDB cannot be used: {reason}. Check that it is running and that ARTSDATA_MONGO_URI is right, "
            "then run again."
        ) from None
