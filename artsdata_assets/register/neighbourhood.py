"""Reads the statements that may bear on some others, and works out what the register says of them all."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import chain

from msgspec.structs import replace

from artsdata_assets.compare.authorities import identifier_at
from artsdata_assets.compare.clustering import Cluster, join
from artsdata_assets.compare.grouping import filed, grouped
from artsdata_assets.compare.urls import stated_id
from artsdata_assets.decisions.log import in_force
from artsdata_assets.decisions.model import Decision
from artsdata_assets.decisions.precedence import prevailing
from artsdata_assets.digests import fingerprint
from artsdata_assets.index.database import hashed
from artsdata_assets.register import entries
from artsdata_assets.register.entries import Filed
from artsdata_assets.register.grouping import Thing, things_of
from artsdata_assets.register.model import Gain, Ref, Statement
from artsdata_assets.register.sharing import supplements_of
from artsdata_assets.register.showings import alike_showings
from artsdata_assets.register.suggestions import lookalikes
from artsdata_assets.store import Store


class StoredDecisions:
    """Those in force that bear on the register."""

    def __init__(self, store: Store) -> None:
        decisions = in_force(store)
        self.all = [decision.with_ids(stated_id) for decision in decisions if _bears_on_register(decision)]
        self.about = filed(self.all, lambda decision: set(map(Ref.of, decision.subjects)))
        self._numbers = {decision.id for decision in decisions}
        merges = ([*map(hashed, decision.references)] for decision in self.all if decision.kind == "merge")
        self._merges = filed(merges, lambda keys: keys)

    def with_merged(self, keys: Iterable[int]) -> set[int]:
        """Returns these keys, and those of the ids that were merged with one of them."""
        keys = set(keys)
        return keys.union(*(merged for key in keys & self._merges.keys() for merged in self._merges[key]))

    def without_undone(self, statement: Statement) -> Statement:
        """Returns the site's own word in place of an undone decision's, as its source may not be rebuilt for long."""
        values = (value for found in statement.description.values.values() for value in found)
        undone = [value for value in values if value.decision.isdigit() and value.decision not in self._numbers]
        if not (undone and statement.uncorrected):
            return statement
        identifiers = sorted(set(statement.identifiers) - {identifier_at(value.text) for value in undone})
        return replace(statement, description=statement.uncorrected, uncorrected=None, identifiers=identifiers)


def _bears_on_register(decision: Decision) -> bool:
    is_undated = any(subject.id and subject.family != "Event" for subject in decision.subjects)
    return is_undated and decision.kind in ("fix", "link", "merge", "apart")


class Neighbourhood:
    """The statements under some keys, those that share a key with them, and so on."""

    def __init__(
        self, store: Store, decisions: StoredDecisions, keys: set[int], unfiled: Mapping[Ref, Filed | None]
    ) -> None:
        """`unfiled` stand in for the stored statements. The keys of each must be among `keys`."""
        self._decisions = decisions
        found, followed = dict(unfiled), set[int]()
        while keys := keys - followed:
            followed |= keys
            unseen = set().union(*entries.holders(store, keys).values()) - found.keys()
            arrivals = entries.read(store, unseen)
            found |= dict.fromkeys(unseen) | arrivals
            keys = decisions.with_merged(keys).union(*(entry.keys for entry in arrivals.values()))
        self._gone = [ref for ref, entry in found.items() if not entry]
        self._entries = {ref: entry for ref, entry in found.items() if entry}

    def gains(self, of: Collection[Ref], around: Collection[int] = ()) -> dict[Ref, tuple[str, Gain] | None]:
        """Returns the published id and the gain of some statements, or None for one that gains nothing.

        They are those of the things that have a statement in `of`, and all that are linked to a key in `around`.
        """
        gains: dict[Ref, tuple[str, Gain] | None] = dict.fromkeys(self._gone)
        for refs in self._linked_sets():
            is_whole = any(key in around for ref in refs for key in self._keys(ref))
            if not refs[1:]:
                gains[refs[0]] = None
            elif is_whole or any(ref in of for ref in refs):
                things = self._things(refs)
                wanted = [thing for thing in things if is_whole or any(s.ref in of for s in thing.statements)]
                gains |= self._gains_among(things, wanted)
        return gains

    def _gains_among(self, things: list[Thing], wanted: list[Thing]) -> dict[Ref, tuple[str, Gain] | None]:
        gains: dict[Ref, Gain] = defaultdict(Gain)
        for statement, supplement in (found for t in wanted for found in supplements_of(t, self._decisions.about)):
            gains[statement.ref].supplement = supplement
        for statement, lookalike in chain(lookalikes(things), *map(alike_showings, wanted)):
            if statement.takes != "nothing":
                gains[statement.ref].lookalikes.append(lookalike)
        for gain in gains.values():
            gain.lookalikes.sort(key=fingerprint)
        statements = (statement for thing in wanted for statement in thing.statements)
        return {found.ref: (found.id, gains[found.ref]) if found.ref in gains else None for found in statements}

    def _linked_sets(self) -> Iterable[list[Ref]]:
        """Each set that keys link is grouped by itself, so that it makes no difference what else was read."""
        chains = {ref: Cluster([ref]) for ref in self._entries}
        for sharing in filed(chains, self._keys).values():
            if sharing[1:]:
                join((chains[ref] for ref in sharing), "a key")
        return grouped(chains, lambda ref: chains[ref].current).values()

    def _keys(self, ref: Ref) -> set[int]:
        return self._decisions.with_merged(self._entries[ref].keys)

    def _things(self, refs: list[Ref]) -> list[Thing]:
        statements = [self._decisions.without_undone(self._entries[ref].statement) for ref in refs]
        in_files = {decision.id: decision for found in statements for decision in found.decisions}
        stored = {decision.id: decision for ref in refs for decision in self._decisions.about.get(ref, ())}
        ordered = [in_files[key] for key in sorted(in_files)] + [stored[key] for key in sorted(stored, key=int)]
        return things_of(statements, prevailing(ordered))
