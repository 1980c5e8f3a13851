"""The time zones that a place may be in, from its postal code, town, province, country and coordinates."""

import re
from collections.abc import Iterable
from datetime import UTC, datetime, timedelta
from functools import cache, lru_cache
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from artsdata_assets.compare.coordinates import point_at
from artsdata_assets.compare.names import town_key
from artsdata_assets.compare.text import letters
from artsdata_assets.repairs.zone_tables import BY_POSTAL_PREFIX, BY_PROVINCE, BY_STATE

TOWNS_FILE = Path(__file__).with_name("towns.txt")
"""A line for each town: its key, country, province or state, and zone. Made by scripts/make_towns.py."""

_POSTAL_CODE = re.compile(r"[A-Z]\d[A-Z](?:\d[A-Z]\d)?")
_ZIP_CODE = re.compile(r"\d{5}(?:\d{4})?")
_SAMPLE_DAYS = [datetime(year, month, 15, tzinfo=UTC) for year in (2024, 2044) for month in (1, 7)]
_DEFAULT_POINTS = {(40.7208, -74.0008)}
"""Squarespace gives its own office to every event that has no map."""


class Locality(NamedTuple):
    """What is stated about where a place is. The province and the country are codes."""

    postal_code: str = ""
    town: str = ""
    region: str = ""
    country: str = ""
    latitude: str = ""
    longitude: str = ""
    hint: str = ""
    """Words that may be a town, such as the end of the venue's name. They never give a zone, but may rule one out."""


class Zones(NamedTuple):
    possible: tuple[ZoneInfo, ...] = ()
    """One for each clock that the place may keep. Empty if it could be anywhere."""
    likely: tuple[ZoneInfo, ...] | None = None
    """Those that it may be taken to share with the site's other venues. None for any."""

    @property
    def sure(self) -> ZoneInfo | None:
        return self.possible[0] if len(self.possible) == 1 else None

    def allows(self, zone: ZoneInfo) -> bool:
        return self.likely is None or is_among(zone, self.likely)


class _Town(NamedTuple):
    country: str
    region: str
    zone: str


@lru_cache(maxsize=4096)
def zones_at(where: Locality) -> Zones:
    """Returns the zones on which a place's facts agree. Coordinates yield to a postal code, as maps are often unset."""
    by_address = _by_address(where)
    if (by_address.sure and where.postal_code) or not (mapped := _by_coordinates(where)):
        return by_address
    is_town_alone = not (where.region or where.country or where.postal_code)
    if not by_address.possible or is_among(mapped, by_address.possible) or (is_town_alone and not by_address.sure):
        return Zones((mapped,), (mapped,))
    return Zones((*by_address.possible, mapped), ())


def lookup_key(town: str) -> str:
    return letters(re.sub(r"\b(s)ain(te?)\b", r"\1\2", town_key(town)))


def is_known_town(name: str) -> bool:
    return lookup_key(name) in _towns()


def is_among(zone: ZoneInfo, others: Iterable[ZoneInfo]) -> bool:
    """Returns whether one of the others keeps the same clock, as New York does with Toronto."""
    return _offsets(zone) in map(_offsets, others)


def distinct_clocks(zones: Iterable[ZoneInfo]) -> tuple[ZoneInfo, ...]:
    """Returns the first zone for each clock."""
    firsts: dict[object, ZoneInfo] = {}
    for zone in zones:
        firsts.setdefault(_offsets(zone), zone)
    return tuple(firsts.values())


@cache
def _offsets(zone: ZoneInfo) -> tuple[timedelta | None, ...]:
    return tuple(day.astimezone(zone).utcoffset() for day in _SAMPLE_DAYS)


def _by_address(where: Locality) -> Zones:
    code = letters(where.postal_code).upper()
    country = _country(where, code)
    regions = {"CA": BY_PROVINCE, "US": BY_STATE}.get(country, {})
    region = where.region if where.region in regions else ""
    by_code = _american(_by_prefix(code)) if country == "CA" and _POSTAL_CODE.fullmatch(code) else ()
    by_region = _american(regions.get(region, ""))
    towns = _towns_named(where.town, country, region or ("" if country else where.region))
    by_town = _named(town.zone for town in towns)
    if not (by_code or by_region):
        return _by_town_or_country(where, country, by_town)
    firm = [zones for zones in (by_code, by_region) if zones]
    # Without its province, a town may be a small namesake of the one that is listed.
    facts = [*firm, by_town] if by_town and (region or len(by_code) > 1) else firm
    agreed = tuple(zone for zone in facts[0] if all(is_among(zone, zones) for zones in facts))
    if agreed:
        return Zones(agreed, agreed[:1])
    return Zones(distinct_clocks(zone for zones in facts for zone in zones), ())


def _by_town_or_country(where: Locality, country: str, by_town: tuple[ZoneInfo, ...]) -> Zones:
    in_country = _in_country(country)
    if country == "FR" and where.postal_code.startswith(("97", "98")):  # Overseas.
        return Zones((), ())
    if by_town and len(in_country) != 1:
        return Zones(by_town, by_town[:1])
    if where.town or where.region:
        return Zones(in_country, in_country if len(in_country) == 1 else ())
    hinted = _named(town.zone for town in _towns_named(where.hint, country, ""))
    return Zones(in_country, hinted[:1] or in_country or None)


def _country(where: Locality, code: str) -> str:
    """Returns the country. A province with its postal code outweighs the one that a form filled in by default."""
    is_province, is_postal_code = where.region in BY_PROVINCE, bool(_POSTAL_CODE.fullmatch(code))
    if (is_province and is_postal_code) or (not where.country and (is_postal_code or (is_province and not code))):
        return "CA"
    return where.country or ("US" if where.region in BY_STATE and _ZIP_CODE.fullmatch(code) else "")


def _by_prefix(code: str) -> str:
    prefixes = (code[:length] for length in (5, 3, 1))
    return next((BY_POSTAL_PREFIX[prefix] for prefix in prefixes if prefix in BY_POSTAL_PREFIX), "")


def _by_coordinates(where: Locality) -> ZoneInfo | None:
    point = point_at(where.latitude, where.longitude)
    if not point or (round(point.latitude, 4), round(point.longitude, 4)) in _DEFAULT_POINTS:
        return None
    from tzfpy import get_tz

    name = get_tz(point.longitude, point.latitude)
    return None if name.startswith(("Etc/", "Antarctica/")) else next(iter(_named([name])), None)


def _towns_named(name: str, country: str, region: str) -> list[_Town]:
    namesakes = _towns().get(lookup_key(name), []) if name else []
    return [town for town in namesakes if country in ("", town.country) and region in ("", town.region)]


@cache
def _towns() -> dict[str, list[_Town]]:
    """Returns the namesakes of each key, the likeliest first."""
    towns: dict[str, list[_Town]] = {}
    for key, *facts in map(str.split, TOWNS_FILE.read_text("utf-8").splitlines()):
        towns.setdefault(key, []).append(_Town(*facts))
    return towns


@lru_cache(maxsize=256)
def _in_country(country: str) -> tuple[ZoneInfo, ...]:
    table = files("tzdata").joinpath("zoneinfo/zone.tab").read_text("utf-8") if country else ""
    return _named(line.split("\t")[2] for line in table.splitlines() if line.startswith(f"{country}\t"))


def _american(cities: str) -> tuple[ZoneInfo, ...]:
    return _named(city if "/" in city else f"America/{city}" for city in cities.split())


def _named(names: Iterable[str]) -> tuple[ZoneInfo, ...]:
    try:
        return distinct_clocks(map(ZoneInfo, filter(None, names)))
    except ZoneInfoNotFoundError:  # It is newer than the installed zone database.
        return ()
