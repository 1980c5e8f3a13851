"""The `trimmed_graph` stage: the pages are repaired, and merged into one graph."""

from dataclasses import replace
from datetime import date
from functools import partial

from artsdata_assets.digests import fingerprint
from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.graph.build import Build, build_graph
from artsdata_assets.graph.corrections.issues import HIDDEN
from artsdata_assets.model.event_days import is_upcoming
from artsdata_assets.model.graph import Graph, Node, RepairedPage, events
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.suggestion import Suggestion
from artsdata_assets.pipeline.crawl_metadata import write_crawl_metadata
from artsdata_assets.pipeline.decisions import id_hosts
from artsdata_assets.pipeline.durable_state import ID_HISTORY, UPCOMING_PAGES
from artsdata_assets.pipeline.id_history import id_history
from artsdata_assets.pipeline.register import Consultation
from artsdata_assets.pipeline.report_files import report_empty_crawl
from artsdata_assets.pipeline.results import StageResult
from artsdata_assets.pipeline.run import Run, Stage
from artsdata_assets.pipeline.seasons import SEASON_OVER, finished_season
from artsdata_assets.pipeline.stages.canonical_jsonld import CANONICAL_JSONLD, CanonicalPage, canonical_pages
from artsdata_assets.pipeline.stages.raw_pages import last_summary, pushed_file
from artsdata_assets.publish.pushed import read_pushed_graph
from artsdata_assets.register.statements import pushed_statements
from artsdata_assets.repairs import repair_page
from artsdata_assets.sources.settings.graph import GraphSettings
from artsdata_assets.sources.settings.repairs import RepairSettings
from artsdata_assets.vocabulary import DERIVED_FROM

RepairedPages = dict[str, RepairedPage]
"""By the fingerprint of all that went into each, so that an unchanged page is not repaired again."""
MAX_EXPLANATIONS = 3


def make_graph(run: Run) -> StageResult:
    last = run.results.get(TRIMMED_GRAPH.name)
    if last and _has_same_inputs(run, last) and _is_rolled_back(run):
        # Trimmed again on another day, the data that was rolled back would pass for a change on the site.
        return replace(last, day=run.today, register=run.register_digest)
    return _from_pages(run) if run.source.crawls else _from_pushed_file(run)


def _from_pushed_file(run: Run) -> StageResult:
    graph = read_pushed_graph(pushed_file(run), run.source)
    statements = pushed_statements(run.source.artifact, graph)
    return _result(run, graph, [], [], {"register": run.keep(Consultation(statements))})


def _from_pages(run: Run) -> StageResult:
    pages = [page for page in canonical_pages(run) if page.entities or page.issues]
    repaired = _repaired(run, pages)
    memory = id_history(run, list(repaired.values()))
    register_digest, consultation = run.register_digest, Consultation()
    build = build_graph(
        list(repaired.values()),
        run.source,
        template=run.template,
        memory=memory,
        today=run.today,
        decisions=run.decisions.of(run.source.artifact),
        consult=partial(consultation.ask, run),
    )
    issues = [issue for page in pages for issue in page.issues] + build.issues
    blobs = {"repaired": run.keep(repaired), "left_out": run.keep(build.left_out)}
    if build.redecided is not None:
        blobs["redecided"] = run.keep(build.redecided)
    if not events(build.graph) and (season := _finished_season(run, build, pages)):
        issues = [SEASON_OVER.at(run.source.site or "")]
        return replace(_result(run, season, issues, [], blobs), day=run.today)
    result = _result(run, build.graph, issues, build.suggestions, blobs | {"register": run.keep(consultation)})
    result.register = register_digest
    result.id_hosts = id_hosts(filter(None, (*build.graph, *(node.id for node in build.left_out))))
    result.file_decisions = run.decisions.file_fingerprint(result.id_hosts)
    run.save(ID_HISTORY, build.memory)
    run.save(UPCOMING_PAGES, _upcoming_pages(build, run.today))
    # What is held as a loss of every event becomes a season's end on the day of the last one.
    last_good = None if events(build.graph) else run.history.last_good()
    return replace(result, day=run.today if build.depends_on_day or (last_good and last_good.events) else None)


def left_out(run: Run) -> list[Node]:
    """Returns what the site states and the graph omits on purpose."""
    return run.load(TRIMMED_GRAPH, "left_out", list[Node]) if run.source.crawls else []


def redecided(run: Run) -> list[str] | None:
    """Returns the ids that a decision was made or undone about since the build before, or None if there was none."""
    return run.load_if_kept(TRIMMED_GRAPH, "redecided", list[str])


def _upcoming_pages(build: Build, today: date) -> list[str]:
    upcoming = (event for event in events(build.graph) if is_upcoming(event, today))
    suggested = {suggestion.page for suggestion in build.suggestions if suggestion.is_upcoming(today)}
    return sorted({url for event in upcoming for url in event.texts(DERIVED_FROM)} | suggested)


def _finished_season(run: Run, build: Build, pages: list[CanonicalPage]) -> Graph | None:
    """Returns the last good graph if the site has simply run out of events, with no sign of any that we cannot read."""
    is_wanted = build.graph and (run.force or build.left_out)
    is_unread = build.suggestions or any(issue.kind.level == "drop" for page in pages for issue in page.issues)
    if is_wanted or is_unread or not (season := finished_season(run)):
        return None
    if run.source.entity_identifier and not run.source.urls_are_entities:
        known = {url for node in season.values() for url in node.texts(DERIVED_FROM)}
        listed = {page.url for page in canonical_pages(run)}
        summary = last_summary(run)
        if (listed | {failure.url for failure in (summary.failures if summary else ())}) - known:
            return None
    return season


def _has_same_inputs(run: Run, last: StageResult) -> bool:
    is_same = (last.inputs, last.recipe) == (run.inputs(TRIMMED_GRAPH), run.recipe)
    return is_same and not run.decisions.file_has_changed_for(last)


def _is_rolled_back(run: Run) -> bool:
    last = run.history.last_good()
    return last is not None and last.digest != last.site_digest


def _repaired(run: Run, pages: list[CanonicalPage]) -> RepairedPages:
    known = run.load_if_kept(TRIMMED_GRAPH, "repaired", RepairedPages) or {}
    update, source = run.custom_update, run.source
    rules = fingerprint(source.fingerprint(RepairSettings), source.site, update and update.text)
    repaired = {}
    for page in pages:
        name = rules[:16] + page.fingerprint
        repaired[name] = known.get(name) or repair_page(
            page.url, page.entities, page.context, source, crawled=page.crawled, update=update
        )
    return repaired


def _result(
    run: Run, graph: Graph, issues: list[Issue], suggestions: list[Suggestion], blobs: dict[str, str]
) -> StageResult:
    if not (graph or suggestions or run.source.only_lists or _is_all_hidden(run, issues)):
        write_crawl_metadata(run, last_summary(run))
        report_empty_crawl(run, last_summary(run), issues)
        raise _nothing_found(run, issues)
    blobs |= {"graph": run.keep(graph), "issues": run.keep(issues), "suggestions": run.keep(suggestions)}
    triples = sum(len(node.types) + sum(map(len, node.properties.values())) for node in graph.values())
    metadata = {
        "events": len(events(graph)),
        "entities": len(graph),
        "triples": triples,
        "suggestions": len(suggestions),
    }
    return StageResult(
        fingerprint(blobs["graph"], blobs["issues"], blobs["suggestions"]), blobs, metadata, recipe=run.recipe
    )


def _is_all_hidden(run: Run, issues: list[Issue]) -> bool:
    """Returns whether an empty graph must be published, as otherwise what a steward hid would stay in the file."""
    return any(issue.kind is HIDDEN for issue in issues) and bool(run.history.last_good())


def _nothing_found(run: Run, issues: list[Issue]) -> ArtsdataError:
    summary = last_summary(run)
    if summary is None:
        return ArtsdataError(Category.EMPTY_GRAPH, "The file at downloadUrl holds no data, so it was not registered.")
    clues = dict.fromkeys(issue.kind.en for issue in summary.issues + issues if issue.kind.level != "repair")
    sentences = ["No event, place, organization or person was found.", *list(clues)[:MAX_EXPLANATIONS]]
    if not run.dry:
        sentences.append("Try `artsdata inspect` on one event's page. Any earlier file is unchanged.")
    return ArtsdataError(Category.EMPTY_GRAPH, " ".join(sentences))


TRIMMED_GRAPH = Stage(
    "trimmed_graph",
    "The source's graph: repaired, identified, merged, filled from its template, and trimmed to its limits.",
    make_graph,
    after=(CANONICAL_JSONLD.name,),
    follows_decisions=True,
    settings=lambda source: (
        source.fingerprint(RepairSettings, GraphSettings),
        source.site,
        source.uses_spider,
        source.only_lists,
    ),
)
