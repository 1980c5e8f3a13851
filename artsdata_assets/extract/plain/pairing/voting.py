"""Chooses among the lines of alike cards. The whole list decides which slot of its cards holds the title.

A title is marked, differs from card to card, and is echoed by a link or a picture. When one slot is the best marked and
another has one of the other signs, both name the event, as an artist and a show do, or else it is unsure which does.
"""

from collections import Counter, defaultdict
from statistics import fmean
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from artsdata_assets.dates.tokens import fold
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.titles.model import Title
from artsdata_assets.extract.plain.titles.weights import CLEAR, ECHO, MARKED, NAMED

LOWEST = -1.0
"""A text that scores less than this, once it has lost by its distance, is no candidate."""
UNLIKE_NAMES = -1.5
"""What a line loses if most of its slot reads like another field: a hall with an odd name is still a hall."""
MIN_LEAD = 0.2
BESIDE, FAR = 0.75, 2.0
"""What the title of a page may lose by its distance and stay sure, with and without a rival."""
MAX_JOINED_LENGTH = 110


class Entry(NamedTuple):
    title: Title
    score: float
    """The title's score, less its distance from the date."""
    is_contested: bool = False


class _Slot(Struct, frozen=True):
    """The lines that have the same look and the same turn in their cards."""

    mean: float
    marking: float
    support: float
    coverage: float
    variety: float
    echo: float
    links: float
    are_names: bool
    is_disputed: bool
    """Most of its titles were cut from a line that has another."""


def vote(cards: list[list[Entry]]) -> list[Entry | None]:
    """Returns the title of each card, given its candidates in the order of the page."""
    keyed = [_by_slot(entries) for entries in cards]
    members: dict[tuple[str, int], list[dict[tuple[str, int], Entry]]] = defaultdict(list)
    for entries in keyed:
        for key in entries:
            members[key].append(entries)
    slots = {}
    for key, holders in members.items():
        judged = _judged_together([entries[key] for entries in holders])
        slots[key] = _slot(judged, len(cards))
        for entries, entry in zip(holders, judged, strict=True):
            entries[key] = entry
    return [_chosen([(entry, slots[key]) for key, entry in entries.items()]) for entries in keyed]


def _judged_together(entries: list[Entry]) -> list[Entry]:
    """What most lines of a slot read like holds for all: among titles, "Open Stage" is no hall."""
    if len(entries) < 2:
        return entries
    against = fmean([entry.title.against for entry in entries])
    if against <= -1 and not any(entry.title.is_name or entry.title.is_echoed for entry in entries[:2]):
        against += UNLIKE_NAMES
    return [_against(entry, against) for entry in entries]


def _against(entry: Entry, against: float) -> Entry:
    if not (change := against - entry.title.against):
        return entry
    return Entry(replace(entry.title, score=entry.title.score + change, against=against), entry.score + change)


def _by_slot(entries: list[Entry]) -> dict[tuple[str, int], Entry]:
    turns: Counter[str] = Counter()
    keyed = {}
    for entry in entries:
        turns[entry.title.look] += 1
        keyed[entry.title.look, turns[entry.title.look]] = entry
    return keyed


def _slot(entries: list[Entry], cards: int) -> _Slot:
    distinct = {_identity(entry.title): max(entry.score - LOWEST, 0) for entry in entries}
    return _Slot(
        mean=fmean([entry.score for entry in entries]),
        marking=fmean([entry.title.score - ECHO * entry.title.is_echoed for entry in entries]),
        support=sum(distinct.values()) / cards,
        coverage=len(entries) / cards,
        variety=len(distinct) / len(entries),
        echo=sum(entry.title.is_echoed for entry in entries) / len(entries),
        links=sum(entry.title.is_link for entry in entries) / len(entries),
        are_names=sum(entry.title.is_name for entry in entries) > 0.6 * len(entries),
        is_disputed=sum(entry.title.has_rival for entry in entries) * 2 >= len(entries),
    )


def _identity(title: Title) -> tuple[str, str]:
    """A weekly event repeats its name with a new link, and a series with the same."""
    return title.wording, title.link.get("href") if title.link and title.is_link and title.score > 2 * CLEAR else ""


def _rank(candidate: tuple[Entry, _Slot]) -> float:
    entry, slot = candidate
    return (entry.score + slot.mean) / 2 + slot.support


def _chosen(candidates: list[tuple[Entry, _Slot]]) -> Entry | None:
    ranked = sorted((candidate for candidate in candidates if candidate[0].score >= LOWEST), key=_rank, reverse=True)
    if not ranked:
        return None
    best, slot = ranked[0]
    if best.title.is_page_title:
        # Far from its date, an <h1> may name a section if nothing confirms it, or the site if it is like a hall.
        has_rival = any(entry.title.is_name and entry.title.score >= CLEAR for entry, _ in ranked[1:])
        is_far = best.title.score - best.score > (BESIDE if has_rival else FAR)
        return best._replace(is_contested=is_far and not (best.title.is_echoed and best.title.is_name))
    others = [
        (entry, other)
        for entry, other in ranked[1:]
        if other.are_names
        and other.coverage >= (0.75 if slot.marking >= CLEAR else 0.4) * slot.coverage
        and not entry.title.repeats(best.title)
    ]
    rivals = [entry for entry, other in others if _rivals(other, slot)]
    if not rivals:
        is_confirmed = best.title.is_echoed or slot.echo >= 0.5
        is_doubtful = not best.title.is_name or slot.is_disputed or any(_may_rival(*o, best, slot) for o in others)
        is_far_from_name = any(_names_an_occasion(entry.title, best.title) for entry, _ in others)
        return best._replace(is_contested=(is_doubtful and not is_confirmed) or is_far_from_name)
    rival = min(
        rivals, key=lambda entry: (not entry.title.is_echoed, abs(entry.title.line.index - best.title.line.index))
    )
    if text := _joined(best.title, rival.title):
        both = best.title, rival.title
        are_columns = all(map(_is_named_by_column, both))
        is_sure = (are_columns or any(title.is_echoed for title in both)) and not _are_of_two_events(*both)
        return Entry(replace(best.title, text=text), best.score, not is_sure)
    return best._replace(is_contested=not best.title.is_echoed or best.score - rival.score < CLEAR)


def _rivals(slot: _Slot, best: _Slot) -> bool:
    """Returns True if a slot has a sign of a title that the best lacks, or is its equal."""
    is_as_varied = slot.variety > best.variety - 0.2
    if slot.echo < best.echo - 0.4:
        return is_as_varied and slot.marking > max(best.marking + MIN_LEAD, CLEAR)
    is_more_varied = slot.variety > max(best.variety + 0.2, 0.85)
    lead = MIN_LEAD if best.marking >= MARKED else MARKED
    is_as_marked = slot.marking > best.marking - lead and slot.mean > best.mean - lead - CLEAR / 3
    has_the_links = slot.links > best.links + 0.5 and best.echo < 0.5 and slot.mean > 0
    return slot.echo > best.echo + 0.5 or is_more_varied or (is_as_varied and (is_as_marked or has_the_links))


def _may_rival(entry: Entry, slot: _Slot, best: Entry, best_slot: _Slot) -> bool:
    """Returns True for a line that is behind, but not by enough to publish on the word of typography alone."""
    is_set_off = entry.title.line.index < best.title.line.index or entry.title.score > MARKED
    is_plausible = (slot.variety > best_slot.variety - 0.2 or best.title.is_beside_date) and slot.mean > -0.5
    return is_plausible and (best_slot.marking < CLEAR or (entry.title.is_beside_date and is_set_off))


def _names_an_occasion(other: Title, best: Title) -> bool:
    """Returns True for "Harbour Conference" on the line of a date, a few lines from a better marked title."""
    is_apart = other.is_beside_date and abs(other.line.index - best.line.index) > 2
    return is_apart and " " in other.text and other.text[0].isupper() and bool(words.OCCASION.search(fold(other.text)))


def _is_named_by_column(title: Title) -> bool:
    """Returns True for a cell that only its head, such as "Artist" or "Show", can mark as a title."""
    return title.line.block is title.line.cell and title.score >= NAMED


def _are_of_two_events(one: Title, other: Title) -> bool:
    """Returns True for alike titles that lead to different pages, from different boxes."""
    are_apart = one.line.block.path == other.line.block.path and one.line.block.parent is not other.line.block.parent
    return bool(are_apart and one.link and other.link and one.link.get("href") != other.link.get("href"))


def _joined(one: Title, other: Title) -> str:
    """Returns both as one name, if they are neighbours. A like title past the date is the next event's."""
    first, second = sorted((one, other), key=lambda title: title.line.index)
    gap = 1 if first.look == second.look and first.score >= MARKED else 2
    text = f"{first.text} {second.line.text}" if second.line.text[0] in "+&" else f"{first.text} – {second.text}"
    return text if second.line.index - first.line.index <= gap and len(text) <= MAX_JOINED_LENGTH else ""
