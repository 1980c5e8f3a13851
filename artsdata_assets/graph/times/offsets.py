"""Puts each event's times on its venue's clock, unless their offset is in doubt."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from artsdata_assets.graph.times.editing import issue_about, retime
from artsdata_assets.graph.times.venue_zones import VenueZone
from artsdata_assets.model.graph import Node, Text, id_text
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.repairs.time_values import TIMES, timed, when, written_offset
from artsdata_assets.repairs.times import add_zone, relabel_offsets
from artsdata_assets.repairs.zones import fits, with_offset

ZONE_ADDED = add_zone.kind
CONVERTED = IssueKind(
    "time-on-venue-clock",
    "repair",
    "A time in UTC was rewritten on the venue’s clock, for the same instant.",
    "Une heure UTC a été réécrite à l’heure du lieu, pour le même instant.",
)
NO_ZONE = IssueKind(
    "time-without-zone",
    "doubt",
    "A time has no offset from UTC, and none could be given for sure; it is read as local time.",
    "Une heure n’a pas de décalage UTC, et aucun n’a pu être établi ; elle est lue comme heure locale.",
)
SUSPECT = IssueKind(
    "time-suspect-offset",
    "doubt",
    "A start time’s offset from UTC is not the venue’s on that date, so the event may be shown at the wrong hour.",
    "Le décalage UTC d’une heure de début n’est pas celui du lieu à cette date : l’heure pourrait être fausse.",
)
ZONE_DISAGREES = IssueKind(
    "time-zone-disagrees",
    "doubt",
    "The time zone that the source sets was used, but the venue’s address is in another. See place-timezones.",
    "Le fuseau horaire fixé par la source a été utilisé, mais l’adresse du lieu est dans un autre. Voir "
    "place-timezones.",
)
IMPLAUSIBLE = IssueKind(
    "time-relabel-implausible",
    "doubt",
    "relabel-offsets moved many of the site’s events to between 23:00 and 05:00. The site’s offsets may be right.",
    "relabel-offsets a déplacé bien des événements entre 23 h et 5 h. Les décalages du site sont peut-être exacts.",
)

MIN_EVENTS = 3
MIN_SHARE = 0.9
MAX_AT_NIGHT = 0.25
"""The share of relabelled events that may really start at night."""
_DEAD_OF_NIGHT = range(1, 6)
_EVENING = range(18, 22)
_FAR_FROM_UTC = timedelta(hours=3)

Located = list[tuple[Node, VenueZone]]


def add_offsets(events: Located) -> Iterator[Issue]:
    """Gives local times their final venue's offset. An override may have moved an event since it was given one."""
    for event, venue in events:
        for name in TIMES:
            for value in timed(event, name):
                if written_offset(value) and ZONE_ADDED.code not in value.origin.repairs:
                    continue
                moment, zones = when(value), [venue.zone] if venue.zone else venue.possible
                if moment.tzinfo and (not zones or any(fits(moment, zone) for zone in zones)):
                    continue
                local = venue.zone and with_offset(moment, venue.zone)
                if local or moment.tzinfo:
                    yield retime(event, name, value, local or moment.replace(tzinfo=None), ZONE_ADDED)


def convert_from_utc(events: Located) -> list[Issue]:
    """Rewrites true UTC on the venue's clock, and doubts the starts whose offset is not the venue's."""
    is_mislabelled, issues = _is_utc_mislabelled(events), []
    for event, venue in events:
        starts = timed(event, "startDate")
        suspects = [start for start in starts if _is_suspect(start, venue, is_mislabelled)]
        if not event.groups_others:
            issues += [issue_about(event, "startDate", start, SUSPECT) for start in suspects]
        if venue.zone and not suspects:
            for name in TIMES:
                for value in (value for value in timed(event, name) if written_offset(value) == "Z"):
                    if (local := when(value).astimezone(venue.zone)).utcoffset() and len(f"{local:%z}") == len("-0500"):
                        issues.append(retime(event, name, value, local, CONVERTED))
    return issues


def doubt_zones(events: Located) -> Iterator[Issue]:
    for event, venue in events:
        floating = ((name, value) for name in TIMES[:2] for value in timed(event, name) if not written_offset(value))
        if found := next(floating, None):
            yield issue_about(event, *found, NO_ZONE)
        for start in timed(event, "startDate"):
            moment = when(start)
            if venue.zone and venue.contradicts_setting(moment) and moment.tzinfo and fits(moment, venue.zone):
                yield issue_about(event, "startDate", start, ZONE_DISAGREES, ", ".join(map(str, venue.possible)))


def doubt_relabelling(events: Located) -> list[Issue]:
    relabelled = [
        (event, start)
        for event, _ in events
        for start in timed(event, "startDate")
        if relabel_offsets.kind.code in start.origin.repairs and not event.groups_others
    ]
    moved = [(event, start) for event, start in relabelled if _is_night(when(start)) and not _was_night(start)]
    if len(moved) <= MAX_AT_NIGHT * len(relabelled):
        return []
    share = f"{len(moved)}/{len(relabelled)}"
    return [issue_about(event, "startDate", start, IMPLAUSIBLE, share) for event, start in moved]


def _is_night(moment: datetime) -> bool:
    return not 5 <= moment.hour < 23 or f"{moment:%H:%M}" == "05:00"


def _was_night(start: Text) -> bool:
    """Returns whether the instant that the site states is at night at the venue too, as a late show's would be."""
    stated = datetime.fromisoformat(id_text(start))
    return _is_night(stated.astimezone(when(start).tzinfo)) if stated.utcoffset() else False


def _is_suspect(start: Text, venue: VenueZone, is_utc_mislabelled: bool) -> bool:
    offset, moment = written_offset(start), when(start)
    judge = venue.judge_of(moment) if offset else None
    zones = [judge] if judge else venue.possible
    if not offset or not zones:
        return False
    if offset != "Z":
        return not any(fits(moment, zone) for zone in zones)
    if is_utc_mislabelled and start.origin.is_markup:
        return all(abs(moment.astimezone(zone).utcoffset() or timedelta(0)) >= _FAR_FROM_UTC for zone in zones)
    # True UTC is right anywhere. By itself, it is in doubt only when it puts a show in the dead of night.
    return all(moment.astimezone(zone).hour in _DEAD_OF_NIGHT for zone in zones)


def _is_utc_mislabelled(events: Located) -> bool:
    """Returns whether nearly all times in UTC read as an evening just as they are written."""
    starts = (start for event, _ in events if not event.groups_others for start in timed(event, "startDate"))
    clocks = [when(start) for start in starts if written_offset(start) == "Z" and start.origin.is_markup]
    return is_habit(sum(clock.hour in _EVENING for clock in clocks), len(clocks))


def is_habit(count: int, total: int, share: float = MIN_SHARE) -> bool:
    """Returns whether enough of a site's events do something to show that the site always does."""
    return count >= max(MIN_EVENTS, share * total)
