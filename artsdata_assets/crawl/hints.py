"""Signs that a page holds more than its HTML shows."""

import re

from artsdata_assets.crawl.document import Document, Kind

APP_ROOTS = "#root, #app, #__next, #__nuxt, #___gatsby, app-root, [ng-app], [ng-view]"
SCRIPTS = 'script:not([type*="json" i])'
MIN_VISIBLE_CHARACTERS = 200
MORE = re.compile(
    r"(load|show|view|see) more( (events|shows|results))?|more (events|shows|results)|next (page|events)"
    r"|(charger|afficher|voir) (plus|davantage|la suite)( d.{1,15})?|plus d.[ée]v[ée]nements|page suivante",
    re.IGNORECASE,
)


def looks_scripted(document: Document) -> bool:
    """It is an empty shell, or it has a script that writes markup."""
    if document.kind is not Kind.HTML or not (scripts := document.tree.css(SCRIPTS)):
        return False
    if any("ld+json" in script.text() for script in scripts):
        return True
    if any(not root.text(strip=True) for root in document.tree.css(APP_ROOTS)):
        return True
    body = document.tree.body
    hidden = sum(len(node.text(strip=True)) for node in body.css("script, style, noscript")) if body else 0
    return body is None or len(body.text(strip=True)) - hidden < MIN_VISIBLE_CHARACTERS


def paging_control(document: Document) -> str | None:
    """The words on a listing's next-page link or load-more button, if it seems to have one."""
    if document.kind is not Kind.HTML:
        return None
    if control := document.tree.css_first('[rel~=next], [class*="load-more" i], [class*="loadmore" i]'):
        return " ".join(control.text().split()) or "next"
    labels = [" ".join(node.text().split()).strip(" .…+>»›→") for node in document.tree.css("button, a")]
    found = [label for label in labels if MORE.fullmatch(label)]
    # "See more" on every card is that card's own link.
    return next((label for label in dict.fromkeys(found) if found.count(label) <= 2), None)
