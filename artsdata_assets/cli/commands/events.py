"""`artsdata events`."""

import sys
from typing import Annotated

import typer

from artsdata_assets.cli.finding import event_filter, store_and_index
from artsdata_assets.cli.options import TEXT_HELP, FirstDay, Language, LastDay, Sources, Town

app = typer.Typer()

MAX_SHOWN = 100
LINES_AT_ONCE = 1000


@app.command()
def events(
    text: Annotated[list[str] | None, typer.Argument(metavar="[TEXT]", help=TEXT_HELP)] = None,
    sources: Sources = None,
    town: Town = "",
    first_day: FirstDay = None,
    last_day: LastDay = None,
    language: Annotated[Language | None, typer.Option(case_sensitive=False, help="Of bilingual names.")] = None,
    limit: Annotated[
        int | None, typer.Option(min=1, max=sys.maxsize, metavar="N", help=f"Default: {MAX_SHOWN}, or all with --json.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each performance.")] = False,
) -> None:
    """List the published performances, each once across sources. By default, the upcoming ones."""
    from itertools import islice

    import msgspec

    with store_and_index() as (_, index):
        wanted = event_filter(index, " ".join(text or ()), sources or (), town, first_day, last_day)
        found = index.performances(wanted, language=language or "", limit=limit or (None if as_json else MAX_SHOWN))
        if as_json:
            while lines := list(islice(found, LINES_AT_ONCE)):
                typer.echo(msgspec.json.Encoder().encode_lines(lines), nl=False)
        elif shown := list(found):
            from artsdata_assets.cli.event_list import print_performances

            print_performances(shown, index.count_performances(wanted))
        elif not index.sources():
            typer.echo("No source has a version yet. Start with `artsdata run`.", err=True)
        else:
            hint = "" if first_day else " For past events, give --from."
            typer.echo(f"No published event fits.{hint}", err=True)
