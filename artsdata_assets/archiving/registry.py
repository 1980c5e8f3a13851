"""The archivers, and the reasons for which a URL is never sent to one."""

import os

import ada_url

from artsdata_assets.archiving.archive_org import ArchiveOrg
from artsdata_assets.archiving.archiver import Archiver
from artsdata_assets.archiving.perma_cc import PermaCc
from artsdata_assets.compare.urls import is_in_domains
from artsdata_assets.fetch.addresses import looks_private
from artsdata_assets.link_previews.codes import Code, Problem

ARCHIVERS: dict[str, Archiver] = {archiver.name: archiver for archiver in (ArchiveOrg(), PermaCc())}


def with_keys() -> list[str]:
    """Returns the names of the archivers whose keys are set."""
    return [name for name, archiver in ARCHIVERS.items() if not archiver.missing_keys()]


def objection(name: str, url: str) -> Problem | None:
    """Returns the reason not to send this URL to this archiver, if there is one."""
    archiver = ARCHIVERS.get(name)
    if archiver is None:
        return Problem(Code.ARCHIVER_NOT_FOUND, f"There is no such archiver. Choose among {', '.join(ARCHIVERS)}.")
    if missing := archiver.missing_keys():
        return Problem(Code.ARCHIVER_MISSING_KEY, f"{archiver.label} needs {' and '.join(missing)}.")
    if _is_skipped(ada_url.URL(url).hostname):
        return Problem(Code.ARCHIVER_HOST_SKIPPED, "This host is listed in ARTSDATA_ARCHIVER_SKIP_HOSTS.")
    if not archiver.accepts(url):
        return Problem(Code.ARCHIVER_UNSUPPORTED, f"{archiver.label} does not take this address.")
    if looks_private(url) and not looks_private(archiver.endpoint):
        return Problem(Code.ARCHIVER_UNSUPPORTED, f"{archiver.label} cannot reach a private address.")
    return None


def _is_skipped(host: str) -> bool:
    skipped = os.environ.get("ARTSDATA_ARCHIVER_SKIP_HOSTS", "").lower().replace(",", " ").split()
    return is_in_domains(host, skipped)
