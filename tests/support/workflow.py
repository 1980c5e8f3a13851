"""A stand-in for GitHub's runner, which gives each run of action.yml an empty machine."""

import json
import os
import re
import subprocess
import sys
from contextlib import chdir
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkdtemp
from unittest import mock

import yaml

from tests.support.command import artsdata

ACTION = yaml.safe_load((Path(__file__).parents[2] / "action.yml").read_text())
STEPS = {step["id"]: step for step in ACTION["runs"]["steps"]}
DEFAULTS = {name: declared.get("default", "") for name, declared in ACTION["inputs"].items()}


@dataclass
class Job:
    workspace: Path
    log: str
    outputs: dict

    @property
    def status(self):
        return self.outputs["status"]

    @property
    def result(self):
        """The file that the last step uploads."""
        return json.loads((self.workspace / STEPS["upload"]["with"]["path"]).read_text())


@dataclass
class Workflow:
    folder: Path
    github: object
    inputs: dict
    branch: str = "main"

    def run(self, code=0, shell=False, **inputs):
        """Runs the action: in this process or, with `shell`, through the step's script in the test's own venv."""
        machine = Path(mkdtemp(dir=self.folder))
        workspace = machine / "workspace"
        workspace.mkdir()
        (machine / "artsdata-venv").symlink_to(sys.prefix)
        defaults = {
            name: value.replace("${{ github.token }}", self.github.runner_token) for name, value in DEFAULTS.items()
        }
        given = defaults | self.inputs | {name.replace("_", "-"): value for name, value in inputs.items()}
        expressions = {"${{ toJSON(inputs) }}": json.dumps(given, indent=2)}
        variables = self._variables(machine) | {name: expressions[text] for name, text in STEPS["run"]["env"].items()}
        with chdir(workspace), mock.patch.dict(os.environ, variables):
            log = _in_bash(STEPS["run"]["run"], code) if shell else _in_this_process(code)
        outputs = re.findall(r"(\w+)<<(\w+)\n(.*?)\n\2\n", (machine / "outputs").read_text(), re.DOTALL)
        return Job(workspace, log, {name: value for name, _, value in outputs})

    def _variables(self, machine):
        return {
            "HOME": str(machine),
            "RUNNER_TEMP": str(machine),
            "GITHUB_OUTPUT": str(machine / "outputs"),
            "GITHUB_API_URL": self.github.origin,
            "GITHUB_RAW_URL": self.github.url("/raw"),
            "GITHUB_SERVER_URL": "https://github.example",
            "GITHUB_REPOSITORY": self.github.repository,
            "GITHUB_WORKFLOW": "Fetch events",
            "GITHUB_WORKFLOW_REF": f"{self.github.repository}/.github/workflows/fetch.yml@refs/heads/{self.branch}",
            "GITHUB_REF_NAME": self.branch,
            "GITHUB_RUN_ID": "4815",
            "GITHUB_ACTOR": "steward",
        }


def _in_bash(script, code):
    command = ["bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", script]
    ended = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert ended.returncode == code, ended.stdout
    return ended.stdout


def _in_this_process(code):
    result = artsdata("action", code=code)
    return result.out + result.err
