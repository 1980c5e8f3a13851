"""`artsdata inspect`."""

from typing import Annotated

import typer

from artsdata_assets.model.typed_days import day_option

app = typer.Typer()


@app.command()
def inspect(
    page: Annotated[str, typer.Argument(metavar="URL|FILE", help="A page's address, or a saved page or feed.")],
    source: Annotated[str | None, typer.Option(help="Apply this source's rules, template and shapes.")] = None,
    url: Annotated[str | None, typer.Option(help="The address that the saved file came from.")] = None,
    as_of: Annotated[str | None, typer.Option(metavar="DAY", help="The day to read it on, as 2031-03-08.")] = None,
    headless: Annotated[bool, typer.Option("--headless", help="Render the page in a browser.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the whole report as JSON.")] = False,
) -> None:
    """Show one page's events, suggestions, repairs, violations and score. Nothing is stored."""
    from rich.console import Console

    from artsdata_assets.pipeline.inspection import inspect_page
    from artsdata_assets.report.rendering import render_json
    from artsdata_assets.report.terminal.report import print_report
    from artsdata_assets.sources.catalog import load_catalog

    like = load_catalog().get(source) if source else None
    report = inspect_page(page, like, headless=headless, url=url, as_of=day_option("--as-of", as_of))
    if as_json:
        typer.echo(render_json(report), nl=False)
    else:
        print_report(report, Console(highlight=False))
