"""The order in which decisions apply: merges, then values and links, then what is hidden."""

from collections.abc import Iterator, Sequence
from datetime import date

from msgspec.structs import replace

from artsdata_assets.compare.authorities import identifier_at
from artsdata_assets.decisions.model import Decision, Subject
from artsdata_assets.graph.assembly import Assembly
from artsdata_assets.graph.corrections import issues
from artsdata_assets.graph.corrections.editing import Editor, Postponed
from artsdata_assets.graph.corrections.joining import Joiner
from artsdata_assets.graph.corrections.paths import Change
from artsdata_assets.graph.corrections.separating import sides_to_remember
from artsdata_assets.graph.corrections.sparing import Sparing
from artsdata_assets.graph.corrections.targets import TargetFinder
from artsdata_assets.graph.corrections.watching import Watcher
from artsdata_assets.graph.identity.memory import Memory
from artsdata_assets.graph.identity.minting import minted_prefix
from artsdata_assets.graph.integrity import without
from artsdata_assets.graph.merging.multi_date_events import OF_EVERY_NIGHT, SHOW_PROPERTIES
from artsdata_assets.model.graph import Graph, Node, linked
from artsdata_assets.model.issues import Issue

_ESSENTIAL = ("name", "startDate", "location")


class Corrections:
    """Call `apply`, then fill the graph's gaps, then `apply_to_filled`, and last of all `remove_again`."""

    def __init__(
        self,
        assembly: Assembly,
        decisions: Sequence[Decision],
        site: str,
        zone: str | None,
        memory: Memory,
        today: date,
    ) -> None:
        self._assembly, self._decisions, self._site, self._zone, self._memory = assembly, decisions, site, zone, memory
        self._reporter = issues.Reporter(assembly.page_of)
        self._finder = TargetFinder(assembly, decisions, memory, today)
        self._watcher = Watcher({decision.id for decision in decisions}, memory, self._reporter)
        self._joiner = Joiner(decisions, assembly.memory, self._reporter)
        self._sides = sides_to_remember(decisions, assembly.graph, memory)
        self._sparing = Sparing(assembly.merged, decisions, memory, self._finder.earlier_ids)
        self._unfound: list[tuple[Decision, Subject, Issue]] = []
        self._postponed: list[Postponed] = []
        self._removed: set[tuple[str, str]] = set()
        self._homeless: set[str] = set()
        self.issues = self._reporter.issues
        self.hidden: set[str] = set()
        self.kept: set[str] = set()
        """The ids of what is an event, whatever its title suggests."""

    def apply(self) -> None:
        """Applies the decisions to what the site states. Leaving out what is `hidden` is up to the caller."""
        # Every target is found, and its value noted, before any is changed.
        found = [(decision, subject, list(self._find(decision, subject))) for decision, subject in self._aims()]
        editor = self._merge(is_last=False)
        for decision, subject, ids in found:
            for node in self._nodes(ids):
                self._apply(editor, decision, subject, node)
        self._postponed, self._removed = editor.postponed, editor.removed
        self._note_homeless()

    def apply_to_filled(self) -> None:
        """Applies what had to wait for a template's nodes, or for those that another decision adds."""
        editor = self._merge(is_last=True)
        for decision, node_id, changes in self._postponed:
            for node in self._nodes([node_id]):
                editor.edit(decision, node, changes)
        for decision, subject, why in self._unfound:
            for node in (nodes := self._nodes([subject.id])):
                self._apply(editor, decision, subject, node)
            if subject.source and not nodes and decision.kind not in ("merge", "apart"):
                self._reporter.add(decision, why)
        self._report_mistyped_ids()
        self._removed |= editor.removed
        self._note_homeless()
        self._assembly.graph = without(self._assembly.graph, self.hidden)

    def remove_again(self, graph: Graph) -> None:
        """Takes away what has filled the properties that a decision removed."""
        for node_id, name in self._removed:
            if node_id in graph:
                graph[node_id].properties.pop(name, None)

    def excused(self, graph: Graph) -> list[Node]:
        """Returns what a decision, or the undoing of one, took away in whole or in part. No gate counts it as lost."""
        undone = self._memory.targets.keys() - self._finder.targets.keys()
        ids = {target.id for key in undone for target in self._memory.targets[key]} | self._homeless
        ids |= {node_id for node_id, name in self._removed if name in _ESSENTIAL}
        nodes = (graph[node_id] for node_id in sorted(ids) if node_id in graph)
        incomplete = [node for node in nodes if node.family == "Event" and not all(map(node.text, _ESSENTIAL))]
        return incomplete + self._joiner.absorbed

    def remembered(self, memory: Memory) -> Memory:
        targets = self._finder.targets | self._sides
        return replace(memory, overridden=self._watcher.seen, targets=targets, spared=self._sparing.remembered())

    def _aims(self) -> Iterator[tuple[Decision, Subject]]:
        for decision in self._decisions:
            if decision.kind in ("fix", "hide", "restore") or decision.identifiers:
                yield from ((decision, subject) for subject in decision.subjects if subject.id or subject.page)

    def _find(self, decision: Decision, subject: Subject) -> Iterator[str]:
        found = self._finder.find(decision, subject)
        if isinstance(found, Issue):
            self._unfound.append((decision, subject, found))
            return
        watched = [(edit.path, edit.was) for edit in decision.edits if edit.subject == subject]
        for node in found:
            if decision.kind == "hide" and self._sparing.spared(decision, {node.id}):
                yield node.id
                continue
            for path, was in [("name", ()), ("startDate", ())] if decision.kind == "hide" else watched:
                self._watcher.watch(decision, self._assembly.graph, node, path, was)
            yield node.id

    def _merge(self, *, is_last: bool) -> Editor:
        """Makes the merges, and returns an editor of the graph that they give."""
        assembly, joiner = self._assembly, self._joiner
        assembly.graph = joiner.joined(assembly.graph)
        for old, new in joiner.aliases.items():
            for pages in (assembly.page_of, assembly.own_page):
                if old in pages:
                    pages.setdefault(new, pages[old])
        return Editor(assembly.graph, self._site, self._zone, self._reporter, is_last=is_last, aliases=joiner.aliases)

    def _nodes(self, ids: list[str]) -> list[Node]:
        graph, current = self._assembly.graph, dict.fromkeys(self._joiner.aliases.get(key, key) for key in ids)
        return [graph[key] for key in current if key in graph]

    def _apply(self, editor: Editor, decision: Decision, subject: Subject, node: Node) -> None:
        nights = list(linked(self._assembly.graph, node, "subEvent")) if "EventSeries" in node.types else []
        ids = {node.id, *(night.id for night in nights)}
        match decision.kind:
            case "fix":
                changes = [Change.of(edit) for edit in decision.edits if edit.subject == subject]
                shared = [change for change in changes if change.steps[0] in OF_EVERY_NIGHT]
                for night in _of_the_same_show(nights, node) if subject.id else ():
                    editor.edit(decision, night, shared)
                # A series that has no name yet takes these from its nights.
                is_blank = subject.id and nights and not node.text("name")
                editor.edit(decision, node, [c for c in changes if not (is_blank and c.steps[0] in SHOW_PROPERTIES)])
            case "hide":
                spared = self._sparing.spared(decision, ids)
                self.hidden |= set() if node.id in spared else ids - spared
                kind = issues.SPARED if node.id in spared else issues.HIDDEN
                self._reporter.report(decision, kind, node, "", node.text("name") or node.id)
            case "restore":
                self.hidden -= ids
                self.kept |= ids
                self._reporter.report(decision, issues.KEPT, node, "", node.text("name") or node.id)
            case "apart":
                editor.unlink(decision, node)
            case _ if not identifier_at(node.id):
                editor.link(decision, node)

    def _report_mistyped_ids(self) -> None:
        """Flags an override that would merge or separate something of this site that it never had."""
        written = [d for d in self._decisions if d.written_in == "overrides" and d.kind in ("merge", "apart")]
        known = {thing.id for thing in self._assembly.memory.things} | self._assembly.graph.keys() if written else set()
        for decision in written:
            own = (s.id for s in decision.subjects if s.id and (s.source or s.id.startswith(minted_prefix(self._site))))
            unknown = (key for key in own if key not in known and key not in self._joiner.aliases)
            self._reporter.add(decision, *(issues.UNMATCHED.at("", key, entity=key) for key in unknown))

    def _note_homeless(self) -> None:
        """Notes the events whose venue is about to be hidden."""
        nodes = self._assembly.graph.values() if self.hidden else ()
        self._homeless |= {node.id for node in nodes if not self.hidden.isdisjoint(node.texts("location"))}


def _of_the_same_show(nights: list[Node], series: Node) -> list[Node]:
    """Returns a run's nights, but not a season's or a festival's shows."""
    return [night for night in nights if series.text("name") in (None, *night.texts("name"))]
