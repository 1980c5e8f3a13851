"""`sources/_defaults.yml`: the keys that every source gets unless it sets them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter, ValidationError

from artsdata_assets import environment
from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.folder import is_defaults_file
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.parsing import field_of, mistakes_in_each, parse_source
from artsdata_assets.sources.settings.mistakes import Mistake, MistakesError
from artsdata_assets.sources.settings.text import read_keys

OF_ONE_SOURCE = ("artifact", "page_url", "artifact_file", "download_url", "overrides", "metadata_config")
ALSO_REPLACES = {"repository": "publish_folder", "publish_folder": "repository", "timezone": "default_timezone"}
"""A source that sets the first field of a pair does not inherit the second either."""


@dataclass(frozen=True)
class Defaults:
    keys: dict[str, Any] = field(default_factory=dict)
    path: Path | None = None

    def source(self, keys: Mapping[str, Any], *, origin: str, folder: Path = Path()) -> Source:
        """Parses a source's keys, with the defaults for the others. A key with no value turns its default off."""
        inherited = self._inherited_by(keys)
        origin = f"{origin} (with {self.path})" if inherited else origin
        return parse_source(inherited | dict(keys), origin=origin, folder=folder)

    def _inherited_by(self, keys: Mapping[str, Any]) -> dict[str, Any]:
        own = {field_of(key): value for key, value in keys.items()} if self.keys else {}
        if _is_off(own.get("use_defaults")):
            return {}
        replaced = {*own, *(other for name, other in ALSO_REPLACES.items() if name in own)}
        return {key: value for key, value in self.keys.items() if field_of(key) not in replaced}


def load_defaults() -> Defaults:
    """Reads the defaults, if there is such a file. Raises a `SettingsError` that names it for any mistake."""
    paths = sorted(filter(is_defaults_file, environment.sources_folder().glob("_*")))
    if not paths:
        return Defaults()
    if len(paths) > 1:
        raise SettingsError(f"{paths[0]} and {paths[1]} both hold defaults: keep one")
    [path] = paths
    keys = read_keys(path, example="timezone: America/Toronto", may_be_empty=True)
    own = [key for key in keys if field_of(key) in OF_ONE_SOURCE]
    mistakes = [Mistake(key, "sources cannot share it; move it to a source's own file") for key in own]
    mistakes += mistakes_in_each({key: value for key, value in keys.items() if key not in own}, path.parent)
    if mistakes:
        raise MistakesError(path, mistakes)
    # A source's own `timezone` beats the venue's address. One that is shared by many must not.
    return Defaults({"default-timezone" if field_of(k) == "timezone" else k: v for k, v in keys.items()}, path)


def _is_off(value: object) -> bool:
    try:
        return value is not None and not TypeAdapter(bool).validate_python(value)
    except ValidationError:
        return False
