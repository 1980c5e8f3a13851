"""A site's reply, and whether it is an error or a bot challenge."""

import zlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

from artsdata_assets.fetch.errors import Cause, FetchError, too_large
from artsdata_assets.fetch.retries import TRANSIENT_STATUSES

if TYPE_CHECKING:
    import httpx

REDIRECTS = frozenset({301, 302, 303, 307, 308})
CHALLENGE_HEADERS = frozenset({"cf-mitigated", "x-amzn-waf-action", "sg-captcha", "x-vercel-mitigated"})
# Words that only the interstitial page has: most of these vendors also put a script on ordinary pages.
CHALLENGE_MARKS = (
    b"<title>Just a moment...</title>",
    b"<title>Attention Required! | Cloudflare</title>",
    b"<title>Pardon Our Interruption</title>",
    b"window._cf_chl_opt",
    b"Incapsula incident ID",
    b"/.well-known/sgcaptcha/",
    b"sucuri_cloudproxy_js",
    b'id="anubis_challenge"',
    b'id="px-captcha"',
)
MAX_CHALLENGE_BYTES = 50_000


@dataclass
class Reply:
    url: str
    """After redirects."""
    status: int
    headers: "httpx.Headers"
    body: bytes
    ip_address: str | None = None
    redirects: list[str] = field(default_factory=list)
    """The URLs that led here, starting with the one asked for."""
    seconds: float = 0
    """How much of its time budget it took."""

    @property
    def content_type(self) -> str:
        """The media type alone, such as `text/html`."""
        return str(self.headers.get("content-type", "")).partition(";")[0].strip().lower()

    @cached_property
    def text(self) -> str:
        return decode(self.body, self.headers.get("content-type"))

    @cached_property
    def is_challenge(self) -> bool:
        if not CHALLENGE_HEADERS.isdisjoint(self.headers.keys()):
            return True
        if len(self.body) > MAX_CHALLENGE_BYTES or self.content_type != "text/html" or b"schema.org" in self.body:
            return False
        return any(mark in self.body for mark in CHALLENGE_MARKS)

    @property
    def is_transient_error(self) -> bool:
        return self.status in TRANSIENT_STATUSES and not self.is_challenge

    def raise_for_status(self) -> None:
        if self.is_challenge or self.status in (401, 403):
            how = "a challenge page" if self.is_challenge else f"HTTP {self.status}"
            raise FetchError(self.url, Cause.BLOCKED, f"refused the request with {how}", http_status=self.status)
        if self.status >= 300 and self.status != 304:
            reason = f"answered HTTP {self.status}"
            raise FetchError(self.url, Cause.STATUS, reason, transient=self.is_transient_error, http_status=self.status)


def decode(body: bytes, content_type_header: str | None) -> str:
    """Returns the text in a body, as a browser reads it on a Canadian site."""
    from w3lib.encoding import html_to_unicode

    # A country steers the guess: with none, Windows text with "Œ" or "«" passes for Central European.
    return html_to_unicode(content_type_header, body, url="https://example.ca/")[1]


def inflate(url: str, data: bytes, max_bytes: int, *, truncate: bool = False) -> bytes:
    """Opens gzip or zlib data, and never holds more of it than the limit."""
    inflater = zlib.decompressobj(zlib.MAX_WBITS | 32)
    try:
        inflated = inflater.decompress(data, max_bytes + 1)
    except zlib.error:
        raise FetchError(url, Cause.UNREADABLE, "has damaged compression") from None
    if truncate:
        return inflated[:max_bytes]
    if len(inflated) > max_bytes:
        raise too_large(url, max_bytes)
    if not inflater.eof:
        raise FetchError(url, Cause.NETWORK, "was cut short", transient=True)
    return inflated
