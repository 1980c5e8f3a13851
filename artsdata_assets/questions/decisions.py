"""Decisions that the site has changed under, that match nothing, or that could not be applied."""

from collections.abc import Iterator

from msgspec.structs import replace

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.decisions.model import Decision
from artsdata_assets.decisions.wording import sentence
from artsdata_assets.graph.corrections.issues import AMBIGUOUS, STALE, UNMATCHED, UNUSABLE
from artsdata_assets.model.display_text import short
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.sentence import Sentence
from artsdata_assets.questions.build import Build, last_days
from artsdata_assets.questions.model import (
    MAX_EVIDENCE,
    Asked,
    Details,
    Evidence,
    Proposal,
    Question,
    facts_of,
    item_id,
)

KEEP = Sentence("Keep the decision", "Maintenir la décision")


def flagged(build: Build) -> Iterator[Asked]:
    decisions = {decision.id: decision for decision in build.decisions}
    issues = build.issues_of(UNUSABLE.code, AMBIGUOUS.code, STALE.code, UNMATCHED.code)
    for key, flags in grouped(issues, lambda issue: issue.decision).items():
        if not (decision := decisions.get(key)):
            continue
        kind, is_stored = flags[0].kind, decision.written_in == "store"
        message = Sentence(f"{kind.en} ({short(sentence(decision))})", f"{kind.fr} ({short(sentence(decision, 'fr'))})")
        days = last_days(event for flag in flags for event in build.events_of(flag.entity))
        facts = facts_of((flag.kind.code, flag.property, flag.result) for flag in flags)
        is_about_events = kind.code == STALE.code and all(_is_event(build, flag) for flag in flags)
        again = (_made_again(decision),) if is_stored else ()
        yield (
            Question(item_id("stale-decision", key), "stale-decision", message, facts, days, is_about_events),
            Details(
                tuple(_evidence(build, flag) for flag in flags[:MAX_EVIDENCE]),
                (Proposal(KEEP, again),) if kind.code == STALE.code else (),
                advice=_advice(decision),
                decision=key if is_stored else "",
            ),
        )


def _is_event(build: Build, flag: Issue) -> bool:
    return flag.entity in build.graph and build.graph[flag.entity].family == "Event"


def _made_again(decision: Decision) -> Decision:
    """Returns a draft that confirms a decision, which is then watched from what the site says today."""
    edits = tuple(replace(edit, was=()) for edit in decision.edits)
    return Decision(kind=decision.kind, subjects=decision.subjects, edits=edits, language=decision.language)


def _evidence(build: Build, flag: Issue) -> Evidence:
    node = build.graph.get(flag.entity)
    name = (node and node.text("name")) or ""
    if flag.kind.code != STALE.code:
        return Evidence(name, flag.entity, flag.page, read=flag.value)
    before = Sentence(f"The site used to say: {flag.value}", f"Le site disait auparavant : {flag.value}")
    return Evidence(name, flag.entity, flag.page, says=flag.result, note=before)


def _advice(decision: Decision) -> Sentence:
    if decision.written_in == "store":
        return Sentence(
            f"To follow the site instead, undo decision {decision.id}.",
            f"Pour suivre plutôt le site, annulez la décision {decision.id}.",
        )
    return Sentence(
        f"It is written in {decision.written_in}: correct or remove it there.",
        f"Elle est inscrite dans {decision.written_in} : corrigez-la ou retirez-la à cet endroit.",
    )
