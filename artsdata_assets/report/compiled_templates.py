"""Compiled templates, kept where Python keeps compiled modules. Compiling takes ten times as long as rendering."""

from contextlib import suppress
from pathlib import Path
from pickle import UnpicklingError

import jinja2
from jinja2.bccache import Bucket

from artsdata_assets.digests import code_version, fingerprint

FOLDER = Path(__file__).with_name("__pycache__")


class CompiledTemplates(jinja2.FileSystemBytecodeCache):
    def __init__(self, folder: Path = FOLDER) -> None:
        super().__init__(str(folder))

    def get_source_checksum(self, source: str) -> str:
        """The options that our code gives Jinja, such as escaping, are compiled in too."""
        return fingerprint(source, code_version(), jinja2.__version__)

    def load_bytecode(self, bucket: Bucket) -> None:
        with suppress(EOFError, UnpicklingError):  # A power cut left part of a file.
            super().load_bytecode(bucket)

    def dump_bytecode(self, bucket: Bucket) -> None:
        with suppress(OSError):  # The installation is read-only, or its disk is full.
            super().dump_bytecode(bucket)
