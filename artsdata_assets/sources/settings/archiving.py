"""Where copies of a source's event pages are kept."""

import re
from typing import Annotated

from pydantic import AfterValidator

from artsdata_assets.sources.settings.fields import CommaSeparated, Settings, suggestion

ARCHIVER_NAMES = ("archive_org", "perma_cc")


def _archiver_names(typed: list[str]) -> list[str]:
    """Takes Pender's names, or the services' own: `Archive.org`, `perma.cc`."""
    names = {re.sub(r"[-. ]", "_", name.lower()) for name in typed} - {"none"}
    for name in sorted(names.difference(ARCHIVER_NAMES)):
        choices = ", ".join(ARCHIVER_NAMES)
        raise ValueError(f'"{name}" is not an archiver: choose among {choices}.{suggestion(name, ARCHIVER_NAMES)}')
    return sorted(names)


class ArchiveSettings(Settings):
    archivers: Annotated[list[str], CommaSeparated, AfterValidator(_archiver_names)] = []
    """The services that get a copy of each new or changed event page."""
