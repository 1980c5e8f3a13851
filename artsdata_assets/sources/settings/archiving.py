"""Where copies of a source's event pages are kept."""

from artsdata_assets.sources.settings.fields import Settings


class ArchiveSettings(Settings):
    archivers: list[str] = []
