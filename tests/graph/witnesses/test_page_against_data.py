"""What a page displays, against its own scripts and calendar links. 10 July 2044 is a Sunday."""

import json

import pytest

from tests.support.graphs import build
from tests.support.samples import event, html

SHOWS = {"Fog": 10, "Hail": 17, "Sleet": 24}


def page(*records, time=" at 8:00 pm", shows=SHOWS, more=""):
    cards = (f"<article><h3>{name}</h3><p>Sunday, July {day}, 2044{time}</p></article>" for name, day in shows.items())
    script = f'<script type="application/json">{json.dumps({"events": records})}</script>'
    return html(body=f"<h1>Events</h1>{''.join(cards)}{more}{script}", lang="en")


def records(start="2044-07-{day}T20:00", title="{name}", shows=SHOWS):
    return [{"title": title.format(name=n, day=d), "start": start.format(day=d, next=d + 1)} for n, d in shows.items()]


def starts(listing):
    return [(node.text("name"), node.text("startDate")) for node in build({"/events": listing}).events]


def at(clock, shows=SHOWS):
    return [(name, f"2044-07-{day}{clock}") for name, day in shows.items()]


@pytest.mark.parametrize(
    ("stated", "clock"),
    [
        ("2044-07-{day}T20:00:00Z", "T20:00:00"),
        ("2044-07-{day}T00:00:00Z", "T20:00:00"),
        ("2044-07-{next}T01:00:00", "T20:00:00"),
        ("2044-07-{next}T01:00:00Z", "T20:00:00-05:00"),
        ("2044-07-{next}T00:00:00Z", "T20:00:00-04:00"),
    ],
)
def test_the_cards_settle_the_times_in_the_data(stated, clock):
    assert starts(page(*records(stated))) == at(clock)


def test_what_the_cards_prove_holds_for_the_records_that_are_not_yet_shown():
    more = SHOWS | {"Dew": 31}
    assert starts(page(*records("2044-07-{day}T20:00:00Z", shows=more))) == at("T20:00:00", more)


def test_a_page_that_was_drawn_in_utc_moves_no_show():
    assert starts(page(*records("2044-07-{day}T01:00:00Z"), time=" at 1:00 am")) == at("T01:00:00Z")


def test_midnight_in_utc_is_a_day_where_the_page_shows_that_day():
    assert starts(page(*records("2044-07-{day}T00:00:00Z"), time="")) == at("")
    assert starts(page(*records("2044-07-{next}T00:00:00Z"), time=""))[0] == ("Fog", "2044-07-11T00:00:00Z")
    marked_up = event("Fog", "2044-07-10T00:00:00+00:00", endDate="2044-07-12T00:00:00+00:00")
    built = build({"/a": html(marked_up, body="<h1>Fog</h1><p>July 10 to 12, 2044</p>")})
    assert (built.event.text("startDate"), built.event.text("endDate")) == ("2044-07-10", "2044-07-12")


def test_a_calendar_link_that_labels_the_local_clock_utc():
    link = '<a href="https://www.google.com/calendar/render?action=TEMPLATE&text=Fog&dates=20440710T200000Z">Add</a>'
    assert starts(page(more=link)) == at("T20:00:00")


def test_a_card_under_another_title_does_not_double_its_record():
    named = {"Odile Cap": 10, "Quatuor Varech": 17, "Sleet": 24}
    listing = page(*records(shows=named)).replace("<h3>Fog</h3>", "<h3>Fog</h3><p>With Odile Cap</p>")
    assert starts(listing) == at("T20:00:00", {"Odile Cap": 10, "Hail": 17, "Sleet": 24})


def test_a_lone_record_does_not_replace_a_card_that_starts_with_it():
    assert len(starts(page(*records(shows={"Odile Cap": 10})))) == len(SHOWS) + 1


def test_a_title_in_the_data_loses_the_date_that_its_card_lacks():
    assert starts(page(*records(title="{name} - July {day}, 2044"))) == at("T20:00:00")


def test_a_past_record_that_the_page_hides_is_not_published():
    assert starts(page({"title": "Winter Gala", "start": "2043-03-01T20:00"}, *records())) == at("T20:00:00")


def test_the_end_of_a_record_is_no_second_performance():
    days = "<p>Sunday, July 10, 2044 at 11:00 am</p><p>Monday, July 11, 2044 at 6:00 pm</p>"
    record = {"title": "Clowning", "start": "2044-07-10T11:00", "end": "2044-07-11T18:00"}
    listing = page(record, *records(), more=f"<article><h3>Clowning</h3>{days}</article>")
    assert starts(listing) == [("Clowning", "2044-07-10T11:00:00"), *at("T20:00:00")]


def test_undated_markup_takes_its_dates_from_the_data_which_has_their_zone():
    marked_up = [event(name, None, location=None) for name in SHOWS]
    script = f'<script type="application/ld+json">{json.dumps(marked_up)}</script>'
    assert starts(page(*records("2044-07-{day}T20:00-07:00"), more=script)) == at("T20:00:00-07:00")
