"""Incomplete and unlinked venues, from the run to the published file."""

from datetime import UTC, datetime

import pytest

from artsdata_assets.decisions.log import all_decisions
from artsdata_assets.inbox.listing import details_of
from tests.support.command import artsdata
from tests.support.inbox import items, shows
from tests.support.samples import place
from tests.support.venue import Venue

ADDRESS = "address=12, rue du Quai, Rimouski g5l1a1"
K1 = "http://kg.artsdata.ca/resource/K11-1"


def in_town(name, town, **parts):
    return {"@type": "Place", "name": name, "address": {"@type": "PostalAddress", "addressLocality": town, **parts}}


def test_a_sound_site_with_a_linked_venue_asks_nothing(store, site):
    Venue(store, site).crawl(*shows(3, location=place(sameAs=K1)))
    assert artsdata("inbox", "--json").out == ""
    assert "Nothing needs you" in artsdata("inbox").out


def test_a_venue_that_several_sources_use_is_one_item_and_one_answer(either_store, site):
    store = either_store
    hall = Venue(store, site).crawl(*shows(3, location="Grange Verte"), *shows(1, 3, location="Le Goéland"))
    seller = Venue(store, site, "seller").crawl(*shows(2, 5, location="La Grange verte"))
    first, second = items(store)
    assert (first.events, first.sources, second.events) == (5, ["venue", "seller"], 1)
    assert {found.source for found in details_of(store, first).evidence} == {"venue", "seller"}

    artsdata("decide", "accept", first.id, ADDRESS)
    assert items(store) == [second]
    assert hall.rebuild().published("location", "address", "postalCode") == ["G5L 1A1"] * 3 + [None]
    assert seller.rebuild().published("location", "address", "addressRegion") == ["QC"] * 2
    assert items(store) == [second]

    artsdata("decide", "undo")
    hall.rebuild(), seller.rebuild()
    assert items(store) == [first, second]


@pytest.mark.parametrize(
    ("ours", "theirs", "count"),
    [
        ("Main Hall", "Main Hall", 2),
        ("Église Saint-Joseph", "Église Saint-Joseph", 2),
        (in_town("Main Hall", "Gaspé"), in_town("Main Hall", "Gaspé"), 1),
        (in_town("Grange Verte", "Gaspé"), in_town("Grange Verte", "Rimouski"), 2),
    ],
)
def test_namesakes_are_not_one_item(store, site, ours, theirs, count):
    Venue(store, site).crawl(*shows(1, location=ours))
    Venue(store, site, "seller").crawl(*shows(1, 1, location=theirs))
    assert len(items(store, "incomplete-venue")) == count


def test_a_dismissed_venue_stays_away_as_events_come_and_go_but_not_when_its_address_changes(store, site):
    hall = Venue(store, site).crawl(*shows(3, location=in_town("Grange Verte", "Gaspé")))
    [item] = items(store)
    artsdata("decide", "dismiss", item.id)
    hall.crawl(*shows(6, 1, location=in_town("Grange Verte", "Gaspé")))
    Venue(store, site, "seller").crawl(*shows(1, location=in_town("Grange Verte", "Gaspé")))
    assert items(store) == []
    hall.crawl(*shows(6, 1, location=in_town("Grange Verte", "Gaspé", postalCode="G4X 1A1")))
    assert [found.id for found in items(store)] == [item.id]


def test_an_answer_can_be_for_one_source(store, site):
    for name in ("venue", "seller"):
        Venue(store, site, name).crawl(*shows(1, location="Grange Verte"))
    artsdata("decide", "dismiss", items(store)[0].id, "--source", "seller")
    assert [item.sources for item in items(store)] == [["venue"]]


def test_an_item_counts_down_and_goes_with_its_last_event(store, site):
    Venue(store, site, schedule="never").crawl(*shows(3, location="Grange Verte"))
    counts = [[item.events for item in items(store, now=datetime(2044, 5, day, tzinfo=UTC))] for day in (10, 12, 13)]
    assert counts == [[3], [1], []]


def test_the_footer_completes_the_venue_that_the_site_is_named_after(store, site):
    page = {
        "head": "<title>Saison | La Grange Verte</title>",
        "body": "<footer>12, rue du Quai, Gaspé G4X 1A1</footer>",
    }
    hall = Venue(store, site).crawl(*shows(2, location="Grange Verte"), *shows(1, 2, location="Le Goéland"), **page)
    own, other = items(store)
    assert details_of(store, other).proposals == ()
    assert hall.accept(own).published("location", "address", "addressRegion") == ["QC", "QC", None]


def test_a_room_is_offered_the_address_of_its_site(store, site):
    hall = Venue(store, site).crawl(
        *shows(1, location="Studio B"), body="<footer>7 Mill Rd, Sackville NB E4L 1A1</footer>"
    )
    hall.accept(items(store)[0])
    assert hall.published("location", "name") + hall.published("location", "address", "postalCode") == [
        "Studio B",
        "E4L 1A1",
    ]


def test_a_venue_that_costs_its_events_ranks_as_a_loss_and_can_be_mended(store, site):
    hall = Venue(store, site, on_violation="drop")
    hall.crawl(*shows(1), *shows(4, 1, location=in_town("Grange", "Gaspé", streetAddress="12, rue du Quai")))
    [item] = items(store)
    assert (item.kind, item.harm, item.events) == ("incomplete-venue", "missing", 4)
    assert len(hall.accept(item, "postalCode=G4X 1A1").published("name")) == 5


def test_an_unlinked_venue_comes_last_and_takes_an_id(store, site):
    hall = Venue(store, site).crawl(*shows(9), *shows(1, 9, location="Grange Verte"))
    assert [row["kind"] for row in artsdata("inbox", "--json").lines] == ["incomplete-venue", "unlinked-venue"]
    hall.accept(items(store, "unlinked-venue")[0], "identifier=K11-1")
    assert hall.published("location", "sameAs")[0] == K1
    assert items(store, "unlinked-venue") == []


@pytest.mark.parametrize(
    ("words", "told"),
    [
        ([], "type the answer"),
        (["postalCode=nowhere"], "not a Canadian postal code"),
        (["colour=red"], "no field"),
        (["--choice", "2"], "no proposal 2"),
        (["streetAddress=" + "x" * 400], "at most 300"),
        (["--source", "other"], "no source"),
    ],
)
def test_a_wrong_answer_changes_nothing(store, site, words, told):
    Venue(store, site).crawl(*shows(1, location="Grange Verte"))
    [item] = items(store)
    assert told in artsdata("decide", "accept", item.id, *words, code=2).err
    assert (all_decisions(store), items(store)) == ([], [item])


def test_a_name_of_many_numbers_does_not_stall_the_questions(store, site):
    Venue(store, site).crawl(*shows(1, location=" ".join([*"123456789" * 5, "Nord"])))
    assert [item.kind for item in items(store)] == ["incomplete-venue"]
