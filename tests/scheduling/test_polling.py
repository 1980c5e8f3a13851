import asyncio
import socket
import threading
from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from artsdata_assets.demo.server import Response
from artsdata_assets.errors import Category
from artsdata_assets.pipeline.attempts import JOURNALS
from artsdata_assets.scheduling.polling import POLLS, poll_sites
from artsdata_assets.scheduling.sources import source_state
from tests.support.github import StandInGitHub
from tests.support.samples import serve_season, source
from tests.support.stages import run_stages


class Daemon:
    """Polls at chosen hours from now, and crawls when a poll asks for it."""

    def __init__(self, store, venue):
        self.store, self.venue, self.start = store, venue, datetime.now(UTC)
        self.crawl(0)

    def crawl(self, hour):
        run_stages(self.store, self.venue)
        journal = JOURNALS.get(self.store, "venue")
        journal.crawl_started = self.start + timedelta(hours=hour)
        JOURNALS.put(self.store, "venue", journal)

    def crawls_at(self, hour):
        members = [source_state(self.store, self.venue)]
        asked = poll_sites(self.store, members, self.start + timedelta(hours=hour)).crawls
        if asked:
            self.crawl(hour)
        return bool(asked)


def test_a_site_is_polled_hourly_and_crawled_at_most_daily(store, site):
    daemon = Daemon(store, source(**serve_season(site, 1)))
    assert not daemon.crawls_at(0.1)
    serve_season(site, 2)
    site.requests.clear()
    assert (daemon.crawls_at(0.5), site.requests) == (False, [])
    assert daemon.crawls_at(2)
    serve_season(site, 3)
    assert [daemon.crawls_at(hour) for hour in (4, 25, 27, 60)] == [False, False, True, False]


def test_a_site_that_always_claims_a_change_is_crawled_ever_more_rarely(store, site):
    venue = source(**serve_season(site, 1))
    listing = site.routes["/shows/"]
    site.routes["/shows/"] = lambda request: Response(listing, headers={"ETag": f'"{request.received}"'})
    daemon = Daemon(store, venue)
    assert [day for day in range(17) if daemon.crawls_at(24 * day)] == [1, 3, 7, 15]


def test_a_first_look_long_after_the_crawl_assumes_a_change(store, site):
    assert Daemon(store, source(**serve_season(site, 1))).crawls_at(30)


def test_an_outage_is_no_change(store, site):
    daemon = Daemon(store, source(**serve_season(site, 1)))
    daemon.crawls_at(0)
    del site.routes["/shows/"]
    assert not daemon.crawls_at(2)


@pytest.mark.parametrize("keys", [{"poll": False}, {"schedule": "never"}])
def test_polling_can_be_switched_off(store, site, keys):
    daemon = Daemon(store, source(**serve_season(site, 1), **keys))
    site.requests.clear()
    assert (daemon.crawls_at(30), site.requests) == (False, [])


def test_a_pushed_file_is_polled_too(store, site, databus):
    def host(name):
        site.routes["/a.ttl"] = (
            f'<https://a.example/1> a <http://schema.org/Person>; <http://schema.org/name> "{name}".'
        )

    host("A")
    keys = {key: value for key, value in databus.keys().items() if not key.startswith("publish-")}
    daemon = Daemon(store, source(**keys | {"mode": "push", "downloadUrl": site.url("/a.ttl")}))
    assert not daemon.crawls_at(0)
    host("B")
    assert (daemon.crawls_at(2), len(databus.versions)) == (True, 2)


def test_a_site_that_is_back_after_a_long_outage_is_crawled(store, site):
    daemon = Daemon(store, source(**serve_season(site, 1)))
    daemon.crawls_at(0)
    site.routes["/shows/"] = Response("", 404)
    daemon.crawl(1)
    journal = JOURNALS.get(store, "venue")
    journal.failures["raw_pages"] = replace(journal.failures["raw_pages"], category=Category.TIMEOUT, count=4)
    JOURNALS.put(store, "venue", journal)
    assert not daemon.crawls_at(12)
    serve_season(site, 1)
    assert [daemon.crawls_at(hour) for hour in (14, 100)] == [True, False]


def test_a_look_that_goes_wrong_does_not_stop_the_tick(store, site, monkeypatch):
    daemon = Daemon(store, source(**serve_season(site, 1)))
    monkeypatch.setattr("artsdata_assets.scheduling.signatures.site_signature", lambda *_: 1 / 0)
    assert not daemon.crawls_at(30)


@pytest.mark.parametrize("stall", ["headers", "body", "name"])
@pytest.mark.parametrize("mode", ["push", "fetch-push"])
def test_a_tick_ends_while_one_site_still_stalls(store, site, elsewhere, databus, monkeypatch, stall, mode):
    tick_over, stall_over = threading.Event(), threading.Event()

    def drip(*_, **__):
        for _ in range(200):
            if not tick_over.wait(0.1):
                yield b" "
        stall_over.set()

    elsewhere.routes["/*"] = lambda request: Response(drip() if stall == "body" else b"".join(drip()))
    url = elsewhere.url("/a.ttl")
    if stall == "name":
        url = f"http://localhost:{elsewhere.server_port}/a.ttl"
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: list(drip()) and [])
    monkeypatch.setattr("artsdata_assets.scheduling.signatures.SECONDS_A_TICK", 1.5)
    site.routes["/a.ttl"] = "<#a> a <http://schema.org/Person>."
    sources = {
        "stalled": source(**databus.keys() | {"mode": mode, "page_url": url}, downloadUrl=url, artifact="stalled"),
        "venue": source(**databus.keys() | {"mode": "push"}, downloadUrl=site.url("/a.ttl")),
    }
    poll_sites(store, [source_state(store, found) for found in sources.values()], datetime.now(UTC))
    still_stalls = not stall_over.is_set()
    tick_over.set()
    assert still_stalls
    assert [bool(POLLS.get(store, name).signature) for name in sources] == [False, True]


def test_a_file_on_github_is_polled_without_its_api(store, databus, monkeypatch):
    with StandInGitHub() as github:
        for name, value in github.environment().items():
            monkeypatch.setenv(name, value)
        github.commit("a.ttl", b"<#a> a <http://schema.org/Person>.")
        keys = {"mode": "push", "downloadUrl": github.url("/raw/team/data/main/a.ttl")}
        daemon = Daemon(store, source(**databus.keys() | keys))
        github.requests.clear()
        assert (daemon.crawls_at(0), github.requests_to("/repos")) == (False, [])
        github.commit("a.ttl", b"<#b> a <http://schema.org/Person>.")
        assert daemon.crawls_at(2)


def test_sources_that_share_a_host_are_polled_in_turn_and_keep_no_other_waiting(store, site, elsewhere, monkeypatch):
    monkeypatch.setattr("artsdata_assets.scheduling.polling.POLLS_PER_TICK", 3)
    crowd = [source(**serve_season(site, 1), artifact=f"crowd-{number}") for number in range(4)]
    states = [source_state(store, found) for found in (*crowd, source(**serve_season(elsewhere, 1)))]
    now = datetime.now(UTC)
    assert poll_sites(store, states, now)[:2] == (3, 2)
    assert sorted(POLLS.by_scope(store)) == ["crowd-0", "crowd-1", "venue"]
    assert [request.path for request in site.requests] == ["/robots.txt", "/shows/"] * 2
    assert poll_sites(store, states, now)[:2] == (2, 0)


def test_a_poll_that_the_end_of_the_tick_cuts_short_keeps_its_turn(store, site, monkeypatch):
    async def signature(polled, _):
        await asyncio.sleep(0 if polled.artifact == "quick" else 60)
        return "same"

    monkeypatch.setattr("artsdata_assets.scheduling.signatures.site_signature", signature)
    monkeypatch.setattr("artsdata_assets.scheduling.signatures.SECONDS_A_TICK", 1)
    states = [source_state(store, source(page_url=site.url(), artifact=name)) for name in ("quick", "slow")]
    for expected in ({"quick": "same"}, {"quick": "same", "slow": None}):
        poll_sites(store, states, datetime.now(UTC))
        assert {name: poll.signature for name, poll in POLLS.by_scope(store).items()} == expected
