"""What a page's own heading and title say about the name of its event."""

from collections import Counter
from collections.abc import Sequence
from functools import partial

from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.text import fold, is_within
from artsdata_assets.compare.urls import url_key
from artsdata_assets.extract.plain.words import GENERIC
from artsdata_assets.graph.site_repairs.own_names import OwnNames
from artsdata_assets.graph.site_repairs.revision import NO_NAME, revised
from artsdata_assets.model.entities import events_of, first_text, listed, literals, url_key_of, venue_keys
from artsdata_assets.model.graph import Entity, RepairedPage, Text, id_text, repaired, with_id_text
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.model.origins import PAGE_TAGS, Origin
from artsdata_assets.repairs.placeholders import is_awaited, is_placeholder
from artsdata_assets.repairs.rule import RuleResult
from artsdata_assets.repairs.text import plain
from artsdata_assets.repairs.titles import without_site_names
from artsdata_assets.sources.settings.repairs import RepairSettings
from artsdata_assets.vocabulary import is_a

FROM_HEADING = IssueKind(
    "title-from-heading",
    "repair",
    "An event with no name was given the heading of its own page.",
    "Un événement sans nom a reçu le titre principal de sa propre page.",
)
PAGE_NAME = IssueKind(
    "title-of-page",
    "repair",
    "An event has the same @id as its web page, and so had the page’s name too. Only its own was kept.",
    "Un événement a le même @id que sa page web, et en portait donc aussi le nom. Seul le sien a été gardé.",
)
MAX_NAMES = 8
MIN_BANNER_PAGES = 3
"""A heading on this many pages whose titles differ is the site's."""


def name_from_pages(pages: Sequence[RepairedPage], settings: RepairSettings) -> Sequence[RepairedPage]:
    """Returns the pages with one name for each event that had its page's too, or had none."""
    stated = [(page, events_of(page)) for page in pages]
    headings = _usable_headings(stated)

    def with_names(page: RepairedPage, events: list[Entity]) -> RepairedPage:
        if any(is_a(event.types, "WebPage") for event in events):
            page = revised(page, PAGE_NAME, partial(_own_name, page))
        if heading := headings.get(page.url):
            title = without_site_names(heading, settings.strip_site_name or ())
            page = revised(page, FROM_HEADING, partial(_named, page, title))
        return page

    return [with_names(page, events) for page, events in stated]


def _own_name(page: RepairedPage, event: Entity) -> RuleResult | None:
    names = literals(event, "name")
    if event.family != "Event" or not is_a(event.types, "WebPage") or not 1 < len(names) <= MAX_NAMES:
        return None
    heading, title = (fold(plain(page.tags.get(tag, ""))[0]) for tag in ("heading", "title"))

    def likeness_to_page(name: Text) -> tuple[bool, ...]:
        """A page's name is that of its event with more around it, or else the one in its `<title>`."""
        key, others = fold(name.text), [fold(other.text) for other in names if other.language == name.language]
        return any(other != key and is_within(other, key) for other in others), key != heading, key == title

    own = [
        name
        for name in names
        if likeness_to_page(name) == min(likeness_to_page(other) for other in names if other.language == name.language)
    ]
    if own == names:
        return None
    own[0] = with_id_text(repaired(own[0], own[0], PAGE_NAME), id_text(names[0]))
    return RuleResult(listed(names), listed(own), {"name": own})


def _usable_headings(stated: list[tuple[RepairedPage, list[Entity]]]) -> dict[str, str]:
    """Returns, by URL, the heading of each page that is about one nameless event, if it can be that event's name."""
    wanting = [page for page, events in stated if "heading" in page.tags and _is_about_nameless(page, events)]
    if not wanting:
        return {}
    named = [(page, event) for page, events in stated for event in events if not _is_nameless(event)]
    named_elsewhere = {key for page, event in named for key in (event.id, url_key_of(event)) if key}
    # A heading that stands over other events too is the site's.
    banners = {
        page.tags["heading"]
        for page, event in named
        if "heading" in page.tags and not is_within(name_key(first_text(event, "name")), name_key(page.tags["heading"]))
    }
    own, headings = OwnNames([page for page, _ in stated]), {}
    titles = Counter(heading for heading, _ in {(page.tags["heading"], page.tags.get("title")) for page in wanting})
    for page in wanting:
        heading, events = plain(page.tags["heading"], prose=True)[0], events_of(page)
        is_shared = page.tags["heading"] in banners or titles[page.tags["heading"]] >= MIN_BANNER_PAGES
        is_named = not named_elsewhere.isdisjoint({url_key(page.url), *(event.id for event in events)})
        if not (is_shared or is_named or heading in own or _names_no_event(heading, events)):
            headings[page.url] = heading
    return headings


def _is_about_nameless(page: RepairedPage, events: list[Entity]) -> bool:
    events = [event for event in events if not any(event is read.entity for read in page.read_events)]
    if not events or not all(map(_is_nameless, events)) or any("superEvent" in event.properties for event in events):
        return False
    urls = {url_key_of(event) for event in events}
    is_alone = sum(entity.family == "Event" for entity in page.entities) <= 1 and not is_a(page.furniture, "Article")
    return urls == {url_key(page.url)} or (urls == {""} and is_alone)


def _names_no_event(heading: str, events: list[Entity]) -> bool:
    venues = {key for event in events for key in venue_keys(event)}
    return bool(GENERIC.fullmatch(fold(heading))) or is_placeholder(heading) or name_key(heading) in venues


def _named(page: RepairedPage, heading: str, event: Entity) -> RuleResult | None:
    if event.family != "Event" or not _is_nameless(event):
        return None
    stated = first_text(event, "name")
    origin = Origin("page", (page.url,), PAGE_TAGS, id_text=stated or event.origin.id_text or NO_NAME)
    return RuleResult(stated, heading, {"name": [Text(heading, page.language or "", origin=origin)]})


def _is_nameless(event: Entity) -> bool:
    return all(is_awaited(name.text) for name in literals(event, "name"))
