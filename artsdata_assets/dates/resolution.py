"""Turns phrases into occurrences, filling in what they leave out from their context."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta

from artsdata_assets.dates import years
from artsdata_assets.dates.grammar import find_phrases
from artsdata_assets.dates.model import Clock, DateContext, Hours, Occurrence, Phrase, Term, WrittenDay, YearSource

SMALL_HOURS = range(7)
"""An end in these hours is on the next day. On the 24-hour clock, a start in them is a duration or a filler."""
SURELY_AFTERNOON = range(1, 8)
"""In English, these hours with no am or pm are after noon. 8:00 and 9:00 may be either, but for a show."""
SHORT_YEAR_REACH = 10
_NO_CONTEXT = DateContext()


def read_dates(text: str, context: DateContext = _NO_CONTEXT) -> list[Occurrence]:
    """Returns all that a text about one event states, joining days to times that are written apart from them."""
    phrases = find_phrases(text)
    apart = tuple(hours for phrase in phrases if not phrase.terms for hours in phrase.hours)
    return list(dict.fromkeys(found for phrase in phrases for found in resolve(phrase.at(apart), context)))


def resolve(phrase: Phrase, context: DateContext = _NO_CONTEXT) -> list[Occurrence]:
    """Returns one occurrence for each day and time of a phrase. A range of days is one occurrence, with an end."""
    return resolve_in_order([(phrase, context)])[0]


def resolve_in_order(entries: Sequence[tuple[Phrase, DateContext]]) -> list[list[Occurrence]]:
    """Resolves the phrases of one list together, so that a long season with no year runs on into the next."""
    terms = {index: found for index, entry in enumerate(entries) if (found := _terms(*entry))}
    openings = [found[0].first for found in terms.values()]
    known = [_known_day(day, entries[index][1]) for index, day in zip(terms, openings, strict=True)]
    expected = None
    if not all(known) and (as_of := entries[0][1].as_of):
        expected = years.expected_days(openings, [day and day[0] for day in known], as_of)
    resolved: list[list[Occurrence]] = [[] for _ in entries]
    for position, (index, found) in enumerate(terms.items()):
        resolved[index] = _resolve_terms(found, entries[index][1], expected[position] if expected else None)
    return resolved


def day_comes_first(phrases: Iterable[Phrase]) -> bool | None:
    """Returns whether a site writes 03/08 for 3 August, if its other dates in figures show it and all agree."""
    days = [day for phrase in phrases for term in phrase.terms for day in (term.first, term.last) if day]
    orders = {day.day > 12 for day in days if day.may_be_swapped and (day.day > 12) != ((day.month or 0) > 12)}
    return orders.pop() if len(orders) == 1 else None


def show_times(hours: Sequence[Hours], language: str | None = None) -> list[Hours]:
    """Returns the times at which something starts, on the 24-hour clock. Doors count only where there is no other."""
    clear: list[Hours] = []
    for written in hours:
        if found := _on_24_hour_clock(_after(clear[-1].start, written) if clear else written, language):
            clear.append(found)
    shows = [found for found in clear if found.role != "doors"]
    if any(found.role == "show" for found in shows):
        # A time before the one that is called the show is that of a meal, a talk or the doors.
        shows = shows[[found.role for found in shows].index("show") :]
    starts: dict[int, Hours] = {}
    for found in shows or clear[:1]:
        is_in_other_zone = found.start.offset and found.start.offset != (clear[0].start.offset or found.start.offset)
        if not is_in_other_zone:  # "7 pm ET / 4 pm PT" is one time.
            starts.setdefault(found.start.minutes, found)
    return list(starts.values())


def at_hours(day: Occurrence, hours: Sequence[Hours], language: str | None = None) -> list[Occurrence]:
    """Returns a day, or a run of days, at each of the show times among `hours`."""
    first, last = day.first_day, day.last_day if day.last_day > day.first_day else None
    times = show_times(hours, language)
    # Which nights of a run have which of its times is not stated.
    if not times or (last and len(times) > 1):
        return [day._replace(has_unclear_time=bool(hours))]
    doors = show_times([found for found in hours if found.role == "doors"], language)
    opening = _at(first, doors[0].start) if doors and len(times) == 1 else ""
    return [day._replace(start=_at(first, time.start), end=_end(first, last, time), doors=opening) for time in times]


def _resolve_terms(terms: list[Term], context: DateContext, expected: date | None) -> list[Occurrence]:
    """The first day of a phrase places those after it."""
    known = [_known_day(term.first, context) for term in terms]
    if not expected and not all(known) and context.as_of:
        season = years.expected_days([term.first for term in terms], [day and day[0] for day in known], context.as_of)
        expected = season[0] if season else None
    occurrences: list[Occurrence] = []
    for term, found in zip(terms, known, strict=True):
        if occurrences and (not found or found[1] == "heading") and not term.first.year:
            following = years.following(term.first, occurrences[-1].first_day)
            found = (following, found[1] if found else "order") if following else None
        if found := found or _inferred_day(term, context, expected):
            occurrences += _occurrences(term, *found, context)
    return occurrences


def _terms(phrase: Phrase, context: DateContext) -> list[Term]:
    """Returns the terms whose day and month are sure, each with any year that a later day states for it."""
    terms: list[Term] = []
    later: WrittenDay | None = None
    for term in reversed(phrase.terms):
        last = term.last and _with_year_of(_with_month(term.last, context), later)
        if first := _with_year_of(_with_month(term.first, context), last or later):
            terms.append(Term(first, last, term.hours))
            later = first
    return terms[::-1]


def _with_month(day: WrittenDay, context: DateContext) -> WrittenDay | None:
    if day.days_from_today is not None:
        recalled = context.memory and context.memory.recall(day)
        found = recalled[0] if recalled else context.as_of and context.as_of + timedelta(day.days_from_today)
        if found and context.memory:
            context.memory.note(day, found, "stated")
        return WrittenDay(found.day, found.month, found.year) if found else None
    if day.year is not None and day.year < 100:
        is_near = context.as_of and abs(2000 + day.year - context.as_of.year) <= SHORT_YEAR_REACH
        if not is_near and day.may_be_swapped:
            return None
        day = day._replace(year=2000 + day.year if is_near else None)
    if (day.month or 0) > 31 or (not day.may_be_swapped and (day.month or 0) > 12):
        return None
    if day.may_be_swapped:
        return _in_its_order(day, context)
    return day if day.month else day._replace(month=context.month) if context.month else None


def _in_its_order(day: WrittenDay, context: DateContext) -> WrittenDay | None:
    """Settles 03/08 by what is possible, then by the site's habit, then by the weekday."""
    readings = [day, day._replace(day=day.month or 0, month=day.day)]
    possible = [reading for reading in dict.fromkeys(readings) if (reading.month or 0) <= 12]
    if len(possible) == 2 and context.day_first is not None:
        return readings[not context.day_first]
    if len(possible) == 2 and day.weekday is not None:
        possible = [
            reading for reading in possible if (at := _known_day(reading, context)) and at[0].weekday() == day.weekday
        ]
    return possible[0] if len(possible) == 1 else None


def _with_year_of(day: WrittenDay | None, later: WrittenDay | None) -> WrittenDay | None:
    """In "30 décembre et 2 janvier 2032", December is in 2031."""
    if not day or day.year or not later or not later.year:
        return day
    return day._replace(year=later.year - ((day.month or 0) > (later.month or 0)))


def _known_day(day: WrittenDay, context: DateContext) -> tuple[date, YearSource] | None:
    if day.year:
        found = years.real_day(day.year, day)
        return (found, "stated") if found else None
    middle = date(context.year, context.month or day.month or 1, 15) if context.year else context.period
    if middle and (found := years.closest(day, middle)) and day.weekday in (None, found.weekday()):
        return found, "heading"
    if context.memory and (recalled := context.memory.recall(day)):
        return recalled
    if day.weekday is not None and context.as_of and (found := years.by_weekday(day, context.as_of)):
        return found, "weekday"
    return None


def _inferred_day(term: Term, context: DateContext, expected: date | None) -> tuple[date, YearSource] | None:
    if term.first.year or not context.as_of:
        return None
    if expected:
        found = years.closest(term.first, expected)
        return (found, "order") if found else None
    # A run that began months ago is placed by its end.
    if term.last and (last := years.likeliest(term.last, context.as_of)):
        found = years.real_day(last.year - ((term.first.month or 0) > last.month), term.first)
    else:
        found = years.likeliest(term.first, context.as_of)
    return (found, "nearest") if found else None


def _occurrences(term: Term, first: date, source: YearSource, context: DateContext) -> list[Occurrence]:
    if context.memory:
        context.memory.note(term.first, first, source)
    last = _last_day(term.last, first) if term.last else None
    agrees = None if term.first.weekday is None else term.first.weekday == first.weekday()
    return at_hours(Occurrence(str(first), str(last or ""), "", source, agrees), term.hours, context.language)


def _last_day(day: WrittenDay, first: date) -> date | None:
    last = years.real_day(day.year or first.year + ((day.month or 0) < first.month), day)
    return last if last and last > first else None


def _end(first: date, last: date | None, hours: Hours) -> str:
    if not hours.end or last:
        return _at(last, hours.end) if last and hours.end else str(last or "")
    if hours.end.minutes > hours.start.minutes:
        return _at(first, hours.end)
    return _at(first + timedelta(1), hours.end) if hours.end.hour in SMALL_HOURS else ""


def _after(previous: Clock, hours: Hours) -> Hours:
    """In "7:30 and 10:00", the second time is in the evening too."""
    start = hours.start
    if start.half or previous.half != "pm" or start.hour >= 12 or start.minutes + 12 * 60 <= previous.minutes:
        return hours
    return hours._replace(start=start._replace(hour=start.hour + 12, half="pm"))


def _on_24_hour_clock(hours: Hours, language: str | None) -> Hours | None:
    start, end = hours.start, hours.end
    if start.minutes > 24 * 60 or start.second > 59:
        return None
    if not start.half and start.hour < 10:
        if (language or "").startswith("en") and (start.hour in SURELY_AFTERNOON or (hours.role and start.hour > 0)):
            start = start._replace(hour=start.hour + 12, half="pm")
        elif not (language or "").startswith("fr") or start.hour in SMALL_HOURS:
            return None
    elif start.half == "24" and start.hour in SMALL_HOURS and not start.offset and language:
        return None
    if end and not end.half and end.minutes < start.minutes < end.minutes + 12 * 60:
        end = end._replace(hour=end.hour + 12)
    return Hours(start, end if end and end.minutes <= 24 * 60 else None, hours.role)


def _at(day: date, clock: Clock) -> str:
    return f"{day + timedelta(clock.hour // 24)}T{clock._replace(hour=clock.hour % 24).iso}"
