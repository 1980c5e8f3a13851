"""Turns a steward's answer to an item into decisions. A wrong answer raises `Refusal`, and changes nothing."""

from collections.abc import Mapping

from msgspec.structs import replace

from artsdata_assets.decisions import log
from artsdata_assets.decisions.model import Decision
from artsdata_assets.decisions.refusal import Refusal
from artsdata_assets.digests import fingerprint
from artsdata_assets.inbox.forms import drafts_from_forms, typed_values
from artsdata_assets.inbox.listing import details_of, find_item, part_details
from artsdata_assets.inbox.model import Item, Part
from artsdata_assets.questions.model import Details, Proposal
from artsdata_assets.store import Store


def accept(
    store: Store,
    item_id: str,
    *,
    author: str,
    choice: int | None = None,
    values: Mapping[str, str] | None = None,
    reason: str = "",
    source: str | None = None,
    seen: str = "",
) -> list[Decision]:
    """Records a proposal, by default the first, or the form's `values`. `choice` counts from 1.

    Values correct the proposal, unless they give a street or an identifier of their own. With `source`, only that
    source's share of the item is answered. With `seen`, from `as_shown`, it is refused if the item has changed since.
    """
    item = find_item(store, item_id, source=source)
    shown = details_of(store, item)
    if seen and seen != as_shown(item, shown):
        raise Refusal(
            "This question has changed since you saw it, so nothing was decided. Here it is as it now stands.",
            "Cette question a changé depuis son affichage : rien n’a été décidé. La voici à jour.",
        )
    typed, proposal = typed_values(shown.form, values or {}), _chosen(shown, choice)
    each = [part_details(store, part) for part in item.parts]
    if typed or (proposal and proposal.values):
        is_whole = choice is None and not typed.keys().isdisjoint(("address.streetAddress", "identifier"))
        proposed = proposal.values if proposal else {}
        kept = {path: text for path, text in proposed.items() if path == "name" or not is_whole}
        drafts = drafts_from_forms(store, [details.form for details in each if details.form], kept | typed)
    elif proposal:
        alike = (found for details in each for found in details.proposals if found.label == proposal.label)
        drafts = [draft for found in alike for draft in found.drafts]
        drafts = [draft for at, draft in enumerate(drafts) if draft not in drafts[:at]]
    else:
        raise _nothing_proposed(item, shown)
    return record_answer(store, item.parts, drafts or [Decision(kind="accept", only_in=source or "")], author, reason)


def dismiss(store: Store, item_id: str, *, author: str, reason: str = "", source: str | None = None) -> list[Decision]:
    """Takes an item out of the inbox until its facts change. Nothing is rebuilt."""
    item = find_item(store, item_id, source=source)
    return record_answer(store, item.parts, [Decision(kind="dismiss", only_in=source or "")], author, reason)


def as_shown(item: Item, details: Details) -> str:
    """Returns a fingerprint of what an answer agrees to, such as the events that a held version would lose."""
    return fingerprint(_facts(item.parts), details.proposals)[:16]


def _facts(parts: list[Part]) -> str:
    return " ".join(sorted({fact for part in parts for fact in part.question.facts}))


def _chosen(details: Details, choice: int | None) -> Proposal | None:
    count = len(details.proposals)
    if choice is not None and not 1 <= choice <= count:
        raise Refusal(
            f"This item has no proposal {choice}: it has {count}.",
            f"Cette question n’a pas de proposition {choice} : elle en a {count}.",
        )
    return details.proposals[(choice or 1) - 1] if count else None


def _nothing_proposed(item: Item, details: Details) -> Refusal:
    if details.form:
        example = " ".join(f'"{field.path}=..."' for field in details.form.fields if not field.value)
        return Refusal(
            "Nothing is proposed, so type the answer.",
            "Aucune réponse n’est proposée : remplissez le formulaire.",
            hint=f"For example: artsdata decide accept {item.id} {example or 'PATH=VALUE'}",
        )
    en, fr = details.advice or ("", "")
    return Refusal(
        f"This item has nothing to accept, but it can be dismissed. {en}".strip(),
        f"Cette question n’a rien à accepter, mais elle peut être écartée. {fr}".strip(),
    )


def record_answer(
    store: Store, parts: list[Part], drafts: list[Decision], author: str, reason: str = ""
) -> list[Decision]:
    """Records drafts as one answer to the question that these parts ask, to be undone together."""
    question, facts = parts[0].question, _facts(parts)
    answer = [replace(draft, item=question.id, facts=facts, question=question.message) for draft in drafts]
    return log.record_together(store, answer, author=author, reason=reason)
