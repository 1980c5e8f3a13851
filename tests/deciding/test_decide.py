"""`artsdata decide`, from the command to the published file."""

import json
import shutil
from datetime import UTC, datetime
from pathlib import Path

import pytest

from artsdata_assets.decisions.log import all_decisions
from artsdata_assets.graph.serialize import read_graph
from artsdata_assets.model.graph import events, linked
from artsdata_assets.pipeline import stages
from artsdata_assets.pipeline.run import open_run
from artsdata_assets.pipeline.stages import ARTIFACT_FILE, CANONICAL_JSONLD, TRIMMED_GRAPH
from artsdata_assets.scheduling.due import outstanding
from artsdata_assets.scheduling.settings_copy import copy_settings, source_named
from artsdata_assets.scheduling.sources import source_states
from artsdata_assets.sources.catalog import load_catalog
from artsdata_assets.store import open_store
from tests.support import knowledge
from tests.support.command import artsdata, write_source
from tests.support.samples import event, html, place
from tests.support.stages import run_stages

K1 = "http://kg.artsdata.ca/resource/K11-1"


class Venue:
    def __init__(self, store, site, name="venue"):
        self.store, self.site, self.name = store, site, name
        self.file, self.output = Path(f"sources/{name}.yml"), Path(f"output/{name}.jsonld")
        write_source(name, page_url=site.url(), urls_are_entities=True)

    def crawl(self, *markup):
        self.site.routes["/"] = html(*markup)
        return self.build()

    def build(self, *first):
        outcome = run_stages(self.store, source_named(self.store, self.name), *first)
        assert outcome.exit_code == 0, outcome.message
        self.graph = read_graph(self.output.read_bytes())
        self.events = {found.text("name"): found for found in events(self.graph)}
        return self

    def decide(self, *words):
        artsdata("decide", *words)
        return self.build(CANONICAL_JSONLD)

    def id(self, name):
        return next(node.id for node in self.graph.values() if node.text("name") == name)

    def place_of(self, name):
        return next(linked(self.graph, self.events[name], "location"), None)


@pytest.fixture
def venue(store, site):
    return Venue(store, site).crawl(event("Tide"), event("Ebb", location="Le Quai"))


def due(store):
    catalog = load_catalog()
    copy_settings(store, catalog)
    work = outstanding(store, source_states(store, catalog), datetime.now(UTC))
    return [(piece.artifact, piece.stage.name) for piece in work]


def states():
    return [row["state"] for row in artsdata("decide", "list", "--json").lines]


def test_each_kind_changes_the_file_and_undo_brings_back_its_bytes(either_store, site):
    venue = Venue(either_store, site).crawl(event("Tide"), event("Ebb", location="Le Quai"), event("Gift card"))
    [card] = (
        issue for issue in json.loads(Path("output/venue.report.json").read_text())["issues"] if "pass" in issue["code"]
    )
    hall, quay, tide, files = venue.id("Théâtre des Marées"), venue.id("Le Quai"), venue.id("Tide"), []
    for words in [
        ("fix", hall, "address.postalCode=g4r1a1"),
        ("link", quay, "K11-1"),
        ("merge", hall, quay),
        ("apart", hall, K1),
        ("hide", tide),
        ("restore", next(word for word in json.dumps(card).split('"') if "/genid/" in word)),
    ]:
        files.append(venue.output.read_bytes())
        assert venue.decide(*words).output.read_bytes() != files[-1], words
    assert sorted(venue.events) == ["Ebb", "Gift card"]
    while files:
        assert venue.decide("undo").output.read_bytes() == files.pop()


def test_show_says_who_decided_when_and_why(venue):
    venue.decide("fix", venue.id("Tide"), "name=Cabaret #3", "--author", "steward", "--reason", "As on the poster")
    [name] = (v for v in artsdata("show", "Cabaret", "--json").lines[0]["values"] if v["property"] == "name")
    made = name["decision"]
    assert (name["origin"], made["id"], made["author"], made["reason"]) == (
        "decision",
        "1",
        "steward",
        "As on the poster",
    )
    assert f"decision 1 by steward on {made['time'][:10]}: As on the poster" in artsdata("show", "Cabaret").out


def test_wrong_decisions_are_refused_and_change_nothing(store, site):
    tariffs = [{"@type": "Offer", "price": price} for price in ("10", "30")]
    venue = Venue(store, site).crawl(event("Tide", offers=tariffs))
    tide, hall = venue.id("Tide"), venue.id("Théâtre des Marées")
    for words, message in [
        (("hide", f"{tide}0"), "Nothing has the id"),
        (("hide", "Tide"), f"Did you mean:\n  {tide}"),
        (("hide", tide, "--source", "other"), "Nothing has the id"),
        (("restore", tide), "not hidden"),
        (("merge", tide, hall), "is an event and"),
        (("merge", hall, hall), "two different"),
        (("apart", hall), "two different"),
        (("link", hall, "https://venue.example/"), "not a valid Artsdata"),
        (("link", hall, "https://isni.org/isni/0000000121032684"), "not a valid Artsdata"),
        (("link", hall, "Q1", "Q2"), "one id in each"),
        (("link", venue.graph[hall].text("address"), "Q1"), "is a detail"),
        (("fix", tide, "name"), "not PATH=VALUE"),
        (("fix", tide, "nmae=A"), 'Did you mean "name"'),
        (("fix", hall, "postalCode=G4R 1A1"), 'Did you mean "address.postalCode"'),
        (("fix", hall, "address.postalCode=banana"), "not a valid value"),
        (("fix", hall, "address.addressCountry=Atlantis"), "not a valid value"),
        (("fix", tide, "name=A", "startDate=2044-02-30"), "not a valid value"),
        (("fix", tide, "startDate=soon"), "not a valid value"),
        (("fix", tide, "endDate=2044-05-01"), "end before it starts"),
        (("fix", tide, "eventStatus=maybe"), "not a valid value"),
        (("fix", tide, "url=not a link"), "not a valid value"),
        (("fix", tide, f"location={tide}"), "not a valid value"),
        (("fix", tide, f"location={hall}0"), "Nothing has the id"),
        (("fix", tide, "offers.price=25"), "by its own id"),
        (("fix", venue.events["Tide"].text("offers"), "price=cheap"), "not a valid value"),
        (("fix", tide, 'location={"name": '), "not valid JSON"),
        (("fix", tide, "name=A", "--language", "français"), "not a language"),
        (("fix", tide, "name=A", "--language", "zz"), "not a language"),
        *((("fix", tide, f"inLanguage={text}"), "for a language") for text in ("zzzzzz", "zz", "zzz-CA", "Frensh")),
        (("fix", tide, "inLanguage=fr", "inLanguage=zz"), "for a language"),
        (("fix", hall, "address=nowhere"), "for an address"),
        (("fix", tide, "location.address=ask the box office"), "for an address"),
        (("fix", hall, "address.addressLocality=123"), "not a valid value"),
        (("fix", hall, "geo=here"), "takes no text"),
        (("fix", tide, "eventSchedule=weekly"), "takes no text"),
        (("fix", tide, "maximumAttendeeCapacity=-3"), "is a count"),
        (("undo",), "no decision"),
    ]:
        assert message in artsdata("decide", *words, code=2).err, words
    assert (all_decisions(store), due(store)) == ([], [])


@pytest.mark.parametrize(
    ("pairs", "name", "expected"),
    [
        (["startDate=2044-06-01T20:00"], "startDate", ["2044-06-01T20:00:00-04:00"]),
        (["eventStatus=EventCancelled"], "eventStatus", ["http://schema.org/EventCancelled"]),
        (["description=[Reporté] a = b"], "description", ["[Reporté] a = b"]),
        (["keywords=jazz", "keywords=folk"], "keywords", ["folk", "jazz"]),
        (["location="], "location", []),
        (["name=TBA"], "name", ["TBA"]),
    ],
)
def test_values_are_taken_as_people_type_them(venue, pairs, name, expected):
    tide = venue.id("Tide")
    assert sorted(venue.decide("fix", tide, *pairs).graph[tide].texts(name)) == expected


def test_unusual_values_are_not_taken_for_nonsense(venue):
    languages = "français", "fr_CA", "iu", "crk", "Innu-aimun", "espagnol", "ASL", "LSQ", "zxx"
    for pair in [
        *(f"inLanguage={text}" for text in languages),
        'inLanguage={"@type": "Language", "name": "Chiac"}',
        *(f"location.address={text}" for text in ("Rue du Quai", "Gaspé, QC", "10 Downing St, London", "G4X 1A1")),
        "location.address.streetAddress=Parc de la Pointe",
        "typicalAgeRange=Tout public",
        "maximumAttendeeCapacity=0",
        "organizer=Les Marées",
        "workPerformed=Hamlet",
        "audience=Families",
    ]:
        artsdata("decide", "fix", venue.id("Ebb"), pair)


def test_apply_finishes_a_rebuild_that_stopped_between_two_stages(venue):
    for last in (TRIMMED_GRAPH, ARTIFACT_FILE):
        artsdata("decide", "fix", venue.id("Ebb"), f"description=After {last.name}")
        with open_run(venue.store, load_catalog().get("venue")) as run:
            stages.run_stages(run, CANONICAL_JSONLD, last)
        assert states()[-1] == "waiting"
        artsdata("decide", "apply")
        assert (states()[-1], f"After {last.name}" in venue.output.read_text()) == ("applied", True)


def test_a_performer_may_be_a_mere_name_and_an_address_may_be_abroad(venue):
    abroad = "location.address.addressCountry=GB", "location.address.postalCode=SW1A 1AA"
    venue.decide("fix", venue.id("Ebb"), "performer=Inès Joly", *abroad)
    assert venue.events["Ebb"].texts("performer") == [venue.id("Inès Joly")]
    assert venue.graph[venue.place_of("Ebb").text("address")].text("postalCode") == "SW1A 1AA"


def test_an_event_moves_to_a_venue_by_its_id_or_to_a_new_one_that_can_be_fixed_in_turn(venue):
    assert venue.decide("fix", venue.id("Ebb"), f"location={venue.place_of('Tide').id}").place_of("Ebb").text("address")
    venue.decide("fix", venue.id("Ebb"), "location=La Grange")
    grange = venue.decide("fix", venue.id("La Grange"), "address.addressLocality=Gaspé").place_of("Ebb")
    assert [found.text("addressLocality") for found in linked(venue.graph, grange, "address")] == ["Gaspé"]
    assert states() == ["overruled", "applied", "applied"]


def test_a_venue_given_by_its_id_outlasts_its_own_events_and_may_be_another_sources(venue, elsewhere):
    hall = venue.id("Théâtre des Marées")
    venue.decide("fix", venue.id("Ebb"), f"location={hall}").crawl(event("Ebb", location="Le Quai"))
    seller = Venue(venue.store, elsewhere, "seller").crawl(event("Wave", location=None))
    seller.decide("fix", seller.id("Wave"), f"location={hall}")
    assert venue.place_of("Ebb").id == hall
    for source, name in ((venue, "Ebb"), (seller, "Wave")):
        [address] = linked(source.graph, source.place_of(name), "address")
        assert (source.place_of(name).text("name"), address.text("postalCode")) == ("Théâtre des Marées", "G4R 2X5")


def test_what_is_hidden_is_found_by_its_id_and_what_a_limit_left_out_is_not_restored(venue):
    ids = {name: found.id for name, found in venue.events.items()}
    venue.decide("hide", ids["Tide"])
    assert "“Tide” is left out of venue" in artsdata("show", ids["Tide"], code=2).err
    assert "hidden already" in artsdata("decide", "hide", ids["Tide"], code=2).err
    venue.decide("restore", ids["Tide"])
    venue.file.write_text(venue.file.read_text() + "max-events: 1")
    [trimmed] = ids.keys() - venue.build().events.keys()
    assert "nothing to restore" in artsdata("decide", "restore", ids[trimmed], code=2).err


def test_a_fix_through_an_event_stays_with_the_venue(venue):
    venue.decide("fix", venue.id("Ebb"), "location.name=Le Vieux Quai")
    venue.crawl(event("Tide"), event("Ebb"), event("Wave", "2044-07-01", location="Le Quai"))
    assert [venue.place_of(name).text("name") for name in ("Ebb", "Wave")] == ["Théâtre des Marées", "Le Vieux Quai"]


@pytest.mark.parametrize("is_applied_first", [True, False])
def test_a_fix_follows_a_retitled_event_and_is_flagged_until_it_is_made_again(store, site, is_applied_first):
    venue = Venue(store, site).crawl(event("Tyde", "2044-05-12T19:30"))
    tide = venue.id("Tyde")
    artsdata("decide", "fix", tide, "name=Tide", "startDate=2044-05-12T20:00")
    assert states() == ["waiting"]
    if is_applied_first:
        venue.build()
        assert states() == ["applied"]
    for _ in range(2):
        assert venue.crawl(event("High Tyde", "2044-05-12T19:30")).id("Tide") == tide
        [row] = artsdata("decide", "list", "--json").lines
        assert (row["state"], [flag.partition(" (")[2] for flag in row["flags"]]) == (
            "stale",
            ["name: Tyde → High Tyde)"],
        )
    venue.decide("fix", tide, "name=Tide")
    assert states() == ["applied", "applied"]


def test_a_fix_is_flagged_when_another_source_that_it_reached_changes_the_value(store, site, elsewhere):
    venue, seller = Venue(store, site).crawl(event("Tide")), Venue(store, elsewhere, "seller")
    seller.crawl(event("Wave", location=place(telephone="418 555-0100")))
    venue.decide("fix", venue.id("Théâtre des Marées"), "telephone=418 555-0101")
    seller.build(CANONICAL_JSONLD).crawl(event("Wave", location=place(telephone="418 555-0199")))
    venue.build(CANONICAL_JSONLD)
    [row] = artsdata("decide", "list", "--json").lines
    assert (row["state"], [flag.partition(":")[0] for flag in row["flags"]]) == ("stale", ["seller"])


def test_no_gate_holds_a_stewards_own_decisions_or_their_undoing(store, site):
    venue = Venue(store, site).crawl(*(event(f"Show {n}", f"2044-05-{n + 1:02}") for n in range(8)))
    ids = [found.id for found in venue.events.values()]
    assert venue.decide("hide", venue.id("Théâtre des Marées")).place_of("Show 0") is None
    for key in ids:
        artsdata("decide", "fix", key, "name=Gala", "location=La Grange")
    assert list(venue.build().events) == ["Gala"]
    for _ in ids:
        artsdata("decide", "undo")
    assert len(venue.build().events) == 8
    assert len(venue.decide("merge", *ids).events) == 1
    venue.decide("undo")
    assert venue.decide("hide", *ids).events == {}
    assert list(venue.decide("restore", ids[0]).events) == ["Show 0"]


def test_only_the_source_touched_is_rebuilt_and_with_no_request(venue, elsewhere):
    Venue(venue.store, elsewhere, "seller").crawl(event("Wave"))
    artsdata("knowledge")
    assert "decide apply" in artsdata("decide", "hide", venue.id("Ebb")).err
    assert due(venue.store) == [("venue", "trimmed_graph")]
    assert artsdata("run", "venue", "--dry-run", "--json").lines[0]["events"] == 1
    requests = len(venue.site.requests)
    [line] = artsdata("decide", "apply", "--json").lines
    assert (line["artifact"], line["events"], len(venue.site.requests), due(venue.store)) == ("venue", 1, requests, [])
    assert "Ebb" not in artsdata("export", "venue").out + artsdata("query", "SELECT * { ?s schema:name ?n }").out
    artsdata("decide", "undo")
    assert due(venue.store) == [("venue", "trimmed_graph")]


def test_decisions_yml_reaches_the_file_of_the_source_that_it_names_even_on_a_worker(venue, elsewhere):
    Venue(venue.store, elsewhere, "seller").crawl(event("Wave", location="La Grange"))
    Path("knowledge.yml").write_text("decisions: decisions.yml")
    Path("decisions.yml").write_text(f"same:\n- [{venue.id('Théâtre des Marées')}, {venue.id('Le Quai')}, adr:K11-1]")
    artsdata("decide", "hide", venue.id("Tide"))
    venue.build()
    assert (venue.place_of("Ebb").texts("sameAs"), due(venue.store)) == ([K1], [])
    Path("decisions.yml").write_text("same: [")
    assert (due_quietly(venue.store), venue.build().place_of("Ebb").texts("sameAs")) == ([], [K1])
    Path("decisions.yml").write_text(f"same:\n- [{venue.id('Ebb')}, adr:K11-1]")
    assert due(venue.store) == [("venue", "trimmed_graph")]
    shutil.rmtree("sources")
    Path("knowledge.yml").unlink()
    assert list(venue.build(CANONICAL_JSONLD).events) == ["Ebb"]
    assert (venue.events["Ebb"].texts("sameAs"), venue.place_of("Ebb").text("name")) == ([K1], "Le Quai")


def due_quietly(store):
    return list(outstanding(store, source_states(store, load_catalog()), datetime.now(UTC)))


def test_stored_decisions_and_overrides_reach_the_knowledge_graph(venue, elsewhere):
    seller = Venue(venue.store, elsewhere, "seller").crawl(event("Wave"))
    ours, theirs, quay = venue.id("Théâtre des Marées"), seller.id("Théâtre des Marées"), venue.id("Le Quai")

    def is_one_with_theirs(key):
        knowledge.build(venue.store)
        return knowledge.entity_of(key) == knowledge.entity_of(theirs)

    assert (is_one_with_theirs(ours), is_one_with_theirs(quay)) == (True, False)
    artsdata("decide", "apart", ours, theirs)
    artsdata("decide", "merge", quay, theirs)
    assert (is_one_with_theirs(ours), is_one_with_theirs(quay)) == (False, True)
    artsdata("decide", "merge", venue.id("Tide"), seller.id("Wave"))
    assert [sorted(row["sources"]) for row in artsdata("events", "--json").lines if row["name"] != "Ebb"] == [
        ["seller", "venue"]
    ]
    artsdata("decide", "undo", "1")
    assert is_one_with_theirs(ours)
    with venue.file.open("a") as file:
        file.write(f"overrides: [{{id: '{ours}', different-from: '{theirs}'}}]")
    assert not is_one_with_theirs(ours)


def test_exported_overrides_give_the_same_file_with_no_store(venue, tmp_path):
    tide, hall, quay = venue.id("Tide"), venue.id("Théâtre des Marées"), venue.id("Le Quai")
    for words in [
        ("fix", tide, "name=Old"),
        ("fix", tide, "name=Cabaret #3", "offers.price=12", "location.address.postalCode=G4R 1A1", "--reason", "a: #b"),
        ("hide", venue.id("Ebb")),
        ("restore", venue.id("Ebb")),
        ("merge", quay, hall),
        ("link", hall, "Q42"),
        ("apart", tide, venue.id("Ebb")),
    ]:
        artsdata("decide", *words)
    decided = venue.build().output.read_bytes()
    exported = artsdata("decide", "export", "venue").out
    venue.file.write_text(venue.file.read_text() + exported)
    assert artsdata("decide", "export", "venue").out == exported
    venue.output.unlink()
    with open_store(str(tmp_path / "other.sqlite")) as venue.store:
        assert venue.build().output.read_bytes() == decided
