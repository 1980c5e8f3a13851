import hashlib
import hmac
import json

import httpx
import pytest

from artsdata_assets.api import lookups
from artsdata_assets.api.backlog import MAX_ATTEMPTS
from artsdata_assets.api.keys import Webhook, create_key, revoke_key
from artsdata_assets.api.worker import Worker
from artsdata_assets.demo.server import Response
from tests.support.command import PROGRAM
from tests.support.programs import free_port, serving, wait_until
from tests.support.samples import event, html

SHOW, MAP = "https://venue.example/gala", "https://venue.example/map/@45.5,-73.5"
DAY = 86_400


@pytest.fixture(autouse=True)
def pages(internet):
    internet.routes["https://venue.example/*"] = html(event("Gala"))


def get(client, url=SHOW, **more):
    return client.get("/api/medias", params={"url": url} | more)


def calls(site):
    return [json.loads(request.body) for request in site.requests_to("/hook")]


def error(reply):
    assert reply.json()["type"] == "error"
    return reply.status_code, reply.json()["data"]["code"]


def test_a_link_in_penders_envelope(client):
    reply = get(client).json()
    assert (reply["type"], reply["data"]["title"], reply["data"]["archives"]) == ("media", "Gala", {})
    assert "error" not in reply["data"]
    assert f'src="{client.base_url}/api/medias.js?url=https%3A%2F%2Fvenue.example%2Fgala"' in reply["data"]["embed_tag"]
    assert reply["data"]["oembed"]["type"] == "rich"


def test_a_link_that_cannot_be_read_answers_200(client):
    reply = get(client, "https://gone.example/")
    assert (reply.status_code, reply.json()["data"]["error"]["code"]) == (200, 14)


def test_refusals(client, elsewhere):
    assert error(client.get("/api/medias")) == error(client.post("/api/medias")) == (400, 2)
    assert error(get(client, "not a url")) == error(client.post("/api/medias", json=[SHOW])) == (400, 4)
    assert error(client.post("/api/medias", json={"url": [f"{SHOW}/{n}" for n in range(1001)]})) == (400, 4)
    assert error(client.post("/api/medias", data={"url": "a" * 2_000_001})) == (400, 4)
    assert (error(get(client, elsewhere.url())), elsewhere.requests) == ((400, 12), [])
    assert error(client.get("/api/nothing")) == (404, 3)


def test_a_private_host_that_the_operator_lists_is_read(client, site):
    site.routes["/"] = html(event("Intranet"))
    assert get(client, site.url()).json()["data"]["title"] == "Intranet"


@pytest.mark.parametrize("method", ["DELETE", "PURGE"])
def test_the_cache_is_refreshed_and_purged(client, internet, method):
    for options in ({}, {}, {"refresh": 1}):
        get(client, **options)
    assert len(internet.requests) == 2
    assert client.request(method, "/api/medias", params={"url": f"nonsense {SHOW}"}).json() == {"type": "success"}
    get(client)
    assert len(internet.requests) == 3


def test_about_lists_the_archivers_that_have_keys(client, monkeypatch):
    monkeypatch.delenv("ARTSDATA_PERMA_CC_KEY")
    about = client.get("/api/about").json()
    assert (about["type"], about["data"]["archivers"]) == ("about", [{"key": "archive_org", "label": "Archive.org"}])


@pytest.mark.parametrize(
    "sent",
    [
        {"params": {"url": f"{SHOW},{MAP}, not a url"}},
        {"data": {"url[]": [SHOW, MAP, "not a url"]}},
        {"json": {"url": [SHOW, MAP, "not a url"], "refresh": True}},
    ],
)
def test_enqueued_links_reach_the_webhook_signed(client, site, work, sent):
    reply = client.post("/api/medias", **sent).json()
    assert reply == {"type": "success", "data": {"enqueued": [SHOW, MAP], "failed": ["not a url"]}}
    work()
    work(DAY)
    assert sorted((call["type"], call["url"], call["title"]) for call in calls(site)) == [
        ("media_parsed", url, "Gala") for url in (SHOW, MAP)
    ]
    for request in site.requests_to("/hook"):
        signature = hmac.new(b"signing-token", request.body, hashlib.sha1).hexdigest()
        assert (request.headers["X-Signature"], request.headers["Content-Type"]) == (f"sha1={signature}", "text/json")


def test_the_queue_has_a_limit_and_holds_no_password(client, monkeypatch):
    monkeypatch.setattr(lookups, "MAX_WAITING", 1)
    with_password = [
        "https://me:secret@venue.example/",
        "me.name:secret@venue.example/a//b",
        "https:///me:secret@venue.example/",
        "https%3A%2F%2Fme%3Asecret%40venue.example%2F",
    ]
    with_at_sign = "https://venue.example?from=me@venue.example"
    urls = [*with_password, with_at_sign, MAP]
    assert client.post("/api/medias", json={"url": urls}).json()["data"]["enqueued"] == [with_at_sign]


def test_an_enqueued_private_address_is_reported_as_an_error(client, site, elsewhere, work):
    client.post("/api/medias", data={"url": elsewhere.url()})
    work()
    assert ([(call["type"], call["error"]["code"]) for call in calls(site)], elsewhere.requests) == (
        [("error", 12)],
        [],
    )


def test_a_webhook_is_retried_until_it_answers(client, site, work, monkeypatch):
    answers = [Response(status=500), Response(status=302, headers={"Location": "/thanks"}), Response("Thanks")]
    site.routes["/hook"] = lambda request: answers.pop(0)
    client.post("/api/medias", data={"url": SHOW})
    with monkeypatch.context() as patch:
        patch.delenv("HOOK_TOKEN")
        work()
    counts = []
    for wait in (0, DAY, 0, DAY, DAY, DAY):
        work(wait)
        counts.append(len(site.requests))
    assert counts == [0, 1, 1, 2, 3, 3]


def test_a_webhook_that_never_answers_is_given_up(client, site, work):
    site.routes["/hook"] = Response(status=404)
    client.post("/api/medias", data={"url": SHOW})
    for _ in range(MAX_ATTEMPTS + 2):
        work(DAY)
    assert len(calls(site)) == MAX_ATTEMPTS


def test_a_private_webhook_that_is_not_listed_is_never_called(store, client, elsewhere, work, caplog):
    token = create_key(store, "other", rate=9, days=1, webhook=Webhook(elsewhere.url(), "HOOK_TOKEN"))
    client.post("/api/medias", data={"url": SHOW}, headers={"X-Pender-Token": token})
    work()
    assert (elsewhere.requests, "private address" in caplog.text) == ([], True)


def test_the_work_of_a_revoked_key_stops_and_is_forgotten(store, service, client, internet, work):
    client.post("/api/medias", data={"url": SHOW})
    revoke_key(store, "partner")
    work()
    assert (internet.requests, SHOW in str(store.entries())) == ([], True)
    Worker(service).tidy()
    assert SHOW not in str(store.entries())


def test_archiving_is_announced_and_done_once(either_store, client, site, wayback, perma, work):
    get(client)
    work()
    assert wayback.requests == perma.requests == []
    for _ in range(3):
        archives = get(client, archivers="archive_org, perma_cc,video", refresh=1).json()["data"]["archives"]
        work(60)
    locations = {"archive_org": wayback.copy_of(SHOW), "perma_cc": "https://perma.cc/AB12-0001"}
    assert archives.pop("video")["error"]["code"] == 21
    assert archives == {name: {"location": location} for name, location in locations.items()}
    assert {call["type"]: call["location"] for call in calls(site)} == locations
    assert len(wayback.posts) == len(perma.posts) == 1


def test_a_site_that_comes_and_goes_spends_one_link(client, internet, perma, work):
    for answer in (html(event("Gala")), Response(status=403), html(event("Gala"))):
        internet.routes[SHOW] = answer
        get(client, archivers="perma_cc", refresh=1)
        work()
        work(60)
    assert len(perma.posts) == 1


def test_an_archivers_error_is_announced_and_a_refresh_tries_again(client, site, perma, work):
    perma.on_create = [Response.json({"url": ["Couldn't load URL."]}, 400)]
    for options in ({}, {}, {"refresh": 1}, {}):
        get(client, archivers="perma_cc", **options)
        work(60)
    assert [call.get("location") or call["error"]["code"] for call in calls(site)] == [25, "https://perma.cc/AB12-0001"]


def test_the_command_does_the_work_that_an_earlier_server_left(client, site, token):
    site.routes["/gala"] = html(event("Gala"))
    client.post("/api/medias", data={"url": site.url("/gala")})
    port = free_port()
    flags = ["--port", port, "--allow-private", site.origin.removeprefix("http://"), "--token-header", "X-Key"]
    with serving([*PROGRAM, "serve", *flags], port):
        assert wait_until(lambda: calls(site))[0]["title"] == "Gala"
        about = f"http://127.0.0.1:{port}/api/about"
        statuses = [httpx.get(about, headers={name: token}).status_code for name in ("X-Key", "X-Pender-Token")]
    assert statuses == [200, 401]
