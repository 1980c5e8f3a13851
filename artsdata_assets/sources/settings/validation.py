"""Which shapes the graph must fit, what happens when it does not, and how that is reported."""

import json
import re
from pathlib import PurePosixPath
from typing import Annotated, Any, Literal

from pydantic import AfterValidator, BeforeValidator, ConfigDict, ValidationInfo, field_validator

from artsdata_assets.sources.settings.fields import (
    Section,
    Settings,
    WebUrl,
    find_file,
    has_credentials,
    is_web_url,
    must_match,
    read_file,
)

OnViolation = Literal["report", "drop", "hold"]
Language = Literal["en", "fr"]

PROFILE_NAME = re.compile(r"[0-9A-Za-z][\w-]*", re.ASCII)
_IRI = re.compile(r'[A-Za-z][A-Za-z0-9+.-]*:[^\s<>"{}|^`\\]+')
LANGUAGE_NAMES = {"english": "en", "anglais": "en", "french": "fr", "français": "fr", "francais": "fr"}


def _lower_case(value: Any) -> Any:
    return value.strip().lower() if isinstance(value, str) else value


def _language(value: Any) -> Any:
    """Returns a language's code: `fr` for `fr-CA` and for `French`."""
    if not isinstance(value, str):
        return value
    name = re.split("[-_]", _lower_case(value))[0]
    return LANGUAGE_NAMES.get(name, name)


def _inside_its_folder(name: str) -> str:
    path = PurePosixPath(name)
    if path.is_absolute() or not path.name or ".." in path.parts or re.search(r"[\\:\x00-\x1f]", name):
        raise ValueError(f'"{name}" must name a file inside the metadata folder, such as venue.jsonld')
    return name


Iri = Annotated[str, must_match(_IRI, "is not an absolute IRI, such as https://example.org/feed or urn:datafeed:venue")]


class ShapesFile(Settings):
    name: str
    """Its extension tells the syntax."""
    text: str
    """The shapes, as read when the source was loaded."""


class MetadataConfig(Section):
    """The Ruby action's JSON, with its spelling of the keys."""

    model_config = ConfigDict(alias_generator=None, str_strip_whitespace=True)

    file_name: Annotated[str, AfterValidator(_inside_its_folder)]
    """Where the provenance graph goes, under `metadata/`."""
    datafeed_uri: Iri | None = None
    """The feed that the site belongs to."""
    datafeed_title: str | None = None
    """That feed's name."""
    datafeed_url: WebUrl | None = None
    """The site; by default, the origin of the first `page-url`."""
    datafeed_name: str | None = None
    """The name of the organization behind the site."""
    same_as: Iri | None = None
    """That organization on Wikidata."""
    artsdata_uri: Iri | None = None
    """That organization on Artsdata."""
    crawl_name: str | None = None
    """The name of the crawl's activity."""
    crawl_description: str | None = None
    """Its description."""
    skip_crawl: bool = False
    """Record the site, with counts of zero, and do not crawl it."""


class ValidationSettings(Settings):
    shacl: ShapesFile | str | None = None
    """The user's own shapes, as a file or a URL, or the name of a Databus profile."""
    on_violation: Annotated[OnViolation, BeforeValidator(_lower_case)] = "report"
    """Only `report` an entity that breaks the shapes, `drop` it, or `hold` the whole version."""
    report_language: Annotated[Language, BeforeValidator(_language)] = "en"
    """The language of the HTML report."""
    metadata_config: MetadataConfig | None = None
    """Describes the crawl in a provenance graph: a mapping, JSON text, or a JSON file."""

    @property
    def databus_shacl(self) -> str | None:
        """The profile or the URL to pass on. The Databus could not read a local file."""
        return self.shacl if isinstance(self.shacl, str) else None

    @field_validator("shacl", mode="before")
    @classmethod
    def _url_file_or_profile(cls, value: Any, info: ValidationInfo) -> Any:
        if isinstance(value, list):
            raise ValueError("it must be one file, address or profile name: put all the shapes in one file")
        if not isinstance(value, str):
            return value
        name = value.strip()
        if is_web_url(name):
            if has_credentials(name):
                raise ValueError("the address is passed on to the Databus, so it cannot hold a user name or password")
            return name
        if PROFILE_NAME.fullmatch(name) and not find_file(name, info):
            return name
        return ShapesFile(name=PurePosixPath(name).name, text=read_file(name, info))

    @field_validator("metadata_config", mode="before")
    @classmethod
    def _mapping_json_or_file(cls, value: Any, info: ValidationInfo) -> Any:
        if not isinstance(value, str):
            return value or None
        text = value if value.lstrip().startswith(("{", "[")) else read_file(value.strip(), info)
        try:
            return json.loads(text) or None
        except json.JSONDecodeError as error:
            raise ValueError(f"it is not JSON: {error}") from None
        except RecursionError:
            raise ValueError("it is nested too deeply: it must be one flat JSON object") from None
