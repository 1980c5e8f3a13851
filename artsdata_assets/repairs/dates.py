"""Dates and times, brought to the one form that XML Schema accepts."""

import re
from datetime import date, timedelta

from artsdata_assets.dates import Occurrence
from artsdata_assets.dates.hour_spans import with_plain_span
from artsdata_assets.model.graph import Text
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs.iso_dates import ISO_REWRITES, exists
from artsdata_assets.repairs.rule import ParsedValue, dropped, rewritten
from artsdata_assets.repairs.written_dates import MAX_LENGTH, Fault, read_clock, read_written_dates
from artsdata_assets.vocabulary import XSD

DATE, DATE_TIME, TIME = f"{XSD}date", f"{XSD}dateTime", f"{XSD}time"

IN_WORDS = IssueKind(
    "date-in-words",
    "repair",
    "A date or a time written for people was converted to the ISO 8601 format.",
    "Une date ou une heure écrite en langage courant a été convertie au format ISO 8601.",
)
UNCLEAR_TIME = IssueKind(
    "date-unclear-time",
    "doubt",
    "The time in a date was unreadable or could be read in several ways, so only the day was kept.",
    "L’heure d’une date était illisible ou pouvait se lire de plusieurs façons : seul le jour a été conservé.",
)
AMBIGUOUS = IssueKind(
    "date-ambiguous",
    "drop",
    "A date could be more than one day, so it was left out: write it as year-month-day.",
    "Une date pouvait désigner plus d’un jour et a été écartée : écrivez-la sous la forme année-mois-jour.",
)
IMPOSSIBLE = IssueKind(
    "date-impossible",
    "drop",
    "A date or a time that does not exist, or that software writes for “none”, was left out.",
    "Une date ou une heure qui n’existe pas, ou qu’un logiciel écrit faute de valeur, a été écartée.",
)
UNREADABLE = IssueKind(
    "date-unreadable",
    "drop",
    "A value that could not be read as a full date or time was left out.",
    "Une valeur illisible comme date ou heure complète a été écartée.",
)
SPLIT = IssueKind(
    "date-span",
    "repair",
    "A start date that also held an end, a door time or other performances was split up.",
    "Une date de début qui contenait aussi une fin, l’ouverture des portes ou d’autres représentations a été séparée.",
)
JOINED = IssueKind(
    "date-parts-joined",
    "repair",
    "A time that was given with no day, as a second start date or as the end, was joined to the event’s day.",
    "Une heure donnée sans jour, comme seconde date de début ou comme fin, a été jointe au jour de l’événement.",
)
FROM_PAGE = IssueKind(
    "date-from-page",
    "repair",
    "The markup had no usable start date, or had its day and month swapped. The date that the page shows was used.",
    "Le balisage n’avait pas de date de début utilisable, ou en inversait le jour et le mois. "
    "La date affichée sur la page a été utilisée.",
)
_FAULTS: dict[Fault | None, IssueKind] = {Fault.AMBIGUOUS: AMBIGUOUS, Fault.IMPOSSIBLE: IMPOSSIBLE}

_CLOCK = r"\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)?"
_WELL_FORMED = re.compile(rf"\d{{4}}-\d\d-\d\d(?:T{_CLOCK})?", re.ASCII)
_ONE_MOMENT = re.compile(r"\d{4}-\d\d?-\d\d?(?:T[^/ ]*|T\d\d:\d\d:\d\d [01]\d:?\d\d| [\d:.]+)?")
_ISO_INTERVAL = re.compile(r"(\d{4}-[^/ ]+)/(\d{4}-[^/ ]+)")
_UNIX_EPOCH = re.compile(r"1970-01-01|1969-12-31T")


def read_date(text: str) -> ParsedValue:
    """Reads a day, or a day and a time."""
    text = with_plain_span(text)
    if _WELL_FORMED.fullmatch(text) and "T24" not in text:
        return _checked(text, ())
    if len(text) > MAX_LENGTH:
        return dropped(UNREADABLE)
    repaired, kinds = rewritten(text, ISO_REWRITES)
    if _WELL_FORMED.fullmatch(repaired) and exists(repaired):
        return _checked(repaired, kinds)
    occurrences, fault = read_written_dates(text)
    if len({found.start[:10] for found in occurrences}) == 1 and occurrences[0].last_day == occurrences[0].first_day:
        first = occurrences[0]
        if len(occurrences) == 1 and not first.has_unclear_time and not first.end:
            return _checked(first.start, (IN_WORDS,))
        if not _WELL_FORMED.fullmatch(repaired):
            return _checked(first.start[:10], (UNCLEAR_TIME,))
    return dropped(IMPOSSIBLE if _WELL_FORMED.fullmatch(repaired) else _FAULTS.get(fault, UNREADABLE))


def split_start(text: str) -> list[Occurrence]:
    """Returns what a start date states if that is more than a start: an end, a door time, or several performances."""
    text = with_plain_span(text)
    if _ONE_MOMENT.fullmatch(text):
        return []
    if interval := _ISO_INTERVAL.fullmatch(text):
        start, end = (read_date(part).value for part in interval.groups())
        if isinstance(start, Text) and isinstance(end, Text) and start.text < end.text:
            return [Occurrence(start.text, end.text)]
    found = read_written_dates(text).occurrences
    says_more = len(found) > 1 or any(one.end or one.doors for one in found)
    return found if says_more else []


def join_parts(starts: list[str], ends: list[str]) -> list[Occurrence]:
    """Returns the performances of an event whose day is one start date, and whose times are others or its end."""
    if len(starts) + len(ends) < 2 or all(map(_ONE_MOMENT.fullmatch, starts + ends)):
        return []
    days, clocks = _days_and_clocks(starts)
    last_days, last_clocks = _days_and_clocks(ends)
    if len(days) != 1 or not (clocks or last_clocks) or (clocks and "T" in days[0]):
        return []
    found = [f"{days[0]}T{clock}" for clock in clocks] or days
    end = f"{(last_days or days)[0][:10]}T{last_clocks[0]}" if len(found) == len(last_clocks) == 1 else ""
    if end and not last_days and end[:16] < found[0][:16] and end[11:13] < "06":  # It ends after midnight.
        end = f"{date.fromisoformat(end[:10]) + timedelta(1)}{end[10:]}"
    return [Occurrence(start, end) for start in found] if clocks or end else []


def _days_and_clocks(texts: list[str]) -> tuple[list[str], list[str]]:
    values = [value for text in texts if isinstance(value := read_date_or_time(text.strip()).value, Text)]
    return [v.text for v in values if v.datatype != TIME], [v.text for v in values if v.datatype == TIME]


def read_scheduled_date(text: str) -> ParsedValue:
    """Reads when something takes place or is on sale, which is never at the zero of Unix time."""
    reading = read_date(text)
    return dropped(IMPOSSIBLE) if isinstance(reading.value, Text) and _UNIX_EPOCH.match(reading.value.text) else reading


def read_historical_date(text: str) -> ParsedValue:
    """Reads when something was born, founded or published, for which a year or a month will do."""
    if parts := re.fullmatch(r"(?!0000)[0-9]{4}(-0[1-9]|-1[0-2])?", text):
        return ParsedValue(Text(text, datatype=f"{XSD}gYearMonth" if parts[1] else f"{XSD}gYear"))
    return read_date(text)


def read_date_or_time(text: str) -> ParsedValue:
    if re.fullmatch(_CLOCK, text, re.ASCII):
        clock = text
    elif not (written := read_clock(text.removeprefix("T"))):
        return read_scheduled_date(text)
    elif not written.half and written.hour < 10:  # On an English page, 8:00 is as likely to be in the evening.
        return dropped(UNREADABLE)
    else:
        clock = written.iso
    if not exists(f"2000-01-01T{clock}"):
        return dropped(IMPOSSIBLE)
    return ParsedValue(Text(clock, datatype=TIME), () if clock == text else (IN_WORDS,))


def _checked(text: str, kinds: tuple[IssueKind, ...]) -> ParsedValue:
    if not exists(text):
        return dropped(IMPOSSIBLE)
    if "." in text:
        text = re.sub(r"\.0+(?!\d)", "", text)
    return ParsedValue(Text(text.replace("-00:00", "+00:00"), datatype=DATE_TIME if "T" in text else DATE), kinds)
