"""`artsdata import`."""

from pathlib import Path
from typing import Annotated

import typer

from artsdata_assets.errors import SettingsError

app = typer.Typer()


@app.command("import")
def import_(
    files: Annotated[list[Path], typer.Argument(metavar="FILE...", help="Workflow files, or a folder of them.")],
    repository: Annotated[
        str | None,
        typer.Option(metavar="OWNER/NAME", help="Where the workflows run. By default, the git remote of their clone."),
    ] = None,
) -> None:
    """Write a source for each use of artsdata-pipeline-action in GitHub workflows."""
    from artsdata_assets.sources.workflows.importing import import_workflows
    from artsdata_assets.sources.writing import printable

    result = import_workflows(files, repository)
    for path, remarks in result.written.items():
        typer.echo(f"Wrote {path}")
        for remark in remarks:
            typer.echo(f"  {printable(remark)}")
    for reason in result.skipped:
        typer.echo(f"Skipped {printable(reason)}")
    if result.written:
        name = next(iter(result.written)).stem
        typer.echo(f"Imported sources start disabled. Try one with: artsdata run {name} --dry-run")
    elif not result.errors:
        typer.echo("No source was written.")
    if result.errors:
        raise SettingsError("\n".join(map(printable, result.errors)))
