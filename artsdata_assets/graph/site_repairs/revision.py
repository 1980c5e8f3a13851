"""Applies a repair to the entities of a page, and copies only what it changes."""

from collections.abc import Callable

from msgspec.structs import replace

from artsdata_assets.model.graph import Entity, RepairedPage
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.repairs.rule import RuleResult
from artsdata_assets.repairs.tracing import traced

NO_NAME = " "
"""The `id_text` of a name that is given to an event with none. Its key is empty, so the id stays."""


def revised(page: RepairedPage, kind: IssueKind, examine: Callable[[Entity], RuleResult | None]) -> RepairedPage:
    """Returns the page with the changes that `examine` asks for, and an issue for each. No id changes."""

    def revise(entity: Entity, issues: list[Issue]) -> Entity:
        count = len(issues)
        nested = {
            name: [revise(value, issues) if isinstance(value, Entity) else value for value in values]
            for name, values in entity.properties.items()
        }
        if result := examine(entity):
            issues.append(result.as_issue(kind, entity, page.url))
            nested |= traced(entity, result.properties, kind, keeps_ids=True)
        if len(issues) == count:
            return entity
        properties = {name: values for name, values in nested.items() if values}
        return replace(
            entity, properties=properties, types=list(result.types) if result and result.types else entity.types
        )

    issues = list(page.issues)
    entities = [revise(entity, issues) for entity in page.entities]
    read_events = [replace(read, issues=list(read.issues)) for read in page.read_events]
    read_events = [replace(read, entity=revise(read.entity, read.issues)) for read in read_events]
    return replace(page, entities=entities, issues=issues, read_events=read_events)
