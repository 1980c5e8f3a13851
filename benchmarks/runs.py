"""The fixed cost of a run: small sources under a real daemon, with all of its processes counted."""

import os
import resource
import subprocess
import sys
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean, median

import dagster as dg

from artsdata_assets.deployment.instance import open_instance
from artsdata_assets.pipeline.attempts import JOURNALS
from artsdata_assets.scheduling import requests
from artsdata_assets.store import Store, open_store
from benchmarks import venue
from benchmarks.crawls import by_sitemap
from benchmarks.measuring import new_installation, row
from tests.support.command import start, write_source
from tests.support.programs import wait_until

PATIENCE_SECONDS = 240


def runs(sources: int = 10, pages: int = 20, recrawls: int = 4) -> None:
    """Nothing is subtracted: the ticks and the knowledge graph's builds of the same seconds count too."""
    if sys.platform != "linux":
        row("Runs under the daemon", "not run: it reads /proc")
        return
    names = [f"site-{number}" for number in range(sources)]
    with venue.venues(pages, count=sources) as origins, new_installation():
        for name, origin in zip(names, origins, strict=True):
            # Disabled, so that each runs only when it is asked to.
            write_source(name, **by_sitemap(origin), disabled=True)
        with open_instance() as instance, open_store() as store, _daemon(store) as daemon:
            imports, seconds, sizes = [], [], []
            for _ in range(1 + recrawls):
                imports.append(_import_seconds())
                before = _tree_seconds(daemon.pid)
                _crawl(store, names, pages)
                seconds.append((_tree_seconds(daemon.pid) - before) / sources)
                sizes.append(_history_kilobytes(instance) / sources)
    costs = {
        "first crawl": seconds[0],
        "recrawl": mean(seconds[1:]),
        f"all {len(seconds) * sources} runs": mean(seconds),
    }
    for name, cost in costs.items():
        ratio = f"{cost / median(imports):.1f} times the {median(imports):.2f} s of importing Dagster"
        row(f"A source of {pages} pages under the daemon: {name}", f"{cost:.2f} s CPU; {ratio}")
    first, average = sizes[1] - sizes[0], (sizes[-1] - sizes[0]) / recrawls
    growth = f"{average:.0f} KB on average over {recrawls}; {first:.0f} KB for the first"
    row("Dagster's history, for a run that changes nothing", growth)


@contextmanager
def _daemon(store: Store) -> Iterator[subprocess.Popen[str]]:
    with Path("daemon.log").open("w") as log, start("daemon", stdout=log, stderr=log) as daemon:
        try:
            wait_until(lambda: requests.daemon_is_running(store), PATIENCE_SECONDS, pause=0.5)
            yield daemon
        finally:
            daemon.terminate()


def _crawl(store: Store, names: list[str], events: int) -> None:
    """Asks for a crawl of each source, as the desk does, and waits for them all."""
    for name in names:
        requests.ask(store, name, "crawl")
    wait_until(lambda: all(each.state == "failed" for each in requests.all_requests(store)), PATIENCE_SECONDS, 0.5)
    if requests.all_requests(store):
        raise SystemExit(f"A run failed: {Path('daemon.log').read_text()[-4000:]}")
    if any(journal.figures.events != events for journal in JOURNALS.by_scope(store).values()):
        raise SystemExit(f"Expected {events} events of each source.")


def _import_seconds() -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, "-c", "import dagster"], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def _tree_seconds(root: int) -> float:
    """Returns the CPU time of a process and of all its descendants, living or ended."""
    children, ticks = defaultdict(list), {}
    for file in Path("/proc").glob("[0-9]*/stat"):
        try:
            fields = file.read_text().rpartition(")")[2].split()
        except OSError:  # The process has just ended.
            continue
        pid = int(file.parent.name)
        children[int(fields[1])].append(pid)
        ticks[pid] = sum(map(int, fields[11:15]))  # Its user and system time, and those of the children it waited for.
    family = [root]
    for pid in family:
        family += children[pid]
    return sum(ticks[pid] for pid in family) / os.sysconf("SC_CLK_TCK")


def _history_kilobytes(instance: dg.DagsterInstance) -> float:
    """Returns the size of Dagster's home, ticks included, but for SQLite's passing journals."""
    files = [file for file in Path(instance.root_directory).rglob("*") if not file.name.endswith(("-wal", "-shm"))]
    return sum(file.stat().st_size for file in files if file.is_file()) / 1000
