"""Links to the next page or month of a listing. However many there are, they lead no deeper into a site."""

import re
from functools import lru_cache
from urllib.parse import unquote

from selectolax.lexbor import LexborNode

from artsdata_assets.compare.text import fold
from artsdata_assets.fetch.document import Document
from artsdata_assets.fetch.urls import normalized_url, path_and_query

MAX_IDLE_PAGES = 40
"""In a row, with nothing new: a calendar has empty months or weeks, and one long run may fill whole pages."""
MAX_IDLE_DAYS = 120
"""The same for a calendar that has a page for each day, as a summer may be empty."""
MAX_LABEL_LENGTH = 60

LATER_PAGE = re.compile(
    r"[/?&_-](?:paged?|pg|pageno|page_?num(?:ber)?|start|offset)[/=-]\d+(?:/?$|/?[?&])", re.IGNORECASE
)
_DATE = re.compile(r"(?<!\d)(?P<year>(?:19|2\d)\d\d)[-/_]?(?P<month>0[1-9]|1[0-2])(?:[-/_]?(?P<day>[0-3]\d))?(?!\d)")
_PERIOD = re.compile(
    r"[?&/_](?:month|mois|year|annee|week|semaine|date|day|jour)[=/]\d|/20\d\d/\d\d?/?$", re.IGNORECASE
)
_UNIT = (
    r"(?:page|month|week|day|year|events|shows|dates|results|mois|semaine|jour|annee|evenements|spectacles|resultats)"
)
_NEXT_LABEL = re.compile(
    rf"(?:go to |aller a la |aller au |voir le |voir la |le |la )?(?:(?:next|later|following|prochaine?s?)(?: {_UNIT})?"
    rf"|(?:{_UNIT} )?(?:suivante?s?|prochaine?s?|suiv)|(?:(?:load|show|view|see) )?more (?:events|shows|dates|results)"
    r"|load more|(?:charger|afficher) (?:plus|davantage).*"
    r"|(?:voir )?plus d ?e? ?(?:evenements|spectacles|dates|resultats))"
)
_NEXT_CLASS = re.compile(r"[^a-z](?:next|suivant)(?![a-z])")
_ARROWS = ("›", "»", ">", ">>", "→", "❯")


def next_pages(document: Document) -> list[str]:
    """Returns the links that a page marks as leading to its next page, month or week."""
    links = filter(_leads_onward, document.css("a[href], link[rel~=next][href]"))
    urls = (normalized_url(document.base, link.attrs.sget("href")) for link in links)
    return [url for url in dict.fromkeys(urls) if url and url != document.url]


def _leads_onward(link: LexborNode) -> bool:
    attributes, text = link.attributes, link.text().strip()
    for label in (text, attributes.get("aria-label"), attributes.get("title")):
        if label and len(label) <= MAX_LABEL_LENGTH and _says_next(label):
            return True
    marks = f" {attributes.get('rel', '')} {attributes.get('class', '')}".lower()
    return text in _ARROWS or bool(_NEXT_CLASS.search(marks))


@lru_cache(maxsize=4096)  # Every page of a site repeats its navigation.
def _says_next(label: str) -> bool:
    return bool(_NEXT_LABEL.fullmatch(fold(label)))


def names_a_period(url: str) -> bool:
    rest = unquote(path_and_query(url))
    return bool(_DATE.search(rest) or _PERIOD.search(rest))


def month_of(url: str) -> tuple[int, int] | None:
    found = _DATE.search(unquote(path_and_query(url)))
    return (int(found["year"]), int(found["month"])) if found else None


def idle_limit(url: str) -> int:
    """Returns how many pages like this one may bring nothing new before their listing is taken to have ended."""
    found = _DATE.search(unquote(path_and_query(url)))
    return MAX_IDLE_DAYS if found and found["day"] else MAX_IDLE_PAGES
