import asyncio
from datetime import date, timedelta
from unittest.mock import Mock

import msgspec
import pytest

from artsdata_assets.crawl import page_builder
from artsdata_assets.crawl.model import Page, PageCounts
from artsdata_assets.crawl.page_builder import PageBuilder
from artsdata_assets.crawl.poll import site_signature
from artsdata_assets.demo.server import Response
from artsdata_assets.sources.model import Source
from artsdata_assets.store import open_store
from tests.support.crawls import codes, concerts, names, redirect, run_crawl, sitemap
from tests.support.samples import anchors, event, html, serve_season, source

RULES = {"entity_type": "Event", "extract": {"description": {"css": "p"}}}
WEEKLY = (
    "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nBEGIN:VEVENT\r\nUID:jam\r\nSUMMARY:Jam\r\n"
    "DTSTART:20440105T200000Z\r\nRRULE:FREQ=WEEKLY\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"
)


@pytest.fixture
def keys(site):
    return serve_season(site, 3)


def validated(body, header="ETag", value='W/"1"', content_type="text/html"):
    condition = "If-None-Match" if header == "ETag" else "If-Modified-Since"
    fresh = Response(body, 200, content_type, {header: value})
    return lambda request: Response("", 304) if request.headers[condition] == value else fresh


def test_unchanged_pages_are_not_parsed_and_a_spider_still_has_their_links(site, keys, store, monkeypatch):
    site.routes["/shows/"] = validated(site.routes["/shows/"])
    site.routes["/shows/0"] = validated(site.routes["/shows/0"], "Last-Modified", "Fri, 01 Jan 2044 00:00:00 GMT")
    keys = {"page_url": site.url("/shows/")}
    first = run_crawl(keys, store=store)
    first.pages = msgspec.json.decode(msgspec.json.encode(first.pages), type=list[Page])
    monkeypatch.delattr("artsdata_assets.fetch.document.LexborHTMLParser")
    second = run_crawl(keys, first, store)
    assert (names(second), second.summary.counts) == (concerts(range(3)), PageCounts(unchanged=4))
    assert site.requests_to("/shows/0")[-1].headers["If-Modified-Since"]
    assert second.pages[0].last_crawled > first.pages[0].last_crawled


def test_a_changed_page_is_read_again(site, keys, store):
    first = run_crawl(keys, store=store)
    site.routes["/shows/1"] = html(event("Concert 9"))
    second = run_crawl(keys, first, store)
    assert (names(second), second.summary.counts) == (concerts([0, 2, 9]), PageCounts(fetched=1, unchanged=2))


def test_validators_are_sent_only_for_a_body_that_is_held(site, keys, store):
    site.routes["/shows/0"] = validated(site.routes["/shows/0"])
    first = run_crawl(keys, store=store)
    store.delete_blobs("venue", first.pages[0].blobs)
    assert names(run_crawl(keys, first, store)) == concerts(range(3))
    assert not any(request.headers["If-None-Match"] for request in site.requests)


def test_new_rules_apply_to_unchanged_pages(site, keys, store):
    site.routes["/shows/0"] = validated(html(event("Concert 0"), body="<p>A late night</p>"))
    first = run_crawl(keys, store=store)
    page, ruled = first.pages[0], keys | {"html_extract_config": RULES}
    assert PageBuilder(source(**keys), store).reread(page) is page
    again = PageBuilder(source(**ruled), store).reread(page)
    assert ("A late night" in str(again.schema), again.last_crawled) == (True, page.last_crawled)
    assert run_crawl(ruled, first, store).pages[0].schema == again.schema


@pytest.mark.parametrize("content_type", ["text/calendar", "application/octet-stream"])
def test_a_feed_s_recurrences_move_with_the_day(site, store, monkeypatch, content_type):
    site.routes["/feed"] = validated(WEEKLY, content_type=content_type)
    keys = {"page_url": site.url("/feed"), "urls_are_entities": True}
    monkeypatch.setattr(Source, "today", lambda self: date(2044, 1, 1))
    first = run_crawl(keys, store=store)
    monkeypatch.setattr(Source, "today", lambda self: date(2044, 7, 1))
    second = run_crawl(keys, first, store)
    assert ["2045-03-07" in str(result.pages[0].schema) for result in (first, second)] == [False, True]


@pytest.mark.parametrize(
    ("reply", "kept"),
    [(Response("", status), status not in (404, 410)) for status in (503, 429, 403, 404, 410)] + [("", True)],
)
def test_only_a_gone_page_loses_its_copy(site, keys, store, reply, kept):
    first = run_crawl(keys, store=store)
    site.routes["/shows/1"] = reply
    second = run_crawl(keys, first, store)
    assert ("Concert 1" in names(second), second.summary.failures[0].kept, "page-kept" in codes(second)) == (kept,) * 3


@pytest.mark.parametrize(("days", "code"), [(14, "page-kept"), (15, "page-expired")])
def test_a_copy_outlasts_two_weekly_crawls(site, keys, store, days, code):
    first = run_crawl(keys, store=store)
    first.pages[1].last_crawled -= timedelta(days)
    site.routes["/shows/1"] = Response("", 503)
    second = run_crawl(keys, first, store)
    assert (codes(second), "Concert 1" in names(second)) == ({code}, code == "page-kept")


def test_a_page_behind_a_redirect_is_revalidated_and_kept(site, keys, store):
    site.routes |= {"/shows/1": redirect("/moved"), "/moved": validated(html(event("Concert 1")))}
    second = run_crawl(keys, run_crawl(keys, store=store), store)
    assert [request.headers["If-None-Match"] for request in site.requests_to("/moved")] == [None, 'W/"1"']
    site.routes["/shows/1"] = Response("", 503)
    assert names(run_crawl(keys, second, store)) == concerts(range(3))


def test_a_failed_listing_drops_no_page_and_a_complete_one_does(site, keys, store):
    site.routes |= {"/a": html(body=anchors("/shows/0")), "/b": html(body=anchors("/shows/1", "/shows/2"))}
    keys["page_url"] = [site.url("/a"), site.url("/b")]
    first = run_crawl(keys, store=store)
    site.routes["/b"] = Response("", 404)
    second = run_crawl(keys, first, store)
    assert (names(second), second.summary.partial) == (concerts(range(3)), True)
    site.routes["/b"] = html(body=anchors("/shows/2"))
    third = run_crawl(keys, second, store)
    assert (names(third), third.summary.partial) == (concerts([0, 2]), False)


@pytest.mark.parametrize("budget", ["max-pages", "max-minutes"])
def test_a_budget_makes_a_partial_crawl_that_loses_nothing(site, keys, store, budget):
    first = run_crawl(keys, store=store)
    if budget == "max-pages":
        keys["max_pages"] = 2
    else:
        site.routes["/shows/1"] = Response("", 503, headers={"Retry-After": "100"})
        keys["max_minutes"] = 1
    second = run_crawl(keys, first, store)
    assert (names(second), second.summary.partial) == (concerts(range(3)), True)
    assert budget in [issue.value for issue in second.summary.issues]


def signature(keys):
    with open_store() as store:
        return asyncio.run(site_signature(source(**keys), store))


def test_the_poll_sees_a_listing_s_links_but_not_its_noise(site, keys):
    before = signature(keys)
    site.routes["/shows/"] += "<!-- served at noon -->"
    assert signature(keys) == before
    site.routes["/shows/"] += anchors("/shows/9")
    assert signature(keys) not in (before, None)
    assert not site.requests_to("/shows/0")


def test_the_poll_sees_lastmod_and_takes_no_outage_for_a_change(site):
    keys, seen = {"page_url": site.url()}, []
    for reply in (sitemap(["/a"]), sitemap(["/a"]), sitemap(["/a"], lastmod="2044-02-02"), Response("", 503)):
        site.routes["/sitemap.xml"] = reply
        seen.append(signature(keys))
    assert seen[0] == seen[1] != seen[2]
    assert (None in seen[:3], seen[3]) == (False, None)


NOTICES = [
    html(head="<title>Maintenance | Les Marées</title>", body="<p>" + "Merci de votre patience. " * 50),
    html(body="<h1>Site en maintenance</h1>" + anchors("https://social.example/marees")),
    "<h1>Error establishing a database connection</h1>",
    "<br />\n<b>Fatal error</b>: Allowed memory size exhausted",
]


@pytest.mark.parametrize("notice", NOTICES)
@pytest.mark.parametrize(("path", "spider"), [("/shows/1", False), ("/shows/1", True), ("/shows/", True)])
def test_an_outage_that_answers_200_loses_nothing(site, keys, store, notice, path, spider):
    site.routes["/"] = html(body=anchors("/shows/"))
    keys = {"page_url": site.url()} if spider else keys
    first = run_crawl(keys, store=store)
    site.routes[path] = notice
    second = run_crawl(keys, first, store)
    assert (names(second), "page-kept" in codes(second)) == (concerts(range(3)), True)


def test_a_soft_404_drops_its_event_and_a_title_is_no_outage(site, keys, store):
    first = run_crawl(keys, store=store)
    site.routes["/shows/0"] = html(event("Concert 9"), body="<h1>Fatal Error</h1>")
    site.routes["/shows/1"] = html(body="<h1>Page introuvable</h1>")
    site.routes["/shows/2"] = redirect("/shows/")
    assert names(run_crawl(keys, first, store)) == concerts([9])


@pytest.mark.parametrize("reply", [html(body="Sign in"), Response(WEEKLY[:40], content_type="text/calendar")])
def test_a_feed_that_is_cut_or_replaced_keeps_its_copy(site, store, monkeypatch, reply):
    monkeypatch.setattr(Source, "today", lambda self: date(2044, 1, 1))
    site.routes |= {"/feed": Response(WEEKLY, content_type="text/calendar"), "/about": html()}
    keys = {"page_url": [site.url("/feed"), site.url("/about")], "urls_are_entities": True}
    first = run_crawl(keys, store=store)
    site.routes["/feed"] = reply
    assert set(names(run_crawl(keys, first, store))) == {"Jam"}


@pytest.mark.parametrize(("path", "reply"), [("/b?p=1", html(body="New design")), ("/b?p=2", NOTICES[0])])
def test_a_listing_that_shows_something_else_drops_no_page(site, keys, store, path, reply):
    site.routes |= {url: html(body=anchors(f"/shows/{n}")) for n, url in enumerate(["/a?p=1", "/b?p=1", "/b?p=2"])}
    keys |= {"page_url": [site.url("/a?p="), site.url("/b?p=")], "is_paginated": True}
    first = run_crawl(keys, store=store)
    site.routes[path] = reply
    second = run_crawl(keys, first, store)
    assert (names(second), second.summary.partial) == (concerts(range(3)), True)


def test_a_page_that_fails_under_a_new_spelling_keeps_its_copy(site, keys, store):
    first = run_crawl(keys, store=store)
    site.routes |= {"/shows/": html(body=anchors("/shows/0", "/shows/1/")), "/shows/1/": Response("", 503)}
    assert names(run_crawl(keys, first, store)) == concerts([0, 1])


def test_a_changed_page_whose_year_was_guessed_is_read_once(site, store, monkeypatch):
    keys = {"page_url": site.url(), "urls_are_entities": True}
    site.routes["/"] = "<html><h1>Hamlet</h1><p>May 12 at 8 pm</p><a href='/tickets'>Buy tickets</a>"
    first = run_crawl(keys, store=store)
    assert first.pages[0].context.guessed_days
    site.routes["/"] += "<!-- served again -->"
    monkeypatch.setattr(page_builder, "read_document", reading := Mock(wraps=page_builder.read_document))
    assert run_crawl(keys, first, store).pages[0].context.guessed_days == first.pages[0].context.guessed_days
    assert reading.call_count == 1
