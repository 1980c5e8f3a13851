"""The interface that both back ends implement.

A store holds three sorts of things, each under a scope, which is usually a source's name:

- entries: small JSON values, changed one at a time (`Table` and `Cache` give typed access);
- blobs: bytes of any size, named by their digest, and so never changed;
- snapshots: a source's pages or records, replaced all at once.

Every write is atomic. Write blobs first and the entry that names them last, and a crash leaves the
earlier state whole.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator
from typing import Any, Literal, NamedTuple, Self, TypeVar

import msgspec
import zstandard

from artsdata_assets.digests import digest
from artsdata_assets.errors import StoreError

Document = dict[str, Any]
Snapshot = Literal["pages", "records"]
T = TypeVar("T")


class Entry(NamedTuple):
    kind: str
    scope: str
    key: str
    value: str


class Store(ABC):
    """Safe to share between threads. Raises `StoreError` when the back end fails."""

    @abstractmethod
    def get(self, kind: str, scope: str, key: str) -> str | None: ...

    @abstractmethod
    def put(self, entry: Entry) -> None: ...

    @abstractmethod
    def get_many(self, kind: str, scope: str, keys: Iterable[str]) -> list[Entry]:
        """Returns those of these entries that exist, in no order."""

    @abstractmethod
    def put_many(self, entries: Iterable[Entry]) -> None:
        """Is much quicker than `put` for each. If it is cut short, any of them may have been written."""

    @abstractmethod
    def swap(self, entry: Entry, expected: str | None) -> bool:
        """Writes only if the stored value is still `expected` (None: if there is none)."""

    @abstractmethod
    def delete(self, kind: str, scope: str, key: str) -> None: ...

    @abstractmethod
    def entries(self, kind: str | None = None, scope: str | None = None) -> list[Entry]:
        """Returns the entries that match, in order of kind, scope and key."""

    @abstractmethod
    def blob_names(self, scope: str | None = None) -> list[tuple[str, str]]:
        """Returns the scope and the digest of each blob."""

    @abstractmethod
    def delete_blobs(self, scope: str, digests: Iterable[str]) -> None: ...

    @abstractmethod
    def replace(self, snapshot: Snapshot, scope: str, documents: Iterable[Document]) -> None: ...

    @abstractmethod
    def read(self, snapshot: Snapshot, scope: str) -> Iterator[Document]:
        """Yields a snapshot's documents, in the order in which they were written."""

    @abstractmethod
    def scopes(self, snapshot: Snapshot) -> list[str]: ...

    @abstractmethod
    def find(self, query: Document) -> Iterator[Document]:
        """Yields the records of every source that match a MongoDB filter."""

    @abstractmethod
    def close(self) -> None: ...

    @abstractmethod
    def _read_blob(self, scope: str, name: str) -> bytes | None: ...

    @abstractmethod
    def _write_blob(self, scope: str, name: str, compressed: bytes) -> None: ...

    def put_blob(self, scope: str, data: bytes) -> str:
        name = digest(data)
        self._write_blob(scope, name, zstandard.compress(data, level=1))
        return name

    def get_blob(self, scope: str, name: str) -> bytes:
        compressed = self._read_blob(scope, name)
        if compressed is None:
            raise StoreError(f"The store has lost data of {scope} ({name[:12]}). Run the source again.")
        return zstandard.decompress(compressed)

    def put_value(self, scope: str, value: object) -> str:
        """Keeps dataclasses or JSON-like values of any size as a blob."""
        return self.put_blob(scope, msgspec.json.encode(value))

    def get_value(self, scope: str, name: str, type: type[T]) -> T:
        return msgspec.json.decode(self.get_blob(scope, name), type=type)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()
