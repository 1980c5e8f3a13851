"""A date as it is written, and as it is understood."""

from datetime import date
from typing import TYPE_CHECKING, Literal, NamedTuple

if TYPE_CHECKING:
    from artsdata_assets.dates.year_memory import YearMemory

YearSource = Literal["stated", "heading", "weekday", "order", "nearest"]
"""Where a year comes from: the phrase, a heading, the weekday, the dates around it, or only the day of reading."""


class WrittenDay(NamedTuple):
    """Only what the text states. It may be no real day."""

    day: int = 0
    month: int | None = None
    year: int | None = None
    """Below 100 when it is written with two digits."""
    weekday: int | None = None
    may_be_swapped: bool = False
    """True for 03/08, where `day` is 3 and `month` is 8 but the writer may mean the opposite."""
    days_from_today: int | None = None


class Clock(NamedTuple):
    hour: int
    minute: int = 0
    second: int = 0
    offset: str = ""
    half: Literal["am", "pm", "24", ""] = "24"
    """How the half of the day is known; `hour` already allows for it. Empty for 8:00, which may be either."""

    @property
    def iso(self) -> str:
        return f"{self.hour:02}:{self.minute:02}:{self.second:02}{self.offset}"

    @property
    def minutes(self) -> int:
        return self.hour * 60 + self.minute


class Hours(NamedTuple):
    """A time, or a range of times."""

    start: Clock
    end: Clock | None = None
    role: Literal["doors", "show", ""] = ""


class Term(NamedTuple):
    """A day or a range of days, with the times that apply to it."""

    first: WrittenDay
    last: WrittenDay | None = None
    hours: tuple[Hours, ...] = ()


class Phrase(NamedTuple):
    """An unbroken stretch of days and times, at `text[start:end]`."""

    start: int
    end: int
    terms: tuple[Term, ...]
    """Empty when the phrase gives only times."""
    hours: tuple[Hours, ...]
    """All of its times."""

    @property
    def is_relative(self) -> bool:
        """Whether its days are "today" or "tomorrow"."""
        return bool(self.terms) and all(term.first.days_from_today is not None for term in self.terms)

    def at(self, hours: tuple[Hours, ...]) -> "Phrase":
        """Returns the phrase with times that are stated apart from it. A day keeps a show time of its own."""
        terms = tuple(
            term if any(own.role != "doors" for own in term.hours) else term._replace(hours=term.hours + hours)
            for term in self.terms
        )
        return self._replace(terms=terms, hours=self.hours + hours)


class DateContext(NamedTuple):
    """What a reader knows besides the phrase. Whatever is needed and missing leaves a date unread."""

    as_of: date | None = None
    """The day of reading."""
    day_first: bool | None = None
    """Whether 03/08 is 3 August."""
    month: int | None = None
    """From a heading above."""
    year: int | None = None
    """From a heading above."""
    language: str | None = None
    """Settles 7:30, which is in the evening on an English page and in the morning on a French one."""
    period: date | None = None
    """The middle of the season or year that a heading above names."""
    memory: "YearMemory | None" = None
    """The years that this page's dates were given before."""


class Occurrence(NamedTuple):
    """One performance, or one run of days. Values are ISO 8601 days or times, local unless a zone is written."""

    start: str
    end: str = ""
    doors: str = ""
    """Equal to `start` when the text gives no other time."""
    year_source: YearSource = "stated"
    weekday_agrees: bool | None = None
    """None when no weekday is written."""
    has_unclear_time: bool = False
    """True when a time is written but left out, as it can be read in several ways."""

    @property
    def is_timed(self) -> bool:
        return "T" in self.start

    @property
    def minutes(self) -> int:
        """Those from midnight to its start, which must have a time."""
        return int(self.start[11:13]) * 60 + int(self.start[14:16])

    @property
    def spans_days(self) -> bool:
        return self.end[:10] > self.start[:10]

    @property
    def first_day(self) -> date:
        return date.fromisoformat(self.start[:10])

    @property
    def last_day(self) -> date:
        return date.fromisoformat((self.end or self.start)[:10])
