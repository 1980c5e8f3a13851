"""A link's fields: schema.org markup first, then oEmbed, OpenGraph, Twitter cards and plain HTML."""

from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any
from urllib.parse import unquote

import ada_url
import msgspec

from artsdata_assets.fetch import Fetcher, FetchError
from artsdata_assets.fetch.urls import origin
from artsdata_assets.link_previews import oembed
from artsdata_assets.link_previews.canonical_url import problem_of, settle
from artsdata_assets.link_previews.codes import Code, Problem, RefusalError
from artsdata_assets.link_previews.model import Fields, Link
from artsdata_assets.link_previews.page import LinkedPage
from artsdata_assets.links.providers import FILE, PAGE
from artsdata_assets.links.registry import Recognised, recognise
from artsdata_assets.repairs.text import decode_entities

TEXTS = ("title", "description", "username", "author_name")
MAX_TEXT_LENGTH = 5000
MAX_RAW_BYTES = 200_000
"""For each list under `raw`, so that a link fits in one entry of the store."""


async def parse_link(url: str, fetcher: Fetcher) -> Link:
    """Fetches a URL from `clean_url`, and returns its fields."""
    found = await settle(url, fetcher)
    page, problem = (found, None) if isinstance(found, LinkedPage) else (None, found.problem)
    if problem and problem.code is Code.UNSAFE:
        raise RefusalError(problem.code, problem.message)
    known = _identify(page) if page else recognise(found.url)
    try:
        endpoint = oembed.endpoint_for(known, page)
        embed = await oembed.fetch_embed(endpoint, fetcher) if endpoint else {}
    except FetchError as error:
        embed = {}
        problem = problem or _failure_of_shell(known, page, error)
    embedded = oembed.embed_fields(embed, known.url)
    if not known.provider.oembed and not await oembed.can_be_shown(embedded["html"], fetcher):
        embedded["html"] = ""
    # A provider's endpoint still answers when its page is behind a wall.
    return _link(known, page, _best_fields(known, page, embedded), embed, None if embed else problem)


def _identify(page: LinkedPage) -> Recognised:
    """Returns the page's provider. The media type has the last word on whether it is a file."""
    known = recognise(page.url)
    if known.provider in (FILE, PAGE):
        return Recognised(known.url, PAGE if page.is_html else FILE)
    return known


def _failure_of_shell(known: Recognised, page: LinkedPage | None, error: FetchError) -> Problem | None:
    """Returns the endpoint's error if the page is the empty shell that providers serve for what is gone or private."""
    is_shell = known.provider.oembed and page and not (page.schema or page.open_graph["title"])
    return problem_of(error) if is_shell else None


def _best_fields(known: Recognised, page: LinkedPage | None, embedded: Fields) -> Fields:
    layers = [page.schema, embedded, page.open_graph, page.twitter_card, page.plain] if page else [embedded]
    if page and not page.is_html:
        name = unquote(ada_url.URL(known.url).pathname.rpartition("/")[2])
        layers.append({"title": name, "picture": known.url if page.reply.content_type.startswith("image/") else ""})
    fields: Fields = {}
    for layer in [{"username": known.username}, *layers]:
        for name, value in layer.items():
            if text := _tidy(name, value):
                fields.setdefault(name, text)
    return fields


def _tidy(name: str, value: str) -> str:
    if name in TEXTS:
        # WordPress leaves entities in its oEmbed titles, and many themes escape their tags twice.
        return " ".join(decode_entities.apply(value).split())[:MAX_TEXT_LENGTH]
    # A URL that was cut short would lead somewhere else.
    return value if name == "html" or len(value) <= MAX_TEXT_LENGTH else ""


def _link(known: Recognised, page: LinkedPage | None, said: Fields, embed: oembed.Embed, error: Problem | None) -> Link:
    defaults = {
        "title": known.url,
        "description": (said.get("title") if embed else None) or known.url,
        "favicon": f"{origin(known.url)}/favicon.ico",
        "author_name": said.get("username") or said.get("title", ""),
        "author_url": known.url if known.kind == "profile" else origin(known.url),
        "author_picture": said.get("picture", ""),
    }
    fields: dict[str, Any] = defaults | said
    return Link(
        **fields,
        url=known.url,
        provider=known.provider.name,
        type=known.kind,
        external_id=known.external_id or (known.username if known.kind == "profile" else ""),
        parsed_at=datetime.now(UTC).replace(microsecond=0),
        raw={
            "metatags": _those_that_fit(page.metatags if page else []),
            "json+ld": _those_that_fit(b.data for b in page.markup.blocks if b.syntax == "JSON-LD") if page else [],
            "oembed": embed,
        },
        oembed=_as_oembed(known, fields, embed),
        error=error,
    )


def _as_oembed(known: Recognised, fields: Fields, embed: oembed.Embed) -> dict[str, Any]:
    """Builds an oEmbed object from the cleaned fields, so that a client can trust it as far as those."""
    described: dict[str, Any] = {
        "version": "1.0",
        "type": "link",
        "title": fields["title"],
        "author_name": fields["author_name"],
        "author_url": fields["author_url"],
        "provider_name": known.provider.name,
        "provider_url": origin(known.url),
        "thumbnail_url": fields.get("picture", ""),
    }
    if "html" in fields:
        size = {side: int(embed[side]) for side in ("width", "height") if _is_pixels(embed.get(side))}
        kind = "video" if embed.get("type") == "video" else "rich"
        described |= {"type": kind, "html": fields["html"], "width": 800, "height": 200} | size
    return described


def _is_pixels(value: object) -> bool:
    return str(value).isdecimal() and len(str(value)) < 6


def _those_that_fit(values: Iterable[Any]) -> list[Any]:
    kept, room = [], MAX_RAW_BYTES
    for value in values:
        if (size := len(msgspec.json.encode(value)) + 1) <= room:
            kept.append(value)
            room -= size
    return kept
