"""When a source runs by itself."""

from datetime import UTC, datetime

from cronsim import CronSim, CronSimError
from pydantic import field_validator

from artsdata_assets.sources.settings.fields import Settings, TimeZone, suggestion

PERIODS = ("daily", "weekly", "monthly", "never")


class AutomationSettings(Settings):
    schedule: str = "weekly"
    schedule_timezone: TimeZone = "UTC"
    poll: bool = True
    disabled: bool = False

    @field_validator("schedule")
    @classmethod
    def _period_or_cron(cls, schedule: str) -> str:
        if schedule.lower() in PERIODS:
            return schedule.lower()
        try:
            if len(schedule.split()) != 5:
                raise CronSimError
            CronSim(schedule, datetime.now(UTC))
        except CronSimError:
            raise ValueError(
                f'"{schedule}" is neither a cron of five fields nor one of {", ".join(PERIODS)}.'
                + suggestion(schedule, PERIODS)
            ) from None
        return schedule
