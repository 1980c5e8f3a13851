"""The date of a record that has no key for it, as in event RSS, from the words of its title or description."""

import re
from contextlib import suppress
from datetime import datetime
from email.utils import parsedate_to_datetime
from typing import NamedTuple

from artsdata_assets.dates import DateContext, find_phrases
from artsdata_assets.extract.data.events import without_tags
from artsdata_assets.extract.data.keys import Role
from artsdata_assets.extract.data.moments import MAX_LENGTH, Span, read_spans
from artsdata_assets.extract.data.records import Record

OPENING_LENGTH = 2000

_LABEL = re.compile(r"\b(?:dates?|when|quand|starts?|début|date (?:and|&|et) (?:time|heure)) ?:\s*", re.IGNORECASE)
_OTHER_LABEL = re.compile(r"(?:post|publi|releas|updat|deadline|limite|sale|vente|\bdue|\bend)[^\n]{0,20}\Z", re.I)
_BEFORE_ITS_DATE = re.compile(r"(.+?)(?: [-–—|@]| on| le|,| ?\() ?")
_AFTER_ITS_DATE = re.compile(r"(?: ?:| [-–—|]) (.+)")


class Dated(NamedTuple):
    spans: tuple[Span, ...] = ()
    is_vouched_for: bool = False
    """The date has a label such as "Date:", or stands where programs put it."""
    title: str = ""
    """The record's title without the date, if that is set apart in it."""


def dates_in_prose(record: Record, context: DateContext) -> Dated:
    """Returns the only date that a record's text gives, or the start that its feed gives as a date of publishing."""
    dated, start = _in_words(record, context), _future_publishing(record, context)
    if start and (not dated.is_vouched_for or [span.start for span in dated.spans] == [start.date()]):
        return Dated((Span(start),), True, dated.title)
    return dated


def _future_publishing(record: Record, context: DateContext) -> datetime | None:
    """Some calendars put the start in `pubDate`. That is sure only of one still to come, as no post's is."""
    with suppress(ValueError, TypeError, OverflowError):
        moment = parsedate_to_datetime(str(record.data.get("pubDate", "")))
        if context.as_of and (moment.date() - context.as_of).days > 1 and not moment.second:
            return moment
    return None


def _in_words(record: Record, context: DateContext) -> Dated:
    body, title = without_tags(record.text(Role.DESCRIPTION)[:OPENING_LENGTH]), record.text(Role.NAME)
    in_body, in_title = _in_text(body, context), _in_title(title, context)
    if in_body.is_vouched_for or not in_title.title:
        return in_body if in_body.spans else Dated(_in_text(title, context).spans)
    return in_title


def _in_text(text: str, context: DateContext) -> Dated:
    labels = [label for label in _LABEL.finditer(text) if _labels_its_day(text, label.end())]
    if len(labels) > 1:
        return Dated()
    text = text[labels[0].end() :] if labels else text
    dated = [p for p in find_phrases(text) if p.terms and not _OTHER_LABEL.search(text[: p.start][-40:])]
    if not dated or (len(dated) > 1 and not labels):
        return Dated()
    phrase = dated[0]
    # The time is often on the next line, under a label of its own.
    following = next((p for p in find_phrases(text[phrase.end :][:60]) if not p.terms), None)
    end = phrase.end + (following.end if following and not phrase.hours else 0)
    spans = read_spans(text[phrase.start : end][:MAX_LENGTH], context)
    return Dated(spans, bool(spans) and (bool(labels) or (phrase.start == 0 and bool(phrase.hours))))


def _labels_its_day(text: str, end: int) -> bool:
    """Returns whether a day follows a label, and the label is not one such as "Release date:"."""
    has_day = any(phrase.terms and phrase.start == 0 for phrase in find_phrases(text[end : end + MAX_LENGTH]))
    return has_day and not _OTHER_LABEL.search(text[:end].rstrip()[-40:])


def _in_title(title: str, context: DateContext) -> Dated:
    """Reads "Brume on May 12, 2031" or "May 12, 2031: Brume"."""
    if len(phrases := [phrase for phrase in find_phrases(title) if phrase.terms]) != 1:
        return Dated()
    before, after = title[: phrases[0].start], title[phrases[0].end :]
    name = _AFTER_ITS_DATE.fullmatch(after) if not before else after in ("", ")") and _BEFORE_ITS_DATE.fullmatch(before)
    spans = read_spans(title[phrases[0].start : phrases[0].end], context)
    return Dated(spans, True, name[1]) if name and spans and not _OTHER_LABEL.search(before[-40:]) else Dated()
