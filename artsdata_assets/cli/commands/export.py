"""`artsdata export`."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

app = typer.Typer()


class Format(StrEnum):
    CSV = "csv"
    ICS = "ics"


class Language(StrEnum):
    EN = "en"
    FR = "fr"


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
) -> None:
    """Write the upcoming events of the last good versions as CSV or iCalendar."""
    from artsdata_assets.errors import SettingsError
    from artsdata_assets.files import write_atomically
    from artsdata_assets.report.export.ics import to_ics
    from artsdata_assets.report.export.spreadsheet import to_csv
    from artsdata_assets.report.versions import last_good_events
    from artsdata_assets.sources.catalog import load_catalog
    from artsdata_assets.store import open_store

    catalog = load_catalog()
    chosen = [catalog.get(name) for name in sources] if sources else list(catalog.sources.values())
    for problem in () if sources else catalog.broken.values():
        typer.echo(f"Left out: {problem}", err=True)
    with open_store() as store:
        events = last_good_events(store, chosen, language.value, need_all=bool(sources))
    is_calendar = file_format == Format.ICS if file_format else bool(output and output.suffix.lower() == ".ics")
    data = to_ics(events) if is_calendar else to_csv(events, language.value)
    if output is None:
        typer.echo(data, nl=False)
        return
    try:
        write_atomically(output.absolute(), data)
    except OSError as error:
        raise SettingsError(f"--output: {output} cannot be written: {error.strerror}.") from None
    typer.echo(f"Upcoming events written to {output}: {len(events)}", err=True)
