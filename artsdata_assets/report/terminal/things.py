"""Prints published things, with the origin of each value."""

from collections.abc import Sequence

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from artsdata_assets.model.display_text import short
from artsdata_assets.model.issues import KINDS
from artsdata_assets.report.show import ShownThing, ShownValue
from artsdata_assets.report.terminal.lines import details, heading, line, plain


def print_things(things: Sequence[ShownThing], console: Console) -> None:
    if any(value.repairs for thing in things for value in thing.values):
        import artsdata_assets.graph.build  # noqa: F401 (it declares every repair, and is slow to import)

    for thing in things:
        heading(console, f"{thing.name or thing.id} ({', '.join(thing.types) or 'no type'})")
        line(console, f"{thing.id} · {thing.source}, version {thing.version}", "dim")
        if thing.merged_by:
            line(console, f"Merged from mentions that share {'; '.join(thing.merged_by)}.", "dim")
        table = Table("Property", "Value", "From", box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False)
        pages = {page: f"[{n}]" for n, page in enumerate(dict.fromkeys(p for v in thing.values for p in v.pages), 1)}
        for value in thing.values:
            why = (value.origin, " ".join(map(pages.__getitem__, value.pages)), value.reader or _supplier(value))
            table.add_row(plain(value.property), _value_cell(value), plain(" ".join(filter(None, why))))
        for column in table.columns:
            column.overflow = "fold"
        console.print(table)
        details(console, ((number, page) for page, number in pages.items()))
        codes = (code for value in thing.values for code in value.repairs if code in KINDS)
        details(console, ((code, KINDS[code].en) for code in codes))


def _supplier(value: ShownValue) -> str:
    if not (made := value.decision):
        return f"from {value.from_source}" if value.from_source else ""
    parts = made.id, made.author and f"by {made.author}", f"on {made.time:%Y-%m-%d}" if made.time else ""
    return " ".join(filter(None, parts)) + (made.reason and f": {made.reason}")


def _value_cell(value: ShownValue) -> Text:
    cell = plain(short(value.value) + (f" ({value.language})" if value.language else ""))
    was = f"was “{short(value.raw)}”" if value.repairs and value.raw and value.raw != value.value else ""
    for note in filter(None, (was, ", ".join(value.repairs))):
        cell.append("\n").append(plain(note).plain, "dim")
    return cell
