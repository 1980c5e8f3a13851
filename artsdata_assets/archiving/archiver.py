"""The base class of archivers, and the answers that it can give."""

import os
import re
from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar

from artsdata_assets.fetch.retries import retry_after
from artsdata_assets.fetch.services import NoReply, call_service
from artsdata_assets.sources.settings.fields import has_credentials

DAY = 86_400
TIMEOUT_SECONDS = 60
MAX_MESSAGE_LENGTH = 300


@dataclass(frozen=True)
class Archived:
    location: str


@dataclass(frozen=True)
class Pending:
    ticket: str
    """The service's id for the capture, to poll it with."""


@dataclass(frozen=True)
class Failed:
    """A final error."""

    message: str
    account: bool = False
    """The account is at fault, not the page, so every other page would be refused too."""


@dataclass(frozen=True)
class Retry:
    """A transient error."""

    message: str
    seconds: float = 0
    """The least time to wait."""
    refused: bool = True
    """False when the service may have done the work although it did not say so."""


@dataclass(frozen=True)
class Busy:
    """A quota is used up for now. Every job of this archiver waits, and none counts it as a failure."""

    seconds: float
    start_over: bool = False
    """The capture that was polled will never end, so the page must be submitted again."""


Answer = Archived | Pending | Failed | Retry | Busy


class ServiceError(Exception):
    """Raised by `Archiver.call` for a failure that means the same for any request, such as a refused key."""

    def __init__(self, answer: Answer) -> None:
        self.answer = answer


class Archiver(ABC):
    name: ClassVar[str]
    label: ClassVar[str]
    default_endpoint: ClassVar[str]
    key_variables: ClassVar[tuple[str, ...]]
    """The environment variables that hold its keys."""
    takes: ClassVar[str] = ""
    refuses: ClassVar[str] = "(?!)"
    """Patterns searched for in a URL. By default, it takes every URL and refuses none."""
    captures_per_minute: ClassVar[int | None] = None
    """The most that are started in any minute, by all sources and workers together."""

    @abstractmethod
    def authorization(self, *keys: str) -> str:
        """Returns the Authorization header, from the values of `key_variables`."""

    @abstractmethod
    def submit(self, url: str) -> Answer:
        """Asks the service to capture a page."""

    @abstractmethod
    def poll(self, url: str, ticket: str) -> Answer:
        """Asks how a pending capture went."""

    def resume(self, url: str, sent: float) -> Answer:
        """Takes the place of `submit` when nobody knows whether the request made at `sent` arrived."""
        return self.submit(url)

    @property
    def endpoint(self) -> str:
        return (os.environ.get(f"ARTSDATA_{self.name.upper()}_URL") or self.default_endpoint).rstrip("/")

    def missing_keys(self) -> list[str]:
        return [name for name, key in zip(self.key_variables, self._keys(), strict=True) if not key]

    def accepts(self, url: str) -> bool:
        return not has_credentials(url) and bool(re.search(self.takes, url)) and not re.search(self.refuses, url)

    def call(self, method: str, url: str, *, signed: bool = True, **options: Any) -> tuple[int, dict[str, Any]]:
        """Returns the status and the JSON object of the service's reply."""
        headers = {"Authorization": self.authorization(*self._keys())} if signed else {}
        try:
            reply = call_service(method, url, headers=headers, seconds=TIMEOUT_SECONDS, **options)
        except NoReply as failure:
            raise ServiceError(Retry(f"{self.label} did not answer: {failure}.", refused=not failure.sent)) from None
        if reply.status in (401, 403):
            message = f"{self.label} refused the key. Check {' and '.join(self.key_variables)}."
            raise ServiceError(Failed(message, account=True))
        if reply.status == 429:
            raise ServiceError(Busy(min(retry_after(reply.headers) or 300, DAY)))
        if reply.status >= 500 or not isinstance(reply.json, dict):
            raise ServiceError(Retry(f"{self.label} gave no usable reply (HTTP {reply.status}).", refused=False))
        return reply.status, reply.json

    def quote(self, said: object) -> str:
        """Returns the service's own words, safe to store and show."""
        text = str(said)
        for key in filter(None, self._keys()):
            text = text.replace(key, "…")
        return f"{self.label}: {text[:MAX_MESSAGE_LENGTH].encode(errors='replace').decode()}"

    def _keys(self) -> list[str]:
        return [os.environ.get(name, "").strip() for name in self.key_variables]
