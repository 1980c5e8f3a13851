"""Corrects the times in markup by those that their pages show, and the site's other times by what those prove."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import datetime, time, timezone, tzinfo

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.graph.times.readings import Reading, is_in_doubt, label_of
from artsdata_assets.graph.times.stated import StatedEvent
from artsdata_assets.model.entities import literals
from artsdata_assets.model.graph import Text, repaired
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.model.shown_time import ShownTime, shown_name
from artsdata_assets.model.utc_times import AMERICAS
from artsdata_assets.repairs.dates import DATE
from artsdata_assets.repairs.time_values import TIMES, as_text, is_round, timed, when
from artsdata_assets.repairs.times import relabel_offsets
from artsdata_assets.repairs.zones import with_offset

FROM_PAGE = IssueKind(
    "time-from-page",
    "repair",
    "A time in the markup was missing or wrong, or its offset was. The page’s text or calendar link settled it.",
    "Une heure ou son décalage manquait ou était faux dans le balisage. Le texte de la page ou son lien d’agenda a "
    "donné la bonne heure.",
)
FROM_SITE = IssueKind(
    "time-from-site",
    "repair",
    "The site’s other pages show how times that are written this way must be read, so this one was read likewise.",
    "D’autres pages du site montrent comment lire les heures écrites ainsi : celle-ci a été lue de la même façon.",
)
DISAGREES = IssueKind(
    "time-page-disagrees",
    "doubt",
    "The page shows another time than its markup, and no fault of offset explains it. The markup’s time was kept.",
    "La page affiche une autre heure que son balisage, sans qu’un décalage l’explique. Celle du balisage a été gardée.",
)

MIN_SHARE = 0.9
MIN_SHOWS = 2
"""To overturn times that look right. One show is enough for an offset that is plainly not the venue's."""
STAND_INS = (time(0), time(12))
_SMALL_HOURS = range(6)
_MORNING = range(9, 12)
"""On a 12-hour clock, these are as likely before noon as after."""

Habit = tuple[str, str]
"""A reader, and a kind of offset. A site makes one mistake in all the times that it writes alike."""


@dataclass(slots=True)
class _Start:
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

    def local(self, reading: Reading) -> datetime | None:
        local = reading.local(self.moment, self.zone)
        # A page that a browser drew in UTC shows evenings in the small hours.
        is_unlikely = local and local.hour in _SMALL_HOURS and self.moment.hour not in _SMALL_HOURS
        return None if is_unlikely and reading is not Reading.AS_WRITTEN else local


def correct_by_pages(events: list[StatedEvent]) -> None:
    starts = []
    for on_page in grouped(events, lambda event: id(event.page)).values():
        shown = grouped(on_page[0].page.shown_times, lambda shown: shown.name)
        for event in on_page:
            witnesses = shown.get(shown_name(event.name.origin.raw or event.name.text), []) if shown else []
            starts += _starts_to_judge(event, witnesses)
    witnessed = (start for start in starts if start.shown)
    shows = list(grouped(witnessed, lambda start: (id(start.event.page), start.event.title, start.habit)).values())
    fitting = [_fitting(show) for show in shows]
    proofs = _proofs(shows, fitting)
    for show, readings in zip(shows, fitting, strict=True):
        for start in show:
            _settle(start, readings, proofs.get(start.habit))
    wrong_cards = _cards_in_wrong_offset(starts)
    for start in (start for start in starts if not start.shown):
        proof = proofs.get(start.habit)
        if proof and not (proof is Reading.TWELVE_HOURS and start.moment.hour in _MORNING):
            _read_as(start, proof, FROM_SITE)
        elif id(start) in wrong_cards:
            _read_as(start, Reading.CLOCK, FROM_SITE)


def _starts_to_judge(event: StatedEvent, witnesses: list[ShownTime]) -> list[_Start]:
    """Returns an event's timed starts. One that only stands in for a time first takes the page's, if it shows one."""
    starts = []
    for value in literals(event.entity, "startDate"):
        moment = when(value)
        zone = event.venue.judge_of(moment)
        start = _Start(event, value, moment, zone, label_of(moment, zone))
        start.shown = _shown_near(start, witnesses) if witnesses else []
        if shown := _missing_times(start, witnesses) or _twice_witnessed(start, witnesses):
            _take(start, *shown)
        elif show_time := _after_doors(start, witnesses):
            _take_for_doors(start, show_time)
        elif _is_sites_own(start):
            starts.append(start)
        elif value.datatype != DATE and start.shown and moment.replace(tzinfo=None) not in start.shown:
            event.report(DISAGREES, "startDate", value.text, _spelled(start.shown))
    return starts


def _shown_near(start: _Start, witnesses: list[ShownTime]) -> list[datetime]:
    """Returns the times shown within a day of a start. The text comes first, as a link may share the fault."""
    for is_link in (False, True):
        moments = (datetime.fromisoformat(shown.start) for shown in witnesses if shown.is_link is is_link)
        clocks = {clock for moment in moments if (clock := _on_clock(moment, start.clock))}
        if near := sorted(clock for clock in clocks if abs((clock.date() - start.moment.date()).days) <= 1):
            if not start.zone and start.label != "local" and start.value.datatype != DATE:
                start.zone = _implied_zone(start.moment.replace(tzinfo=None), near)
            return near
    return []


def _on_clock(moment: datetime, zone: tzinfo | None) -> datetime | None:
    if moment.tzinfo and zone:
        return moment.astimezone(zone).replace(tzinfo=None)
    return None if moment.tzinfo and not moment.utcoffset() else moment.replace(tzinfo=None)


def _implied_zone(stated: datetime, shown: list[datetime]) -> tzinfo | None:
    """Returns the offset by which a page's clock follows true UTC, at a venue whose zone is unknown."""
    gaps = [clock - stated for clock in shown if AMERICAS.allow(clock - stated)]
    return timezone(gaps[0]) if len(gaps) == 1 and stated not in shown else None


def _twice_witnessed(start: _Start, witnesses: list[ShownTime]) -> list[datetime]:
    """Returns the time on which a page's text and its calendar link agree, where no fault of offset gives it."""
    if len(start.shown) != 1 or start.readings() or not _is_sites_own(start):
        return []
    ways = {w.is_link for w in witnesses if _on_clock(datetime.fromisoformat(w.start), start.clock) in start.shown}
    return start.shown if len(ways) > 1 and not _after_doors(start, witnesses) else []


def _after_doors(start: _Start, witnesses: list[ShownTime]) -> datetime | None:
    """Returns the show time, if the markup's start is when the page says that the doors open."""
    local = start.local(Reading.AS_WRITTEN) if start.shown and _is_sites_own(start) else None
    if not local or local in start.shown or len(literals(start.event.entity, "startDate")) > 1:
        return None
    shows = {w.start for w in witnesses if w.doors and _on_clock(datetime.fromisoformat(w.doors), start.clock) == local}
    return _on_clock(datetime.fromisoformat(shows.pop()), start.clock) if len(shows) == 1 else None


def _is_sites_own(start: _Start) -> bool:
    """Returns whether a start has a time that no steward's setting has changed."""
    return start.value.datatype != DATE and relabel_offsets.kind.code not in start.value.origin.repairs


def _missing_times(start: _Start, witnesses: list[ShownTime]) -> list[datetime]:
    """Returns the times that the page shows for a day alone, a midnight, a noon, or the moment of posting."""
    if not witnesses:
        return []
    if not is_round(start.moment) and not start.shown:
        texts = {_on_clock(datetime.fromisoformat(s.start), start.zone) for s in witnesses if not s.is_link}
        return list(filter(None, texts)) if len(texts) == 1 else []
    same_day = [shown for shown in start.shown if shown.date() == start.moment.date()]
    if start.value.datatype == DATE:
        is_run = any(end.text[:10] > start.value.text for end in literals(start.event.entity, "endDate"))
        return same_day if len(same_day) == 1 or not (is_run or "subEvent" in start.event.entity.properties) else []
    is_stand_in = start.moment.time() in STAND_INS and not {Reading.AS_WRITTEN, Reading.CLOCK} & {*start.readings()}
    return same_day if len(same_day) == 1 and is_stand_in else []


def _fitting(show: list[_Start]) -> list[Reading]:
    """Returns the readings that fit all of a show's starts on a page, apart from those that none fits."""
    each = [readings for start in show if (readings := start.readings())]
    return [reading for reading in Reading if each and all(reading in readings for readings in each)]


def _proofs(shows: list[list[_Start]], fitting: list[list[Reading]]) -> dict[Habit, Reading]:
    """Returns, for each habit, the reading that nearly all the shows with a witness bear out."""
    verdicts: dict[Habit, dict[str, list[Reading]]] = defaultdict(dict)
    for (first, *_), readings in zip(shows, fitting, strict=True):
        if readings or not is_in_doubt(first.label):
            verdicts[first.habit].setdefault(first.event.title, readings)
    proofs = {}
    for habit, by_show in verdicts.items():
        votes = Counter(reading for readings in by_show.values() for reading in readings)
        needed = max(MIN_SHARE * len(by_show), 1 if is_in_doubt(habit[1]) else MIN_SHOWS)
        if proven := [reading for reading in Reading if votes[reading] >= needed]:
            proofs[habit] = proven[0]
    return proofs


def _settle(start: _Start, of_show: list[Reading], proof: Reading | None) -> None:
    own = start.readings()
    readings = [reading for reading in own if reading in of_show] or own
    same_day = [shown for shown in start.shown if shown.date() == start.moment.date()]
    if proof and proof in readings:
        _read_as(start, proof, FROM_PAGE)
    elif readings and (not is_in_doubt(start.label) or len(set(map(start.local, readings))) == 1):
        _read_as(start, readings[0], FROM_PAGE)
    elif is_in_doubt(start.label) and len(same_day) == 1 and not readings:
        _take(start, same_day[0])
    elif proof and proof is not Reading.AS_WRITTEN:
        _read_as(start, proof, FROM_SITE)
    elif same_day and (start.zone or start.label != "Z"):
        start.event.report(DISAGREES, "startDate", start.value.text, _spelled(same_day))


def _read_as(start: _Start, reading: Reading, kind: IssueKind) -> None:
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


def _take(start: _Start, shown: datetime, *later: datetime) -> None:
    """Gives an event the starts that its page shows. A timed end is as unsure, and keeps at most its day."""
    event = start.event
    _change(start, "startDate", start.value, shown, FROM_PAGE)
    if later:
        event.entity.properties["startDate"] += [repaired(start.value, as_text(clock), FROM_PAGE) for clock in later]
        event.report(FROM_PAGE, "startDate", start.value.text, _spelled([*later]))
        for end in [end for end in literals(event.entity, "endDate") if end.text == start.value.text]:
            event.change("endDate", end, None, FROM_PAGE)
    if start.value.datatype != DATE and len(literals(event.entity, "startDate")) == 1:
        for end in timed(event.entity, "endDate"):
            is_later = (when(end).date() - shown.date()).days > 1
            event.change("endDate", end, when(end).date() if is_later else None, FROM_PAGE)
            event.report(FROM_PAGE, "endDate", end.text, when(end).date() if is_later else "")


def _take_for_doors(start: _Start, show_time: datetime) -> None:
    """Starts an event at its show time, and keeps the markup's time as that of its doors."""
    start.event.entity.properties.setdefault("doorTime", [repaired(start.value, start.value, FROM_PAGE)])
    _change(start, "startDate", start.value, show_time, FROM_PAGE)


def _change(start: _Start, name: str, value: Text, local: datetime, kind: IssueKind) -> None:
    is_inferred = not (start.moment.tzinfo or start.event.venue.zone)
    corrected = (not is_inferred and start.clock and with_offset(local, start.clock)) or local
    if (text := as_text(corrected).text) != value.text:
        start.event.change(name, value, corrected, kind)
        start.event.report(kind, name, value.text, text)


def _cards_in_wrong_offset(starts: list[_Start]) -> set[int]:
    """Returns the starts that a listing gives a doubtful offset, while the show's own page has the same clock."""
    doubted = [start for start in starts if start.zone and is_in_doubt(start.label)]
    by_page = grouped(starts if doubted else [], lambda start: id(start.event.page))
    listings = {page for page, stated in by_page.items() if len({start.event.title for start in stated}) > 1}

    def key(start: _Start) -> tuple[str, datetime]:
        return start.event.title, start.moment.replace(tzinfo=None)

    on_own_page = (start for page in by_page.keys() - listings for start in by_page[page])
    sound = {key(start) for start in on_own_page if start.label in ("", "local")}
    return {id(start) for start in doubted if id(start.event.page) in listings and key(start) in sound}


def _spelled(clocks: list[datetime]) -> str:
    return ", ".join(f"{clock:%Y-%m-%d %H:%M}" for clock in clocks)
