"""Tells the days and times of events from the others on a page: postings, deadlines, closures, durations."""

import re
from datetime import date

from artsdata_assets.dates import DateContext, Phrase, resolve
from artsdata_assets.dates.grammar import month_heading
from artsdata_assets.dates.model import Hours
from artsdata_assets.dates.tokens import fold
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.layout.model import HEADINGS, Layout, Line

MAX_LABEL_LENGTH = 30
MAX_LEAD_LENGTH = 45
"""More text than this before a date, or between two dates, is a sentence."""
HISTORY = 25
"""In years."""
OPEN_HOURS = 5
HOURS_REACH = 3
SUBJECT_DISTANCE = 20
PROSE_LENGTH = 160
SENTENCE_LENGTH = 70
_A_DECIMAL = re.compile(r"\d\d?\.\d(?:\.\d\d)?(?![\d.])(?!.*(?:[h:]\d|\d ?h|[ap]m))")
"""A size, a rating or a version: a date would have two digits for its month, a year or a time."""
_A_VALUE = re.compile(r"^\d|\b20\d\d$")
_A_LONG_CLAUSE = re.compile(r",? [a-zé](?:[\w'’-]* ){9}")
_SET_OFF_BEFORE = re.compile(r"(?:^|[-|•·:(\[/,.!»@>])\W*(?:(?:les?|du|des|on|from|a|de|at)\b\W*)*$")
_SET_OFF_AFTER = re.compile(r"^\s*(?:$|[-|•·:()\[\]/,.!«@>\d]|(?:at|a|au) )")


def is_wording(phrase: Phrase, folded: str, as_of: date | None) -> bool:
    """Returns True for "today", "Friday 13" or "8 May 1945" among other words, and for part of a number or a URL."""
    if "://" in folded and "://" in folded[: phrase.start].rpartition(" ")[2]:
        return True
    if _A_DECIMAL.match(folded, phrase.start, phrase.end):
        return True
    spare = len(folded.strip(" :.")) - (phrase.end - phrase.start)
    is_set_off = phrase.start == 0 and bool(_SET_OFF_AFTER.match(folded[phrase.end :]))
    if as_of and any(100 < (term.first.year or 0) < as_of.year - HISTORY for term in phrase.terms):
        return spare > 0
    if phrase.is_relative:
        return spare > 0 and not (is_set_off and phrase.hours)
    has_figure = any(map(str.isdigit, folded[phrase.start : phrase.end]))
    has_month = not phrase.terms or any(term.first.month for term in phrase.terms)
    return spare > len("le ") and not (has_figure and (has_month or phrase.hours or is_set_off))


def is_prose(phrases: list[Phrase], text: str) -> bool:
    """Returns True if a line's first date is part of a sentence."""
    phrase = next((phrase for phrase in phrases if phrase.terms), phrases[0])
    folded = fold(text)
    before, after = folded[: phrase.start], folded[phrase.end :]
    if not before.strip() or (len(before) < MAX_LABEL_LENGTH and words.LEAD_IN.fullmatch(before)):
        return (len(after) > PROSE_LENGTH and not _SET_OFF_AFTER.match(after)) or _reads_on(after, text[phrase.end :])
    if before.rstrip()[-1] in "|•·" and _SET_OFF_AFTER.match(after):
        return False
    if len(before) < MAX_LEAD_LENGTH and ":" in before and not words.SENTENCE_WORDS.search(before):
        return False
    has_verb = bool(words.SENTENCE_WORDS.search(folded))
    # Commas part the clauses of a sentence as well as the fields of an entry.
    may_be_clause = before.rstrip().endswith((".", ",")) and (has_verb or folded.endswith("."))
    is_set_off = _SET_OFF_BEFORE.search(before[-20:]) and not may_be_clause
    is_sentence = has_verb or len(before + after) > SENTENCE_LENGTH
    return len(before + after) > PROSE_LENGTH or (is_sentence and not is_set_off)


def _reads_on(after: str, as_written: str) -> bool:
    """Returns True for the rest of "On 5 May, we will open our doors"."""
    if _A_LONG_CLAUSE.match(as_written):
        return True
    has_verb = words.SENTENCE_WORDS.search(after[:SENTENCE_LENGTH])
    return bool(has_verb and after.lstrip()[:1] not in "-|•·:." and after.endswith((".", "!")))


def label_of(line: Line, layout: Layout) -> str:
    """Returns the label of a value that has its own element, as in a definition list or a table."""
    above = layout.lines[line.index - 1]
    if line.index and len(above.text) <= MAX_LABEL_LENGTH:
        common = line.box.around(above.box)
        is_title = above.box.link or above.block.tag in HEADINGS
        is_label = above.text.endswith(":") or above.block.tag == "dt" or words.DOORS.fullmatch(above.folded)
        if is_label or (common.end - common.first == 2 and not is_title and not _A_VALUE.search(above.text)):
            return above.folded
    return layout.column_name(line)[:MAX_LABEL_LENGTH]


def is_posting(line: Line, label: str, phrase: Phrase, context: DateContext) -> bool:
    """A theme may give an event's date the class of a post's, but no post is dated in the future."""
    if words.POSTING.search(f"{label} {line.folded[:80]}") or any(hours.start.second for hours in phrase.hours):
        return True
    if any(not box.class_words.isdisjoint(words.COMMENT_CLASSES) for box in line.box.lineage[:4]):
        return True
    return not line.hints.isdisjoint(words.POSTING_CLASSES) and not any(
        found.year_source == "stated" and context.as_of and found.first_day > context.as_of
        for found in resolve(phrase, context)
    )


def is_notice(line: Line, lead: str, layout: Layout) -> bool:
    """Returns True for the date of a closure or of opening hours, by its own words or those of its heading."""
    above = layout.lines[line.index - 1]
    is_headed = line.index and above.block.tag in HEADINGS and names_a_notice(above.folded)
    return bool(is_headed or words.NOT_AN_EVENT.search(lead[-60:].rstrip()) or words.CLOSURE.search(line.folded))


def is_weekly(folded: str) -> bool:
    """Returns True for times such as "Tuesday to Saturday 8 pm, Sunday 2 pm", which are of no one day."""
    return len(words.WEEKDAY.findall(folded)) > 1


def is_last_day(phrase: Phrase, text: str) -> bool:
    """Returns True for "→ 3 May" and "March - 3 May", which end a run that has no first day."""
    if phrase.hours or len(phrase.terms) > 1 or phrase.terms[0].last or phrase.end < len(text):
        return False
    lead = text[: phrase.start]
    opens_with_month = fold(lead).endswith(" - ") and month_heading(lead[:-3])
    return bool(words.UP_TO.fullmatch(lead) or opens_with_month)


def is_of_box_office(line: Line, phrase: Phrase, layout: Layout) -> bool:
    """Returns True for a range of times just under a heading such as "Box office"."""
    above = layout.lines[max(line.index - HOURS_REACH, 0) : line.index] if phrase.hours[0].end else []
    heading = next((other for other in reversed(above) if other.block.tag in HEADINGS), None)
    return bool(heading and words.BOX_OFFICE.fullmatch(heading.folded))


def fill_a_day(hours: tuple[Hours, ...]) -> bool:
    """Returns True for a range such as "10 am to 6 pm"."""
    return any(span.end and span.start.hour <= 12 and span.end.hour - span.start.hour >= OPEN_HOURS for span in hours)


def is_disowned(phrase: Phrase, lead: str, rest: str) -> bool:
    """Returns True if the words around a day or a time say that it is no start, as "on sale" and "duration" do."""
    if phrase.terms:
        return bool(words.NOT_A_START.search(lead) or words.BYGONE.match(rest))
    return bool(words.NOT_A_SHOW_TIME.search(lead[-35:]))


def names_a_notice(folded: str) -> bool:
    """Returns True for a title such as "Holiday hours". Late in a title, such words are only its subject."""
    found = words.NOT_AN_EVENT.search(folded)
    return bool(found and not words.OCCASION.search(folded, 0, max(found.start() - SUBJECT_DISTANCE, 0)))
