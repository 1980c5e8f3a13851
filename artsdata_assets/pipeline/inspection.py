"""`artsdata inspect`: a dry run on one page or saved file."""

from datetime import UTC, date, datetime
from functools import partial
from pathlib import Path
from urllib.parse import quote

from artsdata_assets.crawl.model import Crawl, CrawlSummary, PageCounts
from artsdata_assets.crawl.page_builder import PageBuilder
from artsdata_assets.errors import SettingsError
from artsdata_assets.fetch.document import Document
from artsdata_assets.fetch.policy import MAX_PAGE_BYTES
from artsdata_assets.fetch.urls import normalized_url
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.pipeline.dry_run import dry_run
from artsdata_assets.pipeline.results import StageResult
from artsdata_assets.pipeline.run import Run
from artsdata_assets.pipeline.stages.raw_pages import keep_crawl
from artsdata_assets.report.model import Report
from artsdata_assets.sources.defaults import load_defaults
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.settings.fields import is_web_url

SAVED_PAGES = "https://saved-page.invalid/"
"""Stands for the site of a file, whose own URL is unknown."""
XML_SUFFIXES = (".xml", ".rss", ".atom")
YEARS = range(1990, 2900)
NOT_FETCHED = IssueKind(
    "feed-not-fetched",
    "doubt",
    "The saved file points to a feed, which a crawl would read. No request is made for a saved file.",
    "Le fichier renvoie à un flux, qu’une exploration lirait. Aucune requête n’est faite pour un fichier enregistré.",
)


def inspect_page(
    page: str, like: Source | None, *, headless: bool = False, url: str | None = None, as_of: date | None = None
) -> Report:
    """Returns the report of a URL or a file. A file is read as if it had come from `url`, and `as_of` is today."""
    if as_of and as_of.year not in YEARS:
        raise SettingsError(f"--as-of needs a day from {YEARS[0]} to {YEARS[-1]}, and not {as_of}.")
    source = like or _default_source()
    source = source.as_of(as_of) if as_of else source
    if is_web_url(page):
        if url is not None:
            raise SettingsError("--url says where a saved file came from. Leave it out to inspect a page on the web.")
        return dry_run(_of_one_page(source, page, headless=headless))[1]
    document = _saved_document(Path(page), url, source)
    return dry_run(_of_one_page(source, document.url, headless=False), fetch=partial(_read_saved, document))[1]


def _default_source() -> Source:
    keys = {"artifact": "page", "mode": "fetch-test", "page-url": SAVED_PAGES}
    return load_defaults().source(keys, origin="inspect").model_copy(update={"page_url": []})


def _saved_document(path: Path, url: str | None, source: Source) -> Document:
    if not path.is_file():
        raise SettingsError(f'"{path}" is neither a file nor an address that starts with http:// or https://')
    if path.stat().st_size > MAX_PAGE_BYTES:
        raise SettingsError(f"{path} is over the limit of {MAX_PAGE_BYTES // 1_000_000} MB a page.")
    if url is None:
        url = (f"{source.site}/" if source.site else SAVED_PAGES) + quote(path.name)
    elif not (is_web_url(url) and normalized_url(url)):
        raise SettingsError(f'--url needs an address that starts with http:// or https://, and not "{url}".')
    body = path.read_bytes()
    if not body.strip():
        raise SettingsError(f"{path} is empty.")
    is_xml = path.suffix.lower() in XML_SUFFIXES or body.lstrip(b"\xef\xbb\xbf \t\r\n").startswith(b"<?xml")
    # What the body plainly is counts before this type.
    return Document(normalized_url(url) or url, body, "application/xml" if is_xml else "text/html")


def _of_one_page(source: Source, url: str, *, headless: bool) -> Source:
    keys = {"mode": "fetch-test", "page_url": [url], "urls_are_entities": True, "is_paginated": None, "next_page": None}
    return source.model_copy(update=keys | {"headless": headless or source.headless, "metadata_config": None})


def _read_saved(document: Document, run: Run) -> StageResult:
    page, _ = PageBuilder(run.source, run.store).read(document, "file")
    now = page.last_crawled = datetime.combine(run.today, datetime.now(UTC).timetz())
    page.issues += [NOT_FETCHED.at(page.url, url) for url in page.follow_ups]
    return keep_crawl(run, Crawl([page], CrawlSummary(started=now, ended=now, counts=PageCounts(fetched=1))))
