"""An event's times, as far as its own page and the source's settings decide them. graph/times/ does the rest."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from artsdata_assets.model.entities import Value, is_dated, listed, literals
from artsdata_assets.model.graph import Entity, Text
from artsdata_assets.repairs.dates import DATE, DATE_TIME, TIME
from artsdata_assets.repairs.rule import RuleResult, rule
from artsdata_assets.repairs.rule_context import RuleContext
from artsdata_assets.repairs.time_values import TIMES, as_text, is_round, timed, when, written_offset
from artsdata_assets.repairs.zones import configured_zone, with_offset
from artsdata_assets.sources.settings.repairs import EVERY_NUMERIC_OFFSET

SERVED_WITHIN = timedelta(minutes=10)
LONGEST_PERFORMANCE = timedelta(days=31)
_LASTING_TYPES = frozenset({"EventSeries", "ExhibitionEvent", "Festival", "VisualArtsEvent", "CourseInstance"})


@rule(
    "date-and-time-joined",
    "repair",
    "A day and a time given apart, as startDate and startTime, were joined.",
    "Un jour et une heure donnés séparément, dans startDate et startTime, ont été réunis.",
    on="Event",
    needs="startTime",
)
def join_day_and_time(event: Entity, _: RuleContext) -> RuleResult | None:
    stated: list[Text] = []
    changes: dict[str, list[Value]] = {}
    for day_name, time_name in (("startDate", "startTime"), ("endDate", "endTime")):
        parts = literals(event, day_name) + literals(event, time_name)
        if [part.datatype for part in parts] == [DATE, TIME] and time_name in event.properties:
            stated += parts
            changes |= {day_name: [Text(f"{parts[0].text}T{parts[1].text}", datatype=DATE_TIME)], time_name: []}
    joined = [value for values in changes.values() for value in values]
    return RuleResult(listed(stated), listed(joined), changes) if changes else None


@rule(
    "date-is-now",
    "drop",
    "A date was the moment at which the page was served, not that of the event, and was left out.",
    "Une date correspondait au moment où la page a été servie, et non à celui de l’événement : elle a été écartée.",
    on="Event",
    needs="startDate",
)
def drop_moment_of_serving(event: Entity, page: RuleContext) -> RuleResult | None:
    if not page.crawled or not any(_is_moment_of_serving(start, page.crawled) for start in timed(event, "startDate")):
        return None
    # An end that a site works out from such a start is as unreal, whatever its hour.
    return _retimed(event, lambda value: None if not is_round(when(value)) else value, ("startDate", "endDate"))


@rule(
    "date-missing",
    "doubt",
    "An event has no usable start date.",
    "Un événement n’a pas de date de début utilisable.",
    on="Event",
)
def doubt_missing_start(event: Entity, _: RuleContext) -> RuleResult | None:
    return None if is_dated(event) else RuleResult(listed([event]), about="startDate")


@rule(
    "time-relabelled",
    "repair",
    "An offset from UTC that the site gets wrong was replaced by the venue’s, keeping the time on the clock.",
    "Un décalage UTC erroné sur ce site a été remplacé par celui du lieu, sans changer l’heure affichée.",
    on="Event",
    keeps_ids=True,
)
def relabel_offsets(event: Entity, page: RuleContext) -> RuleResult | None:
    wrong = page.settings.relabel_offsets
    if not wrong or not (zone := configured_zone(event, page)):
        return None

    def relabelled(value: Text) -> Text:
        offset = written_offset(value)
        return (
            _in_zone(value, zone) if offset in wrong or (len(offset) > 1 and EVERY_NUMERIC_OFFSET in wrong) else value
        )

    return _retimed(event, relabelled)


@rule(
    "time-placeholder",
    "repair",
    "A time that the site writes when it does not know the time was removed, leaving the day.",
    "Une heure que le site inscrit quand il ne la connaît pas a été retirée, pour ne garder que le jour.",
    on="Event",
    keeps_ids=True,
)
def remove_placeholder_times(event: Entity, page: RuleContext) -> RuleResult | None:
    placeholders = page.settings.placeholder_times
    if not placeholders:
        return None
    zone = configured_zone(event, page)
    starts = [start for start in timed(event, "startDate") if f"{_local(start, zone):%H:%M}" in placeholders]
    if not starts:
        return None
    # An end at midnight beside a real start is a real end.
    untimed_ends = [*placeholders, "23:59"] if starts == timed(event, "startDate") else []
    ends = [end for end in timed(event, "endDate") if f"{_local(end, zone):%H:%M}" in untimed_ends]
    days = {value: as_text(_local(value, zone).date()) for value in starts + ends}
    return _retimed(event, lambda value: days.get(value, value), ("startDate", "endDate"))


@rule(
    "time-zone-added",
    "repair",
    "A time with no offset from UTC was given that of the venue’s time zone on that date.",
    "Une heure sans décalage UTC a reçu celui du fuseau horaire du lieu à cette date.",
    on="Event",
    keeps_ids=True,
)
def add_zone(event: Entity, page: RuleContext) -> RuleResult | None:
    zone = configured_zone(event, page)
    return _retimed(event, lambda value: value if written_offset(value) else _in_zone(value, zone)) if zone else None


@rule(
    "date-end-not-after-start",
    "drop",
    "An end that is before the start, or at the same time, was left out.",
    "Une fin antérieure ou identique au début a été écartée.",
    on="Event",
    needs="endDate",
)
def drop_early_end(event: Entity, page: RuleContext) -> RuleResult | None:
    starts, ends = literals(event, "startDate"), literals(event, "endDate")
    zone = configured_zone(event, page)
    # With several starts, removing only some ends would pair the others with the wrong start.
    pairs = list(zip(starts, ends, strict=True)) if len(starts) == len(ends) else []
    if len(starts) == 1:
        early = [end for end in ends if ends_early(starts[0], end, zone)]
    else:
        early = ends if pairs and all(ends_early(start, end, zone) for start, end in pairs) else []
    left_out = set(early)
    return RuleResult(listed(early), "", {"endDate": [end for end in ends if end not in left_out]}) if early else None


@rule(
    "date-long-span",
    "doubt",
    "An event lasts more than a month, so it is probably a series whose dates are not stated.",
    "Un événement dure plus d’un mois : il s’agit probablement d’une série dont les dates ne sont pas indiquées.",
    on="Event",
    needs="endDate",
)
def doubt_long_span(event: Entity, _: RuleContext) -> RuleResult | None:
    starts, ends = literals(event, "startDate"), literals(event, "endDate")
    if len(starts) != 1 or len(ends) != 1 or when(ends[0]).date() - when(starts[0]).date() <= LONGEST_PERFORMANCE:
        return None
    is_explained = _LASTING_TYPES.intersection(event.types) or {"subEvent", "eventSchedule"} & event.properties.keys()
    return None if is_explained else RuleResult(f"{starts[0].text} – {ends[0].text}")


def _local(value: Text, zone: ZoneInfo | None) -> datetime:
    """Returns what the venue's clock shows. Only true UTC needs converting."""
    return when(value).astimezone(zone) if zone and written_offset(value) == "Z" else when(value)


def _in_zone(value: Text, zone: ZoneInfo) -> Text:
    local = with_offset(when(value), zone)
    return as_text(local) if local else value


def _retimed(event: Entity, retime: Callable[[Text], Text | None], names: tuple[str, ...] = TIMES) -> RuleResult | None:
    """Returns the result that replaces each timed value by what `retime` makes of it."""
    changed = {old: new for name in names for old in timed(event, name) if (new := retime(old)) != old}
    if not changed:
        return None
    properties: dict[str, list[Value]] = {
        name: [new for old in literals(event, name) if (new := changed.get(old, old))] for name in names
    }
    return RuleResult(listed(changed), listed(filter(None, changed.values())), properties)


def _is_moment_of_serving(start: Text, crawled: datetime) -> bool:
    moment = when(start)
    if is_round(moment):
        return False
    lead = moment.replace(tzinfo=moment.tzinfo or UTC) - crawled.astimezone(UTC)
    # The server's zone may be unstated or misstated, which puts its clock whole half hours away from ours.
    half_hour = timedelta(minutes=30)
    drift = min(lead % half_hour, -lead % half_hour)
    is_edge_of_hour = f"{moment:%M:%S}" in ("00:01", "01:00", "59:00", "59:59")
    is_our_clock = abs(lead) < timedelta(hours=14) and drift < timedelta(minutes=2) and not is_edge_of_hour
    return abs(lead) < SERVED_WITHIN or is_our_clock


def ends_early(start: Text, end: Text, zone: ZoneInfo | None) -> bool:
    if start.datatype == end.datatype == DATE_TIME:
        if bool(written_offset(start)) == bool(written_offset(end)):
            return when(end) <= when(start)
        return _local(end, zone).replace(tzinfo=None) <= _local(start, zone).replace(tzinfo=None)
    # A day alone covers all of that day. In an unknown zone, an evening start in UTC may be dated the day after.
    margin = timedelta(hours=12 if written_offset(start) == "Z" and not zone else 0)
    return _local(end, zone).date() < (_local(start, zone) - margin).date()


RULES = (
    join_day_and_time,
    drop_moment_of_serving,
    doubt_missing_start,
    relabel_offsets,
    remove_placeholder_times,
    add_zone,
    drop_early_end,
    doubt_long_span,
)
