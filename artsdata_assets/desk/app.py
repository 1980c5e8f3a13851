"""The pages, the guards and the pages for what goes wrong, put together."""

import importlib
import pkgutil

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from artsdata_assets.desk import pages
from artsdata_assets.desk.guards import guard, with_headers
from artsdata_assets.desk.installation import Installation
from artsdata_assets.desk.visit import Visit
from artsdata_assets.errors import ArtsdataError, SettingsError


def create_app(installation: Installation) -> FastAPI:
    app = FastAPI(openapi_url=None, redirect_slashes=False)
    app.state.installation = installation
    for module in pkgutil.iter_modules(pages.__path__, f"{pages.__name__}."):
        app.include_router(importlib.import_module(module.name).router)
    app.mount("/static", StaticFiles(packages=[(__package__, "static")]))
    app.middleware("http")(guard)
    # What is handled as `Exception` is logged too, with its traceback.
    for kind in (HTTPException, RequestValidationError, ArtsdataError, Exception):
        app.add_exception_handler(kind, _explain)
    return app


def _explain(request: Request, error: Exception) -> Response:
    visit = Visit(request)
    match error:
        case HTTPException(status_code=404 | 405):
            page = visit.problem(error.status_code, "missing")
        case HTTPException(status_code=410):
            page = visit.problem(404, "gone")
        case HTTPException() | RequestValidationError():
            page = visit.problem(400, "unreadable")
        case SettingsError():
            page = visit.problem(400, "refused", error)
        case ArtsdataError():
            page = visit.problem(503, "unavailable", error)
        case _:
            page = visit.problem(500, "unexpected")
    return with_headers(page)
