"""Whether a record with a name and a date is an event, and not a post, a product or the opening hours."""

import re
from collections.abc import Sequence
from datetime import date
from enum import Enum, auto

from artsdata_assets.compare.text import fold
from artsdata_assets.extract.data import words as w
from artsdata_assets.extract.data.details import names_events
from artsdata_assets.extract.data.keys import Role
from artsdata_assets.extract.data.moments import day_of
from artsdata_assets.extract.data.records import Field, Record
from artsdata_assets.extract.data.times import Timing
from artsdata_assets.extract.data.words import Words, split_key

SURE = 3
DOUBTFUL = 2
HISTORY_YEARS = 5

_CLOSED = re.compile(
    r"(?:(?:we are|we re|the|box|office|library|museum|gallery|venue|nous sommes|bibliotheque|musee|bureaux?) )*"
    r"(?:closed|closure|fermee?s?|fermeture)(?: (?:for|pour|du|de|le|on|exceptionnelle)\b.*)?"
    r"|open|ouverte?|(?:opening|office|library|museum|gallery|business) hours|heures d ouverture"
)
_OPENING_HOURS = frozenset({"hour", "heure"})
_TRANSPARENT = w.SCHEDULE | w.DATE | w.TIME | w.LANGUAGE | w.ID | w.known("past all by display month week today")


class Topic(Enum):
    """What the keys above a record say that it is."""

    EVENTS = auto()
    NEAR_EVENTS = auto()
    """A key further up is about events."""
    PLACES = auto()
    OTHER_THINGS = auto()
    UNKNOWN = auto()


def topic_under(words: Words, above: Topic) -> Topic:
    """Returns the topic of what a key holds. Its last telling word decides: `eventTickets` holds tickets."""
    for word in reversed(words):
        if word in w.EVENT:
            return Topic.EVENTS
        if word in w.PLACE:
            return Topic.PLACES
        if word in w.NOT_EVENTS or word in w.TICKET or word in w.IMAGE or word in w.PRICE or word in _OPENING_HOURS:
            return Topic.OTHER_THINGS
    if all(word in _TRANSPARENT or word.isdecimal() for word in words):
        return above
    return Topic.NEAR_EVENTS if above in (Topic.EVENTS, Topic.NEAR_EVENTS) else Topic.UNKNOWN


def own_topic(record: Record, above: Topic) -> Topic:
    """Returns the topic that a record's type gives it, or else the one that it is under."""
    # Many WordPress sites keep their events as posts with more fields.
    types = [field.text for field in record[Role.TYPE] if not field.part and field.text != "post"]
    topics = [topic_under(split_key(name), Topic.UNKNOWN) for name in types]
    if Topic.EVENTS in topics:
        return Topic.EVENTS
    return next((topic for topic in topics if topic is not Topic.UNKNOWN and above is not Topic.EVENTS), above)


def weigh(records: Sequence[Record], name: Field, timing: Timing, topic: Topic, *, url: str, as_of: date) -> int:
    """Returns the points of a record, which comes first in `records`, with the show that it belongs to after it."""
    if _CLOSED.fullmatch(fold(name.text)):
        return 0

    def has(*roles: Role) -> bool:
        return any(record[role] for record in records for role in roles)

    keys = [*name.words, *(timing.field.words if timing.field else ())]
    is_called_event = topic is Topic.EVENTS or (not w.EVENT.isdisjoint(keys) and "from" not in keys)  # Not `showFrom`.
    is_to_come = timing.spans[0].has_year and day_of(timing.spans[0].start) > as_of  # So it is no date of posting.
    signs = [
        topic is Topic.NEAR_EVENTS or has(Role.SHOW_ID) or names_events(url),
        timing.says_start or (is_to_come and has(Role.PLACE, Role.PLACE_ID)),
        timing.is_timed,
        has(Role.PLACE, Role.PLACE_ID),
        has(Role.TICKETS, Role.SOLD_OUT),
        has(Role.DOORS, Role.ALL_DAY, Role.PERFORMER, Role.CANCELLED, Role.HOST_TEAM),
    ]
    points = SURE * is_called_event + sum(signs)
    points -= has(Role.POST_MARK) and not timing.says_start
    points -= SURE * (topic in (Topic.OTHER_THINGS, Topic.PLACES) and not is_called_event)
    points -= SURE * has(Role.GOODS_MARK)
    points -= SURE * (timing.spans[0].start.year < as_of.year - HISTORY_YEARS)
    return points
