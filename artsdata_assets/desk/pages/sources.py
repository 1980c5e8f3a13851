"""Every source's health; one source's page and report; and running or pausing it."""

from datetime import UTC, datetime
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Response
from fastapi.responses import HTMLResponse

from artsdata_assets.desk.chart import chart_of
from artsdata_assets.desk.paging import PageNumber, Paging
from artsdata_assets.desk.visit import Visiting
from artsdata_assets.inbox.advice import what_to_do
from artsdata_assets.inbox.source_reasons import has_failed, reasons_of
from artsdata_assets.publish.history import History
from artsdata_assets.report.rendering import render_html
from artsdata_assets.scheduling import source_details as details
from artsdata_assets.scheduling.health import SourceStatus, status_of, statuses
from artsdata_assets.scheduling.requests import ask
from artsdata_assets.scheduling.source_search import Selection, search_sources
from artsdata_assets.sources.editing import set_switch
from artsdata_assets.sources.model import Source

router = APIRouter()
VERSIONS_PER_PAGE = 10
REPORT_POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'none'; sandbox"
"""The report is one file, with its styles inside. It has no script, and is kept apart from the desk's origin."""


def _source_named(visit: Visiting, name: str) -> Source:
    # Not `catalog.get`, which also takes the path of any YAML file.
    if name not in visit.catalog.sources:
        raise HTTPException(404)
    return visit.catalog.sources[name]


NamedSource = Annotated[Source, Depends(_source_named)]


@router.get("/sources")
def sources(visit: Visiting, q: str = "", show: Selection = "", page: PageNumber = 1) -> Response:
    def crawls_of(status: SourceStatus) -> details.Crawls | None:
        return (
            None if status.state == "broken" else details.crawls_of(visit.store, visit.catalog.sources[status.source])
        )

    every = statuses(visit.store, visit.catalog)
    found = search_sources(every, visit.catalog, q, show)
    paging = Paging(page, len(found))
    return visit.page(
        "sources.html",
        q=q,
        show=show,
        total=len(every),
        needy=sum(status.needs_attention for status in every),
        rows=[(status, reasons_of(status), crawls_of(status)) for status in found[paging.rows]],
        paging=paging,
    )


@router.get("/sources/{name}")
def source(visit: Visiting, name: str, page: PageNumber = 1) -> Response:
    if mistake := visit.catalog.mistake_in(name):
        return visit.page("source_broken.html", name=name, mistake=mistake)
    source, store = _source_named(visit, name), visit.store
    status, versions = status_of(store, source), History(store, name).versions()
    paging = Paging(page, len(versions), VERSIONS_PER_PAGE)
    return visit.page(
        "source.html",
        source=source,
        status=status,
        reasons=reasons_of(status),
        advice=what_to_do(status.failure_category) if status.failure_category and has_failed(status) else None,
        crawls=details.crawls_of(store, source),
        held=details.held_version(store, name),
        has_report=details.has_report(store, source),
        requests=details.open_requests(store, name),
        chart=chart_of(details.upcoming_by_day(versions, datetime.now(UTC).date())),
        versions={version.number: version for version in versions},
        listed=versions[::-1][paging.rows],
        paging=paging,
    )


@router.get("/sources/{name}/report")
def report(visit: Visiting, source: NamedSource, download: bool = False) -> Response:
    found = details.latest_report(visit.store, source)
    if found is None:
        return visit.problem(404, "no-report")
    headers = {"Content-Security-Policy": REPORT_POLICY}
    if download:
        headers["Content-Disposition"] = f'attachment; filename="{source.artifact}.report.html"'
    return HTMLResponse(render_html(found, visit.language), headers=headers)


@router.post("/sources/{name}/run")
def run_now(visit: Visiting, source: NamedSource) -> Response:
    ask(visit.store, source.artifact, "crawl", author=visit.author)
    return visit.redirect(f"/sources/{source.artifact}")


@router.post("/sources/{name}/pause")
def pause(visit: Visiting, source: NamedSource) -> Response:
    set_switch(visit.catalog.paths[source.artifact], "disabled", on=True)
    return visit.redirect(f"/sources/{source.artifact}", notice="paused")


@router.post("/sources/{name}/resume")
def resume(visit: Visiting, source: NamedSource) -> Response:
    set_switch(visit.catalog.paths[source.artifact], "disabled", on=False)
    return visit.redirect(f"/sources/{source.artifact}", notice="resumed")
