"""Takes the guide's pictures of the desk, in English and in French, on invented sites. It needs Chromium on PATH.

python scripts/make_screenshots.py
"""

import json
import os
import shutil
import socket
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, chdir, contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import yaml
from babel.dates import format_date
from playwright.sync_api import Browser, Page, sync_playwright

from artsdata_assets.demo.server import LoopbackServer, Route
from artsdata_assets.desk.access import Access
from artsdata_assets.desk.installation import Installation
from artsdata_assets.desk.server import serving
from artsdata_assets.errors import ArtsdataError
from artsdata_assets.onboarding.first_pages import make_preview
from artsdata_assets.pipeline.run import open_run
from artsdata_assets.pipeline.stages import STAGES, run_stages
from artsdata_assets.scheduling.requests import note_daemon
from artsdata_assets.sources.loading import load_source
from artsdata_assets.store import Store, open_store

IMAGES = Path(__file__).resolve().parent.parent / "docs/images"
WIDTH = 1040
TODAY = datetime.now(UTC).date()
FIRST_FRIDAY = TODAY + timedelta(days=21 + (4 - TODAY.weekday()) % 7)


@dataclass(frozen=True)
class Venue:
    source: str
    name: str
    street: str
    town: str
    region: str
    postal_code: str
    shows: tuple[str, ...]

    @property
    def season(self) -> list[tuple[str, date]]:
        return [(show, FIRST_FRIDAY + timedelta(days=8 * number)) for number, show in enumerate(self.shows)]


# For each language: a theatre with markup, a hall without, and a hall that is being added.
VENUES = {
    "en": (
        Venue(
            "fogbell-theatre",
            "Fogbell Theatre",
            "18 Schooner Lane",
            "Lunenburg",
            "NS",
            "B0J 2C0",
            ("The Lamplighter’s Almanac", "Salt and Cedar", "Nine Dories", "Kelp Songs", "Low Tide Waltz", "Squall"),
        ),
        Venue(
            "hayloft-hall",
            "Hayloft Hall",
            "7 Windfall Road",
            "Wolfville",
            "NS",
            "B4P 0Z9",
            ("The Windfall Trio", "Orchard Reels"),
        ),
        Venue(
            "netloft-stage",
            "Netloft Stage",
            "40 Capstan Street",
            "Pictou",
            "NS",
            "B0K 1H0",
            ("The Mudflat Quartet", "Tales of the Ice Boats", "Lantern Ball"),
        ),
    ),
    "fr": (
        Venue(
            "theatre-anse-bleue",
            "Théâtre de l’Anse-Bleue",
            "18, rue des Goélettes",
            "Rimouski",
            "QC",
            "G5L 0Z9",
            ("L’Almanach du gardien", "Sel et cèdre", "Neuf chaloupes", "Chants de varech", "Valse d’étale", "Grain"),
        ),
        Venue(
            "grange-aux-chansons",
            "La Grange aux Chansons",
            "7, rue des Fenils",
            "Matane",
            "QC",
            "G4W 0Z9",
            ("Trio des Battures", "Veillée des pommiers"),
        ),
        Venue(
            "salle-du-cabestan",
            "Salle du Cabestan",
            "40, rue du Cabestan",
            "Gaspé",
            "QC",
            "G4X 0Z9",
            ("Quatuor de l’Estran", "Contes du pont de glace", "Bal des fanaux"),
        ),
    ),
}


def page_of(venue: Venue, language: str, body: str) -> str:
    address = f"{venue.name}, {venue.street}, {venue.town}, {venue.region} {venue.postal_code}"
    return (
        f'<!DOCTYPE html><html lang="{language}"><meta charset="utf-8"><title>{venue.name}</title>'
        f'<meta property="og:site_name" content="{venue.name}">'
        f"<main>{body}</main><footer><address>{address}</address></footer></html>"
    )


def plain_site(venue: Venue, language: str) -> dict[str, Route]:
    """Returns the pages, by path, of a site that has no markup and gives its address only in its footer."""
    heading, time, tickets = ("Programmation", "20 h", "Billets") if language == "fr" else ("Events", "8 pm", "Tickets")
    pages: dict[str, Route] = {}
    cards = ""
    for number, (show, day) in enumerate(venue.season, 1):
        path, when = f"/shows/{number}", f"<p>{format_date(day, 'full', language)}, {time}</p>"
        cards += f'<article><h2><a href="{path}">{show}</a></h2>{when}</article>'
        pages[path] = page_of(venue, language, f'<h1>{show}</h1>{when}<a href="{path}#tickets">{tickets}</a>')
    return pages | {"/": page_of(venue, language, f"<h1>{heading}</h1>{cards}")}


def marked_up_site(venue: Venue, language: str, shows: int) -> dict[str, Route]:
    """Returns the one page of a site whose JSON-LD has its first shows, with faults that get repaired."""
    address = f"{venue.street}, {venue.town}, {venue.region} {venue.postal_code}"
    events = [
        {
            "@context": "https://schema.org",
            "@type": "Event",
            "name": f"{show} | {venue.name}",
            "startDate": f"{day} 19:30",
            "location": {"@type": "Place", "name": venue.name, "address": address},
        }
        for show, day in venue.season[:shows]
    ]
    return {"/": page_of(venue, language, f'<script type="application/ld+json">{json.dumps(events)}</script>')}


def in_thread(work: Callable[..., object], *arguments: object) -> None:
    """Runs work in another thread, as Playwright's event loop holds this one and a crawl needs its own."""
    with ThreadPoolExecutor() as pool:
        pool.submit(work, *arguments).result()


def crawl(store: Store, name: str, site: LoopbackServer) -> None:
    path = Path("sources", f"{name}.yml")
    path.write_text(yaml.safe_dump({"page-url": site.url(), "delay": 0}))
    with open_run(store, load_source(path)) as run, suppress(ArtsdataError):  # A hold is raised as an error.
        run_stages(run, STAGES[0])


@contextmanager
def empty_desk() -> Iterator[tuple[Store, str]]:
    """Yields the store and the desk's URL of an installation in a temporary folder."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        access = Access(port=probe.getsockname()[1])
    with TemporaryDirectory() as folder, chdir(folder), open_store() as store:
        Path("sources").mkdir()
        installation = Installation(store, access)
        with serving(installation):
            installation.ready.wait()
            yield store, access.url


def photograph(page: Page, name: str, venue: Venue, height: int | None = None) -> None:
    """Saves a page about a venue, or its top. Its site is shown under an invented host, in place of loopback."""
    page.evaluate(
        """host => {
            const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
            while (texts.nextNode()) texts.currentNode.data = texts.currentNode.data.replaceAll("127.0.0.1", host);
        }""",
        f"{venue.source}.example",
    )
    height = height or page.evaluate("document.querySelector('main').getBoundingClientRect().bottom + scrollY")
    page.screenshot(path=IMAGES / name, full_page=True, clip={"x": 0, "y": 0, "width": WIDTH, "height": height})


def take_pictures(browser: Browser, language: str) -> None:
    theatre, hall, added = VENUES[language]
    with ExitStack() as stack:
        sites = {venue: stack.enter_context(LoopbackServer()) for venue in VENUES[language]}
        os.environ["ARTSDATA_ALLOW_PRIVATE"] = sites[added].origin.removeprefix("http://")
        store, url = stack.enter_context(empty_desk())
        window = browser.new_context(base_url=url, locale=f"{language}-CA", viewport={"width": WIDTH, "height": 400})
        page = stack.enter_context(window).new_page()

        def open_page(path: str) -> None:
            note_daemon(store)  # This script does the daemon's work.
            page.goto(path)

        sites[theatre].routes = marked_up_site(theatre, language, len(theatre.shows))
        sites[hall].routes = plain_site(hall, language)
        sites[added].routes = plain_site(added, language)
        for venue in (theatre, hall):
            in_thread(crawl, store, venue.source, sites[venue])

        open_page("/add")
        page.fill("[name=address]", sites[added].url())
        page.press("[name=address]", "Enter")
        page.wait_for_url("**/add/site/*")
        in_thread(make_preview, store, page.url.rpartition("/")[2])
        open_page(page.url)
        photograph(page, f"add.{language}.png", added)

        open_page("/")
        photograph(page, f"inbox.{language}.png", hall)

        open_page("/events")
        page.get_by_role("link", name=theatre.shows[0]).click()
        page.locator("details.origin summary").first.click()
        photograph(page, f"event.{language}.png", theatre, 636)

        sites[theatre].routes = marked_up_site(theatre, language, 1)
        in_thread(crawl, store, theatre.source, sites[theatre])
        open_page(f"/sources/{theatre.source}")
        photograph(page, f"source.{language}.png", theatre)


def main() -> None:
    for name in [name for name in os.environ if name.startswith("ARTSDATA_")]:
        del os.environ[name]  # Keeps the samples out of a real installation's store.
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        for language in VENUES:
            take_pictures(browser, language)


if __name__ == "__main__":
    main()
