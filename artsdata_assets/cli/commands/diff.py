"""`artsdata diff`."""

from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def diff(
    source: Annotated[str, typer.Argument(help="A source's name, or its YAML file.")],
    old: Annotated[str | None, typer.Argument(help="A version, or a day. Default: the one before NEW.")] = None,
    new: Annotated[str | None, typer.Argument(help="A version, or a day. Default: the last good one.")] = None,
    in_full: Annotated[bool, typer.Option("--all", help="List each event with its changes, ungrouped.")] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON.")] = False,
) -> None:
    """Show what changed between two versions, and why events are gone."""
    import msgspec
    from rich.console import Console

    from artsdata_assets.report.change_summary import summarize
    from artsdata_assets.report.terminal.changes import print_changes
    from artsdata_assets.report.versions import compare_versions
    from artsdata_assets.sources.catalog import load_catalog
    from artsdata_assets.store import open_store

    settings = load_catalog().get(source)
    with open_store() as store:
        before, after, changes = compare_versions(store, settings, old, new)
    if as_json:
        heading = {"artifact": settings.artifact, "old": before, "new": after}
        typer.echo(
            msgspec.json.encode(heading | msgspec.structs.asdict(changes) | {"summary": summarize(changes)}).decode()
        )
    else:
        typer.echo(f"{settings.artifact}: {before or '(no earlier version)'} → {after}")
        print_changes(changes, Console(), in_full=in_full)
