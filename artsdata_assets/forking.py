"""Starting processes as forks of one that has already imported the code, which takes longer than a small run does."""

import multiprocessing
from multiprocessing.context import SpawnProcess
from multiprocessing.process import BaseProcess
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from multiprocessing.context import ForkServerContext, SpawnContext

PRELOADED = "artsdata_assets.preloaded"


def preloading_context(*modules: str) -> "ForkServerContext | SpawnContext":
    """Returns a context whose processes start ready for a run, with these modules too. Windows cannot preload."""
    if "forkserver" not in multiprocessing.get_all_start_methods():
        return multiprocessing.get_context("spawn")
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([PRELOADED, *modules])
    return context


def fork_dagsters_runs() -> None:
    """Has Dagster's code server fork each run. It asks Python's `spawn` context for them, and has no setting for it.

    A run still has a process of its own, which Dagster watches and terminates. Other callers still spawn.
    """
    if "forkserver" in multiprocessing.get_all_start_methods():
        multiprocessing.get_context("spawn").Process = _new_process  # type: ignore[assignment, misc]


def _new_process(*arguments: Any, **options: Any) -> BaseProcess:
    module = getattr(options.get("target"), "__module__", "")
    if not module.startswith("dagster."):
        return SpawnProcess(*arguments, **options)
    return preloading_context(module).Process(*arguments, **options)
