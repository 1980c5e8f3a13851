"""The index's SQLite file."""

import hashlib
import sqlite3
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from filelock import FileLock

from artsdata_assets import environment
from artsdata_assets.digests import code_version
from artsdata_assets.errors import StoreError

TABLES = """
CREATE TABLE sources (name TEXT PRIMARY KEY, digest TEXT);
CREATE TABLE rulings (decision BLOB);

-- A row for each source's record of a thing. `entity` is the lowest `row` among the records of that thing.
-- `venue` is the entity under which a place's performances are compared.
CREATE TABLE records (
    row INTEGER PRIMARY KEY AUTOINCREMENT, source TEXT, id TEXT, kind TEXT, entity INTEGER, venue INTEGER,
    start TEXT, names TEXT, match_keys BLOB, entry BLOB
);
CREATE INDEX records_by_source ON records (source, kind);
CREATE INDEX records_by_entity ON records (entity);
CREATE INDEX records_by_names ON records (names);
CREATE TABLE keys (key INTEGER, row INTEGER, PRIMARY KEY (key, row)) WITHOUT ROWID;

-- `summary` is in the sites' first language, and `en` or `fr` is set only where it differs.
CREATE TABLE performances (
    day TEXT, rank TEXT, entity INTEGER, last_day TEXT, over_at INTEGER, towns TEXT, sources TEXT, words TEXT,
    summary BLOB, en BLOB, fr BLOB, PRIMARY KEY (day, rank, entity)
) WITHOUT ROWID;
CREATE INDEX performances_by_entity ON performances (entity);
CREATE TABLE entities (
    entity INTEGER PRIMARY KEY, kind TEXT, rank TEXT, towns TEXT, sources TEXT, words TEXT, summary BLOB
);
CREATE INDEX entities_by_rank ON entities (kind, rank, towns, sources, words);
CREATE TABLE roles (
    entity INTEGER, performance INTEGER, over_at INTEGER, PRIMARY KEY (entity, performance)
) WITHOUT ROWID;
CREATE INDEX roles_by_performance ON roles (performance);
"""
AMONG = "IN (SELECT value FROM json_each(?))"
"""Takes the result of `as_list`, which unlike `IN (?, ?, ...)` may have any length."""
DAMAGED = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def folder() -> Path:
    return environment.home() / "index"


def as_list(values: Iterable[object]) -> str:
    return msgspec.json.encode(list(values)).decode()


def hashed(key: str) -> int:
    return int.from_bytes(hashlib.blake2b(key.encode(errors="replace"), digest_size=8).digest(), signed=True)


def page_key(url: str) -> int:
    return hashed(f"page {url}")


def part_key(part_id: str) -> int:
    return hashed(f"part {part_id}")


def writing_lock(timeout: float = -1) -> FileLock:
    """Returns the lock that every writer holds. Readers need none."""
    return FileLock(folder() / "lock", timeout=timeout)


@contextmanager
def connection() -> Iterator[sqlite3.Connection]:
    """Opens the file that this code wrote, or a new one."""
    path = folder() / f"{code_version()[:16]}.sqlite"
    try:
        if not _is_usable(path):
            _create(path)
        with closing(sqlite3.connect(path, check_same_thread=False)) as database:
            database.execute("PRAGMA synchronous = NORMAL")
            database.execute("PRAGMA cache_size = -65536")
            database.execute("PRAGMA mmap_size = 2000000000")
            yield database
    except sqlite3.Error as error:
        if getattr(error, "sqlite_errorcode", None) in DAMAGED:
            path.unlink(missing_ok=True)
        raise _unusable(error) from error


def _is_usable(path: Path) -> bool:
    try:
        with closing(sqlite3.connect(f"{path.as_uri()}?mode=rw", uri=True)) as database:
            return bool(database.execute("PRAGMA user_version").fetchone()[0])
    except sqlite3.DatabaseError:
        return False


def _create(path: Path) -> None:
    try:
        folder().mkdir(parents=True, exist_ok=True)
        with writing_lock():
            if _is_usable(path):
                return
            for outdated in folder().glob("*.sqlite*"):
                outdated.unlink(missing_ok=True)
            with closing(sqlite3.connect(path)) as database:
                database.executescript(f"PRAGMA journal_mode = WAL; BEGIN; {TABLES} PRAGMA user_version = 1; COMMIT")
    except OSError as error:
        raise _unusable(error) from error


def _unusable(error: Exception) -> StoreError:
    return StoreError(
        f"The index in {folder()} cannot be used: {error}. Check the disk's free space and the folder's permissions, "
        "then try again. The folder may be deleted: it is rebuilt from the store."
    )
