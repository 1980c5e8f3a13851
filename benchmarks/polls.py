"""Polls of loopback sites by the real sensor, among all the other sources. The sites note how they are treated."""

import asyncio
import socket
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise

from aiohttp import web

from artsdata_assets.scheduling.polling import POLLS
from artsdata_assets.sources.model import Source
from benchmarks.installation import Fleet
from benchmarks.measuring import row
from benchmarks.ticks import ticking
from benchmarks.venue import Venue
from tests.support.command import write_source

SITES = 480
SHARING_ONE_SITE = 20
SITEMAP_PAGES = 200
LATENCY = 0.5
ONE_STALLS_IN = 50
TICKS = 2
TICK_SECONDS = 60

Visits = dict[str, list[tuple[float, str]]]
"""By origin, the time and the path of each request."""


def polls(fleet: Fleet) -> None:
    with _sites() as (origins, visits), _as_sources(fleet, origins + origins[:1] * SHARING_ONE_SITE) as names:
        with ticking() as tick:
            costs = [tick("site_changes", None) for _ in range(TICKS)]
        polled = [poll for name in names if (poll := POLLS.get(fleet.store, name))]
    answered = sum(poll.signature is not None for poll in polled)
    hourly = answered / sum(max(cost.wall, TICK_SECONDS) for cost in costs) * 3600
    each = " and ".join(f"{cost.cpu:.1f} s CPU, {cost.wall:.0f} s wall" for cost in costs)
    row(
        f"Polls of sites that answer in {LATENCY} s; one in {ONE_STALLS_IN} never does",
        f"{hourly:,.0f} answered an hour: {answered} of {len(polled)}, in ticks of {each}",
    )
    if any(found[0][1] != "/robots.txt" for found in visits.values()):
        raise SystemExit("A site was polled before its robots.txt was read.")
    gap = min(later - earlier for found in visits.values() for (earlier, _), (later, _) in pairwise(found))
    row(
        "Their politeness",
        f"{sum(map(len, visits.values())) / len(polled):.1f} requests a poll, at least {gap:.2f} s apart on a site, "
        f"though {SHARING_ONE_SITE + 1} sources share one. The delay is {Source.model_fields['delay'].default} s",
    )


@contextmanager
def _as_sources(fleet: Fleet, origins: list[str]) -> Iterator[list[str]]:
    """Adds a source for each origin, for the time of the block."""
    fleet.bring_up_to_date()
    files = {f"polled-{n}": write_source(f"polled-{n}", page_url=f"{origin}/") for n, origin in enumerate(origins)}
    try:
        yield list(files)
    finally:
        for name, file in files.items():
            POLLS.delete(fleet.store, name)
            file.unlink()


@contextmanager
def _sites() -> Iterator[tuple[list[str], Visits]]:
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(SITES)]
    origins = [f"http://127.0.0.1:{listener.getsockname()[1]}" for listener in sockets]
    stalling, visits, site = set(origins[1::ONE_STALLS_IN]), defaultdict(list), Venue(SITEMAP_PAGES, LATENCY)

    async def respond(request: web.BaseRequest) -> web.Response:
        origin = f"http://{request.host}"
        visits[origin].append((time.monotonic(), request.path))
        await asyncio.sleep(2 * TICK_SECONDS if origin in stalling else 0)
        return await site.respond(request)

    async def serve() -> None:
        runner = web.ServerRunner(web.Server(respond, handler_cancellation=True, access_log=None), shutdown_timeout=1)
        await runner.setup()
        for listener in sockets:
            await web.SockSite(runner, listener).start()
        await asyncio.to_thread(done.wait)
        await runner.cleanup()

    done = threading.Event()
    thread = threading.Thread(target=asyncio.run, args=[serve()])
    thread.start()
    try:
        yield origins, visits
    finally:
        done.set()
        thread.join()
