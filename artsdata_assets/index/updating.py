"""Keeps the index in step with the last good versions and the stewards' decisions."""

import sqlite3
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress

from artsdata_assets.decisions.model import Decision
from artsdata_assets.errors import ArtsdataError, SettingsError
from artsdata_assets.index import rulings
from artsdata_assets.index.database import connection, writing_lock
from artsdata_assets.index.graphs import graph_with_ids
from artsdata_assets.index.queries import Index
from artsdata_assets.model.graph import Graph
from artsdata_assets.publish.history import History, last_good_digests
from artsdata_assets.store import Store

RECORDS_AT_ONCE = 50_000
"""Bounds the memory that a rebuild takes. Each batch rewrites pages all over the file, so smaller ones cost more."""
SECONDS_TO_WAIT = 5
"""For another writer, by a run or a sensor."""


@contextmanager
def open_index(store: Store, on_update: Callable[[int], object] = lambda _: None) -> Iterator[Index]:
    """Brings the index up to date, and yields a view of it that does not change. Open it for each request.

    `on_update` is told how many sources are about to be taken in, if there is anything to do.
    """
    with connection() as database:
        problems = []
        try:
            decided = rulings.in_force(store)
        except SettingsError as error:
            decided = rulings.applied(database)
            problems.append(f"Merges are as they were before this mistake: {error}")
        if (changed := _changed_sources(database, store)) or decided != rulings.applied(database):
            on_update(len(changed))
            with writing_lock():
                # Another reader may have done the work meanwhile.
                problems += _update(database, store, _changed_sources(database, store), decided)
        database.execute("BEGIN")
        yield Index(database, problems)


def take_in(store: Store, source: str, graphs: Mapping[str, Graph] | None = None) -> None:
    """Indexes a source's new version, to spare the next reader. If that cannot be done now, the reader does it.

    `graphs` are at hand already, by the digest of their file.
    """
    with suppress(ArtsdataError, OSError), connection() as database, writing_lock(SECONDS_TO_WAIT):
        _update(database, store, [source], rulings.applied(database), graphs)


def catch_up(store: Store, most: int) -> None:
    """Like `take_in`, for some of the sources that other machines have changed."""
    with suppress(ArtsdataError, OSError), connection() as database:
        if changed := _changed_sources(database, store):
            with writing_lock(SECONDS_TO_WAIT):
                _update(database, store, changed[:most], rulings.applied(database))


def _changed_sources(database: sqlite3.Connection, store: Store) -> list[str]:
    indexed = set(database.execute("SELECT name, digest FROM sources"))
    return sorted({name for name, _ in indexed ^ last_good_digests(store).items()})


def _update(
    database: sqlite3.Connection,
    store: Store,
    sources: list[str],
    decided: list[Decision],
    graphs: Mapping[str, Graph] | None = None,
) -> list[str]:
    """Returns what went wrong. A source whose file cannot be read stays as it was, and is tried again next time."""
    from artsdata_assets.index.entries import entries_of
    from artsdata_assets.index.regrouping import Regrouping

    problems = []
    regrouping = Regrouping(database, decided)
    for source in sources:
        history = History(store, source)
        version = history.last_good()
        try:
            graph = ((graphs or {}).get(version.digest) or graph_with_ids(history, version)) if version else {}
            entries = entries_of(source, graph)
        except ArtsdataError as error:
            problems.append(f"The last version of {source} is left out: {error}")
            continue
        regrouping.replace(source, entries)
        database.execute("DELETE FROM sources WHERE name = ?", [source])
        if version:
            database.execute("INSERT INTO sources VALUES (?, ?)", [source, version.digest])
        if regrouping.size > RECORDS_AT_ONCE:
            regrouping.finish()
            database.commit()
            regrouping = Regrouping(database, decided)
    regrouping.finish()
    database.commit()
    return problems
