"""Which line names an event, when a card or a page has several that might."""

import pytest

from artsdata_assets.extract.page_context import read_context
from artsdata_assets.extract.plain.page import read_events
from artsdata_assets.extract.plain.titles.echoes import agree, slug_of
from tests.support.plain import AS_OF, events_of, summary
from tests.support.reading import document_of

SHOWS = [
    {"name": "La Traversée", "by": "Odile Brume", "series": "Grands soirs", "day": "12 octobre", "slug": "traversee"},
    {"name": "Marée basse", "by": "Paul Varech", "series": "Découvertes", "day": "8 novembre", "slug": "maree-basse"},
    {"name": "Les Foins", "by": "Léa Ressac", "series": "Grands soirs", "day": "15 novembre", "slug": "les-foins-2"},
    {"name": "Nuit d’orage", "by": "Luc Dunes", "series": "Grands soirs", "day": "6 décembre", "slug": "nuit-dorage"},
]
STARTS = ["2030-10-12T20:00", "2030-11-08T20:00", "2030-11-15T20:00", "2030-12-06T20:00"]
DAY = "<p>Samedi 12 octobre 2030, 20 h</p>"
STORY = "<p>Trois sœurs reviennent vendre la maison de leur enfance, et ne sont d’accord sur rien.</p>"


def read(card):
    cards = "".join(f"<div>{card}</div>".format(when=f"<p>{show['day']}, 20 h</p>", **show) for show in SHOWS)
    return summary(events_of(f"<h1>Programmation</h1>{cards}", "/programmation/"))


def season(name, mark=""):
    return [f"{name.format(**show)} {start}{mark}" for show, start in zip(SHOWS, STARTS, strict=True)]


@pytest.mark.parametrize(
    "card",
    [
        '<h3>Série {series}</h3><div>{name}</div>{when}<a href="/s/{slug}">Détails</a>',
        '<h4><a href="/categorie/{series}/">{series}</a></h4><p><a href="/s/{slug}">{name}</a></p>{when}',
        '<p>{series}</p><p>{name}</p>{when}<a href="/s/7" aria-label="{name}"></a>',
        '<img src="/affiches/{slug}.jpg"><p><b>{series}</b></p><p>{name}</p>{when}',
        "<h3>Salle {by}</h3><p><b>{name}</b></p>{when}",
        "{when}<p>Théâtre</p><p>Tout public</p><p>25 $</p><p>Salle du Quai</p><h4>{name}</h4>",
        "<h3>{name}</h3><p><b>{by}</b></p>{when}",
        "<p><b>Titre :</b> {name}</p><p><b>Invité :</b> {by}</p>{when}",
        "<span>DANSE</span><b>{name}</b>{when}",
    ],
)
def test_the_whole_list_chooses_the_title(card):
    assert read(card) == season("{name}")


def test_a_heading_and_the_line_that_the_link_repeats_are_one_name():
    assert read('<a href="/s/{slug}"><h2>{by}</h2><p>{name}</p>{when}</a>') == season("{by} – {name}")


@pytest.mark.parametrize(
    ("card", "name"),
    [
        ("<h3>{by}</h3><h3>{name}</h3>{when}", "{by} – {name}"),
        ("<h3>{series}</h3><p>{name}</p>{when}", "{series} – {name}"),
        ("<p>{by}</p><p>contre</p><p>{name}</p>{when}", "{by} – {name}"),
        ("<p><b>{name}</b></p><p>{by}</p>{when}", "{name}"),
    ],
)
def test_a_contest_that_nothing_settles_is_suggested(card, name):
    assert read(card) == season(name, " ?")


def test_a_heading_in_parts_is_one_name():
    assert read('<h3><span class="a">{by}</span><span class="b">{name}</span></h3>{when}') == season("{by} {name}")


def test_a_title_that_reads_like_a_hall_is_a_title_among_titles():
    cards = [("Ressac", 12), ("Cabaret des marées", 19), ("Varech", 26)]
    body = "".join(f"<div><h3>{name}</h3><p>{day} octobre, 20 h</p></div>" for name, day in cards)
    assert summary(events_of(body)) == [f"{name} 2030-10-{day}T20:00" for name, day in cards]


@pytest.mark.parametrize(
    ("path", "title", "body"),
    [
        ("/fiche.php?id=7", "Marée basse - Le Phare", f"<h1>Vie du quartier</h1><h2>Marée basse</h2>{STORY}{DAY}"),
        ("/s/maree-basse", "Le Phare", f"<h1>Le Phare</h1><h2>Marée basse</h2>{STORY}<h3>La petite scène</h3>{DAY}"),
        ("/calendrier?id=7", "Calendrier • Marée basse", f"<h1>Calendrier</h1><h2>Marée basse</h2>{DAY}"),
        ("/fiche/7", "Le Phare - Marée basse", f"<span>Marée basse</span>{STORY}<p><b>Le Vieux Hangar</b></p>{DAY}"),
        ("/fiche/7", "Le Phare", f'<h1><a href="index.html">Le Phare</a></h1><h2>Marée basse</h2>{STORY}{DAY}'),
        ("/fiche/7", "Fiche", f"<h3>Marée basse</h3><h4>Quartier</h4><p>Le port</p><h4>Date et heure</h4>{DAY}"),
        ("/fiche/7", "Fiche", f'<h1 class="title">Activités et loisirs</h1><h2>Marée basse</h2>{DAY}'),
        ("/culture", "Culture", f"<h1>Culture</h1>{STORY}<h2>Activités</h2><h3>Marée basse</h3>{DAY}"),
    ],
)
def test_a_section_the_site_or_a_label_does_not_name_the_event(path, title, body):
    assert summary(events_of(body, path, title=title)) == ["Marée basse 2030-10-12T20:00"]


def test_a_page_may_be_named_by_its_title_and_its_url_alone():
    found = events_of(f"{STORY}{DAY}", "/spectacles/maree-basse", title="Marée basse | Le Phare")
    assert summary(found) == ["Marée basse 2030-10-12T20:00"]


def test_a_bare_day_far_below_the_title_of_a_page_is_only_suggested():
    body = f"<h1>Le festival</h1>{STORY * 30}<div><p>24 juin 2031</p></div>"
    assert summary(events_of(body, "/festival", title="Le festival")) == ["Le festival 2031-06-24 ?"]


def test_the_first_row_of_a_flat_list_does_not_take_the_title_of_the_page():
    rows = "".join(f"<h2>{show['name']}</h2><p>{show['day']}, 20 h</p>" for show in SHOWS)
    found = events_of(f"<h1>Les soirs du Quai</h1>{rows}", "/soirs-du-quai", title="Les soirs du Quai")
    assert summary(found) == season("{name}")


def test_the_theme_of_a_day_does_not_name_its_shows():
    day = "<section><h2>{} : soirée {}</h2><div><h3>{}</h3><p>19 h</p></div><div><h3>{}</h3><p>21 h</p></div></section>"
    body = day.format("11 octobre", "rock", "Brume", "Ressac") + day.format("12 octobre", "trad", "Varech", "Odile")
    assert [event.name.text for event in events_of(body)] == ["Brume", "Ressac", "Varech", "Odile"]


STOPS = [("12 octobre 2030", "Le Hangar", "Matane, QC"), ("19 octobre 2030", "La Forge", "Gaspé, QC")]
STOPS += [("26 octobre 2030", "Le Ponton", "Percé, QC")]


def test_the_stops_of_a_tour_are_the_show_of_the_page():
    rows = "".join("<div><p>{}</p><h3>{}</h3><p>{}</p></div>".format(*stop) for stop in STOPS)
    found = events_of(f"<h1>Ressac</h1><h2>En tournée</h2>{rows}", "/spectacles/ressac", title="Ressac")
    assert summary(found) == [f"Ressac 2030-10-{day}" for day in (12, 19, 26)]


def test_the_stops_of_an_artist_are_suggested_under_the_name_of_the_site():
    rows = "".join("<tr><td>{}<td>{}<td>{}".format(*stop) for stop in STOPS)
    found = events_of(f"<table>{rows}</table>", "/concerts.html", title="Concerts - Odile Brume")
    assert summary(found) == [f"Odile Brume 2030-10-{day} ?" for day in (12, 19, 26)]


def test_hand_written_lines_that_differ_in_form():
    body = """<h2>Dates à retenir</h2><p><b>Samedi 12 octobre</b> : souper de homard à la salle des loisirs, 18 h.</p>
        <p>Vendredi 18 octobre : Grand concert à 20 h</p>
        <p>Vente de livres le dimanche 20 octobre de 9 à 17 h</p>
        <p>Le bal des pompiers aura lieu le samedi 26 octobre à 20 h.</p>"""
    assert [(event.name.text, event.when.start[:16]) for event in events_of(body)] == [
        ("souper de homard", "2030-10-12T18:00"),
        ("Grand concert", "2030-10-18T20:00"),
        ("Vente de livres", "2030-10-20T09:00"),
        ("Le bal des pompiers", "2030-10-26T20:00"),
    ]


@pytest.mark.parametrize(
    ("text", "url", "expected"),
    [
        ("Le Songe d’une nuit d’été", "/s/songe-dune-nuit-dete-2030/", True),
        ("Barry Lyndon", "/affiches/BarryLyndon2.webp", True),
        ("Conférence sur les oiseaux du fleuve", "/s/conference-sur-les-oise/12", True),
        ("Conférence", "/s/conference-sur-les-oiseaux-du-fleuve-saint-laurent", False),
        ("Le Hangar", "https://lehangar.example/", False),
        ("Marée haute", "/s/maree-basse", False),
    ],
)
def test_a_url_repeats_a_title_by_its_words(text, url, expected):
    assert agree(text, slug_of(url)) is expected


MENU = "<nav>" + "".join(f'<a href="/{name}">{name}</a>' for name in ("saison", "nous", "dons", "contact")) + "</nav>"


@pytest.mark.parametrize(
    ("top", "name"),
    [
        (f"<h1>Les Amis du Moulin</h1>{MENU}", "Marée basse"),
        (f"<h1>Les Amis du Moulin</h1>{MENU.replace('<nav>', '<nav class=breadcrumb>')}", "Les Amis du Moulin"),
    ],
)
def test_a_heading_before_the_menu_names_the_site(top, name):
    html = f"<title>Les Amis du Moulin</title><div>{top}</div><div><h2>Marée basse</h2>{STORY}{DAY}</div>"
    document = document_of(html, "https://venue.example/index.php?id=7")
    (event,) = read_events(document.tree, document.url, read_context(document), AS_OF)
    assert event.name.text == name


def test_a_menu_that_is_no_list_names_nothing():
    menu = "".join(f'<div><a href="/{name}">{name}</a></div>' for name in ("Disques", "Jardin", "Atelier de nuit"))
    found = events_of(f"<div>{menu}</div><div><p>12 octobre 2030, 20 h</p><p><b>Marée basse</b></p></div>", "/")
    assert [event.name.text for event in found] == ["Marée basse"]


def test_a_day_that_is_the_greater_heading_dates_what_follows():
    body = "".join(f"<h2>{show['day']}</h2><p>Concert</p><h3>{show['name']}</h3><p>20 h</p>" for show in SHOWS)
    assert summary(events_of(f"<h3>Bonne saison à tous</h3>{body}")) == season("{name}")


def test_a_box_with_a_date_and_a_place_follows_its_title():
    places = ["Salle du Quai", "Le Hangar", "Théâtre du Phare", "La Forge"]
    cards = (
        f"<h3>{show['name']}</h3><div><h4>{show['day']}, 20 h</h4><h4>{place}</h4></div>{STORY}"
        for show, place in zip(SHOWS, places, strict=True)
    )
    assert summary(events_of("".join(cards), "/agenda")) == season("{name}")


def test_a_date_with_a_class_of_its_own_faces_the_same_way_as_the_others():
    rows = (
        f"<h2>{s['name']}</h2><p>{s['by']}</p><div class={'ab'[s is SHOWS[1]]}>{s['day']}, 20 h</div>" for s in SHOWS
    )
    assert summary(events_of("".join(rows), "/agenda")) == season("{name}")


def test_the_title_of_a_listing_does_not_push_its_cards_out():
    cards = "".join(f"<div><h3>{show['name']}</h3><p>{show['day']}, 20 h</p></div>" for show in SHOWS)
    found = events_of(f"<h1>Vie culturelle</h1><p>2 octobre 2030</p>{cards}", "/vie-culturelle", title="Vie culturelle")
    assert summary(found) == ["Vie culturelle 2030-10-02 ?", *season("{name}")]


def test_a_lone_event_has_no_rival_in_the_list_above_it():
    card = '<div><p>{day}, 20 h</p><h3><a href="/s/{slug}">{name}</a></h3></div>'
    body = "<div>" + "".join(card.format(**show) for show in SHOWS) + f"</div><div><h2>Ressac</h2>{DAY}</div>"
    assert summary(events_of(body, "/agenda")) == [*season("{name}"), "Ressac 2030-10-12T20:00"]


def test_a_line_that_names_its_own_event_contests_a_headline_above():
    body = '<h2><a href="/le-toit-est-refait">Le toit est refait</a></h2><p>Merci.</p><p>Bravo.</p>'
    found = events_of(f"{body}<p>Grand festival du port, 12 octobre 2030, 20 h</p>", "/")
    assert [event.is_sure for event in found] == [False]
