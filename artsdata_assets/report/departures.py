"""Works out why events are gone, from the two graphs and from what is known of the later one's build."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from artsdata_assets.compare.names import name_key
from artsdata_assets.crawl.model import CrawlSummary
from artsdata_assets.model.departures import ABSORBED_BY, Departure, DepartureReason
from artsdata_assets.model.event_days import last_day
from artsdata_assets.model.graph import Graph, Node, events
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.moment import moment_of
from artsdata_assets.model.suggestion import Suggestion
from artsdata_assets.publish.event_outlines import EventOutline, find_again
from artsdata_assets.vocabulary import DERIVED_FROM

BY_ISSUE: dict[str, DepartureReason] = {
    "override-hidden": "hidden",
    "pass-left-out": "no-event",
    "closure-left-out": "no-event",
    "booking-left-out": "no-event",
    "outside-date-window": "outside-window",
    "over-limit": "over-limit",
    "over-guard": "over-limit",
}
PAGE_IS_GONE = (404, 410)


@dataclass(frozen=True)
class BuildFacts:
    issues: Sequence[Issue]
    unvalidated: Collection[str]
    """The ids in the graph before anything was dropped for a violation."""
    left_out: Sequence[Node]
    suggestions: Sequence[Suggestion]
    crawl: CrawlSummary | None
    read_pages: Callable[[], Collection[str]]
    """Returns the URLs of the source's stored pages. It is called once at most."""


class Departures:
    """Tells why each event of `old` is not in `new`. Without `build`, it knows only the reasons that they show."""

    def __init__(self, old: Graph, new: Graph, today: date, build: BuildFacts | None = None) -> None:
        self._old, self._new, self._today, self._build = old, new, today, build
        issues = build.issues if build else ()
        self._by_issue = {issue.entity: BY_ISSUE[issue.kind.code] for issue in issues if issue.kind.code in BY_ISSUE}
        absorbed = ((node.id, node.text(ABSORBED_BY)) for node in (build.left_out if build else ()))
        self._merged_into = {key: kept for key, kept in absorbed if kept}
        self._suggested = {_title_and_day(s.name, s.start) for s in (build.suggestions if build else ())}
        crawl = build and build.crawl
        self._failures = {failure.url: failure for failure in crawl.failures} if crawl else {}

    def of(self, event_id: str) -> Departure:
        event = self._old[event_id]
        is_over = (last_day(event) or date.max) < self._today
        reason = next(filter(None, map(self._by_issue.get, (event_id, *event.texts("superEvent")))), None)
        if reason:
            return Departure("passed" if is_over and reason in ("outside-window", "over-limit") else reason)
        if kept := self._merged_into.get(event_id):
            return Departure("merged", kept)
        if event_id in self._new and self._new[event_id].groups_others:
            return Departure("split", event_id)
        if self._build and event_id in self._build.unvalidated and event_id not in self._new:
            return Departure("invalid")
        if successor := self._successors.get(event_id):
            return successor
        return Departure("passed" if is_over else self._what_the_site_did(event))

    @cached_property
    def _pages(self) -> Collection[str]:
        return self._build.read_pages() if self._build else ()

    @cached_property
    def _successors(self) -> dict[str, Departure]:
        earlier, current = ([EventOutline.of(e, graph) for e in events(graph)] for graph in (self._old, self._new))
        found = {}
        for was, now in find_again(earlier, current, self._today).items():
            if _is_spanned(was, now) or moment_of(now.start).covers(moment_of(was.start)):
                is_new = now.id not in self._old
                found[was.id] = Departure("new-id" if is_new and not _is_spanned(was, now) else "merged", now.id)
            elif _is_spanned(now, was):
                found[was.id] = Departure("split", now.id)
            elif now.id not in self._old and now.starts and was.last_day > self._today:
                found[was.id] = Departure("moved", now.id)
        return found

    def _what_the_site_did(self, event: Node) -> DepartureReason:
        if self._build is None:
            return "unknown"
        if _title_and_day(event.text("name") or "", event.text("startDate") or "") in self._suggested:
            return "unsure"
        pages = event.texts(DERIVED_FROM)
        missing = [page for page in pages if page not in self._pages]
        failures = [self._failures[page] for page in pages if page in self._failures]
        if any(failure.http_status not in PAGE_IS_GONE for failure in failures):
            return "page-failed"
        if self._build.crawl is None or not (missing or failures):
            return "no-longer-stated"
        return "page-not-reached" if self._build.crawl.partial and not failures else "page-gone"


def _is_spanned(one: EventOutline, by: EventOutline) -> bool:
    """Returns whether an event falls within a longer one of several days. A matinee is not within its evening."""
    days, own_days = by.last_day - by.first_day, one.last_day - one.first_day
    return days.days > max(1, own_days.days) and by.first_day <= one.first_day and one.last_day <= by.last_day


def _title_and_day(name: str, start: str) -> tuple[str, str]:
    return name_key(name, "Event"), start[:10]
