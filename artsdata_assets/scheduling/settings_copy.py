"""A copy of the settings in the store, for workers that share no disk with the files."""

from dataclasses import dataclass
from typing import Any

from artsdata_assets import environment
from artsdata_assets.digests import fingerprint
from artsdata_assets.errors import SettingsError
from artsdata_assets.knowledge.stored_config import copy_config, copy_gates, copy_overrides, has_config, has_files
from artsdata_assets.scheduling.summary_copies import SUMMARY_COPIES
from artsdata_assets.sources.catalog import Catalog, load_catalog
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.settings.fields import VARIABLE, Secret
from artsdata_assets.store import Cache, Store, Table
from artsdata_assets.store.leases import hold

SCOPE = "~settings"


@dataclass(frozen=True)
class SourceCopy:
    settings: dict[str, Any]
    withheld: list[str]
    """Keys whose secret is written out in the file, and so is not copied."""


SOURCE_COPIES = Table("settings", SourceCopy)
_COPIED = Cache("settings_revision", str)
"""Of the catalog that was last copied whole."""


def copy_settings(store: Store, catalog: Catalog) -> None:
    """Copies what this process has files for. A worker has none, and follows what was copied before.

    Raises `SettingsError` for a mistake in `knowledge.yml`, once the sources are copied.
    """
    if has_source_files():
        _copy_sources(store, catalog)
    if has_files() or not has_config(store):
        copy_config(store)


def source_named(store: Store, name: str) -> Source:
    """Returns a source's settings from its file or, on a worker, from their copy."""
    return load_catalog().get(name) if has_source_files() else copied_source(store, name)


def has_source_files() -> bool:
    return environment.sources_folder().is_dir()


def _copy_sources(store: Store, catalog: Catalog) -> None:
    """Parses and copies only the sources that have changed since their last copy."""
    revision = fingerprint([found.revision for found in catalog.summaries.values()], ascii(catalog.broken))
    if _COPIED.get(store, SCOPE) == revision:
        return
    with hold(store, SCOPE):
        _COPIED.delete(store, SCOPE)
        copied = SUMMARY_COPIES.by_scope(store)
        changed = {name: catalog.sources[name] for name, now in catalog.summaries.items() if copied.get(name) != now}
        for name in copied.keys() & changed.keys():  # If this is cut short, the next call does them again.
            SUMMARY_COPIES.delete(store, name)
        copy_gates(store, changed, catalog.broken)
        if changed:
            copy_overrides(store, changed)
        for name in {entry.scope for entry in store.entries(SOURCE_COPIES.kind)} - catalog.summaries.keys():
            SUMMARY_COPIES.delete(store, name)
            SOURCE_COPIES.delete(store, name)
        for name, source in changed.items():
            SOURCE_COPIES.put(store, name, without_secrets(source))
            SUMMARY_COPIES.put(store, name, catalog.summaries[name])
        _COPIED.put(store, SCOPE, revision)


def copied_source(store: Store, name: str) -> Source:
    copy = SOURCE_COPIES.get(store, name)
    if copy is None:
        raise SettingsError(f'There is no source "{name}": its file is broken or gone. See `artsdata status`.')
    if copy.withheld:
        raise SettingsError(
            f"{name}: a worker cannot be given {', '.join(copy.withheld)} as written out in the source file. "
            "Write ${NAME} there instead, and set that variable on the workers."
        )
    return Source.model_validate(copy.settings)


def without_secrets(source: Source) -> SourceCopy:
    written_out = {name for name, value in source if _holds_secret(name, value)}
    settings = source.model_dump(mode="json", exclude=written_out, exclude_defaults=True)
    return SourceCopy(settings, sorted(name.replace("_", "-") for name in written_out))


def _holds_secret(name: str, value: object) -> bool:
    if name == "custom_databus_url":
        return any(sign in str(value) for sign in "@?") and not VARIABLE.search(str(value))
    return isinstance(value, Secret) and not VARIABLE.fullmatch(value)
