"""The sources of an installation. Each is parsed when it is first asked for."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any

from artsdata_assets import environment
from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.defaults import Defaults, load_defaults
from artsdata_assets.sources.folder import DEFAULTS_NAMES, SUFFIXES
from artsdata_assets.sources.loading import load_source
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.names import name_of_file
from artsdata_assets.sources.parsing import parse_source
from artsdata_assets.sources.settings.fields import suggestion
from artsdata_assets.sources.summaries import SourceList, claims, clash, list_sources

__all__ = ["Catalog", "load_catalog", "load_source", "parse_source"]


class Catalog:
    def __init__(self, listed: SourceList) -> None:
        self._listed, self._folder = listed, environment.sources_folder()
        self.summaries = listed.summaries
        """By artifact. Prefer them to `sources` when looking at every source."""
        self.broken = listed.broken
        """What is wrong, by file name."""
        self.is_all_paused = listed.is_all_paused

    @property
    def sources(self) -> Mapping[str, Source]:
        return _ParsedOnDemand(self)

    @cached_property
    def paths(self) -> dict[str, Path]:
        return {name: self._folder / file for name, file in self._listed.files.items()}

    @property
    def has_broken_defaults(self) -> bool:
        return DEFAULTS_NAMES[0] in self.broken

    def get(self, name: str) -> Source:
        """Returns a source by its artifact, by its file's name, or by the path of a YAML file."""
        return self._source(name) if name in self.summaries else self.load(self.path(name))

    def mistake_in(self, name: str) -> str | None:
        """Returns what is wrong with the broken file that has this name, or that would give it to its source."""
        files = (file for file in self.broken if name in (Path(file).stem, name_of_file(file)))
        return None if name in self.summaries else next(map(self.broken.get, files), None)

    def path(self, name: str) -> Path:
        if self.has_broken_defaults:
            raise SettingsError(self.broken[DEFAULTS_NAMES[0]])
        if name in self.summaries:
            return self._folder / self._listed.files[name]
        is_file = name.lower().endswith(SUFFIXES) and Path(name).is_file()
        for path in [*self.paths.values(), *(self._folder / file for file in self.broken)]:
            if path.resolve() == Path(name).resolve() if is_file else name in (path.stem, path.name):
                if path.name in self.broken:
                    raise SettingsError(self.broken[path.name])
                return path
        if is_file:
            return Path(name)
        raise SettingsError(f'There is no source "{name}" in {self._folder}/.{suggestion(name, self.summaries)}')

    def load(self, path: Path, overrides: Mapping[str, Any] | None = None) -> Source:
        """Loads a file, and refuses it if another source has its name or its output file.

        A file from outside the folder may have a source's name if it also has that source's pages.
        """
        source, owners = load_source(path, overrides, self._defaults), self._listed.owners
        for rival in filter(None, map(owners.get, claims(source))):
            is_namesake = rival == owners.get(source.artifact.casefold())
            if self._folder / rival != path and not (is_namesake and self._has_same_pages(source)):
                raise SettingsError(clash(self._folder / rival, path))
        return source

    def _has_same_pages(self, source: Source) -> bool:
        known = self.sources.get(source.artifact)
        return known is not None and (known.page_url, known.download_url) == (source.page_url, source.download_url)

    @cached_property
    def _defaults(self) -> Defaults:
        return load_defaults()

    def _source(self, name: str) -> Source:
        revision, parsed = self.summaries[name].revision, self._listed.parsed
        if revision not in parsed:
            source = load_source(self.path(name), defaults=self._defaults)
            if source.artifact != name:
                raise SettingsError(f"{self.path(name)} was edited while it was being read. Try again.")
            parsed[revision] = source
        return parsed[revision]


class _ParsedOnDemand(Mapping[str, Source]):
    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    def __getitem__(self, name: str) -> Source:
        return self._catalog._source(name)

    def __contains__(self, name: object) -> bool:
        return name in self._catalog.summaries

    def __iter__(self) -> Iterator[str]:
        return iter(self._catalog.summaries)

    def __len__(self) -> int:
        return len(self._catalog.summaries)


def load_catalog() -> Catalog:
    return Catalog(list_sources())
