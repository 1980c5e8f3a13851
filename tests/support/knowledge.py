"""Building a knowledge graph from invented sources, and real oxigraph servers that stand in for services."""

import json
import sys
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime, time
from pathlib import Path

import httpx
import pyoxigraph as ox
import yaml

from artsdata_assets.demo.server import Response
from artsdata_assets.graph.serialize import read_graph
from artsdata_assets.knowledge.building import run_step
from artsdata_assets.knowledge.names import PREFIXES
from artsdata_assets.knowledge.snapshots import open_edition
from artsdata_assets.knowledge.steps import STEPS
from artsdata_assets.publish.history import LAST_GOOD
from artsdata_assets.publish.versions import save_version
from artsdata_assets.scheduling.settings_copy import copy_settings
from artsdata_assets.sources.catalog import load_catalog
from artsdata_assets.store.leases import hold
from tests.support import samples
from tests.support.programs import free_port, serving

TURTLE_PREFIXES = "".join(f"@prefix {name}: <{iri}> .\n" for name, iri in PREFIXES.items())


def person(id, name, *same_as, **more):
    return {"@type": "Person", "@id": id, "name": name, "sameAs": list(same_as)} | more


def jsonld(*things):
    return json.dumps({"@context": "https://schema.org", "@graph": list(things)}).encode()


def save(store, artifact, *things, data=None, name="data.jsonld", day=None):
    """Gives a push source a new good version, dated `day` if one is given."""
    url, data = f"https://files.example/{name}", data or jsonld(*things)
    source = samples.source(artifact=artifact, mode="push", downloadUrl=url)
    with hold(store, artifact) as lease:
        version = save_version(store, source, data, read_graph(data, name), lease, forced=True, origin_url=url).version
    if day:
        LAST_GOOD.put(store, artifact, replace(version, saved=datetime.combine(day, time(12), UTC)))


def configure(**keys):
    Path("knowledge.yml").write_text(yaml.safe_dump(keys), "utf-8")


def build(store):
    """Every step, without Dagster. Returns their outcomes by name."""
    copy_settings(store, load_catalog())
    return {step.name: run_step(store, step) for step in STEPS}


def rows(sparql, as_of=None):
    """The sorted rows of a query, as tuples of text. Asked in this process, which is quicker than `run_query`."""
    with open_edition(as_of) as edition:
        edition.oxigraph.refresh(edition.graphs())
        with edition.oxigraph.reading() as path:
            solutions = ox.Store.read_only(str(path)).query(sparql, prefixes=PREFIXES)
            return sorted(tuple(term.value if term is not None else "" for term in row) for row in solutions)


def column(sparql, as_of=None):
    return [value for (value,) in rows(sparql, as_of)]


def entity_of(record, as_of=None):
    [entity] = column(f"SELECT ?e {{ GRAPH graph:reconciled_entities {{ ?e schema:sameAs <{record}> }} }}", as_of)
    return entity


class Oxigraph:
    def __init__(self, client):
        self._client = client

    def reset(self, turtle=""):
        self.update("DROP ALL")
        headers = {"Content-Type": "text/turtle"}
        self._client.post("/store?default", content=TURTLE_PREFIXES + turtle, headers=headers).raise_for_status()

    def update(self, sparql):
        self._client.post("/update", data={"update": sparql}).raise_for_status()

    def column(self, sparql):
        reply = self._client.post("/query", data={"query": sparql}).raise_for_status()
        return sorted(term["value"] for row in reply.json()["results"]["bindings"] for term in row.values())

    def relay(self, path):
        """A route that passes requests on, so that a loopback server in front can count them or break them."""

        def route(request):
            headers = {name: request.headers[name] for name in ("Content-Type", "Accept")}
            reply = self._client.post(path, content=request.body, headers=headers)
            return Response(reply.content, reply.status_code, reply.headers.get("Content-Type", "text/plain"))

        return route


@contextmanager
def oxigraph_server():
    port = free_port()
    command = [Path(sys.executable).with_name("oxigraph"), "serve", "--bind", f"127.0.0.1:{port}"]
    with serving(command, port), httpx.Client(base_url=f"http://127.0.0.1:{port}") as client:
        yield Oxigraph(client)
