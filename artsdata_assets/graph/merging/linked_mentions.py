"""Unites the mentions of one performance that share an id or a page. These need agree less than others."""

from collections.abc import Callable, Hashable, Iterable

from artsdata_assets.compare.coordinates import are_far_apart
from artsdata_assets.compare.grouping import filed, grouped
from artsdata_assets.graph.merging.distinguishing_keys import any_contradiction
from artsdata_assets.graph.merging.entities import names_agree
from artsdata_assets.graph.merging.languages import translated_pages
from artsdata_assets.graph.merging.model import Mention
from artsdata_assets.graph.merging.things import things_of, unite
from artsdata_assets.graph.merging.venues import Venues, are_sibling_rooms
from artsdata_assets.model.utc_times import CANADA, WORLD, Offsets, local_days, offset_between


class LinkedMentions:
    def __init__(self, events: list[Mention], venues: Venues) -> None:
        self._venues = venues
        self._translations = translated_pages(events)
        by_page = grouped(events, lambda event: event.page.url)
        self._listings = {url for url, stated in by_page.items() if len({event.title for event in stated}) > 1}

    def match(self, events: list[Mention]) -> None:
        for sharing in filed(events, lambda event: [event.id] if event.id else []).values():
            # An id that is on different shows ties nothing beyond one page.
            is_sound = len(sharing) == 1 or names_agree(sharing, strictly=False) or self._are_translations(sharing)
            for related in [sharing] if is_sound else grouped(sharing, lambda event: event.page.url).values():
                self._match_related(related, page=None)
        for page, related in self._by_page(events):
            self._match_related(related, page)

    def _by_page(self, events: list[Mention]) -> Iterable[tuple[str, list[Mention]]]:
        """Yields pages with their events: those that it or a translation states, and those whose `url` it is."""

        def pages(event: Mention) -> Iterable[str]:
            found = {event.url_key, *self._translations[event.page_key]}
            return sorted(page for page in found if page in self._translations)

        for page, related in filed(events, pages).items():
            if len(related) > 1:
                by_title = grouped(related, lambda event: event.title)
                yield from ((page, namesakes) for namesakes in by_title.values())
                if len(by_title) > 1 and len({event.page_syntax for event in related}) > 1:
                    yield page, related

    def _match_related(self, related: list[Mention], page: str | None) -> None:
        """Unites mentions that share this page, or else an id. Ever looser groups are tried, each as a whole."""
        groupings: list[Callable[[Mention], Hashable]] = [
            lambda event: (event.start.clock, self._venues.of(event)),
            lambda event: (event.start.clock, event.url_key == event.page_key),
            lambda event: (event.start.clock, event.text("image")),
            lambda event: (event.start.clock, *(offer.url_key for offer in event.nested("offers")[:1])),
            lambda event: (event.start.clock, (venue := self._venues.of(event)) and venue.keys.postal_code),
            lambda event: event.start.key,
            lambda event: event.start.clock,
            lambda event: event.start.day,
            lambda event: (event.page.url, event.url_key or event),
            lambda event: event.page.url,
            lambda event: None,
        ]
        for grouping in groupings:
            if len(things_of(related)) == 1:
                return
            for group in grouped(related, grouping).values():
                if len(things_of(group)) > 1 and self._are_one(group, page):
                    unite(group, "a page" if page else "an identifier")

    def _are_one(self, events: list[Mention], page: str | None) -> bool:
        if page and not self._are_tied_by(page, events):
            return False
        by_page_syntax = grouped(events, lambda event: event.page_syntax)
        are_cards = bool(page) and self._are_cards([e for e in events if e.page_key != page], page)
        return (
            _times_agree(events, are_cards=are_cards)
            and all(_says_once(said, by_id=not page) for said in by_page_syntax.values())
            and is_one_showing(events)
            and (names_agree(events, strictly=False) or self._are_translations(events))
            and self._venues_agree(events, by_id=not page, are_cards=are_cards)
        )

    def _are_tied_by(self, page: str, events: list[Mention]) -> bool:
        """Returns whether the page itself states the performance. A `url` that mentions only share proves nothing."""
        is_stated = any(event.page_key == page for event in events)
        return is_stated and (any(event.start.day for event in events) or self._are_translations(events))

    def _are_cards(self, events: list[Mention], page: str | None) -> bool:
        """Returns whether these are one performance, as listings give it with a link to its page."""
        return len(things_of(events)) == 1 and all(e.url_key == page and e.page.url in self._listings for e in events)

    def _are_translations(self, events: list[Mention]) -> bool:
        """Returns whether each is on a page of its own, and `hreflang` ties these pages together."""
        pages = {event.page_key for event in events}
        return len(pages) == len(events) and any(pages <= self._translations[page] for page in pages)

    def _venues_agree(self, events: list[Mention], *, by_id: bool, are_cards: bool) -> bool:
        """Returns False if the venues contradict each other, or are two rooms: two names in one language.

        A listing's card, or a second syntax on the same page, may name a hall loosely.
        """
        everything = (mention for thing in things_of(events) for mention in thing.mentions)
        named = {(event.language, venue) for event in everything if (venue := self._venues.of(event))}
        if any_contradiction([venue.keys for _, venue in named]):
            return False
        points = sorted(venue.point for _, venue in named if venue.point)
        if any(are_far_apart(points[0], point) for point in points):
            return False
        if not by_id and len({event.page.url for event in events}) == 1:
            return True
        rooms = {(language, venue.name) for language, venue in named if venue.name and (by_id or venue.address_words)}
        if are_cards and len(rooms) == 2:
            return not are_sibling_rooms(*(name for _, name in rooms))
        return len(rooms) == len({language for language, _ in rooms})


def is_one_showing(events: list[Mention]) -> bool:
    """Returns False if one page and syntax gives these mentions different times, as they are then separate shows."""
    timed = (mention for thing in things_of(events) for mention in thing.mentions if mention.start.clock)
    return all(
        len({event.start.clock for event in said}) == 1 or len({event.start.key for event in said}) == 1
        for said in grouped(timed, lambda event: event.page_syntax).values()
    )


def _says_once(said: list[Mention], *, by_id: bool) -> bool:
    """Returns whether the mentions from one page and syntax are a single performance, whole or in pieces."""
    titles = {event.title for event in said} - ({""} if by_id else set())
    whole = (event for event in said if event.start.day and (event.title or not by_id))
    return len(titles) <= 1 and len(things_of(whole)) <= 1


def _times_agree(events: list[Mention], *, are_cards: bool) -> bool:
    best = min(events, key=lambda event: event.start.doubtfulness)
    on_one_page = len({event.page.url for event in events}) == 1
    zones = WORLD if on_one_page else CANADA if are_cards else None
    return all(best.start.covers(event.start) or (zones and _differ_by_zone(best, event, zones)) for event in events)


def _differ_by_zone(one: Mention, other: Mention, zones: Offsets) -> bool:
    """Returns whether one may be the other's start in UTC, where the other gives no offset, or only its day."""
    local, universal = sorted((one.stated_start, other.stated_start), key=lambda moment: moment.instant)
    if local.clock:
        return offset_between(local, universal, zones) is not None
    return local.day in local_days(universal)[:-1]
