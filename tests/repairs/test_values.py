import pytest

from artsdata_assets.model.graph import Link, Text
from artsdata_assets.vocabulary import SCHEMA, XSD
from tests.support.repairing import PAGE, codes, repair, simple
from tests.support.samples import event


def read(name, stated):
    page = repair({"@type": "Thing", "slogan": "x", name: stated})
    return page.entities[0].properties.get(name, []), codes(page)


@pytest.mark.parametrize(
    ("stated", "expected"),
    {
        "2044-05-12": "2044-05-12",
        "2044-5-2": "2044-05-02",
        "2044/05/12": "2044-05-12",
        "20440512T193000Z": "2044-05-12T19:30:00Z",
        "20440512T1930-0400": "2044-05-12T19:30:00-04:00",
        "2044-05-12 19:30": "2044-05-12T19:30:00",
        "2044-05-12 19:30:00 -0400": "2044-05-12T19:30:00-04:00",
        "2044-05-12T19:30-04": "2044-05-12T19:30:00-04:00",
        "2044-05-12T19:30:00.000Z": "2044-05-12T19:30:00Z",
        "2044-05-12T19:30:00 UTC": "2044-05-12T19:30:00Z",
        "2044-05-12T19:30:00-04:00[America/Toronto]": "2044-05-12T19:30:00-04:00",
        "2044-5-2T9:00+5.5:00": "2044-05-02T09:00:00+05:30",
        "2044-5-2T19:00-3.5:00": "2044-05-02T19:00:00-03:30",
        "2044-5-2T08-08-30-00": "2044-05-02T08:30:00",
        "2044-05-12T15:00:00:00+01:00": "2044-05-12T15:00:00+01:00",
        "2044-05-12-11:00:00": "2044-05-12T11:00:00",
        "2044-05-12EDT19:30": "2044-05-12T19:30:00-04:00",
        "2044-05-12-04:00": "2044-05-12",
        "2044-05-31T24:00": "2044-06-01T00:00:00",
        "2044-05-12 7:30 PM": "2044-05-12T19:30:00",
        "2044-05-12T19:30:00 EDT": "2044-05-12T19:30:00-04:00",
        "Thursday, May 12, 2044  7:30 PM": "2044-05-12T19:30:00",
        "May 12th, 2044 at 12 a.m.": "2044-05-12T00:00:00",
        "7:30PM, Thursday, May 12, 2044": "2044-05-12T19:30:00",
        "Thu, 12 May 2044 19:30:00 -0400": "2044-05-12T19:30:00-04:00",
        "Thu May 12 2044 19:30:00 GMT-0400 (Eastern Daylight Time)": "2044-05-12T19:30:00-04:00",
        "le jeudi 12 mai 2044 à 19 h 30": "2044-05-12T19:30:00",
        "1er AOÛT 2044, 20h": "2044-08-01T20:00:00",
        "mar. 8 mars 2044 à midi": "2044-03-08T12:00:00",
        "12 févr. 2044": "2044-02-12",
        "Sept. 3, 2044": "2044-09-03",
        "25/05/2044 19h30": "2044-05-25T19:30:00",
        "05/25/2044": "2044-05-25",
        "05/05/2044": "2044-05-05",
        "jeudi 12/05/2044": "2044-05-12",
        "2044-5-2T19:30+-4:00": "2044-05-02T19:30:00-04:00",
        "2044-05-12 19:30:00 -04:00": "2044-05-12T19:30:00-04:00",
        "2044-05-12 01:30-04:00": "2044-05-12T01:30:00-04:00",
        "2044-05-12 09:00:00-10:00": "2044-05-12T09:00:00-10:00",
        "2044-05-12EDT19:30:00-14400": "2044-05-12T19:30:00-04:00",
        "2044-05-12UTC19:30:000": "2044-05-12T19:30:00+00:00",
        "2044-05-12T19:30:00-04:00-04:00": "2044-05-12T19:30:00-04:00",
        "2044-01-12 19:30 America/St_Johns": "2044-01-12T19:30:00-03:30",
        "2044-11-06 01:30 America/Toronto": "2044-11-06T01:30:00",
        "Date : 1 er mai 2044 - 20 h 00 min": "2044-05-01T20:00:00",
        "/Date(2346708600000)/": "2044-05-12T23:30:00Z",
        2346708600: "2044-05-12T23:30:00Z",
    }.items(),
)
def test_dates(stated, expected):
    assert read("startDate", stated)[0] == [Text(expected, datatype=XSD + ("dateTime" if "T" in expected else "date"))]


@pytest.mark.parametrize(
    "stated",
    [
        "May 12, 2044 8:00",
        "May 12, 2044 7:30 - 9:30",
        "May 12, 2044 All day",
        "2044-05-12T:00",
        "2044-05-12T00:00T24:00",
    ],
)
def test_an_unclear_time_leaves_the_day(stated):
    assert read("startDate", stated) == ([Text("2044-05-12", datatype=f"{XSD}date")], {"date-unclear-time"})


@pytest.mark.parametrize(
    ("stated", "start", "end"),
    [
        ("12 mai 2044 de 19 h à 21 h 30", "05-12T19:00:00", "05-12T21:30:00"),
        ("jeudi 12 mai 2044, 22h-2h", "05-12T22:00:00", "05-13T02:00:00"),
        ("May 12, 2044, 7-9 pm", "05-12T19:00:00", "05-12T21:00:00"),
        ("May 12, 2044 11 to 1 p.m.", "05-12T11:00:00", "05-12T13:00:00"),
        ("May 12, 2044 @ 7:00 pm – 9:00 pm EDT", "05-12T19:00:00-04:00", "05-12T21:00:00-04:00"),
        ("2044-05-12 10:00-12:00", "05-12T10:00:00", "05-12T12:00:00"),
        ("2044-05-12T09:00-12:00", "05-12T09:00:00", "05-12T12:00:00"),
        ("2044-05-12T09:00:00-12:00", "05-12T09:00:00", "05-12T12:00:00"),
        ("2044-05-12T10:00-11:00", "05-12T10:00:00", "05-12T11:00:00"),
        ("2044-05-12T09:30-10:45", "05-12T09:30:00", "05-12T10:45:00"),
        ("2044-05-12T13:00-14:00", "05-12T13:00:00", "05-12T14:00:00"),
        ("2044-05-12T21:00-00:30", "05-12T21:00:00", "05-13T00:30:00"),
        ("2044-05-12T19:00-21:00", "05-12T19:00:00", "05-12T21:00:00"),
        ("2044-05-12T19:00:00-21:30:00", "05-12T19:00:00", "05-12T21:30:00"),
        ("2044-05-12T19:00Z/2044-05-12T21:00Z", "05-12T19:00:00Z", "05-12T21:00:00Z"),
        ("Du 10 au 12 mai 2044", "05-10", "05-12"),
        ("du jeudi 28 avril au jeudi 12 mai 2044", "04-28", "05-12"),
        ("May 10–12, 2044", "05-10", "05-12"),
    ],
)
def test_a_span_gives_a_start_and_an_end(stated, start, end):
    found = simple(repair(event("A", stated)).entities)
    assert (found["startDate"], found["endDate"]) == (f"2044-{start}", f"2044-{end}")


@pytest.mark.parametrize(
    ("stated", "starts"),
    [
        ("12 mai 2044 à 14 h et 20 h", ["2044-05-12T14:00:00", "2044-05-12T20:00:00"]),
        ("May 10 & 17, 2044", ["2044-05-10", "2044-05-17"]),
        ("12 mai 2044 - Portes 19 h, spectacle 20 h", ["2044-05-12T20:00:00"]),
    ],
)
def test_a_start_gives_each_performance(stated, starts):
    assert [value.text for value in read("startDate", stated)[0]] == starts


def test_a_span_does_not_replace_a_stated_end():
    assert simple(repair(event("A", "10-12 May 2044", endDate="2044-05-14")).entities)["endDate"] == "2044-05-14"


def test_a_day_and_a_time_given_apart_are_joined():
    page = repair(event("A", "2044-05-12", startTime="20 h"), timezone="America/Toronto")
    assert simple(page.entities)["startDate"] == "2044-05-12T20:00:00-04:00"


@pytest.mark.parametrize(
    "title",
    [
        "Null",
        "False",
        "Place",
        "Plan <B>",
        "Le <Script> du soir",
        "<a cappella>",
        "Rock\\roll",
        "C:\\new",
        "IRMÃ…",
        "Q&A;",
    ],
)
def test_a_title_that_only_looks_faulty_is_untouched(title):
    assert read("name", title) == ([Text(title, "fr")], set())


@pytest.mark.parametrize(
    ("name", "stated", "code"),
    [
        ("startDate", "03/08/2044", "date-ambiguous"),
        ("startDate", "Monday, May 12, 2044", "date-ambiguous"),
        ("startDate", "2044-02-30", "date-impossible"),
        ("startDate", "31 avril 2044", "date-impossible"),
        ("startDate", "2044-05-12T25:00:00", "date-impossible"),
        ("startDate", "2044-05-12T19:00:00+19:00", "date-impossible"),
        ("startDate", "0000-00-00", "date-impossible"),
        ("startDate", "1970-01-01T00:00:00Z", "date-impossible"),
        ("startDate", "12 mai", "date-unreadable"),
        ("startDate", "jusqu’au 12 mai 2044", "date-unreadable"),
        ("endDate", "10/17 May 2044", "date-unreadable"),
        ("startDate", "2044", "date-unreadable"),
        ("startDate", "tomorrow", "date-unreadable"),
        ("startDate", "12 mai 2044, reporté au 3 juin", "date-unreadable"),
        ("telephone", "N/A", "contact-unreadable"),
        ("duration", "90", "duration-unreadable"),
        ("duration", "1:30", "duration-unreadable"),
        ("isAccessibleForFree", "maybe", "boolean-unreadable"),
        ("maximumAttendeeCapacity", "lots", "number-unreadable"),
        ("latitude", 145.2, "number-unreadable"),
        ("price", "$", "price-no-amount"),
        ("price", -1, "price-no-amount"),
        ("priceCurrency", "$", "currency-unknown"),
        ("eventStatus", "InStock", "enumeration-unknown"),
        ("url", " JaVa\tScript:alert(1)", "url-unsafe"),
        ("url", "&#106;avascript:alert(1)", "url-unsafe"),
        ("image", "data:image/png;base64,AAAA", "url-unsafe"),
        ("url", "See our site", "url-unreadable"),
        ("url", "Billets", "url-unreadable"),
        ("image", 1200, "url-unreadable"),
        ("eventStatus", "Annulé/Reporté", "enumeration-unknown"),
        ("url", "#", "url-unreadable"),
        ("url", "N/A", "value-empty"),
        ("sameAs", "@troupe", "url-unreadable"),
        ("sameAs", "https://isni.org/isni/0000000121464381", "isni-wrong-link"),
        ("performer", "Organization", "thing-placeholder"),
        ("location", {"@type": "Place", "name": "À déterminer"}, "thing-placeholder"),
        ("name", {"colour": "red"}, "value-is-object"),
        *[("description", blank, "value-empty") for blank in ("", " ", False, "<p></p>", "{{ blurb }}")],
    ],
)
def test_what_cannot_be_read_is_left_out_and_reported(name, stated, code):
    assert read(name, stated) == ([], {code})


@pytest.mark.parametrize(
    ("name", "stated", "text", "datatype"),
    [
        ("doorTime", "19 h", "19:00:00", "time"),
        ("doorTime", "6:30 pm", "18:30:00", "time"),
        ("foundingDate", 1985, "1985", "gYear"),
        ("birthDate", "1970-01-01", "1970-01-01", "date"),
        ("duration", "PT90M", "PT90M", "duration"),
        ("duration", "1 h 30", "PT1H30M", "duration"),
        ("duration", "75 minutes (sans entracte)", "PT1H15M", "duration"),
        ("duration", "PT1.5H", "PT1H30M", "duration"),
        ("duration", "P2W", "P14D", "duration"),
        ("isAccessibleForFree", False, "false", "boolean"),
        ("isAccessibleForFree", "https://schema.org/True", "true", "boolean"),
        ("maximumAttendeeCapacity", "1 200", "1200", "integer"),
        ("latitude", "45,545", "45.545", "decimal"),
        ("price", "2.45E1", "24.5", "decimal"),
        ("price", 20.0, "20", "decimal"),
        ("price", "1,200.50", "1200.5", "decimal"),
    ],
)
def test_typed_values(name, stated, text, datatype):
    assert read(name, stated)[0] == [Text(text, datatype=XSD + datatype)]


@pytest.mark.parametrize(
    ("name", "stated", "expected"),
    [
        ("name", " L&amp;#8217;E\u0301t&eacute;\n &amp;amp; nous ", "L’Été & nous"),
        ("name", "ThÃ©Ã¢tre dâ€™hiver", "Théâtre d’hiver"),
        ("name", "<Untitled> I <3 a<b & R&B&copy", "<Untitled> I <3 a<b & R&B&copy"),
        ("name", "Caf\\u00e9 \\ud83c\\udfad", "Café 🎭"),
        (
            "description",
            "&lt;p&gt;Un &lt;b&gt;soir&lt;/b&gt;&lt;/p&gt;\\n<p>Deux<br/>trois</p>",
            "Un soir\n\nDeux\ntrois",
        ),
        ("name", "L&#8217Orage &amp le caf&eacute", "L’Orage & le café"),
        ("description", '<?xml encoding="utf-8" ?><video controls><a title="a > b">Voir</a></video>', "Voir"),
        ("description", '[button link="x"]Billets[/button]<BR>Un\\r\\n\\tdeux', "Billets\nUn\ndeux"),
        ("name", "Jazz [bold]Night[/bold] [live]", "Jazz Night [live]"),
        ("name", "Jazz [B]Night[/b] [Complet]", "Jazz Night [Complet]"),
        ("name", "Jazz [highlight yellow]Night[/highlight] [live in Paris]", "Jazz Night [live in Paris]"),
        ("name", "Jazz [sold out] [/ complet]", "Jazz [sold out] [/ complet]"),
        ("description", "<style>p{}</style>[vc_row]Texte<!-- x --><script>a<b</script> [sic]", "Texte [sic]"),
        ("description", "<ul><li>Un</li><li>Deux</li></ul>Fin <a href='htt", "Un\nDeux\n\nFin"),
    ],
)
def test_text_is_plain_and_in_the_page_language(name, stated, expected):
    assert read(name, stated)[0] == [Text(expected, "fr")]


@pytest.mark.parametrize("name", ["postalCode", "telephone", "identifier", "streetAddress", "sku"])
def test_codes_have_no_language(name):
    assert read(name, {"@value": "12", "@language": "en"})[0] == [Text("12")]


def test_a_text_keeps_its_own_language():
    assert read("name", {"@value": "Storm", "@language": "EN_ca"})[0] == [Text("Storm", "en")]


@pytest.mark.parametrize(
    ("name", "stated", "expected"),
    [
        ("url", "https://t.example/?a=1&#038;b=2&copy=3", "https://t.example/?a=1&b=2&copy=3"),
        ("url", "https://t.example/été", "https://t.example/été"),
        ("url", "www.t.example/a", "https://www.t.example/a"),
        ("url", "http://https://t.example/", "https://t.example/"),
        ("url", "HTTPS://T.example/50%|[a]#b#c", "https://t.example/50%25%7C%5Ba%5D#b%23c"),
        ("url", {"@id": PAGE, "@type": "WebPage", "name": "Page"}, PAGE),
        ("url", "bit.ly/orage", "https://bit.ly/orage"),
        ("image", "https://t.examplehttps://t.example/a.jpg 600w", "https://t.example/a.jpg"),
        ("image", "../posters/a b.jpg", "https://venue.example/posters/a%20b.jpg"),
        ("image", {"@id": "//cdn.example/a.jpg"}, "https://cdn.example/a.jpg"),
        ("sameAs", "https://www.wikidata.org/wiki/Q42", "http://www.wikidata.org/entity/Q42"),
        ("sameAs", "http://isni.org/0000 0001 2146 438x", "https://isni.org/isni/000000012146438X"),
        ("sameAs", "K11-211", "http://kg.artsdata.ca/resource/K11-211"),
        ("sameAs", "https://www.instagram.com/troupe/?hl=fr", "https://www.instagram.com/troupe"),
        ("availability", "inStock", f"{SCHEMA}InStock"),
        ("availability", "Sold out", f"{SCHEMA}SoldOut"),
        ("eventStatus", "https://schema.org/EventCancelled", f"{SCHEMA}EventCancelled"),
        ("eventStatus", {"@id": "https://venue.example/shows/EventPostponed"}, f"{SCHEMA}EventPostponed"),
        ("eventAttendanceMode", {"@type": "OnlineEventAttendanceMode"}, f"{SCHEMA}OnlineEventAttendanceMode"),
        ("dayOfWeek", "monday", f"{SCHEMA}Monday"),
        ("additionalType", "https://schema.org/DanceEvent", f"{SCHEMA}DanceEvent"),
        ("location", "https://kg.artsdata.ca/resource/K11-211", "http://kg.artsdata.ca/resource/K11-211"),
    ],
)
def test_links(name, stated, expected):
    assert read(name, stated)[0] == [Link(expected)]


def test_several_addresses_in_one_text_are_separate_links():
    links, _ = read("sameAs", "https://a.example/x, https://b.example/y")
    assert links == [Link("https://a.example/x"), Link("https://b.example/y")]


def test_terms_follow_the_vocabulary():
    page = repair(
        {"@type": ["https://schema.org/theatreevent"], " Name ": "A", "performers": {"@id": "#b"}, "mood": "c"}
    )
    assert simple(page.entities) == {"@type": "TheaterEvent", "name": "A", "performer": f"{PAGE}#b", "mood": "c"}
    assert codes(page) >= {"term-spelling", "term-retired", "term-unknown"}


@pytest.mark.parametrize(
    ("stated", "expected"),
    [("event_12_0", "_:event_12_0"), ("#show", f"{PAGE}#show"), ("urn:uuid:1", "urn:uuid:1"), (" ", None)],
)
def test_ids(stated, expected):
    assert repair(event("A", **{"@id": stated})).entities[0].id == expected


def test_a_clean_page_has_no_issue():
    offer = {"@type": "Offer", "price": "24.50", "priceCurrency": "CAD", "availability": "https://schema.org/InStock"}
    assert repair(event("A", offers=offer, url=PAGE)).issues == []


def test_an_issue_names_its_page_value_and_result():
    [issue] = repair(event("A", "2044-05-12T19:30-04:00")).issues
    assert (issue.page, issue.where) == (PAGE, "startDate")
    assert (issue.value, issue.result) == ("2044-05-12T19:30-04:00", "2044-05-12T19:30:00-04:00")


@pytest.mark.parametrize(
    ("stated", "expected"),
    [
        ("2044-05-12 10:00-12:00", "2044-05-12"),
        ("2044-05-12 9:00-11:30", "2044-05-12"),
        ("2044-05-12T09:00-12:00", "2044-05-12"),
        ("2044-05-12T09:00-10:00", "2044-05-12T09:00:00-10:00"),
        ("2044-05-12T09:00:00-11:00", "2044-05-12T09:00:00-11:00"),
        ("2044-05-12T19:00-11:00", "2044-05-12T19:00:00-11:00"),
        ("2044-05-12T02:00-03:30", "2044-05-12T02:00:00-03:30"),
        ("2044-05-12T09:00+12:00", "2044-05-12T09:00:00+12:00"),
        ("2044-05-12 19:00-04:00", "2044-05-12T19:00:00-04:00"),
        ("2044-05-12 19:00:00-10:00", "2044-05-12T19:00:00-10:00"),
    ],
)
def test_a_span_of_hours_is_no_time_with_an_offset(stated, expected):
    assert simple(repair(event("A", "2044-05-01", endDate=stated)).entities[0])["endDate"] == expected
