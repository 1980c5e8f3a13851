"""Deleting the blobs that a source no longer needs. Its versions and durable values are always needed."""

from artsdata_assets.pipeline.durable_state import stored_pages
from artsdata_assets.pipeline.run import Run
from artsdata_assets.store.durable import DURABLE_BLOBS


def prune(run: Run) -> None:
    store, artifact = run.store, run.source.artifact
    # Listed first, and then confirmed: whatever a run that took over has written is not on the list.
    unused = {name for _, name in store.blob_names(artifact)}
    unused -= run.history.blobs() | set(DURABLE_BLOBS.in_scope(store, artifact).values())
    unused -= {name for page in stored_pages(store, artifact) for name in page.blobs}
    unused -= {name for result in run.results.values() for name in result.blobs.values()}
    run.lease.confirm()
    store.delete_blobs(artifact, unused)
