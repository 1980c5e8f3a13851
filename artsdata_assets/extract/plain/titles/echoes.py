"""Tells whether a line says the same as a URL, a picture's text or a tooltip, which a site makes from a title."""

import re
from bisect import bisect_left
from functools import lru_cache
from urllib.parse import unquote

from artsdata_assets.compare.text import fold
from artsdata_assets.extract.plain.layout.model import Box, Layout

REACH = 3
"""How many links and pictures on each side of a line may echo it."""
MAX_LENGTH = 300
_FILE = re.compile(r"(?:/index)?\.\w{2,5}$")
_NO_LETTER = re.compile(r"[\W\d_]+")


def agree(text: str, other: str) -> bool:
    """Returns True if the other text has most of these words and not much else, or is this text cut short."""
    return _agree(_long_words(text), _letters(other))


def _agree(names: set[str], said: str) -> bool:
    shared = sum([len(word) for word in names if word in said])
    if shared < max(3, 0.3 * len(said)):
        return False
    total = sum(map(len, names))
    return shared >= 0.75 * total or shared >= max(0.7 * len(said), 0.4 * total, 10)


@lru_cache(maxsize=1024)
def slug_of(url: str) -> str:
    """Returns the last part of a URL's path that is more than a number."""
    path = url[:MAX_LENGTH].partition("#")[0].partition("?")[0]
    parts = _FILE.sub("", path.partition("//")[2].partition("/")[2] if "//" in path else path).split("/")
    return unquote(next((part for part in parts[:-3:-1] if not _NO_LETTER.fullmatch(part or "-")), ""))


class Echoes:
    def __init__(self, layout: Layout) -> None:
        self._boxes = sorted(layout.links + layout.images, key=lambda box: box.order)
        self._orders = [box.order for box in self._boxes]
        self._sayings: dict[Box, list[str]] = {}

    def repeat(self, text: str, box: Box) -> bool:
        """Returns True if the link around a text, or a link or a picture near it, says the same."""
        position = bisect_left(self._orders, box.order)
        nearby = [*self._boxes[max(position - REACH, 0) : position + REACH], *filter(None, [box.link])]
        names = _long_words(text)
        return any(_agree(names, said) for said in {said for other in nearby for said in self._said_by(other)})

    def _said_by(self, box: Box) -> list[str]:
        if box not in self._sayings:
            texts = slug_of(box.get("href") or box.get("src")), *map(box.attributes.get, ("alt", "title", "aria-label"))
            self._sayings[box] = [_letters(text) for text in texts if text and len(text) < MAX_LENGTH]
        return self._sayings[box]


def _long_words(text: str) -> set[str]:
    """Slugs often leave short words out."""
    return {word for word in _NO_LETTER.split(fold(text)) if len(word) > 2}


@lru_cache(maxsize=1024)
def _letters(text: str) -> str:
    """A file's name may have no spaces."""
    return _NO_LETTER.sub("", fold(text))
