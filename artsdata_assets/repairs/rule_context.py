"""What a rule may know beyond the entity in hand."""

from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from artsdata_assets.model.entities import reference
from artsdata_assets.model.graph import Entity
from artsdata_assets.sources.settings.repairs import RepairSettings


@dataclass
class RuleContext:
    settings: RepairSettings
    crawled: datetime | None
    """When the page was served. None for a value that a steward supplied."""
    language: str
    entities: list[Entity]
    """Every entity of the page, nested ones included."""

    def related(self, entity: Entity, name: str) -> list[Entity]:
        """Returns the entities that a property holds, be they nested in it or described elsewhere on the page."""
        values = entity.properties.get(name, ())
        found = (self._described.get(target) if (target := reference(value)) else value for value in values)
        return [value for value in found if isinstance(value, Entity)]

    def venues(self, event: Entity) -> list[Entity]:
        """Returns an event's locations, or else those of the event that it is part of."""
        if "location" in event.properties:
            return self.related(event, "location")
        wholes = self.related(event, "superEvent") or self._wholes.get(id(event), [])
        return [place for whole in wholes for place in self.related(whole, "location")]

    def addresses(self, event: Entity) -> list[Entity]:
        return [address for place in self.venues(event) for address in self.related(place, "address")]

    @cached_property
    def _described(self) -> dict[str, Entity]:
        by_size = sorted(self.entities, key=lambda entity: len(entity.properties))
        return {entity.id: entity for entity in by_size if entity.id}

    @cached_property
    def _wholes(self) -> dict[int, list[Entity]]:
        return {id(part): [whole] for whole in self.entities for part in self.related(whole, "subEvent")}
