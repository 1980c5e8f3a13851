"""`artsdata find` and `artsdata store`."""

import json
from pathlib import Path
from typing import Annotated

import typer

from artsdata_assets import environment
from artsdata_assets.errors import SettingsError

app = typer.Typer()
store_app = typer.Typer(help="Back up the store, or move it.", no_args_is_help=True)
app.add_typer(store_app, name="store")

EXAMPLE_FILTER = """'{"schema.@type": "Event"}'"""


@app.command()
def find(query: Annotated[str, typer.Argument(metavar="FILTER", help=f"Such as {EXAMPLE_FILTER}.")] = "{}") -> None:
    """Print the canonical records that match a MongoDB filter, as JSON lines."""
    from artsdata_assets.store import open_store

    try:
        wanted = json.loads(query)
    except (ValueError, RecursionError):
        wanted = None
    if not isinstance(wanted, dict):
        raise SettingsError(f"The filter must be a JSON object with its keys in double quotes: {EXAMPLE_FILTER}")
    with open_store() as store:
        for record in store.find(wanted):
            typer.echo(json.dumps(record, ensure_ascii=False))


@store_app.command()
def copy(
    stores: Annotated[list[str], typer.Argument(metavar="[FROM] TO", help="A SQLite file or a MongoDB URI.")],
) -> None:
    """Copy everything to a new store. FROM is this installation's store by default."""
    from artsdata_assets.store import open_store
    from artsdata_assets.store.copying import copy_store

    if len(stores) > 2:
        raise SettingsError("Name the new store, or the old one and then the new one.")
    origin, target = [environment.store_location(), *stores][-2:]
    if "://" not in origin and not Path(origin).is_file():
        raise SettingsError(f"There is no store at {origin}.")
    with open_store(origin) as origin_store, open_store(target) as target_store:
        counts = copy_store(origin_store, target_store)
    typer.echo("Copied " + (", ".join(f"{count:,} {sort}" for sort, count in counts.items()) or "nothing") + ".")
