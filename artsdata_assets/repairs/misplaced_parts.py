"""Parts of a postal address that a site wrote in one another's fields."""

import re

from artsdata_assets.compare.text import letters
from artsdata_assets.model.entities import Value, first_text, literals
from artsdata_assets.model.graph import Entity, Text
from artsdata_assets.repairs import geography
from artsdata_assets.repairs.geography import POSTAL_CODE, PROVINCES
from artsdata_assets.repairs.rule import RuleResult, rule
from artsdata_assets.repairs.rule_context import RuleContext

_ZIP_CODE = re.compile(r"[0-9]{5}(?:-[0-9]{4})?")


@rule(
    "address-swapped",
    "repair",
    "Two parts of an address, such as its town and its postal code, were in each other’s field and were swapped back.",
    "Deux éléments d’une adresse, comme la ville et le code postal, étaient intervertis et ont été remis en place.",
    on="PostalAddress",
    keeps_ids=True,
)
def swap_back(address: Entity, _: RuleContext) -> RuleResult | None:
    town, region, code, country = (_only_text(address, name) for name in geography.PARTS[1:])
    if _is_postal_code(town) and code and code not in PROVINCES and geography.may_be_town(code):
        return _swapped(address, "addressLocality", "postalCode")
    if _is_postal_code(region) and geography.province_code(code):
        return _swapped(address, "addressRegion", "postalCode")
    if _is_postal_code(country) and code and geography.country_code(code):
        return _swapped(address, "addressCountry", "postalCode")
    if town in PROVINCES and geography.is_large_town(region) and not geography.province_code(region):
        return _swapped(address, "addressLocality", "addressRegion")
    return None


@rule(
    "address-misplaced-postal-code",
    "repair",
    "A postal code in the field of the town or of the province was moved to its own field.",
    "Un code postal inscrit dans le champ de la ville ou de la province a été déplacé dans son propre champ.",
    on="PostalAddress",
)
def move_into_postal_code(address: Entity, _: RuleContext) -> RuleResult | None:
    for name in ("addressLocality", "addressRegion"):
        text = _only_text(address, name)
        if (code := POSTAL_CODE.search(text)) and agrees(address, "postalCode", code[0]):
            rest = f"{text[: code.start()].strip(' ,-–')} {text[code.end() :].strip(' ,-–')}".strip()
            changes = {"postalCode": address.properties.get("postalCode") or [Text(code[0])]}
            return RuleResult(text, code[0], changes | {name: [Text(rest)] if letters(rest) else []})
    return None


@rule(
    "address-misplaced-part",
    "repair",
    "A town or a province in the postal code field was moved to its own field.",
    "Une ville ou une province inscrite dans le champ du code postal a été déplacée dans son propre champ.",
    on="PostalAddress",
    needs="postalCode",
)
def move_out_of_postal_code(address: Entity, _: RuleContext) -> RuleResult | None:
    text = first_text(address, "postalCode")
    code = found[0] if (found := POSTAL_CODE.search(text)) else ""
    rest = text.replace(code, "").strip(" ,()")
    if len(address.properties["postalCode"]) > 1 or not re.fullmatch(r"[^\W\d_][^\d,/]+", rest):
        return None
    is_region = geography.province_code(rest) and agrees(address, "addressRegion", rest) and letters(rest) != "quebec"
    name = "addressRegion" if is_region else "addressLocality"
    if not is_region and not (geography.may_be_town(rest) and agrees(address, name, rest)):
        return None
    changes: dict[str, list[Value]] = {"postalCode": [Text(code)] if code else []}
    return RuleResult(text, name, changes | {name: address.properties.get(name) or [Text(rest)]})


@rule(
    "address-province-in-town",
    "repair",
    "A province written after the town was moved to its own field.",
    "Une province écrite à la suite de la ville a été déplacée dans son propre champ.",
    on="PostalAddress",
    needs="addressLocality",
)
def move_out_of_town(address: Entity, _: RuleContext) -> RuleResult | None:
    towns = literals(address, "addressLocality")
    parts = re.fullmatch(r"([^,(]+)[,(]([^,()]+)\)?", towns[0].text) if len(towns) == 1 else None
    region = geography.province_code(parts[2]) if parts else None
    if not parts or not region or not agrees(address, "addressRegion", region):
        return None
    town = parts[1].strip()
    changes = {"addressLocality": [Text(town)], "addressRegion": [Text(region)]}
    return RuleResult(parts[0], f"{town} | {region}", changes) if geography.may_be_town(town) else None


def agrees(address: Entity, name: str, text: str) -> bool:
    """Returns whether the address leaves a part unsaid, or says the same in any spelling."""
    code_of = {"addressRegion": geography.province_code, "addressCountry": geography.country_code}.get(name, letters)
    stated = first_text(address, name) or text
    return (code_of(stated) or stated) == (code_of(text) or text)


def _only_text(address: Entity, name: str) -> str:
    return first_text(address, name) if len(address.properties.get(name, ())) == 1 else ""


def _is_postal_code(text: str) -> bool:
    return bool(POSTAL_CODE.fullmatch(text) or _ZIP_CODE.fullmatch(text))


def _swapped(address: Entity, one: str, other: str) -> RuleResult:
    first, second = first_text(address, one), first_text(address, other)
    return RuleResult(f"{first} | {second}", f"{second} | {first}", {one: [Text(second)], other: [Text(first)]})


RULES = (swap_back, move_out_of_postal_code, move_into_postal_code, move_out_of_town)
