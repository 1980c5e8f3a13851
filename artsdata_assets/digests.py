"""Short, lasting names for bytes and for values."""

import hashlib

import msgspec


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def fingerprint(*values: object) -> str:
    """Equal for equal JSON-like values and dataclasses, whatever the order of their keys."""
    return digest(msgspec.json.encode(values, order="sorted"))
