"""Tells when links that lead on for ever, as a calendar's or a set of filters' do, have stopped bringing events."""

from collections import Counter
from collections.abc import Iterable
from datetime import date

from artsdata_assets.crawl.frontier import Link
from artsdata_assets.crawl.markup_counts import StatedEvent
from artsdata_assets.crawl.paging import LATER_PAGE, MAX_IDLE_PAGES, idle_limit, month_of, names_a_period
from artsdata_assets.crawl.scoring import is_generated, shape
from artsdata_assets.model.issues import IssueKind

DAYS_AHEAD, DAYS_BEHIND = 2 * 366, 10 * 366
"""Beyond these, another date of a known title is no news: a calendar may repeat a weekly event for ever."""
MAX_IDLE_IN_ALL_LISTINGS = 400
MAX_IDLE_ORDINARY_PAGES = 250
DEEP = 4
TRIES_PER_SHAPE = 8
TRAP_SKIPPED = IssueKind(
    "crawl-trap-skipped",
    "note",
    "Links like this one seem to go on for ever, and had stopped bringing events, so the rest were not read.",
    "Les liens comme celui-ci semblent sans fin et n’apportaient plus d’événements : les autres n’ont pas été lus.",
)


def onward_link(parent: Link, url: str, *, is_next_page: bool, is_idle: bool) -> Link:
    """Returns the link from a page to a URL. `is_idle` says that the page brought nothing new."""
    idle, same_depth = parent.idle + 1 if is_idle else 0, max(parent.depth, 1)
    if is_next_page or LATER_PAGE.search(url):
        return Link(url, same_depth, "link", parent.steps + 1, idle)
    if shape(url) == shape(parent.url):
        return Link(url, same_depth if names_a_period(url) else parent.depth + 1, "link", 0, idle)
    return Link(url, parent.depth + 1, "link")


class DeadEnds:
    """No link of a sitemap is a dead end, nor one near a start page or on a page that brought an event."""

    def __init__(self, today: date) -> None:
        self._today = today
        self._names: set[str] = set()
        self._dates: set[tuple[str, date | None]] = set()
        self._tries: Counter[str] = Counter()
        self._since_news: dict[str, int] = {}
        """For each shape that has had a new event, the pages read since the last."""
        self._idle: Counter[tuple[object, ...]] = Counter()

    def learn(self, link: Link, events: set[StatedEvent], new_links: Iterable[str]) -> bool:
        """Returns True if a page brought a new event, or new links of another shape that is bringing some."""
        own = shape(link.url)
        self._tries[own] += 1
        if has_news := any(map(self._is_news, events)):
            self._since_news[own] = 0
        elif own in self._since_news:
            self._since_news[own] += 1
        self._names.update(event.name for event in events)
        self._dates.update((event.name, event.last_day) for event in events)
        is_fruitful = has_news or any(map(self._brings_events, set(map(shape, new_links)) - {own}))
        for key in self._limits(link):
            self._idle[key] += 1
        if is_fruitful:
            for key in self._keys(link):
                del self._idle[key]
        return is_fruitful

    def includes(self, link: Link) -> bool:
        if link.steps and link.idle > idle_limit(link.url):
            return True
        return any(self._idle[key] >= limit for key, limit in self._limits(link).items())

    def _limits(self, link: Link) -> dict[tuple[object, ...], int]:
        """Returns the counts of idle pages that a link is subject to, each with its limit."""
        listings, repeats, section = self._keys(link)
        if link.steps:
            return {listings: MAX_IDLE_IN_ALL_LISTINGS} if link.idle else {}
        if link.idle >= 2:
            return {repeats: idle_limit(link.url) if is_generated(link.url) else MAX_IDLE_ORDINARY_PAGES}
        own = shape(link.url)
        is_deep = link.depth >= DEEP and self._tries[own] >= TRIES_PER_SHAPE and not self._brings_events(own)
        return {section: MAX_IDLE_ORDINARY_PAGES} if is_deep else {}

    def _keys(self, link: Link) -> list[tuple[object, ...]]:
        """Returns the keys of a link's idle counts. Past months are counted apart, as they say nothing of the next."""
        own, month = shape(link.url), month_of(link.url)
        is_past = month is not None and month < (self._today.year, self._today.month)
        return [("listings", own, is_past), ("repeats", own, is_past), ("section", own.partition("/")[0])]

    def _brings_events(self, link_shape: str) -> bool:
        return self._since_news.get(link_shape, MAX_IDLE_PAGES) < MAX_IDLE_PAGES

    def _is_news(self, event: StatedEvent) -> bool:
        if event.name not in self._names:
            return True
        is_near = event.last_day is not None and -DAYS_BEHIND <= (event.last_day - self._today).days <= DAYS_AHEAD
        return is_near and (event.name, event.last_day) not in self._dates
