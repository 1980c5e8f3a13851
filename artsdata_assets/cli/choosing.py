"""Turns the names, files and URLs given to `artsdata run` into sources."""

from collections.abc import Mapping
from pathlib import Path

from artsdata_assets import environment
from artsdata_assets.errors import SettingsError
from artsdata_assets.pipeline.outcome import Outcome
from artsdata_assets.sources.adding import SourceAdder, source_for_url
from artsdata_assets.sources.catalog import Catalog, load_catalog
from artsdata_assets.sources.defaults import load_defaults
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.settings.fields import is_web_url
from artsdata_assets.sources.summaries import claims, clash


def choose(
    names: list[str] | None, overrides: Mapping[str, object], *, save: bool, disabled: bool = False
) -> tuple[list[Source], list[Outcome]]:
    """Returns the sources to run (without names, all), and a failed outcome for each that has a mistake."""
    catalog = load_catalog()
    if not names:
        names = [name for name, source in catalog.sources.items() if disabled or not source.disabled]
        names += catalog.broken
        if not (names or catalog.sources):
            raise SettingsError(f"There is no source in {environment.sources_folder()}/. Add one with `artsdata add`.")
    if len(names) > 1 and "artifact" in overrides:
        raise SettingsError("--artifact names one source, and cannot be given to several.")
    sources, mistakes = {}, []
    owners: dict[str, tuple[str, Source]] = {}
    for name in names:
        try:
            source = _source(name, catalog, overrides, save=save)
            for claim in claims(source):
                rival_name, rival = owners.setdefault(claim, (name, source))
                if rival != source:
                    raise SettingsError(clash(rival_name, name))
            sources[source.artifact] = source
        except SettingsError as error:
            mistakes.append(Outcome.failure(name if is_web_url(name) else Path(name).stem, error))
    return list(sources.values()), mistakes


def _source(name: str, catalog: Catalog, overrides: Mapping[str, object], *, save: bool) -> Source:
    if not is_web_url(name):
        return catalog.load(catalog.path(name), overrides)
    if save and str(overrides.get("mode")).lower() != "fetch-test":
        return catalog.load(source_for_url(name, overrides), overrides)
    if path := SourceAdder().find(name):
        return catalog.load(path, overrides)
    return load_defaults().source({"artifact": "trial", "page-url": [name], **overrides}, origin=name)
