"""`artsdata export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from artsdata_assets.cli.finding import event_filter, store_and_index
from artsdata_assets.cli.options import TEXT_HELP, FirstDay, Language, LastDay, Sources, Town
from artsdata_assets.errors import ArtsdataError, Category, SettingsError

app = typer.Typer()


class Format(StrEnum):
    CSV = "csv"
    ICS = "ics"


@app.command()
def export(
    sources: Annotated[list[str] | None, typer.Argument(help="Names or YAML files. Default: every source.")] = None,
    file_format: Annotated[
        Format | None, typer.Option("--format", case_sensitive=False, help="Default: that of --output, else csv.")
    ] = None,
    output: Annotated[Path | None, typer.Option("--output", "-o", help="Default: standard output.")] = None,
    language: Annotated[
        Language, typer.Option(case_sensitive=False, help="Of bilingual names, and of the Excel that opens the CSV.")
    ] = Language.EN,
    text: Annotated[str, typer.Option("--text", metavar="TEXT", show_default=False, help=TEXT_HELP)] = "",
    more_sources: Sources = None,
    town: Town = "",
    first_day: FirstDay = None,
    last_day: LastDay = None,
) -> None:
    """Write the published performances as CSV or iCalendar. By default, the upcoming ones."""
    from artsdata_assets.files import write_atomically
    from artsdata_assets.index.exporting import events_to_export
    from artsdata_assets.report.export.ics import to_ics
    from artsdata_assets.report.export.spreadsheet import to_csv
    from artsdata_assets.sources.catalog import load_catalog
    from artsdata_assets.sources.defaults import load_defaults

    load_defaults()  # A mistake there leaves no source, and must not give an empty file.
    catalog, names = load_catalog(), [*(sources or ()), *(more_sources or ())]
    named = {source.artifact: source for source in map(catalog.get, names)}
    for problem in () if named else catalog.broken.values():
        typer.echo(f"Left out: {problem}", err=True)
    with store_and_index() as (store, index):
        wanted = event_filter(index, text, names, town, first_day, last_day)
        if not index.sources():
            raise ArtsdataError(Category.NOT_BUILT, "No source has a version yet. Start with `artsdata run`.")
        events = events_to_export(store, index, wanted, named or catalog.sources, language.value)
    is_calendar = file_format == Format.ICS if file_format else bool(output and output.suffix.lower() == ".ics")
    data = to_ics(events) if is_calendar else to_csv(events, language.value)
    if output is None:
        typer.echo(data, nl=False)
        return
    try:
        write_atomically(output.absolute(), data)
    except OSError as error:
        raise SettingsError(f"--output: {output} cannot be written: {error.strerror}.") from None
    typer.echo(f"Events written to {output}: {len(events)}", err=True)
