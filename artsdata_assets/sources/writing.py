"""Writing source files."""

import math
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import yaml

from artsdata_assets import environment
from artsdata_assets.errors import SettingsError
from artsdata_assets.files import write_atomically
from artsdata_assets.sources.folder import source_files
from artsdata_assets.sources.names import name_of_file
from artsdata_assets.sources.parsing import proper_key
from artsdata_assets.sources.settings.text import read_yaml


def existing_sources() -> dict[Path, dict[str | None, Any]]:
    """Returns each source file's keys as written, so that a file with a mistake keeps its name and its site too."""
    sources = {}
    for path in source_files():
        try:
            keys = read_yaml(path, is_ours=False)
        except ValueError:
            keys = None
        sources[path] = {proper_key(key): value for key, value in keys.items()} if isinstance(keys, dict) else {}
    return sources


def taken_names(sources: Mapping[Path, Mapping[str | None, Any]]) -> dict[str, Path]:
    """Returns the file that has each name. Names are in lower case, as some file systems ignore case."""
    return {name.lower(): path for path, keys in sources.items() for name in (path.stem, artifact_of(path, keys))}


def artifact_of(path: Path, keys: Mapping[str | None, Any]) -> str:
    """Returns the name of one of the `existing_sources`."""
    return str(keys.get("artifact") or name_of_file(path))


def write_source(keys: Mapping[str, Any], comments: Iterable[str] = ()) -> Path:
    """Writes a new source file, named after its `artifact`, which must have been validated."""
    return create_source_file(keys["artifact"], as_comments(comments) + as_yaml(keys))


def source_path(artifact: str) -> Path:
    return environment.sources_folder() / f"{artifact}.yml"


def create_source_file(artifact: str, text: str) -> Path:
    """Raises a SettingsError rather than overwrite a file."""
    path = source_path(artifact)
    with _writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    return path


def replace_source_file(path: Path, text: str) -> None:
    """Keeps the file's permissions, as it may hold a secret, and any link that leads to it."""
    with _writing(path):
        write_atomically(path.resolve(), text.encode(), path.stat().st_mode if path.exists() else None)


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SettingsError(f"{path} cannot be written: {error.strerror}.") from None


def as_yaml(keys: Mapping[str, Any]) -> str:
    return str(yaml.dump(dict(keys), Dumper=_Dumper, sort_keys=False, allow_unicode=True, width=math.inf))


def printable(text: str) -> str:
    """Returns one line, with nothing that a terminal or a YAML reader would act on."""
    return "".join(character if character.isprintable() else " " for character in text)


def as_comments(sentences: Iterable[str]) -> str:
    wrapper = textwrap.TextWrapper(110, subsequent_indent="    ", break_long_words=False, break_on_hyphens=False)
    return "".join(f"# {line}\n" for sentence in sentences for line in wrapper.wrap(printable(sentence)))


def as_commented_yaml(keys: Mapping[str, Any]) -> str:
    """Returns keys that take effect once the `# ` before each line is removed."""
    return "".join(f"# {printable(line)}\n" for line in as_yaml(keys).splitlines()) if keys else ""


class _Dumper(yaml.SafeDumper):
    def represent_text(self, text: str) -> yaml.ScalarNode:
        return self.represent_scalar("tag:yaml.org,2002:str", str(text), style="|" if "\n" in text else None)


_Dumper.add_representer(str, _Dumper.represent_text)
