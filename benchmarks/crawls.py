"""One source at a time: against the peers, recrawled, at scale, under latency, and in awkward shapes."""

import math
import os
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest import mock

from artsdata_assets.crawl.model import CrawlSummary
from artsdata_assets.demo.server import LoopbackServer
from artsdata_assets.pipeline.results import LAST_CRAWLS
from artsdata_assets.store import open_store
from benchmarks import venue
from benchmarks.measuring import NO_LIMITS, Cost, artsdata, measure, new_installation, row
from tests.support.command import write_source
from tests.support.mongo import mongod

PAGES = 2_500
SAVED_PAGE_COPIES = 500
"""In all. Each page is served at as many URLs as that takes, so that start-up does not hide the cost of a page."""
FLAT_OUT = NO_LIMITS | {"concurrency": 16}


def run() -> Cost:
    return artsdata("run", "venue", "--json")


def by_sitemap(origin: str) -> dict[str, object]:
    """The very pages that the peers read."""
    return {"page-url": f"{origin}/sitemap.xml", "entity-identifier": "loc"}


def crawl_seconds() -> float:
    with open_store() as store:
        summary = store.get_value("venue", LAST_CRAWLS.get(store, "venue").blobs["summary"], CrawlSummary)
    return (summary.ended - summary.started).total_seconds()


def peers() -> None:
    with venue.venues(PAGES) as [origin]:
        with new_installation():
            bare, full = (measure("benchmarks.peers", peer, origin).finding(PAGES) for peer in ("bare", "full"))
        row("bare", f"{bare.cpu:.1f} s CPU")
        row("full", f"{full.cpu:.1f} s CPU")
        for mode, keys in {"sitemap": by_sitemap(origin), "spider": {"page-url": origin}}.items():
            with new_installation():
                write_source(**keys | FLAT_OUT)
                costs = {"first crawl": run(), "recrawl, nothing changed": run()}
                venue.edit(origin)
                costs["recrawl, 1% changed"] = run()
            parsed = [cost.finding(PAGES).lines[0]["pages"]["fetched"] for cost in costs.values()]
            if parsed[1:] != [0, PAGES // 100]:
                raise SystemExit(f"The recrawls parsed {parsed[1:]} pages.")
            for name, cost in costs.items():
                row(f"{mode}: {name}", _against(bare, cost))


def scale() -> None:
    for pages in (PAGES, 10 * PAGES):
        with venue.venues(pages) as [origin], new_installation():
            write_source(**by_sitemap(origin) | FLAT_OUT)
            row(f"{pages:,} pages, SQLite", run().finding(pages))
            row(f"{pages:,} pages, SQLite, recrawl", run().finding(pages))


def mongodb() -> None:
    if not shutil.which("mongod"):
        return row("MongoDB", "not run: mongod is not on PATH")
    for pages in (PAGES, 10 * PAGES):
        with (
            TemporaryDirectory() as data,
            mongod(data) as uri,
            mock.patch.dict(os.environ, ARTSDATA_MONGO_URI=uri),
            venue.venues(pages) as [origin],
            new_installation(),
        ):
            write_source(**by_sitemap(origin) | FLAT_OUT)
            row(f"{pages:,} pages, MongoDB", run().finding(pages))
    return None


def latency() -> None:
    with venue.venues(PAGES, latency=0.1) as [origin], new_installation():
        write_source(**by_sitemap(origin), concurrency=8)
        run().finding(PAGES)
        seconds, forced = crawl_seconds(), PAGES * 0.1 / 8
        row(
            "100 ms of latency, concurrency 8",
            f"crawl {seconds:.1f} s; {seconds / forced:.2f} of the forced {forced:.0f} s",
        )


def shapes() -> None:
    """At three sizes: with no quadratic cost, each 2,500 events add the same time."""
    with LoopbackServer() as server:
        hall = venue.event(server.origin, 0)["location"]
        changes = {
            "events on one page": lambda n: {},
            "performances with one title": lambda n: {
                "name": "Hamlet",
                "url": server.url(),
                "startDate": f"{2050 + n // 12}-{n % 12 + 1:02}-01T20:00",
            },
            "events in one venue": lambda n: {"location": hall},
        }
        for name, change in changes.items():
            for count in (2_500, 5_000, 7_500):
                server.routes["/"] = venue.page(
                    server.url(), [venue.event(server.origin, n) | change(n) for n in range(count)]
                )
                with new_installation():
                    write_source(page_url=server.url(), urls_are_entities=True)
                    row(f"{count:,} {name}", run().finding(count))


def headless() -> None:
    pages = 100
    with venue.venues(pages) as [origin], new_installation():
        write_source(**by_sitemap(origin), headless=True)
        run().finding(pages)
        row("Headless, concurrency 4", f"{pages / crawl_seconds():.1f} pages a second")


def saved_pages(folder: Path) -> None:
    """The comparison of `peers`, on real pages that are served as one site. The events of their copies merge."""
    bodies = [file.read_bytes() for file in sorted(folder.glob("*")) if file.suffix.lower() in (".html", ".htm")]
    if not bodies:
        raise SystemExit(f"{folder} has no .html file.")
    count = len(bodies) * math.ceil(SAVED_PAGE_COPIES / len(bodies))
    with venue.venues(count, saved=bodies) as [origin], new_installation():
        bare = measure("benchmarks.peers", "bare", origin)
        # These pages name the feeds and scripts of real sites, which a benchmark must never ask for.
        write_source(**by_sitemap(origin) | FLAT_OUT, follow_feeds=False, render_when_needed=False)
        first, again = run(), run()
    read = bare.lines[0]["pages"], first.lines[0]["pages"]["fetched"], again.lines[0]["pages"]["unchanged"]
    if min(read) < count:
        raise SystemExit(f"Of {count} pages, bare read {read[0]}, the crawl {read[1]} and the recrawl {read[2]}.")
    name = f"{len(bodies)} saved pages at {count} URLs"
    row(f"{name}: bare", f"{bare.cpu:.1f} s CPU")
    row(f"{name}: first crawl, {first.lines[0]['events']:,} events", _against(bare, first))
    row(f"{name}: recrawl, nothing changed", _against(bare, again))


def _against(bare: Cost, cost: Cost) -> str:
    return f"{cost}; {cost.cpu / bare.cpu:.2f} of bare"
