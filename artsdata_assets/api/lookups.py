"""Parsing a link for a caller, now or later, and archiving it."""

import re
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any
from urllib.parse import unquote

import msgspec

from artsdata_assets.api.backlog import Backlog
from artsdata_assets.api.keys import Key
from artsdata_assets.api.service import Service
from artsdata_assets.api.webhooks import announce
from artsdata_assets.archiving.jobs import Queue
from artsdata_assets.archiving.model import OUTCOMES, Order, Outcome, order_key
from artsdata_assets.archiving.registry import ARCHIVERS, objection
from artsdata_assets.digests import fingerprint
from artsdata_assets.link_previews.canonical_url import clean_url
from artsdata_assets.link_previews.codes import Code, Problem, RefusalError
from artsdata_assets.link_previews.model import Link

MAX_WAITING = 10_000
"""For each key."""
LOOKUPS = Backlog("api_lookup")
_CREDENTIALS = re.compile(r"[\s<]*+(?:https?:)?+[/\\]*+[^/\\?#@]*+@", re.IGNORECASE)


@dataclass(frozen=True)
class Lookup:
    url: str
    refresh: bool = False
    archivers: list[str] = field(default_factory=list)


def look_up(service: Service, key: Key, lookup: Lookup) -> Link:
    """Returns a link with its archived copies so far, and orders those that the caller asks for."""
    link = service.links.get(lookup.url, refresh=lookup.refresh)
    outcomes = {name: OUTCOMES.get(service.store, key.scope, order_key(name, link.url)) for name in ARCHIVERS}
    archives = {name: _describe(outcome) for name, outcome in outcomes.items() if outcome}
    objections = {name: problem for name in lookup.archivers if (problem := objection(name, link.url))}
    wanted = [name for name in lookup.archivers if name not in objections]
    if link.error:
        # An archive may read what we could not. But a failure is no new version, so one copy is enough.
        wanted = [name for name in wanted if name not in archives and link.error.code is not Code.NOT_FOUND]
    version = fingerprint(link.title, link.description, link.picture, link.raw["json+ld"])
    orders = [Order(name, link.url, version) for name in wanted]
    Queue(service.store, key.scope).place(orders, despite_errors=lookup.refresh)
    for name, problem in objections.items():
        archives[name] = archives.get(name, {}) | {"error": problem}
    return replace(link, archives=archives)


def enqueue(service: Service, key: Key, lookups: list[Lookup]) -> list[str]:
    """Returns the URLs that were taken: the valid ones, while there is room."""
    room = max(MAX_WAITING - len(LOOKUPS.in_scope(service.store, key.scope)), 0)
    taken = [lookup for lookup in lookups if _may_be_stored(lookup.url)][:room]
    for lookup in taken:
        LOOKUPS.add(service.store, key.scope, msgspec.json.encode(lookup).decode())
    return [lookup.url for lookup in taken]


def look_up_and_announce(service: Service, key: Key, body: str) -> bool:
    """Does a queued lookup, and returns True: a refusal is announced too, and not tried again."""
    lookup = msgspec.json.decode(body, type=Lookup)
    try:
        link = look_up(service, key, lookup)
    except RefusalError as refusal:
        announce(service, key, "error", lookup.url, {"error": refusal.problem})
    else:
        announce(service, key, "media_parsed", lookup.url, link.to_json() | {"settled_url": link.url})
    return True


def archive_queue(service: Service, key: Key, clock: Callable[[], float] = time.time) -> Queue:
    def tell(outcome: Outcome) -> None:
        announce(service, key, outcome.order.archiver, outcome.order.url, _describe(outcome))

    return Queue(service.store, key.scope, on_outcome=tell, clock=clock)


def _describe(outcome: Outcome) -> dict[str, Any]:
    described: dict[str, str | Problem | None] = {"location": outcome.location, "error": outcome.error}
    return {name: value for name, value in described.items() if value}


def _may_be_stored(url: str) -> bool:
    """Returns whether a URL is valid and has no password, since the queue keeps it as it was typed."""
    try:
        clean_url(url)
    except RefusalError:
        return False
    return not any(_CREDENTIALS.match(spelling) for spelling in (url, unquote(url)))
