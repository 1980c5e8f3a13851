"""Tells whether two URLs name the same page."""

import re
from collections.abc import Iterable
from functools import lru_cache

TRACKING_PARAMETER = re.compile(
    r"(?:utm_\w+|mtm_\w+|pk_(?:campaign|kwd|keyword|source|medium|content|cid)|hsa_\w+|_hs(?:enc|mi)|__hs(?:tc|sc|fp)"
    r"|hsctatracking|mc_[ce]id|_gl|_ga|gad_\w+|[gw]braid|(?:fb|g|d|ms|tw|tt|y)clid|msclkid|gclsrc|srsltid|igshid"
    r"|li_fat_id|mkt_tok|phpsessid|jsessionid|cfid|cftoken)(?:=|$)",
    re.IGNORECASE,
)
SESSION_IN_PATH = re.compile(r";jsessionid=[^/;]*", re.IGNORECASE)
_ADDED_FRAGMENT = re.compile("[#-]genid$")
_HOME_PAGE = re.compile(
    r"[^/?]+(/[a-z]{2}([-_][a-z]{2})?)?(/(index|default|home|accueil)(\.\w+)?)?(\?(lang|hl)=[^&]*)?", re.IGNORECASE
)
_SCHEME = re.compile(r"^https?://(www\.)?")


def without_tracking(url: str) -> str:
    """Drops the fragment, and the parameters that name a campaign or a visitor rather than a page."""
    path, _, query = url.partition("#")[0].partition("?")
    path = SESSION_IN_PATH.sub("", path)
    kept = [pair for pair in query.split("&") if pair and not TRACKING_PARAMETER.match(pair)]
    return f"{path}?{'&'.join(kept)}" if kept else path


@lru_cache(maxsize=8192)
def url_key(url: str) -> str:
    """Returns a URL without its scheme, `www.`, final slash, fragment or campaign parameters.

    A source's id history holds hashes of these keys.
    """
    path, mark, query = _SCHEME.sub("", without_tracking(url)).partition("?")
    return path.rstrip("/") + mark + query


def id_apart_from(url: str) -> str:
    """Returns the id to publish for a thing whose `@id` is its `url`. Such ids are given out: it must never change."""
    return f"{url}-genid" if "#" in url else f"{url}#genid"


def stated_id(published_id: str) -> str:
    """Returns an id as the site states it, which undoes `id_apart_from`."""
    return _ADDED_FRAGMENT.sub("", published_id) if "#" in published_id else published_id


def host_of(url: str) -> str:
    return url_key(url).partition("/")[0].partition("?")[0]


def is_home_page(key: str) -> bool:
    """Returns whether a `url_key` is that of a site's home page, in any language."""
    return bool(_HOME_PAGE.fullmatch(key))


def is_in_domains(host: str, domains: Iterable[str]) -> bool:
    """Returns whether a host is one of these domains, or a subdomain of one."""
    return any(f".{host}".endswith(f".{domain}") for domain in domains)
