"""Dates that are split over elements, and dates and labels that may pass for an event's own."""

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
        '<p><span>{day} oct.</span><svg class="icon-arrow"></svg><span>28 nov. 2030</span></p>',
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


def test_numbers_above_a_month_are_its_days():
    assert summary(listing("<div><p>{day}</p><p>28</p><p>oct.</p></div>" + TITLE)) == season()


def test_an_arrow_after_a_date_may_only_lead_to_its_page():
    assert summary(listing(TITLE + '<a href="/{day}">{day} oct. <i class="arrow"></i></a><p>20 h</p>')) == season(
        "T20:00"
    )


@pytest.mark.parametrize("time", ["7.30", "7:30 PM EDT / 4:30 PM PDT"])
def test_a_time_under_a_day_is_one_performance(time):
    assert summary(listing(TITLE + f"<p>Sat {{day}} Oct</p><p>{time}</p>", language="en")) == season("T19:30")


def test_a_column_of_last_days_starts_nothing():
    rows = "".join(f"<tr><td>{TITLE.format(name=name)}<td>{day} octobre 2030<td>{day} mai 2031" for day, name in SHOWS)
    assert summary(events_of(f"<table><tr><th>Spectacle<th>Du<th>Au{rows}</table>", "/agenda/")) == season()


@pytest.mark.parametrize(
    ("remark", "added"),
    [("Rencontre avec les artistes le", []), ("Représentation supplémentaire le", ["La Traversée 2030-10-13T17:00"])],
)
def test_a_remark_is_no_performance(remark, added):
    found = detail(f"<ul><li>Samedi 12 octobre à 20 h</li><li>{remark} 13 octobre à 17 h</li></ul>")
    assert found == ["La Traversée 2030-10-12T20:00", *added]


def test_the_hours_of_the_box_office_are_no_show_time():
    hours = "<div><h3>Billetterie</h3><p>Mardi</p><p>13 h - 18 h</p></div>"
    assert detail(f"<div><p>Samedi 12 octobre</p></div>{hours}") == ["La Traversée 2030-10-12"]


@pytest.mark.parametrize(
    "above",
    [
        "<p>Du 12 septembre 2030 au 15 juin 2031</p>",
        "<form><label>Du</label><span>01/10/2030</span><label>Au</label><span>31/10/2030</span></form>",
    ],
)
def test_the_dates_above_a_list_are_not_those_of_its_first_card(above):
    assert summary(listing(TITLE + "<p>{day} octobre, 20 h</p>", above)) == season("T20:00")


@pytest.mark.parametrize(
    ("folder", "year"),
    [
        ("saison-2028-2029", 2028),
        ("2028-29", 2028),
        ("festival-2029", 2029),
        ("2029/08", 2029),
        ("saison-2029", 2030),
        ("amelie-2001", 2030),
    ],
)
def test_an_archive_is_of_the_year_in_its_url(folder, year):
    body = '<h1>La Traversée</h1><p>12 octobre, 20 h</p><a href="/billets">Billets</a>'
    assert summary(events_of(body, f"/spectacles/{folder}/la-traversee")) == [f"La Traversée {year}-10-12T20:00"]


@pytest.mark.parametrize(
    "body",
    [
        '<h1>Le Rex</h1><h2>Programme du 2 au 8 octobre 2030</h2><a href="/billets">Billetterie</a>',
        "<h2>Ouverture de la billetterie</h2><p>Samedi 12 octobre à 10 h</p>",
    ],
)
def test_a_week_and_the_start_of_sales_are_no_events(body):
    assert events_of(body, "/programme") == []


@pytest.mark.parametrize("label", ["Je réserve", "Details for {name}", "Musique du monde"])
def test_a_button_or_a_genre_in_a_heading_is_no_title(label):
    card = "<h4>{name}</h4><p>{day} octobre, 20 h</p>" + f"<h3>{label}</h3>"
    assert summary(listing(card)) == season("T20:00")


def test_a_note_on_access_does_not_name_a_performance():
    notes = zip((12, 19, 26), ("Audio Described", "Relaxed Performance", "BSL Interpreted"), strict=True)
    rows = "".join(f"<div><h3>Sat {day} Oct</h3><p>7:30pm</p><p>{note}</p></div>" for day, note in notes)
    assert detail(f"<div><h2>Choose your date</h2>{rows}</div>") == [
        f"La Traversée 2030-10-{day}T19:30" for day, _ in SHOWS
    ]


def test_posts_that_are_laid_out_like_the_events_are_not_published():
    def section(heading, title, date):
        cards = (f"<div>{TITLE}<p>{date}</p></div>".format(name=title.format(name), day=day) for day, name in SHOWS)
        return f"<section><h2>{heading}</h2>{''.join(cards)}</section>"

    posts = section("En coulisses", "Retour sur {}", "{day} septembre 2030").replace("/spectacles/", "/lire/")
    assert summary(events_of(section("Agenda", "{}", "{day} octobre, 20 h") + posts, "/")) == season("T20:00")


@pytest.mark.parametrize("lead", ["Now –", "Now playing to", "To", "Closing", "→", "September –"])
def test_the_last_day_of_a_run_is_not_its_start(lead):
    assert listing(TITLE + f"<p>{lead} {{day}} November 2030</p>", language="en") == []


def test_an_arrow_before_a_day_and_a_time_is_a_bullet():
    assert summary(listing(TITLE + "<p>→ {day} octobre, 20 h</p>")) == season("T20:00")


@pytest.mark.parametrize(
    "months",
    [
        '<ul><li class="active">Octobre 2030</li><li>Novembre 2030</li><li>Décembre 2030</li></ul>',
        "<div><button>Septembre 2030</button><span>Octobre 2030</span><button>Novembre 2030</button></div>",
    ],
)
def test_days_are_of_the_month_that_is_picked(months):
    assert summary(listing('<p class="day">{day}</p>' + TITLE + "<p>20 h</p>", months)) == season("T20:00")


def test_a_row_of_titles_above_a_row_of_dates_is_not_published_under_one_name():
    titles = "".join(f"<td>{TITLE.format(name=name)}" for _, name in SHOWS)
    dates = "".join(f"<td>{day} octobre, 20 h" for day, _ in SHOWS)
    events = events_of(f"<table><tr>{titles}<tr>{dates}</table>", "/agenda/")
    assert events
    assert not any(event.is_sure for event in events)


def test_no_card_names_a_page_whose_cards_all_have_an_h1():
    card = '<article><h1><a href="/e/{0}">{1}</a></h1><p>{0} octobre, 20 h</p></article>'
    body = "".join(card.format(*show) for show in SHOWS)
    assert summary(events_of(body, "/chez-nous/", title="Chez nous — Marée")) == season("T20:00")
