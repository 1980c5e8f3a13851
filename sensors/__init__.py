"""Dagster sensors and schedules: they decide when to run, and leave the work to jobs."""
