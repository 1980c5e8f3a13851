"""An event as the gates see it, and how one is found again in a later graph."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, timedelta

from msgspec import Struct

from artsdata_assets.compare.grouping import filed
from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.urls import stated_id
from artsdata_assets.model.event_days import last_day, start_day
from artsdata_assets.model.graph import Graph, Node, text_of
from artsdata_assets.model.moment import moment_of
from artsdata_assets.repairs.placeholders import is_placeholder, is_unfilled


class EventOutline(Struct, frozen=True, array_like=True, gc=False):
    """Versions store these by position, so a new field goes at the end, with a default."""

    id: str
    names: tuple[str, ...]
    """As published, and then as the site wrote them before any repair."""
    starts: tuple[str, ...]
    """Likewise, and then the start that the site says it had before."""
    last_day: date
    """`date.min` for an event with no date."""
    venue: str
    is_decided: bool = False
    """Whether a steward set its name or its start."""

    @classmethod
    def of(cls, event: Node, graph: Graph) -> "EventOutline":
        location = event.text("location") or ""
        place = graph[location].text("name") if location in graph else None
        values = (*event.properties.get("name", ()), *event.properties.get("startDate", ()))
        return cls(
            id=event.id,
            names=tuple(name for name in _spellings(event, "name") if not is_unfilled(name)),
            starts=(*_spellings(event, "startDate"), *event.texts("previousStartDate")) if start_day(event) else (),
            last_day=last_day(event) or date.min,
            venue="" if place and is_placeholder(place) else name_key(place or "", "Place") or location,
            is_decided=any(value.origin.kind == "decision" for value in values),
        )

    @property
    def name(self) -> str:
        return self.names[0] if self.names else ""

    @property
    def start(self) -> str:
        return self.starts[0] if self.starts else ""

    @property
    def title(self) -> str:
        """The key that the nights of one show share."""
        return name_key(self.name, "Event")

    @property
    def titles(self) -> set[str]:
        return {name_key(name, "Event") for name in self.names}

    @property
    def first_day(self) -> date:
        return date.fromisoformat(self.start[:10]) if self.starts else date.min

    def has_title_of(self, other: "EventOutline") -> bool:
        return not self.titles.isdisjoint(other.titles)

    def has_title_like(self, other: "EventOutline") -> bool:
        """Returns whether one title has all the words of the other, as when a site adds its own name."""
        mine, theirs = set(self.title.split()), set(other.title.split())
        return bool(mine and theirs) and (mine <= theirs or theirs <= mine)

    def has_date_of(self, other: "EventOutline") -> bool:
        """Returns whether they are on the same day, give or take a corrected offset, or one lasts over the other."""
        if not (self.starts and other.starts):
            return False
        if not set(self.starts).isdisjoint(other.starts):
            return True
        if any((one.last_day - one.first_day).days > 1 for one in (self, other)):
            return self.first_day <= other.last_day and other.first_day <= self.last_day
        mine, theirs = moment_of(self.start), moment_of(other.start)
        if mine.clock and theirs.clock:
            return abs(datetime.fromisoformat(mine.clock) - datetime.fromisoformat(theirs.clock)) < timedelta(days=1)
        return not mine.days.isdisjoint(theirs.days)


def find_again(
    earlier: Sequence[EventOutline], current: Sequence[EventOutline], today: date
) -> dict[EventOutline, EventOutline]:
    """Returns what each earlier event is now, if it is still there. Several may have become one."""
    by_id = {stated_id(event.id): event for event in current if event.id and not event.id.startswith("_:")}
    by_title = filed(current, lambda event: event.titles)
    by_title_and_day = filed(current, lambda event: [(title, event.first_day) for title in event.titles])
    found: dict[EventOutline, EventOutline] = {}
    for event in earlier:
        same_id = by_id.get(stated_id(event.id))
        if same_id and _is_intact(event, same_id):
            found[event] = same_id
            continue
        titles = sorted(event.titles)
        namesakes = [other for title in titles for other in by_title_and_day.get((title, event.first_day), ())] or (
            other for title in titles for other in by_title.get(title, ()) if event.has_date_of(other)
        )
        if namesake := _closest(event, namesakes):
            found[event] = namesake
        elif same_id and not _is_another(event, same_id):
            found[event] = same_id

    # The rest may only be among the events that no other has claimed.
    claimed = set(found.values())
    by_day = filed((event for event in current if event not in claimed), lambda event: moment_of(event.start).days)
    for event in earlier:
        days = () if event in found else sorted(moment_of(event.start).days)
        alike = (other for day in days for other in by_day.get(day, ()) if event.has_title_like(other))
        if retitled := _closest(event, (other for other in alike if other not in claimed and event.has_date_of(other))):
            found[event] = retitled
            claimed.add(retitled)
    # Nights are paired from the last, since a run's first ones may have passed.
    unclaimed = sorted(
        (e for e in current if e not in claimed and (e.last_day >= today or not e.starts)), key=_in_order
    )
    new_nights = filed(unclaimed, lambda event: [event.title])
    for event in sorted(earlier, key=_in_order, reverse=True):
        if event not in found and new_nights.get(event.title):
            found[event] = new_nights[event.title].pop()
    return found


def _is_intact(event: EventOutline, now: EventOutline) -> bool:
    return event.is_decided or now.is_decided or (event.has_title_of(now) and event.has_date_of(now))


def _is_another(event: EventOutline, now: EventOutline) -> bool:
    """Returns True if the id has passed to another event: the title is unrelated, and the date or venue differs too."""
    is_related = not now.names or event.has_title_of(now) or event.has_title_like(now)
    return not (is_related or (event.has_date_of(now) and event.venue == now.venue))


def _closest(event: EventOutline, others: Iterable[EventOutline]) -> EventOutline | None:
    return min(others, key=lambda other: (other.start != event.start, other.venue != event.venue), default=None)


def _in_order(event: EventOutline) -> tuple[str, str]:
    return event.start, event.id


def _spellings(event: Node, name: str) -> tuple[str, ...]:
    values = event.properties.get(name, ())
    stated = (text for value in values for text in (value.origin.raw, value.origin.id_text))
    return tuple(dict.fromkeys(filter(None, (*map(text_of, values), *stated))))
