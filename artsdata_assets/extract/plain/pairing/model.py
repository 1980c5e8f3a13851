"""A date with its title."""

from msgspec import Struct

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.extract.plain.dating.model import Mention
from artsdata_assets.extract.plain.pairing.rows import Row
from artsdata_assets.extract.plain.titles.model import Title
from artsdata_assets.extract.plain.titles.weights import CLEAR


class Pair(Struct, frozen=True):
    row: Row
    title: Title
    score: float
    """The title's score, less its distance."""
    is_contested: bool = False
    """Another line may as well be the title."""
    own_time: range | None = None
    """Where its time is, in a day's list that puts each time before its title."""

    @property
    def mention(self) -> Mention:
        return self.row.mention


def usual(pairs: list[Pair | None]) -> list[Pair]:
    """Returns the pairs whose titles have the look that weighs most."""
    by_look = grouped(filter(None, pairs), lambda pair: pair.title.look)
    return max(by_look.values(), key=weight, default=[])


def weight(pairs: list[Pair]) -> float:
    return sum(min(pair.title.score, 2 * CLEAR) + 2 * CLEAR for pair in pairs)
