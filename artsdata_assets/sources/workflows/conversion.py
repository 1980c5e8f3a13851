"""From one use of the action to the keys of a source, with the action's hidden defaults written out."""

import re
from dataclasses import dataclass, field
from typing import Any

from artsdata_assets import environment
from artsdata_assets.sources.defaults import load_defaults
from artsdata_assets.sources.parsing import proper_key
from artsdata_assets.sources.settings.fields import VARIABLE
from artsdata_assets.sources.settings.mistakes import MistakesError
from artsdata_assets.sources.settings.publishing import OLDER_NAMES
from artsdata_assets.sources.workflows.branches import with_branch
from artsdata_assets.sources.workflows.expressions import UnknownError
from artsdata_assets.sources.workflows.uses import Use

_NEWER_NAMES = {older: newer for newer, older in OLDER_NAMES.items()}
_FLAGS = ("headless", "fetch-urls-headlessly", "urls-are-entities", "register-only", "is-paginated")


@dataclass
class Conversion:
    origin: str
    """The workflow's file and the job."""
    keys: dict[str, Any] = field(default_factory=dict)
    """Only the valid ones. Without an `artifact`, no file can be written."""
    left_out: dict[str, str] = field(default_factory=dict)
    """Why each input, or other part of the workflow, is not among the keys."""
    left_out_values: dict[str, Any] = field(default_factory=dict)
    """What the workflow gave for each key that was left out."""
    missing: list[str] = field(default_factory=list)
    """What the source still needs in order to run."""

    def leave_out(self, key: str, value: Any, reason: str) -> None:
        self.keys.pop(key, None)
        self.left_out[key], self.left_out_values[key] = reason, value

    @property
    def workflow(self) -> str:
        return self.origin.partition(", job ")[0]

    @property
    def variables(self) -> list[str]:
        return sorted({name for value in self.keys.values() for name in VARIABLE.findall(str(value))})


def convert(use: Use, branch: str | None) -> Conversion:
    conversion = Conversion(use.origin)
    _add_inputs(conversion, use, branch)
    _add_hidden_defaults(conversion, use.repository)
    _add_schedule(conversion, use.schedules)
    # Polls would crawl and publish between the times that the workflow chose.
    conversion.keys |= {"poll": False, "disabled": True}
    _leave_out_mistakes(conversion)
    if "group" in conversion.left_out and "repository" in conversion.keys:
        conversion.leave_out("repository", use.repository, "its name would be taken for the group. Set both")
        _leave_out_mistakes(conversion)
    conversion.left_out |= dict.fromkeys(use.left_out, "only the action's own work is converted")
    first = {key: conversion.keys[key] for key in ("artifact", "mode") if key in conversion.keys}
    conversion.keys = first | conversion.keys
    return conversion


def _add_inputs(conversion: Conversion, use: Use, branch: str | None) -> None:
    inputs = {name: value.strip() if isinstance(value, str) else value for name, value in use.inputs.items()}
    inputs = {name: value for name, value in inputs.items() if value not in (None, "")}
    for name, given in inputs.items():
        key = proper_key(name) or name
        if newer := _NEWER_NAMES.get(key):
            if newer in map(proper_key, inputs):
                conversion.leave_out(name, use.written[name], f"{newer} takes its place")
                continue
            key = newer
        value = with_branch(key, given, branch) if isinstance(given, str) else given
        if isinstance(value, UnknownError):
            conversion.leave_out(key, use.written[name], f"the value of {value} is known only when the workflow runs")
        elif key == "is-paginated" and not re.fullmatch(r"true|false|\d+|.*\$\{.*", str(value), re.IGNORECASE):
            conversion.keys[key] = 0  # As the action reads any other text.
        elif key in _FLAGS and str(value).lower() in ("true", "false"):
            conversion.keys[key] = value.lower() == "true"
        else:
            conversion.keys[key] = value


def _add_hidden_defaults(conversion: Conversion, repository: str | None) -> None:
    """Adds the action's defaults, but not for an input that was left out: that would publish to another graph."""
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
    """Returns one cron for two, if they differ in a single field and neither has a * there."""
    if len(one) != len(other):
        return None
    differences = [mine + theirs for mine, theirs in zip(one, other, strict=True) if mine != theirs]
    if len(differences) > 1 or "*" in "".join(differences):
        return None
    return [mine if mine == theirs else f"{mine},{theirs}" for mine, theirs in zip(one, other, strict=True)]


def _leave_out_mistakes(conversion: Conversion) -> None:
    """Loads the keys as `artsdata run` will, and takes out each one that it refuses."""
    defaults = load_defaults()
    while True:
        try:
            defaults.source({"artifact": "unnamed"} | conversion.keys, origin="", folder=environment.sources_folder())
        except MistakesError as error:
            mistakes = error.mistakes
        else:
            mistakes = []
        refused = {
            mistake.key: str(mistake).removeprefix(f"{mistake.key}: ")
            for mistake in mistakes
            if mistake.key in conversion.keys
        }
        if not refused:
            conversion.missing = list(map(str, mistakes))
            return
        for key, reason in refused.items():
            conversion.leave_out(key, conversion.keys[key], reason)
        conversion.keys.setdefault("schedule", "never")
