"""`python -m benchmarks [NAME...] [--saved-pages FOLDER]` prints the rows of a Markdown table."""

import argparse
import os
from pathlib import Path

from benchmarks import crawls, fleet, knowledge, runs, small_sources

BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        crawls.peers,
        crawls.scale,
        crawls.mongodb,
        crawls.latency,
        crawls.shapes,
        crawls.headless,
        runs.runs,
        small_sources.side_by_side,
        small_sources.workers,
        knowledge.knowledge,
        fleet.fleet,
    )
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"Any of: {', '.join(BENCHMARKS)}. All by default.")
    parser.add_argument("--saved-pages", type=Path, metavar="FOLDER", help="Measure on the .html files here.")
    parser.add_argument("--sources", type=int, default=fleet.SOURCES, help="The size of `fleet`, from 100.")
    parser.add_argument("--installation", type=Path, metavar="FOLDER", help="Keep that of `fleet` here, and reuse it.")
    parser.add_argument("--part", action="append", choices=fleet.PARTS, help="Only this of `fleet`. May be repeated.")
    options = parser.parse_args()
    if unknown := set(options.names) - BENCHMARKS.keys():
        parser.error(f"no such benchmark: {', '.join(unknown)}")
    # A developer's own store and services must never be the ones measured.
    for name in [name for name in os.environ if name.startswith(("ARTSDATA_", "DAGSTER_"))]:
        del os.environ[name]
    if options.saved_pages:
        crawls.saved_pages(options.saved_pages.absolute())
    for name in options.names or ([] if options.saved_pages else BENCHMARKS):
        if name == "fleet":
            fleet.fleet(options.sources, options.installation, options.part)
        else:
            BENCHMARKS[name]()


if __name__ == "__main__":
    main()
