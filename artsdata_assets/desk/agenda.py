"""Groups performances under their days, for `agenda.html`."""

from datetime import UTC, date, datetime, timedelta
from itertools import groupby

from artsdata_assets.index import Performance
from artsdata_assets.model.event_days import day_of


def by_day(performances: list[Performance], since: date | None) -> list[tuple[date | None, list[Performance]]]:
    """Groups them by their first day, which is None for what began before `since` and is still on."""

    def heading(found: Performance) -> date | None:
        day = day_of(found.start)
        return None if day and since and day < since else day

    return [(day, list(of_day)) for day, of_day in groupby(performances, heading)]


def yesterday() -> date:
    """Returns yesterday in UTC, which may still be today at the venue. What began earlier is listed as under way."""
    return datetime.now(UTC).date() - timedelta(days=1)
