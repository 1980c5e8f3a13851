"""Lists that someone typed into an editor, with little structure to go by."""

import pytest

from tests.support.plain import events_of, summary

SHOWS = [("12 octobre", "La Traversée"), ("8 novembre", "Marée basse"), ("6 décembre", "Nuit d’orage")]
SEASON = ["La Traversée 2030-10-12T20:00", "Marée basse 2030-11-08T20:00", "Nuit d’orage 2030-12-06T20:00"]


def read(body):
    return summary(events_of(body, "/agenda/", title="Agenda"))


def rows(row):
    return "".join(row.format(day=day, name=name) for day, name in SHOWS)


@pytest.mark.parametrize(
    "row",
    [
        "{day}, 20 h – {name} 15 $ à la porte<br>",
        "<p>+ {name}</p><p>{day}, 20 h</p>",
        "<p>{day}, 20 h (à confirmer)<br>{name}</p>",
    ],
)
def test_the_name_is_cut_from_what_surrounds_it(row):
    assert (
        read(f'<h2>Du bon monde!</h2><div class="description">Venez nombreux.<br>{rows(row)}<br>1<br>2</div>') == SEASON
    )


def test_the_part_in_quotes_is_the_name():
    found = read(rows('<p>{day} / 20h / Le Vieux Hangar / "{name}"</p>'))
    assert [line.replace('"', "") for line in found] == SEASON


def test_a_year_between_rows_is_no_title():
    body = f"<ul><h2>2030</h2>{rows('<li>{day}, 20 h : {name}</li>')}<h2>2029</h2></ul>"
    assert read(body) == SEASON


def test_a_row_with_no_name_does_not_publish_that_of_its_neighbour():
    found = read("<p>5 octobre, 20 h – TBA</p>" + rows("<p>{day}, 20 h – {name}</p>"))
    assert [line for line in found if not line.endswith("?")] == SEASON


def test_a_heading_below_starts_the_next_section():
    body = "<ul><li>12 octobre 2030, 20 h – Souper de homard</li></ul><h2>La coupe du président</h2>"
    assert read(body) == ["Souper de homard 2030-10-12T20:00 ?"]


def test_a_sentence_belongs_to_the_heading_above_it():
    sentence = "<p>Le chœur aura le plaisir de chanter pour vous à l’église du village le {day} à 20 h.</p>"
    assert read(rows("<h3>{name}</h3>" + sentence) + "<h3>Les Foins</h3>") == [f"{line} ?" for line in SEASON]


def test_a_date_does_not_reach_past_a_title_to_a_better_one():
    body = """<div><img src="/ressac.jpg"><div class="title">Ressac</div><p>Une création.</p>
        <div class="title">Varech</div><p>Samedi 12 octobre 2030, 20 h</p></div>"""
    assert read(body) == ["Varech 2030-10-12T20:00"]


def test_a_month_in_the_heading_of_a_section():
    days = "".join(
        f'<div><p class="day">{n}</p><h3>{name}</h3><p>20 h</p></div>' for n, name in [(8, "Brume"), (9, "Ressac")]
    )
    assert read(f"<h1>Programmation de mai 2031</h1>{days}") == ["Brume 2031-05-08T20:00", "Ressac 2031-05-09T20:00"]


def test_a_day_takes_the_year_that_the_page_gives_it_elsewhere():
    body = "<h1>Brume</h1><p>Samedi 4 mai 2030, 20 h</p><p>Billets</p><div><b>4 mai</b></div>"
    assert summary(events_of(body, "/spectacles/brume", title="Brume")) == ["Brume 2030-05-04T20:00"]


def test_a_link_in_a_sentence_is_not_the_name():
    row = '<li>{day}, 20 h : {name} dans la salle des fêtes. Détails <a href="/infos">sur ce lien</a></li>'
    assert read(f"<ul>{rows(row)}</ul>") == SEASON


def test_a_line_with_two_names_is_suggested():
    assert read(rows("<p>{day}, 20 h | {name} | Les Amis du Vent</p>")) == [f"{line} ?" for line in SEASON]
    assert read(rows("<p>{day}, 20 h | Rimouski | {name} | Salle du Quai</p>")) == SEASON


def test_the_place_beside_a_time_does_not_displace_a_plain_title():
    found = events_of(rows("<div><p>{day}</p><p>{name}</p><p>20 h · Le Delta {day[0]}</p></div>"), "/agenda")
    assert [event.name.text.partition(" – ")[0] for event in found] == [name for _, name in SHOWS]


@pytest.mark.parametrize("name", ["Concert de printemps", "Projection privée"])
def test_a_name_may_start_with_a_word_that_labels_times(name):
    assert f"{name} 2030-11-08T20:00" in read(rows("<p>{day}, 20 h – {name}</p>").replace("Marée basse", name))


def test_a_day_in_a_url_is_no_date():
    assert read("<h2>Brume</h2><p>https://venue.example/blogue/2030-10-12/</p>") == []


def test_the_word_before_a_weekday_is_no_title():
    assert read(rows("<div><p><b>Ce {day}, 20 h</b></p><p>{name}</p></div>")) == SEASON


@pytest.mark.parametrize("gap", ["<hr>", "<p>&nbsp;</p>", "<p><br></p>", "<br><br>"])
@pytest.mark.parametrize("row", ["<p><b>{name}</b></p><p>{day}, 20 h</p>", "<p>{day}, 20 h</p><p><b>{name}</b></p>"])
def test_gaps_part_the_entries_of_a_list_between_an_introduction_and_another_section(row, gap):
    entries = gap.join(row.format(day=day, name=name) for day, name in SHOWS)
    assert read(f"<p><b>Bonne saison</b></p>{entries}<h3>Nos amis</h3>") == SEASON


def test_a_rule_inside_each_entry_does_not_part_a_title_from_its_date():
    assert read(rows("<h3>{name}</h3><hr><p>{day}, 20 h</p><p>25 $</p>")) == SEASON


def test_dates_that_may_face_either_way_are_suggested():
    body = "<p><b>Bonne saison</b></p>" + rows("<p>{day}, 20 h</p><p><b>{name}</b></p>")
    assert [line[-1] for line in read(body)] == ["?"] * 3


def test_a_first_row_with_no_title_does_not_publish_the_introduction():
    found = read("<p><b>Bonne saison</b></p><p>5 octobre, 20 h</p>" + rows("<p>{day}, 20 h – {name}</p>"))
    assert [line for line in found if not line.endswith("?")] == SEASON


def test_a_description_that_repeats_the_day_is_no_second_entry():
    story = "Le {day}, promeneurs et promeneuses découvriront enfin la grande œuvre collective du quartier"
    assert read(rows(f"<p><b>{{name}}</b><br>{{day}}, 20 h<br>{story}</p>")) == SEASON


def test_a_day_of_history_is_part_of_the_name():
    assert read("<h3>Commémoration du 8 mai 1945</h3><p>Jeudi 8 mai 2031, 10 h</p>") == [
        "Commémoration du 8 mai 1945 2031-05-08T10:00"
    ]


def test_fields_between_commas_are_no_sentence():
    row = "<b>{name}</b>, Compagnie des Trois Rivières et ses invités, {day}, 20 h, Théâtre Jean-Marais de Matane<br>"
    assert read(rows(row)) == SEASON


def test_the_only_row_of_a_table_does_not_take_the_heading_below():
    found = events_of("<table><tr><td><b>Brume</b><td>12 octobre 2030, 20 h</table><h3>Nos amis</h3>", "/agenda")
    assert [event.name.text for event in found] == ["Brume"]
