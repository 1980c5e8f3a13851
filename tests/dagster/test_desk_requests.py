"""What is asked for at the desk goes through the sensor, and becomes Dagster runs."""

from datetime import UTC, datetime
from pathlib import Path
from unittest import mock

import pytest

from artsdata_assets.decisions import log
from artsdata_assets.decisions.refusal import Refusal
from artsdata_assets.inbox.answers import dismiss
from artsdata_assets.inbox.releasing import release_hold
from artsdata_assets.publish.history import History
from artsdata_assets.questions.model import item_id
from artsdata_assets.scheduling import requests
from artsdata_assets.scheduling.requests import ask, daemon_is_running, requests_of
from artsdata_assets.scheduling.source_details import held_version
from artsdata_assets.sources.catalog import load_source
from tests.support.command import write_source
from tests.support.crawls import concerts
from tests.support.queue import run_queue
from tests.support.samples import serve_season
from tests.support.stages import names_in, run_stages


def published():
    return names_in(Path("output/venue.jsonld").read_bytes())


def test_two_clicks_make_one_run_which_also_runs_a_paused_source(store, site):
    write_source(**serve_season(site, 2), disabled=True)
    ask(store, "venue", "crawl", author="Anaïs")
    ask(store, "venue", "crawl", author="Anaïs")
    [run] = run_queue()
    assert (run.job_name, run.tags["user"], published()) == ("crawl_and_publish", "Anaïs", concerts([0, 1]))
    assert requests_of(store, "venue") == []


def test_a_click_after_the_run_has_begun_makes_another(store, site):
    write_source(**serve_season(site, 2), disabled=True)
    listing = site.routes["/shows/"]

    def read_and_then_edited(request):
        serve_season(site, 3)
        ask(store, "venue", "crawl")
        return listing

    site.routes["/shows/"] = read_and_then_edited
    ask(store, "venue", "crawl")
    run_queue()
    assert (published(), requests_of(store, "venue")) == (concerts([0, 1, 2]), [])


def test_a_daemon_is_known_by_its_last_look(store, monkeypatch):
    assert not daemon_is_running(store)
    run_queue()
    assert daemon_is_running(store)
    monkeypatch.setattr(requests, "datetime", mock.Mock(now=lambda zone: datetime.now(UTC) + requests.SILENCE))
    assert not daemon_is_running(store)


def test_a_release_is_a_decision_on_the_data_that_was_seen(store, site):
    venue = load_source(write_source(**serve_season(site, 12)))
    run_stages(store, venue)
    serve_season(site, 1)
    run_stages(store, venue)
    seen = held_version(store, "venue").seal
    # It would remove the same events, but the one that stays is no longer what was seen.
    site.routes["/shows/0"] = site.routes["/shows/0"].replace('"name"', '"description": "Unseen", "name"', 1)
    run_stages(store, venue)
    with pytest.raises(Refusal):
        release_hold(store, "venue", seen, author="Anaïs")

    dismiss(store, item_id("hold", "venue"), author="Anaïs")
    undone = release_hold(store, "venue", held_version(store, "venue").seal, author="Anaïs")
    log.undo(store, undone.id, author="Anaïs")
    run_queue()
    assert len(published()) == 12

    assert release_hold(store, "venue", held_version(store, "venue").seal, author="Anaïs").author == "Anaïs"
    run_queue()
    assert (published(), held_version(store, "venue"), requests_of(store, "venue")) == (concerts([0]), None, [])


def test_a_rollback_names_its_version_and_says_why_it_failed(store, site):
    venue = load_source(write_source(**serve_season(site, 1)))
    for count in (1, 2, 3):
        serve_season(site, count)
        run_stages(store, venue)
    ask(store, "venue", "rollback", History(store, "venue").versions()[0].name)
    ask(store, "venue", "rollback", "never-made")
    run_queue()
    [failed] = requests_of(store, "venue")
    assert (published(), 'has no version "never-made"' in failed.failure) == (concerts([0]), True)
