"""The work that is due, and why. Nothing is due when nothing changed."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta

from artsdata_assets.digests import fingerprint
from artsdata_assets.errors import Category
from artsdata_assets.operations.fleet import Member
from artsdata_assets.operations.timetable import last_firing
from artsdata_assets.pipeline.journal import Failure
from artsdata_assets.pipeline.state import ARCHIVE_NEWS, CRAWLS, RECORDS, STAGES, Builds, Stage, all_builds
from artsdata_assets.store import Store

FIRST_RETRY = timedelta(minutes=1)
FIRST_CRAWL_RETRY = timedelta(minutes=30)
LONGEST_WAIT = timedelta(days=1)
MAX_CRAWL_RETRIES = 3
# With the same pages and settings, these would only fail in the same way again.
LASTING = {
    Category.HELD,
    Category.BLOCKED,
    Category.NO_ENTITY_URLS,
    Category.EMPTY_GRAPH,
    Category.INVALID_DATA,
    Category.VERSION_CONFLICT,
}


@dataclass(frozen=True)
class Work:
    artifact: str
    stage: Stage
    """The run starts here, and goes on to the end."""
    reason: str
    key: str
    """The same for as long as this piece of work stays undone, so that it is asked for once."""


def scheduled_crawls(members: list[Member], now: datetime) -> list[Work]:
    """The longest overdue first. A source that was never crawled is `outstanding` instead."""
    overdue = [
        (fired, member.source.artifact)
        for member in members
        if (crawled := member.journal.crawl_started) and (fired := last_firing(member.source, now)) and crawled < fired
    ]
    return [Work(name, CRAWLS, "schedule", fingerprint(name, fired)) for fired, name in sorted(overdue)]


def outstanding(store: Store, members: list[Member], now: datetime) -> Iterator[Work]:
    """New sources, changes of settings or data, and retries."""
    builds, archived = all_builds(store), ARCHIVE_NEWS.everywhere(store)
    for member in members:
        name = member.source.artifact
        if step := _next_step(member, builds.get(name, {}), archived.get((name, "")), now):
            stage, inputs, reason = step
            # The day lets work whose run could not even start be asked for again.
            yield Work(name, stage, reason, fingerprint(name, stage.name, inputs, member.journal.latest, now.date()))


def retry_time(failure: Failure) -> datetime | None:
    """Each wait is four times the last. A site that keeps failing is left alone until its schedule."""
    is_crawl = failure.attempt.stage == CRAWLS.name
    if failure.category in LASTING or (is_crawl and failure.count > MAX_CRAWL_RETRIES):
        return None
    first = FIRST_CRAWL_RETRY if is_crawl and failure.category is not Category.INTERRUPTED else FIRST_RETRY
    wait: timedelta = first * 4 ** min(failure.count - 1, 10)
    return failure.attempt.started + min(wait, LONGEST_WAIT)


def _next_step(
    member: Member, builds: Builds, archived: datetime | None, now: datetime
) -> tuple[Stage, str, str] | None:
    upstream = None
    for stage in STAGES:
        inputs = stage.inputs(member.source, upstream)
        build, failure = builds.get(stage.name), member.journal.failures.get(stage.name)
        current = build is not None and build.inputs == inputs and build.day in (None, member.source.today())
        if stage is RECORDS and build and archived and build.started < archived:
            current = False
        if failure and failure.attempt.inputs == inputs:
            if (retry := retry_time(failure)) and retry <= now:
                return stage, inputs, "retry"
            if not current:
                return None
        elif failure or not current:
            return stage, inputs, "change" if builds else "new source"
        upstream = build
    return None
