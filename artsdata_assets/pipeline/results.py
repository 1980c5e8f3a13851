"""What each stage last made for a source, as the store keeps it."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from typing import Any

from artsdata_assets.store import Cache, Store, Table


@dataclass
class StageResult:
    fingerprint: str
    blobs: dict[str, str] = field(default_factory=dict)
    """The blob of each of its parts. Pruning spares them."""
    metadata: dict[str, Any] = field(default_factory=dict)
    """What Dagster's UI shows of it."""
    day: date | None = None
    """Set when the result holds for one day only, as a trimmed graph does."""
    recipe: str = ""
    """Set when the result depends on `Run.recipe`."""
    inputs: str = ""
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    """When its run started."""
    id_hosts: list[str] = field(default_factory=list)
    file_decisions: str = ""
    """A fingerprint of what `decisions.yml` said of ids on those hosts."""
    register: str | None = None
    """For a graph: the source's digest in the register when it was built."""

    def lags_behind(self, register_digest: str) -> bool:
        return self.register not in (None, register_digest)


LAST_CRAWLS = Table("raw_pages", StageResult)
CACHED_RESULTS = Cache("stage_result", StageResult)
"""Of every later stage, by its name."""
ARCHIVE_NEWS = Table("archive_news", datetime)
"""When a source's pages last gained archived copies, which its records and report then lack."""


def results_of(store: Store, artifact: str) -> dict[str, StageResult]:
    """Returns a source's results, by the stage's name."""
    crawl = LAST_CRAWLS.get(store, artifact)
    return CACHED_RESULTS.in_scope(store, artifact) | ({LAST_CRAWLS.kind: crawl} if crawl else {})
