"""Builds and query results on a terminal. What sites wrote is shown as text, never as markup or control codes."""

import json

import msgspec
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from artsdata_assets.knowledge.graph_store import Outcome
from artsdata_assets.model.display_text import without_controls

RESULTS_JSON = "application/sparql-results+json"
MAX_FINDINGS = 5


def print_outcomes(outcomes: dict[str, Outcome]) -> None:
    console, problems = Console(), Console(stderr=True)
    table = Table("Step", Column("Triples", justify="right"), "", box=None)
    for step, outcome in outcomes.items():
        counts = ", ".join(f"{name.replace('_', ' ')}: {count:,}" for name, count in outcome.counts.items())
        table.add_row(step, f"{outcome.triples:,}", counts)
    console.print(table)
    for outcome in outcomes.values():
        for finding in outcome.findings[:MAX_FINDINGS]:
            console.print(Text(without_controls(finding)), soft_wrap=True)
        if len(outcome.findings) > MAX_FINDINGS:
            console.print(f"{len(outcome.findings) - MAX_FINDINGS:,} more like these: --json lists them all.")
        for problem in (*outcome.held, *outcome.failures):
            problems.print(Text(without_controls(problem), "red"), soft_wrap=True)


def print_outcomes_as_json(outcomes: dict[str, Outcome]) -> None:
    for step, outcome in outcomes.items():
        shown = {key: getattr(outcome, key) for key in ("started", "triples", "counts", "findings", "held", "failures")}
        print(msgspec.json.encode({"step": step, **shown}).decode())


def print_results(body: bytes) -> None:
    """Prints SPARQL results JSON as a table that is never wrapped, so that an IRI can be copied whole."""
    results = json.loads(body)
    if "boolean" in results:
        print(str(results["boolean"]).lower())
        return
    names = results["head"]["vars"]
    rows = [
        [without_controls(str(row.get(name, {}).get("value", ""))) for name in names]
        for row in results["results"]["bindings"]
    ]
    widths = [min(max(map(len, column)), 60) for column in zip(names, *rows, strict=True)]
    for row in (names, ["-" * width for width in widths], *rows):
        print("  ".join(map(str.ljust, row, widths)).rstrip())
    print(f"{len(rows):,} {'row' if len(rows) == 1 else 'rows'}")
