"""The sensors' and the schedule's ticks, each in a process that has run none before, as under `artsdata daemon`."""

import multiprocessing
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import NamedTuple

import dagster as dg

from artsdata_assets.definitions import defs
from artsdata_assets.deployment.instance import open_instance
from artsdata_assets.index import open_index
from artsdata_assets.resources.workspace import Workspace
from benchmarks.installation import Fleet
from benchmarks.measuring import row

IDLE_TICKS = 3


class Tick(NamedTuple):
    cpu: float
    wall: float
    runs: int
    says: str
    cursor: str | None


def ticks(fleet: Fleet) -> None:
    with open_index(fleet.store):  # Until the index is whole, each tick of `source_changes` adds to it.
        fleet.bring_up_to_date()
    with ticking() as tick:
        for name in _automations():
            first = tick(name, None)
            idle = sorted(tick(name, first.cursor) for _ in range(IDLE_TICKS))[IDLE_TICKS // 2]
            if name == "source_changes" and idle.runs:
                raise SystemExit("The sources were not up to date.")
            says = idle.says or f"Runs that fell due meanwhile: {idle.runs}."
            figures = f"{idle.cpu:.2f} s CPU, {idle.wall:.2f} s wall; the first took {first.cpu:.1f} s CPU"
            row(f"Idle tick of {name}", f"{figures}. “{says}”")


@contextmanager
def ticking() -> Iterator[Callable[[str, str | None], Tick]]:
    """Yields a function that takes a sensor's name and its cursor. No run that it asks for is started."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(["artsdata_assets.definitions"])
    with context.Pool(1, maxtasksperchild=1) as pool:
        yield lambda name, cursor: pool.apply(_tick, (name, cursor))


def _automations() -> dict[str, dg.SensorDefinition | dg.ScheduleDefinition]:
    return {found.name: found for found in [*defs.sensors, *defs.schedules] if found.name != "nightly_pruning"}


def _tick(name: str, cursor: str | None) -> Tick:
    automation = _automations()[name]
    is_sensor = isinstance(automation, dg.SensorDefinition)
    build = dg.build_sensor_context if is_sensor else dg.build_schedule_context
    more = {"cursor": cursor} if is_sensor else {"scheduled_execution_time": datetime.now(UTC)}
    with (
        open_instance() as instance,
        build(
            instance, resources={"workspace": Workspace()}, repository_def=defs.get_repository_def(), **more
        ) as context,
    ):
        cpu, wall = time.process_time(), time.perf_counter()
        result = automation.evaluate_tick(context)
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
    return Tick(
        cpu, wall, len(result.run_requests or ()), result.skip_message or "", result.cursor if is_sensor else None
    )
