"""What stands beside titles and is none: venues, towns, categories, credits, labelled values and sentences."""

from functools import lru_cache

from artsdata_assets.dates.tokens import fold
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.model import Mentions
from artsdata_assets.extract.plain.layout.model import HEADINGS, Layout, Line
from artsdata_assets.extract.plain.places import is_labelled_as_venue, may_be_town
from artsdata_assets.extract.plain.titles.style import Style
from artsdata_assets.extract.plain.titles.weights import ECHO, LIKE_A_FIELD, LINK, MARKED, NAMED_VENUE, SIDE_TEXT


def as_another_field(line: Line, text: str, style: Style, layout: Layout, mentions: Mentions) -> float:
    """Returns what a text loses for its class, its words or the lines around it."""
    lines, classes = layout.lines, style.classes
    if classes & words.VENUE_CLASSES or is_labelled_as_venue(line, layout):
        return NAMED_VENUE
    if style.is_link and line.box.link and words.CATEGORY_LINK.search(line.box.link.get("href")):
        return SIDE_TEXT - LINK - ECHO
    if classes & words.SIDE_CLASSES or (classes and classes <= words.DESCRIPTION_CLASSES):
        return min(SIDE_TEXT, _by_its_words(text))
    if against := _by_its_words(text):
        return against
    if (text != line.text or style.strength < MARKED) and may_be_town(text):
        return LIKE_A_FIELD
    if line.block.tag in HEADINGS:
        return 0
    precedes_town = any(words.TOWN.fullmatch(town.folded) for town in lines[line.index + 1 : line.index + 2])
    return LIKE_A_FIELD if (precedes_town and not classes) or _follows_a_label(line, layout, mentions) else 0


def _follows_a_label(line: Line, layout: Layout, mentions: Mentions) -> bool:
    above = layout.lines[line.index - 1].folded if line.index else ""
    is_label = above.endswith(":") and line.index - 1 not in mentions.by_line
    return is_label and not (words.TITLE_LABEL.match(above) or words.EVENTS.search(above) or "present" in above)


@lru_cache(maxsize=4096)
def _by_its_words(text: str) -> float:
    """Returns what a text loses for reading like a town, a category, a credit, a venue or a labelled value."""
    folded = fold(text)
    if words.TOWN.fullmatch(folded):
        return NAMED_VENUE
    if words.GENRE.match(folded) or words.CREDIT.search(folded):
        return SIDE_TEXT
    is_place = words.VENUE.search(folded) or words.ADDRESS.search(folded)
    is_labelled = words.FIELD_LABEL.match(folded) or folded.endswith(":") or words.COMPANY_OR_DISCIPLINE.match(folded)
    return LIKE_A_FIELD if is_labelled or (is_place and not words.HELD_AT.search(folded)) else 0


def sentence_share(text: str) -> float:
    """Returns about 0 for a name and 1 for a sentence."""
    count = text.count(" ") + 1
    has_stop = count > 4 and text.endswith((".", "…", "]"))
    has_verb = count > 6 and bool(words.SENTENCE_WORDS.search(fold(text)))
    return 0.6 * has_stop + 0.4 * has_verb + 0.4 * (count > 16) + 0.3 * text[0].islower()
