"""`artsdata show`."""

from typing import Annotated

import typer

from artsdata_assets.cli.finding import store_and_index
from artsdata_assets.errors import SettingsError

app = typer.Typer()

MAX_SHOWN = 10


@app.command()
def show(
    query: Annotated[str, typer.Argument(metavar="ID|TEXT", help="An id, a page's URL, or part of a name.")],
    limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help=f"Default: {MAX_SHOWN}, or all with --json.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each thing.")] = False,
) -> None:
    """Show what is published for an event, a place or an artist, and where each value came from."""
    import msgspec

    from artsdata_assets.index.showing import describe, look_up

    if not (query := query.strip()):
        raise SettingsError("Give an id, a page's URL, or part of a name.")
    with store_and_index() as (store, index):
        found = look_up(index, query)
        if not found and "://" in query:
            from artsdata_assets.deciding.things import why_unpublished

            hint = why_unpublished(store, query) or "Try part of its name."
            raise SettingsError(f"Nothing that is published has the id or the page {query}. {hint}")
        if not found:
            typer.echo(f'Nothing that is published has "{query}" in its name.', err=True)
        elif as_json:
            for thing in describe(store, found[:limit]):
                typer.echo(msgspec.json.encode(thing))
        else:
            from rich.console import Console

            from artsdata_assets.report.terminal.things import print_things

            shown = found[: limit or MAX_SHOWN]
            print_things(list(describe(store, shown)), Console())
            if len(found) > len(shown):
                typer.echo(f"\nFound: {len(found)}, of which {len(shown)} are shown. Give an id, or raise --limit.")
