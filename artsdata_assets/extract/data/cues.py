"""What a page may hold, from one pass over its bytes, so that a page with nothing costs almost nothing."""

from enum import Enum
from weakref import WeakKeyDictionary

from ahocorasick_rs import BytesAhoCorasick, MatchKind

from artsdata_assets.fetch.document import Document


class Cue(Enum):
    """Each value holds the texts that give the cue away. The search is quick only up to 64 of them in all."""

    WIX = ("wix-warmup-data",)
    MICROFORMAT = ("dtstart", "dt-start")
    CALENDAR_LINK = ("=TEMPLATE", "/eventedit", "startdt=", "calendar.yahoo.", "data:text/calendar")
    CALENDAR_BUTTON = ("addeventatc", "atc_date_start", "<add-to-calendar-b")
    JSON_ATTRIBUTE = ('="[{', "='[{", '="{&', "='{\"")
    FEED = (
        "text/calendar",
        "webcal:",
        "webcals:",
        ".ics",
        "ical=1",
        "ical-feed",
        "/ical",
        "=ical",
        "iCal",
        "/ics",
        "=ics",
        "tec-api-",
        "tribe/events",
    )
    RSS = ("rss+xml", "atom+xml")
    RSS_LINK = ("/rss", ".rss", "=rss", "-rss", "RSS")
    JSON_LD_FILE = (".jsonld", 'ld+json" href', 'ld+json" src', 'rel="describedby')
    SERVICE = (
        *("/calendar/embed", "/u/0/embed", "tockify", "timely", ".time.ly", "$Trumba", "/widget/view", "libcal.com"),
        *("teamup.com", "elfsight-app", "calendarWidget", "spektrix", "ticketsolve", "lepointdevente", "ullCalendar"),
    )


_CUES = [(text.encode(), cue) for cue in Cue for text in cue.value]
_SEARCH = BytesAhoCorasick([text for text, _ in _CUES], matchkind=MatchKind.LeftmostFirst)
_found: WeakKeyDictionary[Document, frozenset[Cue]] = WeakKeyDictionary()


def cues_of(document: Document) -> frozenset[Cue]:
    if (cues := _found.get(document)) is None:
        matches = _SEARCH.find_matches_as_indexes(document.body) if document.is_page else []
        cues = _found[document] = frozenset(_CUES[index][1] for index, _, _ in matches)
    return cues
