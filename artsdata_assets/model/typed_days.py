"""A day as people type it after a command."""

import re
from datetime import date

from artsdata_assets.errors import SettingsError

_SEPARATED = re.compile(r"([1-9]\d{3})[-/.](\d\d?)[-/.](\d\d?)")
_COMPACT = re.compile(r"([1-9]\d{3})(\d\d)(\d\d)")


def typed_day(text: str) -> date | None:
    """Returns the day in 2044-05-31, 2044/5/31 or 20440531. The year must come first, as 03/04/2044 is ambiguous."""
    found = _SEPARATED.fullmatch(text.strip()) or _COMPACT.fullmatch(text.strip())
    try:
        return date(*map(int, found.groups())) if found else None
    except ValueError:
        return None


def day_option(option: str, text: str | None) -> date | None:
    """Returns the day that an option gives, or None if it was not given."""
    if text is None:
        return None
    if day := typed_day(text):
        return day
    raise SettingsError(f'{option}: "{text}" is not a day. Write it as year-month-day, such as 2044-05-31.')
