"""Builds a source's graph from its repaired pages."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from msgspec.structs import replace

from artsdata_assets.compare.urls import id_apart_from, stated_id
from artsdata_assets.decisions.model import Decision
from artsdata_assets.decisions.overrides import from_overrides
from artsdata_assets.decisions.precedence import prevailing
from artsdata_assets.fetch.urls import origin
from artsdata_assets.graph.assembly import Assembly, assemble
from artsdata_assets.graph.completion import Completion
from artsdata_assets.graph.corrections.changed_decisions import redecided_ids, subjects_by_decision
from artsdata_assets.graph.corrections.separating import barriers_from
from artsdata_assets.graph.doubts import site_doubts
from artsdata_assets.graph.filling.home_venue import home_venue_of
from artsdata_assets.graph.filling.register_fills import Consult, with_carried
from artsdata_assets.graph.filling.series import complete_series
from artsdata_assets.graph.identity.memory import Memory
from artsdata_assets.graph.identity.minting import NO_SITE
from artsdata_assets.graph.identity.url_ids import replace_url_ids
from artsdata_assets.graph.integrity import without_orphans
from artsdata_assets.graph.limits import has_window, within_limits, within_window
from artsdata_assets.graph.non_events.sorting import without_non_events
from artsdata_assets.graph.site_repairs import repair_site
from artsdata_assets.graph.templates import Template
from artsdata_assets.graph.times.correction import correct_times
from artsdata_assets.graph.times.settling import settle_times
from artsdata_assets.graph.witnesses.weighing import weigh
from artsdata_assets.model.graph import Graph, Link, Node, RepairedPage, Text, events
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.origins import Origin
from artsdata_assets.model.suggestion import Suggestion
from artsdata_assets.sources.model import Source

__all__ = ["Build", "Memory", "build_graph"]

URL_ADDED = IssueKind(
    "url-from-page",
    "repair",
    "The event has no url, so it was given the address of its page.",
    "L'événement n'a pas d'url : il a reçu l'adresse de sa page.",
)


@dataclass(slots=True)
class Build:
    graph: Graph
    issues: list[Issue]
    """Those of the repaired pages too."""
    memory: Memory
    suggestions: list[Suggestion]
    depends_on_day: bool
    """Whether the same pages may give another graph tomorrow."""
    left_out: list[Node]
    """What the site states and the graph omits on purpose, in whole or in part. No gate counts it as lost."""
    redecided: list[str] | None = None
    """If a decision was made or undone since the last build, the ids of the things that it is about."""


def build_graph(
    pages: Sequence[RepairedPage],
    source: Source,
    *,
    template: Template | None,
    memory: Memory,
    today: date,
    decisions: Sequence[Decision] = (),
    consult: Consult | None = None,
) -> Build:
    """Returns the graph of these pages. Ids are settled first, from the site's word, so no setting changes one.

    `decisions` come after the source's own `overrides`, and so win over them. `consult` asks the register.
    """
    own = _by_stated_ids([*from_overrides(source), *decisions], memory)
    decisions = prevailing(own)
    layouts = sorted({decision.layout for decision in decisions if decision.kind == "accept"} - {""})
    site = source.site or origin(min((page.url for page in pages), default=NO_SITE))
    pages, has_repeats = correct_times(repair_site(pages, source), source, template, today)
    pages, suggestions = weigh(pages, today, layouts)
    suggestions = without_non_events(suggestions, source)
    assembly = assemble(pages, site, memory, today, barriers_from(decisions, memory))
    completion = Completion(pages, source, site, template, memory, today)
    supplements = consult(completion.own_word(assembly, decisions)) if consult else {}
    decisions = prevailing(with_carried(own, supplements))
    corrections, issues, stated = completion.apply(assembly, decisions, supplements)
    issues += corrections.issues + settle_times(assembly.graph, source)
    graph, outside = within_window(without_orphans(assembly.graph), source, today)
    graph, trimmed = within_limits(graph, source, today)
    issues += outside + trimmed + complete_series(graph) + _add_urls(graph, assembly)
    corrections.remove_again(graph)
    graph = without_orphans(graph)
    left_out = [node for node in stated if node.id not in graph] + corrections.excused(graph) + _left_out_of(pages)
    home_venue = home_venue_of(decisions)
    if memory.has_home_venue and not home_venue:
        left_out += [event for event in events(graph) if "location" not in event.properties]
    published = replace_url_ids(graph, issues + site_doubts(graph), memory, assembly.page_of)
    left_out = [replace(node, id=id_apart_from(node.id)) if node.id in memory.url_ids else node for node in left_out]
    remembered = replace(
        corrections.remembered(assembly.memory),
        accepted_layouts=layouts,
        has_home_venue=bool(home_venue),
        url_ids=published.ids,
        decided=subjects_by_decision(decisions),
    )
    redecided = redecided_ids(published.graph, memory, remembered)
    if redecided is not None:
        redecided += (node.id for node in left_out if node.id in published.graph)
    return Build(
        published.graph,
        list(dict.fromkeys(published.issues)),
        remembered,
        suggestions,
        depends_on_day=has_repeats or has_window(source) or bool(trimmed),
        left_out=left_out + _no_longer_accepted(suggestions, memory),
        redecided=redecided,
    )


def _by_stated_ids(decisions: list[Decision], memory: Memory) -> list[Decision]:
    """Returns the decisions under the ids that things have until `replace_url_ids` gives them their published ones."""
    stated = {thing.id for thing in memory.things} if decisions else set()
    return [decision.with_ids(lambda key: key if key in stated else stated_id(key)) for decision in decisions]


def _left_out_of(pages: Sequence[RepairedPage]) -> list[Node]:
    """Returns a node with no id for each date of what the repairs left out."""
    nodes = []
    for entity in (entity for page in pages for entity in page.left_out):
        texts: dict[str, list[Text | Link]] = {
            name: [value for value in values if isinstance(value, Text)] for name, values in entity.properties.items()
        }
        dates = [{"startDate": [start]} for start in texts.get("startDate", ())]
        nodes += [Node("", entity.types, texts | one_date) for one_date in dates or [{}]]
    return nodes


def _no_longer_accepted(suggestions: list[Suggestion], memory: Memory) -> list[Node]:
    """Returns a node with no id for each event that is a suggestion again, as a steward undid its approval."""
    again = (suggestion for suggestion in suggestions if suggestion.layout in memory.accepted_layouts)
    return [Node("", ["Event"], {"name": [Text(found.name)], "startDate": [Text(found.start)]}) for found in again]


def _add_urls(graph: Graph, assembly: Assembly) -> list[Issue]:
    lacking = {key: page for key, page in assembly.own_page.items() if key in graph and not graph[key].text("url")}
    for event_id, page in lacking.items():
        graph[event_id].properties["url"] = [Link(page, Origin("derived", (page,)).after(URL_ADDED))]
    return [URL_ADDED.at(page, "", page, entity=event_id, property="url") for event_id, page in lacking.items()]
