"""A mention is what one page says about something."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from artsdata_assets.compare.id_keys import id_key
from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.urls import url_key
from artsdata_assets.model.graph import Entity, Link, RepairedPage, Text, id_text, text_of
from artsdata_assets.model.markup import Syntax
from artsdata_assets.model.moment import Moment, lasts_for_days, moment_of
from artsdata_assets.vocabulary import Family

if TYPE_CHECKING:
    from artsdata_assets.graph.merging.things import Thing

PageSyntax = tuple[str, Syntax]
"""A page in one syntax. It states a thing once, so what it states twice is two things."""


@dataclass(eq=False, slots=True)
class Mention:
    """Apart from events, entities that say exactly the same share one mention, which has their first page."""

    types: list[str]
    family: Family | None
    properties: "dict[str, tuple[Text | Link | Mention, ...]]"
    id: str | None
    """The site's `@id`. A page's own label starts with `_:`, and has been made unique to that page."""
    page: RepairedPage
    syntax: Syntax
    entities: list[Entity]
    """Those that it was read from. Each has its own origins."""
    groups_others: bool = False
    """An event that stands for several performances, and so is none of them."""
    thing: "Thing | None" = None
    """None for a part, such as an offer or an address, which belongs to what mentions it."""
    run_offers: "tuple[Text | Link | Mention, ...]" = ()
    """For a night that was split from a run: the run's offers that are for an unknown night."""

    def text(self, name: str) -> str:
        for value in self.properties.get(name, ()):
            if not isinstance(value, Mention):
                return text_of(value)
        return ""

    def literals(self, name: str) -> list[Text]:
        return [value for value in self.properties.get(name, ()) if isinstance(value, Text)]

    def nested(self, name: str) -> "list[Mention]":
        return [value for value in self.properties.get(name, ()) if isinstance(value, Mention)]

    def stated_text(self, name: str) -> str:
        """Returns a property's first value as ids are minted from it."""
        first = next((value for value in self.properties.get(name, ()) if not isinstance(value, Mention)), None)
        if first is None:  # An entity's own origin keeps a name that was only a placeholder.
            return self.entities[0].origin.id_text if name == "name" else ""
        return id_text(first)

    @property
    def key(self) -> str:
        """What its page's issues call it."""
        return self.entities[0].key

    @property
    def names(self) -> list[Text]:
        return self.literals("name")

    @property
    def titles(self) -> list[str]:
        return list(dict.fromkeys(name_key(name.text, self.family) for name in self.names))

    @property
    def title(self) -> str:
        return name_key(self.text("name"), self.family)

    @property
    def stated_title(self) -> str:
        """The frozen key of its name as the site states it, from which ids are made."""
        return id_key(self.stated_text("name"), self.family)

    @property
    def language(self) -> str:
        names = self.names
        return ((names and names[0].language) or self.page.language or "").partition("-")[0].lower()

    @property
    def url_key(self) -> str:
        return url_key(self.text("url"))

    @property
    def page_key(self) -> str:
        return url_key(self.page.url)

    @property
    def start(self) -> Moment:
        return moment_of(self.text("startDate"))

    @property
    def end(self) -> Moment:
        return moment_of(self.text("endDate"))

    @property
    def is_span(self) -> bool:
        return lasts_for_days(self.start, self.end)

    def outlasts(self, other: "Mention") -> bool:
        """Returns whether it goes on for days after the other ends, as an exhibition does after its opening."""
        return bool(other.end.clock and self.end.day) and other.end.days_until(self.end) > 1

    @property
    def stated_start(self) -> Moment:
        return moment_of(self.stated_text("startDate"))

    @property
    def page_syntax(self) -> PageSyntax:
        return self.page.url, self.syntax

    @property
    def site_id(self) -> str | None:
        """Its id, if that means something outside its page."""
        return None if self.id is None or self.id.startswith("_:") else self.id
