"""The evidence that two places, organizations or people are one."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from artsdata_assets.compare.clustering import Labels
from artsdata_assets.compare.coordinates import are_far_apart
from artsdata_assets.compare.grouping import filed
from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.urls import is_home_page
from artsdata_assets.compare.venue_names import venue_name
from artsdata_assets.knowledge.identifiers import WIKIDATA, issuer
from artsdata_assets.knowledge.reconcile.evidence import Evidence, sharing
from artsdata_assets.knowledge.records import Record


def evidence(records: list[Record]) -> Iterator[Evidence]:
    for items in sharing(records, lambda record: [(record.kind, name) for name in {record.id, *record.identifiers}]):
        yield Evidence(items, "an identifier", certain=True)
    for items in sharing(records, _names_with_id):
        yield Evidence(items, "a name and an identifier")
    for items in sharing(records, _names_at_postal_code):
        yield Evidence(items, "a name and a postal code")
    for items in sharing(records, lambda record: [(record.kind, url) for url in telling_profiles(record)]):
        yield from _same_profile(records, items)


def doubts(record: Record) -> Labels:
    """Returns what keeps namesakes apart: a hall's postal code, or an agent's ids. Wikidata's are judged later."""
    if record.type == "Place":
        return {"postal code": record.postal_code} if record.postal_code else {}
    return {found.name: name for name in record.identifiers if (found := issuer(name)) is not WIKIDATA}


def likely_places(groups: list[list[Record]]) -> dict[str, int]:
    """Maps each place known only by name to the one located group of that name, in its town if it has one.

    That is too little to merge places, but enough to compare the performances held there.
    """
    located: dict[tuple[str, str], set[int]] = defaultdict(set)
    vague = []
    for number, group in enumerate(groups):
        if any(record.postal_code for record in group):
            for record in group:
                for key, town in product(_name_keys(record), ("", record.town)):
                    located[key, town].add(number)
        elif len(group) == 1 and group[0].type == "Place" and not group[0].identifiers:
            vague += group
    towns = {town for _, town in located} - {""}

    def fitting(place: Record) -> set[int]:
        names = [venue_name(name, towns.__contains__) for name in place.names]
        keys = {(key, place.town) for key in _name_keys(place)} | {(n.key, place.town or n.town) for n in names}
        numbers = {number for key in keys for number in located.get(key, ())}
        return {n for n in numbers if not any(are_far_apart(place.point, other.point) for other in groups[n])}

    fits = {place.id: fitting(place) for place in vague}
    return {iri: min(numbers) for iri, numbers in fits.items() if len(numbers) == 1}


def _names_with_id(record: Record) -> set[tuple[str, str, str]]:
    """Returns keys of a name and the stated id, as only some sources add a fragment to an id that is a `url`."""
    return {(record.kind, record.ids[-1], name_key(name)) for name in record.names}


def _names_at_postal_code(record: Record) -> set[tuple[str, str]]:
    return {(key, record.postal_code) for key in _name_keys(record)} if record.postal_code else set()


def _name_keys(place: Record) -> set[str]:
    spellings = (venue_name(name, lambda town: town == place.town).key for name in place.names)
    return {*map(name_key, place.names), *spellings}


def telling_profiles(record: Record) -> list[str]:
    """Returns the links that may identify a record. A home page cannot identify a person, as many may share it."""
    return [url for url in record.profiles if record.type != "Person" or not is_home_page(url)]


def says_nothing_of(sharers: list[Record]) -> bool:
    """Returns True if people of different names link to a page, as it is then a band's or an agency's.

    It stays true whoever else links to it.
    """
    named = [_names_in_any_order(record) for record in sharers if record.names]
    return any(record.type == "Person" for record in sharers) and bool(named) and not set.intersection(*named)


def _same_profile(records: list[Record], items: list[int]) -> Iterator[Evidence]:
    """Yields the namesakes among records that link to one page, such as a social profile."""
    if not says_nothing_of([records[n] for n in items]):
        by_name = filed(items, lambda n: _names_in_any_order(records[n]))
        yield from (Evidence(found, "a name and a profile") for found in sorted(by_name.values()))


def _names_in_any_order(record: Record) -> set[str]:
    return {" ".join(sorted(name_key(name).split())) for name in record.names}
