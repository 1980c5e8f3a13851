"""Keeping a SPARQL server in step with a release.

Only SPARQL Update is used. Every request names one graph, and replaces it in one transaction. The Graph Store
Protocol is avoided because on several servers a parameter that is lost or ignored empties the whole store.
"""

import os
import secrets
from base64 import b64encode
from collections.abc import Iterable

from pyoxigraph import NamedNode

from artsdata_assets.errors import SettingsError
from artsdata_assets.fetch.services import header_value
from artsdata_assets.knowledge.build import Build
from artsdata_assets.knowledge.config import Server
from artsdata_assets.knowledge.graph_store import SCOPE
from artsdata_assets.knowledge.names import GRAPH
from artsdata_assets.knowledge.outside.client import Client, ServiceError
from artsdata_assets.knowledge.outside.sparql import one_of, select
from artsdata_assets.knowledge.triples import for_sparql
from artsdata_assets.store import Table

UPDATE_SECONDS = 900
SENT = Table("knowledge_sent", str)
"""The graphs that we own on each server, with the blob last sent; nothing while one is on its way."""


def sync(build: Build, server: Server, graphs: dict[str, str]) -> None:
    """Sends what changed, and what the server has lost. A failure is noted, and the next build carries on."""
    build.outcome.counts["sent"] = 0
    try:
        client = Client(build.store, build.config.contact, credentials=_credentials(), seconds=UPDATE_SECONDS)
        _sync(build, client, server, graphs)
    except (ServiceError, SettingsError) as error:
        refused = error.http_status in (401, 403)
        hint = " Set ARTSDATA_SPARQL_USER and ARTSDATA_SPARQL_PASSWORD, or ARTSDATA_SPARQL_TOKEN." if refused else ""
        build.outcome.failures.append(f"The SPARQL server is not up to date: {error}{hint}")


def _sync(build: Build, client: Client, server: Server, graphs: dict[str, str]) -> None:
    store, scope = build.store, f"{SCOPE} {server.update_url}"
    owned = SENT.in_scope(store, scope)
    if not owned:
        _check_one_dataset(client, server)
    filled = _filled(client, server, graphs)
    if foreign := sorted(filled - owned.keys()):
        build.outcome.held.append(
            f"The SPARQL server already has {len(foreign)} graphs, such as {foreign[0]}, that this installation did "
            "not write. They are left alone: drop them there, or use another dataset."
        )
    for name, blob in graphs.items():
        if name not in filled or owned.get(name, blob) != blob:
            build.lease.confirm()
            SENT.put(store, scope, "", name)
            _replace(client, server, name, build.edition.store.get_blob(SCOPE, blob).decode())
            SENT.put(store, scope, blob, name)
            build.outcome.counts["sent"] += 1
    for name in owned.keys() - graphs.keys():
        build.lease.confirm()
        _replace(client, server, name, "")
        SENT.delete(store, scope, name)


def _check_one_dataset(client: Client, server: Server) -> None:
    """Raises unless both URLs lead to one dataset. Otherwise a graph that looks empty could be someone else's."""
    probe = f"{GRAPH}probe:{secrets.token_hex(8)}"
    _replace(client, server, probe, f"<{probe}> <{probe}> <{probe}> .\n")
    try:
        if not _filled(client, server, [probe]):
            raise ServiceError("what is sent to `update-url` does not show at `query-url`. Check both addresses.")
    finally:
        _replace(client, server, probe, "")


def _filled(client: Client, server: Server, names: Iterable[str]) -> set[str]:
    """Returns those of these graphs that have a triple on the server."""
    query = f"SELECT ?g WHERE {{ {one_of('g', names)} FILTER EXISTS {{ GRAPH ?g {{ ?s ?p ?o }} }} }}"
    return {row.get("g", "") for row in select(client, server.query_url, query)}


def _replace(client: Client, server: Server, name: str, lines: str) -> None:
    if not name.startswith(GRAPH):
        raise ServiceError(f"{name} is not one of our graphs.")
    graph = NamedNode(name)
    insertion = f" ;\nINSERT DATA {{ GRAPH {graph} {{\n{for_sparql(lines)}}} }}" if lines else ""
    update = f"DROP SILENT GRAPH {graph}{insertion}"
    client.post(server.update_url, content=update, headers={"Content-Type": "application/sparql-update; charset=utf-8"})


def _credentials() -> dict[str, str]:
    if token := os.environ.get("ARTSDATA_SPARQL_TOKEN", "").strip():
        return {"Authorization": f"Bearer {header_value(token, 'ARTSDATA_SPARQL_TOKEN')}"}
    if user := os.environ.get("ARTSDATA_SPARQL_USER"):
        pair = f"{user}:{os.environ.get('ARTSDATA_SPARQL_PASSWORD', '')}"
        return {"Authorization": f"Basic {b64encode(pair.encode()).decode()}"}
    return {}
