"""Events that are read without markup: which are sure, and how they join one another and the markup."""

import json
from datetime import date

import pytest

from artsdata_assets.vocabulary import DERIVED_FROM
from tests.support.graphs import SITE, build
from tests.support.samples import event, html

SEASON = {"Ressac": "Jeudi 12 mai 2044", "Les Foins": "Vendredi 20 mai 2044", "Odile Brume": "Samedi 4 juin 2044"}
STARTS = [("Ressac", "2044-05-12T19:30"), ("Les Foins", "2044-05-20T19:30"), ("Odile Brume", "2044-06-04T19:30")]


def page(body, *blocks, title="Salle du Phare"):
    return html(*blocks, body=f"<main>{body}</main>", head=f"<title>{title}</title>", lang="fr")


def card(name, when, link=""):
    title = f'<a href="{link}">{name}</a>' if link else name
    return f'<div class="item"><h3>{title}</h3><p>{when}</p></div>'


def listing(time=", 19 h 30", *, linked=True, **changes):
    cards = (
        card(name, changes.get(name, day + time), f"/s/{n}" * linked) for n, (name, day) in enumerate(SEASON.items())
    )
    return page("<h1>Programmation</h1>" + "".join(cards))


def detail(name, when, more='<p>30 $</p><a href="https://billets.example/1">Billets</a>'):
    return page(f"<h1>{name}</h1><p>{when}</p>{more}", title=name)


def vague(name, day):
    return detail(name, f"{day}, comme prévu", more="")


def data(*records):
    return html(body=f'<script type="application/json">{json.dumps({"events": records})}</script>')


def starts(built):
    return [(node.text("name"), node.text("startDate")[:16]) for node in built.events]


def suggested(built):
    return [(suggestion.name, suggestion.start, *suggestion.doubts) for suggestion in built.build.suggestions]


VAGUE = {"/a/ressac": vague("Ressac", "12 mai 2044")}


def test_an_unsure_reading_is_suggested_with_its_words_and_leaves_nothing_in_the_graph():
    built = build(VAGUE)
    assert (built.graph, built.build.issues) == ({}, [])
    [suggestion] = built.build.suggestions
    assert (suggestion.name, suggestion.start, suggestion.page) == ("Ressac", "2044-05-12", f"{SITE}/a/ressac")
    assert (suggestion.words, suggestion.doubts) == ("Ressac | 12 mai 2044, comme prévu", ["little-evidence"])


def test_a_pass_is_not_suggested():
    site = {"/a": data({"title": "Carte-cadeau", "start": "12 mai, 20h30"})}
    assert (len(suggested(build(site, drop_passes=False))), suggested(build(site))) == (1, [])


def test_two_lists_in_one_pages_data_have_layouts_of_their_own():
    lists = {key: [{"title": key, "start": "2044-05-12T19:30"}] for key in ("dates", "periods")}
    built = build({"/a": html(body=f'<script type="application/json">{json.dumps(lists)}</script>')})
    assert len({suggestion.layout for suggestion in built.build.suggestions}) == 2


def test_an_accepted_layout_publishes_its_later_events_and_no_others():
    [suggestion] = build(VAGUE).build.suggestions
    later = VAGUE | {
        "/a/foins": vague("Les Foins", "20 mai 2044"),
        "/autre/x": vague("Toiture", "2 juin 2044"),
    }
    built = build(later, overrides=[{"layout": suggestion.layout, "keep": True}])
    assert (built.names, [row[0] for row in suggested(built)]) == (["Ressac", "Les Foins"], ["Toiture"])
    assert [node.text("name") for node in build(later, after=built).build.left_out] == ["Ressac", "Les Foins"]


@pytest.mark.parametrize(("day", "is_sure"), [("12 mai 2044", True), ("13 mai 2044", False)])
def test_a_card_and_its_page_make_each_other_sure_if_they_agree(day, is_sure):
    home = {"/": page("<h1>Bienvenue</h1>" + card("Ressac", day, "/a/ressac"))}
    assert not build(home).events
    built = build(home | VAGUE)
    assert (built.names, len(suggested(built))) == ((["Ressac"], 0) if is_sure else ([], 2))


def test_sure_pages_confirm_their_layout_for_a_page_that_says_less():
    sure = {f"/a/{n}": detail(name, f"{day}, 19 h 30") for n, (name, day) in enumerate(SEASON.items())}
    built = build(sure | {"/a/x": vague("Givre", "9 juin 2044"), "/autre/x": vague("Toiture", "2 juin 2044")})
    assert built.names == [*SEASON, "Givre"]
    assert suggested(built) == [("Toiture", "2044-06-02", "little-evidence")]


@pytest.mark.parametrize(
    ("name", "when"),
    [
        ("Ressac", "Jeudi 12 mai 2044, 19 h 30"),
        ("Ressac – un conte marin", "Jeudi 12 mai 2044, 19 h 30"),
        ("Compagnie du Large", "Jeudi 12 mai 2044, 19 h 30"),
        ("Ressac", "Jeudi 12 mai 2044"),
    ],
)
def test_a_card_and_its_page_are_one_event_with_the_values_of_the_page(name, when):
    built = build({"/": listing(), "/s/0": detail(name, when)})
    assert starts(built) == [(name, STARTS[0][1]), *STARTS[1:]]
    assert built.follow(built.events[0], "offers", "url") == ["https://billets.example/1"]
    assert built.events[0].texts(DERIVED_FROM) == [f"{SITE}/", f"{SITE}/s/0"]
    assert built.events[0].properties["name"][0].origin.reader == "Visible text"


def test_the_page_corrects_the_time_on_its_card():
    built = build({"/": listing(), "/s/0": detail("Ressac", "Jeudi 12 mai 2044, 20 h")})
    assert starts(built) == [("Ressac", "2044-05-12T20:00"), *STARTS[1:]]


def test_a_matinee_that_only_the_listing_has_is_kept():
    pages = {
        "/": listing(Ressac="Jeudi 12 mai 2044, 14 h et 20 h"),
        "/s/0": detail("Ressac", "Jeudi 12 mai 2044, 20 h"),
    }
    assert starts(build(pages))[:2] == [("Ressac", "2044-05-12T14:00"), ("Ressac", "2044-05-12T20:00")]


def test_a_run_gives_way_to_its_nights():
    pages = {"/": listing(Ressac="Du 12 au 14 mai 2044"), "/s/0": detail("Ressac", "12, 13 et 14 mai 2044, 20 h")}
    built = build(pages)
    assert starts(built)[:4] == [*(("Ressac", f"2044-05-{day}T20:00") for day in (12, 13, 14)), STARTS[1]]
    assert not built.events[0].text("endDate")


@pytest.mark.parametrize(
    ("night", "start", "end"),
    [
        ("18T20:00", "2044-05-12", "2044-05-28"),
        ("12", "2044-05-12", "2044-05-28"),
        ("12T20:00", "2044-05-12T20:00", None),
        ("28T20:00", "2044-05-28T20:00", None),
    ],
)
def test_a_run_is_not_lost_to_one_night_in_its_midst(night, start, end):
    record = {"title": "Ressac", "startDate": f"2044-05-{night}", "url": "/s/0"}
    built = build({"/": listing(Ressac="Du jeudi 12 au samedi 28 mai 2044"), "/events/": data(record)})
    [show] = [node for node in built.events if node.text("name") == "Ressac"]
    assert (show.text("startDate")[:16], show.text("endDate")) == (start, end)


def test_data_in_utc_is_put_on_the_clock_that_the_page_shows():
    records = [{"title": "Ressac | Salle du Phare", "startDate": "2044-05-12T23:30:00Z", "venue": "Salle du Phare"}]
    built = build({"/": listing(linked=False), "/events/": data(*records)})
    assert [node.text("startDate") for node in built.events[:2]] == ["2044-05-12T19:30:00-04:00", "2044-05-20T19:30:00"]


def test_namesakes_in_two_venues_stay_two():
    rows = [{"title": "Conte", "startDate": "2044-05-12T10:00", "venue": v, "url": f"/e/{v}"} for v in ("Nord", "Sud")]
    built = build({"/events/a": data(rows[0]), "/events/b": data(rows[1])})
    assert sorted(built.follow(node, "location", "name") for node in built.events) == [["Nord"], ["Sud"]]


@pytest.mark.parametrize(
    "markup",
    [
        {},
        {"name": "Ressac : un conte marin"},
        {"startDate": "2044-05-12T23:30:00Z"},
        {"startDate": "2044-05-12T20:00:00-04:00"},
        {"startDate": "2044-05-10", "endDate": "2044-05-15"},
        {"startDate": "2044-05-12T00:00:00-04:00"},
    ],
)
def test_markup_is_published_as_if_its_card_had_not_been_read(markup):
    own = {"/s/0": page("", event("Ressac") | markup)}
    alone, built = build(own), build(own | {"/": listing()})
    assert built.events[0] == alone.event
    assert (starts(built)[1:], suggested(built)) == (STARTS[1:], [])


@pytest.mark.parametrize(
    ("read", "is_the_same"),
    [
        ({"title": "Ressac with Odile Varech"}, True),
        ({"title": "Ressac avec Odile Varech"}, True),
        ({"title": "Ressac feat. Odile Varech"}, True),
        ({"title": "Ressac + Les Foins"}, True),
        ({"title": "Le Large présente Ressac"}, True),
        ({"title": "Ressac avec souper"}, False),
        ({"title": "Un café avec Ressac"}, False),
        ({"title": "Ressac présente Les Foins"}, False),
        ({"title": "Ressac avec Odile Varech", "venue": "Salle du Phare"}, False),
        ({"title": "Ressac avec Odile Varech", "startDate": "2044-05-12T14:00"}, False),
    ],
)
def test_a_reading_that_adds_guests_to_a_marked_up_title_is_that_event(read, is_the_same):
    record = {"startDate": "2044-05-12T19:30", "venue": "Théâtre des Marées", "url": "/e/9"} | read
    built = build({"/s/0": page("", event("Ressac")), "/events/": data(record)})
    assert sorted(built.names) == sorted(["Ressac"] if is_the_same else ["Ressac", read["title"]])


def test_a_card_gives_its_time_to_markup_that_has_only_the_day():
    built = build({"/s/0": page("", event("Ressac", "2044-05-12")), "/": listing()})
    assert starts(built) == STARTS
    assert built.follow(built.events[0], "location", "name") == ["Théâtre des Marées"]


def test_a_time_in_utc_is_not_added_to_markup():
    record = {"title": "Ressac", "startDate": "2044-05-12T19:30:00Z", "venue": "Salle du Phare"}
    pages = {"/s/0": page("", event("Ressac", "2044-05-12")), "/events/": data(record)}
    assert starts(build(pages)) == [("Ressac", "2044-05-12")]


def test_what_a_marked_up_site_did_not_mark_up_is_only_suggested():
    pages = {f"/s/{n}": page("", event(f"Concert {n}")) for n in range(8)}
    built = build(pages | VAGUE | {"/location": detail("Portes ouvertes", "Jeudi 12 mai 2044, 14 h")})
    assert len(built.events) == 8
    assert suggested(built) == [("Portes ouvertes", "2044-05-12T14:00:00", "not-in-markup")]


def test_a_sidebar_is_the_event_of_none_of_its_pages():
    sidebar = "".join(card(name, f"{day}, 19 h 30") for name, day in SEASON.items())
    pages = {
        path: page(f"<h1>Page {path}</h1><h2>À venir</h2>{sidebar}") for path in ("/", "/equipe", "/dons", "/acces")
    }
    built = build(pages)
    assert starts(built) == STARTS
    assert {url for node in built.events for url in node.texts(DERIVED_FROM)} == {f"{SITE}/"}


def test_a_date_on_every_page_does_not_make_each_an_event():
    titles = {"/": "Ouverture", "/a": "Nos artisans", "/b": "Le grand foyer", "/c": "Notre mission", "/d": "La troupe"}
    pages = {path: detail(title, "Jeudi 12 mai 2044, 19 h 30") for path, title in titles.items()}
    assert build({"/a": pages["/a"]}).names == ["Nos artisans"]
    built = build(pages)
    assert (built.names, suggested(built)) == ([], [])


def test_a_stated_year_on_the_page_corrects_the_guess_on_its_card():
    days = {"Ressac": "12 mai, 19 h 30", "Les Foins": "20 mai, 19 h 30", "Odile Brume": "4 juin, 19 h 30"}
    built = build({"/": listing(**days), "/s/0": detail("Ressac", "12 mai 2043, 19 h 30")})
    assert starts(built) == [("Ressac", "2043-05-12T19:30"), *STARTS[1:]]


@pytest.mark.parametrize("start", ["2044-05-12T19:30:00-04:00", "2044-05-12T23:30:00Z"])
@pytest.mark.parametrize("name", ["Ressac", "Ressac – un conte marin"])
def test_an_id_lasts_when_markup_arrives_with_a_venue_and_an_offset(name, start):
    before = build({"/": listing(linked=False)})
    after = build({"/": page("", event(name, start), event("Givre", start))}, after=before, today=date(2044, 2, 1))
    assert {node.text("name"): node.id in before.ids for node in after.events} == {name: True, "Givre": False}


def test_one_key_turns_visible_text_off_and_so_do_rules_that_make_events():
    pages = {"/": listing()}
    assert not build(pages, read_visible_text=False).graph
    rules = {"entity_type": "Event", "item": "div:first-of-type", "extract": {"name": "h3", "startDate": "p"}}
    assert build(pages, html_extract_config=rules).names == ["Ressac"]


def test_a_rule_replaces_what_was_read():
    rules = {"entity_type": "Event", "extract": {"name": "b"}}
    pages = {
        "/s/0": detail("Ressac", "Jeudi 12 mai 2044, 19 h 30", "<p>30 $</p><p>Titre complet : <b>Grand Ressac</b></p>")
    }
    assert build(pages, html_extract_config=rules).event.texts("name") == ["Grand Ressac"]


@pytest.mark.parametrize(
    ("others", "expected"),
    [(["25/06/2044"], ["2044-08-03"]), (["06/25/2044"], ["2044-03-08"]), (["25/06/2044", "06/26/2044"], []), ([], [])],
)
def test_the_other_pages_settle_the_order_of_day_and_month(others, expected):
    def english(name, day):
        return html(body=f'<h1>{name}</h1><p>{day}, 8 pm</p><p>$30</p><a href="/b">Tickets</a>', lang="en")

    pages = {f"/shows/other-{n}": english(f"Surf {n}", day) for n, day in enumerate(others)}
    built = build(pages | {"/shows/fog": english("Fog", "03/08/2044")})
    assert [start[:10] for name, start in starts(built) if name == "Fog"] == expected
    assert [row[2:] for row in suggested(built)] == ([] if expected else [("unclear-day-order",)])
