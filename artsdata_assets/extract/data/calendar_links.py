"""Add-to-calendar links and buttons, each of which states one event."""

import re
from base64 import b64decode
from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import date, datetime, timedelta
from typing import Any, NamedTuple
from urllib.parse import parse_qsl, unquote_to_bytes

from selectolax.lexbor import LexborNode

from artsdata_assets.compare.text import fold
from artsdata_assets.dates import DateContext
from artsdata_assets.extract.data.events import distinct, event_node, place_from_text
from artsdata_assets.extract.data.moments import Span, day_of, in_zone, is_utc, read_spans, read_zone
from artsdata_assets.fetch.document import Document
from artsdata_assets.fetch.urls import resolve
from artsdata_assets.model.markup import Block


class _Format(NamedTuple):
    """The names under which a service takes an event's values."""

    name: str
    start: str
    end: str
    place: str
    description: str
    zone: str = ""
    all_day: str = ""
    ends_day_after: bool = True


# From the most reliable. A page that offers several services states each event in all, and not always alike.
_GOOGLE = _Format("text", "dates", "dates_end", "location", "details", "ctz")
_LINKS = (
    (re.compile(r"google\.[\w.]+/calendar/"), _GOOGLE),
    (re.compile(r"//outlook\.[\w.]+/"), _Format("subject", "startdt", "enddt", "location", "body", all_day="allday")),
    (re.compile(r"//calendar\.yahoo\.com/"), _Format("title", "st", "et", "in_loc", "desc", all_day="dur")),
)
_BUTTONS = {
    ".addeventatc": _Format("title", "start", "end", "location", "description", "timezone", "all_day_event", False),
    ".atc_event": _Format(
        *("atc_title", "atc_date_start", "atc_date_end", "atc_location", "atc_description", "atc_timezone"),
        ends_day_after=False,
    ),
    "add-to-calendar-button": _Format("name", "start", "end", "location", "description", "timezone", "", False),
}
_PAGE_ZONE = re.compile(r'"timeZone":"([\w/-]+)"')


def linked_events(document: Document, as_of: date) -> list[dict[str, Any]]:
    """Returns each event once, with the URL of the link before it that bears its name."""
    page_zone = match[1] if (match := _PAGE_ZONE.search(document.text)) else ""
    by_service: list[list[dict[str, Any]]] = [[] for _ in range(len(_LINKS) + 1)]
    titles: dict[str, str] = {}
    for anchor in document.css("a[href]"):
        href = (anchor.attrs.get("href") or "").strip()
        service = next((n for n, (pattern, _) in enumerate(_LINKS) if pattern.search(href, 0, 80)), None)
        if href.startswith("data:text/calendar"):
            events = list(_inline_calendar(href, document.url, as_of))
        elif service is not None:
            events = list(_event(_parameters(href), _LINKS[service][1], DateContext(as_of), page_zone))
        else:
            titles[fold(anchor.text()[:300])] = href
            continue
        for event in events:
            href = titles.get(fold(str(event.get("name"))), "#")
            url = "" if href.startswith("#") else resolve(document.base, href)
            by_service[-1 if service is None else service].append({"url": url, **event} if url else event)
    return _from_one_service([list(_button_events(document, as_of)), *by_service])


def _from_one_service(by_service: list[list[dict[str, Any]]]) -> list[dict[str, Any]]:
    events: list[dict[str, Any]] = []
    for stated in by_service:
        taken = {fold(str(event.get("name"))) for event in events}
        events += [event for event in stated if fold(str(event.get("name"))) not in taken]
    return distinct(events)


def _parameters(href: str) -> dict[str, str]:
    # Names may hold a # that nobody escaped, so there is no fragment.
    values = {key.lower().removeprefix("amp;"): text for key, text in parse_qsl(href.partition("?")[2])}
    values["dates"], _, values["dates_end"] = values.get("dates", "").partition("/")
    return values


def _button_events(document: Document, as_of: date) -> Iterator[dict[str, Any]]:
    for selector, names in _BUTTONS.items():
        for button in document.css(selector):
            values = _button_values(button)
            # AddEvent puts the month first unless it is told otherwise.
            context = DateContext(as_of, day_first=values.get("date_format", "").upper().startswith("D"))
            yield from _event(values, names, context, "")


def _button_values(button: LexborNode) -> dict[str, str]:
    if button.tag != "add-to-calendar-button":
        return {
            (part.attrs.get("class") or "").strip(): part.text(deep=False, separator=" ").strip()
            for part in button.iter()
        }
    values = {key: text or "" for key, text in button.attributes.items()}
    for side in ("start", "end"):
        day = values.get(f"{side}date") or values.get("startdate", "")
        values[side] = f"{day} {values.get(f'{side}time', '')}".strip()
    return values


def _event(values: Mapping[str, str], names: _Format, context: DateContext, page_zone: str) -> Iterator[dict[str, Any]]:
    name = values.get(names.name, "").strip()
    # A + that nobody escaped arrives as a space.
    written = (re.sub(r"(T[\d:]+) (?=\d)", r"\1+", values.get(key, "")) for key in (names.start, names.end))
    starts, ends = (read_spans(text, context) for text in written)
    if not name or len(starts) != 1 or not starts[0].has_year:
        return
    start, end = starts[0].start, ends[0].start if ends else None
    if values.get(names.all_day, "").lower() in ("true", "allday"):
        start, end = day_of(start), end and day_of(end)
    if end and not isinstance(end, datetime) and names.ends_day_after:
        end -= timedelta(1)
    elif end and f"{start:%H:%M} {end:%H:%M}" == "00:00 23:59":
        start, end = day_of(start), day_of(end)
    zone = read_zone(values.get(names.zone, "") or (page_zone if is_utc(start) else ""))
    has_end = end and end != start and day_of(end) >= day_of(start)
    span = Span(in_zone(start, zone), in_zone(end, zone) if end and has_end else None)
    place = place_from_text(values.get(names.place, "").strip())
    yield event_node(name, span, location=place, description=values.get(names.description, "").strip())


def _inline_calendar(href: str, url: str, as_of: date) -> Iterator[dict[str, Any]]:
    from artsdata_assets.extract.calendars.feeds import read_feed

    head, _, payload = href.partition(",")
    body = unquote_to_bytes(payload)
    with suppress(ValueError):
        findings = read_feed(b64decode(body) if head.endswith(";base64") else body, url, as_of, head)
        yield from (finding.data for finding in findings if isinstance(finding, Block))
