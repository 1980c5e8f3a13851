"""A stand-in for the Artsdata Databus on loopback, which also serves the publish folder."""

import json
from pathlib import Path
from typing import Any, Literal
from urllib.parse import parse_qs, unquote, urlsplit

import httpx

from artsdata_assets.demo.server import LoopbackServer, Request, Response

ACCOUNT = "demo"
REQUIRED = ("publisher", "group", "artifact", "version", "downloadUrl", "downloadFile")


class StandInDatabus(LoopbackServer):
    """Keeps each registration in `versions` as it was sent, with the file that it downloaded under `bytes`.

    Whether the real one refuses or overwrites a version that it already has is not documented.
    """

    def __init__(self, folder: Path, *, duplicates: Literal["refuse", "overwrite"] = "refuse", port: int = 0) -> None:
        super().__init__(port=port)
        self.folder = folder.resolve()
        self.duplicates = duplicates
        self.versions: list[dict[str, Any]] = []
        self.routes |= {
            "/databus": self.register,
            "/databus/": self.register,
            "/databus/artifact/latest*": self.latest,
            "/files/*": self.file,
        }

    def keys(self) -> dict[str, str]:
        """Returns the keys of a source that publishes here."""
        return {
            "mode": "fetch-push",
            "group": "venues",
            "publisher": "https://publisher.example/#this",
            "custom-databus-url": self.url("/databus/"),
            "publish-folder": str(self.folder),
            "publish-url": self.url("/files/"),
        }

    def register(self, request: Request) -> Response:
        version = json.loads(request.body or "{}")
        if missing := [key for key in REQUIRED if not version.get(key)]:
            return Response.json({"message": f"Missing {', '.join(missing)}"}, 400)
        others = [known for known in self.versions if _version_iri(known) != _version_iri(version)]
        if len(others) < len(self.versions) and self.duplicates == "refuse":
            return Response.json({"message": f"Version {version['version']} already exists"}, 422)
        data = _download(version["downloadUrl"])
        if data is None:
            return Response.json({"message": f"Error with downloadUrl= {version['downloadUrl']}"}, 400)
        self.versions[:] = [*others, version | {"bytes": data}]
        return Response.json({"message": "Version registered", "dataset": f"{_version_iri(version)}#Dataset"}, 201)

    def latest(self, request: Request) -> Response:
        wanted = parse_qs(urlsplit(request.path).query).get("artifact", [])
        versions = sorted((v for v in self.versions if _artifact_iri(v) in wanted), key=lambda v: v["version"])
        listed = [{"latestVersion": v["version"], "downloadUrl": v["downloadUrl"]} for v in versions[-1:]]
        return Response.json({"artifacts": listed})

    def file(self, request: Request) -> Response:
        path = (self.folder / unquote(request.path.removeprefix("/files/"))).resolve()
        if not (path.is_relative_to(self.folder) and path.is_file()):
            return Response("Not found", 404)
        return Response(path.read_bytes(), content_type="application/ld+json")


def _artifact_iri(version: dict[str, Any]) -> str:
    return f"http://kg.artsdata.ca/databus/{ACCOUNT}/{version['group']}/{version['artifact']}"


def _version_iri(version: dict[str, Any]) -> str:
    return f"{_artifact_iri(version)}/{version['version']}"


def _download(url: str) -> bytes | None:
    """Returns the file, or None. The real Databus downloads from anywhere, and this one only from loopback."""
    if not url.startswith("http://") or urlsplit(url).hostname != "127.0.0.1":
        return None
    try:
        # Plain http needs no certificates, which are slow to load.
        return httpx.get(url, trust_env=False, verify=False).raise_for_status().content
    except httpx.HTTPError:
        return None
