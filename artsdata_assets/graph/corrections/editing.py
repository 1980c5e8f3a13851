"""Sets and removes values by their path. All that a path does not name stays as it is."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

from artsdata_assets.compare.authorities import authority_of, identifier_at
from artsdata_assets.compare.grouping import grouped
from artsdata_assets.compare.urls import stated_id
from artsdata_assets.decisions.model import Decision
from artsdata_assets.digests import fingerprint
from artsdata_assets.graph.corrections.issues import AMBIGUOUS, APPLIED, UNUSABLE, Reporter
from artsdata_assets.graph.corrections.paths import Change, as_jsonld, in_parts
from artsdata_assets.graph.filling.supplied import Supplier, Values
from artsdata_assets.graph.identity.minting import minted_prefix
from artsdata_assets.graph.integrity import PAGE_LINKS, link_back, references, relinked
from artsdata_assets.graph.labels import described
from artsdata_assets.model.graph import Graph, Link, Node, Text, linked, text_of
from artsdata_assets.model.moment import ends_before_it_starts
from artsdata_assets.vocabulary import RANGES, is_a

_TELLS_PARTS_APART = ("name", "price", "lowPrice", "highPrice", "contentUrl")
"""One value cannot be meant for several offers or images that differ in it."""


class Postponed(NamedTuple):
    decision: Decision
    node_id: str
    changes: list[Change]


class Editor:
    """Edits a graph in place. Until `is_last`, a change waits for what a template or another change may still add."""

    def __init__(
        self,
        graph: Graph,
        site: str,
        timezone: str | None,
        reporter: Reporter,
        *,
        is_last: bool = True,
        aliases: Mapping[str, str] | None = None,
    ) -> None:
        self._graph, self._site, self._timezone, self._reporter = graph, site, timezone, reporter
        self._is_last, self._aliases = is_last, aliases or {}
        self.postponed: list[Postponed] = []
        self.removed: set[tuple[str, str]] = set()
        """Ids, each with a property that nothing may fill again."""

    @cached_property
    def _supplier(self) -> Supplier:
        return Supplier(self._graph, self._site, self._timezone)

    @cached_property
    def _uses(self) -> Counter[str]:
        return Counter(target for node in self._graph.values() for target in references(node))

    def edit(self, decision: Decision, node: Node, changes: Iterable[Change]) -> None:
        by_property = grouped((part for change in changes for part in in_parts(change)), lambda part: part.steps[0])
        for name, found in by_property.items():
            for change in (change for change in found if len(change.steps) == 1):
                self._change(decision, node, change)
            if deeper := [change for change in found if len(change.steps) > 1]:
                self._edit_within(decision, node, name, deeper)
        if "startDate" in by_property and "endDate" not in by_property and ends_before_it_starts(node):
            self._replace(decision, node, "endDate", [])

    def link(self, decision: Decision, node: Node) -> None:
        """Adds a decision's identifiers. A thing has one with each authority, so the site's own gives way."""
        authorities = {authority_of(iri) for iri in decision.identifiers} - {None}
        kept = [
            value
            for value in node.properties.get("sameAs", ())
            if identifier_at(text_of(value)) not in decision.identifiers
            and authority_of(text_of(value)) not in authorities
        ]
        self._replace(decision, node, "sameAs", kept + [Link(iri, decision.origin) for iri in decision.identifiers])

    def unlink(self, decision: Decision, node: Node) -> None:
        stated = node.properties.get("sameAs", [])
        if (kept := [value for value in stated if identifier_at(text_of(value)) not in decision.identifiers]) != stated:
            self._replace(decision, node, "sameAs", kept)

    def _change(self, decision: Decision, node: Node, change: Change) -> None:
        [name] = change.steps
        if change.removes:
            self.removed.add((node.id, name))
            self._replace(decision, node, name, [])
        elif values := self._values(decision, node, name, change.value):
            languages = {new.language for new in values if isinstance(new, Text) and decision.language} - {""}
            translations = [old for old in node.properties.get(name, ()) if _is_in_another(old, languages)]
            self.removed.discard((node.id, name))
            self._replace(decision, node, name, values + translations)
            link_back(self._graph, [node], name)
        elif self._is_last or not self._is_id(change.value):
            self._reporter.report(decision, UNUSABLE, node, name, change.value)
        else:
            self.postponed.append(Postponed(decision, node.id, [change]))

    def _values(self, decision: Decision, node: Node, name: str, value: Any) -> Values:
        items = [self._under_current_id(item) for item in (value if isinstance(value, list) else [value])]
        ids = [self._current(item) for item in items if self._is_id(item) and takes_things(name)]
        if not all(key in self._graph and may_be(name, self._graph[key]) for key in ids):
            return []
        links: Values = [Link(key, decision.origin) for key in ids]
        if not (others := [item for item in items if not self._is_id(item)] if ids else items):
            return links
        # Its parts must take neither the ids of the site's, which are still in the graph, nor an earlier decision's.
        earlier = [old.iri for old in node.properties.get(name, ()) if isinstance(old, Link) and old.origin.decision]
        owner = f"{node.id.partition('#')[0]}#override-{fingerprint(node.id, *earlier)[:8]}"
        language = decision.language or _only_language(node)
        supply = self._supplier.supply(owner, node.types, name, others, language, decision.origin)
        self._reporter.add(decision, *supply.issues)
        return links + supply.values if supply.values else []

    def _current(self, published_id: str) -> str:
        key = published_id if published_id in self._graph else stated_id(published_id)
        return self._aliases.get(key, key)

    def _under_current_id(self, value: Any) -> Any:
        has_id = isinstance(value, dict) and isinstance(value.get("@id"), str)
        return value | {"@id": self._current(value["@id"])} if has_id else value

    def _is_id(self, value: Any) -> bool:
        if not isinstance(value, str):
            return False
        node = self._graph.get(self._current(value))
        return bool(node.family) if node else value.startswith(minted_prefix(self._site))

    def _edit_within(self, decision: Decision, node: Node, name: str, changes: list[Change]) -> None:
        holders = list(linked(self._graph, node, name))
        if name == "location" and len(holders) > 1:
            holders = [place for place in holders if place.family == "Place"]
        inner = [change.within for change in changes]
        if _are_ambiguous(holders, inner):
            self._reporter.report(decision, AMBIGUOUS, node, name, ", ".join(holder.id for holder in holders))
        elif holders:
            for holder in holders:
                self.edit(decision, self._unshared(node, name, holder), inner)
        elif not self._is_last:
            self.postponed.append(Postponed(decision, node.id, changes))
        elif nested := as_jsonld(inner):
            self._change(decision, node, Change((name,), _stated_beside(node, name) | nested))

    def _unshared(self, owner: Node, name: str, holder: Node) -> Node:
        """Returns the owner's own copy of a part that others have too. A place or an artist is one for all."""
        if holder.family or self._uses[holder.id] < 2:
            return holder
        copy = Node(
            minted_prefix(self._site) + fingerprint(owner.id, holder.id)[:16], holder.types, {**holder.properties}
        )
        self._graph[copy.id] = copy
        self._uses[holder.id] -= 1
        self._uses.update(references(copy))
        owner.properties[name] = relinked(owner.properties[name], {holder.id: copy.id})
        return copy

    def _replace(self, decision: Decision, node: Node, name: str, values: Values) -> None:
        old = node.properties.pop(name, [])
        if values:
            node.properties[name] = values
        self._reporter.report(
            decision, APPLIED, node, name, described(self._graph, old), described(self._graph, values)
        )


def _stated_beside(node: Node, name: str) -> dict[str, str]:
    """Returns a mere text or link as the part of a node that it stands for, so that it is not lost."""
    match node.properties.get(name):
        case [Text(text=text)]:
            return {"streetAddress" if name == "address" else "name": text}
        case [Link(iri=iri)]:
            return {"sameAs" if identifier_at(iri) else "url": iri}
    return {}


def _are_ambiguous(holders: list[Node], changes: list[Change]) -> bool:
    telling = (c.steps[0] for c in changes if c.steps[0] in _TELLS_PARTS_APART and not c.removes)
    return len(holders) > 1 and (
        any(holder.family for holder in holders)
        or any(len({holder.text(name) for holder in holders}) > 1 for name in telling)
    )


def takes_things(name: str) -> bool:
    return name not in PAGE_LINKS and "URL" not in RANGES.get(name, ())


def may_be(name: str, node: Node) -> bool:
    return name not in RANGES or not node.types or any(is_a(node.types, kind) for kind in RANGES[name])


def _only_language(node: Node) -> str | None:
    languages = {value.language for value in node.properties.get("name", ()) if isinstance(value, Text)}
    return languages.pop() or None if len(languages) == 1 else None


def _is_in_another(value: Text | Link, languages: set[str]) -> bool:
    return bool(languages) and isinstance(value, Text) and value.language not in (*languages, "")
