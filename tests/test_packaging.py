import shutil
import subprocess
import sys
from pathlib import Path
from zipfile import ZipFile

import pytest

ROOT = Path(__file__).parent.parent
BUILD = [sys.executable, "-c", "from setuptools import build_meta; build_meta.build_wheel('dist')"]


@pytest.fixture
def checkout():
    for name in ("artsdata_assets", "resources", "sensors"):
        shutil.copytree(ROOT / name, name, symlinks=True, ignore=shutil.ignore_patterns("__pycache__"))
    for name in ("pyproject.toml", "setup.py", "README.md", "dagster.yaml", "workspace.yaml"):
        shutil.copy(ROOT / name, name)


def test_the_wheel_holds_every_file_under_one_package(checkout):
    folders = {"artsdata_assets": "", "resources": "artsdata_assets/", "sensors": "artsdata_assets/"}
    files = {f"{prefix}{path}" for name, prefix in folders.items() for path in Path(name).rglob("*") if path.is_file()}
    subprocess.run(BUILD, check=True, capture_output=True)
    [wheel] = Path("dist").glob("*.whl")
    assert {name for name in ZipFile(wheel).namelist() if ".dist-info/" not in name} == files


def test_a_checkout_without_symlinks_does_not_build(checkout):
    link = Path("artsdata_assets/sensors")
    link.unlink()
    link.write_text("../sensors")
    assert "core.symlinks=true" in subprocess.run(BUILD, capture_output=True, text=True).stderr
