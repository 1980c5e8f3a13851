"""Reads a file that was published earlier, such as the Ruby action's, as if it were the site's pages.

It then goes through the same repairs, merging and signatures as a crawl, and so can be compared with one.
"""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime

from artsdata_assets.extract.canonical import canonical_entities
from artsdata_assets.graph.assembly import assemble
from artsdata_assets.graph.filling.series import complete_series
from artsdata_assets.graph.identity.memory import Memory
from artsdata_assets.graph.identity.minting import NO_SITE
from artsdata_assets.graph.serialize import to_jsonld
from artsdata_assets.graph.site_repairs import repair_site
from artsdata_assets.graph.times.correction import correct_times
from artsdata_assets.graph.times.settling import settle_times
from artsdata_assets.model.entities import innermost_first
from artsdata_assets.model.graph import Graph, Link, Node, RepairedPage, Text
from artsdata_assets.model.markup import Block, Markup, PageContext
from artsdata_assets.repairs import repair_page
from artsdata_assets.sources.model import Source
from artsdata_assets.vocabulary import DERIVED_FROM, Family, family

MAX_PAGES_PER_NODE = 10

_MINTED = re.compile(r"^_:|/(?:genid|temporary)/[\w-]*$")
_OPEN_GRAPH = re.compile(r"https?://ogp\.me/|(?:og|fb|article|place|product|profile|twitter):")
_FORMER_ID = "urn:artsdata-assets:former-id"
"""Carries a node's id in the file through merging."""


@dataclass(frozen=True)
class Replay:
    graph: Graph
    memory: Memory
    former_ids: dict[str, list[str]]
    """For each event, place, organization and person of the graph, its ids in the file."""


def replay(published: Graph, source: Source, memory: Memory, today: date) -> Replay:
    """Returns what we make of a published graph. Things that `memory` knows take the ids that it has for them."""
    site = source.site or NO_SITE
    pages = [_repaired(url, nodes, published, source) for url, nodes in _Pages(published, f"{site}/").nodes.items()]
    assembly = assemble(correct_times(repair_site(pages, source), source, None, today).pages, site, memory, today)
    former_ids = {}
    for node in assembly.graph.values():
        ids = node.texts(_FORMER_ID) + ([node.id] if node.id in published else [])
        node.properties.pop(_FORMER_ID, None)
        if node.family:
            former_ids[node.id] = list(dict.fromkeys(ids))
    settle_times(assembly.graph, source)
    complete_series(assembly.graph)
    return Replay(assembly.graph, assembly.memory, former_ids)


def is_minted(node_id: str) -> bool:
    """Returns True for an id that stands for a blank node of the site's."""
    return bool(_MINTED.search(node_id))


def family_in_file(node: Node) -> Family | None:
    """Returns a node's family, even if its types are spelled with https."""
    return family(name.removeprefix("https://schema.org/") for name in node.types)


class _Pages:
    """Sorts a graph's nodes by the pages that stated them. Only top-level nodes name their page."""

    def __init__(self, graph: Graph, home: str) -> None:
        self.nodes: dict[str, Graph] = defaultdict(dict)
        self._graph = graph
        self._placed: set[str] = set()
        for node in graph.values():
            for url in _urls(node, DERIVED_FROM)[:MAX_PAGES_PER_NODE]:
                self._add(url, node)
        # The action names no page for an event whose id is its URL, nor for what a deleted duplicate left behind.
        for node in sorted(graph.values(), key=lambda node: family_in_file(node) != "Event"):
            if node.id not in self._placed and (kind := family_in_file(node)):
                self._add(next(iter(_urls(node, "url")), home) if kind == "Event" else home, node)

    def _add(self, url: str, root: Node) -> None:
        page, pending = self.nodes[url], [root]
        while pending:
            if (node := pending.pop()).id not in page:
                page[node.id] = stated = self._as_stated(node)
                self._placed.add(node.id)
                pending += self._nested(stated)

    def _as_stated(self, node: Node) -> Node:
        """Returns a node without what the action added. A repeat leaves its links out, to keep the work linear."""
        is_whole = family_in_file(node) == "Event" or (not family_in_file(node) and is_minted(node.id))
        is_repeat = node.id in self._placed and not is_whole
        properties = {
            name: values
            for name, values in node.properties.items()
            if name != DERIVED_FROM
            and not _OPEN_GRAPH.match(name)
            and not (is_repeat and not name.endswith(("address", "url")) and any(self._targets(values)))
        }
        return Node(node.id, node.types, properties)

    def _nested(self, node: Node) -> Iterator[Node]:
        for values in node.properties.values():
            for target in self._targets(values):
                is_elsewhere = target.id in self._placed or DERIVED_FROM in target.properties
                if not (family_in_file(target) == "Event" and is_elsewhere):
                    yield target

    def _targets(self, values: list[Text | Link]) -> Iterator[Node]:
        return (self._graph[value.iri] for value in values if isinstance(value, Link) and value.iri in self._graph)


def _urls(node: Node, name: str) -> list[str]:
    return [text for text in node.texts(name) if text.startswith(("http://", "https://"))]


def _repaired(url: str, nodes: Graph, published: Graph, source: Source) -> RepairedPage:
    """Returns a page of these nodes. The source's SPARQL update is not run, as the file shows its result."""
    context = PageContext(url, _language(nodes))
    entities, _ = canonical_entities(Markup([Block("JSON-LD", json.loads(to_jsonld(nodes)))], context), url)
    page = repair_page(url, entities, context, source, crawled=datetime.now(UTC))
    for entity in innermost_first(page.entities):
        if entity.id in published and entity.properties and not entity.id.startswith("_:"):
            entity.properties[_FORMER_ID] = [Link(entity.id)]
            # Namesakes with different ids would be kept apart. Events need theirs, for links between pages.
            if is_minted(entity.id) and entity.family != "Event":
                entity.id = None
    return page


def _language(nodes: Graph) -> str | None:
    names = (name for node in nodes.values() for name in node.properties.get("name", ()))
    languages = Counter(name.language for name in names if isinstance(name, Text) and name.language)
    return max(languages, key=languages.__getitem__, default=None)
