"""Finds the day numbers of calendar grids."""

from typing import NamedTuple

from artsdata_assets.dates.model import WrittenDay
from artsdata_assets.extract.plain.layout.model import Line

SHORTEST_MONTH = 28
_MAX_DAYS_OF_OTHER_MONTH = 14


class GridDay(NamedTuple):
    number: int
    months_later: int
    """-1 or 1 in the first and last weeks, which spill over into other months."""

    def in_grid_of(self, month: int) -> WrittenDay:
        return WrittenDay(self.number, (month + self.months_later - 1) % 12 + 1)


def grid_days(lines: list[Line]) -> dict[int, GridDay]:
    """Returns the days by the index of their line."""
    numbers = [line for line in lines if len(line.text) <= 2 and line.text.isdecimal()]
    runs: list[list[Line]] = []
    for line in numbers if len(numbers) >= SHORTEST_MONTH else ():
        if runs and int(line.text) == int(runs[-1][-1].text) + 1:
            runs[-1].append(line)
        else:
            runs.append([line])
    days: dict[int, GridDay] = {}
    for position, run in enumerate(runs):
        if int(run[0].text) != 1 or not SHORTEST_MONTH <= len(run) <= 31:
            continue
        grid = run[0].box.around(run[-1].box)
        for shift in (-1, 0, 1):
            nearby = runs[position + shift] if 0 <= position + shift < len(runs) else []
            if not shift or len(nearby) <= _MAX_DAYS_OF_OTHER_MONTH:
                days |= {line.index: GridDay(int(line.text), shift) for line in nearby if grid.holds(line.box)}
    return days
