"""The settings in force, kept in the store: for workers that have no files, and for past days."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any

from artsdata_assets import environment
from artsdata_assets.decisions.log import in_force
from artsdata_assets.decisions.model import Decision
from artsdata_assets.decisions.overrides import from_overrides
from artsdata_assets.decisions.precedence import prevailing
from artsdata_assets.errors import SettingsError
from artsdata_assets.knowledge.config import Config, config_path, load_config
from artsdata_assets.knowledge.versioned_map import VersionedMap
from artsdata_assets.publish.history import last_good_digests
from artsdata_assets.publish.knowledge_gates import SAVED_GATES, Gate, gate_of
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.names import name_of_file
from artsdata_assets.store import Store

# A scope of its own, which is never pruned, because the sensor writes here without the lease.
SCOPE = "~knowledge-plan"


@dataclass(frozen=True)
class StoredSettings:
    config: Config
    gates: dict[str, Gate]
    """Only for the sources that have one."""
    decisions: list[Decision]


_CONFIG: VersionedMap[Any] = VersionedMap("config", object, SCOPE)
_GATES = VersionedMap("gates", Gate, SCOPE)
_OVERRIDES = VersionedMap("overrides", list[Decision], SCOPE)
_OF_IDENTITY = ("merge", "link", "apart")


def today() -> date:
    return datetime.now(UTC).date()


def has_config(store: Store) -> bool:
    return bool(_CONFIG.read(store))


def copy_config(store: Store) -> None:
    _CONFIG.write(store, load_config().model_dump(mode="json", exclude_none=True), today())


def has_files() -> bool:
    """Returns whether this process has the settings' files. A worker has none."""
    return environment.sources_folder().is_dir() or config_path() is not None


def current_config(store: Store) -> Config:
    """Returns the settings in the files or, on a worker or while they hold a mistake, their last copy."""
    with suppress(SettingsError):
        if has_files():
            return load_config()
    return Config.model_validate(_CONFIG.read(store))


def copy_overrides(store: Store, sources: Mapping[str, Source]) -> None:
    """Stores these sources' merges, links and separations. The copies of other sources stay."""
    copies = _OVERRIDES.read(store) | {
        name: [d for d in from_overrides(source) if d.kind in _OF_IDENTITY and d.subjects[0].id]
        for name, source in sources.items()
    }
    _OVERRIDES.write(store, {name: decisions for name, decisions in copies.items() if decisions}, today())


def copy_gates(store: Store, sources: Mapping[str, Source], broken_files: Iterable[str]) -> None:
    """Stores these sources' gates. A source whose file is broken keeps its last gate, or is held if it had none."""
    gates = {name: gate for name, gate in _GATES.read(store).items() if not gate.broken_file}
    gates |= {name: gate_of(source) for name, source in sources.items()}
    if unread := {name_of_file(file): file for file in broken_files if name_of_file(file) not in gates}:
        for name in last_good_digests(store).keys() - gates.keys():
            gates[name] = Gate(broken_file=unread.get(name) or min(unread.values()))
    _GATES.write(store, gates, today())


def settings_in_force(store: Store, as_of: date | None = None) -> StoredSettings:
    """Returns the settings of today or of a past day. Those that had not been copied by then are today's."""
    settings, gates = _CONFIG.read(store), _GATES.read(store)
    if as_of:
        settings, gates = _CONFIG.read(store, as_of) or settings, gates | _GATES.read(store, as_of)
    gates = SAVED_GATES.by_scope(store) | gates
    config = Config.model_validate(settings)
    gates = {name: gate for name, gate in gates.items() if gate != Gate()}
    return StoredSettings(config, gates, identity_decisions(store, config, as_of))


def identity_decisions(store: Store, config: Config, as_of: date | None = None) -> list[Decision]:
    """Returns the merges, links and separations that prevail, wherever they are written."""
    overrides = [decision for _, found in sorted(_OVERRIDES.read(store, as_of).items()) for decision in found]
    stored = [decision for decision in in_force(store, as_of) if decision.kind in _OF_IDENTITY]
    return prevailing(overrides + config.decisions.as_decisions() + stored)
