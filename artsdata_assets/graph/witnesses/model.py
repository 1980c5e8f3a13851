"""A witness is what one reader says of one event on one page."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.text import overlap
from artsdata_assets.compare.urls import url_key
from artsdata_assets.digests import fingerprint
from artsdata_assets.extract.reader import Trust
from artsdata_assets.extract.registry import trust_of
from artsdata_assets.model.entities import (
    first_text,
    literals,
    marked_up_events,
    title_key,
    url_key_of,
    venue_keys,
)
from artsdata_assets.model.graph import Entity, ReadEvent, RepairedPage, Text
from artsdata_assets.model.markup import Sighting
from artsdata_assets.model.moment import Moment, lasts_for_days, moment_of

_MARKED_UP = Sighting()


@dataclass(eq=False)
class Witness:
    page: RepairedPage
    entity: Entity
    start_text: Text
    read: ReadEvent | None
    """None for markup, and for what a steward's rules found."""
    own_urls: set[str] = field(default_factory=set)
    """The keys of the pages that are about its show alone."""

    @property
    def sighting(self) -> Sighting:
        return self.read.sighting if self.read else _MARKED_UP

    @property
    def is_sure(self) -> bool:
        return not self.read or self.read.sure

    @cached_property
    def reader(self) -> str:
        return self.read.reader if self.read else self.entity.origin.reader

    @cached_property
    def is_visible_text(self) -> bool:
        return bool(self.read) and trust_of(self.reader) is Trust.VISIBLE_TEXT

    @property
    def is_card(self) -> bool:
        return self.is_visible_text and not self.sighting.is_own

    @property
    def names_its_page(self) -> bool:
        """False where its page is only inferred, from being the only event that a reader found there."""
        return not self.read or self.sighting.is_own or "url" in self.entity.properties

    @cached_property
    def page_and_reader(self) -> tuple[str, str]:
        """One reader states an event once on a page, so two witnesses that share this are two events."""
        return self.page.url, self.reader

    @cached_property
    def rank(self) -> tuple[object, ...]:
        """Lowest for the witness that is believed first."""
        return bool(self.read), not self.is_sure, -trust_of(self.reader), not self.sighting.is_own, self.page.url

    @cached_property
    def name(self) -> str:
        return first_text(self.entity, "name")

    @cached_property
    def title(self) -> str:
        return title_key(self.entity)

    @cached_property
    def venue(self) -> str:
        return next(iter(venue_keys(self.entity)), "")

    @cached_property
    def start(self) -> Moment:
        """Only the day of a start at midnight, which is what programs write for a time that they do not know."""
        moment = moment_of(self.start_text.text)
        return Moment(moment.day) if moment.is_midnight and not moment.is_utc else moment

    @cached_property
    def last_day(self) -> str:
        end = moment_of(first_text(self.entity, "endDate"))
        return end.day if lasts_for_days(self.start, end) else self.start.day

    @property
    def is_run(self) -> bool:
        return self.last_day > self.start.day

    @cached_property
    def layout(self) -> str:
        """The key that a site's alike events share, later ones too. Decisions hold it, so it must never change."""
        folders = url_key(self.page.url).partition("?")[0].split("/")[1:-1]
        section = next((folder for folder in folders if len(folder) > 2 and not folder.isdigit()), "")
        # A card is the same on any page. The page of a post and that of a show often differ only by their folder.
        return fingerprint(self.reader, self.sighting.layout, None if self.is_card else section)[:10]


@dataclass(eq=False, slots=True)
class Performance:
    """The witnesses of one performance, or of one run. One that gives only a day or a run may be in several."""

    first: Witness
    """The most trusted of those that give its start most precisely."""
    witnesses: list[Witness]

    @property
    def best(self) -> Witness:
        return min(self.witnesses, key=lambda witness: witness.rank)

    @property
    def is_marked_up(self) -> bool:
        return any(not witness.read for witness in self.witnesses)

    def is_upcoming(self, today: date) -> bool:
        return self.first.last_day >= today.isoformat()


def witnesses_of(pages: Sequence[RepairedPage]) -> list[Witness]:
    """Returns a witness for each start of each named event, the most trusted first."""
    witnesses = [witness for page in pages for witness in _on_page(page)]
    for said in grouped(witnesses, lambda witness: witness.page_and_reader).values():
        _find_own_urls(said)
    return sorted(witnesses, key=lambda witness: witness.rank)


def _on_page(page: RepairedPage) -> Iterator[Witness]:
    marked_up = [(event, None) for event in marked_up_events(page)]
    for entity, read in [*marked_up, *((read.entity, read) for read in page.read_events)]:
        if entity.family == "Event" and first_text(entity, "name"):
            starts = literals(entity, "startDate")
            yield from (Witness(page, entity, start, read) for start in starts if moment_of(start.text).day)


def _find_own_urls(said: list[Witness]) -> None:
    """Sets the `own_urls` of what one reader says on one page.

    A link that it gives to several shows, such as that of the box office, belongs to none of them.
    """
    for url, linking in grouped(said, lambda witness: url_key_of(witness.entity)).items():
        if url and len({witness.title for witness in linking}) == 1:
            for witness in linking:
                witness.own_urls.add(url)
    is_one_show = len({witness.title for witness in said}) == 1
    # On a page that displays an event of its own, what markup says of another show is a teaser.
    shown = {title_key(read.entity) for read in said[0].page.read_events if read.sighting.is_own}
    is_teaser = bool(shown) and not said[0].read and not any(overlap(said[0].title, title) for title in shown)
    for witness in said:
        if witness.sighting.is_own or (is_one_show and not (witness.is_visible_text or is_teaser)):
            witness.own_urls.add(url_key(witness.page.url))
