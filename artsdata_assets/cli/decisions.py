"""What `artsdata decide` reads from its arguments, and what it prints."""

import json
from collections.abc import Callable
from typing import Any

import msgspec
import typer
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from artsdata_assets import environment
from artsdata_assets.cli.inbox_items import artifact_named
from artsdata_assets.compare.grouping import grouped
from artsdata_assets.deciding.listing import ListedDecision, waiting_sources
from artsdata_assets.decisions.log import record
from artsdata_assets.decisions.model import Decision
from artsdata_assets.decisions.wording import sentence
from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.catalog import load_catalog
from artsdata_assets.sources.writing import printable
from artsdata_assets.store import Store, open_store


def split_pairs(pairs: list[str]) -> list[tuple[str, str]]:
    if wrong := next((pair for pair in pairs if "=" not in pair), None):
        raise SettingsError(f'"{wrong}" is not PATH=VALUE. Put quotes around one with spaces: "name=Les Marées".')
    return [(path, text) for path, _, text in (pair.partition("=") for pair in pairs)]


def parse_values(pairs: list[str]) -> dict[str, Any]:
    """Returns values by path. A path that is given several times takes a list."""
    by_path = grouped(split_pairs(pairs), lambda pair: pair[0])
    values = {path: [_value(text.strip()) for _, text in found] for path, found in by_path.items()}
    return {path: found[0] if len(found) == 1 else found for path, found in values.items()}


def _value(text: str) -> Any:
    if not "".join(text[:20].split()).startswith(('{"', '[{"', '["')):
        return text or None
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        raise SettingsError(f"{text[:100]} starts as JSON does, but is not valid JSON.") from None


def decide(propose: Callable[[Store], Decision], author: str, reason: str, as_json: bool) -> None:
    """Records the draft that `propose` returns, and says what was decided."""
    with open_store() as store:
        confirm(record(store, propose(store), author=author or environment.author(), reason=reason), as_json=as_json)


def answer(
    answering: Callable[..., list[Decision]], item: str, author: str, reason: str, source: str | None, as_json: bool
) -> None:
    """Calls one of `inbox.answers`' functions, and says what it decided."""
    with open_store() as store:
        name = artifact_named(store, source)
        *others, last = answering(store, item, author=author or environment.author(), reason=reason, source=name)
    for decision in others:
        confirm(decision, as_json=as_json, is_last=False)
    confirm(last, as_json=as_json)


def confirm(decision: Decision, *, as_json: bool, is_last: bool = True) -> None:
    if as_json:
        print_decisions([ListedDecision.of(decision, "undone" if decision.undone else "waiting")], as_json=True)
    else:
        typer.echo(printable(f"Decision {decision.id}{' is undone' if decision.undone else ''}: {sentence(decision)}"))
    if decision.sources and is_last:
        typer.echo(
            f"If `artsdata dev` or the daemon is running, {', '.join(decision.sources)} will be rebuilt shortly. "
            "Otherwise run `artsdata decide apply`, which crawls nothing.",
            err=True,
        )


def print_decisions(decisions: list[ListedDecision], *, as_json: bool) -> None:
    if as_json:
        typer.echo(msgspec.json.Encoder().encode_lines(decisions), nl=False)
    elif not decisions:
        typer.echo("There is no decision.")
    else:
        table = Table("Number", "State", "Source", Column("Decision", overflow="fold"), "By", box=None)
        for found in decisions:
            number = found.id if found.written_in == "store" else found.written_in
            about = "\n".join(map(printable, filter(None, (found.message, *found.ids, found.reason, *found.flags))))
            by = printable(f"{found.author} {f'{found.time:%Y-%m-%d %H:%M}' if found.time else ''}")
            table.add_row(*map(Text, (number, found.state, ", ".join(found.sources), about, by)))
        Console().print(table)


def apply_waiting(*, parallel: int, as_json: bool) -> int:
    """Rebuilds the sources that wait, and then the knowledge graph if there is one. Returns the exit code."""
    from artsdata_assets.assets.knowledge import JOB
    from artsdata_assets.cli.running import Runner, run_and_show
    from artsdata_assets.deployment.launch import execute
    from artsdata_assets.knowledge.building import last_outcomes, pending_work
    from artsdata_assets.scheduling.settings_copy import copy_settings

    catalog = load_catalog()
    with open_store() as store:
        copy_settings(store, catalog)
        sources = [catalog.sources[name] for name in waiting_sources(store, catalog)]
        if not sources:
            typer.echo("No source has a decision that waits.", err=True)
        code = run_and_show(Runner(rebuild=True), sources, [], parallel=parallel, as_json=as_json)
        # The register may now have news for other sources. Rebuilding those adds nothing to it, so two rounds do.
        if not code and (others := [catalog.sources[name] for name in waiting_sources(store, catalog)]):
            code = run_and_show(Runner(rebuild=True), others, [], parallel=parallel, as_json=as_json)
        if last_outcomes(store) and pending_work(store):
            execute(JOB)
            typer.echo("The knowledge graph was rebuilt.", err=True)
    return code
