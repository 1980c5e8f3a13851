"""Parsed links, kept in the store. Errors are not kept."""

import asyncio
import secrets
import time
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from artsdata_assets.digests import fingerprint
from artsdata_assets.fetch import Policy
from artsdata_assets.link_previews.canonical_url import clean_url
from artsdata_assets.link_previews.model import Link
from artsdata_assets.link_previews.parsing import parse_link
from artsdata_assets.link_previews.session import Session
from artsdata_assets.store import Store, Table

DAY = 86_400
FRESH_FOR = timedelta(days=7)
KEPT_SECONDS = 365 * DAY
"""Counted from a link's last use. Long, because a card in someone's page goes blank once its link is forgotten."""


@dataclass(frozen=True)
class Cached:
    link: Link
    secret: str
    """Set if the link was read with cookies or from a private host. A caller with no API key must give it."""


@dataclass(frozen=True)
class Alias:
    key: str
    used: float


LINKS = Table("link", Cached)
"""By canonical URL."""
ALIASES = Table("link_alias", Alias)
"""By each URL that was asked for, the canonical one included."""


@dataclass(frozen=True)
class Links:
    """The cache of links. Its methods take URLs as typed, and raise `RefusalError` for one that may not be fetched."""

    store: Store
    policy: Policy
    reader: str
    """Each has a cache of its own, so that the API's callers never see what the command line read."""

    def get(self, typed: str, *, refresh: bool = False) -> Link:
        """Returns a fresh cached link, or else parses it. Not for use inside an event loop."""
        cached = None if refresh else self.cached(typed)
        if cached and datetime.now(UTC) - cached.link.parsed_at < FRESH_FOR:
            return cached.link
        return asyncio.run(self._read(clean_url(typed)))

    def cached(self, typed: str) -> Cached | None:
        """Returns the cached link, however old, with no request."""
        name = fingerprint(clean_url(typed))
        alias = ALIASES.get(self.store, self._scope, name)
        if alias is None:
            return None
        if time.time() - alias.used > DAY:
            ALIASES.put(self.store, self._scope, Alias(alias.key, time.time()), name)
        return LINKS.get(self.store, self._scope, alias.key)

    def secret_of(self, url: str) -> str:
        """Returns the secret of the link at this canonical URL, if it has one."""
        cached = LINKS.get(self.store, self._scope, fingerprint(url))
        return cached.secret if cached else ""

    def purge(self, typed: str) -> None:
        name = fingerprint(clean_url(typed))
        alias = ALIASES.get(self.store, self._scope, name)
        LINKS.delete(self.store, self._scope, alias.key if alias else name)
        ALIASES.delete(self.store, self._scope, name)

    async def _read(self, url: str) -> Link:
        # Each link has a session of its own, so no cookie passes between callers.
        async with Session(self.policy) as session:
            link = await parse_link(url, session)
        if link.error is None:
            key = fingerprint(link.url)
            secret = (self.secret_of(link.url) or secrets.token_hex(16)) if session.was_privileged() else ""
            for alias in {url, link.url}:
                ALIASES.put(self.store, self._scope, Alias(key, time.time()), fingerprint(alias))
            LINKS.put(self.store, self._scope, Cached(link, secret), key)
        return link

    @property
    def _scope(self) -> str:
        """Depends on the cookies and the private hosts, so that withdrawing them hides what was read with them."""
        cookies = self.policy.cookies and str(self.policy.cookies.resolve())
        return f"~links/{self.reader}/{fingerprint(sorted(self.policy.trusted), cookies)[:16]}"


def forget_unused_links(store: Store, now: float) -> None:
    aliases = ALIASES.everywhere(store)
    used = {(scope, alias.key) for (scope, _), alias in aliases.items() if now - alias.used < KEPT_SECONDS}
    for (scope, name), alias in aliases.items():
        if (scope, alias.key) not in used:
            LINKS.delete(store, scope, alias.key)
            ALIASES.delete(store, scope, name)
