"""Settles a date such as 03/08/2044, which its own page leaves open, by the order that the site's other pages show."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from artsdata_assets.model.entities import first_text
from artsdata_assets.model.graph import Entity, ReadEvent, RepairedPage, Text

UNCLEAR_DAY_ORDER = "unclear-day-order"
_DATES = ("startDate", "endDate", "doorTime")


def with_day_order(pages: Sequence[RepairedPage]) -> Sequence[RepairedPage]:
    sightings = [read.sighting for page in pages for read in page.read_events]
    shown = {s.day_first for s in sightings if s.day_first is not None and UNCLEAR_DAY_ORDER not in s.doubts}
    if len(shown) != 1 or not any(UNCLEAR_DAY_ORDER in sighting.doubts for sighting in sightings):
        return pages
    day_first = shown.pop()
    return [replace(page, read_events=[_settled(read, day_first) for read in page.read_events]) for page in pages]


def _settled(read: ReadEvent, day_first: bool) -> ReadEvent:
    if UNCLEAR_DAY_ORDER not in read.sighting.doubts:
        return read
    entity = read.entity
    if read.sighting.day_first != day_first:
        # A guessed year, and an end on another day, were worked out from the wrong day.
        days = {first_text(entity, name)[:10] for name in _DATES} - {""}
        if read.sighting.year_is_guessed or len(days) != 1:
            return read
        entity = _swapped(entity)
    doubts = [doubt for doubt in read.sighting.doubts if doubt != UNCLEAR_DAY_ORDER]
    return replace(read, entity=entity, sure=not doubts, sighting=dataclasses.replace(read.sighting, doubts=doubts))


def _swapped(entity: Entity) -> Entity:
    dates = {
        name: [
            replace(value, text=f"{value.text[:4]}{value.text[7:10]}{value.text[4:7]}{value.text[10:]}")
            if isinstance(value, Text)
            else value
            for value in entity.properties[name]
        ]
        for name in _DATES
        if name in entity.properties
    }
    return replace(entity, properties=entity.properties | dates)
