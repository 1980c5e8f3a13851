"""Selector mode's discovery: the links that `entity-identifier` picks on every page of each listing."""

from contextlib import aclosing
from dataclasses import replace

from artsdata_assets.crawl.browser import Tab
from artsdata_assets.crawl.links import next_link, select, selected_links
from artsdata_assets.crawl.model import Page
from artsdata_assets.crawl.page_signals import is_outage_notice, looks_scripted, outage, paging_control
from artsdata_assets.crawl.paging import idle_limit
from artsdata_assets.crawl.session import Session
from artsdata_assets.crawl.sitemap_walk import index_children, walk_sitemaps
from artsdata_assets.crawl.sitemaps import MAX_SITEMAP_BYTES
from artsdata_assets.fetch import Reply
from artsdata_assets.fetch.document import Document, Kind
from artsdata_assets.fetch.errors import FetchError
from artsdata_assets.fetch.urls import resolve
from artsdata_assets.model.issues import IssueKind

EMPTY_LISTING = IssueKind(
    "listing-empty",
    "doubt",
    "The crawl may be partial: the selector matches no link on this listing.",
    "L’exploration peut être partielle : le sélecteur ne trouve aucun lien dans cette liste.",
)
MORE_PAGES = IssueKind(
    "listing-has-more",
    "doubt",
    "This listing seems to go on, so the crawl may be partial: set next-page to its link or button.",
    "Cette liste semble se poursuivre et l’exploration peut être partielle : indiquez son lien ou son bouton "
    "dans next-page.",
)
BUTTON_NEEDS_BROWSER = IssueKind(
    "listing-needs-browser",
    "doubt",
    "The crawl may be partial: next-page matches a button, which is pressed only with fetch-urls-headlessly.",
    "L’exploration peut être partielle : next-page désigne un bouton, qui n’est actionné qu’avec "
    "fetch-urls-headlessly.",
)
SELECTOR_PATIENCE = 10


class Listings:
    """Reads the listings. Then `links` has the entity pages in order, each with its `source_link_type`."""

    def __init__(self, session: Session, selector: str, wanted: int) -> None:
        self.links: dict[str, str] = {}
        self.needs_scripts = False
        self._first_pages: list[Document] = []
        self._session = session
        self._source = session.source
        self._state = session.state
        self._selector = selector
        self._wanted = wanted
        self._in_listing: set[str] = set()
        self._numbered_pages: set[frozenset[str]] = set()

    async def read(self) -> None:
        for start in dict.fromkeys(self._session.page_urls):
            self._in_listing, self._numbered_pages = set(), set()
            if not self._has_enough:
                await self._page_through(start)

    def pages_with_feeds(self) -> list[Page]:
        """Returns the first page of each listing whose readers ask for a feed, without any data of its own."""
        pages = (self._session.builder.read(page, "page-url")[0] for page in self._first_pages if page.is_page)
        return [replace(page, schema=[], issues=[], body=None) for page in pages if page.follow_ups]

    @property
    def _has_enough(self) -> bool:
        """Returns True once there is one link more than is wanted, which shows that the crawl is partial."""
        return len(self.links) > self._wanted

    async def _page_through(self, start: str) -> None:
        first = self._source.is_paginated
        url, read, idle = start if first is None else f"{start}{first}", set(), 0
        for count in range(self._source.max_listing_pages):
            known = len(self._in_listing)
            try:
                document = await self._read_page(url)
            except FetchError as error:
                is_past_the_end = count > 0 and first is not None and (error.gone or error.http_status == 400)
                if not is_past_the_end:
                    self._state.fail_listing(resolve(url, "") or url, error)
                return
            if not count:
                self._first_pages.append(document)
            read |= {url, document.url}
            idle = 0 if len(self._in_listing) > known else idle + 1
            if first is None:
                following = self._next_link(document)
            else:
                number = first + count * self._source.offset
                is_last = self._is_past_the_end(document, number) and idle
                following = None if is_last else f"{start}{number + self._source.offset}"
            if following is None or following in read or idle > idle_limit(document.url) or self._has_enough:
                if not self._in_listing:
                    self._state.doubt(EMPTY_LISTING.at(document.url, self._selector))
                    self.needs_scripts |= looks_scripted(document)
                return
            url = following
        self._state.cut_short("max-listing-pages")

    def _is_past_the_end(self, document: Document, number: int) -> bool:
        """Returns True for a page with no link or an earlier page's links, except that WordPress's 1 repeats its 0."""
        links = frozenset(selected_links(document, self._selector))
        is_repeated = links in self._numbered_pages
        self._numbered_pages.add(links)
        return not links or (is_repeated and number != 1)

    def _next_link(self, document: Document) -> str | None:
        selector = self._source.next_page
        if selector is None:
            if label := paging_control(document):
                self._state.note(MORE_PAGES.at(document.url, label))
            return None
        following = next_link(document, selector)
        is_plain = document.kind is Kind.HTML and not self._source.fetch_urls_headlessly
        if following is None and is_plain and _is_live_button(document, selector):
            self._state.note(BUTTON_NEEDS_BROWSER.at(document.url, selector))
        return following

    async def _read_page(self, url: str) -> Document:
        reply = await self._session.fetcher.get(url, max_bytes=MAX_SITEMAP_BYTES)
        document = Document.of(reply, MAX_SITEMAP_BYTES)
        if not self._in_listing:
            self._session.site.adopt(document.url)
        if children := index_children(document):
            await self._descend(children)
        elif document.kind is Kind.HTML and (self._source.fetch_urls_headlessly or await self._needs_browser(document)):
            document = await self._render(reply)
        else:
            self._collect(document)
        if is_outage_notice(document) and not selected_links(document, self._selector):
            raise outage(url)
        return document

    async def _needs_browser(self, document: Document) -> bool:
        """Returns True if a listing has no link until scripts run, and the browser may be used unasked."""
        if not self._source.render_when_needed or selected_links(document, self._selector):
            return False
        return looks_scripted(document) and await self._session.browser.is_sandboxed(document.url)

    async def _descend(self, children: list[str]) -> None:
        async with aclosing(walk_sitemaps(self._session, dict.fromkeys(children, False))) as sitemaps:
            async for sitemap in sitemaps:
                try:
                    self._collect(sitemap)
                except FetchError as error:
                    self._state.fail_listing(sitemap.url, error)
                if self._has_enough:
                    return

    async def _render(self, reply: Reply) -> Document:
        async with self._session.browser.open(reply, None, is_asked_for=self._source.fetch_urls_headlessly) as tab:
            document = await tab.settle(lambda shown: bool(selected_links(shown, self._selector)), SELECTOR_PATIENCE)
            if selected_links(document, self._selector):
                return await self._unfold(tab, document)
            if tab.trouble:
                raise tab.trouble
            if not self._in_listing:
                await self._session.keep_screenshot(document.url, tab)
            return document

    async def _unfold(self, tab: Tab, document: Document) -> Document:
        """Presses the load-more button, or else scrolls down, for as long as new links appear."""

        def has_new_links(shown: Document) -> bool:
            return not self._in_listing.issuperset(selected_links(shown, self._selector))

        button = self._source.next_page
        for step in range(self._source.max_listing_pages):
            if not self._collect(document):
                if step and tab.trouble:
                    raise tab.trouble
                return document
            if self._has_enough or (button and next_link(document, button)):
                return document
            document = (await tab.press(button, has_new_links) or document) if button else await tab.scroll()
        if has_new_links(document):
            self._state.cut_short("max-listing-pages")
        return document

    def _collect(self, document: Document) -> bool:
        """Adds the selected links, and returns True if this listing had not shown one of them yet."""
        known = len(self._in_listing)
        for link in selected_links(document, self._selector):
            self._in_listing.add(link)
            self.links.setdefault(link, "link" if document.kind is Kind.HTML else "sitemap.xml")
        return len(self._in_listing) > known


def _is_live_button(document: Document, selector: str) -> bool:
    """Returns True if the selector matches a control that is not disabled, as the last page's often is."""
    controls = [match.attrib for match in select(document, selector) if hasattr(match, "attrib")]
    return any("disabled" not in str(dict(attributes)) for attributes in controls)
