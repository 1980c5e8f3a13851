"""Joins every source's questions into items, the most useful first."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, date, datetime

from msgspec.structs import replace

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.decisions.log import in_force
from artsdata_assets.decisions.model import Decision
from artsdata_assets.decisions.refusal import Refusal
from artsdata_assets.errors import Category
from artsdata_assets.inbox import troubles
from artsdata_assets.inbox.model import Item, Part
from artsdata_assets.pipeline.attempts import Failure, Journal
from artsdata_assets.questions.answered import is_dismissed
from artsdata_assets.questions.model import HARM_OF, MAX_EVIDENCE, Details, Harm, Proposal, Question
from artsdata_assets.questions.stored import DETAILS, QUESTIONS, Questions
from artsdata_assets.scheduling.sources import read_journals
from artsdata_assets.scheduling.summary_copies import source_list
from artsdata_assets.sources.summaries import SourceList
from artsdata_assets.store import Store

RANKS: dict[Harm, tuple[int, int]] = {
    "blocking": (0, 1),
    "missing": (1, 5),
    "wrong": (1, 5),
    "incomplete": (1, 1),
    "minor": (2, 1),
}
"""Each harm's band in the list, and what one event weighs within that band."""
MAX_SOURCES_AS_EVIDENCE = 5
_NONE_ASKED = Questions([], [])


def list_items(
    store: Store, *, source: str | None = None, even_if_all_paused: bool = False, now: datetime | None = None
) -> list[Item]:
    """Returns the open items of the sources that are not paused, or else the share of one `source`, paused or not.

    With `even_if_all_paused`, every source counts when none runs by itself, as after the demo.
    """
    listed = source_list(store)
    with_disabled = bool(source) or (even_if_all_paused and listed.is_all_paused)
    by_id: dict[str, list[Part]] = defaultdict(list)
    for part in _open_parts(store, listed, source, now or datetime.now(UTC), with_disabled=with_disabled):
        by_id[part.question.id].append(part)
    return sorted(map(_item, by_id.values()), key=_rank)


def find_item(store: Store, item_id: str, *, source: str | None = None) -> Item:
    wanted, listed = item_id.strip().lower(), source_list(store)
    for with_disabled in (False, True):
        parts = _open_parts(store, listed, source, datetime.now(UTC), with_disabled=with_disabled)
        if found := [part for part in parts if part.question.id == wanted]:
            return _item(found)
    raise Refusal(
        f'The inbox has no item "{item_id}". It may have been answered: see `artsdata inbox`.',
        f"La liste À traiter n’a pas de question « {item_id} ». Celle-ci a peut-être déjà reçu une réponse.",
    )


def details_of(store: Store, item: Item) -> Details:
    """Returns an item's evidence, proposals and form, from the sources that it touches most."""
    each = [(part.source, part_details(store, part)) for part in item.parts[:MAX_SOURCES_AS_EVIDENCE]]
    share = None if len(item.parts) == 1 else max(2, MAX_EVIDENCE // len(each))
    evidence = (replace(found, source=source) for source, details in each for found in details.evidence[:share])
    proposals: dict[str, Proposal] = {}
    for proposal in (proposal for _, details in each for proposal in details.proposals):
        proposals.setdefault(proposal.label.en, proposal)
    return replace(each[0][1], evidence=tuple(evidence), proposals=tuple(proposals.values()))


def part_details(store: Store, part: Part) -> Details:
    return part.details or DETAILS.get(store, part.source).get(part.question.id, Details())


def _open_parts(
    store: Store, listed: SourceList, only: str | None, now: datetime, *, with_disabled: bool
) -> Iterator[Part]:
    answers = grouped(in_force(store), lambda decision: decision.item)
    journals, _ = read_journals(store)
    questions = {only: QUESTIONS.get(store, only) or _NONE_ASKED} if only else QUESTIONS.by_scope(store)
    parts = [part for part in troubles.broken_files(listed.broken) if only in (None, part.source)]
    for name, source in listed.summaries.items():
        if not (source.is_automated or with_disabled) or only not in (None, name):
            continue
        journal, today = journals.get(name) or Journal(), source.today(now)
        failure = journal.failure
        asked = list(_current(name, questions.get(name, _NONE_ASKED).asked, journal, today))
        if journal.succeeded and name not in questions:
            asked.append(troubles.not_yet_asked(name))
        if not failure:
            asked += troubles.neglected(name, source, journal, now, today)
        elif not _is_explained(failure, asked):
            asked.append(troubles.failed(name, failure, journal, today))
        parts += asked
    for part in parts:
        own = answers.get(part.question.id)
        if not (own and _is_answered(part, own, questions.get(part.source, _NONE_ASKED).decisions)):
            yield part


def _current(name: str, questions: list[Question], journal: Journal, today: date) -> Iterator[Part]:
    """Yields the questions that time, and what has happened since their build, have left standing."""
    ordinal = today.toordinal()
    for question in questions:
        events = len(question.last_days) - bisect_left(question.last_days, ordinal)
        if question.kind == "hold":
            stands = any(failure.category is Category.HELD for failure in journal.failures.values())
        elif question.kind == "attention":
            stands = not journal.failures
        else:
            stands = bool(events) or not question.expires
        if stands:
            yield Part(name, question, events)


def _is_explained(failure: Failure, asked: list[Part]) -> bool:
    """Returns whether a run only stopped to wait for the answer to one of these questions."""
    waits_for = {Category.HELD: "hold", Category.EMPTY_GRAPH: "reading"}.get(failure.category)
    return failure.attempt.stage == "artifact_file" and any(part.question.kind == waits_for for part in asked)


def _is_answered(part: Part, answers: list[Decision], followed: list[str]) -> bool:
    """An answer that changes data settles a question until the next build. Any other, until there is a new fact."""
    if any(part.source in answer.sources and answer.id not in followed for answer in answers):
        return True
    return is_dismissed(part.question, part.source, answers)


def _item(parts: list[Part]) -> Item:
    if len(parts) > 1:
        parts.sort(key=lambda part: (-part.events, part.source))
    first = parts[0].question
    events = sum(part.events for part in parts)
    return Item(first.id, first.kind, first.harm or HARM_OF[first.kind], events, first.message, parts)


def _rank(item: Item) -> tuple[int, int, int, str]:
    band, weight = RANKS[item.harm]
    return band, -weight * max(item.events, 1), -len(item.parts), item.id
