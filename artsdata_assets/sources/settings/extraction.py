"""How data is read from pages that lack markup."""

from typing import Any

from artsdata_assets.sources.settings.fields import Settings


class ExtractionSettings(Settings):
    html_extract_config: Any = None
