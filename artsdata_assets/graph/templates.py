"""A source's template: the values that its entities inherit where the site gives none."""

from typing import Any

from msgspec import Struct, field

from artsdata_assets.graph.filling import edu_sharing
from artsdata_assets.sources.model import Source


class Template(Struct):
    values: dict[str, Any]
    """JSON-LD values by property. Only the listed properties are here."""
    languages: dict[str, str] = field(default_factory=dict)
    """The language of each property's text, where it is known."""
    unmapped: list[str] = field(default_factory=list)
    """Properties that edu-sharing lists and schema.org has no term for."""


def load_template(source: Source) -> Template | None:
    """Asks edu-sharing if that is switched on. Where both give a property, the source's own template wins."""
    own = source.template
    values = {name: own.values[name] for name in own.inherit} if own else {}
    fetched, unmapped = edu_sharing.fetch_values(source) if edu_sharing.is_enabled(source) else ({}, [])
    if not (values or fetched or unmapped):
        return None
    languages = dict.fromkeys(values, own.language) if own and own.language else {}
    return Template(fetched | values, languages, unmapped)
