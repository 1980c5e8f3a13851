"""Recognizes the performances whose offset a site has corrected: their clock time is the same, but not their instant.

One day's showings are judged together. At 11:00-05:00, a show has the instant that the noon show had at -04:00.
"""

from collections.abc import Iterable, Iterator

from artsdata_assets.compare.grouping import filed, grouped
from artsdata_assets.graph.identity.memory import Remembered
from artsdata_assets.graph.identity.signatures import Signature
from artsdata_assets.graph.merging.things import Thing

_OFFSETS = (
    *(f"-{hours:02}:00" for hours in range(1, 13)),
    *(f"+{hours:02}:00" for hours in range(15)),
    *("-02:30", "-03:30", "+05:30", "+09:30", ""),
    # Release 0.1 took the end of "T09:00-11:30" for an offset.
    *("-09:30", "-10:30", "-11:30", "-12:30", "-13:00", "-13:30", "-14:00"),
)


def with_corrected_offsets(
    signatures: dict[Thing, Signature], remembered: Iterable[Remembered]
) -> Iterator[tuple[Thing, Remembered]]:
    """Yields events with their entries, where one former offset explains more of a day's showings than today's does."""
    by_day = grouped(remembered, lambda entry: entry.day)
    timed = (thing for thing, signature in signatures.items() if signature.clock and signature.day in by_day)
    for day, events in grouped(timed, lambda thing: signatures[thing].day).items():
        entries = filed(by_day[day], lambda entry: set(entry.keys))
        for showings in grouped(events, lambda thing: signatures[thing].show).values():
            yield from _best_pairs({thing: signatures[thing] for thing in showings}, entries)


def _best_pairs(
    showings: dict[Thing, Signature], entries: dict[str, list[Remembered]]
) -> list[tuple[Thing, Remembered]]:
    def pairs_at(offset: str) -> list[tuple[Thing, Remembered]]:
        found = ((thing, entries.get(signature.key_at(offset), [])) for thing, signature in showings.items())
        return [
            (thing, held[0]) for thing, held in found if len(held) == 1 and held[0].clock in ("", showings[thing].clock)
        ]

    unchanged = sum(signature.key_at(None) in entries for signature in showings.values())
    best = max(map(pairs_at, _OFFSETS), key=len) if unchanged < len(showings) else []
    return best if len(best) > unchanged else []
