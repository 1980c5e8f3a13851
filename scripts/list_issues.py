"""Writes docs/issues.md, the table of every kind of issue that the package declares.

python scripts/list_issues.py
"""

import dataclasses
import importlib
import pkgutil
from collections.abc import Iterator, Mapping
from pathlib import Path

import artsdata_assets
from artsdata_assets.model.issues import KINDS, IssueKind

PAGE = Path(__file__).parent.parent / "docs/issues.md"
INTRODUCTION = """# Repairs, drops and doubts

Each issue in a source's report has one of these codes, with its page, the value that the site stated, and what became
of it. [Repairs](repairs.md) says how to overrule one. `python scripts/list_issues.py` writes this
page from the code.
"""
SECTIONS = {
    "repair": ("Repairs", "The data was put right."),
    "drop": ("Drops", "Something could not be used, and is not in the published file."),
    "doubt": ("Doubts", "The data was kept, but someone should look at it."),
    "note": ("Notes", "Nothing needs doing."),
}


def declared_kinds() -> list[IssueKind]:
    modules = pkgutil.walk_packages(artsdata_assets.__path__, "artsdata_assets.")
    names = [module.name for module in modules if not module.name.endswith("__main__")]
    seen: dict[int, object] = {id(KINDS): KINDS}  # It also holds the kinds that tests and stored issues bring.
    kinds = {kind for name in names for kind in kinds_in(list(vars(importlib.import_module(name)).values()), seen)}
    return sorted(kinds, key=dataclasses.astuple)


def kinds_in(value: object, seen: dict[int, object]) -> Iterator[IssueKind]:
    """Yields the kinds of issue in a value, which may be one itself or hold some at any depth."""
    if id(value) in seen:
        return
    seen[id(value)] = value
    if isinstance(value, IssueKind):
        yield value
    else:
        for part in parts_of(value):
            yield from kinds_in(part, seen)


def parts_of(value: object) -> list[object]:
    if not type(value).__module__.startswith(("builtins", "artsdata_assets")):
        return []
    if isinstance(value, Mapping):
        return [*value.keys(), *value.values()]
    if isinstance(value, list | tuple | set | frozenset):
        return list(value)
    if dataclasses.is_dataclass(value) and not isinstance(value, type):
        return [getattr(value, field.name) for field in dataclasses.fields(value)]
    return []


def render(kinds: list[IssueKind]) -> str:
    lines = [INTRODUCTION]
    for level, (title, meaning) in SECTIONS.items():
        rows = [f"| `{kind.code}` | {escaped(kind.en)} |" for kind in kinds if kind.level == level]
        lines += [f"## {title}", "", meaning, "", "| Code | What happened |", "|---|---|", *rows, ""]
    return "\n".join(lines)


def escaped(sentence: str) -> str:
    return sentence.translate({ord(character): f"\\{character}" for character in "\\|<&*_"})


if __name__ == "__main__":
    PAGE.write_text(render(declared_kinds()), "utf-8")
