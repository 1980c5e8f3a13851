"""Performances in a terminal, by day."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby

from rich.console import Console

from artsdata_assets.index import Performance
from artsdata_assets.model.display_text import short
from artsdata_assets.report.terminal.lines import heading, line

NOTICES = {
    "EventCancelled": "CANCELLED",
    "EventPostponed": "POSTPONED",
    "EventRescheduled": "RESCHEDULED",
    "EventMovedOnline": "MOVED ONLINE",
}


def print_performances(shown: Sequence[Performance], total: int) -> None:
    console = Console()
    for day, performances in groupby(shown, lambda performance: performance.start[:10]):
        heading(console, f"{date.fromisoformat(day):%A} {day}")
        for found in performances:
            parts = NOTICES.get(found.status, ""), short(found.name), short(found.place), short(found.town)
            line(console, f"{found.start[11:16]:5}  {' · '.join(filter(None, parts))}")
            line(console, f"       {found.id} · {', '.join(dict.fromkeys(found.sources))}", "dim")
    rest = f", of which {len(shown)} are shown. Narrow the search, or raise --limit" if total > len(shown) else ""
    heading(console, f"Performances: {total}{rest}.")
