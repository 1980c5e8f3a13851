"""What `events`, `export` and `show` share: the index, and a filter made from their options."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING

import typer

from artsdata_assets.errors import ArtsdataError, Category, SettingsError
from artsdata_assets.model.typed_days import day_option

if TYPE_CHECKING:
    from artsdata_assets.index import EventFilter, Index
    from artsdata_assets.store import Store

MANY_SOURCES = 100


@contextmanager
def store_and_index() -> Iterator[tuple["Store", "Index"]]:
    from artsdata_assets.index import open_index
    from artsdata_assets.store import open_store

    with open_store() as store, open_index(store, _explain_a_wait) as index:
        for problem in index.problems:
            typer.echo(problem, err=True)
        yield store, index


def _explain_a_wait(sources: int) -> None:
    if sources >= MANY_SOURCES:
        typer.echo(f"Adding {sources} sources to the index. The next search will be quick.", err=True)


def event_filter(
    index: "Index", text: str, sources: Sequence[str], town: str, first: str | None, last: str | None
) -> "EventFilter":
    from artsdata_assets.index import EventFilter

    first_day, last_day = day_option("--from", first), day_option("--to", last)
    if first_day and last_day and last_day < first_day:
        raise SettingsError(f"--to {last_day} is before --from {first_day}.")
    known = set(index.sources())
    artifacts = dict.fromkeys(name if name in known else _artifact(name, known) for name in sources)
    return EventFilter(text=text, sources=tuple(artifacts), town=town, first_day=first_day, last_day=last_day)


def _artifact(name: str, known: set[str]) -> str:
    """Returns the artifact of a source that is named by its file. Reading every file is slow, so it comes last."""
    from artsdata_assets.sources.catalog import load_catalog

    artifact = load_catalog().get(name).artifact
    if artifact not in known:
        raise ArtsdataError(Category.NOT_BUILT, f"{artifact} has no version yet. Start with `artsdata run {artifact}`.")
    return artifact
