"""Refuses HTML that would cost a parser far more than its size.

A parser copies each formatting tag that is left open into every later paragraph, and slows down with each level of
nesting and each attribute of a tag. Only a parser knows which closing tags count: one may be in a comment, a script or
an attribute, or out of scope. So a page that could be costly is first parsed in a process of its own, under limits.
That process runs this file by its path, so that it starts without importing the fetcher.
"""

import re
import subprocess
import sys
from collections import Counter

from selectolax.lexbor import LexborHTMLParser, SelectolaxError

from artsdata_assets.process_limits import limit_this_process

MAX_NESTING = 10_000
MAX_COPIED_BYTES = 2**27
MAX_UNTRIED_LENGTH = 1_000_000
MAX_UNTRIED_ATTRIBUTES = 8_000
"""On one tag. A parser compares each with all those before it."""
NESTING_SAMPLE = 50_000
BYTES_PER_ELEMENT, BYTES_PER_ATTRIBUTE = 250, 150
TOO_DEEP, TOO_MUCH_MEMORY = 3, 4
"""Exit codes of the trial."""
REASONS = {
    TOO_DEEP: f"nests its elements more than {MAX_NESTING:,} deep",
    TOO_MUCH_MEMORY: "leaves too many formatting tags open",
}

# As the HTML standard tokenises a tag, except that it stops at a "<". Then `end` does not match.
# A tag that is closed at once, with only text in it, is passed over.
_FORMATTING_TAG = re.compile(
    rb"""<(?=[abcefinstu])(?P<name>a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u)(?=[\t\n\f\r />])
    (?P<attributes>(?:
        [\t\n\f\r /]++
        | [^<>][^\t\n\f\r />=<]*+ [\t\n\f\r ]*+
          (?: =[\t\n\f\r ]*+ (?:"[^"<]*+" | '[^'<]*+' | (?!["'])[^\t\n\f\r <>]*+) | (?!=) )
    )*+)
    (?!>[^<]*+</(?P=name)>) (?P<end>>)?""",
    re.IGNORECASE | re.VERBOSE,
)
_QUOTED_TAG_END = re.compile(rb"""=\s*+(?=("[^">]*+>[^"]*+|'[^'>]*+>[^']*+))""")
_LONG_TAG = re.compile(rb"<[a-zA-Z][^>]{999,}+")
_AS_WORDS = bytes(ord(" " if byte in b"\t\n\f\r /\"'" else "w") for byte in range(256))
"""Turns what may come before an attribute into a space, and all else into a letter."""
_MERGED_TAG = re.compile(rb"<(?:html|body)[\s/][^>]*+", re.IGNORECASE)


def refusal(html: bytes, tags: int) -> str | None:
    """Returns why a page in UTF-8 must not be parsed, or None if it may be. `tags` is its count of `<`."""
    is_small = tags <= MAX_NESTING and len(html) <= MAX_UNTRIED_LENGTH
    if is_small and _open_bytes(html) * tags <= MAX_COPIED_BYTES and not _may_have_many_attributes(html):
        return None
    command = [sys.executable, "-P", __file__]
    trial = subprocess.run(command, input=html, capture_output=True, check=False)
    if trial.returncode < 0:
        return "takes too long to parse"
    if trial.returncode not in REASONS:
        trial.check_returncode()
    return REASONS.get(trial.returncode)


def _open_bytes(html: bytes) -> int:
    """Returns the most that formatting tags could weigh if all were open at once, but for those closed at once."""
    heaviest_link = 0
    weights: Counter[tuple[bytes, int]] = Counter()
    for name, attributes, end in _FORMATTING_TAG.findall(html):
        if not end:
            return sys.maxsize
        weight = BYTES_PER_ELEMENT + len(attributes) + BYTES_PER_ATTRIBUTE * _most_attributes(attributes)
        if name in b"aA":
            heaviest_link = max(heaviest_link, weight)  # A link closes the one before it.
        else:
            weights[name + attributes, weight] += 1
    # A parser keeps at most three identical tags open.
    return heaviest_link + sum(weight * min(count, 3) for (_, weight), count in weights.items())


def _may_have_many_attributes(html: bytes) -> bool:
    """Returns True if the tags together could cost more than one with `MAX_UNTRIED_ATTRIBUTES`."""
    if len(html) <= 2 * MAX_UNTRIED_ATTRIBUTES:
        return False
    masked = bytearray(html)
    for value in _QUOTED_TAG_END.finditer(html):  # A ">" that may be in a value may not end its tag.
        masked[value.start(1) : value.end(1)] = value[1].replace(b">", b"_")
    counts = list(map(_most_attributes, _LONG_TAG.findall(masked)))
    # The attributes of every <html> and <body> go to the first.
    counts.append(sum(map(_most_attributes, _MERGED_TAG.findall(masked))))
    return sum(count**2 for count in counts) > MAX_UNTRIED_ATTRIBUTES**2


def _most_attributes(tag: bytes) -> int:
    return tag.translate(_AS_WORDS).count(b" w")


def _try_parsing(html: bytes) -> int:
    """Parses within limits that grow with the page, well above what ordinary markup needs. Returns the exit code."""
    memory = MAX_COPIED_BYTES + 3 * BYTES_PER_ELEMENT * html.count(b"<") + 20 * len(html)
    limit_this_process(memory, cpu_seconds=2 + len(html) // 2_000_000)
    try:
        if _nests_too_deep(html):
            return TOO_DEEP
        LexborHTMLParser(html)
    except (MemoryError, SelectolaxError):
        return TOO_MUCH_MEMORY
    return 0


def _nests_too_deep(html: bytes) -> bool:
    """Adds up what short pieces leave open, which is quick, whereas parsing takes time in the square of the depth."""
    depth = 0
    for start in range(0, len(html), NESTING_SAMPLE):
        # A piece may start within a drawing, such as a seating plan, where <circle/> opens nothing.
        node = LexborHTMLParser(re.sub(rb"<[^<>]*/>", b"", html[start : start + NESTING_SAMPLE])).body
        while node and (node := node.last_child):
            depth += 1
        if depth > MAX_NESTING:
            return True
    return False


if __name__ == "__main__":
    sys.exit(_try_parsing(sys.stdin.buffer.read()))
