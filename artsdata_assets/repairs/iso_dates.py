"""The ways in which programs get ISO 8601 wrong, each with its repair."""

import re
from datetime import UTC, date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from artsdata_assets.dates.words import ZONE_ABBREVIATIONS
from artsdata_assets.repairs.rule import rewrite
from artsdata_assets.repairs.zones import with_offset

_DAY = r"^(\d{4}-\d\d?-\d\d?)"
_VALID_OFFSET = re.compile(r"(?:[+-](?:(?:0\d|1[0-3]):[0-5]\d|14:00))$")


@rewrite(
    "date-timestamp",
    "A Unix timestamp was converted to a date and time in UTC.",
    "Un horodatage Unix a été converti en date et heure UTC.",
)
def convert_timestamp(text: str) -> str:
    # From 2001 on, and never ten digits that could be a year, a month, a day and an hour.
    number = re.sub(r"^/Date\((\d+)(?:[+-]\d{4})?\)/$", r"\1", text)
    seconds = re.fullmatch(r"(?!20\d\d(?:0[1-9]|1[0-2])[0-3]\d[0-2]\d$)([12]\d{9})(?:\d{3})?", number)
    return f"{datetime.fromtimestamp(int(seconds[1]), UTC):%Y-%m-%dT%H:%M:%SZ}" if seconds else text


@rewrite(
    "date-separators",
    "The separators in a date were corrected, such as a space in place of the T.",
    "Les séparateurs d’une date ont été corrigés, par exemple une espace à la place du T.",
)
def correct_separators(text: str) -> str:
    text = re.sub(r"^(\d{4})(\d\d)(\d\d)(?=$|T)", r"\1-\2-\3", text)
    text = re.sub(rf"{_DAY}T(\d\d)(\d\d)(?=$|\d\d|[Z+-])", r"\1T\2:\3", text)
    text = re.sub(r"(T\d\d:\d\d)(\d\d)", r"\1:\2", text)
    text = re.sub(rf"{_DAY}T(\d\d)-(\d\d)-(\d\d)$", r"\1T\2:\3:\4", text)
    # "-05:00" after a day is that day's offset. With seconds, or past any offset, it is a time.
    return re.sub(rf"{_DAY}(?: ?[Tt]+ ?| |-(?=\d\d?:\d\d:|1[5-9]:|2\d:))(?=\d\d?:)", r"\1T", text)


@rewrite(
    "date-zone-for-t",
    "A time zone written in place of the T, as in 2031-03-08EST20:00, was moved after the time.",
    "Un fuseau horaire écrit à la place du T, comme dans 2031-03-08EST20:00, a été déplacé après l’heure.",
)
def move_zone(text: str) -> str:
    # In PHP's date formats, an unescaped T prints the server's zone. That is often a default UTC, hence no `Z`.
    parts = re.fullmatch(rf"{_DAY}([A-Z]{{3,4}})(\d\d?:[\d:]+)([Z+-].*)?", text)
    offset = ZONE_ABBREVIATIONS.get(parts[2].lower()) if parts else None
    return f"{parts[1]}T{parts[3]}{parts[4] or offset.replace('Z', '+00:00')}" if parts and offset else text


@rewrite(
    "date-repeated-hour",
    "A time that states its hour twice, such as T08-08-30-00 for 08:30, was corrected.",
    "Une heure écrite deux fois, comme T08-08-30-00 pour 8 h 30, a été corrigée.",
)
def remove_repeated_hour(text: str) -> str:
    # EventON writes the 24-hour hour, then the same hour again, in some versions on the 12-hour clock.
    parts = re.fullmatch(rf"{_DAY}T(\d\d?)-(\d\d?)-(\d\d)-(\d\d)([Z+-].*)?", text)
    if not parts or int(parts[2]) % 12 != int(parts[3]) % 12:
        return text
    return f"{parts[1]}T{parts[2]}:{parts[4]}:{parts[5]}{parts[6] or ''}"


@rewrite(
    "date-padding",
    "Missing leading zeros were added to a date.",
    "Les zéros manquants ont été ajoutés à une date.",
)
def pad_numbers(text: str) -> str:
    day_and_time = re.match(rf"{_DAY}(?:T\d\d?(?::\d\d?)+)?", text)
    return re.sub(r"(?<!\d)(?=\d(?!\d))", "0", day_and_time[0]) + text[day_and_time.end() :] if day_and_time else text


@rewrite(
    "date-extra-field",
    "A surplus field after the seconds of a time was removed.",
    "Un champ superflu après les secondes d’une heure a été retiré.",
)
def remove_extra_field(text: str) -> str:
    # The lone 0 is PHP's unescaped Z, which prints the server's offset in seconds.
    return re.sub(r"(T\d\d:\d\d:\d\d)(?:(?::0{2,3})+|0)(?!\d)", r"\1", text)


@rewrite(
    "date-missing-seconds",
    "Seconds were added to a time that had none.",
    "Les secondes ont été ajoutées à une heure qui n’en avait pas.",
)
def add_seconds(text: str) -> str:
    text = re.sub(rf"{_DAY}(T\d\d)(?=$|Z$)", r"\1\2:00", text)
    return re.sub(r"(T\d\d:\d\d)(?![:\d])", r"\1:00", text)


@rewrite(
    "date-offset-without-sign",
    "An offset from UTC had no sign, and was removed. The time was kept as local time.",
    "Un décalage UTC sans signe a été retiré. L’heure a été gardée comme heure locale.",
)
def remove_unsigned_offset(text: str) -> str:
    return re.sub(r"(T\d\d:\d\d:\d\d) ?(?:0\d|1[0-4]):?(?:00|30|45)$", r"\1", text)


@rewrite(
    "date-offset-format",
    "The offset from UTC was rewritten in the form -05:00, for the same instant.",
    "Le décalage par rapport à UTC a été réécrit sous la forme -05:00, pour le même instant.",
)
def format_offset(text: str) -> str:
    text = re.sub(r"(?<=[\dZ])\[[\w/+-]+\]$", "", re.sub(r"(?<=\d) ?(?:z|UTC|GMT)$", "Z", text))
    text = re.sub(r"([+-]\d\d:\d\d)(?:\1|:00)$", r"\1", text.replace("+-", "-"))
    text = re.sub(r"(?<=:\d\d-)\d{3}00$", lambda seconds: f"{int(seconds[0]) / 3600:g}", text)
    parts = re.fullmatch(r"(.+T[\d:.]+) ?(?:UTC|GMT)?([+−-])(\d\d?)(?:(\.5|\.75)(?::00)?|:?(\d\d))?", text)
    if not parts:
        return text
    minutes = {".5": "30", ".75": "45"}.get(parts[4], parts[5] or "00")
    return f"{parts[1]}{'+' if parts[2] == '+' else '-'}{parts[3]:0>2}:{minutes}"


@rewrite(
    "date-zone-name",
    "The name of a time zone after a time was replaced by its offset from UTC on that date.",
    "Le nom d’un fuseau horaire écrit après une heure a été remplacé par son décalage UTC à cette date.",
)
def replace_zone_name(text: str) -> str:
    if not (parts := re.fullmatch(r"(.+T[\d:]+) ?([A-Z][a-z]+/[A-Za-z_-]+)", text)):
        return text
    try:
        local = with_offset(datetime.fromisoformat(parts[1]), ZoneInfo(parts[2]))
    except (ValueError, KeyError, OSError):
        return text
    return local.isoformat() if local else parts[1]


@rewrite(
    "date-offset-without-time",
    "An offset from UTC was removed from a date that has no time.",
    "Le décalage par rapport à UTC a été retiré d’une date sans heure.",
)
def remove_offset_of_day(text: str) -> str:
    return re.sub(rf"{_DAY}T?(?:Z|[+-]\d\d?:?\d\d)?$", r"\1", text)


@rewrite(
    "date-hour-24",
    "24:00 was rewritten as midnight of the next day.",
    "24 h a été réécrit comme minuit du jour suivant.",
)
def roll_over_midnight(text: str) -> str:
    day, found, rest = text.partition("T24:00:00")
    is_real = found and "T" not in day and exists(day)
    return f"{date.fromisoformat(day) + timedelta(1)}T00:00:00{rest}" if is_real else text


def exists(text: str) -> bool:
    """Returns whether a well-formed date is a real day and time, in a likely year."""
    day, _, clock = text.partition("T")
    try:
        year, offset = date.fromisoformat(day).year, time.fromisoformat(clock or "00:00").utcoffset()
    except ValueError:
        return False
    return 1000 <= year <= 2999 and not clock.startswith("24") and not (offset and not _VALID_OFFSET.search(clock))


ISO_REWRITES = (
    convert_timestamp,
    correct_separators,
    move_zone,
    remove_repeated_hour,
    pad_numbers,
    remove_extra_field,
    add_seconds,
    remove_unsigned_offset,
    format_offset,
    replace_zone_name,
    remove_offset_of_day,
    roll_over_midnight,
)
