"""Remembers what the site said when each decision was made, and flags the decision once it says something else."""

from collections.abc import Collection

from msgspec.structs import replace

from artsdata_assets.decisions.model import Decision
from artsdata_assets.digests import fingerprint
from artsdata_assets.graph.corrections.issues import STALE, Reporter
from artsdata_assets.graph.corrections.paths import values_at
from artsdata_assets.graph.filling.supplied import Values
from artsdata_assets.graph.identity.memory import Memory
from artsdata_assets.graph.labels import described
from artsdata_assets.model.graph import Graph, Link, Node, Text, id_text
from artsdata_assets.model.moment import may_coincide, moment_of
from artsdata_assets.vocabulary import DERIVED_FROM

_DIGEST = 12


class Watcher:
    def __init__(self, decision_ids: Collection[str], memory: Memory, reporter: Reporter) -> None:
        self._reporter = reporter
        self.seen = {key: said for key, said in memory.overridden.items() if key.partition(" ")[0] in decision_ids}
        """What the next build must remember: a digest of the site's value, and the value in words."""

    def watch(self, decision: Decision, graph: Graph, node: Node, path: str, was: tuple[str, ...]) -> None:
        """Notes the site's value at a path, and reports the decision if that has changed.

        `was` is the value when the decision was made, since the site may change before it first applies.
        """
        values = values_at(graph, node, path)
        now = f"{fingerprint(_content(graph, values))[:_DIGEST]} {described(graph, values)[:200]}"
        has_changed_since = was and values and not _say_the_same(was, in_words(graph, values))
        first = f"{'-' * _DIGEST} {'; '.join(was)[:200]}" if has_changed_since else now
        key = f"{decision.id} {node.id} {path}"
        if self.seen.get(key, "-").startswith("-"):
            self.seen[key] = first
        before = self.seen[key]
        # What an earlier release remembered is the site's own text, before its time was corrected.
        if before[:_DIGEST] not in (now[:_DIGEST], fingerprint(_content(graph, _as_stated(values)))[:_DIGEST]):
            self._reporter.report(decision, STALE, node, path, before[_DIGEST + 1 :], now[_DIGEST + 1 :])


def in_words(graph: Graph, values: Values) -> tuple[str, ...]:
    """Returns values in a form that is the same in a published file as in the graph that it was made from."""

    def words(value: Text | Link) -> str:
        thing = graph.get(value.iri) if isinstance(value, Link) else None
        return min(thing.texts("name"), default=thing.id) if thing else described(graph, [value])

    return tuple(sorted(map(words, values)))


def _as_stated(values: Values) -> Values:
    return [replace(v, text=id_text(v)) if isinstance(v, Text) else v for v in values]


def _say_the_same(published: tuple[str, ...], stated: tuple[str, ...]) -> bool:
    """Returns whether two values agree, though a published time may have gained an offset or lost a placeholder."""
    pairs = [(moment_of(one), moment_of(other)) for one, other in zip(published, stated, strict=False)]
    return published == stated or all(one.day and other.day and may_coincide(one, other) for one, other in pairs)


def _content(graph: Graph, values: Values, depth: int = 2) -> list[object]:
    """Returns values with what their nodes say, since a part keeps its id when it changes."""
    nodes = [graph[value.iri] for value in values if depth and isinstance(value, Link) and value.iri in graph]
    inside = [
        {name: _content(graph, found, depth - 1) for name, found in node.properties.items() if name != DERIVED_FROM}
        for node in nodes
        if node.family != "Event"
    ]
    # Stores hold fingerprints of exactly this form.
    plain = (["Text", v.text, v.language, v.datatype] if isinstance(v, Text) else ["Link", v.iri] for v in values)
    return [*plain, *inside]
