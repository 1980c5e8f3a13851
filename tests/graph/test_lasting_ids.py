"""Release 0.1 repaired and compared names differently. The ids that it gave out must last all the same.

`released_histories.json` holds the id history that commit e5c4140 wrote for each case below.
"""

import json
from pathlib import Path
from types import SimpleNamespace

import msgspec
import pytest

from artsdata_assets.graph.build import Memory
from artsdata_assets.graph.identity.ages import with_ages
from tests.support.graphs import SITE, build
from tests.support.samples import event, html, place

MAY_12, MAY_13 = "2044-05-12T19:30:00-04:00", "2044-05-13T19:30:00-04:00"
HALL_ID = {"@id": f"{SITE}/#hall"}


def at_halls(*halls):
    """A show in each hall, and another that tours them all at once, which its page and time cannot tell apart."""
    pages = {f"/{n}": event(f"Show {n}", location=hall) for n, hall in enumerate(halls)}
    elsewhere = place("Salle du Quai", "G5L 1A1")
    return pages | {"/tour": html(*(event("Tour", location=hall) for hall in (halls[0], elsewhere)))}


def titled(*titles):
    return {f"/{n}": event(title) for n, title in enumerate(titles)}


def performed_by(kind, *names):
    return {f"/{n}": event(f"Show {n}", performer={"@type": kind, "name": name}) for n, name in enumerate(names)}


def run_of(summary):
    nights = html(*(event("Cid", start, url=f"{SITE}/cid") for start in (MAY_12, MAY_13)))
    return {"/": summary | {"url": f"{SITE}/cid"}, "/cid": nights}


def in_two_languages(french, english):
    return {"/fr": html(event("Marée", location=french), lang="fr"), "/en": event("Tide", MAY_13, location=english)}


def listed(*shows):
    """On one page, where nothing but its name and its time can tell which event an id was given to."""
    return {"/": html(*shows, event("Cap", MAY_13, location=place("Salle du Quai", "G5L 1A1")))}


def at(**address):
    return {"@type": "Place", "name": "Le Phare", "address": {"@type": "PostalAddress"} | address}


def beach(latitude):
    return {
        "@type": "Place",
        "name": "Plage",
        "geo": {"@type": "GeoCoordinates", "latitude": latitude, "longitude": -68},
    }


def night(day, last):
    return event(
        "Cid", f"2044-05-{day}T19:30:00-04:00", endDate=f"2044-05-{last}T21:30:00-04:00", url=f"{SITE}/cid/{day}"
    )


def showings(offset):
    return listed(*(event("Cid", f"2044-11-16T{hour}:00:00{offset}") for hour in (11, 12, 15)))


def undeclared(name):
    return html(event(name, **{"@id": f"{SITE}/node/7"})).replace(' lang="en"', "")


GARBLED = "Théâtre à l’Œil".encode().decode("cp1252").encode().decode("cp1252")
SWAPPED = at(streetAddress="9, rue du Cap", addressLocality="G4R 2X5", postalCode="Sept-Îles")
ONE_LINE = at(streetAddress="9, rue du Cap, Lévis, QC", addressRegion="Québec (QC)")
SHARED = event(["Brume - Le Phare", "Brume"]) | {"@type": ["Event", "WebPage"]}

# Each has its pages, and how many of its things are now merged into others.
CASES = {
    "centre": (at_halls(place("Centre Varech"), place("Center Varech")), 1),
    "theatre": (at_halls(place("Théâtre Varech"), place("Theater Varech"), place("Le Theatre Varech")), 1),
    "centre with no address": (at_halls(place("Centre Varech"), {"@type": "Place", "name": "Center Varech"}), 1),
    "centre with one id": (at_halls(place("Centre Varech", **HALL_ID), place("Center Varech", **HALL_ID)), 1),
    "centre in two towns": (at_halls(place("Centre Varech"), place("Center Varech", "H2X 1Y4")), 0),
    "centre translated": (in_two_languages(place("Centre Varech", **HALL_ID), place("Center Varech", **HALL_ID)), 0),
    "centre in each language": (in_two_languages(place("Centre Varech"), place("Center Varech")), 1),
    "one show at both": ({f"/{n}": event("Tide", location=place(n)) for n in ("Centre", "Center")}, 2),
    "centre as text": (at_halls("Centre Varech", "Center Varech"), 1),
    "center alone": (at_halls(place("The Center Theater")), 0),
    "ligature": (at_halls(place("Salle du Cœur"), place("Salle du Coeur")) | titled("Sœurs", "Soeurs"), 0),
    "center in a title": (titled("Centre Stage", "Center Stage"), 1),
    "article in a title": (titled("Le Cid", "Cid"), 1),
    "article alone": (titled("Le Cid"), 0),
    "old notice": (titled("Hamlet COMPLET", "Hamlet"), 0),
    "new notice": (titled("Hamlet", "Concert annulé : Hamlet", "Hamlet SOLDOUT"), 2),
    "new notice alone": (titled("Annulation : Hamlet"), 0),
    "seller's words": (titled("Tickets for Hamlet", "Hamlet Live"), 1),
    "article on a company": (performed_by("MusicGroup", "Les Marins", "Marins"), 1),
    "article on a person": (performed_by("Person", "La Sirène", "Sirène"), 1),
    "span over nights": (run_of(event("Le Cid", "2044-05-10", endDate="2044-05-20")), 1),
    "undated over nights": (run_of(event("Le Cid", None)), 1),
    "site name": (listed(*(event(f"{name} | The Venue") for name in ("Brume", "Orage"))), 0),
    "site name on one of two": (titled("Brume | The Venue", "Brume"), 1),
    "garbled": (listed(event(GARBLED, location=place(GARBLED), performer={"@type": "Person", "name": GARBLED})), 0),
    "garbled as text": (listed(event("Brume", location=GARBLED)), 0),
    "percent code": (listed(event("Moss %26 Fern"), event("L\x92Orage</b")), 0),
    "placeholder": (listed(event("Brume", location=place("Non spécifié")), event("Non spécifié")), 0),
    "page's name": (listed(SHARED), 0),
    "town after a venue": (at_halls(place("Le Phare"), {"@type": "Place", "name": "Le Phare, Sept-Îles"}), 1),
    "price after a venue": (at_halls(place("Le Phare (Gratuit)"), place("Le Phare")), 1),
    "space in a venue": (at_halls(place("LoomWorks"), place("Loom Works")), 1),
    "artist in a title": (titled("Odile Varech - Enfin la marée", "Enfin la marée"), 1),
    "session in a title": (titled("[LATE] Salt Choir", "Salt Choir"), 1),
    "province twice": (listed(event("Brume", location=at(addressLocality="Lévis", addressRegion="Québec (QC)"))), 0),
    "shortcode": (listed(event("Jazz [B]Night[/B]"), event("Folk [highlight yellow]Night[/highlight]")), 0),
    "postal code alone": (listed(event("Brume", location=at(postalCode="G4R 2X5"))), 0),
}
# In these, it is the history that keeps the ids: a new installation mints others, from the repaired values.
REMEMBERED = {
    "swapped": (listed(event("Brume", location=SWAPPED)), 0),
    "swapped with no name": (listed(event("Brume", location=SWAPPED | {"name": ""})), 0),
    "code in the town": (listed(event("Brume", location=at(addressLocality="Sept-Îles G4R 2X5"))), 0),
    "address in a name": (listed(event("Brume", location={"name": "Le Phare, 9, rue du Cap, Amos, QC J9T 1A1"})), 0),
    "address in a name, no comma": (listed(event("Brume", location={"name": "Kelp Hall 12 Main St Wolfville"})), 0),
    "province twice, one line": (listed(event("Brume", location=ONE_LINE)), 0),
    "province twice, no name": (listed(event("Brume", location=ONE_LINE | {"name": ""})), 0),
    "end for an offset": (listed(event("Brume", "2044-05-12T09:00-12:00"), event("Cid", "2044-05-12T09:00-11:30")), 0),
    "placeholder for a town": (listed(event("Brume", location=at(addressLocality="N/A"))), 0),
    "placeholder alone": (listed(event("Brume", location="Non spécifié")), 1),
    "undeclared languages": ({"/en/a": undeclared("High Tide"), "/fr/a": undeclared("Marée haute")}, 1),
    "heading": ({"/a": html(event(None), body="<h1>Brume</h1>")}, 0),
}
# In these, things are added, or the id that was a `url` changes.
KEPT = {
    "opening night": listed(night(12, 14) | {"@id": f"{SITE}/id/12"}, night(13, 13), night(14, 14)),
    "invented property": listed(
        event("Cid", None, repeatedEvents=[{"@type": "Event", "startDate": start} for start in (MAY_12, MAY_13)])
    ),
    "namesakes": {f"/{n}": event(f"Show {n}", location=beach(latitude)) for n, latitude in enumerate((48, 45))},
    "id as url": {
        "/a": event(
            "Cid", url=f"{SITE}/a", location=place(url=f"{SITE}/", **{"@id": f"{SITE}/"}), **{"@id": f"{SITE}/a"}
        )
    },
    "summer offset": showings("-04:00"),
}


def released(case):
    history = json.loads(Path(__file__).with_name("released_histories.json").read_text())[case]
    memory = msgspec.convert(history, Memory)
    return SimpleNamespace(build=SimpleNamespace(memory=memory)), {entry.id for entry in memory.things}


def ids_of(built):
    return {node.id for node in built.graph.values() if node.family}


@pytest.mark.parametrize("case", CASES | REMEMBERED)
def test_every_thing_keeps_an_id_that_it_had(case):
    (pages, merged), (before, old_ids) = (CASES | REMEMBERED)[case], released(case)
    upgraded = build(pages, after=before)
    assert ids_of(upgraded) <= old_ids
    assert len(old_ids - ids_of(upgraded)) == merged
    assert build(pages, after=upgraded).graph == upgraded.graph


@pytest.mark.parametrize("case", CASES)
def test_a_new_installation_mints_the_same_ids_for_what_did_not_merge(case):
    (pages, merged), (_, old_ids) = CASES[case], released(case)
    fresh = build(pages)
    assert {node.id for node in fresh.events} <= old_ids
    assert merged or ids_of(fresh) == old_ids


@pytest.mark.parametrize("case", KEPT)
def test_every_id_is_still_there(case):
    before, old_ids = released(case)
    upgraded = build(KEPT[case], after=before)
    assert {f"{old}#genid" if case == "id as url" else old for old in old_ids} <= ids_of(upgraded)
    assert build(KEPT[case], after=upgraded).graph == upgraded.graph


def test_parted_namesakes_leave_the_id_with_the_coordinates_that_it_had():
    before, old_ids = released("namesakes")
    built = build(KEPT["namesakes"], after=before)
    assert [built.follow(hall, "geo", "latitude") for hall in built.typed("Place") if hall.id in old_ids] == [["48"]]


def test_offsets_that_are_corrected_at_the_upgrade_change_no_id():
    before, _ = released("summer offset")
    assert build(showings("-05:00"), after=before).ids == build(showings("-04:00"), after=before).ids


@pytest.mark.parametrize("case", ["town after a venue", "space in a venue", "artist in a title", "centre"])
def test_the_id_that_the_earliest_version_had_stays(case):
    (pages, _), (before, old_ids) = CASES[case], released(case)
    for oldest in old_ids:
        dated = with_ages(before.build.memory, [{oldest}, old_ids])
        assert oldest in ids_of(build(pages, after=SimpleNamespace(build=SimpleNamespace(memory=dated))))


def test_a_respelling_on_the_site_changes_no_event_or_place():
    before = build(at_halls(place("Centre Varech"), place("Centre Varech")))
    assert ids_of(build(at_halls(place("Centre Varech"), place("Center Varech")), after=before)) == ids_of(before)


def test_a_span_that_becomes_a_series_keeps_its_id():
    span = event("Cid", "2044-05-12", endDate="2044-05-20")
    before = build({"/": run_of(span)["/"]})
    assert [series.id for series in build(run_of(span), after=before).typed("EventSeries")] == before.ids
