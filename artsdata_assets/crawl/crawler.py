"""One crawl of a source, from its settings and its earlier pages to its whole new state."""

from collections.abc import Callable, Collection, Mapping

from artsdata_assets.crawl import diagnosis
from artsdata_assets.crawl.feed_pages import upgraded
from artsdata_assets.crawl.feed_sources import credit_linking_pages
from artsdata_assets.crawl.fetch_page import follow_up
from artsdata_assets.crawl.listed_pages import read_entities
from artsdata_assets.crawl.listings import Listings
from artsdata_assets.crawl.markup_counts import count_markup
from artsdata_assets.crawl.model import Crawl, Page
from artsdata_assets.crawl.session import Progress, Session, open_session
from artsdata_assets.crawl.spider import Spider
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.sources.model import Source
from artsdata_assets.store import Store

MAX_LINKS = 500_000
FEED_READ = IssueKind(
    "listing-feed-read",
    "note",
    "The pages that the selector picks have no event, so the feed that this listing names was read.",
    "Les pages choisies par le sélecteur n’ont aucun événement : le flux indiqué par cette liste a donc été lu.",
)


async def crawl(
    source: Source,
    previous: Mapping[str, Page],
    store: Store,
    *,
    limit: int | None = None,
    upcoming: Collection[str] = (),
    progress: Progress = lambda done, known: None,
    glimpse: Callable[[Collection[Page]], None] = lambda pages: None,
) -> Crawl:
    """Returns the source's new pages. It writes their blobs to the store, and leaves saving them to the caller.

    `limit` is the number of entity pages that a trial reads. `upcoming` has the pages known to hold upcoming events.
    `glimpse` is shown the pages read so far, at each step.
    """
    previous = {page.url: page for page in map(upgraded, previous.values())}
    async with open_session(source, _intact(previous, source, store), store, limit) as session:

        def advance(done: int, known: int) -> None:
            progress(done, known)
            glimpse(session.state.pages.values())

        if source.uses_spider:
            await Spider(session, advance).run(upcoming)
        else:
            await _read_listed_pages(session, advance)
    state = session.state
    if not state.pages:
        raise diagnosis.nothing_read(session)
    diagnosis.explain_missing_data(session)
    kept = [session.builder.reread(page) for page in state.carry_over()]
    pages = credit_linking_pages([*state.pages.values(), *kept])
    return Crawl(sorted(pages, key=lambda page: page.url), state.summary(kept))


async def _read_listed_pages(session: Session, progress: Progress) -> None:
    source, limit = session.source, session.limit
    budget = min(limit or MAX_LINKS, source.max_pages or MAX_LINKS)
    links = dict.fromkeys(session.start_pages, "page-url")
    listings = None
    if source.entity_identifier and not source.urls_are_entities:
        listings = Listings(session, source.entity_identifier, budget)
        await listings.read()
        if not (links := listings.links):
            has_feed = bool(listings.pages_with_feeds())
            raise diagnosis.no_links(session, needs_scripts=listings.needs_scripts, has_feed=has_feed)
    if not await read_entities(session, links, budget, progress):
        session.state.cut_short("fetch-test" if budget == limit else "max-pages")
    if listings and _found_nothing(session, links):
        for listing in listings.pages_with_feeds():
            session.state.note(FEED_READ.at(listing.url))
            session.state.pages.setdefault(listing.url, listing)
            await follow_up(session, [listing])


def _found_nothing(session: Session, links: Collection[str]) -> bool:
    """Returns True if the selected pages hold no event, and are not a directory of people or places either."""
    state = session.state
    if not state.pages and any(error.transient for error in state.errors.values()):
        return False  # They may have events that could not be read today.
    stand_ins = (state.stand_in(url, error) for url, error in state.errors.items())
    pages = [*state.pages.values(), *filter(None, stand_ins)]
    others: set[str] = set()
    for page in pages:
        if (counts := count_markup([block for block in page.schema if block.sure])).events:
            return False
        others |= counts.other_names
    return len(others) <= max(2, len(links) // 2)


def _intact(previous: Mapping[str, Page], source: Source, store: Store) -> Mapping[str, Page]:
    """Returns the pages whose bytes the store still has. The others must be downloaded again, not revalidated."""
    blobs = {name for _, name in store.blob_names(source.artifact)}
    return {url: page for url, page in previous.items() if blobs.issuperset(page.blobs)}
