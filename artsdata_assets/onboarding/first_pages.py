"""Reads a site's first pages through the real stages, on a scratch store, and tells what it finds as it goes."""

import asyncio
import time
from collections import Counter
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime

from artsdata_assets.crawl.crawler import crawl
from artsdata_assets.crawl.diagnosis import NothingReadError
from artsdata_assets.crawl.model import Crawl, CrawlSummary, Page, PageCounts
from artsdata_assets.errors import ArtsdataError, Category
from artsdata_assets.fetch.errors import Cause
from artsdata_assets.graph.filling.inheritance import lacks
from artsdata_assets.inbox.troubles import why_it_failed
from artsdata_assets.model.event_days import is_upcoming, last_day
from artsdata_assets.model.graph import Graph, Node, events, linked
from artsdata_assets.model.sentence import Sentence
from artsdata_assets.onboarding.previews import PREVIEWS, Found, Preview
from artsdata_assets.onboarding.sites import PRIVATE
from artsdata_assets.pipeline.dry_run import build_from, scratch_run
from artsdata_assets.pipeline.questions import own_pages
from artsdata_assets.pipeline.run import Run
from artsdata_assets.pipeline.stages import TRIMMED_GRAPH
from artsdata_assets.pipeline.stages.raw_pages import keep_crawl
from artsdata_assets.questions.site_addresses import find_site_addresses, name_of_site
from artsdata_assets.report.listing import Listing, in_order, listing
from artsdata_assets.sources.model import Source
from artsdata_assets.store import Store

EVENTS_KEPT = 50
VENUES_KEPT = 5
GLIMPSE_SECONDS = 2.0
NO_PAGE = Sentence(
    "No page opens at this address. Check it in your browser: it may be mistyped, or the site may be down.",
    "Aucune page ne s’ouvre à cette adresse. Vérifiez-la dans votre navigateur : elle est peut-être erronée, "
    "ou le site est en panne.",
)


def make_preview(store: Store, preview_id: str) -> None:
    """Reads a site's first pages into its preview. If the site cannot be read, the preview says why."""
    preview = PREVIEWS.get(store, preview_id)
    if preview is None:
        raise ArtsdataError(Category.NOT_BUILT, "This preview has expired. Give the desk the site's address again.")
    try:
        _FirstLook(store, preview_id, preview).take()
    except ArtsdataError as error:
        preview.failure, preview.failure_detail = _explained(error), str(error)
    preview.is_done = True
    PREVIEWS.put(store, preview_id, preview)


def _explained(error: ArtsdataError) -> Sentence:
    if isinstance(error, NothingReadError) and error.cause is Cause.UNSAFE:
        return PRIVATE
    return NO_PAGE if error.category is Category.NO_PAGES_LOADED else why_it_failed(error.category)


class _FirstLook:
    def __init__(self, store: Store, preview_id: str, preview: Preview) -> None:
        self._store, self._id, self._preview = store, preview_id, preview
        self._source = Source.model_validate(preview.settings)
        self._next_glimpse = 0.0

    def take(self) -> None:
        preview = self._preview
        with scratch_run(self._source) as run:
            run.prepare()
            result = asyncio.run(crawl(self._source, {}, run.store, glimpse=self._glimpse))
            preview.pages, preview.has_more = len(result.pages), result.summary.partial
            preview.found, graph = _found(run, result)
            pages = list(own_pages(run))
        name = name_of_site(pages)
        preview.venue = {"name": name}
        for address in find_site_addresses(graph, pages, name)[:1]:
            preview.venue, preview.venue_note = preview.venue | address.values(), address.evidence.note

    def _glimpse(self, pages: Collection[Page]) -> None:
        """Saves what the pages read so far give, so that the desk can show it while the crawl goes on."""
        started = time.monotonic()
        if started < self._next_glimpse or len(pages) == self._preview.pages:
            return
        # Their bodies are in the crawl's own store, and what was read from them is enough.
        bare = sorted((replace(page, body=None) for page in pages), key=lambda page: page.url)
        now = datetime.now(UTC)
        with scratch_run(self._source) as run, suppress(ArtsdataError):
            self._preview.found, _ = _found(run, Crawl(bare, CrawlSummary(started=now, ended=now, counts=PageCounts())))
        self._preview.pages = len(pages)
        PREVIEWS.put(self._store, self._id, self._preview)
        # The crawl waits meanwhile, so a large site is looked at less often.
        self._next_glimpse = time.monotonic() + max(GLIMPSE_SECONDS, 4 * (time.monotonic() - started))


def _found(run: Run, result: Crawl) -> tuple[Found, Graph]:
    try:
        report = build_from(run, lambda run: keep_crawl(run, result))
    except ArtsdataError as error:
        if error.category is not Category.EMPTY_GRAPH:
            raise
        return Found(), {}
    graph = run.load(TRIMMED_GRAPH, "graph", Graph)
    performances = [event for event in events(graph) if not event.texts("subEvent")]
    upcoming = [event for event in performances if is_upcoming(event, run.today)]
    unsure = [Listing("", s.name, s.start, s.place, s.page) for s in report.suggestions if s.is_upcoming(run.today)]
    venues = Counter(_described(graph, place) for event in upcoming for place in linked(graph, event, "location"))
    return Found(
        events=sorted((listing(graph, event) for event in upcoming), key=in_order)[:EVENTS_KEPT],
        upcoming=len(upcoming),
        past=sum(last_day(event) is not None for event in performances) - len(upcoming),
        unsure=sorted(unsure, key=in_order)[:EVENTS_KEPT],
        unsure_count=len(unsure),
        venues={venue: count for venue, count in venues.most_common(VENUES_KEPT) if venue},
        without_venue=sum(lacks(event, "location") for event in upcoming) + sum(not event.place for event in unsure),
    ), graph


def _described(graph: Graph, place: Node) -> str:
    address = next(linked(graph, place, "address"), None)
    parts = [address.text(part) for part in ("streetAddress", "addressLocality")] if address else []
    return ", ".join(filter(None, (place.text("name"), *parts)))
