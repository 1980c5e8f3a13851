"""Refuses to build from a checkout without symlinks, which would silently give an incomplete wheel."""

from pathlib import Path

from setuptools import setup

if not all(Path("artsdata_assets", folder).is_dir() for folder in ("resources", "sensors")):
    raise SystemExit(
        "artsdata_assets/resources and artsdata_assets/sensors must be symlinks to the top-level folders. "
        "Clone again with: git clone -c core.symlinks=true ..."
    )

setup()
