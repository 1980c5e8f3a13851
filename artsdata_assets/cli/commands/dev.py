"""`artsdata dev`."""

import signal
import subprocess
import sys
from contextlib import nullcontext
from typing import Annotated

import typer

app = typer.Typer()


@app.command()
def dev(port: Annotated[int, typer.Option(help="The UI's port on 127.0.0.1.")] = 3000) -> None:
    """Start the Dagster UI, and the daemon that keeps every source current."""
    from artsdata_assets.assets.partitions import sync_partitions
    from artsdata_assets.demo.world import installed_sites, serving
    from artsdata_assets.instance import PACKAGE, open_instance
    from artsdata_assets.sources.catalog import load_catalog

    catalog = load_catalog()
    for problem in catalog.broken.values():
        typer.echo(problem, err=True)
    with open_instance() as instance:
        sync_partitions(instance, catalog)
    typer.echo(f"Starting on http://127.0.0.1:{port}/ with {len(catalog.sources)} sources. Ctrl-C stops it.")
    words = ["dev", "--workspace", str(PACKAGE / "workspace.yaml"), "--host", "127.0.0.1", "--port", str(port)]
    with serving(sites) if (sites := installed_sites()) else nullcontext():
        dagster = subprocess.Popen([sys.executable, "-m", "dagster", *words])
        signal.signal(signal.SIGINT, lambda *_: dagster.terminate())
        signal.signal(signal.SIGTERM, lambda *_: dagster.terminate())
        raise typer.Exit(dagster.wait())
