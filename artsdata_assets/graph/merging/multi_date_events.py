"""A run is one show played several times. However a page writes it, each performance becomes a whole event."""

import re
from collections.abc import Collection
from dataclasses import replace
from datetime import datetime, timedelta
from functools import partial
from itertools import pairwise

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.graph.merging.model import Mention
from artsdata_assets.graph.merging.run_offers import give_offers
from artsdata_assets.model.graph import Text, repaired
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.moment import moment_of
from artsdata_assets.vocabulary import RANGES

RUN_SPLIT = IssueKind(
    "run-split",
    "repair",
    "One event had several start dates, so each became a performance of a series.",
    "Un événement avait plusieurs dates de début : chacune est devenue une représentation d'une série.",
)
END_UNPAIRED = IssueKind(
    "run-end-unpaired",
    "drop",
    "An event had several start dates, and it is not clear which of them this end date goes with.",
    "Un événement avait plusieurs dates de début, et on ne sait pas à laquelle se rapporte cette date de fin.",
)
STARTS_CLOSE = IssueKind(
    "run-starts-close",
    "doubt",
    "Two start times of one event are so close that the second may be the end of the first.",
    "Deux heures de début d'un même événement sont si proches que la seconde est peut-être une heure de fin.",
)
PLACES_PAIRED = IssueKind(
    "run-places-paired",
    "doubt",
    "One event had as many locations as start dates. They were paired in the order of the page.",
    "Un événement avait autant de lieux que de dates de début. Ils ont été associés dans l'ordre de la page.",
)
PERFORMANCE_COMPLETED = IssueKind(
    "performance-completed",
    "repair",
    "A performance lacked details that its series gives, and took them from it.",
    "Il manquait à une représentation des détails que donne sa série : elle les a repris.",
)
NIGHTS_GATHERED = IssueKind(
    "run-nights-gathered",
    "repair",
    "An event lists its dates under a property that schema.org does not have. They were read as its subEvent.",
    "Un événement énumère ses dates sous une propriété inconnue de schema.org. Elles ont été lues comme ses subEvent.",
)
LOCATED = IssueKind(
    "location-from-venue",
    "repair",
    "An event with no location is listed under a venue, and was given that venue.",
    "Un événement sans lieu est énuméré sous une salle : il a reçu cette salle.",
)

CLOSE = timedelta(minutes=90)
OF_ONE_NIGHT = frozenset({"startDate", "endDate", "doorTime"})
SHOW_PROPERTIES = ("name", "location", "description", "image", "url", "performer", "organizer", "inLanguage")
"""What the performances of a show have in common."""
OF_EVERY_NIGHT = (*SHOW_PROPERTIES, "eventStatus", "eventAttendanceMode")
"""What a show passes down to its nights. Not offers: the price of a series may be that of all its nights."""
_OTHER_SHOWS = re.compile("related|similar|recommend|suggest|parent|super|sale", re.IGNORECASE)


def split_run(event: Mention, label: str, issues: list[Issue]) -> list[Mention]:
    """Returns one mention per start date. They share the event's id, or else `label`, which later joins them."""
    starts = event.literals("startDate")
    if len(starts) < 2 or len(set(starts)) < 2 or "subEvent" in event.properties:
        return [event]
    issue = partial(IssueKind.at, entity=event.key, where=event.text("name"))
    page = event.page.url
    issues.append(issue(RUN_SPLIT, page, ", ".join(start.text for start in starts), len(starts), property="startDate"))
    ends = _paired(starts, event.literals("endDate"))
    unpaired = set(event.literals("endDate")).difference(ends)
    issues += [issue(END_UNPAIRED, page, text, property="endDate") for text in sorted(end.text for end in unpaired)]
    if not any(ends) and (close := _close_starts(starts)):
        issues.append(issue(STARTS_CLOSE, page, close, property="startDate"))
    doors = _door_times(event, starts)
    own: dict[str, list[Text | None]] = {"startDate": [*starts], "endDate": ends, "doorTime": doors}
    types = [kind for kind in event.types if kind != "EventSeries"] or ["Event"]
    shared = {key: values for key, values in event.properties.items() if not own.get(key) and key != "endDate"}
    performances = [replace(event, types=types, id=event.id or label, properties=dict(shared)) for _ in starts]
    for key, values in own.items():
        for performance, value in zip(performances, values, strict=False):
            if value:
                performance.properties[key] = (repaired(value, value, RUN_SPLIT),)
    give_offers(event, performances, issues, is_tour=_pair_places(event, performances, issues))
    return performances


def _paired(starts: list[Text], ends: list[Text]) -> list[Text | None]:
    """Returns each start's end: in order of time if no two then overlap, else where a day has one of each."""
    if len(starts) == len(ends):
        in_order = [sorted(texts, key=lambda text: moment_of(text.text).key) for texts in (starts, ends)]
        pairs = list(zip(*in_order, strict=True))
        timeline = [moment_of(text.text) for pair in pairs for text in pair]
        if not any(later.precedes(earlier) for earlier, later in pairwise(timeline)):
            return list(map(dict(pairs).get, starts))
    ends_by_day = grouped(ends, _day)
    end_of = {
        start: end
        for day, (start, *later_starts) in grouped(starts, _day).items()
        for end in ends_by_day.get(day, ())
        if not later_starts and len(ends_by_day[day]) == 1 and not moment_of(end.text).precedes(moment_of(start.text))
    }
    return list(map(end_of.get, starts))


def _day(text: Text) -> str:
    return moment_of(text.text).day


def _door_times(event: Mention, starts: list[Text]) -> list[Text | None]:
    """Returns each start's door time, if they have dates. One without a date is for every performance."""
    dated = {_day(text): text for text in event.literals("doorTime") if moment_of(text.text).day}
    return [dated.get(_day(start)) for start in starts] if dated else []


def _close_starts(starts: list[Text]) -> str:
    clocks = sorted({moment_of(start.text).clock for start in starts} - {""})
    gaps = ((datetime.fromisoformat(b) - datetime.fromisoformat(a), f"{a}, {b}") for a, b in pairwise(clocks))
    return next((pair for gap, pair in gaps if gap <= CLOSE), "")


def _pair_places(event: Mention, performances: list[Mention], issues: list[Issue]) -> bool:
    """Gives each performance its own venue if the event lists one for each, and returns whether it does."""
    places = [place for place in event.nested("location") if place.family == "Place"]
    if len(places) != len(performances) or len(set(places)) == 1:
        return False
    names = ", ".join(place.text("name") for place in places)
    issues.append(PLACES_PAIRED.at(event.page.url, names, entity=event.key, property="location"))
    for performance, place in zip(performances, places, strict=True):
        performance.properties["location"] = (place,)
    return True


def gather_nights(show: Mention, issues: list[Issue]) -> None:
    """Makes sub-events of the dates that a show nests under a property that schema.org does not have."""

    def is_night(value: object) -> bool:
        return isinstance(value, Mention) and value.family == "Event" and value.title in ("", show.title)

    for name in [name for name in show.properties if name not in RANGES and not _OTHER_SHOWS.search(name)]:
        nights = show.nested(name)
        if show.title and all(map(is_night, show.properties[name])) and any(night.start.day for night in nights):
            show.properties["subEvent"] = (*show.properties.get("subEvent", ()), *show.properties.pop(name))
            issues.append(NIGHTS_GATHERED.at(show.page.url, name, "subEvent", entity=show.key, where=show.text("name")))


def complete_performances(event: Mention, issues: list[Issue]) -> None:
    """Completes the sub-events that have their parent's name, or none: these are its performances."""
    pairs = [(event, child) for child in event.nested("subEvent")]
    pairs += [(parent, event) for parent in event.nested("superEvent")]
    for parent, child in pairs:
        if parent.family == child.family == "Event" and child.title in ("", parent.title):
            parent.groups_others = True
            pass_down(parent, child, child.properties.keys(), issues)


def pass_down(show: Mention, night: Mention, known: Collection[str], issues: list[Issue]) -> None:
    """Gives a performance its show's kind, and the properties that are not `known` of it."""
    if night.types == ["Event"]:
        night.types = [kind for kind in show.types if kind not in ("EventSeries", "Festival")] or night.types
    if taken := [key for key in OF_EVERY_NIGHT if key in show.properties and key not in known]:
        kind = PERFORMANCE_COMPLETED
        for key in taken:
            values = show.properties[key]
            night.properties[key] = tuple(v if isinstance(v, Mention) else repaired(v, v, kind) for v in values)
        issues.append(kind.at(night.page.url, "", ", ".join(taken), entity=night.key, where=night.text("name")))


def locate_events(place: Mention, issues: list[Issue]) -> None:
    for event in place.nested("event"):
        if event.family == "Event" and "location" not in event.properties:
            event.properties["location"] = (place,)
            names = event.text("name"), place.text("name")
            issues.append(LOCATED.at(event.page.url, *names, entity=event.key, property="location"))
