"""Applies the rules that need a whole entity, and removes what they leave out, empty or make equal."""

from collections.abc import Hashable, Iterable, Iterator
from functools import lru_cache
from typing import TypeVar

from msgspec.structs import replace

from artsdata_assets.model.entities import Value, literals
from artsdata_assets.model.graph import Entity, id_text
from artsdata_assets.model.issues import Issue
from artsdata_assets.repairs import (
    addresses,
    identifiers,
    placeholders,
    places,
    prices,
    text_damage,
    times,
    titles,
    venue_names,
)
from artsdata_assets.repairs.entity_builder import EMPTY_THING
from artsdata_assets.repairs.rule import Rule, RuleResult
from artsdata_assets.repairs.rule_context import RuleContext
from artsdata_assets.repairs.tracing import traced
from artsdata_assets.vocabulary import is_a

RULES = (
    *venue_names.RULES,
    *placeholders.RULES,
    *addresses.RULES,
    *places.RULES,
    *identifiers.RULES,
    *prices.RULES,
    *titles.RULES,
    *times.RULES,
    *text_damage.RULES,
)
MAX_ROUNDS = 6
"""Of the rules on one address."""

V = TypeVar("V", bound=Value)


def apply_rules(roots: list[Entity], page: RuleContext, url: str) -> tuple[list[Entity], list[Issue], list[Entity]]:
    """Returns the repaired roots, the issues, and the entities that a rule left out."""
    issues: list[Issue] = []
    left_out: set[int] = set()
    # Events last: their rules look at places that may be described further down the page.
    for entity in sorted(page.entities, key=lambda entity: entity.family == "Event"):
        if not _repair(entity, page, url, issues):
            left_out.add(id(entity))
    for reference in _empty_labels(page.entities):
        issues.append(EMPTY_THING.at(url, " ".join(reference.types) or reference.id))
        left_out.add(id(reference))
    if left_out or any(not entity.properties for entity in page.entities):
        lifted: list[Entity] = []
        roots = [root for root in roots if _prune(root, left_out, lifted)] + lifted
    return _distinct(roots) if len(roots) > 1 else roots, issues, [e for e in page.entities if id(e) in left_out]


def _empty_labels(entities: list[Entity]) -> Iterator[Entity]:
    """Yields the references to a label of the page that nothing on it describes."""
    described = {entity.id for entity in entities if entity.properties}
    for value in (value for entity in entities for values in entity.properties.values() for value in values):
        if isinstance(value, Entity) and (value.id or "").startswith("_:") and value.id not in described:
            yield value


def _repair(entity: Entity, page: RuleContext, url: str, issues: list[Issue]) -> bool:
    """Applies the rules to one entity, and returns False if one of them leaves it out."""
    _remove_repeats(entity)
    # Splitting an address may uncover a part that an earlier rule would have moved.
    for _ in range(MAX_ROUNDS if "PostalAddress" in entity.types else 1):
        doubts: list[Issue] = []
        is_changed = False
        for rule in _rules_for(tuple(entity.types)):
            if (not rule.needs or rule.needs in entity.properties) and (result := rule.examine(entity, page)):
                found = doubts if rule.kind.level == "doubt" else issues
                found.append(result.as_issue(rule.kind, entity, url, rule.needs))
                if result.leave_out:
                    return False
                _apply(rule, result, entity)
                is_changed = is_changed or bool(result.properties)
                for address in result.properties.get("address", ()):
                    if isinstance(address, Entity):
                        _repair(address, page, url, issues)
        if not is_changed:
            break
    issues += doubts
    return True


@lru_cache(maxsize=512)
def _rules_for(types: tuple[str, ...]) -> tuple[Rule, ...]:
    return tuple(rule for rule in RULES if rule.on == "Thing" or is_a(types, rule.on))


def _apply(rule: Rule, result: RuleResult, entity: Entity) -> None:
    if result.types:
        entity.types = list(dict.fromkeys(result.types))
    if rule.keeps_ids and not result.properties.get("name", True):
        stated = id_text(literals(entity, "name")[0])
        entity.origin = replace(entity.origin, id_text=stated)
    for name, values in traced(entity, result.properties, rule.kind, keeps_ids=rule.keeps_ids).items():
        if values:
            entity.properties[name] = values
        else:
            entity.properties.pop(name, None)
    _remove_repeats(entity)


def _remove_repeats(entity: Entity) -> None:
    for name, values in entity.properties.items():
        if len(values) > 1:
            entity.properties[name] = _distinct(values)


def _distinct(values: Iterable[V]) -> list[V]:
    firsts: dict[Hashable, V] = {}
    for value in values:
        firsts.setdefault(_content(value) if isinstance(value, Entity) else value, value)
    return list(firsts.values())


def _content(value: Value) -> Hashable:
    """Returns a key that is equal for entities in which one reader finds the same."""
    if not isinstance(value, Entity):
        return value, value.origin.id_text
    properties = frozenset((name, *map(_content, values)) for name, values in value.properties.items())
    return value.id, value.origin.reader, *value.types, properties


def _is_reference(entity: Entity, left_out: set[int]) -> bool:
    return bool(entity.id) and not entity.properties and id(entity) not in left_out


def _prune(entity: Entity, left_out: set[int], lifted: list[Entity]) -> bool:
    """Removes what rules left out or emptied, and says whether this entity stays. The events in one that goes stay."""
    for name, values in list(entity.properties.items()):
        kept = [
            v for v in values if not isinstance(v, Entity) or _is_reference(v, left_out) or _prune(v, left_out, lifted)
        ]
        if kept:
            entity.properties[name] = kept
        else:
            del entity.properties[name]
    if id(entity) in left_out:
        nested = (value for values in entity.properties.values() for value in values)
        lifted += [value for value in nested if isinstance(value, Entity) and value.family == "Event"]
    return bool(entity.properties) and id(entity) not in left_out
