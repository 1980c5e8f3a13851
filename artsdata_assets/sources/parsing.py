"""From the keys that someone typed to a `Source`, or to a list of every mistake in them."""

from collections.abc import Mapping
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, get_args

from pydantic import AliasChoices, ValidationError

from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.settings.fields import VARIABLE, Expandable, Secret, key_letters, suggestion
from artsdata_assets.sources.settings.mistakes import Mistake, MistakesError

CONFIG_YML_NAMES = {"databus": "custom-databus-url", "callback_url": "report-callback-url"}
CASELESS_KEYS = ("mode", "on-violation")


def parse_source(keys: Mapping[str, Any], *, origin: str, folder: Path = Path()) -> Source:
    """Returns the source, or raises every mistake. `origin` names it in messages; its files are in `folder`."""
    given, mistakes = _spelled_properly(keys)
    source, invalid = _validated(given, folder)
    mistakes += _wrong_values(given, invalid)
    # Without its faulty keys the source may still be read, to say in the same message what is missing.
    faulty = {mistake.key for mistake in invalid}
    if source is None and "mode" not in faulty:
        sound = {key: value for key, value in given.items() if key not in faulty}
        source, _ = _validated({"artifact": "unnamed"} | sound, folder)
    if source and (missing := [key for key in _missing(source) if key not in faulty]):
        mistakes.append(Mistake("", f"mode {source.mode} also needs: {', '.join(missing)}"))
    if mistakes or source is None:
        raise MistakesError(origin, mistakes)
    return source


def mistakes_in_each(keys: Mapping[str, Any], folder: Path) -> list[Mistake]:
    """Returns what is wrong with these keys, whatever other keys a source may add to them."""
    given, mistakes = _spelled_properly(keys)
    _, invalid = _validated({"artifact": "unnamed"} | given, folder)
    return mistakes + _wrong_values(given, [mistake for mistake in invalid if mistake.key])


def parse_pairs(settings: list[str]) -> dict[str, str]:
    """Returns the keys given as `--set KEY=VALUE`."""
    if not all("=" in setting for setting in settings):
        raise SettingsError("--set takes a key and its value, as in --set timezone=America/Toronto")
    return {proper_key(key) or key: value for key, value in (setting.split("=", 1) for setting in settings)}


@lru_cache(maxsize=1024)
def proper_key(key: str) -> str | None:
    """Returns a key's usual spelling, whatever its letter case, hyphens and underscores."""
    return _spellings().get(key_letters(key))


@lru_cache(maxsize=1024)
def field_of(key: str) -> str | None:
    """Returns the field of `Source` that a key sets, under any of its names."""
    return next((name for name, keys in _keys_by_field().items() if proper_key(key) in keys), None)


def _wrong_values(given: dict[str, Any], invalid: list[Mistake]) -> list[Mistake]:
    """Adds misplaced variables to the mistakes. Each replaces the others of its key, which it explains."""
    misplaced = {key: Mistake(key, why) for key, value in given.items() if (why := _misplaced_variable(key, value))}
    return [*misplaced.values(), *(mistake for mistake in invalid if mistake.key not in misplaced)]


def _spelled_properly(keys: Mapping[str, Any]) -> tuple[dict[str, Any], list[Mistake]]:
    given: dict[str, Any] = {}
    mistakes = []
    for written, value in keys.items():
        key = proper_key(written)
        value = value.strip() if isinstance(value, str) else value
        if key is None:
            mistakes.append(Mistake(written, f"no such key.{suggestion(written, _usual_keys())}"))
        elif key in given:
            mistakes.append(Mistake(written, f"{key} is already set; keep one"))
        elif value is not None and value != "":
            given[key] = value.lower() if key in CASELESS_KEYS and isinstance(value, str) else value
    return given, mistakes


def _misplaced_variable(key: str, value: Any) -> str | None:
    text = "\n".join(part for part in (value if isinstance(value, list) else [value]) if isinstance(part, str))
    if "${{" in text:
        return "${{ … }} works only in a GitHub workflow; write the value, or ${NAME} for a secret"
    if key not in _expandable_keys() and VARIABLE.search(text):
        return "${NAME} cannot be used here, as this value is stored and shown; write it out, or use --set"
    if key in _expandable_keys() and "${" in VARIABLE.sub("", text):
        return "a variable is written ${NAME}, with only letters, digits and _ in its name"
    return None


def _validated(given: dict[str, Any], folder: Path) -> tuple[Source | None, list[Mistake]]:
    try:
        return Source.model_validate(given, context={"folder": folder}), []
    except ValidationError as error:
        return None, [Mistake.of(found) for found in error.errors()]


def _missing(source: Source) -> list[str]:
    pages = ["page-url"] if source.crawls and not source.page_url else []
    return pages + source.missing_to_publish(source.mode)


@cache
def _keys_by_field() -> dict[str, list[str]]:
    def keys(alias: object) -> list[str]:
        return [str(choice) for choice in (alias.choices if isinstance(alias, AliasChoices) else [alias])]

    Source.model_rebuild()
    return {name: keys(field.validation_alias) for name, field in Source.model_fields.items()}


@cache
def _spellings() -> dict[str, str]:
    spellings = {key_letters(key): key for keys in _keys_by_field().values() for key in keys}
    return spellings | {key_letters(name): key for name, key in CONFIG_YML_NAMES.items()}


def _usual_keys() -> list[str]:
    return [keys[0] for keys in _keys_by_field().values()]


@cache
def _expandable_keys() -> set[str]:
    return {"page-url"} | {
        key
        for name, field in Source.model_fields.items()
        if {Expandable, Secret} & {field.annotation, *get_args(field.annotation)}
        for key in _keys_by_field()[name]
    }
