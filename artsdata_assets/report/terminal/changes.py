"""Prints what changed between two versions."""

from rich.console import Console

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.report.change_summary import ChangeSummary, SharedChange, UrgentChange, summarize
from artsdata_assets.report.changes import ChangedEvent, Changes, GoneEvent
from artsdata_assets.report.differences import Difference
from artsdata_assets.report.listing import Listing
from artsdata_assets.report.terminal.lines import line
from artsdata_assets.report.wording import Wording

MAX_PASSED = 3
"""More events than this that are gone because they are over are only counted."""


def print_changes(changes: Changes, console: Console, limit: int | None = None, *, in_full: bool = False) -> None:
    """Prints up to `limit` rows of each kind. `in_full` groups nothing, and lists every event with its differences."""
    say = Wording("en")
    summary = ChangeSummary([], [], changes.changed, changes.added, changes.gone) if in_full else summarize(changes)
    for urgent in summary.urgent[:limit]:
        _print_urgent(urgent, console, say)
    for shared in summary.shared[:limit]:
        line(console, f"~ {_shared(shared)}", "yellow")
    for added in summary.added[:limit]:
        line(console, f"+ {_label(added)}", "green")
    for event in summary.others[:limit]:
        line(console, f"~ {_label(event)}", "yellow")
        _print_differences(event, console)
    for event in [event for event in changes.cancelled if in_full or not event.is_upcoming][:limit]:
        line(console, f"x {_label(event)}", "magenta")
    _print_gone(summary.gone, console, say, limit, in_full=in_full)
    line(
        console,
        f"{len(changes.added)} added (+), {len(changes.changed)} changed (~), {len(changes.cancelled)} cancelled (x), "
        f"{len(changes.gone)} gone (-), {changes.unchanged} unchanged.",
    )
    if changes.other_entities:
        line(console, f"Places, organizations and people that differ: {changes.other_entities}.")


def _print_urgent(urgent: UrgentChange, console: Console, say: Wording) -> None:
    first, last = urgent.events[0], urgent.events[-1]
    what = _label(first) if first is last else f"{len(urgent.events)} events, from {first.when} to {last.when}"
    line(console, f"{'x' if urgent.kind == 'cancelled' else '~'} {say(f'upset {urgent.kind}')}: {what}", "bold magenta")
    _print_differences(first, console)


def _print_gone(gone: list[GoneEvent], console: Console, say: Wording, limit: int | None, *, in_full: bool) -> None:
    by_reason = grouped(gone, lambda event: event.reason)
    passed = by_reason.pop("passed", [])
    is_counted = len(passed) > MAX_PASSED and not in_full
    listed = [event for events in by_reason.values() for event in events] + ([] if is_counted else passed)
    for event in listed[:limit]:
        why = f" ({say(f'gone {event.reason}')})" if event.reason != "unknown" else ""
        line(console, f"- {_label(event)}{why}", "red")
    if is_counted:
        line(console, f"- {len(passed)} events have passed, from {passed[0].when} to {passed[-1].when}", "dim")


def _print_differences(event: ChangedEvent, console: Console) -> None:
    for difference in event.differences:
        line(console, f"    {_difference(difference)}")


def _shared(change: SharedChange) -> str:
    where = f" at {change.place}" if change.place else "" if change.is_alike else ", each in its own way, such as"
    return f"{len(change.events)} events{where}: {_difference(change.difference)}"


def _difference(difference: Difference) -> str:
    of = f" ({difference.of})" if difference.of else ""
    return f"{difference.property}{of}: {difference.before or '(none)'} → {difference.after or '(none)'}"


def _label(event: Listing) -> str:
    return " · ".join(filter(None, (event.when, event.name or event.id, event.place)))
