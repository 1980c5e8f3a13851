"""The desk's pages on sources and on adding them, with the data that the large installation lacks for them."""

from collections.abc import Iterator

from artsdata_assets.demo.server import LoopbackServer
from artsdata_assets.onboarding.lists import LISTS, review_list
from artsdata_assets.sources.catalog import load_source
from artsdata_assets.store import Store
from tests.support.command import write_source
from tests.support.samples import event, html
from tests.support.stages import run_stages

EVENTS = 100
LISTED_SITES = 2_000


def source_pages(store: Store) -> Iterator[tuple[str, str]]:
    """Yields each page's name and path."""
    _hold_a_version(store)
    rows = "".join(f"Hall {number},hall{number}.example\n" for number in range(LISTED_SITES))
    yield "sources", "/sources"
    yield "sources, by a search", "/sources?q=site+19"
    yield "a source", "/sources/site-7"
    yield "what a version changed", "/sources/site-7/versions/2"
    yield "what a rollback would change", "/sources/site-7/versions/2/rollback"
    yield "a held source", "/sources/held"
    yield "what a release would remove", "/sources/held/hold"
    yield "a report", "/sources/held/report"
    yield "adding a site", "/add"
    yield f"a list of {LISTED_SITES:,} sites", f"/add/list/{LISTS.add(store, review_list('sites.csv', rows.encode()))}"


def _hold_a_version(store: Store) -> None:
    """Crawls a site whose later events then vanish."""
    season = [event(f"Concert {n}", f"2044-{n % 12 + 1:02}-{n % 28 + 1:02}T20:00:00-04:00") for n in range(3 * EVENTS)]
    with LoopbackServer() as site:
        source = load_source(write_source("held", page_url=site.url(), urls_are_entities=True, disabled=True))
        site.routes["/"] = html(*season)
        run_stages(store, source, force=True)
        site.routes["/"] = html(*season[:EVENTS])
        if run_stages(store, source).status != "held":
            raise SystemExit("The benchmark's version was not held.")
