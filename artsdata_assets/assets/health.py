"""The health of every source, in one place."""

from typing import Any

import dagster as dg

from artsdata_assets.assets.metadata import table
from artsdata_assets.operations.health import SourceStatus, statuses
from artsdata_assets.resources.workspace import Workspace

MAX_ROWS = 500


@dg.asset(group_name="operations")
def source_health(workspace: Workspace) -> dg.MaterializeResult[None]:
    """Each source's last success, events, score, trend and the reason it needs attention, worst first."""
    return dg.MaterializeResult(metadata=health_metadata(statuses(workspace.store, workspace.catalog())))


def health_metadata(current: list[SourceStatus]) -> dict[str, Any]:
    return {
        "needing attention": sum(status.needs_attention for status in current),
        "sources": len(current),
        "events": sum(status.events or 0 for status in current),
        "worst first": table([status.cells() for status in current[:MAX_ROWS]]),
    }
