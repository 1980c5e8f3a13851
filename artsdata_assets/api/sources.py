"""Each source's health, as `artsdata status` shows it."""

from fastapi import APIRouter, Depends, Response

from artsdata_assets.api.envelopes import Envelope, error_replies, reply
from artsdata_assets.api.service import ThisService, require_key
from artsdata_assets.link_previews.codes import Code, RefusalError
from artsdata_assets.scheduling.health import SourceStatus, broken_statuses, status_of, statuses
from artsdata_assets.sources.catalog import load_catalog

router = APIRouter(prefix="/api", tags=["Data"], dependencies=[Depends(require_key)])


@router.get("/sources", response_model=Envelope[list[SourceStatus]])
def all_sources(service: ThisService) -> Response:
    """Worst first."""
    return reply("sources", statuses(service.store, load_catalog()))


@router.get("/sources/{name}", response_model=Envelope[SourceStatus], responses=error_replies(404))
def one_source(name: str, service: ThisService) -> Response:
    catalog = load_catalog()
    if name in catalog.sources:
        return reply("source", status_of(service.store, catalog.sources[name]))
    for status in broken_statuses(catalog):
        if status.source == name:
            return reply("source", status)
    raise RefusalError(Code.ID_NOT_FOUND, "There is no such source.")
