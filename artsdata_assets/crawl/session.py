"""The things that one crawl's parts share."""

import asyncio
import os
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path

from artsdata_assets.crawl.browser import Browser, Tab
from artsdata_assets.crawl.confinement import Confinement
from artsdata_assets.crawl.crawl_state import CrawlState
from artsdata_assets.crawl.last_good_copy import Losses
from artsdata_assets.crawl.model import Page
from artsdata_assets.crawl.page_builder import PageBuilder
from artsdata_assets.crawl.site import Site
from artsdata_assets.errors import SettingsError
from artsdata_assets.fetch import Fetcher, Policy
from artsdata_assets.fetch.policy import USER_AGENT
from artsdata_assets.fetch.private_hosts import is_allowed
from artsdata_assets.fetch.url_secrets import UrlSecrets
from artsdata_assets.fetch.urls import normalized_url
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.settings.crawling import read_key, revealed_url
from artsdata_assets.sources.settings.fields import VARIABLE
from artsdata_assets.store import Store

MAX_SCREENSHOTS = 10

Progress = Callable[[int, int], None]


class Session:
    def __init__(self, source: Source, previous: Mapping[str, Page], store: Store, limit: int | None) -> None:
        if not source.page_url:
            raise SettingsError(f"{source.artifact} has no page-url to crawl.")
        self.source = source
        self.store = store
        self.limit = limit
        """The number of entity pages that a trial reads."""

        secrets = UrlSecrets()
        masked = {written: secrets.add(revealed_url(written), _variables(written)) for written in source.page_url}
        normalized = {written: normalized_url(url) or url for written, url in masked.items()}
        self.page_urls = list(masked.values())
        """As the source writes them, but with a placeholder for each secret."""
        self.start_pages = list(dict.fromkeys(normalized.values()))
        self.secret_pages = {url for written, url in normalized.items() if VARIABLE.search(written)}
        """The start pages that come from a variable."""

        self.site = Site(self.start_pages, source)
        self.state = CrawlState(source, previous, self.start_pages, self.secret_pages)
        self.confinement = Confinement()
        self.losses = Losses(source, previous)
        self.builder = PageBuilder(source, store)
        self.fetcher = Fetcher(_policy(source, store, self.start_pages, secrets if self.secret_pages else None))
        self.browser = Browser(self.fetcher, self.site, self.state.note)
        self.fruitless_renderings = 0
        """How many pages were rendered unasked, and gained nothing, less a credit for those that did."""
        self.scripted_links: set[str] = set()
        """The links that scripts added to those pages."""

    async def keep_screenshot(self, url: str, tab: Tab) -> None:
        if len(self.state.screenshots) < MAX_SCREENSHOTS and (png := await tab.screenshot()):
            self.state.screenshots[url] = self.store.put_blob(self.source.artifact, png)

    @property
    def workers(self) -> int:
        """The number of tasks. It exceeds `concurrency`, so that a page in backoff idles no connection."""
        return 2 * self.source.concurrency


@asynccontextmanager
async def open_session(
    source: Source, previous: Mapping[str, Page], store: Store, limit: int | None = None
) -> AsyncIterator[Session]:
    session = Session(source, previous, store, limit)
    async with session.fetcher, session.browser:
        yield session


def _variables(written: str) -> list[str]:
    return [os.environ[name].strip() for name in VARIABLE.findall(written)]


async def side_by_side(count: int, work: Callable[[], Awaitable[None]]) -> None:
    """Runs copies of `work`. The first error stops them all, and is raised as itself rather than in a group."""
    tasks = [asyncio.ensure_future(work()) for _ in range(count)]
    try:
        await asyncio.gather(*tasks)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)


def _policy(source: Source, store: Store, start_pages: list[str], secrets: UrlSecrets | None) -> Policy:
    signer = None
    if source.cloudflare_private_key:
        from artsdata_assets.fetch.signing import Signer

        try:
            signer = Signer(read_key(source.cloudflare_private_key.reveal()), source.signature_agent)
        except ValueError as error:
            raise SettingsError(f"cloudflare-private-key: {error}.") from None
    return Policy(
        trusted=list(filter(is_allowed, start_pages)) if source.public_only else start_pages,
        signed=start_pages,
        secrets=secrets,
        user_agent=source.custom_user_agent.reveal() if source.custom_user_agent else USER_AGENT,
        delay=source.delay,
        concurrency=source.concurrency,
        obey_robots=True,
        cookies=Path(source.cookies) if source.cookies else None,
        signer=signer,
        store=store,
        max_seconds=source.max_minutes * 60,
    )
