"""Calls to a key's webhook, signed as Pender signs them."""

import hmac
import logging
import os
from typing import Any

import msgspec

from artsdata_assets.api.backlog import Backlog
from artsdata_assets.api.keys import Key
from artsdata_assets.api.service import Service
from artsdata_assets.fetch import FetchError, Policy
from artsdata_assets.fetch.fetcher import fetch_once
from artsdata_assets.fetch.request import Request

TIMEOUT_SECONDS = 15
DELIVERIES = Backlog("api_delivery")

logger = logging.getLogger(__name__)


def announce(service: Service, key: Key, type: str, url: str, data: dict[str, Any]) -> None:
    """Queues a call to the key's webhook. The body is flat, so `url` and `type` replace a link's own."""
    if key.webhook:
        DELIVERIES.add(service.store, key.scope, msgspec.json.encode(data | {"url": url, "type": type}).decode())


def deliver(service: Service, key: Key, body: str) -> bool:
    """Calls the key's webhook, and returns False if the call should be tried again."""
    if key.webhook is None:
        return True
    token = os.environ.get(key.webhook.token_variable)
    if not token:
        logger.warning("The webhook of key %s waits for the variable %s.", key.id, key.webhook.token_variable)
        return False
    signature = hmac.new(token.encode(), body.encode(), "sha1").hexdigest()
    headers = {"Content-Type": "text/json", "X-Signature": f"sha1={signature}"}
    request = Request(key.webhook.url, "POST", headers, body.encode(), 1000, truncate=True, follow=lambda url: False)
    try:
        fetch_once(request, Policy(trusted=service.allowed, timeout=TIMEOUT_SECONDS)).raise_for_status()
    except FetchError as error:
        logger.warning("The webhook of key %s failed: %s", key.id, error)
        return False
    return True
