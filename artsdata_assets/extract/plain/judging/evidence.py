"""Gathers the signs that a card, or a list of alike cards, is one of events."""

from collections import Counter
from datetime import date
from itertools import pairwise

from artsdata_assets.dates.tokens import fold
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.judging.model import Candidate
from artsdata_assets.extract.plain.judging.sections import Topic
from artsdata_assets.extract.plain.model import Evidence

MIN_REPEATS = 3
ROUND_TIMES = range(5, 24 * 60, 5)
"""In minutes. A post's time is any minute of the day, and a sale ends at midnight."""
SENTENCE_REACH = 70


def evidence_of(candidate: Candidate, topic: Topic, as_of: date) -> set[Evidence]:
    card, details = candidate.card, candidate.details
    days = [showing.when for showing in candidate.showings]
    mention = candidate.pair.mention
    around = mention.text[max(mention.phrases[0].start - SENTENCE_REACH, 0) : mention.phrases[0].end + SENTENCE_REACH]
    said = fold(f"{card.title.text} {around}")
    signs = {
        Evidence.WEEKDAY: any(when.weekday_agrees for when in days),
        Evidence.SHOW_TIME: sum(when.is_timed and when.minutes in ROUND_TIMES for when in days) * 2 >= len(days),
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


def evidence_of_list(alike: list[Candidate], each: list[set[Evidence]], days_ahead: int) -> set[Evidence]:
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
