"""One rendered page: waiting for its scripts, pressing its buttons, and reading what it shows."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from artsdata_assets.crawl.browser.relay import Relay
from artsdata_assets.fetch.document import Document
from artsdata_assets.fetch.errors import FetchError, too_large
from artsdata_assets.fetch.policy import MAX_PAGE_BYTES
from artsdata_assets.sources.settings.crawling import compile_selector

if TYPE_CHECKING:
    from playwright.async_api import Page

TICK = 0.1
MAX_WAIT_AFTER_LOAD = 10
PRESS_PATIENCE = 3
STILL_ENOUGH = 0.25
"""Seconds without a change or a request, after which a page that shows what we want is complete."""
SNAPSHOT = f"[document.readyState, document.documentElement.outerHTML.slice(0, {MAX_PAGE_BYTES + 1})]"
SCROLL = """new Promise(done => {
    scrollTo({top: document.documentElement.scrollHeight, behavior: 'instant'});
    requestAnimationFrame(() => requestAnimationFrame(done));
    setTimeout(done, 5000);
})"""
"""A page hears of a scroll only with its next frame, which comes late on a busy machine."""


class Tab:
    def __init__(self, page: "Page", relay: Relay) -> None:
        self._page = page
        self._relay = relay
        self._shown = Document(relay.url, b"", "text/html")

    @property
    def trouble(self) -> FetchError | None:
        return self._relay.trouble

    async def settle(self, is_ready: Callable[[Document], bool], patience: float) -> Document:
        """Waits for the load event, then until the page is ready, or has been still for `patience` seconds."""
        budget = self._relay.budget
        ready, loaded_at, stirred_at = False, None, budget.remaining
        while budget.remaining > 0:
            before = self._shown
            loaded = await self._look()
            now = budget.remaining
            if self._shown is not before:
                ready = is_ready(self._shown)
            if self._shown is not before or self._relay.is_busy or not loaded:
                stirred_at = now
            loaded_at = (loaded_at or now) if loaded else None
            is_still = stirred_at - now >= (STILL_ENOUGH if ready else patience)
            if loaded_at and (is_still or loaded_at - now >= MAX_WAIT_AFTER_LOAD):
                break
            await asyncio.sleep(TICK)
        if not ready and (self._relay.is_busy or not loaded_at):
            self._relay.trouble = self._relay.trouble or budget.exceeded(self._relay.url)
            if not loaded_at:
                raise self._relay.trouble
        return self._shown

    async def press(
        self, selector: str, is_ready: Callable[[Document], bool] = lambda changed: True
    ) -> Document | None:
        """Presses a button and returns the page. Returns None if there is no such button, or nothing changes."""
        self._relay.renew()
        before = self._shown
        button = self._page.locator(f"xpath={compile_selector(selector).path}").locator("visible=true")
        async with self._in_time():
            if not await button.count() or not await button.first.is_enabled():
                return None
            # An event rather than the mouse, which a cookie banner would catch.
            await button.first.dispatch_event("click")
        after = await self.settle(is_ready, PRESS_PATIENCE)
        return None if after.body == before.body else after

    async def scroll(self) -> Document:
        """Scrolls to the end and returns the page."""
        self._relay.renew()
        async with self._in_time():
            await self._page.evaluate(SCROLL)
        return await self.settle(lambda shown: True, 0)

    def with_fetched_json(self, shown: Document) -> Document:
        """Returns the page with the JSON that it fetched appended as scripts, to be stored and read with it."""
        body = b"".join([shown.body, *sorted(self._relay.json_scripts.values())])
        fits = len(shown.body) < len(body) <= MAX_PAGE_BYTES
        return Document(shown.url, body, shown.content_type_header) if fits else shown

    async def screenshot(self) -> bytes | None:
        from playwright.async_api import Error

        with suppress(Error):
            return await self._page.screenshot(timeout=5000)
        return None

    async def _look(self) -> bool:
        """Records what the page shows, and returns True if it has loaded."""
        from playwright.async_api import Error

        try:
            async with self._in_time():
                state, html = await self._page.evaluate(SNAPSHOT)
        except Error:
            if self._page.is_closed():
                raise
            return False  # It is between two documents.
        body = str(html).encode(errors="replace")
        if len(body) > MAX_PAGE_BYTES:
            raise too_large(self._relay.url, MAX_PAGE_BYTES)
        if body != self._shown.body:
            self._shown = Document(self._relay.url, body, "text/html; charset=utf-8")
        return bool(state == "complete")

    @asynccontextmanager
    async def _in_time(self) -> AsyncIterator[None]:
        """Applies the page's time limit, since a script that never yields would block any call to the page."""
        try:
            async with asyncio.timeout(max(self._relay.budget.remaining, 1)):
                yield
        except TimeoutError:
            raise self._relay.budget.exceeded(self._relay.url) from None
