from tests.support.graphs import SITE, build
from tests.support.samples import event, place

STARTS = [f"2044-05-{day}T19:30:00-04:00" for day in (12, 13, 14)]
ENDS = [start.replace("19:30", "21:30") for start in STARTS]


def only_series(built):
    [series] = built.typed("EventSeries")
    assert sorted(series.texts("subEvent")) == sorted(built.ids)
    assert [show.texts("superEvent") for show in built.events] == [[series.id]] * len(built.events)
    assert series.types == ["EventSeries"]
    assert not built.faults()
    return series


def test_a_run_becomes_performances_under_a_series_that_keeps_its_id():
    built = build({"/a": event("Tide", STARTS, endDate=ENDS[::-1], description="Sea.", **{"@id": f"{SITE}/id/7"})})
    series = only_series(built)
    assert [(show.text("startDate"), show.text("endDate")) for show in built.events] == list(
        zip(STARTS, ENDS, strict=True)
    )
    assert series.id == f"{SITE}/id/7"
    assert [series.text(name) for name in ("name", "description", "startDate", "endDate", "url")] == [
        "Tide",
        "Sea.",
        STARTS[0],
        ENDS[-1],
        f"{SITE}/a",
    ]
    assert built.follow(series, "location", "name") == ["Théâtre des Marées"]


def test_an_end_that_fits_no_start_is_reported_and_not_guessed():
    built = build({"/a": event("Tide", STARTS, endDate=[ENDS[1], "2044-06-01T10:00:00-04:00"])})
    assert [show.text("endDate") for show in built.events] == [None, ENDS[1], None]
    assert [issue.value for issue in built.issues("run-end-unpaired")] == ["2044-06-01T10:00:00-04:00"]


def test_starts_an_hour_apart_are_flagged():
    assert build({"/a": event("Tide", [STARTS[0], STARTS[0].replace("19:", "20:")])}).issues("run-starts-close")
    assert not build({"/a": event("Tide", STARTS)}).issues("run-starts-close")


def test_performances_that_share_a_url_get_a_series_and_other_shows_there_do_not_join():
    shows = [event("Tide", start, url=f"{SITE}/season") for start in STARTS]
    built = build({"/": [*shows, event("Ebb", url=f"{SITE}/season")]})
    [series] = built.typed("EventSeries")
    assert built.follow(series, "subEvent", "name") == ["Tide"] * 3


def test_a_listing_span_becomes_the_series_and_not_a_first_night_that_lasts_for_days():
    card = event("Tide", "2044-05-12", endDate="2044-05-14", url=f"{SITE}/a")
    built = build({"/": card, "/a": [event("Tide", start) for start in STARTS]})
    assert only_series(built).text("endDate") == "2044-05-14"
    assert [show.text("endDate") for show in built.events] == [None] * 3


def test_an_undated_show_becomes_the_series_of_its_nights():
    built = build({"/a": [event("Tide", None, description="Sea."), *(event("Tide", start) for start in STARTS)]})
    assert only_series(built).text("startDate") == STARTS[0]


def test_sub_events_that_give_only_a_date_are_whole_performances():
    nights = [{"@type": "Event", "startDate": start} for start in STARTS]
    built = build({"/a": event("Tide", STARTS[0], subEvent=nights)})
    only_series(built)
    assert [(show.text("name"), bool(show.text("location"))) for show in built.events] == [("Tide", True)] * 3


def test_a_nameless_series_takes_its_details_from_its_performances():
    nights = [event("Tide", start, endDate=end) for start, end in zip(STARTS, ENDS, strict=True)]
    built = build({"/a": {"@context": "https://schema.org", "@type": "EventSeries", "subEvent": nights[::-1]}})
    series = only_series(built)
    assert [series.text(name) for name in ("name", "startDate", "endDate")] == ["Tide", STARTS[0], ENDS[-1]]
    assert built.issues("series-completed")


def test_a_festival_stays_an_event_beside_its_shows():
    festival = event("Sea Days", "2044-05-12", endDate="2044-05-14", subEvent=[event("Tide"), event("Ebb")])
    built = build({"/a": festival | {"@type": "Festival"}})
    assert built.names == ["Sea Days", "Ebb", "Tide"]
    assert not built.typed("EventSeries")


def test_a_tour_in_one_node_pairs_its_towns_and_says_so():
    towns = [place("Nord", "J9X 1A1"), place("Sud", "J1H 1A1")]
    built = build({"/a": event("Tide", STARTS[:2], location=towns)})
    assert [built.follow(show, "location", "name") for show in built.events] == [["Nord"], ["Sud"]]
    assert built.issues("run-places-paired")


def test_nights_in_a_calendar_take_the_facts_of_their_show():
    show = event("Tide", STARTS[0], endDate=ENDS[1], description="Sea.", eventStatus="EventCancelled")
    nights = [event("Tide", start, url=f"{SITE}/a", location=None) for start in STARTS[:2]]
    built = build({"/a": show | {"@type": "TheaterEvent"}, "/calendar": nights})
    only_series(built)
    facts = [(*n.types, n.text("description"), n.text("eventStatus"), n.text("endDate")) for n in built.events]
    assert facts == [("TheaterEvent", "Sea.", "http://schema.org/EventCancelled", None)] * 2
    assert not built.issues("location-missing")


def test_a_span_stays_the_series_of_its_last_night():
    card = event("Tide", "2044-05-12", endDate="2044-05-14", url=f"{SITE}/a")
    whole = build({"/": card, "/a": event("Tide", STARTS)})
    last = build({"/": card, "/a": event("Tide", STARTS[2])}, after=whole)
    assert (only_series(last).id, last.ids) == (only_series(whole).id, whole.ids[2:])


def test_an_exhibition_is_not_its_opening_night():
    built = build({"/a": event("Light", "2044-05-12", endDate="2044-08-14"), "/b": event("Light", endDate=ENDS[0])})
    assert [show.text("endDate") for show in built.events] == ["2044-08-14", ENDS[0]]


def test_a_festival_that_each_show_names_is_one_node():
    parent = {"@type": "Festival", "name": "Sea Days"}
    shows = {f"/{name}": event(name, superEvent=parent) for name in ("Tide", "Ebb")}
    for more in ({}, {"/": event("Sea Days", "2044-05-12", endDate="2044-05-14") | parent}):
        built = build(shows | more)
        [festival] = built.typed("Festival")
        assert built.follow(festival, "subEvent", "name") == ["Ebb", "Tide"]
