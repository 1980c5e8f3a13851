"""Lays out a thing's published values as sections of rows: its own, then its venue's, its tickets' and its artists'."""

from dataclasses import dataclass, field

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.deciding.dossier import Dossier
from artsdata_assets.deciding.fields import USUAL, has_field
from artsdata_assets.desk.wording import Words
from artsdata_assets.model.graph import Node, linked
from artsdata_assets.repairs.geography import PARTS
from artsdata_assets.report.differences import Difference
from artsdata_assets.report.listing import names, status
from artsdata_assets.report.show import ShownValue
from artsdata_assets.report.timeline import Change

_SHOWN_BY_THEIR_PARTS = ("address", "geo")
_READING_ORDER = (*USUAL["event"][:8], *PARTS, "address", "price", "priceCurrency", *USUAL["event"][8:])


@dataclass
class Row:
    path: str
    """From the thing whose page this is."""
    label: str
    """The path from its section's node."""
    holder: str
    name: str
    """With `holder`, the property that its form corrects."""
    language: str
    can_be_fixed: bool
    values: list[ShownValue] = field(default_factory=list)


@dataclass
class Section:
    role: str
    """The property that leads to it. Empty for the thing itself."""
    node: Node
    rows: list[Row]

    def history(self, row: Row, changes: list[Change]) -> list[tuple[Change, Difference]]:
        """Returns the changes to a row's value, the newest first."""
        name = ", ".join(self.node.texts("name"))
        found = ((change, difference) for change in changes for difference in change.differences)
        return [(change, d) for change, d in found if d.property == row.path and d.of in ("", name)]


def sections_of(dossier: Dossier) -> list[Section]:
    by_holder = grouped(dossier.values, lambda value: value.entity)
    paths_with_parts = {value.property.rpartition(".")[0] for value in dossier.values}

    def rows_of(node: Node, path: str, label: str = "", form: tuple[str, str] | None = None) -> list[Row]:
        """Returns the rows of the node at `path`. `form` is the holder and property whose form corrects them all."""
        rows: dict[tuple[str, str], Row] = {}
        nested: list[Row] = []
        for value in (value for value in by_holder.get(node.id, ()) if value.property.startswith(path)):
            name, part = value.property.removeprefix(path), dossier.graph.get(value.value)
            if name not in node.properties:
                continue
            is_part = part is not None and not part.family and value.property in paths_with_parts
            if part and is_part and name in _SHOWN_BY_THEIR_PARTS:
                nested += rows_of(part, f"{value.property}.", "", (node.id, name))
            elif not (is_part and name == "offers"):
                language = value.language or ""
                can_be_fixed = has_field(dossier, name, node.texts(name))
                new = Row(value.property, label + name, *(form or (node.id, name)), language, can_be_fixed)
                rows.setdefault((name, language), new).values.append(value)
                nested += rows_of(part, f"{value.property}.", f"{label}{name}.") if part and is_part else []
        return sorted([*rows.values(), *nested], key=_position)

    sections = [Section("", dossier.node, rows_of(dossier.node, ""))]
    for role in sorted(dossier.node.properties, key=lambda name: (name != "location", name != "offers")):
        for node in filter(None, map(dossier.graph.get, dossier.node.texts(role))):
            if (node.family or role == "offers") and (rows := rows_of(node, f"{role}.")):
                sections.append(Section(role, node, rows))
    return sections


def in_one_line(dossier: Dossier, words: Words) -> str:
    """Returns when and where an event is, or where a place is."""
    graph, node = dossier.graph, dossier.node
    if dossier.sort in ("event", "series"):
        performances = len(node.texts("subEvent"))
        when = words("n performances", performances) if performances else words.when(node.text("startDate") or "")
        state = words.value("eventStatus", status(node)) if status(node) != "EventScheduled" else ""
        return " · ".join(filter(None, (when, *names(graph, node, "location", words.language), state)))
    parts = (address.text(part) for address in linked(graph, node, "address") for part in PARTS[:2])
    kind = f"type {node.family}"
    return ", ".join(filter(None, parts)) or (words(kind) if words.knows(kind) else "")


def lacking(dossier: Dossier) -> list[str]:
    """Returns the usual properties that the thing does not have."""
    return [name for name in USUAL.get(dossier.sort, ()) if name not in dossier.node.properties]


def _position(row: Row) -> int:
    first = row.label.partition(".")[0]
    return _READING_ORDER.index(first) if first in _READING_ORDER else len(_READING_ORDER)
