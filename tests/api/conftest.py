import socket
import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest
import uvicorn

from artsdata_assets.api.app import create_app
from artsdata_assets.api.keys import Webhook, create_key
from artsdata_assets.api.service import Service
from artsdata_assets.api.worker import Worker
from tests.support.archives import clock, perma, wayback  # noqa: F401
from tests.support.internet import internet  # noqa: F401
from tests.support.programs import wait_until


@pytest.fixture
def service(store, site):
    return Service(store, allowed=(site.origin,))


@pytest.fixture
def token(store, site, monkeypatch):
    """Of a key whose webhook is the site's `/hook`."""
    monkeypatch.setenv("HOOK_TOKEN", "signing-token")
    site.routes["/hook"] = "Thanks"
    return create_key(store, "partner", rate=10_000, days=1, webhook=Webhook(site.url("/hook"), "HOOK_TOKEN"))


@contextmanager
def _serving(service, headers):
    # Without the lifespan, nothing happens in the background until a test turns the worker.
    server = uvicorn.Server(uvicorn.Config(create_app(service), lifespan="off", log_config=None, access_log=False))
    with socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            wait_until(lambda: server.started, pause=0.01)
            origin = f"http://127.0.0.1:{listener.getsockname()[1]}"
            with httpx.Client(base_url=origin, headers=headers, timeout=120, verify=False, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture
def connect(internet):  # noqa: F811
    """Starts a server, and returns a client of it."""
    with ExitStack() as stack:
        yield lambda service, headers=None: stack.enter_context(_serving(service, headers))


@pytest.fixture
def client(connect, service, token):
    return connect(service, {"X-Pender-Token": token})


@pytest.fixture
def stranger(connect, service):
    return connect(service)


@pytest.fixture
def work(service, clock):  # noqa: F811
    """Lets some seconds pass, then gives each lane of a newly started worker one turn."""

    def turn(after=0):
        clock.skip(after)
        worker = Worker(service, clock)
        worker.parse_links()
        worker.archive_links()
        worker.call_webhooks()

    return turn
