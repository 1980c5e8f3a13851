"""Dagster's queue with no daemon: the desk's sensor is evaluated, and its runs are executed in this process."""

import os
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from artsdata_assets.definitions import defs
from artsdata_assets.deployment.instance import open_instance
from artsdata_assets.deployment.launch import QUIET
from artsdata_assets.sensors.desk import desk_requests
from tests.support.automation import evaluate


def run_queue():
    """Runs all that was asked for, and returns the runs."""
    with ThreadPoolExecutor() as pool:  # Playwright's event loop may hold this thread.
        return pool.submit(_run_queue).result()


def _run_queue():
    runs = []
    with mock.patch.dict(os.environ), open_instance() as instance:
        while requests := evaluate(desk_requests, instance).run_requests:
            for request in requests:
                result = defs.resolve_job_def(request.job_name).execute_in_process(
                    QUIET | request.run_config, instance, request.partition_key, raise_on_error=False, tags=request.tags
                )
                runs.append(result.dagster_run)
    return runs
