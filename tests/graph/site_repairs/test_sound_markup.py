"""Right markup stays as it is beside text that could be taken for a correction. 10 July 2044 is a Sunday."""

import pytest

from tests.support.graphs import build
from tests.support.samples import event, html

NAME, START, AT_EIGHT = "Fog over the Bay", "2044-07-10T20:00", "Sunday, July 10, 2044 at 8 pm"
OTHERS = {"Salt Choir": 20, "Night Ferry": 21, "Amber Road": 22}


def own_page(stated, *lines, heading=None, lang="en"):
    body = f"<h1>{heading or stated['name']}</h1>" + "".join(f"<p>{line}</p>" for line in lines)
    return {"/events/fog": html(stated, body=f'<main>{body}<a href="/buy">Buy tickets</a></main>', lang=lang)}


def listing(stated, *rows):
    """A listing that also has three shows on which its markup and its cards agree."""
    sound = [event(name, f"2044-08-{day}T20:00") for name, day in OTHERS.items()]
    rows += tuple((name, f"August {day}, 2044 at 8 pm") for name, day in OTHERS.items())
    cards = "".join(f"<article><h3>{name}</h3><p>{shown}</p></article>" for name, shown in rows)
    return {"/events": html(*stated, *sound, body=f"<main><h1>Events</h1>{cards}</main>")}


def times(built):
    return [(node.text("name"), node.text("startDate"), node.text("endDate"), node.id) for node in built.events]


def in_summer(*clocks):
    return [event(NAME, f"2044-07-10T{clock}:00-04:00") for clock in clocks]


FOG = event(NAME, START)
TOURS = ("Tuesday, July 12, 2044 at 2 pm", "Tuesday, July 19, 2044 at 2 pm", "Sunday, July 31, 2044 at 2 pm")
SITES = {
    "rain date": own_page(FOG, AT_EIGHT, "Rain date: Monday, July 11, 2044 at 8 pm"),
    "rain date in French": own_page(
        FOG, "Dimanche 10 juillet 2044, 20 h", "En cas de pluie, remis au lundi 11 juillet 2044, 20 h", lang="fr"
    ),
    "former date": own_page(FOG, AT_EIGHT, "Originally scheduled for Sunday, July 17, 2044 at 8 pm"),
    "next edition": own_page(
        event("Fog 2043", "2043-07-10", endDate="2043-07-12"), "July 10 to 12, 2043", f"Next edition: {AT_EIGHT}"
    ),
    "tours of a run": own_page(event(NAME, "2044-07-01", endDate="2044-07-31"), *TOURS),
    "tours of an open exhibition": own_page(
        event(NAME, "2044-01-02", endDate="2044-07-31") | {"@type": "ExhibitionEvent"}, *TOURS
    ),
    "closing time": own_page(
        event(NAME, "2044-07-10T09:00", endDate="2044-07-10T21:00"), "Sunday, July 10, 2044, until 9 pm"
    ),
    "doors that close": own_page(
        event(NAME, "2044-07-10T13:00"), "Sunday, July 10, 2044", "Doors open 1 pm, close 3 pm"
    ),
    "open house": own_page(
        event("Journée portes ouvertes", "2044-07-10T13:00"),
        *("Dimanche 10 juillet 2044", "Portes ouvertes à 13 h, visite guidée à 14 h"),
        lang="fr",
    ),
    "month first in French": own_page(FOG, "07/10/2044 à 20 h", lang="fr"),
    "year in a title": own_page(event("Dieppe, August 19, 1942", START), AT_EIGHT, heading="Dieppe"),
    "day in a title": listing([event("Born on July 4", START)], ("Born on July 4", AT_EIGHT)),
    "tonight": listing([event(NAME, "2044-01-15T20:00")], (NAME, "Friday, January 22, 2044 at 8 pm")),
    "whole season": listing([event("Winter Gala", "2044-01-08T20:00")]),
    "morning show": listing(in_summer("09:00", "21:00"), (NAME, "Sunday, July 10, 2044 at 9 pm")),
    "matinee": listing(in_summer("16:00", "20:00"), (NAME, AT_EIGHT)),
    "odd minute": listing([event(NAME, "2044-07-10T19:07")], (NAME, "Sunday, July 17, 2044 at 7:07 pm")),
    "two halls": listing(
        [FOG, event("Ink Lines", START)], *((name, "Saturday, July 9, 2044 at 8 pm") for name in (NAME, "Ink Lines"))
    ),
}


@pytest.mark.parametrize("site", SITES)
def test_the_text_changes_no_name_time_or_id(site):
    stated = build({path: page.partition("<body>")[0] for path, page in SITES[site].items()})
    assert times(build(SITES[site], after=stated)) == times(stated) != []


def test_two_showings_that_are_both_shifted_are_both_corrected():
    built = build(listing(in_summer("12:00", "16:00"), (NAME, "Sunday, July 10, 2044 at 4 pm and 8 pm")))
    assert [start[11:16] for name, start, *_ in times(built) if name == NAME] == ["16:00", "20:00"]
