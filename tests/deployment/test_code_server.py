"""`artsdata daemon`: its lasting code server, and the runs that are forked for it."""

import os
import signal
import subprocess
import sys
import threading
from pathlib import Path

import dagster as dg
import pytest

from artsdata_assets.demo.server import Response
from artsdata_assets.deployment.instance import open_instance
from artsdata_assets.scheduling import requests
from tests.support.command import start, write_source
from tests.support.programs import wait_until

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It reads /proc")
PATIENCE_SECONDS = 120


def ancestors(pid):
    """Each process from this one up, with its command line."""
    while pid > 1:
        yield pid, Path(f"/proc/{pid}/cmdline").read_text().replace("\0", " ")
        pid = int(Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[1])


def is_alive(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


@pytest.mark.parametrize("certificates", ["", "missing.pem"])
def test_preloading_leaves_no_thread_for_a_fork_to_lose(certificates, monkeypatch):
    monkeypatch.setenv("SSL_CERT_FILE", certificates)
    program = "import os, artsdata_assets.preloaded; print(len(os.listdir('/proc/self/task')))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "1\n"


def test_a_run_is_forked_and_can_be_ended_and_the_server_lasts_as_long_as_the_daemon(site, store, monkeypatch):
    monkeypatch.setenv("DAGSTER_HOME", "")
    reached, released = threading.Event(), threading.Event()
    site.routes["/"] = lambda request: (reached.set(), released.wait(PATIENCE_SECONDS), Response(b""))[-1]
    write_source(page_url=site.url(), disabled=True)

    def begin_a_run():
        reached.clear()
        requests.ask(store, "venue", "crawl")
        assert reached.wait(PATIENCE_SECONDS)
        [run] = instance.get_runs(limit=1)
        events = (entry.dagster_event for entry in instance.all_logs(run.run_id, dg.DagsterEventType.RUN_START))
        return run.run_id, list(ancestors(next(events).pid))[:4]

    with open_instance() as instance, start("daemon", stdout=subprocess.DEVNULL) as daemon:
        try:
            run_id, [_, (_, forker), (server, _), _] = begin_a_run()
            assert "forkserver" in forker
            assert instance.run_launcher.terminate(run_id)
            wait_until(lambda: requests.requests_of(store, "venue")[0].state == "failed", PATIENCE_SECONDS, pause=0.5)
            assert instance.get_run_by_id(run_id).status is dg.DagsterRunStatus.CANCELED

            os.kill(server, signal.SIGKILL)
            run_id, [(worker, _), *others] = begin_a_run()
            os.kill(worker, signal.SIGKILL)
            wait_until(lambda: instance.get_run_by_id(run_id).is_failure, PATIENCE_SECONDS, pause=0.5)
        finally:
            daemon.kill()
            released.set()
    wait_until(lambda: not any(is_alive(pid) for pid, _ in others), PATIENCE_SECONDS)
