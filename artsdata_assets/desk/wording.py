"""The desk's sentences, dates and figures, in its reader's language."""

import re
from datetime import UTC, date, datetime, timedelta
from functools import cache
from importlib.resources import files

import yaml
from babel.dates import format_date, format_timedelta
from babel.lists import format_list

from artsdata_assets.deciding.fields import MOMENTS
from artsdata_assets.model.event_days import day_of
from artsdata_assets.model.graph import Node
from artsdata_assets.report.listing import text_in
from artsdata_assets.report.wording import CODED, Wording
from artsdata_assets.sources.settings.validation import Language
from artsdata_assets.vocabulary import SCHEMA

LANGUAGES: tuple[Language, ...] = ("en", "fr")
NO_BREAK = "\N{NO-BREAK SPACE}"
_ISO = re.compile(r"(?<![^\s(])\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d[\d:.]*(?:Z|[+-]\d\d:\d\d)?)?(?![\w/-])")


@cache
def sentences() -> dict[str, dict[str, str]]:
    """Returns those of every file in `words/`, by key and language."""
    found: dict[str, dict[str, str]] = {}
    for file in files(__package__).joinpath("words").iterdir():
        found |= yaml.load(file.read_bytes(), yaml.CBaseLoader)
    return {key: forms | {"fr": _unbroken(forms["fr"])} for key, forms in found.items()}


def _unbroken(french: str) -> str:
    return re.sub(r"(?<=«) | (?=[»:])", NO_BREAK, french)


def _spelled_out(term: str) -> str:
    """Returns "Serves cuisine" for `servesCuisine`, or for an IRI that ends in it."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])", " ", re.split(r"[/#]", term)[-1] or term).capitalize()


def preferred_language(accept_language: str) -> Language:
    """Returns whichever of the two languages a browser ranks higher."""
    ranks = re.findall(
        r"(?:^|,)\s*(en|fr)(?:-[\w-]+)?\s*(?:;\s*q=([01](?:\.\d*)?))?\s*(?=,|$)", accept_language.lower()
    )
    wanted = [(language, float(weight or 1)) for language, weight in ranks if float(weight or 1)]
    return "fr" if wanted and max(wanted, key=lambda rank: rank[1])[0] == "fr" else "en"


class Words(Wording):
    """Adds the desk's sentences to the report's."""

    def _sentence(self, key: str) -> str:
        return sentences()[key][self._language] if self.knows(key) else super()._sentence(key)

    @property
    def language(self) -> Language:
        return self._language

    def knows(self, key: str) -> bool:
        return key in sentences()

    def of(self, said: object) -> str:
        """Returns the sentence of a refusal, a reason or an issue. What exists only in English stays so."""
        text = str(getattr(said, self._language, said))
        return _unbroken(text) if self._language == "fr" else text

    def listed(self, items: list[str]) -> str:
        return format_list(items, locale=self._locale)

    def label(self, path: str) -> str:
        """Returns a path's plain name, with no "Address" before its parts. A rare term is at least spelled out."""
        steps = [path] if ":" in path else re.sub(r"\baddress\.", "", path).split(".")
        named = ((step, self.property(step)) for step in steps)
        return " › ".join(name if name != step else _spelled_out(step) for step, name in named)

    def name(self, node: Node) -> str:
        return text_in(node, "name", self._language) or self("untitled" if node.family == "Event" else "nameless")

    def language_name(self, code: str) -> str:
        return str(self._locale.languages.get(code.partition("-")[0].lower(), code))

    def value(self, path: str, text: str) -> str:
        """Returns a date, a status or the like in plain words, and any other value as it is."""
        name = path.rpartition(".")[2]
        if name in MOMENTS:
            return self.when(text)
        return super().value(path, text.removeprefix(SCHEMA)) if name in CODED else text

    def dated(self, text: str) -> str:
        """Returns a text with each ISO date in it as people write it."""
        return _ISO.sub(lambda found: self.when(found[0].replace(" ", "T")), text)

    def weekday(self, day: date) -> str:
        """Returns a day with its weekday, as in "Friday, May 13, 2044"."""
        separator = " " if self._language == "fr" else ", "
        return f"{format_date(day, 'EEEE', self._locale)}{separator}{self.day(day)}"

    def clock(self, moment: str) -> str:
        """Returns the time of day in an ISO text, as in "7:30 p.m." or "19 h 30", or nothing."""
        if not (found := re.match(r".{10}T(\d\d):(\d\d)", moment)):
            return ""
        hour, minutes = int(found[1]), "" if found[2] == "00" else found[2]
        if self._language == "fr":
            return NO_BREAK.join(filter(None, (str(hour), "h", minutes)))
        return f"{hour % 12 or 12}{minutes and ':'}{minutes}{NO_BREAK}{'a.m.' if hour < 12 else 'p.m.'}"

    def when(self, start: str) -> str:
        """Returns an ISO text as people write it, on its own clock. One that is no date stays as it is."""
        if not (day := day_of(start)):
            return start or self("no date")
        clock = self.clock(start)
        return self("day at time", day=self.weekday(day), time=clock) if clock else self.weekday(day)

    def ago(self, time: datetime) -> str:
        """Returns "3 hours ago" or "in 2 days", which need no time zone, or else the day."""
        distance = time - datetime.now(UTC)
        if abs(distance) < timedelta(minutes=1):
            return self("just now")
        if abs(distance) < timedelta(days=6):
            return format_timedelta(distance, threshold=1, add_direction=True, locale=self._locale)
        return self("on day", day=self.day(time.astimezone().date()))


@cache
def words_in(language: Language) -> Words:
    return Words(language)
