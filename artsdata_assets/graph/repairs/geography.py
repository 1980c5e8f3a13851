"""Provinces, countries and postal codes: their spellings, and how they end an address written on one line."""

import re
from functools import cache
from typing import NamedTuple

from artsdata_assets.graph.model import Entity
from artsdata_assets.graph.repairs.surroundings import text_of
from artsdata_assets.graph.repairs.text import folded


class Province(NamedTuple):
    spellings: str
    postal_letters: str
    zones: str
    """One zone for each clock kept in it."""


PROVINCES = {
    "AB": Province("Alberta, Alta", "T", "Edmonton"),
    "BC": Province("British Columbia, Colombie-Britannique, CB", "V", "Vancouver Edmonton Creston"),
    "MB": Province("Manitoba, Man", "R", "Winnipeg"),
    "NB": Province("New Brunswick, Nouveau-Brunswick", "E", "Moncton"),
    "NL": Province(
        "Newfoundland and Labrador, Newfoundland & Labrador, Newfoundland, Terre-Neuve-et-Labrador, Terre-Neuve, "
        "Nfld, NF, TNL",
        "A",
        "St_Johns Goose_Bay",
    ),
    "NS": Province("Nova Scotia, Nouvelle-Écosse", "B", "Halifax"),
    "NT": Province("Northwest Territories, Territoires du Nord-Ouest, NWT, TNO", "X", "Inuvik"),
    "NU": Province("Nunavut", "X", "Iqaluit Rankin_Inlet Cambridge_Bay Atikokan"),
    "ON": Province("Ontario, Ont", "KLMNP", "Toronto Winnipeg Atikokan"),
    "PE": Province("Prince Edward Island, Île-du-Prince-Édouard, PEI, IPE", "C", "Halifax"),
    "QC": Province("Québec, Province de Québec, Que, PQ", "GHJ", "Toronto Halifax Blanc-Sablon"),
    "SK": Province("Saskatchewan, Sask", "S", "Regina Edmonton Winnipeg"),
    "YT": Province("Yukon, Yukon Territory, YK", "Y", "Whitehorse"),
}
POSTAL_CODE = re.compile(r"\b([ABCEGHJ-NPRSTVXY][0-9][A-Z])[ -]?([0-9][A-Z][0-9])\b", re.IGNORECASE | re.ASCII)
MAX_ADDRESS_LENGTH = 300

_PROVINCE_CODES = {
    folded(spelling): code
    for code, province in PROVINCES.items()
    for spelling in (code, f"CA-{code}", *province.spellings.split(", "))
}
_COUNTRY_CODES = {"ca": "CA", "can": "CA", "canada": "CA", "us": "US", "usa": "US", "uk": "GB"} | dict.fromkeys(
    ["unitedstatesofamerica", "etatsunisdamerique"], "US"
)
_STATE_AND_ZIP = re.compile(r"(?:^|[ ,])(?:([A-Z]{2})|(?<=, )([A-Z][a-z]+)),? ([0-9]{5}(?:-[0-9]{4})?)$")
_NOT_A_TOWN = re.compile(r"[0-9]|^(?:rue|avenue|av|boul|boulevard|chemin|salle|suite|local|bureau)\b", re.IGNORECASE)
_PUNCTUATION = " ,.;()-–"


def province_code(text: str) -> str | None:
    return _PROVINCE_CODES.get(folded(text))


def country_code(text: str) -> str | None:
    """The ISO 3166-1 code for a code, or for a name in French or English."""
    key = folded(text)
    return _COUNTRY_CODES.get(key) or _countries().get(key)


def is_canadian(address: Entity) -> bool:
    if country := text_of(address, "addressCountry"):
        return country == "CA"
    return text_of(address, "addressRegion") in PROVINCES or bool(POSTAL_CODE.fullmatch(text_of(address, "postalCode")))


def split_address(line: str) -> dict[str, str]:
    """The parts that are sure, read from the end. All that is left is the street address.

    Empty unless there is a postal code, a province or "Canada" to go by.
    """
    if len(line) > MAX_ADDRESS_LENGTH:
        return {}
    rest, country = _take_country(line)
    if state := _STATE_AND_ZIP.search(rest):
        rest, code, region = rest[: state.start()], state[3], state[1] or state[2]
    else:
        rest, code = _take_postal_code(rest)
        rest, country = (rest, country) if country else _take_country(rest)
        rest, region = _take_province(rest, after_code=bool(code))
        rest, code = (rest, code) if code else _take_postal_code(rest)
    if not (code or region or folded(country) == "canada"):
        return {}
    street, town = _take_town(rest)
    if not town and folded(region) == "quebec":
        town = region  # With no other town named, this is the city as well as the province.
    parts = {"streetAddress": street, "addressLocality": town, "addressRegion": region, "postalCode": code}
    return {name: part for name, part in (parts | {"addressCountry": country}).items() if part}


def _take_country(text: str) -> tuple[str, str]:
    rest, _, last = text.rpartition(",")
    if (rest and len(last.strip()) > 2 and country_code(last)) or (
        folded(last) in ("ca", "us") and POSTAL_CODE.search(rest)
    ):
        return rest.rstrip(), last.strip(_PUNCTUATION)
    found = re.search(r"(?<=[0-9A-Z)]) (Canada|USA)\.?$", text)
    return (text[: found.start()], found[1]) if found else (text, "")


def _take_postal_code(text: str) -> tuple[str, str]:
    text = text.rstrip(" ,.")
    found = POSTAL_CODE.search(text, max(len(text) - 7, 0))
    return (text[: found.start()].rstrip(" ,-–"), found[0]) if found else (text, "")


def _take_province(text: str, *, after_code: bool) -> tuple[str, str]:
    """A province follows a comma or a bracket. "Rue Ontario" is a street, but "Ottawa ON" names one."""
    for gap in re.finditer(r"^|[ ,(]+", text):
        name = text[gap.end() :].strip(_PUNCTUATION)
        is_apart = gap[0].strip() or (after_code and not gap[0])
        if province_code(name) and (is_apart or (name in PROVINCES and (after_code or "," in text))):
            return text[: gap.start()], name
    return text, ""


def _take_town(text: str) -> tuple[str, str]:
    street, _, last = text.rstrip(" ,").rpartition(",")
    if _NOT_A_TOWN.search(last := last.strip()):
        return text.rstrip(" ,"), ""
    return street.rstrip(" ,"), last


@cache
def _countries() -> dict[str, str]:
    from babel import Locale

    # CLDR also lists continents by number, and a few unions and test regions by letters.
    return {
        folded(spelling): code
        for language in ("fr", "en")
        for code, name in Locale(language).territories.items()
        if code.isalpha() and code not in ("EU", "EZ", "QO", "UN", "XA", "XB", "ZZ")
        for spelling in (code, name)
    }
