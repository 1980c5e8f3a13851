"""oEmbed: finding a link's endpoint, asking it, and cleaning the HTML that it returns."""

import re
from typing import Any
from urllib.parse import urlencode

import msgspec
import nh3
from selectolax.lexbor import LexborHTMLParser

from artsdata_assets.fetch import Fetcher, FetchError
from artsdata_assets.fetch.document import Document
from artsdata_assets.fetch.request import Request
from artsdata_assets.fetch.urls import resolve
from artsdata_assets.link_previews.model import Fields
from artsdata_assets.link_previews.page import LinkedPage, with_web_urls
from artsdata_assets.links.registry import Recognised

Embed = dict[str, str | int | float]

MAX_BYTES = 100_000
SANDBOX = "allow-scripts allow-same-origin allow-popups allow-presentation"
LINK_HEADER = re.compile(r"<([^<>]+)>[^<>]*\+oembed")


def endpoint_for(known: Recognised, page: LinkedPage | None) -> str | None:
    if known.provider.oembed:
        return f"{known.provider.oembed}?{urlencode({'url': known.url, 'format': 'json'})}"
    if page is None:
        return None
    header = LINK_HEADER.search(page.reply.headers.get("link", ""))
    return (
        page.url_of('link[type="application/json+oembed" i]')
        or page.url_of('link[type$="/xml+oembed" i]')
        or (resolve(page.url, header[1]) if header else None)
    )


async def fetch_embed(endpoint: str, fetcher: Fetcher) -> Embed:
    """Returns the endpoint's fields, or none if its reply is not oEmbed. Raises `FetchError`."""
    body = (await fetcher.get(endpoint, max_bytes=MAX_BYTES)).body.removeprefix(b"\xef\xbb\xbf").strip()
    try:
        found = _read_xml(endpoint, body) if body.startswith(b"<") else msgspec.json.decode(body, type=dict[str, Any])
    except (msgspec.MsgspecError, FetchError, UnicodeError, RecursionError):
        return {}
    embed: Embed = {name: value for name, value in found.items() if isinstance(value, str | int | float)}
    return embed if embed.keys() & {"type", "title", "html"} else {}


def embed_fields(embed: Embed, base: str) -> Fields:
    said = {name: str(value) for name, value in embed.items()}
    html = clean_html(said.get("html", ""))
    # A post on X has no title, and its text is only in its embed code.
    quotation = LexborHTMLParser(html.replace("<br>", " ")).css_first("blockquote > p")
    text = quotation.text() if quotation else ""
    fields = {
        "title": said.get("title") or text,
        "description": said.get("description") or said.get("summary") or text,
        "picture": said.get("url", "") if said.get("type") == "photo" else said.get("thumbnail_url", ""),
        "username": said.get("author_name", ""),
        "author_name": said.get("author_name", ""),
        "author_url": said.get("author_url", ""),
        "published_at": said.get("upload_date", ""),
        "html": html,
    }
    return with_web_urls(fields, base)


def clean_html(html: str) -> str:
    """Keeps quotations, links and sandboxed https frames. No script, style or handler survives."""

    def https_frames_only(tag: str, attribute: str, value: str) -> str | None:
        return value if attribute != "src" or value.startswith("https://") else None

    return nh3.clean(
        html,
        tags={"iframe", "blockquote", "p", "br", "a"},
        attributes={"iframe": {"src", "width", "height", "title", "allowfullscreen"}, "a": {"href"}},
        attribute_filter=https_frames_only,
        set_tag_attribute_values={"iframe": {"sandbox": SANDBOX}},
        url_schemes={"http", "https"},
    ).strip()


def frame_url(html: str) -> str | None:
    frame = LexborHTMLParser(html).css_first("iframe[src]")
    return resolve(frame.attributes["src"] or "", "") if frame else None


async def can_be_shown(html: str, fetcher: Fetcher) -> bool:
    """Returns False if the embed's frame refuses to be framed, and so would show as an empty box."""
    if "<iframe" not in html:
        return True
    try:
        reply = await fetcher.send(Request(frame_url(html) or "", method="HEAD"))
    except FetchError:
        return False
    return reply.headers.get("x-frame-options", "").strip().upper() not in ("DENY", "SAMEORIGIN")


def _read_xml(endpoint: str, body: bytes) -> dict[str, Any]:
    root = Document(endpoint, body, "text/xml").root
    return {child.tag: child.text for child in root if isinstance(child.tag, str)} if root.tag == "oembed" else {}
