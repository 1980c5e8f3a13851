"""Completes the dates that rules find from the page around them: a missing year, and the order of day and month."""

from collections.abc import Iterator
from typing import Any

from artsdata_assets.dates import DateContext, Occurrence, day_comes_first, resolve_in_order
from artsdata_assets.extract.reader import Reading
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.repairs.written_dates import date_phrase, read_written_dates

COMPLETED = IssueKind(
    "date-completed",
    "repair",
    "A date lacked its year, or could be read in two orders. Its weekday, the page’s other dates and the day of "
    "reading settled it.",
    "Une date n’avait pas d’année, ou pouvait se lire dans deux ordres. Son jour de la semaine, les autres dates de la "
    "page et le jour de la lecture l’ont précisée.",
)


def complete_dates(nodes: list[dict[str, Any]], reading: Reading) -> Iterator[Issue]:
    """Rewrites in ISO 8601 each start or end that needs its context. Repairs read the others as they are written."""
    for name in ("startDate", "endDate"):
        stated = [(node, text) for node in nodes for text in node.get(name, ()) if isinstance(text, str)]
        phrases = [(node, text, phrase) for node, text in stated if (phrase := date_phrase(text))]
        context = DateContext(reading.as_of, day_comes_first(phrase for *_, phrase in phrases), memory=reading.years)
        resolved = resolve_in_order([(phrase, context) for *_, phrase in phrases])
        for (node, text, _), found in zip(phrases, resolved, strict=True):
            if found and read_written_dates(text).fault and all(one.weekday_agrees is not False for one in found):
                _replace(node, name, text, found)
                yield COMPLETED.at(reading.document.url, text, ", ".join(one.start for one in found))


def _replace(node: dict[str, Any], name: str, text: str, found: list[Occurrence]) -> None:
    node[name] = [value for value in node[name] if value != text] + [one.start for one in found]
    others = {"endDate": [one.end for one in found if one.end], "doorTime": [one.doors for one in found if one.doors]}
    for other, values in others.items():
        if name == "startDate" and values and node.get(other, [text]) == [text]:
            node[other] = values
