"""The `validation_report` stage: the graph is validated, and the gates give their verdict."""

from artsdata_assets.archiving.copies import archive_issues
from artsdata_assets.compare.urls import url_key
from artsdata_assets.digests import fingerprint
from artsdata_assets.graph.corrections.issues import PASSED, UNMATCHED, WAITING
from artsdata_assets.graph.serialize import to_jsonld
from artsdata_assets.model.graph import Graph, Node
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.suggestion import Suggestion
from artsdata_assets.pipeline.baseline import baseline_of
from artsdata_assets.pipeline.questions import leave_questions, was_released
from artsdata_assets.pipeline.report_files import write_report
from artsdata_assets.pipeline.results import StageResult
from artsdata_assets.pipeline.run import Run, Stage
from artsdata_assets.pipeline.stages.canonical_jsonld import canonical_pages
from artsdata_assets.pipeline.stages.raw_pages import last_summary, pushed_file
from artsdata_assets.pipeline.stages.trimmed_graph import TRIMMED_GRAPH, left_out, redecided
from artsdata_assets.publish.gates import find_hold
from artsdata_assets.publish.holds import Hold
from artsdata_assets.report.building import build_report
from artsdata_assets.report.departures import BuildFacts
from artsdata_assets.sources.settings.fields import is_web_url
from artsdata_assets.sources.settings.validation import ValidationSettings
from artsdata_assets.validation import Validation, check
from artsdata_assets.validation.excusing import dropped_because_of, violations_outside


def make_report(run: Run) -> StageResult:
    source, built = run.source, run.results[TRIMMED_GRAPH.name]
    graph = run.load(TRIMMED_GRAPH, "graph", Graph)
    if source.crawls:
        types = sorted({name for node in graph.values() for name in node.types})
        run.notify("graph_fetched", f"The graph has {built.metadata['triples']} triples")
        run.notify("entity_types_fetched", f"Its types are {', '.join(types)}")
    # A pushed file is registered as it is, so nothing can be dropped from it.
    policy = "report" if source.on_violation == "drop" and not source.crawls else source.on_violation
    validation = check(graph, run.shapes, policy)
    data = to_jsonld(validation.graph) if source.crawls else pushed_file(run).data
    file = run.store.put_blob(source.artifact, data)
    baseline = baseline_of(run, validation.graph, file)
    issues, crawl = run.load(TRIMMED_GRAPH, "issues", list[Issue]), last_summary(run)
    if source.mode == "fetch-test":
        issues = _without_unread_overrides(issues, _page_urls(run))
    suggestions = run.load(TRIMMED_GRAPH, "suggestions", list[Suggestion])
    facts = BuildFacts(issues, graph.keys(), left_out(run), suggestions, crawl, lambda: _page_urls(run))
    excused = left_out(run) + dropped_because_of(redecided(run) or (), validation, graph)
    hold = None if run.force else _hold(run, validation, data, excused)
    if hold and (hold.seal(file) == run.seen or was_released(run, hold)):
        hold, run.force = None, True
    report = build_report(
        source,
        validation=validation,
        issues=issues + archive_issues(run.store, source.artifact),
        crawl=crawl,
        crawl_failure=failure.category if (failure := run.journal.crawl_failure) and not run.dry else None,
        previous=baseline.graph if baseline else None,
        changes_since=baseline.since if baseline else None,
        hold=hold,
        today=run.today,
        suggestions=suggestions,
        facts=facts,
    )
    run.outcome.events, run.outcome.violations, run.outcome.score = report.events, report.violations, report.score
    run.outcome.upcoming, run.outcome.attention = report.upcoming, report.attention
    run.outcome.suggestions = len(report.suggestions)
    if not run.dry:
        as_json = write_report(run, report)
        leave_questions(run, report, validation.dropped_events)
        run.notify("validation_report", f"{report.events} events, {report.violations} violations", as_json)
    elif baseline and report.changes:
        run.outcome.comparison = baseline.comparison(validation.graph, report.changes, report.hold_reason)
    kept = built.blobs["graph"] if validation.graph is graph else run.keep(validation.graph)
    blobs = {"report": run.keep(report), "file": file, "graph": kept, "excused": run.keep(excused)}
    return StageResult(fingerprint(file, report.violations, policy), blobs)


def _page_urls(run: Run) -> set[str]:
    return {page.url for page in canonical_pages(run)}


def _without_unread_overrides(issues: list[Issue], pages: set[str]) -> list[Issue]:
    """Drops the issues that say an override matches nothing, unless its page is among the few that a trial read."""
    read = set(map(url_key, pages))
    absences = {kind.code for kind in (UNMATCHED, PASSED, WAITING)}
    return [i for i in issues if i.kind.code not in absences or (is_web_url(i.page) and url_key(i.page) in read)]


def _hold(run: Run, validation: Validation, data: bytes, excused: list[Node]) -> Hold | None:
    return find_hold(
        run.store,
        run.source,
        validation.graph,
        run.today,
        data=data,
        left_out=excused,
        violations=violations_outside(redecided(run) or (), validation),
        earlier=run.earlier_files,
    )


VALIDATION_REPORT = Stage(
    "validation_report",
    "SHACL results, the score, every repair and drop, and the change since the last good version.",
    make_report,
    after=(TRIMMED_GRAPH.name,),
    always=True,
    settings=lambda source: (source.fingerprint(ValidationSettings), source.output_file.as_posix()),
)
