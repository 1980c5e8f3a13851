"""The daemon and Celery workers, each in a folder of its own, on real PostgreSQL, Redis and MongoDB servers."""

import os
import signal
import subprocess
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from unittest import mock
from uuid import uuid4

import yaml

from artsdata_assets.deployment.instance import open_instance
from tests.support.command import start
from tests.support.mongo import mongod
from tests.support.postgres import postgres
from tests.support.programs import free_port, require, serving, wait_until


@dataclass
class Machine:
    folder: Path
    process: subprocess.Popen

    @property
    def log(self):
        return (self.folder / "log").read_text()

    def kill(self):
        """Kills the process and all that it has started, as a power cut would."""
        with suppress(ProcessLookupError):
            os.killpg(self.process.pid, signal.SIGKILL)
        self.process.wait()


@dataclass
class Cluster:
    daemon: Machine
    workers: list[Machine]
    instance: object
    """Dagster's history, as every machine sees it."""
    variables: dict = field(repr=False)

    def add_source(self, name, **keys):
        """Only the daemon has the file."""
        draft = self.daemon.folder / f"{name}.yml"
        draft.write_text(yaml.safe_dump({"delay": 0, "schedule": "0 0 29 2 *"} | keys))
        draft.rename(self.daemon.folder / "sources" / draft.name)

    def runs(self, name):
        """A source's runs, oldest first."""
        return [run for run in self.instance.get_runs(ascending=True) if run.tags.get("dagster/partition") == name]


@contextmanager
def cluster(folder, workers=2, concurrency=1, **variables):
    """Yields once every worker is ready. `variables` are set on each machine."""
    with ExitStack() as stack:
        (folder / "mongod").mkdir(parents=True)
        variables = {
            "ARTSDATA_MONGO_URI": stack.enter_context(mongod(folder / "mongod")) + "artsdata",
            "ARTSDATA_POSTGRES_URL": stack.enter_context(postgres()),
            "ARTSDATA_REDIS_URL": stack.enter_context(redis(folder)),
            "ARTSDATA_SENSOR_SECONDS": "3",
        } | variables
        (folder / "daemon/sources").mkdir(parents=True)
        daemon = stack.enter_context(_machine(folder / "daemon", variables, "daemon"))
        machines = [
            stack.enter_context(_machine(folder / f"worker-{n}", variables, "worker", "--concurrency", concurrency))
            for n in range(workers)
        ]
        wait_until(lambda: _says(daemon, "SensorDaemon") and all(_says(worker, "ready.") for worker in machines), 300)
        stack.enter_context(mock.patch.dict(os.environ, variables, ARTSDATA_HOME=str(folder / "observer")))
        yield Cluster(daemon, machines, stack.enter_context(open_instance()), variables)


@contextmanager
def redis(folder):
    port, password = free_port(), uuid4().hex
    options = ["--bind", "127.0.0.1", "--port", port, "--requirepass", password, "--save", "", "--dir", folder]
    with serving([require("redis-server"), *options], port):
        yield f"redis://:{password}@127.0.0.1:{port}/0"


@contextmanager
def _machine(folder, variables, *words):
    folder.mkdir(exist_ok=True)
    with (folder / "log").open("w") as log:
        environment = os.environ | variables | {"ARTSDATA_HOME": str(folder / "home")}
        machine = Machine(folder, start(*words, cwd=folder, env=environment, stdout=log, stderr=log, process_group=0))
    try:
        yield machine
    finally:
        machine.process.terminate()
        with suppress(subprocess.TimeoutExpired):
            machine.process.wait(20)
        machine.kill()


def _says(machine, words):
    assert machine.process.poll() is None, machine.log
    return words in machine.log
