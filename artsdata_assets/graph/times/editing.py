"""Changes and doubts on the events of a merged graph."""

from datetime import date

from artsdata_assets.model.graph import Node, Text, repaired
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.repairs.time_values import as_text
from artsdata_assets.vocabulary import DERIVED_FROM


def retime(event: Node, name: str, old: Text, new: date | None, kind: IssueKind) -> Issue:
    """Replaces or removes one value, and returns the issue that says so."""
    successors = [repaired(old, as_text(new), kind)] if new else []
    values = [kept for value in event.properties[name] for kept in (successors if value == old else [value])]
    if values:
        event.properties[name] = values
    else:
        del event.properties[name]
    return issue_about(event, name, old, kind, successors[0].text if successors else "")


def issue_about(event: Node, name: str, value: Text, kind: IssueKind, result: str = "") -> Issue:
    page = next(iter(value.origin.pages), event.text(DERIVED_FROM) or "")
    return kind.at(page, value.text, result, entity=event.id, property=name, where=event.text("name") or "")
