"""What a record says of its event besides the time: name, place, link, image, description, offer and status."""

import re
from collections.abc import Sequence
from typing import Any

from artsdata_assets.compare.text import fold
from artsdata_assets.extract.data import words as w
from artsdata_assets.extract.data.events import place_from_text, typed_node, whole_text
from artsdata_assets.extract.data.keys import Role
from artsdata_assets.extract.data.moments import read_zone
from artsdata_assets.extract.data.records import Field, Record
from artsdata_assets.extract.data.words import is_known, split_key
from artsdata_assets.fetch.urls import resolve
from artsdata_assets.vocabulary import SCHEMA

MAX_NAME_LENGTH = 300
LEAST_PRICE_IN_CENTS = 500
"""A whole number from here on may be in cents."""

_ADDRESS_PARTS = {
    Role.TOWN: "addressLocality",
    Role.REGION: "addressRegion",
    Role.POSTAL_CODE: "postalCode",
    Role.COUNTRY: "addressCountry",
}
_OF_ADDRESS = (Role.ADDRESS, Role.STREET, *_ADDRESS_PARTS)
_TEAMS = (Role.HOST_TEAM, Role.VISITING_TEAM)
_HAS_LETTER = re.compile(r"[^\W\d_]").search
_CODE = re.compile(r"[a-z]+(?:[_.:][a-z0-9]+)+|(?:https?:)?/\S+|(?=\S*\d)[0-9a-f-]{12,}|\$L?[0-9a-f]+|\$undefined")
_IDENTIFIER = re.compile(r"\d+|(?=\S*\d)[\w:-]{8,}")
_LINK = re.compile(r"(?:https?://|/)[^<>\n]+")
_FOR_MACHINES = re.compile(r"/(?:api|wp-json|jsonapi)/|//api\.|\.(?:json|xml|ics|rss)(?:$|\?)|[?&](?:ical|rest_route)=")
_NOT_A_PICTURE = re.compile(r"\.(?:mp[34]|m4a|pdf|ics|mov)(?:$|\?)", re.IGNORECASE)
_CANCELLED, _POSTPONED = re.compile("cancel|annul"), re.compile("postpone|reporte")
_SOLD_OUT = re.compile(r"sold ?out|^complet$")
_UNPUBLISHED = re.compile(r"(?:auto )?draft|brouillon|privat?e|trash|deleted|hidden|unpublished|unlisted")


def names_of(record: Record) -> list[Field]:
    """Returns the fields that name a record: one, or one for each language."""
    names = [field for field in record[Role.NAME] if _is_name(field.text)]
    # `eventName` says more than `name`, but a record's own `name` says more than that of the `event` it is part of.
    names.sort(key=lambda f: (f.rank, w.NAME.isdisjoint(f.words), w.EVENT.isdisjoint(f.words), "<" in f.text))
    if names:
        return _translations(names)
    host, visitor = (next((f for f in record[role] if _is_name(f.text)), None) for role in _TEAMS)
    return [host._replace(value=f"{host.text} - {visitor.text}")] if host and visitor else []


def performer_of(record: Record) -> list[Field]:
    return [field for field in record[Role.PERFORMER] if _is_name(field.text) and not _is_identifier(field)][:1]


def likely_name_of(record: Record) -> list[Field]:
    """Returns the one field that names something unknown, as `committeeName` does, if no other is as direct."""
    names = [field for field in record[Role.OTHER_NAME] if not field.part and _is_name(field.text)]
    return names[:1] if len(names) == 1 or (names and names[0].rank < names[1].rank) else []


def texts(fields: Sequence[Field]) -> Any:
    """Returns the JSON-LD value of one text, or of its translations."""
    if len(fields) < 2:
        return fields[0].text if fields else ""
    return [{"@value": whole_text(field.text), "@language": _language(field)} for field in fields]


def description_of(record: Record) -> Any:
    return texts(_translations([field for field in record[Role.DESCRIPTION] if _is_prose(field.text)]))


def place_of(record: Record, *, is_place: bool = False) -> dict[str, Any]:
    """Returns a record's place. With `is_place`, the record is one itself."""
    # A seller may give both the organizer's address and the hall's, whose parts must not be mixed.
    parts = [part for role in _OF_ADDRESS for part in dict.fromkeys(field.part for field in record[role])]
    part = max(dict.fromkeys(parts), key=lambda name: (parts.count(name), "loc" in name), default="")

    def values(role: Role) -> list[str]:
        return [str(field.value).strip() for field in record[role] if field.part == part and field.value is not False]

    named = [*record[Role.NAME]] if is_place else []
    named += sorted(record[Role.PLACE], key=lambda field: field.rank // 2 * 2 + (field.part != part or not part))
    name = next((f.text for f in named if _is_name(f.text) and not _is_identifier(f) and not read_zone(f.text)), "")
    street = " ".join([*values(Role.STREET_NUMBER)[:1], *values(Role.STREET)[:1]]) if values(Role.STREET) else ""
    stated = {key: next(iter(values(role)), "") for role, key in _ADDRESS_PARTS.items()}
    lines = [line for line in dict.fromkeys(values(Role.ADDRESS)) if _HAS_LETTER(line)]
    address: Any
    if stated["addressLocality"] or stated["postalCode"]:
        line = lines[0].partition(f", {stated['addressLocality'] or stated['postalCode']}")[0] if lines else ""
        address = typed_node("PostalAddress", streetAddress=street or line, **stated)
    else:
        address = ", ".join(line for line in lines[:2] if line == lines[0] or line not in lines[0]) or street
    if not address:  # Coordinates alone are often a map's default.
        return place_from_text(name)
    latitude, longitude = (next(iter(values(role)), "") for role in (Role.LATITUDE, Role.LONGITUDE))
    geo = latitude and longitude and typed_node("GeoCoordinates", latitude=latitude, longitude=longitude)
    return typed_node("Place", name=name, address=address, geo=geo)


def link_of(record: Record, base: str) -> str:
    """Returns the URL of the event's page. A key with unknown words, as `video_url` has, must lead to an event."""
    for field in record[Role.URL]:
        url = _url(field, base)
        is_plain = all(map(is_known, field.words)) or (not field.part and names_events(url))
        if url and is_plain and not _FOR_MACHINES.search(url):
            return url
    return ""


def names_events(url: str) -> bool:
    """Returns True if a word of a URL, other than its host's, is one for events."""
    segments = re.findall(r"[^\W\d]+", url[:500].partition("://")[2].partition("/")[2])
    return any(not w.EVENT.isdisjoint(split_key(segment)) for segment in segments)


def image_of(record: Record, base: str) -> str:
    urls = (_url(field, base) for field in record[Role.IMAGE])
    return next((url for url in urls if url and not _NOT_A_PICTURE.search(url)), "")


def offer_of(record: Record, base: str) -> dict[str, Any]:
    tickets = next(filter(None, (_url(field, base) for field in record[Role.TICKETS])), "")
    is_sold_out = record.says_yes(Role.SOLD_OUT) or any(map(_SOLD_OUT.search, _statuses(record)))
    rest = {"url": tickets, "availability": is_sold_out and f"{SCHEMA}SoldOut"}
    prices = [field for field in record[Role.PRICE] if not isinstance(field.value, bool)]
    amounts = sorted({float(f.value) for f in prices if re.fullmatch(r"\d{1,6}(?:\.\d+)?", str(f.value), re.ASCII)})
    # Zero is also what a price that nobody entered is stored as.
    amounts = [] if any(a >= LEAST_PRICE_IN_CENTS and a.is_integer() for a in amounts) else list(filter(None, amounts))
    worded = next((field.text for field in prices if field.text and not re.fullmatch(r"[\d.]+", field.text)), "")
    if amounts or worded:
        rest["priceCurrency"] = next((f.text for f in record[Role.CURRENCY] if len(f.text) == len("CAD")), "")
    if len(amounts) > 1:
        return typed_node("AggregateOffer", lowPrice=f"{amounts[0]:g}", highPrice=f"{amounts[-1]:g}", **rest)
    return typed_node("Offer", price=f"{amounts[0]:g}" if amounts else worded, **rest)


def status_of(record: Record) -> str:
    statuses = _statuses(record)
    if record.says_yes(Role.CANCELLED) or any(map(_CANCELLED.search, statuses)):
        return f"{SCHEMA}EventCancelled"
    is_postponed = record.says_yes(Role.POSTPONED) or any(map(_POSTPONED.search, statuses))
    return f"{SCHEMA}EventPostponed" if is_postponed else ""


def is_withheld(record: Record) -> bool:
    """Returns True if the site does not show this record: data often holds drafts and private bookings."""
    own = [field for field in record[Role.STATUS] if not field.part]
    # A post that is pending awaits review, but an event that is pending is only yet to start.
    is_pending = any(field.text == "pending" and "post" in field.words for field in own)
    is_unpublished = is_pending or any(_UNPUBLISHED.fullmatch(fold(field.text[:50])) for field in own)
    is_private = any(field.text.lower() == "private" for field in record[Role.TYPE] if not field.part)
    return is_unpublished or is_private or record.says_yes(Role.HIDDEN) or record.says_no(Role.SHOWN)


def _statuses(record: Record) -> list[str]:
    return [fold(field.text[:50]) for field in record[Role.STATUS] if field.text]


def _is_name(text: str) -> bool:
    return len(text) <= MAX_NAME_LENGTH and any(map(str.isalnum, text)) and not _CODE.fullmatch(text)


def _is_prose(text: str) -> bool:
    return bool(_HAS_LETTER(text)) and not _CODE.fullmatch(text)


def _is_identifier(field: Field) -> bool:
    return w.NAME.isdisjoint(field.words) and bool(_IDENTIFIER.fullmatch(field.text))


def _language(field: Field) -> str | None:
    return next((word for word in field.words if word in w.LANGUAGE), None)


def _translations(fields: list[Field]) -> list[Field]:
    """Returns the first field, or the first in each language if its key names one."""
    if not fields or not _language(fields[0]):
        return fields[:1]
    return list({_language(field): field for field in reversed(fields) if _language(field)}.values())[::-1]


def _url(field: Field, base: str) -> str:
    return (resolve(base, whole_text(field.text)) or "") if _LINK.fullmatch(field.text) else ""
