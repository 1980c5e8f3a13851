"""The page as a witness against its own markup. The venue is in Toronto's zone; 10 July 2044 is a Sunday."""

import pytest

from tests.support.graphs import SITE, build
from tests.support.samples import event, html

EVENING = "2044-07-10T20:00:00-04:00"
AT_EIGHT = "<p>Sunday, July 10, 2044 at 8:00 pm</p>"
FAULTS = [
    "2044-07-10T20:00:00+00:00",
    "2044-07-10T20:00:00Z",
    "2044-07-11T00:00:00+00:00",
    "2044-07-10T20:00:00-05:00",
    "2044-07-10T16:00:00-04:00",
    "2044-07-11T00:00:00-04:00",
    "2044-07-11T00:00:00",
    "2044-07-11T01:00:00Z",
]


def show(name, start, shown=AT_EIGHT, **more):
    return html(event(name, start, **more), body=f"<main><h1>{name}</h1>{shown}<p>Tickets $30</p></main>")


def starts(built):
    return {node.text("name"): node.text("startDate") for node in built.events}


def calendar_link(name, start):
    url = f"https://calendar.google.com/calendar/render?action=TEMPLATE&text={name}&dates={start}/{start}"
    return f'<a href="{url}">Add to my calendar</a>'


@pytest.mark.parametrize("shown", [AT_EIGHT, calendar_link("Fog", "20440711T000000Z")], ids=["text", "link"])
@pytest.mark.parametrize(
    "stated", [*FAULTS, "2044-07-10", "2044-07-10T00:00:00", "2044-07-10T12:00:00-04:00", "2044-07-10T19:15:00+00:00"]
)
def test_the_page_settles_the_time_and_the_id_stays(stated, shown):
    built = build({"/a": show("Fog", stated, shown)})
    [start] = built.event.properties["startDate"]
    assert (start.text, start.origin.raw, start.origin.repairs) == (EVENING, stated, ("time-from-page",))
    assert not built.issues("time-suspect-offset")
    assert built.ids == build({"/a": show("Fog", stated, "")}).ids


def test_the_end_is_corrected_with_the_start():
    built = build({"/a": show("Fog", "2044-07-10T16:00:00-04:00", endDate="2044-07-10T18:00:00-04:00")})
    assert built.event.text("endDate") == "2044-07-10T22:00:00-04:00"


@pytest.mark.parametrize("stated", ["2044-07-10T16:00:00-04:00", "2044-07-10T20:00:00+00:00", "2044-07-10"])
@pytest.mark.parametrize(
    "shown",
    [
        "<p>Sunday, July 10, 2044</p><p>Doors open at 8:00 pm</p>",
        "<p>Sunday, July 10, 2044</p><p>Presale: Saturday, July 9, 2044 at 8:00 pm</p>",
        f"<p>Sunday, July 10, 2044</p><h2>You may also like</h2><article><h3>Hail</h3>{AT_EIGHT}</article>",
        f"<p>Sunday, July 10, 2044</p><aside><h2>Also on</h2><a href='/hail'>Hail Storm</a>{AT_EIGHT}</aside>",
        f"<p>Sunday, July 10, 2044</p><div class='related'><div class='related-card'>Hail{AT_EIGHT}</div></div>",
        calendar_link("Hail", "20440711T000000Z"),
    ],
    ids=["doors", "presale", "related heading", "sidebar", "related class", "related link"],
)
def test_another_time_on_the_page_is_no_witness(stated, shown):
    assert starts(build({"/a": show("Fog", stated, shown)}))["Fog"] == stated


def test_a_disagreement_that_no_offset_explains_is_a_doubt():
    built = build({"/a": show("Fog", "2044-07-10T19:30:00-04:00")})
    assert built.event.text("startDate") == "2044-07-10T19:30:00-04:00"
    assert [issue.result for issue in built.issues("time-page-disagrees")] == ["2044-07-10 20:00"]


def test_a_page_drawn_in_utc_moves_no_show_into_the_night():
    built = build({"/a": show("Fog", "2044-07-09T21:00:00-04:00", "<p>Sunday, July 10, 2044 at 1:00 am</p>")})
    assert built.event.text("startDate") == "2044-07-09T21:00:00-04:00"


def test_two_shows_of_a_day_are_shifted_alike():
    shown = "<p>Sunday, July 10, 2044 at 4:00 pm and 8:00 pm</p>"
    built = build({"/a": show("Fog", ["2044-07-10T12:00:00-04:00", "2044-07-10T16:00:00-04:00"], shown)})
    assert [node.text("startDate") for node in built.events] == ["2044-07-10T16:00:00-04:00", EVENING]


def test_the_moment_of_posting_yields_to_the_date_on_the_page():
    assert build({"/a": show("Fog", "2043-12-04T15:57:03+00:00")}).event.text("startDate") == EVENING


@pytest.mark.parametrize(
    ("stated", "expected"),
    [
        ("2044-07-10T20:00:00+00:00", "2044-07-10T20:00:00"),
        ("2044-07-11T03:00:00Z", "2044-07-10T20:00:00-07:00"),
        ("2044-07-11T01:00:00", "2044-07-10T20:00:00"),
        ("2044-07-10T13:00:00-07:00", "2044-07-10T20:00:00-07:00"),
        ("2044-07-10T20:00:00+02:00", "2044-07-10T20:00:00+02:00"),
    ],
)
def test_a_venue_with_no_known_zone(stated, expected):
    assert build({"/a": show("Fog", stated, location="The Barn")}).event.text("startDate") == expected


@pytest.mark.parametrize("stated", FAULTS)
def test_what_two_pages_prove_applies_to_the_sites_other_events(stated):
    later = stated.replace("-07-1", "-08-1")
    built = build({"/a": show("Fog", stated), "/b": show("Hail", stated), "/c": event("Sleet", later)})
    assert starts(built)["Sleet"] == "2044-08-10T20:00:00-04:00"


def test_pages_that_disagree_prove_nothing():
    unseen = {"/z": event("Sleet", "2044-08-10T16:00:00-04:00")}
    shifted = {f"/{name}": show(name, "2044-07-10T16:00:00-04:00") for name in ("Fog", "Hail")}
    for pages in ({"/Fog": shifted["/Fog"]}, shifted | {"/c": show("Rain", EVENING)}):
        assert starts(build(pages | unseen))["Sleet"] == "2044-08-10T16:00:00-04:00"


def test_a_listing_with_the_same_fault_gives_no_second_event():
    card = event("Fog", "2044-07-10T16:00:00-04:00", url=f"{SITE}/a")
    built = build({"/a": show("Fog", "2044-07-10T16:00:00-04:00", url=f"{SITE}/a"), "/": [card, event("Hail")]})
    assert [node.text("startDate") for node in built.events if node.text("name") == "Fog"] == [EVENING]


def test_the_steward_may_turn_the_witness_off_or_overrule_it():
    pages = {"/a": show("Fog", "2044-07-10T23:00:00+00:00", "<p>Sunday, July 10, 2044 at 7:00 pm</p>")}
    assert build(pages, relabel_offsets=False).event.text("startDate") == "2044-07-10T23:00:00+00:00"
    built = build(pages, relabel_offsets=True, timezone="America/Toronto")
    assert built.event.text("startDate") == "2044-07-10T23:00:00-04:00"
    assert built.issues("time-page-disagrees")


@pytest.mark.parametrize("day", ["2044-07-10", "2044-07-10T00:00:00", "2044-07-10T00:00:00+00:00"])
def test_a_day_alone_takes_each_of_its_show_times(day):
    before = build({"/a": show("Fog", day, "", endDate="2044-07-10")})
    shown = "<p>Sunday, July 10, 2044 at 2:00 pm and 8:00 pm</p>"
    built = build({"/a": show("Fog", day, shown, endDate="2044-07-10")}, after=before)
    assert [node.text("startDate") for node in built.events] == ["2044-07-10T14:00:00-04:00", EVENING]
    assert built.ids[0] == before.event.id


@pytest.mark.parametrize("stated", ["2044-07-10T08:00:00", "2044-07-10T08:00:00-04:00"])
def test_a_12_hour_clock_gets_its_evening_back(stated):
    others = {"/c": event("Sleet", stated.replace("07-10T08", "08-10T07")), "/d": event("Dew", stated[:11] + "10:00")}
    found = starts(build({"/a": show("Fog", stated), "/b": show("Hail", stated)} | others))
    assert [found[name][11:16] for name in ("Fog", "Sleet", "Dew")] == ["20:00", "19:00", "10:00"]


@pytest.mark.parametrize("shown", ["8:00 am", "8:00", "8:00 am and 8:00 pm"])
def test_a_morning_stays_one(shown):
    built = build({"/a": show("Fog", "2044-07-10T08:00:00", f"<p>Sunday, July 10, 2044 at {shown}</p>")})
    assert built.events[0].text("startDate") == "2044-07-10T08:00:00-04:00"


def test_markup_that_starts_at_the_doors_gets_the_show_time():
    doors, shown = "2044-07-10T19:00:00-04:00", "<p>Sunday, July 10, 2044</p><p>Doors 7:00 pm, show 8:00 pm</p>"
    built = build({"/a": show("Fog", doors, shown)})
    assert (built.event.text("startDate"), built.event.text("doorTime")) == (EVENING, doors)
    assert built.ids == build({"/a": show("Fog", doors, "")}).ids
    assert starts(build({"/a": show("Fog", EVENING, shown)})) == {"Fog": EVENING}


def test_a_listing_that_starts_at_the_doors_gives_no_second_event():
    stated, shown = "2044-07-10T19:00:00-04:00", "<p>Sunday, July 10, 2044</p><p>Doors 7:00 pm, show 8:00 pm</p>"
    for url in (f"{SITE}/a", None):
        built = build({"/a": show("Fog", stated, shown, url=url), "/": [event("Fog", stated, url=url), event("Hail")]})
        assert [node.text("startDate") for node in built.events if node.text("name") == "Fog"] == [EVENING]


def test_the_text_and_the_link_together_outweigh_markup():
    pages = {"/a": show("Fog", "2044-07-10T19:30:00-04:00", AT_EIGHT + calendar_link("Fog", "20440711T000000Z"))}
    assert starts(build(pages)) == {"Fog": EVENING}


@pytest.mark.parametrize(("card", "start"), [("Fog with Odile Cap", EVENING), ("Fog workshop", "2044-07-10")])
def test_a_card_may_have_a_longer_title(card, start):
    cards = f"<article><h3>{card}</h3>{AT_EIGHT}</article><article><h3>Hail</h3>{AT_EIGHT}</article>"
    listing = html(event("Fog", "2044-07-10"), event("Hail", EVENING), body=f"<h1>Events</h1>{cards}")
    assert starts(build({"/events": listing}))["Fog"] == start
