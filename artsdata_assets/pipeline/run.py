"""One run of one source: its lease, its journal, and what its stages share."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress
from dataclasses import dataclass, field, replace
from datetime import UTC, date, datetime
from functools import cached_property
from typing import Any, TypeVar

from artsdata_assets.digests import digest, fingerprint
from artsdata_assets.errors import ArtsdataError, Category, SettingsError, StoreError
from artsdata_assets.graph.templates import Template, load_template
from artsdata_assets.knowledge.config import config_path
from artsdata_assets.knowledge.stored_config import copy_config
from artsdata_assets.pipeline.attempts import JOURNALS, Attempt, Journal
from artsdata_assets.pipeline.decisions import DecisionsInForce
from artsdata_assets.pipeline.outcome import Outcome
from artsdata_assets.pipeline.results import CACHED_RESULTS, LAST_CRAWLS, StageResult, results_of
from artsdata_assets.publish import callback
from artsdata_assets.publish.earlier_file import EarlierFile, earlier_files
from artsdata_assets.publish.history import History
from artsdata_assets.register.updating import follow_decisions, source_digest
from artsdata_assets.repairs import CustomUpdate, load_custom_update
from artsdata_assets.sources.model import Source
from artsdata_assets.steps import Step, StepRunner
from artsdata_assets.store import Durable, Store
from artsdata_assets.store.leases import Lease, hold
from artsdata_assets.telemetry import observed
from artsdata_assets.validation import Shapes, load_shapes

T = TypeVar("T")


class Watcher:
    """Receives a run's progress. This base class ignores it."""

    def doing(self, activity: str) -> None: ...

    def crawled(self, done: int, known: int) -> None: ...


@dataclass
class Run(StepRunner["Run", StageResult]):
    store: Store
    source: Source
    lease: Lease
    results: dict[str, StageResult]
    force: bool = False
    """Releases a version that a gate would hold."""
    dry: bool = False
    """The store is a scratch one, and nothing is written or sent anywhere else."""
    watcher: Watcher = field(default_factory=Watcher)
    seen: str | None = None
    """The seal of a held version that a steward has released. That very data is forced, and no other."""
    started: datetime = field(default_factory=lambda: datetime.now(UTC))
    register_store: Store | None = None
    """For a dry run: the store whose register it reads."""
    _values: dict[str, Any] = field(default_factory=dict)

    @cached_property
    def outcome(self) -> Outcome:
        return Outcome(self.source.artifact)

    @cached_property
    def history(self) -> History:
        return History(self.store, self.source.artifact)

    @cached_property
    def journal(self) -> Journal:
        return JOURNALS.get(self.store, self.source.artifact) or Journal()

    @cached_property
    def today(self) -> date:
        return self.source.today()

    @cached_property
    def template(self) -> Template | None:
        return load_template(self.source)

    @cached_property
    def custom_update(self) -> CustomUpdate | None:
        return load_custom_update(self.source)

    @cached_property
    def shapes(self) -> Shapes:
        return load_shapes(self.source)

    @cached_property
    def decisions(self) -> DecisionsInForce:
        """The decisions as they were when first needed. One that is made during the run waits for the next."""
        if config_path() and not self.dry:
            with suppress(SettingsError):
                copy_config(self.store)  # It stands in if the file comes to hold a mistake.
        return DecisionsInForce.read(self.store)

    @cached_property
    def register_digest(self) -> str:
        """The source's digest in the register. Read it before consulting, so that a later change causes a rebuild."""
        follow_decisions(self.store)
        return source_digest(self.store, self.source.artifact)

    @cached_property
    def earlier_files(self) -> list[EarlierFile]:
        """The files that the source's first version would replace."""
        return [] if self.history.last_good() else list(earlier_files(self.source))

    @cached_property
    def recipe(self) -> str:
        """A fingerprint of the template, the update and the earlier files, which only a run can see change."""
        earlier = (digest(file.data) for file in self.earlier_files)
        return fingerprint(self.template, self.custom_update and self.custom_update.text, *earlier)

    def prepare(self) -> None:
        """Fails on a missing variable, template, update or shapes file before the site is troubled."""
        self.source.require_variables(publishing=not self.dry)
        _ = self.template, self.custom_update, self.shapes

    def notify(self, stage: callback.Stage, message: str, report: bytes | None = None) -> None:
        if not self.dry:
            callback.notify(self.source, stage, message, report)

    @contextmanager
    def attempting(self, stage: "Stage") -> Iterator[None]:
        """Journals a stage, and turns whatever stops it into the run's outcome."""
        self.watcher.doing(stage.name)
        attempt = Attempt(stage.name, "", datetime.now(UTC), self.source.fingerprint(Source))
        try:
            attempt = replace(attempt, inputs=self.inputs(stage))
            self.journal.begin(attempt)
            if not stage.after:
                self.journal.crawl_started = attempt.started
            self._save_journal()
            with nullcontext() if self.dry else observed(stage.name, source=self.source.artifact):
                yield
            self.journal.complete(attempt)
            self._save_journal()
        except Exception as error:
            failure = as_failure(error)
            self.outcome.fail(failure)
            with suppress(ArtsdataError):
                self.journal.fail(attempt, failure)
                self._save_journal()
            if isinstance(error, OSError):
                raise failure from error
            raise

    def inputs(self, step: "Stage") -> str:
        return step.inputs(self.source, self.results, self.decisions.stored(self.source.artifact))

    def save(self, durable: Durable[T], value: T) -> None:
        """Replaces a durable value of the source."""
        self.lease.confirm()
        durable.put(self.store, self.source.artifact, value)

    def keep(self, value: object) -> str:
        """Stores a value as a blob, and returns the blob's name."""
        name = self.store.put_value(self.source.artifact, value)
        self._values[name] = value
        return name

    def load(self, stage: "Stage", part: str, type: type[T]) -> T:
        """Returns a part of a stage's last result. What this run made is not decoded again."""
        name = self.results[stage.name].blobs[part]
        if name not in self._values:
            self._values[name] = self.store.get_value(self.source.artifact, name, type)
        value: T = self._values[name]
        return value

    def load_if_kept(self, stage: "Stage", part: str, type: type[T]) -> T | None:
        """Returns what `load` does, or None if the stage has no result or its result has no such part."""
        last = self.results.get(stage.name)
        return self.load(stage, part, type) if last and part in last.blobs else None

    def _has_expired(self, last: StageResult) -> bool:
        if self.register_store or last.lags_behind(self.register_digest):
            return True
        is_of_another_day = last.day not in (None, self.today)
        return is_of_another_day or last.recipe != self.recipe or self.decisions.file_has_changed_for(last)

    def _make(self, step: "Stage", inputs: str) -> StageResult:
        result: StageResult = step.make(self)
        return replace(result, inputs=inputs, started=self.started)

    def _record(self, step: "Stage", result: StageResult) -> None:
        if step.durable:
            LAST_CRAWLS.put(self.store, self.source.artifact, result)
        else:
            CACHED_RESULTS.put(self.store, self.source.artifact, result, step.name)

    def _save_journal(self) -> None:
        self.lease.confirm()
        JOURNALS.put(self.store, self.source.artifact, self.journal)


Stage = Step[Run]


@contextmanager
def open_run(
    store: Store, source: Source, *, force: bool = False, dry: bool = False, watcher: Watcher | None = None
) -> Iterator[Run]:
    """Starts a run, once no other run of the source is alive."""
    watcher = watcher or Watcher()
    with hold(store, source.artifact, on_wait=lambda: watcher.doing("waiting for another run")) as lease:
        yield Run(store, source, lease, results_of(store, source.artifact), force, dry, watcher)


@contextmanager
def refused_run(store: Store, artifact: str) -> Iterator[None]:
    """Journals a run that cannot even read its source's settings, so that it shows in the source's health."""
    try:
        yield
    except SettingsError as error:
        with hold(store, artifact):
            journal = JOURNALS.get(store, artifact) or Journal()
            journal.note_interruption()
            journal.fail(Attempt(LAST_CRAWLS.kind, "", datetime.now(UTC)), error)
            JOURNALS.put(store, artifact, journal)
        raise


def as_failure(error: BaseException) -> ArtsdataError:
    """Returns any exception as a failure that can be shown. The text of an unexpected one may hold a secret."""
    if isinstance(error, ArtsdataError):
        return error
    if isinstance(error, OSError):
        return StoreError(f"A file cannot be written or read: {error}. Check free space and permissions; run again.")
    return ArtsdataError(
        Category.UNHANDLED_EXCEPTION,
        f"An unexpected {type(error).__name__} stopped the run. This is a bug: please report it, with the "
        "traceback from the run's page in `artsdata dev`.",
    )
