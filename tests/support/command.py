"""The `artsdata` command, as a user types it."""

import io
import json
import os
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import pytest
import yaml

from artsdata_assets.cli import main

PROGRAM = [sys.executable, "-m", "artsdata_assets"]


@dataclass
class Result:
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


def artsdata(*words, code=0):
    """Runs in this process, which spares each test Dagster's start-up."""
    out, err = (io.TextIOWrapper(io.BytesIO(), "utf-8", write_through=True) for _ in range(2))
    with (
        mock.patch.object(sys, "argv", ["artsdata", *map(str, words)]),
        mock.patch.dict(os.environ, COLUMNS="200"),
        redirect_stdout(out),
        redirect_stderr(err),
        pytest.raises(SystemExit) as ended,
    ):
        main()
    result = Result(out.buffer.getvalue().decode(), err.buffer.getvalue().decode())
    assert (ended.value.code or 0) == code, result.out + result.err
    return result


def start(*words, **options):
    """Runs in a process of its own."""
    return subprocess.Popen([*PROGRAM, *map(str, words)], text=True, **options)


def write_source(name="venue", **keys):
    path = Path("sources", f"{name}.yml")
    path.parent.mkdir(exist_ok=True)
    path.write_text(yaml.safe_dump({"delay": 0} | keys, allow_unicode=True), "utf-8")
    return path


def run(*flags, code=0, name="venue"):
    """The `--json` line of one source's run."""
    [line] = artsdata("run", name, "--json", *flags, code=code).lines
    return line
