"""Where copies of a source's event pages are kept."""

import re
from typing import Annotated

from pydantic import AfterValidator

from artsdata_assets.sources.settings.fields import CommaSeparated, Settings, suggestion

ARCHIVER_NAMES = ("archive_org", "perma_cc")


def _archiver_names(typed: list[str]) -> list[str]:
    """Returns Pender's names for archivers, which may be typed as the services spell theirs: `Archive.org`."""
    names = {re.sub(r"[-. ]", "_", name.lower()) for name in typed} - {"none"}
    if name := min(names.difference(ARCHIVER_NAMES), default=None):
        choices = ", ".join(ARCHIVER_NAMES)
        raise ValueError(f'"{name}" is not an archiver: choose among {choices}.{suggestion(name, ARCHIVER_NAMES)}')
    return sorted(names)


class ArchiveSettings(Settings):
    archivers: Annotated[list[str], CommaSeparated, AfterValidator(_archiver_names)] = []
    """The services that get a copy of each new or changed event page."""
