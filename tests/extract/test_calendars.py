from datetime import UTC, date, datetime

import pytest

from artsdata_assets.extract.canonical import canonical_entities
from artsdata_assets.extract.registry import read_document
from artsdata_assets.fetch.document import Document
from artsdata_assets.graph.build import Memory, build_graph
from artsdata_assets.repairs import repair_page
from artsdata_assets.vocabulary import DERIVED_FROM
from tests.support.reading import URL, records_of
from tests.support.samples import source

TODAY = date(2044, 3, 1)
TORONTO = "TZID=America/Toronto"


def entry(*lines, name="Hamlet"):
    return "\n".join(["BEGIN:VEVENT", f"UID:{name}", f"SUMMARY:{name}", *lines, "END:VEVENT"])


def feed(*parts):
    return "\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *parts, "END:VCALENDAR", ""]).replace("\n", "\r\n").encode()


def read_calendar(body):
    return read_document(Document(URL, body, "text/calendar"), source(), TODAY).markup


def read(*parts):
    return records_of(read_calendar(feed(*parts)))


def starts(*parts):
    records, codes = read(*parts)
    return [record["startDate"] for record in records], codes


def test_a_feed_is_where_an_event_comes_from_but_is_not_its_url():
    markup, settings = read_calendar(feed(entry("DTSTART:20440712T193000Z"))), source()
    page = repair_page(URL, canonical_entities(markup, URL)[0], markup.context, settings, crawled=datetime.now(UTC))
    [hamlet] = build_graph([page], settings, template=None, memory=Memory(), today=TODAY).graph.values()
    assert (hamlet.texts(DERIVED_FROM), hamlet.texts("url")) == ([URL], [])


def test_an_entry_becomes_an_event():
    lines = f"""DTSTART;{TORONTO}:20440712T193000
DURATION:PT2H
DESCRIPTION;LANGUAGE=fr:Un\\, deux\\ntrois
LOCATION:Salle du Phare\\, 40 avenue du Phare\\, Sept-Îles
GEO:50.2;-66.38
URL:https://venue.example/hamlet
ORGANIZER;CN="Les Marées":mailto:info@venue.example
CATEGORIES:Drame,Classique
ATTACH;FMTTYPE=image/jpeg:https://venue.example/a.jpg
ATTACH:https://venue.example/a.pdf
BEGIN:VALARM
DESCRIPTION:Reminder
END:VALARM"""
    geo = {"@type": "GeoCoordinates", "latitude": 50.2, "longitude": -66.38}
    hamlet = {
        "@type": "Event",
        "name": "Hamlet",
        "description": {"@value": "Un, deux\ntrois", "@language": "fr"},
        "startDate": "2044-07-12T19:30:00-04:00",
        "endDate": "2044-07-12T21:30:00-04:00",
        "location": {
            "@type": "Place",
            "name": "Salle du Phare",
            "address": "40 avenue du Phare, Sept-Îles",
            "geo": geo,
        },
        "url": "https://venue.example/hamlet",
        "organizer": {"@type": "Organization", "name": "Les Marées"},
        "keywords": ["Drame", "Classique"],
        "image": "https://venue.example/a.jpg",
    }
    assert read(entry(lines)) == ([hamlet], [])


@pytest.mark.parametrize(
    ("lines", "start", "end"),
    [
        ("DTSTART:20440712T233000Z", "2044-07-12T23:30:00Z", None),
        ("DTSTART:20440712T193000", "2044-07-12T19:30:00", None),
        ("DTSTART;TZID=Newfoundland Standard Time:20440112T193000", "2044-01-12T19:30:00-03:30", None),
        ("DTSTART;VALUE=DATE:20440712\nDTEND;VALUE=DATE:20440713", "2044-07-12", None),
        ("DTSTART;VALUE=DATE:20440712\nDTEND;VALUE=DATE:20440715", "2044-07-12", "2044-07-14"),
        ("DTSTART;VALUE=DATE:20500712", "2050-07-12", None),
        ("DTSTART:20440712T193000\nDTEND:20440712T010000", "2044-07-12T19:30:00", None),
        ("DTSTART;VALUE=DATE:20440712\nDTEND:20440712T220000", "2044-07-12", None),
        ("DTSTART:20440712T193000\nDTEND:", "2044-07-12T19:30:00", None),
    ],
)
def test_dates_are_those_that_the_feed_states(lines, start, end):
    [record], _ = read(entry(lines))
    assert (record["startDate"], record.get("endDate")) == (start, end)


def test_a_feeds_own_zone_holds_for_that_feed_alone():
    zone = "BEGIN:VTIMEZONE\nTZID:Ours\nBEGIN:STANDARD\nDTSTART:19700101T000000\n"
    zone += "TZOFFSETFROM:-0600\nTZOFFSETTO:-0600\nEND:STANDARD\nEND:VTIMEZONE"
    show = entry("DTSTART;TZID=Ours:20440712T193000")
    assert starts(show, zone) == (["2044-07-12T19:30:00-06:00"], [])
    assert starts(show) == (["2044-07-12T19:30:00"], ["calendar-unknown-zone"])


def test_the_calendars_zone_gives_utc_times_their_local_day():
    show = entry("DTSTART:20440713T000000Z")
    assert starts("X-WR-TIMEZONE:America/Toronto", show) == (["2044-07-12T20:00:00-04:00"], [])


def test_a_series_follows_daylight_saving_with_its_exceptions():
    series = entry(
        f"DTSTART;{TORONTO}:20440223T200000", "RRULE:FREQ=WEEKLY;COUNT=6", f"EXDATE;{TORONTO}:20440308T200000"
    )
    moved = entry(f"RECURRENCE-ID;{TORONTO}:20440322T200000", f"DTSTART;{TORONTO}:20440323T140000")
    off = entry(f"RECURRENCE-ID;{TORONTO}:20440329T200000", f"DTSTART;{TORONTO}:20440329T200000", "STATUS:CANCELLED")
    records, _ = read(off, series, moved)
    assert [(record["startDate"], record.get("eventStatus")) for record in records] == [
        ("2044-03-01T20:00:00-05:00", None),
        ("2044-03-15T20:00:00-04:00", None),
        ("2044-03-23T14:00:00-04:00", None),
        ("2044-03-29T20:00:00-04:00", {"@id": "http://schema.org/EventCancelled"}),
    ]


def test_a_cancellation_that_names_only_its_date():
    series = entry("DTSTART:20440501T200000Z", "RRULE:FREQ=DAILY;COUNT=2")
    records, _ = read(series, "BEGIN:VEVENT\nUID:Hamlet\nRECURRENCE-ID:20440502T200000Z\nSTATUS:CANCELLED\nEND:VEVENT")
    assert [(record["name"], "eventStatus" in record) for record in records] == [("Hamlet", False), ("Hamlet", True)]


def test_an_endless_series_gives_one_year():
    days, codes = starts(entry("DTSTART;VALUE=DATE:20100115", "RRULE:FREQ=MONTHLY;BYMONTHDAY=15"))
    assert (days[0], days[-1], len(days), codes) == ("2044-03-15", "2045-02-15", 12, [])


def test_dates_listed_one_by_one_or_under_a_reused_uid_are_all_kept():
    days = ["2044-05-01", "2044-05-02"]
    assert starts(entry("DTSTART;VALUE=DATE:20440501", "RDATE;VALUE=DATE:20440502")) == (days, [])
    assert starts(entry("DTSTART;VALUE=DATE:20440501"), entry("DTSTART;VALUE=DATE:20440502")) == (days, [])


def test_a_revised_entry_replaces_its_earlier_version():
    revised = entry("DTSTART;VALUE=DATE:20440502", "SEQUENCE:1")
    assert starts(revised, entry("DTSTART;VALUE=DATE:20440501")) == (["2044-05-02"], [])


@pytest.mark.parametrize(
    "rule", ["FREQ=SECONDLY", "FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", "FREQ=DAILY;INTERVAL=0", "FREQ=OFTEN", "COUNT=2"]
)
def test_a_rule_without_sense_leaves_the_stated_date(rule):
    days, codes = starts(entry("DTSTART:20440501T200000", f"RRULE:{rule}"))
    assert days == ["2044-05-01T20:00:00"]
    assert codes in (["calendar-rule-refused"], ["calendar-unreadable"])


def test_a_series_is_bounded(monkeypatch):
    monkeypatch.setattr("artsdata_assets.extract.calendars.recurrence.MAX_PER_SERIES", 100)
    days, codes = starts(entry("DTSTART:20440501T100000", "RRULE:FREQ=DAILY;BYHOUR=10,12,14,16"))
    assert (days[0], len(days), codes) == ("2044-05-01T10:00:00", 100, ["calendar-too-many"])


def test_a_full_feed_keeps_the_soonest_dates_of_every_series(monkeypatch):
    monkeypatch.setattr("artsdata_assets.extract.calendars.recurrence.MAX_PER_FEED", 43)
    tours = [entry("DTSTART;VALUE=DATE:20440501", "RRULE:FREQ=DAILY", name=f"Tour {n}") for n in range(3)]
    records, _ = read(*tours, entry("DTSTART;VALUE=DATE:20440501", "RRULE:FREQ=MONTHLY;COUNT=7", name="Jam"))
    assert {record["name"]: record["startDate"] for record in records} == {"Jam": "2044-11-01"} | {
        f"Tour {n}": "2044-05-12" for n in range(3)
    }


def test_a_series_that_begins_in_years_has_its_dates():
    assert starts(entry("DTSTART;VALUE=DATE:20500501", "RRULE:FREQ=DAILY;COUNT=2")) == (
        ["2050-05-01", "2050-05-02"],
        [],
    )


def test_series_that_are_over_cost_no_steps(monkeypatch):
    monkeypatch.setattr("artsdata_assets.extract.calendars.recurrence.MAX_STEPS_PER_FEED", 1000)
    old = [entry("DTSTART:20300501T100000", "RRULE:FREQ=WEEKLY;UNTIL=20310501", name=f"Old {n}") for n in range(5)]
    days, codes = starts(*old, entry("DTSTART;VALUE=DATE:20440501", "RRULE:FREQ=DAILY;COUNT=2"))
    assert (days, codes) == (["2044-05-01", "2044-05-02"], [])


def test_bad_and_private_entries_cost_no_other():
    start = "DTSTART:20440501T200000"
    bad = [entry("DTSTART:soon", name="Bad date"), entry(name="No date"), "BEGIN:VEVENT\nSUMMARY:Never ended"]
    records, codes = read(*bad, entry(start, "CLASS:PRIVATE", name="Board"), entry(start, "GEO:;", "no colon here"))
    assert [record["name"] for record in records] == ["Hamlet"]
    assert set(codes) == {"calendar-unreadable", "calendar-private"}


def test_a_feed_as_servers_really_send_it():
    body = feed(entry("DTSTART:20440501T200000", name="Été"))
    untidy = b"\xef\xbb\xbf\n" + body.replace(b"\r\n", b"\n").replace(b"\xc3\x89", b"\xc3\n \x89")
    assert read_calendar(untidy) == read_calendar(body)
    assert records_of(read_calendar(b"Moved")) == ([], ["calendar-unreadable"])


@pytest.mark.parametrize("line", ["SEQUENCE:{}", "RRULE:FREQ=DAILY;COUNT=1"])
def test_different_shows_under_one_uid_are_all_kept(line):
    shows = [
        entry(f"DTSTART:2044071{n}", line.format(n), name=f"Show {n}").replace(f"UID:Show {n}", "UID:1") for n in (1, 2)
    ]
    assert starts(*shows) == (["2044-07-11", "2044-07-12"], [])


def test_an_email_address_is_no_name_for_an_organizer():
    [record], _ = read(entry("DTSTART:20440712", "ORGANIZER;CN=zoe@venue.example:mailto:zoe@venue.example"))
    assert "organizer" not in record


@pytest.mark.parametrize("title", ["Œuvres", "« Brume »", "Café à 5 €"])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16"])
def test_a_feed_reads_in_any_usual_encoding(title, encoding):
    body = feed(entry("DTSTART:20440712T193000", name=title)).decode().replace("SUMMARY:", "SUMMARY\r\n :")
    [record], codes = records_of(read_calendar(body.encode(encoding)))
    assert (record["name"], bool(codes)) == (title, False)


@pytest.mark.parametrize("padding", ["", " ", " \t"])
def test_spaces_at_the_ends_of_lines_make_no_difference(padding):
    lines = f"DTSTART;{TORONTO}:20440712T193000", "RRULE:FREQ=DAILY;COUNT=2", "DESCRIPTION:Une lon\n gue \n nuit"
    clean = feed(entry(*lines))
    records, codes = records_of(read_calendar(clean.replace(b"\r\n", padding.encode() + b"\r\n")))
    assert ([record["description"] for record in records], bool(codes)) == (["Une longue nuit"] * 2, False)


def test_a_feed_is_read_in_the_encoding_that_its_server_declares():
    body = feed(entry("DTSTART:20440712T193000", name="Dvořák")).decode().encode("cp1250")
    markup = read_document(Document(URL, body, "text/calendar; charset=windows-1250"), source(), TODAY).markup
    assert records_of(markup)[0][0]["name"] == "Dvořák"


def test_a_space_after_one_value_makes_no_difference():
    assert starts(entry("DTSTART:20440712T193000Z  "))[0] == ["2044-07-12T19:30:00Z"]


@pytest.mark.parametrize(
    "exception", ["EXDATE:20440719T200000Z", "EXDATE:20440720T000000Z", f"EXDATE;{TORONTO}:20440719T200000"]
)
def test_a_floating_series_stays_local_whatever_the_zone_of_its_exceptions(exception):
    series = entry("DTSTART:20440712T200000", "RRULE:FREQ=WEEKLY;UNTIL=20440726T200000Z", exception)
    assert starts(series)[0] == ["2044-07-12T20:00:00", "2044-07-26T20:00:00"]


def test_a_night_of_a_floating_series_is_moved_by_an_id_in_utc():
    series = entry("DTSTART:20440712T200000", "RRULE:FREQ=WEEKLY;COUNT=2")
    moved = entry("RECURRENCE-ID:20440720T000000Z", "DTSTART:20440721T180000")
    assert starts(series, moved)[0] == ["2044-07-12T20:00:00", "2044-07-21T18:00:00"]


@pytest.mark.parametrize(
    ("uid", "lines", "days"),
    [
        ("Hamlet_R1", ["SUMMARY:Hamlet (moved)"], ["08", "16", "22"]),
        ("Hamlet-20440315T200000@quai", [], ["08", "16", "22"]),
        ("7f3a", ["SUMMARY:Hamlet"], ["08", "16", "22"]),
        ("7f3a", ["SUMMARY:Hamlet", "LOCATION:Studio"], ["08", "15", "16", "22"]),
        ("Hamlet2", ["SUMMARY:Macbeth"], ["08", "15", "16", "22"]),
    ],
)
def test_an_exception_with_a_uid_of_its_own_replaces_a_date_of_its_series_only(uid, lines, days):
    series = entry("DTSTART:20440308T200000", "RRULE:FREQ=WEEKLY;COUNT=3", "LOCATION:Quai", "SEQUENCE:2")
    dates = ["RECURRENCE-ID:20440315T200000", "DTSTART:20440316T200000"]
    found, _ = starts(series, "\n".join(["BEGIN:VEVENT", f"UID:{uid}", *lines, *dates, "END:VEVENT"]))
    assert sorted(start[8:10] for start in found) == days
