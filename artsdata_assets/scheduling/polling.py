"""A cheap look at each site between its scheduled crawls."""

import os
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import NamedTuple

from artsdata_assets.digests import fingerprint
from artsdata_assets.errors import Category
from artsdata_assets.fetch.retries import Backoff
from artsdata_assets.pipeline.results import LAST_CRAWLS
from artsdata_assets.pipeline.stages import RAW_PAGES
from artsdata_assets.scheduling.due import LASTING, Work, retry_time
from artsdata_assets.scheduling.signatures import read_signatures
from artsdata_assets.scheduling.sources import SourceState
from artsdata_assets.store import Store, Table

POLLS_PER_TICK = 250
"""At a tick a minute, 15,000 an hour."""
CRAWL_GAP_DAYS = Backoff(1, longest=32)


@dataclass
class Poll:
    checked: datetime
    signature: str | None = None
    changed: datetime | None = None
    """When the site first claimed a change that no crawl has yet looked into."""
    data_before: str | None = None
    """The fingerprint of the source's data at that moment."""
    crawled: datetime | None = None
    """When a claimed change was last looked into."""
    false_alarms: int = 0
    """Claims in a row that changed no data. Each doubles the gap between crawls."""


POLLS = Table("poll", Poll)


class Round(NamedTuple):
    polled: int
    waiting: int
    """Sites whose turn has come, and that are left for the next tick."""
    crawls: list[Work]
    """One for each site that has changed."""


def poll_sites(store: Store, states: list[SourceState], now: datetime) -> Round:
    """Looks at the sites whose turn it is, the longest unseen first."""
    watched, polls = list(filter(_is_polled, states)), POLLS.by_scope(store)
    interval = timedelta(seconds=float(os.environ.get("ARTSDATA_POLL_SECONDS") or 3600))

    def last_look(state: SourceState) -> datetime:
        poll = polls.get(state.name)
        return poll.checked if poll else now - 2 * interval

    due = sorted((state for state in watched if last_look(state) + interval <= now), key=last_look)
    signatures = read_signatures(store, due, POLLS_PER_TICK)
    for state in (state for state in due if state.name in signatures):
        poll = polls.setdefault(state.name, Poll(now))
        _note(poll, signatures[state.name], state, store, now, interval)
        POLLS.put(store, state.name, poll)
    changed = (state.name for state in watched if state.name in polls and _needs_crawl(polls[state.name], state, now))
    crawls = [Work(name, RAW_PAGES, "site changed", fingerprint(name, polls[name].changed)) for name in changed]
    return Round(len(signatures), len(due) - len(signatures), crawls)


def _is_polled(state: SourceState) -> bool:
    failure = state.journal.crawl_failure
    blocked = failure is not None and failure.category is Category.BLOCKED
    return state.summary.polled_host is not None and not blocked


def _note(
    poll: Poll, signature: str | None, state: SourceState, store: Store, now: datetime, interval: timedelta
) -> None:
    build = LAST_CRAWLS.get(store, state.name)
    data, crawled = build.fingerprint if build else None, state.journal.crawl_started
    if poll.changed and crawled and crawled >= poll.changed:
        poll.false_alarms = poll.false_alarms + 1 if data == poll.data_before else 0
        poll.changed, poll.crawled = None, crawled
    poll.checked = now
    if signature is None:
        return
    # A first look has nothing to compare with, so it trusts only a crawl that is as recent as a poll.
    differs = signature != poll.signature if poll.signature else crawled is not None and crawled + interval < now
    if (differs or _was_given_up(state)) and not poll.changed:
        poll.changed, poll.data_before = now, data
    poll.signature = signature


def _was_given_up(state: SourceState) -> bool:
    """Returns True if an outage outlasted the retries. Any answer from the site then counts as a change."""
    failure = state.journal.crawl_failure
    return failure is not None and failure.category not in LASTING and retry_time(failure) is None


def _needs_crawl(poll: Poll, state: SourceState, now: datetime) -> bool:
    crawled = state.journal.crawl_started
    if poll.changed is None or crawled is None or crawled >= poll.changed:
        return False
    gap = timedelta(days=CRAWL_GAP_DAYS.after(poll.false_alarms + 1))
    return poll.crawled is None or poll.crawled + gap <= now
