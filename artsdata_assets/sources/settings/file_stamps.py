"""Notes the files that a source was read from, to tell later, without reading them, that none has changed."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path

SETTLING_SECONDS = 3
"""Some file systems give one time to two edits that are 2 seconds apart."""

Stamps = dict[bytes, int | None]
"""By path, as bytes, since a file's name need not be valid text."""

_noted: ContextVar[Stamps] = ContextVar("noted")


@contextmanager
def noting_files() -> Iterator[Stamps]:
    """Yields the stamps that `note_file` takes meanwhile."""
    token = _noted.set({})
    try:
        yield _noted.get()
    finally:
        _noted.reset(token)


def note_file(path: Path) -> None:
    """Notes a file's stamp, or that it is missing. Call it before the file is read or looked for."""
    name = os.fsencode(path)
    _noted.get({}).setdefault(name, stamp_of(name))


def stamp_of(path: bytes) -> int | None:
    """Returns a number that changes when the file does. That of a file which was just edited equals no other."""
    try:
        file = os.stat(path)  # noqa: PTH116
    except (OSError, ValueError):
        return None
    now = time.time()
    if abs(now - file.st_mtime) < SETTLING_SECONDS or abs(now - file.st_ctime) < SETTLING_SECONDS:
        return secrets.randbits(63)
    return hash((file.st_ino, file.st_size, file.st_mtime_ns, file.st_ctime_ns))
