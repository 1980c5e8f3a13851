"""Both ends of Dagster's Celery run launcher. Needs the `celery` extra."""

import importlib
import os
import socket

from celery import Celery  # type: ignore[import-untyped]
from dagster_celery.launcher import CeleryRunLauncher
from dagster_celery.tasks import create_execute_job_task

from artsdata_assets.forking import PRELOADED


class WorkerLauncher(CeleryRunLauncher):
    @property
    def supports_check_run_worker_health(self) -> bool:
        """False, as Celery calls a dead worker's run alive, and a live one dead once Redis restarts. We use leases."""
        return False


def work(app: Celery, concurrency: int) -> None:
    """Takes runs until it is told to stop, and then finishes those that it has begun."""
    # Each run gets a process of its own, forked with the slow work of starting already done.
    importlib.import_module(PRELOADED)
    create_execute_job_task(app)
    app.conf.update(
        worker_concurrency=concurrency,
        worker_max_tasks_per_child=1,
        # A run that waits in Redis goes to the first free worker, and does not die with a busy one.
        worker_disable_prefetch=True,
        worker_redirect_stdouts=False,
        broker_connection_max_retries=None,
    )
    name = f"artsdata-{os.getpid()}@{socket.gethostname()}"
    app.worker_main(["worker", "--hostname", name, "--loglevel", "INFO", "--without-mingle", "--without-gossip"])
