"""Joins the lines of a date that is laid out in parts, such as a box with "Sat" above "8" above "March"."""

import re
from collections.abc import Iterator
from functools import cache
from itertools import groupby, pairwise

from artsdata_assets.dates import Phrase, find_phrases
from artsdata_assets.dates import words as date_words
from artsdata_assets.dates.grammar import month_heading
from artsdata_assets.dates.tokens import OTHER, RANGE, YEAR, fold, kinds_of, tokenize
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.layout.model import Line

MAX_PARTS = 12
MAX_PART_LENGTH = 45
_IN_FIGURES = re.compile(
    r"^(?P<weekday>[^\W\d]+\.? )?(?P<one>\d\d?) (?P<other>\d\d)(?: (?P<year>20\d\d))?(?=$| \d\d?[h:])"
)
_DAY_NUMBERS = re.compile(r"^(?P<numbers>(?:\d\d? ){2,})(?P<word>[^\W\d]+)")
_DOTTED_TIME = re.compile(r"\d\d?\.(?:00|15|30|45)")
_FIRST_WORDS = frozenset().union(
    date_words.MONTHS,
    date_words.WEEKDAYS,
    date_words.RANGE_WORDS,
    date_words.FILLERS,
    ("a", "&", "et", "/", ",", "debut", "start"),
)
_LONE_WORDS = frozenset({"am", "pm", "a.m.", "p.m.", "du", "from"})
"""They state nothing by themselves, but may have an element of their own in a date."""
_DAY_AND_MONTH = re.compile("W?(?:NM|MN)W?Y?")

Reading = tuple[list[Line], str, list[Phrase]]


def read_lines(lines: list[Line]) -> Iterator[Reading]:
    """Yields each line, or each run of lines that make one date, with its text and its phrases."""
    is_part = [len(line.text) <= MAX_PART_LENGTH and _is_date_part(line) for line in lines]
    phrases_in = cache(find_phrases)  # Cards repeat their times and their buttons.
    for are_parts, group in groupby(lines, lambda line: is_part[line.index]):
        if not are_parts:
            yield from (([line], line.text, phrases_in(line.text)) for line in group)
            continue
        for run in _runs(list(group), is_part, lines):
            alone = [phrases_in(line.text) for line in run]
            if 1 < len(run) <= MAX_PARTS and any(map(_is_fragment, run, alone)):
                text = _IN_FIGURES.sub(_with_slashes, " ".join(_spoken(line, run) for line in run))
                if phrases := find_phrases(text := _DAY_NUMBERS.sub(_as_days, text)):
                    yield run, text, phrases
                    continue
            yield from (([line], line.text, phrases) for line, phrases in zip(run, alone, strict=True))


def _with_slashes(found: re.Match[str]) -> str:
    """A box such as "Sat 12 10" or "12 10 2031" leaves them to its style sheet. Two bare numbers may be anything."""
    weekday = found["weekday"] or ""
    is_date = found["year"] or fold(weekday).strip(". ") in date_words.WEEKDAYS
    return weekday + "/".join(filter(None, found.group("one", "other", "year"))) if is_date else found[0]


def _as_days(found: re.Match[str]) -> str:
    """The numbers above a month are the ends of a run if there are two, and else a list."""
    numbers = found["numbers"].split()
    are_days = fold(found["word"]) in date_words.MONTHS and all(int(a) < int(b) for a, b in pairwise(numbers))
    return f"{(' - ' if len(numbers) == 2 else ', ').join(numbers)} {found['word']}" if are_days else found[0]


def _is_date_part(line: Line) -> bool:
    if line.folded == "-" and line.block.column and line.block.end - line.block.first == 1:
        return False  # An empty cell of a timetable.
    if line.folded in _LONE_WORDS:
        return True
    may_be = line.text[0].isdigit() or line.folded.partition(" ")[0].rstrip(".,:") in _FIRST_WORDS
    return may_be and (kinds := kinds_of(tokenize(line.text))) != "" and OTHER not in kinds


def _runs(parts: list[Line], is_part: list[bool], lines: list[Line]) -> Iterator[list[Line]]:
    run = parts[:1]
    for line in parts[1:]:
        if _share_a_box(run, line, is_part, lines):
            run.append(line)
        else:
            yield run
            run = [line]
    yield run


def _share_a_box(run: list[Line], line: Line, is_part: list[bool], lines: list[Line]) -> bool:
    """Returns False between two cards, between two rows of dates, and after the heading of a month."""
    previous = run[-1]
    common = previous.box.around(line.box)
    sides = [next((box for box in side.box.lineage if box.parent is common), None) for side in (previous, line)]
    spans = [range(box.first, box.end) for box in sides if box]
    if any(len(span) > MAX_PARTS or not all(is_part[span.start : span.stop]) for span in spans):
        return False
    if len(spans) == 2 and min(map(len, spans)) > 1:
        opens_end = _is_end(line, [*run, line]) or kinds_of(tokenize(line.text)).startswith(RANGE)
        return opens_end or (common.end - common.first <= MAX_PARTS and _are_two_days(lines[common.first : common.end]))
    if len(run) > 1:
        return True
    if kinds_of(tokenize(previous.text)) == YEAR:  # A title, such as "1984".
        return False
    heading = month_heading(previous.text)
    return not (heading and (heading[1] or previous.block.tag in ("h1", "h2", "caption")))


def _is_fragment(line: Line, phrases: list[Phrase]) -> bool:
    """Returns True for a part that means nothing alone, or that carries on from another."""
    kinds = kinds_of(tokenize(line.text))
    return (
        not phrases or _has_end_class(line) or RANGE in (kinds[0], kinds[-1]) or bool(_DOTTED_TIME.fullmatch(line.text))
    )


def _spoken(line: Line, run: list[Line]) -> str:
    """Returns a part with the word that only its class, or a style sheet, supplies."""
    if line.hints & words.DOOR_CLASSES:
        return f"doors {line.text} ,"
    return f"- {line.text}" if _is_end(line, run) else line.text


def _is_end(line: Line, run: list[Line]) -> bool:
    position = run.index(line)
    if position * 2 == len(run) and _are_two_days(run):
        return True
    return position > 0 and _has_end_class(line) and not _has_end_class(run[position - 1])


def _are_two_days(parts: list[Line]) -> bool:
    """Returns True for two boxes of a day and a month, which an arrow that is only drawn makes a run."""
    kinds = [kinds_of(tokenize(line.text)) for line in parts]
    first, second = kinds[: len(parts) // 2], kinds[len(parts) // 2 :]
    return len(first) > 1 and first == second and bool(_DAY_AND_MONTH.fullmatch("".join(first)))


def _has_end_class(line: Line) -> bool:
    boxes = (box for box in line.box.lineage[:3] if box.end - box.first <= 3)
    return any(box.class_words & words.END_CLASSES for box in boxes)
