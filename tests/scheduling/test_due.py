"""What is due, and above all what is not."""

from collections import Counter
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from cronsim import CronSim
from hypothesis import given
from hypothesis import strategies as st

from artsdata_assets.demo.server import Response
from artsdata_assets.errors import ArtsdataError
from artsdata_assets.pipeline.attempts import JOURNALS
from artsdata_assets.pipeline.results import ARCHIVE_NEWS, LAST_CRAWLS
from artsdata_assets.pipeline.run import open_run
from artsdata_assets.pipeline.stages import CANONICAL_JSONLD
from artsdata_assets.pipeline.stages.databus_version import DATABUS_VERSION, roll_back
from artsdata_assets.scheduling.cron import last_firing
from artsdata_assets.scheduling.due import outstanding, scheduled_crawls
from artsdata_assets.scheduling.sources import idle, source_state
from artsdata_assets.sources.model import Source
from artsdata_assets.store.leases import hold
from tests.support.samples import place, serve_season, source
from tests.support.stages import names_in, run_stages


def members(store, venue):
    return idle([source_state(store, venue)])


def due(store, venue, **later):
    work = outstanding(store, members(store, venue), datetime.now(UTC) + timedelta(**later))
    return [(piece.stage.name, piece.reason) for piece in work]


def test_a_new_source_is_due_until_it_has_run(store, site):
    venue = source(**serve_season(site, 1))
    assert due(store, venue) == [("raw_pages", "new source")]
    with hold(store, "venue"):
        assert due(store, venue) == []
    run_stages(store, venue)
    assert due(store, venue, days=30) == []


@pytest.mark.parametrize("keys", [{"disabled": True}, {"mode": "fetch-test"}])
def test_a_paused_source_or_a_trial_is_never_due(store, keys):
    assert due(store, source(**keys)) == []


@pytest.mark.parametrize(
    ("change", "stage"),
    [
        ({"entity_identifier": "a"}, "raw_pages"),
        (
            {"html_extract_config": {"entity_type": "Event", "extract": {"description": {"css": "p"}}}},
            "canonical_jsonld",
        ),
        ({"timezone": "America/Regina"}, "trimmed_graph"),
        ({"template": {"inherit": ["location"], "values": {"location": place()}}}, "trimmed_graph"),
        ({"on_violation": "hold"}, "validation_report"),
        ({"publish_folder": "public", "publish_url": "https://files.example/"}, "databus_version"),
        ({"schedule": "daily"}, None),
    ],
)
def test_a_change_rebuilds_what_is_downstream_of_it_and_settles(store, site, change, stage):
    keys = serve_season(site, 1)
    run_stages(store, source(**keys))
    changed = source(**keys | change)
    work = list(outstanding(store, members(store, changed), datetime.now(UTC)))
    assert [piece.stage.name for piece in work] == ([stage] if stage else [])
    for piece in work:
        run_stages(store, changed, piece.stage)
    assert due(store, changed) == []


def test_a_trimmed_graph_is_rebuilt_the_next_day(store, site, monkeypatch):
    venue = source(**serve_season(site, 2), max_events=1)
    run_stages(store, venue)
    tomorrow = venue.today() + timedelta(days=1)
    monkeypatch.setattr(Source, "today", lambda _: tomorrow)
    assert due(store, venue) == [("trimmed_graph", "change")]


def test_new_archived_copies_reach_the_records(store, site):
    venue = source(**serve_season(site, 1))
    run_stages(store, venue)
    ARCHIVE_NEWS.put(store, "venue", datetime.now(UTC))
    assert due(store, venue) == [("canonical_jsonld", "change")]
    run_stages(store, venue, CANONICAL_JSONLD)
    assert due(store, venue) == []


def test_a_refused_version_is_tried_again_ever_more_slowly(store, site, databus):
    venue = source(**serve_season(site, 1), **databus.keys())
    databus.routes["/databus/"] = Response("", 503)
    run_stages(store, venue)
    retry = [("databus_version", "retry")]
    assert (due(store, venue, minutes=-1), due(store, venue, minutes=1)) == ([], retry)
    run_stages(store, venue, DATABUS_VERSION)
    assert (due(store, venue, minutes=1), due(store, venue, minutes=4)) == ([], retry)
    databus.routes["/databus/"] = databus.register
    run_stages(store, venue, DATABUS_VERSION)
    assert (due(store, venue, days=9), len(databus.versions)) == ([], 1)


def test_a_held_version_and_a_blocked_crawl_are_not_tried_again(store, site):
    venue = source(**serve_season(site, 12))
    run_stages(store, venue)
    serve_season(site, 1)
    assert run_stages(store, venue).status == "held"
    assert due(store, venue, days=9) == []
    site.routes["/shows/"] = Response("", 403)
    assert run_stages(store, venue).failure_category == "blocked"
    assert due(store, venue, days=9) == []


def test_a_killed_run_is_finished(store, site):
    venue = source(**serve_season(site, 1))
    run_stages(store, venue)
    journal = JOURNALS.get(store, "venue")
    journal.begin(replace(journal.latest, stage="raw_pages", inputs=LAST_CRAWLS.get(store, "venue").inputs))
    JOURNALS.put(store, "venue", journal)
    assert due(store, venue, minutes=1) == [("raw_pages", "retry")]


def test_missed_crawls_are_owed_once(store, site):
    venue = source(**serve_season(site, 1), schedule="0 4 * * *")
    run_stages(store, venue)
    crawled = JOURNALS.get(store, "venue").crawl_started
    noon = (crawled + timedelta(days=5)).replace(hour=12)
    assert scheduled_crawls(members(store, venue), crawled) == []
    [owed] = scheduled_crawls(members(store, venue), noon)
    assert scheduled_crawls(members(store, venue), noon + timedelta(hours=1)) == [owed]
    assert scheduled_crawls(members(store, source(schedule="never")), noon) == []


def test_a_cron_follows_its_time_zone():
    venue = source(schedule="0 4 * * *", schedule_timezone="America/Toronto")
    moments = [datetime(2044, month, 10, 12, tzinfo=UTC) for month in (1, 7)]
    assert [last_firing(venue, now).astimezone(UTC).hour for now in moments] == [9, 8]


@pytest.mark.parametrize(("period", "days"), [("daily", 1), ("weekly", 7), ("monthly", 28)])
def test_a_period_spreads_sources_out(period, days):
    now = datetime(2044, 5, 31, 23, 59, tzinfo=UTC)
    firings = [last_firing(source(artifact=f"site-{n}", schedule=period), now) for n in range(300)]
    assert len({firing.date() for firing in firings}) == days
    assert max(Counter(firing.hour for firing in firings).values()) < 30


def test_a_refused_version_is_sent_though_a_newer_one_is_held(store, site, databus):
    venue = source(**serve_season(site, 12), **databus.keys())
    databus.routes["/databus/"] = Response("", 503)
    run_stages(store, venue)
    serve_season(site, 1)
    assert run_stages(store, venue).status == "held"
    assert due(store, venue, minutes=1) == [("databus_version", "retry")]
    databus.routes["/databus/"] = databus.register
    run_stages(store, venue, DATABUS_VERSION)
    assert (due(store, venue, days=9), len(names_in(databus.versions[0]["bytes"]))) == ([], 12)


def test_a_rollback_that_was_refused_is_tried_again(store, site, databus):
    for count in (1, 2):
        run_stages(store, venue := source(**serve_season(site, count), **databus.keys()))
    databus.routes["/databus/"] = Response("", 503)
    with open_run(store, venue) as run, pytest.raises(ArtsdataError, match="503"):
        roll_back(run, None)
    assert due(store, venue, minutes=1) == [("databus_version", "retry")]
    assert JOURNALS.get(store, "venue").figures.events == 1


def test_a_crawl_that_a_later_stages_setting_stopped_is_due_once_that_is_mended(store, site, elsewhere):
    keys = serve_season(site, 1)
    assert run_stages(store, source(**keys, shacl=elsewhere.url("/shapes.ttl"))).status == "failed"
    assert due(store, source(**keys)) == [("raw_pages", "new source")]


def test_a_pushed_file_follows_its_source_to_another_group(store, site, databus):
    site.routes["/a.ttl"] = Response("<#p> a <http://schema.org/Person>.")
    keys = databus.keys() | {"mode": "push", "downloadUrl": site.url("/a.ttl")}
    run_stages(store, source(**keys))
    moved = source(**keys | {"group": "halls"})
    [work] = outstanding(store, members(store, moved), datetime.now(UTC))
    run_stages(store, moved, work.stage)
    assert ([version["group"] for version in databus.versions], due(store, moved)) == (["venues", "halls"], [])


def test_a_run_that_leaves_its_work_undone_does_not_make_it_new_work(store, site):
    keys = serve_season(site, 1)
    asked = set()
    for _ in range(2):
        run_stages(store, source(**keys))
        asked |= set(outstanding(store, members(store, source(**keys, max_events=1)), datetime.now(UTC)))
    assert len(asked) == 1


@pytest.mark.parametrize("zone", ["UTC", "America/St_Johns", "America/Toronto", "Australia/Lord_Howe"])
@given(st.sampled_from(["* * *", "* * 0", "* * 3", "* * 7", "1 * *", "28 * *", "31 * *"]), st.data())
def test_a_simple_cron_fires_when_cronsim_says(zone, days, data):
    cron = f"{data.draw(st.sampled_from([0, 30, 59]))} {data.draw(st.sampled_from([0, 1, 2, 3, 23]))} {days}"
    clocks_change = data.draw(st.sampled_from([(3, 13), (4, 2), (10, 1), (11, 6)]))
    now = datetime(2044, *clocks_change, tzinfo=UTC) + timedelta(minutes=30 * data.draw(st.integers(-20, 100)))
    expected = next(CronSim(cron, (now + timedelta(seconds=1)).astimezone(ZoneInfo(zone)), reverse=True))
    assert last_firing(source(schedule=cron, schedule_timezone=zone), now).timestamp() == expected.timestamp()
