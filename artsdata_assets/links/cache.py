"""Parsed links, kept in the store. Errors are not kept."""

import asyncio
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from artsdata_assets.digests import fingerprint
from artsdata_assets.fetch import Policy
from artsdata_assets.links.model import Link
from artsdata_assets.links.parsing import parse_link
from artsdata_assets.links.settling import clean_address
from artsdata_assets.store import Store, Table

FRESH_FOR = timedelta(days=7)
LINKS = Table("link", Link)
"""By settled address."""
ALIASES = Table("link_alias", str)
"""The settled address, by the one that was asked for."""


@dataclass(frozen=True)
class Links:
    """Its methods take addresses as typed, and raise `RefusalError` for one that may not be fetched."""

    store: Store
    policy: Policy

    def get(self, typed: str, *, refresh: bool = False) -> Link:
        """Not for use inside an event loop."""
        cached = None if refresh else self.cached(typed)
        if cached and datetime.now(UTC) - cached.parsed_at < FRESH_FOR:
            return cached
        url = clean_address(typed)
        link = asyncio.run(parse_link(url, self.policy))
        if link.error is None:
            LINKS.put(self.store, self._scope, link, fingerprint(link.url))
            for alias in {url, link.url}:
                ALIASES.put(self.store, self._scope, link.url, fingerprint(alias))
        return link

    def cached(self, typed: str) -> Link | None:
        """However old it is. Makes no request."""
        return LINKS.get(self.store, self._scope, self._key(clean_address(typed)))

    def purge(self, typed: str) -> None:
        url = clean_address(typed)
        LINKS.delete(self.store, self._scope, self._key(url))
        ALIASES.delete(self.store, self._scope, fingerprint(url))

    def _key(self, url: str) -> str:
        return fingerprint(ALIASES.get(self.store, self._scope, fingerprint(url)) or url)

    @property
    def _scope(self) -> str:
        """What was read with cookies, or from a private host, is never shown to someone who lacks them."""
        cookies = self.policy.cookies and str(self.policy.cookies.resolve())
        return f"~links/{fingerprint(sorted(self.policy.trusted), cookies)[:16]}"
