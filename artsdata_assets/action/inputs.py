"""Makes a source from the action's inputs, with the Ruby action's defaults."""

import json
import os
import re
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import Any

from artsdata_assets.action.workflow import annotate, context, workflow_url
from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.defaults import load_defaults
from artsdata_assets.sources.model import Source
from artsdata_assets.sources.parsing import proper_key
from artsdata_assets.sources.settings.fields import is_web_url
from artsdata_assets.sources.settings.text import parse_yaml

INPUTS = "ARTSDATA_INPUTS"


@dataclass(frozen=True)
class Inputs:
    source: Source
    force: bool


def read_inputs() -> Inputs:
    """Returns the source that the inputs describe. Files that they name are looked for in the checkout."""
    given = _given()
    force, settings = given.pop("force", "false").lower(), given.pop("settings", "")
    if force not in ("true", "false"):
        raise SettingsError("The action's inputs:\n  force: must be true or false")
    keys = _from_the_workflow() | _usable(given) | _settings(settings)
    if str(keys["mode"]).lower() in ("fetch", "fetch-test"):
        keys.setdefault("artifact", _stand_in_name(keys))
    return Inputs(load_defaults().source(keys, origin="The action's inputs"), force == "true")


def _given() -> dict[str, str]:
    # Taken out, so that no program that the run starts inherits the secrets.
    text = os.environ.pop(INPUTS, None)
    if text is None:
        raise SettingsError(f"{INPUTS} is not set. This command is for action.yml; elsewhere, use `artsdata run`.")
    # GitHub ignores the letter case of an input's name.
    return {name.lower(): value for name, written in json.loads(text).items() if (value := str(written or "").strip())}


def _from_the_workflow() -> dict[str, Any]:
    return {
        "mode": "push",
        "repository": context("repository"),
        "comment": workflow_url(),
        "workflow-id": context("workflow"),
        "actor": context("actor"),
    }


def _usable(given: dict[str, str]) -> dict[str, str]:
    """Returns the inputs as source keys. What the Ruby action ignored only gets a warning, so that workflows pass."""
    keys = {}
    for name, value in given.items():
        key = proper_key(name)
        if key is None:
            annotate("warning", f"The action has no input {name}, so it was ignored.")
        elif key == "shacl" and "." in value and not is_web_url(value) and not Path(value).is_file():
            annotate("warning", f"shacl was ignored, as there is no file {value}. Check the repository out first.")
        else:
            keys[key] = _literal(key, value)
    # The Ruby action's manual spells it so. Left to yield to the default, it would send a trial to the real Databus.
    if meant := keys.pop("custum-databus-url", None):
        keys["custom-databus-url"] = meant
    return keys


def _literal(key: str, value: str) -> str:
    """Returns a value whose `${NAME}` will stay text. An input may quote a stranger, who must not read secrets."""
    if "${" not in value:
        return value
    holder = f"ARTSDATA_INPUT_{key.replace('-', '_').upper()}"
    os.environ[holder] = value
    return f"${{{holder}}}"


def _settings(text: str) -> dict[str, Any]:
    try:
        settings = parse_yaml(text) or {}
    except ValueError as error:
        raise SettingsError(f"The action's inputs:\n  settings: {error}") from None
    if not isinstance(settings, dict):
        raise SettingsError("The action's inputs:\n  settings: expected one `key: value` a line")
    return {proper_key(key) or key: value for key, value in settings.items()}


def _stand_in_name(keys: dict[str, Any]) -> str:
    """Returns a name made from the file's, for a mode that registers nothing and so needs no `artifact`."""
    file = str(keys.get("artifact-file") or keys.get("downloadFile") or "")
    return "-".join(re.findall("[0-9A-Za-z]+", PurePosixPath(file).stem)) or "events"
