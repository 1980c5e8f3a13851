"""Tells which elements a visitor does not see, or sees on every page of the site."""

import re
from functools import lru_cache

from selectolax.lexbor import LexborNode

from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.layout.model import words_in_classes

MIN_MENU_LINKS = 4
_TRAIL = re.compile("crumb|ariane", re.IGNORECASE)
UNSEEN_TAGS = words.set_of("script style template noscript svg select textarea iframe video audio nav del s strike")


def is_hidden(node: LexborNode, attributes: dict[str, str | None]) -> bool:
    """A closed tab or accordion is not hidden: a visitor can open it. Nor is a whole page that waits for a script."""
    classes, style = attributes.get("class") or "", attributes.get("style")
    if "hidden" in attributes or (style and _is_hiding_style(style)) or _hides(classes):
        is_panel = attributes.get("role") == "tabpanel" or words_in_classes(classes) & words.PANEL_CLASSES
        return not (is_panel or _continues_a_list(node) or node.css_first("main"))
    return attributes.get("role") == "navigation"


def is_site_menu(node: LexborNode) -> bool:
    """Returns False for a trail of breadcrumbs, and for the few links to the parts of a page."""
    if node.tag != "nav" and (node.tag not in ("div", "ul") or node.attributes.get("role") != "navigation"):
        return False
    is_trail = _TRAIL.search(" ".join(filter(None, node.attributes.values()))) or node.css_first("ol")
    return not is_trail and len(node.css('a[href]:not([href^="#"])')) >= MIN_MENU_LINKS


def site_footers(body: LexborNode) -> set[int]:
    """Returns their `mem_id`. A <footer> is the site's if it is the last, in no article, and unlike the one before."""
    footers = body.css("footer")
    looks = [(footer.attributes.get("class"), footer.parent and footer.parent.tag) for footer in footers[-2:]]
    in_content = {footer.mem_id for footer in body.css("main footer, article footer, li footer")} if footers else set()
    last = {footer.mem_id for footer in footers[-1:] if len(set(looks)) == len(looks)} - in_content
    return last | {footer.mem_id for footer in body.css("#footer, .site-footer")}


def _continues_a_list(node: LexborNode) -> bool:
    """Returns True for a card that "Show more" or a filter will show: the two before it are like it."""
    alike, other = [node], node.prev
    while other is not None and len(alike) < 3:
        alike += [other] if other.is_element_node else []
        other = other.prev
    looks = {(card.tag, *(card.attributes.get("class") or "").split()[:1]) for card in alike}
    return len(alike) == 3 and len(looks) == 1 and len(looks.pop()) == 2 and len(list(node.iter())) > 1


def _is_hiding_style(style: str) -> bool:
    """What is hidden until it is animated will be shown."""
    rules = style.replace(" ", "")
    return "display:none" in rules or ("visibility:hidden" in rules and "animation" not in rules)


@lru_cache(maxsize=4096)
def _hides(classes: str) -> bool:
    is_hiding = not words.HIDING_CLASSES.isdisjoint(classes.split()) or words.HIDDEN_ON_WIDE_SCREENS.search(classes)
    return bool(is_hiding) and not words.SHOWN_ON_WIDE_SCREENS.search(classes)
