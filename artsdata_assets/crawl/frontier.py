"""The spider's queue. The best score goes first, among the shapes of address that still lead to new events.

An endless calendar scores well on every page. But its pages share a shape, and each one that brings
nothing new moves the whole shape further back, behind the event pages.
"""

import heapq
from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

from artsdata_assets.crawl.scoring import shape

BARREN_PAGES_PER_STEP = 4


class Link(NamedTuple):
    """Sorts best first."""

    rank: int
    order: int
    url: str
    depth: int
    link_type: str


@dataclass(slots=True)
class _Shape:
    waiting: list[Link] = field(default_factory=list)
    event_names: set[str] = field(default_factory=set)
    barren: int = 0

    @property
    def place(self) -> tuple[int, int, int]:
        best = self.waiting[0]
        return (self.barren // BARREN_PAGES_PER_STEP).bit_length(), best.rank, best.order


class Frontier:
    def __init__(self, capacity: int) -> None:
        self.overflowed = False
        self._capacity = capacity
        self._size = 0
        self._order = count()
        self._shapes: dict[str, _Shape] = {}
        # A shape is entered again whenever its place changes, and `pop` skips the entries left behind.
        self._places: list[tuple[tuple[int, int, int], str]] = []

    def __len__(self) -> int:
        return self._size

    def push(self, url: str, score: int, depth: int, link_type: str) -> bool:
        """Says whether addresses like this one are known to hold events."""
        name, link = shape(url), Link(-score, next(self._order), url, depth, link_type)
        group = self._shapes.setdefault(name, _Shape())
        heapq.heappush(group.waiting, link)
        self._size += 1
        if group.waiting[0] is link:
            self._enter(name)
        if self._size > 2 * self._capacity:
            self._shed()
        return bool(group.event_names)

    def pop(self) -> Link:
        while True:
            place, name = heapq.heappop(self._places)
            group = self._shapes[name]
            if group.waiting and group.place == place:
                link = heapq.heappop(group.waiting)
                self._size -= 1
                self._enter(name)
                return link

    def learn(self, url: str, event_names: set[str], *, leads_to_events: bool) -> None:
        name = shape(url)
        group = self._shapes.setdefault(name, _Shape())
        is_fruitful = leads_to_events or not event_names <= group.event_names
        group.event_names |= event_names
        group.barren = group.barren // 2 if is_fruitful else group.barren + 1
        self._enter(name)

    def _enter(self, name: str) -> None:
        if self._shapes[name].waiting:
            heapq.heappush(self._places, (self._shapes[name].place, name))

    def _shed(self) -> None:
        """Keeps the best links. Shapes of equal promise keep equal shares."""
        ranked = sorted(
            (group.place[0], link.rank, position, link, name)
            for name, group in self._shapes.items()
            for position, link in enumerate(sorted(group.waiting))
        )
        for group in self._shapes.values():
            group.waiting = []
        for *_, link, name in ranked[: self._capacity]:
            heapq.heappush(self._shapes[name].waiting, link)
        self._shapes = {name: g for name, g in self._shapes.items() if g.waiting or g.barren or g.event_names}
        self._places = sorted((group.place, name) for name, group in self._shapes.items() if group.waiting)
        self._size, self.overflowed = self._capacity, True
