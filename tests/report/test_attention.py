"""From a site to its health: what needs attention, and the near misses that do not."""

import json
from datetime import timedelta
from pathlib import Path

import pytest

from artsdata_assets.demo.server import Response
from artsdata_assets.model.issues import KINDS
from artsdata_assets.pipeline.stages.artifact_file import LISTING_TROUBLE
from artsdata_assets.pipeline.stages.canonical_jsonld import CANONICAL_JSONLD
from artsdata_assets.report.attention import LIMITS_REACHED, OVERRIDES_REFUSED
from artsdata_assets.report.findings import LEFT_OUT_BY_CHOICE, UNREADABLE_MARKUP
from artsdata_assets.scheduling.health import statuses
from artsdata_assets.sources.catalog import load_catalog, load_source
from artsdata_assets.sources.summaries import Summary
from tests.support.command import artsdata, write_source
from tests.support.samples import anchors, event, html, place, serve_season
from tests.support.stages import run_stages

REFUSED, BROKEN = Response("No", 403), html("{{ unrendered }}")


@pytest.fixture
def judged(store):
    """Runs a source, and returns its state with the events that each reason touches."""

    def judged(**keys):
        outcome = run_stages(store, load_source(write_source(**keys)))
        [status] = statuses(store, load_catalog())
        assert outcome.exit_code == 0, outcome.message
        assert (report()["verdict"] == "attention") == (status.state == "attention")
        assert [reason.code for reason in outcome.attention] == [reason["code"] for reason in report()["attention"]]
        return status.state, {reason.code: reason.events for reason in status.attention}

    return judged


def report():
    return json.loads(Path("output/venue.report.json").read_text("utf-8"))


def spoil(site, numbers, reply):
    site.routes |= {f"/shows/{number}": reply for number in numbers}


@pytest.mark.parametrize("reply", [REFUSED, BROKEN, Response("", 404)], ids=["refused", "broken", "dead"])
@pytest.mark.parametrize(("lost", "of", "state"), [(17, 20, "attention"), (2, 3, "attention"), (2, 8, "healthy")])
def test_many_listed_pages_are_lost(judged, site, reply, lost, of, state):
    keys = serve_season(site, of)
    spoil(site, range(lost), reply)
    assert judged(**keys)[0] == state
    page = Path("output/venue.report.html").read_text("utf-8")
    assert [number for number in range(lost) if f'"{site.url(f"/shows/{number}")}"' not in page] == []


def test_kept_pages_count_their_events_until_they_are_back(judged, site):
    keys = serve_season(site, 8)
    judged(**keys)
    spoil(site, range(4), REFUSED)
    assert judged(**keys) == ("attention", {"pages-lost": 4})
    assert judged(**serve_season(site, 8)) == ("healthy", {})


def test_a_spiders_other_pages_do_not_hide_the_loss_of_event_pages(judged, site):
    serve_season(site, 6)
    others = {f"/about/{number}": html(body=f"Page {number}") for number in range(20)}
    site.routes |= others | {"/": html(body=anchors("/shows/", *others))}
    spoil(site, range(4), BROKEN)
    assert judged(page_url=site.url()) == ("attention", {"pages-lost": None})


def test_what_a_spider_meets_on_any_site_is_no_alarm(judged, site):
    plain = {f"/about-{number}": html("{{ theme }}", body=f"Page {number}") for number in range(4)}
    dead, private = [f"/shows/old-{n}" for n in range(5)], [f"/private/{n}" for n in range(5)]
    site.routes |= plain | {"/robots.txt": "User-agent: *\nDisallow: /private/"}
    site.routes["/"] = html("{{ theme }}", event("Seul"), body=anchors(*plain, *dead, *private))
    assert judged(page_url=site.url()) == ("healthy", {})


def test_a_site_that_only_names_its_owner_has_no_event(judged, site):
    site.routes["/"] = html(place(url=site.url()) | {"@context": "https://schema.org"})
    assert judged(page_url=site.url()) == ("attention", {"no-event": None})
    assert judged(page_url=site.url(), urls_are_entities=True) == ("attention", {"no-event": None})


def test_a_source_of_people_needs_no_event(judged, site):
    keys = serve_season(site, 3)
    for number, name in enumerate(["Inès Joly", "Paul Roy", "Ana Sy"]):
        spoil(site, [number], html({"@context": "https://schema.org", "@type": "Person", "name": name}))
    assert judged(**keys) == judged(page_url=keys["page_url"]) == ("healthy", {})


@pytest.mark.parametrize(
    ("sound", "faulty", "fault", "keys", "expected"),
    [
        (1, 0, {}, {}, {}),
        (1, 1, {"location": None}, {}, {}),
        (1, 5, {"location": None, "start": "2011-05-12"}, {}, {}),
        (0, 1, {"location": None}, {}, {"few-usable-events": 1}),
        (2, 3, {"start": "soon"}, {}, {"few-usable-events": 3}),
        (1, 3, {"location": place("Grange", None)}, {"on_violation": "drop"}, {"few-usable-events": 3}),
    ],
)
def test_few_usable_events_is_a_share(judged, site, sound, faulty, fault, keys, expected):
    keys |= serve_season(site, sound + faulty)
    site.routes |= {f"/shows/{number}": html(event(f"Faute {number}", **fault)) for number in range(faulty)}
    assert judged(**keys)[1] == expected
    assert report()["upcoming"] == sound


@pytest.mark.parametrize(("undated", "state"), [(1, "healthy"), (3, "attention")])
def test_a_stray_undated_event_between_seasons_is_no_alarm(judged, site, undated, state):
    past = [event(f"Passé {number}", "2011-05-12") for number in range(6)]
    site.routes["/"] = html(*past, *(event(f"Sans date {number}", None) for number in range(undated)))
    assert judged(page_url=site.url())[0] == state


@pytest.mark.parametrize(("keys", "state"), [({"max_events": 2}, "healthy"), ({"max_pages": 2}, "partial")])
def test_a_limit_that_the_steward_chose_is_no_alarm(judged, site, store, keys, state):
    assert judged(**serve_season(site, 4), **keys) == (state, {})
    assert not statuses(store, load_catalog())[0].needs_attention


def test_a_date_window_that_leaves_no_event_is_no_alarm(judged, site):
    site.routes["/"] = html(event("Lointain"), place("Grange", url=site.url()) | {"@context": "https://schema.org"})
    assert judged(page_url=site.url(), keep_future_days=30) == ("healthy", {})


def test_a_built_in_limit_is_one(judged, site):
    entry = "UID:1\r\nSUMMARY:Sans fin\r\nLOCATION:Grange\r\nDTSTART:20440512T200000Z\r\nRRULE:FREQ=SECONDLY"
    feed = f"BEGIN:VCALENDAR\r\nBEGIN:VEVENT\r\n{entry}\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"
    site.routes["/feed.ics"] = feed
    assert judged(page_url=site.url("/feed.ics"), urls_are_entities=True) == ("attention", {"limit-reached": None})


def test_overrides_that_do_nothing(judged, site):
    keys = serve_season(site, 2)
    overrides = [
        {"page": site.url("/shows/0"), "set": {"startDate": "one day"}},
        {"page": site.url("/shows/typo"), "hide": True},
    ]
    assert judged(**keys, overrides=overrides) == ("attention", {"override-refused": 1, "override-unmatched": None})
    assert judged(**keys, overrides=[{"page": site.url("/shows/0"), "hide": True}]) == ("healthy", {})


def test_the_commands_show_the_reasons_and_count_usable_events_as_of_today(site, store, monkeypatch):
    keys = serve_season(site, 5)
    spoil(site, range(3), REFUSED)
    write_source(**keys)
    sentence = "Pages that were refused or could not be read: 3 of 5."
    assert sentence in artsdata("run", "venue").out
    assert sentence in artsdata("status", "--attention").out
    [line] = artsdata("status", "--json").lines
    assert (line["upcoming"], line["attention"][0]["fr"]) == (2, "Pages refusées ou illisibles : 3 sur 5.")
    later = load_catalog().get("venue").today() + timedelta(days=50 * 365)
    monkeypatch.setattr(Summary, "today", lambda self, now=None: later)
    assert [(status.events, status.upcoming) for status in statuses(store, load_catalog())] == [(2, 0)]


@pytest.mark.parametrize(
    ("reply", "code"),
    [(html(body="Bienvenue"), "no-event"), (REFUSED, "site-refuses"), (Response("", 404), "site-down")],
)
def test_an_empty_crawl_fails_and_writes_its_report(site, store, reply, code):
    site.routes["/"] = reply
    outcome = run_stages(store, load_source(write_source(page_url=site.url())))
    assert (outcome.exit_code, Path(outcome.report).is_file()) == (1, True)
    assert (report()["verdict"], [reason["code"] for reason in report()["attention"]]) == ("empty", [code])


def test_a_crawl_that_is_refused_every_page_names_them_all(site, store):
    keys = serve_season(site, 12)
    spoil(site, range(12), REFUSED)
    page = Path(run_stages(store, load_source(write_source(**keys))).report).read_text("utf-8")
    assert [number for number in range(12) if f'"{site.url(f"/shows/{number}")}"' not in page] == []


def test_an_override_whose_event_has_passed_and_a_seasons_end_are_no_alarm(judged, site):
    keys = serve_season(site, 2) | {"overrides": [{"page": site.url("/shows/1"), "set": {"name": "Hier"}}]}
    site.routes |= {f"/shows/{number}": html(event(f"Passé {number}", "2011-05-12")) for number in range(2)}
    judged(**keys)
    for listed in (["/shows/0"], []):
        site.routes["/shows/"] = html(body=anchors(*listed))
        assert judged(**keys) == ("healthy", {})


def test_every_issue_code_that_health_reads_exists():
    codes = [*LIMITS_REACHED, *OVERRIDES_REFUSED, *UNREADABLE_MARKUP, *LEFT_OUT_BY_CHOICE, *LISTING_TROUBLE]
    assert {*codes, "override-unmatched", "season-over"} <= KINDS.keys()


def test_a_rebuild_is_no_success_and_hides_no_outage(site, store):
    keys = serve_season(site, 12)
    venue = load_source(write_source(**keys))
    run_stages(store, venue)
    [before] = statuses(store, load_catalog())
    run_stages(store, venue, CANONICAL_JSONLD)
    site.routes["/shows/"] = REFUSED
    outage = run_stages(store, venue).message
    run_stages(store, venue, CANONICAL_JSONLD)
    assert report()["verdict"] == "attention"
    assert run_stages(store, load_source(write_source(**keys, keep_future_days=1)), CANONICAL_JSONLD).exit_code == 1
    [after] = statuses(store, load_catalog())
    assert (after.state, after.reason, after.last_success) == ("failed", outage, before.last_success)
    run_stages(store, load_source(write_source(**serve_season(site, 12))))
    assert statuses(store, load_catalog())[0].last_success > before.last_success
