"""Adding sites in Chromium, through Dagster's jobs to the published file."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from artsdata_assets.desk.wording import words_in
from artsdata_assets.graph.serialize import read_graph
from artsdata_assets.model.graph import events, linked
from artsdata_assets.onboarding.sites import PRIVATE
from artsdata_assets.sources.catalog import load_catalog
from tests.support.desk import assert_usable_if_french, press
from tests.support.queue import run_queue
from tests.support.samples import anchors, event, html

FOOTER = "<footer><p>40, avenue du Phare, Sept-Îles (Québec) G4R 2X5</p></footer>"


@pytest.fixture
def allowed(site, monkeypatch):
    Path("sources").mkdir()
    Path("sources/_defaults.yml").write_text("delay: 0\n")
    monkeypatch.setenv("ARTSDATA_ALLOW_PRIVATE", site.url())
    return site


def look_at(page, t, url):
    page.get_by_label(t("site address")).fill(url)
    press(page, t("find events"))


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_site_is_seen_given_its_venue_and_published(allowed, browse, language):
    t, title = words_in(language), "<title>Théâtre des Marées</title>"
    allowed.routes["/"] = html(head=title, body=anchors("/spectacles/1", "/spectacles/2") + FOOTER)
    for number, name in enumerate(["La Traversée", "Bal des marées"], 1):
        allowed.routes[f"/spectacles/{number}"] = html(event(name, location=None), head=title, body=FOOTER)
    page = browse("/add", language, scripts=True)
    assert_usable_if_french(page)
    look_at(page, t, allowed.url())
    expect(page.get_by_text(t("daemon stopped"))).to_be_visible()
    assert_usable_if_french(page)

    run_queue()
    expect(page.get_by_role("rowheader", name="La Traversée")).to_be_visible(timeout=30_000)
    expect(page.get_by_label(t("venue field name"))).to_have_value("Théâtre des Marées")
    assert load_catalog().sources == {}
    assert_usable_if_french(page)

    code = page.get_by_label(t.property("postalCode"))
    expect(code).to_have_value("G4R 2X5")
    page.get_by_label(t("venue field name")).fill("Grande salle")
    code.fill("G4R")
    press(page, t("save with venue"))
    expect(page.get_by_role("alert")).to_contain_text("G4R")
    code.fill("G4R 2X5")
    press(page, t("save with venue"))
    expect(page.get_by_text(t("notice site-saved"))).to_be_visible()

    run_queue()
    [source] = load_catalog().sources.values()
    graph = read_graph(source.output_file.read_bytes())
    assert [place.text("name") for found in events(graph) for place in linked(graph, found, "location")] == [
        "Grande salle"
    ] * 2
    page.goto("/add")
    look_at(page, t, allowed.url())
    expect(page.get_by_text(t("notice known-site"))).to_be_visible()


def test_a_private_site_a_missing_page_and_a_site_with_no_event_are_explained(allowed, elsewhere, browse):
    t, page = words_in("fr"), browse("/add", "fr", scripts=True)
    look_at(page, t, elsewhere.url())
    expect(page.get_by_role("alert")).to_have_text(PRIVATE.fr)
    assert_usable_if_french(page)

    look_at(page, t, allowed.url("/saison"))
    run_queue()
    expect(page.get_by_role("alert")).to_contain_text(t("preview failed"), timeout=30_000)
    assert_usable_if_french(page)
    allowed.routes["/saison"] = html(body="<p>Bientôt.</p>")
    press(page, t("try site again"))
    run_queue()
    expect(page.get_by_text(t("preview empty"))).to_be_visible(timeout=30_000)
    assert_usable_if_french(page)
    assert (elsewhere.requests, load_catalog().sources) == ([], {})


@pytest.mark.parametrize("language", ["en", "fr"])
def test_a_list_is_reviewed_and_then_added(browse, language):
    t, page = words_in(language), browse("/add", language, scripts=True)

    def upload(text):
        file = {"name": "salles.csv", "mimeType": "text/csv", "buffer": text.encode("utf-8-sig")}
        page.get_by_label(t("list file")).set_input_files(file)
        press(page, t("read list"))

    upload("Nom\nLe Phare\n")
    expect(page.get_by_role("alert")).to_contain_text(t("list unreadable"))
    assert_usable_if_french(page)
    upload("Nom;Site web;Notes\r\nLe Phare;phare.example;\r\n<b>La Grange</b>;grange.example;\r\nSans site;;\r\n")
    expect(page.get_by_role("rowheader")).to_contain_text(["Sans site", "Le Phare", "<b>La Grange</b>"])
    assert_usable_if_french(page)
    assert load_catalog().sources == {}
    press(page, t("add sites", 2))
    expect(page.get_by_role("heading", level=1)).to_have_text(t("list saved", 2))
    assert_usable_if_french(page)
    assert {name: source.public_only for name, source in load_catalog().sources.items()} == {
        "grange-example": True,
        "phare-example": True,
    }
