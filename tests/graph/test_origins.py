"""Each value of a graph knows where it came from."""

import pytest

from artsdata_assets.model.graph import Link, Text, linked
from artsdata_assets.model.origins import MAX_PAGES, Origin
from tests.support.graphs import SITE, build
from tests.support.samples import event, html, place

A, B = f"{SITE}/a", f"{SITE}/b"
STARTS = ["2044-05-12T19:30", "2044-05-13T19:30"]


def origin(built, node, path):
    *links, name = path.split(".")
    for link in links:
        [node] = linked(built.graph, node, link)
    [value] = node.properties[name]
    return value.origin


def template(**values):
    return {"inherit": list(values), "values": values}


@pytest.mark.parametrize("kind", [Text, Link])
def test_equal_values_are_equal_whatever_their_origins(kind):
    one, other = kind(A, origin=Origin("page", (A,))), kind(A, origin=Origin("template"))
    assert (one == other, one != other, len({one, other})) == (True, False, 1)
    assert len({one, kind(B), Text(A, "fr"), Text(A, datatype=B)}) == 4


def test_a_value_has_the_pages_that_give_it_and_no_other():
    built = build({"/a": event("Tide", description="Long"), "/b": event("Tide", image="/tide.jpg")})
    assert sorted(origin(built, built.event, "name").pages) == [A, B]
    assert origin(built, built.event, "description") == Origin("page", (A,), "JSON-LD")
    assert origin(built, built.event, "image") == Origin("page", (B,), "JSON-LD", "/tide.jpg", ("url-relative",))


def test_the_same_offer_on_two_events_keeps_each_ones_page_and_text():
    prices = {"/a": "24,50", "/b": "24.5"}
    built = build({path: event(path, offers={"@type": "Offer", "price": price}) for path, price in prices.items()})
    found = [origin(built, show, "offers.price") for show in built.events]
    assert [(price.pages, price.raw) for price in found] == [((A,), "24,50"), ((B,), "")]


def test_a_venue_on_every_page_keeps_a_few_of_them():
    built = build({f"/{number}": event(f"Show {number}") for number in range(3 * MAX_PAGES)})
    last = built.events[-1]
    assert len(set(origin(built, last, "location.address.postalCode").pages)) == MAX_PAGES
    assert origin(built, last, "location").pages == (last.text("url"),)


def test_raw_text_outlasts_several_repairs():
    line = "40, avenue du Phare, Sept-Îles, Québec g4r2x5"
    built = build({"/a": event("Tide", "2044-5-12 19:30", location=place(address=line))}, timezone="America/Toronto")
    start, code = (origin(built, built.event, path) for path in ("startDate", "location.address.postalCode"))
    assert (start.raw, start.id_text) == ("2044-5-12 19:30", "2044-05-12T19:30:00")
    assert start.repairs == ("date-separators", "date-padding", "date-missing-seconds", "time-zone-added")
    assert (code.kind, code.raw, code.repairs[:2]) == ("page", line, ("thing-from-text", "address-one-line"))


def test_both_ends_of_a_span_have_its_text():
    built = build({"/a": event("Tide", "Du 10 au 12 mai 2044")})
    ends = {origin(built, built.event, name) for name in ("startDate", "endDate")}
    assert ends == {Origin("page", (A,), "JSON-LD", "Du 10 au 12 mai 2044", ("date-span",))}


def test_each_reader_is_named():
    head = '<title>Tide</title><meta property="og:image" content="/tide.jpg">'
    rules = {"entity_type": "Event", "extract": {"description": {"css": "p"}, "offers.price": {"css": "b"}}}
    built = build({"/a": html(event("Tide"), head=head, body="<p>Waves</p><b>20</b>")}, html_extract_config=rules)
    readers = [origin(built, built.event, path).reader for path in ("name", "description", "offers.price", "image")]
    assert readers == ["JSON-LD", "HTML", "HTML", "Page tags"]


def test_an_update_marks_only_what_it_changes():
    update = """PREFIX s: <http://schema.org/>
        DELETE { ?e s:description ?d } INSERT { ?e s:description ?loud; s:keywords "new" }
        WHERE { ?e s:description ?d BIND(UCASE(?d) AS ?loud) }"""
    built = build({"/a": event("L&#8217;eau", description="Waves")}, custom_sparql=update)
    found = [origin(built, built.event, name) for name in ("name", "description", "keywords")]
    assert [(value.kind, value.raw, value.repairs) for value in found] == [
        ("page", "L&#8217;eau", ("text-entities",)),
        ("page", "Waves", ("custom-sparql",)),
        ("derived", "", ("custom-sparql",)),
    ]


def test_a_night_keeps_its_own_start_and_a_series_is_derived():
    built = build({"/a": event("Tide", STARTS)})
    [series] = built.typed("EventSeries")
    assert [origin(built, night, "startDate").raw for night in built.events] == STARTS
    assert (origin(built, series, "endDate").kind, origin(built, series, "endDate").pages) == ("derived", (A,))
    assert {origin(built, night, name).kind for night in built.events for name in ("superEvent", "url")} == {"derived"}


def test_a_night_names_the_page_that_it_was_completed_from():
    show = event("Tide", "2044-05-12", endDate="2044-05-14", description="Waves", url=A)
    built = build({"/a": show, "/b": html(*(event("Tide", start, url=A) for start in STARTS))})
    found = {origin(built, night, "description") for night in built.events}
    assert found == {Origin("page", (A,), "JSON-LD", repairs=("performance-completed",))}


def test_a_template_marks_only_the_gaps_that_it_fills():
    pages = {"/a": event("Bare", location=None), "/b": event("Named", location={"@type": "Place", "name": "Home"})}
    built = build(pages, template=template(location=place("Home", "g4r2x5")))
    bare, named = built.events
    assert [origin(built, show, "location").kind for show in (bare, named)] == ["template", "page"]
    assert origin(built, bare, "location.name").pages == (B,)
    code = origin(built, named, "location.address.postalCode")
    assert code == Origin("template", raw="g4r2x5", repairs=("address-postal-code",))


def test_an_override_is_a_decision():
    built = build({"/a": event("Tide")}, overrides=[{"page": A, "set": {"organizer": "Les Amis"}}])
    assert [origin(built, built.event, path).kind for path in ("organizer.name", "name")] == ["decision", "page"]


def test_issues_name_their_node_and_property():
    offer = {"@type": "Offer", "price": "20 $"}
    built = build({"/a": html(event("Ebb", endDate="soon"), event("Tide", endDate="soon", offers=offer))})
    ebb, tide = built.events
    about = [
        (issue.entity, issue.property) for code in ("date-unreadable", "price-amount") for issue in built.issues(code)
    ]
    assert about == [(ebb.id, "endDate"), (tide.id, "endDate"), (tide.text("offers"), "price")]
