"""Turns an event's `eventSchedule` into start and end dates, which merging then makes into performances."""

from collections import Counter
from datetime import date

from msgspec.structs import replace

from artsdata_assets.extract.repeat_rules import MAX_PER_FEED, MAX_PER_SERIES
from artsdata_assets.graph.times.nights import Night, nights_of
from artsdata_assets.graph.times.repeats import repeat_of
from artsdata_assets.graph.times.stated import StatedEvent
from artsdata_assets.model.entities import first_text, listed, literals
from artsdata_assets.model.graph import id_text, with_id_text
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.model.moment import moment_of
from artsdata_assets.repairs.rule_context import RuleContext
from artsdata_assets.repairs.time_values import as_text

EXPANDED = IssueKind(
    "schedule-expanded",
    "repair",
    "The dates of an eventSchedule were listed one by one. One that repeats gives those of the coming year.",
    "Les dates d’un eventSchedule ont été détaillées une à une. S’il se répète, ce sont celles de l’année à venir.",
)
CUT_SHORT = IssueKind(
    "schedule-too-many",
    "doubt",
    "An eventSchedule has more dates than the limit. The soonest were kept.",
    "Un eventSchedule compte plus de dates que la limite. Les plus proches ont été gardées.",
)

MAX_COPIES = 10
"""Of one schedule, as in a sidebar. Further pages that state it give only its next date."""


class Schedules:
    """Expands the schedules of one site."""

    def __init__(self, today: date) -> None:
        self.depends_on_day = False
        self._today = today
        self._room = MAX_PER_FEED
        self._copies: Counter[tuple[str, int]] = Counter()

    def expand(self, event: StatedEvent, context: RuleContext) -> None:
        """Replaces an event's schedules by their dates, unless one is not understood or the site lists its nights."""
        entity = event.entity
        if "subEvent" in entity.properties:
            return
        schedules = context.related(entity, "eventSchedule")
        try:
            repeats = any(map(repeat_of, schedules))
            found = {night.start: night for one in schedules for night in nights_of(one, event, self._today)}
        except (ValueError, OverflowError):
            return
        nights = sorted(found.values(), key=lambda night: night.start.isoformat())
        if not nights:
            return
        self.depends_on_day |= repeats
        self._copies[key := (event.title, hash(tuple(nights)))] += 1
        limit = max(min(MAX_PER_SERIES, self._room), 1)
        if self._copies[key] > MAX_COPIES:
            limit = 1
        elif len(nights) > limit:
            event.report(CUT_SHORT, "eventSchedule", len(nights), limit)
        self._room -= len(nights[:limit])
        _set_dates(event, nights[:limit], is_whole=not repeats)


def _set_dates(event: StatedEvent, nights: list[Night], *, is_whole: bool) -> None:
    """Gives an event its nights as start dates. Its id goes to the night, or the series, that it stood for."""
    entity = event.entity
    start, end = (moment_of(first_text(entity, name)) for name in ("startDate", "endDate"))
    stated = literals(entity, "startDate")
    origin = entity.origin.after(EXPANDED, raw=listed(stated))
    starts = [replace(as_text(night.start), origin=origin) for night in nights]
    ends = [replace(as_text(night.end), origin=origin) for night in nights if night.end]
    event.report(EXPANDED, "eventSchedule", listed(stated), listed(starts[:12]))
    del entity.properties["eventSchedule"]
    days = [value.text[:10] for value in starts]
    is_run = start.day <= days[0] and days[-1] <= end.day and end.day > start.day if start.day else True
    same = next((n for n, value in enumerate(starts) if start.day and moment_of(value.text).covers(start)), None)
    if is_run and (len(nights) > 1 or not is_whole):
        event.page.entities.append(replace(entity, types=["EventSeries"], properties=dict(entity.properties)))
        entity.id = None
    elif same is None and stated and is_whole:
        same = 0
    if same is not None:
        starts[same] = with_id_text(starts[same], id_text(stated[0]))
        if len(nights) == 1 and not ends and end.day == days[0]:
            ends = literals(entity, "endDate")
    entity.types = [kind for kind in entity.types if kind != "EventSeries"] or ["Event"]
    entity.properties.pop("endDate", None)
    entity.properties["startDate"] = [*starts]
    if ends:
        entity.properties["endDate"] = [*ends]
