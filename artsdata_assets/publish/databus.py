"""The Artsdata Databus's API. It keeps a version's URL, and downloads the file from there."""

import re
from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

import ada_url

from artsdata_assets.errors import ArtsdataError, Category, SettingsError
from artsdata_assets.fetch.services import NoReply, ServiceReply, call_service, header_value, revealed_url
from artsdata_assets.publish.history import Version
from artsdata_assets.publish.naming import name_taken
from artsdata_assets.publish.redaction import holds_secret, quoted
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.settings.fields import is_web_url

TIMEOUT_SECONDS = 90.0
IRI_PREFIX = "http://kg.artsdata.ca/databus/"
ARTSDATA_HOSTS = ("api.artsdata.ca", "staging-api.artsdata.ca")
SAYS_DUPLICATE = re.compile(r"already (exists|registered|been taken)|duplicate", re.IGNORECASE)


class NotRegistered(ArtsdataError):
    """The Databus certainly did not take the version. After any other error, it may have."""


class DuplicateVersion(NotRegistered):
    """The Databus already has a version of that name."""


def databus_url(source: Source) -> str:
    """Returns the Databus's URL. Workflows name Artsdata's by http, which would send the publisher in the clear."""
    url = ada_url.URL(revealed_url(source.custom_databus_url, "custom-databus-url"))
    if url.host in ARTSDATA_HOSTS:
        url.protocol = "https:"
    return url.href


def account_in(dataset: str) -> str | None:
    return dataset.removeprefix(IRI_PREFIX).partition("/")[0] if dataset.startswith(IRI_PREFIX) else None


class Databus:
    def __init__(self, source: Source, account: Callable[[], str]) -> None:
        if not (source.publisher and source.databus_group):
            raise SettingsError(f"{source.artifact} needs `publisher` and `group` to register a version.")
        self._source, self._account = source, account
        self._url = databus_url(source)
        self._publisher = source.publisher.reveal().strip()
        self._headers = {"X-API-KEY": header_value(source.api_key.reveal(), "api-key")} if source.api_key else {}
        self._comment = source.comment and source.comment.reveal()
        callback = source.report_callback_url
        self._callback = callback and revealed_url(callback, "report-callback-url")

    def register(self, version: Version) -> str | None:
        """Returns the IRI of the version's dataset, if the reply gives one."""
        reply = self._call("POST", self._url, self._registration(version))
        dataset = reply.text_at("dataset")
        # A bare 200 is what any web page answers; with a dataset, it is a version that was overwritten.
        if reply.status == 201 or (reply.status == 200 and dataset):
            return dataset if dataset and is_web_url(dataset) and not holds_secret(dataset, self._source) else None
        if 400 <= reply.status < 500 and (reply.status == 409 or SAYS_DUPLICATE.search(reply.message)):
            taken = name_taken(version.name, "is already on the Databus")
            raise DuplicateVersion(taken.category, str(taken), http_status=reply.status)
        raise self._error(reply, f"register version {version.name}")

    def latest(self, name: str) -> dict[str, Any] | None:
        """Returns what the Databus lists for the artifact, if its latest version has this name."""
        artifact = f"{IRI_PREFIX}{self._account()}/{self._source.databus_group}/{self._source.artifact}"
        url = ada_url.URL(self._url)
        url.pathname = url.pathname.rstrip("/") + "/artifact/latest"
        url.search = urlencode({"artifact": artifact})
        reply = self._call("GET", url.href)
        # Any other error may be how it says that it does not know the artifact, which is not documented.
        if reply.is_transient_error and reply.status != 500:
            raise self._error(reply, f"say whether it has version {name}")
        latest = reply.text_at("artifacts", 0, "latestVersion") or ""
        return reply.json["artifacts"][0] if latest.removesuffix("#Dataset").rpartition("/")[2] == name else None

    def _registration(self, version: Version) -> dict[str, object]:
        source = self._source
        optional = {"shacl": source.databus_shacl, "reportCallbackUrl": self._callback}
        return {
            "publisher": self._publisher,
            "group": source.databus_group,
            "artifact": source.artifact,
            "version": version.name,
            "downloadUrl": version.download_url,
            "downloadFile": version.file_name,
            "comment": self._comment or f"Published by {source.databus_group} on {version.name}",
            "register_only": source.register_only,
            "derivedFromUrl": source.site if source.crawls else None,
        } | {key: value for key, value in optional.items() if value}

    def _call(self, method: str, url: str, json: object = None) -> ServiceReply:
        try:
            return call_service(method, url, headers=self._headers, json=json, seconds=TIMEOUT_SECONDS)
        except NoReply as failure:
            kind = ArtsdataError if failure.sent else NotRegistered
            raise kind(
                Category.TIMEOUT if failure.timed_out else Category.DATABUS_EXCEPTION,
                f"The Databus could not be reached: {failure}. The version is saved; the next run asks whether it "
                "arrived, and sends it if not. If this lasts, check `custom-databus-url` and the network.",
            ) from None

    def _error(self, reply: ServiceReply, task: str) -> ArtsdataError:
        said = quoted(reply.message, self._source)
        message = f"The Databus did not {task}: HTTP {reply.status}{f' ({said})' if said else ''}. {_advice(reply)}"
        kind = NotRegistered if 300 <= reply.status < 500 else ArtsdataError
        return kind(Category.DATABUS_ERROR, message, http_status=reply.status)


def _advice(reply: ServiceReply) -> str:
    if reply.status in (401, 403):
        return "Check `publisher` and `api-key` with Artsdata's stewards."
    if reply.status == 429 or reply.status >= 500:
        return "The version is saved, and the next run sends it."
    if "downloadUrl" in reply.message:
        return "It could not download the file: the repository, `publish-url` or `downloadUrl` must be public."
    if reply.status < 400 or reply.status in (404, 405):
        return "Check that `custom-databus-url` is the Databus's own address; a redirect is not followed."
    return "Correct the source's settings, then run again."
