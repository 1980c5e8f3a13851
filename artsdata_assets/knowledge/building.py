"""Runs the knowledge graph's steps, one worker at a time, and tells whether any needs to run."""

import gc
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, date, datetime

from artsdata_assets.digests import fingerprint
from artsdata_assets.knowledge import graph_store
from artsdata_assets.knowledge.build import Build, Step
from artsdata_assets.knowledge.graph_store import Outcome
from artsdata_assets.knowledge.snapshots import Edition, open_edition
from artsdata_assets.knowledge.steps import STEPS
from artsdata_assets.knowledge.stored_config import StoredSettings, settings_in_force, today
from artsdata_assets.publish.history import last_good_digests
from artsdata_assets.steps import Result, StepRunner
from artsdata_assets.store import Store
from artsdata_assets.store.leases import Lease, hold

LEASE = "~knowledge"


class _Builder(StepRunner[Build, Outcome]):
    def __init__(self, store: Store, edition: Edition, lease: Lease) -> None:
        self.lease, self.results = lease, graph_store.outcomes(edition.store)
        self._store, self._edition = store, edition
        self._settings, self._day = settings_in_force(store, edition.as_of), edition.as_of or today()

    def inputs(self, step: Step) -> str:
        return _inputs(step, self._store, self._settings, self.results, self._day)

    def _has_expired(self, last: Outcome) -> bool:
        return bool(last.failures or self._edition.as_of)

    def _make(self, step: Step, inputs: str) -> Outcome:
        outcome, started, before = Outcome(inputs, datetime.now(UTC)), time.monotonic(), sorted(_ancestors(step))
        build = Build(
            step, self._store, self._edition, self.lease, self._settings, self._day, self.results, before, outcome
        )
        with _without_cycle_collection():
            step.make(build)
        upstream = [self.results[name].fingerprint for name in step.after if name in self.results]
        outcome.seconds, outcome.fingerprint = time.monotonic() - started, fingerprint(outcome.graphs, upstream)
        return outcome

    def _record(self, step: Step, result: Outcome) -> None:
        graph_store.record(self._edition.store, step.name, result)
        if step is STEPS[-1]:
            graph_store.prune(self._edition.store)


def run_step(store: Store, step: Step) -> Outcome:
    with hold(store, LEASE) as lease:
        return _Builder(store, Edition(store), lease).run(step)


def build_past(store: Store, day: date) -> dict[str, Outcome]:
    """Builds the graph of a past day. Holds the lease, so that nothing that it reads is pruned meanwhile."""
    with hold(store, LEASE) as lease, open_edition(day) as edition:
        builder = _Builder(store, edition, lease)
        return {step.name: builder.run(step) for step in STEPS}


def last_outcomes(store: Store) -> dict[str, Outcome]:
    """Returns each step's last outcome, in the order of the steps."""
    outcomes = graph_store.outcomes(store)
    return {step.name: outcomes[step.name] for step in STEPS if step.name in outcomes}


def pending_work(store: Store) -> str | None:
    """Returns a fingerprint of the work to do, or None if the graph is current or there is nothing to build from."""
    stored, earlier = settings_in_force(store), graph_store.standings(store)
    if not earlier and not last_good_digests(store):
        return None
    inputs = [_inputs(step, store, stored, earlier, today()) for step in STEPS]
    done = [earlier[s.name].inputs if s.name in earlier and not earlier[s.name].failures else None for s in STEPS]
    return None if inputs == done else inputs[0]


def _inputs(step: Step, store: Store, stored: StoredSettings, earlier: Mapping[str, Result], day: date) -> str:
    """Returns a step's fingerprint. It includes the day if the step asks services, as their replies age."""
    settings = stored.config.model_dump(mode="json"), stored.config.asks_outside and day, stored.decisions
    offered = None if step.after else (stored.gates, last_good_digests(store))
    return step.inputs((settings, offered), earlier)


def _ancestors(step: Step) -> set[str]:
    return set(step.after).union(*(_ancestors(other) for other in STEPS if other.name in step.after))


@contextmanager
def _without_cycle_collection() -> Iterator[None]:
    """Pauses the garbage collector, since a step makes millions of small objects and few cycles."""
    gc.disable()
    try:
        yield
    finally:
        gc.enable()
