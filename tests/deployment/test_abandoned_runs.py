import time

import dagster as dg
import pytest
from dagster._core.events import EngineEventData
from dagster._core.test_utils import create_run_for_test

from artsdata_assets.sensors.abandoned import end_abandoned_runs
from artsdata_assets.store.leases import hold

STARTING, STARTED = dg.DagsterRunStatus.STARTING, dg.DagsterRunStatus.STARTED


@pytest.mark.parametrize(
    ("job", "source", "status", "has_process", "lease", "silence", "ended"),
    [
        ("crawl_and_publish", "venue", STARTED, True, "another", 90, True),
        ("crawl_and_publish", "venue", STARTED, True, "another", 30, False),
        ("crawl_and_publish", "venue", STARTED, True, "venue", 900, False),
        ("archive", "venue", STARTED, True, "~archive/venue", 900, False),
        ("knowledge", None, STARTED, True, "~knowledge", 900, False),
        ("knowledge", None, STARTED, True, "venue", 900, True),
        ("prune_history", None, STARTED, True, "venue", 900, False),
        ("crawl_and_publish", "venue", STARTING, False, "another", 900, False),
        ("crawl_and_publish", "venue", STARTING, True, "another", 90, False),
        ("crawl_and_publish", "venue", STARTING, True, "another", 900, True),
    ],
)
def test_only_a_run_whose_process_is_gone_is_ended(store, job, source, status, has_process, lease, silence, ended):
    with dg.DagsterInstance.ephemeral() as instance, hold(store, lease, seconds=1000):
        run = create_run_for_test(instance, job, status=status, tags={"dagster/partition": source} if source else {})
        instance.report_engine_event("Launched", run, EngineEventData.in_process(4815) if has_process else None)
        assert end_abandoned_runs(instance, store, time.time() + silence) == ended
        assert instance.get_run_by_id(run.run_id).is_failure == ended
