"""Recognises the marks of a show that is cancelled, postponed or sold out."""

import re
from functools import lru_cache

from artsdata_assets.compare.notices import ANY_NOTICE, NOTICES, SUBJECT

_SET_OFF = r"(?:^|[-–—|•·:(\[*!,]\s*|(?<=\d)\s|(?<=\d h)\s|(?<=[ap]m)\s|(?<=\dh)\s)"
_MARKS = {
    term: re.compile(rf"{_SET_OFF}{SUBJECT}(?:{notice})\s*(?:$|[-–—|•·:)\]*!.]|(?:au|to|until) )", re.IGNORECASE)
    for term, notice in NOTICES.items()
}
_A_NOTICE = re.compile(ANY_NOTICE)
_ONLY_A_MARK = re.compile(rf"\W*{SUBJECT}(?:{ANY_NOTICE})\W*", re.IGNORECASE)


def is_mark(text: str) -> bool:
    return bool(_ONLY_A_MARK.fullmatch(text))


@lru_cache(maxsize=1024)
def mark_in(text: str) -> str | None:
    """Returns the schema.org term of a mark that stands by itself. "Annulé en cas de pluie" is none."""
    if not _A_NOTICE.search(text.lower()):
        return None
    return next((term for term, mark in _MARKS.items() if mark.search(text)), None)
