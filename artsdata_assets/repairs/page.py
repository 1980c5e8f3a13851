"""Repairs a page's canonical markup, or the values of one property."""

from dataclasses import replace
from datetime import datetime

from artsdata_assets.model.entities import Value, innermost_first
from artsdata_assets.model.graph import Entity, ReadEvent, RepairedPage
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.markup import Block, PageContext, Sighting
from artsdata_assets.model.origins import Origin
from artsdata_assets.repairs.custom import CustomUpdate
from artsdata_assets.repairs.entity_builder import EntityBuilder
from artsdata_assets.repairs.entity_rules import apply_rules
from artsdata_assets.repairs.json_values import JsonNode
from artsdata_assets.repairs.languages import primary_language
from artsdata_assets.repairs.rule_context import RuleContext
from artsdata_assets.sources.settings.repairs import RepairSettings


def repair_page(
    url: str,
    entities: list[Block],
    context: PageContext,
    settings: RepairSettings,
    *,
    crawled: datetime,
    update: CustomUpdate | None = None,
) -> RepairedPage:
    """Returns a page's repaired entities. `crawled` is when the page was served. Only a failing `update` raises."""
    language = primary_language(context.language)
    builder = EntityBuilder(url, context.base, language)
    left_out: list[Entity] = []

    def repaired(blocks: list[Block]) -> tuple[list[Entity], list[Issue]]:
        builder.issues = []
        roots = builder.read(blocks)
        page = RuleContext(settings, crawled, language, list(innermost_first(roots)))
        roots, issues, unwanted = apply_rules(roots, page, url)
        left_out.extend(unwanted)
        if update and roots:
            roots, update_issues = update.apply(roots, url)
            issues += update_issues
        # A node that several others refer to comes once for each, and so would its issues.
        return roots, list(dict.fromkeys(builder.issues + issues))

    roots, issues = repaired([block for block in entities if not _is_read(block, context)])
    read_events = []
    # Each is repaired alone, so that one that is never published leaves no value and no issue behind.
    for block in (block for block in entities if _is_read(block, context)):
        events, own_issues = repaired([block])
        sighting = block.sighting or Sighting()
        read_events += [ReadEvent(event, block.syntax, block.sure, sighting, own_issues) for event in events]
    return RepairedPage(
        url,
        roots,
        issues,
        language=language or None,
        alternates=context.alternates,
        tags=context.tags,
        furniture=[*builder.furniture],
        is_feed=context.is_feed,
        linked_from=context.linked_from,
        read_events=read_events,
        left_out=left_out,
        site_names=list(dict.fromkeys(builder.site_names)),
        shown_times=context.shown_times,
        outdated_names=context.outdated_names,
    )


def _is_read(block: Block, context: PageContext) -> bool:
    """Returns True for an event that was read without markup, or in a calendar that the crawler found by itself."""
    return block.sighting is not None or not block.sure or bool(context.linked_from and block.syntax == "iCalendar")


def repair_values(
    holder: JsonNode, name: str, origin: Origin, context: PageContext, timezone: str | None = None
) -> tuple[list[Value], list[Issue]]:
    """Returns the repaired values of one property, and their issues, which name no page and no entity.

    `holder` is a canonical node with just that property and its owner's types, on which the rules depend.
    """
    language = primary_language(context.language)
    builder = EntityBuilder(context.base, context.base, language)
    entity = builder.entity(holder, origin) or Entity([], {})
    rules = RuleContext(RepairSettings(timezone=timezone), None, language, list(innermost_first([entity])))
    issues = builder.issues + apply_rules([entity], rules, "")[1]
    about_values = (issue for issue in issues if issue.entity != entity.key or issue.property in ("", name))
    return entity.properties.get(name, []), [replace(issue, page="", entity="") for issue in about_values]
