"""The named graphs as the store keeps them, each with its provenance."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from datetime import datetime
from typing import TypeVar

from artsdata_assets.knowledge import versioned_map
from artsdata_assets.knowledge.triples import pack
from artsdata_assets.knowledge.versioned_map import SCOPE as SCOPE
from artsdata_assets.store import Cache, Store, Table

T = TypeVar("T")


@dataclass(frozen=True)
class NamedGraph:
    blob: str
    triples: int
    used: list[str]
    """The IRIs of the graphs, files and services that it was made from."""
    notes: str | None
    """A blob of what later steps need to know of it, so that they do not parse its triples."""

    def read_notes(self, store: Store, type: type[list[T]]) -> list[T]:
        return store.get_value(SCOPE, self.notes, type) if self.notes else []


@dataclass
class Outcome:
    """What a step made the last time that it ran."""

    inputs: str
    """The fingerprint of all that it read."""
    started: datetime
    seconds: float = 0
    fingerprint: str = ""
    """Covers its graphs and those of the steps before it, as later steps may read them all."""
    graphs: dict[str, NamedGraph] = field(default_factory=dict)
    """By IRI."""
    reusable: dict[str, NamedGraph] = field(default_factory=dict)
    """Work that its next run may skip, under keys of the step's choosing."""
    counts: dict[str, int] = field(default_factory=dict)
    findings: list[str] = field(default_factory=list)
    """What the steward may want to look into."""
    held: list[str] = field(default_factory=list)
    """What a gate stopped. Trying again would change nothing."""
    failures: list[str] = field(default_factory=list)
    """What could not be done this time, and is worth trying again."""

    @property
    def triples(self) -> int:
        return sum(graph.triples for graph in self.graphs.values())


@dataclass
class Standing:
    """The part of an `Outcome` that tells whether it is current. The rest grows with the number of sources."""

    inputs: str
    fingerprint: str
    failures: list[str]


@dataclass(frozen=True)
class Release:
    """The blob of each graph, by IRI, as of the last whole build. Queries see nothing else."""

    graphs: dict[str, str]
    previous: dict[str, str]
    """Kept for whoever is still copying it, and so that a copy of it can catch up by difference."""


RELEASE = Table("knowledge_release", Release)
_OUTCOMES = Cache("knowledge_step", str)


def store_graph(store: Store, lines: Iterable[str], used: Iterable[str] = (), notes: object = None) -> NamedGraph:
    data = pack(lines)
    noted = None if notes is None else store.put_value(SCOPE, notes)
    return NamedGraph(store.put_blob(SCOPE, data), data.count(b"\n"), sorted(set(used)), noted)


def outcomes(store: Store) -> dict[str, Outcome]:
    """Returns each step's last outcome, by the step's name."""
    return {step: store.get_value(SCOPE, blob, Outcome) for step, blob in _OUTCOMES.in_scope(store, SCOPE).items()}


def standings(store: Store) -> dict[str, Standing]:
    return {step: store.get_value(SCOPE, blob, Standing) for step, blob in _OUTCOMES.in_scope(store, SCOPE).items()}


def record(store: Store, step: str, outcome: Outcome) -> None:
    """Replaces all the step's graphs in one write."""
    _OUTCOMES.put(store, SCOPE, store.put_value(SCOPE, outcome), step)


def prune(store: Store) -> None:
    """Deletes the blobs that nothing names any more. Call it only while holding the lease."""
    needed: set[str | None] = {*versioned_map.blobs(store), *_OUTCOMES.in_scope(store, SCOPE).values()}
    for outcome in outcomes(store).values():
        for graph in [*outcome.graphs.values(), *outcome.reusable.values()]:
            needed |= {graph.blob, graph.notes}
    if release := RELEASE.get(store, SCOPE):
        needed |= {*release.graphs.values(), *release.previous.values()}
    store.delete_blobs(SCOPE, [name for _, name in store.blob_names(SCOPE) if name not in needed])
