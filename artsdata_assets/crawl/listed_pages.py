"""Reading a known list of entity pages: those that a selector found, or that the source names."""

from collections import deque
from datetime import UTC, datetime

from artsdata_assets.crawl.fetch_page import visit
from artsdata_assets.crawl.session import Progress, Session, side_by_side
from artsdata_assets.fetch.errors import FetchError

NEVER = datetime.min.replace(tzinfo=UTC)


async def read_entities(session: Session, links: dict[str, str], budget: int, progress: Progress) -> bool:
    """Reads up to `budget` pages, and returns True if that was all of them."""
    state, source = session.state, session.source

    def last_confirmed(url: str) -> datetime:
        return known.last_crawled if (known := state.known(url)) else NEVER

    # Stalest first, so that crawls which run out of time take turns over the site.
    waiting = deque((url, 1) for url in sorted(list(links)[:budget], key=last_confirmed))
    seen = set(links)
    done = 0

    async def read(url: str, page_number: int) -> None:
        is_kept_on_site = not source.urls_are_entities and session.site.holds(url)
        try:
            follow = session.site.holds_with_subdomains if is_kept_on_site else None
            _, next_pages = await visit(session, url, links.get(url, "link"), follow)
        except FetchError as error:
            leads_on = source.urls_are_entities and source.next_page and not error.gone
            (state.fail_listing if leads_on else state.fail)(url, error)
            return
        for following in set(next_pages) - seen:
            seen.add(following)
            if page_number >= source.max_listing_pages:
                state.cut_short("max-listing-pages")
            elif len(seen) <= budget:
                waiting.append((following, page_number + 1))

    async def work() -> None:
        nonlocal done
        while waiting:
            await read(*waiting.popleft())
            done += 1
            progress(done, min(len(seen), budget))

    progress(0, len(waiting))
    await side_by_side(session.workers, work)
    return len(seen) <= budget
