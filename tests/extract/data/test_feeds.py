"""The further requests that a page or a reply leads to. Nothing here is fetched."""

from base64 import b64encode
from urllib.parse import quote

import pytest

from tests.support.site_data import SITE, json_reading, reading_of, starts

API = f"{SITE}/wp-json/tribe/events/v1/events?per_page=50"
WIDGET = "0a1b2c3d-0000-4000-8000-0123456789ab"
GOOGLE = "https://calendar.google.com/calendar/ical/quai%40example.org/public/basic.ics"
SHOWS = "https://system.spektrix.com/quai/api/v3/events?instanceStart_from=2041-01-01"


def alternate(kind, href, title=""):
    return f'<link rel="alternate" type="{kind}" title="{title}" href="{href}">'


def frame(src):
    return f'<iframe width="800" src="{src}"></iframe>'


def show(name):
    return f'<p class="vevent"><b class="summary">{name}</b><span class="dtstart">2041-01-16</span></p>'


CALENDAR = alternate("text/calendar", "/events/?ical=1")
PAGES = [
    (CALENDAR, [f"{SITE}/events/?ical=1"]),
    (alternate("text/calendar", "/events/month/2041-03/?ical=1&tribe_display=month"), [f"{SITE}/events/?ical=1"]),
    (alternate("text/calendar", "/events/category/jazz/?ical=1"), [f"{SITE}/events/?ical=1"]),
    (alternate("text/calendar", "/events/2041-03-08/?ical=1"), [f"{SITE}/events/?ical=1"]),
    (CALENDAR + '<link rel="alternate" href="/wp-json/tribe/events/v1/">', [API]),
    ('<meta name="tec-api-version" content="v1"><link rel="https://api.w.org/" href="/wp-json/">', [API]),
    ('<link rel="https://api.w.org/" href="/wp-json/">', []),
    ('<a href="webcal://feeds.example/quai">Agenda</a>' + show("A") + show("B"), ["https://feeds.example/quai"]),
    ('<a href="/saison.ics">La saison</a>', [f"{SITE}/saison.ics"]),
    ("".join(f'<a href="/{n}.ics">Ajouter</a>' for n in range(9)), []),
    ('<a href="/a.ics">Ajouter</a>' + show("A") + show("B"), []),
    (CALENDAR + show("A"), []),
    (alternate("application/ld+json", "/saison.jsonld"), [f"{SITE}/saison.jsonld"]),
    (alternate("application/rss+xml", "/?feed=event_feed"), [f"{SITE}/?feed=event_feed"]),
    (alternate("application/rss+xml", "/feed/", "Le Show » Flux"), []),
    ('<a href="/events/rss">Flux</a><a href="/news/rss">Flux</a>', [f"{SITE}/events/rss"]),
    ('<a href="/agenda/feed/">RSS</a><a href="https://other.example/events/rss">RSS</a>', [f"{SITE}/agenda/feed/"]),
    ('<a href="/events/rss">RSS</a>' + show("A") + show("B"), []),
    (alternate("application/rss+xml", "/event/feed/", "Le Quai » Flux des commentaires"), []),
    (frame("https://calendar.google.com/calendar/embed?ctz=UTC&amp;src=quai%40example.org"), [GOOGLE]),
    (
        frame(f"https://www.google.com/calendar/embed?src={b64encode(b'quai@example.org').decode().strip('=')}"),
        [GOOGLE],
    ),
    (frame("https://calendar.google.com/calendar/embed?src=en.canadian%23holiday%40group.v.calendar.google.com"), []),
    ('<div data-tockify-calendar="le.quai"></div>', ["https://tockify.com/api/feeds/ics/le.quai"]),
    ('<script>$Trumba.addSpud({ webName: "quai" })</script>', ["https://www.trumba.com/calendars/quai.json"]),
    (
        '<script src="https://events.timely.fun/embed.js" data-src="https://events.timely.fun/ab12/month"></script>',
        ["https://events.timely.fun/ab12/"],
    ),
    (
        f"<timely-calendar data-info='{quote(chr(123) + chr(34) + 'id' + chr(34) + ':54}')}'>",
        ["https://timelyapp.time.ly/api/calendars/54/export?format=ics"],
    ),
    (
        '<script src="https://cal.example/widget/view?schools=u&venues=quai&days=31&container=w1"></script>',
        ["https://cal.example/widget/view?schools=u&venues=quai&days=365&num=100&format=ics"],
    ),
    (
        frame("https://quai.libcal.com/embed_calendar.php?cal_id=19&w=750"),
        ["https://quai.libcal.com/ical_subscribe.php?src=p&cid=19"],
    ),
    (frame("https://teamup.com/ksabc?view=a"), ["https://ics.teamup.com/feed/ksabc/0.ics"]),
    (f'<div class="elfsight-app-{WIDGET}">', [f"https://core.service.elfsight.com/p/boot/?w={WIDGET}"]),
    ("<script>showpass.tickets.calendarWidget(42)</script>", ["https://www.showpass.com/api/public/events/?venue=42"]),
    ('<spektrix-login-status client-name="quai">', [SHOWS]),
    ('<a href="https://thevenue.ticketsolve.com/shows/1">Billets</a>', ["https://thevenue.ticketsolve.com/shows.xml"]),
    ('<a href="https://elsewhere.ticketsolve.com/shows/1">Billets</a>', []),
    (
        "<script>new FullCalendar.Calendar(el, { events: '/dates.php' })</script>",
        [f"{SITE}/dates.php?start=2041-01-01&end=2043-01-01"],
    ),
]


@pytest.mark.parametrize(("body", "urls"), PAGES, ids=range(len(PAGES)))
def test_a_page_asks_for_the_feeds_that_it_needs(body, urls):
    assert reading_of(f"<html>{body}</html>").follow_ups == urls


EVENTS = {"events": [{"title": "Brume", "start": "2041-01-16T20:00:00"}]}


@pytest.mark.parametrize(
    ("path", "envelope", "following"),
    [
        ("/list", {"next": "/list?after=9"}, "/list?after=9"),
        ("/list", {"next_rest_url": f"{SITE}/list/?page=2", "total_pages": 3}, "/list/?page=2"),
        ("/list", {"_links": {"next": {"href": "/list?p=2"}}}, "/list?p=2"),
        ("/list?size=5", {"total_pages": 3}, "/list?size=5&page=2"),
        ("/list?page=2", {"meta": {"pagination": {"pageCount": 3}}}, "/list?page=3"),
        ("/list?page=3", {"total_pages": 3, "next": None}, None),
        ("/list?page=200", {"total_pages": 10**9}, None),
        ("/list", {"next": "https://elsewhere.example/list"}, None),
        ("/list", {"next": "/list?page=2", "events": []}, None),
    ],
)
def test_a_list_of_events_asks_for_its_next_page(path, envelope, following):
    assert json_reading(EVENTS | envelope, path).follow_ups == ([SITE + following] if following else [])


def test_spektrix_shows_are_joined_to_their_performances():
    def listed(name, last, **more):
        first = "2041-01-16T20:00:00"
        return {
            "id": name[0],
            "name": name,
            "firstInstanceDateTime": first,
            "lastInstanceDateTime": f"{last}T20:00:00",
            **more,
        }

    shows = [
        listed("Brume", "2041-01-16"),
        listed("R & J", "2041-01-17"),
        listed("Parking", "2041-01-16", attribute_SupplementaryEvent=True),
    ]
    listing = json_reading(shows, SHOWS)
    assert starts(listing) == [("Brume", "2041-01-16T20:00:00")]
    [url] = listing.follow_ups
    nights = [{"start": f"2041-01-{day}T20:00:00", "event": {"id": "R"}, "cancelled": False} for day in (16, 17)]
    assert starts(json_reading(nights, url)) == [("R & J", night["start"]) for night in nights]


@pytest.mark.parametrize(
    ("body", "paths"),
    [
        (alternate("text/calendar; charset=utf-8", "/saison"), ["/saison"]),
        (
            '<link type="application/ld+json" href="/nous.json">' + alternate("text/calendar", "/saison.ics"),
            ["/saison.ics", "/nous.json"],
        ),
        ('<a href="/feed/ics/">Calendrier</a>', ["/feed/ics/"]),
        ('<a href="/export?format=ics">Exporter</a>', ["/export?format=ics"]),
        ('<a href="/feed/saison/">Subscribe in iCal</a>', ["/feed/saison/"]),
        ('<a href="/modules/iCalendar.aspx?cat=4">Arts</a>', ["/modules/iCalendar.aspx?cat=4"]),
        ('<a href="https://help.example/">What is iCal?</a><a href="/topics/">Musical</a>', []),
        ('<a href="/aide">iCal</a><a href="/saison.ics">Saison</a>', ["/saison.ics"]),
        (
            '<script>new FullCalendar.Calendar(box, {eventSources: [{url: "/dates.json"}]})</script>',
            ["/dates.json?start=2041-01-01&end=2043-01-01"],
        ),
    ],
)
def test_a_calendar_is_found_however_it_is_linked(body, paths):
    assert reading_of(f"<html>{body}</html>").follow_ups == [SITE + path for path in paths]
