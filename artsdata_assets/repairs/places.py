"""Places and bodies, as Artsdata reads them."""

import re

from artsdata_assets.model.entities import Value, first_text, listed, literals
from artsdata_assets.model.graph import Entity, Link, Text
from artsdata_assets.repairs.rule import RuleResult, rule
from artsdata_assets.repairs.rule_context import RuleContext
from artsdata_assets.vocabulary import SCHEMA, is_a

_NORTH_AMERICAN_NUMBER = re.compile(r"(1[ .-]?)?\(?([2-9][0-9]{2})\)?[ .-]?([2-9][0-9]{2})[ .-]?([0-9]{4})")


@rule(
    "place-also-organization",
    "repair",
    "A local business, which is both a place and an organization, was typed as a place, as Artsdata requires.",
    "Un commerce, à la fois lieu et organisation, a été classé comme lieu, comme l’exige Artsdata.",
    on="Place",
)
def type_as_place(place: Entity, _: RuleContext) -> RuleResult | None:
    businesses = [name for name in place.types if is_a([name], "Organization")]
    if not businesses:
        return None
    types = [name for name in place.types if name not in businesses]
    additional = [*place.properties.get("additionalType", ()), *(Link(SCHEMA + name) for name in businesses)]
    types = types if is_a(types, "Place") else [*types, "Place"]
    return RuleResult(", ".join(businesses), "Place", {"additionalType": additional}, types)


@rule(
    "location-online",
    "repair",
    "The address of an online event was made a VirtualLocation.",
    "L’adresse d’un événement en ligne a été convertie en VirtualLocation.",
    on="Event",
    needs="eventAttendanceMode",
)
def make_virtual(event: Entity, page: RuleContext) -> RuleResult | None:
    locations = event.properties.get("location", [])
    is_online = Link(f"{SCHEMA}OnlineEventAttendanceMode") in event.properties["eventAttendanceMode"]
    if not is_online or len(locations) != 1 or not isinstance(link := locations[0], Link):
        return None
    if page.related(event, "location") or re.search(r"artsdata\.ca|wikidata\.org|^(?!http)|#", link.iri):
        return None
    virtual = Entity(["VirtualLocation"], {"url": [link]})
    return RuleResult(link.iri, "VirtualLocation", {"location": [virtual]})


@rule(
    "coordinates-zero",
    "drop",
    "A latitude and a longitude of zero, which software writes for “unknown”, were left out.",
    "Une latitude et une longitude nulles, qu’un logiciel écrit faute de valeur, ont été écartées.",
    needs="latitude",
)
def drop_zero_coordinates(entity: Entity, _: RuleContext) -> RuleResult | None:
    is_zero = first_text(entity, "latitude") == first_text(entity, "longitude") == "0"
    return RuleResult("0, 0", "", {"latitude": [], "longitude": []}) if is_zero else None


@rule(
    "telephone-international",
    "repair",
    "A Canadian or American telephone number was rewritten with its country code.",
    "Un numéro de téléphone canadien ou américain a été réécrit avec son indicatif de pays.",
    needs="telephone",
)
def add_country_code(entity: Entity, page: RuleContext) -> RuleResult | None:
    countries = {first_text(address, "addressCountry") for address in page.related(entity, "address")}

    def international(value: Value) -> Value:
        parts = _NORTH_AMERICAN_NUMBER.fullmatch(value.text) if isinstance(value, Text) else None
        return Text("+1-{}-{}-{}".format(*parts.groups()[1:])) if parts and countries & {"CA", "US"} else value

    stated = entity.properties["telephone"]
    numbers = [international(value) for value in stated]
    return None if numbers == stated else RuleResult(listed(stated), listed(numbers), {"telephone": numbers})


@rule(
    "name-from-parts",
    "repair",
    "A person with no name was named from the given and family names.",
    "Une personne sans nom a été nommée d’après son prénom et son nom de famille.",
    on="Person",
    needs="familyName",
)
def name_person(person: Entity, page: RuleContext) -> RuleResult | None:
    parts = [literals(person, name) for name in ("givenName", "familyName")]
    if "name" in person.properties or any(len(part) != 1 for part in parts):
        return None
    name = " ".join(part[0].text for part in parts)
    return RuleResult(listed(part[0] for part in parts), name, {"name": [Text(name, page.language)]})


RULES = (type_as_place, make_virtual, drop_zero_coordinates, add_country_code, name_person)
