import pytest

from tests.support.archives import ArchiveOrgStandIn, Clock, PermaStandIn


@pytest.fixture(autouse=True)
def wayback(monkeypatch):
    with ArchiveOrgStandIn(monkeypatch) as server:
        yield server


@pytest.fixture(autouse=True)
def perma(monkeypatch):
    with PermaStandIn(monkeypatch) as server:
        yield server


@pytest.fixture
def clock():
    return Clock()
