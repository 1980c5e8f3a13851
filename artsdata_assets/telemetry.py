"""Traces to OpenTelemetry and bugs to Sentry. Each is off, and not even imported, until its variable is set.

An exception's text may quote a secret URL, so only its type and its place in the code are sent.
"""

import logging
import os
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from typing import TYPE_CHECKING, Any

from artsdata_assets import __version__
from artsdata_assets.errors import ArtsdataError

if TYPE_CHECKING:
    from opentelemetry.sdk.trace import TracerProvider
    from sentry_sdk.client import BaseClient

SERVICE = "artsdata-assets"
PATIENCE_SECONDS = 2
"""A receiver that is down delays a block by this much."""

log = logging.getLogger(__name__)


@contextmanager
def observed(name: str, **attributes: str) -> Iterator[None]:
    """Makes the block a span, and reports an exception other than an `ArtsdataError`.

    Both are sent before the block ends, as a worker's process may end without warning.
    """
    with _traced(name, attributes):
        try:
            yield
        except ArtsdataError:
            raise
        except Exception as error:
            _report(error, {"stage": name} | attributes)
            raise


@contextmanager
def _traced(name: str, attributes: dict[str, str]) -> Iterator[None]:
    endpoint = os.environ.get("OTEL_EXPORTER_OTLP_TRACES_ENDPOINT") or os.environ.get("OTEL_EXPORTER_OTLP_ENDPOINT")
    provider = _tracer_provider(endpoint) if endpoint else None
    if provider is None:
        yield
        return
    from opentelemetry.trace import StatusCode

    with provider.get_tracer(SERVICE, __version__).start_as_current_span(
        name, attributes=attributes, record_exception=False, set_status_on_exception=False
    ) as span:
        try:
            yield
        except Exception as error:
            kind = error.category.value if isinstance(error, ArtsdataError) else type(error).__name__
            span.set_attribute("error.type", kind)
            span.set_status(StatusCode.ERROR, kind)
            raise


@cache
def _tracer_provider(endpoint: str) -> "TracerProvider | None":
    """Returns the endpoint's one provider, or None without the extra. Its exporter reads the `OTEL_` variables."""
    try:
        from opentelemetry.exporter.otlp.proto.http.trace_exporter import OTLPSpanExporter
        from opentelemetry.sdk.resources import Resource
        from opentelemetry.sdk.trace import TracerProvider
        from opentelemetry.sdk.trace.export import SimpleSpanProcessor
    except ImportError:
        log.warning("No traces are sent: install artsdata-assets[otel], or unset OTEL_EXPORTER_OTLP_ENDPOINT.")
        return None
    service = {"service.name": os.environ.get("OTEL_SERVICE_NAME") or SERVICE, "service.version": __version__}
    provider = TracerProvider(resource=Resource.create(service))
    provider.add_span_processor(SimpleSpanProcessor(OTLPSpanExporter(timeout=PATIENCE_SECONDS)))
    return provider


def _report(error: Exception, tags: dict[str, str]) -> None:
    dsn = os.environ.get("SENTRY_DSN")
    client = _sentry(dsn) if dsn else None
    # Blocks nest, and the innermost knows the most.
    if client is None or vars(error).get("sent_to_sentry"):
        return
    vars(error)["sent_to_sentry"] = True
    client.capture_event({"level": "error", "tags": tags, "exception": {"values": [_described(error)]}})
    client.flush(PATIENCE_SECONDS)


def _described(error: Exception) -> dict[str, Any]:
    frames = [
        {"module": frame.f_globals.get("__name__"), "function": frame.f_code.co_qualname, "lineno": line}
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
    return {"type": type(error).__name__, "module": type(error).__module__, "stacktrace": {"frames": frames}}


@cache
def _sentry(dsn: str) -> "BaseClient | None":
    if not find_spec("sentry_sdk"):
        log.warning("No errors are reported: install artsdata-assets[sentry], or unset SENTRY_DSN.")
        return None
    from sentry_sdk import Client

    try:
        # Its integrations would add the command line, log messages and the URLs of requests.
        return Client(dsn, release=f"{SERVICE}@{__version__}", default_integrations=False, auto_session_tracking=False)
    except ValueError:
        log.warning("No errors are reported: SENTRY_DSN is not a DSN. Copy it again from the Sentry project.")
        return None
