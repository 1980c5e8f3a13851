"""The server's background work. All of it is in the store, so a restart takes it up where it stopped."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import zip_longest

from artsdata_assets.api.backlog import Backlog, Task
from artsdata_assets.api.keys import Key, active_keys, forget_revoked_work
from artsdata_assets.api.lookups import LOOKUPS, archive_queue, look_up_and_announce
from artsdata_assets.api.service import Service
from artsdata_assets.api.webhooks import DELIVERIES, deliver
from artsdata_assets.errors import ArtsdataError
from artsdata_assets.link_previews.cache import forget_unused_links

THREADS = 4
TASKS_PER_TURN = 50
"""How many of one key's tasks are done before the other keys' new ones are looked at."""
ARCHIVE_SECONDS_PER_TURN = 5
IDLE_SECONDS = 1
TIDY_SECONDS = 3600

logger = logging.getLogger(__name__)


class Worker:
    """Parses links, archives them and calls webhooks, in separate threads so that none delays another."""

    def __init__(self, service: Service, clock: Callable[[], float] = time.time) -> None:
        self._service, self._clock = service, clock
        self._stopping = threading.Event()

    def parse_links(self) -> None:
        self._take_turn(LOOKUPS, look_up_and_announce)

    def call_webhooks(self) -> None:
        self._take_turn(DELIVERIES, deliver)

    def archive_links(self) -> None:
        for key in active_keys(self._service.store):
            archive_queue(self._service, key, self._clock).advance(ARCHIVE_SECONDS_PER_TURN)

    def tidy(self) -> None:
        forget_revoked_work(self._service.store)
        forget_unused_links(self._service.store, self._clock())

    @contextmanager
    def running(self) -> Iterator[None]:
        lanes = dict.fromkeys((self.parse_links, self.archive_links, self.call_webhooks), IDLE_SECONDS)
        lanes[self.tidy] = TIDY_SECONDS
        with ThreadPoolExecutor(len(lanes)) as pool:
            for lane, seconds in lanes.items():
                pool.submit(self._repeat, lane, seconds)
            try:
                yield
            finally:
                self._stopping.set()

    def _repeat(self, lane: Callable[[], None], seconds: float) -> None:
        while not self._stopping.is_set():
            try:
                lane()
            except ArtsdataError as error:
                logger.error("%s", error)
            except Exception:
                logger.exception("A background task failed, and will be tried again.")
            self._stopping.wait(seconds)

    def _take_turn(self, backlog: Backlog, work: Callable[[Service, Key, str], bool]) -> None:
        store = self._service.store

        def attempt(key: Key, task: Task) -> None:
            if not self._stopping.is_set():
                backlog.attempt(store, key.scope, task, self._clock(), partial(work, self._service, key))

        by_key = [
            [(key, task) for task in backlog.due(store, key.scope, self._clock())[:TASKS_PER_TURN]]
            for key in active_keys(store)
        ]
        with ThreadPoolExecutor(THREADS) as pool:
            attempts = [pool.submit(attempt, *due) for round_ in zip_longest(*by_key) for due in round_ if due]
        for finished in attempts:
            finished.result()
