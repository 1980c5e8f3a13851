"""Renders a page in the browser: where the source asks for it, or where the page is empty until scripts run."""

from collections.abc import Callable

from artsdata_assets.crawl.links import all_links, next_link
from artsdata_assets.crawl.markup_counts import MarkupCounts, count_markup
from artsdata_assets.crawl.model import Page
from artsdata_assets.crawl.page_signals import looks_scripted
from artsdata_assets.crawl.session import Session
from artsdata_assets.fetch import Reply
from artsdata_assets.fetch.document import Document
from artsdata_assets.fetch.errors import FetchError
from artsdata_assets.model.issues import IssueKind

RENDERED = IssueKind(
    "page-rendered",
    "note",
    "This page is empty until its scripts run, so it was read in a browser.",
    "Cette page est vide tant que ses scripts ne sont pas exécutés ; elle a donc été lue dans un navigateur.",
)
MARKUP_PATIENCE = 3
"""Seconds for which a rendered page with no event must stay still before it is taken as it is."""
MAX_FRUITLESS = 5
"""How many pages of a crawl may be rendered unasked and in vain. Each one that gains something allows as many more."""

Follow = Callable[[str], bool] | None


async def rendered(session: Session, reply: Reply, follow: Follow) -> Document:
    """Returns what the page shows once its scripts have run, with the JSON that they fetched."""
    button = session.source.next_page if session.source.urls_are_entities else None
    async with session.browser.open(reply, follow, is_asked_for=session.source.headless) as tab:
        document = await tab.settle(
            lambda shown: _counts(session, tab.with_fetched_json(shown)).events > 0, MARKUP_PATIENCE
        )
        presses = 0
        while button and not next_link(document, button) and (longer := await tab.press(button)):
            document, presses = longer, presses + 1
            if presses >= session.source.max_listing_pages:
                session.state.cut_short("max-listing-pages")
                break
        document = tab.with_fetched_json(document)
        found, known = _counts(session, document), session.state.known(document.url)
        if tab.trouble and known and count_markup(known.schema).score > found.score:
            raise tab.trouble
        if not found.families and session.source.headless:
            await session.keep_screenshot(document.url, tab)
        return document


async def rendered_if_needed(session: Session, reply: Reply, served: Document, follow: Follow) -> Document | None:
    """Returns the rendered page, if the served one is empty until scripts run and they give it events or links."""
    known = session.state.known(served.url)
    if not (session.source.render_when_needed and served.is_page and _is_worth_rendering(session, served, known)):
        return None
    if not await session.browser.is_sandboxed(served.url):
        return None
    try:
        document = await rendered(session, reply, follow)
    except FetchError:
        if known and known.rendered:
            raise
        document = None
    if document and (_counts(session, document).events or _has_new_links(session, document, served, known)):
        session.fruitless_renderings -= MAX_FRUITLESS
        session.state.note(RENDERED.at(document.url))
        return document
    session.fruitless_renderings += 1
    return None


def _is_worth_rendering(session: Session, served: Document, known: Page | None) -> bool:
    was_rendered = bool(known and known.rendered)
    if not was_rendered:
        is_known_whole = known and not known.needs_scripts and known.body == served.digest
        if is_known_whole or session.fruitless_renderings >= MAX_FRUITLESS:
            return False
    reading = session.builder.extract(served, known)
    if count_markup(reading.markup.blocks).events:
        return False
    # A feed gives the events at less cost, but not the links of a page that has none.
    return was_rendered or (looks_scripted(served) and not (reading.follow_ups and all_links(served)))


def _counts(session: Session, document: Document) -> MarkupCounts:
    return count_markup(session.builder.extract(document).markup.blocks)


def _has_new_links(session: Session, document: Document, served: Document, known: Page | None) -> bool:
    """A menu that scripts add to every page is new only once."""
    written = set(filter(session.site.holds, {*all_links(document)} - {*all_links(served)}))
    new = written if known and known.rendered else written - session.scripted_links
    session.scripted_links |= written
    return session.source.uses_spider and bool(new)
