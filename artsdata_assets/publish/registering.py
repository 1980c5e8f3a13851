"""Getting a hosted version onto the Databus exactly once, though a reply can be lost."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace

from artsdata_assets.errors import ArtsdataError
from artsdata_assets.publish.databus import Databus, DuplicateVersion, NotRegistered, account_in
from artsdata_assets.publish.history import History, Version, last_good_versions
from artsdata_assets.publish.naming import name_taken
from artsdata_assets.sources.model import Source
from artsdata_assets.store import Store
from artsdata_assets.store.leases import Lease

# The account of Artsdata's own pipelines. Asking under a wrong one only makes us send the same version again.
USUAL_ACCOUNT = "culture-creates"


def register(store: Store, source: Source, version: Version, lease: Lease) -> Version:
    """Returns the version as registered, for the caller to record."""
    history = History(store, source.artifact)
    databus = Databus(source, lambda: _account(store, source))
    maybe_there = version.sent
    if maybe_there and databus.latest(version.name):
        return replace(version, registered=True)
    if not maybe_there and _was_registered_elsewhere(databus, history, source, version):
        return replace(version, sent=True, registered=True)
    lease.confirm()
    # Recorded first, so that a run that is killed while it waits leaves the next one a reason to ask.
    version = history.record(replace(version, sent=True))
    try:
        return replace(version, registered=True, dataset=databus.register(version))
    except NotRegistered as refusal:
        if maybe_there and isinstance(refusal, DuplicateVersion):
            return replace(version, registered=True)
        history.record(replace(version, sent=maybe_there))
        raise
    except ArtsdataError:
        with suppress(ArtsdataError):
            if databus.latest(version.name):
                return replace(version, registered=True)
        raise


def _was_registered_elsewhere(databus: Databus, history: History, source: Source, version: Version) -> bool:
    """Returns whether another installation registered this file under its fixed name. Raises if it was another file."""
    if not version.fixed_name or any(v.name == version.name and v.sent for v in history.versions()):
        return False
    listing = databus.latest(version.name)
    if listing and version.download_url not in listing.values():
        raise name_taken(version.name, "is already on the Databus")
    return listing is not None


def _account(store: Store, source: Source) -> str:
    """Returns the publisher's account, which the Databus shows only in the IRIs of its replies."""
    return (
        source.databus_account
        or _first_account(reversed(History(store, source.artifact).versions()))
        or _first_account(last_good_versions(store).values())
        or USUAL_ACCOUNT
    )


def _first_account(versions: Iterable[Version]) -> str | None:
    return next(filter(None, (account_in(version.dataset or "") for version in versions)), None)
