"""The store and the sources of this installation."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Self

import dagster as dg
from pydantic import PrivateAttr

from artsdata_assets.scheduling.settings_copy import source_named
from artsdata_assets.sources.catalog import Catalog, load_catalog
from artsdata_assets.sources.model import Source
from artsdata_assets.store import Store, open_store


class Workspace(dg.ConfigurableResource["Workspace"]):
    """Set by environment variables alone, so that no URL with a password is ever run config."""

    _store: Store | None = PrivateAttr(None)

    @contextmanager
    def yield_for_execution(self, context: dg.InitResourceContext) -> Iterator[Self]:
        try:
            yield self
        finally:
            if self._store:
                self._store.close()
                self._store = None

    @property
    def store(self) -> Store:
        self._store = self._store or open_store()
        return self._store

    def catalog(self) -> Catalog:
        return load_catalog()

    def source(self, name: str) -> Source:
        return source_named(self.store, name)
