"""What a record's page and its forms say and do, as a browser would send them."""

import time
from pathlib import Path

import pytest
from selectolax.lexbor import LexborHTMLParser

from artsdata_assets.decisions.log import all_decisions
from artsdata_assets.demo.server import Response
from artsdata_assets.model.graph import Text, linked
from artsdata_assets.report import timeline
from artsdata_assets.scheduling.requests import note_daemon
from artsdata_assets.scheduling.settings_copy import source_named
from tests.support.coast import INES, QUAI, coast, season
from tests.support.command import artsdata, write_source
from tests.support.queue import run_queue
from tests.support.reconciliation import Known, reconciliation
from tests.support.samples import event
from tests.support.stages import run_stages
from tests.support.venue import Venue


@pytest.fixture
def theatre(store, site):
    return Venue(store, site, "theatre").crawl(*season())


def about(venue, name="Marée haute"):
    return {"source": venue.name, "id": next(n.id for n in venue.graph.values() if name in n.texts("name"))}


def text(reply, selector="main"):
    return " ".join(" ".join(node.text() for node in LexborHTMLParser(reply.text).css(selector)).split())


def fix(client, record, name, typed, **query):
    """Opens a form, and returns a function that sends it with some fields changed."""
    shown = client.get("/record/fix", params=record | {"name": name} | query)
    form = {}
    for field in LexborHTMLParser(shown.text).css("input[name^=shown]"):
        for key in (field.attributes["name"], field.attributes["name"].removeprefix("shown ")):
            form.setdefault(key, []).append(field.attributes["value"] or "")
    return lambda: client.post(shown.url, data=form | typed, follow_redirects=True)


def test_each_kind_of_field_reaches_the_file(theatre, client):
    record, quay = about(theatre), about(theatre, QUAI["name"])["id"]
    show = theatre.events["Marée haute"]
    for name, typed, query in (
        ("eventStatus", {"eventStatus": "EventPostponed"}, {}),
        ("endDate", {"endDate": ["2044-05-12", "22:00"]}, {}),
        ("location", {"location": [quay, ""]}, {}),
        ("performer", {"performer": [show.text("performer"), "Les Goélands", "Organization"]}, {}),
        ("description", {"description": "Deux\r\nlignes"}, {}),
        ("image", {"image": ""}, {}),
        ("price", {"price": "25"}, {"holder": show.text("offers")}),
    ):
        assert fix(client, record, name, typed, **query)().status_code == 200, name
    told = text(client.get("/decisions"))
    assert "Location: Le Quai des Brumes" in told
    assert "a detail of “Marée haute” Price: 25" in told
    show = theatre.rebuild().events["Marée haute"]
    assert (show.text("endDate"), show.text("location"), show.text("image")) == (
        "2044-05-12T22:00:00-04:00",
        quay,
        None,
    )
    assert show.text("eventStatus").endswith("/EventPostponed")
    assert show.text("description").split() == ["Deux", "lignes"]
    assert {(one.text("name"), one.family) for one in linked(theatre.graph, show, "performer")} == {
        (INES["name"], "Person"),
        ("Les Goélands", "Organization"),
    }
    assert next(linked(theatre.graph, show, "offers")).text("price") == "25"


def test_what_is_lacking_can_be_added(store, site, client):
    venue = Venue(store, site).crawl(event("Tide", location=None, workPerformed={"@type": "Play", "name": "Ondine"}))
    record = about(venue, "Tide")
    page = client.get("/record", params=record)
    assert "Location" in text(page, ".lacking")
    assert "name=workPerformed" not in page.text, "its only value would be an id"
    fix(client, record, "location", {"location": ["", "Le Phare"]})()
    fix(client, record, "offers", {"offers.price": "12,50", "offers.priceCurrency": "CAD"})()
    show = venue.rebuild().events["Tide"]
    assert next(linked(venue.graph, show, "location")).text("name") == "Le Phare"
    assert float(next(linked(venue.graph, show, "offers")).text("price")) == 12.5


def test_a_mistake_is_refused_and_changes_nothing(store, theatre, client):
    record = about(theatre)
    for name, typed in (
        ("name", {}),
        ("name", {"name": ""}),
        ("startDate", {"startDate": ["2044-02-31", "20:00"]}),
        ("endDate", {"endDate": ["", "22:00"]}),
        ("endDate", {"endDate": ["2044-05-11", ""]}),
        ("url", {"url": "javascript:alert(1)"}),
    ):
        refused = fix(client, record, name, typed)()
        assert (refused.status_code, bool(text(refused, "[role=alert]"))) == (422, True), typed
    for name in ("", ".", "nothing", "subEvent"):
        assert client.get("/record/fix", params=record | {"name": name}).status_code == 400, name
    place_record = "theatre " + about(theatre, QUAI["name"])["id"]
    assert "cannot be merged" in text(client.post("/record/merge", params=record, data={"other": place_record}))
    assert not all_decisions(store)


def test_a_series_lists_its_performances(store, site, client):
    nights = [event("Tide", f"2044-05-{day}T20:00:00-04:00") for day in (12, 13)]
    venue = Venue(store, site).crawl(event("Tide", None, **{"@type": "EventSeries"}, subEvent=nights))
    series = venue.events["Tide"].text("superEvent")
    told = text(client.get("/record", params={"source": "venue", "id": series}))
    assert "2 performances" in told
    assert "Friday, May 13, 2044 at 8 p.m." in told


def test_a_fix_of_one_translation_keeps_the_other(store, site, client):
    names = [{"@value": "Tide", "@language": "en"}, {"@value": "Marée", "@language": "fr"}]
    venue = Venue(store, site).crawl(event(names))
    record = about(venue, "Tide")
    assert "name=name&amp;language=fr" in client.get("/record", params=record).text
    assert fix(client, record, "name", {"name": " "}, language="fr")().status_code == 422
    fix(client, record, "name", {"name": "Grande marée"}, language="fr")()
    assert set(venue.rebuild().graph[record["id"]].properties["name"]) == {
        Text("Tide", "en"),
        Text("Grande marée", "fr"),
    }


def test_a_form_left_open_does_not_put_back_what_has_changed_since(store, theatre, client):
    hall = about(theatre, "Théâtre des Marées")
    left_open = fix(client, hall, "address", {"address.streetAddress": "42, avenue du Phare"})
    fix(client, hall, "address", {"address.postalCode": "G4R 1A1"})()
    theatre.rebuild()
    left_open()
    assert [edit.path for edit in all_decisions(store)[-1].edits] == ["address.streetAddress"]


def test_it_tells_the_truth_about_when_a_decision_is_published(store, site, client):
    def outlook():
        return text(client.get("/decisions?decided=1"), ".outlook")

    shows = [event(f"Show {number}", f"2044-08-{number + 1:02}") for number in range(20)]
    venue = Venue(store, site).crawl(*shows)
    fix(client, about(venue, "Show 0"), "name", {"name": "Tide"})()
    assert "not running" in outlook()
    note_daemon(store)
    assert "within a few minutes" in outlook()
    Path("sources/venue.yml").write_text("page-url: [")
    assert "have a mistake" in outlook()
    Venue(store, site).crawl(shows[0])
    assert "on hold" in outlook()
    assert "Tide" in venue.crawl(*shows).events
    assert "is up to date" in outlook()


def test_a_rollback_past_a_decision_is_told(store, site, client):
    venue = Venue(store, site).crawl(event("Tide"))
    time.sleep(1)  # A decision's time is cut to the second.
    fix(client, about(venue, "Tide"), "name", {"name": "Ebb"})()
    venue.rebuild()
    artsdata("rollback", "venue")
    assert list(venue.events) == ["Tide"]
    assert "rolled back to a version from before this" in text(client.get("/decisions"))


def test_a_paused_source_follows_a_decision_only_when_asked_to(store, site, client):
    venue = Venue(store, site, disabled=True).crawl(event("Tide"))
    note_daemon(store)
    assert "will not follow by itself" in text(fix(client, about(venue, "Tide"), "name", {"name": "Ebb"})())
    asked = client.post("/decisions/publish", data={"decision": "1"}, follow_redirects=True)
    assert "within a few minutes" in text(asked)
    run_queue()
    assert list(venue.events) == ["Ebb"]


def test_approving_a_sites_only_reading_is_not_told_as_a_failure(store, site, client):
    words = "<h1>Tide</h1><p>Venez entendre <b>Les Frères Goéland</b> le samedi 14 mai 2044 à 20 h, entrée libre.</p>"
    venue = Venue(store, site).crawl(body=words, lang="fr")
    note_daemon(store)
    accept = LexborHTMLParser(client.get("/").text).css_first("form[action$=accept]").attributes["action"]
    assert "within a few minutes" in text(client.post(accept, data={"choice": 1}, follow_redirects=True))
    assert list(venue.rebuild().events) == ["Tide"]


def test_hiding_reaches_the_other_sources_that_are_ticked(store, site, elsewhere, client):
    sources = coast(store, site, elsewhere)
    record = about(sources.theatre)
    [also] = LexborHTMLParser(client.get("/record/hide", params=record).text).css("[name=also][checked]")
    client.post("/record/hide", params=record, data={"also": also.attributes["value"]})
    assert "Marée haute" not in sources.theatre.rebuild().events | sources.tickets.rebuild().events


def test_two_sources_listings_can_be_kept_apart(store, site, elsewhere, client):
    record = about(coast(store, site, elsewhere).theatre)
    assert "1 event found" in text(client.get("/events?q=haute"))
    other = LexborHTMLParser(client.get("/record", params=record).text).css_first("[name=other]").attributes["value"]
    client.post("/record/apart", params=record, data={"other": other})
    assert "2 events found" in text(client.get("/events?q=haute"))


def test_history_follows_an_event_that_moved_and_goes_back_page_by_page(theatre, client, monkeypatch):
    theatre.crawl(*season(price="35")).crawl(*season("2044-05-12T20:00:00-04:00", "35"))
    history = text(client.get("/record", params=about(theatre)), "#history")
    assert "at 7:30 p.m. → Thursday, May 12, 2044 at 8 p.m." in history
    assert history.index("Tickets › Price: 32 → 35") < history.index("Published")
    monkeypatch.setattr(timeline, "MAX_VERSIONS", 2)
    recent = client.get("/record", params=about(theatre))
    assert "32 → 35" not in text(recent)
    further = LexborHTMLParser(recent.text).css_first("#history a").attributes["href"]
    assert "32 → 35" in text(client.get(further), "#history")


def test_artsdata_offers_its_candidates_when_it_is_turned_on(theatre, elsewhere, client):
    hall = about(theatre, "Théâtre des Marées")
    Path("knowledge.yml").write_text(f"artsdata: {{endpoint: '{elsewhere.url()}', delay: 0}}")
    elsewhere.routes["/match"] = Response(status=503)
    assert "does not answer" in text(client.get("/record/link", params=hall | {"q": "Marées"}))
    elsewhere.routes["/match"] = reconciliation(Known("K11-7", "schema:Place", "Théâtre des Marées"))
    page = client.get("/record/link", params=hall | {"q": "Marées"})
    identifier = LexborHTMLParser(page.text).css_first("[type=hidden][name=identifier]").attributes["value"]
    client.post("/record/link", params=hall, data={"identifier": identifier})
    assert theatre.rebuild().graph[hall["id"]].texts("sameAs") == ["http://kg.artsdata.ca/resource/K11-7"]
    client.post("/record/unlink", params=hall, data={"identifier": identifier})
    assert not theatre.rebuild().graph[hall["id"]].texts("sameAs")


def test_a_pushed_file_is_shown_and_cannot_be_fixed(store, site, databus, client):
    site.routes["/season.jsonld"] = Response.json(event("Tide", servesCuisine="Fish"))
    write_source("pushed", **databus.keys() | {"mode": "push", "downloadUrl": site.url("/season.jsonld")})
    run_stages(store, source_named(store, "pushed"))
    page = client.get(LexborHTMLParser(client.get("/events").text).css_first("a.title").attributes["href"])
    assert "Serves cuisine Fish" in text(page)
    assert "only be corrected where that file is made" in text(page)
    assert "/record/fix" not in page.text


def test_what_began_earlier_is_listed_as_under_way(store, site, client):
    Venue(store, site).crawl(event("Driftwood", "2044-04-01", endDate="2044-06-30"), event("Tide"))
    assert text(client.get("/events?first=2044-05-01"), ".day h2") == "Already under way Thursday, May 12, 2044"


def test_a_list_that_may_be_incomplete_says_so_in_french(theatre, client):
    Path("knowledge.yml").write_text("merge: [")
    warning = text(client.get("/events", headers={"Accept-Language": "fr"}), ".notice")
    assert warning.startswith("Une partie des données n’a pas pu être lue.")
    assert "Merges are as they were" in warning
