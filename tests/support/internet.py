"""A stand-in for every host that a test did not start, so that no URL can lead out of the machine."""

from contextlib import contextmanager
from dataclasses import replace

import pytest

from artsdata_assets.demo.server import LoopbackServer
from artsdata_assets.fetch import Policy
from artsdata_assets.fetch.transport import Transport
from artsdata_assets.fetch.urls import origin


class Internet(LoopbackServer):
    """Its routes are whole URLs: `internet.routes["https://venue.example/show"] = ...`."""

    def respond(self, request):
        return super().respond(replace(request, path=request.path[1:]))

    @property
    def visited(self):
        return [request.path for request in self.requests]


@contextmanager
def stand_in_internet(monkeypatch, *direct):
    """A fetcher reaches the `direct` servers through its real guard. Any other URL comes here instead."""
    exchange = Transport.exchange

    async def relay(transport, request):
        if origin(request.url) in [server.origin for server in direct]:
            return await exchange(transport, request)
        detour = Transport(Policy(trusted=[internet.origin]))
        try:
            reply = await exchange(detour, replace(request, url=internet.url(f"/{request.url}")))
        finally:
            await detour.close()
        return replace(reply, url=request.url)

    with Internet() as internet:
        monkeypatch.setattr(Transport, "exchange", relay)
        yield internet


@pytest.fixture(autouse=True)
def internet(monkeypatch, site, elsewhere):
    with stand_in_internet(monkeypatch, site, elsewhere) as internet:
        yield internet
