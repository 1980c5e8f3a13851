"""Everything that Dagster loads, wired in one place."""

import dagster as dg

from artsdata_assets.resources.workspace import Workspace

defs = dg.Definitions(resources={"workspace": Workspace()}, executor=dg.in_process_executor)
