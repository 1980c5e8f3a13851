"""Dates whose parts are in several elements, and dates that stand beside an event's own."""

import pytest

from tests.support.plain import events_of, summary

SHOWS = [(12, "La Traversée"), (19, "Marée basse"), (26, "Nuit d’orage")]
TITLE = '<h3><a href="/spectacles/{name}">{name}</a></h3>'


def listing(card, above="", **settings):
    cards = "".join(f"<div>{card.format(day=day, name=name)}</div>" for day, name in SHOWS)
    return events_of(f"<h1>Agenda</h1>{above}{cards}", "/agenda/", **settings)


def season(time=""):
    return [f"{name} 2030-10-{day}{time}" for day, name in SHOWS]


def detail(body, above=""):
    return summary(events_of(f"{above}<h1>La Traversée</h1>{body}", "/spectacles/la-traversee"))


@pytest.mark.parametrize(
    "dates",
    [
        "<div><p>Du</p><p>{day}</p><p>oct.</p></div><div><p>Au</p><p>28</p><p>nov.</p></div>",
        '<div><div><p>{day}</p><p>oct.</p></div><i class="arrow"></i><div><p>28</p><p>nov.</p></div></div>',
        '<p><time>{day} oct. 2030</time><span class="datetime-divider"></span><time>28 nov. 2030</time></p>',
    ],
)
def test_two_boxes_are_the_ends_of_a_run(dates):
    events = listing(dates + TITLE)
    assert summary(events) == season()
    assert {event.when.end for event in events} == {"2030-11-28"}


def test_pm_may_have_an_element_of_its_own():
    card = TITLE + '<div>Oct {day}</div><div><span class="t">10:00</span><span class="m">PM</span></div>'
    assert summary(listing(card, language="en")) == season("T22:00")


def test_a_weekday_may_come_after_its_number():
    card = "<div><p>{day}</p><p>sam</p></div>" + TITLE
    assert summary(listing(card, "<h2>Octobre</h2>")) == season()


def test_a_first_date_that_was_changed_is_no_performance():
    card = TITLE + "<p>{day} octobre, 20 h</p><p>Date initiale : {day} décembre 2030</p>"
    assert summary(listing(card)) == season("T20:00")


def test_a_title_that_is_there_twice_is_read_once():
    card = '<h3><span>{name}</span> <span aria-hidden="true">{name}</span></h3><p>{day} octobre, 20 h</p>'
    assert summary(listing(card)) == season("T20:00")


def test_the_nights_of_a_run_take_its_month():
    nights = "<ul><li>sam. 9 à 19h30</li><li>dim. 10 à 16h</li><li>lun. 12 à 20h</li></ul>"
    assert detail(f"<p>Du 9 au 12 novembre 2030</p>{nights}") == [
        "La Traversée 2030-11-09T19:30",
        "La Traversée 2030-11-10T16:00",
    ]


@pytest.mark.parametrize("label", ["Sortie nationale :", "Au cinéma le", "En salles le"])
def test_the_release_of_a_film_is_no_event(label):
    assert detail(f'<p>{label} 9 octobre 2030</p><a href="/billets">Billets</a>') == []


def test_the_first_date_under_the_title_of_a_page_is_its_own():
    side = "<h3>Autour du spectacle</h3><h4>Atelier de danse</h4><p>Jeudi 10 octobre à 18 h</p>"
    assert detail(f"<p>Samedi 12 octobre à 20 h</p>{side}") == ["La Traversée 2030-10-12T20:00"]


def test_the_hours_of_today_are_not_those_of_an_exhibition():
    today = "<div><p>Aujourd’hui, mardi 1 octobre</p><p>10 h – 18 h</p></div>"
    assert detail("<p>Exposition du 12 septembre au 15 décembre 2030</p>", today) == ["La Traversée 2030-09-12"]
