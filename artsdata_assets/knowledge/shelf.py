"""The named graphs as the store keeps them, each with its provenance."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime

from artsdata_assets.knowledge import journal
from artsdata_assets.knowledge.triples import pack
from artsdata_assets.store import Store, Table

SCOPE = journal.SCOPE


@dataclass(frozen=True)
class NamedGraph:
    blob: str
    triples: int
    used: list[str] = field(default_factory=list)
    """The IRIs of the graphs, files and services that it was made from."""
    notes: str | None = None
    """A blob that holds what later steps need to know of it, so that they do not parse its triples."""


@dataclass(frozen=True)
class Outcome:
    """A step's last run."""

    graphs: dict[str, NamedGraph]
    inputs: str
    """The fingerprint of all that it read."""
    started: datetime
    ended: datetime
    counts: dict[str, int]
    findings: str
    """A blob of sentences for the steward."""
    failures: list[str]
    """What could not be done this time, and is worth trying again."""


@dataclass(frozen=True)
class Release:
    """The blob of each graph, by IRI, as of the last whole build. Queries see nothing else."""

    graphs: dict[str, str]
    previous: dict[str, str]
    """Kept for whoever is still copying it, and so that a copy of it can catch up by difference."""


OUTCOMES = Table("knowledge_step", Outcome)
RELEASE = Table("knowledge_release", Release)


def shelve(shelf: Store, lines: Iterable[str], used: Iterable[str] = (), notes: object = None) -> NamedGraph:
    data = pack(lines)
    noted = None if notes is None else shelf.put_value(SCOPE, notes)
    return NamedGraph(shelf.put_blob(SCOPE, data), data.count(b"\n"), sorted(set(used)), noted)


def prune(shelf: Store) -> None:
    """Deletes the blobs that nothing names any more. Call it only while holding the lease."""
    needed: set[str | None] = set(journal.blobs(shelf))
    for outcome in OUTCOMES.in_scope(shelf, SCOPE).values():
        needed |= {outcome.findings, *(name for graph in outcome.graphs.values() for name in (graph.blob, graph.notes))}
    if release := RELEASE.get(shelf, SCOPE):
        needed |= {*release.graphs.values(), *release.previous.values()}
    shelf.delete_blobs(SCOPE, [name for _, name in shelf.blob_names(SCOPE) if name not in needed])
