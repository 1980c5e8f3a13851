"""Finds which mentions of events are about the same performance.

A missing value is never taken for an equal one: a mention that lacks its time or its venue joins another only when
no third would do as well.
"""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import replace
from datetime import datetime, timedelta

from artsdata_assets.graph.comparing import address_key, filed, grouped
from artsdata_assets.graph.merging.entities import names_agree
from artsdata_assets.graph.merging.marks import any_contradiction
from artsdata_assets.graph.merging.mentions import Mentions
from artsdata_assets.graph.merging.model import Mention, things_of, unite
from artsdata_assets.graph.merging.moments import Moment
from artsdata_assets.graph.merging.venues import Venues

MAX_OFFSET = timedelta(hours=14)
MAX_SHOWINGS = 50
"""The most showings of one day that a card with only the day is taken to stand for."""


def match_performances(mentions: Mentions, venues: Venues) -> None:
    for events in grouped(mentions.events, lambda event: event.groups_others).values():
        for namesakes in filed(events, lambda event: event.titles).values():
            if len(namesakes) > 1:
                _match_namesakes(namesakes, mentions, venues)
    for events in grouped(mentions.events, lambda event: event.groups_others).values():
        for sharing in filed(events, lambda event: [event.id] if event.id else []).values():
            _match_related(sharing, venues, page=None)
        for page, related in _by_page(events):
            _match_related(related, venues, page)


def _match_namesakes(namesakes: list[Mention], mentions: Mentions, venues: Venues) -> None:
    """One title at one time in one venue is one performance."""
    for key, simultaneous in grouped(namesakes, lambda event: event.start.key).items():
        for same in _sorted_undated(simultaneous, venues) if not key else venues.sort(simultaneous):
            unite(same)
    timed = [event for event in namesakes if event.stated_start.clock]
    for same_clock in grouped(timed, lambda event: event.stated_start.clock).values():
        # A time without an offset is the same as one with it, unless several offsets are stated.
        instants = {event.stated_start.instant for event in same_clock}
        for same in venues.sort(same_clock) if len(instants) == 2 and "" in instants else ():
            unite(same)
    for day, same_day in grouped(namesakes, lambda event: event.start.day).items():
        if day and len({bool(event.start.clock) for event in same_day}) == 2:
            for same_venue in venues.sort(same_day):
                _match_days(same_venue, mentions)


def _sorted_undated(events: list[Mention], venues: Venues) -> Iterable[list[Mention]]:
    """Without a date, a title is not enough: they must also share their address, their venue or their page."""

    def evidence(event: Mention) -> Hashable:
        return event.text("startDate"), event.address or venues.of(event) or event.page.url

    return (same for related in grouped(events, evidence).values() for same in venues.sort(related))


def _match_days(events: list[Mention], mentions: Mentions) -> None:
    """A mention with only the day is the timed one of that day. If there are several, it speaks of each."""
    cards = [event for event in events if not event.start.clock]
    timed = [event for event in events if event.start.clock]
    showings = [thing.mentions[0] for thing in things_of(timed)]
    if not cards or not 0 < len(showings) <= MAX_SHOWINGS:
        return
    own_page = filed(timed, lambda event: {event.address, address_key(event.page.url)})
    linked = things_of(
        event for address in {card.address for card in cards} - {""} for event in own_page.get(address, ())
    )
    first, *others = [thing.mentions[0] for thing in linked] or showings
    for showing in others:
        copies = [replace(card, thing=None) for card in cards]
        for copy in copies:
            mentions.add_event(copy)
        unite([showing, *copies])
    unite([first, *cards])


def _by_page(events: list[Mention]) -> Iterable[tuple[str, list[Mention]]]:
    """For each page: the events that it states, those that give it as their `url`, and those of its translations."""
    pages = {address_key(event.page.url) for event in events}

    def addresses(event: Mention) -> Iterable[str]:
        found = (event.address, *map(address_key, (event.page.url, *event.page.alternates.values())))
        return dict.fromkeys(address for address in found if address in pages)

    for page, related in filed(events, addresses).items():
        if len(related) > 1:
            by_title = grouped(related, lambda event: event.title)
            yield from ((page, namesakes) for namesakes in by_title.values())
            if len(by_title) > 1 and len({event.voice for event in related}) > 1:
                yield page, related


def _match_related(related: list[Mention], venues: Venues, page: str | None) -> None:
    """Mentions that share a page, or else an id, need agree less. Ever looser groups are tried, each as a whole."""
    groupings: list[Callable[[Mention], Hashable]] = [
        lambda event: (event.start.clock, venues.of(event)),
        lambda event: (event.start.clock, event.text("image")),
        lambda event: (event.start.clock, (venue := venues.of(event)) and venue.marks.postal_code),
        lambda event: event.start.key,
        lambda event: event.start.clock,
        lambda event: event.start.day,
        lambda event: event.page.url,
        lambda event: None,
    ]
    for grouping in groupings:
        if len(things_of(related)) == 1:
            return
        for group in grouped(related, grouping).values():
            if len(things_of(group)) > 1 and _are_one(group, venues, page):
                unite(group)


def _are_one(events: list[Mention], venues: Venues, page: str | None) -> bool:
    if page and not _are_tied_by(page, events):
        return False
    by_voice = grouped(events, lambda event: event.voice)
    return (
        _times_agree(events)
        and all(_says_once(said, by_id=not page) for said in by_voice.values())
        and (names_agree(events, strictly=False) or _are_translations(events))
        and _venues_agree(events, venues, by_id=not page)
    )


def _are_tied_by(page: str, events: list[Mention]) -> bool:
    """A shared `url` shows nothing, unless the page behind it states the performance."""
    is_stated = any(address_key(event.page.url) == page for event in events)
    return is_stated and (any(event.start.day for event in events) or _are_translations(events))


def _says_once(said: list[Mention], *, by_id: bool) -> bool:
    """Whether one voice gives one performance, be it in pieces."""
    titles = {event.title for event in said} - ({""} if by_id else set())
    whole = (event for event in said if event.start.day and (event.title or not by_id))
    return len(titles) <= 1 and len(things_of(whole)) <= 1


def _are_translations(events: list[Mention]) -> bool:
    """Whether each is on a page of its own, and `hreflang` ties these pages together."""
    pages = {address_key(event.page.url) for event in events}
    return len(pages) == len(events) and any(
        pages <= {*map(address_key, (event.page.url, *event.page.alternates.values()))} for event in events
    )


def _times_agree(events: list[Mention]) -> bool:
    best = min(events, key=lambda event: event.start.doubtfulness)
    on_one_page = len({event.page.url for event in events}) == 1
    return all(_could_coincide(best, event, on_one_page=on_one_page) for event in events)


def _could_coincide(best: Mention, other: Mention, *, on_one_page: bool) -> bool:
    one, two = best.start, other.start
    if not two.day or one.key == two.key or (one.clock and one.clock == two.clock):
        return True
    if one.day == two.day and (two.is_midnight or not two.clock):
        return True
    return on_one_page and _is_local_time_of(*sorted((best.stated_start, other.stated_start), key=lambda m: m.instant))


def _is_local_time_of(local: Moment, universal: Moment) -> bool:
    """One syntax may give the time in UTC where the other gives the venue's clock, with no offset."""
    if local.instant or not local.clock or not universal.is_utc:
        return False
    return abs(datetime.fromisoformat(local.clock) - datetime.fromisoformat(universal.clock)) <= MAX_OFFSET


def _venues_agree(events: list[Mention], venues: Venues, *, by_id: bool) -> bool:
    """A card or a twin may name a hall loosely. Two names in one language, each with its address, are two rooms."""
    everything = (mention for thing in things_of(events) for mention in thing.mentions)
    named = {(event.language, venue) for event in everything if (venue := venues.of(event))}
    if any_contradiction([venue.marks for _, venue in named]):
        return False
    if not by_id and len({event.page.url for event in events}) == 1:
        return True
    rooms = {(language, venue.name) for language, venue in named if venue.name and (by_id or venue.address_words)}
    return len(rooms) == len({language for language, _ in rooms})
