"""A fetched body: what kind it is, and its tree, parsed at most once and within limits."""

import re
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, Literal, get_args

from selectolax.lexbor import LexborHTMLParser, LexborNode

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.digests import digest
from artsdata_assets.fetch import Reply
from artsdata_assets.fetch.errors import Cause, FetchError, too_large
from artsdata_assets.fetch.parse_cost import refusal
from artsdata_assets.fetch.policy import MAX_PAGE_BYTES
from artsdata_assets.fetch.reply import decode, inflate
from artsdata_assets.fetch.urls import normalized_url, resolve

if TYPE_CHECKING:
    from lxml.etree import _Element as Element

MAX_HTML_TAGS = 1_000_000
MAX_XML_TAGS = 2_000_000
GZIP = b"\x1f\x8b"
XML_ROOT = re.compile(r"<((?:\w+:)?(?:urlset|sitemapindex|rss|feed|RDF))[\s>]")
BARE_AMPERSAND = re.compile(r"(<!\[CDATA\[.*?(?:\]\]>|\Z))|&(?!(?:amp|lt|gt|quot|apos|#\w+);)", re.DOTALL)
JSON_START = re.compile(r"""[\s\ufeff]*+(?:(?:\[\s*+)?\{\s*+["}]|\[\s*+\]\s*+\Z)""")
XML_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")

Landmark = Literal["base", "link", "meta", "title", "h1", "h2", "time", "script", "style", "svg", "nav", "select"]
"""The tags that every page is searched for. One search for them all costs little more than one for each."""


class Kind(Enum):
    HTML = auto()
    XML = auto()
    URL_LIST = auto()
    """A text sitemap."""
    CALENDAR = auto()
    OTHER = auto()


class Document:
    def __init__(self, url: str, body: bytes, content_type_header: str) -> None:
        self.url = url
        self.body = body
        self.content_type_header = content_type_header
        self.content_type = content_type_header.partition(";")[0].strip().lower()

    @classmethod
    def of(cls, reply: Reply, max_bytes: int = MAX_PAGE_BYTES) -> "Document":
        body = inflate(reply.url, reply.body, max_bytes) if reply.body.startswith(GZIP) else reply.body
        return cls(normalized_url(reply.url) or reply.url, body, reply.headers.get("content-type", ""))

    @cached_property
    def digest(self) -> str:
        """The name of the blob that would hold its body."""
        return digest(self.body)

    @cached_property
    def text(self) -> str:
        return decode(self.body, self.content_type_header)

    @cached_property
    def kind(self) -> Kind:
        """The body is believed before the Content-Type, which is often wrong for sitemaps and feeds."""
        start = self.text[:2000].lstrip("\ufeff \t\r\n")
        if start[:15].upper() == "BEGIN:VCALENDAR":
            return Kind.CALENDAR
        if start.startswith(("http://", "https://")):
            return Kind.URL_LIST
        if re.search(r"<(!doctype html|html)\b", start.partition("<![CDATA[")[0], re.IGNORECASE):
            return Kind.HTML
        is_declared = start.startswith("<?xml") and "<svg" not in start
        if is_declared or XML_ROOT.search(start) or self.content_type.endswith(("/xml", "rss+xml", "atom+xml")):
            return Kind.XML
        if self.content_type == "text/calendar":
            return Kind.CALENDAR
        return Kind.HTML if "html" in self.content_type or start.startswith("<") else Kind.OTHER

    @cached_property
    def is_json(self) -> bool:
        """Whether it starts as a JSON object or a list of them, whatever its kind: PHP serves JSON as HTML."""
        return bool(JSON_START.match(self.text))

    @property
    def is_page(self) -> bool:
        """Whether it is for people to read."""
        return self.kind is Kind.HTML and not self.is_json

    def css(self, selector: str) -> list[LexborNode]:
        """Returns the elements that match, or none if this is not HTML."""
        return self.tree.css(selector) if self.kind is Kind.HTML else []

    def landmarks(self, tag: Landmark) -> list[LexborNode]:
        """Returns what `css(tag)` would, without another search."""
        return self._landmarks.get(tag, [])

    @cached_property
    def typed_elements(self) -> list[LexborNode]:
        """The elements to which microdata or RDFa gives a type."""
        return self.css("[itemtype], [typeof]")

    @cached_property
    def _landmarks(self) -> dict[str | None, list[LexborNode]]:
        return grouped(self.css(", ".join(get_args(Landmark))), lambda element: element.tag)

    @cached_property
    def tree(self) -> LexborHTMLParser:
        if len(self.body) > MAX_PAGE_BYTES:
            raise too_large(self.url, MAX_PAGE_BYTES)
        html = self.text.encode(errors="replace")
        if reason := refusal(html, self._count_tags(MAX_HTML_TAGS)):
            raise FetchError(self.url, Cause.LIMIT, reason)
        return LexborHTMLParser(html)

    def text_without(self, *tags: Landmark) -> str:
        """Returns the text that the body displays outside these tags, a line for each text node."""
        unwanted: set[Landmark] = {"script", "style", "svg", *tags}
        holders = _ancestors([element for tag in unwanted for element in self.landmarks(tag)])
        lines, waiting = [], [self.tree.body] if self.tree.body else []
        while waiting:
            node = waiting.pop()
            if node.tag in unwanted:
                continue
            if node.mem_id in holders:
                waiting += reversed(list(node.iter(include_text=True, skip_empty=True)))
            else:
                lines.append(node.text(separator="\n"))
        return "\n".join(lines)

    @cached_property
    def base(self) -> str:
        """What relative links resolve against."""
        hrefs = (element.attrs["href"] or "" for element in self.landmarks("base") if "href" in element.attrs)
        return next((resolve(self.url, href) for href in hrefs), None) or self.url

    @cached_property
    def metas(self) -> dict[str, str]:
        """The first content given for each `<meta>` name, property or header, by that key in lower case."""
        found: dict[str, str] = {}
        for tag in (element.attributes for element in self.landmarks("meta")):
            content = (tag.get("content") or "").strip()
            if content not in ("", "@", "@username"):  # What themes leave when no account is filled in.
                for attribute in tag.keys() & {"name", "property", "http-equiv"}:
                    found.setdefault((tag[attribute] or "").strip().lower(), content)
        return found

    @cached_property
    def root(self) -> "Element":
        """For selectors. HTML has the shape that a browser gives it, and XML loses its main namespace."""
        from lxml import etree

        if self.kind is Kind.HTML:
            parser = etree.HTMLParser(encoding="utf-8", huge_tree=True, remove_comments=True, remove_pis=True)
            return etree.fromstring((self.tree.html or "<html>").encode(), parser)
        root = self._parse_xml()
        namespace = root.tag[: root.tag.find("}") + 1]
        for element in root.iter(f"{namespace}*") if namespace else ():
            element.tag = element.tag.removeprefix(namespace)
        return root

    def _parse_xml(self) -> "Element":
        from lxml import etree

        self._count_tags(MAX_XML_TAGS)
        if "<!ENTITY" in self.text:
            raise FetchError(self.url, Cause.UNREADABLE, "declares XML entities, which are never read")
        text = _without_surroundings(self.text)
        # Hand-made sitemaps often leave the & of a query unescaped.
        text = BARE_AMPERSAND.sub(lambda match: match[1] or "&amp;", text) if "&" in text else text
        parser = etree.XMLParser(resolve_entities=False, no_network=True, remove_comments=True)
        try:
            return etree.fromstring(text.encode(), parser)
        except etree.XMLSyntaxError as error:
            raise FetchError(self.url, Cause.UNREADABLE, f"is not well-formed XML (line {error.lineno})") from None

    def _count_tags(self, limit: int) -> int:
        count = self.body.count(b"<")
        if count > limit:
            raise FetchError(self.url, Cause.LIMIT, f"has more than {limit:,} tags")
        return count


def _ancestors(elements: list[LexborNode]) -> set[int]:
    """Returns the `mem_id` of each element that holds one of these."""
    found: set[int] = set()
    for element in elements:
        parent = element.parent
        while parent is not None and parent.mem_id not in found:
            found.add(parent.mem_id)
            parent = parent.parent
    return found


def _without_surroundings(xml: str) -> str:
    """Returns the XML alone. PHP writes its warnings before a sitemap, and caches add their own lines after it."""
    root = XML_ROOT.search(xml, 0, 2000)
    if root and (end := xml.rfind(closing := f"</{root[1]}>")) > 0:
        return xml[root.start() : end] + closing
    return XML_DECLARATION.sub("", xml.lstrip("\ufeff"))
