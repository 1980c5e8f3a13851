"""An event as one page states it, while its times are corrected."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date

from msgspec.structs import replace

from artsdata_assets.compare.names import name_key
from artsdata_assets.graph.times.venue_zones import VenueZone
from artsdata_assets.model.entities import literals
from artsdata_assets.model.graph import Entity, ReadEvent, RepairedPage, Text, id_text, repaired, with_id_text
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs.time_values import as_text


@dataclass(slots=True)
class StatedEvent:
    entity: Entity
    page: RepairedPage
    name: Text
    """Its own, or that of the event that it is part of."""
    venue: VenueZone
    read: ReadEvent | None = None
    """Set if it is in the site's data, and not in its markup."""

    @property
    def title(self) -> str:
        return name_key(self.name.text, "Event")

    def change(self, name: str, old: Text, new: date | None, kind: IssueKind) -> None:
        """Replaces or removes one value. Ids are still made from the one that the site states."""
        successors = [with_id_text(repaired(old, as_text(new), kind), id_text(old))] if new else []
        values = self.entity.properties[name]
        position = next(index for index, value in enumerate(values) if value is old)
        values[position : position + 1] = successors
        if not values:
            del self.entity.properties[name]

    def report(self, kind: IssueKind, name: str, value: object, result: object = "") -> None:
        issue = kind.at(self.page.url, value, result, entity=self.entity.key, property=name, where=self.name.text)
        (self.read or self.page).issues.append(issue)


def editable(page: RepairedPage) -> RepairedPage:
    """Returns a copy of a page to correct. The original is cached, and must not depend on other pages."""
    read_events = [
        replace(read, entity=_copy(read.entity), issues=list(read.issues)) if read.sighting.is_data else read
        for read in page.read_events
    ]
    return replace(page, entities=list(map(_copy, page.entities)), issues=list(page.issues), read_events=read_events)


def named_events(entities: list[Entity], outer_name: Text | None = None) -> Iterator[tuple[Entity, Text]]:
    """Yields the events at any depth, each with its name, or else that of the event around it."""
    for entity in entities:
        name = None
        if entity.properties and entity.family == "Event":
            name = next(iter(literals(entity, "name")), outer_name or Text(""))
            yield entity, name
        nested = [value for values in entity.properties.values() for value in values if isinstance(value, Entity)]
        if nested:
            yield from named_events(nested, name)


def _copy(entity: Entity) -> Entity:
    properties = {
        name: [_copy(value) if isinstance(value, Entity) else value for value in values]
        for name, values in entity.properties.items()
    }
    return replace(entity, properties=properties)
