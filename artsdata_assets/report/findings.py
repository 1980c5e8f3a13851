"""A build's events, pages and issues, counted as the reasons for attention need them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.crawl.model import CrawlSummary, FailedPage
from artsdata_assets.model.event_days import is_upcoming, is_usable
from artsdata_assets.model.graph import Graph, Node, events
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.suggestion import Suggestion
from artsdata_assets.sources.model import Source
from artsdata_assets.vocabulary import DERIVED_FROM

UNREADABLE_MARKUP = ("json-unreadable", "markup-unreadable")
LEFT_OUT_BY_CHOICE = ("outside-date-window", "over-limit", "override-hidden")


@dataclass(frozen=True)
class Findings:
    source: Source
    graph: Graph
    """What would be published."""
    dropped: list[Node]
    """The events that `on-violation: drop` left out of it."""
    issues: list[Issue]
    crawl: CrawlSummary | None
    today: date
    suggestions: Sequence[Suggestion] = ()

    def issues_of(self, *codes: str) -> list[Issue]:
        return [issue for code in codes for issue in self._issues_by_code.get(code, ())]

    @cached_property
    def events(self) -> list[Node]:
        """Every event that was found, dropped or not."""
        return events(self.graph) + self.dropped

    @cached_property
    def upcoming(self) -> list[Node]:
        return [event for event in self.events if is_upcoming(event, self.today)]

    @cached_property
    def usable(self) -> list[Node]:
        """The upcoming events that would be published with a name, a date and a location."""
        return [event for event in self.upcoming if event.id in self.graph and is_usable(event)]

    @cached_property
    def pages_read(self) -> int:
        return self.crawl.counts.fetched + self.crawl.counts.unchanged if self.crawl else 0

    @cached_property
    def fruitful_pages(self) -> set[str]:
        """The pages that give an event or, in a source with no event, anything."""
        stated = {page for node in self.events or self.graph.values() for page in node.texts(DERIVED_FROM)}
        return stated | {issue.page for issue in self.issues_of(*LEFT_OUT_BY_CHOICE)}

    @cached_property
    def unreadable_pages(self) -> list[FailedPage]:
        """The pages that answered, but gave nothing and have markup that cannot be read."""
        faults = self.issues_of(*UNREADABLE_MARKUP)
        # A theme's broken block is also on the pages that do give events, and hides none.
        harmless = {fault.value for fault in faults if fault.page in self.fruitful_pages}
        values = {fault.page: fault.value for fault in faults if fault.value not in harmless}
        return [FailedPage(page, "markup", value) for page, value in sorted(values.items())]

    @cached_property
    def _issues_by_code(self) -> dict[str, list[Issue]]:
        return grouped(self.issues, lambda issue: issue.kind.code)
