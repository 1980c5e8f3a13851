"""Pender's JSON routes."""

from contextlib import suppress
from dataclasses import dataclass

from fastapi import APIRouter, Depends, Request, Response

from artsdata_assets import __version__
from artsdata_assets.api.card import embed_codes
from artsdata_assets.api.envelopes import Envelope, reply
from artsdata_assets.api.lookups import Lookup, enqueue, look_up
from artsdata_assets.api.parameters import Given, in_body, in_query
from artsdata_assets.api.service import Caller, ThisService, require_key
from artsdata_assets.archiving.registry import ARCHIVERS, with_keys
from artsdata_assets.link_previews.codes import RefusalError
from artsdata_assets.link_previews.model import Link

OPTIONS = {
    "refresh": "`1` to read the link again, even if it is cached.",
    "archivers": "Some of those that `/api/about` lists, separated by commas.",
}

router = APIRouter(prefix="/api", tags=["Links"], dependencies=[Depends(require_key)])


@dataclass(frozen=True, kw_only=True)
class Media(Link):
    embed_tag: str


@dataclass
class Enqueued:
    enqueued: list[str]
    failed: list[str]


@dataclass
class About:
    name: str
    version: str
    archivers: list[dict[str, str]]


@router.get("/medias", response_model=Envelope[Media], openapi_extra=in_query("url", url="Any address.", **OPTIONS))
@router.get("/medias.json", include_in_schema=False)
def parse_a_link(request: Request, service: ThisService, key: Caller, given: Given) -> Response:
    """A link that cannot be read still answers 200, with the reason in `data.error`."""
    link = look_up(service, key, Lookup(given.text("url"), given.refresh, given.archivers))
    script, frame = embed_codes(service.base_url(request), link.url, service.links.secret_of(link.url))
    card = {} if link.html or link.error else {"type": "rich", "html": frame, "width": 800, "height": 200}
    return reply("media", link.to_json() | {"embed_tag": script, "oembed": link.oembed | card})


@router.post(
    "/medias",
    response_model=Envelope[Enqueued],
    openapi_extra=in_body("url", url="Addresses, separated by commas. An array works too.", **OPTIONS),
)
@router.post("/medias.json", include_in_schema=False)
def enqueue_links(service: ThisService, key: Caller, given: Given) -> Response:
    """The results go to the key's webhook."""
    urls = given.urls(separator=",")
    taken = enqueue(service, key, [Lookup(url, given.refresh, given.archivers) for url in urls])
    return reply("success", Enqueued(taken, [url for url in urls if url not in taken]))


@router.delete("/medias", openapi_extra=in_query("url", url="Addresses, separated by spaces."))
@router.api_route("/medias", methods=["PURGE"], include_in_schema=False)
@router.api_route("/medias.json", methods=["DELETE", "PURGE"], include_in_schema=False)
def purge_links(service: ThisService, given: Given) -> dict[str, str]:
    """Removes links from the cache. The method `PURGE` does the same."""
    for url in given.urls(separator=" "):
        with suppress(RefusalError):  # What is not a URL is not in the cache.
            service.links.purge(url)
    return {"type": "success"}


@router.get("/about", response_model=Envelope[About])
@router.get("/about.json", include_in_schema=False)
def about() -> Response:
    """Lists the archivers whose keys are set."""
    archivers = [{"key": name, "label": ARCHIVERS[name].label} for name in with_keys()]
    return reply("about", About("artsdata-assets", __version__, archivers))
