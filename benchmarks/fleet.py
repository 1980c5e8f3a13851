"""An installation of 10,000 sources and a million events: all that grows with their number."""

import shutil
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path
from statistics import median

from artsdata_assets import environment
from artsdata_assets.garbage import collect_garbage_rarely
from artsdata_assets.index import open_index, take_in
from artsdata_assets.knowledge.building import last_outcomes
from artsdata_assets.register.updating import consult, file_statements
from artsdata_assets.store import open_store
from benchmarks import desk_pages, polls, steward, ticks
from benchmarks.installation import EVENTS_PER_SOURCE, Fleet, statements_in
from benchmarks.measuring import artsdata, measure, new_installation, row

SOURCES = 10_000
BUILT = Path("built.txt")
"""Holds the number of sources, once the installation is whole."""


def status(fleet: Fleet) -> None:
    fleet.bring_up_to_date()
    (environment.home() / "sources.msgpack").unlink()
    first = artsdata("status")
    dagster = min(measure("timeit", "-n1", "-r1", "import dagster").cpu for _ in range(3))
    for name, cost in (("", steward.command("status")), (", the first after an upgrade or new defaults", first)):
        row(f"artsdata status{name}", f"{cost.cpu / dagster:.1f} times `import dagster`: {steward.in_seconds(cost)}")


def one_source(fleet: Fleet) -> None:
    """What a run pays for the other sources, when a fifth of its own events have changed."""
    with open_index(fleet.store):
        pass
    for kind, numbers in (("a source", range(11, 100, 20)), ("a hall with a common name", range(10, 100, 20))):
        seconds: dict[str, list[tuple[float, float]]] = {}
        for number in numbers:
            name = f"site-{number}"
            statements = statements_in(name, fleet.change(number))
            with _timed(seconds, "Consulting the register"):
                consult(fleet.store, name, statements)
            with _timed(seconds, "Filing in the register"):
                file_statements(fleet.store, name, statements)
            with _timed(seconds, "Taking into the index"):
                take_in(fleet.store, name)
        for work, figures in seconds.items():
            cpu, wall = map(median, zip(*figures, strict=True))
            row(f"{work}: {kind}", f"{cpu * 1000:.0f} ms CPU, {wall * 1000:.0f} ms wall")


def knowledge(fleet: Fleet) -> None:
    if last_outcomes(fleet.store):
        artsdata("knowledge")
    else:
        shutil.rmtree(environment.home() / "knowledge", ignore_errors=True)
        _build_knowledge("its first build")
    fleet.change(0)
    _build_knowledge("one source changed")
    row("The knowledge graph: nothing changed", artsdata("knowledge"))


def _build_knowledge(case: str) -> None:
    cost = artsdata("knowledge")
    with open_store() as store:
        outcomes = last_outcomes(store)
    steps = ", ".join(f"{name} {outcome.seconds:.0f} s" for name, outcome in outcomes.items() if outcome.seconds > 1)
    triples = outcomes["triplestore"].counts["total_triples"]
    row(f"The knowledge graph of {triples:,} triples: {case}", f"{cost} ({steps})")


PARTS = {
    part.__name__: part
    for part in (
        steward.index,
        steward.commands,
        desk_pages.desk,
        one_source,
        knowledge,
        status,
        ticks.ticks,
        polls.polls,
    )
}


def fleet(sources: int = SOURCES, kept: Path | None = None, parts: list[str] | None = None) -> None:
    collect_garbage_rarely()  # As every process of the product does.
    if kept:
        kept.mkdir(parents=True, exist_ok=True)
        is_built = (kept / BUILT).exists() and (kept / BUILT).read_text() == str(sources)
        if not is_built and any(kept.iterdir()):
            raise SystemExit(f"{kept} is neither empty nor a whole installation of {sources} sources.")
    with chdir(kept) if kept else new_installation(), open_store() as store:
        installation, seconds = Fleet(store, sources), {}
        if not BUILT.exists():
            with _timed(seconds, "build"):
                installation.build()
                installation.bring_up_to_date()
            BUILT.write_text(str(sources))
        made = "".join(f"made in {cpu:.0f} s CPU, {wall:.0f} s wall" for cpu, wall in seconds.get("build", ()))
        row(f"**{sources:,} sources, {sources * EVENTS_PER_SOURCE:,} events**", made or "reused")
        for name in parts or PARTS:
            PARTS[name](installation)


@contextmanager
def _timed(seconds: dict[str, list[tuple[float, float]]], work: str) -> Iterator[None]:
    """Notes the CPU time and the wall time under `work`."""
    cpu, wall = time.process_time(), time.perf_counter()
    yield
    seconds.setdefault(work, []).append((time.process_time() - cpu, time.perf_counter() - wall))
