"""Words that stand in for a name or for a part of an address, such as "TBA" and "Non spécifié"."""

import re
from functools import lru_cache

from artsdata_assets.compare.text import fold, letters
from artsdata_assets.model.entities import Value, listed, literals
from artsdata_assets.model.graph import Entity, Text
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs.geography import PARTS
from artsdata_assets.repairs.rule import Rule, RuleResult, rule
from artsdata_assets.repairs.rule_context import RuleContext

NAMES_NOTHING = IssueKind(
    "thing-placeholder",
    "drop",
    "A word that stands in for a name, such as Organization or TBA, was left out.",
    "Un mot qui tient lieu de nom, comme Organization ou « à déterminer », a été écarté.",
)

# These match folded text.
_FIELD = (
    r"(?:venue|location|place|address|organi[sz]er|performer|artists?|name|title|event"
    r"|lieu|salle|endroit|emplacement|adresse|organisat(?:eur|rice)|artistes?|nom|titre|evenement)"
)
_UNFILLED = (
    r"n a|n d|s o|sans objet|(?:not |un)(?:specified|defined|assigned)|not (?:available|applicable|provided|set)"
    r"|non (?:specifie|precise|defini|renseigne|determine|indique|communique|disponible|applicable)e?s?"
    r"|inde(?:termine|fini)e?"
)
_AWAITED = (
    r"tb[acd]|t b [acd]|to be (?:announced|determined|confirmed|decided|advised)"
    r"|a (?:etre )?(?:determiner?|confirmer?|preciser|definir|annoncer?)e?"
)
_VAGUE = r"none|unknown|inconnue?|aucune?|a venir|coming soon"
_IS_UNFILLED = re.compile(rf"(?:{_FIELD} )?(?:{_UNFILLED})|(?:unspecified|no) {_FIELD} (?:specified|provided|given)")
_IS_AWAITED = re.compile(rf"(?:{_FIELD} )?(?:{_AWAITED})(?: (?:{_AWAITED}))?")
_IS_VAGUE = re.compile(rf"(?:{_FIELD} )?(?:{_VAGUE})|(?:unknown|unspecified|unnamed|no|aucune?|sans) {_FIELD}")
_TYPE_NAME = re.compile(
    r"organi[sz]ation|person|(?:performing|music) ?group|performer|organizer|place|postal ?address|offer"
)
_LONGEST = 40


@lru_cache(maxsize=4096)
def is_placeholder(text: str) -> bool:
    """Returns whether a text names no place, person or organization."""
    if len(text) > _LONGEST:
        return False
    patterns = _IS_UNFILLED, _IS_AWAITED, _IS_VAGUE, _TYPE_NAME
    return text.strip(" ,.-–—?()[]*").lower() in ("", "na") or any(
        pattern.fullmatch(fold(text)) for pattern in patterns
    )


def is_unfilled(title: str) -> bool:
    """Returns whether a title is what software writes for an empty field."""
    return bool(_IS_UNFILLED.fullmatch(fold(title)))


def is_awaited(title: str) -> bool:
    """Returns whether a title only says that it will be announced."""
    return bool(_IS_AWAITED.fullmatch(fold(title)))


def _drop_placeholder_name(entity: Entity, _: RuleContext) -> RuleResult | None:
    family = entity.family
    if family == "Event":  # A show may well be called "Unknown".
        empty = [name for name in literals(entity, "name") if is_unfilled(name.text)]
    elif (family or not entity.types) and "sameAs" not in entity.properties:
        empty = [name for name in literals(entity, "name") if is_placeholder(name.text)]
    else:
        return None
    if not empty:
        return None
    names = [name for name in entity.properties["name"] if name not in empty]
    is_nobody = not names and family != "Event" and entity.properties.keys().isdisjoint({"address", "geo"})
    return RuleResult(listed(empty), "", {"name": names}, leave_out=is_nobody)


@rule(
    "address-placeholder",
    "drop",
    "A word that stands in for a part of an address, such as N/A, was left out.",
    "Un mot qui tient lieu d’un élément d’adresse, comme « non spécifié », a été écarté.",
    on="PostalAddress",
)
def drop_placeholder_parts(address: Entity, _: RuleContext) -> RuleResult | None:
    empty = [part for name in PARTS for part in literals(address, name) if _is_no_part(part)]
    changes: dict[str, list[Value]] = {
        name: [part for part in address.properties[name] if part not in empty]
        for name in PARTS
        if empty and any(part in empty for part in address.properties.get(name, ()))
    }
    return RuleResult(listed(empty), "", changes) if empty else None


def _is_no_part(part: Text) -> bool:
    is_code = len(part.text) == len(letters(part.text)) == 2  # NA is Namibia, and ND is North Dakota.
    return not is_code and is_placeholder(part.text)


RULES = (Rule(NAMES_NOTHING, _drop_placeholder_name, "Thing", "name", keeps_ids=True), drop_placeholder_parts)
