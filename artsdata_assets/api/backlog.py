"""Stored tasks that are tried until one attempt succeeds."""

import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from artsdata_assets.fetch.retries import Backoff
from artsdata_assets.store import Store, Table

BACKOFF = Backoff(30)
MAX_ATTEMPTS = 12
"""Each wait is twice the one before, so the last attempt comes after about 17 hours."""


@dataclass(frozen=True)
class Task:
    id: str
    due: float
    attempts: int = 0


BODIES = Table("api_task_body", str)
"""Kept apart because a body can hold a whole link, and every task is read each second."""


class Backlog(Table[Task]):
    """The waiting tasks of one kind, in the scopes of API keys."""

    def __init__(self, kind: str) -> None:
        super().__init__(kind, Task)

    def add(self, store: Store, scope: str, body: str) -> None:
        task = Task(secrets.token_hex(8), time.time())
        BODIES.put(store, scope, body, task.id)
        self.put(store, scope, task, task.id)

    def due(self, store: Store, scope: str, now: float) -> list[Task]:
        return sorted((task for task in self.in_scope(store, scope).values() if task.due <= now), key=lambda t: t.due)

    def attempt(self, store: Store, scope: str, task: Task, now: float, work: Callable[[str], bool]) -> None:
        """Runs `work` once. The next attempt is booked first, which keeps other servers off, and covers a crash."""
        booked = replace(task, due=now + BACKOFF.after(task.attempts + 1), attempts=task.attempts + 1)
        if not self.update(store, scope, lambda held: booked if held == task else None, task.id):
            return
        body = BODIES.get(store, scope, task.id)
        if body is None or task.attempts >= MAX_ATTEMPTS or work(body):
            BODIES.delete(store, scope, task.id)
            self.delete(store, scope, task.id)
