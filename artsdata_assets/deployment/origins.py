"""Ties the runs that a command executes to the code location, as the UI's overview lists no other run."""

import json
from functools import partial
from typing import Any

import dagster as dg

from artsdata_assets.deployment.code_server import LOCATION

REPOSITORY = "__repository__"
"""Dagster's name for a module's `Definitions`."""


def give_origin(instance: dg.DagsterInstance, job_name: str) -> None:
    """Makes the runs that this instance creates name their job's origin. `execute_in_process` has no such argument."""
    creating = partial(instance.create_run_for_job, remote_job_origin=_origin(job_name))
    instance.create_run_for_job = creating  # type: ignore[method-assign]


def _origin(job_name: str) -> Any:
    """Returns an origin from its stored form. Its classes are private, but Dagster must go on reading old runs."""
    location = {"__class__": "RegisteredRepositoryLocationOrigin", "location_name": LOCATION}
    repository = {
        "__class__": "ExternalRepositoryOrigin",
        "repository_location_origin": location,
        "repository_name": REPOSITORY,
    }
    origin = {
        "__class__": "ExternalPipelineOrigin",
        "external_repository_origin": repository,
        "pipeline_name": job_name,
    }
    return dg.deserialize_value(json.dumps(origin))
