"""The installation's lasting Dagster instance: under `ARTSDATA_HOME`, or shared between machines."""

import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

import dagster as dg
import yaml
from filelock import FileLock
from sqlalchemy.exc import OperationalError

from artsdata_assets import environment
from artsdata_assets.deployment import postgres, queue, sqlite
from artsdata_assets.errors import SettingsError, StoreError
from artsdata_assets.files import write_atomically

PACKAGE = Path(__file__).parents[1]


def open_instance() -> dg.DagsterInstance:
    """Opens the instance, and sets the variables by which the Dagster processes started from this one find it."""
    postgres_url = os.environ.get("ARTSDATA_POSTGRES_URL")
    # A worker reads these settings at each run, so a command in a shell that lacks the variable must not replace them.
    folder = environment.home() / ("dagster-postgres" if postgres_url else "dagster")
    folder.mkdir(parents=True, exist_ok=True)
    os.environ["DAGSTER_HOME"] = str(folder)
    settings = _read(PACKAGE / "dagster.yaml") | _read(Path("dagster.yaml"))
    if os.environ.get(queue.VARIABLE):
        settings |= queue.launcher_settings(settings.get("run_monitoring") or {})
    if most := os.environ.get("ARTSDATA_MAX_RUNS"):
        settings |= _run_limit(most, settings.get("concurrency") or {})
    # Two processes that create the instance's tables at once would both fail.
    with history_explained(), FileLock(folder / ".lock"), ExitStack() as guards:
        if postgres_url:
            settings |= postgres.storage_settings(postgres_url)
            guards.enter_context(postgres.opening_alone(postgres_url))
        elif storage := sqlite.storage_settings(folder, settings):
            settings |= storage
            guards.enter_context(sqlite.creating_whole(folder))
        write_atomically(folder / "dagster.yaml", yaml.safe_dump(settings).encode())
        try:
            instance = dg.DagsterInstance.from_config(str(folder))
        except dg.DagsterInvalidConfigError as error:
            paths = sorted({":".join(problem.stack.levels) or "its top level" for problem in error.errors})
            raise SettingsError(f"dagster.yaml has settings that Dagster refuses, in {', '.join(paths)}.") from None
        # A kill could leave 0.1.0's event log without its tables. Dagster adds them at a read, not at every write.
        instance.get_asset_keys(limit=1)
        return instance


@contextmanager
def history_explained() -> Iterator[None]:
    """Turns a full disk, or a PostgreSQL server that goes away, into a `StoreError`."""
    try:
        yield
    except OperationalError as error:
        reason = str(error.orig).strip().partition("\n")[0]
        raise StoreError(
            f"Dagster's history cannot be written: {reason}. Check free space, or the PostgreSQL server, and run again."
        ) from None


def _read(file: Path) -> dict[str, Any]:
    try:
        settings = yaml.safe_load(file.read_bytes()) if file.is_file() else None
    except yaml.YAMLError:
        raise SettingsError(f"{file} is not valid YAML.") from None
    if not isinstance(settings, dict | None):
        raise SettingsError(f"{file} must hold sections of Dagster's settings, such as `concurrency:`.")
    return settings or {}


def _run_limit(most: str, concurrency: dict[str, Any]) -> dict[str, Any]:
    if not most.strip().isdecimal() or int(most) < 1:
        raise SettingsError("ARTSDATA_MAX_RUNS must be a whole number, 1 or more.")
    runs = (concurrency.get("runs") or {}) | {"max_concurrent_runs": int(most)}
    return {"concurrency": concurrency | {"runs": runs}}
