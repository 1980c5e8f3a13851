"""`artsdata knowledge` and `artsdata query`."""

import sys
from datetime import UTC, date, datetime
from pathlib import Path
from typing import Annotated

import typer

from artsdata_assets.errors import SettingsError
from artsdata_assets.model.typed_days import day_option

app = typer.Typer()

AsOf = Annotated[
    str | None, typer.Option(metavar="DAY", help="The graph as it was at the end of that day (UTC), as 2026-03-09.")
]


@app.command()
def knowledge(
    as_of: AsOf = None,
    export: Annotated[Path | None, typer.Option(help="Also write all graphs to a .nq or .trig file.")] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print one line of JSON per step, with every finding.")
    ] = False,
) -> None:
    """Build the graph across all sources."""
    from artsdata_assets.knowledge import display
    from artsdata_assets.knowledge.building import build_past, last_outcomes
    from artsdata_assets.knowledge.output import export as exporting
    from artsdata_assets.knowledge.snapshots import open_edition
    from artsdata_assets.scheduling.settings_copy import copy_settings
    from artsdata_assets.sources.catalog import load_catalog
    from artsdata_assets.store import open_store

    day = _past_day(as_of)
    if export:
        exporting.syntax_of(export)
    with open_store() as store:
        if day:
            outcomes = build_past(store, day)
        else:
            copy_settings(store, load_catalog())
            _run_job()
            outcomes = last_outcomes(store)
    if export:
        with open_edition(day) as edition:
            exporting.export(edition, export)
    (display.print_outcomes_as_json if as_json else display.print_outcomes)(outcomes)
    if any(outcome.failures or outcome.held for outcome in outcomes.values()):
        raise typer.Exit(1)


def _run_job() -> None:
    from artsdata_assets.assets.knowledge import JOB
    from artsdata_assets.deployment.launch import execute

    execute(JOB)


@app.command()
def query(
    sparql: Annotated[
        str, typer.Argument(help="A query, a file, the name of a bundled query, or - for standard input.")
    ],
    as_json: Annotated[bool, typer.Option("--json", help="Print SPARQL results JSON, or JSON-LD for a graph.")] = False,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print CSV that is safe to open in a spreadsheet.")] = False,
    as_of: AsOf = None,
    timeout: Annotated[float, typer.Option(min=0.1, max=86_400, help="Seconds before the query is stopped.")] = 300,
) -> None:
    """Ask the knowledge graph a SPARQL query, over the union of its graphs."""
    from artsdata_assets.knowledge import display, queries
    from artsdata_assets.knowledge.querying import run_query

    if as_json and as_csv:
        raise SettingsError("Choose --json or --csv, not both.")
    wanted = "text/csv" if as_csv else display.RESULTS_JSON + (", application/ld+json" if as_json else "")
    text = sys.stdin.read() if sparql == "-" else queries.text_of(sparql)
    body, media_type = run_query(text, media_type=wanted, seconds=timeout, as_of=_past_day(as_of))
    if media_type == display.RESULTS_JSON and not as_json:
        display.print_results(body)
    else:
        print(body.decode().removesuffix("\n"))


def _past_day(as_of: str | None) -> date | None:
    day = day_option("--as-of", as_of)
    if day and day > datetime.now(UTC).date():
        raise SettingsError(f"--as-of: {day} has not come yet.")
    return day
