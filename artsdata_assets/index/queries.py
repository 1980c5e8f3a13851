"""Reads the index. What a person typed is only ever a bound value, compared as text."""

import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from datetime import date, datetime

import msgspec

from artsdata_assets.compare.names import town_key
from artsdata_assets.compare.text import fold
from artsdata_assets.errors import SettingsError
from artsdata_assets.index.database import AMONG, as_list, hashed, page_key, part_key
from artsdata_assets.index.model import Entity, EntityKind, EventFilter, Performance, Published

MAX_SEARCH_LENGTH = 500
_WITH_KEY = "row IN (SELECT row FROM keys WHERE key = ?)"
_WITH_ID = f"{_WITH_KEY} AND id = ?"
_ENTITY_WITH_ID = f"SELECT entity FROM records WHERE {_WITH_ID} AND ? IN ('', source)"

_Condition = tuple[str, Sequence[object]]
_performance = msgspec.json.Decoder(Performance).decode
_entity = msgspec.json.Decoder(Entity).decode


def terms(values: Iterable[str]) -> str:
    """Returns values as one text, in which the text of any one of them is found only whole."""
    return "".join(f"\n{value}\n" for value in dict.fromkeys(values))


class Index:
    """Made by `open_index`. `language` is `en`, `fr`, or empty for whichever a site gives first."""

    def __init__(self, database: sqlite3.Connection, problems: list[str]) -> None:
        self._database = database
        self.problems = problems
        """Sentences that say what could not be taken in."""

    def sources(self) -> list[str]:
        return [name for (name,) in self._database.execute("SELECT name FROM sources ORDER BY name")]

    def performances(
        self, wanted: EventFilter, *, language: str = "", limit: int | None = None, offset: int = 0
    ) -> Iterator[Performance]:
        """Yields performances by day, time and name."""
        select = f"SELECT {_summary_in(language)} FROM performances"
        rows = self._select(select, _event_conditions(wanted), "ORDER BY day, rank, entity", limit, offset)
        return (_performance(summary) for (summary,) in rows)

    def count_performances(self, wanted: EventFilter) -> int:
        return int(self._select("SELECT count(*) FROM performances", _event_conditions(wanted)).fetchone()[0])

    def days(self, wanted: EventFilter) -> dict[date, int]:
        """Returns how many performances start on each day, in order."""
        rows = self._select("SELECT day, count(*) FROM performances", _event_conditions(wanted), "GROUP BY day")
        return {date.fromisoformat(day): count for day, count in rows}

    def performance(self, event_id: str, *, source: str = "", language: str = "") -> Performance | None:
        """Returns the performance that has this id in any of its sources."""
        select = f"SELECT {_summary_in(language)} FROM performances"
        rows = self._select(select, [_is_entity_of(event_id, source)])
        return next((_performance(summary) for (summary,) in rows), None)

    def entities(
        self,
        kind: EntityKind,
        *,
        text: str = "",
        town: str = "",
        sources: Sequence[str] = (),
        limit: int | None = None,
        offset: int = 0,
    ) -> list[Entity]:
        """Returns places, or people and organizations, by name."""
        return self._entities([("kind = ?", [kind]), *_conditions(text, town, sources)], limit, offset)

    def count_entities(self, kind: EntityKind, *, text: str = "", town: str = "", sources: Sequence[str] = ()) -> int:
        conditions = [("kind = ?", [kind]), *_conditions(text, town, sources)]
        return int(self._select("SELECT count(*) FROM entities", conditions).fetchone()[0])

    def entity(self, entity_id: str, *, source: str = "") -> Entity | None:
        """Returns the place or agent that has this id in any of its sources."""
        return next(iter(self._entities([_is_entity_of(entity_id, source)])), None)

    def with_id(self, thing_id: str) -> list[Published]:
        """Returns each source's record that has this id."""
        return self._records((_WITH_ID, [hashed(thing_id), _as_unicode(thing_id)]))

    def owners(self, part_id: str) -> list[Published]:
        """Returns the records to which an offer, an address or another part belongs."""
        return self._records((_WITH_KEY, [part_key(part_id)]))

    def on_page(self, url: str) -> list[Published]:
        """Returns the records that have this URL, or were read from it."""
        return self._records((_WITH_KEY, [page_key(url)]))

    def named(self, text: str) -> list[Published]:
        """Returns the records of any type that have this text in a name."""
        scan = "SELECT row FROM records INDEXED BY records_by_names WHERE instr(names, ?)"
        return self._records((f"row IN ({scan})", [fold(_checked(text))]))

    def _records(self, condition: _Condition) -> list[Published]:
        rows = self._select("SELECT source, id FROM records", [condition], "ORDER BY +source, start, id")
        return list(map(Published._make, rows))

    def _entities(self, conditions: list[_Condition], limit: int | None = None, offset: int = 0) -> list[Entity]:
        rows = self._select("SELECT entity, summary FROM entities", conditions, "ORDER BY rank", limit, offset)
        found = {number: _entity(summary) for number, summary in rows}
        for number, entity in found.items():
            count = "SELECT count(*) FROM roles WHERE entity = ? AND over_at > ?"
            (entity.upcoming,) = self._database.execute(count, [number, time.time()]).fetchone()
        return list(found.values())

    def _select(
        self, select: str, conditions: list[_Condition], order: str = "", limit: int | None = None, offset: int = 0
    ) -> sqlite3.Cursor:
        where = " AND ".join(condition for condition, _ in conditions) or "TRUE"
        values = [value for _, values in conditions for value in values]
        page = [-1 if limit is None else limit, offset]
        return self._database.execute(f"{select} WHERE {where} {order} LIMIT ? OFFSET ?", values + page)


def _summary_in(language: str) -> str:
    return f"coalesce({language}, summary)" if language in ("en", "fr") else "summary"


def _event_conditions(wanted: EventFilter) -> list[_Condition]:
    conditions: list[_Condition] = []
    if wanted.first_day:
        conditions.append(("last_day >= ?", [wanted.first_day.isoformat()]))
    elif not (wanted.last_day and wanted.last_day < datetime.now().astimezone().date()):
        conditions.append(("over_at > ?", [time.time()]))
    if wanted.last_day:
        conditions.append(("day <= ?", [wanted.last_day.isoformat()]))
    if wanted.involving:
        is_involved, values = _is_entity_of(wanted.involving)
        conditions.append((f"entity IN (SELECT performance FROM roles WHERE {is_involved})", values))
    return conditions + _conditions(wanted.text, wanted.town, wanted.sources)


def _conditions(text: str, town: str, sources: Sequence[str]) -> list[_Condition]:
    # Some scripts have no spaces, so their words may begin anywhere.
    words = dict.fromkeys(f" {word}" if word.isascii() else word for word in fold(_checked(text)).split())
    conditions: list[_Condition] = [("instr(words, ?)", [word]) for word in words]
    if town.strip():
        conditions.append(("instr(towns, ?)", [terms([town_key(_checked(town))])]))
    if len(sources) == 1:
        conditions.append(("instr(sources, ?)", [terms(sources)]))
    elif sources:
        conditions.append((f"+entity IN (SELECT entity FROM records WHERE source {AMONG})", [as_list(sources)]))
    return conditions


def _is_entity_of(thing_id: str, source: str = "") -> _Condition:
    return f"entity IN ({_ENTITY_WITH_ID})", [hashed(thing_id), _as_unicode(thing_id), _as_unicode(source)]


def _checked(text: str) -> str:
    if len(text) > MAX_SEARCH_LENGTH:
        raise SettingsError(f"A search may have {MAX_SEARCH_LENGTH} characters at most.")
    return _as_unicode(text)


def _as_unicode(text: str) -> str:
    """Replaces what a terminal in another encoding gives, which SQLite would refuse."""
    return text.encode(errors="replace").decode()
