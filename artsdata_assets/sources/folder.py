"""Which files of the sources folder are sources, and which hold the defaults."""

import os
from pathlib import Path

from artsdata_assets import environment

SUFFIXES = (".yml", ".yaml")
DEFAULTS_NAMES = ("_defaults.yml", "_defaults.yaml")


def is_defaults_file(path: Path) -> bool:
    return path.name.lower() in DEFAULTS_NAMES


def file_names() -> tuple[list[str], list[str]]:
    """Returns the names of the sources' files, and those of the defaults' files, in order."""
    try:
        names = sorted(os.listdir(environment.sources_folder()))  # noqa: PTH208
    except OSError:
        return [], []
    ours = [name for name in names if name.lower().endswith(SUFFIXES) and not name.startswith((".", "~"))]
    defaults = [name for name in ours if name.lower() in DEFAULTS_NAMES]
    return [name for name in ours if name not in defaults], defaults


def source_files() -> list[Path]:
    folder = environment.sources_folder()
    return [folder / name for name in file_names()[0]]
