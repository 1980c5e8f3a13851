"""Reads the signatures of many sites side by side, politely, and within a sensor's tick."""

import asyncio
import threading
import time
from collections import deque
from contextlib import suppress
from itertools import islice, zip_longest

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.crawl.poll import site_signature
from artsdata_assets.publish.pushed import served_digest
from artsdata_assets.scheduling.sources import SourceState
from artsdata_assets.sources.model import Source
from artsdata_assets.store import Store

SECONDS_A_TICK = 40
"""For all of a tick's polls. Dagster gives a tick 60 seconds."""
SITES_AT_ONCE = 80

Signatures = dict[str, str | None]
"""By source. None is for a poll that failed, which claims no change: the next crawl says what is wrong."""


def read_signatures(store: Store, states: list[SourceState], most: int) -> Signatures:
    """Polls some of these sources, starting with the first. Those that share a site are polled one after the other.

    A poll that is cut short has failed if it had the whole tick. One that started later is left out, to be tried again.
    """
    found: Signatures = {}
    sites = deque(_by_site(states, most))
    deadline = time.monotonic() + SECONDS_A_TICK

    async def poll(state: SourceState) -> str | None:
        with suppress(Exception):
            return await _signature(store, state.source)
        return None

    async def poll_in_turn() -> None:
        while sites:
            for state in sites.popleft():
                found[state.name] = await poll(state)

    async def poll_all() -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(deadline - time.monotonic()):
                await asyncio.gather(*(poll_in_turn() for _ in range(SITES_AT_ONCE)))

    if sites:
        found |= dict.fromkeys(first.name for first, *_ in islice(sites, SITES_AT_ONCE))
        # In a thread that can be left to end by itself, as no timeout interrupts a DNS look-up or a long parse.
        thread = threading.Thread(target=asyncio.run, args=[poll_all()], daemon=True)
        thread.start()
        thread.join(SECONDS_A_TICK)
    return found.copy()


def _by_site(states: list[SourceState], most: int) -> list[list[SourceState]]:
    """Takes one source of each site before a second of any, so that a host with thousands keeps no other waiting."""

    def site_of(state: SourceState) -> str:
        return state.summary.polled_host or state.name

    rounds = zip_longest(*grouped(states, site_of).values())
    chosen = islice((state for found in rounds for state in found if state), most)
    return list(grouped(chosen, site_of).values())


async def _signature(store: Store, source: Source) -> str | None:
    if source.download_url and not source.crawls:
        return await served_digest(source.download_url)
    return await site_signature(source, store)
