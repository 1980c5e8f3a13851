"""What each version of a source changed in one event, place or artist."""

from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from artsdata_assets.compare.urls import stated_id
from artsdata_assets.graph.integrity import nested_node
from artsdata_assets.graph.serialize import read_node
from artsdata_assets.model.departures import DepartureReason
from artsdata_assets.model.graph import Graph, Link, Node
from artsdata_assets.publish import History, Version
from artsdata_assets.report.differences import ComparedGraph, Difference, differences

MAX_VERSIONS = 60
MAX_EVENTS = 10_000
"""Summed over the versions that are read at once. It bounds the time, as each file has to be unpacked."""
MAX_FOREIGN_VERSIONS = 2
"""A pushed file has to be parsed whole."""


@dataclass(frozen=True)
class Change:
    version: Version
    kind: Literal["added", "changed", "gone"]
    differences: tuple[Difference, ...] = ()
    reason: DepartureReason | None = None


@dataclass(frozen=True)
class Timeline:
    changes: list[Change]
    """The newest first."""
    stops_at: tuple[Version, str] | None
    """If there are older versions, the last that was read and the thing's id in it, from which to go on."""


def timeline(history: History, thing_id: str, *, until: int | None = None) -> Timeline:
    """Returns a thing's changes in as many versions as can be read quickly, going back from number `until`."""
    versions = [version for version in reversed(history.versions()) if until is None or version.number <= until]
    if not versions:
        return Timeline([], None)
    affordable = MAX_FOREIGN_VERSIONS if versions[0].origin_url else MAX_EVENTS // max(versions[0].events, 1)
    read = versions[: min(max(affordable, 2), MAX_VERSIONS)]
    is_whole = len(read) == len(versions)
    changes, now = [], _state(history, read[0], thing_id)
    for version, before in pairwise([*read, None] if is_whole else read):
        assert version
        was = _state(history, before, thing_id) if before else None
        if before and now and not was and (former := _former_id(history, version, thing_id)):
            thing_id, was = former, _state(history, before, former)
        changes.append(_change(history, version, was, now))
        now = was
    return Timeline(list(filter(None, changes)), None if is_whole else (read[-1], thing_id))


_State = tuple[Graph, Node] | None


def _former_id(history: History, version: Version, thing_id: str) -> str | None:
    """Returns the id that an event had before it moved to another time, if that changed its id."""
    left = history.departures(version).items()
    return next((key for key, why in left if why.successor == thing_id and why.reason in ("moved", "new-id")), None)


def _change(history: History, version: Version, was: _State, now: _State) -> Change | None:
    if was and now:
        found = tuple(differences(ComparedGraph(was[0]), was[1], ComparedGraph(now[0]), now[1]))
        return Change(version, "changed", found) if found else None
    if was:
        departure = history.departures(version).get(was[1].id)
        return Change(version, "gone", reason=departure.reason if departure else None)
    return Change(version, "added") if now else None


def _state(history: History, version: Version, thing_id: str) -> _State:
    """Returns the thing in a version, with a graph that has at least what is nested in it."""
    if version.origin_url:
        graph = history.graph(version)
        return (graph, graph[thing_id]) if thing_id in graph else None
    data = history.file(version)
    thing = read_node(data, thing_id) or read_node(data, stated_id(thing_id))
    if thing is None:
        return None
    graph, pending = {thing.id: thing}, [thing]
    while pending:
        for name, values in pending.pop().properties.items():
            for value in values if name != "subEvent" else ():
                if isinstance(value, Link) and value.iri not in graph and (node := read_node(data, value.iri)):
                    graph[node.id] = node
                    pending += [node] if nested_node(graph, name, value) else []
    return graph, thing
