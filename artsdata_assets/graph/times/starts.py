"""One start of an event, with the times that its page shows, and the ways to correct it."""

from dataclasses import dataclass, field
from datetime import datetime, tzinfo

from artsdata_assets.graph.times.readings import Reading, label_of
from artsdata_assets.graph.times.stated import StatedEvent
from artsdata_assets.model.entities import literals
from artsdata_assets.model.graph import Text, repaired
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.repairs.dates import DATE
from artsdata_assets.repairs.time_values import TIMES, as_text, is_round, is_utc_midnight, timed, when
from artsdata_assets.repairs.zones import with_offset

FROM_PAGE = IssueKind(
    "time-from-page",
    "repair",
    "A time in the markup was missing or wrong, or its offset was. The page’s text or calendar link settled it.",
    "Une heure ou son décalage manquait ou était faux dans le balisage. Le texte de la page ou son lien d’agenda a "
    "donné la bonne heure.",
)
_SMALL_HOURS = range(6)

Habit = tuple[str, str]
"""A reader, and a kind of offset. A site makes one mistake in all the times that it writes alike."""


@dataclass(slots=True)
class Start:
    event: StatedEvent
    value: Text
    moment: datetime
    zone: tzinfo | None
    label: str
    shown: list[datetime] = field(default_factory=list)
    """The show times near it that its page gives, on the venue's clock."""

    @property
    def habit(self) -> Habit:
        return self.value.origin.reader, self.label

    @property
    def clock(self) -> tzinfo | None:
        """The venue's zone or, where that is unknown, the offset that the site gives."""
        return self.zone or (self.moment.tzinfo if self.moment.utcoffset() else None)

    def readings(self) -> list[Reading]:
        """Returns those that give a time that the page shows."""
        return [reading for reading in Reading if self.local(reading) in self.shown]

    def is_drawn_in_utc(self, shown: datetime) -> bool:
        """Returns whether a page shows a time in UTC as it is, in the small hours, as a server may draw it."""
        is_utc = self.moment.tzinfo is not None and not self.moment.utcoffset()
        return is_utc and shown.hour in _SMALL_HOURS and shown == self.moment.replace(tzinfo=None)

    def local(self, reading: Reading) -> datetime | None:
        if reading is Reading.TWELVE_HOURS and self._ends_after_noon():
            return None
        local = reading.local(self.moment, self.zone)
        # A page that a browser drew in UTC shows evenings in the small hours.
        is_unlikely = local and local.hour in _SMALL_HOURS and self.moment.hour not in _SMALL_HOURS
        return None if is_unlikely and reading is not Reading.AS_WRITTEN else local

    def _ends_after_noon(self) -> bool:
        """Returns whether its end shows a 24-hour clock. One such as 23:59 is only a program's filler."""
        return any(end.hour > 12 and is_round(end) for end in map(when, timed(self.event.entity, "endDate")))


def read_as(start: Start, reading: Reading, kind: IssueKind) -> None:
    """Corrects a start and, with the event's first one, its other times that are written alike."""
    if reading is Reading.AS_WRITTEN and start.label in ("", "local"):
        return
    event = start.event
    values = [("startDate", start.value)]
    if literals(event.entity, "startDate")[0] is start.value:
        values += [(name, value) for name in TIMES[1:] for value in timed(event.entity, name)]
    for name, value in values:
        moment = when(value)
        is_alike = value is start.value or start.label == label_of(moment, start.zone)
        if is_alike and (local := reading.local(moment, start.zone)):
            _change(start, name, value, local, kind)


def take_shown(start: Start, shown: datetime, *later: datetime) -> None:
    """Gives an event the starts that its page shows. A timed end is as unsure, and keeps at most its day."""
    event = start.event
    _change(start, "startDate", start.value, shown, FROM_PAGE)
    if later:
        event.entity.properties["startDate"] += [repaired(start.value, as_text(clock), FROM_PAGE) for clock in later]
        event.report(FROM_PAGE, "startDate", start.value.text, spelled_clocks([*later]))
        for end in [end for end in literals(event.entity, "endDate") if end.text == start.value.text]:
            event.change("endDate", end, None, FROM_PAGE)
    if start.value.datatype != DATE and len(literals(event.entity, "startDate")) == 1:
        for end in timed(event.entity, "endDate"):
            is_later = (when(end).date() - shown.date()).days > 1
            event.change("endDate", end, when(end).date() if is_later else None, FROM_PAGE)
            event.report(FROM_PAGE, "endDate", end.text, when(end).date() if is_later else "")


def take_days(event: StatedEvent, start: Text) -> None:
    """Makes days of a start and an end that a program stored as midnight in UTC."""
    ends = [("endDate", end) for end in timed(event.entity, "endDate") if is_utc_midnight(when(end))]
    for name, value in [("startDate", start), *ends]:
        event.change(name, value, when(value).date(), FROM_PAGE)
        event.report(FROM_PAGE, name, value.text, when(value).date())


def take_for_doors(start: Start, show_time: datetime) -> None:
    """Starts an event at its show time, and keeps the markup's time as that of its doors."""
    start.event.entity.properties.setdefault("doorTime", [repaired(start.value, start.value, FROM_PAGE)])
    _change(start, "startDate", start.value, show_time, FROM_PAGE)


def _change(start: Start, name: str, value: Text, local: datetime, kind: IssueKind) -> None:
    is_inferred = not (start.moment.tzinfo or start.event.venue.zone)
    corrected = (not is_inferred and start.clock and with_offset(local, start.clock)) or local
    if (text := as_text(corrected).text) != value.text:
        start.event.change(name, value, corrected, kind)
        start.event.report(kind, name, value.text, text)


def spelled_clocks(clocks: list[datetime]) -> str:
    return ", ".join(f"{clock:%Y-%m-%d %H:%M}" for clock in clocks)
