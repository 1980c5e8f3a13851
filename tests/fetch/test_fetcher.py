import asyncio
import gzip
import itertools
import threading
import time
import tracemalloc
from email.utils import formatdate

import pytest

from artsdata_assets.demo.server import Response
from artsdata_assets.errors import Category, SettingsError
from artsdata_assets.fetch import Fetcher, FetchError, Policy, download
from artsdata_assets.fetch.errors import Cause
from tests.support.crawls import redirect
from tests.support.programs import free_port


def fetch(site, *paths, headers=None, together=False, **policy):
    """A reply or an error for each path."""

    async def one(fetcher, path):
        try:
            return await fetcher.get(path if ":" in path else site.url(path), headers)
        except FetchError as error:
            return error

    async def run():
        async with Fetcher(Policy(**{"trusted": [site.url()], "backoff": 0.01} | policy)) as fetcher:
            if together:
                return await asyncio.gather(*(one(fetcher, path) for path in paths))
            return [await one(fetcher, path) for path in paths]

    results = asyncio.run(run())
    return results[0] if len(results) == 1 else results


def test_a_reply_says_where_it_came_from(site):
    body = gzip.compress("L’Œuvre".encode("cp1252"))
    site.routes["/a"] = redirect("b#top")
    site.routes["/b"] = Response(body, 200, "Text/HTML; charset=ISO-8859-1", {"Content-Encoding": "gzip"})
    reply = download(site.url("/a"), max_bytes=100)
    assert (reply.url, reply.redirects) == (site.url("/b"), [site.url("/a")])
    assert (reply.text, reply.content_type, reply.ip_address) == ("L’Œuvre", "text/html", "127.0.0.1")
    assert site.requests[0].headers["User-Agent"].startswith("artsdata-crawler/")


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]"])
def test_a_private_address_is_refused_however_it_is_spelled(site, elsewhere, host):
    url = f"http://{host}:{elsewhere.server_port}/"
    site.routes["/away"] = redirect(url)
    assert [error.cause for error in fetch(site, url, "/away")] == [Cause.UNSAFE] * 2
    assert not elsewhere.requests


def test_trust_is_for_the_name_that_the_user_gave(site):
    assert fetch(site, f"http://localhost:{site.server_port}/").cause is Cause.UNSAFE


def test_only_http_is_spoken(site, tmp_path):
    site.routes["/away"] = redirect(tmp_path.as_uri())
    assert [error.cause for error in fetch(site, tmp_path.as_uri(), "/away")] == [Cause.UNSAFE] * 2


def test_ten_redirects_are_followed_and_no_more(site):
    site.routes |= {f"/{n}": redirect(f"/{n - 1}") for n in range(1, 12)} | {"/0": "end"}
    ten, eleven = fetch(site, "/10", "/11")
    assert (ten.text, eleven.cause) == ("end", Cause.LIMIT)


def test_credentials_stay_on_their_origin(site, elsewhere):
    site.routes["/a"], elsewhere.routes["/"] = redirect(elsewhere.url()), "there"
    fetch(site, "/a", headers={"Authorization": "Bearer x"}, trusted=[site.url(), elsewhere.url()])
    assert [server.requests[0].headers["Authorization"] for server in (site, elsewhere)] == ["Bearer x", None]


def test_an_error_shows_no_secret(site):
    error = fetch(site, f"http://me:hunter2@127.0.0.1:{site.server_port}/a?token=hunter2")
    assert (str(error), error.http_status) == (f"{site.url('/a')} answered HTTP 404.", 404)


def test_bombs_and_endless_replies_are_refused_in_bounded_memory(site):
    site.routes["/bomb"] = Response(gzip.compress(bytes(80_000_000), 1), headers={"Content-Encoding": "gzip"})
    site.routes["/endless"] = Response(itertools.repeat(b"x" * 65_536, 5000))
    site.routes["/fine"] = "fine"
    tracemalloc.start()
    bomb, endless, fine = fetch(site, "/bomb", "/endless", "/fine")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert (bomb.reason, endless.reason, fine.text) == ("is over the limit of 10 MB",) * 2 + ("fine",)
    assert peak < 50_000_000


def test_a_dripping_reply_runs_out_of_time(site):
    site.routes["/a"] = Response(time.sleep(0.05) or b"x" for _ in range(200))
    error = fetch(site, "/a", timeout=0.3)
    assert (error.category, error.transient, len(site.requests)) == (Category.TIMEOUT, True, 1)


def test_a_reply_cut_short_is_not_taken_for_the_page(site):
    site.routes["/a"] = Response("half", headers={"Content-Length": "100", "Connection": "close"})
    site.routes["/b"] = Response(gzip.compress(b"whole" * 99)[:-9], headers={"Content-Encoding": "gzip"})
    assert [error.transient for error in fetch(site, "/a", "/b")] == [True, True]


def test_a_closed_port_is_a_transient_failure(site):
    url = f"http://127.0.0.1:{free_port()}/"
    error = fetch(site, url, trusted=[url])
    assert (error.cause, error.transient) == (Cause.NETWORK, True)


@pytest.mark.parametrize(("status", "attempts"), [(500, 3), (503, 3), (429, 3), (404, 1), (403, 1), (400, 1)])
def test_only_transient_errors_are_retried(site, status, attempts):
    site.routes["/a"] = Response("", status)
    assert (fetch(site, "/a").http_status, len(site.requests)) == (status, attempts)


def test_a_host_that_always_fails_stops_getting_retries_and_then_requests(site):
    site.routes["/*"] = Response("", 429)
    errors = fetch(site, *(f"/{n}" for n in range(40)), backoff=0.001)
    assert all(error.transient for error in errors)
    assert (len(site.requests_to("/20")), len(site.requests)) == (1, 30)


@pytest.mark.parametrize(
    "challenge",
    [
        Response("", 403),
        Response("", 503, headers={"cf-mitigated": "challenge"}),
        Response("<html><title>Just a moment...</title>"),
        Response("", 202, headers={"x-amzn-waf-action": "challenge"}),
    ],
)
def test_a_refusal_is_blocked_and_not_tried_again(site, challenge):
    site.routes["/a"] = challenge
    assert (fetch(site, "/a").category, len(site.requests)) == (Category.BLOCKED, 1)


@pytest.mark.parametrize("as_date", [False, True])
def test_retry_after_is_waited_for_and_not_counted_as_slowness(site, as_date):
    def busy(request):
        site.routes["/a"] = "now"
        return Response("", 503, headers={"Retry-After": formatdate(time.time() + 2, usegmt=True) if as_date else "1"})

    site.routes["/a"] = busy
    assert fetch(site, "/a", timeout=0.9).text == "now"
    assert site.requests[1].received - site.requests[0].received > 0.95


def test_a_long_retry_after_ends_all_requests_to_the_host(site):
    site.routes["/*"] = Response("", 429, headers={"Retry-After": "3600"})
    first, second = fetch(site, "/a", "/b")
    assert (first.http_status, second.transient, len(site.requests)) == (429, True, 1)


def test_concurrency_is_used_and_never_exceeded(site):
    barrier, inside, counts = threading.Barrier(3, timeout=20), [], []

    def meet(request):
        inside.append(request)
        counts.append(len(inside))
        barrier.wait()
        inside.pop()
        return "met"

    site.routes["/*"] = meet
    replies = fetch(site, *(f"/{n}" for n in range(9)), together=True, concurrency=3)
    assert ({reply.text for reply in replies}, max(counts)) == ({"met"}, 3)


def test_two_runs_share_one_pace(site, store):
    site.routes["/*"] = "ok"
    started = time.monotonic()
    options = {"delay": 0.1, "store": store, "together": True}
    runs = [threading.Thread(target=fetch, args=(site, "/a", "/b", "/c", "/d"), kwargs=options) for _ in range(2)]
    for run in runs:
        run.start()
    for run in runs:
        run.join()
    assert site.requests[7].received - started >= 0.69


def test_crawl_delay_wins_and_the_session_ends_on_time(site):
    site.routes["/robots.txt"] = "User-agent: *\nCrawl-delay: 600"
    assert fetch(site, "/a", obey_robots=True, max_seconds=60).cause is Cause.OUT_OF_TIME
    assert not site.requests_to("/a")


@pytest.mark.parametrize(("status", "allowed"), [(401, True), (403, True), (404, True), (429, False), (500, False)])
def test_the_status_of_robots_txt(site, status, allowed):
    site.routes |= {"/robots.txt": Response("User-agent: *\nDisallow: /", status), "/a": "ok"}
    result = fetch(site, "/a", obey_robots=True)
    assert bool(site.requests_to("/a")) is allowed
    assert allowed or result.category is Category.ROBOTS


def test_robots_txt_is_read_once_through_redirects_and_binds_redirect_targets(site):
    huge = "User-agent: *\nDisallow: /private\n" + "# padding\n" * 200_000
    site.routes |= {"/robots.txt": redirect("/rules"), "/rules": huge, "/a": redirect("/private"), "/b": "ok"}
    refused, fine = fetch(site, "/a", "/b", obey_robots=True, together=True)
    assert (refused.cause, fine.text) == (Cause.DISALLOWED, "ok")
    assert (len(site.requests_to("/rules")), site.requests_to("/private")) == (1, [])


def test_cookies_last_and_a_file_s_go_only_to_their_domains(site, tmp_path):
    jar = tmp_path / "cookies.txt"
    lines = [
        "\ufeff# exported",
        "",
        "#HttpOnly_127.0.0.1\tFALSE\t/\tFALSE\t0\tmember\tyes",
        "127.0.0.1\tFALSE\t/\tFALSE\t1\texpired\tno",
        "127.0.0.1\tFALSE\t/\tTRUE\t0\tsecure\tno",
        ".bank.example\tTRUE\t/\tFALSE\t0\tforeign\tno",
    ]
    jar.write_text("\r\n".join(lines), "utf-8")
    site.routes |= {"/a": Response("", headers={"Set-Cookie": "lang=fr"}), "/b": "ok"}
    fetch(site, "/a", "/b", cookies=jar)
    assert [sorted(r.headers["Cookie"].split("; ")) for r in site.requests] == [
        ["member=yes"],
        ["lang=fr", "member=yes"],
    ]


@pytest.mark.parametrize(
    ("fields", "sent"),
    [("\tmember\tyes", "member=yes"), ("0\tmy club\ta b", "my club=a b"), ("0  member  yes", "member=yes")],
)
def test_a_cookies_fields_may_be_empty_or_hold_spaces(site, tmp_path, fields, sent):
    site.routes["/a"] = "A"
    (tmp_path / "cookies.txt").write_text(f"127.0.0.1\tFALSE\t/\tFALSE\t{fields}\n")
    fetch(site, "/a", cookies=tmp_path / "cookies.txt")
    assert site.requests[-1].headers["Cookie"] == sent


@pytest.mark.parametrize("encoding", ["utf-8", "latin-1"])
def test_a_cookie_with_an_accent_does_not_end_the_session(site, encoding):
    cookie = "ville=Montréal".encode(encoding).decode("latin-1")  # The server writes headers in Latin-1.
    site.routes = {"/a": Response("A", headers={"Set-Cookie": cookie}), "/b": "B"}
    assert [reply.text for reply in fetch(site, "/a", "/b")] == ["A", "B"]
    assert site.requests[1].headers["Cookie"].encode("latin-1").decode() == "ville=Montréal"


@pytest.mark.parametrize(("value", "sent"), [("a\x01b", None), ("a\x7fb", None), ("a\tb", "name=a\tb")])
def test_a_cookie_that_cannot_be_sent_back_is_ignored(site, value, sent):
    site.routes = {"/a": Response("A", headers={"Set-Cookie": f"name={value}"}), "/b": "B"}
    assert [reply.text for reply in fetch(site, "/a", "/b")] == ["A", "B"]
    assert site.requests[1].headers["Cookie"] == sent


def test_a_reply_may_have_hundreds_of_headers_and_no_more(site):
    for count in (400, 600):
        site.routes[f"/{count}"] = Response("A", headers={f"X-{number}": "y" for number in range(count)})
    read, refused = fetch(site, "/400", "/600")
    assert (read.text, refused.cause) == ("A", Cause.NETWORK)


def test_a_bad_cookie_file_is_named_but_not_quoted(site, tmp_path):
    (tmp_path / "cookies.txt").write_text("session=hunter2")
    with pytest.raises(SettingsError, match="line 1") as caught:
        fetch(site, "/a", cookies=tmp_path / "cookies.txt")
    assert "hunter2" not in str(caught.value)
