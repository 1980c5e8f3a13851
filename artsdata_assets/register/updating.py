"""What runs and the sensor do with the register."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.digests import fingerprint
from artsdata_assets.graph.filling.register_fills import Supplement
from artsdata_assets.index.database import hashed
from artsdata_assets.knowledge.candidates import candidates_digest, candidates_digests
from artsdata_assets.register import entries
from artsdata_assets.register.entries import CONTENTS, DIGESTS, GAINS, PROGRESS, SCOPE, Filed, Progress
from artsdata_assets.register.model import Gain, Ref, Statement
from artsdata_assets.register.neighbourhood import Neighbourhood, StoredDecisions
from artsdata_assets.store import Store, Table
from artsdata_assets.store.leases import Lease, hold

T = TypeVar("T")


def consult(store: Store, source: str, statements: list[Statement]) -> dict[str, Gain]:
    """Returns, by id, what a source would gain if these were its statements. Writes nothing."""
    decisions = StoredDecisions(store)
    own = _as_filed(store, source, statements, decisions)
    keys = {key for found in own.values() if found for key in found.keys}
    gains = Neighbourhood(store, decisions, keys, own).gains(of=own)
    return dict(sorted(found for ref, found in gains.items() if found and ref.source == source))


def supplements_in(gains: Mapping[str, Gain]) -> dict[str, Supplement]:
    return {key: gain.supplement for key, gain in gains.items() if gain.supplement}


def filed_statements(store: Store, source: str) -> list[Statement]:
    refs = [Ref(source, key) for key in CONTENTS.get(store, SCOPE, source) or ()]
    found = entries.read(store, refs)
    return [found[ref].statement for ref in refs if ref in found]


def file_statements(store: Store, source: str, statements: list[Statement]) -> bool:
    """Makes these a source's statements, under its lease, and returns whether any changed."""
    own = _as_filed(store, source, statements, StoredDecisions(store))
    contents, known = contents_of(own), CONTENTS.get(store, SCOPE, source) or {}
    if contents != known:
        with hold(store, SCOPE) as lease:
            changed = {ref: found for ref, found in own.items() if contents.get(ref.id) != known.get(ref.id)}
            # If this is cut short, whatever the source says next differs from these blanks.
            CONTENTS.put(store, SCOPE, known | {ref.id: "" for ref in changed}, source)
            _update(store, lease, changed)
            _replace(CONTENTS, store, source, contents)
    return contents != known


def follow_decisions(store: Store) -> None:
    """Takes in the decisions that were made or undone since the last update. With none, it only reads."""
    if (PROGRESS.get(store, SCOPE) or Progress()) != _progress(StoredDecisions(store)):
        with hold(store, SCOPE) as lease:
            _update(store, lease, {})


def digest_of(gains: Mapping[str, Gain]) -> str:
    return _digest({key: fingerprint(gain)[:16] for key, gain in gains.items()})


def source_digest(store: Store, source: str) -> str:
    """Returns `digest_of` what a source gains as of its last good version, followed by its `candidates_digest`."""
    return (DIGESTS.get(store, SCOPE, source) or "") + candidates_digest(store, source)


def source_digests(store: Store) -> dict[str, str]:
    """Returns the `source_digest` of each source that gains anything, once decisions are taken in."""
    follow_decisions(store)
    gained, proposed = DIGESTS.in_scope(store, SCOPE), candidates_digests(store)
    return {source: gained.get(source, "") + proposed.get(source, "") for source in gained | proposed}


def _as_filed(
    store: Store, source: str, statements: list[Statement], decisions: StoredDecisions
) -> dict[Ref, Filed | None]:
    """Returns a source's entries, with None for each that must go.

    A thing that has left the site stays while a decision is about it, as other sources may still have it.
    """
    own: dict[Ref, Statement | None] = {statement.ref: statement for statement in statements}
    gone = {Ref(source, key) for key in CONTENTS.get(store, SCOPE, source) or ()} - own.keys()
    own |= dict.fromkeys(gone)
    for ref, kept in entries.read(store, gone & decisions.about.keys()).items():
        own[ref] = replace(kept.statement, decisions=(), showings=(), gives=False, takes="nothing")
    return {ref: Filed(found, sorted(entries.keys_of(found))) if found else None for ref, found in own.items()}


def _update(store: Store, lease: Lease, changed: dict[Ref, Filed | None]) -> None:
    decisions, before = StoredDecisions(store), PROGRESS.get(store, SCOPE) or Progress()
    after, old = _progress(decisions), entries.read(store, changed)
    named = before.decisions | after.decisions
    keys = {hashed(name) for key in before.decisions.keys() ^ after.decisions.keys() for name in named[key]}
    regrouped = keys.union(before.unfinished)
    for ref, found in changed.items():
        own_keys = {key for entry in (old.get(ref), found) if entry for key in entry.keys}
        keys |= own_keys
        if _but_for_showings(old.get(ref)) != _but_for_showings(found):
            regrouped |= own_keys
    keys |= regrouped
    PROGRESS.put(store, SCOPE, replace(before, unfinished=sorted(keys)))
    lease.confirm()
    entries.write(store, old, changed)
    neighbourhood = Neighbourhood(store, decisions, keys, changed)
    lease.confirm()
    _note_gains(store, neighbourhood.gains(of=changed, around=regrouped))
    entries.drop_strays(store, before.unfinished)
    PROGRESS.put(store, SCOPE, after)


def _but_for_showings(entry: Filed | None) -> Filed | None:
    """A hall's events change at most crawls, and that means nothing to the hundreds of halls that share its name."""
    return entry and replace(entry, statement=replace(entry.statement, showings=()))


def _note_gains(store: Store, gains: Mapping[Ref, tuple[str, Gain] | None]) -> None:
    for source, refs in grouped(gains, lambda ref: ref.source).items():
        known = GAINS.get(store, SCOPE, source) or {}
        digests = {key: known[key] for key in known if Ref.at(source, key) not in gains}
        digests |= {key: fingerprint(gain)[:16] for key, gain in filter(None, map(gains.get, refs))}
        _replace(GAINS, store, source, digests)
        _replace(DIGESTS, store, source, _digest(digests))


def _replace(table: Table[T], store: Store, source: str, value: T) -> None:
    """Writes only a change, and keeps no empty value."""
    if (table.get(store, SCOPE, source) or None) == (value or None):
        return
    if value:
        table.put(store, SCOPE, value, source)
    else:
        table.delete(store, SCOPE, source)


def _progress(decisions: StoredDecisions) -> Progress:
    return Progress({decision.id: decision.references for decision in decisions.all})


def contents_of(own: Mapping[Ref, Filed | None]) -> dict[str, str]:
    return {ref.id: fingerprint(found)[:16] for ref, found in own.items() if found}


def _digest(digests: dict[str, str]) -> str:
    return fingerprint(digests)[:16] if digests else ""
