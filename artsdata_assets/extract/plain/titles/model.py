"""A line that may be the title of an event."""

import re

from msgspec import Struct

from artsdata_assets.compare.text import fold as comparable
from artsdata_assets.extract.plain.layout.model import Box, Line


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
