"""`artsdata inspect`."""

from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def inspect(
    page: Annotated[str, typer.Argument(metavar="URL|FILE", help="A page's address, or a saved HTML or .ics file.")],
    source: Annotated[str | None, typer.Option(help="Apply this source's rules, template and shapes.")] = None,
    headless: Annotated[bool, typer.Option("--headless", help="Render the page in a browser.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole report as JSON.")] = False,
) -> None:
    """Show one page's events, repairs, violations and score. Nothing is stored."""
    from rich.console import Console

    from artsdata_assets.pipeline.inspection import inspect_page
    from artsdata_assets.report import print_report, render_json
    from artsdata_assets.sources.catalog import load_catalog

    report = inspect_page(page, load_catalog().get(source) if source else None, headless=headless)
    if as_json:
        typer.echo(render_json(report), nl=False)
    else:
        print_report(report, Console(highlight=False))
