"""A show time that a page gives its visitors, kept as a witness for or against the page's markup."""

from dataclasses import dataclass
from html import unescape

from artsdata_assets.compare.names import name_key


@dataclass(frozen=True, slots=True)
class ShownTime:
    name: str
    """The `shown_name` of the event in the markup."""
    start: str
    """In ISO 8601. It is local time unless it has an offset. It is a day if the page shows no time."""
    is_link: bool = False
    """It comes from an add-to-calendar link, and not from the visible text."""
    doors: str = ""
    """When the doors open for it, if the page says so."""

    @property
    def has_time(self) -> bool:
        return "T" in self.start


def shown_name(stated: str) -> str:
    """Returns the key of an event's name as the markup states it, before any repair."""
    return name_key(unescape(stated), "Event")
