"""Tells French pages from English ones, which write days and times differently."""

from collections import Counter

from artsdata_assets.extract.plain.layout.model import Layout
from artsdata_assets.model.markup import PageContext

_COMMON_WORDS = dict.fromkeys(["le", "la", "les", "des", "du", "et", "à", "pour"], "fr") | dict.fromkeys(
    ["the", "and", "of", "with", "for", "to", "at"], "en"
)
_SAMPLE_LINES = 200
_ENOUGH = 5


def language_of(layout: Layout, context: PageContext) -> str:
    """Returns "fr" or "en" by the page's words, since a theme often declares English for any site."""
    sample = " ".join(line.text[:200] for line in layout.lines[:_SAMPLE_LINES]).lower().split()
    counts = Counter(filter(None, map(_COMMON_WORDS.get, sample)))
    if abs(counts["fr"] - counts["en"]) < _ENOUGH and context.language:
        return context.language[:2]
    return "fr" if counts["fr"] > counts["en"] else "en"
