"""Dagster's sensors, schedules and runs, with no daemon."""

import dagster as dg

from artsdata_assets.definitions import defs
from artsdata_assets.deployment.launch import QUIET
from artsdata_assets.resources.workspace import Workspace
from artsdata_assets.sensors.sources import source_changes


def evaluate(automation, instance, cursor=None):
    """The result of one tick."""
    resources = {"workspace": Workspace()}
    if isinstance(automation, dg.ScheduleDefinition):
        context = dg.build_schedule_context(instance, resources=resources, repository_def=defs.get_repository_def())
    else:
        context = dg.build_sensor_context(
            cursor=cursor, instance_ref=instance.get_ref(), resources=resources, definitions=defs
        )
    with context:
        return automation.evaluate_tick(context)


def tick(instance):
    """The runs that `source_changes` asks for."""
    return evaluate(source_changes, instance).run_requests


def execute(instance, job, source="venue", **tags):
    """Runs a job as the UI would launch it."""
    instance.add_dynamic_partitions("sources", [source])
    return defs.resolve_job_def(job).execute_in_process(QUIET, instance, source, raise_on_error=False, tags=tags)
