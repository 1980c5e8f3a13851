"""The days and times that a page states."""

from dataclasses import dataclass, field

from artsdata_assets.dates import DateContext, Occurrence, Phrase
from artsdata_assets.dates.model import Hours
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.layout.model import Line

MAX_SPARE = 5


@dataclass(slots=True, eq=False)
class Mention:
    """A line, or the lines of one date box, with the days and times that it states."""

    lines: list[Line]
    text: str
    phrases: list[Phrase]
    context: DateContext
    is_prose: bool = False
    """Its date is part of a sentence."""
    is_beside: bool = False
    """It dates something that goes with the event, such as its opening."""
    guessed_day_first: bool | None = None
    """None unless the order of its day and month had to be guessed."""
    is_in_grid: bool = False
    is_in_column: bool = False
    """Its day is at the top of its column."""
    occurrences: list[Occurrence] = field(default_factory=list)
    """What it states by itself."""

    @property
    def line(self) -> Line:
        return self.lines[0]

    @property
    def has_guessed_order(self) -> bool:
        return self.guessed_day_first is not None

    @property
    def is_bare(self) -> bool:
        """It says nothing else, unlike "21 h : bar ouvert"."""
        spare = len(self.text) - sum(phrase.end - phrase.start for phrase in self.phrases)
        versions = words.VERSION.findall(self.line.folded) if MAX_SPARE < spare < 80 else ()
        return spare - sum(len(f" ({version}), ") for version in versions) <= MAX_SPARE

    @property
    def hours(self) -> tuple[Hours, ...]:
        return tuple(hours for phrase in self.phrases for hours in phrase.hours)

    @property
    def lacks_half(self) -> bool:
        """It is only a time such as "8:00", with no am or pm."""
        return self.is_bare and not any(hours.start.half for hours in self.hours)

    @property
    def style(self) -> str:
        if self.is_in_grid or self.is_in_column:
            return "grid" if self.is_in_grid else "columns"
        return f"{self.line.style}{'.prose' * self.is_prose}{'.beside' * self.is_beside}"


@dataclass(slots=True)
class Mentions:
    days: list[Mention] = field(default_factory=list)
    times: list[Mention] = field(default_factory=list)
    """Those with no day."""
    postings: list[Line] = field(default_factory=list)
    """The lines that say when something was posted."""
    by_line: dict[int, Mention] = field(default_factory=dict)
    """All of them, the decoys too, by the index of each of their lines."""
    day_first: bool | None = None
    """The order of the day and the month, if the page's dates in figures show it."""
