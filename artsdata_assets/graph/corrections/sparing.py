"""Lifts a `hide` once its duplicate has merged with the published twin, which the steward meant to keep."""

from collections.abc import Callable, Sequence

from artsdata_assets.decisions.model import Decision
from artsdata_assets.graph.identity.memory import Memory


class Sparing:
    def __init__(
        self,
        merged: dict[str, set[str]],
        decisions: Sequence[Decision],
        memory: Memory,
        earlier_ids: Callable[[Decision], set[str]],
    ) -> None:
        """`merged` has the former ids of each thing that was several in the last build."""
        self._aims = {decision.id: earlier_ids(decision) for decision in decisions if decision.kind == "hide"}
        hidden = set[str]().union(*self._aims.values())
        self._with_published_part = {key for key, former in merged.items() if not former <= hidden}
        self._spared = {key: set(ids) for key, ids in memory.spared.items() if key in self._aims}

    def spared(self, hide: Decision, ids: set[str]) -> set[str]:
        """Returns those of its targets that a decision must leave. A new override of a page means what is there now."""
        if self._aims[hide.id] and (newly := ids & self._with_published_part):
            self._spared.setdefault(hide.id, set()).update(newly)
        return ids & self._spared.get(hide.id, set())

    def remembered(self) -> dict[str, list[str]]:
        return {key: sorted(ids) for key, ids in sorted(self._spared.items())}
