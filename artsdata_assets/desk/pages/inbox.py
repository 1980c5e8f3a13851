"""The home page: what needs a person, each with its evidence and its answers."""

from typing import Annotated

from fastapi import APIRouter, Form, Response

from artsdata_assets.decisions.refusal import Refusal
from artsdata_assets.desk.paging import PageNumber, Paging
from artsdata_assets.desk.visit import Field, PostedForm, Visit, Visiting
from artsdata_assets.inbox import answers
from artsdata_assets.inbox.listing import details_of, find_item, list_items

VALUE = "value "
"""Begins the name of each field of an item's form. The rest is its path."""

router = APIRouter()


@router.get("/")
def inbox(visit: Visiting, source: str = "", later: bool = False, page: PageNumber = 1) -> Response:
    items = list_items(visit.store, source=source or None, even_if_all_paused=True)
    pressing, minor = [item for item in items if item.harm != "minor"], [item for item in items if item.harm == "minor"]
    shown = minor if later else pressing
    paging = Paging(page, len(shown), size=10)
    return visit.page(
        "inbox.html",
        items=[(item, details_of(visit.store, item)) for item in shown[paging.rows]],
        pressing=len(pressing),
        minor=len(minor),
        later=later,
        source=source,
        paging=paging,
    )


@router.get("/inbox/{item_id}")
def item(visit: Visiting, item_id: str, source: str = "", back: str = "/") -> Response:
    return _item_page(visit, item_id, source, back)


@router.post("/inbox/{item_id}/accept")
def accept(
    visit: Visiting,
    item_id: str,
    form: PostedForm,
    choice: Annotated[int | None, Form()] = None,
    seen: Field = "",
    source: Field = "",
    back: Field = "/",
) -> Response:
    typed = {key.removeprefix(VALUE): str(text) for key, text in form.items() if key.startswith(VALUE)}
    try:
        made = answers.accept(
            visit.store, item_id, author=visit.author, choice=choice, values=typed, source=source or None, seen=seen
        )
    except Refusal as refusal:
        return _item_page(visit, item_id, source, back, 422, typed=typed, refusal=refusal)
    return visit.redirect(back, decided=made[0].id)


@router.post("/inbox/{item_id}/dismiss")
def dismiss(visit: Visiting, item_id: str, source: Field = "", back: Field = "/") -> Response:
    try:
        made = answers.dismiss(visit.store, item_id, author=visit.author, source=source or None)
    except Refusal:
        return visit.redirect(back, notice="settled")
    return visit.redirect(back, decided=made[0].id)


def _item_page(visit: Visit, item_id: str, source: str, back: str, status: int = 200, **values: object) -> Response:
    try:
        found = find_item(visit.store, item_id, source=source or None)
    except Refusal:
        return visit.redirect(back, notice="settled")
    details = details_of(visit.store, found)
    return visit.page("item.html", status, item=found, details=details, source=source, back=visit.local(back), **values)
