"""The reasons why a build needs a person. A steward's own choice is no reason, nor is a fault that every site has."""

from collections.abc import Callable, Collection
from urllib.parse import urlsplit

from artsdata_assets.compare.urls import host_of, url_key
from artsdata_assets.crawl.model import FailedPage
from artsdata_assets.errors import Category
from artsdata_assets.model.attention import SUGGESTIONS_WAIT, Reason
from artsdata_assets.model.event_days import last_day
from artsdata_assets.model.graph import Node
from artsdata_assets.model.issues import Issue
from artsdata_assets.report.findings import LEFT_OUT_BY_CHOICE, Findings
from artsdata_assets.vocabulary import DERIVED_FROM

SEVERAL = 3
LIMITS_REACHED = ("crawl-guard-reached", "over-guard", "calendar-too-many", "calendar-rule-refused")
OVERRIDES_REFUSED = ("override-ambiguous", "override-unusable")

SITE_DOWN = Reason(
    "site-down",
    "The last crawl could read no page: the site seems to be down.",
    "La dernière exploration n’a pu lire aucune page : le site semble en panne.",
)
CRAWL_FAILURES = {
    Category.NO_PAGES_LOADED: SITE_DOWN,
    Category.TIMEOUT: SITE_DOWN,
    Category.BLOCKED: Reason(
        "site-refuses",
        "The site refused the last crawl. Its owner can let artsdata-crawler in.",
        "Le site a refusé la dernière exploration. Son propriétaire peut autoriser artsdata-crawler.",
    ),
    Category.ROBOTS: Reason(
        "robots",
        "The last crawl could read no page: robots.txt forbids them, or cannot be read because the site is down.",
        "La dernière exploration n’a pu lire aucune page : le fichier robots.txt l’interdit, ou le site est en panne.",
    ),
    Category.EMPTY_GRAPH: Reason(
        "no-event",
        "The last crawl found no event on the pages that had them.",
        "La dernière exploration n’a trouvé aucun événement sur les pages qui en avaient.",
    ),
    Category.NO_ENTITY_URLS: Reason(
        "no-links",
        "The last crawl found no link to an event in the listing, whose design may have changed.",
        "La dernière exploration n’a trouvé aucun lien vers un événement dans la liste, qui a peut-être été refaite.",
    ),
}
"""For each way in which a site can fail a whole crawl, what its report says."""


def reasons_for_attention(build: Findings) -> list[Reason]:
    """Returns the reasons, worst first."""
    return [reason for check in CHECKS if (reason := check(build))]


def _pages_lost(build: Findings) -> Reason | None:
    if not build.crawl:
        return None
    uses_spider = build.source.uses_spider
    failed = [page for page in build.crawl.failures if not (uses_spider and _is_stray_link(page))]
    lost = {page.url for page in failed + build.unreadable_pages}
    tried = build.pages_read + len(failed)
    # A spider reads many pages that never had an event, and they must not hide the loss of those that do.
    folders = set(map(_folder, build.fruitful_pages))
    among_events = {url for url in lost if _folder(url) in folders}
    touched = sum(lost.issuperset(event.texts(DERIVED_FROM) or [""]) for event in build.upcoming)
    if not (
        _are_many(len(lost), tried)
        or _are_many(len(among_events), len(among_events | build.fruitful_pages))
        or _are_many(touched, len(build.upcoming))
        or (not uses_spider and 2 * len(lost) > tried)
    ):
        return None
    return Reason(
        "pages-lost",
        f"Pages that were refused or could not be read: {len(lost)} of {tried}.",
        f"Pages refusées ou illisibles : {len(lost)} sur {tried}.",
        touched or None,
    )


def _is_stray_link(page: FailedPage) -> bool:
    """Returns True for what a spider meets on any sound site: a dead link, a download, a way out of the site."""
    is_no_page = page.cause in ("not_followed", "unsafe", "unreadable", "limit")
    return page.http_status in (404, 410) or (is_no_page and not page.kept)


def _are_many(part: int, whole: int) -> bool:
    return part >= SEVERAL and 4 * part >= whole


def _folder(url: str) -> str:
    return url_key(url).partition("?")[0].rpartition("/")[0]


def _no_event(build: Findings) -> Reason | None:
    if _suggestions_wait(build):
        return None
    if build.events or not build.source.crawls or build.issues_of(*LEFT_OUT_BY_CHOICE) or _is_directory(build):
        return None
    return Reason("no-event", "No event was found on the site.", "Aucun événement n’a été trouvé sur le site.")


def _is_directory(build: Findings) -> bool:
    """Returns True if the pages are about places, people or organizations, and do not merely name the site's owner."""
    things = [node for node in build.graph.values() if node.family and node.texts(DERIVED_FROM)]
    subjects = sum(not _is_owner(node) for node in things)
    return subjects >= (2 if build.source.uses_spider else 1) and 2 * subjects >= build.pages_read


def _is_owner(node: Node) -> bool:
    hosts = set(map(host_of, node.texts(DERIVED_FROM)))
    return any(host_of(url) in hosts and not urlsplit(url).path.strip("/") for url in node.texts("url"))


def _few_usable(build: Findings) -> Reason | None:
    """Returns a reason if under half of the events are usable. A share, since a small site may have only two."""
    current = len(build.upcoming) + sum(last_day(event) is None for event in build.events)
    usable = len(build.usable)
    # Between seasons, an undated event or two among the past ones is no failure to read the site.
    is_resting = not build.upcoming and current < min(SEVERAL, len(build.events))
    if 2 * usable >= current or is_resting or build.issues_of("season-over"):
        return None
    return Reason(
        "few-usable-events",
        f"Upcoming or undated events that can be used: {usable} of {current}. "
        "The others lack a name, a date or a location, or were left out for a violation.",
        f"Événements à venir ou sans date qui sont utilisables : {usable} sur {current}. "
        "Les autres n’ont pas de nom, de date ou de lieu, ou ont été écartés pour une erreur.",
        current - usable,
    )


def _suggestions_wait(build: Findings) -> Reason | None:
    if not (count := sum(suggestion.is_upcoming(build.today) for suggestion in build.suggestions)):
        return None
    return Reason(
        SUGGESTIONS_WAIT,
        f"Upcoming events that were read without certainty, and are only suggested in the report: {count}.",
        f"Événements à venir lus sans certitude, et seulement suggérés dans le rapport : {count}.",
        count,
    )


def _limit_reached(build: Findings) -> Reason | None:
    failures = build.crawl.failures if build.crawl else []
    # A page that the steward listed, or that we had, is wanted. A spider also meets huge downloads.
    too_large = any(page.cause == "limit" and (page.kept or not build.source.uses_spider) for page in failures)
    if not (too_large or build.issues_of(*LIMITS_REACHED)):
        return None
    return Reason(
        "limit-reached",
        "A built-in limit was reached, so events may be missing. The report names it.",
        "Une limite prédéfinie a été atteinte : il peut manquer des événements. Le rapport précise laquelle.",
    )


def _overrides_refused(build: Findings) -> Reason | None:
    if not (refused := build.issues_of(*OVERRIDES_REFUSED)):
        return None
    count = len({(issue.page, issue.property, issue.value) for issue in refused})
    return Reason(
        "override-refused",
        f"Overrides that were refused, so that the site’s own value is published: {count}.",
        f"Corrections manuelles refusées, pour lesquelles la valeur du site est publiée : {count}.",
        _upcoming_concerned(build, refused) or None,
    )


def _upcoming_concerned(build: Findings, issues: Collection[Issue]) -> int:
    ids = {issue.entity for issue in issues}
    pages = {url_key(issue.page) for issue in issues if not issue.entity}
    return sum(
        not ids.isdisjoint([event.id, *event.texts("location"), *event.texts("superEvent")])
        or not pages.isdisjoint(map(url_key, event.texts(DERIVED_FROM)))
        for event in build.upcoming
    )


def _overrides_unmatched(build: Findings) -> Reason | None:
    count = len(build.issues_of("override-unmatched"))
    if not count or build.source.mode == "fetch-test":  # A trial reads too few pages to tell.
        return None
    return Reason(
        "override-unmatched",
        f"Overrides that match nothing on the site: {count}. Correct or remove them.",
        f"Corrections manuelles qui ne visent plus rien sur le site : {count}. Modifiez-les ou retirez-les.",
    )


CHECKS: list[Callable[[Findings], Reason | None]] = [
    _pages_lost,
    _suggestions_wait,
    _no_event,
    _few_usable,
    _limit_reached,
    _overrides_refused,
    _overrides_unmatched,
]
