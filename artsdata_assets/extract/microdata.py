"""Microdata, read by extruct, as JSON-LD."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, cast

from extruct.w3cmicrodata import MicrodataExtractor

from artsdata_assets.extract.data_vocabulary import RETIRED, is_retired, schema_term
from artsdata_assets.extract.elements import Element, TextBudget, parse, stated_value, visible_text
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.language import language_tag
from artsdata_assets.model.markup import Block
from artsdata_assets.vocabulary import MEMBERS, SCHEMA, is_a

NO_SCOPE = IssueKind(
    "microdata-no-itemscope",
    "repair",
    "An element has an itemtype, or properties of its own, but no itemscope. It was read as an item.",
    "Un élément a un itemtype, ou ses propres propriétés, mais pas d’itemscope. Il a été lu comme un item.",
)
NO_PROPERTY = IssueKind(
    "microdata-no-itemprop",
    "repair",
    "An item inside another has no itemprop. It was given the one property that fits it.",
    "Un item placé dans un autre n’a pas d’itemprop. Il a reçu la seule propriété qui lui convient.",
)

# The outer type, the inner type, and the property that can only have been meant.
_EVIDENT_PROPERTIES = (
    ("Event", "Place", "location"),
    ("Event", "Offer", "offers"),
    ("Place", "PostalAddress", "address"),
    ("Place", "GeoCoordinates", "geo"),
    ("Organization", "PostalAddress", "address"),
)
_NAMED_THINGS = frozenset({"location", "performer", "organizer"})
_THINGS = _NAMED_THINGS | {"offers", "address", "geo"}


def read_microdata(text: str, url: str, base: str) -> Iterator[Block | Issue]:
    """Yields one block with a node for each item, in the page's order. Nested items are linked by id."""
    root = parse(text)
    yield from (NO_SCOPE.at(url, e.get("itemtype") or e.get("itemprop")) for e in _open_forgotten_scopes(root))
    items = _Extractor(nested=False, strict=True, add_html_node=True).extract_items(root, base)
    values = _Values(base, TextBudget(text), {item["id"] for item in items if item.get("id")})
    nodes = {item["htmlNode"]: _node(item, values) for item in items}
    if retired := next((iri for item in items for iri in item.get("type", ()) if is_retired(iri)), None):
        yield RETIRED.at(url, retired)
    for parent, name, element in list(_orphans(nodes)):
        parent.setdefault(name, []).append(element)
        yield NO_PROPERTY.at(url, element.get("itemtype"), where=name)
    _link_items(nodes)
    if graph := [node for node in nodes.values() if any(not key.startswith("@") for key in node)]:
        yield Block("Microdata", {"@context": SCHEMA, "@graph": graph})


class _Extractor(MicrodataExtractor):  # type: ignore[misc]
    """Finds an item's properties in linear time, and leaves their elements for `_Values` to read."""

    @staticmethod
    def _xp_prop(item: Element) -> Iterator[Element]:
        pending = list(reversed(item))
        while pending:
            element = pending.pop()
            if element.get("itemprop"):
                yield element
            if element.get("itemscope") is None:
                pending += reversed(element)

    def _extract_property_value(self, node: Element, *_: object, **__: object) -> Element:
        return node


@dataclass
class _Values:
    """Reads values as sites mean them."""

    base: str
    budget: TextBudget
    item_ids: set[str]

    def of(self, element: Element, name: str) -> Any:
        value = stated_value(element, name, self.base)
        self.budget.spend(element, value, uses=1)
        if (
            element.tag == "a"
            and name in _NAMED_THINGS
            and self._is_web_page(value)
            and (text := visible_text(element))
        ):
            return {"name": text, "url": value}
        language = language_tag(element.get("lang"))
        return {"@value": value, "@language": language} if language else value

    def _is_web_page(self, link: str) -> bool:
        """Returns True if a link leads to a page about a thing, and is not the id of the thing itself."""
        return link.startswith("http") and link not in self.item_ids and not re.search(r"#|(?:arts|wiki)data\.", link)


def _open_forgotten_scopes(root: Element) -> list[Element]:
    """Adds each missing `itemscope`, without which a place's name would be taken for its event's."""
    opened = []
    unscoped = cast(list[Element], root.xpath("//*[@itemtype or @itemprop][not(@itemscope)]"))
    for element in reversed(unscoped):
        is_typed = element.get("itemtype") is not None
        if is_typed or element.get("itemprop", "").strip() in _THINGS:
            inner = {inner.get("itemprop") for inner in _Extractor._xp_prop(element)}
            if inner and (is_typed or inner.isdisjoint({"startDate", element.get("itemprop")})):
                element.set("itemscope", "")
                opened.append(element)
    return opened


def _node(item: dict[str, Any], values: _Values) -> dict[str, Any]:
    types = item.get("type", [])
    node: dict[str, Any] = {"@id": item.get("id") or f"_:item{item['iid']}", "@type": [schema_term(t) for t in types]}
    # Properties belong to the vocabulary of the item's type.
    vocabulary = re.sub(r"[^/#]*$", "", types[0][:200].rstrip("/")) if types else ""
    for name, elements in item.get("properties", {}).items():
        term = schema_term(name if ":" in name else vocabulary + name)
        node.setdefault(term, []).extend(values.of(e, term) if e.get("itemscope") is None else e for e in elements)
    is_bare = "properties" not in item and item["htmlNode"].get("itemprop") and not MEMBERS.keys() & node["@type"]
    if is_bare and (text := values.of(item["htmlNode"], "name")):
        node[_plain_text_property(node["@type"])] = [text]
    return node


def _plain_text_property(types: list[str]) -> str:
    """Returns the property that takes the text of an item with no properties."""
    names = {
        "MediaObject": "url",
        "PostalAddress": "streetAddress",
        "Offer": "description",
        "WebPageElement": "description",
    }
    return next((name for kind, name in names.items() if is_a(types, kind)), "name")


def _orphans(nodes: dict[Element, dict[str, Any]]) -> Iterator[tuple[dict[str, Any], str, Element]]:
    """Yields each item with no `itemprop` that can only be one property, which the item around it lacks."""
    for element, node in nodes.items():
        parent = next((nodes[outer] for outer in element.iterancestors() if outer in nodes), None)
        if parent is None or element.get("itemprop", "").strip():
            continue
        for outer, inner, name in _EVIDENT_PROPERTIES:
            if name not in parent and is_a(parent["@type"], outer) and is_a(node["@type"], inner):
                yield parent, name, element
                break


def _link_items(nodes: dict[Element, dict[str, Any]]) -> None:
    def link(value: Any) -> Any:
        if not isinstance(value, Element):
            return value
        node = nodes[value]
        member = next((name for name in node["@type"] if name in MEMBERS), None)
        return {"@id": SCHEMA + member if member else node["@id"]}

    for node in nodes.values():
        for name, values in node.items():
            if not name.startswith("@"):
                values[:] = map(link, values)
