"""From the URL as typed to the page that it stands for."""

import re
from dataclasses import dataclass
from urllib.parse import parse_qs, unquote

import ada_url

from artsdata_assets.compare.urls import is_home_page, url_key
from artsdata_assets.fetch import Fetcher, FetchError
from artsdata_assets.fetch.errors import Cause
from artsdata_assets.fetch.pace import TimeBudget
from artsdata_assets.fetch.policy import MAX_PAGE_BYTES
from artsdata_assets.fetch.request import Request
from artsdata_assets.fetch.urls import normalized_url, site_name
from artsdata_assets.link_previews.codes import Code, Problem, RefusalError
from artsdata_assets.link_previews.page import LinkedPage
from artsdata_assets.links.providers import FILE
from artsdata_assets.links.registry import is_gate, recognise

MAX_URL_LENGTH = 4096
MAX_FILE_BYTES = 500_000
"""Enough to tell a file from a page that is named like one."""
SECOND_LOOK_SECONDS = 8
SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:(?!\d)", re.IGNORECASE)
LOGIN_URL = re.compile(r"log.?in|sign.?in|conne|challenge|checkpoint|account|auth|sso", re.IGNORECASE)
LOGIN_TITLE = re.compile(r"\b(?:log ?in|sign ?in|connexion|se connecter|connectez-vous)\b")
CONSENT_TITLE = re.compile(r"before you continue|avant de continuer|avant d'accéder à|cookie consent")
VARIANT = re.compile(r"amp|print|index\.\w+")
ID_PARAMETER = re.compile(r"id$|^(?:p|e|no|num|event|show|spectacle|evenement|slug)$", re.IGNORECASE)

LOGIN = Problem(Code.LOGIN_REQUIRED, "The site asks for a login before it shows this page.")
DEAD_END = Problem(Code.DEAD_END, "The site shows a consent page, or its home page, in place of this one.")


@dataclass(frozen=True)
class Unread:
    """A link whose page could not be read."""

    url: str
    """The last URL reached. For a short link, that may be the video's, which still tells its provider."""
    problem: Problem


def clean_url(typed: str) -> str:
    """Returns the spelling under which a link is fetched and cached, with no password or tracking parameter."""
    if len(typed) > MAX_URL_LENGTH:
        raise RefusalError(Code.INVALID_VALUE, f"The URL is over the limit of {MAX_URL_LENGTH} characters.")
    text = typed.strip().strip("<>")
    if re.match(r"https?%3A", text, re.IGNORECASE):
        text = unquote(text)
    if not SCHEME.match(text) and re.match(r"[^/]*[.:]", text := text.removeprefix("//")):
        text = f"http://{text}"
    url = normalized_url(text)
    if url is None:
        raise RefusalError(Code.INVALID_VALUE, "The URL is not a valid http or https address.")
    return recognise(url).url


async def settle(url: str, fetcher: Fetcher) -> LinkedPage | Unread:
    """Returns the page at the end of the redirects or, if it is the same page, the one at its canonical URL."""
    page = await _read(url, fetcher)
    if isinstance(page, LinkedPage) and page.forward:
        if is_gate(page.forward):
            return Unread(page.url, _problem_at_gate(page.forward))
        page = await _read(page.forward, fetcher)
    if isinstance(page, Unread):
        return page
    if better := _better_url(page):
        twin = await _read(better, fetcher, TimeBudget(SECOND_LOOK_SECONDS))
        # The twin's own content is used, so that no page can speak for another.
        if isinstance(twin, LinkedPage) and twin.gist == page.gist:
            return twin
    return page


def problem_of(error: FetchError) -> Problem:
    if error.gone:
        return Problem(Code.NOT_FOUND, str(error))
    if error.http_status == 401:
        return LOGIN
    return Problem({Cause.UNSAFE: Code.UNSAFE, Cause.TIMEOUT: Code.TIMEOUT}.get(error.cause, Code.UNKNOWN), str(error))


async def _read(url: str, fetcher: Fetcher, budget: TimeBudget | None = None) -> LinkedPage | Unread:
    steps = [url]

    def follow(step: str) -> bool:
        steps.append(normalized_url(step) or step)
        return is_gate(url) or not is_gate(step)

    limit = MAX_FILE_BYTES if recognise(url).provider is FILE else MAX_PAGE_BYTES
    try:
        reply = await fetcher.send(Request(url, max_bytes=limit, truncate=True, follow=follow), budget)
        reply.raise_for_status()
        page = LinkedPage(reply)
    except FetchError as error:
        if error.cause is Cause.NOT_FOLLOWED:
            return Unread(steps[-2], _problem_at_gate(steps[-1]))
        return Unread(steps[-1], problem_of(error))
    wall = DEAD_END if _fell_back_home(url, page.url) else _wall(page)
    return Unread(url, wall) if wall else page


def _problem_at_gate(url: str) -> Problem:
    return LOGIN if LOGIN_URL.search(url.partition("?")[0]) else DEAD_END


def _fell_back_home(asked: str, reached: str) -> bool:
    """Returns True if a deep URL led to the home page, as when a show is over. /tickets may be a shortcut."""
    is_deep = "/" in ada_url.URL(asked).pathname.strip("/")
    return is_deep and site_name(asked) == site_name(reached) and _is_home(reached) and not _is_home(asked)


def _is_home(url: str) -> bool:
    return is_home_page(url_key(url))


def _wall(page: LinkedPage) -> Problem | None:
    """Returns the problem if a login or consent page is served at the URL itself."""
    if page.schema:
        return None
    title = page.says("title").lower().replace("’", "'")
    if CONSENT_TITLE.match(title) and page.tree.css_first("form"):
        return DEAD_END
    if any(re.search(pattern, title) for pattern in recognise(page.url).provider.walls):
        return LOGIN
    return LOGIN if LOGIN_TITLE.search(title) and page.tree.css_first('input[type="password" i]') else None


def _better_url(page: LinkedPage) -> str | None:
    """Returns the page's canonical URL or its https one, if that differs from the one fetched."""
    known = recognise(page.url)
    claims = [recognise(claim).url for claim in page.canonicals] if known.provider.trusts_canonical else []
    best = ada_url.URL(next((claim for claim in claims if _is_plausible(claim, known.url)), known.url))
    if not best.port:
        best.protocol = "https:"
    return best.href if best.href != known.url else None


def _is_plausible(claim: str, url: str) -> bool:
    """Returns False if a canonical claim names the home page or a listing, as many sites do on every page."""
    if site_name(claim) != site_name(url) or is_gate(claim):
        return False
    if _is_home(claim):
        return _is_home(url)
    claimed, actual = ada_url.URL(claim), ada_url.URL(url)
    folder, path = claimed.pathname.rstrip("/") + "/", actual.pathname.rstrip("/") + "/"
    if folder == path:
        dropped = parse_qs(actual.search[1:]).keys() - parse_qs(claimed.search[1:]).keys()
        return not any(ID_PARAMETER.search(name) for name in dropped)
    if path.startswith(folder) and not claimed.search:
        return bool(VARIANT.fullmatch(path.removeprefix(folder).rstrip("/")))
    return True
