"""Rewrites the read witnesses of a sure performance, so that merging makes one event with the most trusted values."""

from collections.abc import Iterator
from datetime import datetime, timezone

from msgspec.structs import replace

from artsdata_assets.graph.merging.detail_pages import SIDEBAR_PAGES
from artsdata_assets.graph.witnesses.model import Performance, Witness
from artsdata_assets.model.entities import Value
from artsdata_assets.model.graph import Entity, Text
from artsdata_assets.model.moment import Moment, moment_of
from artsdata_assets.model.utc_times import offset_between

Properties = dict[str, list[Value]]

OF_ITS_OWN_START = frozenset({"endDate", "doorTime", "duration"})
LENT_TO_MARKUP = frozenset({"offers"})
"""What an event's own page or a feed may add to markup that has none. A guess at anything else could be junk."""


def aligned(performance: Performance) -> Iterator[tuple[Witness, Entity]]:
    """Yields the read witnesses that have something to say, each with the entity that says it."""
    witnesses = _without_sidebars(sorted(performance.witnesses, key=lambda witness: witness.rank))
    best, first = witnesses[0], performance.first
    if len(witnesses) == 1 and best is first:
        if best.read:
            yield best, _with(best, best.entity.properties | {"startDate": [best.start_text]})
        return
    if not best.read and first.read and not _may_add_its_time(first, witnesses):
        return
    start = _start(first, witnesses)
    taken = {name for witness in witnesses if not witness.read for name in witness.entity.properties}
    for witness in (witness for witness in witnesses if witness.read):
        stated = {
            name: values for name, values in _fitting_properties(witness, first) if _adds(name, witness, best, taken)
        }
        if not best.read:
            may_lend = witness.is_sure and not witness.is_card
            stated = {name: values for name, values in stated.items() if may_lend and name in LENT_TO_MARKUP}
        if best.read or stated or witness is first:
            taken.update(stated)
            yield witness, _with(witness, stated | {"name": _names(best, witness), "startDate": [start]})


def _with(witness: Witness, properties: Properties) -> Entity:
    return replace(witness.entity, properties=properties)


def _without_sidebars(witnesses: list[Witness]) -> list[Witness]:
    """Keeps a card that many pages repeat only on the page with the most events, as it is the event of none."""
    cards = [witness for witness in witnesses if witness.is_card]
    if len({card.page.url for card in cards}) < SIDEBAR_PAGES:
        return witnesses
    kept = min(cards, key=lambda card: (not card.is_sure, -len(card.page.read_events), len(card.page.url)))
    return [witness for witness in witnesses if witness is kept or not witness.is_card]


def _may_add_its_time(first: Witness, witnesses: list[Witness]) -> bool:
    """Returns whether a reading may time markup that gives only a day. Sites often write UTC for any zone."""
    marked_up = (witness for witness in witnesses if not witness.read)
    are_days = all(not w.is_run and not moment_of(w.start_text.text).clock for w in marked_up)
    return first.is_sure and bool(first.start.clock) and not first.start.is_utc and are_days


def _start(first: Witness, witnesses: list[Witness]) -> Text:
    """Returns the performance's start. One that was read in UTC is put on the clock that another witness shows."""
    for witness in witnesses if first.read and first.start.is_utc else ():
        if witness.start.instant == first.start.instant and not witness.start.is_utc:
            return witness.start_text
        if witness.is_visible_text and witness.is_sure and _shows_as_written(witness.start, first.start):
            return witness.start_text
        if offset := offset_between(witness.start, first.start):
            local = datetime.fromisoformat(witness.start_text.text).replace(tzinfo=timezone(offset))
            origin = first.start_text.origin.derived(raw=first.start_text.text)
            return replace(first.start_text, text=local.isoformat(), origin=origin)
    return first.start_text


def _shows_as_written(shown: Moment, universal: Moment) -> bool:
    """Returns whether a page shows the very clock that was labelled UTC. One drawn in UTC has it in the small hours."""
    if not shown.clock:
        return universal.is_midnight and shown.day == universal.day
    return shown.clock == universal.clock and not shown.is_in_small_hours


def _fitting_properties(witness: Witness, first: Witness) -> Iterator[tuple[str, list[Value]]]:
    """Yields a witness's properties, without its end and its door time if it gives a whole run, or only a day."""
    is_alike = witness.is_run == first.is_run and bool(witness.start.clock) == bool(first.start.clock)
    return (entry for entry in witness.entity.properties.items() if is_alike or entry[0] not in OF_ITS_OWN_START)


def _adds(name: str, witness: Witness, best: Witness, taken: set[str]) -> bool:
    """Returns whether a property fills a gap, or is one whose values merging weighs or completes."""
    if name == "location" and witness.venue and witness.venue == best.venue:
        return True
    return name not in taken or name == "eventStatus" or (name == "description" and _is_translation(witness, best))


def _names(best: Witness, witness: Witness) -> list[Value]:
    names = best.entity.properties["name"]
    return names + witness.entity.properties["name"] if best.read and _is_translation(witness, best) else names


def _is_translation(witness: Witness, best: Witness) -> bool:
    return len({witness.page.language, best.page.language} - {None}) == 2
