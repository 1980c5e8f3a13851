"""`artsdata inbox`."""

import sys
from typing import Annotated

import typer

from artsdata_assets.cli.options import Language

app = typer.Typer()

MAX_SHOWN = 20


@app.command()
def inbox(
    item: Annotated[str | None, typer.Argument(metavar="[ITEM]", help="Show this item, with all its evidence.")] = None,
    source: Annotated[str | None, typer.Option(metavar="NAME", help="Only this source's.")] = None,
    language: Annotated[Language | None, typer.Option(case_sensitive=False, help="Of the sentences.")] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, max=sys.maxsize, metavar="N", help=f"Default: {MAX_SHOWN}, or all with --json.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each item.")] = False,
) -> None:
    """List what needs a person, the most useful first. Answer with `decide accept` or `decide dismiss`."""
    from artsdata_assets.cli import inbox_items
    from artsdata_assets.inbox.listing import details_of, find_item, list_items
    from artsdata_assets.store import open_store

    with open_store() as store:
        name = inbox_items.artifact_named(store, source)
        if item is None:
            items = list_items(store, source=name, even_if_all_paused=True)
        else:
            items = [find_item(store, item, source=name)]
        shown = items[: limit or (None if as_json else MAX_SHOWN)]
        if as_json:
            inbox_items.print_rows(shown, details_of(store, shown[0]) if item else None, language or "en")
        else:
            opened = [(found, details_of(store, found)) for found in shown]
            inbox_items.print_items(opened, items, language or "en", in_full=item is not None)
