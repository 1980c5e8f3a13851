"""iCalendar feeds, as schema.org events."""

import re
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from typing import Any

from icalendar import Calendar, Component
from icalendar.timezone import tzp

from artsdata_assets.extract.calendars.faulty_repeats import attach_exceptions, correct_rules
from artsdata_assets.extract.calendars.floating_times import keep_floating
from artsdata_assets.extract.calendars.recurrence import Recurrences, density, moment
from artsdata_assets.extract.calendars.unfolding import unfolded_text
from artsdata_assets.extract.contexts import as_list
from artsdata_assets.extract.data.events import place_from_plain_text
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.language import language_tag
from artsdata_assets.model.markup import Block
from artsdata_assets.vocabulary import SCHEMA

UNREADABLE = IssueKind(
    "calendar-unreadable",
    "drop",
    "An iCalendar feed, or a part of it, could not be read and was left out.",
    "Un calendrier iCalendar, ou l’une de ses parties, n’a pas pu être lu et a été écarté.",
)
PRIVATE = IssueKind(
    "calendar-private",
    "drop",
    "A calendar entry is marked private or confidential, and was left out.",
    "Une entrée du calendrier est marquée privée ou confidentielle et a été écartée.",
)
BAD_END = IssueKind(
    "calendar-bad-end",
    "drop",
    "A calendar entry ends before it starts, or writes its end unlike its start. The end was left out.",
    "La fin d’une entrée du calendrier précède son début, ou n’est pas écrite comme lui. Elle a été écartée.",
)
UNKNOWN_ZONE = IssueKind(
    "calendar-unknown-zone",
    "doubt",
    "A calendar entry names a time zone that is not defined. Its times were kept without a zone.",
    "Une entrée du calendrier nomme un fuseau horaire non défini. Ses heures ont été gardées sans fuseau.",
)

_BOUNDARY = re.compile(r"^(?=BEGIN:V(?:EVENT|TIMEZONE)$)", re.MULTILINE | re.IGNORECASE)
_END = re.compile(r"^END:V(?:EVENT|TIMEZONE)$", re.MULTILINE | re.IGNORECASE)
_TEXTS = {"SUMMARY": "name", "DESCRIPTION": "description", "URL": "url"}


def read_feed(body: bytes, url: str, today: date, content_type_header: str) -> Iterator[Block | Issue]:
    """Yields an event for each entry, and for each repetition within a year of `today` or of its series' start."""
    issues: list[Issue] = []
    calendar, entries = _parse(unfolded_text(body, content_type_header), url, issues)
    issues += [issue for entry in entries for issue in _remove_faults(entry, url)]
    attach_exceptions(entries)
    series: dict[object, list[Component]] = {}
    for number, entry in enumerate(entries):
        if "DTSTART" in entry:
            series.setdefault(_text(entry, "UID") or number, []).append(entry)
    correct_rules(entries)
    recurrences = Recurrences(calendar, entries, today, url, issues)
    all_cancelled = _text(calendar, "METHOD").upper() == "CANCEL"
    for related in sorted(series.values(), key=density):
        try:
            if "X-WR-TIMEZONE" not in calendar:
                keep_floating(related)
            events = [_event(entry, all_cancelled) for entry in recurrences.expand(related) if _is_public(entry)]
        except Exception as error:  # The libraries raise errors of many kinds for a malformed entry.
            issues.append(UNREADABLE.at(url, _text(related[0], "SUMMARY"), error))
        else:
            yield from (Block("iCalendar", event) for event in events)
    yield from issues


def _parse(feed: str, url: str, issues: list[Issue]) -> tuple[Component, list[Component]]:
    """Returns the calendar's own properties, and its entries, each parsed alone so that a bad one costs no other."""
    tzp.use_default()  # The library would otherwise remember the zones that another feed defined.
    head, *parts = _BOUNDARY.split(feed)
    texts = [head.strip().removesuffix("END:VCALENDAR") + "\nEND:VCALENDAR"]
    for part in sorted(parts, key=lambda part: not part.upper().startswith("BEGIN:VTIMEZONE")):
        end = _END.search(part)
        texts.append(part[: end.end()] if end else part)
    components = []
    for text in texts:
        try:
            components.append(Component.from_ical(text.encode()))
        except Exception as error:  # As above.
            issues.append(UNREADABLE.at(url, text[:200], error))
    calendar = next((component for component in components if component.name == "VCALENDAR"), Calendar())
    return calendar, [component for component in components if component.name == "VEVENT"]


def _remove_faults(entry: Component, url: str) -> list[Issue]:
    """Takes out the properties that would cost the whole entry, or falsify its start."""
    name = _text(entry, "SUMMARY")
    issues = [UNREADABLE.at(url, name, error, where=key or "") for key, error in entry.errors]
    for key, _ in entry.errors:
        entry.pop(key or "")
    start, end = (getattr(entry.get(key), "dt", None) for key in ("DTSTART", "DTEND"))
    if "RECURRENCE-ID" in entry and start is None:
        entry["DTSTART"] = entry["RECURRENCE-ID"]  # A cancellation need not repeat the date.
    elif not isinstance(start, date):
        entry.pop("DTSTART")
        issues.append(UNREADABLE.at(url, name, where="DTSTART"))
    elif end is not None and not _can_end(start, end):
        del entry["DTEND"]
        issues.append(BAD_END.at(url, end, where=name))
    if isinstance(start, datetime) and start.tzinfo is None and (zone := _parameter(entry, "DTSTART", "TZID")):
        issues.append(UNKNOWN_ZONE.at(url, zone, where=name))
    return issues if _is_public(entry) else [PRIVATE.at(url)]


def _can_end(start: date, end: object) -> bool:
    try:
        return isinstance(end, date) and start <= end
    except TypeError:  # A day and a time, or times with and without a zone.
        return False


def _is_public(entry: Component) -> bool:
    return _text(entry, "CLASS").upper() not in ("PRIVATE", "CONFIDENTIAL")


def _event(entry: Component, all_cancelled: bool) -> dict[str, Any]:
    event: dict[str, Any] = {"@context": SCHEMA, "@type": "Event"}
    for key, name in _TEXTS.items():
        language = language_tag(_parameter(entry, key, "LANGUAGE"))
        text = _text(entry, key)
        event[name] = {"@value": text, "@language": language} if text and language else text
    event |= _dates(moment(entry, "DTSTART"), moment(entry, "DTEND"))
    event["location"] = _location(entry)
    event["image"] = [
        str(file) for key in ("IMAGE", "ATTACH") for file in as_list(entry.get(key, [])) if _is_picture(key, file)
    ]
    event["keywords"] = [str(word) for line in as_list(entry.get("CATEGORIES", [])) for word in line.cats if word]
    # Calendars write the email address as the name of an organizer who has none.
    if (organizer := _parameter(entry, "ORGANIZER", "CN")) and not re.search(r"\S@\S+\.", organizer):
        event["organizer"] = {"@type": "Organization", "name": organizer}
    if all_cancelled or _text(entry, "STATUS").upper() in ("CANCELLED", "CANCELED"):
        event["eventStatus"] = {"@id": f"{SCHEMA}EventCancelled"}
    return {name: value for name, value in event.items() if value}


def _dates(start: date, end: date) -> dict[str, str]:
    if not isinstance(start, datetime):
        # iCalendar ends an all-day event on the day after; schema.org, on its last day.
        end = max(start, end - timedelta(days=1))
    return {"startDate": _iso(start), "endDate": _iso(end) if end != start else ""}


def _iso(when: date) -> str:
    """Writes ISO 8601, with `Z` to tell true UTC from the `+00:00` that sites put on local times."""
    return when.isoformat().replace("+00:00", "Z")


def _location(entry: Component) -> dict[str, Any] | None:
    place = place_from_plain_text(_text(entry, "LOCATION"))
    if (geo := entry.get("GEO")) is not None and "url" not in place:
        point = {"@type": "GeoCoordinates", "latitude": geo.latitude, "longitude": geo.longitude}
        place |= {"@type": "Place", "geo": point}
    return place or None


def _is_picture(key: str, file: Any) -> bool:
    is_link = isinstance(file, str) and file.startswith(("http://", "https://"))
    return is_link and (key == "IMAGE" or str(file.params.get("FMTTYPE")).lower().startswith("image/"))


def _text(entry: Component, key: str) -> str:
    return str(as_list(entry.get(key, ""))[0]).strip()


def _parameter(entry: Component, key: str, name: str) -> str:
    value = getattr(as_list(entry.get(key))[0], "params", {}).get(name, "")
    return ", ".join(as_list(value)).strip()
