"""What a page displays of an event that its markup states, as a check on that markup."""

from collections.abc import Iterable
from datetime import date, datetime

from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.text import is_within
from artsdata_assets.extract.plain.model import Doubt, PlainEvent

_UNFIT = {Doubt.IN_PROSE, Doubt.WRONG_WEEKDAY, Doubt.DAY_ORDER}


def displayed_show_times(displayed: Iterable[PlainEvent], name: str, day: date) -> list[datetime]:
    """Returns the show times that a page displays for an event within a day of `day`, as a wrong offset may move it.

    `displayed` is `page.read_events` of that page, which serves for all of its events. A time is local unless the page
    names its zone. A door time, a presale and another event's time are left out.
    """
    key = name_key(name, "Event")
    near = [
        (name_key(event.name.text, "Event"), event)
        for event in displayed
        if abs(event.when.first_day - day).days <= 1 and _UNFIT.isdisjoint(event.doubts)
    ]
    # Markup often adds the site's name to the title of a page.
    named = [event for own, event in near if own == key] or [
        event for own, event in near if event.is_own and (is_within(own, key) or is_within(key, own))
    ]
    starts = [event.when.start for event in named if event.when.is_timed and event.when.start != event.when.doors]
    return list(map(datetime.fromisoformat, starts))
