"""Provinces, countries and postal codes: their spellings, and how they end an address written on one line."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from artsdata_assets.compare.text import letters
from artsdata_assets.model.entities import first_text
from artsdata_assets.model.graph import Entity


class Province(NamedTuple):
    spellings: str
    postal_letters: str


PARTS = ("streetAddress", "addressLocality", "addressRegion", "postalCode", "addressCountry")
PROVINCES = {
    "AB": Province("Alberta, Alta", "T"),
    "BC": Province("British Columbia, Colombie-Britannique, CB", "V"),
    "MB": Province("Manitoba, Man", "R"),
    "NB": Province("New Brunswick, Nouveau-Brunswick", "E"),
    "NL": Province(
        "Newfoundland and Labrador, Newfoundland & Labrador, Newfoundland, Terre-Neuve-et-Labrador, Terre-Neuve, "
        "Nfld, NF, TNL",
        "A",
    ),
    "NS": Province("Nova Scotia, Nouvelle-Écosse", "B"),
    "NT": Province("Northwest Territories, Territoires du Nord-Ouest, NWT, TNO", "X"),
    "NU": Province("Nunavut", "X"),
    "ON": Province("Ontario, Ont", "KLMNP"),
    "PE": Province("Prince Edward Island, Île-du-Prince-Édouard, PEI, IPE", "C"),
    "QC": Province("Québec, Province de Québec, Que, PQ", "GHJ"),
    "SK": Province("Saskatchewan, Sask", "S"),
    "YT": Province("Yukon, Yukon Territory, YK", "Y"),
}
POSTAL_CODE = re.compile(r"\b([ABCEGHJ-NPRSTVXY][0-9][A-Z])[ -]?([0-9][A-Z][0-9])\b", re.IGNORECASE | re.ASCII)
MAX_ADDRESS_LENGTH = 300

_LARGE_TOWNS = {
    "AB": "Calgary, Edmonton, Lethbridge, Red Deer, Banff",
    "BC": "North Vancouver, West Vancouver, Vancouver, Victoria, Surrey, Burnaby, West Kelowna, Kelowna, Nanaimo",
    "MB": "Winnipeg, Brandon",
    "NB": "Moncton, Fredericton, Saint John, Dieppe, Caraquet",
    "NL": "St. John's, Corner Brook",
    "NS": "Halifax, Dartmouth",
    "NT": "Yellowknife",
    "NU": "Iqaluit",
    "ON": "Toronto, Ottawa, Mississauga, Brampton, Hamilton, London, Markham, Kitchener, Waterloo, Windsor, Kingston, "
    "Guelph, Sudbury, Thunder Bay, St. Catharines, Stratford, Oshawa, Barrie, Peterborough, North York, Scarborough",
    "PE": "Charlottetown, Summerside",
    "QC": "Montréal, Québec, Laval, Gatineau, Longueuil, Sherbrooke, Saguenay, Lévis, Trois-Rivières, Terrebonne, "
    "Brossard, Drummondville, Granby, Rimouski, Rouyn-Noranda, Saint-Hyacinthe, Saint-Jérôme, Victoriaville",
    "SK": "Saskatoon, Regina",
    "YT": "Whitehorse",
}
"""With no comma before it, only a town that is known can be told from the end of a street's name."""

_NORTHERN_DISTRICTS = dict.fromkeys(["X0A", "X0B", "X0C"], "NU") | dict.fromkeys(["X0E", "X0G", "X1A"], "NT")
_ACROSS_A_BORDER = {"K1A": "ottawa", "R8A": ""}
"""Districts that serve two provinces, each with the town that settles it. K1A is the federal government's."""
_SAMPLE_CODES = {"A1A1A1": "stjohns", "A1B2C3": "stjohns", "H0H0H0": "", "X0X0X0": "", "X1X1X1": ""}
"""Codes that forms give as examples, each with the town where it may be real."""
_CITIES = {
    "AB": "calgary edmonton",
    "BC": "vancouver",
    "MB": "winnipeg",
    "NS": "halifax",
    "ON": "toronto ottawa",
    "QC": "montreal quebec gatineau",
    "SK": "regina saskatoon",
}
"""Those with no namesake in another province."""

_PROVINCE_CODES = {
    letters(spelling): code
    for code, province in PROVINCES.items()
    for spelling in (code, f"CA-{code}", *province.spellings.split(", "))
}
_COUNTRY_CODES = {"ca": "CA", "can": "CA", "canada": "CA", "us": "US", "usa": "US", "uk": "GB"} | dict.fromkeys(
    ["unitedstatesofamerica", "etatsunisdamerique"], "US"
)
_STATE_AND_ZIP = re.compile(r"(?:^|[ ,])(?:([A-Z]{2})|(?<=, )([A-Z][a-z]+)),? ([0-9]{5}(?:-[0-9]{4})?)$")
_STREET_KINDS = "rue|avenue|av|boul|boulevard|chemin|ch|route|rang|place"
_NOT_A_TOWN = re.compile(
    rf"[0-9]|^(?:{_STREET_KINDS}|salle|suite|local|bureau|unit|room|studio)\b"
    r"|\b(?:street|st|avenue|ave|road|rd|drive|blvd|floor|étage)\.?$"
    r"|^(?:false|null|undefined|nan|array|none|n/?a|tb[acd]|canada)$",
    re.IGNORECASE,
)
_UNFILLED = re.compile(r"(?:^|,) ?(?:false|null|undefined) ?(?=,|$)")
_UNFINISHED_STREET = re.compile(rf"(?:[0-9]|\b(?:{_STREET_KINDS}|de|du|of|vieux|old))[.,]?$", re.IGNORECASE)
_BETWEEN_NAMES = re.compile(r"[(),/|–—]| - |(?<=^[A-Z]{2})[ -]|[ -](?=[A-Z]{2}$|Canada$)")
_PUNCTUATION = " ,.;()-–"


def province_code(text: str) -> str | None:
    return _PROVINCE_CODES.get(letters(text))


def province_in_field(text: str) -> str | None:
    """Like `province_code`, for a province's own field, which may name it twice or with Canada: "Québec (QC)".

    In a line of an address, the same words are a town and its province.
    """
    parts = filter(letters, _BETWEEN_NAMES.split(text))
    codes = {province_code(part) for part in parts if letters(part) != "canada"}
    return province_code(text) or (codes.pop() if len(codes) == 1 else None)


def country_code(text: str) -> str | None:
    """Returns the ISO 3166-1 code for a code, or for a name in French or English."""
    key = letters(text)
    return _COUNTRY_CODES.get(key) or _countries().get(key)


def is_real_postal_code(code: str, town: str) -> bool:
    """Returns whether a code is Canadian, and no mere example."""
    real_in = _SAMPLE_CODES.get(letters(code).upper())
    return bool(POSTAL_CODE.fullmatch(code)) and (real_in is None or (bool(town) and real_in == letters(town)))


def province_of(code: str, town: str) -> str | None:
    """Returns the only province that a Canadian postal code can be in, unless the town is surely in another."""
    district, town = code[:3].upper(), letters(town)
    if district in _ACROSS_A_BORDER and not (town and town == _ACROSS_A_BORDER[district]):
        return None
    found = [name for name, province in PROVINCES.items() if district[0] in province.postal_letters]
    region = found[0] if len(found) == 1 else _NORTHERN_DISTRICTS.get(district)
    is_elsewhere = any(town in cities.split() for name, cities in _CITIES.items() if name != region)
    return None if is_elsewhere else region


def is_large_town(text: str) -> bool:
    return letters(text) in _large_towns()


@cache
def _large_towns() -> set[str]:
    return {letters(town) for towns in _LARGE_TOWNS.values() for town in towns.split(", ")}


def may_be_town(text: str) -> bool:
    return not _NOT_A_TOWN.search(text)


def is_whole_street(text: str) -> bool:
    """Returns False for the start of a street's name, such as "9 rue de", whose end may look like a town."""
    return not _UNFINISHED_STREET.search(text.strip())


def is_canadian(address: Entity) -> bool:
    if country := first_text(address, "addressCountry"):
        return country == "CA"
    return first_text(address, "addressRegion") in PROVINCES or bool(
        POSTAL_CODE.fullmatch(first_text(address, "postalCode"))
    )


def split_address(line: str) -> dict[str, str]:
    """Returns the parts that are sure, read from the end. All that is left is the street address.

    Empty unless there is a postal code, a province or "Canada" to go by.
    """
    return dict(_split_address(line)) if len(line) <= MAX_ADDRESS_LENGTH else {}


@lru_cache(maxsize=1024)
def _split_address(line: str) -> dict[str, str]:
    rest, country = _take_country(line)
    if state := _STATE_AND_ZIP.search(rest):
        rest, code, region = rest[: state.start()], state[3], state[1] or state[2]
    else:
        rest, code = _take_postal_code(rest)
        rest, country = (rest, country) if country else _take_country(rest)
        rest, region = _take_province(rest, code)
        rest, code = (rest, code) if code else _take_postal_code(rest)
    if not (code or region or letters(country) == "canada"):
        return {}
    street, town = _take_town(rest, province_code(region) or "")
    if not town and letters(region) == "quebec" and code.upper().startswith(("G1", "G2")):
        town = region  # The postal code says that this is the city as well as the province.
    street = _UNFILLED.sub("", street).lstrip(", ")
    parts = {"streetAddress": street, "addressLocality": town, "addressRegion": region, "postalCode": code}
    parts = {name: part for name, part in (parts | {"addressCountry": country}).items() if part}
    # Templates append the town and the postal code to a street field that already holds them.
    inner = {"streetAddress": ""} | split_address(street)
    is_repeated = len(inner) > 1 and all(
        parts.get(n, part) == part for n, part in inner.items() if n != "streetAddress"
    )
    return {name: part for name, part in (parts | inner).items() if part} if is_repeated else parts


def _take_country(text: str) -> tuple[str, str]:
    rest, _, last = text.rpartition(",")
    if (rest and len(last.strip()) > 2 and country_code(last)) or (
        letters(last) in ("ca", "us") and POSTAL_CODE.search(rest)
    ):
        return rest.rstrip(), last.strip(_PUNCTUATION)
    found = re.search(r"(?<=[0-9A-Z)]) (Canada|USA)\.?$", text)
    return (text[: found.start()], found[1]) if found else (text, "")


def _take_postal_code(text: str) -> tuple[str, str]:
    text = text.rstrip(" ,.")
    found = POSTAL_CODE.search(text, max(len(text) - 7, 0))
    return (text[: found.start()].rstrip(" ,-–"), found[0]) if found else (text, "")


def _take_province(text: str, code: str) -> tuple[str, str]:
    """Takes a province that follows a comma, a bracket or a town: "Ottawa ON" has one, "Rue Ontario" has not."""
    for gap in re.finditer(r"^|[ ,(]+", text):
        before, name = text[: gap.start()], text[gap.end() :].strip(_PUNCTUATION)
        if not (province := province_code(name)) or before.isdigit():
            continue
        is_apart = gap[0].strip() or (code and not gap[0]) or (name in PROVINCES and (code or "," in text))
        agrees = code[:1].upper() in PROVINCES[province].postal_letters
        if is_apart or (agrees and (code or name in PROVINCES) and _take_town(before, province)[1]):
            return before, name
    return text, ""


def _take_town(text: str, province: str) -> tuple[str, str]:
    text = text.rstrip(" ,")
    street, _, last = text.rpartition(",")
    # In "12, Saint-Denis", what follows the number is the street.
    if may_be_town(last := last.strip()) and not street.strip().isdigit():
        return street.rstrip(" ,"), last
    for town in _LARGE_TOWNS.get(province, "").split(", "):
        street, last = text[: -len(town)], text[-len(town) :]
        if street.endswith(" ") and letters(last) == letters(town) and is_whole_street(street):
            return street.rstrip(" ,-"), last
    return text, ""


@cache
def _countries() -> dict[str, str]:
    from babel import Locale

    # CLDR also lists continents by number, and a few unions and test regions by letters.
    return {
        letters(spelling): code
        for language in ("fr", "en")
        for code, name in Locale(language).territories.items()
        if code.isalpha() and code not in ("EU", "EZ", "QO", "UN", "XA", "XB", "ZZ")
        for spelling in (code, name)
    }
