"""The few settings of each source that sensors, `status` and the inbox need.

Thousands of files take seconds to parse, and every command and some ticks start in a new process. So the summaries are
kept in a file, and a source is parsed again only when something that it was read from has changed.
"""

import os
import secrets
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import UTC, date, datetime
from functools import cache, cached_property
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit
from zoneinfo import ZoneInfo

import msgspec
from msgspec import Struct

from artsdata_assets import environment
from artsdata_assets.digests import code_version, fingerprint
from artsdata_assets.errors import SettingsError
from artsdata_assets.files import write_atomically
from artsdata_assets.sources.folder import DEFAULTS_NAMES, file_names
from artsdata_assets.sources.settings.file_stamps import Stamps, noting_files, stamp_of

if TYPE_CHECKING:
    from artsdata_assets.sources.defaults import Defaults
    from artsdata_assets.sources.model import Source


class Summary(Struct, frozen=True, array_like=True, gc=False):
    artifact: str
    revision: str
    """Changes whenever the source's settings or the code may have."""
    site: str | None
    is_automated: bool
    polled_host: str | None
    """None if it is not polled."""
    cron: str | None
    schedule_timezone: str
    zone_of_today: str
    archivers: tuple[str, ...]
    """Empty while the source is disabled."""
    has_overrides: bool
    claims: tuple[str, ...]

    @classmethod
    def of(cls, source: "Source", read_from: object = None) -> "Summary":
        """Without the stamps of what the source was `read_from`, its revision equals no other."""
        site = source.site
        polled = site if source.crawls else source.download_url
        return cls(
            source.artifact,
            fingerprint(read_from, site)[:16] if read_from else secrets.token_hex(8),
            site,
            source.is_automated,
            _host(polled or "") if source.poll and source.schedule != "never" else None,
            source.cron,
            source.schedule_timezone,
            source.zone_of_today,
            () if source.disabled else tuple(source.archivers),
            bool(source.overrides),
            claims(source),
        )

    def today(self, now: datetime | None = None) -> date:
        return (now or datetime.now(UTC)).astimezone(ZoneInfo(self.zone_of_today)).date()


@dataclass
class SourceList:
    summaries: dict[str, Summary] = field(default_factory=dict)
    """Of the sound sources, by artifact."""
    files: dict[str, str] = field(default_factory=dict)
    """The name of each one's file."""
    broken: dict[str, str] = field(default_factory=dict)
    """What is wrong, by file name."""
    owners: dict[str, str] = field(default_factory=dict)
    """The name of the file that has each of the `claims`."""
    parsed: dict[str, "Source"] = field(default_factory=dict)
    """The sources that had to be parsed, by revision."""

    @property
    def is_all_paused(self) -> bool:
        """True if there are sources and none runs by itself, as after the demo."""
        return bool(self.summaries) and not any(summary.is_automated for summary in self.summaries.values())


def _host(url: str) -> str:
    return urlsplit(url).netloc.rpartition("@")[2]


def claims(source: "Source") -> tuple[str, ...]:
    """Returns the names that two sources cannot share, in lower case, as some file systems ignore case."""
    written = [os.path.abspath(source.output_file)] if source.crawls else []  # noqa: PTH100
    return tuple(name.casefold() for name in (source.artifact, *written))


def clash(one: object, other: object) -> str:
    return f"{one} and {other} have the same artifact or artifact-file: give each its own"


def list_sources() -> SourceList:
    """Returns the sources as their files now are. A broken one is set aside with its reason, and spares the others."""
    folder, (names, defaults_names) = environment.sources_folder(), file_names()
    try:
        reader = _Reader(folder, defaults_names)
    except SettingsError as error:
        # Without its defaults, a source might be published in the wrong place, or with the wrong times.
        return SourceList(broken={DEFAULTS_NAMES[0]: str(error)})
    listed = SourceList(parsed=reader.parsed)
    for name in names:
        try:
            summary = reader.summary(name)
        except SettingsError as error:
            listed.broken[name] = str(error)
            continue
        listed.summaries[summary.artifact], listed.files[summary.artifact] = summary, name
        for claim in summary.claims:
            if (rival := listed.owners.setdefault(claim, name)) != name:
                listed.broken |= dict.fromkeys((rival, name), clash(folder / rival, folder / name))
    for artifact in [artifact for artifact, name in listed.files.items() if name in listed.broken]:
        del listed.summaries[artifact], listed.files[artifact]
    reader.save()
    return listed


class _Entry(Struct, array_like=True, gc=False):
    summary: Summary
    stamp: int | None
    named_files: Stamps


class _Saved(Struct):
    setting: str
    """A fingerprint of what bears on every source: the code, the folders and the defaults' files."""
    named_by_defaults: Stamps
    entries: dict[bytes, _Entry]
    """By file name."""


class _Reader:
    """Gives each file's summary, from the saved ones where they still hold."""

    def __init__(self, folder: Path, defaults_names: list[str]) -> None:
        self.parsed: dict[str, Source] = {}
        self._folder, self._prefix = folder, os.fsencode(folder) + os.sep.encode()
        self._path = environment.home() / "sources.msgpack"
        self._shared_stamp = cache(stamp_of)
        stamps = [stamp_of(self._prefix + os.fsencode(name)) for name in defaults_names]
        setting = fingerprint(code_version(), [*map(os.fsencode, (Path.cwd(), folder.absolute()))], stamps)
        self._saved = _Saved("", {}, {})
        with suppress(OSError, msgspec.DecodeError):
            self._saved = msgspec.msgpack.decode(self._path.read_bytes(), type=_Saved)
        if self._saved.setting != setting or not self._are_unchanged(self._saved.named_by_defaults):
            with noting_files() as named:
                _ = self._defaults
            self._saved = _Saved(setting, named, {})
        self._entries: dict[bytes, _Entry] = {}

    def summary(self, name: str) -> Summary:
        file = os.fsencode(name)
        entry, stamp = self._saved.entries.get(file), stamp_of(self._prefix + file)
        if entry and entry.stamp == stamp and (not entry.named_files or self._are_unchanged(entry.named_files)):
            self._entries[file] = entry
            return entry.summary
        from artsdata_assets.sources.loading import load_source

        with noting_files() as named:
            source = load_source(self._folder / name, defaults=self._defaults)
        summary = Summary.of(source, (self._saved.setting, file, stamp, *named.values()))
        self.parsed[summary.revision] = source
        # Its site may be in a variable, which another process may set otherwise.
        if "${" not in next(iter(source.page_url), ""):
            self._entries[file] = _Entry(summary, stamp, named)
        return summary

    def save(self) -> None:
        """Does nothing in a folder that is no installation yet, or that cannot be written."""
        if self._entries != self._saved.entries and self._path.parent.is_dir():
            self._saved.entries = self._entries
            with suppress(OSError, UnicodeError):
                write_atomically(self._path, msgspec.msgpack.encode(self._saved))

    @cached_property
    def _defaults(self) -> "Defaults":
        from artsdata_assets.sources.defaults import load_defaults

        return load_defaults()

    def _are_unchanged(self, stamps: Stamps) -> bool:
        return all(self._shared_stamp(path) == stamp for path, stamp in stamps.items())
