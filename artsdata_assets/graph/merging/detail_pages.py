"""Which pages are an event's own, and which only list it, as a calendar or a sidebar does."""

from collections import defaultdict
from enum import IntEnum

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.text import is_within
from artsdata_assets.graph.merging.model import Mention
from artsdata_assets.graph.merging.things import Thing
from artsdata_assets.vocabulary import is_a

TITLE_TAGS = ("title", "og:title", "twitter:title")
SIDEBAR_PAGES = 3
"""An event on this many pages whose titles differ, and never name it, is in their sidebar."""


class PageRelevance(IntEnum):
    """How surely a page is about an event that it states. The lowest is the surest."""

    OWN = 0
    ALONE = 1
    LISTED = 2
    UNRELATED = 3


class DetailPages:
    def __init__(self, events: list[Mention]) -> None:
        nested = {other for event in events for name in ("subEvent", "superEvent") for other in event.nested(name)}
        self._articles: set[str] = set()
        self._subjects: dict[str, set[str]] = {}
        """For a page that states only one show: its titles."""
        for url, stated in grouped(events, lambda event: event.page.url).items():
            if is_a(stated[0].page.furniture, "Article"):
                self._articles.add(url)
            outermost = [event for event in stated if event not in nested]
            if _are_one_show(outermost):
                self._subjects[url] = {event.title for event in outermost}
        users: dict[str, list[Mention]] = defaultdict(list)
        for event in events:
            for url_key in self._url_keys(event):
                users[url_key].append(event)
        self._performance_count = {
            url_key: len({event.thing for event in using if not event.groups_others})
            for url_key, using in users.items()
            if _are_one_show(using)
        }

    def is_alone(self, event: Mention) -> bool:
        """Returns whether its page states no other show."""
        return event.title in self._subjects.get(event.page.url, ())

    def relevance(self, event: Mention) -> PageRelevance:
        url_key, alone = event.url_key, self.is_alone(event)
        is_here = url_key == event.page_key
        if (is_here and alone) or ((is_here or alone or not url_key) and _is_named_by_page(event)):
            return PageRelevance.OWN
        if (url_key and not is_here) or event.page.url in self._articles:
            return PageRelevance.UNRELATED
        return PageRelevance.ALONE if alone else PageRelevance.LISTED

    def own_mention(self, event: Thing) -> Mention | None:
        """Returns the mention on the event's own page, if it has one. `event.mentions` must be in order of trust."""
        best = event.mentions[0]
        relevance = self.relevance(best)
        page_titles = {
            mention.page.tags.get("title") for mention in event.mentions if self.relevance(mention) is relevance
        }
        is_sidebar = relevance is not PageRelevance.OWN and len(page_titles) >= SIDEBAR_PAGES
        return None if is_sidebar or relevance is PageRelevance.UNRELATED else best

    def own_url_keys(self, event: Thing) -> dict[str, bool]:
        """Returns the URLs that no other show has, each with whether this is the only performance there."""
        found = (url_key for mention in event.mentions for url_key in self._url_keys(mention))
        counts = self._performance_count
        return {url_key: counts[url_key] <= 1 for url_key in found if url_key in counts}

    def _url_keys(self, event: Mention) -> list[str]:
        if event.url_key:
            return [event.url_key, *([event.page_key] if self._is_all_about(event) else [])]
        return [event.page_key] if self.relevance(event) <= PageRelevance.ALONE else []

    def _is_all_about(self, event: Mention) -> bool:
        return event.url_key != event.page_key and self.relevance(event) is PageRelevance.OWN


def _are_one_show(events: list[Mention]) -> bool:
    """Returns whether each performance has a title that the first one has too."""
    if len(events) <= 1:
        return True
    first, *others = [{event.title for event in same} for same in grouped(events, lambda e: e.thing).values()]
    return all(not first.isdisjoint(titles) for titles in others)


def _is_named_by_page(event: Mention) -> bool:
    title, tags = event.title, event.page.tags
    return bool(title) and any(is_within(title, name_key(tags[tag])) for tag in TITLE_TAGS if tag in tags)
