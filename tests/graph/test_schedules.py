"""Today is Friday 15 January 2044."""

from datetime import date

import pytest

from artsdata_assets.graph.times import schedules
from artsdata_assets.publish.damage import damage_in
from artsdata_assets.publish.roster import Roster
from tests.support.graphs import SITE, TODAY, build
from tests.support.samples import event


def jam(start=None, more=None, **schedule):
    return {"/a": event("Jam", start, eventSchedule={"@type": "Schedule"} | schedule, **(more or {}))}


def listing(nights, start, **more):
    dates = [{"@type": "Schedule", "startDate": night} for night in nights]
    return {"/a": event("Jam", start, eventSchedule=dates or None, **more)}


def starts(built):
    return [node.text("startDate") for node in built.events]


@pytest.mark.parametrize(
    ("rule", "days"),
    [
        ({"repeatFrequency": "P1W", "endDate": "2044-01-29"}, "01-15 01-22 01-29"),
        ({"repeatFrequency": "P2W", "endDate": "2044-02-12"}, "01-15 01-29 02-12"),
        ({"repeatFrequency": "Weekly", "byDay": ["https://schema.org/Monday", "WE"], "repeatCount": 6}, "01-18 01-20"),
        ({"byDay": "mardi,jeudi", "endDate": "2044-01-22"}, "01-19 01-21"),
        ({"repeatFrequency": "P1D", "endDate": "2044-01-17", "exceptDate": "2044-01-16"}, "01-15 01-17"),
        ({"repeatFrequency": "P1D", "endDate": "2044-01-16", "exceptDate": "2044-01-16T20:00:00"}, "01-15"),
        ({"repeatFrequency": "P1M", "endDate": "2044-03-31"}, "02-01 03-01"),
        ({"repeatFrequency": "P1M", "byMonthDay": [20, -1], "endDate": "2044-02-29"}, "01-20 01-31 02-20 02-29"),
        ({"repeatFrequency": "P1M", "byDay": "-1FR", "endDate": "2044-02-29"}, "01-29 02-26"),
        ({"repeatFrequency": "P1M", "byDay": "Tuesday", "byMonthWeek": 2, "endDate": "2044-03-31"}, "02-09 03-08"),
        ({"repeatFrequency": "P1W", "byDay": "2TU", "endDate": "2044-03-31"}, "02-09 03-08"),
        ({"byMonthWeek": [1, -1], "endDate": "2044-02-29"}, "01-29 02-05 02-26"),
        ({"repeatFrequency": "P1Y", "byMonth": 6, "byMonthDay": 24}, "06-24"),
        ({"repeatFrequency": "P1W", "endDate": "2044-01-10"}, "01-08"),
    ],
)
def test_a_rule_gives_its_coming_days(rule, days):
    built = build(jam(startDate="2044-01-01", startTime="20:00", **rule))
    assert [start[:16] for start in starts(built)] == [f"2044-{day}T20:00" for day in days.split()]
    assert built.build.depends_on_day
    assert not built.typed("Schedule")
    assert not built.faults()


@pytest.mark.parametrize(
    "rule",
    [
        {"repeatFrequency": "P1W"},
        {"startDate": "2044-02-01", "repeatFrequency": "sometimes"},
        {"startDate": "2044-02-01", "repeatFrequency": "PT1S"},
        {"startDate": "2044-02-01", "repeatFrequency": "P1M", "byDay": "Friday"},
        {"startDate": "2044-02-01", "repeatFrequency": "P1W", "byDay": "PublicHolidays"},
        {"startDate": "2044-02-01", "repeatFrequency": "P1Y", "byMonth": 2, "byMonthDay": 30},
        {"startDate": "2044-02-01", "repeatFrequency": "P1D", "byMonth": 2, "byMonthDay": 30},
        {"startDate": "2044-02-01", "repeatFrequency": "P2M", "byMonth": 3},
        {"startDate": "2044-02-01", "byDay": "Friday", "byMonthWeek": 9},
        {"startDate": "1044-02-01", "repeatFrequency": "P1D", "repeatCount": 999_999},
        {"startDate": "2044-02-01", "endDate": "2044-03-01", "startTime": "20:00"},
    ],
)
def test_a_schedule_that_is_not_clear_is_kept_and_doubted(rule):
    built = build(jam(**rule))
    assert (starts(built), len(built.issues("schedule-not-expanded"))) == ([None], 1)


@pytest.mark.parametrize("first", ["2044-03-09T20:00:00-05:00", "2044-03-10T01:00:00Z"])
def test_a_repeat_keeps_its_clock_when_daylight_saving_begins(first):
    built = build(jam(first, repeatFrequency="P1W", repeatCount=2, duration="PT90M"))
    assert starts(built) == ["2044-03-09T20:00:00-05:00", "2044-03-16T20:00:00-04:00"]
    assert built.events[1].text("endDate") == "2044-03-16T21:30:00-04:00"


def test_a_schedule_has_its_own_zone_and_may_end_after_midnight():
    rule = {"startDate": "2044-02-05", "startTime": "22:00", "endTime": "01:00", "scheduleTimezone": "America/Halifax"}
    night = build(jam(more={"location": "Pier"}, **rule)).event
    assert (night.text("startDate"), night.text("endDate")) == (
        "2044-02-05T22:00:00-04:00",
        "2044-02-06T01:00:00-04:00",
    )


NIGHTS = ["2044-02-07T19:30:00-05:00", "2044-02-09T14:30:00-05:00"]


@pytest.mark.parametrize("site_id", [{}, {"@id": f"{SITE}/a#jam"}])
@pytest.mark.parametrize(
    ("start", "end"),
    [(NIGHTS[0], "2044-02-09"), (NIGHTS[1], None), ("2044-02-01", "2044-02-20"), ("2044-01-20", None), (None, None)],
)
def test_listed_dates_are_performances_and_the_events_id_lasts(start, end, site_id):
    before = build(listing([], start, endDate=end, **site_id))
    after = build(listing(NIGHTS, start, endDate=end, **site_id), after=before)
    assert starts(after) == NIGHTS
    assert before.event.id in after.graph
    [series] = after.typed("EventSeries")
    assert sorted(series.texts("subEvent")) == sorted(after.ids)
    assert not after.build.depends_on_day


def test_nights_keep_their_ids_as_the_first_ones_pass():
    pages = jam(startDate="2044-01-01", endDate="2044-01-29", startTime="20:00", repeatFrequency="P1W")
    before = build(pages)
    assert build(pages, after=before, today=date(2044, 1, 16)).ids == before.ids[1:]


def test_expansion_is_bounded(monkeypatch):
    endless = jam(startDate="2044-01-01", repeatFrequency="P1W")
    assert len(build(endless).events) == 53
    monkeypatch.setattr(schedules, "MAX_PER_SERIES", 5)
    built = build(endless)
    assert (len(built.events), len(built.issues("schedule-too-many"))) == (5, 1)


def test_the_event_keeps_what_its_schedule_does_not_say():
    assert starts(build(listing(["2044-02-07", "2044-02-08"], NIGHTS[0]))) == [NIGHTS[0], "2044-02-08"]
    run = build(jam(NIGHTS[0], {"endDate": "2044-02-12"}, scheduleTimezone="America/Toronto")).event
    assert (run.text("startDate"), run.text("endDate")) == (NIGHTS[0], "2044-02-12")


@pytest.mark.parametrize("count", [1, 2])
@pytest.mark.parametrize(("start", "end"), [("2044-01-20", None), ("2044-01-20", "2044-03-20"), (NIGHTS[0], None)])
def test_no_gate_takes_an_expansion_for_damage(start, end, count):
    def site(nights):
        pages = (listing(nights, start, endDate=end)["/a"] for _ in range(6))
        return {f"/{number}": page | {"name": f"Show {number}"} for number, page in enumerate(pages)}

    before = build(site([]))
    after = build(site(NIGHTS[:count]), after=before)
    assert damage_in(Roster().after(before.graph, TODAY).after(after.graph, TODAY)) is None


def test_the_sources_rules_apply_to_a_schedules_dates():
    pages = listing(["2044-02-07T19:30:00+00:00", "2044-02-08T12:00:00+00:00"], None)
    built = build(pages, timezone="America/Toronto", relabel_offsets=True, placeholder_times="noon")
    assert starts(built) == [NIGHTS[0], "2044-02-08"]
