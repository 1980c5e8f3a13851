"""Work that a person asks for. It waits in the store until the daemon puts it in Dagster's queue."""

import secrets
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from artsdata_assets.store import Store, Table

Kind = Literal["crawl", "rebuild", "rollback", "preview"]
State = Literal["waiting", "running", "failed"]
HEARTBEAT = timedelta(seconds=20)
SILENCE = timedelta(minutes=2)
"""A daemon that has not looked for requests in this long is taken to be stopped."""
FAILURES_KEPT = timedelta(days=1)
_DAEMON = "~daemon"


@dataclass(frozen=True)
class Request:
    subject: str
    """A source's name, or the id of a preview."""
    kind: Kind
    argument: str = ""
    """For a rollback, the version's name."""
    author: str = ""
    state: State = "waiting"
    failure: str = ""
    id: str = field(default_factory=lambda: secrets.token_hex(8))
    time: datetime = field(default_factory=lambda: datetime.now(UTC))


_REQUESTS = Table("request", Request)
_HEARTBEATS = Table("heartbeat", datetime)


def ask(store: Store, subject: str, kind: Kind, argument: str = "", author: str = "") -> None:
    """Records a request, unless the same one is still waiting."""
    for earlier in requests_of(store, subject):
        if earlier.state == "failed":
            forget(store, earlier)
        elif (earlier.kind, earlier.argument, earlier.state) == (kind, argument, "waiting"):
            return
    request = Request(subject, kind, argument, author)
    _REQUESTS.put(store, subject, request, request.id)


def requests_of(store: Store, subject: str) -> list[Request]:
    """Returns the requests that are not done, oldest first."""
    return sorted(_REQUESTS.in_scope(store, subject).values(), key=lambda request: request.time)


def all_requests(store: Store) -> list[Request]:
    return sorted(_REQUESTS.everywhere(store).values(), key=lambda request: request.time)


def note_start(store: Store, subject: str, request_id: str) -> None:
    """Records that a request's run has begun. From then on, asking again is new work."""
    _REQUESTS.update(store, subject, lambda now: now and replace(now, state="running", failure=""), request_id)


def note_failure(store: Store, request: Request, reason: str) -> None:
    _REQUESTS.update(
        store, request.subject, lambda now: now and replace(now, state="failed", failure=reason), request.id
    )


def forget(store: Store, request: Request) -> None:
    _REQUESTS.delete(store, request.subject, request.id)


def note_daemon(store: Store) -> None:
    """Records that a daemon is looking for requests."""
    now, last = datetime.now(UTC), _HEARTBEATS.get(store, _DAEMON)
    if last is None or abs(now - last) > HEARTBEAT:
        _HEARTBEATS.put(store, _DAEMON, now)


def daemon_is_running(store: Store) -> bool:
    last = _HEARTBEATS.get(store, _DAEMON)
    return last is not None and datetime.now(UTC) - last < SILENCE
