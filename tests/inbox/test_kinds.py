"""Each kind of item, from the site's fault to what its answer publishes."""

from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from artsdata_assets.demo.server import Response
from artsdata_assets.inbox.listing import details_of
from artsdata_assets.scheduling.settings_copy import copy_settings
from artsdata_assets.sources.catalog import load_catalog
from tests.deciding.test_decide import due
from tests.support.command import artsdata, write_source
from tests.support.inbox import items, shows
from tests.support.samples import event, html, place, serve_season
from tests.support.venue import Venue


def only(store, kind, **options):
    [item] = items(store, **options) if kind != "left-out" else items(store, kind)
    assert item.kind == kind
    assert item.message.fr != item.message.en
    return item


def test_a_hold_comes_first_and_accepting_it_publishes(store, site):
    Venue(store, site, "seller").crawl(*shows(20, location=None))
    hall = Venue(store, site).crawl(*shows(12)).crawl(*shows(2))
    hold = items(store)[0]
    assert (hold.kind, hold.events, len(details_of(store, hold).evidence)) == ("hold", 10, 10)
    assert due(store) == []
    artsdata("decide", "accept", hold.id)
    assert due(store) == [("venue", "trimmed_graph")]
    assert hall.rebuild().outcome.status == "saved"
    assert (len(hall.published("name")), items(store, source="venue")) == (2, [])


def test_accepting_a_hold_releases_nothing_that_was_not_seen(store, site):
    hall = Venue(store, site).crawl(*shows(12)).crawl(*shows(3))
    artsdata("decide", "accept", only(store, "hold").id)
    assert hall.crawl(*shows(1)).outcome.status == "held"
    assert only(store, "hold").events == 11


def test_a_hold_ends_when_the_site_is_put_right(store, site):
    Venue(store, site).crawl(*shows(12)).crawl(*shows(2)).crawl(*shows(12))
    assert items(store) == []


def test_a_dismissed_failure_comes_back_only_after_a_success(store, site):
    hall = Venue(store, site).crawl(*shows(2))
    site.routes["/venue"] = Response("", 403)
    hall.run()
    failure = only(store, "failure")
    assert failure.events == 2
    assert "nothing to accept" in artsdata("decide", "accept", failure.id, code=2).err
    artsdata("decide", "dismiss", failure.id)
    hall.run()
    assert items(store) == []
    hall.crawl(*shows(2))
    site.routes["/venue"] = Response("", 403)
    hall.run()
    assert only(store, "failure").id == failure.id


def test_crawls_that_never_start_are_one_item(store, site):
    for name in ("venue", "seller"):
        Venue(store, site, name).crawl(*shows(2))
    assert only(store, "failure", now=datetime.now(UTC) + timedelta(days=9)).sources == ["seller", "venue"]


def test_the_inbox_follows_the_source_files(store, site):
    hall = Venue(store, site).crawl(*shows(2, location=None))
    item = only(store, "home-venue")
    write_source(page_url=site.url("/venue"), disabled=True)
    assert (items(store), items(store, source="venue")) == ([], [item])
    hall.file.write_text("page-url: [")
    assert only(store, "failure").source == "venue"
    hall.file.unlink()
    assert items(store) == []


def test_a_machine_with_no_source_files_follows_their_copy(store, site):
    Venue(store, site).crawl(*shows(2, location=None))
    copy_settings(store, load_catalog())
    Path("sources").rename("elsewhere")
    only(store, "home-venue")


def test_lost_pages_are_named_and_stay_dismissed_as_their_count_changes(store, site):
    hall = Venue(store, site, urls_are_entities=False, **serve_season(site, 12))
    site.routes |= {f"/shows/{n}": Response("", 403) for n in range(4)}
    hall.run()
    item = only(store, "attention")
    assert details_of(store, item).evidence[0].page == site.url("/shows/0")
    artsdata("decide", "dismiss", item.id)
    site.routes["/shows/4"] = Response("", 403)
    assert (bool(hall.run().outcome.attention), items(store)) == (True, [])


def prose(*titles):
    cards = (
        f"<div class='news'><h3>{title}</h3><p>We are very glad to tell all of our friends that this evening of songs "
        f"will be held on May {12 + n}, 2044 at 7:30 pm and we hope that many of you come along.</p></div>"
        for n, title in enumerate(titles)
    )
    return {"body": f"<main>{''.join(cards)}</main>"}


def test_an_accepted_reading_covers_later_events_of_its_layout(store, site):
    hall = Venue(store, site).crawl(**prose("Low Tide", "High Water"))
    item = only(store, "reading")
    found = details_of(store, item).evidence[0]
    assert (item.events, found.name, found.read) == (2, "Low Tide", "2044-05-12 19:30")
    assert "May 12, 2044" in found.says
    hall.accept(item).crawl(**prose("Low Tide", "High Water", "Slack"))
    assert hall.published("name") == ["Low Tide", "High Water", "Slack"]
    only(store, "home-venue")


def test_a_dismissed_reading_leaves_no_failure_behind(store, site):
    hall = Venue(store, site).crawl(**prose("Low Tide", "High Water"))
    artsdata("decide", "dismiss", only(store, "reading").id)
    hall.crawl(**prose("Low Tide", "High Water", "Slack"))
    assert items(store) == []


def test_pages_that_show_a_later_time_are_one_item(store, site):
    hall = Venue(store, site, urls_are_entities=False, **serve_season(site, 3))
    for n, clock in enumerate(["8:10 pm", "8:10 pm", "7:30 pm"]):
        body = f"<main><h1>Show {n}</h1><p>May {10 + n}, 2044 at {clock}</p></main>"
        site.routes[f"/shows/{n}"] = html(*shows(1, n), body=body)
    hall.run()
    item = only(store, "doubtful-time")
    assert (item.events, details_of(store, item).evidence[0].says) == (2, "2044-05-10 20:10")
    assert "40 min later" in item.message.en
    assert [start[11:] for start in hall.accept(item).published("startDate")] == ["20:10:00-04:00"] * 2 + [
        "19:30:00-04:00"
    ]
    assert items(store) == []


def test_a_page_that_shows_another_day_is_asked_about(store, site):
    hall = Venue(store, site, urls_are_entities=False, **serve_season(site, 1))
    body = "<main><h1>Tide</h1><p>Sunday, July 10, 2044 at 8:00 pm</p><p>Tickets $30</p></main>"
    site.routes["/shows/0"] = html(event("Tide", "2044-05-12T20:00"), body=body)
    hall.run()
    assert hall.accept(only(store, "doubtful-time")).published("startDate") == ["2044-07-10T20:00:00-04:00"]
    assert items(store) == []


def test_an_offset_that_is_not_the_venues_is_replaced(store, site):
    hall = Venue(store, site).crawl(event("Tide", "2044-05-12T19:30:00-07:00", endDate="2044-05-12T21:00:00-07:00"))
    hall.accept(only(store, "doubtful-time"))
    assert hall.published("startDate") + hall.published("endDate") == [
        "2044-05-12T19:30:00-04:00",
        "2044-05-12T21:00:00-04:00",
    ]
    assert items(store) == []


def test_a_time_with_no_zone_is_left_to_the_question_about_its_venue(store, site):
    Venue(store, site).crawl(event("Tide", "2044-05-12T19:30", location="Grange Verte"))
    only(store, "incomplete-venue")


def test_duplicates_on_several_nights_are_merged_and_undone_as_one(store, site):
    nights = ["2044-05-12T19:30:00-04:00", "2044-05-13T19:30:00-04:00"]
    hall = Venue(store, site).crawl(
        *(event(name, start) for name in ("Les Grandes Marées", "Les Grande Marées") for start in nights)
    )
    assert len(hall.accept(only(store, "duplicate")).published("name")) == 2
    artsdata("decide", "undo")
    assert len(hall.rebuild().published("name")) == 4


@pytest.mark.parametrize("other", ["Les Grandes Marées : atelier", "Les Grandes Marées 2", "Le Vent du large"])
def test_what_differs_by_more_than_its_spelling_is_no_duplicate(store, site, other):
    Venue(store, site).crawl(event("Les Grandes Marées"), event(other))
    assert items(store) == []


def test_a_misspelled_venue_is_a_duplicate_until_it_is_kept_apart(store, site):
    hall = Venue(store, site).crawl(*shows(2), *shows(1, 2, location=place("Théâtre des Marrées")))
    assert only(store, "duplicate").events == 1
    artsdata("decide", "apart", *set(hall.published("location")))
    hall.rebuild()
    assert items(store) == []


def test_what_was_left_out_can_wait_and_can_be_put_back(store, site):
    hall = Venue(store, site).crawl(*shows(1), event("Carte-cadeau"))
    assert items(store) == []
    assert hall.accept(only(store, "left-out")).published("name") == ["Show 0", "Carte-cadeau"]
    assert items(store, "left-out") == []


def test_what_may_be_no_event_can_be_hidden(store, site):
    hall = Venue(store, site).crawl(*shows(1), event("Private Event", offers={"@type": "Offer", "price": 20}))
    assert hall.accept(only(store, "maybe-no-event")).published("name") == ["Show 0"]


def test_a_title_that_may_announce_a_cancellation_sets_the_status_once_accepted(store, site):
    hall = Venue(store, site).crawl(event("Concert de Noël annulé"))
    assert hall.accept(only(store, "doubtful-value")).published("eventStatus") == ["http://schema.org/EventCancelled"]
    assert items(store) == []


def test_words_that_every_title_has_are_taken_out_once_accepted(store, site):
    titles = ["Brume", "Orage", "Ressac", "Givre", "Embruns", "Sillage"]
    hall = Venue(store, site).crawl(
        *(show | {"name": f"{t} - Odile Cap"} for t, show in zip(titles, shows(6), strict=True))
    )
    assert (hall.accept(only(store, "doubtful-value")).published("name"), items(store)) == (titles, [])


def test_a_stale_decision_is_confirmed_until_the_site_changes_again(store, site):
    def crawl(text):
        return hall.crawl(event("Tide", description=text))

    hall = Venue(store, site)
    [tide] = (node.id for node in crawl("One").graph.values() if node.family == "Event")
    artsdata("decide", "fix", tide, "description=Ours")
    hall.rebuild(), crawl("Two")
    item = only(store, "stale-decision")
    assert (details_of(store, item).evidence[0].says, details_of(store, item).decision) == ("Two", "1")
    assert (hall.accept(item).published("description"), items(store)) == (["Ours"], [])
    crawl("Three")
    only(store, "stale-decision")


def test_an_override_that_matches_nothing_is_one_item(store, site):
    Venue(store, site, overrides=[{"page": site.url("/gone"), "hide": True}]).crawl(*shows(1))
    assert "overrides" in details_of(store, only(store, "stale-decision")).advice.en


def test_the_command_speaks_french_and_keeps_a_sites_text_as_text(store, site):
    Venue(store, site).crawl(*shows(2, location="Grange \x1b[2J[red]Verte"))
    [row] = artsdata("inbox", "--json", "--language", "fr").lines
    assert (row["source"], row["events"], "n’a pas d’adresse" in row["message"]) == ("venue", 2, True)
    [opened] = artsdata("inbox", row["id"], "--json").lines
    assert "Show 0" in [found["name"] for found in opened["evidence"]]
    for shown in (artsdata("inbox").out, artsdata("inbox", row["id"]).out):
        assert ("[red]Verte" in shown, "\x1b" in shown) == (True, False)
    artsdata("inbox", "nothing", code=2), artsdata("inbox", "--source", "nowhere", code=2)
