"""Lists decisions with what became of each, and finds the sources that have yet to follow them."""

from collections.abc import Iterator
from datetime import datetime
from functools import cache, cached_property, partial
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from artsdata_assets.compare.grouping import filed, grouped
from artsdata_assets.decisions.log import all_decisions
from artsdata_assets.decisions.model import Decision, Kind, WrittenIn
from artsdata_assets.decisions.overrides import from_overrides
from artsdata_assets.decisions.precedence import prevailing
from artsdata_assets.decisions.wording import sentence
from artsdata_assets.errors import Category
from artsdata_assets.graph.corrections import issues
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.origins import Authorship
from artsdata_assets.pipeline.attempts import JOURNALS, Journal
from artsdata_assets.pipeline.decisions import DecisionsInForce, id_hosts
from artsdata_assets.pipeline.results import CACHED_RESULTS, StageResult, results_of
from artsdata_assets.pipeline.stages import DATABUS_VERSION, RAW_PAGES, TRIMMED_GRAPH
from artsdata_assets.questions.model import item_id
from artsdata_assets.questions.stored import QUESTIONS
from artsdata_assets.register.updating import source_digests
from artsdata_assets.sources.catalog import Catalog
from artsdata_assets.store import Store

State = Literal["waiting", "applied", "stale", "unmatched", "refused", "overruled", "undone"]
_FLAGS: dict[str, State] = {
    issues.UNUSABLE.code: "refused",
    issues.AMBIGUOUS.code: "refused",
    issues.STALE.code: "stale",
    issues.UNMATCHED.code: "unmatched",
    issues.WAITING.code: "unmatched",
    issues.PASSED.code: "unmatched",
    issues.SPARED.code: "unmatched",
}


class _Flag(NamedTuple):
    issue: Issue
    other_source: str
    """Where it was raised, if the register carried the decision there."""

    def in_words(self, language: str) -> str:
        issue = self.issue
        said = issue.kind.fr if language == "fr" else issue.kind.en
        if issue.kind.code == issues.STALE.code:
            said = f"{said} ({issue.property}: {issue.value} → {issue.result})"
        return f"{self.other_source}: {said}" if self.other_source else said


class ListedDecision(Struct):
    id: str
    kind: Kind
    state: State
    message: str
    sources: list[str]
    ids: list[str]
    values: dict[str, Any]
    """By path. None removes the property."""
    identifiers: tuple[str, ...]
    written_in: WrittenIn
    author: str
    time: datetime | None
    reason: str
    undone: Authorship | None
    flags: list[str]
    """What the last build had to say against it."""

    @classmethod
    def of(
        cls, decision: Decision, state: State, flags: tuple[_Flag, ...] = (), language: str = "en"
    ) -> "ListedDecision":
        return cls(
            id=decision.id,
            kind=decision.kind,
            state=state,
            message=sentence(decision, language),
            sources=decision.sources,
            ids=list(dict.fromkeys(subject.id for subject in decision.subjects if subject.id)),
            values={edit.path: edit.value for edit in decision.edits},
            identifiers=decision.identifiers,
            written_in=decision.written_in,
            author=decision.author,
            time=decision.time,
            reason=decision.reason,
            undone=decision.undone,
            flags=[flag.in_words(language) for flag in flags],
        )


class Ledger:
    """The decisions of one moment. A source's state is read only when a decision about it is looked at."""

    def __init__(self, store: Store, catalog: Catalog) -> None:
        self.store, self.catalog = store, catalog
        self.results = cache(partial(results_of, store))
        self.is_current = cache(self._is_current)
        self._flags_in = cache(self._read_flags)
        self._in_force, self._logged = DecisionsInForce.read(store), all_decisions(store)

    def decisions(self, *, source: str | None = None, undone: bool = False) -> list[Decision]:
        """Returns those in files, then the stored ones, oldest first. With `undone`, those taken back too."""
        return [d for d in self._all if (undone or not d.undone) and (not source or source in self._sources_of(d))]

    def stored(self, decision_id: str) -> Decision | None:
        return next((decision for decision in self._logged if decision.id == decision_id), None)

    def listed(self, decision: Decision, language: str = "en") -> ListedDecision:
        sources = self._sources_of(decision)
        flags: tuple[_Flag, ...] = ()
        if decision.undone or decision.id not in self._standing:
            state: State = "undone" if decision.undone else "overruled"
        elif any(map(self.is_waiting, sources)):
            state = "waiting"
        else:
            reached = dict.fromkeys([*sources, *self._sources_that_question(decision)])
            flags = tuple(
                _Flag(issue, "" if name in sources else name)
                for name in reached
                for issue in self._flags_in(name).get(decision.id, ())
            )
            state = _FLAGS[flags[0].issue.kind.code] if flags else "applied"
        return ListedDecision.of(decision, state, flags, language)

    def is_waiting(self, artifact: str) -> bool:
        """Returns whether a source is behind the register or behind decisions, or was stopped while it caught up."""
        source = self.catalog.sources.get(artifact)
        if source is None or RAW_PAGES.name not in self.results(artifact):
            return False
        is_decided = bool(artifact in self._touched or source.overrides)
        if (built := self.results(artifact).get(TRIMMED_GRAPH.name)) is None:
            return is_decided or bool(self._in_force.in_file)
        if built.lags_behind(self._register_digests.get(artifact, "")) or self._was_cut_short(artifact, built):
            return True
        return self._in_force.file_has_changed_for(built) or (is_decided and not self.is_current(artifact))

    def _was_cut_short(self, artifact: str, built: StageResult) -> bool:
        """Returns whether the stages after the crawl have yet to end, and neither a gate nor a failure stops them."""
        journal = JOURNALS.get(self.store, artifact) or Journal()
        journal.note_interruption()
        stops = {failure.category for stage, failure in journal.failures.items() if stage != RAW_PAGES.name}
        if stops:
            return Category.INTERRUPTED in stops
        sent = self.results(artifact).get(DATABUS_VERSION.name)
        return sent is None or sent.started < built.started

    def _is_current(self, artifact: str) -> bool:
        """Returns whether a source's graph was built from its present pages, settings and stored decisions."""
        source, results = self.catalog.sources[artifact], self.results(artifact)
        built = results.get(TRIMMED_GRAPH.name)
        return bool(built and built.inputs == TRIMMED_GRAPH.inputs(source, results, self._in_force.stored(artifact)))

    @cached_property
    def _all(self) -> list[Decision]:
        sources = (self.catalog.sources[name] for name, found in self.catalog.summaries.items() if found.has_overrides)
        overrides = [decision for source in sources for decision in from_overrides(source)]
        return overrides + self._in_force.in_file + self._logged

    @cached_property
    def _register_digests(self) -> dict[str, str]:
        return source_digests(self.store)

    @cached_property
    def _standing(self) -> set[str]:
        return {decision.id for decision in prevailing([decision for decision in self._all if not decision.undone])}

    @cached_property
    def _touched(self) -> set[str]:
        return {name for decision in self._logged for name in decision.sources}

    @cached_property
    def _sources_by_host(self) -> dict[str, list[str]]:
        built = {
            name: found
            for (name, stage), found in CACHED_RESULTS.everywhere(self.store).items()
            if stage == TRIMMED_GRAPH.name
        }
        return filed(built, lambda name: built[name].id_hosts)

    def _sources_of(self, decision: Decision) -> list[str]:
        """Those of `decisions.yml` name no source, and are about any whose ids have their hosts."""
        hosts = id_hosts(subject.id for subject in decision.subjects if not subject.source)
        return decision.sources or sorted({name for host in hosts for name in self._sources_by_host.get(host, ())})

    @cached_property
    def _sources_by_question(self) -> dict[str, list[str]]:
        questions = QUESTIONS.by_scope(self.store)
        return filed(questions, lambda name: [q.id for q in questions[name].asked if q.kind == "stale-decision"])

    def _sources_that_question(self, decision: Decision) -> list[str]:
        """Returns the sources that ask about a decision on a place or an artist, which the register may carry."""
        if all(subject.family == "Event" for subject in decision.subjects):
            return []
        asking = self._sources_by_question.get(item_id("stale-decision", decision.id), ())
        return [name for name in asking if name in self.catalog.sources]

    def _read_flags(self, artifact: str) -> dict[str, list[Issue]]:
        built = self.results(artifact).get(TRIMMED_GRAPH.name)
        found = self.store.get_value(artifact, built.blobs["issues"], list[Issue]) if built else []
        return grouped((issue for issue in found if issue.kind.code in _FLAGS), lambda issue: issue.decision)


def list_decisions(
    store: Store, catalog: Catalog, *, source: str | None = None, undone: bool = False, language: str = "en"
) -> Iterator[ListedDecision]:
    """Yields `Ledger.decisions`, each with its state."""
    ledger = Ledger(store, catalog)
    return (ledger.listed(decision, language) for decision in ledger.decisions(source=source, undone=undone))


def waiting_sources(store: Store, catalog: Catalog) -> list[str]:
    return list(filter(Ledger(store, catalog).is_waiting, catalog.sources))
