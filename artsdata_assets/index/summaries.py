"""The one row that stands for a group of records: a performance, or a place or an agent."""

import sqlite3
from collections.abc import Callable, Iterable
from functools import lru_cache
from itertools import starmap

import msgspec

from artsdata_assets.compare.names import town_key
from artsdata_assets.compare.text import fold
from artsdata_assets.index.database import AMONG, as_list
from artsdata_assets.index.entries import LANGUAGES, Entry
from artsdata_assets.index.model import Entity, Performance, Published
from artsdata_assets.index.queries import terms
from artsdata_assets.knowledge.records import Record
from artsdata_assets.model.moment import moment_of

AS_PLANNED = "EventScheduled"

_town_key = lru_cache(town_key)


def forget(database: sqlite3.Connection, entities: Iterable[int]) -> None:
    numbers = [as_list(entities)]
    database.execute(f"DELETE FROM entities WHERE entity {AMONG}", numbers)
    database.execute(f"DELETE FROM performances WHERE entity {AMONG}", numbers)
    database.execute(f"DELETE FROM roles WHERE performance {AMONG}", numbers)


def write_performances(
    database: sqlite3.Connection, listings: dict[int, list[Entry]], involved: Callable[[Entry], list[int]]
) -> None:
    """`involved` gives the entities that take part in an event. An event with no date is not listed."""
    rows, roles = [], set[tuple[int, int, int]]()
    for entity, entries in listings.items():
        entries = sorted(entries, key=_best_listing_first) if entries[1:] else entries
        if moment_of(entries[0].start).day:
            rows.append(_performance_row(entity, entries))
            roles.update((other, entity, entries[0].over_at) for entry in entries for other in involved(entry))
    database.executemany("INSERT INTO performances VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", sorted(rows))
    database.executemany("INSERT INTO roles VALUES (?, ?, ?)", sorted(roles))


def write_entities(database: sqlite3.Connection, members: dict[int, list[tuple[Entry, Record]]]) -> None:
    """Each record has the identifiers that stewards have granted it."""
    database.executemany("INSERT INTO entities VALUES (?, ?, ?, ?, ?, ?, ?)", starmap(_entity_row, members.items()))


def _performance_row(entity: int, entries: list[Entry]) -> tuple[object, ...]:
    """Takes the best listing first."""
    best, start = entries[0], moment_of(entries[0].start)
    towns = [town for entry in entries for town in entry.towns]
    # A site that says "cancelled" has news that one which says nothing, or "scheduled", may lack.
    status = min((entry.status for entry in entries), key=lambda status: (status in ("", AS_PLANNED), not status))
    sources, ids = tuple(entry.source for entry in entries), tuple(entry.id for entry in entries)

    def summary(language: int) -> bytes:
        name, place = (next(filter(None, (e.labels[language][part] for e in entries)), "") for part in (0, 1))
        town = towns[0] if towns else ""
        return msgspec.json.encode(Performance(best.id, name, best.start, place, town, status, sources, ids))

    is_translated = any(len(set(entry.labels)) > 1 for entry in entries)
    first, *translated = map(summary, range(len(LANGUAGES))) if is_translated else [summary(0)] * len(LANGUAGES)
    return (
        *(start.day, f"{start.clock[11:]} {fold(best.labels[0][0])[:40]}", entity, best.last_day, best.over_at),
        *(_towns(towns), terms(sources)),
        _words([*(text for entry in entries for text in (*entry.names, *entry.keywords)), *towns]),
        *(first, *(None if other == first else other for other in translated)),
    )


def _entity_row(entity: int, members: list[tuple[Entry, Record]]) -> tuple[object, ...]:
    members = sorted(members, key=lambda member: _best_description_first(*member))
    (best, best_record), entries = members[0], [entry for entry, _ in members]
    names = list(dict.fromkeys(name for entry in entries for name in entry.names))
    towns = [town for entry in entries for town in entry.towns]
    summary = Entity(
        id=best.id,
        type=best_record.type,
        name=names[0] if names else "",
        aliases=names[1:],
        town=towns[0] if towns else "",
        identifiers=sorted({identifier for _, record in members for identifier in record.identifiers}),
        records=[Published(entry.source, entry.id) for entry in entries],
    )
    rank = fold(summary.name) or f"~{best.id}"
    filters = _towns(towns), terms(summary.sources), _words([*names, *towns])
    return entity, best.kind, rank, *filters, msgspec.json.encode(summary)


def _best_listing_first(entry: Entry) -> tuple[object, ...]:
    """Prefers a local time, a known town, and a title to which no seller has added words."""
    name = entry.labels[0][0]
    return moment_of(entry.start).doubtfulness, not entry.towns, not name, len(name), entry.source, entry.id


def _best_description_first(entry: Entry, record: Record) -> tuple[object, ...]:
    name = entry.labels[0][0]
    return not name, not record.postal_code, not entry.towns, name.isupper(), name.isascii(), entry.source, entry.id


def _words(texts: Iterable[str]) -> str:
    return " ".join(["", *dict.fromkeys(" ".join(map(fold, texts)).split())])


def _towns(towns: list[str]) -> str:
    return terms(map(_town_key, towns))
