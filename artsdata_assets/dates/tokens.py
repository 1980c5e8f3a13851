"""Cuts a text into the tokens of dates. Each kind is one character, so that the grammar can match runs of them."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from msgspec import Struct
from msgspec.structs import replace

from artsdata_assets.dates import words
from artsdata_assets.dates.model import Clock, WrittenDay

WEEKDAY, MONTH, NUMBER, YEAR, FULL_DAY, NUMBER_PAIR, CLOCK = "WMNYDPC"
RANGE, COMMA, AND, DOORS, SHOW, OTHER = "-,&osx"
_AT, _BETWEEN = "ab"

_UNACCENTED = {code: unicodedata.normalize("NFD", chr(code))[0].lower() for code in range(0x41, 0x250)}
_FOLDING = str.maketrans("–—−‑‒’\xa0\u202f\u2009ᵉʳ", "-----'   er") | _UNACCENTED

_HALF = r"[ap]\.?[ ]?m\b\.?"
_HOUR_MARK = r"h(?:eures?|re?s?)?(?![a-z]|\d\b)"  # Not that of a postal code.
# "19:00-21:00" is a range, so an offset with a minus and a colon must follow seconds, "GMT" or "UTC".
_OFFSET = r"[+-][01]\d(?:00|30|45)|(?:\+|(?:(?<=:\d\d:\d\d)|(?<=:\d\d:\d\d[ ])|(?<=[tc]))-)[01]\d:\d\d"
_ZONE = "|".join(sorted(words.ZONE_ABBREVIATIONS.keys() - {"et"}))
_MONTH, _UNIT = "|".join(words.MONTHS), "|".join(sorted(words.UNITS))
_AFTER_AN_HOUR = rf"""
      [ ]?{_HOUR_MARK} | :\d\d | \.\d\d[ ]?h\b                          # 20 h, 20:30, 20.30h
    | [ ]?:[ ]?\d\d(?![ ]?h|:\d)                                       # 20 : 30, but not the 2 of "Wed 2 : 14:30"
    | (?:\.\d\d|:)?[ ]?{_HALF} | (?<=12)[ ]noon                        # 8 pm, 8.30pm, 12 noon
    | [ap](?=-\d\d?[ap]\b) | (?<=[ap]-\d)p\b | (?<=[-@ ]\d)p$          # 10a-4p, @ 8p
"""
_CLOCK = rf"""
    (?P<hour>\d\d?)(?={_AFTER_AN_HOUR})
    (?P<mark>[ ]?(?:h\.(?=\d\d)|{_HOUR_MARK}|[:.]))?
    (?:
        (?![ ]\d\d[ ](?:{_MONTH})\b(?![ .]+\d\d?\b))                   # Not the 15 of "20 h 15 mai",
        [ ]?(?P<minute>[0-5]\d)(?![ ]?[$€]|\d|[ ]?h[ ]?\d)             # of "20 h 15 $" or of "14 h 15 h 30".
        (?::(?P<second>\d\d)(?:\.\d+)?|[ ]?min\b|(?<=[:.]\d\d)[ ]?h\b)?
    )?
    (?:[ ]?(?P<half>{_HALF}|(?<=12[ ])noon|(?<=12:00[ ])noon|(?<=\d)[ap]\b))?
    (?:[ ]?(?:gmt|utc)?(?P<offset>{_OFFSET})\b|[ ]?(?P<zone>{_ZONE})\b)?
"""
_TOKEN = re.compile(
    rf"""
      (?P<word>(?!premier\b)(?:jusqu'|aujourd')?[a-z]+)
    | (?P<iso>(?P<iso_year>\d{{4}})(?P<s1>[-/.])(?P<iso_month>\d\d?)(?P=s1)(?P<iso_day>\d\d?)(?:t(?=\d)|(?!\d)))
    | (?P<numeric>(?P<a>\d\d?)(?P<s2>[-/.|]|[ ][/.|·][ ])(?P<b>\d\d?)(?P=s2)(?P<year>\d{{4}}|\d\d)
        (?![/.]?\d|[ ](?:{_MONTH})\b)(?:t(?=\d))?)
    | (?P<clock>{_CLOCK})
    | (?P<amount>[$£€\#][ ]?\d+(?:[.,]\d+)?|\d{{1,6}}(?:[.,]\d+)?(?:[ ]?(?:[$€%]|(?:{_UNIT})\b)|\+(?!\d)))
    | (?P<pair>(?P<c>\d\d?)[/.](?P<d>\d\d?)(?![\d/]|\.\d))
    | (?P<four>[12]\d{{3}}(?!\d)|'\d\d(?!\d))
    | (?P<number>(?P<digits>\d\d?)(?:[ ]?(?:st|nd|rd|th|er|ier)\b|e\b|(?!\d))|premier)
    | (?P<sign>\d+|\S)
    """,
    re.VERBOSE | re.ASCII,
)
_DAYS_WITH_BARS = re.compile(rf"(?<![\w/:])\d\d?(?: ?[|/] ?\d\d?){{1,30}}(?= (?:{_MONTH})\b)")  # "19|20|21 janvier"
_HOURS_WITH_ONE_MARK = re.compile(r"\bde (\d\d?) a(?= \d\d? ?h)")  # "de 16 à 18 h"
_A_DURATION = re.compile(r"(?<!a )(?<![-h])(?<!- )(?:24|48|72) ?h(?:eures?)?(?! ?\d)")  # "Les 24 h du conte"
_DAY_FOLLOWS = re.compile(rf"[ .,]+\d\d?(?:[./]\d|(?:er)? (?:{_MONTH})\b)")
_WORD_KINDS = (
    dict.fromkeys(words.RANGE_WORDS, RANGE)
    | dict.fromkeys(words.LIST_WORDS, AND)
    | dict.fromkeys(words.DOOR_WORDS, DOORS)
    | dict.fromkeys(words.SHOW_WORDS, SHOW)
    | {",": COMMA, "a": _AT, "entre": _BETWEEN, "between": _BETWEEN}
)
_KNOWN_WORDS = words.FILLERS.union(
    _WORD_KINDS, words.MONTHS, words.WEEKDAYS, words.SHORT_WEEKDAYS, words.DAYS_FROM_TODAY, words.NAMED_HOURS
)

_MAY_BE_REREAD = re.compile("[abP]|W[-&]W|M[NMDP]|N[-&]C")
"""In every run of kinds that the patterns below change, and quicker to find."""
_REREADINGS = [
    (re.compile(r"(?<=C)a(?=C)|(?<=bC)&(?=C)"), RANGE),  # "de 19 h à 21 h", "entre 19 h et 21 h"
    (re.compile(r"W[-&]W(?=,?M)"), OTHER * 3),  # The weekdays of "Thu-Sun, May 12-15" are not those of May 12.
]
_TUESDAY = re.compile(r"(?<!N)M(?=NM|M|D|P|N[-&,]W?NM(?!N))")
_PAIR_AFTER_DAY = re.compile(r"(?:NMY?|D)[,-]?P(?![-&]C)")
_HOUR_WITHOUT_HALF = re.compile(r"(?:(?<=NM)|(?<![MW])(?<!N[-&])(?<!N-M))[NP](?=[-&]C)")


class Token(Struct, frozen=True):
    kind: str
    start: int
    end: int
    number: int = 0
    day: WrittenDay = WrittenDay()
    clock: Clock = Clock(0)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """Returns the text in lower case, without accents, and with each character still at its place."""
    return text.lower() if text.isascii() else text.translate(_FOLDING)


@lru_cache(maxsize=4096)
def tokenize(text: str) -> tuple[Token, ...]:
    """Returns the tokens of a text, without its fillers."""
    tokens: list[Token] = []
    previous, is_after_other_word = "", False
    folded = fold(text)
    if "|" in text or "/" in text:
        folded = _DAYS_WITH_BARS.sub(lambda days: re.sub("[|/]", "&", days[0]), folded)
    folded = _HOURS_WITH_ONE_MARK.sub(r"de \1h-", folded) if " a " in folded else folded
    for match in _TOKEN.finditer(folded):
        word, group = match[0], match.lastgroup
        if group == "word" and word not in _KNOWN_WORDS:
            if not is_after_other_word:  # One token is enough for a run of them.
                tokens.append(Token(OTHER, *match.span()))
            is_after_other_word = True
        elif word not in words.FILLERS:
            is_after_other_word = False
            is_counted = group == "number" and previous in words.NUMBERED_THINGS
            tokens.append(_counted(match) if is_counted else _token(match, text))
        previous = word
    return tuple(_in_context(tokens, text))


def kinds_of(tokens: Sequence[Token]) -> str:
    return "".join([token.kind for token in tokens])


def _counted(match: re.Match[str]) -> Token:
    """The number in "Salle 2" is no day, unless a month follows it at once."""
    following = match.string[match.end() : match.end() + 12].replace(".", " ").split()
    is_day = bool(following) and following[0] in words.MONTHS
    return Token(NUMBER if is_day else OTHER, *match.span(), int(match["digits"] or 1))


def _token(match: re.Match[str], text: str) -> Token:
    start, end = match.span()
    match match.lastgroup:
        case "word" if not start and match[0] in words.SHORT_WEEKDAYS and _DAY_FOLLOWS.match(match.string, end):
            return Token(WEEKDAY, start, end, words.SHORT_WEEKDAYS[match[0]])
        case "word" | "sign":
            return _word(match[0], start, end)
        case "number":
            return Token(NUMBER, start, end, int(match["digits"] or 1))
        case "four":
            return Token(YEAR, start, end, int(match[0].lstrip("'")))
        case "clock" if not _A_DURATION.match(match.string, start):
            return Token(CLOCK, start, end, clock=_clock(match, text))
        case "iso":
            day = WrittenDay(int(match["iso_day"]), int(match["iso_month"]), int(match["iso_year"]))
            return Token(FULL_DAY, start, end, day=day)
        case "numeric":
            day = WrittenDay(int(match["a"]), int(match["b"]), int(match["year"]), may_be_swapped=True)
            return Token(FULL_DAY, start, end, day=day)
        case "pair":
            return Token(NUMBER_PAIR, start, end, day=WrittenDay(int(match["c"]), int(match["d"]), may_be_swapped=True))
    return Token(OTHER, start, end)


def _word(word: str, start: int, end: int) -> Token:
    if word in words.MONTHS:
        return Token(MONTH, start, end, words.MONTHS[word])
    if word in words.WEEKDAYS:
        return Token(WEEKDAY, start, end, words.WEEKDAYS[word])
    if word in words.DAYS_FROM_TODAY:
        return Token(FULL_DAY, start, end, day=WrittenDay(days_from_today=words.DAYS_FROM_TODAY[word]))
    if word in words.NAMED_HOURS:
        return Token(CLOCK, start, end, clock=Clock(words.NAMED_HOURS[word]))
    return Token(_WORD_KINDS.get(word, OTHER), start, end)


def _clock(match: re.Match[str], text: str) -> Clock:
    offset = f"{match['offset'][:3]}:{match['offset'][-2:]}" if match["offset"] else ""
    # In lower case, "est" is French for "is".
    if match["zone"] and text[slice(*match.span("zone"))] != "est":
        offset = words.ZONE_ABBREVIATIONS[match["zone"]]
    clock = Clock(int(match["hour"]), int(match["minute"] or 0), int(match["second"] or 0), offset)
    if match["half"] and clock.hour <= 12:
        is_pm = not match["half"].startswith("a")
        return clock._replace(hour=clock.hour % 12 + 12 * is_pm, half="pm" if is_pm else "am")
    is_24_hour = "h" in (match["mark"] or "") or match["second"] or match["hour"].startswith("0") or clock.hour > 12
    return clock if is_24_hour else clock._replace(half="")


def _as_time(pair: Token) -> Token:
    """Returns a pair of numbers as a time if it is a round one and no day, in either order."""
    hour, minute = pair.day.day, pair.day.month or 0
    is_no_day = not minute or minute > 31 or min(hour, minute) > 12
    is_time = is_no_day and 9 <= hour <= 23 and minute in range(0, 60, 5)
    return replace(pair, kind=CLOCK, clock=Clock(hour, minute)) if is_time else pair


def _in_context(tokens: list[Token], text: str) -> list[Token]:
    """Settles the tokens whose kind depends on their neighbours."""
    kinds = kinds_of(tokens)
    if not _MAY_BE_REREAD.search(kinds):
        return tokens
    for pattern, replacement in _REREADINGS:
        kinds = pattern.sub(replacement, kinds)
    tokens = [
        token if token.kind == kind else replace(token, kind=kind)
        for token, kind in zip(tokens, kinds, strict=True)
        if kind not in (_AT, _BETWEEN)
    ]
    kinds = kinds_of(tokens)
    for match in _TUESDAY.finditer(kinds):  # "mar. 8 mars"
        token = tokens[match.start()]
        if token.number == words.MONTHS["mar"] and token.end - token.start == len("mar"):
            tokens[match.start()] = replace(token, kind=WEEKDAY, number=words.WEEKDAYS["mar"])
    for match in _PAIR_AFTER_DAY.finditer(kinds):  # "8 mars, 20.30", "8 March 7.30"
        token = tokens[match.end() - 1]
        hour, minute = token.day.day, token.day.month or 0
        if minute in (0, 15, 30, 45) and (13 <= hour <= 23 or (0 < hour < 13 and text[token.end - 3] == ".")):
            clock = Clock(hour, minute, half="24" if hour > 12 else "")
            tokens[match.end() - 1] = replace(token, kind=CLOCK, clock=clock)
    if OTHER not in kinds:  # "21.00", "18.30 / 20.45"
        tokens = [_as_time(t) if t.kind == NUMBER_PAIR and text[t.end - 3] == "." else t for t in tokens]
    for match in _HOUR_WITHOUT_HALF.finditer(kinds):  # The 7 of "7-9 pm"
        token, following = tokens[match.start()], tokens[match.end() + 1]
        hour, minute = (token.number, 0) if token.kind == NUMBER else (token.day.day, token.day.month or 0)
        if following.clock.half in ("am", "pm") and 1 <= hour <= 12:
            tokens[match.start()] = replace(token, kind=CLOCK, clock=Clock(hour, minute, half=""))
    return tokens
