"""The installation's lasting Dagster instance, under `ARTSDATA_HOME`."""

import os
import re
from pathlib import Path
from typing import Any

import dagster as dg
import yaml
from filelock import FileLock

from artsdata_assets import environment
from artsdata_assets.files import write_atomically

PACKAGE = Path(__file__).parent
POSTGRES_URL = "ARTSDATA_DAGSTER_POSTGRES_URL"


def open_instance() -> dg.DagsterInstance:
    """Also sets the variables by which Dagster's own processes, started from this one, find the instance."""
    folder = environment.home() / "dagster"
    folder.mkdir(parents=True, exist_ok=True)
    os.environ["DAGSTER_HOME"] = str(folder)
    # Two processes that create the instance's tables at once would both fail.
    with FileLock(folder / ".lock"):
        write_atomically(folder / "dagster.yaml", yaml.safe_dump(_settings()).encode())
        return dg.DagsterInstance.from_config(str(folder))


def _settings() -> dict[str, Any]:
    settings: dict[str, Any] = {}
    for file in (PACKAGE / "dagster.yaml", Path("dagster.yaml")):
        if file.is_file():
            settings |= yaml.safe_load(file.read_bytes()) or {}
    if url := os.environ.get("ARTSDATA_POSTGRES_URL"):
        # Passed by variable, which keeps the password out of the file and out of the UI.
        os.environ[POSTGRES_URL] = re.sub(r"^postgres(ql)?://", "postgresql+psycopg2://", url)
        settings["storage"] = {"postgres": {"postgres_url": {"env": POSTGRES_URL}}}
    return settings
