"""The performances that a card states: its days, each with the times that go with it."""

from bisect import bisect_left, bisect_right
from datetime import date
from typing import NamedTuple

from artsdata_assets.compare.grouping import grouped
from artsdata_assets.dates import Occurrence, Phrase
from artsdata_assets.dates.model import Hours
from artsdata_assets.dates.resolution import SMALL_HOURS, at_hours, show_times
from artsdata_assets.dates.tokens import fold
from artsdata_assets.extract.plain import words
from artsdata_assets.extract.plain.dating.model import Mention
from artsdata_assets.extract.plain.layout.model import HEADINGS
from artsdata_assets.extract.plain.pairing.cards import Card
from artsdata_assets.extract.plain.pairing.model import Pair
from artsdata_assets.extract.plain.titles.model import Title

REACH = 20
"""How many lines a time with no label may be from its day."""
MAX_SHARED_TIMES = 50
"""How many lines of times, outside the rows of its dates, are looked at for one card."""
MAX_REMARKS = 2
"""More are a list, such as that of a tour."""
ONE_SHOW = 60
"""In minutes."""
DAYS_OF_OPENING_HOURS = 4
"""So many alike ranges of times are a week of opening hours."""

# What a list of dates gains or loses against a card's other lists, besides the score of its title.
TIMED, UPCOMING, ON_EVERY_CARD = 1.0, 1.0, 2.0
IN_PROSE, BESIDE, PER_LINE = -2.5, -5.0, -0.05


class Showing(NamedTuple):
    when: Occurrence
    pair: Pair
    words: str
    """The text that states it."""


def showings_of(card: Card, times: dict[int, Mention], as_of: date) -> list[Showing]:
    """Returns the performances in the card's best list of dates, and in those other lists that tell more of them."""
    in_card = [times[line.index] for line in card.lines if line.index in times][:MAX_SHARED_TIMES]
    alike = grouped(_without_remarks(card.pairs), lambda pair: pair.mention.style).values()
    lists = [_without_passing_days(_timed(pairs, in_card, times)) for pairs in alike]
    best = max(lists, key=lambda showings: _rank(showings, as_of))
    days = min(showing.when.first_day for showing in best), max(showing.when.last_day for showing in best)
    others = [other for other in lists if other is not best and not _is_beside(other, as_of)]
    added = [showing for other in others if _adds_to(best[0], days, other) for showing in other]
    found = best + _without_near_times(added, best)
    return _as_one_run(found) or _as_one_night(_most_precise(found))


def _without_remarks(pairs: list[Pair]) -> list[Pair]:
    """Beside a day and a time that stand by themselves, "Talk with the cast on 13 May" is no performance."""
    if not any(pair.mention.is_bare and pair.mention.hours for pair in pairs):
        return pairs
    leads = {pair.mention: fold(pair.mention.text[: pair.mention.phrases[0].start]) for pair in pairs}
    remarks = {
        m for m, lead in leads.items() if words.A_REMARK.search(lead[-80:]) and not words.LEAD_IN.fullmatch(lead)
    }
    return [pair for pair in pairs if pair.mention not in remarks] if len(remarks) <= MAX_REMARKS else pairs


def _without_passing_days(showings: list[Showing]) -> list[Showing]:
    """Of the days in sentences, one with a weekday and a time is the event's, and the others only tell its story."""
    is_announced = any(showing.when.is_timed and showing.when.weekday_agrees for showing in showings)
    if is_announced and showings[0].pair.mention.is_prose:
        return [showing for showing in showings if showing.when.is_timed]
    return showings


def _adds_to(best: Showing, days: tuple[date, date], other: list[Showing]) -> bool:
    """Returns True for a list of the same days, and for one that is written as the best is and so carries it on."""
    model, mention = best.pair.mention, other[0].pair.mention
    overlaps = any(showing.when.first_day <= days[1] and days[0] <= showing.when.last_day for showing in other)
    is_sequel = mention.line.role == model.line.role and (other[0].when.is_timed) == (best.when.is_timed)
    is_in_title = mention.line is other[0].pair.title.line and mention.line.block.tag in HEADINGS
    return (overlaps or is_sequel) and (model.is_prose or not mention.is_prose) and not is_in_title


def _without_near_times(added: list[Showing], best: list[Showing]) -> list[Showing]:
    """A time so near to one of the best list is that of its doors or of its welcome."""
    starts = grouped((showing.when for showing in best if showing.when.is_timed), lambda when: when.first_day)

    def is_near(when: Occurrence) -> bool:
        return any(0 < abs(when.minutes - other.minutes) <= ONE_SHOW for other in starts.get(when.first_day, ()))

    return [showing for showing in added if not (showing.when.is_timed and is_near(showing.when))]


def _rank(showings: list[Showing], as_of: date) -> float:
    pair = showings[0].pair
    is_timed = any(showing.when.is_timed for showing in showings)
    is_upcoming = any(showing.when.last_day >= as_of for showing in showings)
    is_repeated = pair.row.alike > 2 and not pair.title.is_page_title
    score = pair.score + TIMED * is_timed + UPCOMING * is_upcoming + ON_EVERY_CARD * is_repeated
    score += PER_LINE * min(abs(pair.mention.line.index - pair.title.line.index), REACH)
    return score + IN_PROSE * pair.mention.is_prose + BESIDE * _is_beside(showings, as_of)


def _is_beside(showings: list[Showing], as_of: date) -> bool:
    """Returns True for the date of an opening or of the site's banner, and for a bare past day, likely a post's."""
    when, pair = showings[-1].when, showings[0].pair
    is_banner = pair.title.is_page_title and pair.mention.line.is_in_masthead and not pair.title.line.is_in_masthead
    is_bare = not (when.is_timed or when.end or when.weekday_agrees)
    return pair.mention.is_beside or is_banner or (is_bare and when.last_day < as_of)


def _timed(pairs: list[Pair], in_card: list[Mention], times: dict[int, Mention]) -> list[Showing]:
    """Each of several dates takes the times in its row. Times outside all rows are those of every date."""
    if len(pairs) == 1 and (own := pairs[0].own_time) is not None:
        return _showings(pairs[0], [times[index] for index in own if index in times])
    rows = [[times[i] for i in pair.row.lines if i in times] if len(pairs) > 1 else [] for pair in pairs]
    in_rows = {time for row in rows for time in row}
    is_trailing = not any(rows[:-1])  # One time after a list of days is for all of them.
    shared = in_card if is_trailing else [time for time in in_card if time not in in_rows]
    return [
        showing
        for pair, row in zip(pairs, rows, strict=True)
        for showing in _showings(pair, shared if is_trailing else row or shared)
    ]


def _showings(pair: Pair, times: list[Mention]) -> list[Showing]:
    mention, language = pair.mention, pair.mention.context.language
    on_its_line = _of_show([phrase for phrase in mention.phrases if not phrase.terms])
    chosen = _chosen(times, mention, pair.title)
    nearby = tuple(hours for time in chosen for hours in (time.hours if time.is_bare else _of_show(time.phrases)))
    apart = on_its_line or nearby
    if not show_times([hours for hours in apart if hours.role != "doors"], language):
        apart += nearby
    showings = []
    for when in mention.occurrences:
        if (when.is_timed and when.start != when.doors) or when.has_unclear_time:
            showings.append(Showing(when, pair, mention.text))
        else:
            stated = " ".join([mention.text, *(time.text for time in chosen if not on_its_line)])
            hours: tuple[Hours, ...] = (mention.hours if when.doors else ()) + apart
            showings += [Showing(found, pair, stated) for found in at_hours(when, hours, language)]
    return showings


def _of_show(phrases: list[Phrase]) -> tuple[Hours, ...]:
    """After the first time on a line, others are steps of the evening, unless they are labelled as doors or show."""
    is_doors = [all(hours.role == "doors" for hours in phrase.hours) for phrase in phrases]
    first = is_doors.index(False) if False in is_doors else 0
    return tuple(hours for n, phrase in enumerate(phrases) for hours in phrase.hours if n == first or hours.role)


def _chosen(times: list[Mention], day: Mention, title: Title) -> list[Mention]:
    """Returns the time nearest to the date, the times laid out as it is, and those labelled as doors or show."""
    clear = {time for time in times if show_times(time.hours, day.context.language)}
    styles = {time.style for time in clear if time.is_bare}  # After "3:30", "9:00" is clear too.
    times = [time for time in times if time in clear or (time.lacks_half and time.style in styles)]
    plain = [time for time in times if not time.is_prose] or list(filter(_is_announced, times))[:1]
    if not plain:
        return []
    nearest = min(plain, key=lambda time: abs(time.line.index - day.line.index - 0.5))
    if sum(time.style == nearest.style and bool(time.hours[0].end) for time in plain) >= DAYS_OF_OPENING_HOURS:
        return []
    distance = min(abs(nearest.line.index - line.index) for line in (day.line, title.line))
    if distance > REACH and not any(hours.role for hours in nearest.hours):
        return []
    return [
        time
        for time in plain
        if time is nearest
        or any(hours.role for hours in time.hours)
        or (nearest.is_bare and time.style == nearest.style and time.is_bare and not time.hours[0].end)
    ]


def _is_announced(time: Mention) -> bool:
    """Returns True if a sentence says "at" this time, or calls it that of the doors or the show."""
    return bool(time.hours[0].role or words.AT_A_TIME.search(fold(time.text[: time.phrases[0].start])[-20:]))


def _as_one_run(showings: list[Showing]) -> list[Showing]:
    """Returns a run of three days or more alone, if the only other dates are its start and its end, given again."""
    run = next((showing for showing in showings if (showing.when.last_day - showing.when.first_day).days > 1), None)
    single = sorted({showing.when.start for showing in showings if not showing.when.spans_days})
    if not run or [start[:10] for start in single] != [str(run.when.first_day), str(run.when.last_day)]:
        return []
    return [run._replace(when=run.when._replace(start=single[0], end=single[1]))]


def _as_one_night(showings: list[Showing]) -> list[Showing]:
    """Returns the first of two alone if the second, in the small hours of the next day, is only when it ends."""
    if len(showings) != 2 or not all(showing.when.is_timed for showing in showings):
        return showings
    first, last = (showing.when for showing in showings)
    is_end = (last.first_day - first.first_day).days == 1 and last.minutes // 60 in SMALL_HOURS
    return [showings[0]._replace(when=first._replace(end=last.start))] if is_end else showings


def _most_precise(showings: list[Showing]) -> list[Showing]:
    """Drops repeats, a day that is also given with its time, and a run whose nights are listed up to one end."""
    single = [showing.when for showing in showings if not showing.when.spans_days]
    days = sorted({when.first_day for when in single})
    timed = {showing.when.first_day for showing in showings if showing.when.is_timed}
    kept: dict[str, Showing] = {}
    for showing in showings:
        when = showing.when
        is_run = when.spans_days
        nights = days[bisect_left(days, when.first_day) : bisect_right(days, when.last_day)] if is_run else []
        if len(nights) > 1 and (nights[0] == when.first_day or nights[-1] == when.last_day):
            continue
        if (when.is_timed or when.first_day not in timed) and (when.start not in kept or is_run):
            kept[when.start] = showing
    return sorted(kept.values(), key=lambda showing: showing.when.start)
