"""Whole processes, timed from outside."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

ROOT = Path(__file__).parent.parent
NO_LIMITS = dict.fromkeys(["max-pages", "max-events", "max-places", "max-organizations", "max-people"], 1_000_000)


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    megabytes: float
    output: str

    @property
    def lines(self) -> list[Any]:
        return [json.loads(line) for line in self.output.splitlines()]

    def finding(self, events: int) -> "Cost":
        """A figure counts only if the job was done."""
        found = sum(line["events"] for line in self.lines)
        if found != events:
            raise SystemExit(f"Expected {events} events, and found {found}.")
        return self

    def __str__(self) -> str:
        return f"{self.cpu:.1f} s CPU, {self.wall:.1f} s wall, {self.megabytes:.0f} MB"


def measure(module: str, *words: str) -> Cost:
    started = time.perf_counter()
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen([sys.executable, "-m", module, *words], stdout=subprocess.PIPE, env=environment) as process:
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        raise SystemExit(f"{module} {' '.join(words)} failed: {output[-2000:]!r}")
    # A child starts with its parent's peak, so a figure under this process's own means little.
    kilobytes = usage.ru_maxrss / (1024 if sys.platform == "darwin" else 1)
    return Cost(time.perf_counter() - started, usage.ru_utime + usage.ru_stime, kilobytes / 1024, output.decode())


def artsdata(*words: str) -> Cost:
    return measure("artsdata_assets", *words)


@contextmanager
def new_installation() -> Iterator[None]:
    """An empty working folder, so that a first crawl also pays for creating the store and Dagster's instance."""
    with TemporaryDirectory() as folder, chdir(folder):
        yield


def row(name: str, figure: object) -> None:
    print(f"| {name} | {figure} |", flush=True)
