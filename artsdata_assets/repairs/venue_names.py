"""A postal address that a site wrote in the name of a venue."""

import re

from artsdata_assets.compare.text import fold, letters
from artsdata_assets.model.entities import Value, first_text, literals
from artsdata_assets.model.graph import Entity, Text, repaired
from artsdata_assets.repairs import geography
from artsdata_assets.repairs.misplaced_parts import agrees
from artsdata_assets.repairs.rule import RuleResult, rule
from artsdata_assets.repairs.rule_context import RuleContext
from artsdata_assets.repairs.zone_lookup import is_known_town

_FRENCH_KINDS = (
    "rue|avenue|ave?|boulevard|boul|blvd|bd|chemin|ch|route|rte|rang|place|montée|côte|promenade|allée|impasse|quai"
)
_ENGLISH_KINDS = "street|st|avenue|ave|road|rd|drive|dr|boulevard|blvd|lane|way|crescent|cres|highway|hwy|parkway"
_DIRECTIONS = "north|south|east|west|nord|sud|est|ouest"
_ORDINAL = "[0-9]{1,3}(?:e|re|ère|ème|st|nd|rd|th)"
_STREET = re.compile(
    rf"(?<![^ ,(])(?:#?[0-9]{{1,4}}-)?(?P<number>[0-9]{{1,5}})(?:-?[A-Z])?,? "
    rf"(?:(?:{_ORDINAL} )?(?:{_FRENCH_KINDS})\b\.?(?: (?=\w)|(?<=e)(?=,))"
    rf"|(?P<english>(?:[\w.'’-]+ ){{1,3}}?(?:{_ENGLISH_KINDS})\b))",
    re.IGNORECASE,
)
_AFTER_A_STREET = re.compile(r"\.?(?:$|[,)]| (?:[NSEW]{1,2}|north|south|east|west|suite|unit)\b| #| \w+$)", re.I)
_STREET_END = re.compile(rf" (?:{_ENGLISH_KINDS}|[NSEW]{{1,2}}|{_DIRECTIONS})\.?$|,$", re.IGNORECASE)
_NUMBERED = re.compile(
    r"\b(?:salle|studio|local|room|suite|bureau|unit|pavillon|pier|quai|stage|scène|screen|gate|porte|espace|école"
    r"|branch|no|le|la|the)\.?$",
    re.IGNORECASE,
)
_MAY_BE_NUMBERED = re.compile(r"club|bar|pub|cafe|bistro|cinema|galerie|gallery|atelier|loft|route|lot")
"""As a whole name, these come with a number of their own."""
_VENUE_KIND = re.compile(r"\b(?:theatre|theater|centre|center|gallery|studios?|hall|cafe|bar|pub|club|cinema)$")
_BUILDING = re.compile(r"\b(?:hall|theatre|theater|centre|center|church|library|museum|gallery|auditorium|arena)$")
_MAX_TOWN_WORDS = 4
_SEPARATORS = ",-–—|@:(/"


@rule(
    "address-in-name",
    "repair",
    "An address written in the name of a place was moved to its address.",
    "Une adresse inscrite dans le nom d’un lieu a été déplacée dans son adresse.",
    on="Place",
    needs="name",
    keeps_ids=True,
)
def read_address(place: Entity, _: RuleContext) -> RuleResult | None:
    names = literals(place, "name")
    addresses = [value for value in place.properties.get("address", ()) if not _is_emptied(value)]
    splits = [split_name(name.text) for name in names]
    found = next(((name, parts) for name, (_, parts) in zip(names, splits, strict=True) if parts), None)
    if not found or len(addresses) > 1:
        return None
    (stated, parts), address = found, addresses[0] if addresses else Entity(["PostalAddress"], {})
    if not isinstance(address, Entity) or (addresses and not (address.properties and _fits(address, parts))):
        return None
    bare = [Text(venue or name.text, name.language) for name, (venue, _) in zip(names, splits, strict=True)]
    added: dict[str, list[Value]] = {
        name: [repaired(stated, Text(part), read_address.kind)]
        for name, part in parts.items()
        if name not in address.properties
    }
    if bare == names and not added:
        return None
    completed = Entity(address.types, address.properties | added, address.id, address.origin, address.key)
    return RuleResult(stated.text, " | ".join([bare[0].text, *parts.values()]), {"name": bare, "address": [completed]})


def split_name(text: str) -> tuple[str, dict[str, str]]:
    """Returns the venue's own name, if there is one, and the parts of the address that follows it, if one does."""
    if len(text) > geography.MAX_ADDRESS_LENGTH or not re.search("[0-9,]", text):
        return "", {}
    for street in _STREET.finditer(text):
        before, line = text[: street.start()].rstrip(), text[street.start() :]
        if before.endswith("(") and line.count(")") > line.count("("):
            line = line.removesuffix(")")
        parts = _with_town(geography.split_address(line) or {"streetAddress": line})
        is_full = parts.keys() != {"streetAddress"}
        is_ended = not street["english"] or _AFTER_A_STREET.match(text, street.end())
        if _starts_address(before, street["number"], is_full) and (is_full or (is_ended and _is_only_street(line))):
            return before.rstrip(f" {_SEPARATORS}"), parts
    return _split_at_comma(text)


def _starts_address(before: str, number: str, is_full: bool) -> bool:
    """Returns False for a number that may belong to the name, as in "Salle 200, rue du Quai" or "Club 21 Main St".

    `is_full` is whether a town, a province or a postal code follows the street.
    """
    if not before or before[-1] in _SEPARATORS:
        return True
    if _NUMBERED.search(before):
        return False
    if len(fold(before).split()) > 1:
        return is_full or len(number) >= 3 or bool(_BUILDING.search(fold(before)))
    return is_full and not _MAY_BE_NUMBERED.fullmatch(fold(before))


def _is_only_street(line: str) -> bool:
    """Returns False for a venue that is named after its address, such as "12 Main Street Theatre"."""
    return not _VENUE_KIND.search(fold(line)) and line.count(")") == line.count("(")


def _with_town(parts: dict[str, str]) -> dict[str, str]:
    """Moves a known town out of the end of a street address."""
    words = [] if "addressLocality" in parts else parts.get("streetAddress", "").split(" ")
    for position in range(max(len(words) - _MAX_TOWN_WORDS, 1), len(words)):
        street, town = " ".join(words[:position]), " ".join(words[position:])
        if _is_town_after(street, town):
            return parts | {"streetAddress": street.rstrip(","), "addressLocality": town}
    return parts


def _is_town_after(street: str, town: str) -> bool:
    """A small town counts only where the street has surely ended, as streets are named after people and towns."""
    if re.search(f"[,()]|^(?:{_DIRECTIONS})$", town.lower()) or not geography.may_be_town(town):
        return False
    if not _STREET.match(street) or not geography.is_whole_street(street):
        return False
    return geography.is_large_town(town) or (bool(_STREET_END.search(street)) and is_known_town(town))


def _split_at_comma(text: str) -> tuple[str, dict[str, str]]:
    """Splits a name whose address has no street that can be recognized. Its end must then be sure."""
    parts = geography.split_address(text)
    rest, town = parts.pop("streetAddress", ""), parts.get("addressLocality", "")
    # In "Le Diamant, Grande Scène, Québec", the last word is the town and not the province.
    is_town_sure = "postalCode" in parts or letters(parts.get("addressRegion", "quebec")) != "quebec"
    if not rest or rest[0].isdigit() or not (is_town_sure or geography.is_large_town(town)):
        return "", {}
    if street := re.search(r"(?:,| [-–]) (?=[0-9]+,? [^\W\d])", rest):
        return rest[: street.start()], {"streetAddress": rest[street.end() :]} | parts
    return (rest, parts) if town else ("", {})


def _is_emptied(address: Value) -> bool:
    return isinstance(address, Entity) and not (address.properties or address.id)


def _fits(address: Entity, parts: dict[str, str]) -> bool:
    """Returns whether the place's own address says nothing else. Streets are spelled too freely to compare in full."""
    streets = first_text(address, "streetAddress"), parts.get("streetAddress", "")
    numbers = {found[0] for street in streets if (found := re.search("[0-9]+", street))}
    return len(numbers) <= 1 and all(agrees(address, name, parts[name]) for name in parts.keys() - {"streetAddress"})


RULES = (read_address,)
