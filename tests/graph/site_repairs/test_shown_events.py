"""The page as a witness for a date or a name that its markup lacks or garbles. 10 July 2044 is a Sunday."""

import pytest

from artsdata_assets.graph.site_repairs import repair_site
from tests.support.graphs import SITE, build, repaired_pages
from tests.support.samples import event, html, source

PATH, NAME, START = "/events/fog", "Fog over the Bay", "2044-07-10T20:00"
AT_EIGHT = "<p>Sunday, July 10, 2044 at 8:00 pm</p>"
LONG = "Fog: songs and stories of the North Atlantic"
TEASERS = [event(name, f"2044-08-0{n}-04:00", url=f"{SITE}/events/{n}") for n, name in enumerate("VWXYZ", 1)]


def page(*blocks, heading=NAME, shown=AT_EIGHT, title=None):
    head = f"<title>{title or heading} | Quay Hall</title>"
    return html(*blocks, body=f"<main><h1>{heading}</h1>{shown}</main>", head=head, lang="en")


def starts(built):
    return sorted((node.text("name"), (node.text("startDate") or "")[:16]) for node in built.events)


def cards(*rows):
    return "".join(f"<article><h3>{name}</h3><p>July {day}, 2044, 8 pm</p></article>" for name, day in rows)


@pytest.mark.parametrize("stated", [None, "", "Sun 10 Jul", "07/10/2044", "1970-01-01T00:00", "2044-10-07T20:00"])
def test_the_page_gives_the_date_and_the_id_stays(stated):
    pages = {PATH: page(event(NAME, stated))}
    before = build(pages, read_visible_text=False)
    built = build(pages, after=before)
    assert starts(built) == [(NAME, START)] != starts(before)
    assert built.ids == before.ids == [issue.entity for issue in built.issues("date-from-page")]
    assert not built.issues("date-missing")


def test_an_undated_event_in_two_syntaxes_is_one_event():
    item = f'<p itemscope itemtype="https://schema.org/Event"><meta itemprop=name content="{NAME}"></p>'
    assert starts(build({PATH: page(event(NAME, "Invalid date"), shown=AT_EIGHT + item)})) == [(NAME, START)]


def test_the_id_of_an_undated_show_goes_to_the_series_of_its_nights():
    pages = {PATH: page(event(NAME, "?"), shown=AT_EIGHT + "<p>Monday, July 11, 2044 at 2:00 pm</p>")}
    before = build(pages, read_visible_text=False)
    assert [series.id for series in build(pages, after=before).typed("EventSeries")] == before.ids


def test_the_end_that_markup_states_is_no_second_performance():
    shown = AT_EIGHT + "<p>Sunday, July 10, 2044 at 10:00 pm</p>"
    built = build({PATH: page(event(NAME, "?", endDate="2044-07-10T22:00"), shown=shown)})
    assert (starts(built), built.event.text("endDate")[11:16]) == ([(NAME, START)], "22:00")


def test_each_night_and_each_card_gets_its_own_date():
    nights = page(event(NAME, "?"), shown=AT_EIGHT + "<p>Monday, July 11, 2044 at 2:00 pm</p>")
    listing = page(event("Hail", "?"), event("Sleet", "?"), heading="Events", shown=cards(("Hail", 8), ("Sleet", 9)))
    assert [start[8:] for _, start in starts(build({PATH: nights, "/events": listing}))] == [
        *("10T20:00", "11T14:00", "08T20:00", "09T20:00")
    ]


@pytest.mark.parametrize("shown", ["<p>Posted on February 8, 2044</p>", "<p>Friday, July 10, 2044 at 8:00 pm</p>"])
def test_an_unsure_date_is_not_taken(shown):
    assert starts(build({PATH: page(event(NAME, "?"), shown=shown)})) == [(NAME, "")]


def test_an_undated_teaser_does_not_take_the_date_of_the_page():
    pages = {PATH: page(event("Hail", "?", url=f"{SITE}/events/hail"))}
    built = build(pages)
    assert starts(built) == [(NAME, START)]
    assert [node.text("name") for node in built.build.left_out] == ["Hail"]
    assert [issue.value for issue in built.issues("event-undated-left-out")] == ["Hail"]
    both = build(pages | {"/events/hail": html(event("Hail", "2044-08-01"))})
    assert (starts(both), both.build.left_out) == ([(NAME, START), ("Hail", "2044-08-01")], [])


def test_another_day_is_only_doubted():
    built = build({PATH: page(event(NAME, "2044-06-20T20:00"))})
    assert starts(built) == [(NAME, "2044-06-20T20:00")]
    assert [issue.result[:16] for issue in built.issues("date-page-disagrees")] == [START]


@pytest.mark.parametrize("teasers", [TEASERS[:1], TEASERS, [event("Hail", "2044-08-01")]])
def test_a_page_whose_markup_is_about_other_events_gives_its_own_too(teasers):
    found = starts(build({PATH: page(*teasers)}))
    assert (found[0], len(found)) == ((NAME, START), len(teasers) + 1)


def test_a_listing_with_a_marked_up_widget_gives_all_its_cards_once():
    rows = [("Alpha", 8), ("Beta", 9), ("Gamma", 12), ("Hail", 13)]
    built = build({"/events": page(event("Hail", "2044-07-13T20:00"), heading="Events", shown=cards(*rows))})
    assert starts(built) == [(name, f"2044-07-{day:02}T20:00") for name, day in rows]


@pytest.mark.parametrize(
    "names", [["Quay Hall"], ["Concert"], ["Sunday, July 10"], ["EVT template"], ["General Admission", "VIP"]]
)
def test_a_name_that_is_not_the_shows_gives_way_to_the_pages(names):
    built = build({PATH: page(*(event(name, "2044-07-10-04:00") for name in names))})
    assert starts(built) == [(NAME, START)]


@pytest.mark.parametrize("url", [None, SITE + PATH, "https://seller.example/1"])
def test_markup_that_names_the_artist_is_neither_renamed_nor_doubled(url):
    built = build({PATH: page(event("Odile Cap", "2044-07-10", url=url), shown=AT_EIGHT + "<p>With Odile Cap</p>")})
    assert built.names == ["Odile Cap"]


@pytest.mark.parametrize("name", ["Fog", "Fog: songs and stories of the North…"])
def test_a_short_name_is_lengthened_on_its_card_too_and_the_id_stays(name):
    stated = event(name, START, url=SITE + PATH)
    pages = {PATH: page(stated, heading=LONG), "/events": html(stated, TEASERS[0])}
    built = build(pages)
    assert (built.names, built.ids) == ([LONG, "V"], build(pages, read_visible_text=False).ids)


@pytest.mark.parametrize(
    ("path", "heading", "title"),
    [
        (PATH, "Fog Tickets and Seating Plans", None),
        (PATH, "Fog - Sunday, July 10, 2044", None),
        (PATH, "Fog at Théâtre des Marées", None),
        (PATH, "Fog with a dozen guests from the coast", "Fog"),
        ("/news/fog", "Fog returns for a third year in a row", None),
    ],
)
def test_a_heading_that_says_other_things_is_no_name(path, heading, title):
    assert build({path: page(event("Fog", START), heading=heading, title=title)}).names == ["Fog"]


@pytest.mark.parametrize(
    ("shown", "start"),
    [
        ("Doors 7 pm, show 8 pm", START),
        ("Doors 7 pm", START[:10]),
        ("Box office open 10 am to 5 pm", START[:10]),
        ("Running time: 2 h 30", START[:10]),
    ],
)
def test_a_time_under_the_heading_needs_no_day(shown, start):
    assert starts(build({PATH: page(event(NAME, START[:10]), shown=f"<p>{shown}</p>")})) == [(NAME, start)]


def test_completing_twice_changes_nothing():
    site = {PATH: page(event("Fog", "?"), heading=LONG), "/events/b": page(event("Concert", START))}
    once = repair_site(repaired_pages(site, source()), source())
    assert repair_site(once, source()) == once


def nights(*days):
    return "".join(f"<p>July {day}, 2044 at 8:00 pm</p>" for day in days)


def listing(*blocks, rows):
    return {"/events": page(*blocks, heading="Events", shown=cards(*rows))}


def at_eight(*rows):
    return sorted((name, f"2044-07-{day:02}T20:00") for name, day in rows)


def test_a_listing_that_marks_up_only_its_first_cards_gives_them_all():
    rows = [("Alpha", 8), ("Beta", 9), ("Gamma", 9), ("Alpha", 13)]
    assert starts(build(listing(*(event(*row) for row in at_eight(*rows[:2])), rows=rows))) == at_eight(*rows)


def test_a_card_is_not_doubled_when_markup_names_it_otherwise():
    rows = [("Alpha", 8), ("Beta", 9), ("Gamma", 12)]
    stated = at_eight(("Alpha", 8), ("Odile Cap", 9), ("Gamma and friends", 12))
    assert starts(build(listing(*(event(*row) for row in stated), rows=rows))) == stated


@pytest.mark.parametrize("start", ["2044-07-10", START])
def test_a_run_gives_the_nights_that_its_page_lists(start):
    run = event(NAME, start, endDate="2044-07-15", url=SITE + PATH)
    pages = {PATH: page(run, shown=nights(10, 12, 15)), "/": html(run, TEASERS[0])}
    before = build(pages, read_visible_text=False)
    built = build(pages, after=before)
    assert starts(built)[:-1] == at_eight((NAME, 10), (NAME, 12), (NAME, 15))
    assert set(before.ids) <= set(built.graph)


@pytest.mark.parametrize(
    "shown",
    [nights(10, 12), nights(10) + "<p>July 15, 2044 at 5:00 pm</p>"],
    ids=["an opening and a tour", "its two ends"],
)
def test_a_run_stays_whole_when_its_dates_are_no_list_of_nights(shown):
    assert starts(build({PATH: page(event(NAME, START, endDate="2044-07-15T17:00"), shown=shown)})) == [(NAME, START)]


def test_markup_that_has_only_the_next_night_gains_the_others_and_keeps_its_id():
    pages = {PATH: page(event(NAME, START), shown=nights(10, 11, 17))}
    before = build(pages, read_visible_text=False)
    built = build(pages, after=before)
    assert (starts(built), built.ids[0]) == (at_eight((NAME, 10), (NAME, 11), (NAME, 17)), before.event.id)


@pytest.mark.parametrize("name", [NAME, "Winter Gala"])
def test_last_years_markup_gives_way_to_what_the_page_now_shows(name):
    built = build({PATH: page(event(name, "2043-07-12T20:00"))})
    assert starts(built) == [(NAME, START)]
    assert [issue.value for issue in built.issues("event-outdated-left-out")] == [name]


@pytest.mark.parametrize(
    "shown", ["<p>July 12 at 8 pm</p>", "<p>July 19 at 8 pm</p>", "<p>Sunday, July 12, 2043 at 8 pm</p>" + AT_EIGHT]
)
def test_a_past_event_stays_on_a_page_that_may_still_be_about_it(shown):
    built = build({PATH: page(event(NAME, "2043-07-12T20:00"), shown=shown)})
    assert (starts(built)[0], built.build.left_out) == ((NAME, "2043-07-12T20:00"), [])


def test_a_listing_loses_only_the_past_events_that_it_does_not_mention():
    past = [event(name, "2043-03-01T20:00") for name in ("Winter Gala", "Spring Ball at Quay Hall")]
    shown = cards(("Alpha", 8), ("Beta", 9), ("Gamma", 12)) + "<p>Thanks for coming to the Spring Ball.</p>"
    built = build({"/events": page(*past, heading="Events", shown=shown)})
    assert built.names == ["Spring Ball at Quay Hall", "Alpha", "Beta", "Gamma"]


def test_the_moment_of_posting_gives_way_to_a_day_with_no_time():
    built = build({PATH: page(event(NAME, "2043-12-04T15:57:03Z"), shown="<p>Sunday, July 10, 2044</p>")})
    assert starts(built) == [(NAME, START[:10])]


def test_a_nameless_event_takes_the_title_of_its_card():
    rows = [("Alpha", 8), ("Beta", 9), ("Gamma", 12)]
    pages = listing(*(event(None, start) for _, start in at_eight(*rows)), rows=rows)
    built = build(pages, after=(before := build(pages, read_visible_text=False)))
    assert (starts(built), built.ids) == (at_eight(*rows), before.ids)


@pytest.mark.parametrize(
    "ending", [" - 7/10/44 @ 8:00 pm", " Tickets | Quay Hall | Sun, Jul 10, 2044", " at The Barn", " (July 10)"]
)
def test_a_name_loses_what_its_page_does_not_show_and_the_id_stays(ending):
    stated = event("Fog" + ending, START, location={"@type": "Place", "name": "The Barn"})
    head = '<meta property="og:site_name" content="Quay Hall">'
    own = html(stated, body=f"<h1>Fog</h1>{AT_EIGHT}", head=head)
    for pages in ({PATH: own, "/": html(stated)}, listing(stated, rows=[("Fog", 10)]) | {"/": html(head=head)}):
        built = build(pages)
        assert (built.names, built.ids) == (["Fog"], build(pages, read_visible_text=False).ids)


@pytest.mark.parametrize(
    ("name", "start", "heading"),
    [
        ("Fog at Dawn", START, "Fog"),
        ("Fog - Part 2", START, "Fog"),
        ("Fog - 8 pm", START[:10], "Fog"),
        ("Fog - July 10, 2044", START, "Fog - July 10, 2044"),
    ],
)
def test_a_name_keeps_what_is_part_of_it(name, start, heading):
    assert build({PATH: page(event(name, start), heading=heading)}).names == [name]


def test_a_screening_takes_the_name_of_its_film():
    film = {"@type": "Movie", "name": "Fog"}
    assert build({"/": html(event("Fog - 7/10/44 @ 8:00 pm", START, workPresented=film))}).names == ["Fog"]


ROWS = [("Alpha", 8), ("Beta", 9), ("Gamma", 12)]


@pytest.mark.parametrize("start", ["2044-07-08T20:00", "2044-{day:02}-07T20:00", "2044-01-15"])
def test_cards_correct_a_date_that_is_copied_swapped_or_todays(start):
    pages = listing(*(event(name, start.format(day=day)) for name, day in ROWS), rows=ROWS)
    assert starts(build(pages)) == at_eight(*ROWS)


def test_an_undated_event_that_no_card_dates_is_left_out():
    built = build(listing(event("Live music at the Quay", None), rows=ROWS))
    assert (starts(built), len(built.issues("event-undated-left-out"))) == (at_eight(*ROWS), 1)


def test_the_opening_of_a_festival_is_not_the_festival():
    pages = {PATH: page(event("Fog", START, endDate="2044-07-15"), event("Fog: Odile Cap", START), heading="Fog")}
    assert sorted(build(pages).names) == ["Fog", "Fog: Odile Cap"]


def test_one_card_on_another_day_is_only_doubted():
    stated = at_eight(("Alpha", 8), ("Beta", 9), ("Gamma", 20))
    built = build(listing(*(event(*row) for row in stated), rows=ROWS))
    assert (starts(built), [issue.result[:10] for issue in built.issues("date-page-disagrees")]) == (
        stated,
        ["2044-07-12"],
    )


@pytest.mark.parametrize(("end", "count"), [("2044-07-31", 4), ("2044-07-05", 1)])
def test_a_festivals_page_gives_the_cards_that_are_its_programme(end, count):
    festival = event("Fog Festival", "2044-07-01", endDate=end)
    assert len(build({PATH: page(festival, heading="Fog Festival", shown=cards(*ROWS))}).events) == count


def test_a_run_of_two_nights_may_end_after_the_second():
    pages = {PATH: page(event(NAME, START, endDate="2044-07-11T22:00"), shown=nights(10, 11))}
    assert starts(build(pages)) == at_eight((NAME, 10), (NAME, 11))


@pytest.mark.parametrize("name", ["Alpha July 8, 2044 8:00 pm Buy Tickets", "July 8: Alpha"])
def test_a_name_that_is_a_whole_card_becomes_its_title(name):
    assert build(listing(event(name, "2044-07-08T20:00"), rows=ROWS[:1])).names == ["Alpha"]


@pytest.mark.parametrize(
    ("name", "start", "count"),
    [
        ("See Fog live in Rimouski", START, 1),
        ("Fog - Arts on the Quay", START[:10], 1),
        ("Fog - Arts on the Quay", None, 1),
        ("Fog: VIP package", START, 2),
        ("Fog after dark", "2044-07-10T23:00", 2),
    ],
)
def test_a_second_plug_in_does_not_double_the_pages_event(name, start, count):
    assert len(build({PATH: page(event("Fog", START), event(name, start), heading="Fog")}).events) == count


@pytest.mark.parametrize(
    ("billing", "name"),
    [
        ({"workPresented": {"@id": f"{SITE}/#film"}}, "Fog"),
        ({"performer": {"@type": "Person", "name": "Odile Cap"}}, "Odile Cap"),
        ({"performer": [{"@type": "Person", "name": name} for name in ("Odile Cap", "Jean Varech")]}, None),
    ],
)
def test_a_nameless_event_is_named_after_its_one_work_or_artist(billing, name):
    film = {"@context": "https://schema.org", "@type": "Movie", "@id": f"{SITE}/#film", "name": "Fog"}
    assert build({"/": html(film, event(None, START, **billing))}).event.text("name") == name
