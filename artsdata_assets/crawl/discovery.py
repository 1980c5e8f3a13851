"""What the spider reads next: which of the URLs that it comes across are queued, and how promising each is."""

from datetime import date

from artsdata_assets.crawl.dead_ends import DEEP, TRAP_SKIPPED, DeadEnds, onward_link
from artsdata_assets.crawl.frontier import Frontier, Link
from artsdata_assets.crawl.markup_counts import count_markup
from artsdata_assets.crawl.model import FOLLOW_UP, Page
from artsdata_assets.crawl.scoring import Scorer, shape
from artsdata_assets.crawl.session import Session
from artsdata_assets.crawl.sitemaps import modified_on, read_sitemap
from artsdata_assets.fetch.document import Document
from artsdata_assets.fetch.feed_names import CALENDAR_FILE

SITEMAP_BONUS = 5
LINKED_BONUS = 6
"""For a URL that is both in a sitemap and on a page, and for the next page of a listing."""
MAX_URLS_SEEN = 1_000_000


class Discovery:
    """Its length is the number of links that wait. It fetches nothing."""

    def __init__(self, session: Session, scorer: Scorer) -> None:
        self._session = session
        self._source = session.source
        self._state = session.state
        self._confinement = session.confinement
        self._scorer = scorer
        self._frontier = Frontier(self._source.spider_queue)
        self._dead_ends = DeadEnds(self._source.today())
        self._skipped: dict[str, str] = {}
        """The first dead end of each shape."""
        self._seen = set(session.start_pages)
        self._too_deep: set[str] = set()
        self._unlinked: set[str] = set()
        """In a sitemap, unread, and on no page so far."""

    def __len__(self) -> int:
        return len(self._frontier)

    def pop(self) -> Link:
        link = self._frontier.pop()
        self._unlinked.discard(link.url)
        return link

    def skips(self, link: Link) -> bool:
        """Returns True for a dead end, which it records for the report."""
        if is_dead_end := self._dead_ends.includes(link):
            self._skipped.setdefault(shape(link.url), link.url)
        return is_dead_end

    def has_seen(self, url: str) -> bool:
        return url in self._seen

    def offer_sitemap(self, sitemap: Document) -> None:
        self._seen.add(sitemap.url)
        for url, modified in read_sitemap(sitemap).pages.items():
            if not self._confinement.is_guest(url) and self._admits(link := Link(url, 1, "sitemap.xml")):
                self._unlinked.add(url)
                self._push(link, SITEMAP_BONUS, modified_on(modified))

    def expand(self, link: Link, page: Page, links: list[str]) -> None:
        """Learns from a page that was read, and queues its links."""
        counts = count_markup(page.schema)
        self._seen.add(page.url)
        self._unlinked.discard(page.url)
        self._frontier.discard(page.url)  # It may be waiting under the URL that it redirected to.
        is_one_show = len(counts.event_names) == 1 and link.depth > 0
        links = self._confinement.links_to_follow(link.url, page, links, is_one_show=is_one_show)
        links = [url for url in links if url not in self._seen or url in self._unlinked]
        # "Add to calendar" files would only say again what the page or the site's feed says.
        if counts.events or (any(map(CALENDAR_FILE.search, links)) and self._has_read_a_feed()):
            links = [url for url in links if not CALENDAR_FILE.search(url)]
        is_idle = not self._dead_ends.learn(link, counts.stated_events, filter(self._session.site.holds, links))
        fruitful = self._offer_links(link, page, links, counts.score, is_idle=is_idle)
        own_shape = shape(link.url) if fruitful else ""
        leads_to_events = any(shape(url) != own_shape for url in fruitful)
        self._frontier.learn(link, counts.event_names, leads_to_events=leads_to_events)

    def learn_from_failure(self, link: Link) -> None:
        self._frontier.learn(link, set(), leads_to_events=False)
        self._dead_ends.learn(link, set(), ())

    def offer_earlier_links(self, link: Link, page: Page, urls: list[str]) -> None:
        """Queues what a page that was not confirmed links to, but for what would have to be judged as a guest."""
        self._offer_links(link, page, [url for url in urls if not self._confinement.is_guest(url)], 0, is_idle=False)

    def note_unread_links(self) -> None:
        """Records in the crawl's state which limits kept links from being read."""
        if self._frontier.overflowed:
            self._state.cut_short("max-queue")
        if not self._too_deep <= self._seen:
            if self._source.is_own_limit("max-depth"):
                self._state.cut_short("max-depth")
            else:
                self._skipped["max-depth"] = min(self._too_deep - self._seen)
        for url in self._skipped.values():
            self._state.note(TRAP_SKIPPED.at(url))

    def _has_read_a_feed(self) -> bool:
        feeds = (page for page in self._state.pages.values() if page.source_link_type == FOLLOW_UP)
        return bool(self._state.followed) and any(len(count_markup(page.schema).event_names) > 1 for page in feeds)

    def _offer_links(self, parent: Link, page: Page, urls: list[str], points: int, *, is_idle: bool) -> list[str]:
        """Queues the links of a page, and returns those that are like the URLs of events."""
        if not (is_idle or self._source.is_own_limit("max-depth")):
            # However its paging is written, a listing that still brings events never comes to the built-in guard.
            parent = parent._replace(depth=min(parent.depth, DEEP))
        offers = []
        for url in urls:
            if url in self._unlinked:
                # A sitemap also has the events of past years. What the site still links to comes before them.
                self._unlinked.remove(url)
                offers.append((Link(url, 1, "sitemap.xml"), LINKED_BONUS))
                continue
            link = onward_link(parent, url, is_next_page=url in page.next_pages, is_idle=is_idle)
            if link.steps >= self._source.max_listing_pages:
                self._state.cut_short("max-listing-pages")
            elif self._admits(link):
                offers.append((link, max(points, LINKED_BONUS) if link.steps else points))
        return [link.url for link, bonus in offers if self._push(link, bonus)]

    def _push(self, link: Link, bonus: int, modified: date = date.max) -> bool:
        return self._frontier.push(link, 1 + bonus + self._scorer.score(link.url), modified)

    def _admits(self, link: Link) -> bool:
        """Returns True if a link may be queued, and only the first time that its URL is seen."""
        if link.url in self._seen or not self._session.site.holds(link.url):
            return False
        if len(self._seen) + len(self._too_deep) >= MAX_URLS_SEEN:
            self._state.cut_short(f"{MAX_URLS_SEEN:,} addresses")
            return False
        is_excluded = self._scorer.excludes(link.url)
        is_too_deep = not is_excluded and link.depth > self._source.max_depth
        (self._too_deep if is_too_deep else self._seen).add(link.url)
        return not (is_excluded or is_too_deep)
