"""How a source enters the knowledge graph."""

from artsdata_assets.sources.settings.fields import Settings


class KnowledgeSettings(Settings):
    shex: str | None = None
