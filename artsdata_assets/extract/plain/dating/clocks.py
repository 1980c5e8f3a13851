"""Settles the times of an English page that have no am or pm, by its other times and by what it is about."""

from artsdata_assets.dates import Phrase
from artsdata_assets.dates.model import Hours
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.model import Mention
from artsdata_assets.extract.plain.layout.model import HEADINGS, Layout

CURTAIN_HOURS = (8, 9)
"""On a page of shows these are in the evening. 10:00 may be a morning for children."""


def settle_halves(mentions: list[Mention], layout: Layout) -> None:
    starts = [hours.start for mention in mentions if not mention.is_prose for hours in mention.hours]
    if all(start.half for start in starts) or not (mentions[0].context.language or "").startswith("en"):
        return
    halves = {start.half for start in starts if start.half != "24" or start.hour > 12}
    is_24_hour = halves == {"", "24"} and sum(start.hour > 12 for start in starts) * 2 > len(starts)
    is_evening = halves <= {"", "pm"} and _is_about_shows(layout)

    def settled(hours: Hours) -> Hours:
        start = hours.start
        if not start.half and is_24_hour:
            return hours._replace(start=start._replace(half="24"))
        if not start.half and is_evening and start.hour in CURTAIN_HOURS and not hours.end:
            return hours._replace(start=start._replace(hour=start.hour + 12, half="pm"))
        return hours

    def of_phrase(phrase: Phrase) -> Phrase:
        terms = tuple(term._replace(hours=tuple(map(settled, term.hours))) for term in phrase.terms)
        return phrase._replace(terms=terms, hours=tuple(map(settled, phrase.hours)))

    for mention in mentions:
        mention.phrases = list(map(of_phrase, mention.phrases))


def _is_about_shows(layout: Layout) -> bool:
    return any(words.STAGE.search(line.folded) for line in layout.lines if line.block.tag in HEADINGS)
