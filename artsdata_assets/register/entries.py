"""The register's entries in the store. They are written under the lease on `SCOPE`, and read without it."""

from collections.abc import Iterable, Mapping

from msgspec import Struct, field

from artsdata_assets.compare.grouping import filed
from artsdata_assets.compare.names import name_key
from artsdata_assets.index.database import hashed
from artsdata_assets.index.match_keys import match_keys
from artsdata_assets.register.model import Ref, Statement
from artsdata_assets.register.suggestions import door_keys
from artsdata_assets.store import Store, Table

SCOPE = "~register"


class Filed(Struct):
    statement: Statement
    keys: list[int]
    """Those that it is found under. An upgrade may give it others."""


class Progress(Struct):
    decisions: dict[str, list[str]] = field(default_factory=dict)
    """The ids that each stored decision names, for those that the entries follow."""
    unfinished: list[int] = field(default_factory=list)
    """The keys of an update that has begun. If it is cut short, the next one takes them over."""


STATEMENTS = Table("register_statement", Filed)
HOLDERS = Table("register_key", list[Ref])
"""The statements under each key."""
CONTENTS = Table("register_contents", dict[str, str])
"""By source: a digest of each of its statements, by id."""
GAINS = Table("register_gains", dict[str, str])
"""By source: a digest of each of its gains, by id."""
DIGESTS = Table("register_digest", str)
"""By source: a digest of its `GAINS`, which is all that the sensor reads."""
PROGRESS = Table("register_progress", Progress)


def keys_of(statement: Statement) -> set[int]:
    """Returns keys such that statements which share none, and that no stored decision joins, are unrelated."""
    keys = {key for record in statement.records() for key in match_keys(record)}
    words = {reference for found in statement.decisions for reference in found.references}
    if statement.type == "Place":
        words |= door_keys(statement)
    else:
        words |= {f"artist {name_key(name)}" for found in statement.descriptions for name in found.texts("name")}
    return keys | set(map(hashed, words))


def read(store: Store, refs: Iterable[Ref]) -> dict[Ref, Filed]:
    """Returns those that are filed."""
    return {found.statement.ref: found for found in STATEMENTS.get_many(store, SCOPE, map(" ".join, refs)).values()}


def holders(store: Store, keys: Iterable[int]) -> dict[int, list[Ref]]:
    return {int(key): refs for key, refs in HOLDERS.get_many(store, SCOPE, map(str, keys)).items()}


def write(store: Store, old: Mapping[Ref, Filed], new: Mapping[Ref, Filed | None]) -> None:
    """Replaces statements, or removes them. At every moment, each is found under each of its keys."""
    written = {ref: found for ref, found in new.items() if found}
    arriving = filed(written, lambda ref: written[ref].keys)
    leaving = filed(old, lambda ref: set(old[ref].keys).difference(written[ref].keys if ref in written else ()))
    before = holders(store, arriving.keys() | leaving.keys())
    during = before | {key: list(dict.fromkeys([*before.get(key, ()), *refs])) for key, refs in arriving.items()}
    HOLDERS.put_many(store, SCOPE, {str(key): refs for key, refs in during.items() if refs != before.get(key)})
    STATEMENTS.put_many(store, SCOPE, {" ".join(ref): found for ref, found in written.items()})
    for ref in new.keys() - written.keys():
        STATEMENTS.delete(store, SCOPE, " ".join(ref))
    for key, gone in leaving.items():
        _set_holders(store, key, [ref for ref in during.get(key, ()) if ref not in gone])


def drop_strays(store: Store, keys: Iterable[int]) -> None:
    """Takes from these keys the statements that no longer have them, as a `write` that was cut short leaves some."""
    for key, refs in holders(store, keys).items():
        found = read(store, refs)
        if (kept := [ref for ref in refs if ref in found and key in found[ref].keys]) != refs:
            _set_holders(store, key, kept)


def _set_holders(store: Store, key: int, refs: list[Ref]) -> None:
    if refs:
        HOLDERS.put(store, SCOPE, refs, str(key))
    else:
        HOLDERS.delete(store, SCOPE, str(key))
