"""A decision as the desk tells it: what was decided, in plain words, and where it stands."""

from collections.abc import Callable
from contextlib import ExitStack
from dataclasses import dataclass
from functools import cache
from typing import Any

from artsdata_assets.compare.authorities import ARTSDATA, ISNI, WIKIDATA, authority_of
from artsdata_assets.compare.grouping import grouped
from artsdata_assets.deciding.listing import Ledger, ListedDecision
from artsdata_assets.deciding.progress import Progress, progress_of
from artsdata_assets.decisions.model import Decision, Edit, Subject
from artsdata_assets.desk.wording import Words
from artsdata_assets.graph.corrections.editing import takes_things
from artsdata_assets.index import Index, Published, open_index
from artsdata_assets.model.iris import is_iri
from artsdata_assets.questions.model import item_id

MOST_EDITS = 6
MOST_SUBJECTS = 4
_REGISTRIES = {ARTSDATA: "Artsdata", WIKIDATA: "Wikidata", ISNI: "ISNI"}


@dataclass(frozen=True)
class DecisionView:
    decision: Decision
    listed: ListedDecision
    progress: dict[Progress, list[str]]
    """The sources at each step on the way to the published file."""
    subjects: list[tuple[str, Published | None]]
    """The first few, each in words and with the record to link to."""
    more_subjects: int
    edits: list[tuple[Edit, str]]
    """The first few, each with its value in words."""

    @property
    def is_on_its_way(self) -> bool:
        return not self.progress.keys() <= {"published", "unsent"}

    @property
    def released(self) -> str | None:
        """The source whose held version it releases. Once that is published, only a rollback takes it back."""
        holds = (name for name in self.decision.sources if self.decision.item == item_id("hold", name))
        return next(holds, None) if self.decision.kind == "accept" else None

    @property
    def needs_nobody(self) -> bool:
        return self.progress.keys() <= {"published", "queued"}

    @property
    def state(self) -> str:
        """Its listed state, except that it is `applied` only once the published file has it."""
        if self.listed.state not in ("waiting", "applied") or self.decision.written_in != "store":
            return self.listed.state
        return "noted" if not self.progress else "waiting" if self.is_on_its_way else "applied"


def views_of(ledger: Ledger, decisions: list[Decision], words: Words) -> list[DecisionView]:
    with ExitStack() as stack:
        index = cache(lambda: stack.enter_context(open_index(ledger.store)))  # Most decisions name their things.
        return [_view(ledger, index, decision, words) for decision in decisions]


def identifier_label(iri: str) -> str:
    """Returns "Wikidata Q42" for an identifier, and nothing for another URL."""
    authority = authority_of(iri)
    return (
        f"{_REGISTRIES[authority]} {authority.code_of(iri)}" if authority and iri.startswith(authority.prefix) else ""
    )


def _view(ledger: Ledger, index: Callable[[], Index], decision: Decision, words: Words) -> DecisionView:
    reached = progress_of(ledger, decision)
    subjects = [subject for subject in decision.subjects if subject.id or subject.page]
    if decision.kind not in ("merge", "apart"):  # Their subjects often share a name, and each must show.
        subjects = [namesakes[0] for namesakes in grouped(subjects, str).values()]
    edits = list({(edit.path, str(edit.value)): edit for edit in decision.edits}.values())
    return DecisionView(
        decision,
        ledger.listed(decision, words.language),
        progress=grouped(reached, reached.__getitem__),
        subjects=[_subject(index, subject, words) for subject in subjects[:MOST_SUBJECTS]],
        more_subjects=len(subjects[MOST_SUBJECTS:]),
        edits=[(edit, _value(index, edit, edit.value, words)) for edit in edits[:MOST_EDITS]],
    )


def _subject(index: Callable[[], Index], subject: Subject, words: Words) -> tuple[str, Published | None]:
    """Returns a subject in words, and its record. The index names an offer's event, and what a file gives by id."""
    if subject.family and subject.source:
        return words("quoted", text=subject.name or words("nameless")), Published(subject.source, subject.id)
    for key, records in (("quoted", index().with_id(subject.id)), ("part of", index().owners(subject.id))):
        for record in (record for record in records if subject.source in ("", record.source)):
            if found := index().performance(record.id, source=record.source) or index().entity(record.id):
                return words(key, text=found.name), record
    return words("quoted", text=str(subject)), None


def _value(index: Callable[[], Index], edit: Edit, value: Any, words: Words) -> str:
    match value:
        case None:
            return words("removed")
        case list():
            return ", ".join(_value(index, edit, item, words) for item in value)
        case dict():
            return _value(index, edit, [part for key, part in value.items() if key.lstrip("@") != "type"], words)
        case str() if (
            is_iri(value) and takes_things(edit.path) and (entity := index().entity(value, source=edit.subject.source))
        ):
            return entity.name
    return identifier_label(str(value)) or words.value(edit.path, str(value))
