"""What a URL alone tells, according to the providers. Nothing here makes a request."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal
from urllib.parse import parse_qs, unquote

import ada_url

from artsdata_assets.compare.urls import without_tracking
from artsdata_assets.links.providers import PAGE, PROVIDERS, Provider
from artsdata_assets.sources.settings.fields import is_web_url

Kind = Literal["item", "profile"]

# Unlike developers.facebook.com or music.youtube.com, these hosts serve the same pages as the main one.
MIRROR = re.compile(r"(?:(?:www|m|mobile|mbasic|web|[a-z]{2}-[a-z]{2})\.)?")
# Login and consent pages, as sites of all sorts name them.
GATE_HOST = re.compile(r"(?:consent|guce|login|signin|accounts|auth|sso)\.")
GATE_PATH = re.compile(
    r"(?:/(?:[a-z]{2}(?:-[a-z]{2})?|accounts?|users?|auth|customer|compte))*"
    r"/(?:wp-login|log-?in|sign[-_]?in|connexion|se-connecter|(?:cookie-?)?consent)(?:\.\w+)?",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Recognised:
    url: str
    """In its usual spelling."""
    provider: Provider = PAGE
    kind: Kind = "item"
    external_id: str = ""
    username: str = ""


@lru_cache(maxsize=256)  # Every page of a site names its accounts.
def normalise_social(url: str) -> str:
    """Returns one spelling for a social profile or post. Any other text comes back unchanged."""
    if not is_web_url(url):
        return url
    known = recognise(url)
    return known.url if known.provider.host else url


def recognise(url: str) -> Recognised:
    """Returns the provider, kind and usual spelling of a valid web URL."""
    plain = without_tracking(url)
    for provider in _providers_of(ada_url.URL(plain)):
        if known := _match(provider, _respell(provider, ada_url.URL(plain))):
            return known
    return Recognised(plain)


def is_gate(url: str) -> bool:
    """Returns True for a login or consent page, which says nothing about the link that led to it."""
    parsed = ada_url.URL(url)
    if GATE_HOST.match(parsed.hostname) or GATE_PATH.fullmatch(_path(parsed)):
        return True
    return any(_is_ignored(provider, parsed) for provider in _providers_of(parsed))


def _providers_of(parsed: ada_url.URL) -> list[Provider]:
    return [provider for provider in PROVIDERS if provider.serves(parsed.host)]


def _respell(provider: Provider, parsed: ada_url.URL) -> ada_url.URL:
    if not provider.host:
        return parsed
    mirrors = (MIRROR.fullmatch(parsed.host.removesuffix(domain)) for domain in provider.domains)
    spellings = [parsed.host + _path(parsed)]
    if any(mirrors):
        spellings.append(provider.host + _path(parsed))
    rewritten = (
        match.expand(usual)
        for pattern, usual in provider.rewrites.items()
        for spelling in reversed(spellings)
        if (match := re.fullmatch(pattern, spelling))
    )
    place, _, added = next(rewritten, spellings[-1]).partition("?")
    kept = [pair for pair in parsed.search[1:].split("&") if pair.partition("=")[0] not in provider.removed]
    query = "&".join(filter(None, [added, *kept]))
    return ada_url.URL(f"https://{place}?{query}" if query else f"https://{place}")


def _match(provider: Provider, parsed: ada_url.URL) -> Recognised | None:
    if provider.host not in ("", parsed.host) or _is_ignored(provider, parsed):
        return None
    patterns: dict[Kind, tuple[str, ...]] = {"item": provider.items, "profile": provider.profiles}
    for kind in patterns:
        for pattern in patterns[kind]:
            if match := re.fullmatch(pattern, _path(parsed), re.I):
                parts = match.groupdict(default="")
                external_id = parts.get("id") or _id_parameter(provider, parsed)
                return Recognised(parsed.href, provider, kind, unquote(external_id), unquote(parts.get("user", "")))
    return None


def _id_parameter(provider: Provider, parsed: ada_url.URL) -> str:
    parameters = parse_qs(parsed.search[1:])
    return next((parameters[name][0] for name in provider.id_parameters if name in parameters), "")


def _is_ignored(provider: Provider, parsed: ada_url.URL) -> bool:
    patterns = provider.ignored if _id_parameter(provider, parsed) else provider.ignored + provider.need_id
    return any(re.fullmatch(pattern, _path(parsed), re.I) for pattern in patterns)


def _path(parsed: ada_url.URL) -> str:
    return "/" + "/".join(filter(None, parsed.pathname.split("/")))
