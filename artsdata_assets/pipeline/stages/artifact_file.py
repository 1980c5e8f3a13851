"""The `artifact_file` stage: data that passes the gates becomes the last good version."""

from artsdata_assets.crawl.crawl_state import CUT_SHORT
from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.index import take_in
from artsdata_assets.model.departures import Departure
from artsdata_assets.model.graph import Graph, Node
from artsdata_assets.pipeline.attempts import Figures
from artsdata_assets.pipeline.pruning import prune
from artsdata_assets.pipeline.register import add_to_register
from artsdata_assets.pipeline.results import StageResult
from artsdata_assets.pipeline.run import Run, Stage
from artsdata_assets.pipeline.stages.raw_pages import pushed_file
from artsdata_assets.pipeline.stages.trimmed_graph import TRIMMED_GRAPH, redecided
from artsdata_assets.pipeline.stages.validation_report import VALIDATION_REPORT
from artsdata_assets.publish.history import Version
from artsdata_assets.publish.knowledge_gates import SAVED_GATES, gate_of
from artsdata_assets.publish.versions import save_version
from artsdata_assets.report.model import Report
from artsdata_assets.sources.settings.publishing import PublishSettings

LISTING_TROUBLE = ("crawl-listing-failed", "listing-empty", "listing-has-more", "listing-needs-browser")
ONLY_SUGGESTIONS = "No event is sure enough to publish, but the report suggests some. Any earlier file is unchanged."


def save_file(run: Run) -> StageResult:
    source, validated = run.source, run.results[VALIDATION_REPORT.name]
    # An earlier run's verdict does not count: it may have been forced, or the history may have changed since.
    if validated.started != run.started:
        validated = run.run(VALIDATION_REPORT)
    report, graph = run.load(VALIDATION_REPORT, "report", Report), run.load(VALIDATION_REPORT, "graph", Graph)
    prune(run)
    if report.suggestions and not graph and not _is_emptied_by_decision(run):
        raise ArtsdataError(Category.EMPTY_GRAPH, ONLY_SUGGESTIONS)
    if report.hold:
        raise report.hold.as_error(source.artifact)
    origin = None if source.crawls else pushed_file(run).url
    data = run.store.get_blob(source.artifact, validated.blobs["file"])
    SAVED_GATES.put(run.store, source.artifact, gate_of(source))
    gone = report.changes.gone if report.changes else []
    departures = {event.id: Departure(event.reason, event.successor) for event in gone}
    saved = save_version(
        run.store,
        source,
        data,
        graph,
        run.lease,
        forced=run.force,
        origin_url=origin,
        left_out=run.load(VALIDATION_REPORT, "excused", list[Node]),
        departures=departures,
    )
    if saved.changed and not run.dry:
        take_in(run.store, source.artifact, {validated.blobs["file"]: graph} if source.crawls else None)
    run.outcome.status = "saved" if saved.changed else "unchanged"
    run.outcome.file, run.outcome.version = str(source.output_file) if source.crawls else None, saved.version.name
    if saved.version.digest == validated.blobs["file"]:
        run.journal.note_version(_figures(report, saved.version))
        add_to_register(run, TRIMMED_GRAPH)
    if source.crawls:
        run.notify("file_saved", f"{source.output_file} holds version {saved.version.name}")
    return StageResult(saved.version.name, metadata={"changed": saved.changed})


def _is_emptied_by_decision(run: Run) -> bool:
    """Returns whether an empty file must be published, as what a steward took back would otherwise stay in it."""
    return redecided(run) is not None and bool(run.history.last_good())


def _figures(report: Report, version: Version) -> Figures:
    partial = bool(report.pages and report.pages.partial)
    codes = {group.code for group in report.issues}
    by_choice = CUT_SHORT.code in codes and codes.isdisjoint(LISTING_TROUBLE)
    usable = version.census.last_days.get("upcoming events", {})
    return Figures(report.events, report.violations, report.score, partial, by_choice, usable)


ARTIFACT_FILE = Stage(
    "artifact_file",
    "The last good file. It is written only when the gates pass, or by `release_held_version`.",
    save_file,
    after=(VALIDATION_REPORT.name,),
    always=True,
    # A pushed version is tied to its destination as it is saved.
    settings=lambda s: (s.output_file.as_posix(), s.version) if s.crawls else s.fingerprint(PublishSettings),
)
