"""Replaces each id that is also its node's `url`, which Artsdata calls a critical error.

This comes last, once every `url` is known. Until then, and in the id history, a thing has the id that the site gives
it. So its parts keep their ids, and what a steward wrote about it still applies.
"""

from dataclasses import replace
from typing import NamedTuple

from artsdata_assets.compare.authorities import identifier_at
from artsdata_assets.compare.urls import id_apart_from
from artsdata_assets.graph.identity.memory import Memory
from artsdata_assets.graph.integrity import PAGE_LINKS, add_links, references, relinked
from artsdata_assets.model.graph import Graph, Link, Node
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.vocabulary import DERIVED_FROM, RANGES

ID_IS_URL = IssueKind(
    "id-equals-url",
    "repair",
    "An @id was the same as the url, which Artsdata refuses, so a fragment was added. "
    "The webmaster should give this thing an @id of its own, such as the new one.",
    "Un @id était identique à l'url, ce qu'Artsdata refuse : une ancre y a été ajoutée. "
    "Le ou la webmestre devrait donner à cet élément un @id distinct, par exemple le nouveau.",
)


class Replaced(NamedTuple):
    graph: Graph
    issues: list[Issue]
    ids: list[str]
    """The site's ids that must stay replaced, even if their `url` changes."""


def replace_url_ids(graph: Graph, issues: list[Issue], memory: Memory, page_of: dict[str, str]) -> Replaced:
    """Returns the graph and its issues under the ids to publish. Those given are not changed."""
    equal = [node for node in graph.values() if node.id in node.texts("url")]
    known = graph.keys() | {entry.id for entry in memory.things}
    old_ids = sorted({node.id for node in equal} | known.intersection(memory.url_ids))
    if not old_ids:
        return Replaced(graph, issues, [])
    new_ids = {old: _unused(old, graph) for old in old_ids}
    nodes = (_renamed(node, new_ids) for node in graph.values())
    issues = [replace(issue, entity=new_ids[issue.entity]) if issue.entity in new_ids else issue for issue in issues]
    for node in equal:
        page, new = page_of.get(node.id) or node.text(DERIVED_FROM) or "", new_ids[node.id]
        issues.append(ID_IS_URL.at(page, node.id, new, entity=new, property="@id", where=node.text("name") or ""))
    return Replaced({node.id: node for node in nodes}, issues, old_ids)


def _unused(url: str, graph: Graph) -> str:
    new = id_apart_from(url)
    return _unused(new, graph) if new in graph else new


def _renamed(node: Node, new_ids: dict[str, str]) -> Node:
    if node.id not in new_ids and new_ids.keys().isdisjoint(references(node)):
        return node
    properties = {
        name: values if _names_a_page(name) else relinked(values, new_ids) for name, values in node.properties.items()
    }
    renamed = Node(new_ids.get(node.id, node.id), node.types, properties)
    if node.id in new_ids and (identifier := identifier_at(node.id)) and (urls := node.properties.get("url")):
        add_links(renamed, "sameAs", [Link(identifier, urls[0].origin.derived(ID_IS_URL))])
    return renamed


def _names_a_page(name: str) -> bool:
    return name in PAGE_LINKS or RANGES.get(name) == ["URL"]
