"""The report's sentences and figures, in its reader's language."""

from datetime import date
from functools import cache
from importlib.resources import files

import yaml
from babel import Locale
from babel.dates import format_date
from babel.numbers import format_decimal, format_percent

from artsdata_assets.model.event_days import day_of
from artsdata_assets.sources.settings.validation import Language

CODED = ("eventStatus", "eventAttendanceMode", "availability", "isAccessibleForFree")
MONTHS = {"long": "MMMM", "medium": "MMM"}


@cache
def sentences() -> dict[str, dict[str, str]]:
    text = b"\n".join(files(__package__).joinpath(name).read_bytes() for name in ("words.yml", "terms.yml"))
    loaded: dict[str, dict[str, str]] = yaml.load(text, yaml.CBaseLoader)
    return loaded


class Wording:
    def __init__(self, language: Language) -> None:
        self._language = language
        self._locale = Locale(language, "CA")
        # A report asks for the same words for each of its events.
        self.property = cache(self._property)
        self.percent = cache(self._percent)
        self.day = cache(self._day)

    def __call__(self, key: str, count: float | None = None, **values: object) -> str:
        """Returns a sentence, with `values` in its `{slots}`.

        One written `singular|plural` agrees with the count, which replaces its `#`.
        """
        forms = self._sentence(key).split("|")
        if count is None:
            return forms[0].format(**values)
        form = forms[0 if self._locale.plural_form(count) == "one" else -1]
        return form.replace("#", self.number(count)).format(**values)

    def _sentence(self, key: str) -> str:
        return sentences()[key][self._language]

    def hint(self, item: str) -> str:
        """Returns how to earn an item of the score, where its name does not say it all."""
        return self(f"hint {item}") if f"hint {item}" in sentences() else ""

    def _property(self, path: str) -> str:
        """Returns the plain name of a property or of a path, such as `offers.price`. An unknown one stays as it is."""
        steps = path.split(".")
        labels = [self(f"property {step}") if f"property {step}" in sentences() else step for step in steps]
        return path if labels == steps else " › ".join(labels)

    def values(self, texts: dict[str, str]) -> list[tuple[str, str]]:
        """Returns the plain name and value of each path."""
        return [(self.property(path), self.value(path, text)) for path, text in texts.items()]

    def value(self, path: str, text: str) -> str:
        """Returns a status or the like in plain words, and any other value as it is."""
        is_coded = path.rpartition(".")[2] in CODED and f"value {text}" in sentences()
        return self(f"value {text}") if is_coded else text

    def when(self, start: str) -> str:
        """Returns a start on the site's own clock. One that is no date stays as it is."""
        if not (day := day_of(start)):
            return start or self("no date")
        clock = start[11:16] if start[10:11] == "T" else ""
        clock = clock.replace(":", "\N{NO-BREAK SPACE}h\N{NO-BREAK SPACE}") if self._language == "fr" else clock
        return ", ".join(filter(None, (self.day(day, "medium"), clock)))

    def number(self, value: float) -> str:
        return format_decimal(value, "#,##0.#", self._locale)

    def _day(self, day: date, length: str = "long") -> str:
        is_premier = self._language == "fr" and day.day == 1
        return format_date(day, f"'1er' {MONTHS[length]} y" if is_premier else length, self._locale)

    def _percent(self, value: float) -> str:
        """Formats a percentage, which is never rounded to 0% or to 100%."""
        rounded = min(max(round(value), 1), 99) if 0 < value < 100 else value
        return format_percent(rounded / 100, locale=self._locale)
