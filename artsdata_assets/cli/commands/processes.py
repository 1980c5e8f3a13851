"""`artsdata dev`, and its parts as separate processes: `daemon`, `webserver` and `worker`."""

import os
import signal
import socket
import subprocess
import sys
import sysconfig
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Annotated, NoReturn

import typer

from artsdata_assets.errors import SettingsError

app = typer.Typer()


@app.command()
def dev(
    port: Annotated[int, typer.Option(min=1, max=65535, help="The Dagster UI's port on 127.0.0.1.")] = 3000,
    desk_port: Annotated[
        int | None, typer.Option(min=1, max=65535, help="The desk's port. By default 3100, or else a free one.")
    ] = None,
) -> None:
    """Start the steward's desk, the Dagster UI, and the daemon that keeps every source current."""
    from artsdata_assets.demo.world import installed_sites, serving

    count, dagster_url = _prepare(), f"http://127.0.0.1:{port}"
    # At Dagster's usual level, each tick of each sensor would bury the desk's URL under more lines.
    words = ["dev", "--host", "127.0.0.1", "--port", str(port), "--log-level", "warning", "-w", str(_workspace())]
    with serving(sites) if (sites := installed_sites()) else nullcontext(), _desk(desk_port, port, dagster_url) as url:
        typer.echo(f"The desk is at {url}/")
        typer.echo(f"Dagster is starting on {dagster_url}/ with {count} sources. Ctrl-C stops both.")
        _heed_interrupts()
        # Dagster would advise `dg dev`, which knows nothing of this installation.
        dagster = subprocess.Popen([sys.executable, "-W", "ignore:Function `dev_command`", "-m", "dagster", *words])
        for stop in (signal.SIGINT, signal.SIGTERM):
            signal.signal(stop, lambda *_: dagster.terminate())
        raise typer.Exit(dagster.wait())


@app.command()
def daemon() -> None:
    """Keep every source current, with no UI. An installation runs one."""
    from artsdata_assets.deployment.code_server import start_code_server

    typer.echo(f"Starting with {_prepare()} sources.")
    _heed_interrupts()
    # Windows has no socket files.
    workspace = _workspace() if sys.platform == "win32" else start_code_server()
    _become("dagster-daemon", "run", "--workspace", str(workspace))


@app.command()
def webserver(
    host: Annotated[str, typer.Option(help="The address to listen on. The UI asks for no password.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 3000,
) -> None:
    """Serve the Dagster UI, beside `artsdata daemon`."""
    _prepare()
    _heed_interrupts()
    _become("dagster-webserver", "--host", host, "--port", str(port), "--workspace", str(_workspace()))


@app.command()
def worker(concurrency: Annotated[int, typer.Option(min=1, help="Sources to run at once.")] = 4) -> None:
    """Take runs from the daemon through Redis. A worker needs no source files."""
    from artsdata_assets.deployment import queue
    from artsdata_assets.deployment.instance import open_instance
    from artsdata_assets.store import open_store

    if not os.environ.get(queue.VARIABLE):
        raise SettingsError(f"A worker needs {', '.join(queue.SHARED)} and {queue.VARIABLE}, as the daemon has them.")
    with open_instance() as instance:
        from artsdata_assets.deployment.celery import WorkerLauncher, work

        queue.check_queue()
        assert isinstance(instance.run_launcher, WorkerLauncher)
        celery = instance.run_launcher.celery
    # A worker that cannot reach the store would take every run, and fail it.
    open_store().close()
    work(celery, concurrency)


@contextmanager
def _desk(port: int | None, dagster_port: int, dagster_url: str) -> Iterator[str]:
    """Serves the desk and yields its URL, which the processes started meanwhile link to."""
    from artsdata_assets.desk.access import DEFAULT_PORT, Access
    from artsdata_assets.desk.installation import Installation
    from artsdata_assets.desk.server import serving
    from artsdata_assets.store import open_store

    if port == dagster_port:
        raise SettingsError("The desk and the Dagster UI each need a port of their own: change --desk-port.")
    port = port or _free_port(0 if dagster_port == DEFAULT_PORT else DEFAULT_PORT)
    access = Access(port=port, public_url=os.environ.get("ARTSDATA_DESK_URL") or None)
    os.environ["ARTSDATA_DESK_URL"] = access.url
    with open_store() as store, serving(Installation(store, access, dagster_url)):
        yield access.url


def _free_port(preferred: int) -> int:
    try:
        with socket.create_server(("127.0.0.1", preferred)) as listener:
            return int(listener.getsockname()[1])
    except OSError:
        if not preferred:
            raise
        return _free_port(0)


def _prepare() -> int:
    """Makes a partition of each source, and returns their number."""
    from artsdata_assets.assets.partitions import sync_partitions
    from artsdata_assets.deployment import queue
    from artsdata_assets.deployment.instance import open_instance
    from artsdata_assets.sources.catalog import load_catalog

    catalog = load_catalog()
    for problem in catalog.broken.values():
        typer.echo(problem, err=True)
    with open_instance() as instance:
        sync_partitions(instance, catalog)
    if os.environ.get(queue.VARIABLE):
        queue.check_queue()
    return len(catalog.sources)


def _workspace() -> Path:
    from artsdata_assets.deployment.instance import PACKAGE

    return PACKAGE / "workspace.yaml"


def _become(script: str, *words: str) -> NoReturn:
    """Replaces this process, so that a supervisor's signals reach Dagster itself."""
    path = Path(sysconfig.get_path("scripts"), script)
    os.execv(path, [str(path), *words])


def _heed_interrupts() -> None:
    """A script's background job ignores SIGINT. Dagster would inherit that, and then ignore SIGTERM too."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
