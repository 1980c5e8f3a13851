"""A decision. These types are durable: they may only gain fields that have defaults."""

from collections.abc import Callable
from datetime import datetime
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from artsdata_assets.model.origins import Authorship, Origin
from artsdata_assets.model.sentence import Sentence

Kind = Literal["fix", "hide", "restore", "merge", "apart", "link", "accept", "dismiss"]
WrittenIn = Literal["store", "overrides", "decisions.yml"]


class Subject(Struct, frozen=True, omit_defaults=True):
    """A thing that a decision is about. With neither `id` nor `page`, it is the source as a whole."""

    source: str = ""
    """Empty for whichever source has the id."""
    id: str = ""
    page: str = ""
    """An override may name a page in place of an id."""
    name: str = ""
    """As it was published at the time. With `page`, it chooses among the things that the page states."""
    family: str = ""

    def __str__(self) -> str:
        return self.name or self.id or self.page or self.source


class Edit(Struct, frozen=True, omit_defaults=True):
    subject: Subject
    path: str
    """Such as `address.postalCode`."""
    value: Any = None
    """Written as in JSON-LD."""
    removes: bool = False
    was: tuple[str, ...] = ()
    """What the site said when the steward decided, if that is known."""


class Decision(Struct, frozen=True, kw_only=True, omit_defaults=True):
    id: str = ""
    """Its number in the log, or a fingerprint of what a file says."""
    kind: Kind
    subjects: tuple[Subject, ...] = ()
    written_in: WrittenIn = "store"

    edits: tuple[Edit, ...] = ()
    """What a `fix` changes."""
    language: str | None = None
    """Of the text in `edits`. Text in other languages is then kept."""
    identifiers: tuple[str, ...] = ()
    """Authorities' IRIs, which the subjects are (`link`, `merge`) or are not (`apart`)."""
    item: str = ""
    """The inbox item that it answers."""
    facts: str = ""
    """The fingerprints of that item's facts when it was answered, a space apart."""
    layout: str = ""
    """The layout whose events an `accept` publishes. One with `edits` gives its source's home venue."""
    question: Sentence | None = None
    """The item's message."""
    only_in: str = ""
    """For an answer with no subject, the one source whose share of the item it settles. Empty for all."""
    rest: tuple["Decision", ...] = ()
    """Only within `log`: the other decisions of the answer that this one begins."""

    author: str = ""
    time: datetime | None = None
    reason: str = ""
    undone: Authorship | None = None

    @property
    def sources(self) -> list[str]:
        return sorted({subject.source for subject in self.subjects} - {""})

    @property
    def references(self) -> list[str]:
        """The ids of its subjects, and its identifiers."""
        return list(dict.fromkeys((*(subject.id for subject in self.subjects if subject.id), *self.identifiers)))

    @property
    def origin(self) -> Origin:
        """The origin of the values that it supplies."""
        label = self.id if self.written_in == "store" else self.written_in
        return Origin("decision", decision=Authorship(label, self.author, self.time, self.reason))

    def with_ids(self, new_id: Callable[[str], str]) -> "Decision":
        """Returns the same decision about other ids."""
        subjects = {subject: replace(subject, id=new_id(subject.id)) for subject in self.subjects}
        edits = tuple(replace(edit, subject=subjects[edit.subject]) for edit in self.edits)
        return replace(self, subjects=tuple(subjects.values()), edits=edits)
