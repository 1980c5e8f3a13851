"""What may be no event, what was left out as none, and titles and prices that could be read in two ways."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.notices import NOTICES
from artsdata_assets.decisions.model import Decision
from artsdata_assets.model.event_days import is_upcoming
from artsdata_assets.model.graph import Node, Text
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.sentence import Sentence
from artsdata_assets.questions.build import Build, last_days, quoted, soonest, to_settle_later_events
from artsdata_assets.questions.model import Asked, Details, Proposal, Question, item_id

RESTORE = Sentence("It is an event: publish it", "C’est un événement : le publier")
HIDE = Sentence("It is no public event: hide it", "Ce n’est pas un événement public : le masquer")
SHORTEN = Sentence("Take those words out of the titles", "Retirer ces mots des titres")
_SEPARATOR = r" ?[-–—|:•·»/]{1,2} ?"
_STATUSES = {
    "EventCancelled": Sentence("Mark it cancelled", "L’indiquer comme annulé"),
    "EventPostponed": Sentence("Mark it postponed", "L’indiquer comme reporté"),
}
_PASS = Sentence("a pass, a subscription or a gift card", "un laissez-passer, un abonnement ou une carte-cadeau")
_LEFT_OUT_AS = {
    "pass-left-out": _PASS,
    "closure-left-out": Sentence("a closure", "une fermeture"),
    "booking-left-out": Sentence("a private booking or a load-in", "une location privée ou un montage"),
}
_MAY_BE = {
    "pass-as-event": _PASS,
    "event-maybe-not-public": Sentence("a closure or a private booking", "une fermeture ou une location privée"),
}


def non_events(build: Build) -> Iterator[Asked]:
    """Yields one question for each title, however many dates it has."""
    left_out = {node.id: node for node in build.left_out if is_upcoming(node, build.today) and not node.groups_others}
    for code, what in _LEFT_OUT_AS.items():
        found = [left_out[issue.entity] for issue in build.issues_of(code) if issue.entity in left_out]
        for key, events in grouped(found, _title).items():
            title = quoted(events[0].text("name"))
            message = Sentence(
                f"{title.en} was left out, as it seems to be {what.en}.",
                f"{title.fr} a été écarté, car il semble s’agir d’{what.fr}.",
            )
            restore = Decision(kind="restore", subjects=tuple(map(build.subject, events)))
            yield _ask(build, "left-out", key, message, events, Proposal(RESTORE, (restore,)))
    for code, what in _MAY_BE.items():
        for key, events in grouped(_events(build, build.issues_of(code)), _title).items():
            title = quoted(events[0].text("name"))
            message = Sentence(
                f"{title.en} is published, but may be {what.en}.",
                f"{title.fr} est publié, mais est peut-être {what.fr}.",
            )
            hide = Decision(kind="hide", subjects=tuple(map(build.subject, events)))
            yield _ask(build, "maybe-no-event", key, message, events, Proposal(HIDE, (hide,)))


def titles_against_status(build: Build) -> Iterator[Asked]:
    contradicted = _undecided(_events(build, build.issues_of("title-contradicts-status")), "eventStatus")
    for name, events in grouped(contradicted, lambda event: event.text("name") or "").items():
        if status := next((term for term in _STATUSES if re.search(rf"\b(?:{NOTICES[term]})\b", name, re.I)), None):
            title = quoted(name)
            message = Sentence(
                f"The title {title.en} may say that the event is off, but its status does not.",
                f"Le titre {title.fr} semble dire que l’événement n’aura pas lieu, mais pas son statut.",
            )
            fix = build.fix((event, "eventStatus", status) for event in events)
            yield _ask(build, "doubtful-value", name, message, events, Proposal(_STATUSES[status], (fix,)))


def site_name_in_titles(build: Build) -> Iterator[Asked]:
    for words, issues in grouped(build.issues_of("title-maybe-site-name"), lambda issue: issue.result).items():
        events, shared = _undecided(_events(build, issues), "name"), quoted(words)
        message = Sentence(
            f"Nearly every title has {shared.en}. Is that the site’s name?",
            f"Presque tous les titres contiennent {shared.fr}. Est-ce le nom du site?",
        )
        fix = build.fix((event, "name", _names_without(words, event)) for event in events if event.text("name"))
        question, details = _ask(build, "doubtful-value", words, message, events, Proposal(SHORTEN, (fix,)))
        yield question, replace(details, advice=to_settle_later_events("strip-site-name"))


def unclear_prices(build: Build) -> Iterator[Asked]:
    if issues := build.issues_of("price-list-or-decimal"):
        kind, events = issues[0].kind, _events(build, issues)
        said = {event.id: issue.value for issue in issues for event in build.events_of(issue.entity)}
        key, message = item_id("doubtful-value", build.source.artifact, kind.code), Sentence(kind.en, kind.fr)
        yield (
            Question(key, "doubtful-value", message, (), last_days(events), harm="minor"),
            Details(tuple(build.evidence(event, says=said[event.id]) for event in soonest(events))),
        )


def _names_without(words: str, event: Node) -> list[object]:
    """Returns an event's titles, as in JSON-LD, without these words at their start or end."""
    affix = re.compile(rf"^{re.escape(words)}{_SEPARATOR}|{_SEPARATOR}{re.escape(words)}$", re.IGNORECASE)
    names = [(affix.sub("", name.text), name.language) for name in event.properties["name"] if isinstance(name, Text)]
    return [{"@value": text, "@language": language} if language else text for text, language in names]


def _events(build: Build, issues: list[Issue]) -> list[Node]:
    return list({event.id: event for issue in issues for event in build.events_of(issue.entity)}.values())


def _undecided(events: list[Node], name: str) -> list[Node]:
    return [e for e in events if all(value.origin.kind != "decision" for value in e.properties.get(name, ()))]


def _title(event: Node) -> str:
    return name_key(event.text("name") or "", "Event")


def _ask(build: Build, kind: str, cause: str, message: Sentence, events: list[Node], proposal: Proposal) -> Asked:
    question = Question(item_id(kind, build.source.artifact, cause), kind, message, (), last_days(events))
    return question, Details(build.examples(events), (proposal,))
