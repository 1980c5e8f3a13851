"""Postal addresses, fitted to Artsdata's closed shape: five parts, each a text, and nothing else."""

from collections.abc import Callable
from typing import TypeGuard

from msgspec.structs import replace

from artsdata_assets.model.entities import Value, first_text, listed, literals, spelled
from artsdata_assets.model.graph import Entity, Text
from artsdata_assets.repairs import geography, misplaced_parts
from artsdata_assets.repairs.geography import PARTS, POSTAL_CODE, PROVINCES, is_canadian
from artsdata_assets.repairs.misplaced_parts import agrees
from artsdata_assets.repairs.rule import RuleResult, rule
from artsdata_assets.repairs.rule_context import RuleContext

_STREET_EXTRAS = ("extendedAddress", "postOfficeBoxNumber")
_TRUE_OF_THE_OWNER = ("name", "telephone", "faxNumber", "email", "url", "sameAs", "geo", "latitude", "longitude")


@rule(
    "address-as-name",
    "repair",
    "An address written in the name or the description of an empty address was read as that address.",
    "Une adresse inscrite dans le nom ou la description d’une adresse vide a été lue comme cette adresse.",
    on="PostalAddress",
)
def read_name_as_line(address: Entity, _: RuleContext) -> RuleResult | None:
    if not address.properties.keys().isdisjoint(PARTS):
        return None
    for name in ("name", "description"):
        line = first_text(address, name).replace("\n", ", ")
        if line[:1].isdigit() or geography.split_address(line):
            return RuleResult(line, "streetAddress", {name: [], "streetAddress": [Text(line)]})
    return None


@rule(
    "address-one-line",
    "repair",
    "An address written on one line was split into street, town, province, postal code and country.",
    "Une adresse écrite sur une seule ligne a été séparée en rue, ville, province, code postal et pays.",
    on="PostalAddress",
    needs="streetAddress",
)
def split_line(address: Entity, _: RuleContext) -> RuleResult | None:
    lines = literals(address, "streetAddress")
    parts = geography.split_address(lines[0].text) if len(lines) == 1 else {}
    if not parts or not all(agrees(address, name, parts[name]) for name in PARTS[1:] if name in parts):
        return None
    changes = {name: [Text(part)] for name, part in parts.items() if name not in address.properties}
    street = [Text(parts["streetAddress"])] if "streetAddress" in parts else []
    return RuleResult(lines[0].text, " | ".join(parts.values()), changes | {"streetAddress": street})


@rule(
    "address-street-lines",
    "repair",
    "Several street lines, a unit or a post office box were joined into one street address.",
    "Plusieurs lignes de rue, un local ou une case postale ont été réunis en une seule adresse.",
    on="PostalAddress",
)
def join_street(address: Entity, _: RuleContext) -> RuleResult | None:
    extras = [_labelled(name, value.text) for name in _STREET_EXTRAS for value in literals(address, name)]
    lines = [value.text for value in literals(address, "streetAddress")]
    # Two lines that both start with a number are two addresses, or one in two languages.
    if not extras and (len(lines) < 2 or sum(line[0].isdigit() for line in lines) > 1):
        return None
    street = ", ".join(lines + extras)
    changes: dict[str, list[Value]] = {name: [] for name in _STREET_EXTRAS}
    return RuleResult(" | ".join(lines + extras), street, changes | {"streetAddress": [Text(street)]})


@rule(
    "address-country",
    "repair",
    "A country was replaced by its two-letter code.",
    "Un pays a été remplacé par son code à deux lettres.",
    on="PostalAddress",
    needs="addressCountry",
)
def code_country(address: Entity, _: RuleContext) -> RuleResult | None:
    return _respelled(address, "addressCountry", geography.country_code)


@rule(
    "address-province",
    "repair",
    "A province or a territory was replaced by its two-letter code.",
    "Une province ou un territoire a été remplacé par son code à deux lettres.",
    on="PostalAddress",
    needs="addressRegion",
)
def code_province(address: Entity, _: RuleContext) -> RuleResult | None:
    is_abroad = first_text(address, "addressCountry") not in ("", "CA")
    return None if is_abroad else _respelled(address, "addressRegion", geography.province_in_field)


@rule(
    "address-postal-code",
    "repair",
    "A Canadian postal code was rewritten in the form A1A 1A1.",
    "Un code postal canadien a été réécrit sous la forme A1A 1A1.",
    on="PostalAddress",
    needs="postalCode",
)
def format_postal_code(address: Entity, _: RuleContext) -> RuleResult | None:
    def formatted(text: str) -> str | None:
        return f"{parts[1]} {parts[2]}".upper() if (parts := POSTAL_CODE.fullmatch(text)) else None

    return _respelled(address, "postalCode", formatted)


@rule(
    "address-implied-province",
    "repair",
    "An address with no province was given the only one that its postal code can be in.",
    "Une adresse sans province a reçu la seule à laquelle son code postal peut appartenir.",
    on="PostalAddress",
    needs="postalCode",
)
def add_province(address: Entity, _: RuleContext) -> RuleResult | None:
    if "addressRegion" in address.properties or not (code := _canadian_code(address)):
        return None
    region = geography.province_of(code, first_text(address, "addressLocality"))
    return RuleResult(code, region, {"addressRegion": [Text(region)]}) if region else None


@rule(
    "address-implied-country",
    "repair",
    "An address with no country was given Canada, because its postal code is Canadian.",
    "Le Canada a été ajouté à une adresse sans pays, car son code postal est canadien.",
    on="PostalAddress",
    needs="postalCode",
)
def add_canada(address: Entity, _: RuleContext) -> RuleResult | None:
    if "addressCountry" in address.properties or not (code := _canadian_code(address)):
        return None
    return RuleResult(code, "CA", {"addressCountry": [Text("CA")]})


@rule(
    "address-unrecognised",
    "doubt",
    "A postal code, a province or a country is not a known one, or they do not go together; it was kept as written.",
    "Un code postal, une province ou un pays est inconnu, ou ils ne concordent pas ; la valeur a été conservée.",
    on="PostalAddress",
)
def doubt_parts(address: Entity, _: RuleContext) -> RuleResult | None:
    region, code, country = (first_text(address, name) for name in PARTS[2:])
    if country and country != "CA" and not geography.country_code(country):
        return RuleResult(country)
    if not is_canadian(address):
        return RuleResult(code) if code and (POSTAL_CODE.fullmatch(code) or not any(map(str.isdigit, code))) else None
    if region and region not in PROVINCES:
        return RuleResult(region)
    if code and not POSTAL_CODE.fullmatch(code):
        return RuleResult(code)
    if code and not region:
        return RuleResult(code)  # It would have given its province, had it been sure.
    return RuleResult(f"{region} {code}") if code and code[0] not in PROVINCES[region].postal_letters else None


@rule(
    "address-extra-moved",
    "repair",
    "A name, a telephone number or a similar detail inside an address was moved to the address’s owner.",
    "Un nom, un numéro de téléphone ou un détail semblable inscrit dans une adresse a été déplacé vers son titulaire.",
    needs="address",
)
def move_extras(owner: Entity, _: RuleContext) -> RuleResult | None:
    extras = [(name, values) for name, values in _extras(owner) if name in _TRUE_OF_THE_OWNER]
    moved = {name: values for name, values in extras if owner.properties.get(name, values) == values}
    if not moved:
        return None
    addresses = _addresses_without(owner, set(moved))
    return RuleResult(_described(list(moved.items())), spelled(owner), moved | {"address": addresses})


@rule(
    "address-extra-dropped",
    "drop",
    "A detail that Artsdata does not allow inside an address was left out.",
    "Un détail qu’Artsdata n’accepte pas dans une adresse a été écarté.",
    needs="address",
)
def drop_extras(owner: Entity, _: RuleContext) -> RuleResult | None:
    if not (extras := _extras(owner)):
        return None
    return RuleResult(_described(extras), "", {"address": _addresses_without(owner, {name for name, _ in extras})})


def _canadian_code(address: Entity) -> str:
    """Returns an address's one postal code, if it is Canadian and nothing else in the address is foreign."""
    town, region, code, country = (first_text(address, name) for name in PARTS[1:])
    is_at_home = country in ("", "CA") and region in ("", *PROVINCES)
    is_sure = is_at_home and len(address.properties["postalCode"]) == 1 and geography.is_real_postal_code(code, town)
    return code if is_sure else ""


def _labelled(name: str, text: str) -> str:
    return f"PO Box {text}" if name == "postOfficeBoxNumber" and text.isdigit() else text


def _respelled(address: Entity, name: str, spell: Callable[[str], str | None]) -> RuleResult | None:
    stated = address.properties[name]
    values = [Text(spell(value.text) or value.text) if isinstance(value, Text) else value for value in stated]
    return None if values == stated else RuleResult(listed(stated), listed(values), {name: values})


def _extras(owner: Entity) -> list[tuple[str, list[Value]]]:
    addresses = filter(_is_address, owner.properties["address"])
    return [(name, values) for address in addresses for name, values in address.properties.items() if name not in PARTS]


def _is_address(value: Value) -> TypeGuard[Entity]:
    return isinstance(value, Entity) and "PostalAddress" in value.types and bool(value.properties)


def _addresses_without(owner: Entity, names: set[str]) -> list[Value]:
    addresses: list[Value] = []
    for address in owner.properties["address"]:
        if not _is_address(address):
            addresses.append(address)
        elif kept := {name: values for name, values in address.properties.items() if name not in names}:
            addresses.append(replace(address, properties=kept))
    return addresses


def _described(properties: list[tuple[str, list[Value]]]) -> str:
    return "; ".join(f"{name}: {listed(values)}" for name, values in properties)


RULES = (
    read_name_as_line,
    join_street,
    *misplaced_parts.RULES,
    split_line,
    code_country,
    code_province,
    format_postal_code,
    add_province,
    add_canada,
    doubt_parts,
    move_extras,
    drop_extras,
)
