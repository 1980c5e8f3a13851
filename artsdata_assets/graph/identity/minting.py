"""The form of the ids that are minted for things with none of their own. It must never change."""

from artsdata_assets.digests import digest

NO_SITE = "https://site.invalid"
"""Stands for the site of a source that has none, or where ids are not published."""


def minted_prefix(site: str) -> str:
    return f"{site}/genid/"


def minted_id(site: str, *facts: str) -> str:
    return minted_prefix(site) + short_hash(*facts)


def short_hash(*facts: str) -> str:
    return digest("\n".join(facts).encode())[:16]
