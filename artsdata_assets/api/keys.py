"""API keys. Only a key's digest is stored, and only the name of the variable that holds its webhook's token."""

import math
import os
import re
import secrets
import time
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from artsdata_assets.digests import digest
from artsdata_assets.errors import SettingsError
from artsdata_assets.fetch.urls import origin, resolve
from artsdata_assets.store import Store, Table

WINDOW_SECONDS = 60


@dataclass(frozen=True)
class Webhook:
    url: str
    token_variable: str


@dataclass(frozen=True)
class Key:
    digest: str
    name: str
    rate: int
    """Requests a minute."""
    expires: datetime | None
    webhook: Webhook | None = None
    revoked: bool = False

    @property
    def id(self) -> str:
        return self.digest[:8]

    @property
    def scope(self) -> str:
        """Where its background work is stored."""
        return f"~api/{self.digest}"

    @property
    def state(self) -> str:
        if self.revoked:
            return "revoked"
        return "expired" if self.expires and self.expires <= datetime.now(UTC) else "active"


@dataclass(frozen=True)
class Usage:
    ends: float
    requests: int


KEYS = Table("api_key", Key)
USAGE = Table("api_usage", Usage)


def create_key(store: Store, name: str, *, rate: int, days: int | None, webhook: Webhook | None = None) -> str:
    """Returns the key itself, which cannot be had again."""
    token = secrets.token_hex(16)
    key = Key(digest(token.encode()), name, rate, _in(days), webhook)
    KEYS.put(store, key.digest, key)
    return token


def make_webhook(url: str | None, token_variable: str | None) -> Webhook | None:
    if not (url or token_variable):
        return None
    if not (url and token_variable):
        raise SettingsError("A webhook needs both --webhook-url and --webhook-token-variable.")
    resolved = resolve(url, "")
    if resolved is None or not resolved.startswith(f"{origin(resolved)}/"):
        raise SettingsError("--webhook-url must be an http or https address with no password, as it is stored.")
    # The value is not quoted back: it may be the token itself, given by mistake.
    if not (re.fullmatch(r"[A-Za-z_]\w*", token_variable) and os.environ.get(token_variable)):
        raise SettingsError("--webhook-token-variable must be the name of an environment variable that is set.")
    return Webhook(resolved, token_variable)


def all_keys(store: Store) -> list[Key]:
    return sorted(KEYS.everywhere(store).values(), key=lambda key: key.name)


def active_keys(store: Store) -> list[Key]:
    return [key for key in all_keys(store) if key.state == "active"]


def authenticate(store: Store, token: str) -> Key | None:
    key = KEYS.get(store, digest(token.strip().encode()))
    return key if key and key.state == "active" else None


def revoke_key(store: Store, reference: str) -> Key:
    return _change(store, replace(_find(store, reference), revoked=True))


def forget_revoked_work(store: Store) -> None:
    for key in all_keys(store):
        if key.revoked:
            for entry in store.entries(scope=key.scope):
                store.delete(entry.kind, entry.scope, entry.key)


def expire_key(store: Store, reference: str, days: int | None) -> Key:
    return _change(store, replace(_find(store, reference), expires=_in(days)))


def seconds_to_wait(store: Store, key: Key) -> int:
    """Counts one request, and returns 0 if the key is within its rate, which all servers on this store share."""
    now = time.time()

    def count(usage: Usage | None) -> Usage | None:
        if usage is None or usage.ends <= now:
            return Usage(now + WINDOW_SECONDS, 1)
        return Usage(usage.ends, usage.requests + 1) if usage.requests < key.rate else None

    if USAGE.update(store, key.digest, count):
        return 0
    usage = USAGE.get(store, key.digest)
    return max(math.ceil(usage.ends - now) if usage else 0, 1)


def _find(store: Store, reference: str) -> Key:
    """Finds a key by its id, its name, or the key itself, as when one has leaked."""
    as_token = digest(reference.encode(errors="replace"))
    found = [key for key in all_keys(store) if reference in (key.id, key.name) or key.digest == as_token]
    found = [key for key in found if not key.revoked] or found[:1]
    if len(found) != 1:
        how_many = "Several keys have that name" if found else "There is no such key"
        raise SettingsError(f"{how_many}. Give an id that `artsdata keys list` shows.")
    return found[0]


def _change(store: Store, key: Key) -> Key:
    KEYS.put(store, key.digest, key)
    return key


def _in(days: int | None) -> datetime | None:
    return None if days is None else datetime.now(UTC).replace(microsecond=0) + timedelta(days=days)
