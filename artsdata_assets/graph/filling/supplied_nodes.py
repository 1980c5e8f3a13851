"""Writes the entities nested in a supplied value, such as a template's venue, as nodes."""

from artsdata_assets.compare.authorities import ARTSDATA, authority_of
from artsdata_assets.compare.id_keys import id_key
from artsdata_assets.compare.text import fold
from artsdata_assets.compare.urls import url_key
from artsdata_assets.graph.identity.minting import minted_id
from artsdata_assets.graph.integrity import add_links
from artsdata_assets.graph.merging.distinguishing_keys import address_keys
from artsdata_assets.graph.merging.mentions import AGENT_PROPERTIES, global_id
from artsdata_assets.graph.merging.value_precedence import ONE_IN_ALL, ONE_NODE, choose
from artsdata_assets.model.entities import Value, spelled
from artsdata_assets.model.graph import Entity, Graph, Link, Node, Text
from artsdata_assets.model.moment import moment_of


class SuppliedNodes:
    """Ids are minted from the same facts as a site's. They are not remembered, so their form must never change."""

    def __init__(self, site: str) -> None:
        self.graph: Graph = {}
        self._site = site

    def write(self, owner: str, name: str, values: list[Value]) -> list[Text | Link]:
        """Returns the values of one property of `owner`, with a link in place of each entity."""
        if name in ONE_NODE:
            values = sorted(values, key=_vagueness)[:1]
        things, parts, plain = list[Link](), list[Link](), list[Text | Link]()
        for value in values:
            if isinstance(value, Text):
                plain.append(value)
            elif isinstance(value, Link) or not value.properties:
                if not (iri := spelled(value)).startswith("_:"):
                    plain.append(Link(global_id(iri, ""), value.origin))
            elif thing_id := self._thing_id(value, name):
                things.append(self._add(thing_id, value, name))
            else:
                parts.append(self._add(minted_id(self._site, owner, name, str(len(parts))), value, name))
        kept = choose(name, plain, only_one=name in ONE_IN_ALL).kept if plain else []
        return [*dict.fromkeys(things), *parts, *kept]

    def _add(self, node_id: str, entity: Entity, role: str) -> Link:
        is_series = role == "superEvent" and "Festival" not in entity.types and "EventSeries" not in entity.types
        node = self.graph.setdefault(node_id, Node(node_id, ["EventSeries"] if is_series else sorted(entity.types), {}))
        for name, values in entity.properties.items():
            if written := self.write(node_id, name, values):
                node.properties.setdefault(name, written)
        if entity.id and authority_of(entity.id) == ARTSDATA:
            add_links(node, "sameAs", [Link(global_id(entity.id, ""), entity.origin)])
        return Link(node_id, entity.origin)

    def _thing_id(self, entity: Entity, role: str) -> str | None:
        """Returns None for a part, such as an address, whose id comes from its owner's."""
        if entity.id and not entity.id.startswith("_:") and authority_of(entity.id) != ARTSDATA:
            return entity.id
        family = entity.family
        name = id_key(_text(entity, "name"), family)
        if not (family or authority_of(entity.id or "") or (name and not entity.types and role in AGENT_PROPERTIES)):
            return None
        address = [_text(entity, "address", part) for part in ("streetAddress", "addressLocality", "postalCode")]
        name = name or url_key(_text(entity, "url")) or " ".join(map(fold, address)).strip() or f"{self._site}/"
        if family == "Event":
            hall = id_key(_text(entity, "location", "name"), "Place")
            start = moment_of(_text(entity, "startDate")).key
            return minted_id(
                self._site, *(("EventSeries", name, "") if role == "superEvent" else ("Event", name, start)), hall
            )
        keys = address_keys(*address)
        kind: str = family or min(entity.types, default="Thing")
        return minted_id(self._site, kind, name, (keys.postal_code or keys.town) if family == "Place" else "")


def _vagueness(value: Value) -> tuple[bool, bool]:
    return isinstance(value, Entity) and "VirtualLocation" in value.types, not isinstance(value, Entity)


def _text(value: Value, *path: str) -> str:
    """Returns the first text or IRI at the end of a path of properties, or an empty text."""
    if not isinstance(value, Entity):
        return "" if path else spelled(value)
    found = value.properties.get(path[0]) if path else None
    return _text(found[0], *path[1:]) if found else ""
