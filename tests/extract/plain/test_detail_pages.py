import pytest

from artsdata_assets.extract.plain.model import text_of
from tests.support.plain import events_of, summary

TITLE = "La Traversée | Salle du Quai"
STORY = "<p>Créée le 3 mai 2019 à Gaspé, la pièce suit trois sœurs qui reviennent vendre la maison de leur enfance.</p>"
RELATED = "".join(
    f'<div><h3><a href="/s/{n}">{name}</a></h3><p>{n + 4} décembre 2030, 20 h</p><a href="/b/{n}">Billets</a></div>'
    for n, name in enumerate(["Brume", "Ressac", "Varech"])
)
ONE = ["La Traversée 2030-10-12T20:00"]
TWO = [*ONE, "La Traversée 2030-10-13T14:00"]


def read(body):
    return events_of(body, "/s/la-traversee", title=TITLE)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        (f"<h1>La Traversée</h1><p>Samedi 12 octobre, 20 h</p>{STORY}", ONE),
        (f"<p>12 octobre 2030 à 20 h</p><h1>La Traversée</h1><h2>Théâtre du Phare</h2>{STORY}", ONE),
        (
            "<h1>La Traversée</h1><h2>Théâtre du Phare</h2><p>12 octobre 2030</p><p>Portes : 19 h</p>"
            "<p>Spectacle : 20 h</p>",
            ONE,
        ),
        (
            f"<div><h1>La Traversée</h1></div><div>{STORY * 25}</div><aside><h3>Détails</h3><p>12 octobre 2030</p>"
            "<p>20 h</p></aside>",
            ONE,
        ),
        (f"<h1>La Traversée</h1>{STORY}<h3>Ne manquez pas ça!</h3><p>Samedi 12 octobre, 20 h</p>", ONE),
        (
            f"<h1>La Traversée</h1><span>3 septembre 2030</span>{STORY}<p><b>Quand :</b> samedi 12 octobre, 20 h</p>",
            ONE,
        ),
        ("<h1>La Traversée</h1><p>12 octobre 2030, 20 h</p><p>Prévente : 3 octobre 2030, 10 h</p>", ONE),
        ("<h1>La Traversée</h1><p><del>5 octobre 2030</del> 12 octobre 2030, 20 h</p>", ONE),
        ('<div class="hero-title">La Traversée</div><div><p>12 octobre 2030</p><p>20 h</p></div>', ONE),
        (f"<h1>La Traversée</h1><p>12 octobre 2030, 20 h</p>{STORY}<h2>Vous aimerez aussi</h2>{RELATED}", ONE),
        (f"<aside>{RELATED}</aside><article><h1>La Traversée</h1><p>12 octobre 2030, 20 h</p></article>", ONE),
        ("<h1>La Traversée</h1><p>12 octobre 2030, 20 h</p><p>13 octobre 2030, 14 h</p>", TWO),
        (
            f"<h1>La Traversée</h1><p>Du 12 au 13 octobre 2030</p>{STORY}<h2>Représentations</h2><table>"
            '<tr><td>sam. 12 oct.<td>20 h<td>Rencontre<td><a href="/1">Acheter</a><tr><td>dim. 13 oct.<td>14 h<td>'
            "<td>Complet</table>",
            TWO,
        ),
        (
            "<h1>La Traversée</h1><h2>En tournée</h2><ul><li>12 octobre 2030, 20 h – Rimouski</li>"
            "<li>13 octobre 2030, 14 h – Matane</li></ul>",
            TWO,
        ),
        (
            "<h1>La Traversée</h1><div><div><h4>12 octobre 2030, 20 h</h4>"
            '<a href="//a.example">Salle Desjardins</a></div>'
            '<div><h4>13 octobre 2030, 14 h</h4><a href="//b.example">Centre des arts</a></div></div>',
            TWO,
        ),
        (
            "<h1>La Traversée</h1><p>12 octobre 2030, 20 h</p><h3>Déroulement</h3><p>20 h : accueil</p>"
            "<p>21 h : entracte</p><p>22 h : discussion</p>",
            ONE,
        ),
    ],
)
def test_a_page_gives_its_own_event(body, expected):
    events = read(body)
    assert summary(events) == expected
    assert all(event.is_own for event in events)


@pytest.mark.parametrize(
    "others",
    [
        '<h2>Le même jour</h2><div><a href="/spectacles/brume"><h3>Brume</h3></a><p>15 h</p></div>',
        "<h2>Vous aimerez aussi</h2><div><p>19 h</p><h3>Brume</h3><p>25 octobre 2030</p></div>",
    ],
)
def test_the_time_of_a_related_card_is_not_the_pages(others):
    found = read(f"<h1>La Traversée</h1><p>Samedi 12 octobre 2030</p>{STORY}{others}")
    assert [event.when.start for event in found if event.is_own] == ["2030-10-12"]


@pytest.mark.parametrize("end", ["Fin", "Se termine le", "Finishes"])
def test_an_end_after_midnight_is_no_second_night(end):
    body = f"<h1>La Traversée</h1><p>Début : 12 octobre 2030, 20 h</p><p>{end} : 13 octobre 2030, 1 h 30</p>"
    assert summary(read(body)) == ONE


def test_a_date_in_a_sentence_is_only_suggested():
    body = "<h1>La Traversée</h1><p>La troupe sera chez nous le 12 octobre à 20 h pour une soirée de retrouvailles.</p>"
    assert summary(read(body)) == [f"{ONE[0]} ?"]


@pytest.mark.parametrize(
    "beside",
    [
        "<ul><li>15 octobre 2030</li><li>22 octobre 2030</li></ul>",
        "<p>Vernissage le samedi 5 octobre à 17 h</p>",
        "<p>Previews October 3 & 4</p><p>Tuesday – Saturday 7:30pm; Sunday 2pm</p>",
    ],
)
def test_a_run_is_not_displaced_by_its_opening_or_its_weekly_times(beside):
    event = read(f"<h1>La Traversée</h1><p>Du 5 octobre au 20 décembre 2030</p>{beside}")[0]
    assert (event.name.text, event.when.start, event.when.end) == ("La Traversée", "2030-10-05", "2030-12-20")


@pytest.mark.parametrize(
    ("path", "title"), [("/brume", "Brume - Le Phare"), ("/brume", "Le Phare - Brume"), ("/", "Le Phare")]
)
def test_the_name_of_the_site_is_no_title(path, title):
    body = "<h1>Le Phare</h1><h2>Brume</h2><p>Samedi 12 octobre 2030, 20 h</p>"
    assert summary(events_of(body, path, title=title)) == ["Brume 2030-10-12T20:00"]


def test_the_other_values():
    (event,) = read(
        f"""<article><img src="/icon.svg"><img src="data:," data-src="/affiche.jpg"><h1>La Traversée</h1><p>Annulé</p>
        <p>12 octobre 2030, de 20 h à 22 h</p><p>Lieu : Le Vieux Hangar</p>
        <p>5, rue des Pins<br>Matane (Québec) G4W 1A1</p>
        <p>Adultes 32,50 $, étudiants 20 $</p>{STORY}<a href="//billets.example/1">Acheter des billets</a></article>"""
    )
    found = event.details
    assert event.when.end == "2030-10-12T22:00:00"
    assert (found.venue.text, found.venue.raw) == ("Le Vieux Hangar", "Lieu : Le Vieux Hangar")
    assert found.address.text == "5, rue des Pins, Matane (Québec) G4W 1A1"
    assert (found.price.text, found.mark.text) == ("20 $ - 32,50 $", "EventCancelled")
    assert (found.tickets.text, found.image.text) == ("https://billets.example/1", "https://venue.example/affiche.jpg")
    assert found.url.text == "https://venue.example/s/la-traversee"
    assert found.description.text.startswith("Créée le 3 mai")


@pytest.mark.parametrize("town", ["Matane, QC", "Chicago, Illinois 60601", "06600 Antibes"])
def test_an_address_takes_the_town_below_it(town):
    (event,) = read(f"<h1>La Traversée</h1><p>12 octobre 2030, 20 h</p><p>Le Hangar<br>5, rue des Pins<br>{town}</p>")
    assert (event.details.venue.text, event.details.address.text) == ("Le Hangar", f"5, rue des Pins, {town}")


def test_each_performance_has_its_own_tickets_venue_and_mark():
    first, second = read(
        """<h1>La Traversée</h1><p>Annulé en cas de pluie</p><table>
        <tr><td>12 octobre 2030, 20 h<td>Salle Desjardins<td><a href="/1">Billets</a>
        <tr><td>13 octobre 2030, 14 h<td>Centre des arts<td>Complet</table>"""
    )
    assert (first.details.venue.text, first.details.tickets.raw, first.details.mark) == ("Salle Desjardins", "/1", None)
    assert (second.details.venue.text, second.details.tickets) == ("Centre des arts", None)
    assert second.details.mark.text == "SoldOut"


def test_a_second_day_in_the_small_hours_is_the_end():
    (event,) = read("<h1>La Traversée</h1><ul><li>October 12, 2030 9:30 PM</li><li>October 13, 2030 12:30 AM</li></ul>")
    assert (event.when.start, event.when.end) == ("2030-10-12T21:30:00", "2030-10-13T00:30:00")


def test_a_time_given_again_a_little_earlier_is_no_other_performance():
    body = "<h1>La Traversée</h1><p>12 octobre 2030, 20 h</p><form><div>12 octobre à partir de 19 h 45</div></form>"
    assert summary(read(body)) == ONE


@pytest.mark.parametrize(
    ("words", "start"), [("sur scène à 20 h", "2030-10-12T20:00"), ("avec un crayon 8H et du papier", "2030-10-12")]
)
def test_a_time_in_a_sentence_must_be_announced(words, start):
    sentence = f"<p>Les artistes que vous avez tant aimés l’an dernier seront de nouveau {words}, pour tous.</p>"
    assert summary(read(f"<h1>La Traversée</h1><p>Samedi 12 octobre 2030</p><p>Salle du Quai</p>{sentence}")) == [
        f"La Traversée {start}"
    ]


def test_a_title_may_name_its_venue():
    name = "Craft Night at Harbour Library"
    body = f"<div><h1>{name}</h1></div><div><h2>In brief</h2><dl><dt>When<dd>October 12, 2030, 5 pm</dl></div>"
    assert summary(events_of(body, "/events/craft-night", title=name, language="en")) == [f"{name} 2030-10-12T17:00"]


def test_the_page_does_not_take_the_date_of_a_teaser_far_below():
    teaser = '<ul><li>3 décembre 2030</li><li class="title"><a href="/s/maree-basse">Marée basse</a></li></ul>'
    assert summary(read(f"<h1>La Traversée</h1><p>12 octobre 2030, 20 h</p>{STORY * 6}{teaser}")) == ONE


def test_a_day_to_come_under_the_title_of_the_page_is_enough():
    assert summary(read("<h1>La Traversée</h1><p>12 octobre 2030</p>")) == ["La Traversée 2030-10-12"]
    assert summary(read("<h1>La Traversée</h1><p>12 septembre 2030</p>")) == []


def test_a_run_keeps_its_first_night():
    nights = "<ul><li>12 octobre 2030, 20 h<li>13 octobre 2030, 14 h</ul>"
    assert summary(read(f"<h1>La Traversée</h1><p>Du 12 au 13 octobre 2030<br>20 h</p>{nights}")) == TWO


def test_what_follows_an_at_sign_is_a_place():
    stop = "<b>{}: {} octobre 2030, {} h</b> @ <b>Le Hangar</b> avec <b>Odile</b><br>"
    stops = stop.format("Rimouski", 12, 20) + stop.format("Matane", 13, 14)
    assert summary(read(f"<h1>La Traversée</h1><h2>En tournée</h2><p>{stops}</p>")) == TWO


@pytest.mark.parametrize(
    ("line", "venue", "address"),
    [
        ("Au centre culturel du Quai", "Centre culturel du Quai", ""),
        ("Au Vieux Hangar, 200, 18e Rue", "Vieux Hangar", "200, 18e Rue"),
        ("Lieu : à confirmer", "", ""),
    ],
)
def test_a_venue_is_named_without_its_preposition(line, venue, address):
    (event,) = read(f"<h1>La Traversée</h1><p>12 octobre 2030, 20 h</p><p>{line}</p>")
    assert (text_of(event.details.venue), text_of(event.details.address)) == (venue, address)


def test_a_performance_does_not_take_the_venue_of_another():
    first, second = read("<h1>La Traversée</h1><p>12 octobre 2030, 20 h<br>13 octobre 2030, 14 h – Salle du Port</p>")
    assert (first.details.venue, second.details.venue.text) == (None, "Salle du Port")
