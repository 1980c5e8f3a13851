"""Reads a source's statements from its graph."""

from collections.abc import Iterator

from msgspec.structs import replace

from artsdata_assets.compare.authorities import identifier_at
from artsdata_assets.compare.grouping import filed
from artsdata_assets.compare.urls import stated_id
from artsdata_assets.decisions.model import Decision, Edit
from artsdata_assets.digests import fingerprint
from artsdata_assets.graph.filling.register_fills import OwnWord
from artsdata_assets.knowledge.intake.preparing import without_blank_nodes
from artsdata_assets.knowledge.records import Record, records_of
from artsdata_assets.model.graph import Graph, Link, Node, Text, events, linked, text_of
from artsdata_assets.register.facts import is_another_place
from artsdata_assets.register.model import Description, Showing, Statement, Value
from artsdata_assets.repairs.geography import PARTS

ADDRESS = tuple(f"address.{part}" for part in PARTS)
POSITION = ("geo.latitude", "geo.longitude")
CONTACTS = ("url", "telephone", "email")
MAX_SHOWINGS = 1_000
"""For one place, so that its statement fits in one entry of the store."""
_WRITTEN_IN_FILES = ("overrides", "decisions.yml")


def statements_of(source: str, word: OwnWord, *, takes_fills: bool = True) -> list[Statement]:
    stated = _records(source, word.stated)
    decided = stated if word.decided is word.stated else _records(source, word.decided)
    rulings = filed(
        (decision for decision in word.decisions if decision.kind in ("merge", "apart")),
        lambda decision: {subject.id for subject in decision.subjects},
    )
    timed = (event for event in events(word.decided) if "T" in (event.text("startDate") or "") and event.text("name"))
    held_at = filed(timed, lambda event: event.texts("location"))
    statements = []
    for key in sorted(decided.keys() | (stated.keys() & rulings.keys())):
        record, graph = (decided[key], word.decided) if key in decided else (stated[key], word.stated)
        description = _described(record, graph)
        found = Statement(source, key, record.type, record.identifiers, record.profiles, description)
        found.decisions = tuple(decision for decision in rulings.get(key, ()) if decision.written_in != "store")
        found.showings = _showings(held_at.get(key, []))
        found.gives = key in decided
        found.takes = "nothing" if key not in decided else "all" if takes_fills else "decisions"
        uncorrected = (
            _described(stated[key], word.stated) if key in stated and graph is not word.stated else description
        )
        if uncorrected != description and not is_another_place(description, uncorrected):
            found.uncorrected = uncorrected
            found.decisions += tuple(_corrections_in_files(found))
        statements.append(found)
    return statements


def pushed_statements(source: str, graph: Graph) -> list[Statement]:
    """A pushed file is registered as it is. It gives no value either, as it may be a copy of a file that was filled."""
    graph = without_blank_nodes(source, graph)
    return [replace(found, gives=False, takes="nothing") for found in statements_of(source, OwnWord(graph, graph, []))]


def _showings(held: list[Node]) -> tuple[Showing, ...]:
    latest = sorted(held, key=lambda event: (event.text("startDate"), event.id))[-MAX_SHOWINGS:]
    return tuple(Showing(event.id, event.texts("name"), event.text("startDate") or "") for event in latest)


def _records(source: str, graph: Graph) -> dict[str, Record]:
    undated = {key: node for key, node in graph.items() if node.family != "Event"}
    return {record.id: record for record in records_of(source, undated) if record.id in graph}


def _described(record: Record, graph: Graph) -> Description:
    node = graph[record.id]
    paths = ("name", "sameAs", *CONTACTS, *((*ADDRESS, *POSITION) if record.type == "Place" else ()))
    values = {path: found for path in paths if (found := [_value(value) for value in _at(graph, node, path)])}
    return Description(values, record.postal_code, record.town, record.point)


def _at(graph: Graph, node: Node, path: str) -> list[Text | Link]:
    part, _, name = path.rpartition(".")
    holders = list(linked(graph, node, part)) if part else [node]
    return [value for holder in holders for value in holder.properties.get(name, ())]


def _value(value: Text | Link) -> Value:
    decision = value.origin.decision.id if value.origin.decision else ""
    if isinstance(value, Link):
        return Value(text_of(value), is_link=True, decision=decision)
    return Value(value.text, value.language, value.datatype, decision=decision)


def _corrections_in_files(statement: Statement) -> Iterator[Decision]:
    """Yields a fix or a link for each value that a file set. An override may have reached it through an event."""
    subject = replace(statement.subject, id=stated_id(statement.id))
    for path, values in statement.description.values.items():
        written = [value for value in values if value.decision in _WRITTEN_IN_FILES]
        for value in written if path == "sameAs" or len(written) == len({v.language for v in written}) else ():
            base = Decision(
                id=fingerprint(statement.source, subject.id, path, value)[:12],
                kind="fix",
                subjects=(subject,),
                written_in="overrides" if value.decision == "overrides" else "decisions.yml",
            )
            if path != "sameAs":
                yield replace(base, edits=(Edit(subject, path, value.text),), language=value.language or None)
            elif identifier := identifier_at(value.text):
                yield replace(base, kind="link", identifiers=(identifier,))
