"""What the store holds about archiving. The scope is a source's name, or an API key's."""

from dataclasses import dataclass

from artsdata_assets.digests import fingerprint
from artsdata_assets.link_previews.codes import Code, Problem
from artsdata_assets.store import Table


@dataclass(frozen=True)
class Order:
    """One version of one page, for one archiver."""

    archiver: str
    url: str
    version: str

    @property
    def key(self) -> str:
        return order_key(self.archiver, self.url)


@dataclass(frozen=True)
class Job:
    """An order that is not finished."""

    order: Order
    due: float
    sent: float | None = None
    """When it was handed to the service. Stored before the request, so that a crash cannot hide it."""
    ticket: str | None = None
    setbacks: int = 0
    polls: int = 0


@dataclass(frozen=True)
class Outcome:
    """How the latest order for a page ended."""

    order: Order
    location: str | None
    """The latest copy, which outlasts a later failure."""
    error: Problem | None = None
    reopenable: bool = False
    """Our keys or settings stood in the way, so the same order may be placed again."""

    @property
    def account_refused(self) -> bool:
        return self.reopenable and self.error is not None and self.error.code is Code.ARCHIVER_ERROR


@dataclass(frozen=True)
class Pause:
    """A time during which no new page is sent to an archiver."""

    until: float
    refusal: str | None = None
    """The service's reason for refusing the account. With it, orders fail at once; without it, they wait."""


JOBS = Table("archive_job", Job)
OUTCOMES = Table("archive_outcome", Outcome)
PAUSES = Table("archive_pause", Pause)
"""By archiver."""
STARTS = Table("archive_starts", list[float])
"""When each of an archiver's latest captures was started."""


def order_key(archiver: str, url: str) -> str:
    return fingerprint(archiver, url)
