"""The `canonical_jsonld` stage: one record per top-level entity of a page."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from artsdata_assets.archiving.copies import archived_copies
from artsdata_assets.crawl.model import Page
from artsdata_assets.crawl.page_builder import PageBuilder
from artsdata_assets.digests import fingerprint
from artsdata_assets.extract.canonical import canonical_entities
from artsdata_assets.extract.contexts import as_list
from artsdata_assets.model.issues import Issue
from artsdata_assets.model.markup import Block, PageContext, without_readers
from artsdata_assets.pipeline.durable_state import stored_pages
from artsdata_assets.pipeline.pruning import prune
from artsdata_assets.pipeline.results import StageResult
from artsdata_assets.pipeline.run import Run, Stage
from artsdata_assets.pipeline.stages.raw_pages import RAW_PAGES
from artsdata_assets.sources.settings.extraction import ExtractionSettings
from artsdata_assets.store import Document


@dataclass(slots=True)
class CanonicalPage:
    """All that the graph needs of a page."""

    fingerprint: str
    url: str
    entities: list[Block]
    context: PageContext
    issues: list[Issue]
    crawled: datetime


def make_records(run: Run) -> StageResult:
    artifact = run.source.artifact
    if run.journal.failures:
        prune(run)  # This run too may not get as far as the stage that prunes.
    if not run.source.crawls:
        return StageResult(run.results[RAW_PAGES.name].fingerprint)
    # New rules and new code apply to the stored bodies. The stored pages follow at the next crawl.
    pages = list(map(PageBuilder(run.source, run.store).reread, stored_pages(run.store, artifact)))
    known = {page.fingerprint: page for page in canonical_pages(run)}
    canonical = [_canonical(page, known) for page in pages]
    run.lease.confirm()
    run.store.replace("records", artifact, _records(artifact, pages, canonical, archived_copies(run.store, artifact)))
    data = fingerprint([page.fingerprint for page in canonical if page.entities or page.issues])
    entities = (entity for page in canonical for entity in page.entities)
    types = Counter(name for entity in entities for name in as_list(entity.data.get("@type", [])))
    metadata = {"records": types.total(), "types": dict(types.most_common(20))}
    return StageResult(data, {"pages": run.keep(canonical)}, metadata)


def canonical_pages(run: Run) -> list[CanonicalPage]:
    return run.load_if_kept(CANONICAL_JSONLD, "pages", list[CanonicalPage]) or []


def _canonical(page: Page, known: dict[str, CanonicalPage]) -> CanonicalPage:
    name = fingerprint(page.url, page.markup)
    if name in known:
        return known[name]
    entities, issues = canonical_entities(page.markup, page.url)
    return CanonicalPage(name, page.url, entities, page.context, page.issues + issues, page.last_crawled)


def _records(
    artifact: str, pages: list[Page], canonical: list[CanonicalPage], archives: dict[str, dict[str, str]]
) -> Iterator[Document]:
    for page, data in zip(pages, canonical, strict=True):
        envelope = {
            "source": artifact,
            "url": page.url,
            "last_crawled": page.last_crawled.isoformat(timespec="seconds"),
            "crawler_id": page.crawler_id,
            "ip_address": page.ip_address,
            "content_type": page.content_type,
            "source_link_type": page.source_link_type,
            **({"archives": archives[page.url]} if page.url in archives else {}),
        }
        for entity in data.entities:
            yield envelope | {"schema_source_type": entity.syntax, "schema": without_readers(entity.data)}


CANONICAL_JSONLD = Stage(
    "canonical_jsonld",
    "One record of nested, compact JSON-LD per top-level entity of a page. Query them with `artsdata find`.",
    make_records,
    after=(RAW_PAGES.name,),
    always=True,
    settings=lambda source: source.fingerprint(ExtractionSettings),
)
