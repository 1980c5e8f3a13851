"""Generated venue sites, served by a process of their own so that it is not counted against any crawler."""

import asyncio
import json
import multiprocessing
import random
import socket
import string
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

import httpx
from aiohttp import web

NAVIGATION = "".join(f'<li class="menu-item"><a href="/about/topic-{n}">Topic {n}</a></li>\n' for n in range(170))
PARAGRAPH = (
    '<div class="block"><h3 class="title">{} {} {}</h3><p>The season brings <em>{} {}</em> and {} {} '
    'to the {}, with {}, {} and a late {}. <span class="note">Doors open {} {}.</span></p></div>\n'
)


def _filler() -> str:
    """Of random words, so that it compresses no better than real pages do."""
    chance = random.Random(1)
    words = ["".join(chance.choices(string.ascii_lowercase, k=chance.randint(3, 9))) for _ in range(3_000)]
    return "".join(PARAGRAPH.format(*chance.sample(words, PARAGRAPH.count("{}"))) for _ in range(400))


FILLER = _filler()
OPENING = datetime(datetime.now(UTC).year + 1, 1, 5, 19, 30)  # noqa: DTZ001


def event(origin: str, number: int, edition: int = 0) -> dict[str, Any]:
    url = f"{origin}/events/show-{number}"
    address = {"streetAddress": f"{number % 8 + 1} Harbour Road", "postalCode": f"G5L 1A{number % 8}"}
    region = {"addressLocality": "Rimouski", "addressRegion": "QC", "addressCountry": "CA"}
    return {
        "@context": "https://schema.org",
        "@type": "MusicEvent",
        "name": f"Show {number}",
        "description": f"An evening of songs &amp; stories, number {number}, edition {edition}.",
        "url": url,
        "image": f"{url}.jpg",
        "startDate": f"{OPENING + timedelta(days=number % 700):%Y-%m-%dT%H:%M:%S}-05:00",
        "eventStatus": "https://schema.org/EventScheduled",
        "location": {
            "@type": "Place",
            "name": f"Hall {number % 8}",
            "address": {"@type": "PostalAddress"} | address | region,
        },
        "performer": [
            {"@type": "Person", "name": f"Artist {number}"},
            {"@type": "MusicGroup", "name": f"Band {number % 400}"},
        ],
        "organizer": {"@type": "Organization", "name": "River Arts", "url": f"{origin}/"},
        "offers": {"@type": "Offer", "price": "25.50", "priceCurrency": "CAD", "url": f"{url}/tickets"},
    }


def page(url: str, *blocks: Any) -> str:
    """About 100 KB, with 170 navigation links, a web page block and breadcrumbs."""
    crumbs = [
        {"@type": "ListItem", "position": n, "name": name, "item": url} for n, name in enumerate(["Home", "Events"], 1)
    ]
    furniture = [
        {"@context": "https://schema.org", "@type": "WebPage", "@id": f"{url}#page", "url": url, "inLanguage": "en"},
        {"@context": "https://schema.org", "@type": "BreadcrumbList", "itemListElement": crumbs},
    ]
    scripts = "".join(
        f'<script type="application/ld+json">{json.dumps(block)}</script>' for block in [*furniture, *blocks]
    )
    head, body = f"<title>River Arts</title>{scripts}", f"<ul>{NAVIGATION}</ul>{FILLER}"
    return f'<!DOCTYPE html><html lang="en"><head>{head}</head><body>{body}</body></html>'


@dataclass
class Venue:
    pages: int
    latency: float = 0
    saved: Sequence[bytes] = ()
    """Real pages, which take turns in place of the generated ones."""
    edition: int = 0
    """Raised by a POST to /edit, which changes one page in a hundred."""

    async def respond(self, request: web.Request) -> web.Response:
        origin, path = f"http://{request.host}", request.path
        await asyncio.sleep(self.latency)
        if request.method == "POST":
            self.edition += 1
            return web.Response()
        if path == "/robots.txt":
            return web.Response(text=f"User-agent: *\nAllow: /\nSitemap: {origin}/sitemap.xml\n")
        if path == "/sitemap.xml":
            rows = "".join(f"<url><loc>{origin}/events/show-{n}</loc></url>" for n in range(self.pages))
            text = f'<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{rows}</urlset>'
            return web.Response(text=text, content_type="application/xml")
        number = int(path.rpartition("-")[2]) if path.startswith("/events/show-") else None
        edition = self.edition if number is not None and number % 100 == 0 else 0
        headers = {"ETag": f'"{edition}"'}
        if request.headers.get("If-None-Match") == headers["ETag"]:
            return web.Response(status=304, headers=headers)
        if self.saved and number is not None:
            body = self.saved[number % len(self.saved)] + b"<!-- %d -->" % number  # No two bodies are stored as one.
            return web.Response(body=body, content_type="text/html", headers=headers)
        blocks = [] if number is None else [event(origin, number, edition)]
        return web.Response(text=page(origin + path, *blocks), content_type="text/html", headers=headers)

    def serve(self, sockets: list[socket.socket]) -> None:
        app = web.Application()
        app.router.add_route("*", "/{path:.*}", self.respond)
        web.run_app(app, sock=sockets, print=None, access_log=None, backlog=1024)


@contextmanager
def venues(pages: int, *, count: int = 1, latency: float = 0, saved: Sequence[bytes] = ()) -> Iterator[list[str]]:
    """Yields each site's origin."""
    sockets = [socket.create_server(("127.0.0.1", 0)) for _ in range(count)]
    origins = [f"http://127.0.0.1:{listener.getsockname()[1]}" for listener in sockets]
    site = Venue(pages, latency, saved)
    process = multiprocessing.get_context("spawn").Process(target=site.serve, args=(sockets,))
    process.start()
    try:
        httpx.get(f"{origins[0]}/robots.txt", timeout=60)
        yield origins
    finally:
        process.terminate()
        process.join()
        for listener in sockets:
            listener.close()


def edit(origin: str) -> None:
    httpx.post(f"{origin}/edit").raise_for_status()
