"""Corrects the times in markup and data by those that their pages show, and the site's others by what those prove."""

import re
from collections import Counter, defaultdict
from datetime import datetime, time, timezone, tzinfo

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.graph.times.readings import Reading, is_in_doubt, label_of
from artsdata_assets.graph.times.starts import (
    FROM_PAGE,
    Habit,
    Start,
    read_as,
    spelled_clocks,
    take_days,
    take_for_doors,
    take_shown,
)
from artsdata_assets.graph.times.stated import StatedEvent
from artsdata_assets.model.entities import literals
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.model.shown_time import ShownTime, shown_name
from artsdata_assets.model.utc_times import AMERICAS
from artsdata_assets.repairs.dates import DATE
from artsdata_assets.repairs.time_values import is_round, is_utc_midnight, when
from artsdata_assets.repairs.times import relabel_offsets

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
_OPEN_HOUSE = re.compile(r"\b(?:open house|doors open|open doors?|portes? ouvertes?)\b")
"""It begins when its doors open."""
_MORNING = range(9, 12)
"""On a 12-hour clock, these are as likely before noon as after."""


def correct_by_pages(events: list[StatedEvent]) -> None:
    starts = []
    for on_page in grouped(events, lambda event: id(event.page)).values():
        shown = grouped(on_page[0].page.shown_times, lambda shown: shown.name)
        for event in on_page:
            witnesses = shown.get(shown_name(event.name.origin.raw or event.name.text), []) if shown else []
            starts += _starts_to_judge(event, witnesses)
    judged = (start for start in starts if start.shown)
    shows = list(grouped(judged, lambda start: (id(start.event.page), start.event.title, start.habit)).values())
    for show in (show for show in shows if len(show) > 1 and not _fitting(show)):
        _release_other_showings(show)
    shows = [witnessed for show in shows if (witnessed := [start for start in show if start.shown])]
    fitting = [_fitting(show) for show in shows]
    proofs = _proofs(shows, fitting)
    for show, readings in zip(shows, fitting, strict=True):
        for start in show:
            _settle(start, readings, proofs.get(start.habit))
    wrong_cards = _cards_in_wrong_offset(starts)
    for start in (start for start in starts if not start.shown):
        proof = proofs.get(start.habit)
        if proof and not (proof is Reading.TWELVE_HOURS and start.moment.hour in _MORNING):
            read_as(start, proof, FROM_SITE)
        elif id(start) in wrong_cards:
            read_as(start, Reading.CLOCK, FROM_SITE)


def _starts_to_judge(event: StatedEvent, witnesses: list[ShownTime]) -> list[Start]:
    """Returns an event's timed starts. One that only stands in for a time first takes the page's, if it shows one."""
    starts, days = [], {shown.start for shown in witnesses if not shown.has_time}
    witnesses = [shown for shown in witnesses if shown.has_time]
    for value in literals(event.entity, "startDate"):
        moment = when(value)
        zone = event.venue.judge_of(moment)
        start = Start(event, value, moment, zone, label_of(moment, zone))
        start.shown = _shown_near(start, witnesses) if witnesses else []
        if not start.shown and value.text[:10] in days and is_utc_midnight(moment):
            take_days(event, value)
        elif shown := _missing_times(start, witnesses) or _twice_witnessed(start, witnesses):
            take_shown(start, *shown)
        elif show_time := _after_doors(start, witnesses):
            take_for_doors(start, show_time)
        elif _is_sites_own(start):
            starts.append(start)
        elif value.datatype != DATE and start.shown and moment.replace(tzinfo=None) not in start.shown:
            event.report(DISAGREES, "startDate", value.text, spelled_clocks(start.shown))
    return starts


def _shown_near(start: Start, witnesses: list[ShownTime]) -> list[datetime]:
    """Returns the times shown within a day of a start. The text comes first, as a link may share the fault."""
    for is_link in (False, True):
        moments = (datetime.fromisoformat(shown.start) for shown in witnesses if shown.is_link is is_link)
        clocks = {clock for at in moments if (clock := _on_clock(at, start.clock)) and not start.is_drawn_in_utc(clock)}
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


def _twice_witnessed(start: Start, witnesses: list[ShownTime]) -> list[datetime]:
    """Returns the time on which a page's text and its calendar link agree, where no fault of offset gives it."""
    if len(start.shown) != 1 or start.readings() or not _is_sites_own(start):
        return []
    ways = {w.is_link for w in witnesses if _on_clock(datetime.fromisoformat(w.start), start.clock) in start.shown}
    return start.shown if len(ways) > 1 and not _after_doors(start, witnesses) else []


def _after_doors(start: Start, witnesses: list[ShownTime]) -> datetime | None:
    """Returns the show time, if the markup's start is when the page says that the doors open."""
    local = start.local(Reading.AS_WRITTEN) if start.shown and _is_sites_own(start) else None
    if _OPEN_HOUSE.search(start.event.title):
        return None
    if not local or local in start.shown or len(literals(start.event.entity, "startDate")) > 1:
        return None
    shows = {w.start for w in witnesses if w.doors and _on_clock(datetime.fromisoformat(w.doors), start.clock) == local}
    return _on_clock(datetime.fromisoformat(shows.pop()), start.clock) if len(shows) == 1 else None


def _is_sites_own(start: Start) -> bool:
    """Returns whether a start has a time that no steward's setting has changed."""
    return start.value.datatype != DATE and relabel_offsets.kind.code not in start.value.origin.repairs


def _missing_times(start: Start, witnesses: list[ShownTime]) -> list[datetime]:
    """Returns the times that the page shows for a day alone, a midnight, a noon, or the moment of posting."""
    if not witnesses:
        return []
    if not is_round(start.moment) and not start.shown:
        texts = {_on_clock(datetime.fromisoformat(s.start), start.zone) for s in witnesses if not s.is_link}
        return [at for at in texts if at and at.time() != start.moment.time()] if len(texts) == 1 else []
    same_day = [shown for shown in start.shown if shown.date() == start.moment.date()]
    is_borne_out = start.value.datatype != DATE and {Reading.AS_WRITTEN, Reading.CLOCK} & {*start.readings()}
    if start.moment.time() not in STAND_INS or is_borne_out:
        return []
    is_run = any(end.text[:10] > start.value.text[:10] for end in literals(start.event.entity, "endDate"))
    is_whole_day = not (start.moment.hour or is_run or "subEvent" in start.event.entity.properties)
    return same_day if len(same_day) == 1 or is_whole_day else []


def _release_other_showings(show: list[Start]) -> None:
    """Takes a shown time from a start when another has it as written, so that a matinee is not moved to the evening.

    The two must have the same properties. Otherwise they may be one performance, which two plug-ins state.
    """
    for alike in grouped(show, lambda start: frozenset(start.event.entity.properties)).values():
        taken = {start.local(Reading.AS_WRITTEN) for start in alike}
        for start in alike:
            if Reading.AS_WRITTEN not in (readings := start.readings()) and readings:
                start.shown = [shown for shown in start.shown if shown not in taken]


def _fitting(show: list[Start]) -> list[Reading]:
    """Returns the readings that fit all of a show's starts on a page, apart from those that none fits."""
    each = [readings for start in show if (readings := start.readings())]
    return [reading for reading in Reading if each and all(reading in readings for readings in each)]


def _proofs(shows: list[list[Start]], fitting: list[list[Reading]]) -> dict[Habit, Reading]:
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


def _settle(start: Start, of_show: list[Reading], proof: Reading | None) -> None:
    own = start.readings()
    readings = [reading for reading in own if reading in of_show] or own
    same_day = [shown for shown in start.shown if shown.date() == start.moment.date()]
    if proof and proof in readings:
        read_as(start, proof, FROM_PAGE)
    elif readings and (not is_in_doubt(start.label) or len(set(map(start.local, readings))) == 1):
        read_as(start, readings[0], FROM_PAGE)
    elif is_in_doubt(start.label) and len(same_day) == 1 and not readings:
        take_shown(start, same_day[0])
    elif proof and proof is not Reading.AS_WRITTEN:
        read_as(start, proof, FROM_SITE)
    elif same_day and (start.zone or start.label != "Z"):
        start.event.report(DISAGREES, "startDate", start.value.text, spelled_clocks(same_day))


def _cards_in_wrong_offset(starts: list[Start]) -> set[int]:
    """Returns the starts that a listing gives a doubtful offset, while the show's own page has the same clock."""
    doubted = [start for start in starts if start.zone and is_in_doubt(start.label)]
    by_page = grouped(starts if doubted else [], lambda start: id(start.event.page))
    listings = {page for page, stated in by_page.items() if len({start.event.title for start in stated}) > 1}

    def key(start: Start) -> tuple[str, datetime]:
        return start.event.title, start.moment.replace(tzinfo=None)

    on_own_page = (start for page in by_page.keys() - listings for start in by_page[page])
    sound = {key(start) for start in on_own_page if start.label in ("", "local")}
    return {id(start) for start in doubted if id(start.event.page) in listings and key(start) in sound}
