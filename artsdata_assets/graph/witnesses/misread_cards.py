"""Keeps a card from doubling the record that its page's data has of it, under another title or at its end."""

from collections.abc import Iterator

from artsdata_assets.compare.grouping import filed, grouped
from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.text import is_within
from artsdata_assets.graph.witnesses.likeness import are_one_show, are_one_time, have_different_pages
from artsdata_assets.graph.witnesses.model import Witness
from artsdata_assets.model.entities import first_text
from artsdata_assets.model.moment import moment_of
from artsdata_assets.model.utc_times import local_clocks, local_days

MAX_OF_A_DAY = 50
"""How many of a day's records a card is compared with."""


def without_misread_cards(witnesses: list[Witness]) -> list[Witness]:
    by_page = grouped((witness for witness in witnesses if witness.read), lambda witness: witness.page.url)
    misread = {card for on_page in by_page.values() for card in (*_misnamed(on_page), *_ends(on_page))}
    return [witness for witness in witnesses if witness not in misread]


def _ends(on_page: list[Witness]) -> Iterator[Witness]:
    """Yields each reading that starts when a record of its show ends, and no other record starts."""
    for show in grouped(on_page, lambda witness: witness.title).values():
        ends = {moment_of(first_text(w.entity, "endDate")) for w in show if not w.is_visible_text}
        starts = {clock for witness in show if not witness.is_visible_text for clock in local_clocks(witness.start)}
        cards = [witness for witness in show if witness.is_visible_text and witness.start.clock not in starts]
        clocks = {clock for end in ends for clock in local_clocks(end)}
        if len(cards) <= 2 * len(ends):  # More are the nights of a run.
            yield from (card for card in cards if card.start.clock in clocks)


def _misnamed(on_page: list[Witness]) -> Iterator[Witness]:
    """Yields each card whose subtitle or artist was taken for its title, or each record whose title no visitor sees.

    The two start together and have no other twin, on a page whose data covers most of the cards.
    """
    cards = [witness for witness in on_page if witness.is_visible_text]
    records = filed((w for w in on_page if w.is_sure and not w.is_visible_text), lambda w: local_days(w.start))
    if not (cards and records):
        return
    of_its_day = {card: records.get(card.start.day, [])[:MAX_OF_A_DAY] for card in cards}
    twins = {
        card: [record for record in found if are_one_show(card, record, at_one_time=_start_together(card, record))]
        for card, found in of_its_day.items()
    }
    taken = {record for found in twins.values() for record in found}
    if 2 * sum(any(_start_together(card, record) for record in of_its_day[card]) for card in cards) < len(cards):
        return
    for card in (card for card in cards if not twins[card]):
        free = (r for r in of_its_day[card] if r not in taken and not have_different_pages(card, r))
        if record := next((record for record in free if _start_together(card, record)), None):
            taken.add(record)
            is_displayed = is_within(record.title, name_key(card.sighting.words))
            yield card if is_displayed or not card.is_sure else record


def _start_together(card: Witness, record: Witness) -> bool:
    return are_one_time(card.start, record.start) or not (card.start.clock and record.start.clock)
