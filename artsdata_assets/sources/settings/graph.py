"""What is added to a source's graph, and how much of it is kept."""

from pydantic import PositiveInt

from artsdata_assets.sources.settings.fields import Settings


class GraphSettings(Settings):
    max_events: PositiveInt | None = None
    max_places: PositiveInt | None = None
    max_organizations: PositiveInt | None = None
    max_people: PositiveInt | None = None
