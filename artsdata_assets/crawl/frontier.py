"""The spider's queue. The best score goes first, among the shapes of URL that still lead to new events.

An endless calendar scores well on every page. But its pages share a shape, and each one that brings
nothing new moves the whole shape further back, behind the event pages.
"""

import heapq
from collections import defaultdict
from dataclasses import dataclass, field
from datetime import date
from itertools import chain, count
from typing import NamedTuple

from artsdata_assets.crawl.scoring import shape

BARREN_PAGES_PER_STEP = 4


class Link(NamedTuple):
    url: str
    depth: int
    link_type: str
    steps: int = 0
    """The next-page links that were followed in a row to come to it."""
    idle: int = 0
    """The pages in a row that led to it, were like it, and brought nothing."""


class _Entry(NamedTuple):
    """Sorts best first."""

    rank: int
    age: int
    order: int
    link: Link


@dataclass(slots=True)
class _Group:
    waiting: list[_Entry] = field(default_factory=list)
    event_names: set[str] = field(default_factory=set)
    barren: int = 0

    @property
    def place(self) -> tuple[int, _Entry]:
        return (self.barren // BARREN_PAGES_PER_STEP).bit_length(), self.waiting[0]


class Frontier:
    def __init__(self, capacity: int) -> None:
        self.overflowed = False
        self._capacity = capacity
        self._order = count()
        self._groups: defaultdict[str, _Group] = defaultdict(_Group)
        # Nothing is taken from the middle of a heap: `pop` skips the entries and places that are out of date.
        self._current: dict[str, _Entry] = {}
        self._places: list[tuple[tuple[int, _Entry], str]] = []

    def __len__(self) -> int:
        return len(self._current)

    def push(self, link: Link, score: int, modified: date = date.max) -> bool:
        """Queues a link, and returns True if links like it are known to hold events.

        It replaces a waiting link to the same URL. Of equal scores, the last modified goes first.
        """
        name, entry = _group_name(link), _Entry(-score, -modified.toordinal(), next(self._order), link)
        group = self._groups[name]
        heapq.heappush(group.waiting, entry)
        self._current[link.url] = entry
        if group.waiting[0] is entry:
            self._enter(name)
        if len(self) > 2 * self._capacity:
            self._shed()
        return bool(group.event_names)

    def discard(self, url: str) -> None:
        self._current.pop(url, None)

    def pop(self) -> Link:
        while True:
            place, name = heapq.heappop(self._places)
            group = self._groups[name]
            if group.waiting and group.place == place:
                entry = heapq.heappop(group.waiting)
                self._enter(name)
                if self._is_current(entry):
                    return self._current.pop(entry.link.url).link

    def learn(self, link: Link, event_names: set[str], *, leads_to_events: bool) -> None:
        name = _group_name(link)
        group = self._groups[name]
        is_fruitful = leads_to_events or not event_names <= group.event_names
        group.event_names |= event_names
        group.barren = group.barren // 2 if is_fruitful else group.barren + 1
        self._enter(name)

    def _is_current(self, entry: _Entry) -> bool:
        return self._current.get(entry.link.url) is entry

    def _enter(self, name: str) -> None:
        if self._groups[name].waiting:
            heapq.heappush(self._places, (self._groups[name].place, name))

    def _shed(self) -> None:
        """Keeps in turn the best link of all and the next of each group, so that a blog cannot evict the events."""
        entries = [
            (group.place[0], position, entry, name)
            for name, group in self._groups.items()
            for position, entry in enumerate(sorted(filter(self._is_current, group.waiting)))
        ]
        best = sorted(entries, key=lambda item: (item[0], item[2]))
        in_turn = dict.fromkeys(chain.from_iterable(zip(best, sorted(entries), strict=True)))
        for group in self._groups.values():
            group.waiting = []
        self._current = {}
        for *_, entry, name in list(in_turn)[: self._capacity]:
            heapq.heappush(self._groups[name].waiting, entry)
            self._current[entry.link.url] = entry
        alive = {name: g for name, g in self._groups.items() if g.waiting or g.barren or g.event_names}
        self._groups = defaultdict(_Group, alive)
        self._places = sorted((group.place, name) for name, group in alive.items() if group.waiting)
        self.overflowed = True


def _group_name(link: Link) -> str:
    """Returns a link's type and shape. WordPress gives posts and menu pages one shape, which the type tells apart."""
    return f"{link.link_type} {shape(link.url)}"
