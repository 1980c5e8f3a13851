"""What a steward waits for in a large installation."""

import shutil
import time
from collections.abc import Callable
from datetime import date

from artsdata_assets.inbox.listing import details_of, list_items
from artsdata_assets.index import EventFilter, Index, open_index
from artsdata_assets.index.database import folder
from artsdata_assets.store import Store
from benchmarks.installation import Fleet
from benchmarks.measuring import Cost, artsdata, row

DAY = date(2044, 5, 20)


def index(_: Fleet) -> None:
    shutil.rmtree(folder(), ignore_errors=True)
    cost = artsdata("events", "--limit", "1")
    megabytes = sum(path.stat().st_size for path in folder().iterdir()) / 1e6
    row("Building the index anew", f"{cost}, for a file of {megabytes:,.0f} MB")


def commands(fleet: Fleet) -> None:
    [first] = artsdata("events", "--limit", "1", "--json").lines
    for words in (
        ["events"],
        ["events", "winter", "--town", fleet.town, "--json"],
        ["events", "--from", str(DAY), "--to", str(DAY), "--json"],
        ["events", "--source", "site-7", "--json"],
        ["events", "--json"],
        ["show", first["id"], "--json"],
        ["show", first["id"]],
        ["show", "winter light 11"],
        ["inbox"],
        ["inbox", "--json"],
        ["inbox", "--source", "site-7"],
    ):
        row(f"artsdata {' '.join(words).replace(first['id'], 'ID')}", in_seconds(command(*words)))
    for _ in range(2):
        fleet.change(7)
        cost = artsdata("events")
    row("artsdata events, after another machine changed a source", in_seconds(cost))
    row("In a running process: the inbox's first 50 items", _inbox_page(fleet.store))
    for name, page in _desk_queries(fleet).items():
        row(f"In a running process: {name}", _milliseconds(fleet.store, page))


def command(*words: str) -> Cost:
    """Returns the best of three runs of a command, which must find something."""
    cost = min((artsdata(*words) for _ in range(3)), key=lambda cost: cost.cpu)
    if not cost.output:
        raise SystemExit(f"artsdata {' '.join(words)} found nothing.")
    return cost


def in_seconds(cost: Cost) -> str:
    return f"{cost.cpu:.2f} s CPU, {cost.wall:.2f} s wall, {len(cost.output.splitlines()):,} lines"


def _events_page(wanted: EventFilter) -> Callable[[Index], object]:
    return lambda index: index.days(wanted) and list(index.performances(wanted, limit=100))


def _desk_queries(fleet: Fleet) -> dict[str, Callable[[Index], object]]:
    return {
        "each day's count, and the first 100 events": _events_page(EventFilter()),
        "the same for one day": _events_page(EventFilter(first_day=DAY, last_day=DAY)),
        "the same for a search": _events_page(EventFilter(text="long table", town=fleet.town)),
        "100 places": lambda index: index.entities("Place", limit=100, offset=index.count_entities("Place") // 2),
        "100 artists, by a search": lambda index: index.entities("Agent", text="cote", limit=100),
        "a place's events": _events_page(EventFilter(involving="https://site7.example/places/7")),
    }


def _milliseconds(store: Store, page: Callable[[Index], object]) -> str:
    started = time.process_time()
    with open_index(store) as index:
        if not page(index):
            raise SystemExit("A query of the index found nothing.")
    return f"{(time.process_time() - started) * 1000:.0f} ms CPU"


def _inbox_page(store: Store) -> str:
    list_items(store)
    started = time.process_time()
    items = list_items(store)
    if not all(details_of(store, item).evidence for item in items[:50]):
        raise SystemExit("An item of the inbox has no evidence.")
    return f"{(time.process_time() - started) * 1000:.0f} ms CPU, of {len(items):,} items"
