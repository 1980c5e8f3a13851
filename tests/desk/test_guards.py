"""Who the desk answers, and what it lets a site's text do."""

import re
from datetime import timedelta

import httpx
import pytest
from selectolax.lexbor import LexborHTMLParser

from artsdata_assets.decisions.log import all_decisions
from artsdata_assets.desk import accounts
from artsdata_assets.desk.access import Access
from artsdata_assets.desk.app import create_app
from artsdata_assets.desk.installation import Installation
from artsdata_assets.desk.rendering import picture_url, web_url
from artsdata_assets.desk.server import serving
from artsdata_assets.desk.wording import preferred_language, sentences
from artsdata_assets.index.database import folder, writing_lock
from tests.support.command import artsdata
from tests.support.desk import open_desk
from tests.support.programs import free_port
from tests.support.samples import event
from tests.support.venue import Venue

MARKUP = '"><img src=x onerror=alert(1)>{{ 7 * 7 }}'


@pytest.fixture
def hide(store, site, client):
    """Returns a function that posts the form which hides an event."""
    record = {"source": "venue", "id": Venue(store, site).crawl(event("Tide")).events["Tide"].id}
    return lambda **options: client.post("/record/hide", params=record, **options).status_code


@pytest.fixture
def guarded(store):
    password = accounts.add_account(store, "Odile")
    with open_desk(store, sign_in=True) as url, httpx.Client(base_url=url, trust_env=False) as client:
        client.sign_in = lambda **form: client.post("/sign-in", data={"name": "Odile", "password": password} | form)
        yield client


def test_other_host_names_and_undeclared_proxies_are_refused(client):
    for host in ("stranger.example", "127.0.0.1.stranger.example", "stranger.example@localhost", "[", "192.0.2.1"):
        assert client.get("/", headers={"Host": host}).status_code == 421, host
    assert client.get("/static/desk.css", headers={"Host": "stranger.example"}).status_code == 421
    assert client.get("/", headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 421
    for host in ("localhost:8080", "LOCALHOST", "[::1]:3100"):
        assert client.get("/", headers={"Host": host}).status_code == 200, host


def test_beyond_loopback_it_answers_to_its_own_name_and_to_addresses():
    access = Access("0.0.0.0", public_url="https://Desk.example.org/")
    assert access.url == "https://desk.example.org"
    assert all(map(access.answers_to, ("desk.example.org", "192.0.2.1:3100")))
    assert not any(map(access.answers_to, ("example.org", "desk.example.org.stranger.example")))


def test_a_post_from_another_site_changes_nothing(store, desk, hide):
    for headers in (
        {"Sec-Fetch-Site": "cross-site"},
        {"Sec-Fetch-Site": "same-site", "Origin": "http://127.0.0.1:1"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
    ):
        assert hide(headers=headers) == 403, headers
    assert not all_decisions(store)
    assert hide(headers={"Origin": desk}) == 303


def test_a_form_past_the_limit_is_refused(store, hide):
    assert hide(data={"reason": "x" * 2_000_001}) == 413
    assert hide(content=iter([b"reason=of-no-stated-length"])) == 413
    assert not all_decisions(store)


@pytest.mark.parametrize("flags", [("--host", "0.0.0.0"), ("--public-url", "https://desk.example.org")])
def test_beyond_loopback_it_does_not_start_without_an_account(flags, monkeypatch):
    monkeypatch.setattr("socket.create_server", lambda *_, **__: pytest.fail("It would have listened."))
    assert "artsdata accounts add" in artsdata("desk", *flags, code=2).err


def test_every_route_asks_who_you_are(store, guarded):
    routes = create_app(Installation(store)).openapi()["paths"]
    closed = [
        (method, path) for path in routes.keys() - {"/sign-in", "/language/{language}"} for method in routes[path]
    ]
    assert len(closed) > 15
    for method, path in closed:
        assert guarded.request(method, path).headers["Location"].startswith("/sign-in"), path
    assert guarded.sign_in(password="wrong").status_code == guarded.sign_in(name="Nobody").status_code == 403
    assert guarded.get("/").status_code == 303
    assert "HttpOnly" in guarded.sign_in().headers["Set-Cookie"]
    assert guarded.get("/").status_code == 200


@pytest.mark.parametrize("ending", ["reset", "remove", "sign out", "time"])
def test_a_session_ends(guarded, ending, monkeypatch):
    if ending == "time":
        monkeypatch.setattr(accounts, "SESSION_LENGTH", timedelta(0))
    cookie = {"Cookie": guarded.sign_in().headers["Set-Cookie"].partition(";")[0]}
    assert guarded.get("/", headers=cookie).status_code == (303 if ending == "time" else 200)
    if ending == "sign out":
        guarded.post("/sign-out")
    elif ending != "time":
        artsdata("accounts", ending, "odile")
    assert guarded.get("/", headers=cookie).status_code == 303


def test_an_account_is_made_once_and_its_password_is_not_stored(either_store):
    password = artsdata("accounts", "add", "Odile Côté").out.strip()
    token = accounts.sign_in(either_store, "Odile Côté", password)
    assert accounts.signed_in(either_store, token) == "Odile Côté"
    assert not [entry for entry in either_store.entries() if password in str(entry) or token in str(entry)]
    assert "already" in artsdata("accounts", "add", "odile cote", code=2).err
    assert "a person's name" in artsdata("accounts", "add", " ", code=2).err
    assert artsdata("accounts", "list").out == "Odile Côté\n"


def test_while_it_gets_ready_it_says_so(store, monkeypatch):
    monkeypatch.setattr("artsdata_assets.desk.guards.SECONDS_TO_GET_READY", 0)
    installation = Installation(store, Access(port=free_port()))
    folder().mkdir(exist_ok=True)
    building = writing_lock()
    with building, serving(installation):
        waiting = httpx.get(f"{installation.access.url}/events", trust_env=False, timeout=60)
        assert (waiting.status_code, waiting.headers["Refresh"]) == (503, "1")
        building.release()
        installation.ready.wait()
        assert httpx.get(waiting.url, trust_env=False, timeout=60).status_code == 200


def test_a_redirect_never_leaves_the_desk(client):
    for back in ("//stranger.example", "/\\stranger.example", "https://stranger.example", "/\t/stranger.example"):
        assert client.get("/language/fr", params={"back": back}).headers["Location"] == "/", back


def test_text_from_sites_and_stewards_stays_text(store, site, client):
    title = MARKUP.replace("<img", "< img")  # The repairs would take a whole tag out.
    venue = Venue(store, site).crawl(event(title, location=title, performer=title))
    [show] = venue.events.values()
    record = {"source": "venue", "id": show.id}
    fixed = client.post(
        "/record/fix", params=record | {"name": "description"}, data={"description": f"`{MARKUP}`", "reason": MARKUP}
    )
    pages = [client.get(path, params=record | {"name": "name"}) for path in ("/record", "/record/fix", "/record/link")]
    pages += [client.get(path) for path in ("/", "/places", "/decisions", fixed.headers["Location"])]
    pages += [client.get(path, params={"q": MARKUP, "source": MARKUP}) for path in ("/events", "/artists", "/")]
    pages += [client.post("/record/link", params=record, data={"identifier": MARKUP})]
    for page in pages:
        assert "{{ 7 * 7 }}" in page.text, page.url
        assert not LexborHTMLParser(page.text).css("[onerror], script"), page.url
        assert "default-src 'none'" in page.headers["Content-Security-Policy"]


def test_links_are_http_and_pictures_are_on_the_internet():
    assert not any(map(web_url, ("javascript:alert(1)", " JavaScript://x/%0aalert(1)", "data:text/html,x", "/a", None)))
    private = ("http://127.1/a.png", "http://localhost./a", "http://[::1]/a", "http://router/a", "http://nas.local/a")
    assert not any(map(picture_url, private))
    assert picture_url("https://theatre.example/a b.png") == "https://theatre.example/a%20b.png"


def test_what_goes_wrong_is_a_page_in_the_readers_language(client, monkeypatch):
    def fail(store):
        raise RuntimeError("a secret")

    client.headers["Accept-Language"] = "fr-CA"
    statuses = {"/nowhere": 404, "/record?source=a&id=b": 404, "/events?first=soon": 400, "/events?page=0": 400}
    for path, status in (statuses | {f"/places?q={'a' * 501}": 400, "/artists": 500}).items():
        if status == 500:
            monkeypatch.setattr("artsdata_assets.desk.pages.entities.open_index", fail)
        reply = client.get(path)
        assert (reply.status_code, '<html lang="fr">' in reply.text, "secret" in reply.text) == (status, True, False)
        assert "Content-Security-Policy" in reply.headers


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("fr-CA,fr;q=0.9,en;q=0.8", "fr"),
        ("de, en;q=0.2, FR;q=0.5", "fr"),
        ("en,fr", "en"),
        ("fr;q=0", "en"),
        ("fry", "en"),
    ],
)
def test_the_language_is_the_one_that_the_browser_ranks_higher(header, language):
    assert preferred_language(header) == language


def test_every_sentence_has_both_languages_and_the_same_slots():
    for key, forms in sentences().items():
        assert forms.keys() == {"en", "fr"}, key
        assert set(re.findall(r"{\w+}", forms["en"])) == set(re.findall(r"{\w+}", forms["fr"])), key
