"""Everything that Dagster loads, wired in one place."""

import warnings

import dagster as dg

from artsdata_assets import jobs
from artsdata_assets.assets import archive, desk, knowledge, source
from artsdata_assets.assets.health import no_source_needs_attention, source_health
from artsdata_assets.forking import fork_dagsters_runs
from artsdata_assets.garbage import collect_garbage_rarely
from artsdata_assets.resources.source_run import SourceRun
from artsdata_assets.resources.workspace import Workspace
from artsdata_assets.sensors.abandoned import abandoned_runs
from artsdata_assets.sensors.archive import archiving_due
from artsdata_assets.sensors.desk import desk_requests
from artsdata_assets.sensors.health import health_and_alerts
from artsdata_assets.sensors.housekeeping import nightly_pruning
from artsdata_assets.sensors.knowledge import knowledge_sensor
from artsdata_assets.sensors.sources import site_changes, source_changes, source_schedules

# Dagster sets off this warning itself, as it copies a sensor whose jobs need resources.
warnings.filterwarnings("ignore", "Parameter `owners` of initializer `SensorDefinition", dg.BetaWarning)
# The processes that Dagster starts, for sensors and for runs, enter the package here.
collect_garbage_rarely()
fork_dagsters_runs()

workspace = Workspace()

defs = dg.Definitions(
    assets=[*source.ASSETS, archive.archived_pages, *knowledge.ASSETS, source_health],
    asset_checks=[no_source_needs_attention],
    jobs=[
        jobs.crawl_and_publish,
        jobs.rebuild,
        jobs.release_held_version,
        desk.roll_back,
        desk.preview_site,
        archive.JOB,
        knowledge.JOB,
    ],
    schedules=[source_schedules, nightly_pruning],
    sensors=[
        source_changes,
        site_changes,
        desk_requests,
        health_and_alerts,
        abandoned_runs,
        archiving_due,
        knowledge_sensor,
    ],
    resources={"workspace": workspace, "run": SourceRun(workspace=workspace)},
    # A process for each asset would take ten times as long as the assets do.
    executor=dg.in_process_executor,
)
