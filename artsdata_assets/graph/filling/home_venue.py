"""Gives the events that have no location the venue that a steward chose for their source."""

from collections.abc import Collection, Iterable

from artsdata_assets.decisions.model import Decision
from artsdata_assets.graph.assembly import Assembly
from artsdata_assets.graph.corrections.issues import UNUSABLE, Reporter
from artsdata_assets.graph.filling.inheritance import lacks
from artsdata_assets.graph.filling.supplied import Supplier
from artsdata_assets.graph.identity.minting import minted_prefix
from artsdata_assets.graph.labels import described
from artsdata_assets.model.graph import events
from artsdata_assets.model.issues import Issue, IssueKind

GIVEN = IssueKind(
    "home-venue-given",
    "note",
    "The event has no location, so it was given the home venue that a steward chose for the source.",
    "L'événement n'a pas de lieu : il a reçu le lieu habituel choisi pour la source.",
)


def home_venue_of(decisions: Iterable[Decision]) -> Decision | None:
    """Returns the last decision that gives a home venue."""
    return next((d for d in reversed(list(decisions)) if d.kind == "accept" and d.edits), None)


def give_home_venue(
    assembly: Assembly, decision: Decision, site: str, timezone: str | None, located: Collection[str]
) -> list[Issue]:
    """Gives the venue to events with none, but not to those that were `located` before their venue was hidden."""
    graph, reporter, value = assembly.graph, Reporter(assembly.page_of), decision.edits[0].value
    homeless = [event for event in events(graph) if lacks(event, "location") and event.id not in located]
    if not homeless:
        return []
    supply = Supplier(graph, site, timezone).supply(
        minted_prefix(site) + "home-venue", ["Event"], "location", value, None, decision.origin
    )
    reporter.add(decision, *supply.issues)
    if not supply.values:
        reporter.add(decision, UNUSABLE.at("", value, property="location"))
    for event in homeless if supply.values else ():
        event.properties["location"] = list(supply.values)
        reporter.report(decision, GIVEN, event, "location", event.text("name") or "", described(graph, supply.values))
    return reporter.issues
