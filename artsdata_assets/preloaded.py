"""Importing this does once what every run would do as it starts. The processes forked afterwards inherit it.

Nothing here may start a thread or keep a connection, as neither survives a fork.
"""

import gc
import importlib
from contextlib import suppress

import dagster as dg

from artsdata_assets.definitions import defs
from artsdata_assets.digests import code_version
from artsdata_assets.fetch.tls import tls_context
from artsdata_assets.report.rendering import compile_templates
from artsdata_assets.report.wording import sentences
from artsdata_assets.sources.parsing import parse_source

IMPORTED_ON_FIRST_USE = (
    "artsdata_assets.extract.markup_gaps",
    "artsdata_assets.extract.plain.page",
    "artsdata_assets.extract.shown_times",
    "artsdata_assets.fetch.transport",
    "artsdata_assets.index.entries",
    "artsdata_assets.index.regrouping",
    "artsdata_assets.store.sqlite",
    "cssselect",
    "lxml.etree",
    "protego",
    "w3lib.encoding",
)
"""Those that most runs need."""


@dg.asset
def _nothing() -> None: ...


def _rehearse_dagster() -> None:
    """Dagster imports its storage, and compiles its own classes, as the first run of a process needs them."""
    with dg.DagsterInstance.ephemeral() as instance:
        dg.materialize([_nothing], {"loggers": {"console": {"config": {"log_level": "CRITICAL"}}}}, instance)


for name in IMPORTED_ON_FIRST_USE:
    importlib.import_module(name)
# A run explains a full disk, or certificates that cannot be read. From here, they would stop every run with no reason.
with suppress(OSError):
    _rehearse_dagster()
    tls_context()
defs.get_repository_def().load_all_definitions()
parse_source({"artifact": "venue", "page-url": "https://venue.example/"}, origin=__name__)
code_version()
sentences()
compile_templates()
# A collection would write to every object, and so give each process its own copy of them.
gc.freeze()
