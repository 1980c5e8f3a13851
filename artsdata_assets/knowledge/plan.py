"""The settings in force, kept in the store: for workers that have no files, and for past days."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from artsdata_assets import environment
from artsdata_assets.knowledge.config import Config, config_path, load_config
from artsdata_assets.knowledge.journal import Journal
from artsdata_assets.sources.catalog import Catalog
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.settings.validation import ValidationSettings
from artsdata_assets.store import Store

# A scope of its own, which is never pruned, because the sensor writes here without the lease.
SCOPE = "~knowledge-plan"


@dataclass(frozen=True)
class Gate:
    """What a source's settings ask of its versions."""

    shex: str | None = None
    drop_under: dict[str, Any] | None = None
    """The validation settings of a pushed file whose violating entities are dropped. A crawl has dropped its own."""


@dataclass(frozen=True)
class Plan:
    config: Config
    gates: dict[str, Gate]
    """Only for the sources that have one."""


_CONFIG: Journal[Any] = Journal("config", object, SCOPE)
_GATES = Journal("gates", Gate, SCOPE)


def today() -> date:
    return datetime.now(UTC).date()


def adopt_config(store: Store) -> None:
    _CONFIG.write(store, load_config().model_dump(mode="json", exclude_none=True), today())


def adopt_gates(store: Store, catalog: Catalog) -> None:
    """A source whose file is broken or gone keeps the gate that it had."""
    gates = _GATES.read(store) | {name: _gate(source) for name, source in catalog.sources.items()}
    _GATES.write(store, {name: gate for name, gate in gates.items() if gate != Gate()}, today())


def has_settings_files() -> bool:
    """False on a worker, which follows what the daemon or the command adopted."""
    return environment.sources_folder().is_dir() or config_path() is not None


def plan_in_force(store: Store, as_of: date | None = None) -> Plan:
    """For a day before the first build, today's."""
    settings = _CONFIG.read(store, as_of)
    if as_of and not settings:
        return plan_in_force(store)
    return Plan(Config.model_validate(settings), _GATES.read(store, as_of))


def _gate(source: Source) -> Gate:
    if source.crawls or source.on_violation != "drop":
        return Gate(source.shex)
    return Gate(source.shex, source.model_dump(mode="json", include=set(ValidationSettings.model_fields)))
