"""Decides which events of a graph are left out. They have their ids by then, so a steward can put one back."""

from collections.abc import Collection
from typing import NamedTuple

from artsdata_assets.compare.names import name_key
from artsdata_assets.graph.labels import label_of
from artsdata_assets.graph.non_events.titles import Kind, Verdict, judge
from artsdata_assets.model.graph import Graph, Node, linked, text_of
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.suggestion import Suggestion
from artsdata_assets.sources.settings.repairs import RepairSettings
from artsdata_assets.vocabulary import DERIVED_FROM

PASS_LEFT_OUT = IssueKind(
    "pass-left-out",
    "drop",
    "A pass, a subscription or a gift card that was typed as an event was left out. "
    "`artsdata decide restore` puts it back.",
    "Un laissez-passer, un abonnement ou une carte-cadeau présenté comme un événement a été écarté. "
    "`artsdata decide restore` le rétablit.",
)
CLOSURE_LEFT_OUT = IssueKind(
    "closure-left-out",
    "drop",
    "A closure that was listed as an event was left out. `artsdata decide restore` puts it back.",
    "Une fermeture présentée comme un événement a été écartée. `artsdata decide restore` la rétablit.",
)
BOOKING_LEFT_OUT = IssueKind(
    "booking-left-out",
    "drop",
    "A private booking or a load-in that was listed as an event was left out. `artsdata decide restore` puts it back.",
    "Une location privée ou un montage présenté comme un événement a été écarté. "
    "`artsdata decide restore` le rétablit.",
)
MAYBE_PASS = IssueKind(
    "pass-as-event",
    "doubt",
    "An event looks like a pass, a subscription or a gift card.",
    "Un événement semble être un laissez-passer, un abonnement ou une carte-cadeau.",
)
MAYBE_NOT_PUBLIC = IssueKind(
    "event-maybe-not-public",
    "doubt",
    "An event may be a closure, a private booking or a load-in. It was kept.",
    "Un événement est peut-être une fermeture, une location privée ou un montage. Il a été conservé.",
)
_LEFT_OUT = {Kind.PASS: PASS_LEFT_OUT, Kind.CLOSURE: CLOSURE_LEFT_OUT, Kind.BOOKING: BOOKING_LEFT_OUT}


class NonEvents(NamedTuple):
    ids: set[str]
    """Those to leave out."""
    issues: list[Issue]


def find_non_events(graph: Graph, settings: RepairSettings, decided: Collection[str] = ()) -> NonEvents:
    """Returns what is no event, but for the ids that a steward has `decided` on. A series stands for its nights."""
    spared = {*decided, *(night for key in decided if key in graph for night in graph[key].texts("subEvent"))}
    events = (node for node in graph.values() if node.family == "Event")
    verdicts = {event.id: verdict for event in events if (verdict := _verdict(event, graph, settings))}
    found = NonEvents(set(), [])
    for event_id, verdict in verdicts.items():
        event = graph[event_id]
        # A series of closures goes with the last of them.
        if event_id in spared or (event.groups_others and verdicts.keys() >= set(event.texts("subEvent"))):
            continue
        if _is_left_out(verdict, settings):
            found.ids.add(event_id)
            kind = _LEFT_OUT[verdict.kind]
        else:
            kind = MAYBE_PASS if verdict.kind is Kind.PASS else MAYBE_NOT_PUBLIC
        found.issues.append(kind.at(event.text(DERIVED_FROM) or "", label_of(event), entity=event_id, where=event_id))
    return found


def without_non_events(suggestions: list[Suggestion], settings: RepairSettings) -> list[Suggestion]:
    """Returns the suggestions that would not be left out once accepted, as the others are no question to ask."""
    verdicts = (judge(found.name, found.place, tuple(settings.pass_words)) for found in suggestions)
    pairs = zip(suggestions, verdicts, strict=True)
    return [found for found, verdict in pairs if not (verdict and _is_left_out(verdict, settings))]


def _is_left_out(verdict: Verdict, settings: RepairSettings) -> bool:
    if settings.drop_passes is None:
        return verdict.is_sure
    return settings.drop_passes and (verdict.is_sure or verdict.kind is Kind.PASS)


def _verdict(event: Node, graph: Graph, settings: RepairSettings) -> Verdict | None:
    titles = [text_of(name) for name in event.properties.get("name", ()) if name.origin.kind != "decision"]
    venue = " ".join(_names(event, graph, "location"))
    verdicts = filter(None, (judge(title, venue, tuple(settings.pass_words)) for title in titles))
    verdict = max(verdicts, key=lambda verdict: verdict.is_sure, default=None)
    if verdict and verdict.is_sure and verdict.kind is not Kind.PASS and _is_billed_as_a_show(event, graph):
        return verdict._replace(is_sure=False)
    return verdict


def _is_billed_as_a_show(event: Node, graph: Graph) -> bool:
    """Returns whether it has a price, a work or an artist. Plugins give the title or the venue as the performer."""
    offers = linked(graph, event, "offers")
    has_price = any(price != "0" for offer in offers for name in ("price", "highPrice") for price in offer.texts(name))
    fillers = [*event.texts("name"), *_names(event, graph, "location"), *_names(event, graph, "organizer")]
    artists = set(map(name_key, _names(event, graph, "performer"))) - set(map(name_key, fillers))
    return has_price or bool(artists) or "workPerformed" in event.properties


def _names(event: Node, graph: Graph, name: str) -> list[str]:
    return [text for node in linked(graph, event, name) for text in node.texts("name")]
