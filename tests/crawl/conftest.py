from functools import partial

import pytest

from artsdata_assets.fetch import Policy


@pytest.fixture(autouse=True)
def short_backoff(monkeypatch):
    monkeypatch.setattr("artsdata_assets.crawl.session.Policy", partial(Policy, backoff=0.001))


@pytest.fixture
def public_loopback(monkeypatch):
    """Lets the second server play another organization's public site."""
    monkeypatch.setattr("artsdata_assets.fetch.transport.is_public", lambda address: address == "127.0.0.1")
