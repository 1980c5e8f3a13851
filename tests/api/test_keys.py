import re

import pytest

from artsdata_assets.api import keys
from tests.support.command import artsdata


def create(*flags, name="partner"):
    return artsdata("keys", "create", name, *flags).out.strip()


def status(client, token):
    return client.get("/api/about", headers={"X-Pender-Token": token}).status_code


def test_no_key_no_fetch(stranger, internet):
    url = {"url": "https://venue.example/", "refresh": 1, "query": "ASK {}"}
    keyed = [(method, "/api/medias") for method in ("GET", "POST", "DELETE", "PURGE")]
    keyed += [("GET", f"/api/{name}") for name in ("medias.json", "about", "sources", "sources/venue", "sparql")]
    for headers in ({}, {"X-Pender-Token": ""}, {"X-Pender-Token": "0" * 32}):
        for method, path in [*keyed, ("POST", "/api/sparql")]:
            reply = stranger.request(method, path, params=url, headers=headers)
            assert (reply.status_code, reply.json()["data"]["code"]) == (401, 1)
        assert stranger.get("/api/medias.html", params=url, headers=headers).status_code == 401
    assert internet.requests == []


def test_a_keys_life(stranger):
    token = create()
    assert re.fullmatch("[0-9a-f]{32}", token)
    assert status(stranger, token) == 200
    steps = [("expire", "partner"), ("expire", "partner", "--never"), ("revoke", token), ("expire", token, "--days", 9)]
    seen = [(artsdata("keys", *step).out.split()[9], status(stranger, token)) for step in steps]
    assert seen == [("expired", 401), ("active", 200), ("revoked", 401), ("revoked", 401)]


def test_neither_a_key_nor_a_signing_token_is_stored_or_listed(store, monkeypatch):
    monkeypatch.setenv("HOOK_TOKEN", "signing-token")
    token = create("--webhook-url", "https://app.example/hook", "--webhook-token-variable", "HOOK_TOKEN", name="[b]app")
    listed = artsdata("keys", "list").out
    assert re.search(r"\[b\]app +active .* https://app.example/hook", listed)
    assert not any(secret in listed + str(store.entries()) for secret in (token, "signing-token"))


@pytest.mark.parametrize(
    "flags",
    [
        ["--webhook-url", "https://app.example/"],
        ["--webhook-url", "https://app.example/", "--webhook-token-variable", "the_secret_itself"],
        ["--webhook-url", "https://me:secret@app.example/", "--webhook-token-variable", "PATH"],
        ["--webhook-url", "app.example", "--webhook-token-variable", "PATH"],
    ],
)
def test_a_faulty_webhook_makes_no_key(store, flags):
    assert "secret" not in artsdata("keys", "create", "partner", *flags, code=2).err
    assert keys.all_keys(store) == []


def test_an_ambiguous_or_unknown_key_is_not_touched(store):
    create(), create()
    assert "Several" in artsdata("keys", "revoke", "partner", code=2).err
    assert "no such key" in artsdata("keys", "revoke", "other", code=2).err
    artsdata("keys", "revoke", keys.all_keys(store)[0].id)
    assert [key.state for key in keys.all_keys(store)] == ["revoked", "active"]


def test_each_key_has_its_own_rate(store, stranger):
    slow, other = create("--rate", 2), create()
    assert [status(stranger, token) for token in (slow, slow, slow, other)] == [200, 200, 429, 200]
    reply = stranger.get("/api/about", headers={"X-Pender-Token": slow})
    assert reply.json()["data"] == {"code": 11, "message": reply.headers["Retry-After"]}
    keys.USAGE.put(store, keys.authenticate(store, slow).digest, keys.Usage(ends=0, requests=2))
    assert status(stranger, slow) == 200


def test_mistakes_in_the_servers_flags(site):
    assert "Cannot listen" in artsdata("serve", "--port", site.server_port, code=2).err
    for flag, value in {"--allow-private": "10.0.0.0/8", "--token-header": "a b", "--cookies": "none.txt"}.items():
        assert flag[2:] in artsdata("serve", "--port", site.server_port, flag, value, code=2).err
