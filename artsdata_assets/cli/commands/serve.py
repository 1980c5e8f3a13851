"""`artsdata serve`."""

import re
from pathlib import Path
from typing import Annotated

import typer

from artsdata_assets.errors import SettingsError

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[str, typer.Option(help="The address to listen on.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=1, max=65535)] = 3200,
    token_header: Annotated[
        str, typer.Option(help="The header that carries a key.", envvar="ARTSDATA_TOKEN_HEADER")
    ] = "X-Pender-Token",
    allow_private: Annotated[
        list[str] | None,
        typer.Option(
            help="A private HOST:PORT that links and webhooks may reach. Repeat it for several.",
            envvar="ARTSDATA_ALLOW_PRIVATE",
        ),
    ] = None,
    cookies: Annotated[
        Path | None, typer.Option(help="A Netscape cookies.txt. Every caller reads pages with these cookies.")
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(help="This server's address, behind a proxy.", envvar="ARTSDATA_PUBLIC_URL")
    ] = None,
    query_seconds: Annotated[float, typer.Option(min=0.1, max=3600, help="The time limit of a SPARQL query.")] = 10,
) -> None:
    """Serve the HTTP API: links, source status, SPARQL and hosted versions."""
    import logging
    import socket

    import uvicorn

    from artsdata_assets.api.app import create_app
    from artsdata_assets.api.service import Service
    from artsdata_assets.fetch.cookies import cookie_jar
    from artsdata_assets.fetch.private_hosts import allowed_origins
    from artsdata_assets.store import open_store

    if not re.fullmatch(r"[A-Za-z0-9-]+", token_header):
        raise SettingsError("--token-header must be the name of a header, such as X-Pender-Token.")
    cookie_jar(cookies)
    allowed = allowed_origins(allow_private or [])
    if public_url and "://" not in public_url:
        raise SettingsError("--public-url must start with http:// or https://.")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise SettingsError(f"Cannot listen on {host}:{port}: {error.strerror}. Choose another --port.") from None
    logging.basicConfig(format="%(levelname)s: %(message)s")
    with listener, open_store() as store:
        api = create_app(Service(store, token_header, allowed, cookies, public_url, query_seconds))
        typer.echo(f"The API is described at http://{f'[{host}]' if ':' in host else host}:{port}/docs")
        # No access log: the URLs that callers ask for can hold their secrets.
        uvicorn.Server(uvicorn.Config(api, access_log=False, log_level="warning")).run([listener])
