"""Reading one entity page, or one of the spider's, at the least cost that what we hold of it allows."""

from collections import deque
from collections.abc import Iterable, Mapping
from dataclasses import replace
from datetime import UTC, datetime

from artsdata_assets.crawl.crawl_state import EXPIRED
from artsdata_assets.crawl.last_good_copy import is_broken, leads_up
from artsdata_assets.crawl.links import MAX_URL_LENGTH
from artsdata_assets.crawl.model import FOLLOW_UP, Page, page_at
from artsdata_assets.crawl.page_builder import CRAWLER_ID
from artsdata_assets.crawl.page_signals import outage
from artsdata_assets.crawl.rendering import Follow, rendered, rendered_if_needed
from artsdata_assets.crawl.session import Session
from artsdata_assets.fetch import Reply
from artsdata_assets.fetch.document import Document
from artsdata_assets.fetch.errors import Cause, FetchError
from artsdata_assets.fetch.feed_names import CALENDAR_FILE, feed_name, is_feed_name, may_be_private
from artsdata_assets.fetch.policy import MAX_PAGE_BYTES
from artsdata_assets.fetch.request import Request
from artsdata_assets.fetch.urls import normalized_url

ACCEPT = {"accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}
CONDITIONS = {"etag": "if-none-match", "last-modified": "if-modified-since"}
MAX_CALENDAR_BYTES = 50 * 2**20
"""A calendar keeps all its past years."""


async def visit(session: Session, url: str, link_type: str, follow: Follow) -> tuple[Page, list[str]]:
    """Records a page, and all that its readers ask for. Returns it with its onward links, or raises `FetchError`."""
    state = session.state
    if url in state.followed and (page := page_at(state.pages, url)):
        return page, session.builder.stored_links(page)
    try:
        page, links = await _fetch(session, url, link_type, follow)
    except FetchError as error:
        await follow_up(session, [state.stand_in(url, error), state.refused[url][0] if url in state.refused else None])
        raise
    if link_type == "page-url" and session.source.uses_spider:
        session.confinement.start_at(url, page)
    await follow_up(session, [page])
    return page, links


async def follow_up(session: Session, pages: Iterable[Page | None]) -> None:
    """Fetches what the readers of pages asked for, and what those documents ask for in turn, each once a crawl."""
    state, asking = session.state, deque(pages)
    while asking:
        if (page := asking.popleft()) is None:
            continue
        for url in page.follow_ups:
            if url in state.followed or len(url) > MAX_URL_LENGTH or not session.confinement.may_follow_up(page, url):
                continue
            if len(state.followed) >= (session.limit or session.source.max_listing_pages):
                state.cut_short("fetch-test" if session.limit else "max-listing-pages")
                return
            state.followed.add(url)
            asking.extend(await _followed(session, url, page))


async def _followed(session: Session, url: str, asker: Page) -> list[Page | None]:
    """Returns the document that a reader asked for, or the earlier copies that stand in for it."""
    state = session.state
    if is_feed_name(url):  # The action's state holds no feed's URL.
        state.leave_unread(url)
        return [state.known(url)]
    # A list that has become shorter ends in an empty page.
    is_later_page = bool(asker.feed_url) and asker.feed_url.partition("?")[0] == url.partition("?")[0]
    try:
        return [page_at(state.pages, url) or (await _fetch(session, url, FOLLOW_UP, None, may_empty=is_later_page))[0]]
    except FetchError as error:
        state.fail(url, error)
        if error.gone or state.known(url):
            return [state.stand_in(url, error)]
    # A feed that is asked for a range of days has another URL each month.
    earlier = [page for page in state.previous.values() if page.feed_url.startswith(f"{url.partition('?')[0]}?")]
    for page in earlier:
        state.leave_unread(page.url)
    return []


async def _fetch(
    session: Session, url: str, link_type: str, follow: Follow, *, may_empty: bool = False
) -> tuple[Page, list[str]]:
    def conditions(step: str) -> Mapping[str, str]:
        held = _held(session, url, step)
        return held.validators if held and not (session.source.headless or held.needs_scripts) else {}

    max_bytes = MAX_CALENDAR_BYTES if CALENDAR_FILE.search(url) else MAX_PAGE_BYTES
    reply = await session.fetcher.send(
        Request(url, headers=ACCEPT, max_bytes=max_bytes, follow=follow, conditions=conditions)
    )
    reply.raise_for_status()
    if reply.status == 304:
        page, links = _revalidated(session, url, reply)
    else:
        page, links = await _downloaded(session, url, reply, link_type, follow, may_empty=may_empty)
    page = replace(
        page,
        last_crawled=datetime.now(UTC),
        crawler_id=CRAWLER_ID,
        ip_address=reply.ip_address,
        source_link_type=link_type,
    )
    session.state.confirm(url, page)
    return page, links


def _revalidated(session: Session, asked: str, reply: Reply) -> tuple[Page, list[str]]:
    held = _held(session, asked, reply.url)
    if held is None:
        raise FetchError(reply.url, Cause.STATUS, "answered HTTP 304 unasked", transient=True, http_status=304)
    return _reused(session, replace(held, validators=held.validators | _validators(reply)))


async def _downloaded(
    session: Session, asked: str, reply: Reply, link_type: str, follow: Follow, *, may_empty: bool
) -> tuple[Page, list[str]]:
    state, document, validators = session.state, Document.of(reply), _validators(reply)
    is_rendered_unasked = False
    if session.source.headless and document.is_page:
        # The HTML may stay the same while the data that its scripts load changes.
        document, validators = await rendered(session, reply, follow), {}
    elif link_type != FOLLOW_UP and (shown := await rendered_if_needed(session, reply, document, follow)):
        document, validators, is_rendered_unasked = shown, {}, True
    feed = asked if _hides_its_url(session, asked, document) else None
    held = _held(session, asked, asked if feed else document.url)
    if held and (held.body, held.content_type_header) == (document.digest, document.content_type_header):
        return _reused(session, replace(held, validators=validators, rendered=is_rendered_unasked))
    if not document.body.strip():
        raise FetchError(reply.url, Cause.UNREADABLE, "is empty", transient=True)
    known = state.known(asked if feed else document.url)
    page, links = session.builder.read(document, link_type, known, feed)
    if asked in session.secret_pages and page.feed_url:
        page.feed_url = asked  # Where it redirects may be as secret.
    if is_broken(document, page, known):
        raise outage(reply.url)
    if not may_empty:
        _refuse_a_loss(session, asked, document, page, links)
    page.validators, page.rendered = validators, is_rendered_unasked
    return page, links


def _hides_its_url(session: Session, asked: str, document: Document) -> bool:
    """Returns True for a feed, and for a page in a feed's place, such as a sign-in page whose URL holds the feed's."""
    if not document.is_page:
        return True
    was_feed = feed_name(asked) in session.state.previous and document.url != asked
    leads_to_secret = asked in session.secret_pages and document.url != asked and may_be_private(document.url)
    return asked.partition("?")[0].lower().endswith(".ics") or was_feed or leads_to_secret


def _refuse_a_loss(session: Session, asked: str, document: Document, page: Page, links: list[str]) -> None:
    """Raises `FetchError` if the earlier copy is to be kept, because the page has lost what made it worth reading."""
    state, losses = session.state, session.losses
    known = state.known(asked) or state.known(document.url)
    if known is None or (known.url != page.url and leads_up(asked, document.url)):
        return
    if losses.lost_its_events(document, page, known):
        reason = "no longer shows the upcoming events that it had"
    elif (
        session.source.uses_spider and not links and losses.led_to_events(document, session.builder.stored_links(known))
    ):
        reason = "no longer has any link"
    else:
        return
    if not state.is_fresh(known):
        state.note(EXPIRED.at(known.url, known.last_crawled.date()))
        return
    state.refused[asked] = page, links
    raise FetchError(asked, Cause.UNREADABLE, reason, transient=True)


def _held(session: Session, asked: str, step: str) -> Page | None:
    """Returns the earlier copy of what a request found at this step of its redirects, if there is one."""
    previous = session.state.previous
    if not previous:
        return None
    step = step if step in previous else normalized_url(step) or step
    if (feed := previous.get(feed_name(asked))) and step in (asked, feed.feed_url):
        return feed
    return previous.get(step)


def _reused(session: Session, held: Page) -> tuple[Page, list[str]]:
    page = session.builder.reread(held)
    return page, session.builder.stored_links(page)


def _validators(reply: Reply) -> dict[str, str]:
    values = {condition: reply.headers.get(name, "") for name, condition in CONDITIONS.items()}
    return {name: value for name, value in values.items() if value and value.isascii() and value.isprintable()}
