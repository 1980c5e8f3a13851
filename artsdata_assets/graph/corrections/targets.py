"""Finds what each decision is about. Once found, a thing is followed by its lasting id, wherever its page goes."""

from collections.abc import Iterable, Sequence
from datetime import date
from typing import NamedTuple

from artsdata_assets.compare.grouping import filed, grouped
from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.urls import url_key
from artsdata_assets.decisions.model import Decision, Subject
from artsdata_assets.digests import fingerprint
from artsdata_assets.fetch.feed_names import feed_name, may_be_private
from artsdata_assets.fetch.urls import resolve
from artsdata_assets.graph.assembly import Assembly
from artsdata_assets.graph.corrections.issues import AMBIGUOUS, PASSED, UNMATCHED, WAITING
from artsdata_assets.graph.identity.memory import Memory, Target
from artsdata_assets.graph.merging.multi_date_events import OF_ONE_NIGHT
from artsdata_assets.model.event_days import day_of, last_day
from artsdata_assets.model.graph import Node, linked
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.vocabulary import DERIVED_FROM, FAMILIES


class _Aim(NamedTuple):
    key: str
    """In memory: what the decision points at, and then its id, as two words."""
    decision_id: str
    page: str
    name: str
    is_of_one_night: bool

    @classmethod
    def of(cls, decision: Decision, subject: Subject) -> "_Aim":
        name = subject.name if subject.page else ""
        key = f"{fingerprint(subject.id, subject.page, name)[:12]} {decision.id}"
        sets_dates = any(edit.path in OF_ONE_NIGHT and not edit.removes for edit in decision.edits)
        return cls(key, decision.id, subject.page, name, sets_dates)


class TargetFinder:
    def __init__(self, assembly: Assembly, decisions: Sequence[Decision], memory: Memory, today: date) -> None:
        self._graph, self._own_pages, self._memory, self._today = assembly.graph, assembly.own_page, memory, today
        aims = [_Aim.of(decision, subject) for decision in decisions for subject in decision.subjects]
        self._by_page = filed(self._graph.values(), _pages) if any(aim.page for aim in aims) else {}
        self._days = {thing.id: day_of(thing.day) for thing in memory.things}
        replaced = memory.targets.keys() - {aim.key for aim in aims}
        self._before_edit = {key.partition(" ")[0]: memory.targets[key] for key in sorted(replaced)}
        self._watched = grouped(memory.overridden, lambda key: key.partition(" ")[0])
        self.targets: dict[str, list[Target]] = {}
        """What the next build must remember."""

    def find(self, decision: Decision, subject: Subject) -> list[Node] | Issue:
        """Returns the nodes to change, or else why there are none."""
        aim = _Aim.of(decision, subject)
        if aim.page:
            known = self._known(aim)
            found = self._follow(aim, known) if known else self._on_page(aim.page, aim.name)
        else:
            known = self._memory.targets.get(aim.key, [])
            found = [self._graph[subject.id]] if subject.id in self._graph else []
        is_followed = any(target.id in self._graph for target in known)
        is_ambiguous = len(found) > 1 and not is_followed and not _is_one_thing(found, aim)
        if remembered := known if is_ambiguous or not found else list(map(self._target, found)):
            # A night that is missing today may be back tomorrow, on any page.
            awaited = (target for target in known if (target.last_day or date.min) >= self._today)
            self.targets[aim.key] = list({target.id: target for target in (*awaited, *remembered)}.values())
        if found and not is_ambiguous:
            return found
        kind, page = AMBIGUOUS if found else self._why_absent(decision, subject, known), self._shown_page(aim.page)
        return kind.at(page, subject.name or page or subject.id, entity=subject.id)

    def earlier_ids(self, decision: Decision) -> set[str]:
        """Returns the ids that a decision names, or applied to in earlier builds."""
        aims = (_Aim.of(decision, subject) for subject in decision.subjects if subject.page)
        return {*decision.references, *(target.id for aim in aims for target in self._known(aim))}

    def _why_absent(self, decision: Decision, subject: Subject, known: list[Target]) -> IssueKind:
        days = [target.last_day for target in known] or [self._days.get(subject.id)]
        if all(day and day <= self._today for day in days):
            return PASSED
        # A file may hold a mistyped id. A stored one was checked, and halls and artists come and go.
        is_expected = decision.written_in == "store" and (subject.family != "Event" or decision.kind == "hide")
        return WAITING if is_expected else UNMATCHED

    def _shown_page(self, page: str) -> str:
        """Returns an override's `page` as a report may give it: never as the URL of a feed, or of what may be one."""
        if not (url := resolve(page, "")):
            return page
        is_unread = url_key(url) not in self._by_page
        is_feed = is_unread and (url_key(feed_name(url)) in self._by_page or may_be_private(url))
        return feed_name(url) if is_feed else page

    def _known(self, aim: _Aim) -> list[Target]:
        """Returns what an override of a page applied to in earlier builds."""
        if aim.key in self._memory.targets:
            return self._memory.targets[aim.key]
        if watched := self._watched.get(aim.decision_id):
            return self._watched_targets(watched)
        return [target for target in self._before_edit.get(aim.key.partition(" ")[0], ()) if target.id in self._graph]

    def _watched_targets(self, keys: list[str]) -> list[Target]:
        """Returns the targets in a memory of release 0.1, which kept only the values that it watched."""
        targets = []
        for node_id, own_keys in grouped(keys, lambda key: key.split(" ")[1]).items():
            said = (self._memory.overridden[key].partition(" ")[2] for key in own_keys if key.endswith(" name"))
            names = [name for text in said for name in (text, *text.split("; "))]
            targets.append(Target(node_id, names, [], self._days.get(node_id)))
        return targets

    def _follow(self, aim: _Aim, known: list[Target]) -> list[Node]:
        """Returns the known things that are still there, and their show's new nights on the pages that it had."""
        followed = [self._graph[target.id] for target in known if target.id in self._graph]
        if aim.is_of_one_night:
            return followed
        targets = [*known, *map(self._target, followed)]
        pages = {self._page_key(aim.page), *(page for target in targets for page in target.pages)}
        names = {name for target in targets for name in target.names}
        if not (names or followed):
            return self._on_page(aim.page, aim.name)
        namesakes = (
            node
            for page in sorted(pages)
            for node in self._subjects(page, [n for n in self._by_page.get(page, ()) if _has_name(n, names)])
        )
        return list({node.id: node for node in (*followed, *namesakes)}.values())

    def _page_key(self, url: str) -> str:
        """Returns the key of a page, or of a feed, which is in the graph under a name that hides its URL."""
        as_feed = url and url_key(feed_name(url))
        return as_feed if as_feed in self._by_page else url_key(url)

    def _on_page(self, url: str, name: str) -> list[Node]:
        """Returns a page's one show, or else its one place, organization or person."""
        page = self._page_key(url)
        return self._subjects(page, [n for n in self._by_page.get(page, ()) if not name or _has_name(n, [name])])

    def _subjects(self, page: str, stated: list[Node]) -> list[Node]:
        """Returns what a page is most likely about. The `url` of a sidebar's event or of the owner leads elsewhere."""

        def remoteness(node: Node) -> tuple[int, int]:
            urls = self._own_urls(node)
            is_event = node.family == "Event"
            in_order = (page in urls or (is_event and not urls), is_event, not urls, True)
            return in_order.index(True), (*FAMILIES, None).index(node.family)

        by_remoteness = grouped(stated, remoteness)
        return by_remoteness[min(by_remoteness)] if by_remoteness else []

    def _own_urls(self, node: Node) -> set[str]:
        return set(map(url_key, filter(None, node.texts("url") or [self._own_pages.get(node.id, "")])))

    def _target(self, node: Node) -> Target:
        days = map(last_day, (node, *linked(self._graph, node, "subEvent")))
        pages = sorted(self._own_urls(node) or _pages(node))
        return Target(node.id, node.texts("name"), pages, max(filter(None, days), default=None))


def _is_one_thing(nodes: list[Node], aim: _Aim) -> bool:
    return not aim.is_of_one_night and all(_has_name(node, nodes[0].texts("name")) for node in nodes)


def _has_name(node: Node, names: Iterable[str]) -> bool:
    own = {name_key(name, node.family) for name in node.texts("name")}
    return any(name_key(name, node.family) in own for name in names)


def _pages(node: Node) -> set[str]:
    pages = node.texts(DERIVED_FROM)
    return set(map(url_key, pages + node.texts("url"))) if pages else set()
