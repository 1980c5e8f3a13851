"""The report, as `<artifact>.report.json` holds it."""

from datetime import date
from typing import Literal

from msgspec import Struct

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.crawl.model import FailedPage, PageCounts
from artsdata_assets.model.attention import Reason
from artsdata_assets.model.issues import Level
from artsdata_assets.model.suggestion import Suggestion
from artsdata_assets.publish.holds import Hold
from artsdata_assets.report.changes import Changes
from artsdata_assets.report.listing import Listing
from artsdata_assets.validation.model import Cause

Verdict = Literal["valid", "violations", "attention", "held", "empty", "listed"]


class ScoredEvent(Listing):
    points: int
    percent: float
    is_over: bool
    missing: list[str]
    """The score's items that it lacks, those that matter most first."""
    inherited: list[str]
    """The properties that come from the source's template, and not from the site."""
    published: dict[str, str]
    """A line of text for each of its properties."""


class Snippet(Struct):
    page: str
    events: int
    script: str
    """The element to paste into the page."""


class ChangesSince(Struct):
    """What the changes are measured from. With no `version`, it is the file that the first version replaces."""

    version: str | None = None
    day: date | None = None
    published_in: str | None = None
    """Set when this run changed nothing: the version that brought the changes."""


class Improvement(Struct):
    item: str
    events: int
    gain: float
    """What it would add to the overall percentage."""
    required: bool
    """Some of these events score zero until it is made."""


class Coverage(Struct):
    item: str
    events: int
    inherited: int
    """How many of them have it from the template."""


class Occurrence(Struct, omit_defaults=True, gc=False):
    page: str = ""
    where: str = ""
    value: str = ""
    result: str = ""
    entity: str = ""
    property: str = ""


class IssueGroup(Struct):
    code: str
    level: Level
    en: str
    fr: str
    occurrences: list[Occurrence]

    def examples(self, count: int) -> list[Occurrence]:
        """Returns some of its occurrences, those with different values first."""
        distinct: dict[tuple[str, str], Occurrence] = {}
        for occurrence in self.occurrences:
            distinct.setdefault((occurrence.where, occurrence.value), occurrence)
            if len(distinct) == count:
                break
        chosen = list(distinct.values())
        return (chosen + [occurrence for occurrence in self.occurrences[:count] if occurrence not in chosen])[:count]


class Pages(Struct):
    counts: PageCounts
    partial: bool
    failures: list[FailedPage]
    unreadable: list[FailedPage]
    """Those that answered, but gave nothing and have markup that cannot be read."""


class Report(Struct, kw_only=True):
    artifact: str
    site: str | None
    day: date
    verdict: Verdict
    hold_reason: str | None
    hold: Hold | None = None
    """The reason in both languages, with the events concerned."""
    attention: list[Reason]
    events: int
    upcoming: int
    """The upcoming events that have a name, a date and a location."""
    violations: int
    warnings: int
    score: float | None
    """The events' mean percentage."""
    improvements: list[Improvement]
    """The greatest gain first."""
    coverage: list[Coverage]
    causes: list[Cause]
    """Violations and warnings by rule, worst first."""
    pages: Pages | None
    changes: Changes | None
    """Since the last good version or, if the data is that version's, since the one before."""
    changes_since: ChangesSince | None
    snippets: list[Snippet]
    issues: list[IssueGroup]
    event_scores: list[ScoredEvent]
    """In order of date."""
    suggestions: list[Suggestion] = []
    """Events that were read without certainty, and are not published. The upcoming ones come first."""

    @property
    def repairs(self) -> int:
        return sum(len(group.occurrences) for group in self.issues if group.level == "repair")

    def suggestions_by_layout(self) -> dict[str, list[Suggestion]]:
        return grouped(self.suggestions, lambda suggestion: suggestion.layout)

    @property
    def lost_pages(self) -> list[FailedPage]:
        return self.pages.failures + self.pages.unreadable if self.pages else []

    def pages_lacking(self, item: str) -> list[str]:
        """Returns the pages of the events that lack an item of the score."""
        return sorted({event.page for event in self.event_scores if event.page and item in event.missing})

    def preview(self, count: int = 10) -> list[ScoredEvent]:
        """Returns the next events, then the latest past ones."""
        today = self.day.isoformat()
        upcoming = [event for event in self.event_scores if event.start >= today]
        return (upcoming + [event for event in reversed(self.event_scores) if event.start < today])[:count]
