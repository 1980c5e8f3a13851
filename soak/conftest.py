import pytest

from soak.venue import WatchedDatabus
from tests.conftest import (  # noqa: F401
    either_store,
    elsewhere,
    empty_installation,
    mongo_server,
    mongo_uri,
    site,
)
from tests.support.github import StandInGitHub


@pytest.fixture
def databus(tmp_path):
    with WatchedDatabus(tmp_path / "public") as server:
        yield server


@pytest.fixture
def github(monkeypatch):
    with StandInGitHub() as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        yield server
