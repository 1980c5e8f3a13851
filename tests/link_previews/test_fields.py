import json
from urllib.parse import parse_qs, urlsplit

import pytest

from artsdata_assets.demo.server import Response
from artsdata_assets.link_previews.codes import Code
from artsdata_assets.link_previews.oembed import clean_html
from artsdata_assets.links import registry
from artsdata_assets.links.providers import Provider
from tests.support.command import artsdata
from tests.support.crawls import redirect
from tests.support.examples import python_example
from tests.support.samples import event, html

SHOW = "https://venue.example/shows/gala"
ENDPOINT = "https://venue.example/oembed"
DISCOVERY = f'<link rel="alternate" type="application/json+oembed" href="{ENDPOINT}">'
CONTEXT = {"@context": "https://schema.org"}


def metas(**tags):
    return "".join(f'<meta property="{name.replace("_", ":", 1)}" content="{text}">' for name, text in tags.items())


LAYERS = {
    "schema": f'<script type="application/ld+json">{json.dumps(event("schema"))}</script>',
    "oembed": DISCOVERY,
    "og": metas(og_title="og"),
    "twitter": metas(twitter_title="twitter"),
    "html": "<title>html</title>",
}


@pytest.mark.parametrize("best", LAYERS)
def test_the_order_of_precedence(links, internet, best):
    present = list(LAYERS.values())[list(LAYERS).index(best) :]
    internet.routes = {SHOW: html(head="".join(reversed(present))), ENDPOINT: Response.json({"title": "oembed"})}
    assert links.get(SHOW).title == best


def test_each_field_comes_from_the_best_source_that_has_it(links, internet):
    gala = event(
        "Rock &amp; Roll",
        description="<p>Un soir</p><p>d&rsquo;<b>été</b></p>",
        organizer={"@type": "Organization", "name": "Les Marées", "url": "/about", "logo": {"url": "/logo.png"}},
    )
    tags = metas(og_image="../a.jpg", twitter_creator="@marees", article_published_time="2044-01-02")
    internet.routes[SHOW] = html("{broken", gala, head=tags + '<link rel="shortcut icon" href="/i.png">')
    fields = links.get(SHOW).to_json()
    expected = {
        "provider": "page",
        "type": "item",
        "title": "Rock & Roll",
        "description": "Un soir d’été",
        "picture": "https://venue.example/a.jpg",
        "username": "@marees",
        "author_name": "Les Marées",
        "author_url": "https://venue.example/about",
        "author_picture": "https://venue.example/logo.png",
        "published_at": "2044-01-02",
        "favicon": "https://venue.example/i.png",
    }
    assert {name: fields[name] for name in expected} == expected
    assert gala in fields["raw"]["json+ld"]
    assert "error" not in fields


def test_entities_left_in_texts_are_decoded_and_urls_are_kept_whole(links, internet):
    picture = "https://venue.example/a.jpg?w=1&copy;=2"
    tags = metas(og_description="Q&amp;amp;A d&amp;rsquo;été", og_image=picture.replace("&", "&amp;"))
    embed = {"title": "L&#8217;été &#038; nous", "thumbnail_url": f"/{'a' * 6000}.jpg"}
    internet.routes = {SHOW: html(head=tags + DISCOVERY), ENDPOINT: Response.json(embed)}
    link = links.get(SHOW)
    assert (link.title, link.description, link.picture) == ("L’été & nous", "Q&A d’été", picture)


def test_a_mere_reference_is_neither_a_picture_nor_a_name(links, internet):
    gala = event("Gala", image={"@id": f"{SHOW}#primaryimage"}, organizer="https://marees.example/")
    internet.routes[SHOW] = html(gala, head=metas(og_image=f"{SHOW}.jpg", og_site_name="Marées"))
    link = links.get(SHOW)
    assert (link.picture, link.author_name, link.author_url) == (f"{SHOW}.jpg", "Marées", "https://marees.example/")


def test_placeholders_and_script_urls_are_left_out(links, internet):
    internet.routes[SHOW] = html(head=metas(twitter_creator="@username", og_image="javascript:alert(1)"))
    link = links.get(SHOW)
    assert (link.title, link.description, link.username, link.picture) == (SHOW, SHOW, "", "")
    assert link.author_url == "https://venue.example"


@pytest.mark.parametrize(
    ("blocks", "title"),
    [
        ([event("A"), event("B")], "Tag"),
        ([event("A"), event("B", url=SHOW + "/")], "B"),
        ([event("A"), event("A", "2044-05-13")], "A"),
        ([event("Next week", url="/shows/next")], "Tag"),
        ([event("A", url="https://tickets.example/1")], "A"),
        ([CONTEXT | {"@type": "Organization", "name": "Venue", "url": "https://venue.example/"}], "Tag"),
        ([CONTEXT | {"@type": "Person", "name": "Artist", "url": SHOW}], "Artist"),
        ([CONTEXT | {"@type": "WebPage", "name": "Page", "mainEntity": event("A")}], "A"),
        ([event({"@value": "Soirée", "@language": "fr"})], "Soirée"),
        ([event(7, image=[None, 3, {}], organizer=[[]])], "Tag"),
    ],
)
def test_only_the_entity_that_the_page_is_about_speaks_for_it(links, internet, blocks, title):
    internet.routes[SHOW] = html(*blocks, head="<title>Tag</title>")
    assert links.get(SHOW).title == title


def test_a_page_in_an_old_encoding_with_huge_metadata_is_read_and_stays_small(links, internet):
    text = html(event("Été", description="long " * 400_000), head=metas(og_site_name="Marées") * 20_000)
    internet.routes[SHOW] = Response(text.encode("cp1252"), content_type="text/html; charset=windows-1252")
    link = links.get(SHOW)
    assert (link.title, link.author_name) == ("Été", "Marées")
    assert len(json.dumps(link.to_json())) < 500_000


@pytest.mark.parametrize(
    ("head", "headers", "body", "title"),
    [
        (DISCOVERY.replace("application/json", "text/xml"), {}, "<oembed><title>XML</title></oembed>", "XML"),
        ("", {"Link": '</a>; rel="next", </oembed>; type="application/json+oembed"'}, '{"title": "Header"}', "Header"),
        *((DISCOVERY, {}, broken, "Tag") for broken in ("[]", "<html>", "{", '{"title": {}}', '{"a":' * 9000)),
    ],
    ids=range(7),
)
def test_oembed_discovery(links, internet, head, headers, body, title):
    internet.routes = {SHOW: Response(html(head=f"<title>Tag</title>{head}"), headers=headers), ENDPOINT: body}
    assert (links.get(SHOW).title, links.get(SHOW).error) == (title, None)


def test_a_page_cannot_send_us_to_a_private_endpoint(links, internet, elsewhere):
    internet.routes[SHOW] = html(head="<title>Tag</title>" + DISCOVERY.replace(ENDPOINT, elsewhere.url()))
    assert (links.get(SHOW).title, elsewhere.requests) == ("Tag", [])


@pytest.mark.parametrize(("option", "kept"), [("", True), ("sameorigin", False), ("DENY", False)])
def test_a_frame_that_refuses_framing_is_dropped(links, internet, option, kept):
    internet.routes = {
        SHOW: html(head=DISCOVERY),
        ENDPOINT: Response.json({"type": "rich", "html": f'<iframe src="{SHOW}/embed"></iframe>'}),
        f"{SHOW}/embed": Response(headers={"X-Frame-Options": option}),
    }
    assert bool(links.get(SHOW).html) is kept


@pytest.mark.parametrize(
    "code",
    [
        "<script>alert(1)</script>",
        '<img src=x onerror="alert(1)">',
        '<iframe src="javascript:alert(1)" srcdoc="alert(1)" onload="alert(1)"></iframe>',
        '<iframe src="/alert"></iframe>',
        '<a href="javascript:alert(1)" style="alert">a</a>',
    ],
)
def test_embed_code_cannot_run(code):
    assert "alert" not in clean_html(code)


@pytest.mark.parametrize(
    ("url", "endpoint"),
    [
        ("https://www.youtube.com/watch?v=abcDEF12345", "https://www.youtube.com/oembed"),
        ("https://vimeo.com/42", "https://vimeo.com/api/oembed.json"),
        ("https://soundcloud.com/marees/gala", "https://soundcloud.com/oembed"),
        ("https://open.spotify.com/track/9z", "https://open.spotify.com/oembed"),
        ("https://x.com/marees/status/7", "https://publish.x.com/oembed"),
        ("https://www.tiktok.com/@marees/video/8", "https://www.tiktok.com/oembed"),
    ],
)
def test_a_providers_endpoint_answers_for_a_page_behind_a_wall(links, internet, url, endpoint):
    embed = {"type": "video", "title": "Gala", "html": '<iframe src="https://player.example/1"></iframe>', "width": 480}
    internet.routes = {
        url: redirect("https://consent.youtube.com/m"),
        f"{endpoint}?*": Response.json(embed),
    }
    link = links.get(url)
    assert (link.url, link.title, link.error, link.oembed["width"]) == (url, "Gala", None, 480)
    assert 'sandbox="' in link.html
    assert parse_qs(urlsplit(internet.visited[-1]).query)["url"] == [url]


def test_the_manuals_parser_works(links, internet, monkeypatch):
    monkeypatch.setattr(registry, "PROVIDERS", [eval(python_example("links.md"), {"Provider": Provider})])
    internet.routes["https://app.mixcloud.com/oembed/?*"] = Response.json({"title": "Gala"})
    link = links.get("m.mixcloud.com/marees/gala/?play=1")
    assert (link.url, link.provider) == ("https://www.mixcloud.com/marees/gala", "mixcloud")
    assert (link.title, link.username, link.external_id) == ("Gala", "marees", "gala")


def test_a_short_link_is_known_by_where_it_led_even_if_that_page_is_closed(links, internet):
    internet.routes = {
        "https://short.example/a": redirect("https://vimeo.com/42?share=copy", 301),
        "https://vimeo.com/42*": Response(status=403),
        "https://vimeo.com/api/*": Response.json({"title": "Gala"}),
    }
    link = links.get("https://short.example/a")
    assert (link.url, link.title, link.error) == ("https://vimeo.com/42", "Gala", None)


def test_a_post_on_x_takes_its_text_from_the_quotation(links, internet):
    code = '<blockquote><p>Ce soir<br>à 20 h</p>— Marées</blockquote><script src="https://x.com/w.js"></script>'
    internet.routes["https://publish.x.com/*"] = Response.json({"html": code, "author_name": "Les Marées"})
    link = links.get("twitter.com/marees/status/7?s=20")
    assert (link.title, link.username, link.author_name) == ("Ce soir à 20 h", "marees", "Les Marées")
    assert (link.provider, link.external_id) == ("twitter", "7")
    assert "script" not in link.html


@pytest.mark.parametrize(("status", "code"), [(404, Code.NOT_FOUND), (401, Code.LOGIN_REQUIRED)])
def test_a_deleted_or_private_video_is_an_error_although_its_page_loads(links, internet, status, code):
    internet.routes = {
        "https://www.youtube.com/watch*": html(head="<title> - YouTube</title>"),
        "https://www.youtube.com/oembed*": Response(status=status),
    }
    assert links.get("youtu.be/abcDEF12345").error.code is code


def test_a_channel_needs_no_oembed(links, internet):
    internet.routes["https://www.youtube.com/@marees"] = html(head=metas(og_title="Les Marées"))
    link = links.get("youtube.com/@marees")
    assert (link.type, link.title, link.error) == ("profile", "Les Marées", None)


@pytest.mark.parametrize(
    ("url", "answer", "code"),
    [
        ("facebook.com/events/1", html(head="<title>Log into Facebook</title>"), Code.LOGIN_REQUIRED),
        ("facebook.com/events/1", redirect("/"), Code.DEAD_END),
        ("instagram.com/marees", html(head="<title>Instagram</title>"), Code.LOGIN_REQUIRED),
        ("instagram.com/p/a", redirect("/accounts/login/"), Code.LOGIN_REQUIRED),
    ],
)
def test_social_walls(links, internet, url, answer, code):
    internet.routes["https://*"] = answer
    link = links.get(url)
    assert (link.error.code, link.title, link.provider) == (code, f"https://www.{url}", url.partition(".")[0])


@pytest.mark.parametrize(
    ("path", "media_type", "expected"),
    [
        ("/saison%20été.pdf", "application/pdf", ("file", "saison été.pdf", False)),
        ("/media/12", "image/png", ("file", "12", True)),
        ("/wiki/poster.png", "text/html", ("page", "Tag", False)),
    ],
)
def test_files(links, site, path, media_type, expected):
    site.routes["/*"] = Response("<title>Tag</title>" + " " * 600_000, content_type=media_type)
    link = links.get(site.url(path))
    assert (link.provider, link.title, link.picture == link.url) == expected


def test_the_command_reads_the_private_host_that_is_typed_with_its_cookies(site, tmp_path):
    site.routes["/"] = lambda request: html(event(request.headers.get("Cookie", "Anonymous")))
    (tmp_path / "cookies.txt").write_text("#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tmember\tyes\n")
    runs = [artsdata("link", site.url(), "--cookies", "cookies.txt"), artsdata("link", site.url())]
    assert [json.loads(run.out)["title"] for run in runs] == ["member=yes", "Anonymous"]


def test_the_commands_failures(site):
    gone = artsdata("link", site.url("/gone"), code=1)
    assert (json.loads(gone.out)["error"]["code"], "HTTP 404" in gone.err) == (14, True)
    assert "not a valid" in artsdata("link", "not a url", code=2).err
