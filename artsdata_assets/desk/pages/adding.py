"""Adding a site, after a first look at its events and its venue; and adding a list of sites."""

from fastapi import APIRouter, Response, UploadFile

from artsdata_assets.decisions.refusal import Refusal
from artsdata_assets.desk.paging import PageNumber, Paging
from artsdata_assets.desk.visit import Field, PostedForm, Visit, Visiting
from artsdata_assets.errors import SettingsError
from artsdata_assets.onboarding.lists import LISTS, review_list, save_list
from artsdata_assets.onboarding.previews import PREVIEWS, Preview, start_preview
from artsdata_assets.onboarding.sites import plan_site, save_site
from artsdata_assets.questions.home_venue import venue_fields
from artsdata_assets.scheduling.requests import requests_of
from artsdata_assets.sources.adding import SourceAdder
from artsdata_assets.sources.settings.text import MAX_FILE_BYTES

router = APIRouter()


@router.get("/add")
def start(visit: Visiting) -> Response:
    return _start_page(visit)


@router.post("/add")
def look(visit: Visiting, address: Field = "") -> Response:
    try:
        plan = plan_site(SourceAdder(), address)
    except Refusal as refusal:
        return _start_page(visit, 400, address=address, refusal=refusal)
    if plan.source is None:
        return visit.redirect(f"/sources/{plan.name}", notice="known-site")
    return visit.redirect(f"/add/site/{start_preview(visit.store, address.strip(), plan.source, visit.author)}")


@router.get("/add/site/{preview_id}")
def preview(visit: Visiting, preview_id: str) -> Response:
    found = PREVIEWS.get(visit.store, preview_id)
    return _preview_page(visit, preview_id, found) if found else visit.problem(404, "draft-gone")


@router.post("/add/site/{preview_id}")
def save(visit: Visiting, preview_id: str, form: PostedForm) -> Response:
    found = PREVIEWS.get(visit.store, preview_id)
    if found is None:
        return visit.problem(404, "draft-gone")
    # "with-venue" is the name of the button that asks for one.
    venue = {field.path: str(form.get(field.path, "")) for field in venue_fields()} if "with-venue" in form else None
    try:
        plan = save_site(visit.store, found.url, venue, visit.author)
    except Refusal as refusal:
        found.venue = venue or found.venue
        return _preview_page(visit, preview_id, found, refusal)
    return visit.redirect(f"/sources/{plan.name}", notice="site-saved" if plan.source else "known-site")


@router.post("/add/list")
def upload(visit: Visiting, file: UploadFile) -> Response:
    try:
        listed = review_list(file.filename or "", file.file.read(MAX_FILE_BYTES + 1))
    except SettingsError as error:
        return _start_page(visit, 400, list_error=error)
    return visit.redirect(f"/add/list/{LISTS.add(visit.store, listed)}")


@router.get("/add/list/{list_id}")
def review(visit: Visiting, list_id: str, page: PageNumber = 1) -> Response:
    listed = LISTS.get(visit.store, list_id)
    if listed is None:
        return visit.problem(404, "draft-gone")
    paging = Paging(page, len(listed.sites), 100)
    return visit.page("add_list.html", listed=listed, paging=paging)


@router.post("/add/list/{list_id}")
def save_all(visit: Visiting, list_id: str) -> Response:
    listed = LISTS.get(visit.store, list_id)
    if listed is None:
        return visit.problem(404, "draft-gone")
    save_list(listed)
    LISTS.put(visit.store, list_id, listed)
    return visit.redirect(f"/add/list/{list_id}")


def _start_page(visit: Visit, status: int = 200, **given: object) -> Response:
    values = {"address": "", "refusal": None, "list_error": None} | given
    return visit.page("add.html", status, **values)


def _preview_page(visit: Visit, preview_id: str, found: Preview, refusal: Refusal | None = None) -> Response:
    return visit.page(
        "add_site.html",
        400 if refusal else 200,
        preview=found,
        request=next(iter(requests_of(visit.store, preview_id)), None),
        fields=venue_fields(),
        refusal=refusal,
    )
