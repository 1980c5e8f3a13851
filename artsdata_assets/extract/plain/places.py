"""Recognises the venues, addresses and towns in a card's lines."""

import re
from collections.abc import Iterator
from functools import lru_cache

from artsdata_assets.dates import find_phrases
from artsdata_assets.dates.tokens import fold
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.model import Mentions
from artsdata_assets.extract.plain.layout.model import Layout, Line
from artsdata_assets.extract.plain.model import Value
from artsdata_assets.repairs.zone_lookup import is_known_town

MAX_TOWN_LENGTH = 35
_PREPOSITION = re.compile(r"^(?:(?:at the|at|@|📍|au|à la) |à l[’'])", re.IGNORECASE)


def place_in(lines: list[Line], title: str, layout: Layout, mentions: Mentions) -> tuple[Value | None, Value | None]:
    """Returns the venue and the address. A venue is known by an address after it, a label or a word like "Salle"."""
    before_address, address = _address(lines)
    if before_address and not (before_address.text in title or title in before_address.text):
        return before_address, address
    labelled = (_labelled_venue(line, layout) for line in lines if line.index not in mentions.by_line)
    return next(filter(None, labelled), None) or next(_named_venues(lines, title), None), address


def is_labelled_as_venue(line: Line, layout: Layout) -> bool:
    """Returns True if the line above, or the head of its column, is a label such as "Lieu"."""
    above, column = layout.lines[line.index - 1].folded if line.index else "", layout.column_name(line)
    return bool(words.VENUE_LABEL.fullmatch(above) or (column and words.VENUE_LABEL.match(column)))


@lru_cache(maxsize=1024)
def may_be_town(text: str) -> bool:
    """Returns True for a town with its region, and for the bare name of a known one, which a show may have too."""
    is_name = len(text) <= MAX_TOWN_LENGTH and text[0].isupper() and text.count(" ") < 3 and text[-1].isalpha()
    return bool(words.TOWN.fullmatch(fold(text))) or (is_name and is_known_town(text))


def _labelled_venue(line: Line, layout: Layout) -> Value | None:
    label = words.VENUE_LABEL.match(line.folded)
    if not (label or line.hints & words.VENUE_CLASSES or is_labelled_as_venue(line, layout)):
        return None
    name = _without_preposition(line.text[label.end() if label else 0 :])
    is_other = words.ADDRESS.search(fold(name)) or words.ACTION.match(fold(name))
    return Value(name, line.text) if any(map(str.isupper, name)) and not is_other else None


def _address(lines: list[Line]) -> tuple[Value | None, Value | None]:
    """Returns any name that comes before the first street address on its line, and that address with its town."""
    for position, line in enumerate(lines):
        if street := words.ADDRESS.search(line.folded):
            parts = [words.BETWEEN_FIELDS.split(line.text[street.start() :])[0].strip(" (),.")]
            if not words.POSTAL_CODE.search(line.folded):
                parts += [town.text for town in lines[position + 1 : position + 3] if _is_town(town)]
            name = words.BETWEEN_FIELDS.split(line.text[: street.start()].strip(" ,(-–—|:"))[-1]
            named = line
            if not street.start() and position and lines[position - 1].block is line.block:
                name, named = lines[position - 1].text, lines[position - 1]
            name = _without_preposition(name)
            is_name = name[:1].isupper() and not words.GENERIC.fullmatch(fold(name)) and not find_phrases(name)
            return Value(name, named.text) if is_name else None, Value(", ".join(parts[:2]), line.text)
    return None, None


def _without_preposition(text: str) -> str:
    """Returns "Centre culturel du Quai" for "au centre culturel du Quai". With no capital, it names no place."""
    name = _PREPOSITION.sub("", text.strip()).strip(" ,.")
    return name[0].upper() + name[1:] if name != text.strip(" ,.") and name != name.lower() else name


def _is_town(line: Line) -> bool:
    return bool(words.POSTAL_CODE.search(line.folded) or words.TOWN.fullmatch(line.folded))


def _named_venues(lines: list[Line], title: str) -> Iterator[Value]:
    for line in lines:
        if not words.VENUE_CUE.search(line.folded):
            continue
        for part in (part for parts in words.BETWEEN_FIELDS.split(line.text) for part in parts.split(", ")):
            folded, name = fold(part), _without_preposition(part)
            is_name = name[:1].isupper() and " " in name and name.count(" ") < 9 and name not in title
            if is_name and words.VENUE.search(folded) and not words.NOT_A_VENUE.search(folded):
                yield Value(name, line.text)
