"""The spider: known upcoming events, then the sitemaps, the start pages, and the best links that they lead to."""

import asyncio
import math
from collections import Counter, deque
from collections.abc import Collection, Iterable
from contextlib import aclosing
from typing import NamedTuple

from artsdata_assets.compare.urls import url_key
from artsdata_assets.crawl.discovery import Discovery
from artsdata_assets.crawl.fetch_page import follow_up, visit
from artsdata_assets.crawl.frontier import Link
from artsdata_assets.crawl.markup_counts import count_markup
from artsdata_assets.crawl.model import FOLLOW_UP, Page, page_at
from artsdata_assets.crawl.scoring import Scorer, is_generated, shape
from artsdata_assets.crawl.session import Progress, Session, side_by_side
from artsdata_assets.crawl.shared_host import SHARED_HOST
from artsdata_assets.crawl.sitemap_walk import MAX_SITEMAPS, site_sitemaps, walk_sitemaps
from artsdata_assets.fetch.errors import Cause, FetchError
from artsdata_assets.fetch.feed_names import CALENDAR_FILE, is_feed_name

REVISIT_SHARE = 0.8
"""Of the budget. The rest is kept for finding new events."""
TRIAL_PAGES_PER_EVENT_PAGE = 6
SITEMAPS_OF_A_SHARED_HOST = 10
SAMPLE_PAGES = 6
"""Read first, to tell an organization's page on a shared host from a page of an ordinary site."""


class Visited(NamedTuple):
    page: Page
    links: list[str]


class Spider:
    """In a trial, it stops at `session.limit` pages with events, and looks at few others."""

    def __init__(self, session: Session, progress: Progress) -> None:
        self._session = session
        self._source = session.source
        self._state = session.state
        self._limit = limit = session.limit
        self._progress = progress
        self._budget = self._source.spider_pages
        if limit:
            self._budget = min(self._budget, limit * TRIAL_PAGES_PER_EVENT_PAGE)
        self._workers = 1 if limit else session.workers
        self._scorer = Scorer(self._source)
        self._discovery = Discovery(session, self._scorer)
        self._confinement = session.confinement
        self._revisited: dict[str, Visited | FetchError] = {}
        """Read ahead of discovery, which has not come to them yet."""
        self._started = self._done = self._busy = self._event_pages = 0
        self._changed = asyncio.Event()

    async def run(self, upcoming: Collection[str]) -> None:
        # The start pages are fetched at once, as they may show that the site is on a subdomain. Their links wait.
        starts = [Link(url, 0, "page-url") for url in self._session.start_pages]
        outcomes = [await self._visit_within_budget(link) for link in starts]
        for link, outcome in zip(starts, outcomes, strict=True):
            await self._settle_host(link.url, outcome)
        if not self._limit:
            await self._revisit(upcoming)
        await self._read_sitemaps(await site_sitemaps(self._session))
        for link, outcome in zip(starts, outcomes, strict=True):
            self._take(link, outcome)
        await side_by_side(self._workers, self._work)
        self._close()

    async def _settle_host(self, url: str, outcome: Visited | FetchError | None) -> None:
        """Decides whether to keep to a start page's organization. Earlier copies stand in for pages that fail."""
        start = outcome.page if isinstance(outcome, Visited) else self._state.known(url)
        if not isinstance(outcome, Visited):
            self._confinement.start_at(url, start)
        if not self._confinement.is_in_doubt(url := start.url if start else url):
            return
        links = self._likeliest_events(self._session.builder.stored_links(start)) if start else []
        if isinstance(outcome, Visited):
            await self._read_ahead((link, "link") for link in links[: (self._budget - self._started) // 2])
        sample = [start, *(page_at(self._state.pages, link) or self._state.known(link) for link in links)]
        self._confinement.settle(url, list(filter(None, sample)))
        await follow_up(self._session, [page for page in sample if page and page.url in self._state.pages])

    def _likeliest_events(self, links: list[str]) -> list[str]:
        def promise(url: str) -> tuple[bool, int, int]:
            return not self._confinement.is_guest(url), alike[shape(url)], self._scorer.score(url)

        links = [url for url in links if self._may_read_ahead(url) and not CALENDAR_FILE.search(url)]
        alike = Counter(shape(url) for url in links if self._scorer.score(url) or is_generated(url))
        return sorted(links, key=promise, reverse=True)[:SAMPLE_PAGES]

    async def _revisit(self, upcoming: Collection[str]) -> None:
        previous = self._state.previous
        known = [previous[url] for url in upcoming if url in previous and url not in self._state.pages]
        known = sorted((page for page in known if self._may_revisit(page)), key=lambda page: page.last_crawled)
        share = math.ceil((self._budget - self._started) * REVISIT_SHARE)
        await self._read_ahead((page.url, page.source_link_type) for page in known[:share])

    async def _read_ahead(self, links: Iterable[tuple[str, str]]) -> None:
        """Reads pages, each given with its type of link, before discovery comes to them."""
        waiting = deque(link for link in links if link[0] not in self._revisited)

        async def work() -> None:
            while waiting:
                url, link_type = waiting.popleft()
                outcome = await self._visit(url, link_type, depth=1)
                # Its links wait in the store: thousands of lists would fill the memory.
                self._revisited[url] = outcome._replace(links=[]) if isinstance(outcome, Visited) else outcome

        await side_by_side(self._workers, work)

    async def _read_sitemaps(self, roots: dict[str, bool]) -> None:
        def order(urls: Iterable[str]) -> list[str]:
            return sorted(urls, key=self._scorer.score, reverse=True)

        is_shared = all(map(self._confinement.confines, self._session.start_pages))
        max_files = self._limit or (SITEMAPS_OF_A_SHARED_HOST if is_shared else MAX_SITEMAPS)
        walk = walk_sitemaps(self._session, roots, order=order, max_files=max_files, is_sample=is_shared)
        async with aclosing(walk) as sitemaps:
            async for document in sitemaps:
                try:
                    self._discovery.offer_sitemap(document)
                except FetchError as error:
                    self._state.fail_listing(document.url, error)

    async def _work(self) -> None:
        while self._discovery or self._busy:
            if not self._discovery:
                self._changed.clear()
                await self._changed.wait()
                continue
            self._busy += 1
            await self._read(self._discovery.pop())
            self._busy -= 1
            self._changed.set()

    async def _read(self, link: Link) -> None:
        outcome = self._revisited.pop(self._revisited_as(link.url), None)
        if isinstance(outcome, Visited):
            self._state.confirm(link.url, outcome.page)
            outcome = outcome._replace(links=self._session.builder.stored_links(outcome.page))
        if outcome is None and self._discovery.skips(link):
            return
        self._take(link, outcome or await self._visit_within_budget(link))

    def _revisited_as(self, url: str) -> str:
        """Returns the URL under which a page was revisited, since sitemaps often use a spelling that redirects."""
        known = self._state.known(url)
        if known and isinstance(self._revisited.get(known.url), Visited) and url_key(known.url) == url_key(url):
            return known.url
        return url

    def _take(self, link: Link, outcome: Visited | FetchError | None) -> None:
        if isinstance(outcome, FetchError):
            self._recover(link, outcome)
        elif outcome:
            self._revisited.pop(outcome.page.url, None)
            self._discovery.expand(link, outcome.page, outcome.links)

    async def _visit_within_budget(self, link: Link) -> Visited | FetchError | None:
        if self._started >= self._budget or (self._limit and self._event_pages >= self._limit):
            self._state.cut_short("fetch-test" if self._limit else "max-pages")
            return None
        return await self._visit(link.url, link.link_type, link.depth)

    async def _visit(self, url: str, link_type: str, depth: int) -> Visited | FetchError:
        site = self._session.site
        self._started += 1
        try:
            page, links = await visit(
                self._session, url, link_type, site.holds if depth else site.holds_with_subdomains
            )
        except FetchError as error:
            if error.cause is Cause.DISALLOWED:  # It cost the site nothing.
                self._started -= 1
                self._done -= 1
            return error.about(url)
        finally:
            self._done += 1
            self._progress(self._done, max(self._done, min(self._started + len(self._discovery), self._budget)))
        if not depth:
            site.adopt(page.url)
        if self._limit and count_markup(page.schema).events:
            self._event_pages += 1
        return Visited(page, links)

    def _recover(self, link: Link, error: FetchError) -> None:
        known = self._state.known(link.url)
        events = count_markup(known.schema).events if known else 0
        self._discovery.learn_from_failure(link)
        if refused := self._state.refused.get(link.url):
            self._discovery.offer_earlier_links(link, *refused)
        if link.depth == 0:
            may_hide_pages = True
        elif error.cause is Cause.DISALLOWED:
            may_hide_pages = False
        elif error.gone:
            may_hide_pages = bool(known and known.links and not events)
        elif known and events == 1:
            may_hide_pages = False  # An event's own page, whose links we hold.
            self._revisited.pop(known.url, None)
            self._discovery.offer_earlier_links(link, known, self._session.builder.stored_links(known))
        else:
            may_hide_pages = bool(known) or error.transient or error.cause is Cause.BLOCKED
        (self._state.fail_listing if may_hide_pages else self._state.fail)(link.url, error)

    def _may_revisit(self, page: Page) -> bool:
        is_feed = page.source_link_type == FOLLOW_UP or is_feed_name(page.url)
        return not (is_feed or self._confinement.is_guest(page.url)) and self._may_read_ahead(page.url)

    def _may_read_ahead(self, url: str) -> bool:
        return not self._discovery.has_seen(url) and self._session.site.holds(url) and not self._scorer.excludes(url)

    def _close(self) -> None:
        self._discovery.note_unread_links()
        for url in filter(self._confinement.confines, self._session.start_pages):
            self._state.note(SHARED_HOST.at(url))
        for url in self._confinement.strangers():
            self._state.withdraw(url)
        for url, outcome in self._revisited.items():
            if not self._state.partial:
                self._state.withdraw(url)
                if isinstance(outcome, Visited) and not self._discovery.has_seen(outcome.page.url):  # It has moved.
                    self._state.withdraw(outcome.page.url)
            elif isinstance(outcome, FetchError):
                self._state.fail(url, outcome)
