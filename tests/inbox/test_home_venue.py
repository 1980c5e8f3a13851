"""A venue for the events that state none."""

import pytest
import yaml

from artsdata_assets.inbox.listing import details_of
from tests.support.command import artsdata, write_source
from tests.support.inbox import items, shows
from tests.support.samples import anchors, html, place
from tests.support.venue import Venue

FOOTER = {
    "head": '<meta property="og:site_name" content="La Grange">',
    "body": "<footer>12, rue du Quai<br>Gaspé (Québec) G4X 1A1<br>418 555-0100</footer>",
}
ONLINE = "https://schema.org/OnlineEventAttendanceMode"


def proposed(store):
    [item] = items(store)
    return [proposal.label.en for proposal in details_of(store, item).proposals]


def test_the_footers_address_is_only_suggested_and_then_covers_later_events(store, site):
    hall = Venue(store, site).crawl(*shows(3, location=None), **FOOTER)
    assert hall.published("location") == [None] * 3
    [item] = items(store)
    assert (item.kind, item.events) == ("home-venue", 3)

    hall.accept(item)
    online = shows(1, 5, location=None, eventAttendanceMode=ONLINE)
    hall.crawl(*shows(4, location=None), *shows(1, 4), *online, **FOOTER)
    assert hall.published("location", "name") == ["La Grange"] * 4 + ["Théâtre des Marées", None]
    assert hall.published("location", "address", "addressCountry")[0] == "CA"
    assert items(store) == []


def test_undoing_it_is_not_held_and_asks_again(store, site):
    hall = Venue(store, site).crawl(*shows(12, location=None), **FOOTER)
    [item] = items(store)
    hall.accept(item)
    artsdata("decide", "undo")
    assert hall.rebuild().outcome.status == "saved"
    assert (hall.published("location"), items(store)) == ([None] * 12, [item])


def test_with_no_candidate_the_steward_types_it(store, site):
    hall = Venue(store, site).crawl(*shows(2, location=None))
    [item] = items(store)
    assert proposed(store) == []
    assert "needs a name" in artsdata("decide", "accept", item.id, "addressLocality=Gaspé", code=2).err
    hall.accept(item, "name=Salle <B> #2", "address=1 Main St, Moncton NB E1C 1A1")
    assert hall.published("location", "address", "addressLocality") == ["Moncton"] * 2


@pytest.mark.parametrize(
    ("typed", "name", "code"),
    [("name=Le Grenier", "Le Grenier", "G4X 1A1"), ("streetAddress=3, rue Haute", "La Grange", None)],
)
def test_a_typed_name_keeps_the_proposed_address_and_a_typed_street_does_not(store, site, typed, name, code):
    hall = Venue(store, site).crawl(*shows(1, location=None), **FOOTER)
    hall.accept(items(store)[0], typed)
    assert hall.published("location", "name") + hall.published("location", "address", "postalCode") == [name, code]


def test_the_stage_on_the_contact_page_comes_before_the_office(store, site):
    site.routes["/nous-joindre"] = html(
        body="<h2>Bureaux administratifs</h2><p>5, rue Morin, Gaspé G4X 2B2</p>"
        "<h2>Théâtre du Quai</h2><p>12, rue du Quai, Gaspé G4X 1A1</p>"
    )
    hall = Venue(store, site, page_url=site.url(), urls_are_entities=False)
    site.routes["/"] = html(*shows(2, location=None), head="<title>Cie Marée</title>", body=anchors("/nous-joindre"))
    hall.run()
    assert proposed(store) == [
        "They are at Théâtre du Quai, 12, rue du Quai, Gaspé, G4X 1A1",
        "They are at Cie Marée, 5, rue Morin, Gaspé, G4X 2B2",
    ]
    assert hall.accept(items(store)[0], "--choice", "2").published("location", "name") == ["Cie Marée"] * 2


@pytest.mark.parametrize(
    "markup", [shows(3, 5), [{"@context": "https://schema.org"} | place() | {"@type": "TheaterGroup"}]]
)
def test_the_markup_gives_a_candidate(store, site, markup):
    hall = Venue(store, site).crawl(*shows(1, location=None), *markup)
    hall.accept(items(store, "home-venue")[0])
    assert hall.published("location", "address", "postalCode")[0] == "G4R 2X5"
    assert len(set(hall.published("location"))) == 1


def test_it_is_exported_as_an_override(store, site):
    hall = Venue(store, site).crawl(*shows(2, location=None), **FOOTER)
    before = hall.accept(items(store)[0]).published("location")
    exported = yaml.safe_load(artsdata("decide", "export", "venue").out)
    artsdata("decide", "undo")
    write_source(page_url=site.url("/venue"), urls_are_entities=True, **exported)
    assert (hall.rebuild().published("location"), items(store)) == (before, [])


def test_an_override_may_give_its_address_on_one_line(store, site):
    venue = {"type": "Place", "name": "La Grange", "address": "12, rue du Quai, Gaspé G4X 1A1"}
    hall = Venue(store, site, overrides=[{"home-venue": venue}]).crawl(*shows(1, location=None))
    assert (hall.published("location", "address", "addressRegion"), items(store)) == (["QC"], [])


def test_its_address_can_be_fixed_like_any_other(store, site):
    hall = Venue(store, site).crawl(*shows(1, location=None), **FOOTER)
    [venue] = hall.accept(items(store)[0]).published("location")
    artsdata("decide", "fix", venue, "address.postalCode=G4X 2B2")
    assert hall.rebuild().published("location", "address", "postalCode") == ["G4X 2B2"]
