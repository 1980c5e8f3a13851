"""Keeps a card from doubling the record that its page's data has of it, when the two bear different titles."""

from collections.abc import Iterator

from artsdata_assets.compare.grouping import filed, grouped
from artsdata_assets.graph.witnesses.likeness import are_one_show, are_one_time, have_different_pages
from artsdata_assets.graph.witnesses.model import Witness
from artsdata_assets.model.utc_times import local_days

MAX_OF_A_DAY = 50
"""How many of a day's records a card is compared with."""


def without_misnamed_cards(witnesses: list[Witness]) -> list[Witness]:
    """Drops the text that was taken for a title, such as a subtitle or an artist, where the data gives the real one."""
    by_page = grouped((witness for witness in witnesses if witness.read), lambda witness: witness.page.url)
    misnamed = {card for on_page in by_page.values() for card in _misnamed(on_page)}
    return [witness for witness in witnesses if witness not in misnamed]


def _misnamed(on_page: list[Witness]) -> Iterator[Witness]:
    """Yields each card that starts with a record that no other card is of, if the data covers most of the cards."""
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
            yield card


def _start_together(card: Witness, record: Witness) -> bool:
    return are_one_time(card.start, record.start) or not (card.start.clock and record.start.clock)
