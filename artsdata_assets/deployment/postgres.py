"""Dagster's history on PostgreSQL."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import sqlalchemy
from sqlalchemy.exc import ArgumentError, OperationalError

from artsdata_assets.errors import SettingsError, StoreError

DAGSTER_VARIABLE = "ARTSDATA_DAGSTER_POSTGRES_URL"
CONNECT_SECONDS = 10
# Any number, as long as every machine uses the same.
OPENING_LOCK = int.from_bytes(b"artsdata")


def storage_settings(postgres_url: str) -> dict[str, Any]:
    """Returns Dagster's storage settings. The URL goes by variable, to keep its password out of files and the UI."""
    os.environ[DAGSTER_VARIABLE] = _parsed(postgres_url).render_as_string(hide_password=False)
    return {"storage": {"postgres": {"postgres_url": {"env": DAGSTER_VARIABLE}}}}


@contextmanager
def opening_alone(postgres_url: str) -> Iterator[None]:
    """Holds a lock, so that no two machines create the tables at once. Raises if the server cannot be used."""
    url = _parsed(postgres_url)
    engine = sqlalchemy.create_engine(
        url, poolclass=sqlalchemy.NullPool, connect_args={"connect_timeout": CONNECT_SECONDS}
    )
    try:
        connection = engine.connect()
    except OperationalError as error:
        reason = str(error.orig).strip().partition("\n")[0]
        raise StoreError(f"PostgreSQL cannot be used: {reason}. Check the server, and ARTSDATA_POSTGRES_URL.") from None
    with connection:
        connection.execute(sqlalchemy.select(sqlalchemy.func.pg_advisory_xact_lock(OPENING_LOCK)))
        yield


def _parsed(postgres_url: str) -> sqlalchemy.URL:
    try:
        url = sqlalchemy.make_url(postgres_url.strip())
    except (ArgumentError, ValueError):
        url = None
    # After a bare @ in it, the rest of the password would be taken for the host, and shown.
    if url is None or url.get_backend_name() not in ("postgres", "postgresql") or postgres_url.count("@") > 1:
        raise SettingsError(
            "ARTSDATA_POSTGRES_URL is not valid. It looks like postgresql://user:password@host:5432/artsdata, "
            "with any @ : / or % in the password percent-encoded."
        )
    return url.set(drivername="postgresql+psycopg2")
