"""Finds the line that names the whole page, and the names of the site, which are no event's."""

import re
from typing import NamedTuple

from artsdata_assets.compare.text import fold, is_within, letters
from artsdata_assets.compare.urls import host_of
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.layout.model import HEADINGS, Layout, Line
from artsdata_assets.extract.plain.titles.echoes import agree, slug_of
from artsdata_assets.model.markup import PageContext

MAX_LENGTH = 180
FRAME_REACH = 3
MIN_CARDS = 3
_TITLE_PARTS = re.compile(r"\s+(?:[-–—|•·»>/]+|::)\s+")

# What speaks for a line as the name of the page.
AS_HEADING = {"h1": 2.0, "h2": 1.0, "h3": 0.5}
IN_TITLE = 2.5
IN_FIRST_PART = 0.25
IN_SLUG = 3.75
IN_MASTHEAD = -1.5


class Naming(NamedTuple):
    page: Line | None
    """A listing has none."""
    is_confirmed: bool
    """The <title> or the URL says the same."""
    site_names: frozenset[str]
    """Folded. That of a section, such as a listing, is one of them."""
    site: str = ""
    """The site's name as written, if the page is a listing that gives it."""
    unwritten: str = ""
    """The page's name, if only its <title> and its URL give it. `page` is then its first line."""

    def names_site(self, text: str, line: Line) -> bool:
        name = fold(text)
        if line.block.tag in HEADINGS and not line.box.link and words.OF_A_LISTING.search(name):
            return True
        return name in self.site_names or fold(line.text) in self.site_names or bool(words.ORGANIZATION.match(name))


def naming_of(layout: Layout, context: PageContext, url: str) -> Naming:
    titles = [context.tags[tag][: 2 * MAX_LENGTH] for tag in ("og:title", "title") if tag in context.tags]
    parts = [part for title in titles for part in (*_TITLE_PARTS.split(title), title)]
    slug = slug_of(url)
    is_listing = bool(words.LISTING.fullmatch(fold(slug)))
    if is_listing and re.search(r"\?|\d/?$", url):  # One of its entries: /events/7, calendar.php?id=7
        slug, is_listing = "", False
    greatest = [line for line in layout.lines if line.block.tag == "h1"]
    sites = {fold(context.tags.get("og:site_name", ""))} | _site_names(titles, greatest, url, slug)
    sites |= {fold(line.text) for line in greatest if len(greatest) == 1 and _names_a_listing(line)}
    if is_listing or words.HOME_LINK.fullmatch(url):
        sites |= set(map(fold, parts))
        sites |= {fold(line.text) for line in greatest if any(is_within(fold(p), fold(line.text)) for p in parts)}
    if is_listing:
        return Naming(None, False, frozenset(sites), next((p for p in parts if not words.LISTING.search(fold(p))), ""))

    parts = [part for part in parts if not _names_site(part, url)]
    lengths = {len(part) for part in parts}
    lines = (line for line in layout.lines if line.block.tag in HEADINGS or len(line.text) in lengths)
    are_cards = len({line.box.link.get("href") for line in greatest if line.box.link}) >= MIN_CARDS
    named = (line for line in lines if _may_name_page(line, sites, slug, are_cards=are_cards))
    support = {line: _confirmation(line, parts, slug) for line in named}
    best = _best_name(support, slug)
    if best and not agree(best.text, slug) and _is_in_frame(best, titles, layout):
        sites.add(fold(best.text))
        best = _title_of_content([line for line in support if line.index >= best.block.end])
    if not best:
        return _by_title_and_url(parts, slug, frozenset(sites), layout)
    if _names_a_listing(best):
        return Naming(None, False, frozenset(sites))
    above = [line for line in greatest if line in support and line.index < best.block.first]
    others = {fold(line.text) for line in above[:1]} - {fold(best.text)}
    return Naming(best, support[best] > 0, frozenset(sites | others))


def _best_name(support: dict[Line, float], slug: str) -> Line | None:
    """Returns the best of the lines that the <title> or the URL confirms, or the only <h1>."""
    confirmed = [line for line in support if support[line] and (slug or not _names_a_listing(line))]
    greatest = [line for line in support if line.block.tag == "h1"]
    lone = greatest if len({line.block for line in greatest}) == 1 else []

    def rank(line: Line) -> tuple[float, int]:
        return support[line] + AS_HEADING.get(line.block.tag, 0) + IN_MASTHEAD * line.is_in_masthead, len(line.text)

    return max(confirmed + lone, key=rank, default=None)


def _by_title_and_url(parts: list[str], slug: str, sites: frozenset[str], layout: Layout) -> Naming:
    """Names a page that does not display its name, if its <title> and its URL agree on one."""
    agreed = (part for part in parts if " " in part and agree(part, slug))
    name = next((part for part in agreed if not any(fold(part) in site for site in sites)), "")
    folded = fold(name)
    if not name or _TITLE_PARTS.search(name) or words.LISTING.search(folded) or words.GENERIC.fullmatch(folded):
        return Naming(None, False, sites)
    first = next((line for line in layout.lines if not (line.box.link or line.is_in_masthead)), None)
    return Naming(first, False, sites, unwritten=name)


def _is_in_frame(heading: Line, titles: list[str], layout: Layout) -> bool:
    """Returns True for an <h1> just before the site's menu or its <main>, unless it opens a <title> that goes on."""
    opens_title = any(len(parts := _TITLE_PARTS.split(title)) > 1 and agree(heading.text, parts[0]) for title in titles)
    if heading.block.tag != "h1" or opens_title or any(box.tag in ("main", "article") for box in heading.box.lineage):
        return False
    following = layout.lines[heading.block.end : heading.block.end + FRAME_REACH]
    is_before_menu = any(heading.block.order < layout.menu <= line.box.order for line in following)
    in_main = (line for line in following if any(box.tag == "main" for box in line.box.lineage))
    return is_before_menu or any(line.block.tag == "h1" for line in in_main)


def _title_of_content(lines: list[Line]) -> Line | None:
    """Returns the first heading, unless others like it show that it is one of a list."""
    headings = [line for line in lines if line.block.tag in ("h1", "h2") and not words.GENERIC.fullmatch(line.folded)]
    alike = {line.block for line in headings if line.style == headings[0].style}
    return headings[0] if len(alike) == 1 else None


def _site_names(titles: list[str], greatest: list[Line], url: str, slug: str) -> set[str]:
    """Returns a logo's text, what is in the host's name, and the end of a <title> whose start is in the URL."""
    names = [line.text for line in greatest if _is_logo(line, slug) or _names_site(line.text, url)]
    for first, *others in map(_TITLE_PARTS.split, titles):
        names += [part for part in (first, *others) if _names_site(part, url)]
        names += [last for last in others[-1:] if agree(first, slug) and not agree(last, slug)]
    return set(map(fold, names))


def _names_site(name: str, url: str) -> bool:
    host = host_of(url).removeprefix("www.").partition(".")[0]
    is_host = len(letters(name)) > 4 and (letters(name) in letters(host_of(url)) or agree(name, host))
    return is_host or bool(words.ORGANIZATION.match(fold(name)) and not _TITLE_PARTS.search(name))


def _is_logo(line: Line, slug: str) -> bool:
    target = line.box.link.get("href") if line.box.link else "#"
    leads_home = words.HOME_LINK.fullmatch(target) or (line.is_in_masthead and slug_of(target) not in ("", slug))
    return bool(leads_home or line.hints & words.LOGO_CLASSES)


def _may_name_page(line: Line, sites: set[str], slug: str, *, are_cards: bool) -> bool:
    """`are_cards` is True if the page's <h1> are the titles of a list."""
    is_of_page = line.block.tag == "h1" and not are_cards
    leads_away = line.box.link and not is_of_page and slug_of(line.box.link.get("href")) != slug
    return len(line.text) <= MAX_LENGTH and not leads_away and fold(line.text) not in sites


def _confirmation(line: Line, parts: list[str], slug: str) -> float:
    """A heading may differ a little from the <title>. Any other line must be the same."""
    name, is_heading = fold(line.text), line.block.tag in HEADINGS
    in_title = [name == part or (is_heading and _overlaps(name, part, line.block.tag)) for part in map(fold, parts)]
    in_slug = (is_heading or any(in_title)) and agree(name, slug)
    return IN_TITLE * any(in_title) + IN_FIRST_PART * any(in_title[:1]) + IN_SLUG * in_slug


def _overlaps(name: str, part: str, tag: str) -> bool:
    if tag == "h1" and name and (f"{part} ".startswith(f"{name} ") or f"{name} ".startswith(f"{part} ")):
        return True
    return agree(name, part) or (len(name) > 15 and is_within(name, part))


def _names_a_listing(line: Line) -> bool:
    return bool(words.LISTING.search(line.folded) or words.GENRE.match(line.folded))
