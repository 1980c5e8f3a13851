"""The output file and hosted copies on this machine's disk."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.files import write_atomically


def read_if_present(path: Path) -> bytes | None:
    with _explained(path):
        return path.read_bytes() if path.is_file() else None


def ensure_file(path: Path, data: bytes) -> None:
    """Leaves the file alone when it is right already, so that its date tells when the data changed."""
    if read_if_present(path) != data:
        with _explained(path):
            write_atomically(path, data)


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise ArtsdataError(
            Category.HOSTING_ERROR,
            f"{path} cannot be used: {error.strerror}. Check the disk's free space and the folder's permissions, "
            "then run again. The last good version is safe in the store.",
        ) from error
