"""Gathers the witnesses of each performance: first those with a time, then those with a day, then runs."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import islice

from artsdata_assets.compare.grouping import filed, grouped
from artsdata_assets.graph.witnesses.likeness import (
    are_one_show,
    are_one_time,
    closeness,
    have_different_pages,
    share_a_page,
)
from artsdata_assets.graph.witnesses.misread_cards import without_misread_cards
from artsdata_assets.graph.witnesses.model import Performance, Witness
from artsdata_assets.model.utc_times import local_days

MAX_NAMESAKES = 30
"""How many performances are tried for one word of a title. It keeps a word that thousands share linear."""
MAX_NIGHTS = 500
ANY_DAY = ""


def performances_of(witnesses: list[Witness]) -> list[Performance]:
    """Takes witnesses in order of trust. One that only misstates another's time or year is left out."""
    witnesses = without_misread_cards(_without_wrong_years(witnesses))
    gatherer = _Gatherer(witnesses)
    for witness in sorted(witnesses, key=lambda witness: (witness.is_run, not witness.start.clock)):
        if witness.is_run:
            gatherer.add_run(witness)
        elif witness.start.clock:
            gatherer.add_timed(witness)
        else:
            gatherer.add_day(witness)
    return gatherer.performances


class _Gatherer:
    """Adds each witness to the performances that it fits, which are indexed by day, title and page."""

    def __init__(self, witnesses: list[Witness]) -> None:
        self.performances: list[Performance] = []
        self._index: dict[tuple[str, str], dict[Performance, None]] = defaultdict(dict)
        self._said = grouped(witnesses, lambda witness: (witness.page_and_reader, witness.title, witness.start.day))

    def add_timed(self, witness: Witness) -> None:
        near = self._near(witness, local_days(witness.start))
        simultaneous = (known for known in near if are_one_time(known.first.start, witness.start))
        twins = _of_same_show(witness, simultaneous, at_one_time=True)
        if twins or not any(self._corrects(known.first, witness) for known in near):
            self._join(witness, twins[:1])

    def add_day(self, witness: Witness) -> None:
        self._join(witness, _of_same_show(witness, self._near(witness, [witness.start.day])))

    def add_run(self, run: Witness) -> None:
        """Adds a run to each of the nights within it, or in the place of a lone one that cannot stand for it."""
        near = self._near(run, [ANY_DAY])
        within = (
            known
            for known in near
            if local_days(known.first.start)[0] <= run.last_day and run.start.day <= known.first.last_day
        )
        twins = _of_same_show(run, within)
        self._join(run, twins)
        if len(twins) == 1 and (run.rank < twins[0].first.rank or _is_one_of_many(twins[0].first, run)):
            twins[0].first = run

    def _corrects(self, known: Witness, witness: Witness) -> bool:
        """Returns whether a better witness has this show on this day at another time, which this one's page lacks."""
        if not witness.read or not known.start.clock or not are_one_show(known, witness, at_one_time=False):
            return False
        showings = self._said[witness.page_and_reader, witness.title, witness.start.day]
        if any(showing.start.clock and are_one_time(showing.start, known.start) for showing in showings):
            return False
        is_better = known.reader != witness.reader or (share_a_page(known, witness) and known.sighting.is_own)
        return (is_better or not witness.is_sure) and not have_different_pages(known, witness)

    def _near(self, witness: Witness, days: list[str]) -> list[Performance]:
        found: dict[Performance, None] = {}
        for day in days:
            for key in _keys(witness):
                is_one_word = key[0] not in "=/"
                limit = MAX_NAMESAKES if is_one_word or day != ANY_DAY else MAX_NIGHTS
                found |= dict.fromkeys(islice(reversed(self._index.get((day, key), {})), limit))
        return list(found)

    def _join(self, witness: Witness, performances: list[Performance]) -> None:
        """Adds a witness to these performances, or else to a new one."""
        if not performances:
            performances = [Performance(witness, [])]
            self.performances += performances
        for performance in performances:
            performance.witnesses.append(witness)
            for day in (ANY_DAY, *local_days(performance.first.start)):
                for key in _keys(witness):
                    self._index[day, key][performance] = None


def _is_one_of_many(night: Witness, run: Witness) -> bool:
    """Returns whether a night that was read lies in the midst of a sure run, as a press night or the next one does."""
    times_the_opening = night.start.day == run.start.day and bool(night.start.clock)
    is_in_midst = not night.is_run and not times_the_opening and night.start.day < run.last_day
    return bool(night.read) and run.is_sure and is_in_midst


def _keys(witness: Witness) -> Iterator[str]:
    """Yields its title after `=`, its pages after `/`, and its title's words."""
    yield f"={witness.title}"
    yield from (f"/{url}" for url in sorted(witness.own_urls))
    yield from witness.title.split()[:12]


def _of_same_show(
    witness: Witness, candidates: Iterable[Performance], *, at_one_time: bool = False
) -> list[Performance]:
    """Returns the candidates that are the witness's show, and of those, only the likeliest."""
    fits = {}
    for candidate in candidates:
        known = candidate.witnesses[:MAX_NAMESAKES]
        # If its reader has this performance on its page under another name, it means another show.
        if all(other.page_and_reader != witness.page_and_reader or other.title == witness.title for other in known):
            twins = (other for other in known if are_one_show(other, witness, at_one_time=at_one_time))
            if fit := max((closeness(other, witness) for other in twins), default=None):
                fits[candidate] = fit
    best = max(fits.values(), default=None)
    return [candidate for candidate, fit in fits.items() if fit == best]


def _without_wrong_years(witnesses: list[Witness]) -> list[Witness]:
    """Drops a guessed year where the show's page, or a card that links to it, states another, or guesses earlier."""
    wrong: set[Witness] = set()
    for same in filed(witnesses, lambda w: [(url, w.start.day[5:]) for url in w.own_urls]).values():
        surest = min(same, key=lambda witness: (witness.sighting.year_is_guessed, witness.start.day))
        if all(witness.sighting.year_is_guessed or witness.start.day == surest.start.day for witness in same):
            wrong.update(witness for witness in same if witness.start.day != surest.start.day)
    return [witness for witness in witnesses if witness not in wrong]
