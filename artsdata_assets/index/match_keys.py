"""Keys such that two records which share none can have no bearing on each other in `knowledge.reconcile`.

They decide nothing: they only say which records to match again when one changes. A new kind of evidence there needs
a key here.
"""

from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.urls import stated_id
from artsdata_assets.compare.venue_names import venue_name
from artsdata_assets.index.database import hashed
from artsdata_assets.knowledge.reconcile.places_and_agents import telling_profiles
from artsdata_assets.knowledge.records import Record
from artsdata_assets.repairs.geography import is_large_town


def match_keys(record: Record) -> set[int]:
    """Takes an event with its places replaced by their venues, so that the sources' names for one hall are alike."""
    keys = [record.stated_id, stated_id(record.stated_id), *record.identifiers]
    if record.type == "Place":
        keys += (key for name in record.names for key in _place_keys(record, name))
    elif record.is_dated:
        keys += (f"at {venue} on {day}" for venue in record.locations for day in record.moment.days)
    return {*map(hashed, keys), *(profile_key(record, url) for url in telling_profiles(record))}


def profile_key(record: Record, url: str) -> int:
    return hashed(f"{record.kind} profile {url}")


def _place_keys(place: Record, name: str) -> set[str]:
    """Returns the keys that a place's name has, whichever of its endings turns out to be a town.

    What is left of a name counts only within the town that was taken from it. Otherwise every "Théâtre du ..." would
    share a key with all the others.
    """
    endings: list[str] = []

    def note(ending: str) -> bool:
        endings.append(ending)
        return False

    def without(town: str) -> str:
        return venue_name(name, town.__eq__).key

    spellings = {name_key(name), venue_name(name, note).key}
    towns = [town for town in endings if (town == place.town if place.town else is_large_town(town))]
    spellings.update(map(without, towns))
    in_towns = {(spelling, place.town) for spelling in spellings if place.town}
    if not (place.town and place.postal_code):
        in_towns |= {(without(ending), place.town or ending) for ending in endings}
    return {f"place {key}" for key in spellings} | {f"place {key} in {town}" for key, town in in_towns}
