"""The general reader, on the shapes that sellers, calendars and content systems give their events."""

import json

import pytest

from tests.support.site_data import SITE, events, json_reading, reading_of, starts

DAY, LOCAL, UTC, EASTERN = "2041-01-16", "2041-01-16T20:00:00", "2041-01-17T01:00:00Z", "2041-01-16T20:00:00-05:00"
EPOCH = 2241997200
ZONE = "America/Toronto"

TIMES = [
    ({"start": LOCAL}, LOCAL),
    ({"StartDateTime": "2041-01-16 20:00"}, LOCAL),
    ({"DATE_DEBUT": DAY, "HEURE_DEBUT": "20 h"}, LOCAL),
    ({"dateDébut": "16 janvier 2041", "heure": "20h00"}, LOCAL),
    ({"datedebut": "20410116", "heuredebut": "20:00:00"}, LOCAL),
    ({"dtstart": "20410116T200000"}, LOCAL),
    ({"event_date": "01/16/2041", "doors": "7:00 PM", "showtime": "8:00 PM"}, LOCAL),
    ({"date": "Wednesday, January 16, 2041", "time": "8:00 PM - 10:00 PM"}, LOCAL),
    ({"date": f"{DAY}T00:00:00.000Z", "time": "20:00"}, LOCAL),
    ({"date": f"{DAY}T05:00:00.000Z", "startTime": "8pm"}, LOCAL),
    ({"startDate": UTC, "startTime": "8:00 pm"}, UTC),
    ({"start": {"local": LOCAL, "utc": UTC, "timezone": ZONE}}, EASTERN),
    ({"start": {"dateTime": EASTERN}}, EASTERN),
    ({"start": {"date": DAY}}, DAY),
    ({"dates": {"start": {"localDate": DAY, "localTime": "20:00:00", "dateTime": UTC}}}, LOCAL),
    ({"dates": {"start": {"localDate": DAY, "localTime": "03:30:00", "timeTBA": True}}}, DAY),
    ({"when": {"start": {"millis": EPOCH * 1000, "tzid": ZONE}}}, EASTERN),
    ({"start": {"year": 2041, "month": 1, "day": 16, "hour": 20, "minute": 0}}, LOCAL),
    ({"jour": "16", "mois": "janvier", "annee": "2041", "heure": "20 h"}, LOCAL),
    ({"starts_at": EPOCH}, UTC),
    ({"startsOn": f"/Date({EPOCH}000)/"}, UTC),
    ({"starts_on": "2041-01-17T01:00:00+00:00", "timezone": ZONE}, EASTERN),
    ({"datetime_utc": "2041-01-17T01:00:00"}, UTC),
    ({"datetime_utc": "2041-01-17T01:00:00", "datetime_local": LOCAL}, LOCAL),
    ({"startDateTime": LOCAL, "startTimeZoneOffset": "-0500"}, EASTERN),
    ({"start_date": "2041-07-16 20:00:00", "timezone": "UTC-8"}, "2041-07-16T20:00:00"),
    ({"start_date": LOCAL, "timezone": "UTC"}, LOCAL),
    ({"start": f"{DAY}T08:51:00", "isAllDay": True}, DAY),
    ({"start": f"{DAY}T05:00:00Z", "all_day": "1"}, DAY),
    ({"start": f"{DAY} 00:00:00"}, DAY),
    ({"date": "2040-11-02T10:00:00", "date_gmt": "2040-11-02T15:00:00", "acf": {"date_du_spectacle": DAY}}, DAY),
    ({"meta": {"_EventStartDate": ["2041-01-16 20:00:00"]}}, LOCAL),
    ({"field_date": [{"value": LOCAL, "end_value": f"{DAY}T22:00:00"}]}, LOCAL),
    ({"startDate": DAY, "startTime": "2040-11-02T20:00:00"}, LOCAL),
    ({"starts-at-date-local": DAY, "starts-at": UTC}, UTC),
    ({"mec_start_date": DAY}, DAY),
    ({"infos_pratiques": {"date_debut": LOCAL}}, LOCAL),
    ({"saleStart": "2040-11-02T10:00:00", "publishedAt": "2040-11-01T10:00:00", "date": LOCAL}, LOCAL),
    ({"sales": {"public": {"startDateTime": "2040-11-02T10:00:00"}}, "date": LOCAL}, LOCAL),
    ({"dates": {"start": {"dateTime": LOCAL}, "access": {"startDateTime": "2040-11-02T10:00:00"}}}, LOCAL),
    ({"start": DAY, "relatedEvents": [{"title": "Ressac", "start": LOCAL}]}, DAY),
    ({"start": LOCAL, "ticket_types": [{"name": "Adult", "start": "2040-11-02T10:00:00", "price": 20}]}, LOCAL),
]


@pytest.mark.parametrize(("fields", "start"), TIMES, ids=[" ".join(fields) for fields, _ in TIMES])
def test_a_start_is_read_however_it_is_keyed_and_written(fields, start):
    reading = json_reading({"events": [{"title": "Brume", **fields}]})
    assert starts(reading) == [("Brume", start)]
    assert not events(reading, sure=False)


AT = {"start": LOCAL}
SHAPES = {
    "a bare list": [{"title": "Brume", **AT}, {"title": "Brume", **AT}],
    "one event": {"name": "Brume", **AT, "venue": "Le Quai"},
    "a wrapped name": {"spectacles": [{"title": {"rendered": "Brume"}, **AT}]},
    "a name as text and HTML": {"events": [{"name": {"text": "Brume", "html": "<b>Brume</b>"}, **AT}]},
    "a name among others": {"events": [{"title": {"support": "Odile", "eventTitle": "Brume"}, "date": LOCAL}]},
    "a feed's entries": {"feed": {"entry": [{"title": "Brume", "when": {"startTime": LOCAL}, "where": "Le Quai"}]}},
    "a summary": {"kind": "calendar#events", "summary": "Le Quai", "items": [{"summary": "Brume", **AT}]},
    "keys that name events": {"rows": [{"nomSpectacle": "Brume", "dateRepresentation": LOCAL}]},
    "GraphQL": {"data": {"allEvents": {"edges": [{"node": {"title": "Brume", **AT}}]}}},
    "JSON:API": {"data": [{"type": "node--event", "attributes": {"title": "Brume", "field_date": {"value": LOCAL}}}]},
    "a search index": {"hits": {"hits": [{"_source": {"titre": "Brume", "debut": LOCAL, "lieu": "Le Quai"}}]}},
    "GeoJSON": {"features": [{"type": "Feature", "properties": {"titre": "Brume", "debut": LOCAL, "salle": "A"}}]},
    "a list keyed by id": {"events": {"71": {"title": "Brume", **AT}}},
    "days as keys": {"performancesByDate": {DAY: [{"name": "Brume", "time": "20:00"}]}},
    "days as records": {"days": [{"date": DAY, "shows": [{"name": "Brume", "time": "8 pm"}]}]},
    "times under days": {"films": [{"title": "Brume", "showtimes": {DAY: ["20:00"]}}]},
    "wrapped instances": {"events": [{"event": {"title": "Brume", "event_instances": [{"event_instance": AT}]}}]},
    "timings in a text": {"events": [{"title": "Brume", "timings": json.dumps([{"begin": LOCAL}])}]},
    "a performance with its show": {"docs": [{**AT, "event": {"title": "Brume", "start": "2041-01-03"}}]},
    "a labelled performance": {"items": [{"name": "Matinée", **AT, "production": {"name": "Brume"}}]},
    "a session of a festival": {"events": [{"title": "Brume", **AT, "event": {"name": "Le Festival"}}]},
    "a show named by id": {"shows": [{"id": 7, "name": "Brume"}], "instances": [{"showId": 7, **AT}]},
    "an artist for a name": {"name": "Le Quai", "gigs": [{"artist": {"name": "Brume"}, "date": LOCAL}]},
    "a cast under a show": {"shows": [{"name": "Brume", "performances": [{"artist": "Odile", **AT}]}]},
    "a widget's settings": {"showHidden": True, "events": [{"text": "Brume", **AT}]},
    "a page around it": {"title": "Saison", "startDate": "2040-09-01", "events": [{"title": "Brume", **AT}]},
    "a venue around it": {"venues": [{"name": "Le Quai", "shows": [{"name": "Brume", "dates": [LOCAL]}]}]},
    "an event beside a page": {"title": "Le Quai", "event": {"title": "Brume", **AT}},
}


@pytest.mark.parametrize("shape", SHAPES)
def test_an_event_is_found_in_any_shape(shape):
    reading = json_reading(SHAPES[shape])
    assert starts(reading) == [("Brume", LOCAL)]
    assert not events(reading, sure=False)


def test_performances_stand_for_their_show_and_take_its_details():
    nights = [{"date": DAY, "heures": ["14 h", "20 h"]}, {"date": "2041-01-17", "heure": "20 h", "annule": True}]
    show = {"titre": "Brume", "dateDebut": DAY, "dateFin": "2041-01-17", "lien": "/brume", "representations": nights}
    found = events(json_reading({"spectacles": [show]}))
    assert [(event["startDate"], event["url"], "eventStatus" in event) for event in found] == [
        (f"{DAY}T14:00:00", f"{SITE}/brume", False),
        (LOCAL, f"{SITE}/brume", False),
        ("2041-01-17T20:00:00", f"{SITE}/brume", True),
    ]


def test_all_of_a_record_is_read():
    record = {
        "title": {"fr": "Brume", "en": "Mist"},
        "description": "Un conte.",
        "date": DAY,
        "doorsTime": "19:00",
        "startTime": "20:00",
        "endTime": "00:30",
        "api_url": "/api/events/1",
        "video_url": "https://video.example/1",
        "permalink": "/brume",
        "images": [{"url": "/brume.jpg"}],
        "ticketUrl": "https://billets.example/1",
        "priceRanges": [{"min": 20, "max": 32.5, "currency": "CAD"}],
        "status": "postponed",
        "organizer": {"name": "Les Amis", "city": "Matane", "url": "https://amis.example/"},
        "venue": {"name": "Diffusion Est", "city": "Québec"},
        "location": {"name": "Le Quai", "street_name": "12, rue du Quai", "city": "Rimouski", "zip": "G5L 1A1"},
    }
    address = {"streetAddress": "12, rue du Quai", "addressLocality": "Rimouski", "postalCode": "G5L 1A1"}
    [event] = events(json_reading({"events": [record]}))
    assert event == {
        "@context": "http://schema.org/",
        "@type": "Event",
        "name": [{"@value": "Brume", "@language": "fr"}, {"@value": "Mist", "@language": "en"}],
        "description": "Un conte.",
        "doorTime": f"{DAY}T19:00:00",
        "startDate": LOCAL,
        "endDate": "2041-01-17T00:30:00",
        "url": f"{SITE}/brume",
        "image": f"{SITE}/brume.jpg",
        "eventStatus": "http://schema.org/EventPostponed",
        "location": {"@type": "Place", "name": "Le Quai", "address": {"@type": "PostalAddress", **address}},
        "offers": {
            "@type": "AggregateOffer",
            "lowPrice": "20",
            "highPrice": "32.5",
            "priceCurrency": "CAD",
            "url": "https://billets.example/1",
        },
    }


QUAI = {"name": "Le Quai", "address": "12, rue du Quai, Rimouski"}


@pytest.mark.parametrize(
    "data",
    [
        {"events": [{"title": "Brume", **AT, "venue_id": 7}], "venues": [{"id": 7, **QUAI}], "tags": [{"id": 7}]},
        {"events": [{"title": "Brume", **AT, "location": ["a1"]}], "locations": {"a1": QUAI}},
        {"Event:1": {"title": "Brume", **AT, "venue": {"__ref": "Venue:7"}}, "Venue:7": {"id": "7", **QUAI}},
        {"events": [{"title": "Brume", **AT, "lieu": "Le Quai, 12, rue du Quai, Rimouski"}]},
        {"events": [{"title": "Brume", **AT, "venueName": QUAI["name"], "venueAddress": QUAI["address"]}]},
    ],
)
def test_a_place_is_found_in_the_record_or_by_its_id(data):
    assert [event["location"] for event in events(json_reading(data))] == [{"@type": "Place", **QUAI}]


@pytest.mark.parametrize(("price", "read"), [(25, "25"), ("25,50 $", "25,50 $"), (2500, None), (0, None)])
def test_a_price_that_may_be_cents_or_a_default_is_left_out(price, read):
    [event] = events(json_reading({"events": [{"title": "Brume", **AT, "price": price}]}))
    assert event.get("offers", {}).get("price") == read


def test_the_order_of_day_and_month_comes_from_the_other_records():
    rows = [{"title": "Brume", "date": "03/02/2041"}, {"title": "Ressac", "date": "23/02/2041"}]
    assert starts(json_reading({"events": rows})) == [("Brume", "2041-02-03"), ("Ressac", "2041-02-23")]
    assert not json_reading({"events": rows[:1]}).markup.blocks


TWICE = ("Une annonce", "Une autre")
NOT_EVENTS = {
    "posts": [{"title": t, "date": f"{DAY}T09:00:00", "author": "Odile", "slug": "a"} for t in TWICE],
    "posts of an event type": [{"title": {"rendered": "Brume"}, "type": "event", "date": LOCAL, "date_gmt": UTC}],
    "a time of posting": {"events": [{"title": "Brume", "date": f"{DAY}T09:12:44"}]},
    "news": {"news": [{"title": t, **AT, "location": "Rimouski"} for t in TWICE]},
    "products": {"products": [{"title": t, "published_at": LOCAL, "variants": [{"price": "20.00"}]} for t in TWICE]},
    "banners": {"banners": [{"title": t, **AT, "end": "2041-02-01T20:00:00"} for t in TWICE]},
    "typed promotions": [{"__typename": "Promotion", "name": t, **AT} for t in TWICE],
    "coupons": [{"name": t, **AT, "discount": 10} for t in TWICE],
    "jobs": [{"title": t, "start_date": DAY, "location": "Rimouski", "salary": 1} for t in TWICE],
    "jobs with details": [{"title": t, **AT, "city": "Rimouski", "salaryDetail": {"baseRate": 1}} for t in TWICE],
    "teasers": {"recommendedEvents": [{"title": t, **AT, "__typename": "Event"} for t in TWICE]},
    "opening hours": {"name": "Le Quai", "openingHours": [{"date": DAY, "start": "09:00", "end": "17:00"}]},
    "a closure": {"events": [{"title": "Fermé pour les Fêtes", **AT}]},
    "analytics": {"events": [{"name": "page_view", "timestamp": EPOCH}]},
    "a history": {"events": [{"title": "Fondation du théâtre", "date": "1985-05-01"}]},
    "a filter": {"name": "Calendar", "startDate": DAY, "type": "calendar"},
    "months": {"calendar": [{"name": "Janvier 2041", "date": DAY}]},
    "a draft": {"events": [{"title": "Brume", **AT, "status": "draft"}]},
    "a hidden show": {"events": [{"title": "Brume", "is_published": False, "performances": [AT]}]},
    "a private booking": {"events": [{"title": "Mariage", **AT, "private": True}]},
    "a private screening": {"events": [{"title": "Mariage", **AT, "showType": "Private"}]},
    "a date to come": {"events": [{"title": "Brume", **AT, "dateTBD": True}]},
    "a day that is not": {"events": [{"title": "Brume", "start": "2041-02-30T20:00:00"}]},
}


@pytest.mark.parametrize("kind", NOT_EVENTS)
def test_what_is_not_an_event_gives_nothing(kind):
    assert not json_reading(NOT_EVENTS[kind]).markup.blocks


def test_a_title_may_speak_of_closing():
    assert starts(json_reading({"events": [{"title": "Les yeux fermés", **AT}]})) == [("Les yeux fermés", LOCAL)]


def test_a_doubtful_record_is_only_suggested():
    assert starts(json_reading({"name": "Brume", **AT}), sure=False) == [("Brume", LOCAL)]
    yearless = json_reading({"events": [{"name": "Brume", "date": "16 janvier, 20 h"}]})
    assert starts(yearless, sure=False) == [("Brume", LOCAL)]


def test_the_records_of_a_list_vouch_for_one_that_states_less():
    rows = [{"title": "Brume", **AT}, {"title": "Ressac", **AT}, {"title": "Varech", "start": DAY}]
    assert starts(json_reading(rows))[-1] == ("Varech", DAY)


def test_a_feed_is_never_an_events_page():
    rows = [{"title": "Brume", **AT, "url": "/events?view=data"}, {"title": "Ressac", **AT, "url": "/e/2.json"}]
    assert [event.get("url") for event in events(json_reading(rows, "/events?view=data"))] == [None, None]


def rss(item, path="/events/feed/", title="Brume", published="Wed, 02 Jan 2041 09:00:00 +0000"):
    spaces = 'xmlns:ev="http://purl.org/rss/1.0/modules/event/" xmlns:dc="http://purl.org/dc/elements/1.1/"'
    posted = f"<pubDate>{published}</pubDate><dc:date>2041-01-02T09:00:00Z</dc:date>"
    entry = f"<item><title>{title}</title>{posted}{item}</item>"
    text = f"<rss {spaces}><channel><title>Le Quai</title>{entry}</channel></rss>"
    return reading_of(text, path, "application/rss+xml")


def test_rss_gives_the_events_date_and_never_that_of_posting():
    assert starts(rss(f"<ev:startdate>{LOCAL}</ev:startdate>", "/feed/")) == [("Brume", LOCAL)]
    assert not rss("<description>Un conte.</description>").markup.blocks


def test_a_date_in_the_text_of_event_rss_is_sure_only_under_a_label():
    labelled = "<description><![CDATA[<b>Date:</b> January 16, 2041<br><b>Time:</b> 8:00 PM]]></description>"
    assert starts(rss(labelled)) == [("Brume", LOCAL)]
    assert starts(rss("<description>Venez le 16 janvier 2041 à 20 h.</description>"), False) == [("Brume", LOCAL)]
    assert not rss("<description>Créé le 3 mai 2039.</description>").markup.blocks
    assert not rss(labelled, "/news/feed/").markup.blocks


def test_the_hours_in_a_description_do_not_join_its_labelled_date():
    text = "<p>Le lundi de 10 h à 12 h</p><p>Release date: May 3, 2040</p><p>Date: January 16, 2041 - 8:00pm</p>"
    assert starts(rss(f"<description><![CDATA[{text}]]></description>")) == [("Brume", LOCAL)]


@pytest.mark.parametrize("title", ["Brume on Jan 16, 2041", "Jan 16, 2041: Brume", "Brume (16 janvier 2041)"])
def test_a_date_that_is_set_apart_in_a_title_is_sure_and_leaves_it(title):
    assert starts(rss("", title=title)) == [("Brume", DAY)]


@pytest.mark.parametrize("title", ["Brume on Jan 16, 2040", "Tickets on sale on Jan 16, 2041", "A Jan 16, 2041 gala"])
def test_any_other_date_in_a_title_is_not_sure(title):
    assert not events(rss("", title=title))


@pytest.mark.parametrize("title", ["Brume", "Jan 16, 2041: Brume"])
def test_a_date_of_publishing_that_is_still_to_come_is_the_start(title):
    published = "Wed, 16 Jan 2041 20:00:00 -0500"
    assert starts(rss("", title=title, published=published)) == [("Brume", EASTERN)]
    assert not rss("", "/news/feed/", title, published).markup.blocks


def test_a_record_that_holds_json_ld_is_not_itself_json_ld():
    seo = {"@context": "https://schema.org", "@graph": [{"@type": "WebPage", "name": "Brume - Le Quai"}]}
    reading = json_reading([{"type": "event", "title": "Brume", **AT, "head": {"schema": seo}}])
    assert [(block.syntax, block.data.get("name")) for block in reading.markup.blocks] == [
        ("JSON-LD", None),
        ("Feed", "Brume"),
    ]
    assert reading.markup.blocks[0].data == seo


def test_a_festivals_sets_are_named_by_their_artists_and_a_workshops_sessions_by_it():
    festival = {"stages": [{"name": "Main", "sets": [{"artist": "Brume", **AT}]}]}
    workshop = {"stages": [{"name": "Brume", "sessions": [AT]}]}
    for data in (festival, workshop):
        assert starts(json_reading(data, "/events")) == [("Brume", LOCAL)]


def test_an_event_is_pending_until_it_starts_and_a_post_until_it_is_reviewed():
    rows = [{"title": "Brume", **AT, "status": "pending"}, {"title": "Ressac", **AT, "post_status": "pending"}]
    assert starts(json_reading({"events": rows})) == [("Brume", LOCAL)]


def test_a_name_under_an_unknown_key_is_suggested():
    row = {"MeetingDate": LOCAL, "CommitteeName": "Culture", "CommitteeEnumName": "Culture_1"}
    assert starts(json_reading([row]), sure=False) == [("Culture", LOCAL)]
    for other in (row | {"ChairName": "Odile"}, {"start": LOCAL, "CommitteeName": "Culture", "venue": "Le Quai"}):
        assert not json_reading([other]).markup.blocks


def test_a_day_to_come_at_a_place_is_no_date_of_posting():
    rows = [{"title": "Brume", "dates": [DAY, "2041-01-18"], "locationName": "Le Quai"}]
    assert starts(json_reading(rows), sure=False) == [("Brume", DAY), ("Brume", "2041-01-18")]
    assert not json_reading([rows[0] | {"dates": ["2040-01-16", "2040-01-18"]}]).markup.blocks


def test_xml_is_read_from_elements_and_attributes_even_with_one_of_each():
    text = f"""<?xml version="1.0"?><venues><venue><name>Le Quai</name><shows><show titre="Brume"><events>
        <event><name>16 Jan 2041 - 20:00 @ Le Quai Brume</name><date_time zone="EST">{EASTERN}</date_time></event>
        </events></show></shows></venue></venues>"""
    [event] = events(reading_of(text, "/data", "text/xml"))
    assert (event["name"], event["startDate"], event["location"]["name"]) == ("Brume", EASTERN, "Le Quai")


def test_nesting_past_the_limit_is_not_read():
    data = {"events": [{"title": "Brume", **AT}]}
    for _ in range(200):
        data = {"inner": [data, 1]}
    assert not events(json_reading(data))
