"""Tells a span of hours from a time with its offset, as both may be written `2031-05-01T09:00-12:00`."""

import re

_TIME_AND_SUFFIX = re.compile(r"(\d{4}-\d\d?-\d\d?)([T ])(\d\d?:\d\d)(:00)?-([0-2]\d:[0-5]\d)(?::00)?")
_OFFSETS = frozenset({*(f"{hours:02}:00" for hours in range(11)), "02:30", "03:30"})
_REMOTE_OFFSETS = frozenset({"09:30", "11:00"})
"""Those of a few Pacific islands. They are believed only from a program that also writes seconds."""


def with_plain_span(text: str) -> str:
    """Returns a span of hours as people write one, `2031-05-01 09:00 - 12:00`. Any other text stays as it is."""
    if not (parts := _TIME_AND_SUFFIX.fullmatch(text)):
        return text
    day, separator, start, seconds, end = parts.groups()
    is_offset = end in _OFFSETS or (seconds and end in _REMOTE_OFFSETS)
    is_later = end > max(start.zfill(5), "09:00") or end >= "15:00" or (start.zfill(5) >= "18:00" and end < "02:00")
    is_as_people_write = separator == " " and not seconds and end >= "10:00"
    return f"{day} {start} - {end}" if is_as_people_write or (is_later and not is_offset) else text
