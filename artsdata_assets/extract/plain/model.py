"""What is read from a page's visible text."""

from enum import StrEnum
from typing import NamedTuple

from msgspec import Struct

from artsdata_assets.dates import Occurrence


class Evidence(StrEnum):
    """What shows that a dated title is an event."""

    WEEKDAY = "weekday"
    """A weekday is written, and agrees with the date."""
    SHOW_TIME = "show-time"
    RUN = "run"
    """It has a last day, or several performances."""
    UPCOMING = "upcoming"
    """It is certainly still to come, as no post's date is."""
    TICKETS = "tickets"
    CALENDAR_LINK = "calendar-link"
    PRICE = "price"
    VENUE = "venue"
    EVENTS_SECTION = "events-section"
    """The URL, a heading above or a class speaks of events."""
    WORDING = "wording"
    """It is still to come, and its title or its sentence has a word such as "concert" or "aura lieu"."""
    REPEATED = "repeated"
    """Three or more cards are laid out alike."""
    IN_ORDER = "in-order"
    """They run forward in time, to a day that is to come or in a section of events. Posts run backward."""


class Doubt(StrEnum):
    """Why a reading is only suggested."""

    IN_PROSE = "date-in-prose"
    UNCLEAR_TITLE = "unclear-title"
    WRONG_WEEKDAY = "wrong-weekday"
    DAY_ORDER = "unclear-day-order"
    LITTLE_EVIDENCE = "little-evidence"


class Value(NamedTuple):
    text: str
    raw: str
    """The line that states it or, for a link, its attribute as written."""


def text_of(value: Value | None) -> str:
    return value.text if value else ""


class Details(Struct, frozen=True):
    url: Value | None = None
    venue: Value | None = None
    address: Value | None = None
    tickets: Value | None = None
    price: Value | None = None
    image: Value | None = None
    description: Value | None = None
    mark: Value | None = None
    """Its text is the schema.org term for cancelled, postponed or sold out."""


class PlainEvent(Struct, frozen=True):
    """One performance, or one run of days."""

    name: Value
    when: Occurrence
    when_raw: str
    details: Details
    layout: str
    """Equal for the alike cards of a site, from page to page and from day to day."""
    is_own: bool
    """It is what the page is about, not one card among others."""
    words: str
    """The card's text, shortened."""
    evidence: frozenset[Evidence] = frozenset()
    doubts: frozenset[Doubt] = frozenset()
    day_first: bool | None = None
    """The order that the page's dates in figures show or, if they show none, that was guessed for this one."""

    @property
    def is_sure(self) -> bool:
        return not self.doubts
