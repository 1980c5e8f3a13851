"""The names that a site gives itself, in its tags, its markup and its host."""

import re
from collections.abc import Sequence

from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.text import letters
from artsdata_assets.compare.urls import host_of, url_key
from artsdata_assets.model.entities import literals
from artsdata_assets.model.graph import Entity, Link, RepairedPage
from artsdata_assets.repairs.text import plain

GAP = re.compile(r" ?(?:\|+|::) ?| [-–—/@~•·»]+ |[–—]| ?: ")
"""What sets a site's name apart from a title or from its slogan."""
_NAMING_TAGS = ("og:site_name", "application-name")
_SECTIONS = {"en", "fr", "co", "qc", "on", "bc", "events", "tickets", "calendar", "agenda", "live"}
"""Labels of a host that name no site."""


class OwnNames:
    """Tells whether a text is one of them, in any spelling."""

    def __init__(self, pages: Sequence[RepairedPage]) -> None:
        stated = {name for page in pages for name in (*page.site_names, *map(page.tags.get, _NAMING_TAGS)) if name}
        owners = (entity for page in pages for entity in page.entities if _is_owner(entity, page))
        stated |= {name.text for owner in owners for name in literals(owner, "name")}
        names = {plain(text)[0] for text in stated}
        self._keys = {compact_key(part) for name in names for part in (name, GAP.split(name)[0])}
        for host in {host_of(page.url) for page in pages}:
            self._keys |= {letters(host), *map(letters, host.split(".")[:-1])} - _SECTIONS
        self._keys.discard("")

    def __contains__(self, text: str) -> bool:
        return compact_key(text) in self._keys or letters(text) in self._keys


def compact_key(name: str) -> str:
    """Returns a name's key without its spaces, as a host would spell it."""
    return letters(name_key(name))


def _is_owner(entity: Entity, page: RepairedPage) -> bool:
    """Returns whether an entity is an organization or a place whose `url` is the site's home page."""
    urls = (url_key(url.iri) for url in entity.properties.get("url", ()) if isinstance(url, Link))
    return entity.family in ("Organization", "Place") and host_of(page.url) in urls
