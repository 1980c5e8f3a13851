"""Which questions a steward has settled, and so which reasons for attention no longer stand."""

from collections.abc import Iterable, Mapping
from datetime import date

from artsdata_assets.decisions.model import Decision
from artsdata_assets.model.attention import CRAWL_PARTIAL, SUGGESTIONS_WAIT, Reason
from artsdata_assets.model.sentence import Sentence
from artsdata_assets.questions.model import Question, item_id

KIND_THAT_ASKS = {
    SUGGESTIONS_WAIT: "reading",
    "override-refused": "stale-decision",
    "override-unmatched": "stale-decision",
}
"""The kind of question that stands for a reason for attention, by the reason's code."""
FEW_USABLE = "few-usable-events"
_ABOUT_VENUES = ("incomplete-venue", "home-venue")


def partial_crawl(source: str) -> Question:
    """Returns the question of a journal that tells of a partial crawl and has no reasons, as that of release 0.1."""
    message = Sentence(CRAWL_PARTIAL.en, CRAWL_PARTIAL.fr)
    return Question(item_id("attention", source, CRAWL_PARTIAL.code), "attention", message, (), expires=False)


def is_dismissed(question: Question, source: str, answers: Iterable[Decision]) -> bool:
    """Returns whether a steward chose to leave things as they are, having seen all of the question's present facts."""
    lasting = [answer for answer in answers if not answer.subjects and answer.only_in in ("", source)]
    return bool(lasting) and set(question.facts) <= {fact for answer in lasting for fact in answer.facts.split()}


def standing_reasons(
    reasons: list[Reason], source: str, asked: list[Question], answers: Mapping[str, list[Decision]], today: date
) -> list[Reason]:
    """Returns the reasons but for those whose questions were all dismissed. `answers` are by item."""
    current = [q for q in asked if not q.expires or max(q.last_days, default=0) >= today.toordinal()]

    def stands(reason: Reason) -> bool:
        key = item_id("attention", source, reason.code)
        kinds = _ABOUT_VENUES if reason.code == FEW_USABLE else (KIND_THAT_ASKS.get(reason.code),)
        questions = [q for q in current if q.id == key] or [q for q in current if q.kind in kinds]
        return not questions or not all(is_dismissed(q, source, answers.get(q.id, ())) for q in questions)

    return list(filter(stands, reasons))
