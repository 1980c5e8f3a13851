"""Writing a source file for each artifact that some workflows publish."""

from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.folder import SUFFIXES
from artsdata_assets.sources.settings.text import read_text
from artsdata_assets.sources.workflows.branches import parse_branch
from artsdata_assets.sources.workflows.checksums import is_unedited, with_checksum
from artsdata_assets.sources.workflows.conversion import Conversion, convert
from artsdata_assets.sources.workflows.repository import parse_repository, repository_of
from artsdata_assets.sources.workflows.uses import Workflow
from artsdata_assets.sources.writing import (
    as_commented_yaml,
    as_comments,
    as_yaml,
    create_source_file,
    existing_sources,
    replace_source_file,
    taken_names,
)

_HEADING = "Imported from"
_MODE_PRECEDENCE = {"fetch-push": 0, "fetch-test": 2}
_PUBLIC_KEYS = ("mode", "page-url", "entity-identifier", "artifact-file", "downloadUrl", "group", "schedule")


@dataclass
class Import:
    written: dict[Path, list[str]] = field(default_factory=dict)
    """Each new file, with the remarks that head it."""
    updated: dict[Path, list[str]] = field(default_factory=dict)
    """The same for each file of an earlier import that has changed."""
    skipped: list[str] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    """Files that could not be read or written. They cost no other."""


def import_workflows(paths: list[Path], repository: str | None = None, branch: str | None = None) -> Import:
    """Writes or updates the sources of these workflow files. A folder stands for the workflow files in it."""
    branch = None if branch is None else parse_branch(branch)
    result = Import()
    by_artifact: dict[str, list[Conversion]] = {}
    for workflow in _workflows(paths, repository and parse_repository(repository), result):
        result.skipped += dict.fromkeys(workflow.unread)
        if not workflow.uses and not workflow.unread:
            result.skipped.append(f"{workflow.path.name}: it does not use artsdata-pipeline-action")
        for conversion in (convert(use, branch) for use in workflow.uses):
            if "artifact" in conversion.keys:
                by_artifact.setdefault(conversion.keys["artifact"].lower(), []).append(conversion)
            else:
                reason = conversion.left_out.get("artifact", "it is not given")
                result.skipped.append(f"{conversion.origin}: no artifact to name a source after, as {reason}")

    taken = taken_names(existing_sources())
    for name, conversions in by_artifact.items():
        try:
            _save(conversions, taken.get(name), result)
        except SettingsError as error:
            result.errors.append(str(error))
    return result


def _workflows(paths: list[Path], repository: str | None, result: Import) -> list[Workflow]:
    remote = cache(repository_of)
    workflows = []
    for path in {file.resolve(): file for given in paths for file in _files(given)}.values():
        try:
            workflows.append(Workflow(path, repository or remote(path.absolute().parent)))
        except SettingsError as error:
            result.errors.append(str(error))
    called = {path for workflow in workflows for path in workflow.called}
    return [w for w in workflows if not (w.is_only_called and w.path.resolve() in called)]


def _files(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    folder = path / ".github/workflows" if (path / ".github/workflows").is_dir() else path
    return sorted(file for file in folder.iterdir() if file.suffix.lower() in SUFFIXES)


def _save(conversions: list[Conversion], existing: Path | None, result: Import) -> None:
    # Two files for one artifact would erase each other's events, so the use that does the most gets the file.
    main, *others = sorted(conversions, key=lambda c: _MODE_PRECEDENCE.get(str(c.keys.get("mode")).lower(), 1))
    remarks = _remarks(main, others)
    heading = f"{_HEADING} {main.origin}. To automate it, turn that workflow off and remove `disabled` below."
    text = with_checksum(
        as_comments([heading, *remarks]) + as_yaml(main.keys) + as_commented_yaml(main.left_out_values)
    )
    if existing is None:
        result.written[create_source_file(main.keys["artifact"], text)] = remarks
    elif reason := _reason_to_keep(existing, text, conversions):
        result.skipped += [f"{conversion.origin}: {existing} {reason}" for conversion in conversions]
    else:
        replace_source_file(existing, text)
        result.updated[existing] = remarks


def _remarks(main: Conversion, others: list[Conversion]) -> list[str]:
    remarks = [f"Left out {what}: {why}" for what, why in main.left_out.items()]
    for other in others:
        differences = [
            f"{k}: {other.keys[k]}" for k in _PUBLIC_KEYS if other.keys.get(k) not in (None, main.keys.get(k))
        ]
        remarks.append(f"Left out {other.origin}, which has the same artifact ({'; '.join(differences) or 'and site'})")
    remarks += [f"Before it can run: {mistake}" for mistake in main.missing]
    if main.variables:
        remarks.append(f"Set in the environment: {', '.join(main.variables)}")
    return remarks


def _reason_to_keep(path: Path, new_text: str, conversions: list[Conversion]) -> str | None:
    """Returns why an existing file must not be replaced, if so."""
    try:
        text = read_text(path)
    except ValueError:
        text = ""
    if not is_unedited(text):
        return "exists already with edits of its own, and was kept. Delete it to import it afresh"
    if not any(text.startswith(f"# {_HEADING} {conversion.workflow},") for conversion in conversions):
        return "was imported from another workflow, and was kept"
    return "is up to date" if text.rstrip().splitlines() == new_text.splitlines() else None
