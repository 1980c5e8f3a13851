"""A site's own repair rules."""

from artsdata_assets.sources.settings.fields import Settings, TimeZone


class RepairSettings(Settings):
    timezone: TimeZone | None = None
    custom_sparql: str | None = None
