"""The time zone of an event's venue, as the source's settings and the venue's own facts give it."""

import re
from collections.abc import Iterator
from datetime import datetime, tzinfo
from zoneinfo import ZoneInfo

from artsdata_assets.compare.text import letters
from artsdata_assets.model.entities import first_text, literals, spelled
from artsdata_assets.model.graph import Entity
from artsdata_assets.repairs.geography import country_code, province_code
from artsdata_assets.repairs.rule_context import RuleContext
from artsdata_assets.repairs.zone_lookup import Locality

_NOTHING = Entity([], {})
_LAST_PART = re.compile(r"[,(|–—]([^,()|–—]+)\)?$| - ([^,]+)$")


def configured_zone(event: Entity, page: RuleContext) -> ZoneInfo | None:
    """Returns the zone that the source sets for the event's place, or else for the whole site."""
    name = next(_place_zones(event, page), None) if page.settings.place_timezones else None
    name = name or page.settings.timezone
    return ZoneInfo(name) if name else None


def locality_of(place: Entity, page: RuleContext) -> Locality:
    address = next(iter(page.related(place, "address")), _NOTHING)
    point = next(iter(page.related(place, "geo")), place)
    parts = (first_text(address, name) for name in ("postalCode", "addressLocality", "addressRegion", "addressCountry"))
    code, town, region, country = parts
    line = "" if town else first_text(address, "streetAddress") or first_text(place, "name")
    hint = last[1] or last[2] if (last := _LAST_PART.search(line[-100:])) else ""
    return Locality(code, town, region, country, first_text(point, "latitude"), first_text(point, "longitude"), hint)


def with_offset(moment: datetime, zone: tzinfo) -> datetime | None:
    """Returns this clock time in a zone. None if daylight saving skips or repeats it, or it predates the zone."""
    local = moment.replace(tzinfo=zone, fold=0)
    is_sure = local.utcoffset() == local.replace(fold=1).utcoffset() and len(f"{local:%z}") == len("-0500")
    return local if is_sure else None


def fits(moment: datetime, zone: tzinfo) -> bool:
    """Returns whether a time's offset is the zone's at that instant."""
    return moment.astimezone(zone).utcoffset() == moment.utcoffset()


def _place_zones(event: Entity, page: RuleContext) -> Iterator[str]:
    """Yields the zones whose keys match the venue, the most precise first."""
    zones = page.settings.place_timezones
    by_key = {letters(key): zone for key, zone in zones.items()}
    places, addresses = page.venues(event), page.addresses(event)
    names = [spelled(value) for value in event.properties.get("location", ())]
    for place in places:
        names += [place.id or "", *(spelled(v) for key in ("sameAs", "name") for v in place.properties.get(key, ()))]
    for code in (letters(first_text(address, "postalCode")) for address in addresses):
        names += [code[:length] for length in range(min(len(code), 10), 2, -1)]
    names += [town.text for address in addresses for town in literals(address, "addressLocality")]
    yield from (by_key[key] for key in map(letters, names) if key and key in by_key)
    for part, code_of in (("addressRegion", province_code), ("addressCountry", country_code)):
        stated = {letters(first_text(address, part)) for address in addresses} - {""}
        yield from (zone for key, zone in zones.items() if stated and letters(code_of(key) or key) in stated)
