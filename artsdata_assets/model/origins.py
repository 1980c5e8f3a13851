"""Where a value came from, and what was done to it on the way."""

from collections.abc import Sequence
from datetime import datetime
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from artsdata_assets.model.issues import IssueKind

OriginKind = Literal["page", "template", "decision", "register", "derived", "unknown"]
PAGE_TAGS = "Page tags"
"""The reader of a value that comes from a page's heading or its `<meta>` tags."""
MAX_PAGES = 10
"""Kept for one value. A site's owner is on every one of its pages."""


class Authorship(Struct, frozen=True, gc=False):
    """Who decided something, when and why. A file need not say."""

    id: str
    """The decision's number, or else `overrides` or `decisions.yml`."""
    author: str = ""
    time: datetime | None = None
    reason: str = ""


class Origin(Struct, frozen=True, array_like=True, gc=False):
    """Versions store these by position, so a new field goes at the end, with a default."""

    kind: OriginKind = "unknown"
    pages: tuple[str, ...] = ()
    """The pages that give the value, the most trusted first. The other fields are about the first."""
    reader: str = ""
    raw: str = ""
    """The text as it was found, if the value differs from it."""
    repairs: tuple[str, ...] = ()
    """The codes of the issues that changed or moved the value, in order."""
    id_text: str = ""
    """What ids are minted from, if not the value: what it was before a setting, or a repair newer than some ids."""
    merged_by: tuple[str, ...] = ()
    """On a thing's name: what its mentions were found to share, such as "an identifier"."""
    decision: Authorship | None = None
    source: str = ""
    """The other source that a value from the register was taken from."""

    @property
    def is_markup(self) -> bool:
        """False for a feed, a site's data or its visible text. A file that was read back names no reader."""
        return self.reader in ("JSON-LD", "Microdata", "RDFa", "")

    def after(self, *kinds: IssueKind, raw: str = "") -> "Origin":
        """Returns this origin with more repairs. `raw` is the text before them; an earlier one is kept."""
        repairs = dict.fromkeys((*self.repairs, *(kind.code for kind in kinds)))
        return replace(self, raw=self.raw or raw, repairs=tuple(repairs))

    def derived(self, *kinds: IssueKind, raw: str = "") -> "Origin":
        """Returns the origin of a value that nobody stated, and that was worked out from one with this origin."""
        return replace(self.after(*kinds, raw=raw), kind="derived")


UNKNOWN = Origin()


def combined(origins: Sequence[Origin]) -> Origin:
    """Returns the origin of a value that several statements give: the first, with the pages of them all."""
    if len(origins) == 1:
        return origins[0]
    pages = dict.fromkeys(page for origin in origins for page in origin.pages)
    return replace(origins[0], pages=tuple(pages)[:MAX_PAGES])
