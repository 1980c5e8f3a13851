"""From one use of the action to the keys of a source, with the action's hidden defaults written out."""

import re
from dataclasses import dataclass, field
from typing import Any

from artsdata_assets import environment
from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.parsing import parse_source, proper_key
from artsdata_assets.sources.settings.fields import VARIABLE
from artsdata_assets.sources.settings.publishing import OLDER_NAMES
from artsdata_assets.sources.workflows.expressions import UnknownError
from artsdata_assets.sources.workflows.uses import Use

_NEWER_NAMES = {older: newer for newer, older in OLDER_NAMES.items()}
_FLAGS = ("headless", "fetch-urls-headlessly", "urls-are-entities", "register-only", "is-paginated")


@dataclass
class Conversion:
    origin: str
    keys: dict[str, Any] = field(default_factory=dict)
    """Valid, each of them. Without an `artifact`, no file can be written."""
    left_out: dict[str, str] = field(default_factory=dict)
    """Why each input, or other part of the workflow, is not among the keys."""
    missing: list[str] = field(default_factory=list)
    """What the source still needs in order to run."""

    @property
    def variables(self) -> list[str]:
        return sorted({name for value in self.keys.values() for name in VARIABLE.findall(str(value))})


def convert(use: Use) -> Conversion:
    conversion = Conversion(use.origin)
    _add_inputs(conversion, use.inputs)
    _add_hidden_defaults(conversion, use.repository)
    _add_schedule(conversion, use.schedules)
    conversion.keys["disabled"] = True
    _leave_out_mistakes(conversion)
    if "group" in conversion.left_out and conversion.keys.pop("repository", None):
        conversion.left_out["repository"] = f"the name of {use.repository} would be taken for the group. Set both"
        _leave_out_mistakes(conversion)
    conversion.left_out |= dict.fromkeys(use.left_out, "only the action's own work is converted")
    first = {key: conversion.keys[key] for key in ("artifact", "mode") if key in conversion.keys}
    conversion.keys = first | conversion.keys
    return conversion


def _add_inputs(conversion: Conversion, written: dict[str, Any]) -> None:
    inputs = {name: value.strip() if isinstance(value, str) else value for name, value in written.items()}
    inputs = {name: value for name, value in inputs.items() if value not in (None, "")}
    for name, value in inputs.items():
        key = proper_key(name) or name
        if newer := _NEWER_NAMES.get(key):
            if newer in map(proper_key, inputs):
                conversion.left_out[name] = f"{newer} takes its place"
                continue
            key = newer
        if isinstance(value, UnknownError):
            conversion.left_out[key] = f"the value of {value} is known only when the workflow runs"
        elif key == "is-paginated" and not re.fullmatch(r"true|false|\d+|.*\$\{.*", str(value), re.IGNORECASE):
            conversion.keys[key] = 0  # As the action reads any other text.
        elif key in _FLAGS and str(value).lower() in ("true", "false"):
            conversion.keys[key] = value.lower() == "true"
        else:
            conversion.keys[key] = value


def _add_hidden_defaults(conversion: Conversion, repository: str | None) -> None:
    """An input that was given but left out gets no default: that would publish to another graph."""
    defaults = {"mode": "push", "repository": repository, "group": repository and repository.partition("/")[2]}
    for key, value in defaults.items():
        if key in conversion.keys or key in conversion.left_out:
            continue
        if value:
            conversion.keys[key] = value
        else:
            conversion.left_out[key] = "the action took it from its GitHub repository, which is unknown (--repository)"


def _add_schedule(conversion: Conversion, schedules: list[dict[str, Any]]) -> None:
    if not schedules:
        conversion.keys["schedule"] = "never"
        return
    zone = schedules[0].get("timezone")
    fields = str(schedules[0]["cron"]).split()
    for schedule in schedules[1:]:
        if schedule.get("timezone") == zone and (both := _combined(fields, str(schedule["cron"]).split())):
            fields = both
        else:
            conversion.left_out[f"the cron {schedule['cron']}"] = "a source has one schedule"
    conversion.keys |= {"schedule": " ".join(fields)} | ({"schedule-timezone": zone} if zone else {})


def _combined(one: list[str], other: list[str]) -> list[str] | None:
    """One cron for two, which is possible when they differ in a single field, and neither has a * there."""
    if len(one) != len(other):
        return None
    differences = [mine + theirs for mine, theirs in zip(one, other, strict=True) if mine != theirs]
    if len(differences) > 1 or "*" in "".join(differences):
        return None
    return [mine if mine == theirs else f"{mine},{theirs}" for mine, theirs in zip(one, other, strict=True)]


def _leave_out_mistakes(conversion: Conversion) -> None:
    """Loads the keys as `artsdata run` will, and takes out each one that it refuses."""
    while True:
        try:
            parse_source({"artifact": "unnamed"} | conversion.keys, origin="", folder=environment.sources_folder())
        except SettingsError as error:
            mistakes = str(error).split("\n  ")[1:]
        else:
            mistakes = []
        refused = {
            key: mistake.removeprefix(f"{key}: ")
            for mistake in mistakes
            for key in conversion.keys
            if mistake.startswith((f"{key}:", f"{key}."))
        }
        if not refused:
            conversion.missing = mistakes
            return
        conversion.left_out |= refused
        conversion.keys = {key: value for key, value in conversion.keys.items() if key not in refused}
        conversion.keys.setdefault("schedule", "never")
