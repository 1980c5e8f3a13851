"""Many small sources, crawled side by side and on workers."""

import shutil
from pathlib import Path

import dagster as dg

from benchmarks import venue
from benchmarks.crawls import by_sitemap
from benchmarks.measuring import artsdata, new_installation, row
from tests.support.cluster import cluster
from tests.support.command import write_source
from tests.support.programs import wait_until


def side_by_side(sources: int = 100, pages: int = 20, delay: float = 0.5) -> None:
    """Against the least that running them in turn could take, which is the delay before each page."""
    with venue.venues(pages, count=sources) as origins, new_installation():
        for number, origin in enumerate(origins):
            write_source(f"site-{number}", **by_sitemap(origin), delay=delay)
        cost = artsdata("run", "--all", "--json").finding(pages * sources)
    in_turn = sources * pages * delay
    row(
        f"{sources} sources of {pages} pages",
        f"{cost.wall:.0f} s; {cost.wall / in_turn:.2f} of the {in_turn:.0f} s in turn",
    )


def workers(sources: int = 12, pages: int = 20) -> None:
    """From the first run's start to the last one's end, at the default delay, two sources at a time on each worker."""
    if missing := [program for program in ("mongod", "initdb", "redis-server") if not shutil.which(program)]:
        row("Celery workers", f"not run: {', '.join(missing)} not on PATH")
        return
    for count in (1, 2):
        with (
            venue.venues(pages, count=sources) as origins,
            new_installation(),
            cluster(Path.cwd(), count, 2) as machines,
        ):
            for number, origin in enumerate(origins):
                machines.add_source(f"site-{number}", **by_sitemap(origin), delay=0.5)
            done = dg.RunsFilter(job_name="crawl_and_publish", statuses=[dg.DagsterRunStatus.SUCCESS])
            wait_until(lambda: machines.instance.get_runs_count(done) == sources, 1200, pause=2)  # noqa: B023
            runs = machines.instance.get_run_records(done)
            seconds = max(run.end_time for run in runs) - min(run.start_time for run in runs)
        row(f"{sources} sources of {pages} pages, Celery workers: {count}", f"{seconds:.0f} s")
