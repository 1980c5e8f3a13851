"""Hiding, restoring, merging, keeping apart and linking. What the steward chooses from is found for them."""

from typing import Annotated

from fastapi import APIRouter, Form, HTTPException, Response

from artsdata_assets.deciding import candidates, proposals
from artsdata_assets.deciding.dossier import Dossier
from artsdata_assets.decisions.refusal import Refusal
from artsdata_assets.desk.opening import Opened
from artsdata_assets.desk.rendering import record_url
from artsdata_assets.desk.visit import Field, Visit, Visiting
from artsdata_assets.index import Entity, Performance, Published, open_index
from artsdata_assets.knowledge.outside.client import ServiceError

router = APIRouter(prefix="/record")
Chosen = Annotated[tuple[str, ...], Form()]


@router.get("/hide")
def hide_form(visit: Visiting, dossier: Opened) -> Response:
    return visit.page("hide.html", dossier=dossier)


@router.post("/hide")
def hide(visit: Visiting, dossier: Opened, also: Chosen = (), reason: Field = "") -> Response:
    draft = proposals.hide(visit.store, [dossier.record, *map(_record, also)])
    return visit.decide(draft, record_url(dossier), reason)


@router.post("/restore")
def restore(visit: Visiting, dossier: Opened) -> Response:
    return visit.decide(proposals.restore(visit.store, [dossier.record]), record_url(dossier))


@router.get("/merge")
def merge_form(visit: Visiting, dossier: Opened, q: str = "") -> Response:
    found: list[Performance] | list[Entity]
    with open_index(visit.store) as index:
        if dossier.sort == "event":
            found = candidates.alike_events(index, dossier, q, visit.language)
        else:
            found = candidates.alike_entities(index, dossier, q)
    return visit.page("merge.html", dossier=dossier, q=q, found=found)


@router.post("/merge")
def merge(visit: Visiting, dossier: Opened, other: Field, reason: Field = "") -> Response:
    with open_index(visit.store) as index:
        records = candidates.records_to_merge(index, dossier, _record(other))
    return visit.decide(proposals.merge(visit.store, records), record_url(dossier), reason)


@router.post("/apart")
def keep_apart(visit: Visiting, dossier: Opened, other: Field) -> Response:
    return visit.decide(proposals.apart(visit.store, [dossier.record, _record(other)]), record_url(dossier))


@router.get("/link")
def link_form(visit: Visiting, dossier: Opened, q: str = "") -> Response:
    return _link_page(visit, dossier, q)


@router.post("/link")
def link(visit: Visiting, dossier: Opened, identifier: Field = "", reason: Field = "") -> Response:
    try:
        draft = proposals.link(visit.store, dossier.node.id, [identifier], source=dossier.source)
    except Refusal as refusal:
        return _link_page(visit, dossier, "", 422, typed=identifier, refusal=refusal)
    return visit.decide(draft, record_url(dossier), reason)


@router.post("/unlink")
def unlink(visit: Visiting, dossier: Opened, identifier: Field) -> Response:
    return visit.decide(proposals.apart(visit.store, [dossier.record, identifier]), record_url(dossier))


def _link_page(visit: Visit, dossier: Dossier, q: str, status: int = 200, **values: object) -> Response:
    with open_index(visit.store) as index:
        found = candidates.known_identities(index, dossier, q)
    try:
        found = candidates.identities_at_artsdata(visit.store, dossier, q) + found
    except ServiceError as error:
        values["outage"] = error
    may_ask = candidates.may_ask_artsdata(visit.store, dossier)
    return visit.page("link.html", status, dossier=dossier, q=q, found=found, may_ask=may_ask, **values)


def _record(text: str) -> Published:
    """Reads "SOURCE ID", as the forms write it. An id has no space."""
    source, _, thing_id = text.rpartition(" ")
    if not source:
        raise HTTPException(400)
    return Published(source, thing_id)
