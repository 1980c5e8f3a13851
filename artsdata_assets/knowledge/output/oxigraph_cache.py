"""The embedded Oxigraph store: a copy of a release, which any machine can make again from the store.

Oxigraph cannot be read while another process writes to it. So a copy is never changed: the next one starts
from hard links to its files, takes the difference, and replaces it when `current.json` is rewritten.

The default graph holds the union of the named graphs. Oxigraph's own union would give a triple once for each
graph that has it.
"""

import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

import msgspec
import pyoxigraph as ox
from filelock import FileLock, ReadWriteLock, Timeout

from artsdata_assets.errors import StoreError
from artsdata_assets.files import write_atomically
from artsdata_assets.knowledge.graph_store import SCOPE
from artsdata_assets.knowledge.triples import as_quads, difference, pack, pieces, unpack
from artsdata_assets.store import Store

LOAD_BYTES = 40_000_000
"""How much is loaded at once, which bounds memory."""
FEW_GRAPHS, MAX_CHANGED_SHARE = 20, 0.25
"""Removing a triple costs several times more than loading one, so when more graphs change a new copy is quicker."""


@dataclass(frozen=True)
class Copy:
    name: str
    graphs: dict[str, str]


class OxigraphCache:
    def __init__(self, folder: Path, store: Store) -> None:
        self._folder, self._store = folder, store

    def refresh(self, graphs: dict[str, str], *, wait: bool = True) -> None:
        """Makes the copy hold these graphs. Without `wait`, an older copy will do while another process is at it."""
        current = self._current()
        if current and current.graphs == graphs:
            return
        with self._explained():
            self._folder.mkdir(parents=True, exist_ok=True)
            with suppress(Timeout), FileLock(self._folder / "writer.lock", timeout=-1 if wait or not current else 0):
                self._replace(self._current(), graphs)

    @contextmanager
    def reading(self) -> Iterator[Path]:
        """Yields the path of the current copy, which is not deleted before the block ends."""
        with ExitStack() as held:
            # Under this lock no copy is deleted, so the one that is current stays until we hold it.
            with self._explained(), FileLock(self._folder / "pruning.lock"):
                current = self._current()
                if current is None:
                    raise StoreError(f"{self._folder} was deleted while in use. Run the query again.")
                held.enter_context(self._readers(current.name)).acquire_read()
            yield self._folder / current.name / "oxigraph"

    def _current(self) -> Copy | None:
        try:
            copy = msgspec.json.decode((self._folder / "current.json").read_bytes(), type=Copy)
        except (OSError, msgspec.DecodeError):
            return None
        return copy if (self._folder / copy.name / "oxigraph").is_dir() else None

    def _replace(self, current: Copy | None, graphs: dict[str, str]) -> None:
        if current and current.graphs == graphs:
            return
        copy = Copy(f"copy-{secrets.token_hex(6)}", graphs)
        path = self._folder / copy.name / "oxigraph"
        path.parent.mkdir()
        if not (current and self._catch_up(current, graphs, path)):
            shutil.rmtree(path, ignore_errors=True)
            _load(ox.Store(path), ((name, self._store.get_blob(SCOPE, blob)) for name, blob in graphs.items()))
        write_atomically(self._folder / "current.json", msgspec.json.encode(copy))
        self._prune(keep=copy.name)

    def _catch_up(self, current: Copy, graphs: dict[str, str], path: Path) -> bool:
        """Makes the new copy from the current one, unless too much has changed or that one is damaged."""
        changed = [name for name in current.graphs if current.graphs[name] != graphs.get(name)]
        kept = {name for _, name in self._store.blob_names(SCOPE)}
        if any(current.graphs[name] not in kept for name in changed):
            return False
        if len(changed) > max(FEW_GRAPHS, MAX_CHANGED_SHARE * len(graphs)):
            return False
        try:
            ox.Store.read_only(str(self._folder / current.name / "oxigraph")).backup(path)
            store = ox.Store(path)
        except (OSError, RuntimeError):
            return False
        added = {}
        for name in sorted(current.graphs | graphs):
            if current.graphs.get(name) != graphs.get(name):
                old, new = self._packed(current.graphs.get(name)), self._packed(graphs.get(name))
                gone, come = difference(old, new)
                _remove(store, name, gone)
                added[name] = pack(come | _other_spellings(gone, new))
        for name in current.graphs.keys() - graphs.keys():
            store.remove_graph(ox.NamedNode(name))
        _load(store, added.items())
        return True

    def _packed(self, blob: str | None) -> bytes:
        return self._store.get_blob(SCOPE, blob) if blob else b""

    def _prune(self, keep: str) -> None:
        with FileLock(self._folder / "pruning.lock"):
            for old in self._folder.glob("copy-*"):
                if old.name != keep:
                    with suppress(Timeout):
                        with self._readers(old.name) as readers:
                            readers.acquire_write(blocking=False)
                        shutil.rmtree(old, ignore_errors=True)

    def _readers(self, name: str) -> closing[ReadWriteLock]:
        return closing(ReadWriteLock(self._folder / name / "readers.lock", is_singleton=False))

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise StoreError(
                f"The copy of the knowledge graph in {self._folder} cannot be written: {error}. Check the disk's "
                "free space and the folder's permissions. The folder can be deleted: it is made again."
            ) from error


def _remove(store: ox.Store, graph: str, removed: set[str]) -> None:
    """Removes triples from a graph, and from the union unless another graph still has them."""
    for quad in ox.parse(as_quads(pack(removed), graph), ox.RdfFormat.N_QUADS, lenient=True):
        store.remove(quad)
        holders = store.quads_for_pattern(quad.subject, quad.predicate, quad.object)
        if not any(isinstance(found.graph_name, ox.NamedNode) for found in holders):
            store.remove(ox.Quad(quad.subject, quad.predicate, quad.object))


def _other_spellings(removed: set[str], remaining: bytes) -> set[str]:
    """Returns the lines to put back: Oxigraph keeps `25.0` and `25.00` as one value, so removing one takes both."""
    typed = {line.partition('"')[0] for line in removed if '"^^<' in line}
    return {line for line in unpack(remaining) if line.partition('"')[0] in typed} if typed else set()


def _load(store: ox.Store, graphs: Iterable[tuple[str, bytes]]) -> None:
    pending = bytearray()
    for name, data in graphs:
        for piece in pieces(data, LOAD_BYTES // 8):
            pending += piece + as_quads(piece, name)
            if len(pending) > LOAD_BYTES:
                store.bulk_load(bytes(pending), ox.RdfFormat.N_QUADS, lenient=True)
                pending.clear()
    store.bulk_load(bytes(pending), ox.RdfFormat.N_QUADS, lenient=True)
    store.flush()
