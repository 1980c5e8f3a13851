"""What happened to a source in its latest runs. Only the holder of the source's lease writes it."""

from dataclasses import dataclass, field
from datetime import date, datetime

from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.model.attention import Reason
from artsdata_assets.pipeline.results import LAST_CRAWLS
from artsdata_assets.store import Table

TREND_LENGTH = 8


@dataclass(frozen=True)
class Attempt:
    stage: str
    inputs: str
    started: datetime
    settings: str = ""
    """A fingerprint of all the source's settings: a crawl also fails on a template or shapes that cannot be had."""


@dataclass(frozen=True)
class Failure:
    attempt: Attempt
    category: Category
    message: str
    count: int
    """How many times in a row the stage has failed."""


@dataclass(frozen=True)
class Figures:
    events: int
    violations: int | None = None
    score: float | None = None
    partial: bool = False
    partial_by_choice: bool = False
    """Only a limit that the steward set cut the crawl short."""
    usable_events: dict[date, int] | None = None
    """How many end on each day still to come. Unknown after a rollback, and in a journal from 0.1.0."""


@dataclass
class Journal:
    latest: Attempt | None = None
    unfinished: bool = False
    """The latest attempt is still running, or was killed."""
    crawl_started: datetime | None = None
    succeeded: datetime | None = None
    """When the data of a crawl was last published. A rebuild from the same pages is no news of the site."""
    failures: dict[str, Failure] = field(default_factory=dict)
    """By stage. Each stays until that stage succeeds, so a rebuild never hides a site that is down."""
    figures: Figures | None = None
    """Of the last good version."""
    trend: list[int] = field(default_factory=list)
    """The count of events at each of the last successes."""
    attention: list[Reason] = field(default_factory=list)
    """Of the latest report."""

    @property
    def crawl_failure(self) -> Failure | None:
        return self.failures.get(LAST_CRAWLS.kind)

    @property
    def failure(self) -> Failure | None:
        """The failure to show: the crawl's, as a rebuild must not hide that the site is down, or else the latest."""
        latest = max(self.failures.values(), key=lambda failure: failure.attempt.started, default=None)
        return self.crawl_failure or latest

    def begin(self, attempt: Attempt) -> None:
        self.note_interruption()
        self.latest, self.unfinished = attempt, True

    def complete(self, attempt: Attempt) -> None:
        self.failures.pop(attempt.stage, None)
        self.unfinished = False

    def fail(self, attempt: Attempt, error: ArtsdataError) -> None:
        earlier = self.failures.get(attempt.stage)
        count = earlier.count + 1 if earlier else 1
        self.failures[attempt.stage] = Failure(attempt, error.category, str(error), count)
        self.unfinished = False

    def note_interruption(self) -> None:
        """Records an unfinished attempt as a failure. Call it only when no run of the source is alive."""
        if self.unfinished and self.latest:
            message = f"A run stopped during {self.latest.stage}. Nothing was lost; the next run finishes the work."
            self.fail(self.latest, ArtsdataError(Category.INTERRUPTED, message))

    def note_publication(self, crawled: datetime | None, now: datetime) -> None:
        """Records a success, unless that crawl has already been one, or a stage before publishing still fails."""
        is_news = self.succeeded is None or (crawled is not None and crawled >= self.succeeded)
        if is_news and all(self.latest and stage == self.latest.stage for stage in self.failures):
            self.succeeded = now

    def note_version(self, figures: Figures) -> None:
        self.figures = figures
        self.trend = [*self.trend, figures.events][-TREND_LENGTH:]


JOURNALS = Table("journal", Journal)
