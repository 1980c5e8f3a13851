"""One request at a time to a service that the steward named, at a pace that every worker shares."""

import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import UTC, datetime
from typing import Any

import httpx
import tenacity

from artsdata_assets import __version__
from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.fetch.reply import Reply
from artsdata_assets.fetch.urls import origin
from artsdata_assets.store import Store, Table
from artsdata_assets.store.pacing import reserve_turn

ATTEMPTS = 3
MAX_PAUSE_SECONDS = 120
MAX_REPLY_BYTES = 100_000_000
REPLY_SECONDS = 90
PAUSES = Table("knowledge_pause", float)
"""Until when each host asked to be left alone. It lasts between runs, as Wikidata bans those who ignore it."""


class ServiceError(ArtsdataError):
    def __init__(self, message: str, http_status: int | None = None) -> None:
        super().__init__(Category.SERVICE_ERROR, message, http_status=http_status)


class Unavailable(ServiceError):
    """The same request may succeed a little later."""


class Overwhelmed(ServiceError):
    """The request was refused, or the reply timed out, was cut off or was too large. A smaller request may succeed."""


class Client:
    def __init__(self, http: httpx.Client, store: Store, delay: float) -> None:
        self._http, self._store, self._delay = http, store, delay

    def post(self, url: str, **request: Any) -> bytes:
        retrying = tenacity.Retrying(
            retry=tenacity.retry_if_exception_type(Unavailable),
            stop=tenacity.stop_after_attempt(ATTEMPTS),
            wait=tenacity.wait_exponential(multiplier=2 * self._delay),
            reraise=True,
        )
        return retrying(self._post_once, url, request)

    def _post_once(self, url: str, request: dict[str, Any]) -> bytes:
        self._wait_for_turn(url)
        try:
            with self._http.stream("POST", url, **request) as response:
                self._check(url, response)
                return _bounded_body(url, response)
        except (httpx.ReadTimeout, httpx.ReadError, httpx.RemoteProtocolError, httpx.DecodingError):
            raise Overwhelmed(f"{url} did not finish its reply.") from None
        except httpx.HTTPError as error:
            raise Unavailable(f"{url} cannot be reached ({type(error).__name__}).") from None

    def _wait_for_turn(self, url: str) -> None:
        until = PAUSES.get(self._store, origin(url)) or 0
        if until - time.time() > MAX_PAUSE_SECONDS:
            moment = datetime.fromtimestamp(until, UTC)
            raise ServiceError(f"{url} asked to be left alone until {moment:%Y-%m-%d %H:%M} UTC.", 429)
        time.sleep(max(until - time.time(), 0))
        if self._delay:
            time.sleep(reserve_turn(self._store, origin(url), self._delay))

    def _check(self, url: str, response: httpx.Response) -> None:
        if response.is_success:
            return
        status = response.status_code
        if pause := Reply(url, status, response.headers, b"").retry_after:
            PAUSES.put(self._store, origin(url), time.time() + min(pause, 7 * 86_400))
        message = f"{url} answered HTTP {status}."
        if pause or status in (408, 429, 502, 503):
            raise Unavailable(message, status)
        if status in (400, 413, 500, 504):
            raise Overwhelmed(message, status)
        hint = " It has moved: write its new address in knowledge.yml." if response.is_redirect else ""
        raise ServiceError(message + hint, status)


def _bounded_body(url: str, response: httpx.Response) -> bytes:
    body, deadline = bytearray(), time.monotonic() + REPLY_SECONDS
    for chunk in response.iter_bytes():
        body += chunk
        if len(body) > MAX_REPLY_BYTES or time.monotonic() > deadline:
            raise Overwhelmed(f"{url} sent more than {MAX_REPLY_BYTES // 10**6} MB, or for over {REPLY_SECONDS} s.")
    return bytes(body)


@contextmanager
def connect(
    store: Store,
    *,
    delay: float,
    contact: str | None,
    headers: Mapping[str, str] | None = None,
    seconds: float = REPLY_SECONDS,
) -> Iterator[Client]:
    """Redirects are not followed: they lose a POST's body, and could lead credentials elsewhere."""
    contact = contact or "https://kg.artsdata.ca/doc/artsdata-crawler"
    agent = f"artsdata-assets-bot/{__version__} ({contact}) httpx/{httpx.__version__}"
    timeout = httpx.Timeout(seconds, connect=15)
    with httpx.Client(headers={"User-Agent": agent, **(headers or {})}, timeout=timeout) as http:
        yield Client(http, store, delay)
