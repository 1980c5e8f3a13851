"""What a page says about itself outside its markup: its base, language, translations, heading and social tags."""

import re

from artsdata_assets.fetch.document import Document, Kind
from artsdata_assets.fetch.urls import resolve
from artsdata_assets.model.language import language_tag
from artsdata_assets.model.markup import PageContext

_TAGS = {"description"} | {f"{site}:{tag}" for site in ("og", "twitter") for tag in ("title", "description", "image")}
_TAGS |= {"og:site_name", "application-name"}
_LONGEST_HEADING = 200
_END_OF_A_NAME = re.compile(r"$| [-–—|•·»]")


def read_context(document: Document) -> PageContext:
    context = PageContext(document.base, _language(document), is_feed=not document.is_page)
    context.tags = {name: text for name, text in document.metas.items() if name in _TAGS}
    if title := _title(document):
        context.tags["title"] = title
    if heading := _heading(document) or _second_heading(document, context.tags):
        context.tags["heading"] = heading
    for link in (element.attrs for element in document.landmarks("link") if "hreflang" in element.attrs):
        language, href = language_tag(link["hreflang"]), link.sget("href").strip()
        is_alternate = "alternate" in link.sget("rel").lower().split()
        if is_alternate and language and href and (url := resolve(context.base, href)):
            context.alternates.setdefault(language, url)
    context.language = _own_translation(context.alternates, document.url) or context.language
    return context


def _title(document: Document) -> str:
    """A drawing has a <title> too."""
    own = (title for title in document.landmarks("title") if title.parent and title.parent.tag in ("head", "body"))
    return next((" ".join(title.text().split()) for title in own), "")


def _heading(document: Document) -> str:
    """Returns the page's one main heading. A theme often gives its logo another, outside the main content."""
    headings = document.landmarks("h1")
    if len(headings) > 1:
        headings = document.css("main h1, [role=main] h1") or document.css("article h1")
    texts = {text for heading in headings[:3] if (text := " ".join(heading.text(separator=" ").split()))}
    return text if len(texts) == 1 and len(text := texts.pop()) <= _LONGEST_HEADING else ""


def _second_heading(document: Document, tags: dict[str, str]) -> str:
    """Returns the <h2> with which the title of a page that has no <h1> begins."""
    if document.landmarks("h1"):
        return ""
    titles = [tags[tag] for tag in ("og:title", "title") if tag in tags]
    texts = {" ".join(heading.text(separator=" ").split()) for heading in document.landmarks("h2")[:10]} - {""}
    starting = (text for text in texts for t in titles if t.startswith(text) and _END_OF_A_NAME.match(t, len(text)))
    return max(starting, key=len, default="")[:_LONGEST_HEADING]


def _own_translation(alternates: dict[str, str], url: str) -> str | None:
    """Returns the language under which a page lists itself. It beats `lang`, which a theme often sets once for all."""
    own = [language for language, link in alternates.items() if link == url]
    return own[0] if len(own) == 1 and len(alternates) > 1 else None


def _language(document: Document) -> str | None:
    html, metas = document.tree.root if document.kind is Kind.HTML else None, document.metas
    root = html.attributes if html else {}
    statements = root.get("lang"), root.get("xml:lang"), metas.get("content-language"), metas.get("og:locale")
    return next(filter(None, map(language_tag, statements)), None)
