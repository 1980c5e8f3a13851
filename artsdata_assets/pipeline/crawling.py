"""The `raw_pages` stage."""

import msgspec

from artsdata_assets.crawl.model import Page
from artsdata_assets.store import Store


def stored_pages(store: Store, artifact: str) -> list[Page]:
    return [msgspec.convert(document, Page) for document in store.read("pages", artifact)]
