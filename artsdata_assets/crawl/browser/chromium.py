"""Finding and starting the one browser of a run."""

import asyncio
import os
import shutil
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import AsyncExitStack, aclosing, asynccontextmanager, suppress
from typing import TYPE_CHECKING, Any, Self

from artsdata_assets.crawl.browser.relay import AssetCache, Relay
from artsdata_assets.crawl.browser.tab import Tab
from artsdata_assets.crawl.site import Site
from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.fetch import Fetcher, Reply
from artsdata_assets.fetch.errors import Cause, FetchError, too_large
from artsdata_assets.fetch.policy import MAX_PAGE_BYTES
from artsdata_assets.model.issues import Issue, IssueKind

if TYPE_CHECKING:
    from playwright.async_api import Browser as Chromium
    from playwright.async_api import Page, Playwright

VARIABLE = "ARTSDATA_CHROMIUM"
PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
MAX_TABS = 4
# What escapes interception (WebSockets, WebRTC, prefetching) finds no address, not even a literal one.
NO_NETWORK = [
    "--host-resolver-rules=MAP * ~NOTFOUND",
    "--no-proxy-server",
    "--disable-quic",
    "--webrtc-ip-handling-policy=disable_non_proxied_udp",
    "--force-webrtc-ip-handling-policy=disable_non_proxied_udp",
]

NO_BROWSER = IssueKind(
    "browser-missing",
    "doubt",
    "This page seems empty until its scripts run, and no browser is installed to run them: install Chromium.",
    "Cette page semble vide sans ses scripts, et aucun navigateur ne peut les exécuter : installez Chromium.",
)
NO_SANDBOX = IssueKind(
    "browser-has-no-sandbox",
    "doubt",
    "This page seems empty until its scripts run, but Chromium cannot start with its sandbox here, so it was not "
    "rendered. Run as a user other than root, or set headless: true for a site that you trust.",
    "Cette page semble vide sans ses scripts, mais Chromium ne peut pas démarrer ici avec son bac à sable : elle n’a "
    "pas été rendue. Utilisez un autre compte que root, ou indiquez headless: true pour un site de confiance.",
)
UNSANDBOXED = IssueKind(
    "browser-ran-without-sandbox",
    "doubt",
    "Chromium’s sandbox cannot start here. The source asks for a browser, so the site’s scripts ran without it.",
    "Le bac à sable de Chromium ne peut pas démarrer ici. La source demande un navigateur : les scripts du site ont "
    "donc été exécutés sans lui.",
)


def find_chromium() -> str | None:
    """Returns the program that the variable names, else one on PATH. None leaves Playwright to use its own."""
    return os.environ.get(VARIABLE) or next(filter(None, map(shutil.which, PROGRAMS)), None)


class Browser:
    """Starts when the first page needs it, and again if a page has crashed it."""

    def __init__(self, fetcher: Fetcher, site: Site, note: Callable[[Issue], None]) -> None:
        self._fetcher = fetcher
        self._site = site
        self._note = note
        self._assets = AssetCache()
        self._tabs = asyncio.Semaphore(min(fetcher.policy.concurrency, MAX_TABS))
        self._starting = asyncio.Lock()
        self._running = AsyncExitStack()
        self._chromium: Chromium | None = None
        self._cookies: list[Any] = []
        self._obstacle: IssueKind | None = None
        """Why there is no browser with a sandbox, once that is known."""
        self._has_said_why = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *exception: object) -> None:
        await self._running.aclose()

    @asynccontextmanager
    async def open(
        self, reply: Reply, follow: Callable[[str], bool] | None, *, is_asked_for: bool
    ) -> AsyncIterator[Tab]:
        """Shows a page that has been fetched already. `follow` judges where its scripts navigate to."""
        from playwright.async_api import Error

        if len(reply.body) > MAX_PAGE_BYTES:
            raise too_large(reply.url, MAX_PAGE_BYTES)
        relay = Relay(self._fetcher, self._site, self._assets, reply, follow, self._note)
        try:
            async with self._tabs, self._new_page(reply.url, is_asked_for=is_asked_for) as page, aclosing(relay):
                relay.renew(spent=reply.seconds)
                page.on("popup", lambda popup: popup.close())
                await page.route("**/*", relay.accept)
                await page.goto(reply.url, wait_until="commit")
                yield Tab(page, relay)
        except Error:
            raise FetchError(reply.url, Cause.UNREADABLE, "could not be rendered", transient=True) from None

    @asynccontextmanager
    async def _new_page(self, url: str, *, is_asked_for: bool) -> AsyncIterator["Page"]:
        """In a context of its own: closing that ends even a script that never yields, and closing a page may not."""
        if not (chromium := await self._started(url, needs_sandbox=not is_asked_for)):
            raise _cannot_start()
        context = await chromium.new_context(
            user_agent=self._fetcher.policy.user_agent,
            storage_state={"cookies": self._cookies},
            service_workers="block",
            accept_downloads=False,
        )
        try:
            yield await context.new_page()
            self._cookies = await context.cookies()
        finally:
            await context.close()

    async def is_sandboxed(self, url: str) -> bool:
        """Returns whether a page may be rendered unasked. If not, notes why at this URL, once a crawl."""
        if self._obstacle is None:
            await self._started(url, needs_sandbox=True)
        if self._obstacle and not self._has_said_why:
            self._has_said_why = True
            self._note(self._obstacle.at(url))
        return self._obstacle is None

    async def _started(self, url: str, *, needs_sandbox: bool) -> "Chromium | None":
        """Returns the running browser. It goes without its sandbox only for a page that the source asks to render."""
        from playwright.async_api import async_playwright

        async with self._starting:
            if self._chromium and self._chromium.is_connected():
                return self._chromium
            if needs_sandbox and self._obstacle:
                return None
            await self._running.aclose()
            playwright = await self._running.enter_async_context(async_playwright())
            chromium = await _launch(playwright, sandbox=True)
            if chromium is None:
                is_installed = shutil.which(find_chromium() or playwright.chromium.executable_path)
                self._obstacle = NO_SANDBOX if is_installed else NO_BROWSER
                if needs_sandbox:
                    await self._running.aclose()
                    return None
                if not (chromium := await _launch(playwright, sandbox=False)):
                    return None
                self._note(UNSANDBOXED.at(url))
            self._chromium = chromium
            self._running.push_async_callback(chromium.close)
            return chromium


async def _launch(playwright: "Playwright", *, sandbox: bool) -> "Chromium | None":
    """Returns None if it does not start. Its sandbox cannot start as root, nor in most containers."""
    from playwright.async_api import Error

    with suppress(Error):
        chromium = await playwright.chromium.launch(
            executable_path=find_chromium(), args=NO_NETWORK, chromium_sandbox=sandbox
        )
        # The program may be a script that adds the flag by itself.
        system = await (await chromium.new_browser_cdp_session()).send("SystemInfo.getInfo")
        if not sandbox or "--no-sandbox" not in system["commandLine"].split():
            return chromium
        await chromium.close()
    return None


def _cannot_start() -> ArtsdataError:
    program = find_chromium()
    problem = f"the browser at {program} does not start" if program else "no browser was found"
    return ArtsdataError(
        Category.BROWSER,
        f"This source needs Chromium, but {problem}. Install one with "
        f"`{sys.executable} -m playwright install --with-deps chromium`, or set {VARIABLE} to the path of yours.",
    )
