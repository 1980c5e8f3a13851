"""What describes the page or the site rather than the world: menus, breadcrumbs, search boxes, social tags."""

from collections.abc import Iterable
from functools import lru_cache

from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs.json_values import JsonNode, types_of, values_in
from artsdata_assets.vocabulary import family, is_a

LEFT_OUT = IssueKind(
    "furniture",
    "note",
    "Markup about the page itself, such as menus and breadcrumbs, was left out; what it held was kept.",
    "Le balisage propre à la page, comme les menus et le fil d’Ariane, a été écarté ; ce qu’il contenait est gardé.",
)

_FURNITURE = (
    "Blog",
    "BreadcrumbList",
    "CollectionPage",
    "CommentAction",
    "EntryPoint",
    "PropertyValueSpecification",
    "ReadAction",
    "SearchAction",
    "WebPageElement",
    "WebSite",
)
_LISTS = ("ItemList", "ListItem", "DataFeed", "DataFeedItem")
_ONLY_AS_A_VALUE = ("Action", "Article", "ImageObject", "WebPage")
LIST_CONTENTS = ("itemListElement", "item", "dataFeedElement")
_TAG_NAMESPACES = (
    *(f"{scheme}://{host}" for scheme in ("http", "https") for host in ("ogp.me/", "opengraphprotocol.org/")),
    *("http://www.w3.org/1999/xhtml", "http://www.w3.org/ns/rdfa#", "http://www.w3.org/ns/md#", "https://api.w.org/"),
    *("http://www.facebook.com/2008/fbml", "og:", "fb:", "twitter:", "article:", "al:", "place:", "profile:"),
)


def is_page_tag(name: str) -> bool:
    """Returns whether a property is OpenGraph's, a social network's, or one that RDFa makes of HTML attributes."""
    return name.startswith(_TAG_NAMESPACES)


@lru_cache(maxsize=1024)
def is_furniture(types: tuple[str, ...]) -> bool:
    """Returns whether a node of these types is left out wherever it is."""
    return _is_only(types, _FURNITURE)


@lru_cache(maxsize=1024)
def is_list(types: tuple[str, ...]) -> bool:
    """Returns whether a node of these types is replaced by its items."""
    return _is_only(types, _LISTS) and not is_furniture(types)


def is_wrapper(types: tuple[str, ...], properties: Iterable[str]) -> bool:
    """Returns whether a node is of no use when nothing refers to it, as with an image or a web page."""
    if family(types):
        return False
    if not types:
        return all(is_page_tag(name) or name.startswith("@") for name in properties)
    is_blank_work = types == ("CreativeWork",) and "name" not in properties
    return is_blank_work or _is_only(types, _FURNITURE + _LISTS + _ONLY_AS_A_VALUE)


def site_names(node: JsonNode, types: tuple[str, ...]) -> list[str]:
    """Returns the names that a node about the page gives to the site or to its publisher."""
    owners = [owner for key in ("publisher", "isPartOf") for owner in values_in(node, key) if isinstance(owner, dict)]
    owners = [
        owner for owner in owners if is_a(types_of(owner), "WebSite") or family(types_of(owner)) == "Organization"
    ]
    named = [node, *owners] if is_a(types, "WebSite") else owners
    stated = (name for owner in named for key in ("name", "alternateName") for name in values_in(owner, key))
    texts = (name.get("@value") if isinstance(name, dict) else name for name in stated)
    return [text for text in texts if isinstance(text, str)]


def _is_only(types: tuple[str, ...], kinds: tuple[str, ...]) -> bool:
    return not family(types) and any(is_a(types, kind) for kind in kinds)
