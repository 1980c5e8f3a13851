"""Recognises dated titles that are no events, whatever evidence they have."""

from artsdata_assets.dates.tokens import fold
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.decoys import names_a_notice
from artsdata_assets.extract.plain.judging.model import Candidate


def is_notice(candidate: Candidate) -> bool:
    """Returns True for a closure, a deadline, a pass, a document, a forecast, and "Today, 9 am to 5 pm"."""
    when, mention = candidate.showings[0].when, candidate.pair.mention
    title, lines = fold(candidate.card.title.text), candidate.card.lines[:5]
    if names_a_notice(title) or words.PRODUCT.match(title):
        return True
    if all(phrase.is_relative for phrase in mention.phrases if phrase.terms):
        return (not when.is_timed or bool(when.end)) and not candidate.card.title.link
    if when.is_timed:
        return False
    if (when.last_day - when.first_day).days == 6 and words.A_WEEK.match(mention.line.folded):
        return True
    link = candidate.card.title.link
    if link and words.DOCUMENT_FILE.search(link.get("href")) and candidate.card.title.is_beside_date:
        return when.weekday_agrees is None and not words.OCCASION.search(title)
    says_so = any(words.CLOSURE.search(line.folded) or words.TEMPERATURE.search(line.text) for line in lines)
    return says_so or bool(words.HOLIDAY.match(title) or words.CONTEST.match(title))


def is_season_of_opening(candidate: Candidate) -> bool:
    """Returns True for weeks of long hours, such as "15 May to 14 October, 10 am to 5 pm"."""
    when = candidate.showings[0].when
    if not when.is_timed or "T" not in when.end:
        return False
    return (when.last_day - when.first_day).days > 28 and int(when.end[11:13]) - int(when.start[11:13]) >= 4


def are_timestamps(alike: list[Candidate]) -> bool:
    """Returns True if times fall on any minute, as those of posts do. One in five is then round by chance."""
    times = [showing.when for candidate in alike for showing in candidate.showings if showing.when.is_timed]
    odd = sum(when.minutes % 5 != 0 for when in times)
    return odd >= 2 and odd * 2 > len(times)
