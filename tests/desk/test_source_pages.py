"""A source's pages in Chromium, through Dagster's jobs to the published file."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from pathlib import Path

import pytest
from playwright.sync_api import expect

from artsdata_assets.demo.server import Response
from artsdata_assets.desk.wording import words_in
from artsdata_assets.publish.history import EARLIER, History
from artsdata_assets.questions.model import item_id
from artsdata_assets.scheduling.requests import ask, requests_of
from artsdata_assets.sources.catalog import load_catalog, load_source
from tests.support.command import write_source
from tests.support.desk import assert_usable_if_french, press
from tests.support.queue import run_queue
from tests.support.samples import event, html, serve_season
from tests.support.stages import run_stages
from tests.support.venue import Venue

ODD_TITLE = 'Rock & "roll" <3 {name}'
both_languages = pytest.mark.parametrize("language", ["en", "fr"])


def season(count):
    return [event(f"Concert {number}", f"2044-05-{number + 1:02}T19:30:00-04:00") for number in range(count)]


@both_languages
def test_a_run_waits_for_the_daemon_and_the_page_follows_it(store, site, browse, language):
    t, venue = words_in(language), Venue(store, site)
    site.routes["/venue"] = html(*season(3))
    page = browse("/sources", language, scripts=True)
    press(page, "venue")
    press(page, t("run source now"))
    expect(page.get_by_text(t("daemon stopped"))).to_be_visible()
    expect(page.get_by_text(t("request crawl waiting"))).to_be_visible()
    assert_usable_if_french(page)
    run_queue()
    expect(page.get_by_role("heading", level=1)).to_contain_text(t("source is healthy"), timeout=30_000)
    expect(page.get_by_text(t("daemon stopped"))).to_have_count(0)
    assert len(venue.events) == 3
    press(page, t("read report"))
    expect(page.locator("html")).to_have_attribute("lang", language)
    expect(page.get_by_text("Concert 2").first).to_be_attached()


@both_languages
def test_a_hold_is_released_only_as_it_was_seen(store, site, browse, language):
    t, venue = words_in(language), Venue(store, site).crawl(*season(11), event(ODD_TITLE)).crawl(*season(2))
    page = browse("/sources/venue", language, scripts=True)
    assert_usable_if_french(page)
    press(page, t("inspect hold"))
    expect(page.get_by_role("rowheader")).to_have_count(10)
    expect(page.get_by_role("rowheader", name=ODD_TITLE)).to_be_visible()

    venue.crawl(*season(1))
    press(page, t("release hold"))
    expect(page.get_by_role("alert")).to_have_text(t("hold changed"))
    expect(page.get_by_role("rowheader")).to_have_count(11)
    assert_usable_if_french(page)
    assert (requests_of(store, "venue"), len(venue.events)) == ([], 12)

    press(page, t("release hold"))
    run_queue()
    assert list(venue.events) == ["Concert 0"]
    expect(page.get_by_text(t("version released"))).to_be_visible(timeout=30_000)
    expect(page.get_by_text(t("progress published", sources="venue"))).to_be_visible()
    expect(page.get_by_text(t("decision release"))).to_be_visible()
    expect(page.get_by_role("button", name=t("undo"))).to_have_count(0)
    expect(page.get_by_role("link", name=t("go back a version"))).to_be_visible()


@both_languages
def test_a_version_shows_what_it_changed_and_can_be_published_again(store, site, browse, language):
    t, venue = words_in(language), Venue(store, site).crawl(*season(8))
    venue.crawl(season(8)[0] | {"description": "Avec entracte"}, *season(7)[1:], event("Gala"), event("Bal"))
    first = History(store, "venue").versions()[0]
    EARLIER.put(store, "venue", replace(first, saved=first.saved - timedelta(days=20)), key=f"{1:09}")
    page = browse("/sources/venue", language, scripts=True)
    summary = t("chart summary", first=8, day=t.day(first.saved.date() - timedelta(days=20)), last=9, highest=9)
    expect(page.get_by_role("img", name=summary)).to_be_visible()
    assert_usable_if_french(page)

    page.goto("/sources/venue/versions/2")
    kinds = [t("version did gone", 1), t("version did changed", 1), t("version did added", 2)]
    expect(page.locator("summary")).to_have_text(kinds)
    expect(page.locator("ins")).to_have_text("Avec entracte")
    assert_usable_if_french(page)

    page.goto("/sources/venue/versions/1")
    press(page, t("roll back to this"))
    expect(page.locator("details", has_text=t("version would gone", 2))).to_contain_text("Gala")
    assert_usable_if_french(page)
    press(page, t("roll back"))
    run_queue()
    assert sorted(venue.events) == [f"Concert {number}" for number in range(8)]


def test_pausing_needs_no_script_and_keeps_the_files_comments(browse):
    path = write_source(page_url="https://venue.example/")
    written = f"# Anaïs knows the owner.\n{path.read_text()}"
    path.write_text(written, "utf-8")
    page = browse("/sources/venue")
    press(page, "Pause")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Paused")
    assert path.read_text("utf-8") == f"{written}disabled: true\n"
    press(page, "Resume")
    assert not load_catalog().get("venue").disabled


def test_the_list_puts_trouble_first_and_tells_it_in_french(store, site, browse):
    page = browse("/sources", "fr", scripts=True)
    expect(page.get_by_text("Aucun site n’est encore suivi")).to_be_visible()
    assert_usable_if_french(page)

    Venue(store, site, "sain").crawl(*season(3))
    Venue(store, site, "retenu").crawl(*season(12)).crawl(*season(1))
    Venue(store, site, "en-panne").crawl(*season(2))
    write_source("en-panne", page_url=site.url("/gone"), urls_are_entities=True)
    ask(store, "en-panne", "crawl")
    run_queue()
    Path("sources/Théâtre du Nord.yml").write_text("page-url: [")
    for number in range(8):
        write_source(f"pause-{number}", page_url="https://venue.example/private-feed-key.ics", disabled=True)
    page.reload()
    expect(page.get_by_role("rowheader").first).to_have_text("Théâtre du Nord")
    assert_usable_if_french(page)

    page.get_by_label("Afficher").select_option("attention")
    press(page, "Rechercher")
    expect(page.get_by_role("rowheader")).to_have_text(["Théâtre du Nord", "en-panne", "retenu"])
    press(page, "en-panne")
    expect(page.get_by_role("alert")).to_contain_text("Le site semble en panne.")
    expect(page.get_by_role("alert")).to_contain_text("Ouvrez le site dans votre navigateur.")
    assert_usable_if_french(page)
    page.goto("/sources?q=THEATRE")
    press(page, "Théâtre du Nord")
    expect(page.get_by_role("alert")).to_contain_text("not valid YAML")
    assert_usable_if_french(page)
    page.goto("/sources/theatre-du-nord")  # As Dagster's runs link to it.
    expect(page.get_by_role("alert")).to_contain_text("not valid YAML")
    page.goto("/sources/pause-0")
    assert "private-feed-key" not in page.content()
    press(page, "Voir ses questions")
    assert page.url.endswith("/?source=pause-0")

    page.goto("/inbox/" + item_id("hold", "retenu"))
    assert_usable_if_french(page)
    page.goto("/?source=en-panne")
    press(page, "Lancer")
    expect(page.get_by_text("Une exploration attend son tour.")).to_be_visible()


def test_only_a_known_source_or_version_has_a_page(store, site, client):
    Venue(store, site).crawl(*season(1))
    Path("other.yml").write_text("page-url: https://venue.example/")
    paths = ["other.yml", "other.yml/report", "venue/versions/2", "venue/versions/0/rollback"]
    assert {client.get(f"/sources/{path}").status_code for path in paths} == {404}
    assert client.post("/sources/other.yml/run").status_code == 404
    assert client.post("/sources/venue/hold", data={"seal": "nothing is held"}).status_code == 409
    assert "sandbox" in client.get("/sources/venue/report").headers["content-security-policy"]
    assert requests_of(store, "venue") == []


def test_a_message_that_exists_only_in_english_is_introduced_in_french(browse):
    write_source().write_text("page-url: https://venue.example/\ndisabled: &off false\npoll: *off\n")
    t, page = words_in("fr"), browse("/sources/venue", "fr")
    press(page, t("pause source"))
    expect(page.get_by_text(t("problem refused advice"))).to_be_visible()
    expect(page.get_by_role("alert")).to_contain_text(t("in english"))
    expect(page.get_by_role("alert").locator("[lang=en]")).to_contain_text("was not changed")


def test_a_change_to_the_defaults_reaches_sources_whose_files_did_not_change(client):
    write_source(page_url="https://venue.example/")
    assert "/sources/venue/pause" in client.get("/sources/venue").text
    Path("sources/_defaults.yml").write_text("disabled: true")
    assert "/sources/venue/resume" in client.get("/sources/venue").text
    client.post("/sources/venue/resume")
    assert "/sources/venue/pause" in client.get("/sources/venue").text


def test_the_crawlers_words_on_a_lost_page_are_not_quoted_as_the_sites(store, site, client):
    keys = serve_season(site, 6)
    for number in range(3):
        site.routes[f"/shows/{number}"] = Response("", 403)
    with ThreadPoolExecutor() as pool:  # Playwright's event loop holds this thread.
        pool.submit(run_stages, store, load_source(write_source(**keys))).result()
    inbox, t = client.get("/?source=venue", headers={"Accept-Language": "fr"}).text, words_in("fr")
    assert "Le site a refusé le robot." in inbox
    assert (t("technical details") in inbox, t("evidence says") in inbox) == (True, False)


def test_paused_sources_are_asked_about_at_home_only_while_no_other_runs(store, site, client):
    Venue(store, site, disabled=True).crawl(event("Tide", location=None))
    no_venue = words_in("en")("item home-venue")
    assert no_venue in client.get("/").text
    write_source("other", page_url=site.url("/other"))
    assert no_venue not in client.get("/").text
    assert no_venue in client.get("/?source=venue").text
