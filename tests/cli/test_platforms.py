"""The command where there is no fork, or no UTF-8."""

import json
import multiprocessing
import os
import subprocess
from pathlib import Path

import pytest

from artsdata_assets.cli.side_by_side import side_by_side
from tests.support.command import PROGRAM

EVENT = {"@context": "https://schema.org", "@type": "Event", "name": "Cœur d’été 夏", "startDate": "2044-03-08"}
ASCII = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}


def test_workers_start_where_there_is_no_fork(monkeypatch):
    spawn_only = {"spawn": multiprocessing.get_context("spawn")}
    monkeypatch.setattr(multiprocessing, "get_all_start_methods", lambda: list(spawn_only))
    monkeypatch.setattr(multiprocessing, "get_context", spawn_only.__getitem__)
    assert {item: future.result() for item, future in side_by_side(abs, [-1, -2], 2)} == {-1: 1, -2: 2}


@pytest.mark.parametrize("locale", [ASCII, {"PYTHONIOENCODING": "cp1252"}])
def test_accented_output_arguments_and_file_names_survive_the_locale(locale):
    Path("été.html").write_text(f'<script type="application/ld+json">{json.dumps(EVENT)}</script>')
    result = subprocess.run([*PROGRAM, "inspect", "été.html"], env=os.environ | locale, capture_output=True)
    assert result.returncode == 0, result.stderr
    assert EVENT["name"] in result.stdout.decode()
