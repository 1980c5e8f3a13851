"""Stand-ins for Archive.org and Perma.cc, which reply as their documentation and source say."""

import json
import time
from urllib.parse import parse_qs, urlsplit

import pytest

from artsdata_assets.demo.server import LoopbackServer, Response

ACCESS_KEY, SECRET_KEY, PERMA_KEY = "access-5f1d", "secret-93ab", "perma-77c2"


class Clock:
    """The real time, plus what a test skips."""

    skipped = 0

    def __call__(self):
        return time.time() + self.skipped

    def skip(self, seconds):
        self.skipped += seconds


def refusal(name, message="The capture was refused."):
    """Save Page Now sends these with status 200."""
    return Response.json({"status": "error", "status_ext": f"error:{name}", "message": message})


def account_refusal(reason):
    """Perma.cc's form for all that stops an account from making links."""
    return Response.json({"error": [f"Perma can't create this link. {reason}"]}, 400)


class _StandIn(LoopbackServer):
    @property
    def posts(self):
        return [request for request in self.requests if request.method == "POST"]


class ArchiveOrgStandIn(_StandIn):
    """Replies put in `on_save` and `on_status` are given first, once each."""

    TIMESTAMP = "20440512193000"
    CAPTURES_PER_MINUTE = 7

    def __init__(self, monkeypatch, clock=time.time):
        super().__init__()
        self._clock, self._starts, self._cached_users = clock, [], {}
        self.on_save, self.on_status, self.captures = [], [], []
        self.user = {"available": 12, "processing": 0, "daily_captures": 0, "daily_captures_limit": 100_000}
        self.closest = None
        self.routes = {
            "/save": self._save,
            "/save/status/user*": self._user,
            "/save/status/*": self._status,
            "/wayback/available*": self._available,
        }
        monkeypatch.setenv("ARTSDATA_ARCHIVE_ORG_URL", self.origin)
        monkeypatch.setenv("ARTSDATA_ARCHIVE_ORG_ACCESS_KEY", ACCESS_KEY)
        monkeypatch.setenv("ARTSDATA_ARCHIVE_ORG_SECRET_KEY", SECRET_KEY)

    @classmethod
    def copy_of(cls, url):
        return f"https://web.archive.org/web/{cls.TIMESTAMP}/{url}"

    def _user(self, request):
        """The same URL gets the same figures again, as from the service's cache."""
        return self._cached_users.setdefault(request.path, Response.json(self.user))

    def _save(self, request):
        if request.headers["Authorization"] != f"LOW {ACCESS_KEY}:{SECRET_KEY}":
            return Response.json({"message": "You need to be logged in to use Save Page Now."}, 401)
        if self.on_save:
            return self.on_save.pop(0)
        if sum(start > self._clock() - 60 for start in self._starts) >= self.CAPTURES_PER_MINUTE:
            return refusal("user-session-limit")
        self._starts.append(self._clock())
        self.captures.append(url := parse_qs(request.body.decode())["url"][0])
        return Response.json({"url": url, "job_id": f"spn2-{len(self.captures)}"})

    def _status(self, request):
        if self.on_status:
            return self.on_status.pop(0)
        url = self.captures[int(request.path.rpartition("-")[2]) - 1]
        return Response.json({"status": "success", "timestamp": self.TIMESTAMP, "original_url": url})

    def _available(self, request):
        closest = {"closest": {"available": True, "status": "200", "timestamp": self.closest}}
        return Response.json({"archived_snapshots": closest if self.closest else {}})


class PermaStandIn(_StandIn):
    """`on_create` replaces a creation, `after_create` only its reply, and `on_status` and `on_list` theirs."""

    def __init__(self, monkeypatch):
        super().__init__()
        self.on_create, self.after_create, self.on_status, self.on_list, self.links = [], [], [], [], []
        self.quota = 10
        self.routes = {"/v1/archives/": self._create, "/v1/archives/?*": self._list, "/v1/capture_jobs/*": self._status}
        monkeypatch.setenv("ARTSDATA_PERMA_CC_URL", self.origin)
        monkeypatch.setenv("ARTSDATA_PERMA_CC_KEY", PERMA_KEY)

    def _create(self, request):
        if request.headers["Authorization"] != f"ApiKey {PERMA_KEY}":
            return Response.json({"detail": "Invalid token."}, 401)
        if self.on_create:
            return self.on_create.pop(0)
        if len(self.links) >= self.quota:
            return account_refusal("You've reached your usage limit.")
        self.links.append(json.loads(request.body) | {"guid": f"AB12-{len(self.links) + 1:04}", "captures": []})
        return self.after_create.pop(0) if self.after_create else Response.json(self.links[-1], 201)

    def _list(self, request):
        part = parse_qs(urlsplit(request.path).query)["url"][0]
        found = [link for link in reversed(self.links) if part in link["url"]]
        return self.on_list.pop(0) if self.on_list else Response.json({"meta": {}, "objects": found})

    def _status(self, request):
        return self.on_status.pop(0) if self.on_status else Response.json({"status": "completed"})


@pytest.fixture(autouse=True)
def wayback(monkeypatch, clock):
    with ArchiveOrgStandIn(monkeypatch, clock) as server:
        yield server


@pytest.fixture(autouse=True)
def perma(monkeypatch):
    with PermaStandIn(monkeypatch) as server:
        yield server


@pytest.fixture
def clock():
    return Clock()
