"""Short ways to read and write the dates and times that repairs have checked."""

from datetime import date, datetime, timedelta, timezone

from artsdata_assets.model.graph import Entity, Node, Text
from artsdata_assets.model.moment import moment_of
from artsdata_assets.repairs.dates import DATE, DATE_TIME

TIMES = ("startDate", "endDate", "doorTime", "previousStartDate")
TRUE_UTC = timezone(timedelta(0), "Z")
"""Written `Z`, which sites mean. `+00:00` is more often the default of a server whose zone was never set."""


def timed(event: Entity | Node, name: str) -> list[Text]:
    """Returns a property's values that have a day and a time."""
    values = event.properties.get(name, ())
    return [value for value in values if isinstance(value, Text) and value.datatype == DATE_TIME and _is_real(value)]


def _is_real(value: Text) -> bool:
    """Returns False for other text, which a pushed file may type as a time."""
    return bool(moment_of(value.text).clock) and "1000" <= value.text < "3000"


def when(value: Text) -> datetime:
    moment = datetime.fromisoformat(value.text)
    return moment.replace(tzinfo=TRUE_UTC) if value.text.endswith("Z") else moment


def written_offset(value: Text) -> str:
    """Returns `Z`, an offset such as `-05:00`, or nothing."""
    return value.text[len("2000-01-01T00:00:00") :].lstrip(".0123456789")


def as_text(moment: date) -> Text:
    if not isinstance(moment, datetime):
        return Text(moment.isoformat(), datatype=DATE)
    text = moment.isoformat()
    return Text(text.replace("+00:00", "Z") if moment.tzinfo is TRUE_UTC else text, datatype=DATE_TIME)


def is_utc_midnight(moment: datetime) -> bool:
    """Returns True for what may be 20:00 in Toronto on the day before, or only how a program stores a day."""
    return moment.tzinfo is not None and not (moment.utcoffset() or moment.hour or moment.minute)


def is_round(moment: datetime) -> bool:
    """Returns whether someone could have scheduled this time, rather than a computer having noted it."""
    return not (moment.second or moment.microsecond or moment.minute % 5)
