"""Judges cards: sure, only suggested, or no event. Alike cards are judged together, as one list."""

from collections.abc import Iterator
from datetime import date
from statistics import median

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.dates.tokens import fold
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.judging.evidence import evidence_of, evidence_of_list
from artsdata_assets.extract.plain.judging.model import Candidate, Verdict
from artsdata_assets.extract.plain.judging.notices import are_timestamps, is_notice, is_season_of_opening
from artsdata_assets.extract.plain.judging.sections import Sections, Topic
from artsdata_assets.extract.plain.model import Doubt, Evidence
from artsdata_assets.extract.plain.pairing.reach import MAX_LOSS
from artsdata_assets.extract.plain.schedule import Showing
from artsdata_assets.extract.plain.titles.weights import CLEAR, MARKED

UNLIKE_A_POST = set(Evidence) - {Evidence.WEEKDAY, Evidence.SHOW_TIME, Evidence.WORDING, Evidence.REPEATED}
OF_ANY_DATE = {Evidence.WEEKDAY, Evidence.RUN, Evidence.UPCOMING, Evidence.PRICE, Evidence.REPEATED}
"""What a sale, a term or road works have as well."""
OF_A_PROGRAMME = {Evidence.EVENTS_SECTION, Evidence.WORDING, Evidence.REPEATED}
MORE_THAN_A_DAY = {Evidence.WEEKDAY, Evidence.SHOW_TIME, Evidence.RUN}
OF_A_REAL_DATE = {Evidence.WEEKDAY, Evidence.SHOW_TIME, Evidence.UPCOMING, Evidence.WORDING}
OF_A_BOX_OFFICE = {Evidence.EVENTS_SECTION, Evidence.TICKETS, Evidence.CALENDAR_LINK}
OF_A_HISTORY = {Evidence.EVENTS_SECTION, Evidence.REPEATED, Evidence.IN_ORDER}
PLAINLY_ANNOUNCED = {Evidence.WEEKDAY, Evidence.SHOW_TIME, Evidence.UPCOMING}
"""With all of these and two more, a sentence is enough to date the page's own event."""
LONG_AGO = 3 * 365
"""A list of days that are all older than this is a history."""


def lists_of(candidates: list[Candidate]) -> list[list[Candidate]]:
    """Groups the cards whose dates look alike. A date that looks like no other goes with the titles like its own."""
    by_date = grouped(candidates, lambda one: (one.card.title.is_page_title, one.pair.mention.style))
    by_title = {one.card.title.look: key for key, alike in by_date.items() if len(alike) > 1 for one in alike}

    def list_of(one: Candidate) -> tuple[bool, str]:
        key = one.card.title.is_page_title, one.pair.mention.style
        is_odd = len(by_date[key]) == 1 and one.card.title.score >= 2 * CLEAR and not key[0]
        return by_title.get(one.card.title.look, key) if is_odd else key

    return list(grouped(candidates, list_of).values())


def judge(alike: list[Candidate], sections: Sections, as_of: date) -> Iterator[Verdict]:
    """Yields a verdict for each of the alike candidates that is an event."""
    if are_timestamps(alike):
        return
    topics = [sections.topic_of(candidate.card) for candidate in alike]
    each = [evidence_of(candidate, topic, as_of) for candidate, topic in zip(alike, topics, strict=True)]
    days_ahead = (max(candidate.last_day for candidate in alike) - as_of).days
    shared = evidence_of_list(alike, each, days_ahead)
    usual_score = median(candidate.card.title.score for candidate in alike)
    coming = [own for candidate, own in zip(alike, each, strict=True) if candidate.last_day >= as_of]
    are_detailed = len(coming) > 1 and not any(own.isdisjoint(MORE_THAN_A_DAY) for own in coming)
    for candidate, topic, own in zip(alike, topics, each, strict=True):
        # A site may lay out its posts as it does its events. A list of news lends nothing to the odd announcement.
        may_be_post = are_detailed and candidate.last_day < as_of and own <= {Evidence.EVENTS_SECTION}
        evidence = own if candidate.is_prose or topic is Topic.NEWS or may_be_post else own | shared
        if _is_event(candidate, evidence, topic, days_ahead):
            doubts = {
                Doubt.IN_PROSE: candidate.is_prose and not _is_plainly_announced(candidate, evidence),
                Doubt.UNCLEAR_TITLE: not _has_clear_title(candidate, evidence, usual_score),
                Doubt.LITTLE_EVIDENCE: not _is_enough(candidate, evidence, topic, days_ahead),
            }
            yield Verdict(candidate, frozenset(evidence), frozenset(doubt for doubt in doubts if doubts[doubt]))


def doubts_about(showing: Showing) -> set[Doubt]:
    """Returns the doubts about one performance's date, which its card does not share."""
    doubts = {
        Doubt.WRONG_WEEKDAY: showing.when.weekday_agrees is False,
        Doubt.UNCLEAR_TITLE: showing.pair.is_contested and showing.pair.title.is_beside_date,
        Doubt.DAY_ORDER: showing.pair.mention.has_guessed_order,
    }
    return {doubt for doubt, applies in doubts.items() if applies}


def _is_event(candidate: Candidate, evidence: set[Evidence], topic: Topic, days_ahead: int) -> bool:
    """`days_ahead` is how far the last day of the candidate's list is from the day of reading."""
    if topic is Topic.OPENING_HOURS or days_ahead < -LONG_AGO or is_notice(candidate):
        return False
    if evidence.isdisjoint(OF_A_PROGRAMME) and is_season_of_opening(candidate):
        return False
    if _is_a_stray_day(candidate, evidence, days_ahead):
        return False
    signs = evidence - {Evidence.REPEATED}
    is_timed = Evidence.SHOW_TIME in signs
    if candidate.is_prose:
        is_listed = topic is Topic.EVENTS and candidate.card.title.score >= 2 * CLEAR
        is_announced = Evidence.WORDING in signs or ((is_timed or is_listed) and days_ahead >= 0)
        return candidate.card.title.score >= MARKED and (is_announced or len(signs - {Evidence.RUN}) >= 3)
    if topic is Topic.PAST_EVENTS:
        return True
    if topic is Topic.NEWS:
        return len(signs) >= 3 or (Evidence.UPCOMING in signs and len(signs) >= 2)
    if days_ahead > 0 or (days_ahead == 0 and signs >= {Evidence.TICKETS, Evidence.EVENTS_SECTION}):
        return bool(signs)
    if Evidence.REPEATED in evidence:
        return (is_timed and days_ahead == 0) or (len(signs) >= 2 and not signs.isdisjoint(UNLIKE_A_POST))
    # One date that is not to come is most often that of an article, or the current date.
    return len(signs) >= 2 and not signs.isdisjoint(UNLIKE_A_POST) and _is_more_than_a_day(candidate, signs)


def _is_a_stray_day(candidate: Candidate, evidence: set[Evidence], days_ahead: int) -> bool:
    """Returns True for a date in the site's frame, and for a day and a month that are only words among others."""
    is_announced = days_ahead > 0 and not evidence.isdisjoint(OF_A_REAL_DATE)
    if _is_far_from_page_title(candidate):
        return not (is_announced or (Evidence.SHOW_TIME in evidence and not evidence.isdisjoint(OF_A_BOX_OFFICE)))
    is_alone = candidate.pair.row.alike == 1 and not candidate.pair.mention.is_bare
    return is_alone and candidate.showings[0].when.year_source == "nearest" and evidence.isdisjoint(OF_A_REAL_DATE)


def _is_far_from_page_title(candidate: Candidate) -> bool:
    title = candidate.card.title
    return title.is_page_title and max(pair.score for pair in candidate.card.pairs) <= title.score - MAX_LOSS


def _is_more_than_a_day(candidate: Candidate, signs: set[Evidence]) -> bool:
    when = candidate.showings[0].when
    if when.is_timed or when.has_unclear_time:
        return Evidence.SHOW_TIME in signs or Evidence.RUN in signs
    return Evidence.RUN in signs or len(signs) >= 3


def _is_plainly_announced(candidate: Candidate, evidence: set[Evidence]) -> bool:
    others = evidence - PLAINLY_ANNOUNCED - {Evidence.RUN}
    return candidate.card.title.is_page_title and evidence >= PLAINLY_ANNOUNCED and len(others) >= 2


def _has_clear_title(candidate: Candidate, evidence: set[Evidence], usual_score: float) -> bool:
    """The more a layout repeats, the less its titles need to stand out. Plain text must at least have no rival."""
    card = candidate.card
    if card.title.is_site_name and not words.OCCASION.search(fold(card.title.text)):
        return False
    if Evidence.REPEATED in evidence:
        score, lowest = min(usual_score, card.title.score + CLEAR), 0.0
    elif candidate.pair.row.alike > 1 and card.title.score <= CLEAR:
        score, lowest = card.title.score, MARKED
    else:
        score, lowest = max(pair.score for pair in card.pairs), CLEAR
    return score >= lowest and not all(pair.is_contested for pair in card.pairs)


def _is_dateline(candidate: Candidate) -> bool:
    """Returns True for a date by itself beside the page's title. Only an event's can be still to come."""
    title, mention = candidate.card.title, candidate.pair.mention
    is_beside = abs(mention.line.index - title.line.index) <= 2
    return title.is_page_title and title.is_echoed and is_beside and mention.is_bare


def _is_enough(candidate: Candidate, evidence: set[Evidence], topic: Topic, days_ahead: int) -> bool:
    if topic is Topic.PAST_EVENTS:
        return True
    if days_ahead <= 0 and evidence <= OF_A_HISTORY:
        return False
    if _is_far_from_page_title(candidate) and evidence.isdisjoint(MORE_THAN_A_DAY):
        return False  # It may be in the site's frame.
    if Evidence.UPCOMING in evidence and _is_dateline(candidate):
        return True
    # Deadlines and collection days come in order too, but seldom with links or prices.
    is_billed = candidate.card.title.link or candidate.card.title.is_echoed or Evidence.PRICE in evidence
    telling = evidence - OF_ANY_DATE - (set() if is_billed else {Evidence.IN_ORDER})
    return bool(telling) and len(evidence) >= (3 if topic is Topic.NEWS else 2)
