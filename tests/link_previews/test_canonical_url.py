import time
from datetime import timedelta

import pytest

from artsdata_assets.demo.server import Response
from artsdata_assets.fetch import Policy
from artsdata_assets.link_previews import cache
from artsdata_assets.link_previews.cache import Links, forget_unused_links
from artsdata_assets.link_previews.canonical_url import clean_url
from artsdata_assets.link_previews.codes import Code, RefusalError
from tests.support.crawls import redirect
from tests.support.samples import event, html

SHOW = "https://venue.example/shows/gala"


def page(title="Gala", canonical=None, body=""):
    claim = f'<link rel="canonical" href="{canonical}">' if canonical else ""
    return html(head=f"<title>{title}</title>{claim}", body=body)


@pytest.mark.parametrize(
    ("typed", "clean"),
    [
        ("  Venue.example/a?utm_source=x&id=2#top\n", "http://venue.example/a?id=2"),
        ("venue.example:8080", "http://venue.example:8080/"),
        ("//venue.example/é", "http://venue.example/%C3%A9"),
        ("https%3A%2F%2Fvenue.example%2Fa", "https://venue.example/a"),
        ("https://venue.example/a%2Fb?q=a%26b", "https://venue.example/a%2Fb?q=a%26b"),
        ("<https://me:secret@venue.example/>", "https://venue.example/"),
    ],
)
def test_urls_as_people_type_them(typed, clean):
    assert clean_url(typed) == clean


@pytest.mark.parametrize(
    "typed", ["", "gala", "not a url", "mailto:a@venue.example", "javascript:a.b", "file:///a.txt", SHOW + "a" * 5000]
)
def test_what_is_no_web_url_is_refused(typed):
    with pytest.raises(RefusalError) as refusal:
        clean_url(typed)
    assert refusal.value.problem.code is Code.INVALID_VALUE


@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
def test_redirects_are_followed_and_tracking_is_reredirect(links, site, status):
    site.routes = {"/go": redirect("/gala?utm_medium=mail&day=2", status), "/gala*": page()}
    assert links.get(site.url("/go?fbclid=1")).url == site.url("/gala?day=2")


@pytest.mark.parametrize(
    ("head", "title"),
    [
        ("""<meta http-equiv="Refresh" content="0; URL='/new'">""", "Gala"),
        ('<meta http-equiv="refresh" content="300; url=/new">', "Old"),
        ('<meta http-equiv="refresh" content="5">', "Old"),
        ('<noscript><meta http-equiv="refresh" content="0;url=/new"></noscript>', "Old"),
    ],
)
def test_a_page_that_only_forwards_is_followed(links, site, head, title):
    site.routes = {"/old": html(head=f"<title>Old</title>{head}"), "/new": page()}
    assert links.get(site.url("/old")).title == title


@pytest.mark.parametrize(
    ("asked", "claim", "trusted"),
    [
        (f"{SHOW}?from=menu", SHOW, True),
        (f"{SHOW}/amp/", SHOW, True),
        ("https://venue.example/?p=12", SHOW, True),
        (SHOW, "https://www.venue.example/gala", True),
        (SHOW, "https://venue.example/", False),
        (SHOW, "https://venue.example/fr/accueil", False),
        (SHOW, "https://venue.example/?lang=fr", False),
        (SHOW, "https://venue.example/?lang=fr&piece=12", True),
        ("https://venue.example/?piece=12", "https://venue.example/", False),
        ("https://venue.example/index.php", "https://venue.example/", True),
        (SHOW, "https://venue.example/shows/", False),
        (f"{SHOW}?eventId=3", SHOW, False),
        (SHOW, "https://rival.example/shows/gala", False),
        (SHOW, "https://venue.example/login", False),
    ],
)
def test_a_canonical_url_is_trusted_only_when_plausible(links, internet, asked, claim, trusted):
    internet.routes["https://*"] = page(canonical=claim)
    assert links.get(asked).url == (claim if trusted else asked)
    assert (claim in internet.visited) is trusted


@pytest.mark.parametrize("claimed", [Response(status=404), page("Another show"), page(body="<h2>Another show</h2>")])
def test_a_canonical_url_must_hold_the_same_page(links, internet, claimed):
    internet.routes = {SHOW: page(canonical="/shows/other"), "https://venue.example/shows/other": claimed}
    assert (links.get(SHOW).url, links.get(SHOW).title) == (SHOW, "Gala")
    assert links.cached("https://venue.example/shows/other") is None


def test_https_is_preferred_where_it_serves_the_same_page(links, internet):
    internet.routes = {"http://*": page(), SHOW: page()}
    assert links.get("venue.example/shows/gala").url == SHOW
    assert links.get("old.example/gala").url == "http://old.example/gala"


@pytest.mark.parametrize(
    ("answer", "code"),
    [
        (redirect("/fr/connexion?next=/shows/gala"), Code.LOGIN_REQUIRED),
        (redirect("https://accounts.venue.example/start"), Code.LOGIN_REQUIRED),
        (redirect("https://consent.venue.example/?continue=login"), Code.DEAD_END),
        (page("Sign in | Venue", body='<input type="password">'), Code.LOGIN_REQUIRED),
        (page("Before you continue", body="<form></form>"), Code.DEAD_END),
        (html(head='<meta http-equiv="refresh" content="0;url=/login">'), Code.LOGIN_REQUIRED),
        (Response(status=401), Code.LOGIN_REQUIRED),
        (Response(status=404), Code.NOT_FOUND),
        (Response(status=410), Code.NOT_FOUND),
        (Response(status=500), Code.UNKNOWN),
        (redirect(SHOW), Code.UNKNOWN),
    ],
)
def test_a_page_that_cannot_be_read_keeps_its_url_and_is_not_cached(links, internet, answer, code):
    internet.routes[SHOW] = answer
    link = links.get(SHOW)
    assert (link.url, link.title, link.error.code) == (SHOW, SHOW, code)
    assert set(internet.visited) == {SHOW}
    internet.routes[SHOW] = page()
    assert links.get(SHOW).title == "Gala"


@pytest.mark.parametrize(
    ("asked", "home", "code"),
    [
        (SHOW, "https://venue.example/", Code.DEAD_END),
        (SHOW, "https://www.venue.example/fr/", Code.DEAD_END),
        ("https://www.facebook.com/marees/videos/1", "https://www.facebook.com/watch/", Code.DEAD_END),
        ("https://venue.example/welcome", "https://venue.example/", None),
        ("https://venue.example/fr/index.php", "https://venue.example/fr/", None),
        ("https://short.example/a/b", "https://venue.example/", None),
    ],
)
def test_a_page_that_is_gone_does_not_become_the_home_page(links, internet, asked, home, code):
    internet.routes = {asked: redirect(home), home: page("Welcome")}
    link = links.get(asked)
    assert (link.url, link.error and link.error.code) == (asked if code else home, code)


def test_a_show_that_is_named_like_a_login_page_is_read(links, internet):
    url = "https://venue.example/spectacles/connexion"
    members = html(event("Connexion"), head="<title>Connexion</title>", body='<input type="password">')
    internet.routes = {url: redirect(f"{url}/"), f"{url}/": members}
    assert (links.get(url).title, links.get(url).error) == ("Connexion", None)


def test_a_slow_site_is_a_timeout(store, site):
    site.routes["/"] = lambda request: time.sleep(0.5) or page()
    assert Links(store, Policy(trusted=[site.origin], timeout=0.05), "test").get(site.url()).error.code is Code.TIMEOUT


def test_a_redirect_to_another_private_server_is_refused(links, site, elsewhere):
    site.routes["/"] = redirect(elsewhere.url())
    with pytest.raises(RefusalError) as refusal:
        links.get(site.url())
    assert (refusal.value.problem.code, elsewhere.requests) == (Code.UNSAFE, [])


def test_a_link_is_cached_under_both_its_urls_until_refreshed_purged_or_old(links, site, monkeypatch):
    site.routes = {"/go": redirect("/gala"), "/gala": lambda request: page(f"Read {len(site.requests_to('/gala'))}")}
    go, gala = site.url("/go"), site.url("/gala")
    assert [links.get(url).title for url in (go, go + "?utm_id=1", gala)] == ["Read 1"] * 3
    assert (links.get(gala, refresh=True).title, links.get(go).title) == ("Read 2", "Read 2")
    links.purge(go)
    assert links.cached(gala) is None
    assert links.get(go).title == "Read 3"
    monkeypatch.setattr(cache, "FRESH_FOR", timedelta(0))
    assert (links.cached(go).link.title, links.get(go).title) == ("Read 3", "Read 4")


def test_a_link_is_forgotten_a_year_after_its_last_use(links, store, site, monkeypatch):
    site.routes = {"/go": redirect("/gala"), "/gala": page(), "/old": page()}
    go, old = site.url("/go"), site.url("/old")
    links.get(go), links.get(old)
    later = time.time() + cache.KEPT_SECONDS
    monkeypatch.setattr(time, "time", lambda: later - 1)
    links.cached(go)
    forget_unused_links(store, later + 1)
    assert [bool(links.cached(url)) for url in (go, site.url("/gala"), old)] == [True, True, False]
    forget_unused_links(store, later + cache.KEPT_SECONDS)
    assert {entry.kind for entry in store.entries()} == {"store"}


def test_what_was_read_on_trust_is_not_shown_to_others(links, store, site):
    site.routes["/"] = page()
    links.get(site.url())
    assert Links(store, Policy(), "test").cached(site.url()) is None


def test_a_page_past_the_limits_of_html_is_a_link_with_a_problem(site, links):
    site.routes["/deep"] = page(body="<div>" * 40_000)
    problem = links.get(site.url("/deep")).error
    assert (problem.code, "deep" in problem.message.split(" ", 1)[1]) == (Code.UNKNOWN, True)
