"""Makes a `Page` from a document: what the readers find, its onward links, and the blobs that hold both."""

from dataclasses import replace
from datetime import UTC, date, datetime

from artsdata_assets import __version__
from artsdata_assets.crawl.feed_pages import as_feed, upgraded
from artsdata_assets.crawl.links import all_links, next_link
from artsdata_assets.crawl.markup_counts import count_markup
from artsdata_assets.crawl.model import Page
from artsdata_assets.crawl.page_signals import looks_scripted
from artsdata_assets.crawl.paging import next_pages
from artsdata_assets.digests import code_version, fingerprint
from artsdata_assets.extract.reader import Reading
from artsdata_assets.extract.registry import read_document
from artsdata_assets.fetch.document import Document, Kind
from artsdata_assets.fetch.errors import Cause, FetchError
from artsdata_assets.fetch.feed_names import is_feed_name
from artsdata_assets.fetch.policy import PRODUCT_TOKEN
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.settings.extraction import ExtractionSettings
from artsdata_assets.store import Store

CRAWLER_ID = f"{PRODUCT_TOKEN}/{__version__}"


class PageBuilder:
    """Writes bodies and links to the store."""

    def __init__(self, source: Source, store: Store) -> None:
        self._source = source
        self._store = store
        self._next_page = source.next_page if source.urls_are_entities else None
        self._today = source.today()
        self._version = fingerprint(
            code_version(), source.fingerprint(ExtractionSettings), source.uses_spider, self._next_page
        )
        self._daily_version = f"{self._version} {self._today}"
        self._last_reading: tuple[object, Reading] | None = None

    def read(
        self, document: Document, link_type: str, known: Page | None = None, feed: str | None = None
    ) -> tuple[Page, list[str]]:
        """Returns the page and its onward links. `known` is the earlier copy; `feed`, the URL to name a feed by."""
        reading = self.extract(document, known)
        markup, links = reading.markup, self._links(document)
        counts = count_markup(markup.blocks)
        is_wanted = counts.families or not self._source.uses_spider or self._source.html_extract_config
        page = Page(
            url=document.url,
            schema=markup.blocks if is_wanted else [],
            context=markup.context,
            issues=markup.issues,
            last_crawled=datetime.now(UTC),
            crawler_id=CRAWLER_ID,
            content_type=document.content_type,
            content_type_header=document.content_type_header,
            source_link_type=link_type,
            body=self._keep(document.body),
            first_read=self._first_read(document, known),
            links=self._keep("\n".join(links).encode()) if links else None,
            follow_ups=list(dict.fromkeys(reading.follow_ups)),
            reader=self._daily_version if any(reader.daily for reader in reading.readers) else self._version,
            needs_scripts=not counts.events and looks_scripted(document),
            next_pages=next_pages(document) if self._source.uses_spider else [],
        )
        if feed or not document.is_page:
            feed_url = "" if document.kind is Kind.CALENDAR or document.is_page else document.url
            page = replace(as_feed(page, feed or document.url), feed_url=feed_url)
        return page, links

    def extract(self, document: Document, known: Page | None = None) -> Reading:
        """Runs the readers. It keeps the last reading, as a page is first read to tell whether it needs a browser."""
        guessed, as_of = known.context.guessed_days if known else [], self._first_read(document, known)
        if self._last_reading and self._last_reading[0] == (document, as_of, guessed):
            return self._last_reading[1]
        reading = read_document(document, self._source, as_of, guessed=guessed, today=self._today)
        if document.kind is Kind.OTHER and not reading.readers:
            raise FetchError(document.url, Cause.UNREADABLE, "is not a web page or a calendar feed")
        self._last_reading = (document, as_of, guessed), reading
        return reading

    def reread(self, page: Page) -> Page:
        """Returns a stored page as today's code and settings read it."""
        page = upgraded(page)
        if page.body is None or page.reader in (self._version, self._daily_version):
            return page
        body = self._store.get_blob(self._source.artifact, page.body)
        document = Document(page.feed_url or page.url, body, page.content_type_header or page.content_type)
        try:
            fresh, _ = self.read(document, page.source_link_type, page, page.url if is_feed_name(page.url) else None)
        except FetchError:
            return page  # Newer code may refuse these bytes, which must not stop the whole source.
        fresh.context.linked_from = page.context.linked_from
        return replace(
            fresh,
            last_crawled=page.last_crawled,
            crawler_id=page.crawler_id,
            ip_address=page.ip_address,
            validators=page.validators,
            rendered=page.rendered,
            aliases=[] if is_feed_name(fresh.url) else page.aliases,
        )

    def stored_links(self, page: Page) -> list[str]:
        if page.links is None:
            return []
        return self._store.get_blob(self._source.artifact, page.links).decode().split("\n")

    def _first_read(self, document: Document, known: Page | None) -> date:
        is_unchanged = known and known.body == document.digest
        return (known.first_read or known.last_crawled.date()) if known and is_unchanged else self._today

    def _links(self, document: Document) -> list[str]:
        if self._source.uses_spider:
            return all_links(document)
        following = self._next_page and next_link(document, self._next_page)
        return [following] if following else []

    def _keep(self, data: bytes) -> str:
        return self._store.put_blob(self._source.artifact, data)
