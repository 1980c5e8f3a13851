"""The register's entries in the store. They are written under the lease on `SCOPE`, and read without it."""

from collections.abc import Iterable, Iterator

from msgspec import Struct, field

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
    words = door_keys(statement) | {reference for found in statement.decisions for reference in found.references}
    if statement.type != "Place":
        words |= {f"artist {name_key(name)}" for found in statement.descriptions for name in found.texts("name")}
    return keys | set(map(hashed, words))


def read(store: Store, ref: Ref) -> Filed | None:
    return STATEMENTS.get(store, SCOPE, " ".join(ref))


def holders(store: Store, keys: Iterable[int]) -> Iterator[Ref]:
    return (ref for key in keys for ref in HOLDERS.get(store, SCOPE, str(key)) or ())


def write(store: Store, ref: Ref, old: Filed | None, new: Filed | None) -> None:
    """Replaces a statement. At every moment, it is found under each of its keys."""
    keys = set(new.keys if new else ())
    for key in keys:
        HOLDERS.update(store, SCOPE, lambda refs: None if ref in (refs or ()) else [*(refs or ()), ref], str(key))
    if new:
        STATEMENTS.put(store, SCOPE, new, " ".join(ref))
    else:
        STATEMENTS.delete(store, SCOPE, " ".join(ref))
    for key in set(old.keys if old else ()) - keys:
        _set_holders(store, key, [other for other in holders(store, [key]) if other != ref])


def drop_strays(store: Store, keys: Iterable[int]) -> None:
    """Takes from these keys the statements that no longer have them, as a `write` that was cut short leaves some."""
    for key in keys:
        refs = list(holders(store, [key]))
        if (kept := [ref for ref in refs if (found := read(store, ref)) and key in found.keys]) != refs:
            _set_holders(store, key, kept)


def _set_holders(store: Store, key: int, refs: list[Ref]) -> None:
    if refs:
        HOLDERS.put(store, SCOPE, refs, str(key))
    else:
        HOLDERS.delete(store, SCOPE, str(key))
