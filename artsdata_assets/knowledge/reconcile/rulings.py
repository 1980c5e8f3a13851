"""The steward's decisions, as they bear on records."""

from collections.abc import Iterable, Iterator, Sequence

from artsdata_assets.compare.authorities import identifier_at
from artsdata_assets.compare.clustering import Labels
from artsdata_assets.compare.grouping import filed
from artsdata_assets.decisions.model import Decision
from artsdata_assets.knowledge.records import Record


class Rulings:
    def __init__(self, decisions: Sequence[Decision]) -> None:
        self._merges = [_names(decision) for decision in decisions if decision.kind in ("merge", "link")]
        self._same = filed(self._merges, lambda references: references)
        self._different = filed((_names(d) for d in decisions if d.kind == "apart"), lambda references: references)
        self._in_file = {s.id for d in decisions if d.written_in == "decisions.yml" for s in d.subjects}

    def identifiers(self, record: Record, found: Iterable[str] = ()) -> list[str]:
        """Returns the record's identifiers and those `found` for it, with any granted and without any denied."""
        granted = _named_with(record, self._same) if self._same else ()
        denied = _named_with(record, self._different) if self._different else ()
        return sorted({*record.identifiers, *found, *granted}.difference(denied))

    def same(self, records: list[Record]) -> Iterator[list[int]]:
        """Yields, for each merge or link, the positions of the records that it joins."""
        bearers = _bearers(records) if self._same else {}
        for references in self._merges:
            named = [n for reference in references if not identifier_at(reference) for n in bearers.get(reference, ())]
            # An identifier may be on a company and on its hall, and the decision is about only one of them.
            others = [n for reference in references if identifier_at(reference) for n in bearers.get(reference, ())]
            for kind in sorted({records[n].kind for n in named or others}):
                yield named + [n for n in others if records[n].kind == kind]

    def barriers(self, record: Record) -> Labels:
        """Returns a label for each `apart` that names the record. Its value is what that decision calls it."""
        mine = _references(record) if self._different else set()
        decisions = (references for reference in mine for references in self._different.get(reference, ()))
        return {tuple(references): mine.intersection(references) for references in decisions}

    def unused(self, records: list[Record]) -> list[str]:
        """Returns the IRIs in `decisions.yml` that no record has. A stored decision's ids were checked."""
        return sorted(self._in_file - {name for record in records for name in record.ids})


def _names(decision: Decision) -> list[str]:
    """Returns a decision's references. Sources may share an id, so a thing goes by its record's key if it can."""
    things = (f"{subject.source} {subject.id}".lstrip() for subject in decision.subjects)
    return [*things, *decision.identifiers]


def _named_with(record: Record, decisions: dict[str, list[list[str]]]) -> set[str]:
    """Returns the identifiers that share a decision with the record."""
    together = (references for name in _own_names(record) for references in decisions.get(name, ()))
    return {other for references in together for other in references if identifier_at(other)} - set(record.ids)


def _own_names(record: Record) -> set[str]:
    return {*record.ids, record.key, record.former_key}


def _references(record: Record) -> set[str]:
    return _own_names(record).union(record.identifiers)


def _bearers(records: list[Record]) -> dict[str, list[int]]:
    """Returns the positions of the records that each reference names."""
    return filed(range(len(records)), lambda n: _references(records[n]))
