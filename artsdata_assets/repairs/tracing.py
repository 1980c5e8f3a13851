"""Gives origins to the values that a rule or a SPARQL update makes, by comparing an entity before and after."""

from collections.abc import Iterator, Mapping, Sequence

from msgspec.structs import replace

from artsdata_assets.model.entities import Value
from artsdata_assets.model.graph import Entity, Link, Text, id_text, repaired, with_id_text
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.model.origins import UNKNOWN, Origin


def traced(
    entity: Entity, changes: Mapping[str, Sequence[Value]], kind: IssueKind, *, keeps_ids: bool = False
) -> dict[str, list[Value]]:
    """Returns the values that are to replace an entity's, each with its origin.

    A new value takes after the one that it replaces, or else after one that leaves another property, as a town does
    after the line that it was split from. One that replaces nothing is derived.
    """
    leaving = {name: _leaving(entity.properties.get(name, ()), values) for name, values in changes.items()}
    any_leaving = next((value for values in leaving.values() for value in values), None)
    derived = Origin("derived", entity.origin.pages).after(kind)

    def trace(name: str) -> Iterator[Value]:
        before = [value for value in entity.properties.get(name, ()) if not isinstance(value, Entity)]
        unchanged, replaced = {value: value for value in reversed(before)}, iter(leaving[name])
        for position, new in enumerate(changes[name]):
            if isinstance(new, Entity):
                yield _filled(new, derived)
            elif new.origin is not UNKNOWN:
                yield new if new in unchanged else repaired(new, new, kind)
            elif new in unchanged and (not keeps_ids or before[position : position + 1] == [new]):
                # Such a rule changes each value in its place, and may make it equal to a later one.
                yield unchanged[new]
            elif old := next(replaced, any_leaving):
                yield _successor(old, new, kind, keeps_ids=keeps_ids)
            else:
                yield replace(new, origin=derived)

    return {name: list(trace(name)) for name in changes}


def _leaving(old: Sequence[Value], new: Sequence[Value]) -> list[Text | Link]:
    staying = {value for value in new if not isinstance(value, Entity)}
    return [value for value in old if not isinstance(value, Entity) and value not in staying]


def _successor(old: Text | Link, new: Text | Link, kind: IssueKind, *, keeps_ids: bool) -> Text | Link:
    successor = repaired(old, new, kind)
    return with_id_text(successor, id_text(old)) if keeps_ids else successor


def _filled(entity: Entity, origin: Origin) -> Entity:
    """Gives an origin to an entity that a rule made or copied, and to the values that it put there."""
    if entity.origin is UNKNOWN:
        entity.origin = origin
    for values in entity.properties.values():
        values[:] = [replace(value, origin=origin) if value.origin is UNKNOWN else value for value in values]
    return entity
