"""Short, lasting names for bytes, for values and for our own code."""

import hashlib
from functools import cache
from pathlib import Path

import msgspec


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def fingerprint(*values: object) -> str:
    """Equal for equal JSON-like values and dataclasses, whatever the order of their keys."""
    return digest(msgspec.json.encode(values, order="sorted"))


@cache
def code_digest(*packages: str) -> str:
    """Changes with any file of these subpackages, even between releases."""
    folders = [Path(__file__).parent / name for name in packages]
    files = sorted(path for folder in folders for path in folder.rglob("*.*") if path.suffix != ".pyc")
    return digest(b"".join(path.read_bytes() for path in files))
