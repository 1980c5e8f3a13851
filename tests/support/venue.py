"""A source whose one page a test writes, run through the real stages."""

from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from artsdata_assets.graph.serialize import read_graph
from artsdata_assets.model.graph import events, linked
from artsdata_assets.pipeline.stages import CANONICAL_JSONLD
from artsdata_assets.scheduling.settings_copy import source_named
from tests.support.command import artsdata, write_source
from tests.support.samples import html
from tests.support.stages import run_stages


class Venue:
    def __init__(self, store, server, name="venue", **keys):
        self.store, self.server, self.name = store, server, name
        self.file = write_source(name, **{"page_url": server.url(f"/{name}"), "urls_are_entities": True} | keys)

    def crawl(self, *markup, **page):
        self.server.routes[f"/{self.name}"] = html(*markup, **page)
        return self.run()

    def run(self, *first):
        with ThreadPoolExecutor() as pool:  # Playwright's event loop may hold this thread.
            self.outcome = pool.submit(run_stages, self.store, source_named(self.store, self.name), *first).result()
        return self

    def rebuild(self):
        """Does what the daemon does after a decision."""
        return self.run(CANONICAL_JSONLD)

    def accept(self, item, *words):
        artsdata("decide", "accept", item.id, *words)
        return self.rebuild()

    @property
    def graph(self):
        """The graph of the published file."""
        return read_graph(Path(f"output/{self.name}.jsonld").read_bytes())

    @property
    def events(self):
        return {found.text("name"): found for found in events(self.graph)}

    def published(self, *path):
        """The first value at a path, for each event in order of date."""
        graph, values = self.graph, []
        for node in sorted(events(graph), key=lambda found: (found.text("startDate"), found.text("name"))):
            for step in path[:-1]:
                node = node and next(linked(graph, node, step), None)
            values.append(node and node.text(path[-1]))
        return values
