"""Scores how much each line looks like the title of an event."""

import re
from bisect import bisect_left
from functools import lru_cache

from msgspec import Struct

from artsdata_assets.compare.text import fold as comparable
from artsdata_assets.dates import find_phrases
from artsdata_assets.dates.tokens import fold
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.model import Mentions
from artsdata_assets.extract.plain.layout.model import HEADINGS, Box, Layout, Line
from artsdata_assets.extract.plain.places import is_labelled_as_venue, may_be_town
from artsdata_assets.extract.plain.titles.echoes import Echoes
from artsdata_assets.extract.plain.titles.naming import MAX_LENGTH, Naming
from artsdata_assets.extract.plain.titles.text import is_quoted, may_be_title, title_text

# How a title is shown. The strongest of these counts in full, and the next by half.
HEADING = 3.0
PER_RANK = 0.25
"""Of two headings, the greater is the title."""
NAMED = 2.5
"""Its class or its column calls it a title."""
BOLD = 1.2
"""Or large, or in quotes."""
CAPITALS = 0.9
ITALICS = 0.2

# What else speaks for it.
LINK = 1.5
ECHO = 2.0
"""A link's URL or a picture's text nearby says the same."""
PAGE_TITLE = 3.0
BESIDE_DATE = 1.0
"""It shares a line with the date, as in a hand-written list."""

# What speaks against it.
NAMED_VENUE = -3.75
SIDE_TEXT = -2.5
"""A category, a credit or a button."""
LIKE_A_FIELD = -1.75
"""It reads like a venue, an address or a labelled value."""
SENTENCE = -2.5
SITE_NAME = -2.0

MARKED = 1.0
"""The score of a title that is only in bold, or only beside its date."""
CLEAR = 1.5
"""From this score on, something marks the text as a title."""
MAX_FIELD_LINES = 5
"""The class of a box with more lines tells nothing of each."""
_BOLD_TAGS = frozenset({"b", "strong", "big", "summary"})
_LARGE = frozenset({"4", "5", "6", "7", "+1", "+2", "+3"})
_BOLD_STYLE = re.compile(r"font-weight: ?(?:bold|[6-9]00)")
_TELLING_CLASSES = words.TITLE_CLASSES | words.SIDE_CLASSES | words.DESCRIPTION_CLASSES | words.VENUE_CLASSES


class Title(Struct, frozen=True):
    line: Line
    text: str
    score: float
    look: str
    """Equal for the titles of alike cards."""
    link: Box | None
    is_page_title: bool = False
    is_site_name: bool = False
    is_echoed: bool = False
    """Something else on the page, or its URL, says the same."""
    against: float = 0
    """What its score has lost because it reads like a sentence or like another field."""
    is_link: bool = False
    """It is a link by itself, not as part of a card that is one."""
    is_beside_date: bool = False
    has_rival: bool = False
    """Another part of its line may as well be the title."""

    @property
    def is_name(self) -> bool:
        return self.against > -1

    @property
    def wording(self) -> str:
        """Equal for "Round 1" and "Round 2": titles differ by more than a number."""
        return re.sub(r"\d+", "", self.text)

    def repeats(self, other: "Title") -> bool:
        one, another = comparable(self.text), comparable(other.text)
        return one in another or another in one


class _Style(Struct, frozen=True):
    """How a text is shown."""

    classes: frozenset[str]
    """The words of its classes that say what it is."""
    rank: int
    """That of its heading, or 0."""
    is_named: bool
    is_bold: bool
    is_quoted: bool
    is_in_capitals: bool
    is_in_italics: bool
    is_link: bool

    @property
    def strength(self) -> float:
        signs = [
            HEADING + (5 - self.rank) * PER_RANK if self.rank else 0,
            NAMED * self.is_named,
            BOLD * (self.is_bold or self.is_quoted),
            CAPITALS * self.is_in_capitals,
            ITALICS * self.is_in_italics,
        ]
        signs.sort()
        return signs[-1] + signs[-2] / 2 + LINK * self.is_link


class Titles:
    """The candidate titles of one page, each scored when it is first asked for."""

    def __init__(self, layout: Layout, mentions: Mentions, naming: Naming) -> None:
        self._layout, self._mentions = layout, mentions
        self._scored: dict[int, Title | None] = {}
        self._echoes, self._naming = Echoes(layout), naming
        if naming.page and naming.unwritten:
            score = PAGE_TITLE + NAMED
            self._scored[naming.page.index] = Title(naming.page, naming.unwritten, score, "page", None, True)
        self.of_page = self.at(naming.page.index) if naming.page else None

    def at(self, index: int) -> Title | None:
        if index not in self._scored:
            self._scored[index] = self._title(self._layout.lines[index])
        return self._scored[index]

    def within(self, indices: range) -> list[Title]:
        return [title for index in indices if (title := self.at(index))]

    def unwritten(self, card: Box, line: Line) -> Title | None:
        """Returns, as a title on the line of its date, the text of a card's poster or of a day's tooltip."""
        position = bisect_left(self._layout.images, card.order, key=lambda image: image.order)
        posters = [image for image in self._layout.images[position : position + 1] if card.holds(image)]
        tooltips = [box for box in line.wrappers if line.cell and line.cell.holds(box) and box.get("title")]
        for box in posters + tooltips:
            text = " ".join((box.get("alt") or box.get("title")).split())
            is_file_name = " " not in text and not text.isalpha()
            if not is_file_name and may_be_title(text) and not any(phrase.terms for phrase in find_phrases(text)):
                return Title(
                    line, text, LINK if box.link or box in tooltips else 0, f"{box.path:x}", box.link or line.box.link
                )
        return None

    def of_site(self, line: Line) -> Title | None:
        """Returns the site's name, as a title on the line of a date."""
        return Title(line, self._naming.site, 0, "site", None) if self._naming.site else None

    def _title(self, line: Line) -> Title | None:
        if not (found := title_text(line, self._layout, self._mentions)):
            return None
        text, box, has_rival = found
        style = self._style(line, text, box)
        if not any(map(str.isalpha, text)) and not (style.rank or (style.is_link and style.is_named)):
            return None
        is_page_title, strength, as_sentence = line is self._naming.page, style.strength, _sentence_share(text)
        if as_sentence >= 1 and not (strength or is_page_title):
            return None
        is_site_name = self._naming.names_site(text, line)
        against = self._as_another_field(line, text, style) + SENTENCE * as_sentence + SITE_NAME * is_site_name
        score = strength + self._beside_date(line, text) + PAGE_TITLE * is_page_title + against
        may_be_echoed = not is_site_name and score > SIDE_TEXT
        is_echoed = self._naming.is_confirmed if is_page_title else may_be_echoed and self._echoes.repeat(text, box)
        mention = self._mentions.by_line.get(line.index)
        return Title(
            line,
            text,
            score + ECHO * is_echoed,
            look=f"{line.style}.{style.is_bold:d}{style.is_link:d}{style.is_named:d}",
            link=box.link,
            is_page_title=is_page_title,
            is_site_name=is_site_name,
            is_echoed=is_echoed,
            against=against,
            is_link=style.is_link,
            is_beside_date=bool(mention and mention.occurrences),
            has_rival=has_rival,
        )

    def _style(self, line: Line, text: str, box: Box) -> _Style:
        # Outer boxes have classes such as "has-venue", so the innermost one that tells anything decides.
        wrappers = (outer for outer in (box, *line.wrappers) if outer.end - outer.first <= MAX_FIELD_LINES)
        classes = next(filter(None, (outer.class_words & _TELLING_CLASSES for outer in wrappers)), frozenset())
        column = self._layout.column_name(line)
        is_labelled = (column and words.TITLE_LABEL.match(column)) or words.TITLE_LABEL_BEFORE.match(line.folded)
        ranks = [int(outer.tag[1]) for outer in box.lineage[:6] if outer.tag in HEADINGS]
        return _Style(
            classes,
            rank=min(ranks) if ranks and self._is_short(line.block) else 0,
            is_named=bool(is_labelled or (classes & words.TITLE_CLASSES and not classes & words.VENUE_CLASSES)),
            is_bold=any(map(_is_bold, box.lineage[:3])),
            is_quoted=is_quoted(text, line),
            is_in_capitals=text.isupper(),
            is_in_italics=box.tag in ("em", "i", "cite"),
            is_link=bool(box.link and box.link.end - box.link.first <= 2),
        )

    def _is_short(self, block: Box) -> bool:
        """Hand-made pages use headings for whole paragraphs."""
        lines = self._layout.lines[block.first : min(block.end, block.first + 4)]
        return sum(len(line.text) for line in lines) <= MAX_LENGTH

    def _beside_date(self, line: Line, text: str) -> float:
        """What a colon ties to a date, in a heading or before a time alone, is more often a label: "Adults: 7 pm"."""
        mention = self._mentions.by_line.get(line.index)
        if not mention:
            return 0
        is_label = line.text.startswith(text) and re.match(" ?:", line.text[len(text) :])
        return -BESIDE_DATE if is_label and (line.block.tag in HEADINGS or not mention.occurrences) else BESIDE_DATE

    def _as_another_field(self, line: Line, text: str, style: _Style) -> float:
        lines, classes = self._layout.lines, style.classes
        if classes & words.VENUE_CLASSES or is_labelled_as_venue(line, self._layout):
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
        return LIKE_A_FIELD if (precedes_town and not classes) or self._follows_a_label(line) else 0

    def _follows_a_label(self, line: Line) -> bool:
        above = self._layout.lines[line.index - 1].folded if line.index else ""
        is_label = above.endswith(":") and line.index - 1 not in self._mentions.by_line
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


def _is_bold(box: Box) -> bool:
    if box.tag == "font":
        return box.get("size") in _LARGE
    return box.tag in _BOLD_TAGS or ("style" in box.attributes and bool(_BOLD_STYLE.search(box.get("style"))))


def _sentence_share(text: str) -> float:
    """Returns about 0 for a name and 1 for a sentence."""
    count = text.count(" ") + 1
    has_stop = count > 4 and text.endswith((".", "…", "]"))
    has_verb = count > 6 and bool(words.SENTENCE_WORDS.search(fold(text)))
    return 0.6 * has_stop + 0.4 * has_verb + 0.4 * (count > 16) + 0.3 * text[0].islower()
