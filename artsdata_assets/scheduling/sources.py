"""Every source's settings and state, read in a few queries however many sources there are."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from msgspec import Struct

from artsdata_assets.pipeline.attempts import JOURNALS, Journal
from artsdata_assets.sources.summaries import Summary
from artsdata_assets.store import Store
from artsdata_assets.store.leases import held_names, is_held

if TYPE_CHECKING:  # The inbox has no use for these, and they are slow to import.
    from artsdata_assets.sources.catalog import Catalog
    from artsdata_assets.sources.model import Source


class SourceState(Struct, frozen=True):
    summary: Summary
    journal: Journal
    running: bool
    sources: Mapping[str, "Source"]

    @property
    def name(self) -> str:
        return self.summary.artifact

    @property
    def source(self) -> "Source":
        """Parses its file, so a look at every source keeps to `summary`."""
        return self.sources[self.name]


def source_states(store: Store, catalog: "Catalog") -> list[SourceState]:
    (journals, running), sources = read_journals(store), catalog.sources
    return [
        SourceState(summary, journals.get(name) or Journal(), name in running, sources)
        for name, summary in catalog.summaries.items()
    ]


def read_journals(store: Store) -> tuple[dict[str, Journal], set[str]]:
    """Returns each source's journal, with a run that died as a failure, and the names of those that are running."""
    # A run that starts or ends between two of these reads must not look like one that died.
    running = held_names(store)
    journals = JOURNALS.by_scope(store)
    running |= held_names(store)
    for name in journals.keys() - running:
        journals[name].note_interruption()
    return journals, running


def source_state(store: Store, source: "Source") -> SourceState:
    name = source.artifact
    was_running, journal = is_held(store, name), JOURNALS.get(store, name) or Journal()
    state = SourceState(Summary.of(source), journal, was_running or is_held(store, name), {name: source})
    if not state.running:
        journal.note_interruption()
    return state


def idle(states: list[SourceState]) -> list[SourceState]:
    """Returns the sources that automation may start now."""
    return [state for state in states if state.summary.is_automated and not state.running]
