import shutil
from pathlib import Path
from unittest.mock import patch

import pyoxigraph as ox
import pytest
from hypothesis import given
from hypothesis import strategies as st

from artsdata_assets import environment
from artsdata_assets.demo.server import Response
from artsdata_assets.graph.serialize import read_graph
from artsdata_assets.knowledge import triples
from artsdata_assets.knowledge.building import build_past, pending_work
from artsdata_assets.knowledge.intake.preparing import without_blank_nodes
from artsdata_assets.knowledge.intake.shex import refusal
from artsdata_assets.knowledge.ontology import SUBCLASS, SUBPROPERTY, Axiom, Reasoner
from artsdata_assets.knowledge.output.export import export
from artsdata_assets.knowledge.queries import text_of
from artsdata_assets.knowledge.snapshots import Edition
from artsdata_assets.knowledge.triples import TYPE, triple
from artsdata_assets.store import open_store
from tests.support.command import write_source
from tests.support.knowledge import TURTLE_PREFIXES, build, column, configure, entity_of, jsonld, person, rows, save
from tests.support.samples import event, place

Q1 = "http://www.wikidata.org/entity/Q1"
SHOWS = "SELECT ?name { ?event a schema:Event ; schema:name ?name }"
SHEX = "PREFIX schema: <http://schema.org/>\n<Event> { schema:name . ; schema:url IRI }"
PUSH = {
    "mode": "push",
    "downloadUrl": "https://files.example/data.jsonld",
    "group": "arts",
    "publisher": "https://me.example/#this",
}


def two_sites(store):
    save(store, "venue", event("Hamlet", performer=person("x:a", "Inès Joly", Q1)) | {"@type": "TheaterEvent"})
    tour = event("Solo", "2044-06-01", location=place("Old Mill", "H2X 1Y4"), performer={"@id": Q1})
    save(store, "seller", event("Hamlet Tickets", "2044-05-12T23:30:00Z"), tour)


def exported(store, name="all.nq"):
    export(Edition(store), Path(name))
    return Path(name).read_bytes()


def test_the_bundled_queries_show_two_sites_joined(either_store):
    store = either_store
    two_sites(store)
    build(store)
    assert rows(text_of("shared-venues")) == [("Théâtre des Marées", "2")]
    assert rows(text_of("shared-performances")) == [("Hamlet", "2044-05-12T19:30:00-04:00", "2")]
    assert rows(text_of("artist-performances")) == [
        ("Inès Joly", "Hamlet", "2044-05-12T19:30:00-04:00", "Théâtre des Marées"),
        ("Inès Joly", "Solo", "2044-06-01", "Old Mill"),
    ]
    assert column("SELECT ?step { source:venue prov:wasGeneratedBy ?step }") == ["urn:artsdata:step:knowledge_graph"]


def test_an_artist_is_found_with_schema_org_alone_and_by_any_of_their_names(store):
    for artifact, name in zip("abc", ("I. Joly", "INES JOLY", "Inès Joly"), strict=True):
        save(
            store,
            artifact,
            event(f"Show {artifact}", f"2044-05-{ord(artifact) - 80}", performer=person(f"x:{artifact}", name, Q1)),
        )
    build(store)
    shows = "?who a schema:Person ; schema:sameAs ?member . [] schema:performer ?member ; schema:name ?show"
    assert rows(f"SELECT ?name ?show {{ {shows} . ?who schema:name ?name ; schema:alternateName 'I. Joly' }}") == [
        ("Inès Joly", f"Show {artifact}") for artifact in "abc"
    ]
    assert len(column(SHOWS)) == 3


def test_a_series_is_not_taken_for_its_first_performance(store):
    first = event("Hamlet", performer=person("x:a", "Inès Joly"))
    save(store, "venue", first | {"@type": "EventSeries", "subEvent": first})
    save(store, "seller", event("Hamlet"))
    build(store)
    assert len(rows(text_of("shared-performances"))) == len(rows(text_of("artist-performances"))) == 1


def test_the_same_inputs_give_the_same_bytes(store, monkeypatch):
    two_sites(store)
    build(store)
    monkeypatch.setenv("ARTSDATA_HOME", "another")
    with open_store() as other:
        two_sites(other)
        build(other)
        assert exported(other) == exported(store)
    assert set(ox.parse(exported(store, "all.trig"), ox.RdfFormat.TRIG)) == set(ox.parse(path="all.nq"))


def test_there_is_work_only_when_something_changed(store):
    assert pending_work(store) is None
    two_sites(store)
    assert pending_work(store)
    first = build(store)
    assert pending_work(store) is None
    assert build(store)["reconciled_entities"].started == first["reconciled_entities"].started
    save(store, "venue", event("Macbeth"))
    assert pending_work(store)


def test_a_copy_that_caught_up_equals_one_made_afresh(store):
    def offer(*prices):
        return f"{TURTLE_PREFIXES} <x:o> schema:price {', '.join(prices)} . <x:shared> schema:name 'Both' .".encode()

    everything = "SELECT ?g ?s ?p ?o { { ?s ?p ?o } UNION { GRAPH ?g { ?s ?p ?o } } }"
    two_sites(store)
    save(store, "a", data=offer("25.0", "25.00"), name="a.ttl")
    save(store, "b", data=offer("30.50"), name="b.ttl")
    build(store)
    assert column("SELECT ?name { <x:shared> schema:name ?name }") == ["Both"]
    assert b'"30.50"' in exported(store)
    save(store, "a", data=offer("25.00"), name="a.ttl")
    save(store, "venue", event("Macbeth"))
    configure(exclude="b")
    build(store)
    caught_up = rows(everything)
    shutil.rmtree(environment.home() / "knowledge")
    assert rows(everything) == caught_up
    assert column("SELECT ?price { <x:o> schema:price ?price }") == ["25"]


@given(st.sets(st.integers(0, 400)), st.sets(st.integers(0, 400)), st.integers(0, 400))
def test_the_difference_of_sorted_lines_is_that_of_their_sets(one, other, size):
    old, new = ({str(n) for n in changed ^ set(range(size))} for changed in (one, other))
    with patch.object(triples, "_STRETCH_BYTES", 20):
        assert triples.difference(triples.pack(old), triples.pack(new)) == (old - new, new - old)


def test_a_reader_keeps_its_copy_through_rebuilds_and_then_it_is_deleted(store):
    def rebuild(name):
        save(store, "venue", event(name))
        build(store)
        return len(store.blob_names("~knowledge"))

    rebuild("First")
    with Edition(store).oxigraph.reading() as path:
        rebuild("Second")
        blobs = rebuild("Third")
        assert ox.Store.read_only(str(path)).query('ASK { ?s ?p "First" }')
        assert column(SHOWS) == ["Third"]
    assert rebuild("Fourth") == blobs
    assert len(list(path.parent.parent.glob("copy-*"))) == 1


def test_blank_node_labels_do_not_meet_across_sources(store):
    for artifact in "ab":
        save(
            store, artifact, data=f"{TURTLE_PREFIXES} _:x a schema:Person ; schema:name 'Jun' .".encode(), name="p.ttl"
        )
    build(store)
    assert len(set(column("SELECT ?p { ?entity a kg:Person ; schema:sameAs ?p }"))) == 2
    assert len(column("SELECT ?entity { ?entity a kg:Person }")) == 2


def test_one_iri_for_two_things_is_taken_apart(store):
    def hall(name, code):
        markup = place(name, code, **{"@id": "https://platform.example/#venue"})
        markup["address"]["@id"] = "https://platform.example/#address"
        return markup

    save(store, "a", event("One", location=hall("Old Mill", "H2X 1Y4")))
    save(store, "b", event("Two", location=hall("Studio", "G4R 2X5")))
    save(store, "c", event("Three", location=hall("Studio", "G4R 2X5")))
    assert build(store)["knowledge_graph"].counts["renamed"] == 1
    where = "SELECT ?n ?code { [] schema:name ?n ; schema:location/schema:address/schema:postalCode ?code }"
    assert rows(where) == [("One", "H2X 1Y4"), ("Three", "G4R 2X5"), ("Two", "G4R 2X5")]


@pytest.mark.parametrize(("start", "count"), [("2044-05-12T23:30:00Z", 1), ("2044-05-12", 1), ("2044-05-12T14:00", 2)])
def test_one_iri_is_one_event_only_at_one_time(store, start, count):
    save(store, "a", event("Hamlet", **{"@id": "x:show"}))
    save(store, "b", event("Hamlet", start, **{"@id": "x:show"}))
    build(store)
    assert len(column(SHOWS)) == len(column("SELECT ?e { ?e a kg:Event }")) == count


@pytest.mark.parametrize(("path", "count"), [("genid/abc", 2), ("", 2), ("#me", 1), ("artists/7", 1)])
def test_one_iri_is_one_person_unless_it_says_only_a_name(store, path, count):
    for artifact in "ab":
        save(store, artifact, person(f"https://platform.example/{path}", "Jun King"))
    build(store)
    assert len(column("SELECT ?p { ?p a kg:Person }")) == count


def test_a_malformed_triple_is_left_out_and_reported(store):
    save(store, "a", event("One", image={"@id": "https://a.example/%zz"}))
    assert build(store)["knowledge_graph"].findings == ["a: 1 malformed triples are left out."]
    assert column(SHOWS) == ["One"]


def test_a_pushed_file_follows_on_violation(store):
    write_source("a", **PUSH, **{"on-violation": "drop"})
    for artifact in "ab":
        save(store, artifact, event(f"Whole {artifact}"), event(f"Undated {artifact}", None))
    build(store)
    assert column(SHOWS) == ["Undated b", "Whole a", "Whole b"]


def test_a_version_that_fails_the_shex_gate_leaves_the_previous_graph(store, set_day):
    Path("event.shex").write_text(SHEX)
    write_source("a", **PUSH, shex="event.shex")
    save(store, "a", event("Good", url="https://a.example/1") | {"@type": "MusicEvent"}, day=set_day(1))
    assert not build(store)["knowledge_graph"].held
    save(store, "a", event("Bad"), day=(refused := set_day(2)))
    save(store, "b", event("Other"), day=refused)
    [held] = build(store)["knowledge_graph"].held
    assert "ShEx" in held
    assert "url" in held
    assert column(SHOWS) == ["Good", "Other"]
    assert pending_work(store) is None
    save(store, "a", event("Mended", url="https://a.example/2"), day=set_day(3))
    build(store)
    assert column(SHOWS) == ["Mended", "Other"]
    build_past(store, refused)
    assert column(SHOWS, refused) == ["Good", "Other"]


@pytest.mark.parametrize("artifact", ["a", "named-otherwise"])
def test_a_source_whose_file_broke_before_any_build_does_not_skip_its_gate(store, artifact):
    write_source("a", **PUSH, artifact=artifact, shex="mislaid.shex")
    write_source("b", **PUSH)
    save(store, artifact, event("Bad"))
    save(store, "b", event("Other"))
    assert "a.yml" in build(store)["knowledge_graph"].held[0]
    assert column(SHOWS) == ["Other"]
    write_source("a", **PUSH, artifact=artifact)
    assert not build(store)["knowledge_graph"].held
    assert column(SHOWS) == ["Bad", "Other"]


def test_a_past_day_applies_a_gate_that_was_first_read_later(store, set_day):
    write_source("b", **PUSH)
    save(store, "b", event("Other"), day=(then := set_day(1)))
    build(store)
    write_source("a", **PUSH, shex=SHEX)
    save(store, "a", event("Bad"), day=then)
    set_day(2)
    build(store)
    build_past(store, then)
    assert column(SHOWS, then) == ["Other"]


@pytest.mark.parametrize(
    "schema",
    [
        "PREFIX s: <http://schema.org/> <S> { a [s:Event] ; s:url IRI }",
        "PREFIX s: <https://schema.org/> <S> IRI AND EXTRA a { s:url IRI ; a [s:Event] }",
        "PREFIX s: <http://schema.org/> <Event> { a [s:~] ; s:url IRI }",
    ],
)
@pytest.mark.parametrize("types", ["TheaterEvent", ["Event", "TheaterEvent"]])
def test_a_shape_for_a_type_judges_its_subtypes(schema, types):
    def judged(url):
        talk, play = event("Talk", url="https://a.example/1"), event("Play", url=url) | {"@type": types}
        return refusal(without_blank_nodes("a", read_graph(jsonld(talk, play))), schema)

    assert judged("https://a.example/2") == ""
    assert judged(None).startswith("1 of its nodes")


def test_a_build_from_a_folder_with_no_settings_keeps_the_decisions(store):
    save(store, "a", person("x:a", "Inès Joly"), person("x:b", "I. Joly"))
    configure(decisions={"same": [["x:a", "x:b"]]})
    build(store)
    Path("knowledge.yml").unlink()
    build(store)
    assert entity_of("x:a") == entity_of("x:b")


@pytest.mark.parametrize(
    ("schema", "reason"),
    [
        ("<Recipe> { }", "no shape"),
        ("<Event> { nonsense", "cannot be used"),
        ("IMPORT <other>\n<Event> { }", "imports"),
        ("start = @<S>\n<S> { <http://schema.org/url> IRI }", "do not fit"),
        ("<S> { a [<http://schema.org/Place>] ; <http://schema.org/url> IRI }", "do not fit"),
    ],
)
def test_the_shex_gate_stays_shut_when_in_doubt(store, site, schema, reason):
    site.routes["/a.shex"] = Response(schema, content_type="text/shex")
    write_source("a", **PUSH, shex=site.url("/a.shex"))
    save(store, "a", event("One"))
    assert reason in build(store)["knowledge_graph"].held[0]
    assert column(SHOWS) == []


def test_inference_adds_only_new_triples(store, site):
    header = f"{TURTLE_PREFIXES} <> a owl:Ontology ."
    Path("arts.ttl").write_text(f"{header} <x:Opera> rdfs:subClassOf <https://schema.org/MusicEvent> .")
    site.routes["/roles.ttl"] = Response(f"{header} <#sings> rdfs:subPropertyOf schema:performer .")
    sings = site.url("/roles.ttl#sings")
    configure(ontologies=["arts.ttl", site.url("/roles.ttl")])
    save(store, "a", data=f"{TURTLE_PREFIXES} <x:1> a <x:Opera> ; <{sings}> <x:2> .".encode(), name="a.ttl")
    save(store, "b", data=f"{TURTLE_PREFIXES} <x:1> a schema:Thing .".encode(), name="b.ttl")
    inferred = "SELECT ?o { GRAPH graph:inferred_graph { <x:1> ?p ?o } }"
    build(store)
    assert column(inferred) == ["http://schema.org/Event", "http://schema.org/MusicEvent", "x:2"]
    del site.routes["/roles.ttl"]
    save(store, "c", event("More"))
    assert build(store)["inferred_graph"].failures
    assert "x:2" in column(inferred)


def test_inference_ends_on_cycles_and_follows_subproperties_of_type():
    axioms = [Axiom("x:A", SUBCLASS, "x:B"), Axiom("x:B", SUBCLASS, "x:A"), Axiom("x:is", SUBPROPERTY, TYPE)]
    following, _ = Reasoner(axioms).entailed([triple("x:1", "x:is", "x:A")])
    assert following == {triple("x:1", TYPE, "x:A"), triple("x:1", TYPE, "x:B")}


def test_a_past_day_comes_back_exactly_and_disturbs_nothing(either_store, set_day):
    store = either_store
    save(store, "z", person("x:z", "Inès Joly", Q1), day=set_day(1))
    build(store)
    save(store, "a", person("x:a", "Inès Joly", Q1), person("x:b", "Hugo Gill"), day=(then := set_day(2)))
    build(store)
    graphs_then, entity = Edition(store).graphs(), entity_of("x:z")
    save(store, "a", person("x:a", "Inès Joly", Q1), person("x:b", "H. Gill"), day=set_day(4))
    configure(decisions={"different": [["x:a", "x:z"]]})
    build(store)
    assert entity_of("x:z") == entity != entity_of("x:a")

    def lasting():
        return [entry for entry in store.entries() if entry.kind != "lease"], store.blob_names()

    before = lasting()
    outcomes = build_past(store, then)
    assert {n: g.blob for o in outcomes.values() for n, g in o.graphs.items() if g.triples} == graphs_then
    assert entity_of("x:a", then) == entity
    assert lasting() == before
