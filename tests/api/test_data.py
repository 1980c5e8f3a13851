from dataclasses import replace
from pathlib import Path

import pytest

from artsdata_assets.publish.history import LAST_GOOD, History
from artsdata_assets.sources.catalog import load_catalog
from tests.support.command import artsdata, write_source
from tests.support.samples import serve_season
from tests.support.stages import run_stages

NAMES = (
    "SELECT DISTINCT ?name { ?event <http://schema.org/startDate> [] ; <http://schema.org/name> ?name } ORDER BY ?name"
)


@pytest.fixture
def version(store, site, stranger):
    write_source(publish_folder="public", publish_url=f"{stranger.base_url}/files", **serve_season(site, 2))
    run_stages(store, load_catalog().get("venue"))
    return History(store, "venue").last_good()


def test_a_hosted_version_is_public_and_nothing_else_is(store, stranger, version):
    reply = stranger.get(version.download_url)
    assert reply.content == Path("public/venue", version.name, "venue.jsonld").read_bytes()
    assert (reply.headers["content-type"], stranger.head(version.download_url).status_code) == (
        "application/ld+json",
        200,
    )
    Path("public/venue", version.name, "notes.txt").write_text("Not a version")
    others = [
        f"venue/{version.name}/notes.txt",
        "venue/",
        "%2e%2e/sources/venue.yml",
        "venue/..%2F..%2Fsources/venue.yml",
    ]
    assert {stranger.get(f"/files/{path}").status_code for path in others} == {404}
    for address in (None, "https://raw.example/owner/private/0a1b/output/venue.jsonld"):
        LAST_GOOD.put(store, "venue", replace(version, download_url=address))
        assert stranger.get(version.download_url).status_code == 404


def test_a_source_that_needs_attention_says_why(client, store, site):
    overrides = [{"page": site.url("/shows/9"), "set": {"name": "Gala"}}]
    write_source(**serve_season(site, 2), overrides=overrides)
    run_stages(store, load_catalog().get("venue"))
    status = client.get("/api/sources/venue").json()["data"]
    assert (status["state"], status["upcoming"]) == ("attention", 2)
    assert [reason["code"] for reason in status["attention"]] == ["override-unmatched"]


def test_source_status(client, version):
    Path("sources/typo.yml").write_text("page-ulr: https://venue.example/")
    listed = client.get("/api/sources").json()["data"]
    assert [(status["source"], status["state"]) for status in listed] == [("typo", "broken"), ("venue", "healthy")]
    assert [client.get(f"/api/sources/{name}").json()["data"] for name in ("typo", "venue")] == listed
    assert listed[1]["events"] == 2
    assert client.get("/api/sources/other").status_code == 404


def test_sparql_reads_but_never_writes_calls_out_or_runs_on(client, connect, service, version, elsewhere):
    assert client.get("/api/sparql", params={"query": NAMES}).status_code == 404
    artsdata("knowledge")
    rows = client.get("/api/sparql", params={"query": NAMES}).json()["results"]["bindings"]
    assert [row["name"]["value"] for row in rows] == ["Concert 0", "Concert 1"]
    headers = {"Content-Type": "application/sparql-query", "Accept": "text/csv"}
    assert client.post("/api/sparql", content=NAMES, headers=headers).text.splitlines()[1] == "Concert 0"
    for query in ("DROP ALL", f"SELECT * {{ SERVICE <{elsewhere.url()}> {{ ?s ?p ?o }} }}"):
        reply = client.post("/api/sparql", data={"query": query})
        assert (reply.status_code, reply.json()["data"]["code"], elsewhere.requests) == (400, 4, [])
    hasty = connect(replace(service, query_seconds=0.3), client.headers)
    endless = f"SELECT (COUNT(*) AS ?n) {{ {' '.join(f'?s{n} ?p{n} ?o{n} .' for n in range(9))} }}"
    assert hasty.get("/api/sparql", params={"query": endless}).json()["data"]["code"] == 10
