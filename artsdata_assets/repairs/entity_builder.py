"""Walks canonical markup and builds its entities, repairing each term and value on the way."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from msgspec.structs import replace

from artsdata_assets.model.entities import Value, first_text, spelled
from artsdata_assets.model.graph import Entity, Link, Text, with_id_text
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.markup import Block, reader_of
from artsdata_assets.model.origins import Origin
from artsdata_assets.repairs import dates, furniture, implied_entities, placeholders, terms, values
from artsdata_assets.repairs.identifiers import official
from artsdata_assets.repairs.json_values import (
    JsonNode,
    collected,
    scalar_text,
    simple_value,
    stated_types,
    texts_in,
    types_of,
    values_in,
)
from artsdata_assets.repairs.languages import primary_language
from artsdata_assets.repairs.text import name_for_ids
from artsdata_assets.repairs.urls import lacks_only_scheme, read_id, read_url, separate_urls
from artsdata_assets.vocabulary import RANGES

UNWRAPPED = IssueKind(
    "value-unwrapped",
    "repair",
    "An object given where a simple value is expected, such as a country, was replaced by its name or address.",
    "Un objet donné à la place d’une valeur simple, comme un pays, a été remplacé par son nom ou son adresse.",
)
NOT_A_VALUE = IssueKind(
    "value-is-object",
    "drop",
    "An object given where a simple value is expected held none, and was left out.",
    "Un objet donné à la place d’une valeur simple n’en contenait aucune et a été écarté.",
)
EMPTY_THING = IssueKind(
    "thing-empty",
    "drop",
    "A place, an offer or another entity with nothing in it was left out.",
    "Un lieu, une offre ou une autre entité sans aucun contenu a été écarté.",
)

_NAMING_KEYS = ("name", "text", "value", "alternateName", "identifier")
_URL_KEYS = ("@id", "url", "contentUrl")


class _Slot(NamedTuple):
    """The property of an entity that a value is read for, and the value's origin so far."""

    holder: Entity
    name: str
    origin: Origin

    def after(self, kind: IssueKind, raw: str = "") -> "_Slot":
        return _Slot(self.holder, self.name, self.origin.after(kind, raw=raw))


class EntityBuilder:
    def __init__(self, url: str, base: str, language: str) -> None:
        self.issues: list[Issue] = []
        self.furniture: dict[str, None] = {}
        """The types that were left out, in the page's order."""
        self.site_names: list[str] = []
        """What that markup calls the site and its publisher."""
        self._url, self._base, self._language = url, base, language
        self._keys: dict[str, str] = {}
        self._set_aside: list[Any] = []
        """Markup that was left out, and may yet hold something to keep."""

    def read(self, blocks: list[Block]) -> list[Entity]:
        pages = (self._url,)
        found = (self._top_level(block.data, Origin("page", pages, block.syntax)) for block in blocks)
        entities = [entity for some in found for entity in some if entity and entity.properties]
        if self.furniture:
            self.issues.append(furniture.LEFT_OUT.at(self._url, ", ".join(self.furniture)))
        return entities

    def _top_level(self, node: JsonNode, origin: Origin) -> Iterator[Entity | None]:
        if furniture.is_wrapper(types := types_of(node), node):
            self._leave_out(node, types)
        else:
            yield self.entity(node, origin)
        while self._set_aside:
            wrappers, self._set_aside = self._set_aside, []
            yield from (self.entity(found, origin) for found in collected(wrappers))

    def _leave_out(self, node: JsonNode, types: tuple[str, ...]) -> None:
        self.furniture.update(dict.fromkeys(types))
        self.site_names += furniture.site_names(node, types)
        self._set_aside.append(node)

    def entity(self, node: JsonNode, origin: Origin) -> Entity | None:
        """Returns the entity that a canonical node describes, or None if nothing is left of it."""
        entity = Entity([], {}, origin=origin, key=self._keys.setdefault(repr(node), f"#{len(self._keys)}"))
        itself = _Slot(entity, "", origin)
        entity.id = self._id(node, itself)
        for stated in stated_types(node):
            if (name := self._term(terms.type_term(stated), stated, itself).name) and name not in entity.types:
                entity.types.append(name)
        span = self._span(node, itself)
        for key in node | span:
            if key in span:
                slot, texts = span[key]
                for text in texts:
                    self._add(slot, text)
            elif key[:1] != "@":
                self._read_property(node, key, itself)
        if address := implied_entities.take_loose_address(entity):
            slot, parts = itself._replace(name="address"), ", ".join(address.properties)
            self._report(slot, implied_entities.LOOSE_ADDRESS, parts, "address", where=spelled(entity))
        if entity.properties or entity.id:
            return entity
        self.issues.append(EMPTY_THING.at(self._url, " ".join(entity.types) or "{}"))
        return None

    def _read_property(self, node: JsonNode, key: str, itself: _Slot) -> None:
        slot = itself if furniture.is_page_tag(key) else self._term(terms.property_term(key), key, itself)
        if not slot.name:
            self._set_aside.append(node[key])
            return
        for stated in values_in(node, key):
            self._add(_read_by(slot, node, key, stated), stated)

    def _add(self, slot: _Slot, stated: Any) -> None:
        if found := self._values(slot, stated):
            slot.holder.properties.setdefault(slot.name, []).extend(found)

    def _span(self, node: JsonNode, itself: _Slot) -> dict[str, tuple[_Slot, list[str]]]:
        """Returns the starts, ends and door times that a `startDate` holds in one text. The node's own come first."""
        stated = node.get("startDate")
        starts = texts_in(node, "startDate")
        joined = dates.join_parts(starts, texts_in(node, "endDate")) if starts else []
        if not (found := joined or (dates.split_start(starts[0]) if len(starts) == 1 else [])):
            return {}
        text, kind = ", ".join(starts), dates.JOINED if joined else dates.SPLIT
        start = _read_by(itself._replace(name="startDate"), node, "startDate", stated).after(kind, text)
        self._report(start, kind, text, ", ".join(" – ".join(filter(None, (one.start, one.end))) for one in found))
        if any(one.has_unclear_time for one in found):
            self._report(start, dates.UNCLEAR_TIME, text, found[0].start)
        parts = {
            "startDate": [one.start for one in found],
            "endDate": [one.end for one in found if one.end],
            "doorTime": [one.doors for one in found if one.doors],
        }
        return {
            name: (start._replace(name=name), texts)
            for name, texts in parts.items()
            if texts and (joined or not node.get(name) or node[name] == stated)
        }

    def _id(self, node: JsonNode, itself: _Slot) -> str | None:
        iri = read_id(node["@id"], self._url) if "@id" in node else None
        if iri is None:
            return None
        iri, kinds = official(terms.in_namespace(iri))
        for kind in kinds:
            self._report(itself, kind, node["@id"], iri, where="@id")
        return iri

    def _term(self, term: terms.Term, stated: str, itself: _Slot) -> _Slot:
        """Reports a type or a property that was not spelled right, and returns a slot with its right name."""
        slot = _Slot(itself.holder, term.name, itself.origin)
        if not term.kind:
            return slot
        self._report(itself, term.kind, stated, "" if term.name == stated else term.name)
        return slot.after(term.kind) if term.kind.level == "repair" else slot

    def _values(self, slot: _Slot, stated: Any) -> list[Value]:
        form = values.form_of(slot.name)
        if isinstance(stated, str) and form.link:
            return [link for url in separate_urls(stated) if (link := self._literal(slot, url, {}))]
        if not isinstance(stated, dict):
            value = self._literal(slot, stated, {})
        elif "@value" in stated:
            value = self._literal(slot, stated["@value"], stated)
        elif not form.holds_things:
            value = self._unwrapped(slot, stated)
        elif furniture.is_furniture(types := types_of(stated)):
            self._leave_out(stated, types)
            return []
        elif furniture.is_list(types):
            items = [item for key in furniture.LIST_CONTENTS for item in values_in(stated, key)]
            self._leave_out({key: stated[key] for key in stated if key not in furniture.LIST_CONTENTS}, types)
            return [value for item in items for value in self._values(slot, item)]
        else:
            value = self._thing(slot, stated)
        return [] if value is None else [value]

    def _thing(self, slot: _Slot, node: JsonNode) -> Value | None:
        name = slot.name
        if node.keys() == {"@id"}:
            is_url = values.form_of(name).link and not node["@id"].startswith(("_:", "#"))
            if is_url or "schema.org/" in node["@id"]:
                return self._literal(slot, node["@id"], {})
        entity = self.entity(node, slot.origin)
        if entity is None:
            return None
        if not entity.properties:
            return Link(entity.id, slot.origin) if entity.id and not entity.types and entity.id[0] != "_" else entity
        if name == "address" and entity.properties.keys() == {name} and len(entity.properties[name]) == 1:
            return entity.properties[name][0]
        title, is_only_named = first_text(entity, "name"), entity.properties.keys() == {"name"} and not entity.id
        if is_only_named and implied_entities.expected_type(name) and placeholders.is_placeholder(title):
            self._report(slot, placeholders.NAMES_NOTHING, title)
            return None
        if implied := implied_entities.implied_type(name, entity):
            self._report(slot, implied_entities.TYPED, " ".join(entity.types) or title, implied)
            entity.types = [implied]
        if name == "location" and entity.types == ["PostalAddress"]:
            self._report(slot, implied_entities.ADDRESS_AS_PLACE, first_text(entity, "streetAddress"), "Place")
            return Entity(["Place"], {"address": [entity]}, origin=slot.origin.after(implied_entities.ADDRESS_AS_PLACE))
        return entity

    def _unwrapped(self, slot: _Slot, node: JsonNode) -> Value | None:
        """Returns the simple value that a node stands for."""
        keys: tuple[str, ...] = _URL_KEYS if values.form_of(slot.name).link else _NAMING_KEYS
        if slot.name == "additionalType" or terms.has_members(RANGES[slot.name]):
            # An empty microdata item such as <div itemtype=".../EventScheduled"> says it all with its type.
            keys = ("@id", *keys, "@type")
        stated = simple_value(node, keys)
        if slot.name not in ("addressCountry", "addressRegion"):
            self._set_aside.append(node)
        if stated is None:
            self._report(slot, NOT_A_VALUE, simple_value(node, ("@id", "@type")) or ", ".join(node))
            return None
        is_reference = node.keys() == {"@id"}
        value = next(iter(self._values(slot if is_reference else slot.after(UNWRAPPED), stated)), None)
        if value and not is_reference:
            self._report(slot, UNWRAPPED, " ".join(types_of(node)), spelled(value))
        return value

    def _literal(self, slot: _Slot, stated: Any, tagged: JsonNode) -> Value | None:
        text = stated if isinstance(stated, str) else scalar_text(stated)
        language = primary_language(tagged.get("@language")) if tagged else ""
        if slot.name == "offers" and lacks_only_scheme(text):
            value, kinds = read_url(text, self._base)
        elif slot.name in RANGES:
            value, kinds = values.read_text(slot.name, text, language or self._language, self._base)
        else:
            value, kinds = values.read_foreign("" if stated is False else text, language, tagged.get("@type"))
        result = spelled(value) if value else ""
        for kind in kinds:
            self._report(slot, kind, text, result)
        origin = slot.origin.after(*kinds, raw=text) if kinds or result != text else slot.origin
        expected = implied_entities.expected_type(slot.name)
        if expected == "Offer" and isinstance(value, Link):
            thing = implied_entities.ImpliedNode({"@type": "Offer", "url": value.iri}, implied_entities.FROM_TEXT)
        elif expected and isinstance(value, Text):
            thing = implied_entities.thing_from_text(value.text, value.language, expected)
        else:
            value = value and replace(value, origin=origin)
            return _keeping_id(value, name_for_ids(text)) if value and kinds and slot.name == "name" else value
        self._report(slot, thing.kind, text, thing.node.get("@type", "") if thing.node else "")
        entity = self.entity(thing.node, origin.after(thing.kind, raw=text)) if thing.node else None
        if entity and kinds and first_text(entity, "name") == result:
            entity.properties["name"][0] = _keeping_id(entity.properties["name"][0], name_for_ids(text))
        return entity

    def _report(self, slot: _Slot, kind: IssueKind, value: object, result: object = "", where: str = "") -> None:
        self.issues.append(kind.at(self._url, value, result, entity=slot.holder.key, property=slot.name, where=where))


def _keeping_id(name: Value, for_ids: str) -> Value:
    """Returns a name that remembers the spelling from which its owner's id is minted, if that is another."""
    return with_id_text(name, for_ids) if isinstance(name, Text) and name.text != for_ids else name


def _read_by(slot: _Slot, node: JsonNode, key: str, stated: Any) -> _Slot:
    """Returns the slot with the reader of this value, which a steward's rule may have added to the node."""
    reader = reader_of(node, key, stated, slot.origin.reader)
    return slot if reader == slot.origin.reader else slot._replace(origin=replace(slot.origin, reader=reader))
