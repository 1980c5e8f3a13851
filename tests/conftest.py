import os

import pytest
from hypothesis import HealthCheck, settings

from artsdata_assets.loopback import LoopbackServer
from artsdata_assets.store import open_store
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
