"""Finding each use of the action in a workflow, through its matrices and the workflows that it calls."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from pathlib import Path
from typing import Any

from artsdata_assets.errors import SettingsError
from artsdata_assets.sources.settings.text import read_yaml
from artsdata_assets.sources.workflows.branches import BRANCH
from artsdata_assets.sources.workflows.expressions import Scope, UnknownError, as_mapping

MAX_COMBINATIONS = 256
"""GitHub's own limit for a matrix."""
MAX_JOBS = 10_000

_ACTION = re.compile(r"[\w.-]+/artsdata-pipeline-action(@.*)?", re.IGNORECASE)


@dataclass(frozen=True)
class Use:
    """One step that runs the action, with one combination of its job's matrix."""

    origin: str
    """The file and the job."""
    repository: str | None
    schedules: list[dict[str, Any]]
    inputs: dict[str, Any] = field(default_factory=dict)
    """A value is an `UnknownError` where an expression in it is not certain."""
    written: dict[str, Any] = field(default_factory=dict)
    """The inputs as the step has them, with their expressions."""
    left_out: tuple[str, ...] = ()
    """What the workflow does around the action."""


class Workflow:
    """A workflow file, and the `uses` of the action in it."""

    def __init__(self, path: Path, repository: str | None) -> None:
        self.path = path
        self.called: set[Path] = set()
        """The reusable workflows that were followed."""
        self.unread: list[str] = []
        """A remark on each that could not be followed."""
        self._jobs = 0
        document = _read(path)
        triggers = document.get("on")
        self.is_only_called = (list(triggers) if isinstance(triggers, dict | list) else [triggers]) == ["workflow_call"]
        schedules = [entry for entry in _as_list(as_mapping(triggers).get("schedule")) if as_mapping(entry).get("cron")]
        scope = Scope({"github": _github_context(repository)}, is_scheduled=bool(schedules))
        self.uses = list(self._in_workflow(document, scope, Use(path.name, repository, schedules), (path.resolve(),)))

    def _in_workflow(self, document: dict[str, Any], scope: Scope, use: Use, calls: tuple[Path, ...]) -> Iterator[Use]:
        scope = scope.with_values("env", document.get("env"))
        for name, written in document["jobs"].items():
            job = as_mapping(written)
            job_use = replace(use, origin=f"{use.origin}, job {name}", left_out=(*use.left_out, *_around(job)))
            for combination in _combinations(as_mapping(job.get("strategy")).get("matrix")):
                self._jobs += 1
                if self._jobs > MAX_JOBS:
                    raise SettingsError(f"{self.path} has more than {MAX_JOBS:,} jobs.")
                job_scope = scope if combination is None else scope.with_values("matrix", combination)
                if "uses" in job:
                    yield from self._in_called_workflow(job, job_scope, job_use, calls)
                else:
                    yield from _in_steps(job, job_scope.with_values("env", job.get("env")), job_use)

    def _in_called_workflow(
        self, job: dict[str, Any], scope: Scope, use: Use, calls: tuple[Path, ...]
    ) -> Iterator[Use]:
        target = str(job["uses"])
        path = calls[-1].with_name(Path(target).name or "?")
        if not target.startswith("./") or not path.is_file() or path in calls:
            self.unread.append(f"{use.origin}: it calls {target}, which is not a workflow beside it")
            return
        self.called.add(path)
        document = _read(path)
        declared = as_mapping(as_mapping(as_mapping(document.get("on")).get("workflow_call")).get("inputs"))
        defaults = {name: as_mapping(details).get("default") for name, details in declared.items()}
        passed = {
            "inputs": {name: scope.attempt(value) for name, value in (defaults | as_mapping(job.get("with"))).items()},
            "secrets": scope.with_values("secrets", job.get("secrets")).values["secrets"],
            "github": scope.values["github"],
        }
        use = replace(use, origin=f"{use.origin}, through {path.name}")
        yield from self._in_workflow(document, Scope(passed), use, (*calls, path))


def _read(path: Path) -> dict[str, Any]:
    try:
        document = read_yaml(path, is_ours=False)
    except ValueError as error:
        raise SettingsError(str(error)) from None
    if not isinstance(document, dict) or not isinstance(document.get("jobs"), dict):
        raise SettingsError(
            f"{path} is not a GitHub workflow: it has no jobs. A config.yml runs as it is: artsdata run"
        )
    return document


def _github_context(repository: str | None) -> dict[str, Any]:
    described = {"default_branch": BRANCH}
    context: dict[str, Any] = {
        "token": "${GITHUB_TOKEN}",
        "server_url": "https://github.com",
        "ref_name": BRANCH,
        "ref": f"refs/heads/{BRANCH}",
        "event": {"repository": described},
    }
    if repository:
        owner, name = repository.split("/")
        context |= {"repository": repository, "repository_owner": owner}
        described |= {"name": name, "full_name": repository}
    return context


def _in_steps(job: dict[str, Any], scope: Scope, use: Use) -> Iterator[Use]:
    for step in _steps(job):
        script = str(step.get("run", ""))
        if "GITHUB_ENV" in script:
            names = re.findall(r"\b(\w++)(?:=|<<)", script)
            scope = scope.with_values("env", {name: UnknownError(f"env.{name}, which a step sets") for name in names})
        if _is_action(step):
            written = as_mapping(step.get("with"))
            inputs = scope.with_values("env", step.get("env")).with_values("with", written).values["with"]
            condition = [f"the step's condition (if: {step['if']})"] if "if" in step else []
            yield replace(use, inputs=inputs, written=written, left_out=(*use.left_out, *condition))


def _around(job: dict[str, Any]) -> Iterator[str]:
    """Yields what a job does besides running the action."""
    if "if" in job:
        yield f"the job's condition (if: {job['if']})"
    if needs := _as_list(job.get("needs")):
        yield f"the jobs that ran before it ({', '.join(map(str, needs))})"
    steps = [step for step in _steps(job) if not _is_action(step) and "actions/checkout" not in str(step.get("uses"))]
    if steps:
        yield f"the job's other steps ({', '.join(str(s.get('name') or s.get('uses') or 'run') for s in steps)})"


def _combinations(matrix: Any) -> list[dict[str, Any] | None]:
    """Returns the values of each job of a matrix, or [None] if the matrix is absent or computed in the run."""
    if not isinstance(matrix, dict) or not all(isinstance(values, list) for values in matrix.values()):
        return [None]
    axes = {name: values for name, values in matrix.items() if name not in ("include", "exclude")}
    if prod(map(len, axes.values())) > MAX_JOBS or len(matrix.get("include", ())) > MAX_COMBINATIONS:
        raise SettingsError(f"A matrix has more than the {MAX_COMBINATIONS} jobs that GitHub allows.")
    jobs = [dict(zip(axes, values, strict=True)) for values in product(*axes.values())] if axes else []
    jobs = [job for job in jobs if not any(_matches(unwanted, job) for unwanted in matrix.get("exclude", ()))]
    added = []
    for extra in map(as_mapping, matrix.get("include", ())):
        fitting = [job for job in jobs if all(job[name] == extra[name] for name in axes.keys() & extra.keys())]
        for job in fitting:
            job.update(extra)
        added += [] if fitting else [extra]
    return [*jobs, *added]


def _matches(part: Any, whole: Any) -> bool:
    if isinstance(part, dict) and isinstance(whole, dict):
        return all(_matches(value, whole.get(name)) for name, value in part.items())
    return bool(part == whole)


def _steps(job: dict[str, Any]) -> list[dict[str, Any]]:
    return [as_mapping(step) for step in _as_list(job.get("steps"))]


def _is_action(step: dict[str, Any]) -> bool:
    return bool(_ACTION.fullmatch(str(step.get("uses")).strip()))


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
