"""What a step of the knowledge graph is given to work with."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from datetime import date
from typing import TypeVar

from artsdata_assets import steps
from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.knowledge.config import Config
from artsdata_assets.knowledge.graph_store import NamedGraph, Outcome, store_graph
from artsdata_assets.knowledge.names import GRAPH
from artsdata_assets.knowledge.snapshots import Edition
from artsdata_assets.knowledge.stored_config import StoredSettings
from artsdata_assets.knowledge.versioned_map import VersionedMap
from artsdata_assets.store import Store
from artsdata_assets.store.leases import Lease

T = TypeVar("T")


@dataclass
class Build:
    """One run of one step."""

    step: "Step"
    store: Store
    edition: Edition
    lease: Lease
    settings: StoredSettings
    today: date
    earlier: dict[str, Outcome]
    """The last outcome of every step, this one included."""
    ancestors: list[str]
    """The steps that it depends on, directly or not."""
    outcome: Outcome
    used: set[str] = field(default_factory=set)
    """The graphs read and the services consulted so far."""
    failed_services: set[str] = field(default_factory=set)
    """Endpoints that are left alone for the rest of the step."""

    @property
    def config(self) -> Config:
        return self.settings.config

    @property
    def is_past(self) -> bool:
        """Whether it builds a past day, in which case it asks no service and changes nothing that lasts."""
        return self.edition.as_of is not None

    @property
    def reusable(self) -> dict[str, NamedGraph]:
        """The work that the step's last run kept for this one."""
        return dict(self.earlier[self.step.name].reusable) if self.step.name in self.earlier else {}

    def graphs_of(self, step: str) -> dict[str, NamedGraph]:
        if step not in self.earlier:
            raise ArtsdataError(Category.NOT_BUILT, f"{step} has not been built yet. Run `artsdata knowledge`.")
        self.used.update(self.earlier[step].graphs)
        return self.earlier[step].graphs

    def graphs_before(self) -> dict[str, NamedGraph]:
        """Returns the graphs of every step that this one depends on."""
        return {name: graph for step in self.ancestors for name, graph in self.graphs_of(step).items()}

    def notes_of(self, step: str, type: type[list[T]]) -> Iterator[T]:
        """Yields what an earlier step noted beside its graphs."""
        for graph in self.graphs_of(step).values():
            yield from graph.read_notes(self.edition.store, type)

    def recall(self, versioned_map: VersionedMap[T]) -> dict[str, T]:
        return versioned_map.read(self.store, self.edition.as_of)

    def remember(self, versioned_map: VersionedMap[T], contents: dict[str, T]) -> None:
        if not self.is_past:
            self.lease.confirm()
            versioned_map.write(self.store, contents, self.today)

    def replace_graph(self, lines: Iterable[str], notes: object = None) -> None:
        """Sets the graph that the step owns. It takes effect when the step ends."""
        self.outcome.graphs[GRAPH + self.step.name] = store_graph(self.edition.store, list(lines), self.used, notes)


Step = steps.Step[Build]
