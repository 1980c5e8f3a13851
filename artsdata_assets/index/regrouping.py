"""Writes a source's changed records, and matches them again with only those that they may bear on."""

import sqlite3
from collections.abc import Iterable
from itertools import count
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from artsdata_assets.compare.grouping import filed, grouped
from artsdata_assets.decisions.model import Decision
from artsdata_assets.index import records, summaries
from artsdata_assets.index.database import AMONG, as_list, hashed
from artsdata_assets.index.entries import Entry
from artsdata_assets.index.match_keys import match_keys, profile_key
from artsdata_assets.index.records import Row
from artsdata_assets.index.rulings import applied, note_applied
from artsdata_assets.knowledge.intake.clashes import clashing
from artsdata_assets.knowledge.reconcile.matching import match
from artsdata_assets.knowledge.reconcile.places_and_agents import likely_places, says_nothing_of, telling_profiles
from artsdata_assets.knowledge.reconcile.rulings import Rulings
from artsdata_assets.knowledge.records import Record

PLACES_AND_AGENTS = ("Place", "Agent")
EVENTS = ("Event",)
CROWD = 20
"""A page that more records than this link to may be an agency's."""


class _Member(NamedTuple):
    row: Row
    record: Record
    """As it is compared."""


class Regrouping:
    """One transaction's changes. Places and agents are grouped first, as performances are compared by them."""

    def __init__(self, database: sqlite3.Connection, decided: list[Decision]) -> None:
        self._database, self._decided = database, decided
        same = (decision.references for decision in decided if decision.kind != "apart")
        self._rulings = Rulings(decided)
        self._merged_with = filed(([*map(hashed, references)] for references in same), lambda keys: keys)
        self._unwritten: dict[int, Row] = {}
        self._new_numbers = count(records.last_number(database) + 1)
        changed_rulings = set(decided) ^ set(applied(database))
        self._former_keys = {hashed(name) for ruling in changed_rulings for name in ruling.references}
        self._known: dict[str, dict[str, tuple[int, int]]] = {}

    @property
    def size(self) -> int:
        return len(self._unwritten)

    def replace(self, source: str, entries: list[Entry]) -> None:
        """Makes these the source's records. One that has not changed is left alone."""
        stored = self._database.execute("SELECT entry, row FROM records WHERE source = ?", [source])
        unmatched: dict[bytes, int] = dict(stored)
        encoded = [(entry, msgspec.json.encode(entry)) for entry in entries]
        added = [(entry, data) for entry, data in encoded if unmatched.pop(data, None) is None]
        gone = records.select(self._database, f"row {AMONG}", as_list(unmatched.values()))
        self._remove(gone)
        # A record that is edited keeps its number, so that its namesakes in other sources keep their entity.
        numbers = {row.entry.id: row.number for row in gone}
        for entry, data in added:
            number = numbers.get(entry.id) or next(self._new_numbers)
            self._unwritten[number] = Row(number, entry, data)

    def finish(self) -> None:
        moved = self._group_places_and_agents()
        # Their keys and their roles are made of the entities that have just changed.
        outdated = self._events_involving(moved)
        self._remove(outdated)
        self._unwritten |= {row.number: Row(row.number, row.entry, row.data) for row in outdated}
        self._group_events()
        records.insert(self._database, list(self._unwritten.values()))  # These are never matched.
        note_applied(self._database, self._decided)

    def _remove(self, rows: list[Row]) -> None:
        if rows:
            summaries.forget(self._database, {row.entity for row in rows if row.entity})
            self._former_keys.update(key for row in rows for key in row.match_keys)
            records.delete(self._database, rows)

    def _group_places_and_agents(self) -> list[Row]:
        """Returns the rows that now belong to another entity or venue."""
        groups = self._groups(PLACES_AND_AGENTS)
        likely = likely_places([[record for _, record in group] for group in groups.values()])
        entities, moved = list(groups), []
        for entity, group in groups.items():
            for row, record in group:
                venue = entities[likely[record.id]] if record.id in likely else entity
                if (row.entity, row.venue) != (entity, venue):
                    row.entity, row.venue = entity, venue
                    moved.append(row)
        self._write(moved)
        described = {entity: [(row.entry, record) for row, record in group] for entity, group in groups.items()}
        summaries.write_entities(self._database, described)
        return moved

    def _events_involving(self, rows: list[Row]) -> list[Row]:
        found = []
        for source, own in grouped(rows, lambda row: row.entry.source).items():
            ids = {row.entry.id for row in own}
            events = records.select(self._database, "source = ? AND kind = 'Event'", source)
            found += [row for row in events if not ids.isdisjoint(row.entry.involves)]
        return found

    def _group_events(self) -> None:
        groups, moved = self._groups(EVENTS), []
        for entity, group in groups.items():
            for row, _ in group:
                if row.entity != entity:
                    row.entity = entity
                    moved.append(row)
        self._write(moved)
        listings = {entity: [row.entry for row, _ in group] for entity, group in groups.items()}
        summaries.write_performances(self._database, listings, self._involved)

    def _write(self, moved: list[Row]) -> None:
        records.note_entities(self._database, (row for row in moved if row.number not in self._unwritten))
        new = sorted(row.number for row in moved if row.number in self._unwritten)
        records.insert(self._database, [self._unwritten.pop(number) for number in new])

    def _groups(self, kinds: tuple[str, ...]) -> dict[int, list[_Member]]:
        """Matches the changed records of these kinds with their neighbours, whose summaries it removes.

        Returns each group by its entity.
        """
        members = sorted(self._neighbourhood(kinds), key=lambda member: (member.record.source, member.record.id))
        summaries.forget(self._database, {row.entity for row, _ in members if row.entity})
        displaced = clashing(record for _, record in members)
        for _, record in members:
            record.identifiers = self._rulings.identifiers(record)
            if record.id in displaced.get(record.source, ()):
                record.id = record.key
        by_key = {member.record.key: member for member in members}
        matched = match([record for _, record in members], self._rulings).groups
        groups = ([by_key[record.key] for record in group] for group in matched)
        return {min(row.number for row, _ in group): group for group in groups}

    def _neighbourhood(self, kinds: tuple[str, ...]) -> Iterable[_Member]:
        """Returns the changed rows, those that share or shared a key with them, and so on."""
        arrivals = self._members(row for row in self._unwritten.values() if row.entry.kind in kinds)
        for row, record in arrivals:
            row.match_keys = match_keys(record)
        found: dict[int, _Member] = {}
        keys, followed, silent = set(self._former_keys), set[int](), set[int]()
        while arrivals or keys:
            found |= {member.row.number: member for member in arrivals}
            keys = keys.union(*(row.match_keys for row, _ in arrivals)) - followed
            followed |= keys
            if "Agent" in kinds:
                silent |= self._silent_profiles(keys)
                keys -= silent
            sharing = self._database.execute(f"SELECT DISTINCT row FROM keys WHERE key {AMONG}", [as_list(keys)])
            unseen = as_list(number for (number,) in sharing if number not in found)
            rows = records.select(self._database, f"row {AMONG} AND kind {AMONG}", unseen, as_list(kinds))
            arrivals = self._members(rows)
            merges = (merged for key in keys & self._merged_with.keys() for merged in self._merged_with[key])
            keys = set().union(*merges) - followed
        for _, record in found.values() if silent else ():
            record.profiles = [url for url in record.profiles if profile_key(record, url) not in silent]
        return found.values()

    def _silent_profiles(self, keys: set[int]) -> set[int]:
        """Returns the keys of pages, such as an agency's, that are no evidence whatever has changed.

        Following them would match most artists again at every change.
        """
        crowded = f"SELECT key FROM keys WHERE key {AMONG} GROUP BY key HAVING count(*) > ?"
        silent = set()
        for (key,) in self._database.execute(crowded, [as_list(keys), CROWD]).fetchall():
            rows = records.select(self._database, "row IN (SELECT row FROM keys WHERE key = ? LIMIT ?)", key, CROWD)
            sample = filter(None, (row.entry.record for row in rows))
            if says_nothing_of([r for r in sample if any(profile_key(r, url) == key for url in telling_profiles(r))]):
                silent.add(key)
        return silent

    def _members(self, rows: Iterable[Row]) -> list[_Member]:
        return [_Member(row, self._comparable(row.entry.record)) for row in rows if row.entry.record]

    def _comparable(self, record: Record) -> Record:
        """Returns an event with the numbers of its venues and performers in place of one source's ids for them."""
        if not record.is_dated:
            return record
        known = self._in(record.source)

        def numbered(ids: tuple[str, ...]) -> tuple[str, ...]:
            return tuple([str(known[key][1]) if key in known else key for key in ids])

        return replace(record, locations=numbered(record.locations), performers=numbered(record.performers))

    def _involved(self, entry: Entry) -> list[int]:
        """Returns the entities of an event's places, performers and organizers."""
        known = self._in(entry.source)
        return [known[key][0] for key in entry.involves if key in known]

    def _in(self, source: str) -> dict[str, tuple[int, int]]:
        """Returns the entity and the venue of each place and agent of a source, once those are grouped."""
        if source not in self._known:
            select = f"SELECT id, entity, venue FROM records WHERE source = ? AND kind {AMONG}"
            rows = self._database.execute(select, [source, as_list(PLACES_AND_AGENTS)])
            self._known[source] = {key: (entity, venue) for key, entity, venue in rows}
        return self._known[source]
