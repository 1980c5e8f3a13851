"""Reads the events that one page displays."""

from collections.abc import Iterator
from datetime import date
from zlib import crc32

from selectolax.lexbor import LexborHTMLParser

from artsdata_assets.dates import DateContext
from artsdata_assets.dates.year_memory import YearMemory
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.date_context import period_of_url
from artsdata_assets.extract.plain.dating.mentions import find_mentions
from artsdata_assets.extract.plain.dating.pickers import unseen_choices
from artsdata_assets.extract.plain.fields import FieldReader
from artsdata_assets.extract.plain.judging.model import Candidate, Verdict
from artsdata_assets.extract.plain.judging.sections import Sections
from artsdata_assets.extract.plain.judging.selection import without_related, without_repeats, without_strays
from artsdata_assets.extract.plain.judging.verdicts import doubts_about, judge, lists_of
from artsdata_assets.extract.plain.layout.language import language_of, puts_day_first
from artsdata_assets.extract.plain.layout.typesetting import lay_out
from artsdata_assets.extract.plain.model import PlainEvent, Value
from artsdata_assets.extract.plain.pairing.cards import Card, find_cards
from artsdata_assets.extract.plain.schedule import Showing, showings_of
from artsdata_assets.extract.plain.titles.naming import naming_of
from artsdata_assets.extract.plain.titles.scoring import Titles
from artsdata_assets.model.markup import PageContext

MAX_WORDS_LENGTH = 300


def read_events(
    tree: LexborHTMLParser,
    url: str,
    context: PageContext,
    as_of: date,
    memory: YearMemory | None = None,
) -> list[PlainEvent]:
    """Returns the sure and the suggested events."""
    if tree.body is None:
        return []
    layout = lay_out(tree.body)
    language = language_of(layout, context)
    day_first, period = puts_day_first(language, url), period_of_url(url, as_of)
    dating = DateContext(as_of, day_first, language=language, period=period, memory=memory)
    mentions = find_mentions(layout, dating, unseen_choices(tree.body, url))
    if not mentions.days:
        return []
    cards = find_cards(layout, mentions, Titles(layout, mentions, naming_of(layout, context, url)))
    fields, sections = FieldReader(layout, mentions, context, url), Sections(layout, mentions, cards, url)
    times = {time.line.index: time for time in mentions.times}
    candidates = [_candidate(card, showings_of(card, times, as_of), fields) for card in cards]
    verdicts = [verdict for alike in lists_of(candidates) for verdict in judge(alike, sections, as_of)]
    verdicts = without_strays(without_related(verdicts, sections, is_home=bool(words.HOME_LINK.fullmatch(url))))
    return without_repeats([event for verdict in verdicts for event in _events(verdict, fields, mentions.day_first)])


def _candidate(card: Card, showings: list[Showing], fields: FieldReader) -> Candidate:
    rows = {showing.pair.row.lines for showing in showings} if _has_rows(showings) else set()
    return Candidate(card, showings, fields.of_card(card, {index for row in rows for index in row}))


def _has_rows(showings: list[Showing]) -> bool:
    """Returns True if the performances are on several lines, each of which may say more about its own."""
    return any(showing.pair.mention is not showings[0].pair.mention for showing in showings)


def _events(verdict: Verdict, fields: FieldReader, day_first: bool | None) -> Iterator[PlainEvent]:
    candidate, card = verdict.candidate, verdict.candidate.card
    text = " | ".join(line.text for line in card.lines[:12])[:MAX_WORDS_LENGTH]
    has_rows = _has_rows(candidate.showings)
    for showing in candidate.showings:
        yield PlainEvent(
            name=Value(card.title.text, card.title.line.text),
            when=showing.when,
            when_raw=showing.words,
            details=fields.of_row(candidate.details, showing.pair.row.lines, card) if has_rows else candidate.details,
            layout=f"{crc32(card.title.look.encode()):08x}",
            is_own=card.title.is_page_title or card.title.is_site_name,
            words=text,
            evidence=verdict.evidence,
            doubts=verdict.doubts | doubts_about(showing),
            day_first=showing.pair.mention.guessed_day_first if day_first is None else day_first,
        )
