import os
from uuid import uuid4

import pytest
from hypothesis import HealthCheck, settings

from artsdata_assets.demo.databus import StandInDatabus
from artsdata_assets.demo.server import LoopbackServer
from artsdata_assets.store import open_store
from tests.support.mongo import mongod
from tests.support.programs import require

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def empty_installation(tmp_path, monkeypatch):
    """Each test starts in an empty working folder, with none of the developer's variables."""
    for name in list(os.environ):
        if name.startswith(("ARTSDATA_", "DAGSTER_", "GITHUB_", "EDU_SHARING_", "SENTRY_", "OTEL_")):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def settled_files(store, monkeypatch):
    """Trusts the stamp of a file that was just written, as if some seconds had passed."""
    monkeypatch.setattr("artsdata_assets.sources.settings.file_stamps.SETTLING_SECONDS", -1)


@pytest.fixture
def site():
    with LoopbackServer() as server:
        yield server


@pytest.fixture
def elsewhere():
    """A second server, which no source names."""
    with LoopbackServer() as server:
        yield server


@pytest.fixture
def store():
    """The installation's embedded store."""
    with open_store() as store:
        yield store


@pytest.fixture(scope="session")
def chromium():
    return require("chromium")


@pytest.fixture(scope="session")
def mongo_server(tmp_path_factory):
    with mongod(tmp_path_factory.mktemp("mongod")) as address:
        yield address


@pytest.fixture
def mongo_uri(mongo_server):
    """An empty database. Mark its tests `xdist_group("mongo")`, so that they share one server."""
    return mongo_server + uuid4().hex


@pytest.fixture(params=["sqlite", pytest.param("mongo", marks=pytest.mark.xdist_group("mongo"))])
def either_store(request, monkeypatch):
    """Runs a test on each back end, as the installation's store."""
    if request.param == "mongo":
        monkeypatch.setenv("ARTSDATA_MONGO_URI", request.getfixturevalue("mongo_uri"))
    with open_store() as store:
        yield store


@pytest.fixture
def databus(tmp_path):
    with StandInDatabus(tmp_path / "public") as server:
        yield server
