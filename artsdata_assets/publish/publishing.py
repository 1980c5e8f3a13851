"""Hosting and registering the last good version, once."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from typing import Literal

from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.publish.history import History, Version
from artsdata_assets.publish.hosts import host_of
from artsdata_assets.publish.pushed import check_still_served
from artsdata_assets.publish.registering import register
from artsdata_assets.publish.saving import fits_mode, is_outdated, reissue
from artsdata_assets.sources.model import Source
from artsdata_assets.store import Store
from artsdata_assets.store.leases import Lease

JUST_DOWNLOADED = timedelta(minutes=5)


@dataclass(frozen=True)
class Publication:
    status: Literal["published", "unchanged", "saved"]
    """`saved` is for a new version of a source that does not register."""
    version: Version


def publish(store: Store, source: Source, lease: Lease) -> Publication:
    history = History(store, source.artifact)
    version = _last_good(history, source)
    host = host_of(source)
    outdated = is_outdated(version, source)
    if version.finished and not outdated:
        if host:
            host.mend(version, history, lease)
        return Publication("unchanged", version)
    if version.origin_url and datetime.now(UTC) - version.saved > JUST_DOWNLOADED:
        check_still_served(version)
    if outdated:
        version = reissue(history, source, version, lease)
    if host and version.download_url:
        host.mend(version, history, lease)
    else:
        address = host.put(version, history.file(version), lease) if host else version.origin_url
        version = history.record(replace(version, download_url=address))
    if source.registers:
        version = register(store, source, version, lease)
    return Publication("published" if source.registers else "saved", history.record(replace(version, finished=True)))


def _last_good(history: History, source: Source) -> Version:
    version = history.last_good()
    if version is None or not fits_mode(version, source):
        raise ArtsdataError(
            Category.NOT_BUILT,
            f"{source.artifact} has no good version to publish in mode {source.mode} yet. "
            f"Run `artsdata run {source.artifact}` first.",
        )
    return version
