"""What `artsdata run` shows: progress on standard error, then a summary or a JSON line."""

import msgspec
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, SpinnerColumn, TextColumn, TimeElapsedColumn
from rich.text import Text

from artsdata_assets.pipeline.outcome import Comparison, Outcome
from artsdata_assets.pipeline.run import Watcher
from artsdata_assets.report.model import Report
from artsdata_assets.report.terminal.report import print_report

COLOURS = {"failed": "red", "held": "yellow"}


class ProgressBar(Watcher):
    """Shows progress on standard error if that is a terminal, and erases it at the end."""

    def __init__(self, title: str, total: int | None = None) -> None:
        console = Console(stderr=True)
        columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn()
        self._progress = Progress(
            *columns,
            MofNCompleteColumn(),
            TimeElapsedColumn(),
            console=console,
            transient=True,
            disable=not console.is_terminal,
            redirect_stdout=Console().is_terminal,
        )
        self._title = title
        self._task = self._progress.add_task(title, total=total)

    def __enter__(self) -> "ProgressBar":
        self._progress.start()
        return self

    def __exit__(self, *exception: object) -> None:
        self._progress.live.stop()

    def doing(self, activity: str) -> None:
        self._progress.update(self._task, description=f"{self._title}: {activity}")

    def crawled(self, done: int, known: int) -> None:
        self._progress.update(self._task, completed=done, total=known)

    def advance(self) -> None:
        self._progress.advance(self._task)


def show(outcome: Outcome, report: Report | None, *, as_json: bool) -> None:
    if as_json:
        print(msgspec.json.encode(outcome).decode(), flush=True)
    else:
        console = Console(soft_wrap=True, highlight=False)
        if report:
            print_report(report, console)
            console.print()
        console.print(
            Text.assemble((outcome.artifact, "bold"), ": ", (outcome.status, COLOURS.get(outcome.status, "green")))
        )
        for label, value in _facts(outcome).items():
            console.print(Text.assemble((f"  {label:<11}", "dim"), value))
        for reason in outcome.attention:
            console.print(Text.assemble(("  Attention  ", "yellow"), reason.en))
    if outcome.message:
        Console(stderr=True, soft_wrap=True).print(Text(f"{outcome.message} ({outcome.failure_category})"))


def _facts(outcome: Outcome) -> dict[str, str]:
    counts = msgspec.to_builtins(outcome.pages)
    facts = {
        "Pages": ", ".join(f"{count:,} {name}" for name, count in counts.items() if count),
        "Events": outcome.events,
        "Usable": None if outcome.upcoming is None else f"{outcome.upcoming:,} upcoming",
        "Suggested": outcome.suggestions or None,
        "Violations": outcome.violations,
        "Score": None if outcome.score is None else f"{outcome.score:.0f}%",
        "Ids": outcome.comparison and _ids(outcome.comparison),
        "Version": outcome.dataset or outcome.version,
        "File": outcome.file,
        "Report": outcome.report,
    }
    return {label: str(value) for label, value in facts.items() if value not in (None, "")}


def _ids(found: Comparison) -> str:
    counts = f"{found.ids_kept:,} kept, {len(found.ids_replaced):,} replaced, {len(found.ids_gone):,} gone"
    return f"{counts}, of those in {found.baseline}"
