"""The links behind the cells of an .xlsx workbook, which calamine does not read."""

import io
import posixpath
import re
from collections.abc import Iterator
from zipfile import BadZipFile, ZipFile

from lxml import etree

_WORKBOOK = "xl/workbook.xml"
_CELL = re.compile(r"([A-Z]{1,3})([0-9]{1,7})")
_FORMULA = re.compile(r'HYPERLINK\("([^"]*)"[,)]', re.IGNORECASE)

Link = tuple[int, int, str]
"""A row and a column, both counted from 0, and a URL."""


def links_by_sheet(data: bytes) -> dict[str, list[Link]]:
    """Returns the links of each sheet of an .xlsx file, and none for another format."""
    try:
        with ZipFile(io.BytesIO(data)) as archive:
            targets, folder = _targets(archive, _WORKBOOK), posixpath.dirname(_WORKBOOK)
            return {
                sheet.get("name", ""): list(_links(archive, posixpath.join(folder, targets[_id(sheet)]).lstrip("/")))
                for sheet in _root(archive, _WORKBOOK).iter("{*}sheet")
            }
    except (BadZipFile, KeyError, etree.XMLSyntaxError):
        return {}


def _links(archive: ZipFile, sheet: str) -> Iterator[Link]:
    root, targets = _root(archive, sheet), _targets(archive, sheet)
    found = [(link.get("ref", ""), targets.get(_id(link), "")) for link in root.iter("{*}hyperlink")]
    for cell in root.iter("{*}c"):
        if formula := _FORMULA.match(cell.findtext("{*}f") or ""):
            found.append((cell.get("r", ""), formula[1]))
    for reference, url in found:
        if (place := _CELL.match(reference)) and url.lower().startswith(("http://", "https://")):
            column = sum((ord(letter) - ord("A") + 1) * 26**n for n, letter in enumerate(reversed(place[1])))
            yield int(place[2]) - 1, column - 1, url


def _targets(archive: ZipFile, part: str) -> dict[str, str]:
    """Returns what a part of the archive refers to, by id."""
    folder, name = posixpath.split(part)
    if (relations := f"{folder}/_rels/{name}.rels") not in archive.namelist():
        return {}
    return {found.get("Id", ""): found.get("Target", "") for found in _root(archive, relations).iter("{*}Relationship")}


def _id(element: etree._Element) -> str:
    return next((str(value) for name, value in element.items() if str(name).endswith("}id")), "")


def _root(archive: ZipFile, part: str) -> etree._Element:
    return etree.fromstring(archive.read(part), etree.XMLParser(resolve_entities=False))
