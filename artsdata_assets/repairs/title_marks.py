"""Titles that are marked cancelled, postponed or sold out. The mark sets the status, and stays in the title."""

import re
from collections.abc import Iterator
from datetime import date
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from artsdata_assets.compare.notices import ANY_NOTICE, NOTICES, SUBJECT
from artsdata_assets.model.entities import Value, first_text, listed, literals
from artsdata_assets.model.graph import Entity, Link
from artsdata_assets.model.moment import moment_of
from artsdata_assets.repairs.rule import RuleResult, rule
from artsdata_assets.repairs.rule_context import RuleContext
from artsdata_assets.vocabulary import SCHEMA

SCHEDULED, RESCHEDULED = Link(f"{SCHEMA}EventScheduled"), Link(f"{SCHEMA}EventRescheduled")
CANCELLED, POSTPONED = Link(f"{SCHEMA}EventCancelled"), Link(f"{SCHEMA}EventPostponed")
SOLD_OUT = Link(f"{SCHEMA}SoldOut")

_LONGEST_TITLE = 500
_ANY_NOTICE = re.compile(ANY_NOTICE, re.IGNORECASE)
_SEPARATOR = re.compile(rf" [-/]|[-/] |[–—|:()\[\]{{}}*!•·~]|-(?=(?:{ANY_NOTICE})$)", re.IGNORECASE)
_PICTOGRAPH = re.compile("[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f?")
_LEAD = rf"(?:this |ce |cet |cette )?{SUBJECT}(?:(?:is|has been|est|a été|now|c['’]est) )?"
_SEQUEL = r"(?: (?:au|à|en|to|until|due to|because|pour cause|en raison|indefinitely|jusqu['’]\w+)\b(?P<sequel>.*))?"
_QUALIFIER = re.compile(
    r"\b(?:is|are|was|were|be|been|gets?|got|not|never|almost|nearly|the|i|we|you|they"
    r"|est|sont|non|pas|presque|bientôt|quasi|le|un|au|programme|cycle|coffret|forfait|cours|parcours)\W*$",
    re.IGNORECASE,
)
_SUBTITLE = re.compile(
    r"(?:the|an?|le|la|une?) (?:\w+ )?(?:musical|comedy|play|movie|film|tour|comédie(?: musicale)?|tournée)"
    r"(?: show| special)?",
    re.IGNORECASE,
)
_ONE_NIGHT = re.compile(
    r"\d(?: ?(?:h|[ap]m))\W*$|\b\d{1,2} (?:janv|févr|mars|avr|mai|juin|juil|août|sept|oct|nov|déc)\w*\W*$",
    re.IGNORECASE,
)


class Mark(NamedTuple):
    term: Link
    is_sure: bool
    sequel: str = ""
    """What follows, as in "postponed to 3 May"."""


@rule(
    "title-sets-status",
    "repair",
    "The status was set from a title marked cancelled or postponed.",
    "Le statut a été établi d’après un titre portant la mention annulé ou reporté.",
    on="Event",
    needs="name",
)
def set_status(event: Entity, page: RuleContext) -> RuleResult | None:
    mark = next((mark for mark in _marks(event) if mark.is_sure and mark.term != SOLD_OUT), None)
    if not (mark and page.settings.status_from_title and _statuses(event) == [SCHEDULED]):
        return None
    status = RESCHEDULED if mark.term == POSTPONED and _names_start(mark.sequel, event) else mark.term
    return RuleResult(listed([event]), status.iri, {"eventStatus": [status]})


@rule(
    "title-sets-availability",
    "repair",
    "The offers were marked sold out because the title says so.",
    "Les offres ont été marquées comme épuisées, car le titre indique complet.",
    on="Event",
    needs="name",
)
def set_availability(event: Entity, page: RuleContext) -> RuleResult | None:
    is_marked = any(mark.is_sure and mark.term == SOLD_OUT for mark in _marks(event))
    if not (is_marked and page.settings.availability_from_title) or _is_sold_out(event, page):
        return None
    offers = [offer for offer in event.properties.get("offers", ()) if isinstance(offer, Entity) and offer.properties]
    links = [offer for offer in event.properties.get("offers", ()) if not getattr(offer, "properties", None)]
    sold_out: list[Value] = [
        replace(offer, properties=offer.properties | {"availability": [SOLD_OUT]})
        for offer in offers or [Entity(["Offer"], {})]
    ]
    return RuleResult(listed([event]), SOLD_OUT.iri, {"offers": sold_out + links})


@rule(
    "title-contradicts-status",
    "doubt",
    "A title says cancelled, postponed or sold out, but the event’s status or availability does not.",
    "Un titre indique annulé, reporté ou complet, mais pas le statut ou la disponibilité de l’événement.",
    on="Event",
    needs="name",
)
def doubt_status(event: Entity, page: RuleContext) -> RuleResult | None:
    def is_stated(term: Link) -> bool:
        if term == SOLD_OUT:
            return _is_sold_out(event, page)
        return CANCELLED in _statuses(event) if term == CANCELLED else _statuses(event) != [SCHEDULED]

    return None if all(is_stated(mark.term) for mark in _marks(event)) else RuleResult(listed([event]))


def punctuated_parts(title: str) -> list[str]:
    """Returns the parts of a title that any punctuation sets apart, as in "**CANCELLED** Brume"."""
    return [part for piece in _SEPARATOR.split(title) if (part := piece.strip(" -.,"))]


def _marks(event: Entity) -> list[Mark]:
    return [mark for title in literals(event, "name") if _ANY_NOTICE.search(title.text) for mark in _read(title.text)]


@lru_cache(maxsize=1024)
def _read(title: str) -> tuple[Mark, ...]:
    parts = punctuated_parts(_PICTOGRAPH.sub("|", title)) if len(title) <= _LONGEST_TITLE else []
    return tuple(mark for term, words in NOTICES.items() for mark in _marks_in(parts, Link(SCHEMA + term), words))


def _marks_in(parts: list[str], term: Link, words: str) -> Iterator[Mark]:
    """A word is a sure mark when it stands apart, or alone in capitals: "Cancelled Plans" is a play."""
    for part in parts:
        others = [other for other in parts if other is not part]
        if apart := re.fullmatch(f"{_LEAD}(?:{words}){_SEQUEL}", part, re.IGNORECASE):
            if others:
                yield Mark(term, not all(map(_SUBTITLE.fullmatch, others)), apart["sequel"] or "")
        elif first := re.match(rf"(?:{words})\b", part, re.IGNORECASE):
            if first[0].isupper():
                yield Mark(term, not part.isupper())
        elif last := re.search(rf"\b(?P<word>{words}){_SEQUEL}$", part, re.IGNORECASE):
            before = part[: last.start()]
            if not _QUALIFIER.search(before):
                stands_out = last["word"].isupper() and not part.isupper()
                yield Mark(term, stands_out and not _ONE_NIGHT.search(before), last["sequel"] or "")


def _names_start(sequel: str, event: Entity) -> bool:
    """Returns whether an event already has the date to which its title says that it was moved."""
    from artsdata_assets.dates import DateContext, read_dates

    day = moment_of(first_text(event, "startDate")).day
    named = read_dates(sequel, DateContext(as_of=date.fromisoformat(day))) if day and sequel else []
    return any(occurrence.start[:10] == day for occurrence in named)


def _statuses(event: Entity) -> list[Value]:
    return event.properties.get("eventStatus", [SCHEDULED])


def _is_sold_out(event: Entity, page: RuleContext) -> bool:
    offers = page.related(event, "offers")
    return bool(offers) and all(offer.properties.get("availability") == [SOLD_OUT] for offer in offers)


RULES = (set_status, set_availability, doubt_status)
