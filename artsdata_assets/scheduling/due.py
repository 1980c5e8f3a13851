"""The work that is due, and why. Nothing is due when nothing changed."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from msgspec import Struct

from artsdata_assets.digests import fingerprint
from artsdata_assets.errors import Category
from artsdata_assets.fetch.retries import Backoff
from artsdata_assets.pipeline.attempts import Failure
from artsdata_assets.pipeline.decisions import DecisionsInForce
from artsdata_assets.pipeline.results import ARCHIVE_NEWS, StageResult, results_of
from artsdata_assets.pipeline.run import Stage
from artsdata_assets.pipeline.stages import CANONICAL_JSONLD, DATABUS_VERSION, RAW_PAGES, STAGES
from artsdata_assets.register.updating import source_digests
from artsdata_assets.scheduling.cron import last_firing
from artsdata_assets.scheduling.sources import SourceState
from artsdata_assets.sources.model import Source
from artsdata_assets.store import Cache, Store

BACKOFF = Backoff(60, factor=4, longest=86_400)
CRAWL_BACKOFF = Backoff(30 * 60, factor=4, longest=86_400)
MAX_CRAWL_RETRIES = 3
STAGE_NAMED = {stage.name: stage for stage in STAGES}
# With the same pages and settings, these would only fail in the same way again, or be stopped again.
LASTING = {
    Category.HELD,
    Category.BLOCKED,
    Category.NO_ENTITY_URLS,
    Category.EMPTY_GRAPH,
    Category.INVALID_DATA,
    Category.VERSION_CONFLICT,
    Category.TERMINATED,
}


@dataclass(frozen=True)
class Work:
    artifact: str
    stage: Stage
    """The run starts here, and goes on to the end."""
    reason: str
    key: str
    """The same for as long as this piece of work stays undone, so that it is not asked for at every tick."""


class _Verdict(Struct, array_like=True, gc=False):
    """What was due for a source when it was last looked at closely."""

    grounds: str
    """A fingerprint of all that it was judged by."""
    day: date | None
    """Set if it holds for one day only."""
    work: tuple[str, str, str] | None
    """The name of the stage, the reason and the key."""


_SCOPE = "~due"
_VERDICTS = Cache("due", _Verdict)
"""By source. They spare a sensor from parsing each source's file and reading its results at every tick."""


def scheduled_crawls(states: list[SourceState], now: datetime) -> list[Work]:
    """Returns the crawls whose schedule has fired, the longest overdue first. A first crawl is `outstanding`."""
    overdue = [
        (fired, state.name)
        for state in states
        if (crawled := state.journal.crawl_started) and (fired := last_firing(state.summary, now)) and crawled < fired
    ]
    return [Work(name, RAW_PAGES, "schedule", fingerprint(name, fired)) for fired, name in sorted(overdue)]


def outstanding(store: Store, states: list[SourceState], now: datetime) -> Iterator[Work]:
    """Yields the work for new sources, for changes of settings, decisions, data or code, and for retries."""
    verdicts, archived = _VERDICTS.in_scope(store, _SCOPE), ARCHIVE_NEWS.by_scope(store)
    decisions, digests = DecisionsInForce.read(store), source_digests(store)
    in_file = fingerprint(decisions.in_file)
    for state in states:
        name, journal = state.name, state.journal
        news, register_digest = archived.get(name), digests.get(name, "")
        # No stage's result changes but in an attempt, which is then the journal's latest.
        attempts = journal.latest, journal.failures, [_is_time_to_retry(f, now) for f in journal.failures.values()]
        grounds = fingerprint(state.summary.revision, attempts, decisions.stored(name), in_file, news, register_digest)
        verdict = verdicts.get(name)
        if not verdict or verdict.grounds != grounds or (verdict.day and verdict.day != state.summary.today()):
            today, results = state.summary.today(), results_of(store, name)
            work = _next_step(state, results, news, decisions, register_digest, now)
            day = today if any(result.day for result in results.values()) else None
            verdict = _Verdict(grounds, day, (work.stage.name, work.reason, work.key) if work else None)
            _VERDICTS.put(store, _SCOPE, verdict, name)
        if verdict.work:
            stage, reason, key = verdict.work
            yield Work(name, STAGE_NAMED[stage], reason, key)


def retry_time(failure: Failure) -> datetime | None:
    """Returns when to try again, or None: a site that keeps failing waits for its schedule, or for a poll."""
    is_crawl = failure.attempt.stage == RAW_PAGES.name
    if failure.category in LASTING or (is_crawl and failure.count > MAX_CRAWL_RETRIES):
        return None
    backoff = CRAWL_BACKOFF if is_crawl and failure.category is not Category.INTERRUPTED else BACKOFF
    return failure.attempt.started + timedelta(seconds=backoff.after(failure.count))


def _next_step(
    state: SourceState,
    results: dict[str, StageResult],
    archived: datetime | None,
    decisions: DecisionsInForce,
    register_digest: str,
    now: datetime,
) -> Work | None:
    source, failures = state.source, state.journal.failures
    for stage in STAGES:
        inputs = stage.inputs(source, results, decisions.stored(source.artifact))
        last, failure = results.get(stage.name), failures.get(stage.name)
        news = archived if stage is CANONICAL_JSONLD and last and archived and last.started < archived else None
        filed = decisions.file_fingerprint(last.id_hosts) if last else ""
        # The same digest may come back, as after an undo, and is new work then too.
        lag = (register_digest, last.started) if last and last.lags_behind(register_digest) else None
        current = (
            last
            and (last.inputs, last.file_decisions) == (inputs, filed)
            and (last.day is None or last.day == source.today())
            and not (news or lag)
        )
        if failure and (failure.attempt.inputs, failure.attempt.settings) == (inputs, source.fingerprint(Source)):
            if retry := _retry(state, stage, now):
                return retry
            if not current:
                # The last good version may still be waiting to be sent, whatever stops a newer one.
                return _retry(state, DATABUS_VERSION, now)
        elif failure or not current:
            change = inputs, source.fingerprint(Source), last and (last.inputs, last.day), news, filed, lag
            reason = "change" if results else "new source"
            return Work(source.artifact, stage, reason, fingerprint(source.artifact, stage.name, change))
    return None


def _retry(state: SourceState, stage: Stage, now: datetime) -> Work | None:
    failure = state.journal.failures.get(stage.name)
    if failure and _is_time_to_retry(failure, now):
        return Work(state.name, stage, "retry", fingerprint(state.name, failure.attempt))
    return None


def _is_time_to_retry(failure: Failure, now: datetime) -> bool:
    time = retry_time(failure)
    return time is not None and time <= now
