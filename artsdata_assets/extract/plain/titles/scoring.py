"""Scores how much each line looks like the title of an event."""

import re
from bisect import bisect_left

from artsdata_assets.dates import find_phrases
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.model import Mentions
from artsdata_assets.extract.plain.layout.model import HEADINGS, Box, Layout, Line
from artsdata_assets.extract.plain.titles.echoes import Echoes
from artsdata_assets.extract.plain.titles.lookalikes import as_another_field, sentence_share
from artsdata_assets.extract.plain.titles.model import Title
from artsdata_assets.extract.plain.titles.naming import Naming
from artsdata_assets.extract.plain.titles.style import style_of
from artsdata_assets.extract.plain.titles.text import may_be_title, title_text
from artsdata_assets.extract.plain.titles.weights import (
    BESIDE_DATE,
    ECHO,
    LINK,
    NAMED,
    PAGE_TITLE,
    SENTENCE,
    SETTLED,
    SIDE_TEXT,
    SITE_NAME,
)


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

    def contenders(self, indices: range) -> list[Title]:
        """Returns the titles within these lines. Beside a strong and echoed one, plain text is not worth scoring."""
        marked = [title for index in indices if self._is_marked(index) and (title := self.at(index))]
        is_settled = any(title.is_echoed and title.score >= SETTLED for title in marked)
        return marked if is_settled else self.within(indices)

    def _is_marked(self, index: int) -> bool:
        line = self._layout.lines[index]
        is_alone = line.box.link and line.box.link.end - line.box.link.first <= 2
        return line.block.tag in HEADINGS or bool(is_alone) or not line.hints.isdisjoint(words.TITLE_CLASSES)

    def unwritten(self, card: Box, line: Line) -> Title | None:
        """Returns, as a title on the line of its date, the text of a card's poster or of a day's tooltip."""
        position = bisect_left(self._layout.images, card.order, key=lambda image: image.order)
        posters = [image for image in self._layout.images[position : position + 1] if card.holds(image)]
        tooltips = [box for box in line.wrappers if line.cell and line.cell.holds(box) and box.get("title")]
        for box in posters + tooltips:
            text = " ".join((box.get("alt") or box.get("title")).split())
            is_file_name = " " not in text and not text.isalpha()
            if not is_file_name and may_be_title(text) and not any(phrase.terms for phrase in find_phrases(text)):
                score = LINK if box.link or box in tooltips else 0
                return Title(line, text, score, f"{box.path:x}", box.link or line.box.link)
        return None

    def of_site(self, line: Line) -> Title | None:
        """Returns the site's name, as a title on the line of a date."""
        return Title(line, self._naming.site, 0, "site", None) if self._naming.site else None

    def _title(self, line: Line) -> Title | None:
        if not (found := title_text(line, self._layout, self._mentions)):
            return None
        text, box, has_rival = found
        style = style_of(line, text, box, self._layout)
        if not any(map(str.isalpha, text)) and not (style.rank or (style.is_link and style.is_named)):
            return None
        is_page_title, strength, as_sentence = line is self._naming.page, style.strength, sentence_share(text)
        if as_sentence >= 1 and not (strength or is_page_title):
            return None
        is_site_name = self._naming.names_site(text, line)
        against = as_another_field(line, text, style, self._layout, self._mentions)
        against += SENTENCE * as_sentence + SITE_NAME * is_site_name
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

    def _beside_date(self, line: Line, text: str) -> float:
        """What a colon ties to a date, in a heading or before a time alone, is more often a label: "Adults: 7 pm"."""
        mention = self._mentions.by_line.get(line.index)
        if not mention:
            return 0
        is_label = line.text.startswith(text) and re.match(" ?:", line.text[len(text) :])
        return -BESIDE_DATE if is_label and (line.block.tag in HEADINGS or not mention.occurrences) else BESIDE_DATE
