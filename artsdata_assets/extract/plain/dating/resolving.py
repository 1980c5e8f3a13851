"""Gives mentions their occurrences, settling years and the order of day and month by the other dates of the page."""

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.dates import Phrase, resolve, resolve_in_order
from artsdata_assets.dates.years import remoteness
from artsdata_assets.extract.plain.dating.model import Mention


def resolve_all(mentions: list[Mention]) -> None:
    """Resolves alike lines together, as they are often a season in order."""
    for alike in grouped(mentions, lambda mention: mention.style).values():
        dated = [(mention, phrase) for mention in alike for phrase in mention.phrases if phrase.terms]
        resolved = resolve_in_order([(phrase, mention.context) for mention, phrase in dated])
        for (mention, _), occurrences in zip(dated, resolved, strict=True):
            mention.occurrences += occurrences
        if alike[0].context.day_first is None:
            _guess_day_order([(mention, phrase) for mention, phrase in dated if not mention.occurrences])
    _borrow_years([mention for mention in mentions if mention.occurrences])


def _borrow_years(mentions: list[Mention]) -> None:
    """Gives "12 mai" the year of "12 mai 2031" on the same page."""
    days = (when for mention in mentions for when in mention.occurrences)
    stated = {when.start[5:10]: when.first_day for when in days if when.year_source == "stated"}
    for mention in mentions:
        first = mention.occurrences[0]
        day = next(filter(None, (stated.get(when.start[5:10]) for when in mention.occurrences)), None)
        is_guess = first.year_source == "nearest" or (first.year_source == "order" and len(mention.occurrences) > 1)
        if is_guess and day and abs(day.year - first.first_day.year) == 1:
            context = mention.context._replace(period=day)
            mention.occurrences = [when for phrase in mention.phrases for when in resolve(phrase, context)]


def _guess_day_order(unread: list[tuple[Mention, Phrase]]) -> None:
    """Reads 03/08/2031, where nothing settles it, in the order that brings the dates nearest to the day of reading."""
    if not unread or not (as_of := unread[0][0].context.as_of):
        return
    readings = {
        order: resolve_in_order([(phrase, m.context._replace(day_first=order, memory=None)) for m, phrase in unread])
        for order in (False, True)
    }

    def distance(order: bool) -> float:
        return sum(remoteness((day.first_day - as_of).days) for days in readings[order] for day in days)

    nearest = min(readings, key=distance)
    for (mention, _), occurrences in zip(unread, readings[nearest], strict=True):
        mention.occurrences += occurrences
        mention.guessed_day_first = nearest
