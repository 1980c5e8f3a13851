import pytest

from soak.killing import Killer
from soak.venue import WatchedDatabus
from tests.conftest import (  # noqa: F401
    elsewhere,
    empty_installation,
    mongo_server,
    mongo_uri,
    site,
)
from tests.support.github import StandInGitHub

MONGO_SHARE = 1 / 3
"""Of the kills that cost a whole run. Under emulation, each takes several times as long as on SQLite."""


def pytest_addoption(parser):
    parser.addoption("--seed", type=int, default=5, help="Chooses the moments of the kills.")
    parser.addoption("--kill-share", type=float, default=1, help="Scales the number of kills in runs.")
    parser.addoption("--least-kills", type=int, default=0, help="Fails if fewer kills hit a process at work.")


@pytest.fixture
def killer(request, record_property):
    share = request.config.option.kill_share * (MONGO_SHARE if request.node.get_closest_marker("xdist_group") else 1)
    killer = Killer(f"{request.config.option.seed} {request.node.name.partition('@')[0]}", share)
    yield killer
    record_property("kills", killer.kills)
    assert killer.kills, "every process ended before its kill"


def kills_by_trial(config):
    """Reads the trials' reports, as each may have run in another process."""
    reports = (found for some in config.pluginmanager.get_plugin("terminalreporter").stats.values() for found in some)
    ended = (report for report in reports if getattr(report, "when", None) == "teardown")
    return {report.nodeid: count for report in ended for name, count in report.user_properties if name == "kills"}


def pytest_sessionfinish(session):
    is_worker = hasattr(session.config, "workerinput")
    if not is_worker and sum(kills_by_trial(session.config).values()) < session.config.option.least_kills:
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter, config):
    kills = kills_by_trial(config)
    terminalreporter.section("kills that hit a process at work")
    for trial, count in sorted(kills.items()):
        terminalreporter.line(f"{count:5} {trial}")
    terminalreporter.line(f"{sum(kills.values()):5} in all, of at least {config.option.least_kills} required")


@pytest.fixture(params=["sqlite", pytest.param("mongo", marks=pytest.mark.xdist_group("mongo"))])
def back_end(request, monkeypatch):
    """Runs a trial on each back end. It keeps no store open, as a checkpoint replaces the store's files."""
    if request.param == "mongo":
        monkeypatch.setenv("ARTSDATA_MONGO_URI", request.getfixturevalue("mongo_uri"))
    return request.param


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
