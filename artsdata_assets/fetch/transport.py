"""One exchange with a server, over a connection that cannot reach a private address.

aiohttp takes a sixth of httpx's CPU time, and lets us judge each socket's address after the name is resolved, so that
no DNS answer can slip past the check. A reply's headers are kept in httpx's type.
"""

import errno
import socket
from collections.abc import Sequence
from typing import Any, cast

import aiohttp
import httpx
from aiohttp.connector import Connection
from aiohttp.http import HttpProcessingError
from yarl import URL

from artsdata_assets.fetch import urls
from artsdata_assets.fetch.addresses import is_public
from artsdata_assets.fetch.cookies import cookie_header, cookie_jar, keep_cookies
from artsdata_assets.fetch.errors import Cause, FetchError, too_large
from artsdata_assets.fetch.policy import Policy
from artsdata_assets.fetch.reply import Reply, inflate
from artsdata_assets.fetch.request import Request
from artsdata_assets.fetch.tls import tls_context

MAX_HEADER_BYTES = 65_536
MAX_HEADERS = 500
"""Some plug-ins set their cookie again for each item of a page."""
MAX_ERROR_BYTES = 262_144
PRIVATE = "leads to a private address, which is never fetched"


class Transport:
    def __init__(self, policy: Policy) -> None:
        self._policy = policy
        self._trusted = set(map(urls.endpoint, _valid(policy.trusted)))
        self._signed_sites = set(map(urls.site_name, _valid(policy.signed or policy.trusted)))
        self._cookies = cookie_jar(policy.cookies)
        self._pools: dict[bool, aiohttp.ClientSession] = {}
        """One for trusted hosts and one for others, so that a connection made on trust is never reused for those."""

    async def exchange(self, request: Request) -> Reply:
        try:
            async with self._pool(request.url).request(
                request.method,
                URL(request.url, encoded=True),
                headers=self._headers(request),
                data=request.body or None,
                allow_redirects=False,
            ) as response:
                body = await _read(response, request)
        except (aiohttp.ClientError, HttpProcessingError, ValueError) as error:
            raise _explain(request.url, error) from None
        headers = httpx.Headers(response.raw_headers)
        if "set-cookie" in response.headers and request.cookies_for(request.url):
            keep_cookies(self._cookies, request.url, headers.get_list("set-cookie"))
        return Reply(request.url, response.status, headers, body, cast(_PeerNotingResponse, response).peer)

    async def close(self) -> None:
        for pool in self._pools.values():
            await pool.close()

    def _pool(self, url: str) -> aiohttp.ClientSession:
        is_trusted = urls.endpoint(url) in self._trusted
        if is_trusted not in self._pools:
            self._pools[is_trusted] = _new_pool(socket_factory=None if is_trusted else _public_socket)
        return self._pools[is_trusted]

    def _headers(self, request: Request) -> dict[str, str]:
        headers = {"accept": "*/*", "user-agent": self._policy.user_agent}
        headers |= {name.lower(): value for name, value in request.headers.items()}
        headers["accept-encoding"] = "gzip"
        if request.conditions:
            headers |= request.conditions(request.url)
        if self._policy.signer and urls.site_name(request.url) in self._signed_sites:
            headers |= self._policy.signer.headers(request.url)
        if self._cookies and request.cookies_for(request.url) and (kept := cookie_header(self._cookies, request.url)):
            headers["cookie"] = _with_cookies(headers["cookie"], kept) if headers.get("cookie") else kept
        return headers


def _with_cookies(given: str, kept: str) -> str:
    """Joins two Cookie headers. The second wins for a name that is in both."""
    return "; ".join({pair.partition("=")[0]: pair for pair in f"{given}; {kept}".split("; ") if pair}.values())


async def _read(response: aiohttp.ClientResponse, request: Request) -> bytes:
    wanted = 200 <= response.status < 300
    limit = request.max_bytes if wanted else MAX_ERROR_BYTES
    chunks, size = [], 0
    while size <= limit and (chunk := await response.content.readany()):
        chunks.append(chunk)
        size += len(chunk)
    if size > limit and wanted and not request.truncate:
        raise too_large(request.url, limit)
    body = b"".join(chunks)
    encoding = response.headers.get("content-encoding", "").lower()
    if wanted and encoding in ("br", "zstd"):
        raise FetchError(request.url, Cause.UNREADABLE, f"is compressed with {encoding}, which was not asked for")
    if body and encoding in ("gzip", "x-gzip", "deflate"):
        return inflate(request.url, body, limit, truncate=request.truncate or not wanted)
    return body[:limit]


def _explain(url: str, error: Exception) -> FetchError:
    """Returns the failure in our own words: the libraries' messages quote URLs and headers, which may hold secrets."""
    if PRIVATE in str(error):
        return FetchError(url, Cause.UNSAFE, PRIVATE)
    if isinstance(error, aiohttp.ClientSSLError):
        return FetchError(url, Cause.NETWORK, "has no valid TLS certificate")
    if isinstance(error, aiohttp.ClientConnectorDNSError):
        return FetchError(url, Cause.NETWORK, "cannot be reached: its host name was not found", transient=True)
    if isinstance(error, aiohttp.ClientConnectorError):
        return FetchError(url, Cause.NETWORK, "cannot be reached: no connection could be made", transient=True)
    if isinstance(error, ValueError):
        return FetchError(url, Cause.UNSAFE, "cannot be written as an HTTP request")
    return FetchError(url, Cause.NETWORK, "sent a broken or incomplete reply", transient=True)


def _valid(texts: Sequence[str]) -> list[str]:
    return [url for text in texts if (url := urls.resolve(text, ""))]


def _public_socket(target: aiohttp.AddrInfoType) -> socket.socket:
    family, kind, protocol, _, address = target
    if not is_public(str(address[0])):
        raise OSError(errno.EACCES, PRIVATE)
    return socket.socket(family, kind, protocol)


class _PeerNotingResponse(aiohttp.ClientResponse):
    """Records the server's IP address at once, as the connection may be back in the pool when the caller looks."""

    peer: str | None = None

    async def start(self, connection: Connection) -> Any:
        peer = connection.transport and connection.transport.get_extra_info("peername")
        self.peer = peer[0] if peer else None
        return await super().start(connection)


def _new_pool(socket_factory: aiohttp.SocketFactoryType | None) -> aiohttp.ClientSession:
    """The fetcher keeps the time, and `_read` inflates a body within its limit."""
    return aiohttp.ClientSession(
        connector=aiohttp.TCPConnector(limit=0, ssl=tls_context(), socket_factory=socket_factory),
        timeout=aiohttp.ClientTimeout(total=None),
        auto_decompress=False,
        skip_auto_headers=["Content-Type"],
        cookie_jar=aiohttp.DummyCookieJar(),
        response_class=_PeerNotingResponse,
        max_line_size=MAX_HEADER_BYTES,
        max_field_size=MAX_HEADER_BYTES,
        max_headers=MAX_HEADERS,
    )
