"""Rendering pages in Chromium, which has no network of its own: the crawl's fetcher makes every request for it."""

from artsdata_assets.crawl.browser.chromium import Browser, find_chromium
from artsdata_assets.crawl.browser.tab import Tab

__all__ = ["Browser", "Tab", "find_chromium"]
