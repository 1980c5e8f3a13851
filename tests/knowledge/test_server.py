import re

import pytest

from artsdata_assets.demo.server import Response
from artsdata_assets.knowledge.triples import for_sparql
from tests.support.knowledge import build, configure, save
from tests.support.samples import event

NAMES = "SELECT ?n { GRAPH ?g { ?e <http://schema.org/startDate> ?d ; <http://schema.org/name> ?n } }"


@pytest.fixture
def server(site, oxigraph, store):
    site.routes |= {"/query": oxigraph.relay("/query"), "/update": oxigraph.relay("/update")}
    keys = {"query-url": site.url("/query"), "update-url": site.url("/update")}
    configure(server=keys)
    save(store, "a", event("One"))
    save(store, "b", event("Two"))
    return keys


def test_only_changed_and_lost_graphs_are_sent(store, site, oxigraph, server):
    build(store)
    assert oxigraph.column(NAMES) == ["One", "Two"]
    assert build(store)["triplestore"].counts["sent"] == 0
    oxigraph.update("DROP GRAPH <urn:artsdata:graph:source:b>")
    assert build(store)["triplestore"].counts["sent"] == 1
    configure(server=server, exclude=["a"])
    build(store)
    assert oxigraph.column(NAMES) == ["Two"]


def test_graphs_of_others_survive(store, oxigraph, server):
    theirs = "<x:s> <x:p> 'theirs'"
    oxigraph.update(
        f"INSERT DATA {{ {theirs} GRAPH <x:g> {{ {theirs} }} GRAPH <urn:artsdata:graph:source:a> {{ {theirs} }} }}"
    )
    name = 'x" } } ; DROP ALL ; # \\u0022 \\\\U00000022 é\u2028 .\n'
    save(store, "b", event(name))
    assert "did not write" in build(store)["triplestore"].held[0]
    assert oxigraph.column(NAMES) == [name]
    configure(server=server, exclude=["a", "b"])
    build(store)
    assert oxigraph.column("SELECT ?o { { <x:s> ?p ?o } UNION { GRAPH ?g { <x:s> ?p ?o } } }") == ["theirs"] * 3


def test_no_quote_appears_on_a_server_that_expands_escapes_first():
    expanded = re.sub(r"\\u(\w{4})", lambda found: chr(int(found[1], 16)), for_sparql(r'"a\\u0022b"'))
    assert expanded == r'"a\\u0022b"'


def test_nothing_is_written_if_the_two_urls_are_two_datasets(store, site, oxigraph, server):
    site.routes["/query"] = Response.json({"results": {"bindings": []}})
    assert "Check both addresses" in build(store)["triplestore"].failures[0]
    assert oxigraph.column("SELECT ?s { GRAPH ?g { ?s ?p ?o } }") == []


def test_credentials_are_sent_and_never_kept(store, site, oxigraph, server, monkeypatch):
    update = site.routes["/update"]
    site.routes["/update"] = lambda r: update(r) if r.headers["Authorization"] == "Bearer s3cret" else Response("", 401)
    assert "ARTSDATA_SPARQL_TOKEN" in build(store)["triplestore"].failures[0]
    monkeypatch.setenv("ARTSDATA_SPARQL_TOKEN", "s3cret")
    assert not build(store)["triplestore"].failures
    assert oxigraph.column(NAMES) == ["One", "Two"]
    assert "s3cret" not in str([store.entries(), *(store.get_blob(*name) for name in store.blob_names())])
