"""Tells French pages from English ones, which write days and times differently."""

from collections import Counter

from artsdata_assets.compare.urls import host_of
from artsdata_assets.extract.plain.layout.model import Layout
from artsdata_assets.model.markup import PageContext

_COMMON_WORDS = dict.fromkeys(["le", "la", "les", "des", "du", "et", "à", "pour"], "fr") | dict.fromkeys(
    ["the", "and", "of", "with", "for", "to", "at"], "en"
)
_DAY_FIRST_COUNTRIES = frozenset({"uk", "ie", "au", "nz", "fr", "be", "ch"})
_SAMPLE_LINES = 200
_ENOUGH = 5


def language_of(layout: Layout, context: PageContext) -> str:
    """Returns "fr" or "en" by the page's words, since a theme often declares English for any site."""
    sample = " ".join(line.text[:200] for line in layout.lines[:_SAMPLE_LINES]).lower().split()
    counts = Counter(filter(None, map(_COMMON_WORDS.get, sample)))
    if abs(counts["fr"] - counts["en"]) < _ENOUGH and context.language:
        return context.language[:2]
    return "fr" if counts["fr"] > counts["en"] else "en"


def puts_day_first(language: str, url: str) -> bool | None:
    """Returns whether 03/08 is 3 August where a site is. In Canada, and on most English sites, it may be either."""
    country = host_of(url).rpartition(".")[2]
    return True if language == "fr" or country in _DAY_FIRST_COUNTRIES else None
