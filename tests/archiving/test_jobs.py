import json
import time
from concurrent.futures import ThreadPoolExecutor
from email.utils import formatdate

import pytest

from artsdata_assets.archiving.archive_org import FINAL_ERRORS
from artsdata_assets.archiving.jobs import Queue
from artsdata_assets.archiving.model import JOBS, OUTCOMES, Order
from artsdata_assets.archiving.perma_cc import PermaCc
from artsdata_assets.archiving.registry import ARCHIVERS, objection
from artsdata_assets.demo.server import Response
from artsdata_assets.link_previews.codes import Code
from artsdata_assets.sources.settings.archiving import ARCHIVER_NAMES
from artsdata_assets.store import open_store
from tests.support.archives import PERMA_KEY, SECRET_KEY, account_refusal, refusal
from tests.support.examples import python_example

PAGE = "https://venue.example/gala?day=2&lang=fr"
FIRST_LINK = "https://perma.cc/AB12-0001"
DAY = 86_400
TRANSIENT_ERRORS = """user-session-limit too-many-requests no-browsers-available celery cannot-fetch job-failed
internal-server-error proxy-error browsing-timeout read-timeout soft-time-limit-exceeded bad-gateway
gateway-timeout service-unavailable newly-invented"""
OVERLOADS = [Response("<h1>Too Many Requests</h1>", 429), Response("<h1>Item Not Available</h1>"), Response("", 503)]


@pytest.fixture
def queue(store, clock):
    return Queue(store, "venue", clock=clock)


@pytest.fixture
def archive(store, queue, clock):
    """Places an order, then lets the days pass until no job is left. Returns its outcome."""

    def run(archiver, url=PAGE):
        order = Order(archiver, url, "first")
        queue.place([order])
        for _ in range(30):
            queue.advance(60)
            clock.skip(DAY)
            if not JOBS.in_scope(store, "venue"):
                return OUTCOMES.get(store, "venue", order.key)
        pytest.fail("the job never ended")

    return run


def test_the_manuals_archiver_works(archive, site, monkeypatch):
    example = {}
    exec(python_example("archiving.md"), example)
    monkeypatch.setitem(ARCHIVERS, "vault", example["Vault"]())
    monkeypatch.setenv("ARTSDATA_VAULT_URL", site.origin)
    monkeypatch.setenv("ARTSDATA_VAULT_KEY", "vault-1")
    site.routes = {"/captures": Response.json({"id": "7"}, 201), "/captures/7": Response.json({"copy": site.url("/7")})}
    assert archive("vault").location == site.url("/7")
    assert archive("vault", "https://venue.example/gala.mp4").error.code is Code.ARCHIVER_UNSUPPORTED
    assert [request.headers["Authorization"] for request in site.requests] == ["Bearer vault-1"] * 2


def test_a_source_can_name_every_archiver():
    assert set(ARCHIVER_NAMES) == set(ARCHIVERS)


def test_a_capture_is_submitted_once_and_polled_when_due_even_after_a_restart(queue, wayback, clock):
    order = Order("archive_org", PAGE, "first")
    wayback.on_status = [Response.json({"status": "pending"})]
    for _ in range(3):
        queue.place([order])
        queue.advance(60)
    assert (wayback.captures, wayback.requests_to("/save/status/spn2")) == ([PAGE], [])
    for _ in range(2):
        clock.skip(60)
        with open_store() as reopened:
            Queue(reopened, "venue", clock=clock).advance(60)
            outcome = OUTCOMES.get(reopened, "venue", order.key)
    assert (outcome.location, outcome.error, len(wayback.posts)) == (wayback.copy_of(PAGE), None, 1)


@pytest.mark.parametrize("when", ["on_save", "on_status"])
def test_final_errors_end_a_job_at_once(archive, wayback, when):
    for name in FINAL_ERRORS:
        setattr(wayback, when, [refusal(name, f"No: {name}")])
        error = archive("archive_org", f"{PAGE}#{name}").error
        assert (error.code, error.message) == (Code.ARCHIVER_ERROR, f"Archive.org: No: {name}")
    assert len(wayback.posts) == len(FINAL_ERRORS) == 9


@pytest.mark.parametrize("when", ["on_save", "on_status"])
def test_transient_errors_are_tried_again(archive, wayback, when):
    for number, reply in enumerate([*map(refusal, TRANSIENT_ERRORS.split()), *OVERLOADS]):
        setattr(wayback, when, [reply])
        assert archive("archive_org", f"{PAGE}#{number}").location == wayback.copy_of(f"{PAGE}#{number}")
        assert not getattr(wayback, when)


def test_waits_grow_and_a_job_gives_up_after_about_a_day(store, queue, wayback, clock):
    wayback.routes["/save"] = refusal("celery")
    queue.place([order := Order("archive_org", PAGE, "first")])
    while job := JOBS.get(store, "venue", order.key):
        clock.skip(job.due - clock() + 1)
        queue.advance(60)
    assert OUTCOMES.get(store, "venue", order.key).error.code is Code.ARCHIVER_GAVE_UP
    assert (len(wayback.posts), round(clock.skipped / DAY)) == (12, 1)


def test_a_capture_that_never_ends_is_given_up(archive, wayback):
    wayback.routes["/save/status/*"] = Response.json({"status": "pending"})
    assert (archive("archive_org").error.code, len(wayback.posts)) == (Code.ARCHIVER_GAVE_UP, 1)


@pytest.mark.parametrize(
    "reply", [refusal("too-many-daily-captures"), Response.json({"job_id": None, "message": "Same"})]
)
@pytest.mark.parametrize("recent", [True, False])
def test_an_existing_copy_stands_in_only_if_it_is_recent(archive, wayback, reply, recent):
    wayback.on_save = [reply]
    wayback.closest = time.strftime("%Y%m%d%H%M%S", time.gmtime()) if recent else "20190101000000"
    assert (wayback.closest in archive("archive_org").location) is recent
    assert "Authorization" not in wayback.requests_to("/wayback")[0].headers


@pytest.mark.parametrize("full", [{"available": 0}, {"daily_captures": 100_000}])
def test_a_full_quota_holds_every_job_back_without_failing_any(store, queue, wayback, clock, full):
    free = dict(wayback.user)
    wayback.user |= full
    queue.place([Order("archive_org", f"{PAGE}#{number}", "first") for number in range(3)])
    for _ in range(15):
        queue.advance(60)
        clock.skip(DAY)
    assert (len(wayback.requests), wayback.posts, OUTCOMES.in_scope(store, "venue")) == (15, [], {})
    wayback.user = free
    queue.advance(60)
    assert len(wayback.captures) == 3


def test_captures_keep_to_the_limit_a_minute_across_sources(store, wayback, clock):
    queues = [Queue(store, scope, clock=clock) for scope in ("hall", "barn")]
    for number in range(16):
        queues[number % 2].place([Order("archive_org", f"{PAGE}#{number}", "first")])
    started = []
    for _ in range(5):
        for queue in queues:
            queue.advance(60)
        started.append(len(wayback.captures))
        clock.skip(31)
    assert (started, len(wayback.posts)) == ([6, 6, 12, 12, 16], 16)


@pytest.mark.parametrize("when", ["on_save", "on_status"])
@pytest.mark.parametrize(
    ("error", "pauses"),
    [("max-daily-bandwidth", True), ("max-daily-bandwidth-from-ip", True), ("max-daily-bandwidth-host", False)],
)
def test_spent_bandwidth_pauses_the_account_until_tomorrow(
    store, queue, archive, wayback, clock, monkeypatch, when, error, pauses
):
    monkeypatch.setattr("artsdata_assets.archiving.archive_org._until_tomorrow", lambda: 3600)
    setattr(wayback, when, [refusal(error)])
    queue.place([Order("archive_org", PAGE, "first")])
    for _ in range(2):
        queue.advance(60)
        clock.skip(100)
    queue.place([Order("archive_org", "https://other.example/", "first")])
    queue.advance(60)
    assert len(wayback.posts) == (1 if pauses else 2)
    assert (archive("archive_org").location, len(wayback.posts)) == (wayback.copy_of(PAGE), 3)


def test_a_blocked_ip_address_is_no_fault_of_the_page(archive, wayback):
    wayback.on_save = [refusal("blocked-client-ip")]
    assert archive("archive_org").account_refused
    assert archive("archive_org").location == wayback.copy_of(PAGE)


@pytest.mark.parametrize(
    "reason",
    [
        "Your account needs attention — see your Usage Plan page for details.",
        "The City Library account needs attention. For assistance, contact: desk@library.example.",
        "You can't make links directly in your Sponsored Links folder. Select a folder belonging to a sponsor.",
        "City Library set this folder to read-only.",
    ],
)
def test_a_fault_of_the_perma_account_is_asked_once_and_costs_no_page(queue, archive, perma, reason):
    perma.on_create = [account_refusal(reason)]
    queue.place([Order("perma_cc", f"{PAGE}#other", "first")])
    outcome = archive("perma_cc")
    assert (outcome.account_refused, reason in outcome.error.message, len(perma.posts)) == (True, True, 1)
    assert archive("perma_cc").location == FIRST_LINK


def test_captures_go_on_when_the_quota_cannot_be_read(archive, wayback):
    wayback.routes["/save/status/user*"] = Response("", 503)
    assert archive("archive_org").location == wayback.copy_of(PAGE)


def test_a_perma_link_counts_only_once_its_capture_is_complete(archive, perma, monkeypatch):
    monkeypatch.setenv("ARTSDATA_PERMA_CC_FOLDER", "42")
    perma.on_status = [Response.json({"status": status}) for status in ("pending", "in_progress")]
    perma.on_status += [*OVERLOADS, Response.json({"detail": "Not found."}, 404), Response.json({}, 401)]
    assert (archive("perma_cc").location, perma.on_status) == (FIRST_LINK, [])
    assert [json.loads(request.body) for request in perma.posts] == [{"url": PAGE, "folder": "42"}]


@pytest.mark.parametrize("status", ["failed", "invalid", "deleted"])
def test_a_failed_perma_capture_is_final(archive, perma, status):
    perma.on_status = [Response.json({"status": status})]
    outcome = archive("perma_cc")
    assert (outcome.location, status in outcome.error.message) == (None, True)
    assert (archive("perma_cc"), len(perma.posts)) == (outcome, 1)


@pytest.mark.parametrize(
    ("errors", "reopenable"),
    [({"url": ["Couldn't load URL."]}, False), ({"error": "No."}, False), ({"folder": ["Folder not found."]}, True)],
)
def test_permas_errors_are_final(archive, perma, errors, reopenable):
    perma.on_create = [Response.json(errors, 400)]
    outcome = archive("perma_cc")
    assert (outcome.error.code, outcome.reopenable, len(perma.posts)) == (Code.ARCHIVER_ERROR, reopenable, 1)
    assert "[" not in outcome.error.message


def test_an_exhausted_perma_quota_is_asked_once_and_its_pages_can_be_ordered_later(store, queue, perma, clock):
    perma.quota = 1
    orders = [Order("perma_cc", f"{PAGE}#{number}", "first") for number in range(4)]
    for _ in range(3):
        queue.place(orders)
        queue.advance(60)
        clock.skip(60)
    errors = [outcome.error.message for outcome in OUTCOMES.in_scope(store, "venue").values() if outcome.error]
    assert (len(perma.posts), len(errors)) == (2, 3)
    assert all("usage limit" in message for message in errors)
    perma.quota = 10
    clock.skip(DAY)
    queue.place(orders)
    queue.advance(60)
    assert sorted(link["url"] for link in perma.links) == [order.url for order in orders]


@pytest.mark.parametrize("lost", [Response("", 504), Response("<html>"), Response.json({}, 201)])
def test_a_lost_reply_never_makes_a_second_perma_link(archive, perma, lost):
    perma.after_create = [lost]
    perma.on_list = [*OVERLOADS, Response.json({"detail": "Not found."}, 404), Response.json({}, 401)]
    assert (archive("perma_cc").location, len(perma.posts)) == (FIRST_LINK, 1)


def test_a_crash_after_the_request_never_makes_a_second_perma_link(queue, archive, perma, monkeypatch):
    submit = PermaCc.submit
    queue.place([Order("perma_cc", PAGE, "first")])
    with monkeypatch.context() as patch:
        patch.setattr(PermaCc, "submit", lambda self, url: submit(self, url) and 1 / 0)
        with pytest.raises(ZeroDivisionError):
            queue.advance(60)
    assert (archive("perma_cc").location, len(perma.posts)) == (FIRST_LINK, 1)


def test_a_request_that_made_no_link_is_sent_again(archive, perma):
    archive("perma_cc", f"{PAGE}&longer")
    perma.on_create = [Response("", 502), Response("", 429)]
    assert archive("perma_cc").location == "https://perma.cc/AB12-0002"


def test_workers_side_by_side_share_the_jobs(queue, perma):
    queue.place([Order("perma_cc", f"{PAGE}#{number}", "first") for number in range(6)])
    with ThreadPoolExecutor() as pool:
        list(pool.map(queue.advance, [60] * 4))
    assert len(perma.posts) == 6


@pytest.mark.parametrize("variable", ["ARTSDATA_PERMA_CC_KEY", "ARTSDATA_ARCHIVE_ORG_SECRET_KEY"])
def test_a_refused_key_is_named_by_its_variable(archive, monkeypatch, variable):
    monkeypatch.setenv(variable, "wrong")
    assert variable in archive("perma_cc" if "PERMA" in variable else "archive_org").error.message


def test_no_key_reaches_the_store(store, archive, wayback, perma, monkeypatch):
    wayback.on_save = [refusal("blocked", f"Blocked for {SECRET_KEY}")]
    monkeypatch.setenv("ARTSDATA_PERMA_CC_KEY", f"{PERMA_KEY}\nsecond line")
    assert archive("archive_org").error
    assert archive("perma_cc").error
    assert not any(key in str(store.entries()) for key in (SECRET_KEY, PERMA_KEY))


@pytest.mark.parametrize(
    ("archiver", "url", "code"),
    [
        ("video", PAGE, Code.ARCHIVER_NOT_FOUND),
        ("perma_cc", PAGE, Code.ARCHIVER_MISSING_KEY),
        ("archive_org", "https://www.skipped.example/", Code.ARCHIVER_HOST_SKIPPED),
        ("archive_org", "https://web.archive.org/web/1/a", Code.ARCHIVER_UNSUPPORTED),
        ("archive_org", "https://me:secret@venue.example/", Code.ARCHIVER_UNSUPPORTED),
        ("archive_org", "http://10.0.0.5/gala", Code.ARCHIVER_UNSUPPORTED),
        ("archive_org", "http://intranet/gala", Code.ARCHIVER_UNSUPPORTED),
        ("archive_org", "https://notskipped.example/", None),
    ],
)
def test_urls_that_are_never_sent(monkeypatch, archiver, url, code):
    monkeypatch.setenv("ARTSDATA_ARCHIVE_ORG_URL", "https://archive.example")  # Judged by its spelling; never called.
    monkeypatch.setenv("ARTSDATA_ARCHIVER_SKIP_HOSTS", "other.example, Skipped.example")
    monkeypatch.delenv("ARTSDATA_PERMA_CC_KEY")
    problem = objection(archiver, url)
    assert (problem and problem.code) == code


def test_a_pause_may_be_asked_for_by_its_end(store, queue, perma, clock):
    perma.on_create = [Response("", 429, headers={"Retry-After": formatdate(clock() + 7200, usegmt=True)})]
    queue.place([order := Order("perma_cc", PAGE, "first")])
    queue.advance(60)
    assert round((JOBS.get(store, "venue", order.key).due - clock()) / 3600) == 2
