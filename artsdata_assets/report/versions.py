"""Compares stored versions, for `artsdata diff` and the desk."""

from datetime import date

from artsdata_assets.errors import ArtsdataError, Category, SettingsError
from artsdata_assets.model.departures import Departure
from artsdata_assets.model.typed_days import typed_day
from artsdata_assets.publish import History, Version
from artsdata_assets.report.changes import Changes, compare
from artsdata_assets.report.departures import Departures
from artsdata_assets.sources.model import Source
from artsdata_assets.store import Store

VERSIONS_LISTED = 10


def compare_versions(store: Store, source: Source, old: str | None, new: str | None) -> tuple[str | None, str, Changes]:
    """Returns the two versions' names, and their changes. A first version is compared with nothing."""
    history = History(store, source.artifact)
    versions = history.versions()
    if not versions:
        name = source.artifact
        raise ArtsdataError(Category.NOT_BUILT, f"{name} has no version yet. Start with `artsdata run {name}`.")
    after = _find(history, new) if new else versions[-1]
    before = _find(history, old) if old else next((v for v in reversed(versions) if v.number < after.number), None)
    changes = changes_between(history, before, after, source.report_language, source.today())
    return before.name if before else None, after.name, changes


def changes_between(history: History, before: Version | None, after: Version, language: str, today: date) -> Changes:
    """Returns the changes, with the reasons for departures that the versions in between recorded."""
    versions = history.versions()
    old_graph, new_graph = history.graph(before) if before else {}, history.graph(after)
    steps = [version for version in versions if before and before.number < version.number <= after.number]
    recorded = {key: why for version in steps for key, why in history.departures(version).items()}
    has_rollback = any(_is_rollback(version, versions) for version in steps)
    # Read backwards in time, an event that is "gone" had not been announced yet.
    evident = Departures(old_graph, new_graph, after.saved.date()) if steps else None

    def why_gone(event_id: str) -> Departure:
        if event_id in recorded:
            return recorded[event_id]
        if has_rollback:
            return Departure("rolled-back")
        return evident.of(event_id) if evident else Departure("unknown")

    return compare(old_graph, new_graph, language, today=today, why_gone=why_gone)


def _is_rollback(version: Version, versions: list[Version]) -> bool:
    before = (other for other in versions if other.number == version.number - 1)
    return bool(version.restores) and any(other.digest != version.digest for other in before)


def _find(history: History, name_or_day: str) -> Version:
    if version := history.named(name_or_day):
        return version
    if (day := typed_day(name_or_day)) and (version := history.as_of(day)):
        return version
    latest = ", ".join(version.name for version in history.versions()[-VERSIONS_LISTED:])
    raise SettingsError(f'"{name_or_day}" is neither a version nor a day that had one. The latest are {latest}.')
