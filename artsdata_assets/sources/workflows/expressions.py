"""GitHub's `${{ … }}` expressions, as far as a workflow file alone makes their value certain."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

MAX_LENGTH = 1_000_000

_EXPRESSION = re.compile(r"\$\{\{(.{0,2000}?)\}\}", re.DOTALL)
_OR = re.compile(r"\|\|(?=(?:[^']*+'[^']*+')*+[^']*+$)")
_STRING = re.compile(r"'((?:[^']|'')*+)'")
_PATH = re.compile(r"[a-z]+(?:\.[\w-]+)+", re.IGNORECASE)


class UnknownError(Exception):
    """Names an expression whose value is known only when the workflow runs."""


@dataclass(frozen=True)
class Scope:
    """The values that expressions can see at one place in a workflow."""

    values: Mapping[str, Any] = field(default_factory=dict)
    """By context (`env`, `matrix`, `inputs`, `secrets`, `github`). A value may be an `UnknownError`."""
    is_scheduled: bool = False
    """A scheduled run has no inputs, so `inputs.url || 'https://…'` is certain."""

    def with_values(self, context: str, written: Any) -> "Scope":
        """Adds a mapping such as `env`, whose own expressions are evaluated here."""
        added = {name: self.attempt(value) for name, value in as_mapping(written).items()}
        return replace(self, values={**self.values, context: {**self.values.get(context, {}), **added}})

    def attempt(self, written: Any) -> Any:
        """Returns a value with its expressions evaluated, or the `UnknownError` that prevents it."""
        try:
            return self.expand(written) if isinstance(written, str) else written
        except UnknownError as unknown:
            return unknown

    def expand(self, text: str) -> str:
        """Returns a text with its expressions evaluated. A secret or a variable `X` becomes `${X}`."""
        if "${{" in _EXPRESSION.sub("", text):
            raise UnknownError("${{ without its }}")
        length = len(text)

        def value(match: re.Match[str]) -> str:
            nonlocal length
            result = self._evaluate(match[1].strip())
            if (length := length + len(result)) > MAX_LENGTH:
                raise UnknownError(f"an expression of more than {MAX_LENGTH:,} characters")
            return result

        return _EXPRESSION.sub(value, text)

    def _evaluate(self, expression: str) -> str:
        *choices, last = (operand.strip() for operand in _OR.split(expression))
        for operand in choices:
            if self.is_scheduled and operand.lower().startswith(("inputs.", "github.event.inputs.")):
                continue
            value = self._operand(operand)
            if "${" in value or value in ("false", "0"):
                raise UnknownError(_shown(expression))  # It depends on whether a secret is set, or on a type.
            if value:
                return value
        return self._operand(last)

    def _operand(self, operand: str) -> str:
        if string := _STRING.fullmatch(operand):
            return string[1].replace("''", "'")
        if re.fullmatch(r"true|false|\d+(\.\d+)?", operand):
            return operand
        if as_json := re.fullmatch(r"tojson\(([^()]+)\)", operand, re.IGNORECASE):
            return json.dumps(self._look_up(as_json[1].strip()), ensure_ascii=False)
        value = self._look_up(operand)
        if isinstance(value, dict | list):
            raise UnknownError(_shown(operand))
        return str(value or "")

    def _look_up(self, operand: str) -> Any:
        path = re.sub(r"\['([\w-]+)'\]", r".\1", operand)
        if not _PATH.fullmatch(path):
            raise UnknownError(_shown(operand))
        context, *names = path.split(".")
        value = _member(self.values, context)
        is_complete = context.lower() == "matrix" and isinstance(value, dict)
        for name in names:
            value = _member(value, name) if isinstance(value, dict) else _ABSENT
        if isinstance(value, UnknownError):
            raise value
        if value is not _ABSENT or is_complete:
            return "" if value is _ABSENT else value
        if context.lower() in ("secrets", "vars") and re.fullmatch(r"[A-Za-z_]\w*", ".".join(names)):
            return f"${{{names[0]}}}"
        raise UnknownError(_shown(operand))


def as_mapping(value: Any) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


_ABSENT = object()


def _member(mapping: Mapping[str, Any], name: str) -> Any:
    """Returns a mapping's value for a name. GitHub ignores the case of names."""
    if name in mapping:
        return mapping[name]
    return next((value for key, value in mapping.items() if key.lower() == name.lower()), _ABSENT)


def _shown(expression: str) -> str:
    return f"${{{{ {expression} }}}}"
