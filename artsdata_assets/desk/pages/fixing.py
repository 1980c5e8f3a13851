"""The form that corrects one property."""

from dataclasses import replace
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Response

from artsdata_assets.deciding.dossier import Dossier
from artsdata_assets.deciding.fields import fields_for, fix_from_fields
from artsdata_assets.decisions.refusal import Refusal
from artsdata_assets.desk.opening import Opened
from artsdata_assets.desk.rendering import record_url
from artsdata_assets.desk.visit import PostedForm, Visiting
from artsdata_assets.model.graph import Node

router = APIRouter()


def _holder(dossier: Opened, holder: str = "") -> Node:
    """Returns the node that has the property: the thing itself, or its venue, one of its offers and so on."""
    if node := dossier.graph.get(holder or dossier.node.id):
        return node
    raise HTTPException(410)


Holder = Annotated[Node, Depends(_holder)]


@router.get("/record/fix")
def fix_form(visit: Visiting, dossier: Opened, holder: Holder, name: str, language: str = "") -> Response:
    fields = fields_for(dossier, holder, name, language)
    return visit.page("fix.html", **_about(dossier, holder, name, language), fields=fields, sent={})


@router.post("/record/fix")
def fix(
    visit: Visiting,
    dossier: Opened,
    holder: Holder,
    form: PostedForm,
    name: str,
    language: str = "",
) -> Response:
    sent = {key: list(map(str, form.getlist(key))) for key in form}
    fields = fields_for(dossier, holder, name, language)
    fields = [replace(field, value=tuple(sent.get(f"shown {field.path}", field.value))) for field in fields]
    try:
        draft = fix_from_fields(visit.store, dossier.source, holder, fields, sent, language)
    except Refusal as refusal:
        about = _about(dossier, holder, name, language)
        return visit.page("fix.html", 422, **about, fields=fields, sent=sent, refusal=refusal)
    return visit.decide(draft, record_url(dossier), str(form.get("reason", "")))


def _about(dossier: Dossier, holder: Node, name: str, language: str) -> dict[str, object]:
    return {"dossier": dossier, "holder": holder, "name": name, "language": language}
