"""Times that are displayed apart from their day, or with no am or pm."""

import pytest

from artsdata_assets.extract.quick_look import QuickLook
from tests.support.plain import events_of, summary
from tests.support.reading import document_of

FILMS = [
    ("Marée haute", "14h00", "20h30", "25 septembre 2030"),
    ("Anatomie du vent", "16h15", "21h00", "18 septembre 2030"),
    ("Les Belles Années", "13h45", "18h30", "2 octobre 2030"),
]
TIMES = '<ul><li><a href="/achat?id=1">{early}</a></li><li><a href="/achat?id=2">{late}</a></li></ul>'
WEEKDAYS = ["mar.", "mer.", "jeu.", "ven.", "sam."]


def films(rest=TIMES, among=FILMS):
    card = '<div><h3><a href="/film/{name}">{name}</a></h3><p>Drame · 1h52</p>' + rest + "</div>"
    return "".join(card.format(name=name, early=a, late=b, release=release) for name, a, b, release in among)


def strip(item, picked=3, mark="active", length=5):
    days = enumerate(WEEKDAYS[:length], 1)
    return "".join(item.format(weekday=weekday, day=day, mark=mark * (day == picked)) for day, weekday in days)


def on(day, among=FILMS):
    return [f"{name} 2030-10-{day:02}T{time.replace('h', ':')}" for name, *times, _ in among for time in times]


def read(body, path="/horaires"):
    return summary(events_of(f"<h1>Horaires</h1>{body}", path))


@pytest.mark.parametrize("release", ["", "<p>{release}</p>", "<p>Sortie le {release}</p>"])
@pytest.mark.parametrize(
    "picker",
    [
        "<h2>Jeudi 3 octobre</h2>",
        strip('<li class="{mark}">{weekday} {day} oct.</li>', length=3),
        strip('<li aria-selected="{mark}">{weekday} {day} oct.</li>', mark="true"),
        strip('<li class="{mark}"><p>{weekday}</p><p>{day}</p></li>'),
        "<nav>" + strip('<a class="{mark}" href="?d={day}">{weekday} {day} oct.</a>') + "</nav>",
        "<select>" + strip("<option {mark}>{weekday} {day} oct.</option>", mark="selected") + "</select>",
        '<input type="date" value="2030-10-03">',
    ],
)
def test_times_are_on_the_day_that_is_picked_and_not_on_that_of_the_release(picker, release):
    assert read(f"<div>{picker}</div>{films(release + TIMES)}") == on(3)


def test_a_release_is_no_showing_though_no_other_day_is_named():
    assert read(films("<p>{release}</p>" + TIMES)) == []


def test_a_past_day_with_one_time_is_a_showing():
    assert read(films("<p>{release}</p><p>{late}</p>"), "/programmation")[0] == "Marée haute 2030-09-25T20:30"


@pytest.mark.parametrize("path", ["/horaires?date=2030-10-03", "/horaires/2030-10-03/"])
def test_the_day_may_be_in_the_url(path):
    assert read(films(), path) == on(3)


def test_the_day_of_a_filter_is_not_that_of_weekly_events():
    assert read(films("<p>Tous les samedis</p><p>{late}</p>"), "/horaires?date=2030-10-03") == []


@pytest.mark.parametrize(
    "body",
    [
        films().replace("?id=", "?date=2030-10-03&id="),
        f'<div data-date="2030-10-03">{films()}</div>',
        f'<div data-day="20301003">{films()}</div>',
    ],
)
def test_the_day_may_be_only_in_an_attribute(body):
    assert read(body) == on(3)


def test_an_attribute_a_day_later_than_the_heading_is_in_another_zone():
    assert read(f'<h2>Jeudi 3 octobre</h2><div data-start="2030-10-04">{films()}</div>') == on(3)


def test_each_tab_dates_its_panel():
    panels = "".join(f'<div class="tab-pane">{films(among=[film])}</div>' for film in FILMS)
    tabs = strip('<li class="{mark}">{weekday} {day} oct.</li>', picked=1, length=3)
    assert read(f"<ul>{tabs}</ul>{panels}") == on(1, FILMS[:1]) + on(2, FILMS[1:2]) + on(3, FILMS[2:])


@pytest.mark.parametrize(
    ("heading", "days"),
    [
        ("<h2>Du 2 au 8 octobre</h2>", "<p>Mercredi : {early}</p><p>Lundi à {late}</p>"),
        ("", "<p>Mer 2 : {early}</p><p>Lun 7 : {late}</p>"),
    ],
)
def test_a_weekday_is_a_day_of_the_week_that_is_displayed(heading, days):
    assert read(heading + films(days))[:2] == ["Marée haute 2030-10-02T14:00", "Marée haute 2030-10-07T20:30"]


def test_days_with_no_month_that_fit_no_coming_week_are_not_read():
    assert read(films("<p>Mer 9 : {early}</p><p>Lun 8 : {late}</p>")) == []


def test_the_title_of_a_page_does_not_take_the_showings_of_its_day():
    body = f"<h1>Grand écran</h1><p>Jeudi 3 octobre</p><hr><p>Bon film</p>{films()}"
    assert [line for line in summary(events_of(body, "/grand-ecran", title="Grand écran")) if "?" not in line] == on(3)


def test_a_day_that_cannot_be_read_ends_the_day_before_it():
    days = ["Samedi 5 octobre", "Samedi 12 octobre", "Samdi 19 octbre"]
    body = "".join(f"<h2>{day}</h2>{films('<p>{late}</p>', [film])}" for day, film in zip(days, FILMS, strict=True))
    assert read(body) == ["Marée haute 2030-10-05T20:30", "Anatomie du vent 2030-10-12T21:00"]


@pytest.mark.parametrize(
    ("heading", "times", "starts"),
    [
        ("Shows", ["8:00", "9:30"], ["T20:00", "T21:30"]),
        ("Events", ["8:00", "9:30"], ["", ""]),
        ("Shows", ["8:00", "11 am"], ["", "T11:00"]),
        ("Events", ["Doors 9:00, show 10:00", "7:30 and 10:00"], ["T22:00", "T19:30", "T22:00"]),
        ("Shows", ["2:30", "20:00 and 22:00"], ["", "T20:00", "T22:00"]),
    ],
)
def test_the_rest_of_an_english_page_tells_the_half_of_the_day(heading, times, starts):
    cards = (f"<h3>{film[0]}</h3><p>October 12, {time}</p>" for film, time in zip(FILMS, times, strict=False))
    events = events_of(f"<h1>{heading}</h1>{''.join(cards)}", language="en")
    assert [event.when.start[10:16] for event in events] == starts


def test_columns_for_the_artist_and_the_show_make_one_name():
    rows = [("12", "Marie Roy", "Nuit blanche"), ("19", "Luc Tremblay", "Sans filet"), ("26", "Trio Nord", "Hivers")]
    cells = "".join(f"<tr><td>{day} octobre, 20 h<td>{artist}<td>{show}" for day, artist, show in rows)
    found = read(f"<table><tr><th>Date<th>Artiste<th>Spectacle{cells}</table>", "/agenda")
    assert found == [f"{artist} – {show} 2030-10-{day}T20:00" for day, artist, show in rows]


def test_boxes_may_make_the_columns_of_a_week():
    head = "<div><div></div>" + strip("<div>{weekday} {day} oct.</div>", length=3) + "</div>"
    row = '<div><div><h3><a href="/film/{0}">{0}</a></h3></div><div>{1}</div><div></div><div>{2}</div></div>'
    found = read(head + "".join(row.format(*film) for film in FILMS))
    assert (len(found), found[:2]) == (6, ["Marée haute 2030-10-01T14:00", "Marée haute 2030-10-03T20:30"])


@pytest.mark.parametrize("times", ["<p>{early} (VF), {late} (VO)</p>", "<p>{early} 3D</p><p>{late} VOSTFR</p>"])
def test_each_time_may_have_its_version(times):
    assert read(f"<h2>Jeudi 3 octobre</h2>{films(times)}") == on(3)


@pytest.mark.parametrize("heading", ["<h2>{}</h2>", '<div class="day">{}</div>'])
def test_what_is_held_every_week_is_not_on_the_last_day_above_it(heading):
    days = {"Jeudi 3 octobre": FILMS[:2], "Vendredi 4 octobre": FILMS[1:], "Chaque semaine": FILMS[:1]}
    found = read("".join(heading.format(day) + films("<p>{late}</p>", among) for day, among in days.items()))
    assert found == on(3, FILMS[:2])[1::2] + on(4, FILMS[1:])[1::2]


@pytest.mark.parametrize("when", ["Tous les mardis", "Jusqu’au 30 octobre", "Reporté"])
def test_a_card_with_words_for_a_date_does_not_take_the_day_of_the_card_above(when):
    cards = [("12 octobre", "Marée haute"), (when, "Yoga doux"), ("19 octobre", "Nuit d’orage"), (when, "Regards")]
    body = "".join(f'<div><p>{day}</p><h3><a href="/e/{name}">{name}</a></h3><p>20 h</p></div>' for day, name in cards)
    assert read(body, "/agenda") == ["Marée haute 2030-10-12T20:00", "Nuit d’orage 2030-10-19T20:00"]


def test_a_title_that_is_barely_marked_names_the_days_in_its_card():
    about = "<p>1997, 118 min</p><p>Un film de Jean Roy</p><p>Deux sœurs se retrouvent, et rien ne se passe bien.</p>"
    days = '<div class="a">{} octobre</div><ul><li>{}</li><li><span class="b">35mm</span></li></ul>'
    cards = (
        f"<div><div><b>{name}</b></div>{about}<div>{days.format(3, early)}{days.format(4, late)}</div></div>"
        for name, early, late, _ in FILMS
    )
    assert read("".join(cards), "/agenda")[:2] == ["Marée haute 2030-10-03T14:00", "Marée haute 2030-10-04T20:30"]


@pytest.mark.parametrize(
    ("query", "attribute", "is_read"),
    [("?date=2030-10-03", "", True), ("", 'data-date="2030-10-03"', True), ("", "", False)],
)
def test_a_page_of_times_is_laid_out_only_if_it_may_name_their_day(query, attribute, is_read):
    document = document_of(f"<div {attribute}>{films()}</div>", f"https://venue.example/horaires{query}")
    assert QuickLook(document).may_show_a_date is is_read
