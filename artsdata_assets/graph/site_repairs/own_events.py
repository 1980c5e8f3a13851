"""Pairs the events in a page's markup with those that the page displays."""

from collections.abc import Iterator, Sequence

from artsdata_assets.compare.grouping import filed, grouped
from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.text import fold, is_within, overlap
from artsdata_assets.compare.titles import title_parts
from artsdata_assets.compare.urls import host_of, url_key
from artsdata_assets.extract.data.labels import is_label
from artsdata_assets.extract.plain.reader import PLAIN_HTML
from artsdata_assets.extract.plain.words import GENERIC, GENRE
from artsdata_assets.graph.site_repairs.own_names import OwnNames
from artsdata_assets.graph.site_repairs.shown_days import (
    MAX_NAMESAKES,
    Show,
    copied_starts,
    further_nights,
    has_more_dates,
    is_near,
    is_posting,
    is_swapped,
    shows_its_day,
    sums_up,
)
from artsdata_assets.graph.witnesses.doubts import SETTLED_BY_LAYOUT
from artsdata_assets.model.entities import (
    first_text,
    innermost_first,
    is_dated,
    literals,
    marked_up_events,
    title_key,
    url_key_of,
    venue_keys,
)
from artsdata_assets.model.graph import Entity, ReadEvent, RepairedPage, text_of
from artsdata_assets.model.moment import moment_of
from artsdata_assets.model.shown_time import shown_name
from artsdata_assets.model.utc_times import local_days

_TO_EVENTS = ("superEvent", "subEvent")


class SiteMarkup:
    """What the markup of all of a site's pages says."""

    def __init__(self, pages: Sequence[RepairedPage]) -> None:
        self.names = OwnNames(pages)
        self.urls = {url_key(page.url) for page in pages}
        entities = (entity for page in pages for entity in innermost_first(page.entities))
        values = (value for entity in entities for name in _TO_EVENTS for value in entity.properties.get(name, ()))
        self.linked = {value.id if isinstance(value, Entity) else text_of(value) for value in values} - {None}
        """The ids that other events name as their series or their nights."""
        dated = [(url_key(page.url), event) for page in pages for event in marked_up_events(page) if is_dated(event)]
        self._dated = {(title_key(event), url) for here, event in dated for url in ("", here, url_key_of(event))}
        self._listed = {(title_key(event), url_key_of(event)) for here, event in dated if url_key_of(event) != here}

    def dates_elsewhere(self, event: Entity) -> bool:
        """Returns whether other markup dates this show, as its own page does for a card."""
        return (title_key(event), url_key_of(event)) in self._dated

    def lists_elsewhere(self, event: Entity, page: RepairedPage) -> bool:
        """Returns whether markup elsewhere links to this page under the same name."""
        return (title_key(event), url_key(page.url)) in self._listed


class Pairing:
    """Compares one page's markup with what was read in its visible text."""

    def __init__(self, page: RepairedPage, site: SiteMarkup) -> None:
        self._page, self._site, self._events = page, site, marked_up_events(page)
        displayed = [r for r in page.read_events if r.reader == PLAIN_HTML.name and "startDate" in r.entity.properties]
        self._shows = grouped(displayed, lambda read: title_key(read.entity))
        self.own_show: Show = [read for read in displayed if read.sighting.is_own]
        self._here = [event for event in self._events if url_key_of(event) in ("", url_key(page.url))]
        self._titles = set(map(title_key, self._events))
        self._in_data = {title_key(read.entity) for read in page.read_events if read.sure and read.sighting.is_data}
        """The titles that the page's data dates. It says more than a card, and merging joins it to undated markup."""
        self._has_one_show = len({title_key(event) for event in self._here} - {""}) <= 1

    def undated(self) -> Iterator[tuple[Entity, Show]]:
        """Yields each event that has no date, with its performances. Markup settles the doubt that they are events."""
        undated = [event for event in self._events if not (is_dated(event) or self._site.dates_elsewhere(event))]
        for (title, _), alike in grouped(undated, lambda event: (title_key(event), event.origin.reader)).items():
            show = self._shows.get(title) or (self.own_show if self._is_own(alike[0]) else [])
            is_settled = all(SETTLED_BY_LAYOUT.issuperset(read.sighting.doubts) for read in show)
            if not (show and is_settled) or title in self._in_data:
                continue
            if len(alike) == 1:
                yield alike[0], show
            elif len(alike) == len(show):
                yield from ((event, [read]) for event, read in zip(alike, show, strict=True))

    def misdated(self) -> Iterator[tuple[Entity, Show]]:
        """Yields each show whose one date is plainly faulty, or sums up the nights that the page lists."""
        stated = list(self._stated_shows())
        copied = copied_starts(stated, self._events)
        for show, events in stated:
            starts = {first_text(event, "startDate")[:10] for event in events}
            if len(starts) == 1 and all(read.sure for read in show) and not any(map(has_more_dates, events)):
                for event in events:
                    is_copied = first_text(event, "startDate") in copied and not shows_its_day(event, show)
                    if is_copied or is_posting(event, show) or sums_up(event, show) or is_swapped(event, show):
                        yield event, show

    def contradicted(self) -> Iterator[tuple[Entity, Show]]:
        """Yields the first event of each show that the page surely displays, but on none of its markup's days."""
        cards = ((show, events) for show, events in self._stated_shows() if not show[0].sighting.is_own)
        for show, events in [(self.own_show, self.own_events()), *cards]:
            is_stated = all(read.sure and not read.sighting.year_is_guessed for read in show)
            is_comparable = is_stated and 0 < len(events) <= MAX_NAMESAKES
            if is_comparable and not any(has_more_dates(event) or is_near(event, show) for event in events):
                yield events[0], show

    def nameless(self) -> Iterator[tuple[Entity, ReadEvent]]:
        """Yields each event that has no name with its card, if both are alone to start when they do."""
        events = (event for event in self._events if not (title_key(event) or "superEvent" in event.properties))
        cards = [read for title, show in self._shows.items() if title not in self._titles for read in show]
        by_start = grouped(cards, lambda read: first_text(read.entity, "startDate")[:16])
        for start, alike in grouped(events, lambda event: first_text(event, "startDate")[:16]).items():
            if len(alike) == len(found := by_start.get(start, [])) == 1 and found[0].sure and not self.own_show:
                yield alike[0], found[0]

    def own_events(self) -> list[Entity]:
        """Returns the dated events that are the page's own. One under another name needs a day that the page shows."""
        dated = [event for event in self._here if "startDate" in event.properties] if self.own_show else []
        if named := list(filter(self._is_own, dated)):
            return named
        misnamed = list(filter(self.is_misnamed, dated))
        return misnamed if any(map(self.is_on_a_shown_day, misnamed)) else []

    def strays(self) -> list[Entity]:
        """Returns the events that nothing on the site can date, on a page that surely dates others."""
        if not any(read.sure for read in self._page.read_events):
            return []
        here = url_key(self._page.url)
        undated = (
            e for e in self._page.entities if e.family == "Event" and not (is_dated(e) or self._site.dates_elsewhere(e))
        )
        unlinked = (event for event in undated if url_key_of(event) == here or url_key_of(event) not in self._site.urls)
        lone = (event for event in unlinked if "EventSeries" not in event.types and event.id not in self._site.linked)
        return [event for event in lone if title_key(event) not in self._in_data]

    def repeats(self) -> list[ReadEvent]:
        """Returns what the page displays of the shows that its markup dates, but for the nights that it lacks."""
        stated = list(self._stated_shows())
        repeated = [read for show, _ in stated for read in show]
        if self.own_show and (self.own_events() or any(map(self._may_be_own, self._events))):
            repeated += self.own_show
        days = {first_text(event, "startDate")[:10] for event in self._events if not title_key(event)} - {""}
        cards = (read for show in self._shows.values() for read in show if not read.sighting.is_own)
        repeated += (read for read in cards if first_text(read.entity, "startDate")[:10] in days)
        further = {id(read) for show, events in stated for read in further_nights(show, events)}
        return [read for read in repeated if id(read) not in further]

    def is_misnamed(self, event: Entity) -> bool:
        """Returns whether a name is the site's, the venue's or a label, or is hidden from visitors."""
        name, own = next(iter(literals(event, "name")), None), self.own_show[0]
        if not (name and name.origin.is_markup and own.sure) or overlap(title_key(event), title_key(own.entity)):
            return False
        # A listing's card would no longer merge with it.
        if "superEvent" in event.properties or self._site.lists_elsewhere(event, self._page):
            return False
        around = {*venue_keys(event), *title_parts(self._page.tags.get("title", ""))[1:][-1:]}
        is_of_site = name_key(name.text) in around or name.text in self._site.names
        is_generic = is_label(name.text) or GENERIC.fullmatch(fold(name.text)) or GENRE.match(fold(name.text))
        return bool(is_of_site or is_generic or shown_name(name.origin.raw or name.text) in own.sighting.hidden_names)

    def is_on_a_shown_day(self, event: Entity) -> bool:
        """Allows for the one day by which a wrong offset may move an event."""
        return is_near(event, self.own_show)

    def _stated_shows(self) -> Iterator[tuple[Show, list[Entity]]]:
        """Yields each displayed show that markup dates, under its title or, on one of its days, a longer one."""
        dated = list(filter(is_dated, self._events))
        by_title = grouped(dated, title_key)
        by_day = filed(dated, lambda event: local_days(moment_of(first_text(event, "startDate"))))
        for title, show in self._shows.items():
            days = dict.fromkeys(first_text(read.entity, "startDate")[:10] for read in show)
            near = (event for day in days for event in by_day.get(day, [])[:MAX_NAMESAKES])
            if events := by_title.get(title) or [event for event in near if is_within(title, title_key(event))]:
                yield show, events

    def _may_be_own(self, event: Entity) -> bool:
        """Returns False for a teaser on the same day. Markup may name the artist, and link to a seller."""
        if "startDate" not in event.properties or not self.is_on_a_shown_day(event):
            return False
        words = {word for word in title_key(self.own_show[0].entity).split() if len(word) > 3}
        is_teaser = len(self._titles) > 1 and host_of(first_text(event, "url")) == host_of(self._page.url)
        return not is_teaser or len(words.intersection(title_key(event).split())) * 2 >= max(len(words), 1)

    def _is_own(self, event: Entity) -> bool:
        """Returns whether an event can only be the page's own, whatever its date."""
        if not self.own_show or url_key_of(event) not in ("", url_key(self._page.url)):
            return False
        is_at_this_url = self._has_one_show and bool(url_key_of(event) or not title_key(event))
        return is_at_this_url or overlap(title_key(event), title_key(self.own_show[0].entity))
