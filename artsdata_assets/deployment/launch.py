"""Running a job from the command line, as a run that the UI shows."""

from collections.abc import Mapping
from typing import Any

import dagster as dg

from artsdata_assets.assets.partitions import PARTITIONS_NAME
from artsdata_assets.definitions import defs
from artsdata_assets.deployment.instance import history_explained, open_instance
from artsdata_assets.deployment.origins import give_origin
from artsdata_assets.errors import ArtsdataError
from artsdata_assets.resources.tags import REASON_TAG

QUIET = {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}


def execute(
    job: Any, *, partition: str | None = None, resources: Mapping[str, object] | None = None
) -> dg.ExecuteInProcessResult:
    """Runs a job in this process. Raises the `ArtsdataError` that made it fail, if one did."""
    with history_explained(), open_instance() as instance:
        give_origin(instance, job.name)
        if partition:
            instance.add_dynamic_partitions(PARTITIONS_NAME, [partition])
        try:
            return defs.resolve_job_def(job.name).execute_in_process(
                QUIET, instance, partition, tags={REASON_TAG: "command line"}, resources=resources
            )
        except dg.DagsterExecutionInterruptedError:
            raise KeyboardInterrupt from None
        except dg.Failure as failure:
            if isinstance(failure.__cause__, ArtsdataError):
                raise failure.__cause__ from None
            raise
