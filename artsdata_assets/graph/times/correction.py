"""Corrects the times on a site's pages, before their events are merged."""

from collections.abc import Iterator, Sequence
from datetime import date
from typing import NamedTuple

from artsdata_assets.graph.filling.supplied import Supplier
from artsdata_assets.graph.identity.minting import NO_SITE
from artsdata_assets.graph.templates import Template
from artsdata_assets.graph.times.offsets import ZONE_ADDED
from artsdata_assets.graph.times.schedules import Schedules
from artsdata_assets.graph.times.shown_times import correct_by_pages
from artsdata_assets.graph.times.stated import StatedEvent, editable, named_events
from artsdata_assets.graph.times.venue_zones import SiteZones, event_at
from artsdata_assets.model.entities import innermost_first, listed
from artsdata_assets.model.graph import Entity, Graph, RepairedPage
from artsdata_assets.model.origins import Origin
from artsdata_assets.repairs.rule_context import RuleContext
from artsdata_assets.repairs.time_values import TIMES, timed, when, written_offset
from artsdata_assets.repairs.times import relabel_offsets, remove_placeholder_times
from artsdata_assets.repairs.tracing import traced
from artsdata_assets.repairs.zones import with_offset
from artsdata_assets.sources.settings.repairs import RepairSettings


class Corrected(NamedTuple):
    pages: list[RepairedPage]
    depends_on_day: bool


def correct_times(
    pages: Sequence[RepairedPage], settings: RepairSettings, template: Template | None, today: date
) -> Corrected:
    """Returns copies of the pages with schedules expanded, times checked against the page, and offsets added."""
    copies = [editable(page) for page in pages]
    usual = _at_template_venue(template)
    found = []
    for page in sorted(copies, key=lambda page: page.url):
        context = RuleContext(settings, None, "", list(innermost_first(page.entities)))
        for entity, name in named_events(page.entities):
            is_located = "location" in entity.properties or context.venues(entity)
            found.append((entity, name, page, context, entity if is_located else usual))
    zones = SiteZones((located, context) for *_, context, located in found)
    schedules, events = Schedules(today), []
    for entity, name, page, context, located in found:
        events.append(StatedEvent(entity, page, name, zones.of(located, context)))
        if "eventSchedule" in entity.properties:
            schedules.expand(events[-1], context)
            _follow_settings(events[-1], context)
    if settings.relabel_offsets != []:
        correct_by_pages([*events, *_in_site_data(copies, zones, usual, settings)])
    for event in events:
        _add_offsets(event)
    return Corrected(copies, schedules.depends_on_day)


def _in_site_data(
    pages: list[RepairedPage], zones: SiteZones, usual: Entity, settings: RepairSettings
) -> Iterator[StatedEvent]:
    """Yields the events of scripts and calendar links, which have the same faults as markup."""
    context = RuleContext(settings, None, "", [])
    for page in sorted((page for page in pages if not page.is_feed), key=lambda page: page.url):
        for read in (read for read in page.read_events if read.sighting.is_data):
            for entity, name in named_events([read.entity]):
                venue = zones.of(entity if "location" in entity.properties else usual, context)
                yield StatedEvent(entity, page, name, venue, read)


def _at_template_venue(template: Template | None) -> Entity:
    """Returns an event at the venue that those with none will inherit."""
    graph: Graph = {}
    if not template or "location" not in template.values:
        return event_at(graph, [])
    supplier = Supplier(graph, NO_SITE, None, Origin("template"))
    return event_at(graph, supplier.supply("_:event", ["Event"], "location", template.values["location"], None).values)


def _follow_settings(event: StatedEvent, context: RuleContext) -> None:
    """Applies the source's rules to the dates of a schedule, which were no start dates when their page was repaired."""
    for rule in (relabel_offsets, remove_placeholder_times):
        if result := rule.examine(event.entity, context):
            changes = traced(event.entity, result.properties, rule.kind, keeps_ids=True)
            event.entity.properties.update((name, values) for name, values in changes.items() if values)
            event.report(rule.kind, "startDate", result.value, result.result)


def _add_offsets(event: StatedEvent) -> None:
    """Gives an offset to local times now, so that they are found equal to the same instant in UTC."""
    if not (zone := event.venue.zone):
        return
    for name in TIMES:
        floating = [value for value in timed(event.entity, name) if not written_offset(value)]
        if changes := [(value, local) for value in floating if (local := with_offset(when(value), zone))]:
            for value, local in changes:
                event.change(name, value, local, ZONE_ADDED)
            event.report(ZONE_ADDED, name, listed(floating[:12]), listed(timed(event.entity, name)[:12]))
