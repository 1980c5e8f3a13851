"""Names an event that has no name after what it shows: its film or its play, or else its one artist."""

from collections.abc import Sequence
from functools import partial

from artsdata_assets.graph.site_repairs.revision import NO_NAME, revised
from artsdata_assets.model.entities import innermost_first, literals, marked_up_events, nested, reference, url_key_of
from artsdata_assets.model.graph import Entity, RepairedPage, with_id_text
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs.rule import RuleResult

FROM_BILLING = IssueKind(
    "title-from-billing",
    "repair",
    "An event with no name was given that of its one work or its one performer.",
    "Un événement sans nom a reçu celui de son unique œuvre ou de son unique artiste.",
)
WORKS = ("workPresented", "workPerformed")


class PageEntities:
    """Follows an entity's properties, be their values nested in it or elsewhere on its page."""

    def __init__(self, page: RepairedPage) -> None:
        self._by_id = {entity.id: entity for entity in innermost_first(page.entities)}

    def held(self, entity: Entity, *names: str) -> list[Entity]:
        ids = [key for name in names for key in map(reference, entity.properties.get(name, ())) if key]
        inside = [value for name in names for value in nested(entity, name) if value.properties]
        return inside + [self._by_id[key] for key in ids if key in self._by_id]


def name_from_billing(pages: Sequence[RepairedPage]) -> Sequence[RepairedPage]:
    """Leaves alone a night, which takes its show's name, and an event that another page names."""
    events = [(page, event) for page in pages for event in marked_up_events(page)]
    if all("name" in event.properties for _, event in events):
        return pages
    named = {key for _, event in events if "name" in event.properties for key in (event.id, url_key_of(event)) if key}
    nights = {id(night) for _, event in events for night in nested(event, "subEvent")}
    named |= {key for _, event in events for key in map(reference, event.properties.get("subEvent", ())) if key}
    nameless = {
        id(event): page.url
        for page, event in events
        if event.properties.keys().isdisjoint(("name", "superEvent"))
        and id(event) not in nights
        and named.isdisjoint((event.id, url_key_of(event)))
    }
    urls = set(nameless.values())
    return [
        revised(page, FROM_BILLING, partial(_billed, nameless, PageEntities(page))) if page.url in urls else page
        for page in pages
    ]


def _billed(nameless: dict[int, str], entities: PageEntities, event: Entity) -> RuleResult | None:
    billed = (entities.held(event, *WORKS) or entities.held(event, "performer")) if id(event) in nameless else []
    if len(billed) != 1 or not (names := literals(billed[0], "name")):
        return None
    return RuleResult("", names[0].text, {"name": [with_id_text(n, event.origin.id_text or NO_NAME) for n in names]})
