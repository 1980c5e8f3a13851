"""Guarded, polite HTTP for every address that comes from a site or from a user. Nothing here knows of events."""

from artsdata_assets.fetch.errors import FetchError
from artsdata_assets.fetch.fetcher import Fetcher, download
from artsdata_assets.fetch.policy import Policy
from artsdata_assets.fetch.reply import Reply

__all__ = ["FetchError", "Fetcher", "Policy", "Reply", "download"]
