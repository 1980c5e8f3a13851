"""The state file: what one run of the action leaves for the next, beside the committed file."""

import base64
from dataclasses import dataclass, field
from datetime import datetime

import msgspec
import zstandard

from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.graph.identity.memory import Memory
from artsdata_assets.model.markup import Block, PageContext
from artsdata_assets.publish.history import Version
from artsdata_assets.publish.roster import Roster
from artsdata_assets.sources.model import Source

FORMAT = 1


@dataclass(frozen=True)
class CarriedPage:
    """A page's last good markup, which is used while the page fails."""

    url: str
    aliases: list[str]
    schema: list[Block]
    context: PageContext
    failing_since: datetime | None
    """None for a page that was read. The time of each reading is not kept, or every run would make a commit."""
    follow_ups: list[str] = field(default_factory=list)
    content_type: str = "text/html"


@dataclass(frozen=True)
class Site:
    memory: Memory = field(default_factory=Memory)
    pages: list[CarriedPage] = field(default_factory=list)
    upcoming: list[str] = field(default_factory=list)
    roster: Roster | None = None
    """Of the last version."""


@dataclass(frozen=True)
class State:
    versions: list[Version] = field(default_factory=list)
    site: Site = field(default_factory=Site)

    def is_equivalent_to(self, other: "State") -> bool:
        """Returns True if `other` is not worth a commit: it differs only in markup, or in versions too old to count."""
        return self._significant_parts() == other._significant_parts()

    def _significant_parts(self) -> object:
        pages = [(page.url, page.aliases, page.failing_since, page.context.guessed_days) for page in self.site.pages]
        return self.versions[-1:], self.site.memory, pages


@dataclass(frozen=True)
class _File:
    format: int
    versions: list[Version]
    site: str
    """Compressed, as it holds the markup of every page."""


def state_path(source: Source) -> str:
    """Returns the file's path. A job that fetches and one that pushes the same file each have their own."""
    return source.output_file.with_suffix(".state.json" if source.crawls else ".push-state.json").as_posix()


def encode(state: State) -> bytes:
    site = base64.b64encode(zstandard.compress(msgspec.json.encode(state.site), level=15)).decode()
    return msgspec.json.format(msgspec.json.encode(_File(FORMAT, state.versions, site)), indent=1) + b"\n"


def decode(data: bytes, path: str) -> State:
    try:
        file = msgspec.json.decode(data.decode("utf-8-sig"), type=_File)
        if file.format == FORMAT:
            return State(
                file.versions, msgspec.json.decode(zstandard.decompress(base64.b64decode(file.site)), type=Site)
            )
    except (ValueError, msgspec.DecodeError, zstandard.ZstdError):
        pass
    raise ArtsdataError(
        Category.STORE_ERROR,
        f"{path} is damaged, or comes from a newer release of the action. Revert it to an earlier commit. "
        "Deleting it works too, but an event that was renamed or moved would get a new id.",
    )
