"""Drops the readings of a page that others make needless: related events, strays and repeats."""

from collections import defaultdict
from dataclasses import replace
from datetime import date

from artsdata_assets.compare.names import name_key
from artsdata_assets.compare.text import is_within
from artsdata_assets.extract.plain.judging.evidence import MIN_REPEATS
from artsdata_assets.extract.plain.judging.model import Verdict
from artsdata_assets.extract.plain.judging.sections import Sections
from artsdata_assets.extract.plain.model import Doubt, Evidence, PlainEvent

MAX_RELATED = 8
"""A page with more cards than this, besides its own event, is also a listing."""
MAX_NAMESAKES = 30
EVIDENCE_ON_HOME_PAGE = 3
"""The title of a home page is most often the site's name, so it needs this much to push other cards out."""


def without_related(verdicts: list[Verdict], sections: Sections, *, is_home: bool) -> list[Verdict]:
    """On the page of one event, other cards only point elsewhere, unless they are its programme."""
    own = next((verdict for verdict in verdicts if verdict.candidate.card.title.is_page_title), None)
    if not own:
        return verdicts
    others = [verdict for verdict in verdicts if verdict is not own and not sections.is_related(verdict.candidate.card)]
    if own.doubts:
        return [own, *(verdict for verdict in others if not verdict.candidate.is_prose)]
    during = [v for v in others if own.candidate.first_day <= v.candidate.first_day <= own.candidate.last_day]
    is_programme = len(during) >= MIN_REPEATS and all(Evidence.REPEATED in verdict.evidence for verdict in during)
    is_outweighed = len(own.evidence) < (EVIDENCE_ON_HOME_PAGE if is_home else 2) and others
    if not (is_programme or is_outweighed or len(others) > MAX_RELATED):
        return [own]
    # The title of a listing is that of no event, though a date may stand below it.
    may_name_listing = (is_programme or is_outweighed) and own.evidence.isdisjoint({Evidence.WORDING, Evidence.RUN})
    return [replace(own, doubts=frozenset({Doubt.UNCLEAR_TITLE})) if may_name_listing else own, *others]


def without_strays(verdicts: list[Verdict]) -> list[Verdict]:
    """Beside sure events, a lone date with no clear title is not worth a steward's time, unless its line names it."""
    if all(verdict.doubts for verdict in verdicts):
        return verdicts
    return [verdict for verdict in verdicts if not _is_stray(verdict)]


def _is_stray(verdict: Verdict) -> bool:
    pair = verdict.candidate.pair
    is_own = pair.title.is_page_title and pair.title.is_echoed
    is_announced = Evidence.UPCOMING in verdict.evidence and pair.title.line is pair.mention.line
    return Doubt.UNCLEAR_TITLE in verdict.doubts and pair.row.alike == 1 and not (is_announced or is_own)


def without_repeats(events: list[PlainEvent]) -> list[PlainEvent]:
    """Sliders, tabs and grids show an event again. The surest and most precise reading stays, in the page's order."""
    starts: dict[tuple[str, date], set[str]] = defaultdict(set)
    timed: dict[date, list[tuple[str, str]]] = defaultdict(list)
    kept = set()
    for index, event in sorted(enumerate(events), key=lambda entry: (not entry[1].is_sure, -len(entry[1].when.start))):
        name, day, start = name_key(event.name.text, "Event"), event.when.first_day, event.when.start
        if "T" not in start and any(is_within(name, other) and layout != event.layout for other, layout in timed[day]):
            continue  # A teaser, with a shorter name.
        known = starts[name, day]
        if not known or ("T" in start and start not in known and start[:10] not in known):
            known.add(start)
            kept.add(index)
            timed[day] += [(name, event.layout)] if "T" in start and len(timed[day]) < MAX_NAMESAKES else []
    return [event for index, event in enumerate(events) if index in kept]
