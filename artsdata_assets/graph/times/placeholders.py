"""Times that a site writes where it knows none. One such time may be real; the same on nearly every event is not."""

from collections.abc import Iterator
from datetime import timedelta

from artsdata_assets.graph.times.editing import issue_about, retime
from artsdata_assets.graph.times.offsets import CONVERTED, MIN_SHARE, is_habit
from artsdata_assets.graph.times.starts import FROM_PAGE
from artsdata_assets.model.graph import Node, Text, id_text
from artsdata_assets.model.issues import Issue, IssueKind
from artsdata_assets.repairs.time_values import timed, when, written_offset

MIDNIGHT_REMOVED = IssueKind(
    "time-all-day",
    "repair",
    "Midnight stood for a whole day, or for an unknown time on nearly all of the site’s events. Only the day was kept.",
    "Minuit désignait une journée entière, ou une heure inconnue presque partout sur le site : seul le jour est gardé.",
)
END_REMOVED = IssueKind(
    "time-placeholder-end",
    "repair",
    "The site ends its events at 23:59, or at another time that stands for an unknown one. That time was removed.",
    "Le site fait finir ses événements à 23 h 59, ou à une autre heure qui tient lieu d’inconnue : elle a été retirée.",
)
PLACEHOLDER_START = IssueKind(
    "site-placeholder-time",
    "doubt",
    "Nearly every event of the site starts at midnight, or at noon, which probably stands for an unknown time.",
    "Presque tous les événements du site commencent à minuit, ou à midi, ce qui cache sans doute une heure inconnue.",
)

MIN_SHARE_AT_2359 = 0.5
"""Lower, since such a site often has real ends where someone typed one."""
_SUMMER, _WINTER = range(4, 11), (12, 1, 2)
_LONGEST_EVENING = timedelta(hours=7)


def doubt_placeholders(events: list[Node]) -> Iterator[Issue]:
    """Doubts the noons, which may be a lunchtime series, and the midnights that were kept."""
    starts = [(event, start) for event in events if not event.groups_others for start in timed(event, "startDate")]
    for clock in ("00:00", "12:00"):
        alike = [(event, start) for event, start in starts if clock in (_clock(start), _marked_up_clock(start))]
        if is_habit(len(alike), len(starts)):
            event, start = alike[0]
            yield issue_about(event, "startDate", start, PLACEHOLDER_START, f"{len(alike)}/{len(starts)}")


def remove_midnights(events: list[Node]) -> Iterator[Issue]:
    starts = [start for event in events if not event.groups_others for start in _stated(event, "startDate")]
    # Shows at 20:00 in a Toronto summer are all at midnight UTC, but those of its winter are then not.
    months = {when(start).month for start in starts if not _is_local(start) and _clock(start) == "00:00"}
    is_utc_too = not (months.isdisjoint(_SUMMER) or months.isdisjoint(_WINTER))
    starts_to_count = (start for start in starts if _is_local(start) or (is_utc_too and start.origin.is_markup))
    are_usual = is_habit(sum(map(_was_midnight, starts_to_count)), len(starts))
    for event in events:
        ends = _stated(event, "endDate")
        for start in _stated(event, "startDate"):
            is_all_day = any(_clock(end) == "23:59" for end in ends)
            is_usual = are_usual and (is_utc_too or _is_local(start)) and FROM_PAGE.code not in start.origin.repairs
            if _clock(start) == "00:00" and (is_all_day or is_usual):
                yield retime(event, "startDate", start, when(start).date(), MIDNIGHT_REMOVED)
                for end in (end for end in ends if _clock(end) in ("00:00", "23:59")):
                    is_next_midnight = when(end).date() - when(start).date() == timedelta(1) and _clock(end) == "00:00"
                    last_day = (when(start) if is_next_midnight else when(end)).date()
                    yield retime(event, "endDate", end, last_day, MIDNIGHT_REMOVED)


def remove_ends(events: list[Node]) -> Iterator[Issue]:
    pairs = [(event, end) for event in events for end in _stated(event, "endDate")[:1] if event.text("startDate")]
    total = sum(not event.groups_others for event, _ in pairs)
    at_2359 = [(event, end) for event, end in pairs if "23:59" in (_clock(end), end.origin.raw[11:16])]
    at_midnight = [(event, end) for event, end in pairs if _clock(end) == "00:00"]
    a_day_later = [(event, end) for event, end in pairs if _length(event, end) == timedelta(1)]
    # A bar may well close at midnight every evening, but a matinee does not last until then.
    has_matinee = any(_LONGEST_EVENING < _length(event, end) < timedelta(1) for event, end in at_midnight)
    habits = [(at_2359, MIN_SHARE_AT_2359), (at_midnight if has_matinee else [], MIN_SHARE), (a_day_later, MIN_SHARE)]
    for alike, share in habits:
        if is_habit(sum(not event.groups_others for event, _ in alike), total, share):
            for event, end in (pair for pair in alike if pair[1] in pair[0].properties.get("endDate", ())):
                is_run = _length(event, end) > timedelta(1) or not timed(event, "startDate")
                yield retime(event, "endDate", end, when(end).date() if is_run else None, END_REMOVED)


def _stated(event: Node, name: str) -> list[Text]:
    """Returns the timed values that the site gives. A steward's are never placeholders."""
    return [value for value in timed(event, name) if value.origin.kind == "page"]


def _clock(value: Text) -> str:
    return value.text[11:16]


def _marked_up_clock(start: Text) -> str:
    """Returns the clock that the markup gave in UTC, if the start was converted."""
    return start.origin.raw[11:16] if CONVERTED.code in start.origin.repairs and start.origin.is_markup else ""


def _was_midnight(start: Text) -> bool:
    """Returns whether a start is at midnight, or was until its page gave the time."""
    stated = Text(id_text(start))
    is_day_alone = not _clock(stated)
    return _clock(start) == "00:00" or is_day_alone or (_clock(stated) == "00:00" and _is_local(stated))


def _is_local(value: Text) -> bool:
    """Returns False for a time in UTC, whose midnight is an evening in Canada."""
    return written_offset(value) not in ("Z", "+00:00")


def _length(event: Node, end: Text) -> timedelta:
    starts = timed(event, "startDate")
    return when(end).replace(tzinfo=None) - when(starts[0]).replace(tzinfo=None) if starts else timedelta(0)
