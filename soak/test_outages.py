"""A full disk, and MongoDB going away in the middle of a run."""

import os
import resource
import shutil
import subprocess
from contextlib import ExitStack, chdir, contextmanager
from functools import partial
from pathlib import Path

import pytest

from soak.installation import lapse_leases
from soak.venue import Venue, WatchedDatabus, outcome_of
from tests.support.command import write_source
from tests.support.mongo import mongod
from tests.support.programs import free_port

ROOM_KB = (0, 16, 48, 96, 160, 256, 384, 512, 768, 1024, 1536, 2048, 4096)


@pytest.fixture
def small_disk(tmp_path):
    """The working folder, on a disk of its own if this user may mount one."""
    folder = tmp_path / "disk"
    folder.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=64m", "tmpfs", folder]
    with ExitStack() as stack:
        if subprocess.run(mount, capture_output=True).returncode == 0:
            stack.callback(subprocess.run, ["umount", "--lazy", folder], check=True)
        stack.enter_context(chdir(folder))
        yield folder


@contextmanager
def with_room_for(size, folder):
    """Yields the options of a process that can write only so much: in all, or else to any one file."""
    if not os.path.ismount(folder):
        yield {"preexec_fn": partial(resource.setrlimit, resource.RLIMIT_FSIZE, (size, size))}
        return
    ballast = folder / "ballast"
    ballast.write_bytes(bytes(shutil.disk_usage(folder).free - size))
    yield {}
    ballast.unlink()


def test_a_full_disk(small_disk, site):
    outcomes = []
    with WatchedDatabus(small_disk / "public") as databus:
        venue = Venue("venue", site, databus)
        write_source(**venue.open())
        venue.check_next_run_finishes()
        for kilobytes in ROOM_KB:
            venue.change()
            with with_room_for(kilobytes * 1024, small_disk) as options:
                outcomes.append(outcome_of(venue.start_run(**options)))
            assert min(venue.check_whole()) >= venue.edition - 1
            lapse_leases()
            venue.check_next_run_finishes()
    assert outcomes[0]["status"] == "failed"
    assert {outcome["failure_category"] for outcome in outcomes} <= {"store_error", "hosting_error", None}


def test_mongodb_going_away(site, databus, github, monkeypatch):
    port, folder, server = free_port(), Path("mongod").absolute(), ExitStack()
    folder.mkdir()

    def stopping_mongodb(route, request):
        server.close()
        return route(request) if callable(route) else route

    with server:
        address = server.enter_context(mongod(folder, port))
        monkeypatch.setenv("ARTSDATA_MONGO_URI", f"{address}artsdata?serverSelectionTimeoutMS=4000")
        venue = Venue("venue", site, databus, github)
        write_source(**venue.open())
        venue.check_next_run_finishes()
        for host, path in [(site, "/shows/20"), (github, "/repos/team/data/*"), (databus, "/databus/")]:
            venue.change()
            route = host.routes[path]
            host.routes[path] = partial(stopping_mongodb, route)
            assert outcome_of(venue.start_run())["failure_category"] == "store_error"
            host.routes[path] = route
            server.enter_context(mongod(folder, port))
            assert min(venue.check_whole()) >= venue.edition - 1
            lapse_leases()
            venue.check_next_run_finishes()
