"""The addresses that a site gives as its own, in its markup, its footer or its contact page."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from urllib.parse import urlsplit

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.names import name_key, town_key
from artsdata_assets.compare.text import is_within, letters
from artsdata_assets.extract.own_address import Region, own_addresses
from artsdata_assets.fetch.document import Document
from artsdata_assets.model.graph import Graph, Node, events, linked
from artsdata_assets.model.sentence import Sentence
from artsdata_assets.questions.addresses import parts_of, street_number
from artsdata_assets.questions.model import Evidence

IN_MARKUP = Sentence("The site’s markup gives this address.", "Le balisage du site donne cette adresse.")
OF_OTHER_EVENTS = Sentence("Most of the site’s other events are here.", "La plupart des autres événements y ont lieu.")
ON_A_PAGE: dict[Region, Sentence] = {
    "footer": Sentence("The site’s footer gives this address.", "Le pied de page du site donne cette adresse."),
    "contact page": Sentence("The contact page gives this address.", "La page des coordonnées donne cette adresse."),
    "body": Sentence("It is the only address on this page.", "C’est la seule adresse de cette page."),
}
OF_AN_OFFICE = Sentence("This seems to be an office.", "Il semble s’agir d’un bureau.")
_VENUE_WORD = re.compile(
    r"\b(?:theatre|hall|salle|centre|gallery|galerie|museum|musee|library|bibliotheque|church|eglise|auditorium|cinema"
    r"|cabaret|playhouse|maison|studio|arena|club|cafe|pub|espace|pavillon|opera)\b"
)
_ROOM = re.compile(
    r"(?:(?:main|grande?|petite?|upper|lower|concert|recital|studio) )?"
    r"(?:hall|salle|stage|scene|mainstage|studio|theatre|auditorium|gallery|galerie|lobby|foyer|black box|screen)"
    r"(?: (?:principale?|de spectacles?|\w|\d+))?"
)
_GREETING = re.compile(r"^(?:welcome to|bienvenue (?:à l[a’']|au|à|chez)) ?", re.IGNORECASE)
_NO_NAME = re.compile(r"://|\d\d.*\d\d|^\W*$")
_TITLE_BREAK = re.compile(r"\s(?:[-–—]|::?)\s|\s*[|•·»]\s*")
_HOME = ("home", "home page", "accueil", "welcome", "bienvenue", "calendar", "calendrier", "events", "evenements")


@dataclass(frozen=True)
class SiteAddress:
    name: str
    parts: dict[str, str]
    evidence: Evidence

    def __str__(self) -> str:
        return ", ".join(filter(None, (self.name, self.line)))

    @property
    def line(self) -> str:
        return ", ".join(self.parts.values())

    @property
    def key(self) -> tuple[str, str]:
        """The street number and the town, which the spellings of one address share."""
        return street_number(self.parts), town_key(self.parts.get("addressLocality", ""))

    @property
    def is_the_sites(self) -> bool:
        """False for the venue of other events, which comes and goes with them."""
        return self.evidence.note != OF_OTHER_EVENTS

    def values(self, without: Collection[str] = ()) -> dict[str, str]:
        """Returns it as a form's values."""
        parts = {f"address.{part}": text for part, text in self.parts.items() if part not in without}
        return ({"name": self.name} if self.name and "name" not in without else {}) | parts

    def completes(self, name: str, parts: dict[str, str]) -> bool:
        """Returns whether this is a venue's fuller address.

        Nothing may conflict, and the venue must have this name or street number, or be a mere room such as "Studio".
        """
        own, other = name_key(self.name, "Place"), name_key(name, "Place")
        number, town = street_number(parts), town_key(parts.get("addressLocality", ""))
        codes = {letters(found["postalCode"]) for found in (parts, self.parts) if "postalCode" in found}
        agrees = number in ("", self.key[0]) and town in ("", self.key[1]) and len(codes) < 2
        is_named = _ROOM.fullmatch(other) or (own and other and (is_within(own, other) or is_within(other, own)))
        return bool(agrees and (is_named or number) and self.parts.keys() - parts.keys())


def find_site_addresses(graph: Graph, pages: Sequence[Document], site_name: str) -> list[SiteAddress]:
    """Returns each address once, in its fullest form, the likeliest stage first."""
    found = [*_in_markup(graph), *_on_pages(pages, site_name)]
    ranked = sorted(grouped(found, lambda address: address.key).values(), key=_rank)
    fullest = ((alike, max(alike, key=lambda address: len(address.parts))) for alike in ranked)
    return [
        replace(best, name=next((address.name for address in alike if address.name), "")) for alike, best in fullest
    ]


def name_of_site(pages: Sequence[Document]) -> str:
    """Returns the name that pages declare, or else the part of their titles that they share. The home page is first."""
    declared = " ".join(next(filter(None, (page.metas.get("og:site_name") for page in pages)), "").split())
    if not _NO_NAME.search(declared):
        return _TITLE_BREAK.split(declared)[0]
    parts = Counter(part for page in pages for part in _title_parts(page))
    host = letters(urlsplit(pages[0].url).hostname or "") if pages else ""

    def likelihood(part: str) -> tuple[int, bool, bool]:
        return parts[part], letters(name_key(part)) in host, bool(_VENUE_WORD.search(name_key(part)))

    return max(parts, key=likelihood, default="")


def _title_parts(page: Document) -> list[str]:
    """Returns the likeliest to be the site's name first: a home page's title starts with it, and others end with it."""
    title = " ".join(word for element in page.css("title")[:1] for word in element.text().split())
    parts = [part for part in _TITLE_BREAK.split(title) if name_key(part) not in _HOME and not _NO_NAME.search(part)]
    return parts[::-1] if urlsplit(page.url).path.strip("/") else parts


def _rank(alike: list[SiteAddress]) -> tuple[bool, int]:
    notes = {address.evidence.note for address in alike}
    return OF_AN_OFFICE in notes, -len(notes)


def _in_markup(graph: Graph) -> Iterator[SiteAddress]:
    uses = Counter(key for event in events(graph) for key in event.texts("location"))
    guests = {key for event in events(graph) for key in event.texts("performer")}
    usual = [graph[key] for key, count in uses.items() if 2 * count > uses.total() and key in graph]
    owners = [
        n for n in graph.values() if n.family in ("Place", "Organization") and not (n.id in uses or n.id in guests)
    ]
    for nodes, note in ((usual, OF_OTHER_EVENTS), (owners, IN_MARKUP)):
        addresses = [address for node in nodes for address in _of_node(graph, node, note)]
        # Many organizations are a directory's entries, or a season's partners.
        yield from addresses if len({address.key for address in addresses}) <= 2 else ()


def _of_node(graph: Graph, node: Node, note: Sentence) -> Iterator[SiteAddress]:
    for address in linked(graph, node, "address"):
        parts = parts_of(address)
        if "streetAddress" in parts:
            name, pages = node.text("name") or "", address.properties["streetAddress"][0].origin.pages
            yield SiteAddress(
                name, parts, Evidence(name, node.id, "".join(pages[:1]), ", ".join(parts.values()), note=note)
            )


def _on_pages(pages: Iterable[Document], site_name: str) -> Iterator[SiteAddress]:
    for number, page in enumerate(pages):
        for found in own_addresses(page, is_home=number == 0):
            note = OF_AN_OFFICE if found.is_office else ON_A_PAGE[found.region]
            heading = _GREETING.sub("", found.heading)
            name = heading if _is_venue_name(heading) and not found.is_office else site_name
            evidence = Evidence(name, page=page.url, says=found.words, read=", ".join(found.parts.values()), note=note)
            yield SiteAddress(name, found.parts, evidence)


def _is_venue_name(text: str) -> bool:
    words = text.split()
    is_sentence = len(words) > 7 or re.search(r"[©:!?@]|\d{4}|\b(?:is|at|est|au|our|notre|us|nous)\b", text, re.I)
    return len(words) > 1 and not is_sentence and bool(_VENUE_WORD.search(name_key(text)))
