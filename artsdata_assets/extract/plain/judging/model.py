"""A card with all that was read from it, and the verdict on it."""

from dataclasses import dataclass
from datetime import date

from artsdata_assets.extract.plain.model import Details, Doubt, Evidence
from artsdata_assets.extract.plain.pairing.cards import Card
from artsdata_assets.extract.plain.pairing.model import Pair
from artsdata_assets.extract.plain.schedule import Showing


@dataclass(slots=True)
class Candidate:
    card: Card
    showings: list[Showing]
    details: Details

    @property
    def pair(self) -> Pair:
        """That of its first performance."""
        return self.showings[0].pair

    @property
    def first_day(self) -> date:
        return self.showings[0].when.first_day

    @property
    def last_day(self) -> date:
        return max(showing.when.last_day for showing in self.showings)

    @property
    def is_prose(self) -> bool:
        return all(showing.pair.mention.is_prose for showing in self.showings)


@dataclass(frozen=True, slots=True)
class Verdict:
    candidate: Candidate
    evidence: frozenset[Evidence]
    doubts: frozenset[Doubt]
