"""What is added to a source's graph, and how much of it is kept."""

import re
from datetime import datetime
from itertools import pairwise
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    NonNegativeInt,
    PositiveInt,
    ValidationInfo,
    model_validator,
)

from artsdata_assets.compare.authorities import IDENTIFIER_URL, identifier_at, written_identifier
from artsdata_assets.compare.text import letters
from artsdata_assets.sources.settings.fields import (
    CommaSeparated,
    Section,
    Settings,
    WebUrl,
    find_file,
    is_web_url,
    must_match,
    suggestion,
)
from artsdata_assets.sources.settings.text import read_yaml
from artsdata_assets.vocabulary import DOMAINS, RANGES, bare, is_a

_IRI = re.compile(r"(?!wd:|adr:|isni:)[A-Za-z][\w+.-]*:\S+")


def _property_name(name: str) -> str:
    """Returns the schema.org property for any spelling (`in-language`, `schema:inLanguage`), or a full IRI."""
    written = bare(name)
    if is_web_url(written):
        return written
    key = letters(written)
    if term := next((term for term in DOMAINS if term.casefold() == key), None):
        return term
    raise ValueError(f'"{name}" is not a schema.org property.{suggestion(written, DOMAINS)}')


def steps_of(path: str) -> tuple[str, ...]:
    """Returns the properties of a path such as `address.postalCode`. Another vocabulary's IRI is one property."""
    return (path,) if "://" in path else tuple(path.split("."))


def property_path(path: str) -> str:
    """Returns a path as schema.org spells it. Raises `ValueError` if a step cannot follow the one before."""
    names = [_property_name(step) for step in steps_of(bare(path))]
    for name, inner in pairwise(names):
        kinds = (kind for kind in RANGES.get(name, ()) if is_a([kind], "Thing"))
        if not any(is_a([kind], domain) or is_a([domain], kind) for kind in kinds for domain in DOMAINS[inner]):
            raise ValueError(f'"{name}" has no part "{inner}".')
    return ".".join(names)


def _reference(text: str) -> str:
    if not (identifier := written_identifier(text)) and (IDENTIFIER_URL.match(text) or not _IRI.fullmatch(text)):
        raise ValueError(f'"{text}" is neither an id nor a valid identifier such as K11-000 or Q42')
    return identifier or text


References = Annotated[
    list[Annotated[str, AfterValidator(_reference)]], BeforeValidator(lambda v: [v] if isinstance(v, str) else v)
]
PropertyPath = Annotated[str, AfterValidator(property_path)]
PropertyName = Annotated[str, AfterValidator(_property_name)]
PropertyValues = dict[PropertyName, Any]
LANGUAGE_TAG = re.compile(r"^[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8})*$")
Language = Annotated[str, must_match(LANGUAGE_TAG, "is not a language code, such as fr or en-CA")]


class TemplateSettings(Section):
    inherit: Annotated[list[PropertyName], CommaSeparated, Field(min_length=1)]
    """The properties that fill gaps. No other value is used."""
    values: PropertyValues
    """Values by property, written as in JSON-LD."""
    language: Language | None = None
    """The language of the text in `values`."""

    @model_validator(mode="after")
    def _has_every_value(self) -> Self:
        if missing := [name for name in self.inherit if self.values.get(name) in (None, "", [], {})]:
            raise ValueError(f'"inherit" lists {", ".join(missing)}, which "values" does not give')
        return self


def _shared_template(name: Any, info: ValidationInfo) -> Any:
    if not isinstance(name, str):
        return name
    candidates = (f"templates/{name}.yml", f"templates/{name}.yaml", f"templates/{name}", name)
    path = next(filter(None, (find_file(candidate, info) for candidate in candidates)), None)
    if path is None:
        raise ValueError(f'there is no file "{candidates[0]}" beside the source file or in the working folder')
    keys = read_yaml(path)
    if not isinstance(keys, dict):
        raise ValueError(f'{path} must hold the keys "inherit" and "values"')
    return keys


class EduSharingSettings(Section):
    enabled: bool = True
    """Whether this source's template is fetched, whatever the environment says."""
    name: str | None = None
    """The crawler's name in edu-sharing, if it is not the artifact."""
    url: WebUrl | None = None
    """The repository's URL, if it is not the one in the environment."""
    repository: str = "-home-"
    """The first part of the search route."""
    metadata_set: str = "mds_oeh"
    """The second part of the search route."""
    query: str = "wlo_crawler_element"
    """The third part of the search route."""
    publisher_as_organizer: bool = False
    """Whether the template's publisher also organizes the source's events."""


def _switch_as_keys(value: Any) -> Any:
    return {"enabled": value} if isinstance(value, str | bool) else value


class Override(Section):
    id: str | None = None
    """The entity's id in the output file."""
    page: WebUrl | None = None
    """The page that states the entity."""
    name: str | None = None
    """With `page`: the entity's name on the site, when the page states several."""
    layout: str | None = None
    """With `keep`: the layout of the suggested events to publish."""
    home_venue: dict[str, Any] = {}
    """By itself: the location of the events that state none, written as in JSON-LD."""
    hide: bool = False
    """Leaves the entity out."""
    keep: bool = False
    """Publishes an event that would be left out as a pass, a closure or a private booking."""
    set: dict[PropertyPath, Any] = {}
    """Values that replace the site's, by path, written as in JSON-LD."""
    remove: Annotated[list[PropertyPath], CommaSeparated] = []
    """Properties to leave out."""
    language: Language | None = None
    """The language of the text in `set`. Text in other languages is then kept."""
    same_as: References = []
    """Ids to merge it with, and identifiers to link it to."""
    different_from: References = []
    """Ids to keep it apart from, and identifiers to take away."""
    author: str = ""
    time: datetime | None = None
    reason: str = ""

    @model_validator(mode="after")
    def _is_clear(self) -> Self:
        changes = self.set or self.remove or self.same_as or self.different_from
        if self.home_venue:
            if self.id or self.page or self.name or self.layout or self.hide or self.keep or changes:
                raise ValueError('"home-venue" makes an override by itself')
            return self
        if self.layout:
            if self.id or self.page or self.hide or changes or not self.keep:
                raise ValueError('"layout" goes with "keep: true" alone')
        elif (self.id is None) == (self.page is None):
            raise ValueError('an override needs "id" or "page", and not both')
        if self.name and self.id:
            raise ValueError('"name" chooses among the entities of a "page"; to correct a name, put it under "set"')
        if self.hide == bool(self.keep or changes):
            raise ValueError(
                'an override needs either "hide: true", or "set", "remove", "same-as", "different-from" or "keep: true"'
            )
        if self.page and not all(map(identifier_at, [*self.same_as, *self.different_from])):
            raise ValueError('to merge things or keep them apart, name this one by its "id" too')
        return self


class GraphSettings(Settings):
    max_events: PositiveInt | None = None
    """The most events to keep. For the spider, this and the next three default to `graph.limits.SPIDER_GUARD`."""
    max_places: PositiveInt | None = None
    """The most places to keep."""
    max_organizations: PositiveInt | None = None
    """The most organizations to keep."""
    max_people: PositiveInt | None = None
    """The most people to keep."""
    keep_past_days: NonNegativeInt | None = None
    """Leaves out events that ended more than this many days ago."""
    keep_future_days: NonNegativeInt | None = None
    """Leaves out events that start more than this many days from now."""
    template: Annotated[TemplateSettings | None, BeforeValidator(_shared_template)] = None
    """Values that fill the site's gaps, or the name of a shared template."""
    edu_sharing: Annotated[EduSharingSettings | None, BeforeValidator(_switch_as_keys)] = None
    """Whether, and from where, a template is fetched from edu-sharing."""
    fill_from_register: bool = True
    """Whether the gaps of its places and artists are filled from other sources. Decisions reach it either way."""
    overrides: list[Override] = []
    """A steward's corrections, which win over the site."""
