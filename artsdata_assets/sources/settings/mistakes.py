"""Mistakes in a file of settings, in plain words."""

import re
from typing import NamedTuple

from pydantic_core import ErrorDetails

from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.settings.fields import suggestion

_PLAIN_WORDS = {
    "bool_parsing": "must be true or false",
    "int_parsing": "must be a whole number",
    "float_parsing": "must be a number, written with a decimal point such as 0.5",
    "datetime_from_date_parsing": "must be a day written as 2044-01-31, with or without a time",
    "string_type": "must be one text, not a list or a mapping",
    "list_type": "must be a list, with a dash before each item",
    "dict_type": "must have one `key: value` a line, indented under it",
    "missing": "is missing",
}


class Mistake(NamedTuple):
    key: str
    """The top-level key, or nothing for a mistake between keys."""
    problem: str
    within: str = ""
    """Where it is in that key's value, such as `.page (item 2)`."""

    @classmethod
    def of(cls, error: ErrorDetails) -> "Mistake":
        # Steps with a bracket are pydantic's names for the members of a union.
        key, *inner = [step for step in error["loc"] if isinstance(step, str) and "[" not in step] or [""]
        position = next((step for step in error["loc"] if isinstance(step, int)), 0)
        item = f" (item {position + 1})" if position else ""
        return cls(key, _problem(error), "".join(f".{step}" for step in inner) + item)

    def __str__(self) -> str:
        return f"{self.key}{self.within}: {self.problem}" if self.key else self.problem


class MistakesError(SettingsError):
    """Lists every mistake in a file at once."""

    def __init__(self, origin: object, mistakes: list[Mistake]) -> None:
        self.mistakes = list(dict.fromkeys(mistakes))
        super().__init__(f"{origin}:" + "".join(f"\n  {mistake}" for mistake in self.mistakes))


def _problem(error: ErrorDetails) -> str:
    if error["type"] == "literal_error":
        choices = re.findall("'(.+?)'", error["msg"])
        return f"must be one of {', '.join(choices)}.{suggestion(str(error['input']), choices)}"
    message = error["msg"].removeprefix("Value error, ").replace("Input should be", "must be")
    return _PLAIN_WORDS.get(error["type"], message)
