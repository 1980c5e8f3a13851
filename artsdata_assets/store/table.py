"""Typed access to one kind of entry."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

import msgspec

from artsdata_assets.digests import code_version
from artsdata_assets.store.base import Entry, Store

T = TypeVar("T")


class Table(Generic[T]):
    """Durable entries of one type, declared beside their dataclass: `JOBS = Table("archive_job", Job)`.

    Keep a value under a megabyte; anything larger belongs in a blob that the value names.
    """

    def __init__(self, kind: str, type: type[T]) -> None:
        self.kind = kind
        self._decoder = msgspec.json.Decoder(type)

    def get(self, store: Store, scope: str, key: str = "") -> T | None:
        return self._decode(store.get(self.kind, scope, key))

    def put(self, store: Store, scope: str, value: T, key: str = "") -> None:
        store.put(Entry(self.kind, scope, key, self._encode(value)))

    def get_many(self, store: Store, scope: str, keys: Iterable[str]) -> dict[str, T]:
        """Returns the values that exist, by key."""
        return {key: value for (_, key), value in self._values(store.get_many(self.kind, scope, keys)).items()}

    def put_many(self, store: Store, scope: str, values: Mapping[str, T]) -> None:
        store.put_many(Entry(self.kind, scope, key, self._encode(value)) for key, value in values.items())

    def update(self, store: Store, scope: str, change: Callable[[T | None], T | None], key: str = "") -> T | None:
        """Applies `change` atomically, even across machines. When it returns None, nothing is written."""
        while True:
            text = store.get(self.kind, scope, key)
            value = change(self._decode(text))
            if value is None or store.swap(Entry(self.kind, scope, key, self._encode(value)), expected=text):
                return value

    def delete(self, store: Store, scope: str, key: str = "") -> None:
        store.delete(self.kind, scope, key)

    def in_scope(self, store: Store, scope: str) -> dict[str, T]:
        """Returns the values of one scope by key, in order."""
        return {key: value for (_, key), value in self._values(store.entries(self.kind, scope)).items()}

    def by_scope(self, store: Store) -> dict[str, T]:
        """Returns every value of a table that has one in each scope."""
        entries = store.entries(self.kind)
        return {scope: value for _, scope, _, text in entries if (value := self._decode(text)) is not None}

    def everywhere(self, store: Store) -> dict[tuple[str, str], T]:
        """Returns every value by scope and key, in order."""
        return self._values(store.entries(self.kind))

    def _values(self, entries: list[Entry]) -> dict[tuple[str, str], T]:
        return {
            (entry.scope, entry.key): value for entry in entries if (value := self._decode(entry.value)) is not None
        }

    def _encode(self, value: object) -> str:
        return msgspec.json.encode(value).decode()

    def _decode(self, text: str | None) -> T | None:
        return None if text is None else self._decoder.decode(text)


class Cache(Table[T]):
    """A table of what can be rebuilt. A value that other code wrote reads as missing, and is never decoded.

    So its type, and the types of the blobs that it names, may change freely.
    """

    def _encode(self, value: object) -> str:
        return super()._encode([code_version(), value])

    def _decode(self, text: str | None) -> T | None:
        stamp = f'["{code_version()}",'
        return super()._decode(text[len(stamp) : -1]) if text and text.startswith(stamp) else None
