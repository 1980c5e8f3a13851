"""One fetched page, and what each kind of metadata in it says."""

import re
from datetime import UTC, datetime
from functools import cached_property

from artsdata_assets.extract.canonical import canonical_entities
from artsdata_assets.extract.reader import Trust
from artsdata_assets.extract.registry import read_document
from artsdata_assets.fetch import Reply
from artsdata_assets.fetch.document import Document
from artsdata_assets.fetch.urls import normalized_url, resolve
from artsdata_assets.link_previews.model import Fields
from artsdata_assets.link_previews.schema_org import schema_fields
from artsdata_assets.sources.settings.extraction import ExtractionSettings

HTML_TYPES = ("text/html", "application/xhtml+xml", "")
FORWARD = re.compile(r"""\s*[0-5]\s*[;,]\s*(?:url\s*=\s*)?["']?([^"']+)""", re.IGNORECASE)


class LinkedPage:
    """A reply's metadata, which is empty for a file other than HTML. Raises `FetchError` for a page past a limit."""

    def __init__(self, reply: Reply) -> None:
        self.reply = reply
        self.url = normalized_url(reply.url) or reply.url
        self.is_html = reply.content_type in HTML_TYPES
        document = Document(
            self.url, reply.body if self.is_html else b"", reply.headers.get("content-type") or "text/html"
        )
        self.tree, self._metas = document.tree, document.metas
        self.markup = read_document(
            document, ExtractionSettings(), datetime.now(UTC).date(), least=Trust.DECLARED
        ).markup
        self.metatags = [{name: value or "" for name, value in tag.attributes.items()} for tag in self.tree.css("meta")]

    @cached_property
    def schema(self) -> Fields:
        entities = [block.data for block in canonical_entities(self.markup, self.url)[0]]
        return self._resolved(schema_fields(entities, [self.url, *self.canonicals]))

    @cached_property
    def open_graph(self) -> Fields:
        author = self.meta("article:author")
        fields = {
            "title": self.meta("og:title"),
            "description": self.meta("og:description"),
            "picture": self.meta("og:image", "og:image:secure_url", "og:image:url"),
            "author_url" if author.startswith(("http://", "https://")) else "username": author,
            "author_name": self.meta("og:site_name"),
            "published_at": self.meta("article:published_time"),
        }
        return self._resolved(fields)

    @cached_property
    def twitter_card(self) -> Fields:
        creator = self.meta("twitter:creator")
        handle = creator.removeprefix("@")
        fields = {
            "title": self.meta("twitter:title"),
            "description": self.meta("twitter:description"),
            "picture": self.meta("twitter:image", "twitter:image:src"),
            "username": creator,
            "author_name": self.meta("twitter:site"),
            "author_url": f"https://x.com/{handle}" if handle.replace("_", "").isalnum() else "",
        }
        return self._resolved(fields)

    @cached_property
    def plain(self) -> Fields:
        return {
            "title": self.markup.context.tags.get("title") or self.meta("title"),
            "description": self.meta("description"),
            "username": self.meta("author"),
            "author_name": self.meta("application-name"),
            "favicon": self.url_of('link[rel~="icon" i]') or "",
        }

    @cached_property
    def canonicals(self) -> list[str]:
        """The URLs that the page claims for itself, most reliable first."""
        claims = [self.url_of('link[rel~="canonical" i]'), self.meta("og:url"), self.meta("twitter:url")]
        return [url for claim in claims if claim and (url := normalized_url(self.markup.context.base, claim))]

    @cached_property
    def forward(self) -> str | None:
        """Where the page sends a browser within seconds. One in `<noscript>` does not count."""
        tag = self.tree.css_first('head > meta[http-equiv="refresh" i]')
        found = FORWARD.match(tag.attributes.get("content") or "") if tag else None
        target = normalized_url(self.markup.context.base, found[1]) if found else None
        return target if target != self.url else None

    @property
    def gist(self) -> list[str]:
        """What two copies of one page share. Headings count, as some sites have one title for all their pages."""
        return [self.says("title"), self.says("description"), *(h.text(strip=True) for h in self.tree.css("h1, h2"))]

    def says(self, name: str) -> str:
        """Returns a field from the best kind of metadata that has it."""
        layers = self.schema, self.open_graph, self.twitter_card, self.plain
        return next((layer[name] for layer in layers if layer.get(name)), "")

    def meta(self, *names: str) -> str:
        return next((self._metas[name] for name in names if name in self._metas), "")

    def url_of(self, selector: str) -> str | None:
        hrefs = ((element.attributes.get("href") or "").strip() for element in self.tree.css(selector))
        return next(filter(None, (resolve(self.markup.context.base, href) for href in hrefs if href)), None)

    def _resolved(self, fields: Fields) -> Fields:
        return with_web_urls(fields, self.markup.context.base)


def with_web_urls(fields: Fields, base: str) -> Fields:
    """Makes URLs absolute, and empties those of other schemes, such as `javascript:`."""
    names = [name for name in ("picture", "author_url", "author_picture") if fields.get(name)]
    return fields | {name: resolve(base, fields[name]) or "" for name in names}
