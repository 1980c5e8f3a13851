"""Short ways to look into a page's nested entities."""

from collections.abc import Iterable, Iterator

from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.urls import url_key
from artsdata_assets.model.graph import Entity, Link, RepairedPage, Text, text_of

Value = Text | Link | Entity


def literals(entity: Entity, name: str) -> list[Text]:
    return [value for value in entity.properties.get(name, ()) if isinstance(value, Text)]


def nested(entity: Entity, name: str) -> list[Entity]:
    return [value for value in entity.properties.get(name, ()) if isinstance(value, Entity)]


def first_text(entity: Entity, name: str) -> str:
    """Returns the first text that a property has, or an empty one."""
    for value in entity.properties.get(name, ()):
        if isinstance(value, Text):
            return value.text
    return ""


def reference(value: Value) -> str | None:
    """Returns the id that a value points to without describing it."""
    if isinstance(value, Entity):
        return None if value.properties else value.id
    return value.iri if isinstance(value, Link) else None


def spelled(value: Value) -> str:
    """Returns a value as a report shows it."""
    if isinstance(value, Entity):
        return first_text(value, "name") or value.id or " ".join(value.types)
    return text_of(value)


def listed(values: Iterable[Value]) -> str:
    return ", ".join(map(spelled, values))


def innermost_first(values: Iterable[Value]) -> Iterator[Entity]:
    """Yields the entities at any depth, each after those that it holds. Mere references are left out."""
    for entity in values:
        if isinstance(entity, Entity) and entity.properties:
            for held in entity.properties.values():
                if len(held) > 1 or isinstance(held[0], Entity):
                    yield from innermost_first(held)
            yield entity


def entities_of(page: RepairedPage) -> Iterator[Entity]:
    """Yields every entity of a page, nested or not, marked up or read."""
    return innermost_first([*page.entities, *(read.entity for read in page.read_events)])


def events_of(page: RepairedPage) -> list[Entity]:
    return [entity for entity in entities_of(page) if entity.family == "Event"]


def marked_up_events(page: RepairedPage) -> list[Entity]:
    return [entity for entity in innermost_first(page.entities) if entity.family == "Event"]


def title_key(event: Entity) -> str:
    return name_key(first_text(event, "name"), "Event")


def url_key_of(entity: Entity) -> str:
    """Returns the key of an entity's `url`, or nothing."""
    urls = (url for url in entity.properties.get("url", ()) if not isinstance(url, Entity))
    return next((url_key(text_of(url)) for url in urls), "")


def venue_keys(event: Entity) -> list[str]:
    """Returns the keys of the names of the places that are nested in an event."""
    return [name_key(name.text, "Place") for place in nested(event, "location") for name in literals(place, "name")]


def is_dated(event: Entity) -> bool:
    return not event.properties.keys().isdisjoint(("startDate", "subEvent", "eventSchedule"))
