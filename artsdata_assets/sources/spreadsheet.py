"""A spreadsheet of sites, saved as CSV in whichever way its program and its language save one."""

import csv
import io
import re
import unicodedata
from dataclasses import dataclass
from pathlib import Path

from bs4.dammit import UnicodeDammit

from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.adding import addresses_in
from artsdata_assets.sources.cells import cell_value
from artsdata_assets.sources.parsing import proper_key
from artsdata_assets.sources.settings.text import MAX_FILE_BYTES

ADDRESS, TITLE = "page-url", "title"

# Words that mark a column of addresses. A page of events is a better start than a home page.
_ADDRESS_WORDS = (
    {"events", "event", "evenements", "calendar", "calendrier", "agenda", "programmation", "listing"},
    {"url", "urls", "website", "websites", "web", "site", "sites", "homepage", "domain", "domaine"},
    {"link", "lien", "page", "address", "adresse"},
)
_HEADERS = {
    TITLE: ["name", "nom", "title", "titre", "venue", "lieu", "salle", "organization", "organisation", "organisme"],
    "artifact": ["artefact"],
    "entity-identifier": ["selector", "css selector", "selecteur", "selecteur css"],
    "timezone": ["fuseau", "fuseau horaire"],
    "schedule": ["frequency", "frequence"],
    "group": ["groupe"],
    "delay": ["delai"],
    "disabled": ["desactive", "en pause", "paused"],
}
_KEYS_BY_HEADER = {header: key for key, headers in _HEADERS.items() for header in headers}
_BLANKS = {"-", "–", "—", "n/a", "#n/a", "na", "n/d", "s/o", "s.o.", "null"}
_FORMULA = re.compile(r'=(?:HYPERLINK\(|LIEN_HYPERTEXTE\()?"([^"]*)"(?:[,;].*)?\)?', re.IGNORECASE)

Cells = list[str]


@dataclass(frozen=True)
class Row:
    number: int
    """As the spreadsheet shows it."""
    cells: Cells
    columns: dict[str, int]
    width: int

    def get(self, key: str) -> str:
        cell = "".join(self.cells[self.columns[key] :][:1]) if key in self.columns else ""
        return "" if cell.lower() in _BLANKS else cell

    def keys(self) -> dict[str, object]:
        """The source keys that the row sets, besides its address."""
        if any(self.cells[self.width :]):
            raise SettingsError("it has more cells than there are columns: put quotes around a value with a comma")
        if not self.get(ADDRESS):
            raise SettingsError("it has no web address")
        return {
            key: cell_value(key, self.get(key)) for key in self.columns if key not in (ADDRESS, TITLE) and self.get(key)
        }


@dataclass(frozen=True)
class Sheet:
    rows: list[Row]
    ignored: list[str]
    """The headers of the columns that are no source key."""


def read_sheet(path: Path) -> Sheet:
    text = _text(path)
    try:
        tables = [_table(text, delimiter) for delimiter in ",;\t|"]
    except csv.Error as error:
        raise SettingsError(f"{path} is not a CSV file: {error}. Is a closing quote missing?") from None
    table = max(tables, key=lambda rows: (sum(map(_has_address, rows[:200])), _header_score(rows)))
    first = next((index for index, cells in enumerate(table) if _has_address(cells)), None)
    if first is None:
        raise SettingsError(f"{path} has no web address. Give it a column named url, with one site in each row.")
    start = _header_index(table, first)
    header, body = (table[start], table[start + 1 :]) if start >= 0 else ([], table)
    columns = _columns(header, body, path)
    width = len(header) or max(map(len, body))
    rows = [Row(n, cells, columns, width) for n, cells in enumerate(body, start + 2) if any(cells) and cells != header]
    return Sheet(rows, [name for index, name in enumerate(header) if name and index not in columns.values()])


def _text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise SettingsError(f"{path} cannot be read: {error.strerror}.") from None
    if len(data) > MAX_FILE_BYTES:
        raise SettingsError(f"{path} is over the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
    if data.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        raise SettingsError(f"{path} is a workbook. Save its sheet of sites as CSV, and add that file.")
    return UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def _table(text: str, delimiter: str) -> list[Cells]:
    rows = csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
    return [[_cell(cell) for cell in row] for row in rows]


def _cell(text: str) -> str:
    text = unicodedata.normalize("NFC", text).replace("\xa0", " ").strip().strip("\ufeff\u200b\x1a")
    formula = _FORMULA.fullmatch(text)
    return formula[1] if formula else text


def _has_address(cells: Cells) -> bool:
    return any(map(_is_address, cells))


def _is_address(cell: str) -> bool:
    return "." in cell and addresses_in(cell) is not None


def _header_score(table: list[Cells]) -> tuple[int, int]:
    """Tells the right delimiter from one that leaves a whole row in a cell which starts like an address."""
    whole = sum(_is_address(cell) and not re.search(r"[,;\t|]", cell) for cells in table[:200] for cell in cells)
    return whole, max((_known_headers(cells) for cells in table[:50]), default=0)


def _header_index(table: list[Cells], first_address: int) -> int:
    """The row that names the most columns, or -1. A title or a note above it may hold an address too."""
    candidates = [index for index, cells in enumerate(table[: first_address + 20]) if not _has_address(cells)]
    best = max(candidates, key=lambda i: (_known_headers(table[i]), sum(map(bool, table[i])), -i), default=-1)
    if best > first_address and _known_headers(table[best]) < 2:
        best = max((index for index in candidates if index < first_address), default=-1)
    return best if best >= 0 and _known_headers(table[best]) else -1


def _known_headers(cells: Cells) -> int:
    return sum(_key(cell) is not None or _address_rank(cell) is not None for cell in cells if len(cell) < 60)


def _columns(header: Cells, body: list[Cells], path: Path) -> dict[str, int]:
    columns: dict[str, int] = {}
    for index, name in enumerate(header):
        if (key := _key(name)) and columns.setdefault(key, index) != index and key != TITLE:
            raise SettingsError(f'{path}: the columns "{header[columns[key]]}" and "{name}" both set {key}. Keep one.')
    if ADDRESS not in columns:
        columns[ADDRESS] = _address_column(header, body, set(columns.values()), path)
    return columns


def _address_column(header: Cells, body: list[Cells], used: set[int], path: Path) -> int:
    """Judged by its cells too, since a column named Address may hold streets."""
    holding = {index for cells in body[:200] for index, cell in enumerate(cells) if _is_address(cell)} - used
    ranks = {index: _address_rank("".join(header[index:][:1])) for index in holding}
    best = min((rank for rank in ranks.values() if rank is not None), default=None)
    chosen = sorted(index for index, rank in ranks.items() if rank == best)
    if len(chosen) != 1:
        raise SettingsError(f"{path}: it is unclear which column holds the addresses to crawl. Name that one page-url.")
    return chosen[0]


def _key(header: str) -> str | None:
    words = " ".join(_words(re.sub(r"\(.*", "", header)))
    return proper_key(words) or _KEYS_BY_HEADER.get(words)


def _address_rank(header: str) -> int | None:
    return next((rank for rank, words in enumerate(_ADDRESS_WORDS) if not words.isdisjoint(_words(header))), None)


def _words(text: str) -> list[str]:
    return re.findall(r"[a-z0-9]+", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", text).lower()))
