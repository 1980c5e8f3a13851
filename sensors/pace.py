"""How often sensors look."""

import os

import dagster as dg

ON = dg.DefaultSensorStatus.RUNNING


def tick_seconds(usual: int) -> int:
    return int(os.environ.get("ARTSDATA_SENSOR_SECONDS") or usual)
