"""Prints a report."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table

from artsdata_assets.model.display_text import short
from artsdata_assets.report.model import IssueGroup, Occurrence, Report
from artsdata_assets.report.score import ITEMS
from artsdata_assets.report.terminal.changes import print_changes
from artsdata_assets.report.terminal.lines import details, heading, line, plain
from artsdata_assets.report.wording import Wording
from artsdata_assets.validation.model import Cause

MAX_ROWS = 20
MAX_EXAMPLES = 3
HEADINGS = {"drop": "Left out", "doubt": "To check", "repair": "Repairs", "note": "Notes"}


def print_report(report: Report, console: Console) -> None:
    _print_events(report, console)
    if report.suggestions:
        _print_suggestions(report, console)
    if report.causes:
        heading(console, "Violations and warnings")
    for cause in report.causes:
        _print_cause(cause, console)
    for level, title in HEADINGS.items():
        if groups := [group for group in report.issues if group.level == level]:
            heading(console, title)
            for group in groups:
                _print_issues(group, console)
    _print_pages(report, console)
    if report.changes:
        version = report.changes_since and report.changes_since.version
        heading(console, f"Since version {version}" if version else "Since the last version")
        print_changes(report.changes, console, MAX_ROWS)
    _print_score(report, console)


def _print_events(report: Report, console: Console) -> None:
    heading(console, f"Events: {report.events} · upcoming and usable: {report.upcoming}")
    if not report.events:
        return
    table = Table("Start", "Name", "Place", "Score", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
    table.columns[0].no_wrap = True
    for event in report.preview(MAX_ROWS):
        place = f"{event.place} (inherited)" if "location" in event.inherited else event.place
        cells = (event.start[:30], short(event.name), short(place), f"{event.percent:.0f}%")
        table.add_row(*map(plain, cells))
    console.print(table)
    _rest(console, report.events, MAX_ROWS)


def _print_suggestions(report: Report, console: Console) -> None:
    say = Wording("en")
    heading(console, f"Suggested, and not published: {len(report.suggestions)}")
    for event in report.suggestions[:MAX_ROWS]:
        line(console, " · ".join(filter(None, (event.when, short(event.name), short(event.place)))), "yellow")
        why = " ".join(say(f"doubt {doubt}") for doubt in event.doubts)
        details(console, [(f"“{short(event.words)}”",), (why, event.page, f"layout {event.layout}")])
    _rest(console, len(report.suggestions), MAX_ROWS)


def _print_cause(cause: Cause, console: Console) -> None:
    label = "dropped" if cause.dropped else cause.severity
    line(console, f"{cause.count} × {label}: {cause.rule.en}", "yellow" if label == "warning" else "red")
    cases = cause.cases[:MAX_EXAMPLES]
    details(console, ((case.label, case.property, case.value, *case.pages[:1]) for case in cases))


def _print_issues(group: IssueGroup, console: Console) -> None:
    def parts(issue: Occurrence) -> Sequence[str]:
        change = " → ".join(short(text) for text in (issue.value, issue.result) if text)
        return (issue.where, change) if change else (issue.where, issue.page)

    line(console, f"{len(group.occurrences)} × {group.en}")
    details(console, map(parts, group.examples(MAX_EXAMPLES)))


def _print_pages(report: Report, console: Console) -> None:
    if report.pages and report.pages.failures:
        heading(console, "Failed pages")
        for failure in report.pages.failures[:MAX_ROWS]:
            line(console, f"{failure.url}: {failure.reason}{' (last good copy kept)' if failure.kept else ''}")
        _rest(console, len(report.pages.failures), MAX_ROWS)
    if report.pages and report.pages.unreadable:
        heading(console, "Pages whose markup cannot be read")
        for page in report.pages.unreadable[:MAX_ROWS]:
            line(console, page.url)
        _rest(console, len(report.pages.unreadable), MAX_ROWS)
    if report.pages and report.pages.partial:
        line(console, "Only part of the site was read.", "yellow")


def _print_score(report: Report, console: Console) -> None:
    score = "none" if report.score is None else f"{report.score:.0f}%"
    heading(console, f"Score: {score} · violations: {report.violations} · warnings: {report.warnings}")
    for change in report.improvements[:MAX_EXAMPLES]:
        lacking = f"missing or faulty in {change.events} of {report.events}"
        line(console, f"  +{change.gain:.1f} {ITEMS[change.item].en} ({change.item}), {lacking}")
    for reason in report.attention:
        line(console, f"Needs attention: {reason.en}", "bold yellow")
    if report.hold_reason:
        line(console, f"Held: {report.hold_reason}", "bold red")


def _rest(console: Console, total: int, shown: int) -> None:
    if total > shown:
        line(console, f"…and {total - shown} more.", "dim")
