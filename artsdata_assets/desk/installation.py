"""What all requests share: the store, the source files and the desk's settings."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from artsdata_assets.desk.access import Access
from artsdata_assets.errors import ArtsdataError
from artsdata_assets.index import open_index
from artsdata_assets.sources.catalog import Catalog, load_catalog
from artsdata_assets.store import Store

REFRESH_SECONDS = 30


@dataclass
class Installation:
    store: Store
    access: Access = field(default_factory=Access)
    dagster_url: str | None = None
    ready: threading.Event = field(default_factory=threading.Event, init=False)
    """Set by the first `refresh`, which after an upgrade has the whole index to build."""
    _loading: threading.Lock = field(default_factory=threading.Lock, init=False)

    def catalog(self) -> Catalog:
        """Returns the sources as their files now are. After an edit, one request parses them while the others wait."""
        with self._loading:
            return load_catalog()

    def refresh(self) -> None:
        """Takes in new files and versions, so that no page has to wait for that."""
        try:
            self.catalog()
            with open_index(self.store):
                pass
        finally:
            self.ready.set()

    @contextmanager
    def kept_fresh(self) -> Iterator[None]:
        stopped = threading.Event()

        def keep_refreshing() -> None:
            while not stopped.is_set():
                try:
                    self.refresh()
                except ArtsdataError as error:
                    logging.getLogger(__name__).warning("%s", error)
                stopped.wait(REFRESH_SECONDS)

        thread = threading.Thread(target=keep_refreshing, name="desk-refresh", daemon=True)
        thread.start()
        try:
            yield
        finally:
            stopped.set()
            thread.join(5)
