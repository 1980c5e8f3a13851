"""Stored replies. They are kept by subject, not by request, so a new artist costs a question about that one alone."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import date

from artsdata_assets.digests import fingerprint
from artsdata_assets.knowledge.build import Build
from artsdata_assets.knowledge.config import Service
from artsdata_assets.knowledge.outside.client import Client, Overwhelmed, ServiceError
from artsdata_assets.knowledge.versioned_map import VersionedMap

MAX_FAILED_SUBJECTS = 3
EMPTY_REPLY_DAYS = 3
"""Artsdata answers an internal failure with no candidates, and registries grow, so "nothing" is not kept long."""

Row = dict[str, str]
Answers = dict[str, list[Row]]


@dataclass(frozen=True)
class Reply:
    day: date
    asked: str
    """The fingerprint of the wording and the endpoint. If they change, it is used only while the service fails."""
    rows: list[Row]


@dataclass(frozen=True)
class Question:
    """One kind of look-up at a service."""

    name: str
    wording: str
    """Its query. When that changes, stored replies are out of date."""
    ask: Callable[[Client, str, list[str]], Answers]
    """Asks an endpoint about a batch of subjects."""
    max_batch: int | None = None
    trusts_silence: bool = True
    """Whether an empty reply withdraws an earlier one."""


def answers(build: Build, service: Service, question: Question, subjects: Iterable[str]) -> Answers:
    """Returns the rows about each subject. A failure of the service is noted, and older replies stand in."""
    kept = VersionedMap(f"replies {question.name}", Reply)
    replies, wanted = build.recall(kept), set(subjects)
    asked = fingerprint(question.wording, service.endpoint)[:12]
    due = sorted(subject for subject in wanted if not _is_fresh(replies.get(subject), asked, build))
    build.used.add(service.endpoint)
    if due and not build.is_past and service.endpoint not in build.failed_services:
        _refresh(build, service, question, due, replies, asked)
        build.remember(kept, {s: r for s, r in replies.items() if s in wanted or _is_fresh(r, asked, build)})
    return {subject: replies[subject].rows for subject in sorted(wanted) if subject in replies}


def _refresh(
    build: Build, service: Service, question: Question, subjects: list[str], replies: dict[str, Reply], asked: str
) -> None:
    has_answered = False
    try:
        for subject, rows in _ask_in_batches(build, service, question, subjects):
            kept = replies[subject].rows if subject in replies and not question.trusts_silence else []
            replies[subject], has_answered = Reply(build.today, asked, rows or kept), True
    except ServiceError as error:
        build.outcome.failures.append(f"{error} What it said before is kept.")
        if not (has_answered and isinstance(error, Overwhelmed)):
            build.failed_services.add(service.endpoint)


def _is_fresh(reply: Reply | None, asked: str, build: Build) -> bool:
    if reply is None or reply.asked != asked:
        return False
    days = build.config.refresh_days if reply.rows else min(build.config.refresh_days, EMPTY_REPLY_DAYS)
    return (build.today - reply.day).days < days


def _ask_in_batches(
    build: Build, service: Service, question: Question, subjects: list[str]
) -> Iterator[tuple[str, list[Row]]]:
    """Halves the batch each time that the service is overwhelmed. One impossible subject does not block the rest."""
    full = service.batch_size or min(build.config.batch_size, question.max_batch or build.config.batch_size)
    size, done = full, 0
    errors: list[Overwhelmed] = []
    client = Client(build.store, build.config.contact, service.delay)
    while len(errors) < MAX_FAILED_SUBJECTS and (batch := subjects[done : done + size]):
        try:
            found = question.ask(client, service.endpoint, batch)
        except Overwhelmed as error:
            if len(batch) > 1:
                size = len(batch) // 2
                continue
            errors.append(error)
            size = full
        else:
            yield from ((subject, sorted(found.get(subject, []), key=fingerprint)) for subject in batch)
        done += len(batch)
    if errors:
        raise errors[0]
