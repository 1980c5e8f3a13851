"""The routes, the worker and the OpenAPI page, put together."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager

from fastapi import FastAPI, Request, Response, Security
from fastapi.responses import RedirectResponse
from fastapi.security import APIKeyHeader
from fastapi_offline import FastAPIOffline

from artsdata_assets import __version__
from artsdata_assets.api import card, files, link_routes, sources, sparql
from artsdata_assets.api.envelopes import OTHER_ERRORS, error_replies, explain_errors
from artsdata_assets.api.service import Service
from artsdata_assets.api.worker import Worker


def create_app(service: Service) -> FastAPI:
    @asynccontextmanager
    async def lifespan(app: FastAPI) -> AsyncIterator[None]:
        with Worker(service).running():
            yield

    app = FastAPIOffline(
        title="artsdata-assets",
        version=__version__,
        description="Parses and archives links as Pender does, and serves the sources' status, graph and versions. "
        "Make a key with `artsdata keys create NAME`.",
        redoc_url=None,
        # Swagger UI would otherwise send the schema's URL to its makers' validator.
        swagger_ui_parameters={"validatorUrl": None},
        lifespan=lifespan,
        responses=OTHER_ERRORS | error_replies(503),
    )
    app.state.service = service
    explain_errors(app)
    # For the OpenAPI page, as the header's name is known only now. The routers check the key themselves.
    token = Security(APIKeyHeader(name=service.token_header, scheme_name="key", auto_error=False))
    for router in (link_routes.router, sources.router, sparql.router):
        app.include_router(router, dependencies=[token], responses=error_replies(400, 401, 429))
    app.include_router(card.router)
    app.include_router(files.router, responses=error_replies(404))

    @app.get("/", include_in_schema=False)
    def home() -> Response:
        return RedirectResponse("docs")

    @app.middleware("http")
    async def forbid_sniffing(request: Request, answer: Callable[[Request], Awaitable[Response]]) -> Response:
        response = await answer(request)
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response

    return app
