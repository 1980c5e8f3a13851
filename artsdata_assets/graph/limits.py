"""Keeps a graph within the source's date window and its limits."""

from collections import Counter
from datetime import date

from artsdata_assets.graph.integrity import references, stands_by_itself, without
from artsdata_assets.graph.labels import label_of
from artsdata_assets.model.event_days import last_day, start_day
from artsdata_assets.model.graph import Graph, Node, events
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.moment import moment_of
from artsdata_assets.sources.model import Source
from artsdata_assets.vocabulary import DERIVED_FROM, Family

OUTSIDE_WINDOW = IssueKind(
    "outside-date-window",
    "drop",
    "The event is outside the dates that this source keeps.",
    "L'événement est en dehors des dates que cette source conserve.",
)
TRIMMED = IssueKind(
    "over-limit",
    "drop",
    "This was left out to keep within the source's limits. The soonest upcoming events are kept first.",
    "Cet élément a été écarté pour respecter les limites de la source. Les prochains événements passent en premier.",
)
OVER_GUARD = IssueKind(
    "over-guard",
    "drop",
    "The spider found far more than a real site holds, so this was left out. If the site is that large, raise the key "
    "that is named.",
    "Le robot a trouvé bien plus que ce que contient un vrai site : cet élément a été écarté. Si le site est aussi "
    "grand, augmentez la clé indiquée.",
)

KEYS: dict[Family, str] = {
    "Event": "max-events",
    "Place": "max-places",
    "Organization": "max-organizations",
    "Person": "max-people",
}
SPIDER_GUARD = 100_000
"""For each family, unless the source sets its own limit."""


def has_window(source: Source) -> bool:
    return source.keep_past_days is not None or source.keep_future_days is not None


def within_window(graph: Graph, source: Source, today: date) -> tuple[Graph, list[Issue]]:
    past, future = source.keep_past_days, source.keep_future_days

    def is_outside(event: Node) -> bool:
        first, last = start_day(event), last_day(event)
        too_old = past is not None and last is not None and (today - last).days > past
        return too_old or (future is not None and first is not None and (first - today).days > future)

    outside = list(filter(is_outside, events(graph))) if has_window(source) else []
    return without(graph, (event.id for event in outside)), [_left_out(OUTSIDE_WINDOW, node) for node in outside]


def within_limits(graph: Graph, source: Source, today: date) -> tuple[Graph, list[Issue]]:
    """Keeps events in order, each with all that it refers to, and then whatever else there is room for."""
    given: dict[Family, int] = {kind: n for kind, key in KEYS.items() if (n := getattr(source, key.replace("-", "_")))}
    limits = (dict.fromkeys(KEYS, SPIDER_GUARD) if source.uses_spider else {}) | given
    performances = events(graph) if limits else []
    room = _Room(graph, performances)
    if all(room.totals[kind] <= limit for kind, limit in limits.items()):
        return graph, []
    # A limit on places or people that the steward did not set never costs an event.
    for_events = {kind: limit for kind, limit in limits.items() if kind in given or kind == "Event"}
    queue = [(event, for_events) for event in sorted(performances, key=lambda event: _urgency(event, today))]
    others = [node for node in graph.values() if node.family != "Event" and stands_by_itself(node)]
    queue += [(node, limits) for node in sorted(others, key=lambda node: node.id)]
    refused = {node.id: kind for node, applicable in queue if (kind := room.admit(node, applicable))}
    gone = refused.keys() - room.admitted
    issues = [
        _left_out(TRIMMED if kind in given else OVER_GUARD, graph[node_id], KEYS[kind])
        for node_id, kind in refused.items()
        if node_id in gone
    ]
    return without(graph, gone), issues


def _urgency(event: Node, today: date) -> tuple[int, int, str, str]:
    """Returns a sort key: upcoming events from the soonest, past ones from the latest, then undated ones."""
    last, start = last_day(event), moment_of(event.text("startDate") or "")
    if last is None:
        return 2, 0, "", event.id
    if last >= today:
        return 0, (start_day(event) or last).toordinal(), start.clock, event.id
    minutes = int(start.clock[11:13]) * 60 + int(start.clock[14:]) if start.clock else 0
    return 1, -last.toordinal() * 24 * 60 - minutes, "", event.id


def _left_out(kind: IssueKind, node: Node, where: str = "") -> Issue:
    return kind.at(node.text(DERIVED_FROM) or "", label_of(node), entity=node.id, where=where)


class _Room:
    """Counts what has been let in."""

    def __init__(self, graph: Graph, performances: list[Node]) -> None:
        self._graph = graph
        self._kinds: dict[str, Family | None] = {key: n.family for key, n in graph.items() if n.family != "Event"}
        self._kinds |= {event.id: "Event" for event in performances}
        self._counts: Counter[Family | None] = Counter()
        self._needs: dict[str, list[str]] = {}
        self.totals = Counter(self._kinds.values())
        self.admitted: set[str] = set()

    def admit(self, node: Node, limits: dict[Family, int]) -> Family | None:
        """Lets a node in with all that it refers to, or else returns the kind that there is no room for."""
        if node.id in self.admitted:
            return None
        own = self._kinds.get(node.id)
        if own in limits and self._counts[own] >= limits[own]:
            return own
        newcomers = self._newcomers(node)
        counts = Counter(self._kinds.get(node_id) for node_id in newcomers)
        for kind, limit in limits.items():
            if counts[kind] and self._counts[kind] + counts[kind] > limit:
                return kind
        self._counts += counts
        self.admitted |= newcomers
        return None

    def _newcomers(self, node: Node) -> set[str]:
        found, pending = {node.id}, [node.id]
        while pending:
            for target in self._needed_by(pending.pop()):
                if target not in found and target not in self.admitted:
                    found.add(target)
                    pending.append(target)
        return found

    def _needed_by(self, node_id: str) -> list[str]:
        """Returns what a node cannot do without. A performance needs its series, but not the other way round."""
        if node_id not in self._needs:
            node = self._graph[node_id]
            targets = [key for key in references(node) if key in self._graph and self._graph[key].family != "Event"]
            self._needs[node_id] = targets + [key for key in node.texts("superEvent") if key in self._graph]
        return self._needs[node_id]
