"""Judges cards: sure, only suggested, or no event. Alike cards are judged together, as one list."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import pairwise
from statistics import median

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.dates.tokens import fold
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.decoys import names_a_notice
from artsdata_assets.extract.plain.judging.sections import Sections, Topic
from artsdata_assets.extract.plain.model import Details, Doubt, Evidence
from artsdata_assets.extract.plain.pairing.cards import Card
from artsdata_assets.extract.plain.pairing.pairs import Pair
from artsdata_assets.extract.plain.pairing.reach import MAX_LOSS
from artsdata_assets.extract.plain.schedule import Showing
from artsdata_assets.extract.plain.titles.scoring import CLEAR, MARKED

MIN_REPEATS = 3
SENTENCE_REACH = 70
UNLIKE_A_POST = set(Evidence) - {Evidence.WEEKDAY, Evidence.SHOW_TIME, Evidence.WORDING, Evidence.REPEATED}
OF_ANY_DATE = {Evidence.WEEKDAY, Evidence.RUN, Evidence.UPCOMING, Evidence.PRICE, Evidence.REPEATED}
"""What a sale, a term or road works have as well."""
OF_A_PROGRAMME = {Evidence.EVENTS_SECTION, Evidence.WORDING, Evidence.REPEATED}
MORE_THAN_A_DAY = {Evidence.WEEKDAY, Evidence.SHOW_TIME, Evidence.RUN}
OF_A_HISTORY = {Evidence.EVENTS_SECTION, Evidence.REPEATED, Evidence.IN_ORDER}
PLAINLY_ANNOUNCED = {Evidence.WEEKDAY, Evidence.SHOW_TIME, Evidence.UPCOMING}
"""With all of these and two more, a sentence is enough to date the page's own event."""
LONG_AGO = 3 * 365
"""A list of days that are all older than this is a history."""


@dataclass(slots=True)
class Candidate:
    card: Card
    showings: list[Showing]
    details: Details

    @property
    def pair(self) -> Pair:
        """That of its first performance."""
        return self.showings[0].pair

    @property
    def first_day(self) -> date:
        return self.showings[0].when.first_day

    @property
    def last_day(self) -> date:
        return max(showing.when.last_day for showing in self.showings)

    @property
    def is_prose(self) -> bool:
        return all(showing.pair.mention.is_prose for showing in self.showings)


@dataclass(frozen=True, slots=True)
class Verdict:
    candidate: Candidate
    evidence: frozenset[Evidence]
    doubts: frozenset[Doubt]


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
    topics = [sections.topic_of(candidate.card) for candidate in alike]
    each = [_evidence(candidate, topic, as_of) for candidate, topic in zip(alike, topics, strict=True)]
    days_ahead = (max(candidate.last_day for candidate in alike) - as_of).days
    shared = _evidence_of_list(alike, each, days_ahead)
    usual_score = median(candidate.card.title.score for candidate in alike)
    for candidate, topic, own in zip(alike, topics, each, strict=True):
        # A list of news may hold the odd announcement, but lends it nothing.
        evidence = own if candidate.is_prose or topic is Topic.NEWS else own | shared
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


def _evidence_of_list(alike: list[Candidate], each: list[set[Evidence]], days_ahead: int) -> set[Evidence]:
    """What half of the cards show holds for all. A list that is mostly past may still be one of events."""
    counts = Counter(sign for evidence in each for sign in evidence)
    forward = [b.first_day > a.first_day for a, b in pairwise(alike) if a.first_day != b.first_day]
    is_one_season = (alike[-1].first_day - alike[0].first_day).days < 365
    are_listed = is_one_season and counts[Evidence.EVENTS_SECTION] == len(alike)
    signs = {sign: count * 2 >= len(alike) for sign, count in counts.items()} | {
        Evidence.UPCOMING: counts[Evidence.UPCOMING] * 5 >= len(alike),
        Evidence.REPEATED: len({candidate.card.title.wording for candidate in alike}) >= MIN_REPEATS,
        Evidence.IN_ORDER: len(forward) >= 2 and sum(forward) >= 0.8 * len(forward) and (days_ahead > 0 or are_listed),
    }
    return {sign for sign, is_there in signs.items() if is_there}


def _evidence(candidate: Candidate, topic: Topic, as_of: date) -> set[Evidence]:
    card, details = candidate.card, candidate.details
    days = [showing.when for showing in candidate.showings]
    mention = candidate.pair.mention
    around = mention.text[max(mention.phrases[0].start - SENTENCE_REACH, 0) : mention.phrases[0].end + SENTENCE_REACH]
    said = fold(f"{card.title.text} {around}")
    signs = {
        Evidence.WEEKDAY: any(when.weekday_agrees for when in days),
        # A post's time is any minute of the day.
        Evidence.SHOW_TIME: sum(when.is_timed and when.minutes % 5 == 0 for when in days) * 2 >= len(days),
        Evidence.RUN: any(when.end for when in days) or len(mention.occurrences) > 1,
        Evidence.UPCOMING: not mention.has_guessed_order
        and any(when.last_day > as_of and when.year_source not in ("nearest", "order") for when in days),
        Evidence.TICKETS: details.tickets is not None
        or any(len(line.text) < 30 and words.TICKETS.search(line.folded) for line in card.lines),
        Evidence.CALENDAR_LINK: any(words.CALENDAR_LINK.search(link.get("href")) for link in card.links),
        Evidence.PRICE: details.price is not None,
        Evidence.VENUE: bool(details.venue or details.address),
        Evidence.WORDING: days[-1].last_day >= as_of and bool(words.OCCASION.search(said)),
        Evidence.EVENTS_SECTION: topic in (Topic.EVENTS, Topic.PAST_EVENTS),
    }
    return {sign for sign, is_there in signs.items() if is_there}


def _is_event(candidate: Candidate, evidence: set[Evidence], topic: Topic, days_ahead: int) -> bool:
    """`days_ahead` is how far the last day of the candidate's list is from the day of reading."""
    if topic is Topic.OPENING_HOURS or days_ahead < -LONG_AGO or _is_notice(candidate):
        return False
    if evidence.isdisjoint(OF_A_PROGRAMME) and _is_season_of_opening(candidate):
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
    if days_ahead > 0:
        return bool(signs)
    if Evidence.REPEATED in evidence:
        return (is_timed and days_ahead == 0) or (len(signs) >= 2 and not signs.isdisjoint(UNLIKE_A_POST))
    # One date that is not to come is most often that of an article, or the current date.
    return len(signs) >= 2 and not signs.isdisjoint(UNLIKE_A_POST) and _is_more_than_a_day(candidate, signs)


def _is_more_than_a_day(candidate: Candidate, signs: set[Evidence]) -> bool:
    when = candidate.showings[0].when
    if when.is_timed or when.has_unclear_time:
        return Evidence.SHOW_TIME in signs or Evidence.RUN in signs
    return Evidence.RUN in signs or len(signs) >= 3


def _is_notice(candidate: Candidate) -> bool:
    """Returns True for a closure, a deadline, a pass, a document, a forecast, and "Today, 9 am to 5 pm"."""
    when, mention = candidate.showings[0].when, candidate.pair.mention
    title, lines = fold(candidate.card.title.text), candidate.card.lines[:5]
    if names_a_notice(title) or words.PRODUCT.match(title):
        return True
    if all(phrase.is_relative for phrase in mention.phrases if phrase.terms):
        return (not when.is_timed or bool(when.end)) and not candidate.card.title.link
    if when.is_timed:
        return False
    link = candidate.card.title.link
    if link and words.DOCUMENT_FILE.search(link.get("href")) and candidate.card.title.is_beside_date:
        return when.weekday_agrees is None and not words.OCCASION.search(title)
    says_so = any(words.CLOSURE.search(line.folded) or words.TEMPERATURE.search(line.text) for line in lines)
    return says_so or bool(words.HOLIDAY.match(title) or words.CONTEST.match(title))


def _is_season_of_opening(candidate: Candidate) -> bool:
    """Returns True for weeks of long hours, such as "15 May to 14 October, 10 am to 5 pm"."""
    when = candidate.showings[0].when
    if not when.is_timed or "T" not in when.end:
        return False
    return (when.last_day - when.first_day).days > 28 and int(when.end[11:13]) - int(when.start[11:13]) >= 4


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
    is_far = max(pair.score for pair in candidate.card.pairs) <= candidate.card.title.score - MAX_LOSS
    if candidate.card.title.is_page_title and is_far and evidence.isdisjoint(MORE_THAN_A_DAY):
        return False  # It may be in the site's frame.
    if Evidence.UPCOMING in evidence and _is_dateline(candidate):
        return True
    # Deadlines and collection days come in order too, but seldom with links or prices.
    is_billed = candidate.card.title.link or candidate.card.title.is_echoed or Evidence.PRICE in evidence
    telling = evidence - OF_ANY_DATE - (set() if is_billed else {Evidence.IN_ORDER})
    return bool(telling) and len(evidence) >= (3 if topic is Topic.NEWS else 2)
