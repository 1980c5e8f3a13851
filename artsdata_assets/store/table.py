"""Typed access to one kind of entry."""

from collections.abc import Callable
from typing import Generic, TypeVar

import msgspec

from artsdata_assets.store.base import Entry, Store

T = TypeVar("T")


class Table(Generic[T]):
    """Declared as a constant beside its dataclass: `JOBS = Table("archive_job", Job)`.

    Keep a value under a megabyte; anything larger belongs in a blob that the value names.
    """

    def __init__(self, kind: str, type: type[T]) -> None:
        self.kind = kind
        self._decode = msgspec.json.Decoder(type).decode

    def get(self, store: Store, scope: str, key: str = "") -> T | None:
        text = store.get(self.kind, scope, key)
        return None if text is None else self._decode(text)

    def put(self, store: Store, scope: str, value: T, key: str = "") -> None:
        store.put(self._entry(scope, key, value))

    def update(self, store: Store, scope: str, change: Callable[[T | None], T | None], key: str = "") -> T | None:
        """Applies `change` atomically, even across machines. When it returns None, nothing is written."""
        while True:
            text = store.get(self.kind, scope, key)
            value = change(None if text is None else self._decode(text))
            if value is None or store.swap(self._entry(scope, key, value), expected=text):
                return value

    def delete(self, store: Store, scope: str, key: str = "") -> None:
        store.delete(self.kind, scope, key)

    def in_scope(self, store: Store, scope: str) -> dict[str, T]:
        """By key, in order."""
        return {entry.key: self._decode(entry.value) for entry in store.entries(self.kind, scope)}

    def everywhere(self, store: Store) -> dict[tuple[str, str], T]:
        """By scope and key, in order."""
        return {(entry.scope, entry.key): self._decode(entry.value) for entry in store.entries(self.kind)}

    def _entry(self, scope: str, key: str, value: T) -> Entry:
        return Entry(self.kind, scope, key, msgspec.json.encode(value).decode())
