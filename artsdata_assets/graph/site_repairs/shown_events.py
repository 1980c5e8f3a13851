"""Completes a page's markup with the event that the page displays: a date that it lacks or garbles, or its name."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from artsdata_assets.graph.site_repairs.own_events import Pairing, SiteMarkup
from artsdata_assets.graph.site_repairs.revision import NO_NAME, revised
from artsdata_assets.graph.site_repairs.shown_days import Show, has_more_dates, is_swapped
from artsdata_assets.model.entities import first_text, listed, literals, marked_up_events
from artsdata_assets.model.graph import Entity, RepairedPage, Text, id_text, with_id_text
from artsdata_assets.model.issues import IssueKind
from artsdata_assets.model.moment import moment_of
from artsdata_assets.model.shown_time import ShownTime, shown_name
from artsdata_assets.repairs.dates import FROM_PAGE
from artsdata_assets.repairs.rule import RuleResult
from artsdata_assets.repairs.times import doubt_missing_start, ends_early

DAY_DISAGREES = IssueKind(
    "date-page-disagrees",
    "doubt",
    "The page shows another day than its markup. The markup’s day was kept.",
    "La page affiche un autre jour que son balisage. Celui du balisage a été gardé.",
)
NAME_FROM_PAGE = IssueKind(
    "title-from-page",
    "repair",
    "The markup gave an event no name, a mere label, or words that visitors never see. The page’s title was used.",
    "Le balisage ne nommait pas un événement, ou lui donnait une simple étiquette ou un nom que le public ne voit pas. "
    "Le titre de la page a été utilisé.",
)
STRAY = IssueKind(
    "event-undated-left-out",
    "drop",
    "The markup has an event with no usable date beside those that the page dates. It was left out.",
    "Le balisage contient un événement sans date utilisable à côté de ceux que la page date. Il a été écarté.",
)
OUTDATED = IssueKind(
    "event-outdated-left-out",
    "drop",
    "The markup has a past event that the page no longer shows, while it shows others to come. It was left out.",
    "Le balisage contient un événement passé que la page n’affiche plus, alors qu’elle en affiche d’autres à venir. "
    "Il a été écarté.",
)

Results = Iterator[tuple[Entity, RuleResult]]


def complete_from_pages(pages: Sequence[RepairedPage]) -> Sequence[RepairedPage]:
    """Returns the pages with their markup completed, and without the readings that only repeat it."""
    pages = [_without_outdated(page) if page.outdated_names else page for page in pages]
    if not (with_both := {page.url for page in pages if page.read_events and marked_up_events(page)}):
        return pages
    site = SiteMarkup(pages)
    return [_completed(page, site) if page.url in with_both else page for page in pages]


def _completed(page: RepairedPage, site: SiteMarkup) -> RepairedPage:
    for kind, find in (FROM_PAGE, _dates), (NAME_FROM_PAGE, _names), (DAY_DISAGREES, _disagreements):
        if results := {id(event): result for event, result in find(Pairing(page, site))}:
            page = _with_results(page, kind, results)
    pairing = Pairing(page, site)
    page = _without(page, STRAY, pairing.strays())
    repeats = set(map(id, pairing.repeats()))
    dated = {issue.entity for issue in page.issues if issue.kind.code == FROM_PAGE.code}
    return replace(
        page,
        read_events=[read for read in page.read_events if id(read) not in repeats],
        issues=[i for i in page.issues if i.kind.code != doubt_missing_start.kind.code or i.entity not in dated],
        shown_times=list(dict.fromkeys([*page.shown_times, *_times_of_renamed(pairing)])),
    )


def _without_outdated(page: RepairedPage) -> RepairedPage:
    names = set(page.outdated_names)

    def is_outdated(event: Entity) -> bool:
        stated = {shown_name(name.origin.raw or name.text) for name in literals(event, "name")}
        return event.family == "Event" and not has_more_dates(event) and not names.isdisjoint(stated)

    current = [read for read in page.read_events if not (read.sighting.is_data and is_outdated(read.entity))]
    return replace(_without(page, OUTDATED, list(filter(is_outdated, page.entities))), read_events=current)


def _without(page: RepairedPage, reason: IssueKind, events: list[Entity]) -> RepairedPage:
    gone, keys = set(map(id, events)), {event.key for event in events}
    reasons = [reason.at(page.url, first_text(event, "name")) for event in events]
    return replace(
        page,
        entities=[entity for entity in page.entities if id(entity) not in gone],
        issues=[issue for issue in page.issues if issue.entity not in keys] + reasons,
        left_out=page.left_out + events,
    )


def _with_results(page: RepairedPage, kind: IssueKind, results: dict[int, RuleResult]) -> RepairedPage:
    return revised(page, kind, lambda event: results.get(id(event)))


def _dates(pairing: Pairing) -> Results:
    swapped = ((event, pairing.own_show) for event in pairing.own_events() if is_swapped(event, pairing.own_show))
    return ((event, _dated(event, show)) for event, show in (*pairing.undated(), *pairing.misdated(), *swapped))


def _dated(event: Entity, show: Show) -> RuleResult:
    # A page may show its end in a way that passes for a second performance.
    first, last = (moment_of(first_text(read.entity, "startDate")) for read in (show[0], show[-1]))
    if len(show) == 2 and first.day == last.day and last.clock == moment_of(first_text(event, "endDate")).clock:
        show = show[:1]
    starts, ends = ([v for read in show for v in literals(read.entity, name)] for name in ("startDate", "endDate"))
    if stated := literals(event, "startDate"):
        starts = [with_id_text(start, id_text(stated[0])) for start in starts]
    elif len(starts) == 1:
        ends = [end for end in literals(event, "endDate") if not ends_early(starts[0], end, None)] or ends
    changes = {"startDate": starts, "endDate": ends if len(ends) == len(starts) else []}
    return RuleResult(listed(stated), listed(starts[:12]), changes)


def _names(pairing: Pairing) -> Results:
    for event in filter(pairing.is_misnamed, pairing.own_events()):
        for title in literals(pairing.own_show[0].entity, "name")[:1]:
            yield event, RuleResult(first_text(event, "name"), title.text, {"name": [Text(title.text, title.language)]})
    for event, card in pairing.nameless():
        for title in literals(card.entity, "name")[:1]:
            yield event, RuleResult("", title.text, {"name": [with_id_text(title, event.origin.id_text or NO_NAME)]})


def _disagreements(pairing: Pairing) -> Results:
    for event, show in pairing.contradicted():
        stated, shown = (first_text(entity, "startDate") for entity in (event, show[0].entity))
        yield event, RuleResult(stated, shown, about="startDate")


def _times_of_renamed(pairing: Pairing) -> Iterator[ShownTime]:
    """Yields the page's times under the markup's own names, by which graph/times/ looks for them."""
    names = (name for event in pairing.own_events() for name in literals(event, "name"))
    starts = [start for read in pairing.own_show if "T" in (start := first_text(read.entity, "startDate"))]
    for stated in dict.fromkeys(name.origin.raw for name in names if NAME_FROM_PAGE.code in name.origin.repairs):
        yield from (ShownTime(shown_name(stated), start) for start in starts)
