"""Events in a page's scripts and attributes."""

import html
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from artsdata_assets.extract.data.javascript import literals
from tests.support.site_data import SITE, events, reading_of, starts

START = "2041-01-16T20:00:00"
EVENT = {"title": "L’été d'Odile", "start": START}
LIST = json.dumps({"events": [EVENT]})
ROW = f'1:I[7,[],""]\n2:["$","div",null,{LIST}]\n'


def script(code, attributes=""):
    return f"<script {attributes}>{code}</script>"


PAGES = {
    "Next.js": script(json.dumps({"props": {"pageProps": {"event": EVENT}}}), 'type="application/json"'),
    "Next.js in chunks": "".join(script(f"self.__next_f.push({json.dumps([1, p])})") for p in (ROW[:50], ROW[50:])),
    "a variable": script(f"var x = 1, shows = {json.dumps([EVENT])};"),
    "a literal": script(
        """// it's here
        $(function () { if (/["']/.test(a)) { $('#c').calendar({ locale: lang, click: function (e) { go(e); },
        events: [ { title: 'L’été d\\'Odile', /* soon */ start: new Date(2041, 0, 16, 20, 0), allDay: !1, },
        ] }) } })"""
    ),
    "a call": script(f"events.push({{title: `{EVENT['title']}`, start: '{START}'}});"),
    "a text": script(f"window.state = JSON.parse({json.dumps(LIST)});"),
    "Nuxt 2": script(
        f'window.__NUXT__=(function(a,b){{return {{data:[{{events:[{{title:a,start:"{START}",hidden:b}}]}}]}}}}'
        f'("{EVENT["title"]}",false));'
    ),
    "Nuxt 3": script(
        json.dumps([["Reactive", 1], {"events": 2, "me": 1}, [3], {"title": 4, "start": 5}, *EVENT.values()]),
        'type="application/json" id="__NUXT_DATA__"',
    ),
    "an attribute": f'<div data-events="{html.escape(json.dumps([EVENT]))}"></div>',
    "Astro": f'<astro-island props="{html.escape(json.dumps({"event": [0, {k: [0, v] for k, v in EVENT.items()}]}))}">',
    "a fetched reply": script(
        json.dumps([EVENT]), 'type="application/json" data-fetched-from="https://a.example/shows"'
    ),
    "two copies": script(f"var a = {LIST}") + script(f"var b = {LIST}"),
}


@pytest.mark.parametrize("kind", PAGES)
def test_a_pages_data_is_read(kind):
    assert starts(reading_of(f"<html><body>{PAGES[kind]}</body></html>")) == [(EVENT["title"], START)]


@pytest.mark.parametrize(
    "code",
    [
        f"var events = [{{title: 'Brume ' + suffix, start: '{START}'}}]",
        f"var events = [{{title: `Brume ${{n}}`, start: '{START}'}}]",
        f"// var events = [{{title: 'Brume', start: '{START}'}}]",
        f"dataLayer.push({{event: 'view', name: 'Un article', date: '{START}', author: 'Odile'}})",
        f"var popup = {{title: 'Infolettre', startDate: '{START}'}}",
        "var events = " + "[" * 100_000 + f"{{title: 'Brume', start: '{START}'}}",
    ],
    ids=range(6),
)
def test_code_that_states_no_event_gives_nothing(code):
    reading = reading_of(f"<html>{script(code)}</html>")
    assert not events(reading) + events(reading, sure=False)


def test_a_slug_leads_to_the_pages_link():
    data = json.dumps([{**EVENT, "slug": "ete"}])
    [event] = events(reading_of(f'<html><a href="/saison/ete/">Voir</a>{script(f"var events = {data}")}</html>'))
    assert event["url"] == f"{SITE}/saison/ete/"


@pytest.mark.parametrize(("end", "names"), [(START, ["Brume"]), ("2041-01-20", ["Brume", "Ressac"])])
def test_the_page_of_one_show_only_promotes_others_unless_it_is_their_festival(end, names):
    own = {"@context": "https://schema.org", "@type": "Event", "name": "Brume", "startDate": START, "endDate": end}
    shows = [{"title": name, "start": f"2041-01-{day}T20:00"} for name, day in (("Brume", 17), ("Ressac", 18))]
    scripts = script(json.dumps(own), 'type="application/ld+json"') + script(f"var events = {json.dumps(shows)}")
    assert [name for name, _ in starts(reading_of(f"<html><h1>Brume</h1>{scripts}</html>"))[1:]] == names


def test_half_a_character_is_dropped():
    code = f"var events = [{{title: 'Brume \\ud83c\\udfad\\ud83c', start: '{START}'}}]"
    assert starts(reading_of(f"<html>{script(code)}</html>")) == [("Brume 🎭", START)]


def test_wix_gives_what_it_shows():
    def wix(title, status=0, **config):
        times = {"startDate": "2041-01-17T01:00:00.000Z", "endDate": "2041-01-17T03:00:00.000Z"}
        return {
            "title": title,
            "status": status,
            "scheduling": {"config": times | {"timeZoneId": "America/Toronto"} | config},
        }

    listed = [wix("Brume"), wix("Ressac", 3, endDateHidden=True), wix("Varech", scheduleTbd=True), wix("Écume", 4)]
    widget = {"events": {"events": listed}, "demoEvents": {"events": [wix("Sample")]}}
    data = json.dumps({"appsWarmupData": {"140603ad-af8d-84a5-2c80-a0f60cb47351": {"widget1": widget}}})
    found = events(reading_of("<html>" + script(data, 'type="application/json" id="wix-warmup-data"')))
    assert [(e["name"], e["startDate"], e.get("endDate"), e.get("eventStatus")) for e in found] == [
        ("Brume", f"{START}-05:00", "2041-01-16T22:00:00-05:00", None),
        ("Ressac", f"{START}-05:00", None, "http://schema.org/EventCancelled"),
    ]


KEYS = st.sampled_from(
    [
        "title",
        "start",
        "end",
        "date",
        "time",
        "venue",
        "events",
        "id",
        "url",
        "price",
        "timezone",
        "allDay",
        "month",
        "value",
        "dates",
    ]
)
SCALARS = st.sampled_from(
    [None, True, 0, 2241997200, 1e300, "", "Brume", START, "2041-01-16", "20:00", "America/Toronto", "²"]
)
VALUES = st.recursive(SCALARS, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner), max_leaves=20)


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.dictionaries(KEYS, VALUES, min_size=1))
def test_any_data_is_read_without_error_and_alike_as_json_or_as_a_literal(data):
    as_literal = json.dumps(data).replace('"', "'")
    assert list(literals(f"x = {as_literal}")) == [("x", data)]
    for event in events(reading_of(json.dumps({"events": [EVENT | data]}), content_type="application/json")):
        assert event["name"]
        assert event["startDate"].startswith("2041-01-1")
