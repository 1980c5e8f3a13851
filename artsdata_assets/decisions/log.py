"""The stored decisions, numbered in the order in which they were made. None is ever deleted.

The decisions of one answer share an entry, under the number of the first. So one write records them all, or undoes
them all, and a process that is killed never leaves half an answer.
"""

from collections.abc import Sequence
from datetime import UTC, date, datetime
from functools import partial

from msgspec.structs import replace

from artsdata_assets.decisions.model import Decision
from artsdata_assets.decisions.refusal import Refusal
from artsdata_assets.model.origins import Authorship
from artsdata_assets.store import Store, Table

SCOPE = "~decisions"
_LOG = Table("decision", Decision)


def all_decisions(store: Store) -> list[Decision]:
    """Returns the log, oldest first, with those that were undone."""
    return [decision for entry in _entries(store) for decision in _unpacked(entry)]


def in_force(store: Store, as_of: date | None = None) -> list[Decision]:
    """Returns the decisions that are not undone, now or at the end of a day in UTC."""

    def has_happened(time: datetime | None) -> bool:
        return time is not None and (as_of is None or time.date() <= as_of)

    made = (decision for decision in all_decisions(store) if has_happened(decision.time))
    return [decision for decision in made if not (decision.undone and has_happened(decision.undone.time))]


def record(store: Store, draft: Decision, *, author: str, reason: str = "") -> Decision:
    """Adds a decision, unchecked, and returns it with its number. Of two made at once, each gets a number."""
    [decision] = record_together(store, [draft], author=author, reason=reason)
    return decision


def record_together(store: Store, drafts: Sequence[Decision], *, author: str, reason: str = "") -> list[Decision]:
    """Adds the decisions of one answer, all or none. They can only be undone together."""
    while True:
        last, now = max((int(decision.id) for decision in all_decisions(store)), default=0), _now()
        numbered = enumerate(drafts, last + 1)
        made = [replace(draft, id=str(number), author=author, time=now, reason=reason) for number, draft in numbered]
        if _LOG.update(store, SCOPE, partial(_unless_taken, _packed(made)), _key(made[0])):
            return made


def undo(store: Store, decision_id: str | None = None, *, author: str, reason: str = "") -> Decision:
    """Takes back a decision, by default the last in force, with the rest of its answer. Returns it."""

    def take_back(entry: Decision | None) -> Decision | None:
        if entry is None or entry.undone:
            return None
        now = _now()
        return _packed([replace(one, undone=Authorship(one.id, author, now, reason)) for one in _unpacked(entry)])

    entries = [entry for entry in _entries(store) if decision_id in (None, entry.id, *(one.id for one in entry.rest))]
    for entry in reversed(entries):
        if not entry.undone and (undone := _LOG.update(store, SCOPE, take_back, _key(entry))):
            return next(one for one in reversed(_unpacked(undone)) if decision_id in (None, one.id))
    if decision_id is None:
        raise Refusal("There is no decision to undo.", "Il n’y a aucune décision à annuler.")
    if entries:
        raise Refusal(f"Decision {decision_id} was undone already.", f"La décision {decision_id} est déjà annulée.")
    raise Refusal(
        f'There is no decision "{decision_id}": see `artsdata decide list`. To undo one in a file, edit the file.',
        f"Il n’y a pas de décision « {decision_id} ». Pour annuler celle d’un fichier, modifiez ce fichier.",
    )


def _entries(store: Store) -> list[Decision]:
    return list(_LOG.in_scope(store, SCOPE).values())


def _packed(answer: list[Decision]) -> Decision:
    return replace(answer[0], rest=tuple(answer[1:]))


def _unpacked(entry: Decision) -> list[Decision]:
    return [replace(entry, rest=()), *entry.rest] if entry.rest else [entry]


def _unless_taken(entry: Decision, taken: Decision | None) -> Decision | None:
    return None if taken else entry


def _key(entry: Decision) -> str:
    return entry.id.zfill(9)


def _now() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)
