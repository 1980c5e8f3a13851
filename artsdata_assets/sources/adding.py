"""Makes sources from the URLs of sites."""

import re
from collections.abc import Iterable, Mapping
from itertools import chain, count
from pathlib import Path
from typing import Any, NamedTuple
from urllib.parse import unquote

import ada_url

from artsdata_assets import environment
from artsdata_assets.compare.urls import url_key
from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.defaults import load_defaults
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.names import slug
from artsdata_assets.sources.parsing import proper_key
from artsdata_assets.sources.settings.fields import is_web_url, split_on_commas
from artsdata_assets.sources.writing import artifact_of, existing_sources, source_path, taken_names, write_source

_BEFORE_A_URL = re.compile(r"(?<![,;\s])[,;\s]++(?=https?://|webcal://|www\.)", re.IGNORECASE)
_WITHOUT_SCHEME = re.compile(r"(?:[\w-]+\.)+[^\W\d_]{2,}(?::\d+)?(?:[/?#].*)?")


class Added(NamedTuple):
    path: Path
    is_new: bool


class Plan(NamedTuple):
    """The source that a URL has, or would get."""

    name: str
    path: Path
    source: Source | None = None
    """None if the file exists."""
    keys: Mapping[str, Any] = {}

    def write(self, comments: Iterable[str] = ()) -> Added:
        if self.source:
            write_source(self.keys, comments)
        return Added(self.path, is_new=self.source is not None)


def source_for_url(url: str, keys: Mapping[str, Any] | None = None) -> Path:
    """Returns the source file that has this URL, saved now with `keys` if there is none."""
    return SourceAdder().add(url, keys or {}).path


def urls_in(text: str) -> list[str] | None:
    """Returns the URLs that someone typed, with or without `https://`. None if the text is anything else."""
    urls = []
    for part in _BEFORE_A_URL.split(text.strip().strip(",;<>")):
        url = f"https://{part}" if _WITHOUT_SCHEME.fullmatch(part) else re.sub(r"(?i)^webcal:", "https:", part)
        if not is_web_url(url) or re.search(r"[,\s]\s|\n", url):
            return None
        urls.append(ada_url.URL(url).href)
    return urls


class SourceAdder:
    """Adds sites to the sources folder, which it reads only once."""

    def __init__(self) -> None:
        self._defaults = load_defaults()
        sources = existing_sources()
        self._names = taken_names(sources)
        self._artifacts = {path: artifact_of(path, keys) for path, keys in sources.items()}
        self._sites = {_url_keys(_page_urls(keys)): path for path, keys in reversed(sources.items())}

    def find(self, *urls: str) -> Path | None:
        return self._sites.get(_url_keys(list(urls)))

    def add(self, typed: str, keys: Mapping[str, Any], comments: Iterable[str] = ()) -> Added:
        return self.plan(typed, keys).write(comments)

    def plan(self, typed: str, keys: Mapping[str, Any]) -> Plan:
        """Returns the source that these URLs have or would get. Writes nothing, but reserves its name and site."""
        if "${" in typed:
            raise SettingsError("An address with ${NAME} cannot be added here: write it as page-url in a source file.")
        urls = urls_in(typed)
        if urls is None:
            raise SettingsError(f'"{typed}" is not a web address, such as https://venue.example/events')
        keys = {proper_key(key) or key: value for key, value in keys.items() if value not in (None, "")}
        keys.pop("page-url", None)
        name = keys.pop("artifact", None)
        existing = self.find(*urls)
        if name and (rival := self._names.get(str(name).lower())) and rival != existing:
            raise SettingsError(f'The name "{name}" is taken by {rival}: give this source another artifact.')
        if existing and (not name or str(name).lower() in self._names):
            return Plan(self._artifacts.get(existing) or existing.stem, existing)

        # A single text is split on its commas when it is read; a list is not.
        page_url = urls[0] if len(urls) == 1 and "," not in urls[0] else urls
        keys = {"artifact": name or self._free_name(urls[0]), "page-url": page_url} | keys
        if all(ada_url.URL(url).pathname.lower().endswith(".ics") for url in urls):
            keys.setdefault("urls-are-entities", True)
        source = self._defaults.source(keys, origin=ada_url.URL(urls[0]).host, folder=environment.sources_folder())
        path = source_path(source.artifact)
        self._names[source.artifact.lower()] = path
        self._sites.setdefault(_url_keys(urls), path)
        return Plan(source.artifact, path, source, keys | {"artifact": source.artifact})

    def _free_name(self, url: str) -> str:
        """Returns an unused name such as `venue-example`. A second source on a site adds its path."""
        parts = ada_url.URL(url)
        site = slug(ada_url.idna.decode(parts.hostname.removeprefix("www."))) or slug(parts.hostname) or "site"
        site += f"-{parts.port}" if parts.port else ""
        # The name is published, and a feed's path may be what opens it.
        is_plain = re.fullmatch(r"(/([^\W\d]|-|\b\d{1,4}\b)*)*(\.html?|\.php)?", path := unquote(parts.pathname))
        section = "-".join(filter(None, [site, slug(path) if is_plain else ""]))
        names = chain([site, section], (f"{section}-{number}" for number in count(2)))
        return next(name for name in names if name not in self._names)


def _page_urls(keys: Mapping[str | None, Any]) -> list[str]:
    parts = split_on_commas(keys.get("page-url"))
    return [part for part in parts if is_web_url(str(part))] if isinstance(parts, list) else []


def _url_keys(urls: list[str]) -> frozenset[str]:
    return frozenset(url_key(ada_url.URL(url).href) for url in urls)
