"""Lasting ids for groups of records.

The ledger notes the entity of every record and identifier. A group takes the oldest id that its records had.
When a group splits, the larger part keeps the id.
"""

from collections import Counter
from collections.abc import Iterator
from datetime import date
from itertools import count

from msgspec import Struct

from artsdata_assets.digests import digest
from artsdata_assets.knowledge.records import Record


class Name(Struct, frozen=True, order=True, array_like=True, gc=False):
    since: date
    id: str


class Naming(Struct):
    ids: list[str]
    """In the order of the groups."""
    ledger: dict[str, Name]
    successors: dict[str, str]
    """The id that took over from each one that a merge retired."""


def name_groups(groups: list[list[Record]], ledger: dict[str, Name], successors: dict[str, str], today: date) -> Naming:
    claims = sorted(claim for number, group in enumerate(groups) for claim in _claims(number, group, ledger))
    names: dict[int, Name] = {}
    taken: set[str] = set()
    for *_, name, _, _, number in claims:
        if number not in names and name.id not in taken:
            names[number] = name
            taken.add(name.id)
    for number, group in enumerate(groups):
        if number not in names:
            founder = min(record.key for record in group)
            names[number] = Name(today, next(new for n in count() if (new := _mint(founder, n)) not in taken))
            taken.add(names[number].id)
    retired = {name.id: names[number].id for *_, name, _, _, number in claims if name.id not in taken}
    successors = {old: retired.get(new, new) for old, new in (successors | retired).items() if old not in taken}
    return Naming([names[n].id for n in range(len(groups))], _updated(ledger, groups, names, retired), successors)


def _claims(number: int, group: list[Record], ledger: dict[str, Name]) -> Iterator[tuple[bool, Name, int, bool, int]]:
    """The ids that a group has a right to, as tuples that sort the best claim first.

    Identifiers count only for a group of new records, as when a site changes all its IRIs.
    """
    known = [ledger[record.key] for record in group if record.key in ledger]
    if len(known) == len(group) == 1:
        yield False, known[0], -1, _mint(group[0].key) != known[0].id, number
    elif held := known or [ledger[key] for key in _identifier_keys(group) if key in ledger]:
        founded = {_mint(record.key) for record in group}
        yield from ((not known, name, -votes, name.id not in founded, number) for name, votes in Counter(held).items())


def _updated(
    ledger: dict[str, Name], groups: list[list[Record]], names: dict[int, Name], retired: dict[str, str]
) -> dict[str, Name]:
    present = {record.key: names[number] for number, group in enumerate(groups) for record in group}
    present |= {key: names[number] for number, group in enumerate(groups) for key in _identifier_keys(group)}
    by_id = {name.id: name for name in names.values()}
    # A record that is gone and that founded its entity needs no entry: on its return it would mint the same id.
    absent = {
        key: by_id[retired[name.id]] if name.id in retired else name
        for key, name in ledger.items()
        if key not in present and (name.id in by_id or name.id in retired or _mint(key) != name.id)
    }
    return absent | present


def _identifier_keys(group: list[Record]) -> list[str]:
    return [f"{record.kind}:{name}" for record in group if record.sort != "Event" for name in record.identifiers]


def _mint(key: str, attempt: int = 0) -> str:
    return digest(f"{key} {attempt}".encode())[:16]
