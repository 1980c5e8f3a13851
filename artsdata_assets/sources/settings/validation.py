"""Which shapes the graph must fit, and what happens when it does not."""

from typing import Literal

from artsdata_assets.sources.settings.fields import Settings


class ValidationSettings(Settings):
    shacl: str | None = None
    on_violation: Literal["report", "drop", "hold"] = "report"
