"""Writing new source files. None is ever overwritten."""

import math
import textwrap
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

import yaml

from artsdata_assets import environment
from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.catalog import source_files
from artsdata_assets.sources.parsing import proper_key
from artsdata_assets.sources.settings.text import parse_yaml, read_text


def existing_sources() -> dict[Path, dict[str | None, Any]]:
    """The keys of each source file as written, so that a file with a mistake keeps its name and its site too."""
    sources = {}
    for path in source_files():
        try:
            keys = parse_yaml(read_text(path))
        except ValueError:
            keys = None
        sources[path] = {proper_key(key): value for key, value in keys.items()} if isinstance(keys, dict) else {}
    return sources


def taken_names(sources: Mapping[Path, Mapping[str | None, Any]]) -> dict[str, Path]:
    """In lower case, as some file systems make no difference."""
    return {
        str(name).lower(): path for path, keys in sources.items() for name in (path.stem, keys.get("artifact")) if name
    }


def write_source(keys: Mapping[str, Any], comments: Iterable[str] = ()) -> Path:
    """`keys` has a valid `artifact`, which names the file."""
    path = environment.sources_folder() / f"{keys['artifact']}.yml"
    text = "".join(map(_as_comment, comments)) + as_yaml(keys)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise SettingsError(f"{path} cannot be written: {error.strerror}.") from None
    return path


def as_yaml(keys: Mapping[str, Any]) -> str:
    return str(yaml.dump(dict(keys), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=math.inf))


def printable(text: str) -> str:
    """One line, with nothing that a terminal or a YAML reader would act on."""
    return "".join(character if character.isprintable() else " " for character in text)


def _as_comment(text: str) -> str:
    lines = textwrap.wrap(
        printable(text), 110, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False
    )
    return "".join(f"# {line}\n" for line in lines)


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", str(text), style="|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)
