"""Which row of a spreadsheet is its header, and what each column holds."""

from dataclasses import dataclass

from artsdata_assets.compare.text import fold
from artsdata_assets.sources.adding import urls_in
from artsdata_assets.sources.parsing import proper_key

SAMPLE_ROWS = 200

_TITLE = "title"
# Words that mark a column of URLs. A page of events is a better start than a home page.
_URL_WORDS = (
    {"events", "event", "evenements", "calendar", "calendrier", "agenda", "programmation", "listing"},
    {"url", "urls", "website", "websites", "web", "site", "sites", "homepage", "domain", "domaine"},
    {"link", "lien", "page", "address", "adresse"},
)
_OTHER_SITES = {"facebook", "instagram", "youtube", "wikidata", "wikipedia", "artsdata", "logo", "image", "contact"}
_HEADERS = {
    _TITLE: ["name", "nom", "title", "titre", "venue", "lieu", "salle", "organization", "organisation", "organisme"],
    "artifact": ["artefact"],
    "entity-identifier": ["selector", "css selector", "selecteur", "selecteur css"],
    "timezone": ["fuseau", "fuseau horaire"],
    "schedule": ["frequency", "frequence"],
    "group": ["groupe"],
    "delay": ["delai"],
    "disabled": ["desactive", "en pause", "paused"],
}
_KEYS_BY_HEADER = {header: key for key, headers in _HEADERS.items() for header in headers}

Cells = list[str]


@dataclass(frozen=True)
class Columns:
    urls: list[int]
    """Best first. A row's URL is in the first of these that it fills."""
    title: int | None
    keys: dict[str, int]
    width: int
    ignored: list[str]
    """The headers of the other columns."""


def is_url(cell: str) -> bool:
    return "." in cell and urls_in(cell) is not None


def known_headers(cells: Cells) -> int:
    return sum(_key(cell) is not None or _url_rank(cell) is not None for cell in cells if len(cell) < 60)


def header_index(table: list[Cells]) -> int | None:
    """Returns the row that names the most columns. A title or a note above it may hold a URL too."""
    with_url = [any(map(is_url, cells)) for cells in table[:SAMPLE_ROWS]]
    first_url = with_url.index(True) if True in with_url else SAMPLE_ROWS
    candidates = [
        index
        for index, has_url in enumerate(with_url)
        if not has_url and (any(table[index]) if index < first_url else known_headers(table[index]) > 1)
    ]
    return max(candidates, key=lambda i: (known_headers(table[i]), sum(map(bool, table[i])), -i), default=None)


def read_columns(header: Cells, body: list[Cells]) -> Columns:
    """Returns what each column holds. Raises `ValueError` if that is unclear."""
    keys: dict[str, int] = {}
    for index, name in enumerate(header):
        if (key := _key(name)) and keys.setdefault(key, index) != index and key != _TITLE:
            raise ValueError(f'the columns "{header[keys[key]]}" and "{name}" both set {key}. Keep one')
    title = keys.pop(_TITLE, None)
    urls = [keys.pop("page-url")] if "page-url" in keys else _url_columns(header, body, set(keys.values()))
    used = {title, *urls, *keys.values()}
    ignored = [name for index, name in enumerate(header) if name and index not in used]
    # A lone cell above rows of several is a title, which says nothing of their width.
    width = len(header) if len(header) > max(urls) else max(map(len, body))
    return Columns(urls, title, keys, width, ignored)


def _url_columns(header: Cells, body: list[Cells], used: set[int]) -> list[int]:
    """Returns the columns of URLs, best first. Cells count too, since a column named Address may hold streets."""
    holding = {index for cells in body[:SAMPLE_ROWS] for index, cell in enumerate(cells) if is_url(cell)} - used
    ranks = {i: rank for i in holding if i < len(header) and (rank := _url_rank(header[i])) is not None}
    if not holding:
        raise ValueError("it has no web address. Give it a column named url, with one site in each row")
    if not ranks and len(holding) == 1:
        return list(holding)
    if not ranks or len(set(ranks.values())) < len(ranks):
        raise ValueError("it is unclear which column holds the addresses to crawl. Name that one page-url")
    return sorted(ranks, key=ranks.__getitem__)


def _key(header: str) -> str | None:
    words = fold(header.partition("(")[0]).split()
    is_title = words[:2] in (["nom", "de"], ["nom", "du"], ["venue", "name"], ["organization", "name"])
    return _TITLE if is_title else proper_key("".join(words)) or _KEYS_BY_HEADER.get(" ".join(words))


def _url_rank(header: str) -> int | None:
    words = set(fold(header).split())
    ranks = (rank for rank, telling in enumerate(_URL_WORDS) if words & telling)
    return None if words & _OTHER_SITES else next(ranks, None)
