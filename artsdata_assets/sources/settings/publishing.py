"""Where versions are hosted and registered."""

import re
from pathlib import PurePosixPath
from typing import Annotated, Any, Self

from pydantic import AfterValidator, AliasChoices, Field, field_validator, model_validator

from artsdata_assets.sources.settings.fields import (
    VARIABLE,
    DatabusName,
    Expandable,
    Secret,
    Settings,
    WebUrl,
    has_credentials,
    is_web_url,
)

OLDER_NAMES = {
    "artifact-file": "downloadFile",
    "report-callback-url": "reportCallbackUrl",
    "custom-databus-url": "custum-databus-url",
}
REPOSITORY = re.compile(r"(?:https://github\.com/|git@github\.com:)?(\w[\w-]*/(?!\.+$)[\w.-]+?)(?:\.git)?/?", re.ASCII)


def _either_name(key: str) -> AliasChoices:
    return AliasChoices(key, OLDER_NAMES[key])


def _file_path(path: str) -> str:
    path = path.replace("\\", "/")
    if path.rpartition("/")[2] in ("", ".", "..") or not path.isprintable():
        raise ValueError(f"{path!r} must be the path of a file, such as output/venue.jsonld")
    return path


def _owner_and_name(repository: str) -> str:
    match = REPOSITORY.fullmatch(repository)
    if match is None:
        raise ValueError("must be a GitHub repository, written owner/name")
    return match[1]


def _public(url: str) -> str:
    if has_credentials(url):
        raise ValueError("the Databus shows this address to everyone, so it cannot hold a user name or password")
    return url


def _folder_url(url: str) -> str:
    if "?" in url or "#" in url:
        raise ValueError("must be the address of a folder, with no ? or #")
    return url


PublicUrl = Annotated[WebUrl, AfterValidator(_public)]


class PublishSettings(Settings):
    artifact_file: Annotated[str, AfterValidator(_file_path)] | None = Field(
        None, validation_alias=_either_name("artifact-file")
    )
    """The output file, which is also its path in `repository`. In mode `push`, the name to register."""
    download_url: PublicUrl | None = Field(None, alias="downloadUrl")
    """In mode `push`, the URL of the file to register."""
    repository: Annotated[str, AfterValidator(_owner_and_name)] | None = None
    """The GitHub repository that hosts the versions."""
    branch: str | None = None
    """The branch that takes the commits, if not the repository's default."""
    token: Secret | None = None
    """A GitHub token that may write the repository's contents."""
    lookup_token: Secret | None = None
    """Without `token`, a GitHub token that mode `push` uses only to look up the commit of `downloadUrl`."""
    publish_folder: str | None = None
    """The folder that hosts the versions, in place of a repository."""
    publish_url: Annotated[PublicUrl, AfterValidator(_folder_url)] | None = None
    """The URL at which a web server serves that folder."""
    publisher: Secret | None = None
    """The URI by which the Databus knows who publishes."""
    api_key: Secret | None = None
    """Sent to the Databus as X-API-KEY."""
    group: DatabusName | None = None
    """The Databus group; by default, the name of `repository`."""
    databus_account: DatabusName | None = None
    """The account in the artifact's IRI. Used only to ask whether a version arrived."""
    version: DatabusName | None = None
    """A fixed name for the version to register, in place of the time."""
    comment: Expandable | None = None
    """Free text that the Databus keeps with the version."""
    register_only: bool = False
    """Have the Databus list the version without loading it."""
    custom_databus_url: Expandable = Field(
        Expandable("https://api.artsdata.ca/databus/"), validation_alias=_either_name("custom-databus-url")
    )
    """The Databus to register with."""
    report_callback_url: Secret | None = Field(None, validation_alias=_either_name("report-callback-url"))
    """Gets a run's progress, our validation report and the Databus's own."""
    workflow_id: str | None = None
    """Passed on to the callback."""
    actor: str | None = None
    """Passed on to the callback."""
    reference: str | None = None
    """The git reference of a workflow. As in the Ruby action, it has no effect."""

    @property
    def databus_group(self) -> str | None:
        return self.group or (self.repository and self.repository.partition("/")[2])

    def missing_to_publish(self, mode: str) -> list[str]:
        """Returns the keys that this mode needs and that are absent."""
        needed: dict[str, object] = {}
        if mode == "push":
            needed["downloadUrl"] = self.download_url
        if mode in ("push", "fetch-push"):
            needed |= {"publisher": self.publisher, "group": self.databus_group}
        if mode in ("fetch", "fetch-push"):
            if self.repository:
                needed["token"] = self.token
            elif self.publish_folder or self.publish_url:
                needed |= {"publish-folder": self.publish_folder, "publish-url": self.publish_url}
            elif mode == "fetch-push":
                needed["repository and token (or publish-folder and publish-url)"] = None
        return [key for key, value in needed.items() if not value]

    @model_validator(mode="before")
    @classmethod
    def _newer_names_win(cls, keys: Any) -> Any:
        if not isinstance(keys, dict):
            return keys
        outdone = {older for newer, older in OLDER_NAMES.items() if newer in keys}
        return {key: value for key, value in keys.items() if key not in outdone}

    @field_validator("custom_databus_url", "report_callback_url")
    @classmethod
    def _url_or_variable(cls, url: Expandable | None) -> Expandable | None:
        if url and not VARIABLE.search(url) and not is_web_url(url):
            raise ValueError("must be a web address that starts with http:// or https://")
        return url

    @model_validator(mode="after")
    def _one_host_that_can_hold_the_file(self) -> Self:
        if self.repository and self.publish_folder:
            raise ValueError("repository and publish-folder both say where versions are hosted: keep one")
        path = PurePosixPath(self.artifact_file or "")
        if self.repository and (path.is_absolute() or ".." in path.parts):
            raise ValueError("artifact-file is the file's path in the repository: it cannot start with / or hold ..")
        return self
