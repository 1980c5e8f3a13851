"""Expected failures, as Dagster shows them."""

from collections.abc import Iterator
from contextlib import contextmanager

import dagster as dg

from artsdata_assets.errors import ArtsdataError


@contextmanager
def explained() -> Iterator[None]:
    """Turns an `ArtsdataError` into a failure that shows its sentence, and that Dagster does not retry."""
    try:
        yield
    except ArtsdataError as error:
        # Dagster stores every exception in the chain, and a library's may quote a secret URL.
        error.__cause__ = error.__context__ = None
        raise dg.Failure(str(error), {"category": error.category.value}, allow_retries=False) from error
