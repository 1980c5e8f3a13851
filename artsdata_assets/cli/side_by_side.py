"""Doing one thing to many items in worker processes, of which any may die without costing the others."""

import multiprocessing
import os
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, ProcessPoolExecutor, wait
from functools import partial
from typing import TypeVar

from artsdata_assets.forking import preloading_context

Item = TypeVar("Item")
Result = TypeVar("Result")


def side_by_side(
    task: Callable[[Item], Result], items: Sequence[Item], processes: int
) -> Iterator[tuple[Item, Future[Result]]]:
    """Yields each item with its future, as they end. If its process died, the future holds a `BrokenExecutor`."""
    # A pool for each worker, since a pool that loses one process ends all the others.
    new_worker = partial(ProcessPoolExecutor, 1, preloading_context(task.__module__), _end_with_parent)
    waiting = deque(items)
    under_way: dict[Future[Result], tuple[Item, ProcessPoolExecutor]] = {}

    def give_next(worker: ProcessPoolExecutor) -> None:
        if not waiting:
            worker.shutdown()
            return
        item = waiting.popleft()
        under_way[worker.submit(task, item)] = item, worker

    try:
        for _ in range(min(processes, len(items))):
            give_next(new_worker())
        while under_way:
            for future in wait(under_way, return_when=FIRST_COMPLETED).done:
                if isinstance(future.exception(), KeyboardInterrupt):
                    raise KeyboardInterrupt
                item, worker = under_way.pop(future)
                give_next(new_worker() if isinstance(future.exception(), BrokenExecutor) else worker)
                yield item, future
    finally:
        for _, worker in under_way.values():
            worker.shutdown()


def _end_with_parent() -> None:
    """Ends this worker when its parent is killed, as it would otherwise wait for work for ever."""

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
            os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
