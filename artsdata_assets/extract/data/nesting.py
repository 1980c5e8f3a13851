"""Which of the dated things inside an event are its performances, and which are its sales, parts and exceptions."""

import re
from collections.abc import Iterable
from datetime import date

from artsdata_assets.compare.text import fold
from artsdata_assets.extract.data import words as w
from artsdata_assets.extract.data.keys import Role
from artsdata_assets.extract.data.moments import Span, day_of
from artsdata_assets.extract.data.records import Record
from artsdata_assets.extract.data.words import Words, is_known, split_key

PERFORMANCES = w.EVENT | w.SCHEDULE | w.DATE | w.TIME | w.START
SHOWS = w.EVENT - {"performance", "representation", "screening", "seance", "showing"}
STAGES = w.known("stage scene")
"""In English, a festival has a list of sets for each. In French, a "stage" is a workshop."""

_NEVER = w.ASIDE | w.NOT_HELD
_OF_SALES = w.TICKET | {"sale"}
ADDITIONAL = frozenset({"additional", "extra", "supplementaire", "supplementaires"})
_SERIES = frozenset({"serie", "series", "group"})
_MORE = ADDITIONAL | {"future", "available", "multiple", "multi", "recurring"}
_OTHER_TIME = re.compile(
    r"(?:(?:public|general|members?|tickets?|early bird|registration|booking|payment) )?"
    r"(?:doors?|on ?sale|off ?sale|pre ?sale|sales?|announce(?:d|ment)?|deadline|registration|curfew|interval"
    r"|intermission|sound ?check|load (?:in|out)|set ?up|tear ?down|reminder|due|published|created|updated|end"
    r"|(?:ouverture des )?portes|mise en vente|prevente|date limite|inscriptions?|entracte|fin)"
    r"(?: (?:opens?|closes?|starts?|ends?|date|time))?"
)


def holds_other_dates(words: Words) -> bool:
    """Returns whether a key inside a show holds dates on which it is not performed, as `excludedDates` does."""
    names_performances = not (w.EVENT | w.SCHEDULE).isdisjoint(words[-1:])
    return not _NEVER.isdisjoint(words) or not (names_performances or _OF_SALES.isdisjoint(words))


def is_vague(words: Words) -> bool:
    """Returns whether a key qualifies its dates by a word of unknown meaning, as `shippingDates` does."""
    return (w.EVENT | w.SCHEDULE).isdisjoint(words) and not all(is_known(word) or word in _MORE for word in words)


def names_another_time(text: str) -> bool:
    """Returns whether a type or a label says that a time is not a show's start."""
    return bool(_OTHER_TIME.fullmatch(fold(text[:50])))


def is_another_time(record: Record) -> bool:
    """Returns True for a record such as `{type: "presale", date: ...}`."""
    return any(names_another_time(f.text) for role in (Role.TYPE, Role.NAME) for f in record[role] if not f.part)


def is_series(record: Record, key: Words) -> bool:
    """Returns whether a record's type, or the key that it is under, calls it a series, as `event-series` does."""
    types = (split_key(field.text) for field in record[Role.TYPE] if not field.part)
    return any(
        not _SERIES.isdisjoint(words[-1:]) and w.EVENT.issuperset(words[:-1]) and words != ("group",)
        for words in (key, *types)
    )


def fall_within(days: Iterable[date], span: Span) -> list[bool]:
    """Returns, for each day, whether it is one of a span's."""
    return [day_of(span.start) <= day <= day_of(span.end or span.start) for day in days]
