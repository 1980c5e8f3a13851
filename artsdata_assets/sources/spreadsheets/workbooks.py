"""The sheets of an Excel or OpenDocument workbook, as text.

They are read in a child process: a small file with one cell in a far corner asks for all the memory there is.
"""

import io
import json
import subprocess
import sys
from datetime import time
from typing import NamedTuple

from artsdata_assets.process_limits import limit_this_process
from artsdata_assets.sources.spreadsheets.cell_links import Link, links_by_sheet

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
MAX_MEMORY_BYTES = 1_000_000_000
MAX_SECONDS = 30
MAX_CELLS = 5_000_000
UNREADABLE = (
    "it is damaged, has a password or a stray cell far from the others, or is no Excel or OpenDocument workbook. "
    "Copy the list to a new workbook, or save it as CSV"
)
TOO_LARGE = "its sheets are too large, or have a cell far from the others. Copy the list to a new workbook"


class Worksheet(NamedTuple):
    rows: list[list[str]]
    """From cell A1 on, so that positions are those that the spreadsheet shows."""
    links: list[Link]


def read_workbook(data: bytes) -> dict[str, Worksheet]:
    """Returns each visible sheet. Raises `ValueError` with the reason."""
    child = subprocess.run([sys.executable, "-P", "-m", __name__], input=data, capture_output=True, check=False)
    sheets = TOO_LARGE if child.returncode else json.loads(child.stdout)
    if isinstance(sheets, str):
        raise ValueError(sheets)
    return {name: Worksheet(*sheet) for name, sheet in sheets.items()}


def _sheets_or_problem(data: bytes) -> dict[str, Worksheet] | str:
    from python_calamine import CalamineError, CalamineWorkbook, PasswordError, SheetTypeEnum, SheetVisibleEnum

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [
            workbook.get_sheet_by_name(sheet.name)
            for sheet in workbook.sheets_metadata
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet
        ]
    except PasswordError:
        return "it has a password. Save a copy without one"
    except CalamineError:
        return UNREADABLE
    if sum((sheet.end[0] + 1) * (sheet.end[1] + 1) for sheet in sheets if sheet.end) > MAX_CELLS:
        return TOO_LARGE
    rows = {sheet.name: [list(map(_text, row)) for row in sheet.to_python(skip_empty_area=False)] for sheet in sheets}
    links = links_by_sheet(data)
    return {name: Worksheet(rows[name], links.get(name, [])) for name in rows}


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"
    return value.isoformat("minutes") if isinstance(value, time) else str(value)


if __name__ == "__main__":
    limit_this_process(MAX_MEMORY_BYTES, seconds=MAX_SECONDS)
    json.dump(_sheets_or_problem(sys.stdin.buffer.read()), sys.stdout)
