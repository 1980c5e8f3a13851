"""The controls with which a visitor picks the day to display: a strip of days, a menu, a field, or the URL."""

import re
from collections.abc import Iterator
from datetime import timedelta
from itertools import groupby
from typing import NamedTuple

from selectolax.lexbor import LexborNode

from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.model import Mention
from artsdata_assets.extract.plain.layout.model import Box

MIN_DAYS = 3
MIN_DAYS_FROM_TODAY = 4
"""So many days in a row, from today on, are a strip though none is marked."""
_DAY_IN_URL = re.compile(r"(?:/|[?&](?:date|day|jour|d)=)(20\d\d-\d\d-\d\d)(?:/?$|&)")
_CONTROLS = "option[selected], input[type=date][value], nav .active, nav .selected, nav [aria-current]"


class Strip(NamedTuple):
    """Days side by side, of which the page displays one."""

    days: list[Mention]
    picked: Mention


def unseen_choices(body: LexborNode, url: str) -> Iterator[str]:
    """Yields what is chosen in the URL and in the controls that are not laid out as text. Some of it may be a day."""
    yield from _DAY_IN_URL.findall(url)
    for control in body.css(_CONTROLS):
        yield from filter(None, (control.attributes.get("value"), control.text(separator=" ", strip=True)))


def side_by_side(days: list[Mention]) -> list[list[Mention]]:
    """Returns the runs of days that follow one another with nothing between them."""
    runs: list[list[Mention]] = []
    for is_plain, group in groupby(days, _is_plain_day):
        for position, day in enumerate(group if is_plain else ()):
            if position and _comes_next(day, runs[-1][-1]):
                runs[-1].append(day)
            else:
                runs.append([day])
    return [run for run in runs if len(run) >= MIN_DAYS]


def strips_of(runs: list[list[Mention]]) -> list[Strip]:
    return [Strip(run, picked) for run in runs if (picked := _picked(run))]


def panel_of(time: Mention, strip: Strip) -> Box | None:
    """Returns the panel of one of the strip's tabs that holds a time."""
    boxes = time.line.box.apart_from(strip.picked.line.box)
    return next((box for box in boxes if box.get("role") == "tabpanel" or box.class_words & words.TAB_CLASSES), None)


def _is_plain_day(day: Mention) -> bool:
    return len(day.occurrences) == 1 and not (day.is_in_grid or day.hours or day.occurrences[0].end)


def _comes_next(day: Mention, previous: Mention) -> bool:
    is_beside = day.line.index == previous.lines[-1].index + 1 and day.line.block.path == previous.line.block.path
    return is_beside and day.occurrences[0].start > previous.occurrences[0].start


def _picked(run: list[Mention]) -> Mention | None:
    marked = [day for day in run if any(map(_is_marked, day.line.box.lineage[:3]))]
    if len(marked) == 1:
        return marked[0]
    as_of, starts = run[0].context.as_of, [day.occurrences[0].start for day in run]
    is_from_today = as_of and starts == [str(as_of + timedelta(ahead)) for ahead in range(len(run))]
    return run[0] if is_from_today and len(run) >= MIN_DAYS_FROM_TODAY else None


def _is_marked(box: Box) -> bool:
    is_current = any(box.get(name) not in ("", "false") for name in ("aria-selected", "aria-current", "aria-pressed"))
    return is_current or not box.class_words.isdisjoint(words.PICKED_CLASSES)
