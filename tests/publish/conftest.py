from pathlib import Path

import pytest

from artsdata_assets.demo.databus import StandInDatabus
from artsdata_assets.publish import History
from tests.support.github import StandInGitHub
from tests.support.publishing import venue


@pytest.fixture
def databus():
    with StandInDatabus(Path("public")) as server:
        yield server


@pytest.fixture
def source(databus):
    return venue(databus.keys())


@pytest.fixture
def history(store):
    return History(store, "venue")


@pytest.fixture
def github(monkeypatch):
    with StandInGitHub() as server:
        for name, value in server.environment().items():
            monkeypatch.setenv(name, value)
        yield server


@pytest.fixture
def hosted(databus, github):
    """A source that is hosted on GitHub."""
    return venue(databus.keys() | github.keys(), publish_folder=None, publish_url=None)


@pytest.fixture
def waits(monkeypatch):
    """The pauses that the GitHub client asks for, none of which is taken."""
    asked = []
    monkeypatch.setattr("artsdata_assets.publish.github.sleep", asked.append)
    return asked
