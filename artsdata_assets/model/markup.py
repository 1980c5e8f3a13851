"""What reading a page yields. Every value here can be written as UTF-8 JSON."""

from dataclasses import dataclass, field
from datetime import date
from typing import Any

from artsdata_assets.model.issues import Issue
from artsdata_assets.model.shown_time import ShownTime

Syntax = str
"""The name of a reader, such as `JSON-LD`."""
READERS_KEY = "@readers"
"""In a canonical node, the values that another reader added to it: `{reader: {property: [value, ...]}}`."""


@dataclass(slots=True)
class Addition:
    """How the values that rules found join the page's own entity."""

    entity_type: str
    replaces: list[str]
    """The paths, such as `location.name`, whose values take the place of the page's."""
    may_create: bool
    """The rules are meant to make the entity if the page has none."""


@dataclass(slots=True)
class Sighting:
    """How an event that no markup declares stands on its page."""

    layout: str = ""
    """Equal for a site's alike cards, from page to page and from day to day."""
    words: str = ""
    """What the page says there, shortened."""
    doubts: list[str] = field(default_factory=list)
    """Why it is not sure, as codes that the report has sentences for."""
    is_own: bool = False
    """It is what the page is about, not one card among others."""
    year_is_guessed: bool = False
    hidden_names: list[str] = field(default_factory=list)
    """The keys of the names that the page's markup gives, and that the page displays nowhere."""
    day_first: bool | None = None
    """How its page orders days and months in figures or, if that is in doubt, the order that was guessed."""

    @property
    def is_data(self) -> bool:
        """False for what was read in the visible text."""
        return not self.words


@dataclass(slots=True)
class Block:
    """One piece of markup, as JSON-LD."""

    syntax: Syntax
    data: Any
    sure: bool = True
    """False for a reading that is only suggested to the steward."""
    addition: Addition | None = None
    """Set if the block adds to another entity. It then has a type only if it could also stand alone."""
    sighting: Sighting | None = None
    """Set for an event that was read rather than marked up, and so is weighed against the site's other witnesses."""


def without_readers(data: Any) -> Any:
    """Returns canonical data as plain JSON-LD, without `READERS_KEY`."""
    if isinstance(data, dict):
        return {key: without_readers(value) for key, value in data.items() if key != READERS_KEY}
    return [without_readers(item) for item in data] if isinstance(data, list) else data


def reader_of(node: dict[str, Any], name: str, value: Any, default: Syntax) -> Syntax:
    """Returns the reader that gave one value of a canonical node's property. `default` is the block's own."""
    if not (added := node.get(READERS_KEY)):
        return default
    return next((reader for reader in added if value in added[reader].get(name, ())), default)


@dataclass(frozen=True, slots=True)
class GuessedDay:
    """A date that a page writes without its year, and the day that it was first taken for."""

    written: str
    """Such as `03-08`, or `+1` for tomorrow."""
    day: date
    basis: str
    weekday: int | None
    titles: list[str]
    """The first letters of the shows that the page named on that day."""


@dataclass(slots=True)
class PageContext:
    """What a page says about itself, outside its markup."""

    base: str
    """The URL that its relative links resolve against."""
    language: str | None = None
    alternates: dict[str, str] = field(default_factory=dict)
    """Its translations (`hreflang`): absolute URLs by language."""
    tags: dict[str, str] = field(default_factory=dict)
    """`title`, `description`, `og:title`, `og:description`, `og:image` and their `twitter:` twins."""
    is_feed: bool = False
    """It is for programs, so its URL is no event's `url`."""
    linked_from: str | None = None
    """The page that links to this feed, or embeds it."""
    shown_times: list[ShownTime] = field(default_factory=list)
    guessed_days: list[GuessedDay] = field(default_factory=list)
    outdated_names: list[str] = field(default_factory=list)
    """The `shown_name` of each show that its markup dates in the past, and that it no longer displays so."""


@dataclass(slots=True)
class Markup:
    blocks: list[Block]
    context: PageContext
    issues: list[Issue] = field(default_factory=list)
