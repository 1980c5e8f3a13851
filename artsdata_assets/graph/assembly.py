"""From pages to a graph of what they state: each thing once, under a lasting id."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from artsdata_assets.extract.registry import trust_of
from artsdata_assets.graph.identity.ids import Identifier
from artsdata_assets.graph.identity.memory import Memory
from artsdata_assets.graph.identity.signatures import Signature, signature_of
from artsdata_assets.graph.integrity import NODE_ORPHANED, add_links, link_back
from artsdata_assets.graph.merging.detail_pages import DetailPages, PageRelevance
from artsdata_assets.graph.merging.distinguishing_keys import KeyReader
from artsdata_assets.graph.merging.entities import match_entities, match_translations, stands_alone
from artsdata_assets.graph.merging.longer_titles import match_longer_titles
from artsdata_assets.graph.merging.mentions import Mentions
from artsdata_assets.graph.merging.model import Mention
from artsdata_assets.graph.merging.node_writer import NodeWriter
from artsdata_assets.graph.merging.opening_nights import keep_opening_nights
from artsdata_assets.graph.merging.performances import match_parents, match_performances
from artsdata_assets.graph.merging.run_offers import keep_on_series
from artsdata_assets.graph.merging.series import group_in_series, mark_series
from artsdata_assets.graph.merging.things import Barriers, Thing, things_of
from artsdata_assets.graph.merging.twin_series import unite_twin_series
from artsdata_assets.graph.merging.venues import Venues
from artsdata_assets.model.graph import Graph, Link, RepairedPage
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.origins import MAX_PAGES, Origin
from artsdata_assets.vocabulary import DERIVED_FROM


@dataclass(slots=True)
class Assembly:
    graph: Graph
    memory: Memory
    issues: list[Issue]
    """Those of the pages too, which now name their entities by id."""
    page_of: dict[str, str]
    """For each thing, the page that says most about it."""
    own_page: dict[str, str]
    """For each event that has one, the page that can stand as its `url`. A feed cannot."""
    sole_pages: dict[str, list[RepairedPage]]
    """For each event, the pages that are about its show and nothing else."""
    merged: dict[str, set[str]]
    """For each thing that was several in the last build, their ids."""


def assemble(
    pages: Sequence[RepairedPage], site: str, memory: Memory, today: date, barriers: Barriers = lambda _: {}
) -> Assembly:
    """Merges the pages' entities and gives them ids. `barriers` keeps apart what a steward said is different."""
    issues = [issue for page in sorted(pages, key=lambda page: page.url) for issue in page.issues]
    mentions = Mentions(pages, issues)
    keys = KeyReader(mentions)
    venues = Venues(mentions, keys)
    match_entities(mentions, keys, barriers)
    for event in things_of(mentions.events):
        event.barriers |= barriers(event.mentions[0])
    mark_series(mentions)
    keep_opening_nights(mentions, venues)
    match_performances(mentions, venues)
    match_longer_titles(mentions, venues)
    match_parents(mentions, venues)
    detail_pages = DetailPages(mentions.events)
    group_in_series(mentions, venues, detail_pages, issues)
    unite_twin_series(mentions)
    keep_on_series(mentions.events, issues)
    events = things_of(mentions.events)

    def signed(things: list[Thing]) -> dict[Thing, Signature]:
        for thing in things:
            _rank_mentions(thing, detail_pages, keys, mentions.language)
        return {thing: signature_of(thing, keys, venues, detail_pages) for thing in things}

    # An event's id must not depend on whether another event has had its venue translated.
    signatures = signed(events)
    match_translations(events, mentions, keys)
    signatures |= signed(things_of(mentions.others))
    identifier = Identifier(site, memory, today, issues)
    remembered = identifier.identify(signatures)
    things = list(signatures)

    writer = NodeWriter(mentions, identifier.mint, issues)
    for thing in things:
        node = writer.write(thing)
        add_links(node, DERIVED_FROM, [Link(page) for page in _sources(thing, mentions)])
        add_links(node, "subEvent", [Link(night.id, _origin_of(night).derived()) for night in thing.performances])
    for name in ("superEvent", "subEvent"):
        link_back(writer.graph, (writer.graph[event.id] for event in events), name)
    own = {event: mention for event in events if (mention := detail_pages.own_mention(event))}
    return Assembly(
        writer.graph,
        remembered,
        [_located(issue, writer.ids) for issue in issues + _orphans(mentions)],
        page_of={thing.id: thing.mentions[0].page.url for thing in things},
        own_page={event.id: mention.page.url for event, mention in own.items() if not _is_in_feed(mention)},
        sole_pages={event.id: _sole_pages(event, detail_pages) for event in own},
        merged=identifier.merged,
    )


def _rank_mentions(thing: Thing, detail_pages: DetailPages, keys: KeyReader, language: str) -> None:
    """Sorts mentions by trust: an event's own page comes first, and for anything else, what is said most often.

    A venue's plain name comes before one with a town or a price after it.
    """

    def distrust(mention: Mention) -> tuple[object, ...]:
        standing = detail_pages.relevance(mention) if mention.family == "Event" else -len(mention.entities)
        detail = -len(mention.properties)
        has_suffix = mention.family == "Place" and any(name.has_suffix for name in keys.venue_names(mention))
        return has_suffix, standing, -trust_of(mention.syntax), mention.language != language, detail, mention.page.url

    if len(thing.mentions) > 1:
        thing.mentions.sort(key=distrust)


def _is_in_feed(mention: Mention) -> bool:
    """Looks at the reader too, as a page from the action's state may be from before feeds were marked."""
    return mention.page.is_feed or mention.syntax == "iCalendar"


def _origin_of(thing: Thing) -> Origin:
    return thing.mentions[0].entities[0].origin


def _located(issue: Issue, ids: dict[tuple[str, str], str]) -> Issue:
    """Replaces an entity's key by its node's id, or by nothing if the entity was left out."""
    return replace(issue, entity=ids.get((issue.page, issue.entity), "")) if issue.entity.startswith("#") else issue


def _sources(thing: Thing, mentions: Mentions) -> list[str]:
    if thing.family == "Event":
        return sorted({mention.page.linked_from or mention.page.url for mention in thing.mentions})
    alone = (mention for mention in thing.mentions if mention in mentions.top_level and stands_alone(mention))
    return sorted({page for mention in alone for page in mentions.top_level[mention]})[:MAX_PAGES]


def _orphans(mentions: Mentions) -> list[Issue]:
    loose = (mention for mention in mentions.top_level if not stands_alone(mention))
    return [
        NODE_ORPHANED.at(mention.page.url, mention.text("name") or mention.text("url"), where=" ".join(mention.types))
        for mention in loose
        if mention.id not in mentions.referenced and len(mentions.by_id.get(mention.id or "", ())) <= 1
    ]


def _sole_pages(event: Thing, detail_pages: DetailPages) -> list[RepairedPage]:
    def is_sole(mention: Mention) -> bool:
        relevance = detail_pages.relevance(mention)
        # An `og:title` that does not name the event shows that the tags speak of something else.
        return detail_pages.is_alone(mention) and (
            relevance is PageRelevance.OWN or (relevance is PageRelevance.ALONE and "og:title" not in mention.page.tags)
        )

    return [mention.page for mention in event.mentions if mention.page.tags and is_sole(mention)]
