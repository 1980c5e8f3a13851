"""What the register and Artsdata suggest that a thing is. For a venue, these answer the venue's own question."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from artsdata_assets.compare.authorities import ARTSDATA, authority_of
from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.urls import id_apart_from, stated_id
from artsdata_assets.decisions.model import Decision, Kind, Subject
from artsdata_assets.knowledge.candidates import Candidate
from artsdata_assets.model.graph import Node
from artsdata_assets.model.sentence import Sentence
from artsdata_assets.questions.build import Build, last_days, quoted
from artsdata_assets.questions.duplicates import MERGE
from artsdata_assets.questions.model import Asked, Details, Evidence, Harm, Proposal, Question, facts_of, item_id
from artsdata_assets.register.model import Lookalike, Reason

DIFFERENT = Sentence("They are different", "Ce sont des éléments différents")
_REASONS: dict[Reason, Sentence] = {
    "name": Sentence("Only the name matches.", "Seul le nom concorde."),
    "name and town": Sentence("The name and the town match, but not the rest.", "Seuls le nom et la ville concordent."),
    "address": Sentence("The address is the same.", "L’adresse est la même."),
    "time and place": Sentence("The time and the place are the same.", "L’heure et le lieu sont les mêmes."),
}


class _Suggestion(NamedTuple):
    node: Node
    asked: Asked
    """The question that it makes by itself."""
    answer: Proposal | None = None
    """What it offers to a question about the venue, if there is one."""


def with_matches(build: Build, found: list[Asked]) -> list[Asked]:
    """Returns the questions with more proposals, and a new one for each suggestion that answers none."""
    found = list(found)
    about_venue = {
        subject.id: at
        for at, (question, details) in enumerate(found)
        if question.kind in ("incomplete-venue", "unlinked-venue") and details.form
        for subject in details.form.subjects
    }
    for suggestion in (*_from_artsdata(build), *_from_register(build)):
        if suggestion.answer and (at := about_venue.get(suggestion.node.id)) is not None:
            found[at] = _with_answer(found[at], suggestion.answer, suggestion.asked[1].evidence[-1])
        else:
            found.append(suggestion.asked)
    return found


def _with_answer(asked: Asked, answer: Proposal, evidence: Evidence) -> Asked:
    question, details = asked
    facts = tuple(sorted({*question.facts, *facts_of([answer.label])}))
    shown = (*details.evidence[:1], evidence, *details.evidence[1:])
    return replace(question, facts=facts), replace(details, evidence=shown, proposals=(*details.proposals, answer))


def _from_artsdata(build: Build) -> Iterator[_Suggestion]:
    for candidate in build.candidates:
        node = build.graph.get(candidate.id)
        if node and ARTSDATA not in map(authority_of, node.texts("sameAs")):
            yield _candidate(build, node, candidate)


def _candidate(build: Build, node: Node, candidate: Candidate) -> _Suggestion:
    own, theirs, code = quoted(node.text("name")), quoted(candidate.name), ARTSDATA.code_of(candidate.identifier)
    message = Sentence(
        f"Is {own.en} the one that Artsdata calls {theirs.en} ({code})?",
        f"Est-ce que {own.fr} correspond à {theirs.fr} ({code}) dans Artsdata?",
    )
    link = Decision(kind="link", subjects=(build.subject(node),), identifiers=(candidate.identifier,))
    label = Sentence(f"Link it to {theirs.en} ({code}) in Artsdata", f"Lier à {theirs.fr} ({code}) dans Artsdata")
    answer, refusal = Proposal(label, (link,)), Proposal(DIFFERENT, (replace(link, kind="apart"),))
    evidence = _evidence(build, node), Evidence(candidate.name, page=candidate.identifier, read=code)
    # People who share a name are asked about one source at a time.
    key = item_id("artsdata-candidate", build.source.artifact, node.id, candidate.identifier)
    question = Question(key, "artsdata-candidate", message, (), last_days(build.events_of(node.id)))
    return _Suggestion(node, (question, Details(evidence, (answer, refusal))), answer)


def _from_register(build: Build) -> Iterator[_Suggestion]:
    settled = [set(map(stated_id, d.references)) for d in build.decisions if d.kind in ("merge", "apart")]

    def is_open(found: Lookalike) -> bool:
        # Two places of one source at one address are asked about by `duplicates`.
        is_asked = found.reason == "address" and found.other.source == found.own.source
        ids = {stated_id(found.own.id), stated_id(found.other.id)}
        return bool(_node(build, found)) and not is_asked and not any(ids <= named for named in settled)

    for cause, alike in grouped(filter(is_open, build.lookalikes), _cause).items():
        yield _lookalike(build, cause, alike)


def _cause(found: Lookalike) -> tuple[tuple[str, str], ...]:
    """The nights of one show make one question, which is the same in both sources."""
    pair = found.own, found.other
    return tuple(sorted((s.source, name_key(s.name, "Event") if s.family == "Event" else s.id) for s in pair))


def _lookalike(build: Build, cause: object, alike: list[Lookalike]) -> _Suggestion:
    first, nodes = alike[0], [node for found in alike if (node := _node(build, found))]
    own, theirs, reason = quoted(first.own.name), quoted(first.other.name), _REASONS[first.reason]
    message = Sentence(
        f"Is {own.en} ({first.own.source}) the same as {theirs.en} ({first.other.source})? {reason.en}",
        f"Est-ce que {own.fr} ({first.own.source}) correspond à {theirs.fr} ({first.other.source})? {reason.fr}",
    )

    def drafts(kind: Kind) -> tuple[Decision, ...]:
        return tuple(Decision(kind=kind, subjects=_in_order(found)) for found in alike)

    note = Sentence(f"As {first.other.source} gives it", f"Selon {first.other.source}")
    evidence = _evidence(build, nodes[0]), Evidence(first.other.name, first.other.id, read=first.details, note=note)
    harms: dict[str, Harm] = {"Event": "wrong", "Place": "incomplete"}
    days = last_days(event for node in nodes for event in build.events_of(node.id))
    harm = harms.get(first.own.family, "minor")
    question = Question(item_id("duplicate", cause), "duplicate", message, (), days, harm=harm)
    details = Details(evidence, (Proposal(MERGE, drafts("merge")), Proposal(DIFFERENT, drafts("apart"))))
    known = quoted(f"{first.other.name}, {first.details}")
    label = Sentence(f"It is {known.en}, from {first.other.source}", f"C’est {known.fr}, selon {first.other.source}")
    return _Suggestion(
        nodes[0], (question, details), Proposal(label, drafts("merge")) if first.reason == "name" else None
    )


def _in_order(found: Lookalike) -> tuple[Subject, ...]:
    """Both sources draft the same decision about two events. Of two places, the fuller is named first."""
    pair = found.other, found.own
    return tuple(sorted(pair, key=lambda subject: subject.source)) if found.own.family == "Event" else pair


def _node(build: Build, found: Lookalike) -> Node | None:
    return build.graph.get(found.own.id) or build.graph.get(id_apart_from(found.own.id))


def _evidence(build: Build, node: Node) -> Evidence:
    return build.evidence(node) if node.family == "Event" else build.as_published(node)
