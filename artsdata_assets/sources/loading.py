"""Reads one source's file."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.defaults import Defaults, load_defaults
from artsdata_assets.sources.folder import is_defaults_file
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.names import name_of_file
from artsdata_assets.sources.parsing import proper_key
from artsdata_assets.sources.settings.text import read_keys


def load_source(path: Path, overrides: Mapping[str, Any] | None = None, defaults: Defaults | None = None) -> Source:
    """Reads a source's file. `overrides` replace its keys; pass `defaults` to avoid reading them again."""
    if is_defaults_file(path):
        raise SettingsError(f"{path} holds the keys that sources share, and is no source itself.")
    keys = read_keys(path, example="page-url: https://venue.example/")
    overrides = overrides or {}
    replaced = {proper_key(key) for key in overrides} - {None}
    keys = {key: value for key, value in keys.items() if proper_key(key) not in replaced} | dict(overrides)
    if not any(value for key, value in keys.items() if proper_key(key) == "artifact"):
        keys["artifact"] = name_of_file(path)
        if not keys["artifact"]:
            raise SettingsError(
                f"{path}: a source is named after its file, but this name has no Latin letter or digit. "
                "Rename the file, or add a line such as `artifact: my-venue`."
            )
    return (defaults or load_defaults()).source(keys, origin=str(path), folder=path.parent)
