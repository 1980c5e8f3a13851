"""The feeds of events that a page links to, each under one URL however many views the site has of it."""

import re

from artsdata_assets.extract.data import words as w
from artsdata_assets.extract.data.words import split_key
from artsdata_assets.fetch.document import Document
from artsdata_assets.fetch.urls import path_and_query, resolve, site_name

MAX_CALENDARS = 3
"""A page with more links to calendar files has one for each of its events."""
EVENTS_API = "tribe/events/v1/"

_CALENDAR_FILE = re.compile(
    r"[./]ics/?(?:$|[?#])|[?&](?:ical=1|mec-ical-feed=1|format=ic(?:al|s\b)|feed=[\w-]*ical)|/ical(?:/|_s|$)"
)
_NAMES_THE_FORMAT = re.compile(r"\biCal(?:endar)?\b")
_SUBSCRIBES = re.compile(r"subscri|abonn|\bfeed\b|\bflux\b|all events|tous les", re.IGNORECASE)
_VIEW = re.compile(
    r"/(?:list|liste|month|mois|week|semaine|day|jour|today|photo|map|summary|past|\d{4}-\d\d"
    r"|(?:page|category|categorie|tag)/)(?:(?<=/)|(?=[/-])|$).*"
)
_LINKS_TO_DATA = 'link[href]:is([type*="+"], [type*=calendar i], [href*="tribe/events/"], [rel*="api.w.org"])'
_ANCHORS_TO_RSS = 'a:is([href*="rss" i], [href*="feed" i], [href$=".xml"])'
_RSS = re.compile(r"(?<![a-z])rss|RSS")
_COMMENTS = re.compile("comment", re.IGNORECASE)


def advertised_feeds(document: Document) -> list[str]:
    """Returns the best feeds that a page's head names: an API, or else JSON-LD with iCalendar or RSS of events."""
    links = [
        (attributes.get("rel") or "", attributes.get("type") or "", attributes.get("title") or "", url)
        for attributes in (link.attributes for link in document.css(_LINKS_TO_DATA))
        if (url := web_url(document.base, attributes["href"] or ""))
    ]
    scripts = (script.attrs.get("src") or "" for script in document.css('script[src][type="application/ld+json"]'))
    json_ld = [url for _, kind, _, url in links if "ld+json" in kind] + [resolve(document.base, s) for s in scripts]
    calendars = [whole_calendar(url) for _, kind, _, url in links if kind.lower().startswith("text/calendar")]
    rss = [url for _, kind, title, url in links if kind.endswith(("rss+xml", "atom+xml")) and _is_of_events(title, url)]
    # A JSON-LD file may describe only the organization, so it does not stand for the calendar.
    best = _events_api(document, links) or [*(calendars or rss), *filter(None, json_ld)]
    return list(dict.fromkeys(best))[:MAX_CALENDARS]


def linked_calendars(document: Document, *, has_events: bool) -> list[str]:
    """Returns the calendars that a page offers to subscribe to, or else its few calendar files if it has no event."""
    subscriptions, files = [], []
    for anchor in document.css('a:is([href*="cal" i], [href*="ics"])'):
        href = (anchor.attrs.get("href") or "").strip()
        is_webcal = href.lower().startswith("webcal")
        if (is_webcal or _CALENDAR_FILE.search(href)) and (url := web_url(document.base, href)):
            if "=webcal" in href or "/addfromweb" in href:  # Another service's page for subscribing to it.
                continue
            files.append(url := whole_calendar(url))
            if is_webcal or _SUBSCRIBES.search(anchor.text()):
                subscriptions.append(url)
    for urls in (subscriptions, [] if has_events else files):
        if 0 < len(distinct := list(dict.fromkeys(urls))) <= MAX_CALENDARS:
            return distinct
    return [] if has_events or files else _labelled_calendars(document)


def _labelled_calendars(document: Document) -> list[str]:
    """Returns the site's few links that only their text or their script's name shows to be iCalendar."""
    links = ((anchor.attrs.get("href") or "", anchor.text()) for anchor in document.css('a[href]:not([href^="#"])'))
    urls = (web_url(document.base, href) for href, text in links if _NAMES_THE_FORMAT.search(f"{href} {text}"))
    own = list(dict.fromkeys(url for url in urls if url and site_name(url) == site_name(document.url)))
    return own if len(own) <= MAX_CALENDARS else []


def linked_rss(document: Document) -> list[str]:
    """Returns the site's few RSS feeds of events that a page links to from its text."""
    links = ((anchor.attrs.get("href") or "", anchor.text().strip()) for anchor in document.css(_ANCHORS_TO_RSS))
    named = ((web_url(document.base, href), text) for href, text in links if _RSS.search(f"{href} {text}"))
    urls = (url for url, text in named if url and _is_of_events(text, url))
    own = list(dict.fromkeys(url for url in urls if site_name(url) == site_name(document.url)))
    return own if len(own) <= MAX_CALENDARS else []


def is_calendar(url: str) -> bool:
    return bool(_CALENDAR_FILE.search(url))


def web_url(base: str, href: str) -> str | None:
    """Returns a link's URL. `webcal:` stands for the web's own scheme, with TLS unless the site itself has none."""
    href = href.strip()
    if webcal := re.match("webcals?://([^/]*)", href, re.IGNORECASE):
        href = f"{'http' if base.startswith(f'http://{webcal[1]}/') else 'https'}:{href.partition(':')[2]}"
    return resolve(base, href)


def whole_calendar(url: str) -> str:
    """Returns the feed of a whole calendar for that of one of its views, as `/events/month/2031-03/?ical=1` is."""
    path, _, query = url.partition("?")
    parameters = query.split("&")
    if "ical=1" not in parameters:
        return url
    kept = [pair for pair in parameters if not pair.startswith(("tribe", "eventDisplay", "eventDate", "paged"))]
    own_path = path_and_query(path)
    return f"{path.removesuffix(own_path)}{_VIEW.sub('/', own_path)}?{'&'.join(kept)}"


def _events_api(document: Document, links: list[tuple[str, str, str, str]]) -> list[str]:
    """Returns the list of The Events Calendar, a WordPress plugin. Its iCalendar feed stops at 30 events."""
    roots = [url.partition(EVENTS_API)[0] for *_, url in links if EVENTS_API in url]
    if not roots and document.css('meta[name="tec-api-version"]'):
        roots = [url for relation, *_, url in links if relation == "https://api.w.org/"]
    return [f"{root}{EVENTS_API}events{'&' if '?' in root else '?'}per_page=50" for root in roots[:1]]


def _is_of_events(title: str, url: str) -> bool:
    """WordPress titles a feed `Site » Events Feed`, and gives each event a feed of its comments."""
    ending = [part for part in re.split("[/?]", path_and_query(url)) if part][-2:]
    named = " ".join([*ending, title.rpartition("»")[2]])
    return not _COMMENTS.search(title + url) and len(named) < 80 and not w.EVENT.isdisjoint(split_key(named))
