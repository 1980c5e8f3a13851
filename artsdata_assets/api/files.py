"""The hosted versions, for the Databus to download. They come from the store, so no path reaches the disk."""

from pathlib import PurePosixPath
from urllib.parse import unquote

from fastapi import APIRouter, Response

from artsdata_assets.api.service import ThisService
from artsdata_assets.link_previews.codes import Code, RefusalError
from artsdata_assets.publish.history import History

MEDIA_TYPES = {".jsonld": "application/ld+json", ".json": "application/json"}
HEADERS = {"Cache-Control": "public, max-age=31536000, immutable", "Access-Control-Allow-Origin": "*"}

router = APIRouter(prefix="/files", tags=["Data"])


@router.get("/{artifact}/{version}/{file_name}", response_class=Response)
@router.head("/{artifact}/{version}/{file_name}", include_in_schema=False)
def hosted_version(artifact: str, version: str, file_name: str, service: ThisService) -> Response:
    """Needs no key. Set a source's `publish-url` to this server's `/files`."""
    history = History(service.store, artifact)
    for known in history.versions():
        # Only a `publish-folder` gives this URL. A pushed file, or one on GitHub, may be private.
        if not known.origin_url and unquote(known.download_url or "").endswith(f"/{artifact}/{version}/{file_name}"):
            media_type = MEDIA_TYPES.get(PurePosixPath(file_name).suffix, "application/octet-stream")
            return Response(history.file(known), headers=HEADERS, media_type=media_type)
    raise RefusalError(Code.ID_NOT_FOUND, "There is no such version.")
