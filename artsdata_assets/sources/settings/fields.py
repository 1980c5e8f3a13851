"""The base of every group of settings, and the types of value that several groups share."""

import os
import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache
from pathlib import Path
from typing import Annotated, Any
from zoneinfo import available_timezones

import ada_url
from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    GetCoreSchemaHandler,
    ValidationInfo,
    model_validator,
)
from pydantic_core import core_schema

from artsdata_assets.environment import sources_folder
from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.settings.file_stamps import note_file
from artsdata_assets.sources.settings.text import read_text

VARIABLE = re.compile(r"\$\{([A-Za-z_]\w*)\}")
DATABUS_NAME = re.compile(r"[0-9A-Za-z][\w.-]{0,199}", re.ASCII)
_SWITCHES = dict.fromkeys(("true", "yes", "on"), True) | dict.fromkeys(("false", "no", "off"), False)


class Settings(BaseModel):
    """Keys are written with hyphens. A validator's `ValueError` is shown after the key's name.

    A model's JSON dump validates again to an equal model with no file at hand, which is how workers on
    other machines get their settings.
    """

    model_config = ConfigDict(
        alias_generator=lambda name: name.replace("_", "-"),
        validate_by_name=True,
        extra="forbid",
        frozen=True,
        coerce_numbers_to_str=True,
        hide_input_in_errors=True,
        defer_build=True,
    )


class Section(Settings):
    """A mapping that someone typed. Its keys may be in any letter case, with any separators, or left empty."""

    @classmethod
    def spellings(cls) -> dict[str, str]:
        """Returns the usual spelling of each key, by its `key_letters`."""
        return {key_letters(name): field.alias or name for name, field in cls.model_fields.items()}

    @model_validator(mode="before")
    @classmethod
    def _as_typed(cls, keys: Any) -> Any:
        if not isinstance(keys, dict):
            raise ValueError("expected one `key: value` a line")
        spellings = cls.spellings()
        known = list(dict.fromkeys(spellings.values()))
        if unknown := [str(key) for key in keys if key_letters(str(key)) not in spellings]:
            hint = suggestion(unknown[0], known) or f" Choose among {', '.join(known)}."
            raise ValueError(f'"{unknown[0]}" is not one of its keys.{hint}')
        given = [(spellings[key_letters(key)], value) for key, value in keys.items() if value not in (None, "")]
        spelled = dict(given)
        if any(spelled[key] != value for key, value in given):
            raise ValueError("a key is written twice, in two spellings: keep one")
        return spelled


def key_letters(key: str) -> str:
    """Returns what all the spellings of a key share."""
    return re.sub(r"[-_\s]", "", key).casefold()


class Expandable(str):
    """Text that may hold `${NAME}`. It stays as written, and is safe to store and show, until `reveal`."""

    def reveal(self) -> str:
        if missing := self.unset_variables():
            raise SettingsError(f"Set the environment variable {', '.join(missing)}, which the source uses.")
        return VARIABLE.sub(lambda match: os.environ[match[1]], self)

    def unset_variables(self) -> list[str]:
        return [name for name in VARIABLE.findall(self) if not os.environ.get(name)]

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> core_schema.CoreSchema:
        return core_schema.no_info_after_validator_function(cls, handler(str))


class Secret(Expandable):
    """Never stored or shown, even when it is written out in the source file."""

    def __repr__(self) -> str:
        return "Secret(…)"


def suggestion(word: str, choices: Iterable[str]) -> str:
    """Returns a sentence that names the nearest right spelling, or nothing."""
    spellings = {choice.casefold(): choice for choice in choices}
    nearest = get_close_matches(word.casefold(), spellings, n=1)
    return f' Did you mean "{spellings[nearest[0]]}"?' if nearest else ""


def switch_of(value: object) -> bool | None:
    """Returns whether a value means on or off. None for any other, such as a number or a name."""
    return _SWITCHES.get(str(value).strip().lower())


def must_match(pattern: re.Pattern[str], complaint: str) -> AfterValidator:
    """Returns a validator that quotes any other text, followed by `complaint`."""

    def check(text: str) -> str:
        if not pattern.fullmatch(text):
            raise ValueError(f'"{text}" {complaint}')
        return text

    return AfterValidator(check)


def is_web_url(text: str) -> bool:
    return text.lower().startswith(("http://", "https://")) and ada_url.check_url(text)


def has_credentials(url: str) -> bool:
    parts = ada_url.URL(url)
    return bool(parts.username or parts.password)


def find_file(name: str, info: ValidationInfo) -> Path | None:
    """Looks for a file that a source names: beside the source file, in the working folder, or with the defaults."""
    folders: list[Path] = [(info.context or {}).get("folder", Path()), Path(), sources_folder()]
    for folder in folders:
        note_file(path := folder / name)
        if os.path.isfile(path):  # noqa: PTH113
            return path
    return None


def read_file(name: str, info: ValidationInfo) -> str:
    path = find_file(name, info)
    if path is None:
        raise ValueError(f'there is no file "{name}" beside the source file or in the working folder')
    return read_text(path)


def _web_url(text: str) -> str:
    if not is_web_url(text):
        raise ValueError(f'"{text}" is not a web address: it must start with http:// or https://')
    return text


def split_on_commas(value: Any) -> Any:
    """Returns the items of a list, or of one text with commas or lines between them. Empty ones are dropped."""
    parts = re.split(r"[,\n]", value) if isinstance(value, str) else value
    if not isinstance(parts, list):
        return value
    return [part.strip() if isinstance(part, str) else part for part in parts if str(part or "").strip()]


@cache
def _zones() -> dict[str, str]:
    return {zone.casefold(): zone for zone in available_timezones()}


def _time_zone(name: str) -> str:
    if name.casefold() not in _zones():
        raise ValueError(f'"{name}" is not an IANA time zone.{suggestion(name, _zones().values())}')
    return _zones()[name.casefold()]


WebUrl = Annotated[str, AfterValidator(_web_url)]
TimeZone = Annotated[str, AfterValidator(_time_zone)]
DatabusName = Annotated[
    str, must_match(DATABUS_NAME, "must start with a letter or a digit, and hold only those and - . _")
]
CommaSeparated = BeforeValidator(split_on_commas)
"""Lets a list be written as one text, as workflows do."""
