"""The daily digest, on a webhook."""

import json
from datetime import UTC, datetime

import pytest

from artsdata_assets.inbox.digest import send_digest
from tests.support.inbox import shows
from tests.support.venue import Venue


@pytest.fixture
def hook(elsewhere, monkeypatch):
    monkeypatch.setenv("ARTSDATA_ALERT_WEBHOOK", elsewhere.url("/hook"))
    monkeypatch.setenv("ARTSDATA_DIGEST_AT", "7:30 America/Toronto")
    elsewhere.routes["/hook"] = "ok"
    return elsewhere


def digests(store, hook, day, hour=12):
    hook.requests.clear()
    assert send_digest(store, datetime(2044, 5, day, hour, tzinfo=UTC)) == []
    return [json.loads(request.body) for request in hook.requests]


def test_each_item_is_told_once_at_the_hour_and_a_quiet_day_sends_nothing(store, site, hook):
    hall = Venue(store, site, schedule="never").crawl(*shows(2, location="Grange Verte"))
    assert digests(store, hook, 1, hour=11) == []
    [first] = digests(store, hook, 1)
    assert "Grange Verte" in first["text"]

    hall.crawl(*shows(3, location="Grange Verte"), *shows(1, 3, location="Le Goéland"), *shows(1, 4))
    assert digests(store, hook, 1, hour=20) == []
    [second] = digests(store, hook, 2)
    assert [item["message"] for item in second["items"]] == ["The venue “Le Goéland” has no address."]
    assert digests(store, hook, 3) == []


def test_one_that_was_not_sent_is_tried_again_in_the_chosen_language(store, site, hook, monkeypatch):
    monkeypatch.setenv("ARTSDATA_DIGEST_LANGUAGE", "fr-CA")
    Venue(store, site, schedule="never").crawl(*shows(2, location="Grange Verte"))
    del hook.routes["/hook"]
    assert "404" in send_digest(store, datetime(2044, 5, 1, 12, tzinfo=UTC))[0]
    hook.routes["/hook"] = "ok"
    assert "2 événements" in digests(store, hook, 1)[0]["text"]


@pytest.mark.parametrize(("setting", "problems"), [("", 0), ("morning", 1), ("7:30 Nowhere/Land", 1), ("25:00", 1)])
def test_without_a_sound_hour_nothing_is_sent(store, site, hook, monkeypatch, setting, problems):
    monkeypatch.setenv("ARTSDATA_DIGEST_AT", setting)
    Venue(store, site).crawl(*shows(1, location=None))
    assert (len(send_digest(store, datetime(2044, 5, 1, 23, tzinfo=UTC))), hook.requests) == (problems, [])
