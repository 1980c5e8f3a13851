"""Dagster's history on SQLite, with the events of all runs in one file. A file for each has 130 KB of empty tables."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

STORAGE_SECTIONS = {"storage", "run_storage", "event_log_storage", "schedule_storage"}
EVENTS = "history/events"


def storage_settings(home: Path, settings: dict[str, Any]) -> dict[str, Any]:
    """Returns Dagster's storage settings, or none if the user chose some or 0.1.0 began this history."""
    if settings.keys() & STORAGE_SECTIONS or (home / "history/runs/index.db").exists():
        return {}
    storage = {"module": "artsdata_assets.deployment.event_log", "class": "EventLog"}
    return {"event_log_storage": storage | {"config": {"base_dir": str(home / EVENTS)}}}


@contextmanager
def creating_whole(home: Path) -> Iterator[None]:
    """Discards an event log whose creation was cut short, as Dagster never adds tables to a file that exists."""
    unfinished = home / ".creating"
    if unfinished.exists():
        shutil.rmtree(home / EVENTS, ignore_errors=True)
    if not (home / EVENTS / "event_log.db").exists():
        unfinished.touch()
    yield
    unfinished.unlink(missing_ok=True)
