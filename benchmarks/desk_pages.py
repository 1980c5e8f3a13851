"""The desk's pages, asked for over HTTP in the large installation."""

import time
from collections.abc import Iterator

import httpx

from artsdata_assets.decisions import log
from artsdata_assets.decisions.model import Decision, Edit, Subject
from artsdata_assets.desk.access import Access
from artsdata_assets.desk.installation import Installation
from artsdata_assets.desk.rendering import url
from artsdata_assets.desk.server import serving
from artsdata_assets.inbox.listing import list_items
from artsdata_assets.index import EventFilter, open_index
from artsdata_assets.store import Store
from benchmarks.installation import Fleet
from benchmarks.measuring import row
from benchmarks.source_pages import source_pages
from tests.support.programs import free_port

DECISIONS = 1_000
VERSIONS = 30
LOADS = 5


def desk(fleet: Fleet) -> None:
    store = fleet.store
    while fleet.versions(7) < VERSIONS:
        fleet.change(7)
    _decide(store)
    installation = Installation(store, Access(port=free_port()))
    pages = dict(_pages(store, fleet.town)) | dict(source_pages(store))
    installation.refresh()
    with serving(installation), httpx.Client(base_url=installation.access.url, trust_env=False, timeout=60) as client:
        for name, path in pages.items():
            cpu, wall = sorted(_load(client, path) for _ in range(LOADS))[LOADS // 2]
            row(f"The desk: {name}", f"{cpu * 1000:.0f} ms CPU, {wall * 1000:.0f} ms wall")


def _load(client: httpx.Client, path: str) -> tuple[float, float]:
    """Returns the CPU time of the server and the client together, and the wall time."""
    cpu, wall = time.process_time(), time.perf_counter()
    reply = client.get(path)
    if reply.status_code != 200 or 'class="empty"' in reply.text:
        raise SystemExit(f"{path} shows nothing (HTTP {reply.status_code}).")
    return time.process_time() - cpu, time.perf_counter() - wall


def _decide(store: Store) -> None:
    with open_index(store) as index:
        events = list(index.performances(EventFilter(), limit=DECISIONS))
    for event in events[len(log.all_decisions(store)) :]:
        subject = Subject(event.sources[0], event.id, name=event.name, family="Event")
        draft = Decision(kind="fix", subjects=(subject,), edits=(Edit(subject, "description", "Corrected"),))
        log.record(store, draft, author="benchmark")


def _pages(store: Store, town: str) -> Iterator[tuple[str, str]]:
    with open_index(store) as index:
        [event] = index.performances(EventFilter(sources=("site-7",)), limit=1)
        place = max(index.entities("Place", sources=["site-7"]), key=lambda found: found.upcoming)
        artist = max(index.entities("Agent", sources=["site-7"]), key=lambda found: found.upcoming)
    yield "the inbox", "/"
    yield "the inbox, after an answer", f"/?decided={DECISIONS}"
    yield "one source's inbox", "/?source=site-7"
    yield "an item", f"/inbox/{list_items(store)[0].id}"
    yield "events", "/events"
    yield "events, the last page", "/events?page=1000000"
    yield "events, by a search", url("/events", q="long table", town=town)
    yield "events of one day", f"/events?first={event.start[:10]}&last={event.start[:10]}"
    yield "places", "/places"
    yield "artists, by a search", "/artists?q=cote"
    yield f"{DECISIONS:,} decisions", "/decisions"
    for name, found in (("an event", event), ("a place", place), ("an artist", artist)):
        record = next(record for record in found.records if record.source == "site-7")._asdict()
        yield name, url("/record", **record)
        yield f"fixing {name}", url("/record/fix", **record, name="name")
        yield f"merging {name}", url("/record/merge", **record, q="winter" if found is event else "")
        yield f"linking {name}", url("/record/link", **record)
