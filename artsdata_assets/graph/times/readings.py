"""The ways in which markup may stand for a time on the venue's clock."""

from datetime import UTC, datetime, tzinfo
from enum import Enum, auto

from artsdata_assets.repairs.time_values import TRUE_UTC
from artsdata_assets.repairs.zones import fits


class Reading(Enum):
    """From the likeliest. The examples all stand for 20:00 in Toronto in July."""

    AS_WRITTEN = auto()
    """00:00Z on the next day: the instant is right."""
    CLOCK = auto()
    """20:00+00:00 or 20:00-05:00: the clock is right, and its label wrong."""
    UTC_CLOCK = auto()
    """00:00-04:00 on the next day, or a bare 00:00: the clock is that of UTC."""
    SHIFTED = auto()
    """16:00-04:00: the local time was taken for UTC, and converted."""
    SHIFTED_AGAIN = auto()
    """12:00-04:00."""
    STANDARD_TIME = auto()
    """01:00Z on the next day: it was converted with no daylight saving."""
    TWELVE_HOURS = auto()
    """08:00, with any offset or none: a 12-hour clock lost its "pm"."""

    def local(self, moment: datetime, zone: tzinfo | None) -> datetime | None:
        """Returns the venue's clock, with no offset. None if this reading needs a zone, or does not apply."""
        clock = moment.replace(tzinfo=None)
        zone = zone or (moment.tzinfo if moment.utcoffset() else None)
        if self is Reading.CLOCK or (self is Reading.AS_WRITTEN and not moment.tzinfo):
            return clock
        if self is Reading.TWELVE_HOURS:
            return clock.replace(hour=clock.hour + 12) if 0 < clock.hour < 12 else None
        if not zone:
            return None
        if self in (Reading.SHIFTED, Reading.SHIFTED_AGAIN):
            offset = moment.utcoffset() or zone.utcoffset(clock)
            return clock - offset * (1 if self is Reading.SHIFTED else 2) if offset else None
        local = (clock.replace(tzinfo=UTC) if self is Reading.UTC_CLOCK else moment).astimezone(zone)
        if self is not Reading.STANDARD_TIME:
            return local.replace(tzinfo=None)
        saving = local.dst() if moment.tzinfo and not moment.utcoffset() else None
        return local.replace(tzinfo=None) - saving if saving else None


def label_of(moment: datetime, zone: tzinfo | None) -> str:
    """Returns the kind of offset that a time has: none, `Z`, `local`, or else the offset, which is then in doubt."""
    if not moment.tzinfo or moment.tzinfo is TRUE_UTC:
        return "Z" if moment.tzinfo else ""
    return "local" if (fits(moment, zone) if zone else moment.utcoffset()) else f"{moment:%z}"


def is_in_doubt(label: str) -> bool:
    return label not in ("", "Z", "local")
