import pytest

from artsdata_assets.extract.plain.layout.language import puts_day_first
from tests.support.plain import events_of, summary

SHOWS = [
    {"name": "La Traversée", "wd": "samedi", "d": 12, "m": "octobre", "n": 10, "h": "20 h", "slug": "la-traversee"},
    {"name": "Quatuor Varech", "wd": "vendredi", "d": 8, "m": "novembre", "n": 11, "h": "19 h 30", "slug": "varech"},
    {"name": "Contes d’hiver", "wd": "dimanche", "d": 15, "m": "décembre", "n": 12, "h": "14 h", "slug": "contes"},
    {"name": "Ressac", "wd": "jeudi", "d": 20, "m": "février", "n": 2, "h": "20 h", "slug": "ressac"},
]
SEASON = [
    "La Traversée 2030-10-12T20:00",
    "Quatuor Varech 2030-11-08T19:30",
    "Contes d’hiver 2030-12-15T14:00",
    "Ressac 2031-02-20T20:00",
]
BLURB = "Une soirée où la mer, le vent et les souvenirs se mêlent, portée par des artistes que vous aimerez."

CARDS = {
    "title first": '<div><h3><a href="/s/{slug}">{name}</a></h3><p>{wd} {d} {m}, {h}</p><a href="/b">Billets</a></div>',
    "date first": '<section><span class="d">{wd} {d} {m}, {h}</span><h2>{name}</h2><a href="/s">En savoir plus</a>'
    "</section>",
    "a date box": '<article><div class="box"><div>{wd}</div><div>{d}</div><div>{m}</div></div><div>'
    '<p class="genre">Théâtre</p>'
    "<h3>{name}</h3><p>{h}</p><p>Durée : 1 h 30</p><p>{blurb}</p></div></article>",
    "a card that is one link": '<a href="/s/{slug}"><img src="/{slug}.jpg"><span class="a">{d} {m}</span>'
    '<span class="b">{h}</span>'
    '<span class="card-title">{name}</span><span class="c">Salle du Quai</span></a>',
    "widgets of a page builder": '<div class="section s{d}"><div class="column"><div class="widget"><div>'
    '<h2 class="heading-title">'
    '{name}</h2></div></div><div class="widget"><div><h2 class="heading-title">{wd} {d} {m}</h2></div></div>'
    '<div class="widget"><div><h2 class="heading-title">{h}</h2></div></div><div class="widget"><div><p>{blurb}</p>'
    "</div></div>"
    '<div class="widget"><a href="/b"><span class="button-text">Acheter</span></a></div></div></div>',
    "fields of a view": '<div class="views-row"><div class="views-field views-field-type">'
    '<span class="field-content">Chanson</span></div>'
    '<div class="views-field views-field-title"><span class="field-content"><a href="/n/{d}">{name}</a></span></div>'
    '<div class="views-field views-field-date"><span class="field-content">{d} {m} - {h}</span></div></div>',
    "unnamed blocks": '<div class="item"><div class="text-block-4">{d}</div><div class="text-block-5">{m}</div>'
    '<div class="text-block-6">{name}</div><div class="text-block-7">{h}</div><a href="/s/{slug}">Détails</a></div>',
    "headings and paragraphs": "<h3>{name}</h3><p>{blurb}</p><p>{blurb}</p><p>Le {wd} {d} {m} à {h}</p>",
    "dates as headings": "<h3>{wd} {d} {m}</h3><p><strong>{name}</strong></p><p>{h}, 25 $</p><p>{blurb}</p><hr>",
    "dates above headings": "<p>{wd} {d} {m} | {h}</p><h3>{name}</h3><p>{blurb}</p>",
    "line breaks": "<b>{name}</b><br>{wd} {d} {m}<br>{h}<br>{blurb}<br><br>",
    "line breaks after a bold date": "<p><b>{wd} {d} {m}, {h}</b><br>{name}<br>{blurb}</p>",
    "one line each": "<p>{wd} {d} {m}, {h} – {name} – Salle du Quai – 25 $</p>",
    "one line with the title first": "<li><em>{name}</em>, le {d} {m} à {h}</li>",
    "the date in the title": '<div><h2><a href="/s/{slug}">{name} | {d} {m} | {h}</a></h2><p>{blurb}</p></div>',
    "labelled values": "<div><h4>{name}</h4><dl><dt>Date</dt><dd>{d} {m}</dd><dt>Portes</dt><dd>13 h</dd>"
    "<dt>Heure</dt><dd>{h}</dd>"
    "<dt>Lieu</dt><dd>Le Vieux Hangar</dd><dt>En vente</dt><dd>3 octobre 2030</dd></dl></div>",
    "posts that announce": '<article><h2><a href="/{slug}">{name}</a></h2><p>Publié le 3 septembre 2030</p>'
    "<p><strong>{wd} {d} {m} à {h}</strong></p><p>Billets : 25 $</p></article>",
    "a date in the description": "<div><h3>{name}</h3><p>{wd} {d} {m}, {h}</p>"
    "<p>Après un premier passage remarqué chez nous "
    "le 3 mai 2029, la troupe est de retour avec un spectacle qui a fait le tour du pays.</p></div>",
    "shown again for small screens": '<div><div class="wide"><h3>{name}</h3><p>{wd} {d} {m}, {h}</p></div>'
    '<div class="narrow"><span>{d} {m}</span><h4>{name}</h4></div></div>',
    "an artist above a show": "<div><h3>{name}</h3><h4>En rodage {slug}</h4><p>{d} {m}, {h}</p></div>",
    "doors beside the show": "<div><h3>{name}</h3><p>{wd} {d} {m}</p><div><span class=a>Portes</span>"
    "<span class=b>13 h</span><span class=a>Spectacle</span><span class=b>{h}</span></div></div>",
    "a badge in the title": '<div><h3>{name} <span class="badge">Nouveau</span></h3><p>{wd} {d} {m}, {h}</p></div>',
    "a date box in figures": "<div><div><div>{wd}</div><div>{d}</div><div>{n:02}</div></div><h3>{name}</h3>"
    "<p>{h}</p></div>",
    "figures": '<div><a href="/s/{slug}">{name}</a><div>{d:02}.{n:02}</div><div>{h}</div></div>',
    "only a picture names it": '<div><a href="/s/{slug}"><img src="/{slug}.jpg" alt="{name}"></a>'
    "<p>{wd} {d} {m}, {h}</p>"
    '<a href="/b">Billets</a></div>',
}


def season(card):
    return "".join(card.format(blurb=BLURB, **show) for show in SHOWS)


@pytest.mark.parametrize("kind", CARDS)
def test_each_kind_of_card_gives_the_season(kind):
    assert summary(events_of(f"<h1>Saison 2030-2031</h1>{season(CARDS[kind])}")) == SEASON


@pytest.mark.parametrize(
    ("head", "row"),
    [
        ("<tr><th>Date<th>Heure<th>Ville<th>Spectacle", "<tr><td>{d} {m}<td>{h}<td>Saint-Fabien {d}<td>{name}"),
        ("", "<tr><td>{name}<td>{wd}<td>{d} {m}<td>{h}<td>25 $"),
    ],
)
def test_a_table(head, row):
    assert summary(events_of(f"<h1>Les soirées du Quai</h1><table>{head}{season(row)}</table>")) == SEASON


def test_months_in_headings():
    body = """<h2>Novembre 2031</h2><div><span class="day">8</span><h3>Brume</h3><p>20 h</p></div>
        <div><span class="day">15</span><h3>Ressac</h3><p>20 h</p></div>
        <h2>Janvier 2032</h2><div><span class="day">9</span><h3>Varech</h3><p>19 h</p></div>"""
    assert summary(events_of(body)) == ["Brume 2031-11-08T20:00", "Ressac 2031-11-15T20:00", "Varech 2032-01-09T19:00"]


@pytest.mark.parametrize(
    "entry",
    [
        "<p>{h} : {name}</p>",
        "<div><span>{h}</span><h4>{name}</h4></div>",
        "<h4>{name}</h4><p>{h}</p>",
        "<p>{h}</p><h4>{name}</h4>",
    ],
)
def test_several_events_under_the_heading_of_a_day(entry):
    days = {
        "Vendredi 11 octobre": {"18 h": "Brume", "21 h": "Ressac"},
        "Samedi 12 octobre": {"14 h": "Varech", "20 h": "Odile"},
    }
    body = "".join(
        f"<h3>{day}</h3>" + "".join(entry.format(h=h, name=name) for h, name in shows.items())
        for day, shows in days.items()
    )
    assert summary(events_of(f"<h1>Festival des marées</h1>{body}", title="Festival des marées")) == [
        "Brume 2030-10-11T18:00",
        "Ressac 2030-10-11T21:00",
        "Varech 2030-10-12T14:00",
        "Odile 2030-10-12T20:00",
    ]


@pytest.mark.parametrize("row", ["<li>{d} – {name}, {h}</li>", "<tr><td>{d}<td>{name}<td>{h}</tr>"])
def test_bare_days_under_a_month(row):
    shows = [
        {"d": 8, "name": "La Brume", "h": "20 h"},
        {"d": 15, "name": "Le Ressac", "h": "19 h"},
        {"d": 22, "name": "Varech", "h": "19 h"},
    ]
    rows = "".join(row.format(**show) for show in shows)
    body = f"<h2>Novembre 2030</h2><table>{rows}</table>" if "<tr>" in row else f"<h2>Novembre 2030</h2><ul>{rows}</ul>"
    assert summary(events_of(body, "/concerts/")) == [
        "La Brume 2030-11-08T20:00",
        "Le Ressac 2030-11-15T19:00",
        "Varech 2030-11-22T19:00",
    ]


def test_a_week_with_a_column_for_each_day():
    body = """<table><tr><th>Film<th>Mer 2<th>Jeu 3<th>Ven 4
        <tr><td><a href="/brume">Brume</a><td>14h00<br>20h30<td>-<td>18h00
        <tr><td><a href="/ressac">Ressac</a><td>18h00<td>20h30<td>-</table>"""
    assert summary(events_of(body)) == [
        "Brume 2030-10-02T14:00",
        "Brume 2030-10-02T20:30",
        "Brume 2030-10-04T18:00",
        "Ressac 2030-10-02T18:00",
        "Ressac 2030-10-03T20:30",
    ]


def test_a_date_that_spans_rows():
    body = """<table><tr><td rowspan=2>Vendredi 11 octobre<td>18 h<td>La Brume<tr><td>21 h<td>Le Ressac
        <tr><td>Samedi 12 octobre<td>14 h<td>Le Varech</table>"""
    assert summary(events_of(body)) == [
        "La Brume 2030-10-11T18:00",
        "Le Ressac 2030-10-11T21:00",
        "Le Varech 2030-10-12T14:00",
    ]


@pytest.mark.parametrize(
    "name",
    [
        "La Ferme des animaux",
        "Back to the Future",
        "Concert de printemps",
        "1984",
        "Le bal du 31 décembre",
        "Midnight Oil",
    ],
)
def test_a_title_that_looks_like_something_else(name):
    body = season(CARDS["title first"]).replace("Quatuor Varech", name)
    assert summary(events_of(body)) == [SEASON[0], f"{name} 2030-11-08T19:30", *SEASON[2:]]


def test_the_heading_of_an_old_season_keeps_it_in_the_past():
    body = "<h1>Saison 2028-2029</h1>" + season(CARDS["figures"])
    assert [event.when.first_day.year for event in events_of(body, "/spectacles/")] == [2028, 2028, 2028, 2029]


@pytest.mark.parametrize(("heading", "year"), [("Spectacles passés", 2030), ("2028", 2028), ("À venir", 2031)])
def test_a_heading_places_days_with_no_year(heading, year):
    body = f"<h1>Spectacles</h1><h2>{heading}</h2><div><h3>Brume</h3><p>22 mai, 20 h</p></div>"
    assert [event.when.start for event in events_of(body, "/spectacles/")] == [f"{year}-05-22T20:00:00"]


def test_a_sentence_that_names_an_event_is_suggested():
    body = "<h2>Nouvelles</h2><p>La bibliothèque vous invite à la causerie « Lire la mer » le 12 octobre à 14 h.</p>"
    assert summary(events_of(body)) == ["Lire la mer 2030-10-12T14:00 ?"]


def test_a_day_that_only_an_attribute_states():
    body = "".join(
        f'<div><h3>{name}</h3><time datetime="2030-10-{day}T23:00Z">Saturday 8pm</time></div>'
        for day, name in [(12, "Fog"), (19, "Surf")]
    )
    assert summary(events_of(body, language="en")) == ["Fog 2030-10-12T20:00", "Surf 2030-10-19T20:00"]


def test_a_time_stays_with_its_own_list_of_days():
    body = """<h3>Heure du conte</h3><p>Les samedis à 10 h 30</p><ul><li>12 octobre<li>9 novembre</ul>
        <h3>Cinéclub</h3><p>À 19 h</p>"""
    assert summary(events_of(body)) == ["Heure du conte 2030-10-12T10:30", "Heure du conte 2030-11-09T10:30"]


def test_a_small_grid_names_its_events_in_tooltips():
    tips = {12: "Concert de Brume", 19: "Ressac"}
    cells = "".join(f'{"<tr>" * (n % 7 == 1)}<td title="{tips.get(n, "")}">{n}</td>' for n in range(1, 32))
    events = events_of(
        f'<table><caption><a href="/c">Octobre 2030</a></caption><tr><th>Lun<th>Mar<th>Mer{cells}</table>', "/agenda"
    )
    assert summary(events) == ["Concert de Brume 2030-10-12", "Ressac 2030-10-19"]


def test_a_calendar_grid():
    shows = {(0, 12): '<a href="/a">Fog</a> 7pm<br><a href="/b">Surf</a> 9pm', (1, 2): '<a href="/c">Kelp</a> 2pm'}
    days = [(-1, 29), (-1, 30), *((0, n) for n in range(1, 32)), (1, 1), (1, 2)]
    cells = [f"{'<tr>' * (i % 7 == 0)}<td><div>{day[1]}</div>{shows.get(day, '')}</td>" for i, day in enumerate(days)]
    body = (
        f'<a href="?m=9">September</a><h2>October 2030</h2><a href="?m=11">November</a><table>{"".join(cells)}</table>'
    )
    assert summary(events_of(body, language="en")) == [
        "Fog 2030-10-12T19:00",
        "Surf 2030-10-12T21:00",
        "Kelp 2030-11-02T14:00",
    ]


def test_each_card_has_its_own_performances():
    body = """<div><h2>Fog</h2><p>A play.</p><ul><li>Fri Oct 11 <a href="/1">7:30pm</a>
    <li>Sat Oct 12 <a href="/2">2pm</a></ul></div>
        <div><h2>Surf</h2><ul><li>Sun Oct 13 <a href="/3">2pm</a></ul></div>
        <div><h2>Kelp</h2><ul><li>Fri Oct 18 <a href="/4">8pm</a><li>Sat Oct 19 <a href="/5">8pm</a></ul></div>"""
    assert summary(events_of(body, language="en")) == [
        "Fog 2030-10-11T19:30",
        "Fog 2030-10-12T14:00",
        "Surf 2030-10-13T14:00",
        "Kelp 2030-10-18T20:00",
        "Kelp 2030-10-19T20:00",
    ]


@pytest.mark.parametrize(
    "dates",
    [
        "<p>Du 5 septembre au 20 décembre 2030</p>",
        '<div><span class="start">5 septembre 2030</span> <span class="end">20 décembre 2030</span></div>',
        "<div><div>5 septembre 2030</div><div>au</div><div>20 décembre 2030</div></div>",
        "<div>Du 5 septembre au 20 décembre</div><ul><li>5 septembre 2030</li><li>20 décembre 2030</li></ul>",
        "<p>Début : 5 septembre 2030</p><p>Fin : 20 décembre 2030</p>",
    ],
)
def test_a_run_is_one_event_with_an_end(dates):
    (event,) = events_of(f"<h1>Expositions</h1><div><h2>Lignes d’eau</h2>{dates}</div>")
    assert (event.name.text, event.when.start, event.when.end) == ("Lignes d’eau", "2030-09-05", "2030-12-20")


def test_a_season_with_no_year_and_no_weekday_runs_on():
    days = ["12 octobre", "1er février", "3 mai", "20 septembre", "15 novembre"]
    body = "".join(f"<div><h3>Acte {'ABCDE'[n]}</h3><p>{day}, 20 h</p></div>" for n, day in enumerate(days))
    assert [event.when.first_day.year for event in events_of(body)] == [2030, 2031, 2031, 2031, 2031]


def test_the_other_dates_settle_the_order_of_day_and_month():
    body = "<div><h3>Fog</h3><p>11/03/2030 8pm</p></div><div><h3>Surf</h3><p>11/23/2030 8pm</p></div>"
    assert summary(events_of(body, language="en")) == ["Fog 2030-11-03T20:00", "Surf 2030-11-23T20:00"]


def test_an_order_that_nothing_settles_is_suggested():
    (event,) = events_of("<div><h3>Fog</h3><p>11/03/2030 8pm</p><p>$20</p></div>", language="en")
    assert (event.when.start, event.doubts) == ("2030-11-03T20:00:00", {"unclear-day-order"})


@pytest.mark.parametrize(("host", "expected"), [("hall.example.uk", True), ("hall.example.ca", None)])
def test_a_british_site_puts_the_day_first(host, expected):
    assert puts_day_first("en", f"https://{host}/") is expected


def test_a_layout_keeps_its_key_when_its_events_change():
    card = CARDS["title first"]
    keys = {event.layout for shows in (season(card), card.format(**SHOWS[0])) for event in events_of(shows)}
    assert len(keys) == 1
    assert keys != {event.layout for event in events_of(season(CARDS["date first"]))}


def test_a_wrong_weekday_makes_one_suggestion():
    body = season(CARDS["title first"]).replace("vendredi 8 novembre", "lundi 8 novembre 2030")
    assert summary(events_of(body)) == [SEASON[0], f"{SEASON[1]} ?", *SEASON[2:]]


def test_the_empty_days_of_a_month_take_no_neighbour():
    shows = {12: "Fog", 13: "Surf", 16: "Kelp"}
    cells = "".join(
        f'<div><h3><time datetime="2030-10-{day}">{day}</time></h3>'
        + (f'<h4><a href="/e/{day}">{shows[day]}</a></h4><p>8 pm</p>' if day in shows else "<p>0 events</p>")
        + "</div>"
        for day in range(10, 19)
    )
    found = events_of(cells, "/events/", language="en")
    assert summary(found) == [f"{name} 2030-10-{day}T20:00" for day, name in shows.items()]


def test_a_title_that_reads_like_a_label_is_known_by_its_place():
    body = season(CARDS["title first"]).replace("Quatuor Varech", "La Soirée")
    assert summary(events_of(body)) == [SEASON[0], "La Soirée 2030-11-08T19:30", *SEASON[2:]]


def test_only_the_first_card_of_a_day_has_its_date():
    rows = [("8 octobre", "10 h", "Brume"), ("", "14 h", "Ressac"), ("9 octobre", "15 h", "Varech")]
    rows += [("10 octobre", "18 h", "Odile")]
    body = "".join('<div><div class="a">{}</div><p>{}</p><h3>{}</h3></div>'.format(*row) for row in rows)
    assert summary(events_of(body, "/agenda"))[:2] == ["Brume 2030-10-08T10:00", "Ressac 2030-10-08T14:00"]


def test_a_strip_of_days_to_pick_dates_the_times_below_it():
    strip = "".join(f'<li class="{"active" * (day == 2)}">{day} octobre</li>' for day in range(1, 8))
    films = "".join(
        f'<div><h2><a href="/f/{name}">{name}</a></h2><p>{hour} h</p></div>'
        for name, hour in [("Brume", 14), ("Ressac", 16), ("Varech", 18), ("Odile", 20)]
    )
    found = summary(events_of(f"<h1>Cinéma du Quai</h1><ul>{strip}</ul><div>{films}</div>", title="Cinéma du Quai"))
    assert (found[0], len(found)) == ("Brume 2030-10-02T14:00", 4)


def test_a_tab_dates_its_panel():
    body = """<nav><a href="#a">Mercredi 9 octobre</a><a href="#b">Jeudi 10 octobre</a></nav>
        <div id="a"><h3>Brume</h3><p>14 h</p></div><div id="b"><h3>Ressac</h3><p>18 h</p></div>"""
    assert summary(events_of(body)) == ["Brume 2030-10-09T14:00", "Ressac 2030-10-10T18:00"]


def test_cards_that_wait_for_show_more_are_read_and_other_hidden_text_is_not():
    card = '<div class="show" style="{}"><h3>{name}</h3><p>{wd} {d} {m}, {h}</p></div>'
    body = "".join(card.format("display: none" * (n > 1), **show) for n, show in enumerate(SHOWS))
    assert summary(events_of(f'{body}<div class="draft" hidden><h3>Essai</h3><p>9 mai, 20 h</p></div>')) == SEASON


def test_a_teaser_with_a_shorter_name_is_no_second_event():
    body = "<div><h2>Varech</h2><p>8 novembre 2030</p></div>" + season(CARDS["title first"])
    assert summary(events_of(body, "/spectacles/")) == SEASON


def test_each_part_of_a_date_box_may_hold_the_whole_day():
    part = '<div><span content="2030-{n:02}-{d:02}T12:00">{%s:02}</span></div>'
    card = f"<li><div>{part % 'n'}{part % 'd'}</div><h3>{{name}}</h3><p>{{h}}</p></li>"
    assert summary(events_of(season(card), "/agenda"))[:3] == SEASON[:3]


def test_text_for_small_screens_is_not_read():
    card = '<div><p>{wd} {d} {m}, {h}</p><p class="md:hidden"><b>ACTE {slug}</b></p>'
    card += '<p class="hidden md:block">{name}</p></div>'
    assert summary(events_of(season(card))) == SEASON


def test_a_card_whose_date_looks_different_is_judged_with_the_others():
    body = season(CARDS["title first"]) + '<div><h3><a href="/s/odile">Odile</a></h3><div>4 mars</div></div>'
    assert summary(events_of(body)) == [*SEASON, "Odile 2031-03-04"]


def test_posters_show_that_bare_days_are_those_of_shows():
    card = '<div><img src="/1.jpg" alt="{name}"><h3>{name}</h3><p>{d} {m} 2031</p></div>'
    assert [event.is_sure for event in events_of("".join(card.format(**show) for show in SHOWS[:3]))] == [True] * 3


@pytest.mark.parametrize(
    ("name", "is_event"),
    [("Abonnement 4 spectacles", False), ("Gift voucher", False), ("Atelier : écrire sa première infolettre", True)],
)
def test_a_pass_among_shows_is_no_event(name, is_event):
    found = events_of(season(CARDS["title first"]).replace("Ressac", name))
    assert (name in [event.name.text for event in found]) is is_event


def test_a_bare_town_is_no_title():
    stops = [("12 octobre", "Rimouski"), ("19 octobre", "Matane"), ("26 octobre", "Gaspé")]
    rows = "".join(f"<div><p>{day} 2030</p><b>{town}</b></div>" for day, town in stops)
    found = events_of(f"<h1>Ressac</h1><h2>En tournée</h2>{rows}", "/spectacles/ressac", title="Ressac")
    assert {event.name.text for event in found} == {"Ressac"}


def test_times_with_a_dot():
    film = '<li><h2><a href="/f/{0}">{0}</a></h2><a href="/b">{1}</a></li>'
    body = f"<ul><li>Friday 11th Oct</li>{film.format('Fog', '21.00')}{film.format('Surf', '18.45')}</ul>"
    assert summary(events_of(body, "/films", language="en")) == ["Fog 2030-10-11T21:00", "Surf 2030-10-11T18:45"]


def test_the_films_of_a_day_are_not_named_after_their_cinema():
    films = "<p><b>Le Royal</b></p><ul><li><b>{}</b><small>18 h</small><li><b>{}</b><small>20 h</small></ul>"
    body = f"<h2>Jeudi 3 octobre</h2>{films.format('Brume', 'Ressac')}"
    body += f"<h2>Vendredi 4 octobre</h2>{films.format('Varech', 'Odile')}"
    body += "".join(f"<aside><h3>Nouvelle {day}</h3><p>{day} septembre 2030</p></aside>" for day in (2, 9, 16))
    assert [event.name.text for event in events_of(body)] == ["Brume", "Ressac", "Varech", "Odile"]


def test_an_event_of_a_day_needs_neither_a_link_nor_a_time():
    item = '<li><b class="show">{}</b><p>{}</p></li>'
    body = "<div>Jeudi 3 octobre</div><ul>" + item.format("<a href=/b>Brume</a>", "18 h") + item.format("Ressac", "9 $")
    body += "</ul><div>Vendredi 4 octobre</div><ul>" + item.format("Varech", "20 h") + "</ul>"
    found = summary(events_of(body, "/agenda"))
    assert found == ["Brume 2030-10-03T18:00", "Ressac 2030-10-03", "Varech 2030-10-04T20:00"]


@pytest.mark.parametrize(
    ("attribute", "count"),
    [
        ('data-date="2030-10-02"', 3),
        ('data-start="mercredi 2 octobre 2030"', 3),
        ('data-start="2030-10-02T01:00:00Z"', 0),
        ('data-release-date="2030-10-02"', 0),
    ],
)
def test_a_page_that_displays_no_day_may_give_it_to_its_scripts(attribute, count):
    names = ["Brume", "Ressac", "Varech"]
    body = "".join(f"<div><h2>{name}</h2><button {attribute}>20 h</button></div>" for name in names)
    assert summary(events_of(body, "/seances")) == [f"{name} 2030-10-02T20:00" for name in names[:count]]


def test_a_class_that_names_a_category_does_not_make_its_text_one():
    row = '<tr><td>{wd} {d} {m}, {h}<td class="show-type-jazz"><a href="/{d}.pdf">{name}</a><td>Les amis du {d}</tr>'
    assert summary(events_of(f"<table>{season(row)}</table>")) == SEASON


def test_past_events_are_known_by_their_heading():
    body = "<h2>Concerts passés</h2><div><h3>Brume</h3><p>3 mai 2030</p></div>"
    assert summary(events_of(body)) == ["Brume 2030-05-03"]
    assert not events_of(body.replace("Concerts passés", "Nouvelles"))


def test_a_time_after_a_long_address_is_in_no_sentence():
    place = "École secondaire des Trois-Rivières | 6380, rue Garneau, Sainte-Croix, QC G0S 2H0 | {h}"
    assert summary(events_of(season(f"<div><p>{{wd}} {{d}} {{m}}</p><h3>{{name}}</h3><p>{place}</p></div>"))) == SEASON
