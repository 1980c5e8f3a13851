"""The readers of a site's own data, and those that ask for its feeds."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from functools import cache, partial
from typing import Any

from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.text import overlap
from artsdata_assets.compare.urls import is_home_page, url_key
from artsdata_assets.dates import DateContext
from artsdata_assets.digests import fingerprint
from artsdata_assets.extract.contexts import objects_in
from artsdata_assets.extract.data import feeds, services, spektrix
from artsdata_assets.extract.data.calendar_links import linked_events
from artsdata_assets.extract.data.cues import Cue, cues_of
from artsdata_assets.extract.data.details import names_events
from artsdata_assets.extract.data.events import distinct
from artsdata_assets.extract.data.evidence import Topic, topic_under
from artsdata_assets.extract.data.finder import Origin, find_events
from artsdata_assets.extract.data.found import Found, without_repeats
from artsdata_assets.extract.data.microformats import microformat_events
from artsdata_assets.extract.data.page_data import embedded_data
from artsdata_assets.extract.data.paging import next_page
from artsdata_assets.extract.data.repeats import expanded
from artsdata_assets.extract.data.wix import wix_events
from artsdata_assets.extract.data.words import split_key
from artsdata_assets.extract.data.xml import xml_data
from artsdata_assets.extract.reader import Finding, FollowUp, Reader, Reading, Trust
from artsdata_assets.fetch.document import Kind
from artsdata_assets.fetch.errors import Cause, FetchError
from artsdata_assets.fetch.urls import normalized_url, resolve
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.model.markup import Block, Sighting

REPEATS = IssueKind(
    "data-repeats",
    "doubt",
    "The site’s data says that an event repeats, but lists only its first date. Only that date was read.",
    "Les données du site indiquent qu’un événement se répète, mais n’en donnent que la première date, seule lue.",
)

_SITEMAP = re.compile(r"<(?:\w+:)?(?:urlset|sitemapindex)\b")


def _has(cues: set[Cue], reading: Reading) -> bool:
    return not cues.isdisjoint(cues_of(reading.document))


def _is_data(reading: Reading) -> bool:
    document = reading.document
    if document.is_json:
        return not _sure_names(reading)
    return document.kind is Kind.XML and not _SITEMAP.search(document.text, 0, 2000)


def _read_feed(reading: Reading) -> Iterator[Finding]:
    document = reading.document
    try:
        data = json.loads(document.text.lstrip("\ufeff"), strict=False) if document.is_json else xml_data(document.root)
    except (ValueError, RecursionError):
        if reading.markup.blocks:  # It is JSON-LD, whose reader has repaired it.
            return
        # As an error, so that the copy from the last crawl stands in for a reply that was cut off.
        raise FetchError(document.url, Cause.UNREADABLE, "is not valid JSON", transient=True) from None
    origin = Origin(document.url, reading.as_of, is_feed=True)
    found = find_events(spektrix.with_names(data, document.url), origin, _topic_of(document.url))
    yield from _findings(FEED, found, reading)
    yield from map(FollowUp, spektrix.performance_urls(data, document.url))
    if found and (following := next_page(data, document.url)):
        yield FollowUp(following)


def _read_page_data(reading: Reading) -> Iterator[Finding]:
    origin = _page_origin(reading)
    found: list[Found] = []
    for label, data, fetched_from in embedded_data(reading.document):
        around = Topic.NEAR_EVENTS if names_events(reading.document.url) else Topic.UNKNOWN
        topic = _topic_of(fetched_from) if fetched_from else topic_under(split_key(label), around)
        found += find_events(data, origin, topic)
    return _findings(PAGE_DATA, _of_its_own_show(without_repeats(found), reading) if found else [], reading)


def _of_its_own_show(found: list[Found], reading: Reading) -> list[Found]:
    """On the marked-up page of one show, data about others only promotes them. A festival keeps its programme."""
    heading = name_key(reading.markup.context.tags.get("heading", ""), "Event")
    marked = reading.events_in([block for block in reading.markup.blocks if not block.sighting])
    own = [start for event in marked if overlap(event.name, heading) for start in event.starts]
    if len({start.name for start in own}) != 1 or is_home_page(url_key(reading.document.url)):
        return found
    runs = [(start.moment.date().isoformat(), start.last_day.isoformat()) for start in own if start.is_run][:1]

    def belongs(event: dict[str, Any]) -> bool:
        is_during = any(first <= event["startDate"][:10] <= last for first, last in runs)
        return is_during or overlap(name_key(str(event["name"]), "Event"), heading)

    return [copy for copy in found if belongs(copy.event)]


def _may_have_page_data(reading: Reading) -> bool:
    """Wix's scripts are large, and those that have events have a reader of their own."""
    return reading.document.is_page and not any(block.syntax == WIX.name for block in reading.markup.blocks)


def _read_wix(reading: Reading) -> Iterator[Finding]:
    return _findings(WIX, find_events(wix_events(reading.document), _page_origin(reading), Topic.EVENTS), reading)


def _read_calendar_links(reading: Reading) -> Iterator[Finding]:
    return (Block(CALENDAR_LINKS.name, event) for event in linked_events(reading.document, reading.as_of))


def _read_microformats(reading: Reading) -> Iterator[Finding]:
    context = DateContext(reading.as_of, language=reading.markup.context.language, memory=reading.years)
    events = distinct(microformat_events(reading.document, context))
    return (Block(HCALENDAR.name, event, sighting=Sighting()) for event in events)


def _may_link_to_feeds(cues: set[Cue], reading: Reading) -> bool:
    """A page about one event is not asked: its calendar file repeats it, and other pages name the site's feeds."""
    if not (reading.settings.follow_feeds and _has(cues, reading)):
        return False
    return len(_sure_names(reading)) != 1


def _ask_for_feeds(reading: Reading) -> Iterator[Finding]:
    document = reading.document
    urls = feeds.advertised_feeds(document)
    has_events = bool(_sure_names(reading))
    if Cue.FEED in cues_of(document) and not any(feeds.EVENTS_API in url for url in urls):
        linked = feeds.linked_calendars(document, has_events=has_events)
        urls = urls if any(map(feeds.is_calendar, urls)) else linked or urls
    if Cue.RSS_LINK in cues_of(document) and not (urls or has_events):
        urls = feeds.linked_rss(document)
    return map(FollowUp, urls)


def _ask_services(reading: Reading) -> Iterator[Finding]:
    page = services.Embedding(reading.document.base, reading.as_of)
    return map(FollowUp, services.service_feeds(reading.document.text, page))


def _findings(reader: Reader, found: list[Found], reading: Reading) -> Iterator[Finding]:
    url, dates = reading.document.url, Counter(repr(copy.event["name"]) for copy in found)
    # Where a show has several records, the site has followed its rule itself.
    repeating = [copy for copy in found if copy.repeats and dates[repr(copy.event["name"])] == 1]
    issues: list[Issue] = []
    performances = expanded(repeating, reading.as_of, url, issues)
    for copy in found:
        for event in performances.get(id(copy), [copy.event]):
            if reader is FEED and normalized_url(event.get("url", url)) == url:
                event.pop("url", None)
            yield Block(reader.name, event, sure=copy.is_sure, sighting=Sighting(fingerprint(copy.kind)[:8]))
    yield from issues
    yield from (REPEATS.at(url, copy.event["name"]) for copy in repeating if id(copy) not in performances)


def _page_origin(reading: Reading) -> Origin:
    document = reading.document

    @cache
    def pages_by_slug() -> dict[str, str]:
        nodes = (node for block in reading.markup.blocks for node in objects_in(block.data))
        links = [anchor.attrs.get("href") for anchor in document.css("a[href]")] + [node.get("url") for node in nodes]
        urls = (resolve(document.base, link) for link in links if isinstance(link, str))
        paths = [document.url, *(re.split("[?#]", url)[0] for url in urls if url)]
        return {path.rstrip("/").rpartition("/")[2]: path for path in reversed(paths)}

    language = reading.markup.context.language
    return Origin(reading.markup.context.base, reading.as_of, language, lambda slug: pages_by_slug().get(slug))


def _topic_of(url: str) -> Topic:
    return Topic.EVENTS if names_events(url) else Topic.UNKNOWN


def _sure_names(reading: Reading) -> set[str]:
    """Returns the names of the dated events that earlier readers are sure of."""
    nodes = (node for block in reading.markup.blocks if block.sure for node in objects_in(block.data))
    return {repr(node.get("name")) for node in nodes if "startDate" in node and "@type" in node}


FEED = Reader("Feed", Trust.SITE_DATA, _is_data, _read_feed)
WIX = Reader("Wix", Trust.SITE_DATA, partial(_has, {Cue.WIX}), _read_wix)
PAGE_DATA = Reader("Page data", Trust.SITE_DATA, _may_have_page_data, _read_page_data)
CALENDAR_LINKS = Reader(
    "Calendar link", Trust.SITE_DATA, partial(_has, {Cue.CALENDAR_LINK, Cue.CALENDAR_BUTTON}), _read_calendar_links
)
HCALENDAR = Reader("hCalendar", Trust.DECLARED, partial(_has, {Cue.MICROFORMAT}), _read_microformats)
FEED_LINKS = Reader(
    "Feed links",
    Trust.SITE_DATA,
    partial(_may_link_to_feeds, {Cue.FEED, Cue.RSS, Cue.RSS_LINK, Cue.JSON_LD_FILE}),
    _ask_for_feeds,
)
# Some services are asked for a range of days, which moves.
SERVICES = Reader("Services", Trust.SITE_DATA, partial(_may_link_to_feeds, {Cue.SERVICE}), _ask_services, daily=True)

OF_EVENTS = (FEED, WIX, PAGE_DATA, CALENDAR_LINKS, HCALENDAR)
OF_FEEDS = (FEED_LINKS, SERVICES)
"""These come after all that read events, as they ask for less when the page has given some."""
