from datetime import date

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from artsdata_assets.dates import DateContext, day_comes_first, find_phrases, read_dates, resolve_in_order
from artsdata_assets.dates.grammar import month_heading

AUTUMN = DateContext(as_of=date(2030, 10, 1))


def short(value):
    return value.removesuffix(":00") if "T" in value else value


def read(text, context=AUTUMN):
    return " ".join(
        short(found.start) + (f"/{short(found.end)}" if found.end else "") for found in read_dates(text, context)
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    {
        "Les 7 et 8 mars 2031, 20 h": "2031-03-07T20:00 2031-03-08T20:00",
        "30, 31 décembre et 1er janvier 2032": "2031-12-30 2031-12-31 2032-01-01",
        "8 mars 2031 à 14 h et 20 h": "2031-03-08T14:00 2031-03-08T20:00",
        "vendredi 7 à 20 h et samedi 8 mars à 14 h 30": "2031-03-07T20:00 2031-03-08T14:30",
        "28 JAN. 25 FÉV. 31 MARS": "2031-01-28 2031-02-25 2031-03-31",
        "3 - 10 - 17 mai": "2031-05-03 2031-05-10 2031-05-17",
        "Mar 7 & 8, 2031 7:30pm": "2031-03-07T19:30 2031-03-08T19:30",
        "March 7, 8, 14 and 15 at 2 & 7 pm": " ".join(
            f"2031-03-{d:02}T{h}:00" for d in (7, 8, 14, 15) for h in (14, 19)
        ),
        "Fri March 7 at 8pm, Sat March 8 at 2pm": "2031-03-07T20:00 2031-03-08T14:00",
        "7:00pm Friday 7th March, 2031": "2031-03-07T19:00",
        "mar. 8 → jeu. 10 oct.": "2030-10-08/2030-10-10",
        "8 mars 2031 de 16 à 18 heures": "2031-03-08T16:00/2031-03-08T18:00",
        "Friday 7, March 7:30pm": "2031-03-07T19:30",
        "Ve 7 mars, 20.30": "2031-03-07T20:30",
        "7 mars à 20h.30": "2031-03-07T20:30",
        "15 et 16/05/2031": "2031-05-15 2031-05-16",
        "March 8, 8:PM": "2031-03-08T20:00",
        "8 mars 2031, 18.30 / 21.00": "2031-03-08T18:30 2031-03-08T21:00",
        "8 mars : 24 h du conte": "2031-03-08",
        "G5L 1A7 | 27 novembre": "2030-11-27",
        "Du 14/03 au 16/03/2031": "2031-03-14/2031-03-16",
        "15 et 16/03": "2031-03-15 2031-03-16",
        "Concert 15/03 à 20 h": "2031-03-15T20:00",
        "12 ➔ 14 mars": "2031-03-12/2031-03-14",
        "12/Mar/2031": "2031-03-12",
        "Mar-12-2031, 10a-4p": "2031-03-12T10:00/2031-03-12T16:00",
        "8 mars / 20.30h": "2031-03-08T20:30",
        "7+8 mars": "2031-03-07 2031-03-08",
        "mar. 4 mars à midi": "2031-03-04T12:00",
        "Date : 8 mars 2031 Heure : 20 h": "2031-03-08T20:00",
        "8 mars 2031, Salle du Quai, 20h30": "2031-03-08T20:30",
        "Samedi 8 mars - Portes 19 h, spectacle 20 h": "2031-03-08T20:00",
        "8 mars, 20 h (ouverture des portes à 19 h)": "2031-03-08T20:00",
        "Saturday, March 8th • Doors 7pm / Show 8pm": "2031-03-08T20:00",
        "March 8, 6.30pm doors, 7pm start": "2031-03-08T19:00",
        "March 8, 7pm doors - 8pm show": "2031-03-08T20:00",
        "8 mars de 19 h à 21 h 30": "2031-03-08T19:00/2031-03-08T21:30",
        "8 mars entre 10 h et midi": "2031-03-08T10:00/2031-03-08T12:00",
        "8 mars, 22:00-02:00": "2031-03-08T22:00/2031-03-09T02:00",
        "March 8, 7-9 pm": "2031-03-08T19:00/2031-03-08T21:00",
        "8 March 11 to 1 p.m.": "2031-03-08T11:00/2031-03-08T13:00",
        "March 8 - 7:00pm": "2031-03-08T19:00",
        "March 8, 2031 7 pm EST": "2031-03-08T19:00:00-05",
        "Du 10 au 12 mai": "2031-05-10/2031-05-12",
        "du 28 au 3 mai": "2031-04-28/2031-05-03",
        "Thu-Sun, May 8–11, 2031": "2031-05-08/2031-05-11",
        "27th November - 11th January": "2030-11-27/2031-01-11",
        "June 1 - November 3": "2030-06-01/2030-11-03",
        "17 Oct 30 - 17 Dec 31": "2030-10-17/2031-12-17",
        "7 Jan. @ 9 h 00 - 11 Mar. @ 17 h 00": "2031-01-07T09:00/2031-03-11T17:00",
        "March 4 - 8, 7pm and 2.30pm": "2031-03-04/2031-03-08",
        "25/05/31 19h30": "2031-05-25T19:30",
        "2031-03-08T20:00:00": "2031-03-08T20:00",
        "samedi 08/03/2031": "2031-03-08",
        "Demain, 20 h": "2030-10-02T20:00",
        "Today, October 1": "2030-10-01",
        "Salle 2, 15 mai": "2031-05-15",
        "15 mai 25 $": "2031-05-15",
        "15 mai, 18 ans et plus": "2031-05-15",
        "May 5, 12 Main Street": "2031-05-05",
        "15 mai 20 h 25 $": "2031-05-15T20:00",
        "March 8, 8:00": "2031-03-08",
    }.items(),
)
def test_a_phrase_gives_each_of_its_occurrences(text, expected):
    assert read(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "03/08/2031",
        "31 avril 2031",
        "9999-12-31 24h",
        "mai 2031",
        "de 9 h à 17 h",
        "418 555-0100",
        "version 1.2.3",
        "You may go",
    ],
)
def test_what_is_no_sure_day_gives_nothing(text):
    assert read(text) == ""


def test_a_year_is_never_guessed_without_a_day_of_reading():
    assert read("samedi 8 mars", DateContext()) == ""


@pytest.mark.parametrize(
    ("text", "start", "source", "agrees"),
    [
        ("samedi 8 mars", "2031-03-08", "weekday", True),
        ("vendredi 8 mars", "2030-03-08", "weekday", True),
        ("mardi 8 mars", "2031-03-08", "nearest", False),
        ("15 septembre", "2030-09-15", "nearest", None),
        ("lundi 8 mars 2031", "2031-03-08", "stated", False),
    ],
)
def test_a_year_says_where_it_comes_from(text, start, source, agrees):
    (found,) = read_dates(text, AUTUMN)
    assert (found.start, found.year_source, found.weekday_agrees) == (start, source, agrees)


def test_a_long_season_runs_on_in_order():
    texts = ["5 octobre", "12 décembre", "3 mars", "20 juin", "15 septembre", "9 novembre"]
    season = resolve_in_order([(find_phrases(text)[0], AUTUMN) for text in texts])
    assert [found.first_day.year for (found,) in season] == [2030, 2030, 2031, 2031, 2031, 2031]


def test_a_heading_gives_the_month_and_the_year():
    month, year = month_heading("— Mars 2032 —")
    assert read("Sat 6", AUTUMN._replace(month=month, year=year)) == "2032-03-06"
    assert month_heading("Mars attaque") is None


@pytest.mark.parametrize(("other", "expected"), [("25/08/2031", "2031-08-03"), ("08/25/2031", "2031-03-08")])
def test_other_dates_settle_the_order_of_day_and_month(other, expected):
    assert read("03/08/2031", DateContext(day_first=day_comes_first(find_phrases(other)))) == expected


def test_the_language_settles_a_time_with_no_half_of_day():
    assert read("March 8, 7:30", AUTUMN._replace(language="en-CA")) == "2031-03-08T19:30"
    assert read("8 mars, 9:30", AUTUMN._replace(language="fr")) == "2031-03-08T09:30"
    assert read("8 mars, 20 h, durée 1 h 30", AUTUMN._replace(language="fr")) == "2031-03-08T20:00"


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("March 4, 2044, until 9 pm", "2044-03-04"),
        ("4 mars 2044 jusqu’à 21 h", "2044-03-04"),
        ("March 4, 2044, 7 pm until 9 pm", "2044-03-04T19:00:00"),
        ("March 4, 2044 - 9 pm", "2044-03-04T21:00:00"),
    ],
)
def test_an_end_alone_is_no_start(text, start):
    assert [occurrence.start for occurrence in read_dates(text, AUTUMN)] == [start]


def test_doors_are_kept_beside_the_show():
    assert read_dates("March 8, doors 7pm, show 8pm", AUTUMN)[0].doors == "2031-03-08T19:00:00"


PARTS = "0 1 8 29 31 99 2031 0000 9999 mars feb mar sam. 20h 24h 99h 7:30 7pm - , et à doors show 03/08 31/31/31 demain"


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PARTS.split()), max_size=9))
def test_any_words_give_real_days_that_end_after_they_start(parts):
    assert all(found.first_day <= found.last_day for found in read_dates(" ".join(parts), AUTUMN))


@pytest.mark.parametrize(
    ("text", "start"),
    [("8 March 7.30", "T19:30"), ("March 8, doors 7:00, show 8:00", "T20:00"), ("March 8, 8:00", "")],
)
def test_an_english_time_with_no_half_is_read_when_it_must_be_in_the_evening(text, start):
    assert read(text, AUTUMN._replace(language="en")) == f"2031-03-08{start}"
