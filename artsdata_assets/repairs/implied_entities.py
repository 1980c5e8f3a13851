"""Text, or a node with no type, where a place, a person, an organization, an address or an offer is expected."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

from artsdata_assets.compare.text import letters
from artsdata_assets.model.graph import Entity
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs.geography import PARTS, split_address
from artsdata_assets.repairs.placeholders import NAMES_NOTHING, is_placeholder
from artsdata_assets.vocabulary import PARENTS, RANGES, is_a

FROM_TEXT = IssueKind(
    "thing-from-text",
    "repair",
    "A place, an address, an offer or a work that was given as text was made an entity.",
    "Un lieu, une adresse, une offre ou une œuvre donné sous forme de texte a été converti en entité.",
)
AGENT_FROM_TEXT = IssueKind(
    "agent-from-text",
    "doubt",
    "A name given as text was made an entity with no type, since nothing says if it is a person or an organization.",
    "Un nom donné en texte est devenu une entité sans type, car rien n’indique si c’est une personne ou un organisme.",
)
TYPED = IssueKind(
    "thing-typed",
    "repair",
    "An entity with no type, or with one that cannot be meant, was given the one that its property calls for.",
    "Une entité sans type, ou dont le type ne peut convenir, a reçu celui qu’exige sa propriété.",
)
ADDRESS_AS_PLACE = IssueKind(
    "location-is-address",
    "repair",
    "An address given as a location was put inside a place.",
    "Une adresse donnée comme lieu a été placée dans un lieu.",
)

LOOSE_ADDRESS = IssueKind(
    "address-loose-parts",
    "repair",
    "A street or a postal code given directly on a place or an organization was put inside an address.",
    "Une rue ou un code postal donné directement sur un lieu ou un organisme a été placé dans une adresse.",
)

AGENT = "Person or Organization"
_EXPECTED = {
    "location": "Place",
    "address": "PostalAddress",
    "offers": "Offer",
    "workPerformed": "CreativeWork",
    "workFeatured": "CreativeWork",
}
_ONLINE = frozenset({"online", "onlineevent", "virtual", "virtualevent", "enligne", "virtuel"})
_NAME_THEN_ADDRESS = re.compile(r"(?P<name>[^,]+?)(?:, | [-–] (?=[0-9]))(?P<address>.+)")


class ImpliedNode(NamedTuple):
    node: dict[str, Any] | None
    kind: IssueKind


@lru_cache(maxsize=2048)
def expected_type(name: str) -> str | None:
    """Returns the type of a property's values, if it is one that a mere name can stand for."""
    ranges = set(RANGES.get(name, ()))
    if ranges == {"Organization", "Person"}:
        return AGENT
    return _EXPECTED.get(name) or (ranges.pop() if ranges in ({"Organization"}, {"Person"}, {"Place"}) else None)


def thing_from_text(text: str, language: str, expected: str) -> ImpliedNode:
    """Returns the node that a site would have written in place of a text."""
    if is_placeholder(text):
        return ImpliedNode(None, NAMES_NOTHING)
    name = {"@value": text, "@language": language}
    if expected == AGENT:
        return ImpliedNode({"name": name}, AGENT_FROM_TEXT)
    if expected == "Place":
        return ImpliedNode(_place(text, language), FROM_TEXT)
    properties = {"PostalAddress": {"streetAddress": text}, "Offer": {"price": text}}.get(expected)
    return ImpliedNode({"@type": expected, **(properties or {"name": name})}, FROM_TEXT)


def implied_type(name: str, entity: Entity) -> str | None:
    """Returns the type of an untyped or mistyped node, when its property leaves no choice."""
    properties = entity.properties.keys()
    if any(kind in PARENTS or ":" in kind for kind in entity.types):
        if name == "address" and "PostalAddress" not in entity.types and "address" not in properties:
            return "PostalAddress"
        # A bar is a place where it hosts, and an organization where it organizes. With an id, one node may do both.
        if entity.id or not is_a(entity.types, "Organization"):
            return None
        if is_a(entity.types, "Place"):
            return "Organization" if expected_type(name) in (AGENT, "Organization") else None
        return "Place" if name == "location" else None
    if name == "location" and properties & {"streetAddress", "postalCode"}:
        return "PostalAddress"
    if name == "location" and properties == {"url"}:
        return None
    if name == "geo" and "latitude" in properties:
        return "GeoCoordinates"
    if name in ("subEvent", "event") and "startDate" in properties:
        return "Event"
    return expected if (expected := expected_type(name)) != AGENT else None


def take_loose_address(owner: Entity) -> Entity | None:
    """Moves the parts of an address that a place states as its own into a new address, and returns that."""
    properties = owner.properties
    if properties.keys().isdisjoint(PARTS) or "address" in properties or owner.family in (None, "Event"):
        return None
    parts = {name: properties.pop(name) for name in PARTS if name in properties}
    properties["address"] = [address := Entity(["PostalAddress"], parts, origin=owner.origin.after(LOOSE_ADDRESS))]
    return address


def _place(text: str, language: str) -> dict[str, Any]:
    name, address = text, ""
    if split_address(text):
        if text[0].isdigit():
            name, address = "", text
        elif (parts := _NAME_THEN_ADDRESS.fullmatch(text)) and "addressLocality" in split_address(parts["address"]):
            name, address = parts["name"], parts["address"]
    place: dict[str, Any] = {"@type": "VirtualLocation" if letters(text) in _ONLINE else "Place"}
    if name:
        place["name"] = {"@value": name, "@language": language}
    if address:
        place["address"] = {"@type": "PostalAddress", "streetAddress": address}
    return place
