"""Cuts out the part of a line that may be a title."""

import re
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby, islice
from typing import NamedTuple

from artsdata_assets.dates import Phrase, find_phrases
from artsdata_assets.dates.grammar import month_heading
from artsdata_assets.dates.tokens import fold
from artsdata_assets.dates.words import FILLERS, SHORT_WEEKDAYS, SHOW_WORDS, WEEKDAYS
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.model import Mention, Mentions
from artsdata_assets.extract.plain.layout.model import HEADINGS, Box, Layout, Line, Piece, joined
from artsdata_assets.extract.plain.marks import is_mark
from artsdata_assets.extract.plain.places import may_be_town
from artsdata_assets.extract.plain.titles.naming import MAX_LENGTH

MAX_SUBJECT_LENGTH = 70
MAX_PARTS = 8
MIN_MENU_ITEMS = 3
_NO_NAME = FILLERS | {"this", "next", "ce", "cette", "prochain", "et", "and"}
_WORD = re.compile(r"[a-z]{2,}")
_QUOTED = re.compile(r"«\s*([^»]{4,100}?)\s*»|[“\"]([^”\"]{4,100})[”\"]")
_HARD_BREAK = re.compile(r"\s*[|•·]\s*|\s/{1,2}\s|(?<=[a-zé]{4})\.(?:\s|$)|\s(?=[$£€]\d|\d+(?:,\d\d)? ?[$€])")
_SOFT_BREAK = re.compile(
    rf"(\s[-–—]+\s|\s?:\s|,\s|\s(?=(?:at|@|au|à la|à l[’'])\s?[A-ZÉ]|sur la place|{words.IN_A_VENUE}))"
)
_EDGES = re.compile(r"^[\s,:;|•·>»→/)\].–—-]+|(?:[\s,:;|•·>→/(\[@–—-]|\b(?:les?|du|on|from|à|de|dès)\s*$){1,12}$")
_BULLET = re.compile("^(?:(?!📍)[\u2139\u231a-\u23ff\u25a0-\u2bff\ufe0f\U0001f300-\U0001faff]+ ?|[-+*>•»–—] )")
_A_YEAR = re.compile(r"20[0-3]\d(?: ?[-/] ?(?:20)?\d\d)?")
_AN_ASIDE = re.compile(r"\W*\([^()]*\)\W*")
_AT_A_PLACE = re.compile(r"^\W*@ (?:(?! [-–—|] |: ).)*")
_NUMBERED = re.compile(r"(?:concert|spectacle|show|event|evenement|soiree) \d{1,3}")
"""A title, as in a series of concerts, though its words are generic."""


class Cut(NamedTuple):
    text: str
    box: Box
    """It tells how the text is shown."""
    has_rival: bool = False
    """Another part of the line may as well be the title."""


def title_text(line: Line, layout: Layout, mentions: Mentions) -> Cut | None:
    has_rival = False
    if (mention := mentions.by_line.get(line.index)) and mention.is_prose:
        text, box = _in_sentence(line)
    elif mention:
        text, box, has_rival = _beside_date(mention)
    elif _is_menu_item(line, layout, mentions):
        return None
    elif line.block.tag in HEADINGS:
        text, box = _whole_heading(line, layout, mentions), line.box
    elif label := words.TITLE_LABEL_BEFORE.match(line.folded):
        text, box = line.text[label.end() :], line.box
    else:
        text, box = _leading_emphasis(line)
    text = _once(_BULLET.sub("", text))
    return Cut(text, box, has_rival) if may_be_title(text) else None


def _once(text: str) -> str:
    """A title may be there twice, for an effect of the style sheet. "Duran Duran" is there once."""
    half = text[: len(text) // 2]
    return half if text == f"{half} {half}" and " " in half else text


@lru_cache(maxsize=4096)
def may_be_title(text: str) -> bool:
    """Returns False for a label, a button, a price, an address or a whole paragraph."""
    if not 2 <= len(text) <= MAX_LENGTH:
        return False
    folded = fold(text)
    if words.ACTION.match(folded) or words.SECTION.match(folded) or words.PART_OF_A_PAGE.match(folded):
        return False
    if words.GENERIC.fullmatch(folded) and not (words.SEASONAL_SHOW.match(folded) or _NUMBERED.fullmatch(folded)):
        return False
    if len(text) < 20 and (month_heading(text) or folded.rstrip(".,s") in WEEKDAYS or folded in SHORT_WEEKDAYS):
        return False
    if _A_YEAR.fullmatch(folded) or _AN_ASIDE.fullmatch(text):
        return False
    is_price = words.CURRENCY.search(text) and words.PRICE.search(text) and len(words.PRICE.sub("", text)) < 40
    return not (is_price or is_mark(text) or words.ADDRESS.match(folded) or words.CONTACT.search(folded))


def is_quoted(text: str, line: Line) -> bool:
    return text[0] in '«“"' or any(text in (found[1] or found[2]) for found in _QUOTED.finditer(line.text))


def _is_menu_item(line: Line, layout: Layout, mentions: Mentions) -> bool:
    """Returns True in a list of nothing but links, unless a date heads it."""
    menu = line.block.parent if line.block.end - line.block.first == 1 else line.block
    if not (line.box.link and menu) or line.block.tag in HEADINGS or menu.end - menu.first < MIN_MENU_ITEMS:
        return False
    nearby = layout.lines[max(menu.first, line.index - MIN_MENU_ITEMS) : min(menu.end, line.index + MIN_MENU_ITEMS)]
    has_date = any(index in mentions.by_line for index in (menu.first - 1, *(other.index for other in nearby)))
    links = {other.box.link for other in nearby if line.block.tag == "li" or other.block.path == line.block.path}
    return not has_date and None not in links and len(links) == len(nearby)


def _whole_heading(line: Line, layout: Layout, mentions: Mentions) -> str:
    """A heading that is broken over lines is one title, which its first line carries. Its badges are no part of it."""
    lines = layout.lines[line.block.first : min(line.block.end, line.block.first + 4)]
    names = [other for other in lines if other.box is line.block or not _is_badge(other)]
    names = [
        other for other in names if other.box.class_words & words.TITLE_CLASSES and other.box is not line.block
    ] or names
    if len(names) < 2 or line not in names or any(other.index in mentions.by_line for other in lines):
        return line.text
    return " ".join(other.text for other in names) if line is names[0] else ""


def _is_badge(line: Line) -> bool:
    is_named = not line.box.class_words.isdisjoint(words.SIDE_CLASSES | words.VENUE_CLASSES)
    return (
        is_named
        or not may_be_title(line.text)
        or bool(words.GENRE.match(line.folded) or words.CREDIT.search(line.folded))
    )


def _leading_emphasis(line: Line) -> Piece:
    """In "<b>Hamlet</b>, by the town's players", the title is the part in bold."""
    if len(line.pieces) > 1 and not line.box.link:
        text, box = next(_emphases(line), ("", line.box))
        rest = line.text.removeprefix(text)
        is_apart = (
            box.tag in ("b", "strong") and " " in text and all(b is not line.box or t.isspace() for t, b in line.pieces)
        )
        is_apart = (
            is_apart and rest[:1] == " " and line.pieces[-1][1].tag not in ("b", "strong") and not text.endswith(":")
        )
        if rest != line.text and (is_apart or len(line.text) > MAX_LENGTH or re.match(r"\s*[-–—|(]|, [a-z]", rest)):
            return text, box
    return line.text, line.box


def _in_sentence(line: Line) -> Piece:
    """A sentence names its event in quotes, in bold or as its subject, unless it is itself a headline."""
    if (line.block.tag in HEADINGS or line.box.link) and len(line.text) <= MAX_LENGTH:
        return line.text, line.box
    quoted = [(found[1] or found[2], line.box) for found in islice(_QUOTED.finditer(line.text), 1)]
    verb = words.TAKES_PLACE.search(line.folded, 2, MAX_SUBJECT_LENGTH)
    subject = (
        [(line.text[: verb.start()].strip(), line.box)]
        if verb and not _SOFT_BREAK.search(line.text[: verb.start()])
        else []
    )
    names = (piece for piece in (*quoted, *islice(_emphases(line), 4), *subject) if piece[0][0].isupper())
    return next((piece for piece in names if may_be_title(piece[0]) and not find_phrases(piece[0])), ("", line.box))


def _beside_date(mention: Mention) -> Cut:
    """Returns what is left of a line besides its dates, venue and price, or the part of that which stands out."""
    line = mention.line
    if len(mention.lines) > 1 or mention.is_beside:
        return Cut("", line.box)
    inner = (edge for phrase in mention.phrases for edge in (_start(phrase, line), _end(phrase, line)))
    edges = [0, *inner, len(line.text)]
    rests = [line.text[start:end] for start, end in zip(edges[::2], edges[1::2], strict=True)]
    if not any(rests):
        return Cut("", line.box)
    rests = [_AT_A_PLACE.sub("", rest) for rest in rests]
    if line.block.tag in HEADINGS and re.search(r"\w (?:du|of) $", rests[0]) and not _is_run(mention):
        return Cut(line.text, line.box)  # "Le bal du 31 décembre"
    for text, box in islice(_emphases(line), 6):
        if any(_is_name_in(text, rest) for rest in rests[:3]):
            return Cut(_EDGES.sub("", text), box)
    parts = [part for rest in rests[:4] if not _AN_ASIDE.fullmatch(rest) for part in _HARD_BREAK.split(rest)]
    parts.sort(key=lambda part: not _QUOTED.match(_EDGES.sub("", part)))
    names = [name for part in parts[:MAX_PARTS] if (name := _without_side_parts(part, words.VENUE))]
    names = [name for name in names if not may_be_town(name)] or names
    # What ends like a venue, as "Jurassic Park" does, is the title if nothing else is.
    name = next(filter(None, names or (_without_side_parts(part, words.AT_A_VENUE) for part in parts)), "")
    box = next((box for text, box in line.pieces if name and name in text), line.box)
    return Cut(name, box, has_rival=any(other[0].isupper() for other in names[1:]) and not _QUOTED.match(name))


def _is_name_in(emphasis: str, text: str) -> bool:
    """Returns False for a label, for a guest after "with", and for a link such as "ici" in a sentence."""
    before, found, _ = text.partition(emphasis)
    is_opening = not _EDGES.sub("", before)
    is_name = is_opening or not (emphasis[0].islower() or words.WITH.search(before))
    return bool(found) and is_name and may_be_title(emphasis) and not emphasis.endswith(":")


def _start(phrase: Phrase, line: Line) -> int:
    """The last word of "Grand concert à 20 h" is part of the name, though it also labels the time."""
    word = _WORD.match(line.folded, phrase.start)
    ends_a_name = re.fullmatch("[a-z][ -]", line.folded[max(phrase.start - 2, 0) : phrase.start])
    return word.end() if word and word[0] in SHOW_WORDS and ends_a_name else phrase.start


def _end(phrase: Phrase, line: Line) -> int:
    """So is the first word of "20 h – Concert de printemps"."""
    word = line.folded[: phrase.end].rpartition(" ")[2]
    opens_a_name = re.match(" [a-z]", line.folded[phrase.end : phrase.end + 2])
    return phrase.end - len(word) if word in SHOW_WORDS and opens_a_name else phrase.end


def _is_run(mention: Mention) -> bool:
    return any(term.last for phrase in mention.phrases for term in phrase.terms)


def _without_side_parts(text: str, venue: re.Pattern[str]) -> str:
    """Returns "Hamlet" for "at the Grand: Hamlet - $20"."""
    parts = _SOFT_BREAK.split(_EDGES.sub("", text))
    kept: list[str] = []
    for joint, part in zip(["", *parts[1::2]], parts[::2], strict=True):
        folded = fold(part)
        is_empty = _NO_NAME.issuperset(_WORD.findall(words.WEEKDAY.sub("", folded)))
        is_note = words.SCHEDULE_NOTE.match(folded) or (joint == ", " and words.CREDIT.match(folded))
        is_side = is_empty or venue.search(folded) or is_note
        if not is_side and may_be_title(part):
            kept += [joint, part]
        elif kept:
            break
    return _EDGES.sub("", "".join(kept[1:]))


def _emphases(line: Line) -> Iterator[Piece]:
    """Yields the parts of a line that are links, in bold or in italics, or have a title's class."""

    def emphasis(piece: Piece) -> Box | None:
        inner = (box for box in piece[1].lineage[:4] if box is not line.box and line.box.holds(box))
        return next(filter(_stands_out, inner), None)

    for box, pieces in groupby(line.pieces, emphasis):
        if box and (text := joined(list(pieces))):
            yield text, box


def _stands_out(box: Box) -> bool:
    return box.tag in ("a", "b", "strong", "em", "i") or not box.class_words.isdisjoint(words.TITLE_CLASSES)
