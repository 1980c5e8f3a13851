import json
from datetime import date
from pathlib import Path

import pytest

from artsdata_assets.pipeline.attempts import JOURNALS
from artsdata_assets.sources.model import Source
from tests.support.crawls import concerts
from tests.support.samples import anchors, event, html, place, serve_season, source
from tests.support.stages import names_in, run_stages

OUTPUT, REPORT = Path("output/venue.jsonld"), Path("output/venue.report.json")
OWNER = {"@context": "https://schema.org"} | place()


@pytest.fixture
def go_to(monkeypatch):
    return lambda *day: monkeypatch.setattr(Source, "today", lambda _: date(*day))


def test_a_hold_is_explained_in_the_reports_language(store, site):
    venue = source(**serve_season(site, 6), report_language="fr")
    run_stages(store, venue)
    for number in range(6):
        site.routes[f"/shows/{number}"] = html(event("<Détails>", f"2044-05-{number + 1:02}"))
    outcome = run_stages(store, venue)
    assert all(part in outcome.message for part in ("6 of the 6", "“Concert 0”", "is safe", "run venue --force"))
    page = OUTPUT.with_suffix(".report.html").read_text()
    assert all(part in page for part in ("6 des 6", "reste intact", "run venue --force"))
    assert sorted(lost["name"] for lost in json.loads(REPORT.read_text())["hold"]["events"]) == concerts(range(6))


def test_a_first_version_with_no_date_is_held_until_it_is_released_once(store, site):
    venue = source(page_url=site.url(), urls_are_entities=True)
    site.routes["/"] = html(*(event(f"Concert {number}", "soon") for number in range(6)))
    assert "No event has a date" in run_stages(store, venue).message
    assert not OUTPUT.exists()
    run_stages(store, venue, force=True)
    site.routes["/"] = html(*(event(f"Concert {number}", "soon") for number in range(7)))
    assert run_stages(store, venue).status == "saved"


def test_what_a_limit_left_out_is_no_loss_later(store, site):
    keys = serve_season(site, 12)
    assert [run_stages(store, source(**keys, max_events=n)).status for n in (None, 3, 2)] == ["saved"] * 3


@pytest.mark.parametrize(
    ("keys", "emptied"),
    [
        ({"entity_identifier": "a[href*=shows]"}, html(body="See you in the fall")),
        ({"urls_are_entities": True}, html(body="See you in the fall")),
        ({}, html(OWNER)),
    ],
    ids=["no link", "no data", "only the venue"],
)
def test_a_site_may_empty_after_its_last_event_and_not_before(store, site, go_to, keys, emptied):
    venue, gala = source(page_url=site.url(), **keys), event("Gala", "2044-05-12")
    site.routes |= {"/": html(gala, body=anchors("/shows/1")), "/shows/1": html(gala)}
    run_stages(store, venue)
    published = OUTPUT.read_bytes()
    site.routes["/"] = emptied
    del site.routes["/shows/1"]
    go_to(2044, 5, 11)
    assert run_stages(store, venue).exit_code == 1
    go_to(2044, 5, 13)
    outcome = run_stages(store, venue)
    assert (outcome.status, outcome.exit_code, JOURNALS.get(store, "venue").failures) == ("unchanged", 0, {})
    assert OUTPUT.read_bytes() == published
    assert "season-over" in [group["code"] for group in json.loads(REPORT.read_text())["issues"]]
    autumn = event("Autumn", "2044-10-01")
    site.routes |= {"/": html(autumn, body=anchors("/shows/2")), "/shows/2": html(autumn)}
    assert (run_stages(store, venue).status, names_in(OUTPUT.read_bytes())) == ("saved", ["Autumn"])


def test_new_pages_with_nothing_to_read_and_a_year_of_silence_are_failures(store, site, go_to):
    venue = source(page_url=site.url(), entity_identifier="a")
    site.routes |= {"/": html(body=anchors("/1")), "/1": html(event("Gala", "2044-05-12")), "/2": html(body="Hi")}
    run_stages(store, venue)
    go_to(2044, 9, 1)
    site.routes["/"] = html(body=anchors("/2"))
    assert run_stages(store, venue).failure_category == "empty_graph"
    site.routes["/"] = html(body="Nothing")
    assert run_stages(store, venue).failure_category is None
    go_to(2045, 9, 1)
    assert run_stages(store, venue).failure_category == "no_entity_urls"


FAR = {"@type": "Place", "name": "Lucky Star"}


@pytest.mark.parametrize(
    ("location", "count", "status"),
    [(FAR, 6, "held"), (FAR, 2, "saved"), (place(), 6, "saved"), (place("Studio", "H3C 4W7"), 6, "saved")],
    ids=["strangers", "a few", "same hall", "same town"],
)
def test_what_follows_a_finished_season_must_have_something_to_do_with_it(store, site, go_to, location, count, status):
    venue = source(page_url=site.url(), urls_are_entities=True)
    site.routes["/"] = html(event("Gala"))
    run_stages(store, venue)
    go_to(2044, 8, 1)
    site.routes["/"] = html(*(event(f"Night {n}", f"2044-10-{n + 10}", location=location) for n in range(count)))
    assert run_stages(store, venue).status == status
