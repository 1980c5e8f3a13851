"""`knowledge.yml`: the settings that hold for the whole knowledge graph. Without the file, all is local."""

import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any, Self
from urllib.parse import quote

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    TypeAdapter,
    ValidationError,
    ValidationInfo,
    field_validator,
    model_validator,
)

from artsdata_assets.compare.authorities import identifier_at
from artsdata_assets.decisions.model import Decision, Kind, Subject
from artsdata_assets.digests import fingerprint
from artsdata_assets.errors import ArtsdataError
from artsdata_assets.knowledge.names import ENTITY, PREFIXES
from artsdata_assets.knowledge.ontology import Axiom, read_axioms
from artsdata_assets.model.iris import is_iri
from artsdata_assets.sources.settings.fields import (
    CommaSeparated,
    Section,
    WebUrl,
    find_file,
    is_web_url,
    must_match,
    read_file,
    split_on_commas,
)
from artsdata_assets.sources.settings.mistakes import Mistake, MistakesError
from artsdata_assets.sources.settings.text import parse_yaml, read_keys

PUBLIC_ENDPOINTS = {
    "wikidata": "https://query.wikidata.org/sparql",
    "getty": "https://vocab.getty.edu/sparql",
    "artsdata": "https://recon.artsdata.ca",
}
_CONTACT = re.compile("[!-~]+")
_LANGUAGE = re.compile(r"[A-Za-z]+(-\w+)*")
_CREDENTIALS = re.compile(r"^(\w+://)?[^/]*@|\$\{|[?&][\w-]*(key|token|pass|secret|auth)", re.IGNORECASE)


def _without_credentials(url: Any) -> Any:
    if isinstance(url, str) and _CREDENTIALS.search(url):
        raise ValueError("this address is stored and shown, so it may hold no password, key or ${NAME}")
    return url


def _reference(text: str) -> str:
    text = text.strip().removeprefix("<").removesuffix(">")
    prefix, _, name = text.partition(":")
    iri = PREFIXES[prefix] + name if prefix in PREFIXES else text
    if iri.startswith(ENTITY):
        raise ValueError(f"{text} is an entity, which a decision would change: name one of its records instead")
    if not (identifier := identifier_at(iri)) and not is_iri(iri):
        raise ValueError(f'"{text}" is neither the IRI of a record nor an identifier such as wd:Q42')
    return identifier or iri


def _two_or_more(references: list[str]) -> list[str]:
    if len(set(references)) < 2:
        raise ValueError("a decision names two things or more, as in `- [first, second]`")
    return list(dict.fromkeys(references))


Language = Annotated[str, must_match(_LANGUAGE, "is not a language code, such as fr or en-CA")]
Endpoint = Annotated[WebUrl, BeforeValidator(_without_credentials)]
References = Annotated[list[Annotated[str, AfterValidator(_reference)]], AfterValidator(_two_or_more)]


class Service(Section):
    endpoint: Endpoint
    """Where requests go."""
    delay: float = Field(1, ge=0, le=600)
    """Seconds between requests."""
    batch_size: int | None = Field(None, ge=1, le=10_000)
    """Replaces the general `batch-size` for this service."""


class Server(Section):
    query_url: Endpoint
    """Asked which graphs exist, before any is written."""
    update_url: Endpoint
    """Takes SPARQL 1.1 Update."""


class Decisions(Section):
    """What `decisions.yml` holds."""

    same: list[References] = Field(default_factory=list)
    """Lists of records and identifiers that stand for one thing."""
    different: list[References] = Field(default_factory=list)
    """Lists of records and identifiers of which no two stand for one thing."""

    @model_validator(mode="after")
    def _agree(self) -> Self:
        together: dict[str, set[str]] = {}
        for references in self.same:
            group = set(references).union(*(together.get(reference, ()) for reference in references))
            together |= dict.fromkeys(group, group)
        for references in self.different:
            for reference in references:
                if others := together.get(reference, set()) & set(references) - {reference}:
                    raise ValueError(f"{reference} and {min(others)} are said to be both the same and different")
        return self

    def as_decisions(self) -> list[Decision]:
        return [_decision("merge", same) for same in self.same] + [_decision("apart", one) for one in self.different]


def _decision(kind: Kind, references: list[str]) -> Decision:
    subjects = tuple(Subject(id=reference) for reference in references if not identifier_at(reference))
    return Decision(
        id=fingerprint(kind, references)[:12],
        kind="link" if kind == "merge" and len(subjects) == 1 else kind,
        subjects=subjects,
        identifiers=tuple(filter(identifier_at, references)),
        written_in="decisions.yml",
    )


class Config(Section):
    wikidata: Service | None = None
    """Finds identifiers, works and relations."""
    getty: Service | None = None
    """Finds relations in the Union List of Artist Names."""
    artsdata: Service | None = None
    """Matches places, organizations and people with Artsdata's reconciliation API."""
    contact: Annotated[str, must_match(_CONTACT, "must be an email or web address, with no space or accent")] | None = (
        None
    )
    """An email address or a URL for the User-Agent header, as Wikimedia asks."""
    batch_size: int = Field(200, ge=1, le=10_000)
    """How many things one request asks about."""
    refresh_days: int = Field(30, ge=0)
    """How long a stored reply is used before the service is asked again."""
    languages: Annotated[list[Language], CommaSeparated] = Field(default_factory=lambda: ["en", "fr"])
    """The languages of the names and descriptions of works."""
    family_relations: bool = False
    """Whether relatives and partners are among the relations."""
    ontologies: Annotated[list[WebUrl | list[Axiom]], CommaSeparated] = Field(default_factory=list)
    """URLs, or files, which are held here as the axioms that they state."""
    decisions: Decisions = Field(default_factory=lambda: Decisions.model_validate({}))
    """The steward's file of `same` and `different`."""
    exclude: Annotated[list[str], CommaSeparated] = Field(default_factory=list)
    """Sources to leave out."""
    server: Server | None = None
    """A SPARQL server to keep in step."""

    @property
    def asks_outside(self) -> bool:
        return any([self.wikidata, self.getty, self.artsdata, *(isinstance(found, str) for found in self.ontologies)])

    @field_validator(*PUBLIC_ENDPOINTS, mode="before")
    @classmethod
    def _switch_or_url(cls, value: Any, info: ValidationInfo) -> Any:
        public = {"endpoint": PUBLIC_ENDPOINTS[str(info.field_name)]}
        if isinstance(value, dict):
            return value if "endpoint" in map(str.lower, value) else public | value
        try:
            return public if TypeAdapter(bool).validate_python(value) else None
        except ValidationError:
            return {"endpoint": value}

    @field_validator("decisions", mode="before")
    @classmethod
    def _read_decisions(cls, value: Any, info: ValidationInfo) -> Any:
        return (parse_yaml(read_file(value, info)) or {}) if isinstance(value, str) else value

    @field_validator("ontologies", mode="before")
    @classmethod
    def _read_ontologies(cls, value: Any, info: ValidationInfo) -> Any:
        names = split_on_commas(value)
        return list(_ontologies(names, info)) if isinstance(names, list) else names


def _ontologies(names: list[Any], info: ValidationInfo) -> Iterator[Any]:
    for name in names:
        if not isinstance(name, str):
            yield name
        elif is_web_url(name):
            yield _without_credentials(name)
        elif path := find_file(name, info):
            try:
                # The base leaves out the folder, so that the graph is the same on every machine.
                yield read_axioms(path.read_bytes(), name, f"file:///{quote(path.name)}")
            except (ArtsdataError, OSError) as error:
                raise ValueError(str(error)) from None
        else:
            raise ValueError(f'there is no file "{name}"')


def config_path() -> Path | None:
    if named := os.environ.get("ARTSDATA_KNOWLEDGE"):
        return Path(named)
    return next((path for path in (Path("knowledge.yml"), Path("knowledge.yaml")) if path.exists()), None)


def load_config() -> Config:
    path = config_path()
    if path is None:
        return Config.model_validate({})
    keys = read_keys(path, example="wikidata: true", may_be_empty=True)
    try:
        return Config.model_validate(keys, context={"folder": path.parent})
    except ValidationError as error:
        raise MistakesError(path, [Mistake.of(found) for found in error.errors()]) from None
