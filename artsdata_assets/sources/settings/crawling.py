"""Which pages are fetched, and how."""

from typing import Annotated

from pydantic import NonNegativeFloat, PositiveInt

from artsdata_assets.sources.settings.fields import CommaSeparated, Expandable, Secret, Settings, WebAddress


class CrawlSettings(Settings):
    page_url: Annotated[list[WebAddress], CommaSeparated] = []
    entity_identifier: str | None = None
    urls_are_entities: bool = False
    is_paginated: int | None = None
    offset: PositiveInt = 1
    headless: bool = False
    fetch_urls_headlessly: bool = False
    custom_user_agent: Expandable | None = None
    cloudflare_private_key: Secret | None = None
    delay: NonNegativeFloat = 0.5
    concurrency: PositiveInt = 4
    max_pages: PositiveInt | None = None

    @property
    def uses_spider(self) -> bool:
        return not (self.urls_are_entities or self.entity_identifier)
