"""`artsdata run`."""

from typing import Annotated

import typer

from artsdata_assets.errors import SettingsError
from artsdata_assets.garbage import importing

app = typer.Typer()

Text = str | None


@app.command()
def run(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="SOURCE...", help="A source's name, a YAML file, or an address to save as a source."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="Every source that is not disabled.")] = False,
    disabled: Annotated[bool, typer.Option("--disabled", help="With --all, the disabled ones too.")] = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Show what would change. Save and send nothing.")] = False,
    force: Annotated[bool, typer.Option("--force", help="Release a version that a gate would hold.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON line per source.")] = False,
    parallel: Annotated[int, typer.Option(min=1, help="Sources to run at once.")] = 12,
    mode: Annotated[Text, typer.Option(help="fetch, fetch-test, fetch-push or push.")] = None,
    artifact: Annotated[Text, typer.Option(help="The source's name on the Databus, and its file's.")] = None,
    page_url: Annotated[Text, typer.Option(help="The pages to start from, separated by commas.")] = None,
    entity_identifier: Annotated[Text, typer.Option(help="A CSS or XPath selector for links to events.")] = None,
    urls_are_entities: Annotated[bool | None, typer.Option(help="Read just the pages given.")] = None,
    headless: Annotated[bool | None, typer.Option(help="Render pages in a browser.")] = None,
    timezone: Annotated[Text, typer.Option(help="The zone of times written without one.")] = None,
    delay: Annotated[Text, typer.Option(help="Seconds between requests to a host.")] = None,
    concurrency: Annotated[Text, typer.Option(help="Requests in flight.")] = None,
    max_pages: Annotated[Text, typer.Option(help="The most pages to read.")] = None,
    settings: Annotated[list[str] | None, typer.Option("--set", metavar="KEY=VALUE", help="Any other key.")] = None,
) -> None:
    """Crawl, validate, save and publish sources. A flag replaces the source file's key for this run."""
    if bool(names) == every:
        raise SettingsError("Name the sources to run, or give --all. To start: artsdata run https://venue.example/")
    flags = {
        "mode": mode,
        "artifact": artifact,
        "page-url": page_url,
        "entity-identifier": entity_identifier,
        "urls-are-entities": urls_are_entities,
        "headless": headless,
        "timezone": timezone,
        "delay": delay,
        "concurrency": concurrency,
        "max-pages": max_pages,
    }

    with importing():
        from artsdata_assets.cli.choosing import choose
        from artsdata_assets.cli.running import Runner, run_and_show
        from artsdata_assets.knowledge.config import load_config
        from artsdata_assets.sources.parsing import parse_pairs

    overrides = {key: value for key, value in flags.items() if value is not None} | parse_pairs(settings or [])
    sources, mistakes = choose(names, overrides, save=not dry_run, disabled=disabled)
    try:
        load_config()
    except SettingsError as error:
        typer.echo(f"{error}\nUntil this is put right, the decisions that were last read from it apply.", err=True)
    raise typer.Exit(run_and_show(Runner(dry_run, force), sources, mistakes, parallel=parallel, as_json=as_json))
