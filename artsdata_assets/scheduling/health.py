"""Each source's health, worst first."""

from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Literal, get_args

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.decisions.log import in_force
from artsdata_assets.decisions.model import Decision
from artsdata_assets.errors import Category
from artsdata_assets.model.attention import CRAWL_PARTIAL, SUGGESTIONS_WAIT, Reason
from artsdata_assets.questions.answered import partial_crawl, standing_reasons
from artsdata_assets.questions.stored import QUESTIONS
from artsdata_assets.scheduling.cron import overdue_since
from artsdata_assets.scheduling.sources import SourceState, source_state, source_states
from artsdata_assets.sources.catalog import Catalog
from artsdata_assets.sources.model import Source
from artsdata_assets.store import Store

State = Literal["broken", "failed", "held", "overdue", "attention", "partial", "new", "healthy", "disabled"]
WORST_FIRST = get_args(State)
AT_ITS_LIMIT = "The last crawl stopped at a limit that the source sets."


@dataclass(frozen=True)
class SourceStatus:
    source: str
    state: State
    reason: str = ""
    """Why it needs attention."""
    failure_category: Category | None = None
    running: bool = False
    last_success: datetime | None = None
    events: int | None = None
    violations: int | None = None
    score: float | None = None
    trend: list[int] = field(default_factory=list)
    upcoming: int | None = None
    """The published events that are not over today, and have a name, a date and a location."""
    attention: list[Reason] = field(default_factory=list)
    """What a person should look at, whatever the state."""

    @property
    def needs_attention(self) -> bool:
        if self.state == "partial":
            return bool(self.attention)
        return self.state not in ("new", "healthy", "disabled")

    def cells(self) -> dict[str, str]:
        """Returns its row in a table, by column."""
        return {
            "Source": self.source,
            "State": self.state,
            "Last success": f"{self.last_success:%Y-%m-%d %H:%M} UTC" if self.last_success else "",
            "Events": "" if self.events is None else f"{self.events:,}",
            "Usable": "" if self.upcoming is None else f"{self.upcoming:,}",
            "Score": "" if self.score is None else f"{self.score:.0f}%",
            "Trend": _trend(self.trend),
            "Reason": self.reason,
        }


def statuses(store: Store, catalog: Catalog) -> list[SourceStatus]:
    found = broken_statuses(catalog)
    now, answers = datetime.now(UTC), _answers(store)
    found += [_status(store, state, answers, now) for state in source_states(store, catalog)]
    return sorted(found, key=lambda status: (WORST_FIRST.index(status.state), status.score or 0, status.source))


def broken_statuses(catalog: Catalog) -> list[SourceStatus]:
    return [
        SourceStatus(Path(file).stem, "broken", why, Category.MISSING_CONFIG) for file, why in catalog.broken.items()
    ]


def status_of(store: Store, source: Source) -> SourceStatus:
    return _status(store, source_state(store, source), _answers(store), datetime.now(UTC))


def _answers(store: Store) -> dict[str, list[Decision]]:
    """Returns the answers that leave things as they are, by item."""
    return grouped((found for found in in_force(store) if not found.subjects), lambda answer: answer.item)


def _attention(store: Store, state: SourceState, answers: dict[str, list[Decision]], today: date) -> list[Reason]:
    """Returns a source's reasons for attention, less those that were dismissed in the inbox."""
    name, figures = state.name, state.journal.figures
    unread = [CRAWL_PARTIAL] if figures and figures.partial and not figures.partial_by_choice else []
    reasons = state.journal.attention or unread
    if not (reasons and answers):
        return reasons
    asked = questions.asked if (questions := QUESTIONS.get(store, name)) else []
    asked = asked if state.journal.attention else [partial_crawl(name)]
    return standing_reasons(reasons, name, asked, answers, today)


def _usable_events(store: Store, state: SourceState) -> dict[date, int] | None:
    """Returns how many of the source's usable events end on each day, or None if it has no version."""
    figures = state.journal.figures
    if figures is None or figures.usable_events is not None:
        return figures.usable_events if figures else None
    from artsdata_assets.publish.history import History  # Slow to import, and seldom needed.

    last = History(store, state.name).last_good()
    return last.census.last_days.get("upcoming events", {}) if last else None


def _status(store: Store, state: SourceState, answers: dict[str, list[Decision]], now: datetime) -> SourceStatus:
    journal, figures, today = state.journal, state.journal.figures, state.summary.today(now)
    usable, attention = _usable_events(store, state), _attention(store, state, answers, today)
    return SourceStatus(
        state.name,
        *_diagnosis(state, attention, now),
        running=state.running,
        last_success=journal.succeeded,
        events=figures.events if figures else None,
        violations=figures.violations if figures else None,
        score=figures.score if figures else None,
        trend=journal.trend,
        upcoming=None if usable is None else sum(count for day, count in usable.items() if day >= today),
        attention=attention,
    )


def _diagnosis(state: SourceState, attention: list[Reason], now: datetime) -> tuple[State, str, Category | None]:
    journal, figures = state.journal, state.journal.figures
    failure = journal.failure
    if not state.summary.is_automated:
        return ("disabled", failure.message, failure.category) if failure else ("disabled", "", None)
    waiting = next((reason for reason in journal.attention if reason.code == SUGGESTIONS_WAIT), None)
    if waiting and failure and failure.category is Category.EMPTY_GRAPH:
        if waiting in attention:
            return "attention", waiting.en, failure.category
        failure = None  # The run only stopped to wait for an answer, which it now has.
    if failure:
        return "held" if failure.category is Category.HELD else "failed", failure.message, failure.category
    if journal.succeeded is None or journal.crawl_started is None:
        return "new", "", None
    if fired := overdue_since(state.summary, journal.crawl_started, now):
        return (
            "overdue",
            f"The crawl due on {fired:%Y-%m-%d} has not run. Is `artsdata dev` or the daemon running?",
            None,
        )
    if journal.attention and attention:
        return "attention", "\n".join(reason.en for reason in attention), None
    if figures and figures.partial:
        return "partial", AT_ITS_LIMIT if figures.partial_by_choice else CRAWL_PARTIAL.en, None
    return "healthy", "", None


def _trend(counts: list[int]) -> str:
    """Returns a sparkline of the count of events, and its last change."""
    if len(counts) < 2:
        return ""
    bars = "".join("▁▂▃▄▅▆▇█"[round(7 * count / (max(counts) or 1))] for count in counts)
    return f"{bars} {counts[-1] - counts[-2]:+}"
