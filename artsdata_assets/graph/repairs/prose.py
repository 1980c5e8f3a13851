"""Dates and times as people write them in French and English. Every word must be understood: nothing is guessed."""

import re
from datetime import date
from functools import cache
from typing import NamedTuple

from artsdata_assets.graph.repairs.text import unaccented

MAX_LENGTH = 120
ZONE_ABBREVIATIONS = {
    name: offset
    for offset, names in {
        "Z": "z utc gmt",
        "-02:30": "ndt hat",
        "-03:00": "adt haa",
        "-03:30": "nst hnt",
        "-04:00": "ast hna edt hae",
        "-05:00": "est hne cdt hac",
        "-06:00": "cst hnc mdt har",
        "-07:00": "mst hnr pdt hap",
        "-08:00": "pst hnp",
        "+01:00": "cet",
        "+02:00": "cest",
        "": "et pt mt ct he",  # These name a zone, but not whether it is summer there.
    }.items()
    for name in names.split()
}

_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|e)?", r"(?P<year>\d{4})(?![\d:h])"
_YEAR_FIRST = re.compile(r"(?<!\d)(?P<year>\d{4})([-/.])(?P<month>\d\d?)\2(?P<day>\d\d?)(?!\d)t?")
_YEAR_LAST = re.compile(r"(?<![\d:])(\d\d?)([-/.])(\d\d?)\2(\d{4})(?!\d)t?")
_IN_WORDS = (
    re.compile(rf"(?<![\d:]){_DAY}[ .-]*(?:of )?(?P<month>[a-z]+)[ .,-]*{_YEAR}"),
    re.compile(rf"\b(?P<month>[a-z]+)[ .]*{_DAY}[ ,]+{_YEAR}"),
)
_FILLER = re.compile(r"\b(?:le|on|the|at|des|de|from|starting)\b|(?<![\w.])a(?![\w.])|[,@|·•]|\([a-z '’]+\)$")
_CLOCK = (
    r"(?P<hour>\d\d?)(?:(?P<mark> ?(?:heures?|h|:)|\.(?=\d\d ?[ap])) ?"
    r"(?:(?P<minute>\d\d)(?::(?P<second>\d\d))?)?)? ?(?:(?P<half>[ap])\.? ?m\.?)?"
)
_TIME = re.compile(
    rf"{_CLOCK} ?(?:(?:gmt|utc)? ?(?P<sign>[+-])(?P<hours>[01]\d):?(?P<minutes>00|30|45)|(?P<zone>[a-z]{{1,4}}))?"
)
_ANY_CLOCK = re.sub(r"\?P<\w+>", "?:", _CLOCK)
_TIME_SPAN = re.compile(rf"(?=.*[h:m]){_ANY_CLOCK} ?(?:-|to| ) ?{_ANY_CLOCK}")


class Prose(NamedTuple):
    iso: str = ""
    """In ISO 8601's form, though it may be no real date. Empty when the text was not understood."""
    ambiguous: bool = False
    """With no `iso`, the text could be several days. With one, the day is sure but not the time."""


def parse_date(text: str) -> Prose:
    if len(text) > MAX_LENGTH:
        return Prose()
    text = re.sub("[–—−]", "-", unaccented(text))
    if not (found := _find_day(text)):
        return Prose()
    match, days = found
    rest = _FILLER.sub(" ", f"{text[: match.start()]} {text[match.end() :]}").split()
    weekdays = {_weekdays()[word.rstrip(".")] for word in rest if word.rstrip(".") in _weekdays()}
    if weekdays:
        days = {day for day in days if _weekday(day) in (None, *weekdays)}
    if len(days) != 1:
        return Prose(ambiguous=True)
    clock = " ".join(word for word in rest if word.rstrip(".") not in _weekdays()).strip(" -.")
    return _with_time(days.pop(), clock)


def parse_time(text: str) -> str | None:
    """`hh:mm:ss` and any offset."""
    text = re.sub(r"^(?:12 )?(?:noon|midi)\b", "12:00", unaccented(text))
    parts = _TIME.fullmatch(text)
    if not parts or not (parts["mark"] or parts["half"]):
        return None
    hour = int(parts["hour"])
    if parts["half"] and hour <= 12:
        hour = hour % 12 + (12 if parts["half"] == "p" else 0)
    elif parts["half"] == "a":
        return None
    if parts["sign"]:
        offset: str | None = f"{parts['sign']}{parts['hours']}:{parts['minutes']}"
    else:
        offset = ZONE_ABBREVIATIONS.get(parts["zone"]) if parts["zone"] else ""
    return None if offset is None else f"{hour:02}:{parts['minute'] or '00'}:{parts['second'] or '00'}{offset}"


def lacks_half_of_day(clock: str) -> bool:
    """Whether a time is one such as 8:00, which on an English page is as likely to be in the evening."""
    return bool(re.fullmatch(r"[1-9]:\d\d", clock))


def _with_time(day: str, clock: str) -> Prose:
    if not clock:
        return Prose(day)
    # "19:00-21:00" is a span, though it has the form of a time and its offset.
    is_span = _TIME_SPAN.fullmatch(clock) and not re.search(r":\d\d(?::\d\d ?-\d\d| ?-0\d):?\d\d$", clock)
    if is_span and not re.fullmatch(_ANY_CLOCK, clock):
        return Prose(day, ambiguous=True)
    if lacks_half_of_day(clock) or clock in ("midnight", "minuit"):
        return Prose(day, ambiguous=True)
    time = parse_time(clock)
    return Prose(f"{day}T{time}") if time else Prose()


def _find_day(text: str) -> tuple[re.Match[str], set[str]] | None:
    """Where a text names a day, and the days that it could mean."""
    if match := _YEAR_FIRST.search(text):
        return match, {_iso(match["year"], match["month"], match["day"])}
    if match := _YEAR_LAST.search(text):
        first, _, second, year = match.groups()
        orders = [(month, day) for month, day in [(first, second), (second, first)] if int(month) <= 12]
        return match, {_iso(year, month, day) for month, day in orders or [(first, second)]}
    for pattern in _IN_WORDS:
        if (match := pattern.search(text)) and match["month"] in _months():
            return match, {_iso(match["year"], str(_months()[match["month"]]), match["day"])}
    return None


def _iso(year: str, month: str, day: str) -> str:
    return f"{year}-{month:0>2}-{day:0>2}"


def _weekday(day: str) -> int | None:
    try:
        return date.fromisoformat(day).weekday()
    except ValueError:
        return None


@cache
def _months() -> dict[str, int]:
    return _calendar_names("months") | {"fev": 2, "jul": 7, "aou": 8}


@cache
def _weekdays() -> dict[str, int]:
    return _calendar_names("days") | {"tues": 1, "thur": 3, "thurs": 3}


def _calendar_names(unit: str) -> dict[str, int]:
    from babel import Locale

    return {
        unaccented(name).rstrip("."): number
        for locale in ("fr", "fr_CA", "en")
        for width in ("wide", "abbreviated")
        for number, name in getattr(Locale.parse(locale), unit)["format"][width].items()
    }
