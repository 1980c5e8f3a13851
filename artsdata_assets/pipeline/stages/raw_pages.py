"""The `raw_pages` stage: the only one that sends a request to the site."""

import asyncio
from dataclasses import asdict
from datetime import UTC, datetime
from pathlib import Path

from artsdata_assets.crawl.crawler import crawl
from artsdata_assets.crawl.diagnosis import NoLinksError, NothingReadError
from artsdata_assets.crawl.model import Crawl, CrawlSummary, PageCounts
from artsdata_assets.crawl.session import MAX_SCREENSHOTS
from artsdata_assets.digests import digest, fingerprint
from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.files import write_atomically
from artsdata_assets.pipeline.crawl_metadata import write_crawl_metadata
from artsdata_assets.pipeline.durable_state import UPCOMING_PAGES, save_pages, stored_pages
from artsdata_assets.pipeline.report_files import report_empty_crawl
from artsdata_assets.pipeline.results import StageResult
from artsdata_assets.pipeline.run import Run, Stage
from artsdata_assets.pipeline.seasons import finished_season
from artsdata_assets.publish.pushed import PushedFile, fetch_pushed_file
from artsdata_assets.report.attention import CRAWL_FAILURES
from artsdata_assets.sources.settings.crawling import CrawlSettings

TRIAL_PAGES = 5


def fetch_source(run: Run) -> StageResult:
    """Crawls the site or, for a `push` source, downloads its file."""
    source = run.source
    run.prepare()
    if not source.crawls:
        pushed = fetch_pushed_file(source)
        return StageResult(digest(pushed.data), {"pushed": run.keep(pushed)})
    run.notify("fetching_entity_urls", f"Looking for pages from {source.site}")
    previous = {page.url: page for page in stored_pages(run.store, source.artifact)}
    upcoming = UPCOMING_PAGES.get(run.store, source.artifact)
    limit = TRIAL_PAGES if source.mode == "fetch-test" else None
    crawling = crawl(source, previous, run.store, limit=limit, upcoming=upcoming, progress=run.watcher.crawled)
    try:
        result = asyncio.run(crawling)
    except ArtsdataError as error:
        if isinstance(error, NoLinksError) and finished_season(run):
            nothing = CrawlSummary(started=run.started, ended=datetime.now(UTC), counts=PageCounts())
            return keep_crawl(run, Crawl([], nothing))
        run.notify("spider_crawling" if source.uses_spider else "fetching_entity_urls", str(error))
        if error.category in CRAWL_FAILURES:
            summary = error.summary if isinstance(error, NothingReadError) else None
            report_empty_crawl(run, summary, failure=error.category)
        if error.category is Category.EMPTY_GRAPH:
            write_crawl_metadata(run)
        if isinstance(error, NoLinksError) and (paths := _export_screenshots(run, error.screenshots)):
            raise ArtsdataError(error.category, f"{error} The browser saw this: {paths[0]}") from None
        raise
    _export_screenshots(run, list(result.summary.screenshots.values()))
    run.notify("entity_urls_fetched", f"Read {len(result.pages)} pages")
    if failures := result.summary.failures:
        run.notify("fetching_page_data", f"{len(failures)} pages failed, such as {failures[0].url}")
    return keep_crawl(run, result)


def keep_crawl(run: Run, result: Crawl) -> StageResult:
    """Makes a finished crawl the source's current state."""
    save_pages(run, result.pages)
    summary = result.summary
    run.outcome.pages = summary.counts
    data = fingerprint([(page.url, page.markup) for page in result.pages if page.schema or page.issues])
    return StageResult(data, {"summary": run.keep(summary)}, asdict(summary.counts) | {"partial": summary.partial})


def is_crawl(result: StageResult) -> bool:
    """Returns False if this stage's result is a pushed file."""
    return "summary" in result.blobs


def last_summary(run: Run) -> CrawlSummary | None:
    """Returns the summary of the last crawl, or None for a pushed file."""
    return run.load_if_kept(RAW_PAGES, "summary", CrawlSummary)


def pushed_file(run: Run) -> PushedFile:
    return run.load(RAW_PAGES, "pushed", PushedFile)


def _export_screenshots(run: Run, blobs: list[str]) -> list[Path]:
    """Writes what the browser saw on pages that yielded nothing, in place of the last crawl's screenshots."""
    if run.dry:
        return []
    paths = [run.source.beside_output(f"empty-page-{number + 1}.png") for number in range(MAX_SCREENSHOTS)]
    for path, blob in zip(paths, blobs, strict=False):
        write_atomically(path, run.store.get_blob(run.source.artifact, blob))
    for path in paths[len(blobs) :]:
        path.unlink(missing_ok=True)
    return paths[: len(blobs)]


RAW_PAGES = Stage(
    "raw_pages",
    "Each page's compressed body and validators, its markup as found, and what the crawler knows of it.",
    fetch_source,
    always=True,
    settings=lambda source: source.fingerprint(CrawlSettings) if source.crawls else source.download_url,
    durable=True,
)
