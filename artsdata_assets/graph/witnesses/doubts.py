"""Decides which performances are sure, from the evidence of the whole site."""

from collections.abc import Collection
from datetime import date

from artsdata_assets.compare.grouping import filed, grouped
from artsdata_assets.compare.urls import is_home_page, url_key
from artsdata_assets.graph.witnesses.model import Performance, Witness

LITTLE_EVIDENCE = "little-evidence"
NOT_IN_MARKUP = "not-in-markup"
ON_MANY_PAGES = "on-many-pages"
SETTLED_BY_LAYOUT = frozenset({LITTLE_EVIDENCE, "unclear-title"})
"""Doubts about how a layout is read. The others are about one event's own words."""
MIN_CONFIRMING_SHOWS = 3
MIN_CONFIRMED_SHARE = 2 / 3
MIN_MARKED_UP = 5
MARKED_UP_SHARE = 0.8
MIN_REPEATING_PAGES = 4

Doubts = dict[Performance, list[str]]


def doubts_of(performances: list[Performance], today: date, accepted_layouts: Collection[str]) -> Doubts:
    """Returns the performances that are not sure, each with the codes of its doubts."""
    doubts = {
        performance: performance.best.sighting.doubts or [LITTLE_EVIDENCE]
        for performance in performances
        if not performance.best.is_sure and not (performance.is_upcoming(today) and _is_corroborated(performance))
    }
    confirmed = _confirmed_layouts(performances, doubts)
    for performance, codes in list(doubts.items()):
        if performance.is_upcoming(today) and performance.best.layout in confirmed and set(codes) <= SETTLED_BY_LAYOUT:
            del doubts[performance]
    for code, found in (NOT_IN_MARKUP, _passed_over_by_markup), (ON_MANY_PAGES, _dated_by_a_banner):
        for performance in found(performances):
            doubts[performance] = [*doubts.get(performance, ()), code]
    return {
        performance: codes
        for performance, codes in doubts.items()
        if all(witness.layout not in accepted_layouts for witness in performance.witnesses)
    }


def worth_asking(doubts: Doubts, performances: list[Performance], today: date) -> Doubts:
    """Returns the doubts that a steward should see.

    That leaves out what markup passed over if it is also past or unsure, a banner's date that the home page has too,
    and unsure text on a page whose data surely gives its events.
    """
    witnesses = (witness for performance in performances for witness in performance.witnesses)
    with_data = {witness.page.url for witness in witnesses if witness.is_sure and not witness.is_visible_text}
    on_home_page = {p.first.start for p, codes in doubts.items() if ON_MANY_PAGES in codes and _is_home(p.first)}
    return {
        performance: codes
        for performance, codes in doubts.items()
        if (NOT_IN_MARKUP not in codes or (performance.is_upcoming(today) and performance.best.is_sure))
        and (ON_MANY_PAGES not in codes or performance.first.start not in on_home_page)
        and not all(w.is_visible_text and not w.is_sure and w.page.url in with_data for w in performance.witnesses)
    }


def _is_corroborated(performance: Performance) -> bool:
    """Returns whether two witnesses are independent. A teaser that repeats a post's sentence is no second witness."""
    witnesses = performance.witnesses
    shared = set.intersection(*(set(witness.sighting.doubts) for witness in witnesses))
    ways = {(witness.reader, witness.sighting.is_own, witness.sighting.layout) for witness in witnesses}
    return len(ways) > 1 and shared <= SETTLED_BY_LAYOUT


def _confirmed_layouts(performances: list[Performance], doubts: Doubts) -> set[str]:
    """Returns the layouts most of whose shows are sure, on the word of more than one page."""
    confirmed = set()
    for layout, alike in filed(performances, _layouts).items():
        sure = [performance for performance in alike if performance not in doubts]
        shows, pages = {p.best.title for p in sure}, {witness.page.url for p in sure for witness in p.witnesses}
        needed = max(MIN_CONFIRMING_SHOWS, MIN_CONFIRMED_SHARE * len({p.best.title for p in alike}))
        if len(shows) >= needed and len(pages) > 1:
            confirmed.add(layout)
    return confirmed


def _passed_over_by_markup(performances: list[Performance]) -> list[Performance]:
    """Returns what only visible text states, although the show's own page, or nearly all the site, has markup."""
    marked_up = [performance for performance in performances if performance.is_marked_up]
    markup = [witness for performance in marked_up for witness in performance.witnesses if not witness.read]
    show_pages = {url for witness in markup for url in witness.own_urls}
    marked_up_pages = {url_key(w.page.url) for w in markup if url_key(w.page.url) in w.own_urls}
    only_teased_folders = set(map(_folder, show_pages)) - set(map(_folder, marked_up_pages))
    event_layouts = {layout for performance in marked_up for layout in _layouts(performance)}
    is_marked_up_site = len(marked_up) >= max(MIN_MARKED_UP, MARKED_UP_SHARE * len(performances))

    def is_passed_over(performance: Performance) -> bool:
        witnesses = performance.witnesses
        if not all(witness.is_visible_text for witness in witnesses):
            return False
        # The site's repairs keep such a reading only as a further night of the show in the page's markup.
        if any(w.sighting.is_own and w.is_sure and url_key(w.page.url) in marked_up_pages for w in witnesses):
            return False
        if any(not show_pages.isdisjoint(witness.own_urls) for witness in witnesses):
            return True
        # A site that marks up only its teasers leaves each show's own page unmarked, beside those that they link to.
        if any(
            w.sighting.is_own and w.is_sure and _folder(url_key(w.page.url)) in only_teased_folders for w in witnesses
        ):
            return False
        return (
            is_marked_up_site and event_layouts.isdisjoint(_layouts(performance)) and not _is_corroborated(performance)
        )

    return list(filter(is_passed_over, performances)) if marked_up else []


def _dated_by_a_banner(performances: list[Performance]) -> list[Performance]:
    """Returns the pages that pass for events through one date that most of them repeat, as from a banner."""
    pages = {witness.page.url for performance in performances for witness in performance.witnesses}
    alone = (p for p in performances if all(w.is_visible_text and w.sighting.is_own for w in p.witnesses))
    alike = grouped(alone, lambda performance: (performance.first.start, performance.first.last_day)).values()
    return [p for same in alike if len(same) >= max(MIN_REPEATING_PAGES, len(pages) / 2) for p in same]


def _layouts(performance: Performance) -> set[str]:
    return {witness.layout for witness in performance.witnesses if witness.read}


def _folder(key: str) -> str:
    return key.partition("?")[0].rpartition("/")[0]


def _is_home(witness: Witness) -> bool:
    return is_home_page(url_key(witness.page.url))
