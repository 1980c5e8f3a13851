"""What a reader is, and what it is given. `registry.py` lists the readers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import date
from enum import IntEnum
from functools import cached_property
from typing import TYPE_CHECKING

from artsdata_assets.dates.year_memory import YearMemory
from artsdata_assets.fetch.document import Document
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.markup import Block, Markup
from artsdata_assets.model.shown_time import ShownTime
from artsdata_assets.sources.settings.extraction import ExtractionSettings

if TYPE_CHECKING:
    from artsdata_assets.extract.marked_events import MarkedEvent
    from artsdata_assets.extract.plain.model import PlainEvent
    from artsdata_assets.extract.quick_look import QuickLook


class Trust(IntEnum):
    """How far a reader is believed. Where two readers of a page disagree, merging prefers the higher."""

    VISIBLE_TEXT = 1
    SITE_DATA = 2
    """Records whose meaning is inferred, such as JSON in a script."""
    DECLARED = 3
    """A standard format, or a steward's rule, says what each value means."""
    JSON_LD = 4


@dataclass(frozen=True, slots=True)
class FollowUp:
    """A reader's request that the crawler also fetch and read this URL, such as a feed or its next page."""

    url: str
    """It may be relative to the document."""


Finding = Block | Issue | FollowUp | ShownTime


@dataclass
class Reading:
    """One document on its way through the readers, with what they have found so far, and the work that they share."""

    document: Document
    settings: ExtractionSettings
    as_of: date
    """The day on which these bytes were first read or, for a `daily` reader, today."""
    markup: Markup
    years: YearMemory = field(default_factory=YearMemory)
    """The years that this page's dates were given when it first showed them. Put it in each `DateContext`."""
    follow_ups: list[str] = field(default_factory=list)
    readers: list["Reader"] = field(default_factory=list)
    """Those that have recognised the document."""
    displayed: list["PlainEvent"] | None = None
    """Every event in the page's visible text, if a reader has had to read it."""
    _marked: dict[int, list["MarkedEvent"]] = field(default_factory=dict)

    @cached_property
    def quick_look(self) -> "QuickLook":
        from artsdata_assets.extract.quick_look import QuickLook

        return QuickLook(self.document)

    @property
    def site_data(self) -> list[Block]:
        """The events found so far in data that is neither markup nor the visible text."""
        return [block for block in self.markup.blocks if block.sighting and block.sighting.is_data]

    def events_in(self, blocks: list[Block]) -> list["MarkedEvent"]:
        """Returns the events that some of the blocks in `markup` state."""
        from artsdata_assets.extract.marked_events import marked_events

        self._marked |= {id(b): list(marked_events(b.data)) for b in blocks if id(b) not in self._marked}
        return [event for block in blocks for event in self._marked[id(block)]]


@dataclass(frozen=True, slots=True)
class Reader:
    name: str
    """The `syntax` of its blocks. It is stored and shown, so it never changes."""
    trust: Trust
    recognises: Callable[[Reading], bool]
    """Is asked of every document, so it must be cheap and import nothing slow."""
    read: Callable[[Reading], Iterable[Finding]]
    daily: bool = False
    """What it gives moves with `as_of`, so an unchanged document is read again each day."""
