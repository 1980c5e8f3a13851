"""The `archived_pages` stage: a source's new and changed event pages go to its archivers."""

import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime

from artsdata_assets.archiving.jobs import Queue, ready_at
from artsdata_assets.archiving.model import JOBS, OUTCOMES, PAUSES, Order
from artsdata_assets.archiving.registry import with_keys
from artsdata_assets.crawl.feed_pages import upgraded
from artsdata_assets.crawl.markup_counts import count_markup
from artsdata_assets.crawl.model import Page
from artsdata_assets.digests import fingerprint
from artsdata_assets.fetch.feed_names import is_feed_name
from artsdata_assets.pipeline.durable_state import stored_pages
from artsdata_assets.pipeline.results import ARCHIVE_NEWS, LAST_CRAWLS
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.summaries import Summary
from artsdata_assets.store import Store, Table
from artsdata_assets.store.leases import hold

RUN_SECONDS = 60
REFUSED_RETRY_SECONDS = 86_400


@dataclass(frozen=True)
class Ordered:
    state: str
    """The crawl and the archivers for which a source's orders were last placed."""
    again: float | None
    """Set when the account was refused: a new key or plan must not wait for the pages to change."""


ORDERED = Table("archive_orders", Ordered)


@dataclass(frozen=True)
class Progress:
    archived: int
    waiting: int
    failed: int
    without_keys: list[str]


def archive_pages(store: Store, source: Source, clock: Callable[[], float] = time.time) -> Progress:
    """Places the orders and takes the due ones a step further. It never waits for a capture."""
    scope, archivers = source.artifact, _usable(source, with_keys())
    # Not the source's own lease, for which a run that publishes would have to wait.
    with hold(store, f"~archive/{scope}"):
        crawl = LAST_CRAWLS.get(store, scope)
        versions = _event_pages(stored_pages(store, scope)) if archivers else {}
        orders = [Order(name, url, version) for url, version in versions.items() for name in archivers]
        _withdraw_all_but(store, scope, orders)
        queue = Queue(store, scope, on_outcome=lambda _: ARCHIVE_NEWS.put(store, scope, datetime.now(UTC)), clock=clock)
        queue.place(orders)
        queue.advance(RUN_SECONDS)
        # A page that changed during its capture can be ordered again only now.
        queue.place(orders)
        outcomes = OUTCOMES.in_scope(store, scope)
        refused = any(outcomes[order.key].account_refused for order in orders if order.key in outcomes)
        again = clock() + REFUSED_RETRY_SECONDS if refused else None
        ORDERED.put(store, scope, Ordered(fingerprint(crawl and crawl.fingerprint, archivers), again))
    return Progress(
        archived=sum(outcome.location is not None for outcome in outcomes.values()),
        waiting=len(JOBS.in_scope(store, scope)),
        failed=sum(outcome.error is not None for outcome in outcomes.values()),
        without_keys=[name for name in source.archivers if name not in archivers],
    )


def pending_work(store: Store, sources: Iterable[Summary], now: float) -> dict[str, str]:
    """Returns the sources with orders to place or jobs due, each with a mark that changes as its work moves on."""
    ready = with_keys()
    wanted = {s.artifact: archivers for s in sources if (archivers := _usable(s, ready))}
    if not wanted:
        return {}
    crawls, ordered, due = LAST_CRAWLS.by_scope(store), ORDERED.by_scope(store), _earliest_due(store, now)
    work = {}
    for artifact, archivers in wanted.items():
        if crawl := crawls.get(artifact):
            state, last = fingerprint(crawl.fingerprint, archivers), ordered.get(artifact)
            if last is None or last.state != state or (last.again and last.again <= now) or artifact in due:
                work[artifact] = fingerprint(state, due.get(artifact))[:12]
    return work


def _earliest_due(store: Store, now: float) -> Mapping[str, float]:
    pauses = PAUSES.by_scope(store)
    due: dict[str, float] = {}
    for (scope, _), job in JOBS.everywhere(store).items():
        if (moment := ready_at(job, pauses.get(job.order.archiver))) <= now:
            due[scope] = min(moment, due.get(scope, moment))
    return due


def _usable(source: Source | Summary, ready: list[str]) -> list[str]:
    return [name for name in source.archivers if name in ready]


def _event_pages(pages: Iterable[Page]) -> dict[str, str]:
    """Returns a version for each page that states an event. It follows the markup, as bytes change on each visit."""
    public = (page for page in map(upgraded, pages) if not is_feed_name(page.url))
    return {page.url: fingerprint(page.schema) for page in public if count_markup(page.schema).events}


def _withdraw_all_but(store: Store, scope: str, orders: list[Order]) -> None:
    """Forgets the unsent jobs and the errors of pages that are gone. Copies are never forgotten."""
    wanted = {order.key for order in orders}
    for key, job in JOBS.in_scope(store, scope).items():
        if key not in wanted and job.sent is None:
            JOBS.delete(store, scope, key)
    for key, outcome in OUTCOMES.in_scope(store, scope).items():
        if key not in wanted and outcome.location is None:
            OUTCOMES.delete(store, scope, key)
