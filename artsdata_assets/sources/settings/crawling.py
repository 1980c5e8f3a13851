"""Which pages are fetched, and how."""

import base64
import re
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any

import ada_url
from pydantic import AfterValidator, BeforeValidator, Field, NonNegativeInt, PositiveInt, ValidationInfo

from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.settings.extraction import compile_css, compile_xpath
from artsdata_assets.sources.settings.fields import (
    VARIABLE,
    CommaSeparated,
    Expandable,
    Secret,
    Settings,
    find_file,
    has_credentials,
    is_web_url,
    switch_of,
)

if TYPE_CHECKING:
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from lxml.etree import XPath

PEM_BODY = re.compile(r"-----BEGIN PRIVATE KEY-----([^-]+)-----END PRIVATE KEY-----")
SPIDER_PAGES = 25_000
SPIDER_QUEUE = 3750
SPIDER_TERMS = """sitemap calendar calendrier event events evenement evenements spectacle spectacles exposition season
    members performance performances programmation programme ticket tickets billet billets designer entertainment
    divertissement agenda concert concerts saison show shows whats-on affiche activite activites"""
SPIDER_EXCLUSIONS = """timestamp feed login signup register logout cart checkout track account admin wp-admin wp-login
    wp-json add-to-cart replytocom panier .pdf .doc .docx .xls .xlsx .ppt .pptx .zip .rar .ico .svg .png .jpg .jpeg .gif
    .bmp .tiff .webp .avif .mp3 .wav .aac .ogg .mp4 .mov .avi .wmv .mkv .webm .rss .css .js"""


def compile_selector(selector: str) -> "XPath":
    return compile_xpath(selector) if selector.startswith(("/", "./", "(")) else compile_css(selector)


def read_key(pem: str) -> "Ed25519PrivateKey":
    """Returns the key in a PEM text, even if a variable has lost its line ends or spells them `\\n`."""
    from cryptography.exceptions import UnsupportedAlgorithm
    from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey
    from cryptography.hazmat.primitives.serialization import load_der_private_key

    body = PEM_BODY.search(pem.replace("\\r", "").replace("\\n", ""))
    with suppress(ValueError, TypeError, UnsupportedAlgorithm):
        if body and isinstance(key := load_der_private_key(base64.b64decode(body[1]), None), Ed25519PrivateKey):
            return key
    raise ValueError("this is not an unencrypted Ed25519 private key in PEM form; `artsdata bot-key` makes one")


def _key(pem: Secret | None) -> Secret | None:
    if pem and not pem.unset_variables():
        read_key(pem.reveal())
    return pem


def _selector(text: str) -> str:
    compile_selector(text.strip())
    return text.strip()


def _first_page_number(value: Any) -> Any:
    word = str(value).strip().lower()
    if word == "none" or switch_of(word) is not None:
        return 1 if switch_of(word) else None
    if not word.isdecimal():
        raise ValueError(f'"{value}" must be true, false or the number of the first page')
    return int(word)


def _check_page_url(url: str, shown: str) -> None:
    if not is_web_url(url):
        raise ValueError(f'"{shown}" is not a web address: it must start with http:// or https://')
    if has_credentials(url):
        raise ValueError("a page's address is published, so it cannot hold a password: sign in with `cookies` instead")


def _page_urls(urls: list[str]) -> list[str]:
    """Checks each URL. What a variable holds is checked only when it is read, as this machine may not have it."""
    for url in urls:
        if not VARIABLE.match(url):
            _check_page_url(VARIABLE.sub("1", url), url)
    return urls


def revealed_url(written: str) -> str:
    """Returns a `page-url` with the values of its variables. Give it only to the fetcher."""
    url = Expandable(written).reveal().strip()
    try:
        _check_page_url(url, written)
    except ValueError as error:
        raise SettingsError(f"page-url: {error}.") from None
    return url


def _host(text: str) -> str:
    url = text if "://" in text else f"https://{text}"
    if not is_web_url(url):
        raise ValueError(f'"{text}" is not a host name, such as tickets.venue.example')
    return ada_url.URL(url).host


def agent_url(text: str) -> str:
    url = text.strip('"')
    if not (is_web_url(url) and re.fullmatch(r"https://[!#-\[\]-~]+", url)):
        raise ValueError(f'"{text}" must be the https address of the site that serves your key directory')
    return url


def _header(text: Expandable | None) -> Expandable | None:
    if text and not re.fullmatch(r"[ -~]+", text):
        raise ValueError("a User-Agent is one line of ASCII text, without accents")
    return text


def _secret_file(name: str, info: ValidationInfo) -> str:
    """Returns the file's path, never its text. A worker that lacks the file says so when it starts to crawl."""
    if re.search(r"[\t\n=]", name):
        raise ValueError("give the path of a cookies.txt file, not the cookies themselves")
    path = find_file(name, info)
    return str(path.absolute()) if path else name


Selector = Annotated[str, AfterValidator(_selector)]
Words = Annotated[list[str], CommaSeparated]


class CrawlSettings(Settings):
    page_url: Annotated[list[str], CommaSeparated, AfterValidator(_page_urls)] = []
    """The listings, the spider's start pages, or the entity pages themselves. Each may hold `${NAME}`."""
    entity_identifier: Selector | None = None
    """CSS or XPath for the links to entity pages, or `loc` for a sitemap. Without it, the spider runs."""
    urls_are_entities: bool = False
    """Each `page-url` is itself an entity page or a calendar feed."""
    is_paginated: Annotated[int | None, BeforeValidator(_first_page_number)] = None
    """The first number to append to each listing's URL; `true` is 1."""
    offset: PositiveInt = 1
    """The step between page numbers."""
    next_page: Selector | None = None
    """CSS or XPath for the link to the next page, or for the load-more button."""
    max_listing_pages: PositiveInt = 2000
    """The most pages, or presses of the button, for one listing."""
    allowed_hosts: Annotated[list[Annotated[str, AfterValidator(_host)]], CommaSeparated] = []
    """Other hosts that count as part of the site, for the spider and for redirects."""
    public_only: bool = False
    """Even `page-url` may not lead to a private address, unless `ARTSDATA_ALLOW_PRIVATE` names it. The desk sets it."""

    headless: bool = False
    """Render entity pages, and the spider's pages, in Chromium."""
    fetch_urls_headlessly: bool = False
    """Render listings in Chromium."""
    render_when_needed: bool = True
    """Render a page that is empty until scripts run, if Chromium is installed and its sandbox starts."""

    custom_user_agent: Annotated[Expandable | None, AfterValidator(_header)] = None
    """The whole User-Agent header."""
    cookies: Annotated[str, AfterValidator(_secret_file)] | None = None
    """The path of a Netscape cookies.txt."""
    cloudflare_private_key: Annotated[Secret | None, AfterValidator(_key)] = None
    """An Ed25519 key in PEM form, which signs the requests to the source's hosts."""
    signature_agent: Annotated[str, AfterValidator(agent_url)] = "https://kg.artsdata.ca"
    """The site that serves that key's directory."""

    delay: Annotated[float, Field(ge=0, le=3600)] = 0.5
    """Seconds between requests to a host. A longer Crawl-delay wins."""
    concurrency: Annotated[int, Field(ge=1, le=256)] = 4
    """Requests in flight to a host."""
    keep_days: Annotated[int, Field(ge=0, le=3650)] | None = None
    """How long a last good copy stands in: 14 days, or two scheduled crawls if that is longer."""
    max_pages: PositiveInt | None = None
    """The most pages to read: 25,000 for the spider, else no limit."""
    max_minutes: Annotated[float, Field(gt=0)] = 330
    """When to end a slow crawl, as a partial one. GitHub ends a job at 360."""

    max_depth: NonNegativeInt = 20
    """How many links away from a start page the spider goes. Paging is not counted."""
    max_queue: PositiveInt | None = None
    """The most URLs that wait for the spider: one and a half times its pages, and at least 3,750."""
    spider_terms: Words = Field(default_factory=SPIDER_TERMS.split)
    """Words of a URL that make the spider read it sooner."""
    spider_exclusions: Words = Field(default_factory=SPIDER_EXCLUSIONS.split)
    """Whole words of a path, parameter names and file extensions that the spider never follows."""

    @property
    def site(self) -> str | None:
        """The origin of the first `page-url`, unless it is in a variable that is not set."""
        written = Expandable(next(iter(self.page_url), ""))
        if stated := re.match(r"https?://[^/?#$]+(?=[/?#]|$)", written, re.IGNORECASE):
            return ada_url.URL(stated[0]).origin
        url = "" if written.unset_variables() else written.reveal().strip()
        return ada_url.URL(url).origin if is_web_url(url) else None

    def is_own_limit(self, key: str) -> bool:
        """Returns True for a limit that the source sets, rather than a guard that every source has."""
        names = ("max_queue", "max_pages") if key == "max-queue" else (key.replace("-", "_"),)
        return not self.model_fields_set.isdisjoint(names)

    @property
    def uses_spider(self) -> bool:
        return not (self.urls_are_entities or self.entity_identifier)

    @property
    def spider_pages(self) -> int:
        return self.max_pages or SPIDER_PAGES

    @property
    def spider_queue(self) -> int:
        return self.max_queue or max(SPIDER_QUEUE, self.spider_pages * 3 // 2)
