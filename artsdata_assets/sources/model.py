"""A source: every group of settings together."""

from datetime import date, datetime
from pathlib import Path
from typing import Literal, Self
from zoneinfo import ZoneInfo

from artsdata_assets.digests import digest, fingerprint
from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.settings.archiving import ArchiveSettings
from artsdata_assets.sources.settings.automation import AutomationSettings
from artsdata_assets.sources.settings.crawling import CrawlSettings
from artsdata_assets.sources.settings.extraction import ExtractionSettings
from artsdata_assets.sources.settings.fields import DatabusName, Expandable, Secret, Settings
from artsdata_assets.sources.settings.graph import GraphSettings
from artsdata_assets.sources.settings.knowledge import KnowledgeSettings
from artsdata_assets.sources.settings.publishing import PublishSettings
from artsdata_assets.sources.settings.repairs import RepairSettings
from artsdata_assets.sources.settings.validation import ValidationSettings

Mode = Literal["fetch", "fetch-test", "fetch-push", "push"]


class Source(
    AutomationSettings,
    ArchiveSettings,
    KnowledgeSettings,
    PublishSettings,
    ValidationSettings,
    GraphSettings,
    RepairSettings,
    ExtractionSettings,
    CrawlSettings,
):
    artifact: DatabusName
    """The source's name: its Dagster partition, and its scope in the store."""
    mode: Mode = "fetch"
    use_defaults: bool = True
    """Whether it takes the keys of `_defaults.yml` that it does not set."""
    _as_of: date | None = None

    @property
    def crawls(self) -> bool:
        return self.mode != "push"

    @property
    def only_recorded(self) -> bool:
        """Whether `skip_crawl` is set, so that the site is described in the metadata and never crawled."""
        return self.crawls and self.metadata_config is not None and self.metadata_config.skip_crawl

    @property
    def is_automated(self) -> bool:
        return not (self.disabled or self.mode == "fetch-test" or self.only_recorded)

    @property
    def cron(self) -> str | None:
        """Its `schedule` as a cron. For a period, the time comes from its name, which spreads sources out."""
        day, minute = divmod(int(digest(self.artifact.encode()), 16), 24 * 60)
        time = f"{minute % 60} {minute // 60}"
        periods = {
            "daily": f"{time} * * *",
            "weekly": f"{time} * * {day % 7}",
            "monthly": f"{time} {day % 28 + 1} * *",
            "never": None,
        }
        return periods.get(self.schedule, self.schedule)

    @property
    def registers(self) -> bool:
        return self.mode in ("push", "fetch-push")

    @property
    def only_lists(self) -> bool:
        """Whether its file is a pushed one that the Databus does not load, and so may be in any format."""
        return not self.crawls and self.register_only

    @property
    def output_file(self) -> Path:
        return Path(self.artifact_file or f"output/{self.artifact}.jsonld")

    def beside_output(self, suffix: str) -> Path:
        return self.output_file.with_name(f"{self.artifact}.{suffix}")

    def as_of(self, day: date) -> Self:
        """Returns this source, with `day` as today for every stage."""
        source = self.model_copy()
        source._as_of = day
        return source

    @property
    def zone_of_today(self) -> str:
        return self.timezone or self.default_timezone or "UTC"

    def today(self) -> date:
        return self._as_of or datetime.now(ZoneInfo(self.zone_of_today)).date()

    def fingerprint(self, *groups: type[Settings]) -> str:
        """Returns a hash of the settings of these groups, secrets aside."""
        names = {n for group in groups for n in group.model_fields if not isinstance(getattr(self, n), Secret)}
        return fingerprint(self.model_dump(mode="json", include=names, exclude_defaults=True))

    def require_variables(self, *, publishing: bool) -> None:
        """Raises an error that names every unset variable that a run would need."""
        needed: list[Expandable | None] = []
        if self.crawls:
            needed += [*map(Expandable, self.page_url), self.custom_user_agent, self.cloudflare_private_key]
        if publishing:
            needed += [self.report_callback_url, self.token if self.repository else None]
        if publishing and self.registers:
            needed += [self.publisher, self.api_key, self.custom_databus_url, self.comment]
        if unset := dict.fromkeys(name for value in needed if value for name in value.unset_variables()):
            raise SettingsError(f"{self.artifact} uses environment variables that are not set: {', '.join(unset)}")
