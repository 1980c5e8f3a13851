"""A steward's main paths, in a browser with scripts off, through to the published file."""

from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from artsdata_assets.decisions.log import all_decisions
from artsdata_assets.desk.accounts import add_account
from artsdata_assets.model.graph import linked
from artsdata_assets.scheduling.requests import note_daemon
from tests.support.coast import QUAI, coast, season
from tests.support.desk import assert_usable, open_desk
from tests.support.samples import event
from tests.support.venue import Venue

LABELS = {
    "postal code": ("Postal code", "Code postal"),
    "save": ("Save", "Enregistrer"),
    "undo": ("Undo", "Annuler la décision"),
    "invalid": ("not a Canadian postal code", "pas un code postal canadien"),
    "soon": ("within a few minutes", "d’ici quelques minutes"),
    "done": ("The published file of theatre is up to date.", "Le fichier publié de theatre est à jour."),
    "search": ("Title, venue or artist", "Titre, lieu ou artiste"),
    "fix start": ("Fix Start date", "Corriger Date de début"),
    "time": ("Time", "Heure"),
    "new start": ("Thursday, May 12, 2044 at 8:15 p.m.", "jeudi 12 mai 2044 à 20 h 15"),
    "by": ("Set by Odile · changed once", "Corrigé par Odile · modifié une fois"),
    "hide": ("Hide", "Masquer"),
    "restore": ("Publish it", "Publier"),
    "merge": ("Merge", "Fusionner"),
    "link": ("Link", "Lier"),
    "this one": ("This is the one", "Choisir cette fiche"),
}


@pytest.fixture(params=["en", "fr"])
def language(request):
    return request.param


@pytest.fixture
def says(language):
    return {key: forms[language == "fr"] for key, forms in LABELS.items()}


def record_url(venue, thing_id, action="", **more):
    return f"/record{action}?{urlencode({'source': venue.name, 'id': thing_id} | more)}"


def postal_code(venue, name):
    [place] = linked(venue.graph, venue.events[name], "location")
    return next(linked(venue.graph, place, "address")).text("postalCode")


def test_an_answer_in_the_inbox_is_published_and_can_be_undone(store, site, browse, language, says):
    theatre = Venue(store, site, "theatre").crawl(*season())
    note_daemon(store)
    page = browse("/", language)
    item = page.get_by_role("article").filter(has_text="Salle Jean-Marc")
    item.get_by_label(says["postal code"]).fill("ZZZ")
    item.get_by_role("button", name=says["save"]).click()
    expect(page.get_by_role("alert")).to_contain_text(says["invalid"])
    expect(page.get_by_role("textbox", name=says["postal code"])).to_have_value("ZZZ")
    assert not all_decisions(store)

    page.get_by_role("textbox", name=says["postal code"]).fill("g4r 1a1")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_contain_text(says["soon"])
    expect(item).to_have_count(0)
    assert postal_code(theatre.rebuild(), "Le Bal des battures") == "G4R 1A1"
    page.reload()
    expect(page.get_by_role("status")).to_contain_text(says["done"])

    page.get_by_role("button", name=says["undo"]).click()
    expect(page.get_by_role("status")).to_contain_text(says["soon"])
    assert postal_code(theatre.rebuild(), "Le Bal des battures") is None


def test_an_event_is_found_fixed_hidden_and_restored(store, site, browse, language, says, monkeypatch):
    monkeypatch.setenv("ARTSDATA_AUTHOR", "Odile")
    theatre = Venue(store, site, "theatre").crawl(*season())
    page = browse("/events", language)
    page.get_by_label(says["search"]).fill("maree ines")
    page.keyboard.press("Enter")
    expect(page.get_by_role("listitem")).to_have_count(1)
    page.get_by_role("link", name="Marée haute").click()
    page.get_by_role("link", name=says["fix start"]).click()
    page.get_by_label(says["time"]).fill("20:15")
    page.get_by_role("button", name=says["save"]).click()
    expect(page.get_by_role("status")).to_contain_text(says["new start"])
    assert theatre.rebuild().events["Marée haute"].text("startDate") == "2044-05-12T20:15:00-04:00"
    page.reload()
    expect(page.get_by_text(says["by"])).to_be_visible()
    expect(page.locator("#history ins")).to_have_text(says["new start"])

    page.get_by_role("link", name=says["hide"]).click()
    page.get_by_role("button", name=says["hide"]).click()
    expect(page.get_by_role("status")).to_be_visible()
    assert "Marée haute" not in theatre.rebuild().events
    page.reload()
    page.get_by_role("button", name=says["restore"], exact=True).click()
    page.wait_for_url("**decided=3")
    assert "Marée haute" in theatre.rebuild().events


def test_merging_and_linking_need_no_id(store, site, elsewhere, browse, language, says):
    theatre = coast(store, site, elsewhere).theatre
    page = browse(record_url(theatre, theatre.events["Jazz de minuit"].id), language)
    page.get_by_role("link", name=says["merge"]).click()
    page.get_by_label("Soirée jazz au quai").check()
    page.get_by_role("button", name=says["merge"]).click()
    expect(page.get_by_role("status")).to_contain_text("Soirée jazz au quai")

    page.goto("/artists")
    page.get_by_role("link", name="Inès Joly", exact=True).click()
    expect(page.get_by_role("link", name="Marée haute")).to_be_visible()
    page.get_by_role("link", name=says["link"], exact=True).click()
    page.get_by_role("button", name=says["this one"]).click()
    expect(page.get_by_role("status")).to_contain_text("Wikidata Q4115189")

    published = theatre.rebuild().events
    assert len({"Jazz de minuit", "Soirée jazz au quai"} & published.keys()) == 1
    [artist] = linked(theatre.graph, published["Marée haute"], "performer")
    assert artist.texts("sameAs") == ["http://www.wikidata.org/entity/Q4115189"]


def test_a_hold_is_released_only_after_all_that_it_loses_was_shown(store, site, browse):
    shows = [event(f"Show {number}", f"2044-08-{number + 1:02}T20:00:00-04:00") for number in range(20)]
    festival = Venue(store, site).crawl(*shows).crawl(*shows[:2])
    page = browse()
    page.get_by_role("link", name="Review all 18 events").click()
    expect(page.get_by_role("listitem")).to_have_count(18)
    festival.crawl(shows[0])
    page.get_by_role("button", name="publish this version").click()
    expect(page.get_by_role("alert")).to_contain_text("has changed since you saw it")
    assert len(festival.rebuild().events) == 20
    page.get_by_role("button", name="publish this version").click()
    expect(page.get_by_role("status")).to_contain_text("Automatic updates are not running")
    assert list(festival.rebuild().events) == ["Show 0"]


def test_a_steward_signs_in_by_keyboard_and_their_decision_carries_their_name(store, site, browse):
    Venue(store, site).crawl(event("Tide", location=QUAI))
    password = add_account(store, "Odile Côté")
    with open_desk(store, sign_in=True) as url:
        assert_usable(browse("/sign-in", "fr", scripts=True, url=url))
        page = browse("/?source=venue", "fr", url=url)
        for key in ("Tab", "Enter", "Tab"):  # The skip link, then the first field.
            page.keyboard.press(key)
        for text, key in (("odile cote", "Tab"), (password, "Enter")):
            page.keyboard.insert_text(text)
            page.keyboard.press(key)
        page.wait_for_url("**/?source=venue")
        page.get_by_role("button", name="Écarter").first.click()
        page.get_by_role("link", name="English").click()
        assert page.url.endswith("/?source=venue")
        page.get_by_role("button", name="Sign out").click()
        page.goto("/decisions")
        expect(page.get_by_role("button", name="Sign in")).to_be_visible()
    assert [decision.author for decision in all_decisions(store)] == ["Odile Côté"]


def test_every_page_fits_a_phone_and_has_no_serious_finding(store, site, elsewhere, browse):
    page = browse("/", "fr", scripts=True)
    refused = []
    page.on("console", lambda message: "Content Security Policy" in message.text and refused.append(message.text))
    page.route("https://**", lambda route: route.abort())
    assert_usable(page)
    theatre = coast(store, site, elsewhere).theatre
    show = theatre.events["Marée haute"]
    page.goto(record_url(theatre, show.id, "/fix", name="performer"))
    page.get_by_role("button", name="Enregistrer").click()
    expect(page.get_by_role("alert")).to_be_visible()
    assert_usable(page)
    page.get_by_label("Ajouter un nom").fill("Un" + "e" * 80)
    page.get_by_role("button", name="Enregistrer").click()
    expect(page.get_by_role("status")).to_be_visible()
    assert_usable(page)
    forms = (record_url(theatre, show.id, action) for action in ("/hide", "/merge"))
    of_artist = (record_url(theatre, show.text("performer"), action) for action in ("", "/link"))
    for at, path in enumerate(["/", "/events?town=sept-iles", "/places", "/decisions", "/nowhere", *forms, *of_artist]):
        page.emulate_media(color_scheme="dark" if at % 2 else "light")
        page.goto(path)
        assert_usable(page)
    assert not refused
